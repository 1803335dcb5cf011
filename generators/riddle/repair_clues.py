"""The clues that can be added to a riddle."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.clues import in_order
from puzzlesmith.puzzles.riddle.kinds import KINDS

from ..repairs.candidates import Candidates
from ..stream import Stream
from .vocabulary import Vocabulary, is_directional

DRAWS = 1500


def propose(riddle: Riddle, solution: Answer, stream: Stream) -> list[Clue]:
    """Return true clues that the riddle lacks. Those that name a block's pad come last, as they give most away."""
    vocabulary, kinds = Vocabulary(riddle.layout, solution, tuple(KINDS)), tuple(KINDS)
    drawn = (vocabulary.draw(stream.choice(kinds), stream) for _ in range(min(DRAWS, 6 * len(riddle.set_index) ** 2)))
    used_kinds, stated = {clue.kind for clue in riddle.clues}, set(map(in_order, riddle.clues))
    relations = sorted(
        filter(None, drawn), key=lambda clue: (clue.kind not in used_kinds, is_directional(riddle.layout, clue))
    )
    places = [
        Clue("same_pad", (name, pad)) for names in solution for name, pad in zip(names, riddle.pad_index, strict=True)
    ]
    return [clue for clue in dict.fromkeys([*relations, *stream.shuffled(places)]) if clue not in stated]


def against(riddle: Riddle, clues: Sequence[Clue]) -> Callable[[Answer], list[int]]:
    """Return a function that gives the positions of those of the clues that an answer breaks."""
    return Riddle(riddle.layout, riddle.blocks, tuple(clues)).false_clues


CANDIDATES = Candidates(propose, against)
