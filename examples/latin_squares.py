"""A fourth family, whole: fill a square so that each row and each column has each number once.

PYTHONPATH=examples PUZZLESMITH_FAMILIES=latin=latin_squares puzzlesmith generate latin --side 5 -o latin.jsonl
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

from puzzlesmith.generators import Item, RequestError, Stream
from puzzlesmith.generators.families import Family, option, prune
from puzzlesmith.puzzles import Fact, Fault, Puzzle
from puzzlesmith.puzzles.families import Field, digest
from puzzlesmith.solvers.families import Encoding, exactly_one

SIDES = range(2, 7)


# What a puzzle is: data, a plain checker and pictures.


@dataclass(frozen=True)
class Latin(Puzzle):
    """Each clue is (x, y, number), all from 0. An answer is the numbers, row after row."""

    family = "latin"
    has_independent_clues = True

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

    def record_fields(self) -> dict[str, Any]:
        return {"side": self.side, "clues": list(map(list, self.clues))}

    def read_answer(self, value: Any) -> tuple[int, ...]:
        if len(numbers := Field(value).items()) != self.side**2:
            raise Field(value).expected(f"{self.side**2} numbers")
        return tuple(each.whole() for each in numbers)

    def find_faults(self, answer: Any, without: Collection[int] = (), tick: Any = None) -> list[Fault]:
        side = self.side
        lines = [line for at in range(side) for line in (answer[at * side :][:side], answer[at::side])]
        if any(sorted(line) != list(range(side)) for line in lines):
            return [Fault("line-wrong", (), "each row and each column must have each number once")]
        broken = (
            f"{x},{y}" for at, (x, y, n) in enumerate(self.clues) if at not in without and answer[y * side + x] != n
        )
        return [Fault("clue-changed", (place,), "this cell's number is given") for place in broken]

    def clue_texts(self) -> list[str]:
        return [f"the {number + 1} at {x},{y}" for x, y, number in self.clues]

    def keeping_clues(self, positions: Sequence[int]) -> Latin:
        return Latin(self.side, tuple(self.clues[position] for position in positions))


def fact(x: int, y: int, number: int) -> Fact:
    """Return the fact that a cell has a number, which players count from 1."""
    return Fact(str(number + 1), f"{x},{y}")


# What is true of it: clauses. Verdicts, pruning, proofs, explanations and grades all come from these.


class LatinEncoding(Encoding[Latin]):
    def add_rules(self) -> None:
        every = range(self.puzzle.side)
        self.literals = {fact(x, y, number): self.sat.new() for y, x, number in product(every, repeat=3)}
        for a, b in product(every, repeat=2):
            exactly_one(self.sat, [self.literals[fact(a, b, number)] for number in every])
            exactly_one(self.sat, [self.literals[fact(x, a, b)] for x in every])
            exactly_one(self.sat, [self.literals[fact(a, y, b)] for y in every])

    def add_clues(self) -> None:
        for clue, selector in zip(self.puzzle.clues, self.selectors, strict=True):
            self.sat.add([-selector, self.literals[fact(*clue)]])

    def answer_in(self, assignment: list[int]) -> tuple[int, ...]:
        return tuple(int(each.what) - 1 for each in self.true_facts(assignment))


# The family: how its puzzles are read, put as facts, and made.


@dataclass(frozen=True)
class LatinOptions:
    side: int = option("Cells each way. Default: 4.", default=4)

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise RequestError(f"side: expected 2 to 6, not {self.side}")


class LatinSquares(Family[Latin]):
    keys = ("side", "clues")
    encoding = LatinEncoding
    options = LatinOptions

    def read(self, record: Field) -> Latin:
        if (side := record["side"].whole()) not in SIDES:
            raise record["side"].expected("2 to 6")
        clues = []
        for clue in record["clues"].items():
            if len(own := tuple(each.whole() for each in clue.items())) != 3 or not set(own) <= set(range(side)):
                raise clue.expected(f"x, y and a number, each below {side}")
            clues.append(own)
        return Latin(side, tuple(clues))

    def facts(self, puzzle: Latin, answer: tuple[int, ...]) -> list[Fact]:
        return [fact(at % puzzle.side, at // puzzle.side, number) for at, number in enumerate(answer)]

    def generate(self, options: LatinOptions, stream: Stream) -> Item:
        """Plant an answer, give every clue, and let `prune` take out the spare ones and certify the rest."""
        side = options.side
        columns, rows, names = (stream.shuffled(range(side)) for _ in range(3))
        answer = tuple(names[(row + column) % side] for row in rows for column in columns)
        clues = tuple((at % side, at // side, number) for at, number in enumerate(answer))
        return prune(Latin(side, clues), answer, stream)


FAMILY = LatinSquares()
