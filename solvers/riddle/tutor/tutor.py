"""The `Tutor` of riddles and logic grids."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.riddle import Riddle

from ...encoding import Encoding
from ...sat.solver import Assignment
from ...tutor.steps import Step, step_of
from ...tutor.technique_names import FOR_RIDDLES
from ...tutor.technique_tutor import Solving, TechniqueTutor
from .board import Board, Inference, Mark
from .cases import SUPPOSED, Cases
from .techniques import Techniques
from .wording import Wording, by_step

MADE = "made"  # the technique of a move that the player has made
Goals = Callable[[Board], list[Mark] | None]


class CrossingOff(Solving[Inference]):
    def __init__(self, encoding: Encoding[Any], solution: Assignment, made: Sequence[Fact]) -> None:
        super().__init__(encoding, solution, made)
        self.techniques = Techniques(encoding.puzzle, self.budget)
        self.board = board_after(encoding.puzzle, made)
        true = {self.board.mark_of(fact).cell for fact in encoding.true_facts(solution)}
        self.cases = Cases(self.board, self.techniques, true)

    def to_the_answer(self) -> Sequence[Inference] | None:
        return self.leading_to(Board.answer_marks)

    def to_a_move(self, wrong: Fact | None) -> Sequence[Inference] | None:
        def goals(board: Board) -> list[Mark] | None:
            if wrong:
                one, other, _ = mark = board.mark_of(wrong.denied())
                return None if board.value(one, other) is None else [mark]
            new = (each.mark for each in board.history if each.technique != MADE)
            return next(([mark] for mark in new if board.is_in_the_answer(mark)), None)

        return self.leading_to(goals) if wrong or self.board.answer_marks() is None else None

    def so_far(self) -> Sequence[Inference]:
        return self.board.history

    def leading_to(self, goals: Goals) -> list[Inference] | None:
        """Solve until `goals` gives some marks, and return what they rest on; or None, if no more is forced first."""
        board, techniques = self.board, self.techniques
        while (reached := goals(board)) is None:
            self.budget.spend()
            step = next(techniques.by_rules(techniques.given, board), None)
            step = step or next(techniques.steps(board, board.everything), None) or self.harder_step()
            if not step:
                return None
            number = len(board.history)
            if not [mark for inference in step for mark in board.apply(inference._replace(step=number))]:
                raise SolverFault("a step of an explanation contradicts those before it")
        return board.leading_to(reached)

    def harder_step(self) -> list[Inference]:
        """Return an argument by cases; or else what the solver finds, which may rest on any mark so far."""
        board = self.board
        if not self.may_argue:
            return []
        if case := self.cases.shortest():
            return [case]
        known = tuple(Mark(*cell, bool(board.value(*cell))) for cell in board.origins)
        clues, facts = self.searched(map(board.fact_of, known)) or ((), [])
        return [Inference("search", board.mark_of(fact), known, clues) for fact in facts]

    def told(self, chain: Sequence[Inference], *, is_whole: bool = False) -> Iterator[Step]:
        riddle = self.encoding.puzzle
        wording, known = Wording(riddle, board_after(riddle, self.made)), list(self.made)
        steps = list(by_step(each for each in chain if each.technique != MADE))
        for step in steps:
            ending = self.encoding.true_facts(self.solution) if is_whole and step is steps[-1] else []
            yield self.step(step, wording, known, ending=ending)

    def step(
        self,
        inferences: list[Inference],
        wording: Wording,
        known: list[Fact],
        supposed: list[Fact] | None = None,
        ending: Sequence[Fact] = (),
    ) -> Step:
        """Return the inferences as a proved step, and add them to the wording's board, `known` and `supposed`.

        Within an argument by cases, the last step has a fact that contradicts the board.
        """
        board, first, before = wording.board, inferences[0], tuple(known)
        argument = self.argument(first, wording, known) if first.argument else ()
        text, nudges = wording.step(inferences, [step.text for step in argument])
        facts = tuple(board.fact_of(each.mark) for each in inferences)
        around = [board.fact_of(mark) for each in inferences for mark in board.apply(each)[1:]]
        around += [fact for fact in ending if fact not in known and fact not in facts]
        self.prove(facts, first.clues, supposed)
        self.prove(around, (), None if supposed is None else [*supposed, *facts])
        known += (*facts, *around)
        if supposed is not None:
            supposed += (*facts, *around)
        return step_of(
            wording.riddle,
            before,
            nudges,
            text=text,
            technique=first.technique,
            clues=first.clues,
            facts=facts,
            consequences=tuple(around),
            rival=(facts[0].denied(),) if argument else (),
            argument=argument,
        )

    def argument(self, case: Inference, wording: Wording, known: list[Fact]) -> tuple[Step, ...]:
        trial = wording.on(wording.board.branch())
        supposed = list(
            map(trial.board.fact_of, trial.board.apply(Inference(SUPPOSED, case.mark._replace(holds=True))))
        )
        known = [*known, *supposed]
        return tuple(self.step(step, trial, known, supposed) for step in by_step(case.argument))


def board_after(riddle: Riddle, made: Sequence[Fact]) -> Board:
    board = Board(riddle)
    for fact in made:
        board.apply(Inference(MADE, board.mark_of(fact)))
    return board


class CrossOffTutor(TechniqueTutor):
    techniques = FOR_RIDDLES
    solving = CrossingOff
