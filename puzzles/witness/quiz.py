"""A panel as a question in words, and the lines in a reply to it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from ..errors import printable
from ..puzzle import Fault
from ..replies import LIST_NUMBER, Mention, Quiz, Token, pairs_in, runs_of
from .boards import Grid, with_runs_filled
from .clue import in_rank
from .data import PanelData
from .line import path_of

JOIN = re.compile(r"(?:[\s,;()\[\]{}\"'<>→⇒=|*•–—-]|\b(?:to|then|and|finally|up|down|left|right)\b)*+", re.IGNORECASE)
NAMED = re.compile(r"\b[ne]\d{1,9}\b", re.IGNORECASE)


def question(panel: PanelData) -> str:
    example = "0,2 0,0 2,0" if isinstance(panel.board, Grid) else "n4 n1 n0"
    clues = (f"{clue.at}: {printable(clue.question_phrase())}" for clue in panel.clues)
    claim = "Any line that keeps every rule is right." if panel.unique_up_to else "Exactly one line keeps every rule."
    parts = [
        " ".join(board(panel)),
        "\n".join(["Rules:", *(f"- {rule}" for rule in rules(panel))]),
        "\n".join([f"Start: {' or '.join(panel.starts)}", f"End: {' or '.join(panel.ends)}", *clues]),
        f"{claim} List its start, every node that it passes and its end, in order, with"
        f' spaces between them. Finish with a line in the form "Answer: {example}".',
    ]
    return "\n\n".join(parts)


def board(panel: PanelData) -> Iterator[str]:
    grid, geometry = panel.board, panel.geometry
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


def rules(panel: PanelData) -> Iterator[str]:
    kinds, geometry = in_rank(map(type, panel.clues)), panel.geometry
    yield "The line runs along edges from a start to an end, and never visits a place twice."
    if any(map(geometry.is_edge, panel.start_spots + panel.end_spots)):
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
    if any(kind.uses_region for kind in kinds):
        yield "The line cuts the cells into regions: two cells that share an edge not on the line are in one region."
    stated = (kind.question_rules(panel, [clue for clue in panel.clues if type(clue) is kind]) for kind in kinds)
    yield from dict.fromkeys(chain.from_iterable(stated))


def mentions(panel: PanelData, text: str) -> Iterator[Mention]:
    """Yield each list of places. If none is a whole line, try all the places in the text as one line."""
    tokens = pairs_in(text) if isinstance(panel.board, Grid) else named_places(text)
    for index, (before, after) in enumerate(pairwise(tokens), 1):
        # On a new line after an end, a place that the line cannot go on to begins a remark.
        if before.value in panel.ends and "\n" in after.gap and not is_step(panel, before.value, after.value):
            tokens[index] = after._replace(gap=".")
    found = [line_of(panel, run) for run in runs_of(tokens, JOIN.fullmatch)]
    found = [each for each in found if each.whole or len(each.answer) > 1]
    spread = line_of(panel, tokens) if len(tokens) > 2 and not any(each.whole for each in found) else None
    yield from [spread] if spread and spread.whole else found


def is_step(panel: PanelData, node: str, other: str) -> bool:
    geometry = panel.geometry
    return any(geometry.names[to] == other for _, to in geometry.steps.get(geometry.spot[node], ()))


def named_places(text: str) -> list[Token]:
    text = LIST_NUMBER.sub("\n", text)
    return [Token(name.lower(), gap) for name, gap in zip(NAMED.findall(text), NAMED.split(text), strict=False)]


def line_of(panel: PanelData, run: Sequence[Token]) -> Mention:
    """Return the line in these places, from either end or by its corners. It is whole if it joins a start to an end."""
    places = tuple(place for place, _ in groupby(token.value for token in run))
    if places[0] not in panel.starts or places[-1] not in panel.ends:
        places = places[::-1] if places[-1] in panel.starts and places[0] in panel.ends else places
    if len(places) > 2:  # "from 0,0 to 8,0" is a remark
        places = with_runs_filled(places, panel.board)
    joined = not isinstance(path_of(panel.geometry, places), Fault)
    return Mention(places, joined and places[0] in panel.starts and places[-1] in panel.ends)


QUIZ = Quiz(question, mentions)
