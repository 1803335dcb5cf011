"""Planting pieces and negatives."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlesmith.puzzles.shapes import Shape, area_of, orientations
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.symbols.tiles import Negative, Piece

from ..draft import Draft, Route
from ..piece_cutting import cut
from ..planter import TRIES, Planter, Setting

MAX_AREA = 8  # of a region with a negative, or with a piece that is eliminated


class PiecePlanter(Planter):
    clue = Piece
    has_lone_victims = True
    dependent_kinds = (Negative.kind,)
    allows_inner_start = False  # the stretch to the border could run through a piece, on which the rule sets differ

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Tile a few small regions: large tilings are slow to prove, and a chore to play.

        No two are neighbors, since their pieces would tile them just as well with no line between.
        """
        line, stream, geometry, alone = draft.line, draft.stream, draft.geometry, draft.alone
        limit, extra_symbols = 24 if alone else stream.choice((8, 10, 12)), setting.extra_symbols // 2
        wanted = 1 + (extra_symbols if alone else stream.below(2 + extra_symbols))
        tiled = {line.region_of.get(cell) for cell, symbol in draft.marks.symbols.items() if isinstance(symbol, Piece)}
        for cells in sorted(stream.shuffled(line.regions), key=lambda cells: len(cells) < 3):
            near = {line.region_of.get(other) for c in cells for e in geometry.sides[c] for other in geometry.flanks[e]}
            if len(tiled) < wanted and len(cells) <= limit and near.isdisjoint(tiled):
                shapes, homes = cut(draft, line, cells), draft.free_cells(cells)
                dull = len(cells) == 1 and not alone and len(line.region_of) > 5
                if not dull and len(shapes) <= len(homes) and draft.try_adding(pieces_at(draft, shapes, homes)):
                    tiled.add(line.region_of[cells[0]])
        return bool(tiled)

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        """Return pieces that tile the region, and one more from any region."""
        if len(cells) > MAX_AREA:
            return []
        shapes = [*cut(draft, draft.line, cells), cut(draft, draft.line, draft.stream.choice(draft.line.regions))[0]]
        return [*pieces_at(draft, shapes, [homes.pop() for _ in shapes])] if len(homes) > len(shapes) else []


class NegativePlanter(Planter):
    clue = Negative
    acts_on_others = True

    def conflict(self, kinds: Sequence[Planter], colors: int | None, on_grid: bool) -> str:
        if not any(kind.clue is Piece for kind in kinds):
            return "negatives need pieces to cancel; add pieces to the symbols"
        return super().conflict(kinds, colors, on_grid)

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Place pieces that tile a decoy's region, and a negative for what that region has beyond the line's."""
        line, geometry, stream = draft.line, draft.geometry, draft.stream
        regions = [cells for cells in line.regions if 2 <= len(cells) <= MAX_AREA]
        for _ in range(TRIES if regions else 0):
            cells, rope = stream.choice(regions), draft.rope()
            extra: list[int] = []
            for _ in range(stream.between(1, 3)):
                beside = {
                    other for cell in extra or cells for e in geometry.sides[cell] for other in geometry.flanks[e]
                }
                extra += next(([c] for c in stream.shuffled(sorted(beside - {*cells, *extra})) if rope.flip(c)), [])
            decoy = Route(draft.frame, rope.path())
            grown = decoy.regions[decoy.region_of[cells[0]]]
            if not extra or set(grown) != {*cells, *extra}:
                continue
            shapes, (negative_shape, *more), homes = (
                cut(draft, decoy, grown),
                cut(draft, decoy, extra),
                draft.free_cells(cells),
            )
            # A piece of the negative's own shape would simply cancel it.
            if (
                not more
                and len(homes) > len(shapes)
                and all(area_of(shape) > area_of(negative_shape) for shape in shapes)
            ):
                tiles: list[Clue] = [
                    Negative(draft.place(homes.pop()), negative_shape),
                    *pieces_at(draft, shapes, homes),
                ]
                if draft.try_adding(tiles, (Negative.kind, decoy)):
                    return True
        return False


def pieces_at(draft: Draft, shapes: Sequence[Shape], homes: Sequence[int]) -> list[Piece]:
    """Return the shapes as pieces in these cells. Some may turn, and are then shown in a random orientation."""
    pieces = []
    for shape, cell in zip(shapes, homes, strict=False):
        turns = orientations(shape, not draft.alone and draft.stream.chance(0.25))
        pieces.append(Piece(draft.place(cell), draft.stream.choice(turns), turn=len(turns) > 1))
    return pieces
