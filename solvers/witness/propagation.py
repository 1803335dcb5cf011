"""What a player sees at a glance: rules that look at one node, cell or edge, and the loop that must not close.

They only propose. The solver confirms each, so none need allow for eliminators or twins.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.describe import LINE, TIP, halves, spot_of

from ..propagation import Glance, Known, Propagator
from .kinds import BY_RANK
from .track_facts import TrackFacts, forced_by_count


class PanelPropagator(Propagator):
    def __init__(self, panel: Panel, facts: Collection[Fact]) -> None:
        self.panel, self.track = panel, TrackFacts(panel, facts)
        self.line, self.links = self.track.line, self.track.links

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """Yield what follows from each node having two links or none, and from the line closing no loop."""
        for spot, links in self.links.items():
            states = [known.get(link) for link in links]
            if (whole := self.line.get(spot)) and whole in known:
                yield from forced_by_count(2 * known[whole], links, known)
            elif whole and (True in states or None not in states):
                yield whole if True in states else whole.denied()
            if None in states:
                yield from forced_by_count(2 if True in states else 0 if states.count(None) == 1 else -1, links, known)
        ends, leader = self.panel.geometry.ends, dict[int, int]()

        def stretch(node: int) -> int:
            while node in leader:
                leader[node] = leader.get(leader[node], leader[node])
                node = leader[node]
            return node

        for edge, (a, b) in ends.items():
            if known.get(self.line[edge]) and stretch(a) != stretch(b):
                leader[stretch(a)] = stretch(b)
        yield from (
            self.line[e].denied()
            for e, (a, b) in ends.items()
            if self.line[e] not in known and stretch(a) == stretch(b)
        )

    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Return the glances of the clues on the track, in their own order; then of those in cells, kind by kind."""
        found = [glance for kind in BY_RANK for glance in kind.glances(self.track, known)]
        on_track = sorted(glance for glance in found if self.is_on_track(glance[0][0]))
        return chain(on_track, (glance for glance in found if not self.is_on_track(glance[0][0])))

    def is_on_track(self, clue: int) -> bool:
        return self.panel.clues[clue].home != "cell"

    def cost_of(self, clue: int) -> float:
        return 0.2 if self.is_on_track(clue) else 0.6

    def next_moves(self, facts: Sequence[Fact], made: Sequence[Fact]) -> list[Fact]:
        """Return the facts that carry the line on from where it is, or that start it."""
        geometry, made = self.panel.geometry, [fact for fact in made if fact.holds]
        if not made and (starts := [fact for fact in facts if fact.what == TIP and fact.at in self.panel.starts]):
            return starts
        halved = {edge for edge, _ in halves(self.panel)}

        def joined_by(fact: Fact) -> list[int]:
            """Return the spots that the fact puts on the line. Of a halved edge, only its halves say which nodes."""
            spots = [geometry.spot[place] for place in fact.at.split()]
            return spots if fact.what != LINE else [] if spots[0] in halved else list(geometry.ends[spots[0]])

        reached = {spot for fact in made for spot in joined_by(fact)} or set(self.panel.start_spots)
        return [fact for fact in facts if fact.what != TIP and not reached.isdisjoint(joined_by(fact))]

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        """Return the facts, nearest to the clues first."""
        points = self.panel.geometry.points
        centers = [points[self.panel.clue_spots[clue]] for clue in clues]
        return sorted(
            facts, key=lambda f: (sum(math.dist(points[spot_of(self.panel, f)], c) for c in centers), not f.holds)
        )
