"""Making one riddle: pick blocks, place them, choose clues, and put them into words."""

from __future__ import annotations

from dataclasses import replace

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle
from puzzlesmith.puzzles.riddle.catalogue import Block
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.riddle.encoding import RiddleEncoding
from puzzlesmith.solvers.tutor.clue_tutor import ClueTutor

from ..grading import eased, until_grade
from ..item import Item
from ..stream import Stream
from .clue_choice import fewest, irredundant
from .repair_clues import propose
from .request import Request
from .rooms import build_room
from .vocabulary import Vocabulary, is_directional
from .wording import inscribe, pick_blocks, speaker_for

ATTEMPTS = 8
GRADED_ATTEMPTS = 2000  # a small riddle is quick to make, and seldom hard


def make_riddle(request: Request, grade: str | None, stream: Stream) -> Item:
    picked: list[list[Block]] = []

    def attempt(budget: Budget) -> Item:
        stream.retries += bool(picked)
        layout = stream.choice(request.layouts)
        picked[:] = pick_blocks(request.themes, request.voice, len(layout), request.sets, stream)
        # Listed by name, so that their order gives nothing away.
        blocks = tuple(tuple(sorted((block.name for block in own), key=str.lower)) for own in picked)
        answer: Answer = tuple(tuple(stream.shuffled(names)) for names in blocks)
        item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
        while (
            request.gentle
            and not grade
            and not ClueTutor(RiddleEncoding).is_seen_at_a_glance(item.puzzle, answer, budget)
        ):
            item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
        return eased(item, grade, lambda: easing_clues(request, item, stream), budget) if grade else item

    item = until_grade(grade, attempt, GRADED_ATTEMPTS) if grade else attempt(Budget())
    assert isinstance(item.puzzle, Riddle)
    layout, answer = item.puzzle.layout, item.solution
    speaker = speaker_for(layout, request.voice, [block for own in picked for block in own])
    inscriptions = inscribe(item.puzzle.clues, speaker, request.voice, stream)
    room = build_room(layout, answer[0], stream) if request.room else None
    return replace(item, puzzle=replace(item.puzzle, inscriptions=inscriptions, room=room))


def easing_clues(request: Request, item: Item, stream: Stream) -> list[Clue]:
    """Only such as the request allows, and no denials, which ease little."""
    riddle = item.puzzle
    assert isinstance(riddle, Riddle)
    kinds = set(request.kinds) - {"different_pad", "not_adjacent"}
    allowed = (clue for clue in stream.shuffled(propose(riddle, item.solution, stream)) if clue.kind in kinds)
    clues = [clue for clue in allowed if not (request.sparing and is_directional(riddle.layout, clue))]
    return [] if request.fewest else clues[: 6 * len(riddle.set_index)]


def choose_clues(request: Request, bare: Riddle, words: Vocabulary, stream: Stream) -> Item:
    if request.fewest:
        return fewest(bare, words, stream)
    # As with panels, a slow attempt is dropped early, and the next is allowed more.
    allowance = 60 * (len(bare.layout) ** 2 * request.sets + 50) ** 1.5
    for attempt in range(ATTEMPTS):
        budget = Budget(propagations=allowance * 1.7**attempt)
        try:
            return irredundant(bare, words, request.sparing, way_in(bare.layout, stream), stream, budget)
        except OutOfBudget:
            stream.retries += 10
    raise RequestError("the solver could not settle such a riddle; try fewer pads, or kinds that say more")


def way_in(layout: Layout, stream: Stream) -> list[int]:
    """The pads about which the first clues speak: at a corner, along a row, or in the middle."""
    away = [abs(2 * x + 1 - layout.width) + abs(2 * y + 1 - layout.height) for x, y in layout.points]
    corners, middle = ([pad for pad, far in enumerate(away) if far == pick(away)] for pick in (max, min))
    row = stream.choice(layout.points)[1]
    return stream.choice([[stream.choice(corners)], [p for p, (_, y) in enumerate(layout.points) if y == row], middle])
