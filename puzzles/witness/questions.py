"""A panel as a question: listed, as an ASCII grid, or beside a picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..errors import printable
from ..puzzle import Answer
from ..quiz import Asking
from . import svg, text
from .boards import Grid, lattice_point
from .clue import Clue, in_rank
from .lattice import grid_of
from .palette import FRAME
from .panel import Panel

LETTERS = {(0, -1): "U", (1, 0): "R", (0, 1): "D", (-1, 0): "L"}


def question(panel: Panel, asking: Asking) -> str:
    if not isinstance(panel.board, Grid) and (asking.layout == "ascii" or asking.answers == "moves"):
        raise panel.input_error("only a panel on a grid can be shown in ASCII, or answered in moves")
    is_only = asking.unique and not panel.unique_up_to
    claim = "Exactly one line keeps every rule." if is_only else "Any line that keeps every rule is right."
    parts = [
        " ".join(board(panel, asking)),
        "\n".join(["Rules:", *(f"- {rule}" for rule in rules(panel))]),
        "\n".join([f"Start: {' or '.join(panel.starts)}", f"End: {' or '.join(panel.ends)}", *clues(panel, asking)]),
        f"{claim} {instruction(panel, asking)}",
    ]
    return "\n\n".join(parts)


def instruction(panel: Panel, asking: Asking) -> str:
    if asking.answers == "moves":
        lead, example = ("its start, a space, and then ", "0,2 URR") if len(panel.starts) > 1 else ("", "URR")
        wanted = f"Give {lead}its moves, U, D, L or R, with no spaces. Each move goes on to the next node"
        wanted += ", or the last to an end on the way." if any(map(panel.geometry.is_edge, panel.end_spots)) else "."
    else:
        example = "0,2 0,0 2,0" if isinstance(panel.board, Grid) else "n4 n1 n0"
        wanted = "List its start, every node that it passes and its end, in order, with spaces between them."
    return f'{wanted} Finish with a line in the form "Answer: {example}".'


def form(panel: Panel, asking: Asking) -> str:
    place = r"\d{1,9},\d{1,9}" if isinstance(panel.board, Grid) else r"[ne]\d{1,9}"
    if asking.answers == "moves":
        return f"{place} [UDLR]+" if len(panel.starts) > 1 else "[UDLR]+"
    return f"{place}(?: {place})*"


def answer_text(panel: Panel, answer: Answer, asking: Asking) -> str:
    """Return the line in the form that is asked for. Raises `PuzzleError` if moves cannot spell it."""
    if asking.answers != "moves":
        return panel.answer_text(answer)
    drawing, geometry = panel.drawing_of(answer), panel.geometry
    assert drawing
    moves = ""
    for index, (here, there) in enumerate(pairwise(drawing.path)):
        if not index or not geometry.is_edge(here):
            dx, dy = (b - a for a, b in zip(*(lattice_point(geometry.names[s]) for s in (here, there)), strict=True))
            moves += LETTERS[dx if abs(dx) < 2 else -1 if dx > 0 else 1, dy]  # a long step crosses a pillar's cut
    moves = f"{answer[0]} {moves}" if len(panel.starts) > 1 else moves
    if len(drawing.path) < 2 or panel.read_answer(moves) != answer:
        raise panel.input_error("its line cannot be spelled in moves; ask for places")
    return moves


def clues(panel: Panel, asking: Asking) -> Iterator[str]:
    """Yield the lines that show the clues. Those of a user's own kinds are always listed."""
    kinds = [kind for kind in in_rank(map(type, panel.clues)) if kind.in_a_grid]
    if asking.layout == "ascii":
        key = ["S is a start, E an end, + a node, - and | are edges, and . is nothing", *(k.in_a_grid for k in kinds)]
        yield from ["", *ascii_rows(panel), "", f"In this grid {'; '.join(key)}.{usual_colors(panel.clues)}"]
    if asking.layout == "picture":
        key = ["a disc is a start, and a stub an end", *(kind.in_a_picture for kind in kinds)]
        yield f"The picture shows the clues, and labels the places. In it {'; '.join(key)}."
    for clue in panel.clues:
        if asking.layout == "list" or type(clue) not in kinds:
            yield f"{clue.at}: {printable(clue.question_phrase())}"


def usual_colors(shown: Iterable[Clue]) -> str:
    """Return a sentence on the colors that the grid leaves unsaid, if a star makes them matter."""
    symbols = [clue for clue in shown if clue.home == "cell"]
    usual = dict.fromkeys(f"{each.kind}s are {each.usual_color}" for each in symbols if each.usual_color)
    has_stars = any(each.pairs_by_color for each in symbols)
    return f" Unless a color follows them, {', '.join(usual)}." * bool(usual and has_stars)


def ascii_rows(panel: Panel) -> list[str]:
    """Return the rows of the panel's text form, with x above them and y before each."""
    grid = grid_of(panel)
    lines = text.write(panel.with_labels(id="", notes="", solution=None)).splitlines()[-grid.rows :]
    rows = [[re.sub(r"^-+$", "-", re.sub(r"(?<=E)[<>^v]", "", word)) for word in line.split()] for line in lines]
    table = [["", *map(str, range(grid.columns))], *([str(y), *row] for y, row in enumerate(rows))]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [" ".join(map(str.center, row, widths)).rstrip() for row in table]


def picture(panel: Panel) -> str:
    """Return the panel with x and y along its sides; or, on streets, with each node's name."""
    canvas, geometry = svg.Canvas(panel), panel.geometry
    if isinstance(grid := panel.board, Grid):
        labels = [(svg.MARGIN + x * svg.CELL / 2, 28.0, str(x)) for x in range(grid.columns)]
        labels += [(22.0, svg.MARGIN + y * svg.CELL / 2 + 7, str(y)) for y in range(grid.rows)]
    else:
        named = sorted({*geometry.steps, *panel.start_spots, *panel.end_spots})
        labels = [(canvas.points[spot][0] + 28, canvas.points[spot][1] - 14, geometry.names[spot]) for spot in named]
    style = f'font-size="22" text-anchor="middle" fill="#fff" stroke="{FRAME}" stroke-width="5" paint-order="stroke"'
    return svg.framed(canvas, (), [f'<text x="{x:.0f}" y="{y:.0f}" {style}>{label}</text>' for x, y, label in labels])


def board(panel: Panel, asking: Asking) -> Iterator[str]:
    grid, geometry = panel.board, panel.geometry
    names = geometry.names
    if not isinstance(grid, Grid):
        yield f"Draw a line on a flat map of nodes (n0 to n{len(grid.nodes) - 1}), edges and cells."
        if asking.layout == "picture":
            return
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
