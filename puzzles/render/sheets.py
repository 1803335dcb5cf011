"""Many puzzles in one picture: an HTML contact sheet, or an SVG."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import TypeAlias

from ..errors import printable
from ..puzzle import Answer, Puzzle

Shown: TypeAlias = tuple[Puzzle, Answer | None]

GAP = 16
SIZE = re.compile(r' width="([\d.]+)" height="([\d.]+)"')

STYLE = """
:root { color-scheme: dark; }
body { margin: 0; padding: 1.5rem; background: #10181b; color: #dfeef0; font: 15px/1.4 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.4rem; overflow-wrap: anywhere; }
h2 { flex-basis: 100%; margin: 0; font-size: 1.15rem; overflow-wrap: anywhere; }
h2 small { display: block; color: #9db4b8; font-size: 15px; font-weight: normal; }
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
    """Yield the page's lines. A click on a puzzle that has an answer shows or hides it. There is no script."""
    return html_page(title, hint, (figure(puzzle, answer, revealed) for puzzle, answer in shown))


def figure(puzzle: Puzzle, answer: Answer | None, revealed: bool) -> str:
    picture = puzzle.svg()
    if answer is not None:
        box = f'<input type="checkbox" aria-label="Show the solution"{" checked" * revealed}>'
        picture = f"<label>{box}{picture}{puzzle.svg(answer)}</label>"
    return f"<figure>{picture}{figure_caption(puzzle)}</figure>"


def figure_caption(puzzle: Puzzle) -> str:
    notes = "\n".join(escape(printable(line)) for line in puzzle.notes.splitlines())
    return f"<figcaption>{caption(puzzle)}<small>{notes}</small></figcaption>"


def html_story(title: str, summary: str, frames: Iterable[tuple[str, Sequence[str]]]) -> Iterator[str]:
    """Yield a part of a page: pictures in order, each with the paragraphs of its text."""
    yield f"<h2>{escape(printable(title))}<small>{escape(printable(summary))}</small></h2>"
    for picture, paragraphs in frames:
        caption = "<br>".join(escape(printable(each)) for each in paragraphs)
        yield f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"


def html_page(title: str, hint: str, parts: Iterable[str]) -> Iterator[str]:
    title = escape(printable(title))
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>"
    yield f"<header><h1>{title}</h1><p>{escape(hint)}</p></header>\n<main>"
    yield from parts
    yield "</main>\n</body>\n</html>"


def svg_sheet(shown: Sequence[Shown]) -> str:
    """Return one puzzle's own picture, or several in rows, each at its own size."""
    return svg_grid([puzzle.svg(answer) for puzzle, answer in shown])


def svg_grid(pictures: Sequence[str]) -> str:
    if len(pictures) == 1:
        return pictures[0]
    across = len(pictures) if len(pictures) < 5 else math.ceil(math.sqrt(len(pictures)))
    parts, right, top = [], 0.0, 0.0
    for first in range(0, len(pictures), across):
        left = tallest = 0.0
        for picture in pictures[first : first + across]:
            width, height = map(float, SIZE.findall(picture)[0])
            parts.append(picture.replace("<svg ", f'<svg x="{left:.1f}" y="{top:.1f}" ', 1))
            left, tallest = left + width + GAP, max(tallest, height)
        right, top = max(right, left), top + tallest + GAP
    across_all, down = math.ceil(right - GAP), math.ceil(top - GAP)
    size = f'viewBox="0 0 {across_all} {down}" width="{across_all}" height="{down}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>"])
