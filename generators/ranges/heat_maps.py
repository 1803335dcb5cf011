"""One range map, or two on the same axes: as CSV, as SVG, and for a terminal."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterator, Sequence
from html import escape
from itertools import product

from puzzlesmith.puzzles.errors import printable

from .counts import BinCounts

BACKGROUND, EMPTY, TEXT, DIM = "#10181b", "#1a272c", "#dfeef0", "#9db4b8"
HEAT = ((45, 74, 110), (47, 127, 122), (150, 196, 96), (255, 232, 140))  # lighter at each step, so it reads in gray
SIDE, LEFT, TOP, BOTTOM, RIGHT = 340, 66, 56, 56, 22
MAX_NUMBERED = 14  # bins across, beyond which counts do not fit


def table(maps: Sequence[BinCounts]) -> str:
    """Return the maps as CSV, with a row for every bin."""
    first, out = maps[0], io.StringIO()
    writer, totals = csv.writer(out, lineterminator="\n"), [each.total for each in maps]
    axes = [(csv_safe(metric.name), metric.bin_edges(first.bins)) for metric in (first.x, first.y)]
    heads = [f"{axis}_{key}" for axis in "xy" for key in ("metric", "bin", "low", "high")]
    writer.writerow([*heads, "count", "share", "against_count", "against_share"][: 8 + 2 * len(maps)])
    for at in product(range(first.bins), repeat=2):
        row: list[object] = []
        for (name, edges), index in zip(axes, at, strict=True):
            row += [name, index, f"{edges[index]:.10g}", f"{edges[index + 1]:.10g}"]
        for each, total in zip(maps, totals, strict=True):
            row += [count := each.counts.get((at[0], at[1]), 0), f"{count / total:.6g}"]
        writer.writerow(row)
    return out.getvalue()


def csv_safe(name: str) -> str:
    """Return the name for a CSV cell, with an apostrophe in front if a spreadsheet would take it for a formula."""
    return ("'" if name.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(name)


def heat_color(count: int, heat_map: BinCounts, hottest: float) -> tuple[str, bool]:
    """Return a bin's color, and whether that is light. The square root keeps rare bins visible."""
    along = math.sqrt(count / heat_map.total / hottest) * (len(HEAT) - 1)
    step = min(int(along), len(HEAT) - 2)
    mixed = (round(a + (b - a) * (along - step)) for a, b in zip(HEAT[step], HEAT[step + 1], strict=True))
    return f"#{bytes(mixed).hex()}", along > 1.4


def edge_label(edge: float) -> str:
    """Return the axis label for a bin's edge."""
    return "∞" if edge == math.inf else f"{edge:.3g}" if abs(edge) < 999.5 else f"{edge:.0f}"


def svg_text(x: float, y: float, text: str, fill: str, size: float, attributes: str = 'text-anchor="middle"') -> str:
    """Return an SVG text element."""
    content = escape(printable(text))
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{fill}" font-size="{size:.0f}" {attributes}>{content}</text>'


def picture(maps: Sequence[BinCounts]) -> str:
    """Return the maps side by side as SVG, on one color scale."""
    step, hottest = LEFT + SIDE + RIGHT, max(each.peak_share for each in maps)
    width, height = step * len(maps), TOP + SIDE + BOTTOM + (24 if len(maps) > 1 else 0)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" width="{width}"'
        f' height="{height}" font-family="DejaVu Sans, Verdana, sans-serif">',
        f"<title>{escape(maps[0].summary(*maps[1:]))}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{BACKGROUND}"/>',
    ]
    for index, each in enumerate(maps):
        parts += [f'<g transform="translate({index * step + LEFT} {TOP})">', *plot(each, index, hottest), "</g>"]
    if len(maps) > 1:
        parts.append(svg_text(width / 2, height - 14, maps[0].summary(maps[1]).rpartition("\n")[2], TEXT, 13))
    return "\n".join([*parts, "</svg>"])


def plot(heat_map: BinCounts, index: int, hottest: float) -> Iterator[str]:
    """Yield the SVG elements of one map. `hottest` is the share that gets the lightest color."""
    side = SIDE / heat_map.bins
    yield svg_text(SIDE / 2, -32, heat_map.title if len(heat_map.title) < 48 else heat_map.title[:46] + "…", TEXT, 14)
    reach = f"{heat_map.total:,} in {len(heat_map.counts)} bins; {heat_map.peak_share:.0%} in the fullest"
    yield svg_text(SIDE / 2, -12, reach, DIM, 12)
    yield f'<rect width="{SIDE}" height="{SIDE}" fill="{EMPTY}"/>'
    for (x, y), count in sorted(heat_map.counts.items()):
        (fill, light), left, top = heat_color(count, heat_map, hottest), x * side, SIDE - (y + 1) * side
        bounds = escape(printable(heat_map.bin_bounds((x, y))))
        yield (
            f'<g data-bin="{index} {x} {y}"><title>{count:,} at {bounds}</title>'
            f'<rect x="{left:.2f}" y="{top:.2f}" width="{side * 0.96:.2f}" height="{side * 0.96:.2f}" fill="{fill}"/>'
        )
        if heat_map.bins <= MAX_NUMBERED:
            size = min(13, 1.4 * side / len(str(count)))
            yield svg_text(
                left + side * 0.48, top + side / 2 + size / 3, str(count), BACKGROUND if light else TEXT, size
            )
        yield "</g>"
    across, up = heat_map.x.bin_edges(heat_map.bins), heat_map.y.bin_edges(heat_map.bins)
    for edge in sorted({round(heat_map.bins * part / 5) for part in range(6)}):
        yield svg_text(edge * side, SIDE + 17, edge_label(across[edge]), DIM, 11)
        yield svg_text(-7, SIDE - edge * side + 4, edge_label(up[edge]), DIM, 11, 'text-anchor="end"')
    yield svg_text(SIDE / 2, SIDE + 40, heat_map.x.name, TEXT, 14)
    yield svg_text(-SIDE / 2, -46, heat_map.y.name, TEXT, 14, 'text-anchor="middle" transform="rotate(-90)"')


def text(maps: Sequence[BinCounts], color: bool) -> str:
    """Return the maps as text for a terminal. Each row and column is labeled with its lower edge."""
    lines, hottest = list[str](), max(each.peak_share for each in maps)
    for heat_map in maps:
        across, up = (
            [edge_label(edge) for edge in metric.bin_edges(heat_map.bins)[:-1]] for metric in (heat_map.x, heat_map.y)
        )
        cell_width, lead = 1 + max(map(len, [*across, *map(str, heat_map.counts.values())])), max(map(len, up))
        lines.append(printable(f"{heat_map.y.name} ↑   {heat_map.title}").rstrip())
        for y in reversed(range(heat_map.bins)):
            cells = (
                cell(heat_map.counts.get((x, y), 0), heat_map, hottest, cell_width, color) for x in range(heat_map.bins)
            )
            lines.append(f"{up[y].rjust(lead)} │{''.join(cells)}")
        lines.append(f"{' ' * lead} └{'─' * cell_width * heat_map.bins}")
        lines += [
            f"{' ' * lead}  {''.join(edge.rjust(cell_width) for edge in across)}  {printable(heat_map.x.name)} →",
            "",
        ]
    return "\n".join([*lines, maps[0].summary(*maps[1:])])


def cell(count: int, heat_map: BinCounts, hottest: float, cell_width: int, color: bool) -> str:
    """Return one bin's count, padded, and with ANSI colors if `color` is set."""
    label = str(count or "·").rjust(cell_width)
    if not (color and count):
        return label
    fill, light = heat_color(count, heat_map, hottest)
    return f"\x1b[{30 if light else 97};48;2;{';'.join(map(str, bytes.fromhex(fill[1:])))}m{label}\x1b[0m"
