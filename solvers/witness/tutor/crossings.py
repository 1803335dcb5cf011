"""Where the line has no two sides, as on a pillar: it still leaves any part of the board as often as it comes in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import joined

from .board import Board
from .inference import Inference
from .words import Words


@dataclass(eq=False)
class Crossings(Inference):
    """Some stations, and the `fence` of links that lead to them, of which one at most is open."""

    stations: list[int]
    fence: int
    technique = "parity"
    principle = (
        "The line leaves any part of the board as often as it comes in, if starting there counts as coming in and"
        " ending there as leaving."
    )

    def premises(self) -> int:
        return self.fence

    def where(self, say: Words) -> str:
        return f"the ways into the part of the board with the nodes {say.coordinates(sorted(self.stations))}"

    def why(self, say: Words) -> str:
        track, drawn = self.board.track, self.fence & self.board.drawn
        uses = [f"the edges at {say.places(edges)}"] if (edges := drawn & ~track.tips) else []
        uses += [say.spot(track.spots[tip]) for tip in members(drawn & track.tips)]
        used = f"{drawn.bit_count()}: {joined(uses)}" if drawn else "none"
        left = (
            "No other is open, so that stays odd"
            if self.fails
            else "Just one other is open, and the number must be even"
        )
        return f"Of {self.where(say)}, the line uses {used}. {left}."

    def focus(self) -> Iterable[int]:
        return self.stations


def crossings(board: Board, near: int) -> Iterator[Inference]:
    """Yield each part that open links join, or that one open link joins to the rest, whose number says something."""
    track, seen = board.track, set[int]()
    for root in (station for station, links in track.at.items() if links & near and station not in seen):
        order, parent = [root], dict[int, int]()
        seen.add(root)
        for station in order:
            for link in members(track.at[station] & board.open):
                if (other := track.beyond(link, station)) is not None and other not in seen:
                    seen.add(other)
                    order.append(other)
                    parent[other] = station
        parts = {station: ([station], track.at[station]) for station in order}
        for station in reversed(order):
            own, fence = parts[station]
            ways, is_odd = fence & board.open, (fence & board.drawn).bit_count() % 2
            if len(own) > 1 and (ways.bit_count() == 1 or (is_odd and not ways)):
                yield Crossings(board, ways * is_odd, ways * (not is_odd), own, fence)
            if station in parent:
                others, rest = parts[parent[station]]
                parts[parent[station]] = others + own, rest ^ fence
