"""A number puzzle in play. An action lays one piece, and the last action hands the placement in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.boards import MAX_NUMBER
from puzzlesmith.puzzles.polyomino.cells import place, squares_in
from puzzlesmith.puzzles.polyomino.pieces import piece_label
from puzzlesmith.puzzles.puzzle import TARGET, Answer
from puzzlesmith.puzzles.shapes import Shape, Square, shape_of, squares_of
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.tutor import Play

from ..polyomino.options import read_pieces_option
from ..polyomino.request import FULL_SIZE, pieces_for
from .game import Array, Game, Limits, Observation

WAYS = 8  # in which a piece may lie
LARGEST_SCORE = 2**62


def ways_of(piece: Shape, turn: bool, flip: bool) -> dict[Shape, int]:
    """Return each shape in which the piece may lie, with the lowest number of a way that gives it.

    Ways 0 to 3 are so many clockwise quarter turns. Ways 4 to 7 first mirror the piece from left to right.
    """
    ways: dict[Shape, int] = {}
    for flips in range(1 + flip):
        squares = [(-x if flips else x, y) for x, y in squares_of(piece)]
        for turns in range(4 if turn else 1):
            ways.setdefault(shape_of(squares), 4 * flips + turns)
            squares = [(-y, x) for x, y in squares]
    return ways


class NumberGame(Game[NumberPuzzle]):
    """The puzzle's `extras` must hold its proved best score, as a players' copy does."""

    plays = NumberPuzzle

    def __init__(self, puzzle: NumberPuzzle, limits: Limits) -> None:
        super().__init__(puzzle, limits)
        self.best: int = puzzle.extras[TARGET]
        self.stop = self.action_count(limits) - 1
        self.laid: dict[int, frozenset[Square]] = {}
        self.placements: dict[int, tuple[int, frozenset[Square]]] = {}  # by action: a piece, and its cells
        width, height, cells = limits["width"], limits["height"], set(puzzle.number_at)
        for piece, drawn in enumerate(puzzle.pieces):
            for shape, way in ways_of(drawn, puzzle.turn, puzzle.flip).items():
                own = squares_of(shape)
                for corner in range(width * height):
                    top, left = divmod(corner, width)
                    if (squares := frozenset((left + x, top + y) for x, y in own)) <= cells:
                        self.placements[(piece * WAYS + way) * width * height + corner] = piece, squares

    @staticmethod
    def sizes(puzzle: NumberPuzzle) -> Limits:
        side = max(max(len(piece), len(piece[0])) for piece in puzzle.pieces)
        width, height = len(puzzle.board[0]), len(puzzle.board)
        return {"width": width, "height": height, "pieces": len(puzzle.pieces), "piece_side": side}

    @classmethod
    def generated_sizes(cls, sample: NumberPuzzle, options: Mapping[str, Any]) -> Limits:
        own, asked = cls.sizes(sample), options.get("pieces")
        # With no size, the generator falls back from its small board to its full one.
        width, height = FULL_SIZE if options.get("size") is None else (own["width"], own["height"])
        request = pieces_for(None if asked is None else read_pieces_option(Field(asked)), width * height)
        pieces = width * height // min(request["choices"]) if "choices" in request else own["pieces"]
        return {"width": width, "height": height, "pieces": pieces, "piece_side": max(own["piece_side"], width, height)}

    @staticmethod
    def action_count(limits: Limits) -> int:
        return limits["pieces"] * WAYS * limits["height"] * limits["width"] + 1

    @staticmethod
    def arrays(limits: Limits) -> dict[str, Array]:
        board, pieces, side = (limits["height"], limits["width"]), limits["pieces"], limits["piece_side"]
        return {
            "cells": Array(board),
            "numbers": Array(board, -MAX_NUMBER, MAX_NUMBER, "int64"),
            "pieces": Array((pieces, side, side), dtype="int8"),
            **dict.fromkeys(("turn", "flip"), Array((1,))),
            **dict.fromkeys(("target", "score"), Array((1,), -LARGEST_SCORE, LARGEST_SCORE, "int64")),
            "laid": Array((pieces,)),
            "covered_by": Array(board, -1, pieces, blank=-1),
        }

    def show_puzzle(self, into: Observation) -> None:
        for (x, y), number in self.puzzle.number_at.items():
            into["cells"][y, x], into["numbers"][y, x] = 1, number
        for piece, shape in enumerate(self.puzzle.pieces):
            for x, y in squares_of(shape):
                into["pieces"][piece, y, x] = 1
        into["turn"][0], into["flip"][0], into["target"][0] = self.puzzle.turn, self.puzzle.flip, self.best

    def show_moves(self, into: Observation) -> None:
        for piece, squares in self.laid.items():
            into["laid"][piece] = 1
            for x, y in squares:
                into["covered_by"][y, x] = piece
        into["score"][0] = self.puzzle.total_score(self.answer())

    def legal_actions(self) -> list[int]:
        covered = frozenset[Square]().union(*self.laid.values())
        free = (
            action
            for action, (piece, squares) in self.placements.items()
            if piece not in self.laid and covered.isdisjoint(squares)
        )
        return [*free, self.stop]

    def play(self, action: int) -> None:
        if action == self.stop:
            self.is_handed_in = True
        else:
            piece, squares = self.placements[action]
            self.laid[piece] = squares

    def action_text(self, action: int) -> str:
        if action == self.stop:
            return "stop"
        piece, squares = self.placements[action]
        return f"{piece_label(piece)} on {' '.join(places_of(squares))}"

    def actions_for(self, answer: Answer) -> list[int]:
        for fault in self.puzzle.find_faults(answer):
            raise self.puzzle.input_error(f"the placement cannot be played: {fault}")
        actions = {placement: action for action, placement in self.placements.items()}
        laid = (actions[piece, frozenset(squares_in(cells))] for piece, cells in enumerate(answer) if cells)
        return [*laid, self.stop]

    def answer(self) -> Answer:
        return tuple(places_of(self.laid.get(piece, frozenset())) for piece in range(len(self.puzzle.pieces)))

    def is_right(self) -> bool:
        answer = self.answer()
        return not self.puzzle.find_faults(answer) and self.puzzle.total_score(answer) == self.best

    def can_be_won(self, budget: Budget) -> bool:
        # A `Model` would go through the best placements one by one, and a plain board has very many.
        budget.check()
        play = Play(self.puzzle, budget)
        return play.best_after(list(play.table.laid_in(self.answer())))[0] == self.best

    def text(self) -> str:
        return self.puzzle.text(self.answer() if self.laid else None)


def places_of(squares: frozenset[Square]) -> tuple[str, ...]:
    """Return the squares' places, in reading order."""
    return tuple(map(place, sorted(squares, key=lambda square: square[::-1])))
