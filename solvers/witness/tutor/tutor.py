"""The `Tutor` of panels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact, joined

from ...encoding import Encoding
from ...sat.solver import Assignment
from ...tutor.clue_tutor import MAX_FACTS
from ...tutor.steps import Step, sentence
from ...tutor.technique_names import FOR_PANELS
from ...tutor.technique_tutor import Solving, TechniqueTutor
from ..encoding import PanelEncoding
from .board import Board, first_board
from .cases import Cases
from .history import History
from .inference import Inference
from .narrator import Narrator
from .techniques import Techniques
from .track import Track
from .words import MOST_NAMED, Words


@dataclass(eq=False)
class Search(Inference):
    """What the solver finds from the fewest clues. It may rest on any link so far."""

    used: tuple[int, ...]
    technique = "search"

    def premises(self) -> int:
        return self.board.track.everything

    def clues(self) -> Iterable[int]:
        return self.used

    def where(self, say: Words) -> str:
        if len(self.used) > MOST_NAMED:
            return f"the clues at {say.coordinates([say.panel.clue_spots[clue] for clue in self.used])}"
        return joined(list(map(say.clue, self.used))) or "the rules of the line"

    def why(self, say: Words) -> str:
        return f"We found no simple argument here. A computer search was needed, which used only {self.where(say)}."

    def conclusion(self, say: Words) -> str:
        return sentence(f"it shows that {say.links(self.drawn, self.crossed)}")

    def merged(self, later: Inference) -> Inference | None:
        drawn, crossed = self.drawn | later.drawn, self.crossed | later.crossed
        if isinstance(later, Search) and (drawn | crossed).bit_count() <= MAX_FACTS:
            return Search(self.board, drawn, crossed, tuple(sorted({*self.used, *later.used})))
        return None


class PanelSolving(Solving[Inference]):
    def __init__(self, encoding: Encoding[Any], solution: Assignment, made: Sequence[Fact]) -> None:
        super().__init__(encoding, solution, made)
        assert isinstance(encoding, PanelEncoding)
        self.track = track = Track(encoding)
        self.true = track.links(encoding.true_facts(solution))
        self.first = first_board(track, made)
        self.history, self.techniques = History(self.first), Techniques(track, self.budget)
        self.cases = Cases(self.techniques, self.true)

    def solve_until(self, is_done: Callable[[Board], object]) -> bool:
        """Make inferences until the board passes this test. Return False if no more is forced first."""
        while not is_done(board := self.history.board):
            if not (found := self.techniques.easiest(board) or self.harder_step(board)):
                return False
            if any(each.fails or each.drawn & ~self.true or each.crossed & self.true for each in found):
                raise SolverFault("a step of an explanation contradicts the solution")
            self.history.make(found)
        return True

    def harder_step(self, board: Board) -> list[Inference]:
        if not self.may_argue:
            return []
        if case := self.cases.shortest(board):
            return [case]
        if found := self.searched(self.track.facts_of(board.drawn, board.crossed)):
            return [Search(board, *self.track.masks_of(found[1]), found[0])]
        return []

    def to_the_answer(self) -> Sequence[Inference] | None:
        # Where a line may both start and end, its links do not say that it goes no further.
        goal = self.true if self.track.has_plain_tips() else self.track.everything
        return self.history.leading_to(goal)[0] if self.solve_until(lambda board: not board.open & goal) else None

    def to_a_move(self, wrong: Fact | None) -> Sequence[Inference] | None:
        drawn, crossed = self.track.masks_of([wrong] if wrong else self.next_moves())
        if not (goals := drawn | crossed) or not self.solve_until(lambda board: goals & ~board.open):
            return None
        reached = goals & ~self.history.board.open
        return self.history.leading_to(reached & -reached)[0]

    def next_moves(self) -> list[Fact]:
        return self.encoding.propagator().next_moves(self.track.facts_of(self.true & self.first.open, 0), self.made)

    def open_moves(self, *, only_the_next: bool = False) -> list[Fact]:
        return self.next_moves()[:1] if only_the_next else self.track.facts_of(self.true & self.history.board.open, 0)

    def so_far(self) -> Sequence[Inference]:
        return [entry.inference for entry in self.history.entries]

    def told(self, chain: Sequence[Inference], *, is_whole: bool = False) -> Iterator[Step]:
        merged = list[Inference]()
        for inference in chain:
            both = merged[-1].merged(inference) if merged else None
            merged[len(merged) - bool(both) :] = [both or inference]
        narrator = Narrator(self, self.first, self.made, Words(self.track))
        return narrator.steps(merged, self.track.everything if is_whole else 0)


class PanelTutor(TechniqueTutor):
    techniques = FOR_PANELS
    solving = PanelSolving
