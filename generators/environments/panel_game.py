"""A panel in play. An action is the spot to which the line goes next, and the last action hands the line in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.describe import LINE, TIP, along
from puzzlesmith.puzzles.witness.line import Path, answer_of, equal_paths

from .game import Array, Limits, Observation
from .model_game import ModelGame

# Trained agents depend on these orders, so they are spelled out here.
SYMBOLS = ("dot", "square", "star", "triangle", "piece", "negative", "eliminator")
SWITCHES = (
    *("line_through_pieces", "shapeless_zero", "negatives_overhang"),
    *("eliminators_cancel", "eliminated_are_mates", "dot_colors"),
)
LINE_COLORS = ("blue", "yellow")
NODE, EDGE, CELL = 1, 2, 3


class PanelGame(ModelGame[Panel]):
    plays = Panel

    def __init__(self, puzzle: Panel, limits: Limits) -> None:
        super().__init__(puzzle, limits)
        self.geometry, self.stop = puzzle.geometry, limits["places"]
        self.path: Path = []
        self.closed = {*self.geometry.missing, *puzzle.marks.breaks}  # to the line; later, also what either line covers
        self.closed |= {puzzle.mirror[spot] for spot in self.closed} if puzzle.mirror else set()

    @staticmethod
    def sizes(puzzle: Panel) -> Limits:
        for clue in puzzle.clues:
            if clue.kind not in (*SYMBOLS, "break"):
                raise puzzle.input_error(f"an observation can show only the built-in symbols, not {quote(clue.kind)}")
        shapes = [shape for clue in puzzle.clues if (shape := clue.details().get("shape"))]
        side = max((max(len(shape), len(shape[0])) for shape in shapes), default=1)
        return {"places": len(puzzle.geometry.names), "piece_side": side}

    @classmethod
    def generated_sizes(cls, sample: Panel, options: Mapping[str, Any]) -> Limits:
        own, board = cls.sizes(sample), sample.board
        if isinstance(board, Grid):
            # A piece that a negative trims, or that an eliminator removes, need not fit on the board.
            return {**own, "piece_side": max(own["piece_side"], 5, board.width + 1, board.height + 1)}
        # By Euler's formula, where three streets meet at every node but the map's four corners.
        return {**own, "places": max(own["places"], 6 * len(board.cells) + 3)}

    @staticmethod
    def action_count(limits: Limits) -> int:
        return limits["places"] + 1

    @staticmethod
    def arrays(limits: Limits) -> dict[str, Array]:
        places, side = limits["places"], limits["piece_side"]
        return {
            "place": Array((places,), high=CELL),
            "point": Array((places, 2), dtype="float32"),
            "touches": Array((places, 4), -1, places, blank=-1),
            "mirror": Array((places,), -1, places, blank=-1),
            **dict.fromkeys(("missing", "break", "start", "end", "turn"), Array((places,))),
            "symbol": Array((places,), high=len(SYMBOLS)),
            "color": Array((places,), high=places + len(LINE_COLORS)),
            "shape": Array((places, side, side), dtype="int8"),
            "rules": Array((len(SWITCHES),)),
            **dict.fromkeys(("count", "line", "twin"), Array((places,), high=places)),
        }

    def show_puzzle(self, into: Observation) -> None:
        panel, geometry, count = self.puzzle, self.geometry, len(self.geometry.names)
        for code, spots in (NODE, geometry.nodes), (EDGE, geometry.edges), (CELL, geometry.cells):
            into["place"][list(spots)] = code
        points = np.array(geometry.points) - np.min(geometry.points, axis=0)
        into["point"][:count] = points / (points.max() or 1)
        for edge, nodes in geometry.ends.items():
            touched = nodes + geometry.flanks[edge]
            into["touches"][edge, : len(touched)] = touched
        into["mirror"][:count] = panel.mirror or -1
        marked = geometry.missing, panel.marks.breaks, panel.start_spots, panel.end_spots
        for key, own in zip(("missing", "break", "start", "end"), marked, strict=True):
            into[key][list(own)] = 1
        into["rules"][:] = [getattr(panel.rules, switch) for switch in SWITCHES]
        colors = {color: number for number, color in enumerate(LINE_COLORS, 1)}
        for spot, clue in sorted((panel.marks.dots | panel.marks.symbols).items()):
            details = clue.details()
            into["symbol"][spot] = SYMBOLS.index(clue.kind) + 1
            into["color"][spot] = colors.setdefault(clue.color, len(colors) + 1)
            into["count"][spot], into["turn"][spot] = details.get("count", 0), details.get("turn", False)
            for y, row in enumerate(details.get("shape", ())):
                into["shape"][spot, y, : len(row)] = [mark == "X" for mark in row]

    def show_moves(self, into: Observation) -> None:
        for number, spot in enumerate(self.path, 1):
            into["line"][spot] = number
            if self.puzzle.mirror:
                into["twin"][self.puzzle.mirror[spot]] = number

    def is_open(self, spot: int) -> bool:
        """Return whether the line may go on to this spot."""
        return spot not in self.closed and not (self.puzzle.mirror and self.puzzle.mirror[spot] == spot)

    def pauses_on(self, edge: int) -> bool:
        """Return whether the edge is a move by itself: the line may end on it, or its nodes do not identify it."""
        return edge in self.puzzle.end_spots or edge in self.geometry.doubled

    def moves(self) -> dict[int, Path]:
        """Return, for each legal action but the stop, the spots that it adds to the path."""
        if not self.path:
            return {start: [start] for start in self.puzzle.start_spots if start not in self.closed}
        tip = self.path[-1]
        if self.geometry.is_edge(tip):
            return {node: [node] for node in self.geometry.ends[tip] if self.is_open(node)}
        moves = {}
        for edge, node in self.geometry.steps[tip]:
            if self.is_open(edge) and (self.is_open(node) or edge in self.puzzle.end_spots):
                added = [edge] if self.pauses_on(edge) else [edge, node]
                moves[added[-1]] = added
        return moves

    def legal_actions(self) -> list[int]:
        is_at_an_end = bool(self.path) and self.path[-1] in self.puzzle.end_spots
        return [*self.moves(), *[self.stop] * is_at_an_end]

    def play(self, action: int) -> None:
        if action == self.stop:
            self.is_handed_in = True
            return
        added, mirror = self.moves()[action], self.puzzle.mirror
        self.path += added
        self.closed.update(added, [mirror[spot] for spot in added] if mirror else ())

    def action_text(self, action: int) -> str:
        return "stop" if action == self.stop else self.geometry.names[action]

    def path_of(self, answer: Answer) -> Path:
        """Return every spot of the answer. Raises `PuzzleError` if its places are not joined."""
        drawing = self.puzzle.drawing_of(answer)
        assert drawing
        return drawing.path

    def actions_for(self, answer: Answer) -> list[int]:
        start, *rest = self.path_of(answer)
        return [start, *(spot for spot in rest if not self.geometry.is_edge(spot) or self.pauses_on(spot)), self.stop]

    def wins(self, path: Path) -> bool:
        return not self.puzzle.find_faults(answer_of(self.geometry, path))

    def is_right(self) -> bool:
        return self.wins(self.path)

    def facts(self) -> list[Fact]:
        return [*(Fact(TIP, self.geometry.names[start]) for start in self.path[:1]), *along(self.puzzle, self.path)]

    def leads_to(self, solution: Answer) -> bool:
        ways = equal_paths(self.path_of(solution), self.puzzle.mirror)
        return any(way[: len(self.path)] == self.path and self.wins(way) for way in ways)

    def clause_against(self, solution: Answer) -> list[Fact]:
        # A line of one place has only its tip as a fact, and shares that with every longer line from there.
        held = set(self.model.facts(solution))
        edges = (Fact(LINE, self.geometry.names[edge]) for edge in self.geometry.edges)
        return [*super().clause_against(solution), *(fact for fact in edges if fact not in held)]

    def text(self) -> str:
        if not self.path:
            return self.puzzle.text()
        line = answer_of(self.geometry, self.path)
        return f"{self.puzzle.text(line)}\n\nLine so far: {' '.join(line)}"
