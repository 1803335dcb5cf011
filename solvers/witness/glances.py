"""What a player sees at a glance: rules that look at one node, cell or edge, and the loop that must not close.

They only propose. The solver confirms each, so none need allow for eliminators or twins.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.witness import Break, Dot, Panel, Square, Triangle
from puzzlesmith.puzzles.witness.telling import LINE, TIP, halves

from ..logic import Glance, Known


class Glances:
    def __init__(self, panel: Panel, atoms: Mapping[Fact, int]) -> None:
        self.panel, geometry = panel, panel._geometry
        self.line = {edge: Fact(LINE, geometry.names[edge]) for edge in geometry.edges}
        # By each node, and each edge on which a line may stop.
        self.links: dict[int, list[Fact]] = {node: [] for node in geometry.nodes}
        parts = halves(panel)
        for edge, nodes in geometry.ends.items():
            for node in nodes:
                self.links[node].append(parts.get((edge, node), self.line[edge]))
        for (edge, _), half in parts.items():
            self.links.setdefault(edge, []).append(half)
        for spot, links in self.links.items():
            links += [tip] if (tip := Fact(TIP, geometry.names[spot])) in atoms else []
        self.placed = list(enumerate(zip(panel._clue_spots, panel.clues, strict=True)))
        self.squares = {spot: (index, clue.color) for index, (spot, clue) in self.placed if isinstance(clue, Square)}

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """A node has two links or none."""
        for spot, links in self.links.items():
            states = [known.get(link) for link in links]
            if (whole := self.line.get(spot)) and whole in known:
                yield from exactly(2 * known[whole], links, known)
            elif whole and (True in states or None not in states):
                yield whole if True in states else whole.denied()
            if None in states:
                yield from exactly(2 if True in states else 0 if states.count(None) == 1 else -1, links, known)
        ends, leader = self.panel._geometry.ends, dict[int, int]()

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
        geometry, mirror = self.panel._geometry, self.panel._mirror
        on_track, in_cells = list[Glance](), list[Glance]()
        for index, (spot, clue) in self.placed:
            if isinstance(clue, Break | Dot):
                both = [spot, mirror[spot]] if mirror else [spot]
                links = [
                    self.links.get(each) or [self.line[each]]
                    for each in both
                    if each in self.links or each in self.line
                ]
                count = 0 if isinstance(clue, Break) else 2 if spot in self.links else 1
                on_track.append(((index,), [fact for some in links for fact in exactly(count, some, known)]))
            elif isinstance(clue, Triangle):
                in_cells.append(((index,), exactly(clue.count, [self.line[e] for e in geometry.sides[spot]], known)))
        pairs = (
            (edge, [self.squares[c] for c in cells if c in self.squares]) for edge, cells in geometry.flanks.items()
        )
        apart = (
            (tuple(sorted(index for index, _ in pair)), exactly(1, [self.line[edge]], known))
            for edge, pair in pairs
            if len({color for _, color in pair}) == 2
        )
        return chain(on_track, in_cells, apart)


def exactly(count: int, facts: Sequence[Fact], known: Known) -> list[Fact]:
    """What is forced if just so many of these hold."""
    held, open_ = sum(known.get(fact, False) for fact in facts), [fact for fact in facts if fact not in known]
    return [fact.denied() for fact in open_] if held == count else open_ if held + len(open_) == count else []
