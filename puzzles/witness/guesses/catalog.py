"""Each guess, with the rule that it is about."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from puzzlesmith.puzzles.puzzle import Answer

from ..clue import Clue, field_names
from ..panel import Panel
from ..symbols.dots import Dot
from ..symbols.eliminators import Eliminator
from ..symbols.squares import Square
from ..symbols.stars import Star
from ..symbols.tiles import Negative, Piece
from ..symbols.triangles import Triangle
from .demands import (
    Attempt,
    avoids_dots,
    covers_every_node,
    heads_for_the_end,
    in_each_region,
    keeps_off_the_join,
    mates_are_adjacent,
    mates_are_stars,
    negatives_have_twins,
    one_line_has_the_dots,
    one_region_for_each_color,
    pieces_cover_their_cells,
    takes_nearest_dot_first,
    triangles_edges_join,
    victims_are_adjacent,
)
from .misreadings import AreaTriangle, CornerTriangle, LeastTriangle, ShapelessPiece, SideBySideSquare, SociableStar


class Guess(NamedTuple):
    """A player who holds it takes each clue as `reads` returns it, and thinks that a line must also meet `demands`.

    A *lax* guess only lets more lines pass. The true solution then pleases it too, unless there is an eliminator, which
    under the guess has nothing to remove. `needs` are the other kinds of clue that it is about.
    """

    rule: str
    words: str
    reads: Callable[[Any], Clue | None] = lambda clue: clue
    demands: Callable[[Attempt], bool] = lambda attempt: True
    is_lax: bool = False
    needs: tuple[str, ...] = ()
    is_plausible: bool = True  # whether simple panels bear it out, so that a player can come to rely on it

    def is_pleased(self, panel: Panel, answer: Answer) -> bool:
        """Return whether a player who holds this guess, and knows the other rules, takes the line for a solution."""
        misread = panel.with_fitting_clues(tuple(filter(None, map(self.reads, panel.clues))))
        return not misread.find_faults(answer) and self.demands(Attempt(panel, answer))


def taking(kind: type[Clue], other: type[Any] | None) -> Callable[[Clue], Clue | None]:
    """Return a reading that takes each clue of one kind for another kind with the same fields, or for nothing."""

    def read(clue: Any) -> Any:
        if type(clue) is not kind:
            return clue
        return other and other(**{name: getattr(clue, name) for name in field_names(kind)})

    return read


def with_turn(turn: bool) -> Callable[[Clue], Clue]:
    return lambda clue: replace(clue, turn=turn) if isinstance(clue, Piece) else clue


GUESSES = {
    guess.words: guess
    for guess in (
        Guess("breaks", "the line never turns away from the end", demands=heads_for_the_end),
        Guess("dots", "the line must keep off the dots", taking(Dot, None), avoids_dots, is_plausible=False),
        Guess("dots", "the line must cover every node", demands=covers_every_node, is_plausible=False),
        Guess("dots", "the nearest dot comes first", demands=takes_nearest_dot_first),
        Guess("squares", "squares of one color must all share a region", demands=one_region_for_each_color(Square)),
        Guess(
            "squares", "each square needs a region of its own", demands=in_each_region(Square, 0, 1), is_plausible=False
        ),
        Guess("squares", "only squares side by side must be parted", taking(Square, SideBySideSquare), is_lax=True),
        Guess("stars", "a star pairs only with a star", demands=mates_are_stars, needs=("squares",)),
        Guess("stars", "stars of one color must all share a region", demands=one_region_for_each_color(Star)),
        Guess("stars", "a region holds two stars or none", taking(Star, None), in_each_region(Star, 0, 2)),
        Guess("stars", "a star's mate must be beside it", demands=mates_are_adjacent),
        Guess("stars", "a star needs at least one mate", taking(Star, SociableStar), is_lax=True),
        Guess("triangles", "triangles count corners", taking(Triangle, CornerTriangle), is_plausible=False),
        Guess("triangles", "triangles count their region's cells", taking(Triangle, AreaTriangle), is_plausible=False),
        Guess("triangles", "a triangle's edges must be joined", demands=triangles_edges_join),
        Guess("triangles", "triangles give the least number of edges", taking(Triangle, LeastTriangle), is_lax=True),
        Guess("pieces", "a piece must cover its own cell", demands=pieces_cover_their_cells),
        Guess("pieces", "each piece needs a region of its own", demands=in_each_region(Piece, 0, 1)),
        Guess("pieces", "pieces never turn", with_turn(False)),
        Guess("pieces", "pieces may always turn", with_turn(True), is_lax=True),
        Guess("pieces", "only a piece's area matters", taking(Piece, ShapelessPiece), is_lax=True),
        Guess("negatives", "a negative is one more piece", taking(Negative, Piece), is_plausible=False),
        Guess("negatives", "a negative cancels only its own shape", demands=negatives_have_twins, is_plausible=False),
        Guess("eliminators", "an eliminator does nothing", taking(Eliminator, None), is_plausible=False),
        Guess("eliminators", "an eliminator removes only what is beside it", demands=victims_are_adjacent),
        Guess("symmetry", "one of the two lines must cover every dot", demands=one_line_has_the_dots, needs=("dots",)),
        Guess("pillars", "the line cannot cross the join", demands=keeps_off_the_join, is_plausible=False),
    )
}
