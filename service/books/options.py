"""What a setter may choose about a book."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.facts import joined

MAX_PER_PAGE = 12
LONGEST = {"title": 200, "subtitle": 200, "author": 200, "imprint": 2000}  # in characters


class Paper(StrEnum):
    A4 = "a4"
    A5 = "a5"
    LETTER = "letter"
    TRADE = "6x9"


class Chapters(StrEnum):
    """What puzzles are grouped by. Under `PACK`, one whose record names no chapter goes by its kind."""

    PACK = "pack"
    KIND = "kind"
    GRADE = "grade"
    NONE = "none"


class Notes(StrEnum):
    """Where a puzzle's notes are printed."""

    ANSWERS = "answers"
    PUZZLES = "puzzles"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class BookOptions:
    """A choice may be given as its name, such as "a5". Raises `RequestError` for a value that makes no sense."""

    paper: Paper = Paper.A4
    title: str = "Puzzles"
    subtitle: str = ""
    author: str = ""
    imprint: str = ""  # for the back of the title page, such as a copyright line and an ISBN
    per_page: int | None = None  # at most; None is the paper's usual number
    chapters: Chapters = Chapters.PACK
    notes: Notes | None = None  # None is with the puzzles, after a warning that they may give answers away
    grades: bool = True
    ids: bool = True  # whether the last page lists the ids that no puzzle shows as its name

    def __post_init__(self) -> None:
        for name, choices in ("paper", Paper), ("chapters", Chapters), *[("notes", Notes)] * (self.notes is not None):
            if (value := getattr(self, name)) not in list(choices):
                raise RequestError(f"{name}: expected {joined(list(choices), 'or')}, not {quote(value)}")
            object.__setattr__(self, name, choices(value))
        for name, most in LONGEST.items():
            if not isinstance(value := getattr(self, name), str) or len(value) > most:
                raise RequestError(f"{name}: expected text of up to {most:,} characters, not {quote(value)}")
        if not self.title.strip():
            raise RequestError("title: a book needs one, and this is blank")
        if self.per_page is not None and (type(self.per_page) is not int or not 1 <= self.per_page <= MAX_PER_PAGE):
            raise RequestError(f"per_page: expected a number from 1 to {MAX_PER_PAGE}, not {quote(self.per_page)}")
