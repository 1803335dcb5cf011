"""A panel as a question in words, and the lines in a reply to it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from ..errors import printable
from ..puzzle import Fault
from ..replies import LIST_NUMBER, Mention, Quiz, Token, pairs_in, runs_of
from .boards import Grid, with_runs_filled
from .clues import Break, Clue, Dot, Negative, Piece, Triangle
from .line import path_of

if TYPE_CHECKING:
    from .panel import Panel

JOIN = re.compile(r"(?:[\s,;()\[\]{}\"'<>→⇒=|*•–—-]|\b(?:to|then|and|finally|up|down|left|right)\b)*+", re.IGNORECASE)
NAMED = re.compile(r"\b[ne]\d{1,9}\b", re.IGNORECASE)


def question(panel: Panel) -> str:
    example = "0,2 0,0 2,0" if isinstance(panel.board, Grid) else "n4 n1 n0"
    parts = [
        " ".join(board(panel)),
        "\n".join(["Rules:", *(f"- {rule}" for rule in rules(panel))]),
        "\n".join([f"Start: {' or '.join(panel.starts)}", f"End: {' or '.join(panel.ends)}", *map(said, panel.clues)]),
        "Exactly one line keeps every rule. List its start, every node that it passes and its end, in order, with"
        f' spaces between them. Finish with a line in the form "Answer: {example}".',
    ]
    return "\n\n".join(parts)


def board(panel: Panel) -> Iterator[str]:
    grid, geometry = panel.board, panel._geometry
    names = geometry.names
    if not isinstance(grid, Grid):
        yield f"Draw a line on a flat map of nodes (n0 to n{len(grid.nodes) - 1}), edges and cells."
        yield "\nEach edge joins two nodes: " + "; ".join(
            f"{names[edge]}: {' '.join(geometry.places(nodes))}" for edge, nodes in geometry.ends.items()
        )
        yield "\nEach cell lies within its edges: " + "; ".join(
            f"{names[cell]}: {' '.join(names[edge] for edge in edges)}" for cell, edges in geometry.sides.items()
        )
        return
    yield f"Draw a line on a grid that is {grid.width} cells wide and {grid.height} high. A place is written x,y."
    yield f"x runs from 0 on the left to {grid.columns - 1}, and y from 0 at the top to {grid.rows - 1}."
    yield "Where both are even, the place is a node (a corner of cells); where both are odd, a cell; and otherwise"
    yield "an edge between two nodes. So 1,0 is the edge between the nodes 0,0 and 2,0, above the cell 1,1."
    if grid.pillar:
        yield f"The grid is wrapped round a pillar: x = {grid.columns} is x = 0 again, for every rule."
    if grid.missing:
        yield f"These edges are missing, and cannot be used: {' '.join(geometry.places(geometry.missing))}."
    if geometry.outside:
        yield "A cell that they open to the outside is in no region, and its symbol is ignored."


def rules(panel: Panel) -> Iterator[str]:
    kinds, switches, geometry = {clue.kind for clue in panel.clues}, panel.rules, panel._geometry
    yield "The line runs along edges from a start to an end, and never visits a place twice."
    if any(map(geometry.is_edge, panel._start_spots + panel._end_spots)):
        yield "An edge on which the line starts or ends is half drawn: it counts as on the line, but parts no regions."
    if panel.symmetry and isinstance(grid := panel.board, Grid):
        shift = f"(x + {grid.width})" if grid.pillar else "x"
        x = (
            f"{2 * grid.width} - {shift}" if "x" in panel.symmetry else shift
        ) + f" modulo {grid.columns}" * grid.pillar
        y = f"{2 * grid.height} - y" if "y" in panel.symmetry else "y"
        yield (
            f"A second line mirrors yours: for each x,y on yours, it has ({x}, {y}). The two may share no place but"
            " a start, and all rules below apply to both together. List only your own line."
        )
    if kinds - {"dot", "break", "triangle"}:
        yield "The line cuts the cells into regions: two cells that share an edge not on the line are in one region."
    if "break" in kinds:
        yield "The line cannot use an edge that has a break."
    if "dot" in kinds:
        yield "The line must cover every dot." + colored_dots(panel) * (
            " Your line may not cover a yellow dot, nor the second line a blue one."
        )
    if "triangle" in kinds:
        yield "A triangle's number is exactly how many of its cell's edges are on the line."
    if "square" in kinds:
        yield "All squares in a region must have the same color."
    if "star" in kinds:
        yield "A star's region must hold exactly one other symbol of its color, of any kind. Dots are not symbols."
    if kinds & {"piece", "negative"}:
        yield (
            'A shape is written in rows from the top, parted by "/", with X for a square. The pieces in a region must'
            " tile that region exactly. A piece need not cover its own cell, is turned only if it may turn, and is"
            " never flipped." + " The line may not run through a piece." * (not switches.line_through_pieces)
        )
    if "negative" in kinds:
        where = ", even partly off the board" if switches.negatives_overhang else " on the board"
        yield (
            f"A negative is laid anywhere{where},"
            " and each cell under it must be covered by one more piece than it otherwise would. If a region's pieces"
            " and negatives have equal areas, the region may be any shape"
            + ("." if switches.shapeless_zero else ", but they must cancel each other cell by cell.")
        )
    if "eliminator" in kinds:
        yield (
            "Each eliminator must remove itself and one symbol or uncovered dot in its region that breaks a rule while"
            " all are still there. Missed dots, wrong triangles and lone stars must be removed first. What remains"
            " must keep every rule."
            + " Eliminators with nothing left to remove may cancel each other in pairs." * switches.eliminators_cancel
            + " Removed symbols other than stars still count for stars." * switches.eliminated_are_mates
        )


def colored_dots(panel: Panel) -> bool:
    colors = {dot.color for dot in panel._marks.dots.values()}
    return bool(panel.symmetry and panel.rules.dot_colors and colors & {"blue", "yellow"})


def said(clue: Clue) -> str:
    plain = isinstance(clue, Break) or (isinstance(clue, Dot) and clue.color in ("black", "invisible"))
    detail = f" of {clue.count}" if isinstance(clue, Triangle) else ""
    if isinstance(clue, Piece | Negative):
        detail = (
            f" of shape {'/'.join(clue.shape)}" + ", which may turn" * clue.turn if clue.shape else " of no squares"
        )
    return f"{clue.at}: {'' if plain else printable(getattr(clue, 'color', '')) + ' '}{clue.kind}{detail}"


def mentions(panel: Panel, text: str) -> Iterator[Mention]:
    """Lists of places. Failing a whole line among those, every place in the text is taken as one told in words."""
    tokens = pairs_in(text) if isinstance(panel.board, Grid) else named_places(text)
    for index, (before, after) in enumerate(pairwise(tokens), 1):
        # On a new line after an end, a place that the line cannot go on to begins a remark.
        if before.value in panel.ends and "\n" in after.gap and not is_step(panel, before.value, after.value):
            tokens[index] = after._replace(gap=".")
    found = [line_of(panel, run) for run in runs_of(tokens, JOIN.fullmatch)]
    found = [each for each in found if each.whole or len(each.answer) > 1]
    told = line_of(panel, tokens) if len(tokens) > 2 and not any(each.whole for each in found) else None
    yield from [told] if told and told.whole else found


def is_step(panel: Panel, node: str, other: str) -> bool:
    geometry = panel._geometry
    return any(geometry.names[to] == other for _, to in geometry.steps.get(geometry.spot[node], ()))


def named_places(text: str) -> list[Token]:
    text = LIST_NUMBER.sub("\n", text)
    return [Token(name.lower(), gap) for name, gap in zip(NAMED.findall(text), NAMED.split(text), strict=False)]


def line_of(panel: Panel, run: Sequence[Token]) -> Mention:
    """It may be given from either end, or by its corners alone. It is whole if it joins a start to an end."""
    places = tuple(place for place, _ in groupby(token.value for token in run))
    if places[0] not in panel.starts or places[-1] not in panel.ends:
        places = places[::-1] if places[-1] in panel.starts and places[0] in panel.ends else places
    if len(places) > 2:  # "from 0,0 to 8,0" is a remark
        places = with_runs_filled(places, panel.board)
    joined = not isinstance(path_of(panel._geometry, places), Fault)
    return Mention(places, joined and places[0] in panel.starts and places[-1] in panel.ends)


QUIZ = Quiz(question, mentions)
