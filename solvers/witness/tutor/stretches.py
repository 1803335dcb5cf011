"""The line is one stretch: it closes no loop, and goes only where it can get to from a start."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_, xor

from puzzlesmith.puzzles.bits import members

from .board import Board
from .inference import Inference
from .track import Track
from .words import Words


@dataclass(eq=False)
class NoLoop(Inference):
    stretch: int
    end: int  # one of its two, as a station
    technique = "no-loop"

    def premises(self) -> int:
        return self.stretch

    def where(self, say: Words) -> str:
        return f"the two loose ends of the stretch of line at {say.spot(self.end)}"

    def focus(self) -> Iterable[int]:
        return [self.end]

    def why(self, say: Words) -> str:
        if self.fails:
            return f"The line would close a loop, along {say.places(self.stretch)}."
        return f"One edge would close the stretch along {say.places(self.stretch)} into a loop."


def loops(board: Board, near: int) -> Iterator[Inference]:
    track, left = board.track, board.drawn & near
    while left:
        stretch = left & -left
        first = stretch.bit_length() - 1
        ends = []
        for station in track.stations[first]:
            while onward := track.at[station] & board.drawn & ~stretch & ~track.tips:
                stretch |= (link := onward & -onward)
                station = sum(track.stations[link.bit_length() - 1]) - station
            ends.append(station)
        left &= ~stretch
        if len(ends) == 2 and ends[0] == ends[1]:
            yield NoLoop(board, 0, 0, stretch, ends[0])
        elif len(ends) == 2 and (closing := track.at[ends[0]] & track.at[ends[1]] & board.open):
            yield NoLoop(board, 0, closing, stretch, ends[0])


@dataclass(eq=False)
class CutOff(Inference):
    """Some stations that the line cannot reach from any start."""

    stations: list[int]
    dot: int | None
    finished: int  # the line's links, if it already runs from a start to an end
    technique = "cut-off"

    def fence(self) -> int:
        """Return the links that lead to the stations."""
        return reduce(xor, map(self.board.track.at.__getitem__, self.stations))

    def premises(self) -> int:
        links = self.finished if self.fails and self.finished else self.fence()
        return links | (self.stranded() if self.fails else 0) | self.board.track.tips

    def stranded(self) -> int:
        """Return one drawn link among the stations, a tip if it can; or 0."""
        track = self.board.track
        drawn = reduce(or_, map(track.at.__getitem__, self.stations)) & self.board.drawn
        links = drawn & track.tips or drawn
        return links & -links

    def clues(self) -> Iterable[int]:
        return () if self.dot is None else [self.board.track.position[self.dot, "track"]]

    def where(self, say: Words) -> str:
        return f"the part of the board round {say.spot(self.stations[0])}"

    def focus(self) -> Iterable[int]:
        return self.stations[:1]

    def why(self, say: Words) -> str:
        shut = (
            f"every way in is ruled out ({say.places(fence)})"
            if (fence := self.fence() & ~self.board.track.tips)
            else "no way leads in"
        )
        if not self.fails:
            return f"The line cannot reach {self.where(say)}: {shut}."
        link, track = self.stranded(), self.board.track
        lost = (
            say.spot(track.spots[link.bit_length() - 1])
            if link & track.tips
            else f"its own stretch at {say.places(link)}"
        )
        lost = next(map(say.clue, self.clues()), lost)
        if self.finished:
            return f"The line would then run from start to end, and leave out {lost}."
        return f"The line could not get from its start to {lost}: {shut}."


def cut_off(board: Board, near: int) -> Iterator[Inference]:
    """Yield the parts of the board that no start leads to."""
    track = board.track
    if not near & board.crossed:
        return
    usable = ~board.crossed & ~track.tips
    _, reached = flood(track, [track.spots[link] for link in members(track.starts & ~board.crossed)], usable)
    finished = (
        reached & board.drawn if reached & board.drawn & track.ends & ~track.starts and not reached & board.open else 0
    )
    left = track.everything & ~board.crossed & ~reached & ~sum(track.edge[edge] for edge in track.halved)
    while left:
        stations, links = flood(track, [track.stations[(left & -left).bit_length() - 1][0]], usable)
        left &= ~links
        dots = (each for each in stations if each in board.track.node_dots and not board.may_excuse_dot(each))
        dot = None if links & board.drawn else next(dots, None)
        yield CutOff(
            board, 0, 0 if links & board.drawn or dot is not None else links & board.open, stations, dot, finished
        )


def flood(track: Track, stations: list[int], usable: int) -> tuple[list[int], int]:
    """Return the stations that the usable links join to these, and every link at them."""
    at, ends, links = track.at, track.stations, 0
    for station in stations:
        onward = at[station] & usable & ~links
        links |= at[station]
        while onward:
            link = onward.bit_length() - 1
            onward ^= 1 << link
            stations.append(sum(ends[link]) - station)
    return list(dict.fromkeys(stations)), links
