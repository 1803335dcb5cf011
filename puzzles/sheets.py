"""Many puzzles in one picture: an HTML contact sheet, or an SVG."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TypeAlias

from .errors import printable
from .puzzle import Answer, Puzzle

Shown: TypeAlias = tuple[Puzzle, Answer | None]

STYLE = """
:root { color-scheme: dark; }
body { margin: 0; padding: 1.5rem; background: #10181b; color: #dfeef0; font: 15px/1.4 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.4rem; overflow-wrap: anywhere; }
header p { margin: .3rem 0 0; color: #9db4b8; }
main { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1.5rem; margin-top: 1.5rem; }
figure { margin: 0; max-width: 100%; width: min-content; break-inside: avoid; }
svg { display: block; min-width: 180px; max-width: min(calc(100vw - 3rem), 900px); height: auto; }
figcaption { margin-top: .4rem; overflow-wrap: anywhere; }
figcaption small { display: block; color: #9db4b8; white-space: pre-line; }
label { display: block; cursor: pointer; }
label input { position: absolute; opacity: 0; }
label:has(:focus-visible) { outline: 2px solid #fff4c7; border-radius: 12px; }
input:checked ~ svg:first-of-type, input:not(:checked) ~ svg:last-of-type { display: none; }
@media print { body { background: none; color: #000; } }
"""


def caption(puzzle: Puzzle) -> str:
    return escape(printable(puzzle.id or puzzle.source))


def html_sheet(title: str, shown: Iterable[Shown], *, hint: str = "", revealed: bool = False) -> Iterator[str]:
    """The page's lines. A click on a puzzle that has an answer shows or hides it. There is no script."""
    title = escape(printable(title))
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>"
    yield f"<header><h1>{title}</h1><p>{escape(hint)}</p></header>\n<main>"
    for puzzle, answer in shown:
        picture = puzzle.svg()
        if answer is not None:
            box = f'<input type="checkbox" aria-label="Show the solution"{" checked" * revealed}>'
            picture = f"<label>{box}{picture}{puzzle.svg(answer)}</label>"
        notes = "\n".join(escape(printable(line)) for line in puzzle.notes.splitlines())
        yield f"<figure>{picture}<figcaption>{caption(puzzle)}<small>{notes}</small></figcaption></figure>"
    yield "</main>\n</body>\n</html>"


def svg_sheet(shown: Sequence[Shown]) -> str:
    """One puzzle's own picture, or several in rows, each in a square of the same size."""
    if len(shown) == 1:
        return shown[0][0].svg(shown[0][1])
    side, gap = 320, 16
    across = len(shown) if len(shown) < 5 else math.ceil(math.sqrt(len(shown)))
    width, height = across * (side + gap) - gap, math.ceil(len(shown) / across) * (side + gap) - gap
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">'
    ]
    for index, (puzzle, answer) in enumerate(shown):
        row, column = divmod(index, across)
        box = f' x="{column * (side + gap)}" y="{row * (side + gap)}" width="{side}" height="{side}"'
        parts.append(re.sub(r' width="[^"]*" height="[^"]*"', box, puzzle.svg(answer), count=1))
    return "\n".join([*parts, "</svg>"])
