"""A number puzzle's facts, each that a piece lies on some cells, in words and pictures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import PuzzleError
from ..facts import Fact, Overlay, joined
from ..puzzle import Answer
from ..shapes import shape_of
from . import svg, terminal
from .cells import squares_in
from .number_puzzle import NumberPuzzle
from .pieces import piece_label
from .scoring import working


def facts(puzzle: NumberPuzzle, answer: Answer) -> list[Fact]:
    """Return a fact for each piece that is laid, by the letter that it has in the answer."""
    return [Fact(piece_label(position), " ".join(cells)) for position, cells in enumerate(answer) if cells]


def fact_key(fact: Fact) -> str:
    """Return the fact's cells. Pieces of one shape are interchangeable, so the letter does not matter."""
    return fact.at


def fact_for(puzzle: NumberPuzzle, cells: Sequence[str], laid: Sequence[Fact], wanted: Sequence[str] = ()) -> Fact:
    """Return the fact that a piece not yet laid lies on these cells. A `wanted` letter is preferred."""
    owners = map(piece_label, puzzle.pieces_by_shape[shape_of(squares_in(cells))])
    free = [letter for letter in owners if all(letter != fact.what for fact in laid)]
    return Fact(next((letter for letter in wanted if letter in free), free[0]), " ".join(cells))


def answer_from(puzzle: NumberPuzzle, laid: Sequence[Fact]) -> Answer:
    """Return the answer in which each piece lies where its own letter does."""
    cells = {fact.what: tuple(fact.at.split()) for fact in laid if fact.holds}
    return tuple(cells.get(piece_label(position), ()) for position in range(len(puzzle.pieces)))


def moves(puzzle: NumberPuzzle, value: Any) -> list[Fact]:
    """Return the facts of a part-done answer, which may leave out any pieces."""
    for fault in puzzle.find_faults(answer := puzzle.read_answer(value)):
        raise PuzzleError(str(fault))
    return facts(puzzle, answer)


def checked(puzzle: NumberPuzzle, given: list[Fact]) -> list[Fact]:
    if not all(fact.holds for fact in given):
        raise PuzzleError("a fact about a number puzzle says where a piece lies, never where it does not")
    moves(puzzle, [fact.at for fact in given])
    laid: list[Fact] = []
    for fact in given:
        laid.append(fact_for(puzzle, moves(puzzle, [fact.at])[0].at.split(), laid, [fact.what]))
    return laid


def say(puzzle: NumberPuzzle, given: Sequence[Fact], known: Sequence[Fact]) -> str:
    sums = map(working, puzzle.numbers_under(tuple(fact.at.split() for fact in given)))
    phrases = (f"{f.what} {'lies' if f.holds else 'is not'} on {f.at} ({s})" for f, s in zip(given, sums, strict=True))
    return joined(list(phrases))


def picture(puzzle: NumberPuzzle, overlay: Overlay, *, numbered: bool = True) -> str:
    found, rival = (
        [squares_in(fact.at.split()) for fact in some if fact.holds] for some in (overlay.found, overlay.rival)
    )
    return svg.picture(puzzle, answer_from(puzzle, [*overlay.known, *overlay.found]), found, rival, numbered=numbered)


def text(puzzle: NumberPuzzle, overlay: Overlay, color: bool, *, numbered: bool = True) -> str:
    rival = {square for fact in overlay.rival for square in squares_in(fact.at.split())}
    laid = answer_from(puzzle, [*overlay.known, *overlay.found])
    lines = terminal.board_lines(puzzle, laid, color, rival, numbered=numbered)
    return "\n".join([*map(str.rstrip, lines), *["◇ the other way"] * bool(rival)])


def rules(puzzle: NumberPuzzle) -> list[tuple[str, str]]:
    rule = "Lay pieces on the board, without overlap, for the highest total; you may leave some out."
    return [("Number puzzles", f"{rule} A piece scores the larger of the sum and the product of the numbers under it.")]
