"""What a family puts on paper: words that a page can set as flowing text, and figures."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..puzzle import Answer
from .figures import WHITE, Figure, box, figure_of, label, one_line, shelves
from .text_width import wrapped

TYPE, LEADING, MARGIN = 10.0, 13.0, 8.0
GAP = 14.0  # between figures


class Space(NamedTuple):
    """The width and height of a page within its margins, in points. No figure should need more."""

    width: float
    height: float


class Paragraph(NamedTuple):
    """Plain text, after a `lead` in bold."""

    text: str
    lead: str = ""


class Rule(NamedTuple):
    """A part of how to play, perhaps with a small picture. A book tells its rules in the order of `rank`."""

    name: str
    text: str
    figure: Figure | None = None
    rank: int = 0


@dataclass(frozen=True, kw_only=True)
class Printout:
    """A puzzle or an answer, with its parts in the order in which they are printed.

    The `clues` are numbered from 1. The `figures` are all enlarged alike, and stand side by side where there is room.
    `captions` go under them in small type.
    """

    opening: Sequence[Paragraph] = ()
    clues: Sequence[str] = ()
    closing: Sequence[Paragraph] = ()
    figures: Sequence[Figure] = ()
    captions: Sequence[Paragraph] = ()


class Printer(NamedTuple):
    """How a family's puzzles are printed. Each function takes the puzzle first, and only `answer` may spoil it."""

    title: str  # of a chapter of them
    puzzle: Callable[[Any, Space], Printout]
    answer: Callable[[Any, Answer, Space], Printout]
    rules: Callable[[Any], Sequence[Rule]]


def plain_printer(
    family: str, rule_texts: Callable[[Any], Sequence[tuple[str, str]]], on_paper: Sequence[tuple[str, str]]
) -> Printer:
    """Return the printer for a family that has no drawings for paper, which uses those for the screen.

    `on_paper` has regular expressions, each with what replaces it in those drawings.
    """

    def figure(picture: str, scale: float) -> Figure:
        for dark, light in on_paper:
            picture = re.sub(dark, light, picture)
        return figure_of(picture, scale)

    return Printer(
        family.replace("_", " ").capitalize(),
        lambda puzzle, _: Printout(figures=[figure(puzzle.without_spoilers().svg(), 0.75)]),
        lambda puzzle, answer, _: Printout(figures=[figure(puzzle.svg(answer), 0.5)._replace(growth=1.3)]),
        lambda puzzle: [Rule(name, text) for name, text in rule_texts(puzzle)],
    )


def paragraphs_in(text: str) -> list[Paragraph]:
    return [Paragraph(line) for line in text.splitlines() if line.strip()]


def picture_of(printout: Printout, space: Space) -> str:
    """Return the whole printout as one SVG picture on white, no wider than it needs to be."""
    growth = min((min(each.growth, max(1, space.width / each.width)) for each in printout.figures), default=1)
    figures = list(shelves((each.scaled(growth) for each in printout.figures), space.width, GAP))
    has_prose = printout.opening or printout.clues
    width = max(space.width * 0.8 if has_prose else 190 * bool(printout.captions), 0, *(f.width for f in figures))
    numbered = [Paragraph(text, f"{number}.") for number, text in enumerate(printout.clues, 1)]
    rows = [
        *set_type(printout.opening, width),
        *set_type(numbered, width, indent=TYPE * (0.9 + len(str(len(numbered))) / 2)),
        *set_type(printout.closing, width),
        *(each._replace(height=each.height + 8) for each in figures),
        *set_type(printout.captions, width, anchor="middle"),
    ]
    parts, top = [], MARGIN
    for row in rows:
        parts.append(row.at(MARGIN + (width - row.width) / 2, top))
        top += row.height
    whole = width + 2 * MARGIN
    return Figure(box(0, 0, whole, top, WHITE) + "\n".join(parts), whole, top).svg()


def set_type(
    paragraphs: Iterable[Paragraph], width: float, indent: float = 0, anchor: str = "start"
) -> Iterator[Figure]:
    """Yield each paragraph as a figure. With an `indent`, its lead hangs to the left of its lines."""
    for text, lead in paragraphs:
        whole = one_line(text if indent else f"{lead} {text}")
        lines = list(wrapped(whole, width - indent, TYPE))
        left = width / 2 if anchor == "middle" else indent
        parts = [label(indent - 4, LEADING / 2, lead, TYPE, "end")] * bool(indent)
        parts += [label(left, (index + 0.5) * LEADING, line, TYPE, anchor) for index, line in enumerate(lines)]
        yield Figure("".join(parts), width, len(lines) * LEADING + 5)
