"""A panel's picture with clues and facts marked on it, and its lattice numbered so that places can be found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from ..facts import Fact, Overlay
from . import svg, terminal
from .boards import Grid
from .data import PanelData
from .describe import HALF, LINE, START, TIP, halves, spot_of
from .glyphs import number
from .palette import FRAME, ONE_LINE
from .svg import CELL, MARGIN, Canvas

FOUND, RIVAL, RING = "#ffb400", "#ff5fd2", "#ffffff"


def spots(panel: PanelData, facts: Sequence[Fact], what: str, holds: bool) -> list[int]:
    return [panel.geometry.spot[fact.at] for fact in facts if (fact.what, fact.holds) == (what, holds)]


def picture(panel: PanelData, overlay: Overlay) -> str:
    canvas = Canvas(panel)
    supposed = [*overlay.rival, *(fact for facts in overlay.argument for fact in facts)]
    layers = (overlay.known, ONE_LINE), (() if overlay.argument else overlay.found, FOUND), (supposed, RIVAL)
    split = {fact.at.split()[0] for facts, _ in layers for fact in facts if fact.what == HALF and fact.holds}
    under = [part for facts, color in layers for part in drawn(canvas, facts, color, split)]
    ringed = {panel.clue_spots[clue] for clue in overlay.clues} | {panel.geometry.spot[at] for at in overlay.focus}
    over = [*rings(canvas, ringed), *badges(canvas, letters(panel, overlay)), *axes(canvas)]
    return svg.framed(canvas, [*tints(canvas, overlay.areas), *under], over)


def letters(panel: PanelData, overlay: Overlay) -> dict[int, str]:
    """Return "?" for the spot that an argument by cases supposes, and each step's letter for those that it marks."""
    steps = zip(f"?{ascii_lowercase}", [overlay.rival, *overlay.argument] if overlay.argument else (), strict=False)
    return {spot_of(panel, fact): letter for letter, facts in steps for fact in facts}


def badges(canvas: Canvas, lettered: dict[int, str]) -> Iterator[str]:
    for spot, letter in lettered.items():
        x, y = (each + shift for each, shift in zip(canvas.points[spot], (17, -17), strict=True))
        yield svg.disc((x, y), FRAME, 12)
        style = f'font-size="19" font-family="sans-serif" text-anchor="middle" fill="{RING}"'
        yield f'<text x="{number(x)}" y="{number(y + 6)}" {style}>{letter}</text>'


def tints(canvas: Canvas, areas: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield the SVG of up to two areas: the first is lightened, and the second darkened."""
    geometry = canvas.geometry
    for cells, color in zip(areas, (RING, FRAME), strict=False):
        for cell in map(geometry.spot.__getitem__, cells):
            x, y = canvas.points[cell]
            corners = (canvas.half(cell, corner)[1] for corner in geometry.corners[cell])
            inset = " ".join(",".join(map(number, svg.between((x, y), corner, 0.78))) for corner in corners)
            yield f'<polygon points="{inset}" fill="{color}" opacity=".38"/>'


def drawn(canvas: Canvas, facts: Sequence[Fact], color: str, split: set[str]) -> Iterator[str]:
    """Yield the SVG of these facts. A rival's edges are dotted and found ones outlined, so neither needs its color.

    The edges in `split` are drawn by halves.
    """
    panel = canvas.panel
    whole = (edge for edge in spots(panel, facts, LINE, True) if panel.geometry.names[edge] not in split)
    parts = [canvas.half(edge, node) for edge in whole for node in panel.geometry.ends[edge]]
    parts += [canvas.half(*pair) for pair, fact in halves(panel).items() if fact in facts]
    if parts and color == FOUND:
        yield svg.strokes(parts, FRAME, width=svg.WIDTH + 8)
    if color == RIVAL:
        yield from (svg.disc(svg.between(*half, share), color, 9) for half in parts for share in (0.25, 0.75))
    elif parts:
        yield svg.strokes(parts, color)
    tips = {*spots(panel, facts, TIP, True), *spots(panel, facts, START, True)}
    yield from (svg.disc(canvas.points[tip], color, 17) for tip in sorted(tips))
    for spot in spots(panel, facts, LINE, False) + spots(panel, facts, TIP, False):
        (x, y), arm = canvas.points[spot], 6 if color == ONE_LINE else 10
        cross = f"M{number(x - arm)} {number(y - arm)}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}"
        yield f'<path d="{cross}" stroke="{color}" stroke-width="{arm * 0.55:.1f}" stroke-linecap="round"/>'


def rings(canvas: Canvas, ringed: set[int]) -> Iterator[str]:
    for spot in sorted(ringed):
        (x, y), radius = canvas.points[spot], 41 if canvas.geometry.is_cell(spot) else 25
        for color, width in (FRAME, 10), (RING, 5):
            circle = f'cx="{number(x)}" cy="{number(y)}" r="{radius}"'
            yield f'<circle {circle} fill="none" stroke="{color}" stroke-width="{width}"/>'


def axes(canvas: Canvas) -> Iterator[str]:
    if isinstance(grid := canvas.panel.board, Grid):
        yield f'<g font-size="17" font-family="sans-serif" text-anchor="middle" fill="{FRAME}">'
        yield from (f'<text x="{MARGIN + x * CELL // 2}" y="26">{x}</text>' for x in range(grid.columns))
        yield from (f'<text x="21" y="{MARGIN + 6 + y * CELL // 2}">{y}</text>' for y in range(grid.rows))
        yield "</g>"


def text(panel: PanelData, overlay: Overlay, color: bool) -> str:
    if not isinstance(grid := panel.board, Grid):
        return terminal.listing(panel, None)
    sketch, geometry = terminal.Sketch(panel, grid, None, color), panel.geometry
    edges = spots(panel, [*overlay.known, *overlay.found], LINE, True)
    parts = [pair for pair, fact in halves(panel).items() if fact in (*overlay.known, *overlay.found)]
    whole = set(edges).difference(edge for edge, _ in halves(panel))
    nodes = [*(node for edge in whole for node in geometry.ends[edge]), *(node for _, node in parts)]
    sketch.own = sketch.covered = {*edges, *nodes}
    keys, (found, rival) = list[str](), overlay.meanings("newly drawn")
    for facts, holds, sign, tint, meaning in (
        (overlay.known, False, "·", ONE_LINE, "not drawn"),
        (overlay.found, False, "∅", FOUND, "ruled out"),
        (overlay.found, True, "◆", FOUND, found),
        (() if overlay.argument else overlay.rival, True, "◇", RIVAL, rival),
    ):
        for spot in (marked := spots(panel, facts, LINE, holds)):
            sketch.signs[spot] = [(sign, tint)]
        keys += [f"{sign} {meaning}"] * bool(marked)
    taken = {spot_of(panel, fact) for facts in overlay.argument for fact in facts if fact.holds}
    for spot, letter in letters(panel, overlay).items():
        sketch.signs[spot] = [*sketch.signs.get(spot, ()), (letter.upper() if spot in taken else letter, RIVAL)]
    keys += ["? supposed   A taken, and a avoided, by step (a)"] * bool(overlay.argument)
    named = {panel.clue_spots[clue] for clue in overlay.clues}
    sketch.ring(named | {geometry.spot[place] for place in overlay.focus})
    for cells, sign in zip(overlay.areas, "░▓", strict=False):
        for cell in map(geometry.spot.__getitem__, cells):
            sketch.labels[cell] = sketch.labels.get(cell, "").center(sketch.width, sign)
    ruler = "".join(str(x).center(sketch.width if x % 2 else 3) for x in range(grid.columns))
    rows = [f"{y:2} {row}".rstrip() for y, row in enumerate(sketch.rows())]
    keys += ["» « where to look" if overlay.focus else "» « the clues named"] * bool(sketch.ringed)
    return "\n".join(filter(None, [f"   {'  ' * color}{ruler}".rstrip(), *rows, *sketch.legend(), "   ".join(keys)]))
