"""Every wrong guess, by the rule that it is about; and whether a line pleases one."""

from __future__ import annotations

from itertools import pairwise

from ..puzzle import Answer, no_limit
from .guess import Attempt, Guess
from .panel import Panel
from .regions import regions_of
from .symbols import breaks, dots, eliminators, squares, stars, tiles, triangles


def one_line_has_the_dots(attempt: Attempt) -> bool:
    return any(line.issuperset(attempt.dots) for line in (attempt.drawing.own, attempt.drawing.twin))


def keeps_off_the_join(attempt: Attempt) -> bool:
    return all(attempt.distance(spot, other) == 1 for spot, other in pairwise(attempt.drawing.path))


BY_RULE = {
    "breaks": breaks.GUESSES,
    "dots": dots.GUESSES,
    "squares": squares.GUESSES,
    "stars": stars.GUESSES,
    "triangles": triangles.GUESSES,
    "pieces": tiles.PIECE_GUESSES,
    "negatives": tiles.NEGATIVE_GUESSES,
    "eliminators": eliminators.GUESSES,
    "symmetry": (Guess("one of the two lines must cover every dot", demands=one_line_has_the_dots, needs=("dots",)),),
    "pillars": (Guess("the line cannot cross the join", demands=keeps_off_the_join, is_plausible=False),),
}
GUESSES = {guess.words: guess for own in BY_RULE.values() for guess in own}


def pleases(guess: Guess, panel: Panel, answer: Answer) -> bool:
    """Return whether a player who holds this guess, and knows the other rules, takes the line for a solution."""
    misread, marks = panel.with_fitting_clues(tuple(filter(None, map(guess.reads, panel.clues)))), panel.marks
    if misread.find_faults(answer):
        return False
    drawing = panel.drawing_of(answer)
    assert drawing
    regions = list(regions_of(panel, drawing, marks.dots, marks.symbols, no_limit))
    return guess.demands(Attempt(panel, drawing, regions, marks.dots))
