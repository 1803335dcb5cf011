"""The line has two links at a station or none, and one start and one end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...tutor.steps import sentence
from .board import Board
from .inference import Inference
from .words import Words


@dataclass(eq=False)
class AtStation(Inference):
    """A run of links from one station, each of which leaves no choice at the next."""

    run: list[int]  # its stations

    def premises(self) -> int:
        at, links = self.board.track.at, 0
        for station in self.run:
            links |= at[station]
        return links

    def where(self, say: Words) -> str:
        return say.spot(self.run[0])

    def focus(self) -> Iterable[int]:
        return self.run[:1]

    def cut_down(self, needed: int) -> Inference:
        """Return the run as far as its last link that is needed."""
        track, links, kept = self.board.track, 0, self
        for length, station in enumerate(self.run, 1):
            link = track.at[station] & (self.drawn | self.crossed) & ~links
            links |= link
            if link & needed:
                kept = replace(self, drawn=self.drawn & links, crossed=self.crossed & links, run=self.run[:length])
        return kept


@dataclass(eq=False)
class OnlyWay(AtStation):
    technique = "only-way"

    def why(self, say: Words) -> str:
        if not self.fails:
            return f"The line has just one way on from {self.where(say)}."
        if (self.board.track.at[self.run[0]] & self.board.drawn).bit_count() > 2:
            return f"The line would branch at {self.where(say)}."
        return f"The line would be stuck at {self.where(say)}."

    def conclusion(self, say: Words) -> str:
        return f"So it {say.walk(self.run[0], self.drawn)}."


@dataclass(eq=False)
class DeadEnd(AtStation):
    technique = "dead-end"

    def why(self, say: Words) -> str:
        return sentence(f"{self.where(say)} is a dead end: just one way is open there")

    def conclusion(self, say: Words) -> str:
        if not (edges := self.crossed & ~self.board.track.tips):
            return "So the line does not use it."
        return f"So the line avoids the {'edge' if edges.bit_count() == 1 else 'passage'} to it ({say.places(edges)})."


@dataclass(eq=False)
class ThroughDot(Inference):
    """The line must pass a station, by the only two links that are left. Its dot may be on a halved edge."""

    station: int
    technique = "only-way"

    def premises(self) -> int:
        track = self.board.track
        return track.at[self.station] | track.edge.get(self.station, 0)

    def clues(self) -> Iterable[int]:
        track = self.board.track
        return () if self.station in track.halved else [track.position[self.station, "track"]]

    def where(self, say: Words) -> str:
        return next(map(say.clue, self.clues()), say.spot(self.station))

    def focus(self) -> Iterable[int]:
        return () if self.clues() else [self.station]

    def cut_down(self, needed: int) -> Inference:
        return self

    def why(self, say: Words) -> str:
        if self.fails:
            ways = self.board.track.at[self.station] & self.board.open
            left = f"just one way is open there ({say.places(ways)})" if ways else "no way is open there"
            return f"The line could not pass through {self.where(say)}: {left}."
        return f"The line must pass through {self.where(say)}, and just two ways are open there."


def stations(board: Board, near: int) -> Iterator[Inference]:
    """Yield what follows from each station having two drawn links or none."""
    plain, track = board.track.plain, board.track
    halved = [edge for edge in track.halved if track.edge[edge] & near & board.drawn]
    for station in (*(board.new_stations() if near == board.news else plain), *halved):
        links = plain.get(station, 0)
        drawn, ways = (links & board.drawn).bit_count(), links & board.open
        if drawn > 2 or (drawn == 1 and not ways):
            yield OnlyWay(board, 0, 0, [station])
        elif drawn == 1 and ways.bit_count() == 1:
            run, passed = run_from(station, board)
            yield OnlyWay(board, run, 0, passed)
        elif links and not drawn and ways.bit_count() <= 2:
            if must_pass(station, board):
                yield ThroughDot(board, ways if ways.bit_count() == 2 else 0, 0, station)
            elif ways.bit_count() == 1:
                run, passed = run_from(station, board)
                yield DeadEnd(board, 0, run, passed)


def must_pass(station: int, board: Board) -> bool:
    if station in board.track.node_dots:
        return not board.may_excuse_dot(station)
    return bool(board.track.edge.get(station, 0) & board.drawn)


def run_from(station: int, board: Board) -> tuple[int, list[int]]:
    """Return the open links that follow one another from the station with no choice, and the stations passed."""
    track, run, passed = board.track, 0, list[int]()
    ways = track.at[station] & board.open
    while True:
        run |= ways
        passed.append(station)
        if (beyond := track.beyond(ways.bit_length() - 1, station)) is None:
            return run, passed
        links, station = track.plain.get(beyond, 0), beyond
        ways = links & board.open & ~run
        if links & board.drawn or ways.bit_count() != 1:
            return run, passed


@dataclass(eq=False)
class OneTip(Inference):
    """The line has one start and one end."""

    tips: int
    word: str
    technique = "only-way"

    def premises(self) -> int:
        return self.tips

    def where(self, say: Words) -> str:
        return f"the {self.word}s"

    def why(self, say: Words) -> str:
        if self.fails:
            return f"The line would have {f'two {self.word}s' if self.tips & self.board.drawn else f'no {self.word}'}."
        line, state = "Each" if say.panel.symmetry else "The", "it has one" if self.crossed else "one is left"
        return f"{line} line uses just one {self.word}, and {state}."


def one_tip(board: Board, near: int) -> Iterator[Inference]:
    track = board.track
    if track.starts & track.ends or not near & track.tips:
        return
    for tips, word in (track.starts, "start"), (track.ends, "end"):
        drawn, ways = tips & board.drawn, tips & board.open
        one = track.with_images((drawn or ways) & -(drawn or ways))
        if drawn & ~one or not drawn | ways:
            yield OneTip(board, 0, 0, tips, word)
        elif drawn and ways:
            yield OneTip(board, 0, ways, tips, word)
        elif ways and ways == one:
            yield OneTip(board, ways, 0, tips, word)
