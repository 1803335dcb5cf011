"""The `render` command."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import PurePath
from typing import Annotated, Any, TypeVar

import typer

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import family_of, require_true_words
from puzzlesmith.puzzles.render.sheets import Shown, html_page, html_sheet, html_story, svg_grid, svg_sheet
from puzzlesmith.service.books.book import make_book
from puzzlesmith.service.books.options import LONGEST, BookOptions
from puzzlesmith.service.kit.page import pack_page
from puzzlesmith.service.kit.page_records import PLAYABLE
from puzzlesmith.solvers import Report, verify
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from .. import book_flags, printing
from ..console import Status, UsageError, plural, say, wants_color
from ..flags import Files, Force, Hints, Pick, RuleSet, Timeout
from ..inputs import Inputs
from ..output import Output, ending_of
from ..reasons import reason_lines

T = TypeVar("T")

MAX_IN_SVG = 1000


class Picture(StrEnum):
    SVG = "svg"
    HTML = "html"
    TEXT = "text"
    SHEET = "sheet"
    PDF = "pdf"
    PNG = "png"


ENDINGS = {".svg": Picture.SVG, ".html": Picture.HTML, ".htm": Picture.HTML, ".txt": Picture.TEXT}
ENDINGS |= {".pdf": Picture.PDF, ".png": Picture.PNG}
PAGES = (Picture.HTML, Picture.SHEET)


def command(
    files: Files,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help='A .svg, .html, .pdf, .png or .txt file; "-" is the terminal.'
        ),
    ] = "-",
    to: Annotated[Picture | None, typer.Option(case_sensitive=False, help="Default: by the file's ending.")] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Draw each puzzle's solution, or find one.")] = False,
    why: Annotated[bool, typer.Option("--why", help="Mark the reason for each verdict, as verify finds it.")] = False,
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    rules: RuleSet = None,
    force: Force = False,
    hints: Hints = False,
    each: book_flags.Each = False,
    paper: book_flags.PaperSize = None,
    title: book_flags.Title = None,
    subtitle: book_flags.Subtitle = None,
    author: book_flags.Author = None,
    imprint: book_flags.Imprint = None,
    per_page: book_flags.PerPage = None,
    chapters: book_flags.ChaptersBy = None,
    notes: book_flags.NotesWith = None,
    grades: book_flags.Grades = None,
    ids: book_flags.Ids = None,
) -> None:
    """Draw puzzles: in the terminal, as SVG or PNG, as a page that plays them, or as a PDF book."""
    to = to or (Picture.SVG if each else Picture.TEXT if output == "-" else ENDINGS.get(ending_of(output)))
    if to is None:
        raise UsageError(f"{output}: pictures are .svg, .html, .pdf, .png or .txt; end the name with one of those")
    if to in (Picture.PDF, Picture.PNG):
        printing.require_typst()
    if hints and (to != Picture.HTML or solution or why):
        raise UsageError("--hints is for a page that plays: write to .html, with no --solution or --why")
    if why and to == Picture.PDF:
        raise UsageError("a book has its answers, but no reasons; draw --why as .html, .svg or .png")
    of_book: dict[str, Any] = {"title": title, "subtitle": subtitle, "author": author, "imprint": imprint, "ids": ids}
    of_book |= {"paper": paper, "per_page": per_page, "chapters": chapters, "notes": notes, "grades": grades}
    of_book = {name: value for name, value in of_book.items() if value is not None}
    if to != Picture.PDF and (stray := [name for name in of_book if name != "title" or to not in PAGES]):
        raise UsageError(f"--{stray[0].replace('_', '-')} is for a book; end the output's name with .pdf")
    names = ", ".join("Puzzles" if file == "-" else PurePath(file).name for file in files)
    book = BookOptions(**{"title": (names.partition(".")[0].strip() or names)[: LONGEST["title"]], **of_book})
    if each:
        if why or to not in (Picture.SVG, Picture.PNG) or ending_of(output) in ENDINGS:
            raise UsageError("--each fills a folder with puzzles and answers; give -o FOLDER, and --to svg or png")
        puzzles = Inputs(files, rules, pick).all_or_exit()  # a bad record would shift the others' numbers
        return printing.write_each(puzzles, output, to.value, force=force, reads=files, timeout=timeout)
    if to == Picture.HTML and (solution or why):
        to = Picture.SHEET
    inputs, answered = Inputs(files, rules, pick), solution and not why and to != Picture.PDF
    shown = ((puzzle, answer_to(puzzle, timeout) if answered else None) for puzzle in inputs)
    title = title or names
    color = output == "-" and wants_color()
    with Output(output, force, files) as out:
        if first := next(shown, None):
            every = chain([first], shown)
            reports = ((puzzle, verify(puzzle, timeout=timeout, why=True)) for puzzle, _ in every)
            if to == Picture.PDF:
                out.write_bytes(make_book((puzzle for puzzle, _ in every), book, timeout=timeout, warn=printing.warn))
            elif to == Picture.PNG:
                (picture,) = marked(reports, Picture.SVG, title, color) if why else [svg_sheet(few_enough(every))]
                out.write_bytes(printing.png(picture))
            elif to == Picture.HTML and first[0].family in PLAYABLE:
                played = (doubted(puzzle, timeout) for puzzle, _ in every)
                out.write("\n".join(pack_page(book.title, played, timeout, hints=hints)))
            else:
                for line in marked(reports, to, title, color) if why else lines_of(every, to, title, solution, color):
                    out.write(line)
        out.spoiled = inputs.errors > 0
    if inputs.errors:
        if output != "-":
            say(f"{plural(inputs.errors, 'error')}: {out.outcome('the other puzzles')}")
        raise typer.Exit(Status.BAD_INPUT)


def doubted(puzzle: Puzzle, timeout: float) -> Puzzle:
    """Return the puzzle, after a warning if it has no solution or its words are false. A setter may still try it."""
    try:
        require_true_words(puzzle)
    except PuzzleError as error:
        say(f"warning: {error}")
    if "certificate" not in puzzle.extras and verify(puzzle, timeout=timeout).verdict == "unsolvable":
        say(f"warning: {puzzle.id or puzzle.source} has no solution")
    return puzzle


def answer_to(puzzle: Puzzle, timeout: float) -> Answer | None:
    """Return its own solution even if that breaks a rule, since a setter wants to see why; else one that we find."""
    name = puzzle.id or puzzle.source
    if puzzle.solution is not None:
        try:
            puzzle.text(puzzle.solution)
            return puzzle.solution
        except PuzzleError as error:
            say(f"note: {name}: {error.cause}")
    report = verify(puzzle, timeout=timeout)
    if report.verdict != "unique":
        drawn = "one of its solutions" if report.solutions else "no solution"
        say(f"note: {name} is {report.verdict}, and is drawn with {drawn}")
    return report.solutions[0] if report.solutions else None


def marked(reports: Iterator[tuple[Puzzle, Report]], to: Picture, title: str, color: bool) -> Iterator[str]:
    if to == Picture.SHEET:
        told = ((each, r, " ".join(line.strip() for line in reason_lines(each, r))) for each, r in reports)
        stories = (html_story(r.id, r.verdict, [(r.svg(each), text)]) for each, r, text in told)
        yield from html_page(title, "", chain.from_iterable(stories))
    elif to == Picture.SVG:
        yield svg_grid([report.svg(puzzle) for puzzle, report in few_enough(reports)])
    else:
        for puzzle, report in reports:
            picture = family_of(puzzle).overlay_text(puzzle, report.overlay(puzzle), color)
            yield f"{printable(report.id)}: {report.verdict}\n{picture}\n"


def few_enough(items: Iterator[T]) -> list[T]:
    if len(some := list(islice(items, MAX_IN_SVG + 1))) > MAX_IN_SVG:
        raise UsageError(f"one picture holds at most {MAX_IN_SVG:,} puzzles; use HTML, or --pick one")
    return some


def lines_of(shown: Iterator[Shown], to: Picture, title: str, solved: bool, color: bool) -> Iterator[str]:
    if to in PAGES:
        yield from html_sheet(title, shown, hint="Click a puzzle to hide its solution." * solved, revealed=True)
    elif to == Picture.SVG:
        yield svg_sheet(few_enough(shown))
    else:
        for index, (puzzle, answer) in enumerate(shown):
            yield ("\n" * (index > 0) + f"{printable(puzzle.id or puzzle.source)}\n{puzzle.text(answer, color=color)}")
