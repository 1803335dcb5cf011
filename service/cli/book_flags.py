"""The `render` command's flags for print. All but `Each` are fields of `BookOptions`, and None leaves its default."""

from __future__ import annotations

from typing import Annotated

import typer

from ..books.options import MAX_PER_PAGE, Chapters, Notes, Paper

Each = Annotated[
    bool,
    typer.Option("--each", help="Draw each puzzle and its answer for paper, as files in the folder that -o names."),
]
PaperSize = Annotated[Paper | None, typer.Option(case_sensitive=False, help="A book's paper. Default: a4.")]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="Of a book or a page. Default: the file's name.")]
Subtitle = Annotated[str | None, typer.Option(metavar="TEXT", help="For a book's title page.")]
Author = Annotated[str | None, typer.Option(metavar="TEXT", help="For a book's title page.")]
Imprint = Annotated[str | None, typer.Option(metavar="TEXT", help="For the back of that page, such as a copyright.")]
PerPage = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_PER_PAGE, metavar="N", help="At most so many puzzles. Default: 6, or 4 on small paper."
    ),
]
ChaptersBy = Annotated[
    Chapters | None,
    typer.Option(case_sensitive=False, help="What makes a book's chapters. Default: the pack's own, or else the kind."),
]
NotesWith = Annotated[
    Notes | None, typer.Option(case_sensitive=False, help="Where a book has the puzzles' notes. Default: puzzles.")
]
Grades = Annotated[bool | None, typer.Option("--grades/--no-grades", help="Whether a book has grades. Default: yes.")]
Ids = Annotated[
    bool | None, typer.Option("--ids/--no-ids", help="Whether a book ends with a list of generated ids. Default: yes.")
]
