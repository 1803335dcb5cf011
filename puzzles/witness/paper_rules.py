"""How a book tells the rules of panels, each beside a small solved example."""

from __future__ import annotations

from functools import cache

from ..pages import Page
from ..render.figures import DARK, LIGHT, Figure, box
from ..render.printouts import Printer, Rule
from . import paper, text
from .boards import Grid
from .data import PanelData

EXAMPLE_CELL = 24

WORDS = {
    "The line": "Draw one line along the gray track, from a circle to an arrowhead. The line may not touch or cross"
    " itself. It cuts the board into regions, and every symbol must be satisfied. Where there are several circles or"
    " arrowheads, you must find which to use.",
    "Breaks": "The line cannot cross a gap in the track.",
    "Dots": "The line must pass over every dot.",
    "Triangles": "The line must run along exactly as many sides of a cell as the cell has triangles.",
    "Squares": "All the squares in a region must have one color.",
    "Stars": "A star must share its region with exactly one other symbol of its color, which need not be a star."
    " Other colors make no difference. A plain gray symbol has no color, and dots are not symbols.",
    "Pieces": "The pieces in a region must fit together to fill it exactly, and the line may not run through one. A"
    " piece need not cover its own cell. Only a tilted piece may be turned, and none may be flipped.",
    "Negatives": "A hollow piece takes its shape away from the solid pieces in its region. Those may overlap, or lie"
    " outside the region, where a hollow piece takes the extra squares away. All must lie on the board. If nothing is"
    " left, the region may be any shape.",
    "Eliminators": "A three-armed symbol must remove one thing that breaks a rule in its region: a symbol, or a missed"
    " dot. Missed dots, wrong triangles and lone stars go first. The eliminator goes too, and what is left must keep"
    " every rule. Two that have nothing to remove cancel each other.",
    "Colors": "A symbol is black, white, or of a color that is shown by a letter: the same letter is the same color.",
    "Badges": "A round badge gives the color of the symbol beside it, which counts for stars.",
    "Symmetry": "As you draw, a twin line is drawn too, as the words under the panel say. The two may not touch, and a"
    " break stops both. Both cut the board into regions, and either may take a black dot. In the answers the twin is"
    " hollow.",
    "Lettered dots": "Your own line must take every dot marked B, and its twin every dot marked Y.",
    "Pillars": "A panel with chevrons wraps round: its two dotted edges are the same edge. The line, the regions and"
    " the pieces may all go off one side and come back on the other.",
    "Holes": "Where missing track leaves a cell open to the outside, that cell is in no region.",
}

# Panels in the text form, each with its solution on its last line.
EXAMPLES = {
    "The line": "+ - + - E / | . | . | / S - + - + / RUR",
    "Breaks": "+ x + - E / | . | . | / S - + x + / RUR",
    "Dots": "+ o + - E / | . | . | / S - + o + / URDRU",
    "Triangles": "+ - + - E / | ^1 | ^2 | / S - + - + / RRU",
    "Squares": "+ - + - E / | #black | #white | / S - + - + / RUR",
    "Stars": "+ - + - + - E / | *black | *black | #black | / S - + - + - + / RRUR",
    "Pieces": "+ - + - + - E / | [XX] | . | . | / S - + - + - + / RRUR",
    "Negatives": "+ - + - + - E / | [XXX] | -[X] | . | / S - + - + - + / RRUR",
    "Eliminators": "+ - + - + - E / | #black | #white | ! | / S - + - + - + / RRRU",
    "Colors": "+ - + - + - E / | #red | #red | #green | / S - + - + - + / RRUR",
    "Badges": "+ - + - + - E / | *orange | ^2 | . | / S - + - + - + / RRUR",
    "Symmetry": "symmetry: x / + - E - E - + / | . | . | . | / S - + - + - S / 0,2 RU",
    "Lettered dots": "symmetry: x / + - E - E - + / | . | . | . | / S b + - + y S / 0,2 RU",
    "Pillars": "pillar: yes / + - + - E - / | . | . | . / + - S - + - / LLU",
}


@cache
def example(name: str) -> PanelData:
    """Return the rule's example, with its solution."""
    *rows, line = EXAMPLES[name].split(" / ")
    panel = text.read(Page(lines=list(enumerate(rows, 1))))
    return panel.with_labels(solution=panel.read_answer(line))


def names_for(panel: PanelData) -> set[str]:
    """Return the names of the built-in rules that a player of this panel must know."""
    shades, shaded = paper.shades_of(panel), paper.shaded_clues(panel)
    symbols = [clue for clue in shaded if clue.home == "cell"]
    needed = {
        "The line": True,
        "Colors": any(shades[clue.color].letter for clue in symbols),
        "Badges": any(clue.kind not in paper.FILLED for clue in symbols),
        "Symmetry": bool(panel.symmetry),
        "Lettered dots": len(symbols) < len(shaded),
        "Pillars": isinstance(panel.board, Grid) and panel.board.pillar,
        "Holes": any(map(panel.geometry.is_cell, panel.geometry.outside)),
    }
    kinds = {f"{clue.kind.title()}s" for clue in panel.clues if not paper.is_custom(clue)}
    return kinds | {name for name, is_needed in needed.items() if is_needed}


@cache
def built_in_rule(name: str) -> Rule:
    figure = paper.figure(example(name), example(name).solution, EXAMPLE_CELL) if name in EXAMPLES else None
    return Rule(name, WORDS[name], figure, list(WORDS).index(name))


def rules(panel: PanelData) -> list[Rule]:
    found = sorted(map(built_in_rule, names_for(panel)), key=lambda rule: rule.rank)
    for kind, clue in {type(clue): clue for clue in panel.clues if paper.is_custom(clue)}.items():
        glyph = Figure(paper.in_gray(clue, DARK), 0, 0).at(60, 60)
        cell = Figure(box(10, 10, 100, 100, "none", LIGHT, 20) + glyph, 120, 120).scaled(EXAMPLE_CELL / 100)
        found.append(Rule(f"{kind.kind.replace('_', ' ').capitalize()}s", kind.rule, cell, len(WORDS)))
    return found


PRINTER = Printer("Panels", paper.printout, paper.printed_answer, rules)
