"""Making one riddle: pick blocks, place them, choose clues, and put them into words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.catalogue import Block
from puzzlesmith.puzzles.riddle.clues import natural_key
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.riddle.encoding import RiddleEncoding
from puzzlesmith.solvers.tutor.clue_tutor import ClueTutor

from ..item import Item, Unworded
from ..stream import Stream
from .drafts import Draft, chosen_draft
from .pad_clues import choose_clues, easing_clues
from .request import Request
from .rooms import build_room
from .vocabulary import Vocabulary
from .wording import inscribe, pick_blocks, speaker_for


def make_riddle(request: Request, grade: str | None, stream: Stream) -> Unworded:
    """Return one certified riddle, of the grade if one is given, and what adds its inscriptions."""
    return chosen_draft(partial(draft_riddle, request, request.no_lookahead and not grade, stream), grade, stream)


def draft_riddle(request: Request, at_a_glance: bool, stream: Stream) -> Draft:
    layout = stream.choice(request.layouts)
    picked = pick_blocks(request.themes, request.voice, len(layout), request.sets, stream)
    # Listed by name, so that their order gives nothing away.
    blocks = tuple(tuple(sorted((block.name for block in block_set), key=natural_key)) for block_set in picked)
    answer: Answer = tuple(tuple(stream.shuffled(names)) for names in blocks)
    item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
    while at_a_glance and not ClueTutor(RiddleEncoding).is_seen_at_a_glance(item.puzzle, answer, Budget()):
        item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
    present = [block for block_set in picked for block in block_set]
    return Draft(item, partial(easing_clues, request, item, stream), partial(worded, request, present, stream))


def worded(request: Request, present: Sequence[Block], stream: Stream, item: Item) -> Item:
    """Return the item with its inscriptions, and its room if one is wanted."""
    riddle = item.puzzle
    assert isinstance(riddle, Riddle)
    inscriptions = inscribe(riddle.clues, speaker_for(riddle.layout, request.voice, present), request.voice, stream)
    room = build_room(riddle.layout, item.solution[0], stream) if request.room else None
    return replace(item, puzzle=replace(riddle, inscriptions=inscriptions, room=room))
