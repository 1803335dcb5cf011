"""Giving a line more clues than it needs."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlesmith.puzzles.witness import Piece, Square, Star

from .cutting import cut, pieces_at
from .decoys import add_eliminators, add_near_miss, add_negative
from .draft import Draft, stock_of
from .request import MAX_COLORS, PINNING

# No yellow or orange: those are the pieces' and the triangles', and stars would count them.
COLORS = ("black", "white", "red", "green", "blue", "magenta", "cyan", "purple", "pink", "brown")


def dress(draft: Draft, color_count: int | None, favored: Sequence[str]) -> bool:
    """Stars and pieces go first, while there is room. False if the line has no place for some kind.

    `favored` are kinds that earlier attempts turned out not to need.
    """
    kinds, cells = draft.kinds, len(draft.line.region_of)
    palette = palette_for(draft, color_count or (min(MAX_COLORS, 2 + cells // 8) if draft.alone else 2))
    colors = region_colors(draft, palette) if "squares" in kinds or "stars" in kinds else {}
    # A star or a piece says much, so there are few of them where other kinds must find work too.
    plenty = cells if draft.alone else 0 if favored or len(kinds) > 4 else min(3, cells // 24)
    least = 1 if "squares" in kinds else color_count or 1
    placed = (
        ("negatives" not in kinds or add_negative(draft))
        and ("eliminators" not in kinds or add_eliminators(draft, colors))
        and ("pieces" not in kinds or add_pieces(draft, plenty // 2))
        and ("stars" not in kinds or add_stars(draft, palette, colors if "squares" in kinds else {}, plenty, least))
        and all(add_near_miss(draft, kind, colors) for kind in favored if kind in {*PINNING, "squares"})
    )
    if placed:
        fill_cells(draft, colors)
        fill_track(draft)
    return placed


def palette_for(draft: Draft, size: int) -> list[str]:
    """The setter's own colors first. None that would make an eliminator or a negative a star's mate."""
    own = [symbol.color for symbol in draft.frame._symbols if isinstance(symbol, Square | Star)]
    avoided = {"white": "eliminators", "blue": "negatives"} if "stars" in draft.kinds else {}
    usable = [color for color in COLORS if avoided.get(color) not in draft.kinds]
    return list(dict.fromkeys(own + usable))[: max(size, len(set(own)))]


def region_colors(draft: Draft, palette: Sequence[str]) -> dict[int, str]:
    """A color for each cell, the same within a region and if possible not across the line."""
    line, stream = draft.line, draft.stream
    beside: list[list[int]] = [[] for _ in line.regions]
    for edge in draft.geometry.edges:
        if edge in line.covered and len(cells := draft.geometry.inner_flanks[edge]) == 2:
            a, b = line.region_of[cells[0]], line.region_of[cells[1]]
            beside[a].append(b)
            beside[b].append(a)
    fixed = draft.frame._marks.symbols.items()
    chosen = {line.region_of[c]: s.color for c, s in fixed if isinstance(s, Square) and c in line.region_of}
    order = list(chosen)
    for first in range(len(beside)):
        order += [first] * (first not in order)
        for region in order:  # outward from what is colored, so that two colors can alternate
            if region not in chosen:
                clashes, used = list(map(chosen.get, beside[region])), list(chosen.values())
                chosen[region] = min(stream.shuffled(palette), key=lambda own: (clashes.count(own), used.count(own)))
            order += [other for other in dict.fromkeys(beside[region]) if other not in order]
        if len(order) == len(beside):
            break
    return {cell: chosen[region] for cell, region in line.region_of.items()}


def add_pieces(draft: Draft, plenty: int) -> bool:
    """Tile a few small regions: large tilings are slow to prove, and a chore to play.

    No two are neighbors, since their pieces would tile them just as well with no line between.
    """
    line, stream, geometry, alone = draft.line, draft.stream, draft.geometry, draft.alone
    limit = 24 if alone else stream.choice((8, 10, 12))
    wanted = 1 + (plenty if alone else stream.below(2 + plenty))
    tiled = {line.region_of.get(cell) for cell, symbol in draft.marks.symbols.items() if isinstance(symbol, Piece)}
    for cells in sorted(stream.shuffled(line.regions), key=lambda cells: len(cells) < 3):
        near = {line.region_of.get(other) for c in cells for e in geometry.sides[c] for other in geometry.flanks[e]}
        if len(tiled) < wanted and len(cells) <= limit and near.isdisjoint(tiled):
            shapes, homes = cut(draft, line, cells), draft.free(cells)
            dull = len(cells) == 1 and not alone and len(line.region_of) > 5
            if not dull and len(shapes) <= len(homes) and draft.try_adding(pieces_at(draft, shapes, homes)):
                tiled.add(line.region_of[cells[0]])
    return bool(tiled)


def add_stars(draft: Draft, palette: Sequence[str], squares: dict[int, str], plenty: int, least: int) -> bool:
    """Pairs, in colors that their region's squares do not have; and in at least so many colors, if there is room."""
    line, stream = draft.line, draft.stream
    slots = [(cells, color) for cells in line.regions for color in palette if color != squares.get(cells[0])]
    wanted, shown = max(least, 1 + plenty + stream.chance(0.5) * (plenty > 0)), set[str]()
    # A pair in a vast region says little that a player, or the solver, can use.
    for cells, color in sorted(stream.shuffled(slots), key=lambda slot: len(slot[0]) > 30):
        if wanted > (least - len(shown)) * (color in shown) and wanted and len(homes := draft.free(cells)) >= 2:
            added = draft.try_adding([Star(draft.place(cell), color) for cell in homes[:2]])
            wanted, shown = wanted - added, shown | {color} if added else shown
    return any(isinstance(symbol, Star) for symbol in draft.marks.symbols.values())


def fill_cells(draft: Draft, colors: dict[int, str]) -> None:
    """A triangle or a square in each free cell, unless it would upset a decoy or the setter's symbols."""
    kinds, line = draft.kinds, draft.line
    triangle_share = 0 if "triangles" not in kinds else 0.4 if "squares" in kinds else 1
    delicate = bool(draft.frame.clues) or "eliminators" in kinds
    # A square is safe where one already shares its region under every line.
    courses, safe = [line, *draft.decoys.values()], set[tuple[int, ...]]()
    stock, others = stock_of(draft.geometry), draft.covered_by_lines("triangle")[1:]
    for cell in line.region_of:
        if cell in draft.marks.symbols:
            continue
        count, sides = line.drawn_sides(cell), draft.geometry.sides[cell]
        if count and draft.stream.fraction() < triangle_share:
            if delicate:
                draft.try_adding([stock.triangle(cell, count)])
            elif not others or all(len(covered.intersection(sides)) == count for covered in others):
                draft.marks.symbols[cell] = stock.triangle(cell, count)
        elif "squares" in kinds:
            square = stock.square(cell, colors[cell])
            regions = tuple(each.region_of[cell] for each in courses) if draft.decoys or delicate else ()
            if not delicate and (regions in safe or not draft.decoys):
                draft.marks.symbols[cell] = square
            elif draft.try_adding([square]):
                safe.add(regions)


def fill_track(draft: Draft) -> None:
    geometry, marks, frame, kinds = draft.geometry, draft.marks, draft.frame, draft.kinds
    # A dot at the fringe of a hole would change the regions, besides.
    taken = {
        *frame._start_spots,
        *frame._end_spots,
        *marks.dots,
        *marks.breaks,
        *geometry.missing,
        *geometry.fringe,
    }
    if "dots" in kinds:
        dots = stock_of(geometry).dots
        marks.dots.update(
            {spot: dots[spot] for spot in sorted(set.intersection(*draft.covered_by_lines("dot")) - taken)}
        )
    if "breaks" in kinds:
        marks.breaks.update(set(geometry.edges).difference(taken, *draft.covered_by_lines("break")))
