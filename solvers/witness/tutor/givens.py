"""What a panel says outright: its breaks, the dots on its edges, and that two lines do not touch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .board import Board
from .inference import Inference
from .words import Words


@dataclass(eq=False)
class Given(Inference):
    """Some breaks, or some dots on edges."""

    marks: tuple[int, ...]  # their positions
    technique = "given"

    def premises(self) -> int:
        track = self.board.track
        return sum(track.edge[track.panel.clue_spots[clue]] for clue in self.marks)

    def clues(self) -> Iterable[int]:
        return self.marks

    def where(self, say: Words) -> str:
        return (
            say.clue(self.marks[0]) if len(self.marks) == 1 else "the breaks" if self.crossed else "the dots on edges"
        )

    def why(self, say: Words) -> str:
        if self.fails:
            return f"The line would miss {self.where(say)}."
        return f"The line {'cannot pass' if self.crossed else 'must cover'} {self.where(say)}."

    def conclusion(self, say: Words) -> str:
        edges = "that edge" if len(self.marks) == 1 else f"the edges at {say.places(self.drawn | self.crossed)}"
        return f"So it {'avoids' if self.crossed else 'takes'} {edges}."

    def merged(self, later: Inference) -> Inference | None:
        if isinstance(later, Given) and bool(later.drawn) == bool(self.drawn):
            return Given(self.board, self.drawn | later.drawn, self.crossed | later.crossed, self.marks + later.marks)
        return None


def givens(board: Board, near: int) -> Iterator[Inference]:
    for clue, spot, link, is_dot in board.track.marked_edges:
        if not is_dot and link & near & board.open:
            yield Given(board, 0, link, (clue,))
        elif is_dot and link & near & ~board.drawn and not board.may_excuse_dot(spot):
            yield Given(board, link & board.open, 0, (clue,))


@dataclass(eq=False)
class OnTheAxis(Inference):
    technique = "mirror"

    def premises(self) -> int:
        return 0

    def where(self, say: Words) -> str:
        return "where the two lines would meet"

    def why(self, say: Words) -> str:
        return "The two lines mirror each other and may not touch, so neither can go where its image would be too."


def axis(board: Board, near: int) -> Iterator[Inference]:
    track, mirror = board.track, board.track.panel.mirror
    if mirror and near == track.everything:
        barred = track.with_images(track.never)
        for spot, image in enumerate(mirror):
            if spot == image and spot not in track.panel.start_spots:
                barred |= track.at.get(spot, 0) | track.edge.get(spot, 0)
        if barred & board.open:
            yield OnTheAxis(board, 0, barred & board.open)
