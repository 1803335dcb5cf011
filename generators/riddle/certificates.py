"""Checking a riddle's certificate, which may also claim that no fewer clues would do."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlesmith.puzzles import Fault
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS, SAYS_OF_PAD
from puzzlesmith.solvers.budget import Budget

from .. import certificates as claims
from ..options import read_words
from .clue_choice import fewest_counts


def false_claims(riddle: Riddle, solution: Answer, certificate: Field, budget: Budget) -> Iterator[Fault]:
    """Yield a fault for each false or unproved claim, including the room's pushes and the fewest clues."""
    yield from claims.false_claims(riddle, solution, certificate, budget, (*claims.MINIMAL, "fewest"))
    if riddle.room and not riddle.room.pushes:
        yield Fault("room-unproved", (), "the room has no pushes to show that it can be solved")
    if certificate["minimal"].name() == "fewest":
        vocabulary = certificate["vocabulary"]
        kinds = tuple(read_words(vocabulary["kinds"], tuple(KINDS)))
        if {each.name() for each in vocabulary["pads_in"].items()} != set(SAYS_OF_PAD).intersection(kinds):
            raise vocabulary["pads_in"].expected(f"those of its kinds that are {' or '.join(SAYS_OF_PAD)}")
        for position, clue in enumerate(riddle.clues):
            if clue.kind not in kinds or (
                clue.kind not in SAYS_OF_PAD and not riddle.pad_index.keys().isdisjoint(clue.of)
            ):
                yield Fault("fewest-false", (f"clues[{position}]",), "this clue is not in the stated vocabulary")
        try:
            fewest = fewest_counts(riddle.layout, len(riddle.blocks), kinds)[0]
        except RequestError as error:
            yield Fault("fewest-false", (), f"that its clues are the fewest cannot be confirmed: {error}")
        else:
            if fewest < len(riddle.clues):
                yield Fault("fewest-false", (), f"{fewest} clues would do, and it has {len(riddle.clues)}")
