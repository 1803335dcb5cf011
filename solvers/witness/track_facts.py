"""A panel's facts, by the spot that each is about."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.describe import LINE, TIP, halves

from ..propagation import Known

Kind = TypeVar("Kind")


class TrackFacts:
    """`line[edge]` says that an edge is drawn. `links[station]` are the ways in which the line can reach a station."""

    def __init__(self, panel: Panel, facts: Collection[Fact]) -> None:
        self.panel, geometry = panel, panel.geometry
        self.line = {edge: Fact(LINE, geometry.names[edge]) for edge in geometry.edges}
        self.links: dict[int, list[Fact]] = {node: [] for node in geometry.nodes}
        parts = halves(panel)
        for edge, nodes in geometry.ends.items():
            for node in nodes:
                self.links[node].append(parts.get((edge, node), self.line[edge]))
        for (edge, _), half in parts.items():
            self.links.setdefault(edge, []).append(half)
        for spot, links in self.links.items():
            links += [tip] if (tip := Fact(TIP, geometry.names[spot])) in facts else []
        self.by_kind: dict[type, list[tuple[int, int, Any]]] = defaultdict(list)
        for position, (spot, clue) in enumerate(zip(panel.clue_spots, panel.clues, strict=True)):
            self.by_kind[type(clue)].append((position, spot, clue))

    def placed(self, kind: type[Kind]) -> list[tuple[int, int, Kind]]:
        """Return the position, the spot and the clue, for each clue of this kind."""
        return self.by_kind[kind]

    def forced_at(self, spot: int, count: int, known: Known) -> list[Fact]:
        """Return what is forced if just so many links reach this spot, and so many its mirror image."""
        spots = (spot, self.panel.mirror[spot]) if self.panel.mirror else (spot,)
        links = [self.links.get(each) or [self.line[each]] for each in spots if each in self.links or each in self.line]
        return [fact for some in links for fact in forced_by_count(count, some, known)]


def forced_by_count(count: int, facts: Sequence[Fact], known: Known) -> list[Fact]:
    """Return what is forced if just so many of these hold."""
    held, open_ = sum(known.get(fact, False) for fact in facts), [fact for fact in facts if fact not in known]
    return [fact.denied() for fact in open_] if held == count else open_ if held + len(open_) == count else []
