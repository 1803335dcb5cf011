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

from ..grading import ease_to_grade, until_grade
from ..item import Item
from ..stream import Stream
from .clue_choice import choose_fewest, choose_irredundant
from .repair_clues import propose
from .request import Request
from .rooms import build_room
from .vocabulary import Vocabulary, is_directional
from .wording import inscribe, pick_blocks, speaker_for

ATTEMPTS = 8
GRADED_ATTEMPTS = 2000  # a small riddle is quick to make, and seldom hard


def make_riddle(request: Request, grade: str | None, stream: Stream) -> Item:
    """Return one certified riddle with its inscriptions, of the grade if one is given."""
    picked: list[list[Block]] = []

    def attempt(budget: Budget) -> Item:
        if picked:
            stream.retries += 1
        layout = stream.choice(request.layouts)
        picked[:] = pick_blocks(request.themes, request.voice, len(layout), request.sets, stream)
        # Listed by name, so that their order gives nothing away.
        blocks = tuple(tuple(sorted((block.name for block in block_set), key=str.lower)) for block_set in picked)
        answer: Answer = tuple(tuple(stream.shuffled(names)) for names in blocks)
        item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
        while (
            request.no_lookahead
            and not grade
            and not ClueTutor(RiddleEncoding).is_seen_at_a_glance(item.puzzle, answer, budget)
        ):
            item = choose_clues(request, Riddle(layout, blocks), Vocabulary(layout, answer, request.kinds), stream)
        return ease_to_grade(item, grade, lambda: easing_clues(request, item, stream), budget) if grade else item

    item = until_grade(grade, attempt, GRADED_ATTEMPTS) if grade else attempt(Budget())
    assert isinstance(item.puzzle, Riddle)
    layout, answer = item.puzzle.layout, item.solution
    speaker = speaker_for(layout, request.voice, [block for block_set in picked for block in block_set])
    inscriptions = inscribe(item.puzzle.clues, speaker, request.voice, stream)
    room = build_room(layout, answer[0], stream) if request.room else None
    return replace(item, puzzle=replace(item.puzzle, inscriptions=inscriptions, room=room))


def easing_clues(request: Request, item: Item, stream: Stream) -> list[Clue]:
    """Return clues that may ease the riddle: only those that the request allows, and no denials, which ease little."""
    riddle = item.puzzle
    assert isinstance(riddle, Riddle)
    kinds = set(request.kinds) - {"different_pad", "not_adjacent"}
    allowed = (clue for clue in stream.shuffled(propose(riddle, item.solution, stream)) if clue.kind in kinds)
    clues = [clue for clue in allowed if not (request.few_directions and is_directional(riddle.layout, clue))]
    return [] if request.fewest else clues[: 6 * len(riddle.set_index)]


def choose_clues(request: Request, bare: Riddle, vocabulary: Vocabulary, stream: Stream) -> Item:
    """Return a certified item that adds clues to the `bare` riddle: the fewest, or an irredundant set."""
    if request.fewest:
        return choose_fewest(bare, vocabulary, stream)
    # As with panels, a slow attempt is dropped early, and the next is allowed more.
    allowance = 60 * (len(bare.layout) ** 2 * request.sets + 50) ** 1.5
    for attempt in range(ATTEMPTS):
        budget = Budget(propagations=allowance * 1.7**attempt)
        try:
            return choose_irredundant(
                bare, vocabulary, request.few_directions, opening_pads(bare.layout, stream), stream, budget
            )
        except OutOfBudget:
            stream.retries += 10
    raise RequestError("the solver could not settle such a riddle; try fewer pads, or kinds that say more")


def opening_pads(layout: Layout, stream: Stream) -> list[int]:
    """Return the pads that the first clues are about: a corner, a row, or the middle."""
    distances = [abs(2 * x + 1 - layout.width) + abs(2 * y + 1 - layout.height) for x, y in layout.points]
    corners, middle = (
        [pad for pad, distance in enumerate(distances) if distance == pick(distances)] for pick in (max, min)
    )
    row = stream.choice(layout.points)[1]
    return stream.choice([[stream.choice(corners)], [p for p, (_, y) in enumerate(layout.points) if y == row], middle])
