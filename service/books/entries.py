"""A puzzle made ready for print: its answer proved, and its name and grade found."""

from __future__ import annotations

import re
from typing import NamedTuple

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import OutOfTime, RequestError
from puzzlesmith.puzzles.formats.players_copy import strip
from puzzlesmith.puzzles.puzzle import TARGET, Answer
from puzzlesmith.puzzles.registry import family_of, require_true_words
from puzzlesmith.puzzles.render.figures import one_line
from puzzlesmith.puzzles.render.printouts import Paragraph, Printer, Printout, Space, plain_printer
from puzzlesmith.solvers import grade, verify

from .typesetting import Warn

NO_ANSWER = Printout(captions=[Paragraph("No solution was found.")])


class Entry(NamedTuple):
    """`grade` is "" if there is none."""

    puzzle: Puzzle
    answer: Answer | None
    grade: str = ""

    @property
    def printer(self) -> Printer:
        family = family_of(self.puzzle)
        return family.printer() or plain_printer(self.puzzle.family, family.rule_texts, family.on_paper)

    @property
    def chapter(self) -> str:
        """The chapter that its record names, or ""."""
        stated = self.puzzle.extras.get("chapter")
        return one_line(str(stated)) if isinstance(stated, str | int) else ""

    @property
    def name(self) -> str:
        """Its id if a person chose that, and otherwise "". A generated id tells the seed, or repeats the chapter."""
        name = one_line(self.puzzle.id)
        is_ours = re.fullmatch(rf"{re.escape(self.puzzle.family)}-[0-9a-f]{{10}}|{re.escape(self.chapter)} \d+", name)
        return "" if is_ours or strip(self.puzzle).id != self.puzzle.id else name

    def printout(self, space: Space) -> Printout:
        return self.printer.puzzle(self.puzzle, space)

    def printed_answer(self, space: Space) -> Printout:
        return NO_ANSWER if self.answer is None else self.printer.answer(self.puzzle, self.answer, space)


def entry_for(puzzle: Puzzle, timeout: float | None, warn: Warn, *, graded: bool) -> Entry:
    """Return the puzzle with an answer that keeps its rules. Raises `PuzzleError` if its words belie its clues."""
    require_true_words(puzzle)
    name, report = puzzle.id or puzzle.source or "a puzzle", verify(puzzle, timeout=timeout)
    answer = puzzle.solution if report.solution_valid else next(iter(report.solutions), None)
    printed = "no answer" if answer is None else "one of its answers"
    if report.verdict != "unique":
        warn(f"{name} is {report.verdict}, and is printed with {printed}")
    elif report.solution_valid is False:
        warn(f"{name} states a wrong solution, and is printed with the right one")
    if puzzle.is_scored and answer is not None:
        puzzle = puzzle.with_labels(extras={**puzzle.extras, TARGET: puzzle.total_score(answer)})
    return Entry(puzzle, answer, grade_of(puzzle, timeout, warn) if graded and report.verdict == "unique" else "")


def grade_of(puzzle: Puzzle, timeout: float | None, warn: Warn) -> str:
    """Return the grade that the record states, or else one worked out now; or "" if its family has no grades."""
    match puzzle.extras.get("difficulty"):
        case {"grade": str(stated)}:
            return one_line(stated)
    try:
        return grade(puzzle, timeout=timeout).grade
    except OutOfTime:
        warn(f"{puzzle.id or puzzle.source or 'a puzzle'} is printed with no grade, since the time ran out")
    except (PuzzleError, RequestError):
        pass
    return ""
