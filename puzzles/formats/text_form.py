"""What every family's text form shares: a heading that names the family, settings, and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from ..errors import PuzzleError
from ..file_formats import Passage, TextForm
from ..pages import SETTING, Page
from ..parsing.fields import fold
from ..parsing.lines import MAX_RECORD, TOO_LARGE
from ..parsing.spreadsheets import unpadded
from ..puzzle import Puzzle
from ..registry import FAMILIES

# A panel's row that has lost its first edge begins with a square, and a clue may begin with a pad.
COMMENT = re.compile(r"#(?!\w+\s+[|x]\s|\d+\b)|//|```")
TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]*m")  # what a copy from a terminal may bring along


def heading(line: str) -> tuple[str, str] | None:
    """Return the family and the id in a heading, or None if the line is not one."""
    found = re.fullmatch(r"([a-z]+)(?:[\s:]+(.*))?", line, re.IGNORECASE)
    return (fold(found[1]), found[2] or "") if found and fold(found[1]) in FAMILIES.text_names() else None


def family_shown_by(line: str) -> str:
    """Return the family whose text form has such a line, or "". This is for a puzzle with no heading."""
    forms = ((name, FAMILIES[name].text_form) for name in FAMILIES.text_names())
    return next((name for name, form in forms if form and form.shown_by(line)), "")


def from_sheet(line: str) -> str:
    """Return a heading or setting without the commas and quotes that a spreadsheet saves around it."""
    if re.match(r"(?i)\s*notes\s*[:=] ", line):
        return line.strip()
    first, *rest = unpadded(line) or [""]
    if heading(first):
        return " ".join((first, *rest))
    keys = (
        (
            "id",
            "notes",
            "solution",
            *(key for family in map(FAMILIES.__getitem__, FAMILIES.text_names()) for key in family.keys),
        )
        if first
        else ()
    )
    key, value = found.groups() if (found := SETTING.fullmatch(first)) else (first, "")
    if fold(key) in keys and (first != key or rest):
        return f"{key}: {', '.join(filter(None, (value.strip(), *rest)))}"
    return line.strip()


def matches(line: str) -> bool:
    line = from_sheet(line)
    return bool(heading(line) or family_shown_by(line))


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Passage]:
    page = Page()
    for number, verbatim in lines:
        verbatim = TERMINAL_COLOR.sub("", verbatim).rstrip("\r\n")
        line = verbatim.strip()
        # Elsewhere commas and semicolons mean something, so only a heading is freed of them.
        if heading(plain := from_sheet(verbatim)) or holds_tables(page.family or family_shown_by(plain) or None):
            line = plain
        if found := heading(line):
            if page.family:
                yield page.first, partial(read, page)
            # Above the first heading, a title is passed over but a setting still counts.
            above = [] if page.family else [each for each in page.lines if is_setting(each[1], found[0])]
            page = Page(*found, number, above, headed=True)
        elif page.size <= MAX_RECORD:
            page.verbatim.append((number, verbatim))
            page.size += len(verbatim) + 1
            if line and not COMMENT.match(line):
                page.family, page.first = page.family or family_shown_by(line), page.first or number
                page.lines.append((number, line))
    if page.family:
        yield page.first, partial(read, page)


def prose_family(head: str) -> str:
    """Return the family that reads a puzzle as it is printed, if the file begins as one does; or ""."""
    forms = ((name, FAMILIES[name].prose_form) for name in FAMILIES.text_names())
    return next((name for name, form in forms if form and form.shown_by(head)), "")


def prose_passage(family: str, lines: Iterable[tuple[int, str]]) -> Passage:
    """Return all the lines as one puzzle. With no heading to go by, nothing could part it from another."""
    page = Page(family)
    for number, verbatim in lines:
        page.verbatim.append((number, verbatim := TERMINAL_COLOR.sub("", verbatim).rstrip("\r\n")))
        page.size += len(verbatim) + 1
        if line := verbatim.strip():
            page.first = page.first or number
            page.lines.append((number, line))
        if page.size > MAX_RECORD:
            break
    return page.first, partial(read, page, FAMILIES[family].prose_form)


def holds_tables(family: str | None) -> bool:
    form = FAMILIES[family].text_form if family else None
    return form.tabular if form else family is None


def is_setting(line: str, family: str) -> bool:
    match = SETTING.fullmatch(line)
    return bool(
        match and fold(match[1]) in ("id", "notes", "solution", *FAMILIES[family].keys, *FAMILIES[family].misplaced)
    )


def read(page: Page, form: TextForm | None = None) -> Puzzle:
    form = form or FAMILIES[page.family].text_form
    try:
        if page.size > MAX_RECORD or form is None:
            raise PuzzleError(TOO_LARGE if form else f"{page.family} puzzles have no text form")
        page.id = page.setting("id").text(page.id)
        notes, given = "\n".join(each.value for each in page.take("notes")), page.setting("solution")
        puzzle = form.read(page)
        with given.blamed():
            solution = puzzle.read_answer(given.value) if given.present else None
    except PuzzleError as error:
        error.id, error.family = page.id, page.family
        raise
    return puzzle.with_labels(id=page.id, notes=notes, solution=solution)
