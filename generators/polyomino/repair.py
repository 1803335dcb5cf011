"""Repairing a number puzzle: change a few numbers, until the intended placement beats every rival."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from contextlib import closing
from itertools import islice

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.answers import read_cell
from puzzlesmith.puzzles.polyomino.boards import MAX_NUMBER
from puzzlesmith.puzzles.polyomino.cells import place
from puzzlesmith.puzzles.polyomino.scoring import could_be_too_large, score_of
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.placements import Game, placements_of
from puzzlesmith.solvers.polyomino.search import best_games, solutions

from ..repairs.repair import Repair

ANSWERS = 4  # that are tried, where the setter names none
MAX_RIVALS = 80
MAX_VALUES = 12
PAIRS_TRIED = 60


def repairs(
    puzzle: NumberPuzzle, intended: Answer | None, locks: list[Field], count: int, budget: Budget
) -> Iterator[Repair]:
    squares = list(puzzle.number_at)
    for lock in locks:
        if read_cell(lock) not in squares:
            raise lock.expected("a cell that has a number")
    locked = {squares.index(read_cell(lock)) for lock in locks}
    if intended is not None and (faults := puzzle.find_faults(intended)):
        raise puzzle.input_error(f"no change of numbers can make the intended answer right: {faults[0]}")
    with closing(solutions(puzzle, budget)) as found:
        answers = list(islice(found, ANSWERS)) if intended is None else [intended]
    for answer in answers:
        mender, barred = NumberSearch(puzzle, answer, budget), set(locked)
        for _ in range(count):
            if (changes := mender.enough(barred)) is None:
                break
            numbers = [changes.get(cell, number) for cell, number in enumerate(mender.numbers)]
            mended = puzzle.with_changes(board=puzzle.with_numbers(numbers).board, solution=answer)
            if locked:
                mended = mended.with_labels(
                    extras={**mended.extras, "locked": [place(squares[c]) for c in sorted(locked)]}
                )
            places = {cell: place(squares[cell]) for cell in sorted(changes)}
            edits = tuple(f"change {at} from {mender.numbers[cell]} to {changes[cell]}" for cell, at in places.items())
            cost = sum(abs(number - mender.numbers[cell]) for cell, number in changes.items())
            yield Repair(mended, edits, changed=tuple(places.values()), cost=cost)
            barred.update(list(changes)[:1])


class NumberSearch:
    def __init__(self, puzzle: NumberPuzzle, answer: Answer, budget: Budget) -> None:
        self.table, self.budget, self.numbers = placements_of(puzzle), budget, list(puzzle.number_at.values())
        self.planted = tuple(self.table.laid_in(answer))
        self.rivals: list[Game] = []
        low, high = min(self.numbers), max(self.numbers)
        # The board's own range, unless that leaves no choice.
        low, high = (low, high) if high - low > 2 else (min(low, 1), min(high + 3, MAX_NUMBER))
        self.spread = {low + (high - low) * step // MAX_VALUES for step in range(MAX_VALUES + 1)}

    def enough(self, barred: Set[int]) -> dict[int, int] | None:
        """Return new numbers, by cell, under which the intended placement is the only best one; or None."""
        while len(self.rivals) < MAX_RIVALS and (changes := self.beating(barred)) is not None:
            numbers = [changes.get(cell, number) for cell, number in enumerate(self.numbers)]
            if changes and could_be_too_large(numbers, max(self.table.areas)):
                return None
            best = islice(best_games(self.table, self.table.scores(numbers), self.budget), 2)
            if not (others := [game for game in best if set(game) != set(self.planted)]):
                return changes
            self.rivals += others
        return None

    def beating(self, barred: Set[int]) -> dict[int, int] | None:
        """Return changes that beat every known rival, or None. Each is the one that leaves the rivals least ahead.

        Two products often tie whichever one number is changed, so where no change helps, pairs are tried.
        """
        changes: dict[int, int] = {}
        lead, options = self.options(changes, barred)
        while lead:
            steps = [(after, size, {cell: value}) for after, size, cell, value in options[:1] if after < lead]
            for _, first, cell, value in options[:PAIRS_TRIED] if not steps else ():
                for after, size, other, number in self.options(changes | {cell: value}, barred)[1][:1]:
                    steps += [(after, first + size, {cell: value, other: number})] * (after < lead)
            if not steps:
                return None
            changes |= min(steps, key=lambda step: step[:2])[2]
            lead, options = self.options(changes, barred)
        return changes

    def options(self, changes: dict[int, int], barred: Set[int]) -> tuple[int, list[tuple[int, int, int, int]]]:
        """Return the rivals' lead; and for each further change, best first: the lead after it, its size, cell and
        value.
        """
        numbers = [changes.get(cell, number) for cell, number in enumerate(self.numbers)]
        games = [list(map(self.table.patch, game)) for game in (self.planted, *self.rivals)]
        over = [{cell: patch for patch in game for cell in patch} for game in games]

        def score(patch: list[int], cell: int = -1, value: int = 0) -> int:
            return score_of([value if each == cell else numbers[each] for each in patch]) if patch else 0

        def lead(totals: Sequence[int]) -> int:
            return sum(max(other + 1 - totals[0], 0) for other in totals[1:])

        totals, options = [sum(map(score, game)) for game in games], []
        for cell in range(len(numbers)):
            self.budget.check()
            patches = [each.get(cell, []) for each in over]
            if cell not in barred and cell not in changes and any(patch != patches[0] for patch in patches):
                rests = [whole - score(patch) for whole, patch in zip(totals, patches, strict=True)]
                near = (n for n in (numbers[cell] - 1, numbers[cell] + 1) if min(self.spread) <= n <= max(self.spread))
                for value in self.spread.union(near) - {numbers[cell]}:
                    after = [rest + score(patch, cell, value) for rest, patch in zip(rests, patches, strict=True)]
                    options.append((lead(after), abs(value - numbers[cell]), cell, value))
        return lead(totals), sorted(options)
