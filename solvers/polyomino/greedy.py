"""Greedy play: lay whichever piece scores most, wherever that is, until none adds anything."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from .placements import Game, Ints, Placements


class Lures:
    """The placements that would tempt a greedy player away from a game."""

    def __init__(self, table: Placements, game: Game) -> None:
        self.table, self.game = table, game
        self.overlaps = [np.flatnonzero(~table.apart_from(each)) for each in game]

    def __call__(self, scores: Ints) -> Iterator[tuple[int, int, int]]:
        """Yield, for each of the game's pieces, best first: its score, and the best other open placement and score.

        Where the other scores more, greedy play must leave the game, whichever way it has broken ties.
        """
        own, left, others = scores[list(self.game)].tolist(), self.table.stock.tolist(), scores.copy()
        others[list(self.game)] = 0
        for piece in sorted(range(len(own)), key=own.__getitem__, reverse=True):
            lure = int(others.argmax())
            yield own[piece], lure, int(others[lure])
            others[self.overlaps[piece]] = 0
            left[kind := self.table.kind[self.game[piece]]] -= 1
            if not left[kind]:
                others[slice(*self.table.of_kind[kind])] = 0

    def first(self, scores: Ints) -> tuple[int, int] | None:
        """Return how many of the game's pieces greedy play can lay, and the placement that it then prefers."""
        return next(((laid, lure) for laid, (own, lure, other) in enumerate(self(scores)) if other > own), None)
