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

NIGHT, EMPTY, TEXT, DIM = "#10181b", "#1a272c", "#dfeef0", "#9db4b8"
HEAT = ((45, 74, 110), (47, 127, 122), (150, 196, 96), (255, 232, 140))  # lighter at each step, so it reads in gray
SIDE, LEFT, TOP, BOTTOM, RIGHT = 340, 66, 56, 56, 22
MOST_NUMBERED = 14  # bins across, beyond which counts do not fit


def table(maps: Sequence[BinCounts]) -> str:
    first, out = maps[0], io.StringIO()
    writer, totals = csv.writer(out, lineterminator="\n"), [each.total for each in maps]
    axes = [(as_text(metric.name), metric.bin_edges(first.bins)) for metric in (first.x, first.y)]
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


def as_text(name: str) -> str:
    """A spreadsheet would take these for a formula."""
    return "'" * name.lstrip().startswith(("=", "+", "-", "@")) + printable(name)


def heat(count: int, own: BinCounts, hottest: float) -> tuple[str, bool]:
    """A bin's color, and whether that is light. The square root keeps rare bins in sight."""
    along = math.sqrt(count / own.total / hottest) * (len(HEAT) - 1)
    step = min(int(along), len(HEAT) - 2)
    mixed = (round(a + (b - a) * (along - step)) for a, b in zip(HEAT[step], HEAT[step + 1], strict=True))
    return f"#{bytes(mixed).hex()}", along > 1.4


def tick(edge: float) -> str:
    return "∞" if edge == math.inf else f"{edge:.3g}" if abs(edge) < 999.5 else f"{edge:.0f}"


def words(x: float, y: float, text: str, fill: str, size: float, more: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{fill}" font-size="{size:.0f}" {more}>{escape(printable(text))}</text>'


def picture(maps: Sequence[BinCounts]) -> str:
    step, hottest = LEFT + SIDE + RIGHT, max(each.peak_share for each in maps)
    width, height = step * len(maps), TOP + SIDE + BOTTOM + 24 * (len(maps) > 1)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" width="{width}"'
        f' height="{height}" font-family="DejaVu Sans, Verdana, sans-serif">',
        f"<title>{escape(maps[0].summary(*maps[1:]))}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{NIGHT}"/>',
    ]
    for index, each in enumerate(maps):
        parts += [f'<g transform="translate({index * step + LEFT} {TOP})">', *plot(each, index, hottest), "</g>"]
    if len(maps) > 1:
        parts.append(words(width / 2, height - 14, maps[0].summary(maps[1]).rpartition("\n")[2], TEXT, 13))
    return "\n".join([*parts, "</svg>"])


def plot(own: BinCounts, index: int, hottest: float) -> Iterator[str]:
    side = SIDE / own.bins
    yield words(SIDE / 2, -32, own.title if len(own.title) < 48 else own.title[:46] + "…", TEXT, 14)
    reach = f"{own.total:,} in {len(own.counts)} bins; {own.peak_share:.0%} in the fullest"
    yield words(SIDE / 2, -12, reach, DIM, 12)
    yield f'<rect width="{SIDE}" height="{SIDE}" fill="{EMPTY}"/>'
    for (x, y), count in sorted(own.counts.items()):
        (fill, light), left, top = heat(count, own, hottest), x * side, SIDE - (y + 1) * side
        yield (
            f'<g data-bin="{index} {x} {y}"><title>{count:,} at {escape(printable(own.bin_bounds((x, y))))}</title>'
            f'<rect x="{left:.2f}" y="{top:.2f}" width="{side * 0.96:.2f}" height="{side * 0.96:.2f}" fill="{fill}"/>'
        )
        if own.bins <= MOST_NUMBERED:
            size = min(13, 1.4 * side / len(str(count)))
            yield words(left + side * 0.48, top + side / 2 + size / 3, str(count), NIGHT if light else TEXT, size)
        yield "</g>"
    across, up = own.x.bin_edges(own.bins), own.y.bin_edges(own.bins)
    for edge in sorted({round(own.bins * part / 5) for part in range(6)}):
        yield words(edge * side, SIDE + 17, tick(across[edge]), DIM, 11)
        yield words(-7, SIDE - edge * side + 4, tick(up[edge]), DIM, 11, 'text-anchor="end"')
    yield words(SIDE / 2, SIDE + 40, own.x.name, TEXT, 14)
    yield words(-SIDE / 2, -46, own.y.name, TEXT, 14, 'text-anchor="middle" transform="rotate(-90)"')


def text(maps: Sequence[BinCounts], color: bool) -> str:
    """Each row and column is labeled with its lower edge."""
    lines, hottest = list[str](), max(each.peak_share for each in maps)
    for own in maps:
        across, up = ([tick(edge) for edge in metric.bin_edges(own.bins)[:-1]] for metric in (own.x, own.y))
        wide, lead = 1 + max(map(len, [*across, *map(str, own.counts.values())])), max(map(len, up))
        lines.append(printable(f"{own.y.name} ↑   {own.title}").rstrip())
        for y in reversed(range(own.bins)):
            cells = (cell(own.counts.get((x, y), 0), own, hottest, wide, color) for x in range(own.bins))
            lines.append(f"{up[y].rjust(lead)} │{''.join(cells)}")
        lines.append(f"{' ' * lead} └{'─' * wide * own.bins}")
        lines += [f"{' ' * lead}  {''.join(edge.rjust(wide) for edge in across)}  {printable(own.x.name)} →", ""]
    return "\n".join([*lines, maps[0].summary(*maps[1:])])


def cell(count: int, own: BinCounts, hottest: float, wide: int, color: bool) -> str:
    shown = str(count or "·").rjust(wide)
    if not (color and count):
        return shown
    fill, light = heat(count, own, hottest)
    return f"\x1b[{30 if light else 97};48;2;{';'.join(map(str, bytes.fromhex(fill[1:])))}m{shown}\x1b[0m"
