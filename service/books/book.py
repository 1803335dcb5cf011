"""A book of puzzles as a PDF. This gathers its words and figures, and `book.typ` lays them out."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.resources import files
from itertools import count, islice
from typing import Any

from puzzlesmith.puzzles import from_record
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.puzzle import PuzzleLike, as_puzzle
from puzzlesmith.puzzles.render.figures import Figure, cut_to, one_line
from puzzlesmith.puzzles.render.printouts import Paragraph, Printout, Rule, paragraphs_in
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.difficulty import GRADES

from .chapters import Chapter, chapters_of, rules_of
from .entries import Entry, entry_for
from .options import BookOptions, Chapters, Notes
from .papers import SHEETS
from .typesetting import Warn, require_typst, typeset, warn_of_missing_glyphs

MAX_PUZZLES = 1000
HARD_TO_READ = 0.75  # of a figure's least size


def make_book(
    puzzles: Iterable[PuzzleLike | Mapping[str, Any]],
    options: BookOptions | None = None,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    warn: Warn = lambda _: None,
) -> bytes:
    """Return a PDF of these puzzles or records, with their rules in front and their answers at the back.

    Each puzzle is verified, and graded unless its record has a grade; `timeout` is for each of those. `warn` is told of
    whatever a setter should mend before selling the book. Raises `PuzzleError` for a bad record, or a riddle whose
    words belie its clues; and `RequestError` for no puzzles or too many, or if Typst is not installed.
    """
    require_typst()
    options, given = options or BookOptions(), list(islice(puzzles, MAX_PUZZLES + 1))
    if not 1 <= len(given) <= MAX_PUZZLES:
        raise RequestError(f"a book holds 1 to {MAX_PUZZLES:,} puzzles, and there are {'more' if given else 'none'}")
    read = [from_record(dict(each)) if isinstance(each, Mapping) else as_puzzle(each) for each in given]
    graded = options.grades or options.chapters == Chapters.GRADE
    manuscript = Manuscript(options, warn)
    data = manuscript.book([entry_for(puzzle, timeout, warn, graded=graded) for puzzle in read])
    pictures = {name: picture for picture, name in manuscript.pictures.items()}
    warn_of_missing_glyphs([json.dumps(data, ensure_ascii=False), *pictures.values()], warn)
    source, cards = (files(__package__).joinpath(name).read_text("utf-8") for name in ("book.typ", "cards.typ"))
    return typeset(source, pictures | {"cards.typ": cards}, data)


class Manuscript:
    """Turns each part of a book into the JSON that `book.typ` reads, and names a file for each picture."""

    def __init__(self, options: BookOptions, warn: Warn) -> None:
        self.options, self.sheet, self.warn = options, SHEETS[options.paper], warn
        self.pictures: dict[str, str] = {}
        self.numbers = count(1)

    def book(self, entries: list[Entry]) -> dict[str, Any]:
        options, chapters = self.options, chapters_of(entries, self.options.chapters)
        entries = [entry for chapter in chapters for entry in chapter.entries]
        rules, unnamed = rules_of(entries), [(n, each) for n, each in enumerate(entries, 1) if not each.name]
        noted = [each for chapter in chapters if not chapter.introduction for each in chapter.entries]
        if options.notes is None and any(each.puzzle.notes.strip() for each in noted):
            self.warn("notes are printed with their puzzles; if they give answers away, choose --notes answers")
        return {
            "sheet": self.sheet._replace(per_page=options.per_page or self.sheet.per_page)._asdict(),
            **{key: one_line(getattr(options, key)) for key in ("title", "subtitle", "author")},
            "running_head": self.running_head(options.title),
            "imprint": words(paragraphs_in(options.imprint)),
            "kinds": list(dict.fromkeys(one_line(entry.printer.title) for entry in entries)),
            "grades": GRADES,
            "rules": [{"title": one_line(title), "rules": list(map(self.rule, own))} for title, own in rules.items()],
            "chapters": list(map(self.chapter, chapters)),
            "ids": [(number, one_line(each.puzzle.id)) for number, each in unnamed if options.ids and each.puzzle.id],
        }

    def running_head(self, text: str) -> str:
        return cut_to(one_line(text), self.sheet.space.width * 0.8, self.sheet.type_size)

    def rule(self, rule: Rule) -> dict[str, Any]:
        figure = rule.figure and self.figure(rule.figure)
        return {"name": one_line(rule.name), "text": one_line(rule.text), "figure": figure}

    def chapter(self, chapter: Chapter) -> dict[str, Any]:
        introduction = "" if self.options.notes == Notes.NONE else chapter.introduction
        cards = [self.cards(entry, "" if introduction else entry.puzzle.notes) for entry in chapter.entries]
        return {
            "name": chapter.name,
            "running_head": self.running_head(chapter.name),
            "introduction": words(paragraphs_in(introduction)),
            "puzzles": [puzzle for puzzle, _ in cards],
            "answers": [answer for _, answer in cards],
        }

    def cards(self, entry: Entry, notes: str) -> list[dict[str, Any]]:
        """Return the next puzzle's card, and its answer's."""
        number, space = next(self.numbers), self.sheet.space
        parts = {Notes.PUZZLES: entry.printout(space), Notes.ANSWERS: entry.printed_answer(space)}
        if own := parts.get(place := self.options.notes or Notes.PUZZLES):
            parts[place] = replace(own, captions=[*own.captions, *paragraphs_in(notes)])
        if (share := min(map(self.share_that_fits, parts[Notes.PUZZLES].figures), default=1)) < HARD_TO_READ:
            self.warn(f"puzzle {number} is too large for this paper, and is shrunk to {share:.0%} of a legible size")
        heads = {"name": entry.name, "grade": entry.grade * self.options.grades}, {"name": "", "grade": ""}
        return [{"number": number, **head, **self.card(part)} for head, part in zip(heads, parts.values(), strict=True)]

    def card(self, printout: Printout) -> dict[str, Any]:
        return {
            **{key: words(getattr(printout, key)) for key in ("opening", "closing", "captions")},
            "clues": list(map(one_line, printout.clues)),
            "figures": list(map(self.figure, printout.figures)),
        }

    def share_that_fits(self, figure: Figure) -> float:
        return min(1, self.sheet.space.width / figure.width, self.sheet.space.height / figure.height)

    def figure(self, figure: Figure) -> dict[str, Any]:
        share, file = self.share_that_fits(figure), self.pictures.setdefault(figure.svg(), f"{len(self.pictures)}.svg")
        return {"file": file, "width": figure.width * share, "height": figure.height * share, "growth": figure.growth}


def words(paragraphs: Iterable[Paragraph]) -> list[dict[str, str]]:
    return [{"lead": one_line(lead), "text": one_line(text)} for text, lead in paragraphs]
