"""The `Tutor` of riddles and logic grids.

It solves by the easiest technique each time, keeps only the steps on which the answer rests, and has the solver prove
each of those. Grades are those of `ClueTutor`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle

from ...budget import Budget
from ...encoding import Encoding, disabling
from ...sat.solver import Assignment
from ...tutor.clue_tutor import MAX_FACTS, ClueTutor, first_wrong
from ...tutor.deducer import Deducer
from ...tutor.steps import Step, step_of
from .board import Board, Inference, Mark
from .cases import Cases
from .techniques import Techniques
from .wording import Wording, by_step

MADE = "made"  # the technique of a move that the player has made
Goals = Callable[[Board], list[Mark] | None]


class Solving:
    """One attempt at a puzzle. `solution` is an assignment that satisfies every clue and has the `made` moves."""

    def __init__(self, encoding: Encoding[Any], solution: Assignment, made: Sequence[Fact]) -> None:
        self.encoding, self.solution = encoding, solution
        self.techniques = Techniques(encoding.puzzle, encoding.sat.budget)
        self.board = board_after(encoding.puzzle, made)
        true = {self.board.mark_of(fact).cell for fact in encoding.true_facts(solution)}
        self.cases = Cases(self.board, self.techniques, true)

    def leading_to(self, goals: Goals) -> list[Inference] | None:
        """Solve until `goals` gives some marks, and return what they rest on; or None, if no more is forced first."""
        board, techniques = self.board, self.techniques
        while (reached := goals(board)) is None:
            techniques.budget.spend()
            step = next(techniques.by_rules(techniques.given, board), None)
            step = step or next(techniques.steps(board, board.everything), None) or self.harder_step()
            if not step:
                return None
            number = len(board.history)
            if not [mark for inference in step for mark in board.apply(inference._replace(step=number))]:
                raise SolverFault("a step of an explanation contradicts those before it")
        return board.leading_to(reached)

    def harder_step(self) -> list[Inference]:
        case = self.cases.shortest()
        return [case] if case else self.searched()

    @cached_property
    def deducer(self) -> Deducer:
        return Deducer(self.encoding, self.solution)

    def searched(self) -> list[Inference]:
        """Return what the solver finds from the fewest clues. It may rest on any mark so far."""
        board, deducer = self.board, self.deducer
        known = tuple(Mark(*cell, bool(board.value(*cell))) for cell in board.origins)
        deducer.learn(map(board.fact_of, known))
        if (clues := deducer.fewest_clues()) is None:
            return []
        facts = sorted(deducer.all_from(clues), key=lambda each: not each.holds)[:MAX_FACTS]
        return [Inference("search", board.mark_of(fact), known, clues) for fact in facts]


def board_after(riddle: Riddle, made: Sequence[Fact]) -> Board:
    board = Board(riddle)
    for fact in made:
        board.apply(Inference(MADE, board.mark_of(fact)))
    return board


def proved_steps(
    encoding: Encoding[Any], made: Sequence[Fact], chain: Iterable[Inference], ending: Sequence[Fact] = ()
) -> Iterator[Step]:
    """Yield the chain as steps, each once the solver has proved it. The `ending` is a consequence of the last."""
    riddle, board = encoding.puzzle, board_after(encoding.puzzle, made)
    wording, known = Wording(riddle, board), dict.fromkeys(made)
    encoding.sat.extend([encoding.literal_of(fact)] for fact in made)
    steps = list(by_step(each for each in chain if each.technique != MADE))
    for step in steps:
        text = wording.step(step)
        applied = list(map(board.apply, step))
        facts = tuple(board.fact_of(marks[0]) for marks in applied)
        around = [board.fact_of(mark) for marks in applied for mark in marks[1:]]
        if step is steps[-1]:
            around += [fact for fact in ending if fact not in known and fact not in facts]
        first = step[0]
        prove(encoding, facts, first.clues)
        prove(encoding, around, ())
        yield step_of(
            riddle,
            tuple(known),
            text=text,
            technique=first.technique,
            clues=first.clues,
            facts=facts,
            consequences=tuple(around),
            rival=(facts[0].denied(),) if first.argument else (),
        )
        known |= dict.fromkeys((*facts, *around))


def prove(encoding: Encoding[Any], facts: Sequence[Fact], clues: Sequence[int]) -> None:
    """Add each fact to the encoding. Raises `SolverFault` unless it follows from these clues."""
    for literal in map(encoding.literal_of, facts):
        if encoding.solve([-literal, *(encoding.selectors[clue] for clue in clues)]) is not None:
            raise SolverFault("a step of an explanation does not follow")
        encoding.sat.add([literal])


class CrossOffTutor(ClueTutor):
    def steps(self, puzzle: Puzzle, solution: Answer, budget: Budget) -> Iterator[Step]:
        with disabling(self.kind, puzzle, budget) as encoding:
            solving = Solving(encoding, encoding.assignment_of(solution), ())
            chain, ending = solving.leading_to(Board.answer_marks), encoding.true_facts(solving.solution)
        if chain is None:  # there are several solutions, so all that is forced is told
            chain, ending = solving.board.history, []
        with disabling(self.kind, puzzle, budget) as fresh:
            yield from proved_steps(fresh, (), chain, ending)

    def hint(self, puzzle: Puzzle, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        with disabling(self.kind, puzzle, budget) as encoding:
            good, solution = first_wrong(encoding, moves)
            solving, wrong = Solving(encoding, solution, moves[:good]), moves[good] if good < len(moves) else None

            def goals(board: Board) -> list[Mark] | None:
                if wrong:
                    one, other, _ = mark = board.mark_of(wrong.denied())
                    return None if board.value(one, other) is None else [mark]
                new = (each.mark for each in board.history if each.technique != MADE)
                return next(([mark] for mark in new if board.is_in_the_answer(mark)), None)

            chain = solving.leading_to(goals) if wrong or solving.board.answer_marks() is None else None
        with disabling(self.kind, puzzle, budget) as fresh:
            return wrong, list(proved_steps(fresh, moves[:good], chain or ()))
