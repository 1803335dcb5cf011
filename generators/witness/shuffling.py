"""Making a draft unique when no clue can be added: by moving its symbols about within their regions."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from itertools import islice

from puzzlesmith.puzzles.witness import Star
from puzzlesmith.puzzles.witness.line import answer_of, path_of
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.model import solutions

from .draft import Course, Draft

ROUNDS = 15
RIVALS_A_ROUND = 8
SWAPS_A_ROUND = 150


def shuffle_stars(draft: Draft, budget: Budget) -> None:
    """Collect other lines from the solver, and swap cells until the stars rule out all that are known."""
    own, rivals = draft.frame._equal_answers(answer_of(draft.geometry, draft.line.path)), list[Course]()
    for _ in range(ROUNDS):
        panel = draft.panel()
        with closing(solutions(panel, budget)) as found:
            fresh = list(islice((each for each in found if each not in own), RIVALS_A_ROUND))
        paths = (path_of(draft.geometry, answer) for answer in fresh)
        rivals += [Course(draft.frame, path) for path in paths if isinstance(path, list)]
        if not fresh or not rule_out(draft, rivals, budget):
            return


def rule_out(draft: Draft, rivals: list[Course], budget: Budget) -> bool:
    """A swap within a region never harms the line itself. One that lets more rivals in is undone."""
    symbols, line, stream = draft.marks.symbols, draft.line, draft.stream
    stars = {cell: symbol.color for cell, symbol in symbols.items() if isinstance(symbol, Star)}
    movable = [cell for cell in line.region_of if cell in stars or cell not in symbols]
    movable = [cell for cell in movable if cell not in draft.frame._marks.symbols]

    def admitted(colors: dict[int, str]) -> int:
        budget.spend(50 * len(rivals))
        tallies = (Counter((each.region_of.get(c), color) for c, color in colors.items()) for each in rivals)
        return sum(set(tally.values()) == {2} for tally in tallies)

    left = admitted(stars)
    for _ in range(SWAPS_A_ROUND if movable else 0):
        a = stream.choice(movable)
        b = stream.choice([cell for cell in movable if line.region_of[cell] == line.region_of[a]])
        if left and stars.get(a) != stars.get(b):
            swapped = {{a: b, b: a}.get(cell, cell): color for cell, color in stars.items()}
            if (now := admitted(swapped)) <= left:
                stars, left = swapped, now
    for cell in movable:
        symbols.pop(cell, None)
    symbols.update({cell: Star(draft.place(cell), stars[cell]) for cell in movable if cell in stars})
    return not left
