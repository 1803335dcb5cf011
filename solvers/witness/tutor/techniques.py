"""The panel's techniques, in the order in which a person would try them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...budget import Budget
from .board import Board
from .clashes import along_the_border, clashes, side_by_side
from .colors import Colors
from .crossings import crossings
from .doors import mates, ways_out
from .givens import axis, givens
from .inference import Finder, Inference
from .pieces import PieceTechniques
from .sides import star_parity, two_sides
from .stations import one_tip, stations
from .stretches import cut_off, loops
from .track import Track
from .triangles import TriangleTechniques


class Techniques:
    def __init__(self, track: Track, budget: Budget) -> None:
        self.track, self.budget = track, budget
        triangles, colors = TriangleTechniques(track), Colors(track)
        pieces = PieceTechniques(track, colors, budget)
        beside, apart = partial(side_by_side, colors), partial(clashes, colors)
        # Each technique, what finds it, and whether the panel has anything for it.
        finders: list[tuple[str, Finder, object]] = [
            ("mirror", axis, track.images),
            ("given", givens, track.marked_edges),
            ("separate-colors", beside, colors.squares),
            ("only-way", stations, True),
            ("only-way", one_tip, track.tips & ~track.always),
            ("dead-end", stations, True),
            ("no-loop", loops, True),
            ("separate-colors", apart, colors.squares),
            ("triangle-count", triangles.counts, triangles.triangles),
            ("corner-triangles", triangles.corners, triangles.triangles),
            ("border-colors", partial(along_the_border, colors), colors.cells),
            ("star-mates", apart, colors.stars),
            ("star-mates", partial(mates, colors), colors.stars),
            ("area", pieces.areas, pieces.cells),
            ("neighbor-triangles", triangles.neighbors, triangles.triangles),
            ("way-out", partial(ways_out, colors), colors.cells),
            ("cut-off", cut_off, True),
            ("two-sides", two_sides, track.has_sides),
            ("piece-places", pieces.places, pieces.cells),
            ("parity", partial(star_parity, colors), colors.stars),
            ("parity", crossings, not track.has_sides and track.plain == track.at),
        ]
        self.named = [(name, finder) for name, finder, applies in finders if applies]
        self.at_once = givens, beside  # a person marks all of these before anything else
        self.finders = [each for each in dict.fromkeys(finder for _, finder in self.named) if each is not beside]

    def easiest(self, board: Board) -> list[Inference]:
        """Return the next inference by the easiest technique that gives one: near the last, if it can be."""
        self.budget.spend()
        by_finder: dict[Finder, list[Inference]] = {}
        for name, finder in self.named:
            if finder not in by_finder:
                by_finder[finder] = list(finder(board, self.track.everything))
            if found := [each for each in by_finder[finder] if each.technique == name]:
                if finder in self.at_once:
                    return sorted(found, key=lambda each: bool(each.drawn))
                return [next((each for each in found if each.premises() & board.news), found[0])]
        return []

    def every(self, board: Board) -> list[Inference]:
        """Return every inference that can be made on the board at once."""
        self.budget.spend()
        return [each for finder in self.finders for each in finder(board, self.track.everything)]

    def following(self, board: Board) -> Iterator[Inference]:
        """Yield each inference that the board's news lead to, up to the first technique that finds a contradiction."""
        self.budget.spend()
        for finder in self.finders:
            found = list(finder(board, board.news))
            yield from found
            if found and any(each.fails for each in found):
                return
