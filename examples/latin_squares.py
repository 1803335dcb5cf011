"""A fourth family, whole: fill a square so that each row and each column has each number once.

PYTHONPATH=examples PUZZLESMITH_FAMILIES=latin=latin_squares puzzlesmith generate latin --side 5 -o latin.jsonl
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from typing import Any

from puzzlesmith.generators import Item, RequestError, Stream
from puzzlesmith.generators.families import GeneratorFamily, Option, prune
from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.families import Field, PuzzleFamily, digest
from puzzlesmith.solvers.families import Budget, SolverFamily

SIDES = range(2, 7)


# What a puzzle is: data, a plain checker and pictures.


@dataclass(frozen=True)
class Latin(Puzzle):
    """Each clue is (x, y, number), all from 0. An answer is the numbers, row after row."""

    family = "latin"
    side: int
    clues: tuple[tuple[int, int, int], ...]

    @property
    def fingerprint(self) -> str:
        last, views = self.side - 1, []
        for flip_x, flip_y, swap, names in product((0, last), (0, last), (1, -1), permutations(range(self.side))):
            views.append(sorted((*(abs(flip_x - x), abs(flip_y - y))[::swap], names[n]) for x, y, n in self.clues))
        return f"1:{digest(repr((self.family, self.side, min(views))))}"

    def text(self, answer: Any = None, *, color: bool = False) -> str:
        cells = {y * self.side + x: number for x, y, number in self.clues} | dict(enumerate(answer or ()))
        marks = [str(cells[at] + 1) if at in cells else "·" for at in range(self.side**2)]
        return "\n".join(" ".join(marks[at : at + self.side]) for at in range(0, len(marks), self.side))

    def svg(self, answer: Any = None) -> str:
        size, rows = 30 * self.side, enumerate(self.text(answer).split("\n"))
        marks = (
            f'<text x="{30 * x + 10}" y="{30 * y + 20}">{m}</text>' for y, r in rows for x, m in enumerate(r.split())
        )
        head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="{size}" height="{size}">'
        return f'{head}<rect width="{size}" height="{size}" fill="white"/>{"".join(marks)}</svg>'

    def _fields(self) -> dict[str, Any]:
        return {"side": self.side, "clues": list(map(list, self.clues))}

    def _read_answer(self, value: Any) -> tuple[int, ...]:
        return tuple(each.whole() for each in Field(value).items())

    def _faults(self, answer: Any, without: Collection[int] = (), tick: Any = None) -> list[Fault]:
        side = self.side
        lines = [line for at in range(side) for line in (answer[at * side :][:side], answer[at::side])]
        if any(sorted(line) != list(range(side)) for line in lines):
            return [Fault("line-wrong", (), "each row and each column must have each number once")]
        broken = (
            f"{x},{y}" for at, (x, y, n) in enumerate(self.clues) if at not in without and answer[y * side + x] != n
        )
        return [Fault("clue-changed", (place,), "this cell's number is given") for place in broken]

    def _clue_texts(self) -> list[str]:
        return [f"the {number + 1} at {x},{y}" for x, y, number in self.clues]

    def _keeping(self, positions: Sequence[int]) -> Latin:
        return Latin(self.side, tuple(self.clues[position] for position in positions))


def read(root: Field) -> Latin:
    if (side := root["side"].whole()) not in SIDES:
        raise root["side"].expected("2 to 6")
    clues = []
    for clue in root["clues"].items():
        if len(own := tuple(each.whole() for each in clue.items())) != 3 or not set(own) <= set(range(side)):
            raise clue.expected(f"x, y and a number, each below {side}")
        clues.append(own)
    return Latin(side, tuple(clues))


PUZZLES = PuzzleFamily(read, keys=("side", "clues"))


# What is true of it. An engine yields every solution, and spends its budget so that it can be stopped.


def solutions(puzzle: Latin, budget: Budget, rows: tuple[tuple[int, ...], ...] = ()) -> Iterator[tuple[int, ...]]:
    if len(rows) == puzzle.side:
        yield sum(rows, ())
        return
    given = [(x, number) for x, y, number in puzzle.clues if y == len(rows)]
    barred = {(x, number) for x, y, number in puzzle.clues if y > len(rows)} | {
        cell for row in rows for cell in enumerate(row)
    }
    budget.spend()
    for row in permutations(range(puzzle.side)):
        if barred.isdisjoint(enumerate(row)) and all(row[x] == number for x, number in given):
            yield from solutions(puzzle, budget, (*rows, row))


SOLVERS = SolverFamily(engines={"rows": f"{__name__}:solutions"})


# How it is made: plant an answer, give every clue, and let the common code prune and certify.


def make(side: int, stream: Stream) -> Item:
    columns, rows, names = (stream.shuffled(range(side)) for _ in range(3))
    answer = tuple(names[(row + column) % side] for row in rows for column in columns)
    return prune(
        Latin(side, tuple((at % side, at // side, number) for at, number in enumerate(answer))), answer, stream
    )


def plan(side: int = 4) -> partial[Item]:
    if side not in SIDES:
        raise RequestError(f"side: expected 2 to 6, not {side}")
    return partial(make, side)


GENERATORS = GeneratorFamily(options=(Option("side", Field.whole, "Cells each way. Default: 4.", "N"),), plan=plan)
