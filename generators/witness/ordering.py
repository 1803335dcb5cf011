"""The order in which to keep a draft's clues, so that each kind ends up needed."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from puzzlesmith.puzzles.witness import Panel, Square, Triangle

from .draft import Draft

# How many of each kind stand beside one break in the order of keeping. A square says least.
SHARES = {"break": 1.0, "dot": 1.4, "triangle": 1.3, "square": 2.6}
CRAMPED = 36  # cells, beyond which every kind finds work by itself
LATER = 1000.0


def keeping_order(draft: Draft, panel: Panel) -> list[int]:
    """The positions of the added clues. Stars, pieces and their like are pruned last; other kinds take turns."""
    clues, stream, by_kind = panel.clues, draft.stream, defaultdict[str, list[int]](list)
    added = range(len(draft.frame.clues), len(clues))
    for position in stream.shuffled(added):
        by_kind[clues[position].kind].append(position)
    rank: dict[int, float] = {}
    for kind, own in by_kind.items():
        step = 1 / SHARES.get(kind, math.inf)
        rank.update(zip(own, count(stream.fraction() * step if step else -2, step)))
    if len(by_kind) > 1 and len(draft.geometry.cells) <= CRAMPED:
        at = dict(zip(panel._clue_spots[added.start :], added, strict=True))
        for own_spots, other_spots in stakes(draft):
            for position in map(at.__getitem__, at.keys() & other_spots):
                rank[position] += LATER * (rank[position] >= 0)
            rank.update(dict.fromkeys((at[spot] for spot in own_spots if spot in at), -1))
    return sorted(rank, key=rank.__getitem__)


def stakes(draft: Draft) -> Iterator[tuple[set[int], set[int]]]:
    """For each kind that is often not needed, a cell that the line could go round the other way.

    Gives the spots of that kind's clues that forbid this, to be kept first; and those of any others that would.
    """
    geometry, marks, covered = draft.geometry, draft.marks, draft.line.covered
    kinds = [kind for kind in ("squares", "triangles", "breaks", "dots") if kind in draft.kinds]
    staked, shunned = set[int](), set[int]()
    for cell in draft.stream.shuffled(geometry.cells):
        drawn = covered.intersection(sides := geometry.sides[cell])
        if not drawn or len(covered.intersection(corners := geometry.corners[cell])) != len(drawn) + 1:
            continue
        around = {*sides, *corners, cell}
        around.update(other for _, other in geometry.across[cell] if type(marks.symbols.get(other)) is not Square)
        for kind in kinds:
            if kind == "squares":
                beyond = (
                    to for edge, to in geometry.across[cell] if edge in drawn and type(marks.symbols.get(to)) is Square
                )
                own = {cell, other} if type(marks.symbols.get(cell)) is Square and (other := next(beyond, 0)) else set()
            elif kind == "triangles":
                own = set([to for _, to in geometry.across[cell] if type(marks.symbols.get(to)) is Triangle][:1])
            else:
                own = set([edge for edge in sides if edge in (marks.dots if kind == "dots" else marks.breaks)][:1])
            if own and shunned.isdisjoint(own) and staked.isdisjoint(around):
                staked |= own
                shunned |= around - own
                kinds.remove(kind)
                yield own, around - own
                break
        if not kinds:
            return
