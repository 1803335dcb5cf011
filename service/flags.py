"""The flags that several commands share."""

from __future__ import annotations

from typing import Annotated

import typer

from puzzlesmith.puzzles.files import rule_sets
from puzzlesmith.solvers.workers import MAX_JOBS

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE", help='Puzzles in any format that we read, or "-" for standard input.'),
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the output file.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, max=MAX_JOBS, metavar="N", help="Worker processes.")]
RuleSet = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME", help=f"Not each puzzle's own rules, but: {', '.join(rule_sets())}."),
]
