"""The clues of one riddle on pads: those that fix its answer, and those that may ease it."""

from __future__ import annotations

from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle
from puzzlesmith.solvers.budget import Budget

from ..item import Item
from ..stream import Stream
from .clue_choice import choose_fewest, choose_irredundant
from .drafts import settled
from .repair_clues import propose
from .request import Request
from .vocabulary import Vocabulary, is_directional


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

    def choose(budget: Budget) -> Item:
        pads = opening_pads(bare.layout, stream)
        return choose_irredundant(bare, vocabulary, request.few_directions, pads, stream, budget)

    allowance = 60 * (len(bare.layout) ** 2 * request.sets + 50) ** 1.5
    refusal = "the solver could not settle such a riddle; try fewer pads, or kinds that say more"
    return settled(choose, allowance, stream, refusal)


def opening_pads(layout: Layout, stream: Stream) -> list[int]:
    """Return the pads that the first clues are about: a corner, a row, or the middle."""
    distances = [abs(2 * x + 1 - layout.width) + abs(2 * y + 1 - layout.height) for x, y in layout.points]
    corners, middle = (
        [pad for pad, distance in enumerate(distances) if distance == pick(distances)] for pick in (max, min)
    )
    row = stream.choice(layout.points)[1]
    return stream.choice([[stream.choice(corners)], [p for p, (_, y) in enumerate(layout.points) if y == row], middle])
