"""Giving a line more clues than it needs."""

from __future__ import annotations

from collections.abc import Sequence

from .draft import Draft, Route
from .kinds import FILLING_ORDER, PLANTING_ORDER, ordered
from .option_readers import MAX_COLORS
from .planter import TRIES, Planter, Setting, free_sides

# No yellow or orange: those are the pieces' and the triangles', and stars would count them.
COLORS = ("black", "white", "red", "green", "blue", "magenta", "cyan", "purple", "pink", "brown")


def add_candidate_clues(
    draft: Draft, kinds: Sequence[Planter], color_count: int | None, favored: Sequence[Planter]
) -> bool:
    """Give the draft every clue that it can take, those that need room first. Return False if a kind has no place.

    `favored` are kinds that earlier attempts turned out not to need.
    """
    setting = setting_for(draft, kinds, color_count, favored)
    if not all(kind.plant(draft, setting) for kind in ordered(kinds, PLANTING_ORDER)):
        return False
    if not all(add_near_miss(draft, kind, setting) for kind in favored if kind.fills):
        return False
    fill_board(draft, setting)
    return True


def setting_for(draft: Draft, kinds: Sequence[Planter], color_count: int | None, favored: Sequence[Planter]) -> Setting:
    """Return the draft's colors, and how many strong symbols it may have."""
    cells = len(draft.line.region_of)
    usual_count = len(draft.supply.palette) or (min(MAX_COLORS, 2 + cells // 8) if draft.alone else 2)
    palette = palette_for(draft, kinds, color_count or usual_count)
    colors = region_colors(draft, palette) if any(kind.takes_colors for kind in kinds) else {}
    # A star or a piece says much, so there are few of them where other kinds must find work too.
    extra_symbols = cells if draft.alone else 0 if favored or len(kinds) > 4 else min(3, cells // 24)
    return Setting(kinds, palette, colors, color_count, extra_symbols)


def add_near_miss(draft: Draft, kind: Planter, setting: Setting) -> bool:
    """Add a decoy one cell away from the line, and clues of this kind that it breaks. Return whether it could."""
    flanks = draft.geometry.inner_flanks
    for cell in draft.stream.shuffled(draft.line.region_of)[: 5 * TRIES]:
        if (rope := draft.rope()).flip(cell):
            decoy = Route(draft.frame, rope.path())
            near = draft.free_cells(dict.fromkeys(other for edge in free_sides(draft, cell) for other in flanks[edge]))
            choices = kind.near_misses(draft, decoy, cell, setting._replace(near=near))
            if choices and draft.try_adding(draft.stream.choice(choices), (kind.clue.kind, decoy)):
                return True
    return False


def fill_board(draft: Draft, setting: Setting) -> None:
    """Put a clue at each free spot, unless it would upset a decoy or one of the setter's symbols."""
    kinds, line = ordered(setting.kinds, FILLING_ORDER), draft.line
    fillers = [filler for kind in kinds if (filler := kind.cell_filler(draft, setting))]
    for cell in line.region_of:
        if cell not in draft.marks.symbols and cell not in draft.supply.holes:
            roll = draft.stream.fraction() if line.drawn_sides(cell) else 1.0
            for fill in fillers:
                if fill(cell, roll):
                    break
    taken = draft.taken_track()
    for kind in kinds:
        kind.fill_track(draft, taken)


def palette_for(draft: Draft, kinds: Sequence[Planter], size: int) -> list[str]:
    """Return `size` colors: all the setter's first, and none that would make another kind a star's mate."""
    setter_colors = [symbol.color for symbol in draft.frame.symbols if symbol.usual_color is None]
    has_pairs = any(kind.clue.pairs_by_color for kind in kinds)
    avoided = {kind.clue.usual_color for kind in kinds if has_pairs and kind.clue.home == "cell"}
    others = list(draft.supply.palette) or [color for color in COLORS if color not in avoided]
    return list(dict.fromkeys(setter_colors + others))[: max(size, len(set(setter_colors)))]


def region_colors(draft: Draft, palette: Sequence[str]) -> dict[int, str]:
    """Return a color for each cell, the same within a region and if possible different across the line."""
    line, stream = draft.line, draft.stream
    beside: list[list[int]] = [[] for _ in line.regions]
    region_of = line.region_of
    for edge, cells in draft.geometry.inner_flanks.items():
        if edge in line.covered and len(cells) == 2:
            a, b = region_of[cells[0]], region_of[cells[1]]
            beside[a].append(b)
            beside[b].append(a)
    fixed = draft.frame.marks.symbols.items()
    chosen = {
        line.region_of[c]: s.color for c, s in fixed if s.usual_color is None and s.is_monotone and c in line.region_of
    }
    order = list(chosen)
    for first in range(len(beside)):
        if first not in order:
            order.append(first)
        for region in order:  # outward from what is colored, so that two colors can alternate
            if region not in chosen:
                clashes, used = list(map(chosen.get, beside[region])), list(chosen.values())
                chosen[region] = min(
                    stream.shuffled(palette), key=lambda color: (clashes.count(color), used.count(color))
                )
            order += [other for other in dict.fromkeys(beside[region]) if other not in order]
        if len(order) == len(beside):
            break
    return {cell: chosen[region] for cell, region in line.region_of.items()}
