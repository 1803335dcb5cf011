"""The quickest search, for a small board: choose a layout, and change what its places hold until one line is left.

No line is planted. Each change is tried on every line at once.
"""

from __future__ import annotations

from ..kinds import planter_for
from ..lines.selections import without
from ..sketch import Clues, less
from .moves import moved
from .search import Search

STEPS = 25  # from one deal
MIX_BONUS = 1.12  # kinds that share a board take rather more of it than their parts of what each takes alone
MAX_EQUALS = 8  # lines, beyond which they are hardly ever one solution
STEP_COST = 200  # in propagations


def can_deal(search: Search) -> bool:
    """Return whether every line is listed, and the brief leaves the line and all the clues open."""
    brief = search.brief
    is_bound = search.fixed or brief.fill or brief.counts or brief.line or brief.frame.symmetry
    return search.lines.is_complete and not is_bound and not any(kind.acts_on_others for kind in brief.kinds)


class Dealer:
    """Deals and changes clues for a search. Without a pattern, each spot is an orbit of its own."""

    def __init__(self, search: Search) -> None:
        self.search, self.stream, self.lines = search, search.stream, search.lines
        self.materials = search.brief.materials
        image, usable, geometry = search.image or range(search.lines.packing.size), search.usable, self.lines.geometry
        orbits = [
            (spot, image[spot]) if spot < image[spot] else (spot,)
            for spot in search.usable_in_order
            if spot <= image[spot] and image[spot] in usable
        ]
        self.orbit_of = {spot: orbit for orbit in orbits for spot in orbit}
        self.orbits = {
            kind: [each for each in orbits if kind.is_dealt_on(geometry, each[0])] for kind in search.brief.kinds
        }

    def deal(self) -> Clues:
        """Return random clues in a whole pattern, about as many of each kind as tend to leave one line."""
        stream, kinds, clues, names = self.stream, self.search.brief.kinds, Clues(), self.lines.geometry.names
        parts = [1 + stream.fraction() for _ in kinds]
        scale = len(self.lines.cells) / sum(parts) * (MIX_BONUS if len(kinds) > 1 else 1)
        for kind, part in zip(kinds, parts, strict=True):
            step = 2 if kind.clue.pairs_by_color else 1
            wanted = step * max(1, int(scale * part * kind.dealt_share(self.materials) / step + stream.fraction()))
            spots: list[int] = []
            for orbit in stream.shuffled(self.orbits[kind]):
                if orbit[0] not in clues and len(spots) + len(orbit) <= wanted:
                    spots += orbit
            clues.update(zip(spots, kind.dealt([names[spot] for spot in spots], self.materials, stream), strict=True))
        return clues

    def changed(self, clues: Clues) -> Clues:
        """Return the clues with one dealt anew, two exchanged, or an orbit moved. They may be the same."""
        stream, names = self.stream, self.lines.geometry.names
        spot = stream.choice(list(clues))
        kind = planter_for(type(clue := clues[spot]))
        if stream.chance(kind.redealt_share):
            return clues | {spot: kind.dealt([names[spot]], self.materials, stream)[0]}
        own, target = self.orbit_of[spot], stream.choice(self.orbits[kind])
        if (other := stream.choice(target)) in clues:
            is_same = (type(clues[other]), clues[other].color) == (type(clue), clue.color) and clue.usual_color is None
            if is_same or clue.home != "cell":
                return clues
            return clues | {other: moved(clue, names[other]), spot: moved(clues[other], names[spot])}
        if len(own) != len(target) or any(clues[each].home != clue.home for each in own):
            return clues
        return less(clues, own) | {to: moved(clues[at], names[to]) for at, to in zip(own, target, strict=True)}

    def climb(self) -> bool:
        """Deal once, and keep each change that leaves no more lines. If one solution is left, the search adopts it."""
        search, lines, clues, fewest = self.search, self.lines, self.deal(), len(self.lines.lines)
        for step in range(STEPS if clues else 0):
            search.budget.spend(STEP_COST)
            if (tried := self.changed(clues) if step else clues) is clues and step:
                continue
            survivors = search.allowed_by(tried, roughly=True)
            if 0 < (count := survivors.bit_count()) <= fewest:
                clues, fewest, line = tried, count, survivors.bit_length() - 1
                is_one = count == 1 or (count <= MAX_EQUALS and not without(survivors, lines.equal_to(line)))
                if is_one and search.brief.allows(lines.packing.unpack(lines.lines[line])):
                    search.follow(line)
                    search.adopt(clues)
                    return True
        return False
