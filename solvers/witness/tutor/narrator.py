"""A chain of inferences as steps: in words, with their pictures, and proved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import or_
from typing import Any

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import Fact, Overlay, joined

from ...tutor.steps import Nudges, Step, by_cases, step_of
from ...tutor.technique_tutor import Solving
from .board import Board, completed
from .cases import Case
from .history import premises_of
from .inference import Inference
from .words import Words

MIRRORED = "What is said of the line holds for either of the two, and so each edge settles its mirror image too."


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
        for inference, used_later in zip(chain, links_used_from(chain)[1:], strict=True):
            yield self.step(inference, used_later, ending if inference is chain[-1] else 0)

    def step(self, found: Inference, used_later: int, ending: int) -> Step:
        track, say, before = self.track, self.say, found.board
        inference = replace(found, board=Board(track, before.drawn & self.drawn, before.crossed & self.crossed))
        new = [each for each in (MIRRORED * bool(track.images), found.principle) if each not in self.principles]
        self.principles.update(new)
        why = " ".join([*new, inference.why(say)])
        aside, argument = self.argument(inference) if isinstance(inference, Case) else ("", [])
        old = self.drawn | self.crossed | found.drawn | found.crossed
        known, clues = tuple(self.known), tuple(sorted(set(found.clues())))
        facts, consequences = self.learn(found.drawn, found.crossed, ending)
        consequences, self.unsaid = self.unsaid + consequences, ()
        if found.fails:
            self.solving.prove_impossible(self.supposed or (), clues)
        self.solving.prove(facts, clues, self.supposed)
        self.solving.prove(consequences, (), None if self.supposed is None else [*self.supposed, *facts])
        if self.supposed is not None:
            self.supposed += (*facts, *consequences)
        conclusion = "" if found.fails else inference.conclusion(say) + self.aside(used_later & ~old)
        text = by_cases(why + aside, [step.text for step in argument], conclusion).strip()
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

    def aside(self, links: int) -> str:
        """Return a sentence for those of these links that went without saying, if there are any."""
        links &= ~self.track.tips & ~sum(self.track.edge[edge] for edge in self.track.halved)
        drawn, crossed = self.say.places(links & self.drawn), self.say.places(links & self.crossed)
        if not self.track.images:
            return f" The line cannot branch, so that rules out {crossed}." * bool(crossed)
        parts = [f"draws {drawn}"] * bool(drawn) + [f"rules out {crossed}"] * bool(crossed)
        return f" With the other line, and no branching, that {joined(parts)}." * bool(parts)

    def argument(self, case: Case) -> tuple[str, list[Step]]:
        """Return what goes without saying once the case is supposed, and the steps from there."""
        trial = Narrator(self.solving, case.board, self.known, self.say)
        trial.drawn, trial.crossed, trial.principles = self.drawn, self.crossed, self.principles
        facts, consequences = trial.learn(case.crossed, case.drawn)
        trial.supposed = [*facts, *consequences]
        old = self.drawn | self.crossed | case.drawn | case.crossed
        return trial.aside(links_used_from(case.argument)[0] & ~old), list(trial.steps(case.argument))


def links_used_from(chain: Sequence[Inference]) -> list[int]:
    """Return, for each place in the chain and for its end, the links on which the inferences from there on rest."""
    named = (0 if each.technique == "search" else premises_of(each) for each in reversed(chain))
    return list(accumulate(named, or_, initial=0))[::-1]
