"""A panel on paper: a light track on white, with shades and letters in place of colors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from string import ascii_uppercase
from typing import Any, NamedTuple

from ..puzzle import Answer
from ..render.figures import BLACK, DARK, LIGHT, MID, SMALLEST_TYPE, WHITE, Figure, label, stroke
from ..render.printouts import Paragraph, Printout, Space
from .clue import Clue
from .data import PanelData
from .glyphs import number, polygon, ring
from .kinds import BUILT_IN_KINDS
from .line import Drawing
from .palette import NAMED, rgb
from .rule_sets import Rules
from .svg import CELL, MARGIN, Canvas, disc, line_segments, strokes, track

PUZZLE_CELL, ANSWER_CELL = 24, 14  # the least, in points
ANSWER_TYPE = 5.0  # the least. An answer's letters only repeat its puzzle's
TRIM = 14  # of the canvas's margin, which has room for a frame
LETTER, SMALL_LETTER = 42, 30
FILLED = {"square": 1.45, "star": 1.5}  # the kinds that show a shade themselves, and how much they are enlarged for it
SHADES = ("#e6e6e6", "#707070", "#b8b8b8")

TWINS = {
    "x": "The twin line is mirrored left to right.",
    "y": "The twin line is mirrored top to bottom.",
    "xy": "The twin line is turned half round.",
}
TWINS_ON_PILLARS = {
    "shift": "The twin line is half-way round the pillar.",
    "x": "The twin line is mirrored left to right, about either pair of dashes.",
    "y": "The twin line is half-way round the pillar, and mirrored top to bottom.",
    "xy": "The twin line is mirrored top to bottom, and left to right about either pair of dashes.",
}
# For each switch: the kind of clue that it bears on, and what to say when it is not as the book's rules have it.
EXCEPTIONS = {
    "line_through_pieces": ("piece", "Here the line may run through a piece."),
    "shapeless_zero": ("negative", "Here solid and hollow pieces of equal area cancel, whatever their shapes."),
    "negatives_overhang": ("negative", "Here a hollow piece may hang off the board."),
    "eliminators_cancel": ("eliminator", "Here eliminators never cancel each other."),
    "eliminated_are_mates": ("eliminator", "Here eliminated symbols, other than stars, still pair with stars."),
}


class Shade(NamedTuple):
    """How a color is printed. Black and white need no letter."""

    fill: str
    letter: str = ""

    def lettering(self, size: float) -> str:
        ink = WHITE if self.fill == SHADES[1] else BLACK
        fitting = size / max(1, len(self.letter) * 0.7)
        return label(0, 0, self.letter, fitting, more=f'font-weight="bold" fill="{ink}"') if self.letter else ""


def is_custom(clue: Clue) -> bool:
    return clue.kind not in BUILT_IN_KINDS


def shaded_clues(panel: PanelData) -> list[Clue]:
    """Return the clues whose color can make a difference."""
    paired = {clue.color for clue in panel.clues if clue.pairs_by_color}
    symbols = [
        clue
        for clue in panel.marks.symbols.values()
        if clue.kind in FILLED or clue.color in paired or (is_custom(clue) and clue.color != clue.usual_color)
    ]
    dots: Any = panel.marks.dots.values()
    return symbols + [dot for dot in dots if dot.bars_a_line(panel)]


def shades_of(panel: PanelData) -> dict[str, Shade]:
    """Return a shade for each color that makes a difference, with a letter of its own: its initial, if that is free."""
    shades = {"black": Shade(BLACK), "white": Shade(WHITE)}
    colors = {clue.color for clue in shaded_clues(panel)}.difference(shades)
    lightest_first = sorted(colors, key=lambda color: (-lightness(color), color))
    for color in sorted(colors, key=lambda color: (color not in ("blue", "yellow"), color not in NAMED, color)):
        taken = {shade.letter for shade in shades.values()}
        own = re.findall("[A-Z]", color.upper()) if color.isalpha() else []
        letter = next(each for each in chain(own, ascii_uppercase, map(str, count(1))) if each not in taken)
        shades[color] = Shade(SHADES[lightest_first.index(color) % len(SHADES)], letter)
    return shades


def lightness(color: str) -> int:
    red, green, blue = bytes.fromhex(rgb(color)[1:])
    return 3 * red + 6 * green + blue


def in_gray(clue: Any, fill: str) -> str:
    """Return a symbol's glyph in this gray. One that has colors of its own gets a ground on which they show."""
    glyph: str = clue.painted() if is_custom(clue) else replace(clue, color=fill).painted()
    if not is_custom(clue):
        return glyph
    has_colors = re.search(r"""(?:fill|stroke)\s*[=:]\s*["']?(?!none|currentColor)[#\w]""", clue.glyph())
    ground = f'<rect x="-36" y="-36" width="72" height="72" rx="8" fill="{MID}"/>' * bool(has_colors)
    return ground + glyph.replace(rgb(clue.color), fill, 1)


def mark(clue: Clue, shade: Shade | None) -> str:
    """Return a clue as it is printed, centered on the origin. It has no `shade` if its color makes no difference."""
    edge = f'stroke="{BLACK}" stroke-width="2.5" stroke-linejoin="round"'
    if clue.home == "track":
        if shade:
            return polygon(ring([21.0] * 6), f'fill="{shade.fill}" {edge}') + shade.lettering(SMALL_LETTER)
        return polygon(ring([14.0] * 6), f'fill="{BLACK}" stroke="{WHITE}" stroke-width="3"')
    if shade and clue.kind in FILLED:
        body = f'<g transform="scale({FILLED[clue.kind]})" {edge}>{in_gray(clue, shade.fill)}</g>'
        return body + shade.lettering(LETTER)
    if not shade:
        return in_gray(clue, DARK)
    badge = f'<circle r="17" fill="{shade.fill}" {edge}/>{shade.lettering(SMALL_LETTER)}'
    body = f'<g transform="translate(-9 9) scale(.74)">{in_gray(clue, DARK)}</g>'
    return f'{body}<g transform="translate(25 -25)">{badge}</g>'


def marks(canvas: Canvas) -> Iterator[str]:
    panel = canvas.panel
    shades, shaded = shades_of(panel), {clue.at for clue in shaded_clues(panel)}
    for x, y, clue in canvas.clue_places():
        glyph = mark(clue, shades[clue.color] if clue.at in shaded else None)
        yield f'<g transform="translate({number(x)} {number(y)})">{glyph}</g>'


def lines(canvas: Canvas, drawing: Drawing) -> Iterator[str]:
    """Yield the player's line in black, and its twin as a hollow one."""
    if mirror := canvas.panel.mirror:
        twin = [mirror[spot] for spot in drawing.path]
        for color, width, radius in (BLACK, 18, 24), (WHITE, 9, 19.5):
            yield strokes(line_segments(canvas, twin), color, width=width) + disc(canvas.points[twin[0]], color, radius)
    own = strokes(line_segments(canvas, drawing.path), BLACK, width=13)
    yield own + disc(canvas.points[drawing.path[0]], BLACK, 22)


def tips(canvas: Canvas) -> Iterator[str]:
    """Yield a ring round each start and an arrowhead at each end, which a light track alone would hardly show."""
    for start in canvas.panel.start_spots:
        x, y = canvas.points[start]
        yield f'<circle cx="{number(x)}" cy="{number(y)}" r="26" fill="none" stroke="{BLACK}" stroke-width="3.5"/>'
    for end in canvas.panel.end_spots:
        (x, y), (to_x, to_y) = canvas.nub(end)
        length = abs(step := complex(to_x - x, to_y - y))
        corners = (complex(to_x, to_y) + step / length * each for each in (17, -8 + 17j, -8 - 17j))
        paint = f'fill="{WHITE}" stroke="{BLACK}" stroke-width="3.5" stroke-linejoin="round"'
        yield polygon([(each.real, each.imag) for each in corners], paint)


def pillar_marks(canvas: Canvas) -> Iterator[str]:
    """Yield a dotted seam down a pillar's two edges, chevrons beside them, and dashes where a mirror stands."""
    left, right, bottom = MARGIN, MARGIN + canvas.girth, max(y for _, y in canvas.points)
    middle = (MARGIN + bottom) / 2
    yield stroke(f"M{left} {MARGIN}V{bottom}M{right} {MARGIN}V{bottom}", DARK, 2.5, 'stroke-dasharray="3 9"')
    middle -= CELL / 2 * (middle % CELL == MARGIN)  # clear of any start or end
    for x, way in (left - 22, -1), (left - 35, -1), (right + 22, 1), (right + 35, 1):
        yield stroke(f"M{x} {middle - 15}l{12 * way} 15l{-12 * way} 15", BLACK, 4)
    for quarter in (1, 3) if "x" in (canvas.panel.symmetry or "") else ():
        x = left + canvas.girth * quarter // 4
        yield stroke(f"M{x} {MARGIN - 18}v-32M{x} {bottom + 18}v32", BLACK, 4, 'stroke-dasharray="13 6"')


def figure(panel: PanelData, answer: Answer | None, cell: float, least_type: float = SMALLEST_TYPE) -> Figure:
    """Return the panel with cells of so many points, or larger ones if its letters need them."""
    canvas, drawing, shades = Canvas(panel), panel.drawing_of(answer), shades_of(panel)
    parts = [
        *track(canvas, LIGHT),
        *(pillar_marks(canvas) if canvas.girth else ()),
        *tips(canvas),
        *(lines(canvas, drawing) if drawing else ()),
        *marks(canvas),
    ]
    lettered = [clue for clue in shaded_clues(panel) if shades[clue.color].letter]
    scale = max([cell / CELL, *(least_type / (LETTER if c.kind in FILLED else SMALL_LETTER) for c in lettered)])
    trim = 2 if set(panel.start_spots) & set(panel.end_spots) else TRIM
    right = max(MARGIN + canvas.girth, *(x for x, _ in canvas.points))
    bottom = max(y for _, y in canvas.points)
    whole = Figure("".join(parts), 0, 0).at(-trim, -trim)
    return Figure(whole, right + MARGIN - 2 * trim, bottom + MARGIN - 2 * trim).scaled(scale)


def captions(panel: PanelData) -> Iterator[str]:
    """Yield what a player must know of this panel, and can find neither in its picture nor in the book's rules."""
    if panel.symmetry:
        yield (TWINS_ON_PILLARS if Canvas(panel).girth else TWINS)[panel.symmetry]
    kinds = {clue.kind for clue in panel.clues}
    for switch, (kind, text) in EXCEPTIONS.items():
        if kind in kinds and getattr(panel.rules, switch) != getattr(Rules(), switch):
            yield text
    if panel.unique_up_to:
        yield "Lines that make the same regions are one answer."


def printout(panel: PanelData, space: Space) -> Printout:
    drawn = figure(panel, None, PUZZLE_CELL)._replace(growth=2.4)
    return Printout(figures=[drawn], captions=list(map(Paragraph, captions(panel))))


def printed_answer(panel: PanelData, answer: Answer, space: Space) -> Printout:
    return Printout(figures=[figure(panel, answer, ANSWER_CELL, ANSWER_TYPE)._replace(growth=1.3)])
