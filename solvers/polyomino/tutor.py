"""The `Tutor` of number puzzles: each piece's score, and why greedy play loses."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.describe import answer_from, fact_for, facts, say
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget
from ..tutor.steps import Nudges, Step, sentence, step_of
from .greedy import Lures
from .placements import Game, placements_of
from .search import Search


class Play:
    def __init__(self, puzzle: NumberPuzzle, budget: Budget) -> None:
        self.puzzle, self.table, self.budget = puzzle, placements_of(puzzle), budget
        self.scores = self.table.scores(list(puzzle.number_at.values()))

    def fact(self, placement: int, laid: Sequence[Fact], wanted: Sequence[str] = ()) -> Fact:
        return fact_for(self.puzzle, self.table.spelled(placement)[1], laid, wanted)

    def best_after(self, laid: Sequence[int]) -> tuple[int, Game]:
        """Return the best game that begins so, and its score by the plain scorer."""
        live, stock, best = np.flatnonzero(self.scores >= 0), self.table.stock, tuple(laid)
        for each in laid:
            live, stock = self.table.after(each, live, stock)
        search = Search(self.table, self.scores, self.budget)
        search.floor = search.total(best) + 1
        for best in search.below(tuple(laid), live, stock, None):
            search.floor = search.total(best) + 1
        if self.puzzle.find_faults(answer := self.table.answer(self.puzzle, best)):
            raise SolverFault("the search laid pieces against the rules")
        return self.puzzle.total_score(answer), best

    def step(self, laid: Sequence[int], known: Sequence[Fact], move: Fact, best: int, lure: int | None = None) -> Step:
        """Return the step for one move. `laid` and `known` are the moves before it, as placements and as facts."""
        text, rival = sentence(say(self.puzzle, [move], ())), () if lure is None else (self.fact(lure, known),)
        if lure is not None:
            text += f" It scores more now if {say(self.puzzle, rival, ())}, which greedy play takes."
            reach = self.best_after([*laid, lure])[0]
            text += (
                f" But the total can then be only {reach:,}, not {best:,}." if reach < best else " That does as well."
            )
        why = "It is not the move that scores most at once." if rival else "No move scores more at once."
        cell = move.at.split()[0]
        nudges = Nudges(
            f"the cell {cell}", f"In a best solution, the piece that scores most of those left covers {cell}. {why}"
        )
        return step_of(self.puzzle, known, nudges, text=text, facts=(move,), rival=rival)


def score_of(lures: Sequence[tuple[int, int, int]]) -> float:
    """Return the score, which is mostly the number of moves at which another would score more at once."""
    firsts = {own: other for own, _, other in reversed(lures)}
    traps = sum(other > own for own, other in firsts.items())
    nearness = sum(min(other / max(own, 1), 1.2) for own, other in firsts.items()) / max(len(firsts), 1)
    return 1.5 * traps**2 + nearness + 0.35 * math.log2(len(lures) + 1)


class NumberTutor:
    """Explains and grades a number puzzle by its scores and lures."""

    def steps(self, puzzle: NumberPuzzle, solution: Answer, budget: Budget) -> Iterator[Step]:
        play = Play(puzzle, budget)
        moves = dict(zip(play.table.laid_in(solution), facts(puzzle, solution), strict=True))
        game = tuple(sorted(moves, key=lambda each: -play.scores[each]))
        for laid, (own, lure, other) in enumerate(Lures(play.table, game)(play.scores)):
            known = [moves[each] for each in game[:laid]]
            yield play.step(
                game[:laid], known, moves[game[laid]], puzzle.total_score(solution), lure if other > own else None
            )

    def hint(self, puzzle: NumberPuzzle, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        play = Play(puzzle, budget)
        laid = [each for move in moves for each in play.table.laid_in(answer_from(puzzle, [move]))]
        best, game = play.best_after(())
        for count, move in enumerate(moves, 1):
            reach, game = (best, game) if laid[count - 1] in game else play.best_after(laid[:count])
            if reach < best:
                before = " and the pieces before it" * (count > 1)
                text = f"With it{before}, the total can be only {reach:,}, not {best:,}."
                return move, [
                    step_of(puzzle, moves[: count - 1], Nudges(f"piece {move.what}", text), text=text, rival=(move,))
                ]
        if not (left := [each for each in game if each not in laid and play.scores[each] > 0]):
            return None, []
        cells = " ".join(play.table.spelled(placement := max(left, key=play.scores.__getitem__))[1])
        in_the_end = [fact.what for fact in facts(puzzle, play.table.answer(puzzle, game)) if fact.at == cells]
        return None, [play.step(laid, moves, play.fact(placement, moves, in_the_end), best)]

    def score(self, puzzle: NumberPuzzle, solution: Answer, budget: Budget) -> float:
        play = Play(puzzle, budget)
        game = tuple(play.table.laid_in(solution))
        return score_of(list(Lures(play.table, game)(play.scores)))
