"""The fewest clues that fix an answer, with proof.

A set of clues fixes the answer exactly when it rules out every rival, so this is a smallest hitting set.
Branch and bound runs over the rivals known so far, and the SAT solver supplies one more whenever a set
rules out all of those. Sets of clues and of rivals are bit masks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle

from ..budget import Budget
from .rivals import RiddleRivals


class Fewest:
    """A search among the riddle's clues, which come most wanted first. Its blocks are listed as in the answer.

    `limited` are the positions of clues whose number a search may cap.
    """

    def __init__(self, riddle: Riddle, limited: Iterable[int], known: Iterable[Answer], budget: Budget) -> None:
        self.riddle, self.budget = riddle, budget
        self.search = RiddleRivals(riddle, riddle.blocks, budget)
        self.limited = sum(1 << position for position in limited)
        self.rivals: list[Answer] = []
        self.broken: list[int] = []  # by rival: the clues that rule it out
        self.allows = [0] * len(riddle.clues)  # by clue: the rivals that it lets through
        bit = {name: 1 << index for index, name in enumerate(riddle.set_index)}
        self.names = [sum({bit.get(operand, 0) for operand in clue.of}) for clue in riddle.clues]
        self.sets = [sum(bit[name] for name in names) for names in riddle.blocks]
        self.naming_three = sum(1 << i for i, names in enumerate(self.names) if names.bit_count() == 3)
        # Branching on the rival with the fewest broken clues keeps the tree narrow.
        for broken, rival in sorted(
            ((self.clues_broken_by(r), r) for r in known), key=lambda pair: pair[0].bit_count()
        ):
            self.note(rival, broken)

    def clues_broken_by(self, rival: Answer) -> int:
        self.budget.spend(10 * len(self.riddle.clues))
        return sum(1 << position for position in self.riddle.false_clues(rival))

    def note(self, rival: Answer, broken: int) -> None:
        bit = 1 << len(self.rivals)
        self.allows = [mask if broken >> clue & 1 else mask | bit for clue, mask in enumerate(self.allows)]
        self.rivals.append(rival)
        self.broken.append(broken)

    def find(self, size: int, most_limited: int) -> list[int] | None:
        """Return up to `size` clues that fix the answer, or None if there is no such set."""
        return self.extend([], size, most_limited, (1 << len(self.names)) - 1, 0)

    def extend(self, chosen: list[int], left: int, limited_left: int, free: int, named: int) -> list[int] | None:
        self.budget.spend(60)
        alive = (1 << len(self.rivals)) - 1
        for clue in chosen:
            alive &= self.allows[clue]
        if not alive:
            rival = self.search.rival(chosen, ())
            if rival is None:
                return chosen
            alive = 1 << len(self.rivals)
            self.note(rival, self.clues_broken_by(rival))
        free &= -1 if limited_left > 0 else ~self.limited
        # Two blocks of a set that no clue names could swap, so all but one must be named.
        unnamed = sum(max(0, (blocks & ~named).bit_count() - 1) for blocks in self.sets)
        widest = 3 if free & self.naming_three else 2
        if not left or unnamed > widest * left:
            return None
        options = free & self.broken[(alive & -alive).bit_length() - 1]
        for known in members(alive) if left == 1 else ():
            if not (options := options & self.broken[known]):
                return None
        must_name = unnamed - widest * (left - 1)
        for clue in members(options):
            free ^= 1 << clue
            if (self.names[clue] & ~named).bit_count() >= must_name:
                spent = self.limited >> clue & 1
                found = self.extend([*chosen, clue], left - 1, limited_left - spent, free, named | self.names[clue])
                if found is not None:
                    return found
        return None

    def close(self) -> None:
        self.search.close()


def near_rivals(blocks: Sequence[Sequence[str]], symmetries: Iterable[Sequence[int]]) -> Iterator[Answer]:
    """Yield placements that few clues rule out: the pattern turned, or two blocks or two whole pads swapped."""
    pads = range(len(blocks[0]))
    swaps = [[b if pad == a else a if pad == b else pad for pad in pads] for a, b in combinations(pads, 2)]
    for move in [*swaps, *(image for image in symmetries if list(image) != list(pads))]:
        moved = [tuple(names[pad] for pad in move) for names in blocks]
        yield tuple(moved)
        for index in range(len(blocks)) if len(blocks) > 1 else ():
            yield tuple(moved[own] if own == index else tuple(names) for own, names in enumerate(blocks))
