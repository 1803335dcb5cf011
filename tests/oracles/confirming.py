"""Confirming a generated panel from scratch: one solution, and no spare clue, group or kind.

Nothing here uses the panel's certificate or the generator's idea of a group.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from oracles import baseline
from puzzlesmith.generators import Item
from puzzlesmith.puzzles.puzzle import Answer, no_limit
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.regions import regions_of
from puzzlesmith.solvers import verify

Oracle = Callable[[Panel], list[Answer]]  # up to two solutions


def by_baseline(panel: Panel) -> list[Answer]:
    return list(islice(baseline.solutions(panel), 2))


def by_engine(engine: str) -> Oracle:
    return lambda panel: list(verify(panel, timeout=None, engine=engine).solutions)


def without(panel: Panel, positions: Iterable[int]) -> Panel:
    gone = set(positions)
    return replace(panel, clues=tuple(clue for index, clue in enumerate(panel.clues) if index not in gone))


def removable(panel: Panel, solution: Answer) -> Iterator[tuple[int, ...]]:
    """Yield each clue, each pair with a star, a negative or an eliminator in it, and each region's pieces."""
    kinds = [clue.kind for clue in panel.clues]
    yield from ((index,) for index in range(len(kinds)))
    for pair in combinations(range(len(kinds)), 2):
        if {kinds[index] for index in pair} & {"star", "negative", "eliminator"}:
            yield pair
    drawing = panel.drawing_of(solution)
    assert drawing
    for region in regions_of(panel, drawing, panel.marks.dots, panel.marks.symbols, no_limit):
        tiles = [clue for clue in region.clues.values() if clue.kind in ("piece", "negative")]
        if tiles:
            yield tuple(map(panel.clues.index, tiles))


def flaws(item: Item, oracle: Oracle, kinds: Iterable[str] = ()) -> Iterator[str]:
    """Yield what is wrong with the item. `kinds` were asked for, such as "stars"; those that it has are tried too."""
    panel, solution = item.puzzle, item.solution
    assert isinstance(panel, Panel)

    def only_solution(changed: Panel) -> bool:
        return not changed.check(solution) and len(oracle(changed)) == 1

    if not only_solution(panel):
        yield "not unique"
    fixed = set(item.certificate.get("fixed", ()))
    for unit in removable(panel, solution):
        if fixed.isdisjoint(unit) and only_solution(without(panel, unit)):
            yield f"spare: {unit}"
    held = {clue.kind + "s" for clue in panel.clues}
    for kind in sorted({*kinds, *held}) if not fixed else ():
        rest = without(panel, (index for index, clue in enumerate(panel.clues) if clue.kind + "s" == kind))
        # A negative cannot stand without pieces, nor an eliminator without its victim: no line is left then.
        propped = rest.check(solution) and held & {"negatives", "eliminators"}
        if not propped and rest.equal_answers(solution).issuperset(oracle(rest)):
            yield f"the {kind} do not matter"
    if panel.symmetry and only_solution(replace(panel, symmetry=None)):
        yield "the symmetry does not matter"
    if isinstance(panel.board, Grid) and panel.board.pillar and not panel.symmetry:
        flat = replace(panel, board=Grid(panel.board.width, panel.board.height), exits=())
        if only_solution(flat):
            yield "the pillar does not matter"
