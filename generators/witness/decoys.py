"""Placing clues together with a decoy: a near miss that only their kind rules out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.puzzles.witness import Break, Dot, Eliminator, Negative, Square, Star, Triangle
from puzzlesmith.puzzles.witness.clues import Clue, Symbol

from .cutting import cut, pieces_at
from .draft import Course, Draft
from .planting import Rope
from .request import PINNING

TRIES = 12
MAX_AREA = 8


def rope_of(draft: Draft) -> Rope:
    return Rope(draft.geometry, draft.line.path, draft.frame._mirror)


def add_negative(draft: Draft) -> bool:
    """Pieces that tile a region of the decoy, and a negative for what that region has beyond the line's."""
    line, geometry, stream = draft.line, draft.geometry, draft.stream
    regions = [cells for cells in line.regions if 2 <= len(cells) <= MAX_AREA]
    for _ in range(TRIES if regions else 0):
        cells, rope = stream.choice(regions), rope_of(draft)
        extra: list[int] = []
        for _ in range(stream.between(1, 3)):
            beside = {other for cell in extra or cells for e in geometry.sides[cell] for other in geometry.flanks[e]}
            extra += next(([c] for c in stream.shuffled(sorted(beside - {*cells, *extra})) if rope.flip(c)), [])
        decoy = Course(draft.frame, rope.path())
        grown = decoy.regions[decoy.region_of[cells[0]]]
        if not extra or set(grown) != {*cells, *extra}:
            continue
        shapes, (bite, *more), homes = cut(draft, decoy, grown), cut(draft, decoy, extra), draft.free(cells)
        # A piece of the negative's own shape would simply cancel it.
        if not more and len(homes) > len(shapes) and all(area_of(shape) > area_of(bite) for shape in shapes):
            tiles: list[Clue] = [Negative(draft.place(homes.pop()), bite), *pieces_at(draft, shapes, homes)]
            if draft.try_adding(tiles, ("negative", decoy)):
                return True
    return False


def add_eliminators(draft: Draft, colors: Mapping[int, str]) -> bool:
    """One or two, each with a victim that is wrong for the line and right for the decoy."""
    stream, line, kinds = draft.stream, draft.line, draft.kinds
    if PINNING.isdisjoint(kinds) or not {"dots", "triangles", "squares"}.intersection(kinds):
        return add_lone_eliminator(draft, colors)
    wanted = 2 if len(line.region_of) >= 25 and stream.chance(0.3) else 1
    for attempt in range(TRIES):
        rope, flipped = rope_of(draft), list[int]()
        # An eliminator forgives any one slip in its region, so every other clue there must be doubled.
        rank = {index: max(3, len(cells)) * (1 + 2 * stream.fraction()) for index, cells in enumerate(line.regions)}
        for cell in sorted(draft.free(line.region_of), key=lambda cell: rank[line.region_of[cell]]):
            if len(line.regions[line.region_of[cell]]) < 2:
                continue
            if len(flipped) < (wanted if attempt < TRIES // 2 else 1) and rope.flip(cell):
                flipped.append(cell)
        decoy = Course(draft.frame, rope.path())
        clues: list[Dot | Symbol] = []
        for cell in flipped:
            choices = [found for kind in stream.shuffled(kinds) for found in victims(draft, decoy, cell, kind, colors)]
            for home, victim in choices[:1]:
                taken = {clue.at for clue in (*clues, *victim)}
                room = [c for c in draft.free(line.regions[line.region_of[home]]) if draft.place(c) not in taken]
                clues += [*victim, Eliminator(draft.place(room[0]))] if room else []
        if clues and draft.try_adding(clues, ("eliminator", decoy)):
            return True
    return False


def victims(
    draft: Draft, decoy: Course, cell: int, kind: str, colors: Mapping[int, str]
) -> Iterator[tuple[int, list[Dot | Symbol]]]:
    """For a flipped cell: (a cell of the victim's region, the victim and what it needs to be a fault)."""
    geometry, line, place, shuffled = draft.geometry, draft.line, draft.place, draft.stream.shuffled
    if kind == "dots":
        for spot in shuffled(geometry.sides[cell] + geometry.corners[cell]):
            if spot in decoy.covered and spot not in line.covered and spot not in geometry.fringe:
                yield cell, [Dot(place(spot))]
    elif kind == "triangles":
        for other in draft.free({c: 0 for edge in geometry.sides[cell] for c in geometry.inner_flanks[edge]}):
            if 0 != decoy.drawn_sides(other) != line.drawn_sides(other):
                yield other, [Triangle(place(other), decoy.drawn_sides(other))]
    elif kind == "squares":
        left = [c for c in line.regions[line.region_of[cell]] if decoy.region_of[c] != decoy.region_of[cell]]
        joined = [c for c in decoy.regions[decoy.region_of[cell]] if line.region_of[c] != line.region_of[cell]]
        for other in draft.free(left)[:1] if joined else ():
            yield cell, [Square(place(cell), colors[joined[0]]), Square(place(other), colors[other])]


def add_lone_eliminator(draft: Draft, colors: Mapping[int, str]) -> bool:
    """With no decoy. Next to one lie too many other lines for symbols that judge regions to rule out."""
    stream, place = draft.stream, draft.place
    for cells in sorted(draft.line.regions, key=lambda cells: len(cells) * (1 + 2 * stream.fraction())):
        homes, kind = (
            draft.free(cells),
            stream.choice([k for k in draft.kinds if k in ("squares", "stars", "pieces")]),
        )
        others = sorted(set(colors.values()) - {colors.get(cells[0])})
        clues: list[Symbol] = []
        if kind == "squares" and len(homes) >= 3 and others:
            clues = [Square(place(homes.pop()), color) for color in (colors[cells[0]], stream.choice(others))]
        elif kind == "stars" and len(homes) >= 2 and others:
            clues = [Star(place(homes.pop()), stream.choice(others))]
        elif kind == "pieces" and len(cells) <= MAX_AREA:
            shapes = [
                *cut(draft, draft.line, cells),
                cut(draft, draft.line, stream.choice(draft.line.regions))[0],
            ]
            clues += pieces_at(draft, shapes, [homes.pop() for _ in shapes]) if len(homes) > len(shapes) else []
        if clues and draft.try_adding([*clues, Eliminator(place(homes.pop()))]):
            return True
    return False


def add_near_miss(draft: Draft, kind: str, colors: Mapping[int, str]) -> bool:
    """A decoy one cell away from the line, and a dot, break, triangle or two squares that it gets wrong."""
    geometry, line, place = draft.geometry, draft.line, draft.place
    tips = {*draft.frame._start_spots, *draft.frame._end_spots}
    for cell in draft.stream.shuffled(line.region_of)[: 5 * TRIES]:
        if not (rope := rope_of(draft)).flip(cell):
            continue
        decoy, sides = Course(draft.frame, rope.path()), [e for e in geometry.sides[cell] if e not in tips]
        near = draft.free(dict.fromkeys(c for edge in sides for c in geometry.inner_flanks[edge]))
        options: list[list[Clue]]
        if kind == "dots":
            options = [[Dot(place(edge))] for edge in sides if edge in line.covered - decoy.covered]
        elif kind == "breaks":
            options = [[Break(place(edge))] for edge in sides if edge in decoy.covered - line.covered]
        elif kind == "triangles":
            changed = [c for c in near if 0 != line.drawn_sides(c) != decoy.drawn_sides(c)]
            options = [[Triangle(place(c), line.drawn_sides(c))] for c in changed]
        else:
            foes = [c for c in draft.free(decoy.regions[decoy.region_of[cell]]) if colors[c] != colors[cell]]
            options = [[Square(place(c), colors[c]) for c in (cell, foe)] for foe in foes]
        if options and draft.try_adding(draft.stream.choice(options), (kind.removesuffix("s"), decoy)):
            return True
    return False
