"""The order in which to keep a draft's clues, so that each kind ends up needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue

from .draft import Draft
from .kinds import STAKING_ORDER, ordered
from .planter import Planter

CRAMPED = 49  # cells, beyond which every kind finds work by itself
LATER = 1000.0


def keeping_order(draft: Draft, kinds: Sequence[Planter], panel: Panel) -> list[int]:
    """Return the positions of the added clues, those to keep most first.

    Stars, pieces and their like are pruned last; other kinds take turns.
    """
    clues, stream, by_kind = panel.clues, draft.stream, defaultdict[str, list[int]](list)
    added = range(len(draft.frame.clues), len(clues))
    order = stream.shuffled(added)
    if draft.supply.favors_nodes:
        order.sort(key=lambda position: draft.geometry.is_edge(panel.clue_spots[position]))
    for position in order:
        by_kind[clues[position].kind].append(position)
    rank, shares = dict[int, float](), {kind.clue.kind: kind.share for kind in kinds}
    for kind, positions in by_kind.items():
        step = 1 / shares[kind]
        rank.update(zip(positions, count(stream.fraction() * step if step else -2, step)))
    if len(by_kind) > 1 and len(draft.geometry.cells) <= CRAMPED:
        at = dict(zip(panel.clue_spots[added.start :], added, strict=True))
        for staked_spots, other_spots in stakes(draft, ordered(kinds, STAKING_ORDER)):
            for position in map(at.__getitem__, at.keys() & other_spots):
                if rank[position] >= 0:
                    rank[position] += LATER
            rank.update(dict.fromkeys((at[spot] for spot in staked_spots if spot in at), -1))
    return sorted(rank, key=rank.__getitem__)


def stakes(draft: Draft, kinds: list[Planter]) -> Iterator[tuple[set[int], set[int]]]:
    """For each kind that is often not needed, find a cell that the line could go round the other way.

    Yield the spots of that kind's clues that forbid this, to be kept first; and those of any others that would.
    """
    geometry, marks = draft.geometry, draft.marks
    staked, avoided = set[int](), set[int]()
    for cell in draft.stream.shuffled(geometry.cells):
        if not draft.line.can_flip(cell):
            continue
        around = {*geometry.sides[cell], *geometry.corners[cell], cell}
        around.update(other for _, other in geometry.across[cell] if not judges_only_regions(marks.symbols.get(other)))
        for kind in kinds:
            spots = kind.stake(draft, cell)
            if spots and avoided.isdisjoint(spots) and staked.isdisjoint(around):
                staked |= spots
                avoided |= around - spots
                kinds.remove(kind)
                yield spots, around - spots
                break
        if not kinds:
            return


def judges_only_regions(symbol: Clue | None) -> bool:
    """Return whether the symbol, like a square, depends on its region and not on which edges are drawn."""
    return symbol is not None and symbol.uses_region and symbol.is_monotone
