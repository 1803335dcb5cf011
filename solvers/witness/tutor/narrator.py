"""A chain of inferences as steps: in words, with their pictures, and proved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from puzzlesmith.puzzles.facts import Fact, Overlay

from ...bits import members
from ...tutor.steps import Nudges, Step, by_cases, step_of
from ...tutor.technique_tutor import Solving
from .board import Board, completed
from .cases import Case
from .inference import Inference
from .words import Words


class Narrator:
    """Tells inferences in turn. It keeps the links that the reader knows, and words each step from those alone.

    Within an argument by cases, `supposed` has the facts of that argument so far.
    """

    def __init__(self, solving: Solving[Any], board: Board, known: Sequence[Fact], say: Words) -> None:
        self.solving, self.track, self.say = solving, board.track, say
        self.drawn, self.crossed, self.known = board.drawn, board.crossed, list(known)
        self.supposed: list[Fact] | None = None
        self.unsaid: tuple[Fact, ...] = ()  # what goes without saying from the first, and the first step must record
        self.principles = {""}  # those that have been told

    def steps(self, chain: Sequence[Inference], ending: int = 0) -> Iterator[Step]:
        """Yield the chain's steps. Those of the `ending` links that are still open are crossed in the last."""
        track = self.track
        implied = track.facts_of(self.drawn & ~track.always, self.crossed & ~track.never)
        if self.supposed is None:
            self.unsaid = () if self.known else tuple(implied)
            self.known = list(dict.fromkeys([*self.known, *implied]))
        for inference in chain:
            yield self.step(inference, ending if inference is chain[-1] else 0)

    def step(self, found: Inference, ending: int = 0) -> Step:
        track, say, before = self.track, self.say, found.board
        inference = replace(found, board=Board(track, before.drawn & self.drawn, before.crossed & self.crossed))
        why = inference.why(say) if found.principle in self.principles else f"{found.principle} {inference.why(say)}"
        self.principles.add(found.principle)
        argument = self.argument(inference) if isinstance(inference, Case) else []
        known, clues = tuple(self.known), tuple(sorted(set(found.clues())))
        facts, consequences = self.learn(found.drawn, found.crossed, ending)
        consequences, self.unsaid = self.unsaid + consequences, ()
        if found.fails:
            self.solving.prove_impossible(self.supposed or (), clues)
        self.solving.prove(facts, clues, self.supposed)
        self.solving.prove(consequences, (), None if self.supposed is None else [*self.supposed, *facts])
        if self.supposed is not None:
            self.supposed += (*facts, *consequences)
        text = why if found.fails else by_cases(why, [step.text for step in argument], inference.conclusion(say))
        places = track.geometry.places
        areas = [places(members(cells)) for cells in inference.areas()]
        return step_of(
            track.panel,
            known,
            Nudges(inference.where(say), f"{why} What fails?" if argument else why),
            marks=Overlay(areas=areas, focus=places(inference.focus())),
            text=text,
            technique=found.technique,
            clues=clues,
            facts=facts,
            consequences=consequences,
            rival=(facts[0].denied(),) if argument else (),
            argument=tuple(argument),
        )

    def learn(self, drawn: int, crossed: int, ending: int = 0) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        """Return the facts of these links, and of those that then go without saying."""
        old = self.drawn | self.crossed
        own = (drawn | crossed) & ~old
        self.drawn, self.crossed = completed(self.track, self.drawn | drawn, self.crossed | crossed, own)
        self.crossed |= ending & ~self.drawn
        facts, consequences = (
            tuple(self.track.facts_of(self.drawn & links, self.crossed & links)) for links in (own, ~own & ~old)
        )
        self.known += (*facts, *consequences)
        return facts, consequences

    def argument(self, case: Case) -> list[Step]:
        trial = Narrator(self.solving, case.board, self.known, self.say)
        trial.drawn, trial.crossed, trial.principles = self.drawn, self.crossed, self.principles
        facts, consequences = trial.learn(case.crossed, case.drawn)
        trial.supposed = [*facts, *consequences]
        return list(trial.steps(case.argument))
