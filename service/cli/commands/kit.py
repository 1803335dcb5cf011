"""The `kit` command."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from puzzlesmith.service.kit.folder import kit_files, sample_puzzles
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import UsageError
from ..flags import Force, Hints, Timeout
from ..inputs import Inputs
from ..output import Output, write_all


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Puzzles for the sample page. Default: one of each sort."),
    ] = None,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FOLDER", help="It is made if need be.")] = "kit",
    hints: Hints = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    force: Force = False,
) -> None:
    """Write puzzlesmith.mjs, which checks and plays puzzles in any web page, with its types and a sample page."""
    if output == "-" or Path(output).is_file():
        raise UsageError(f"{output}: the kit is several files; name a folder for them")
    puzzles = Inputs(files).all_or_exit() if files else sample_puzzles()
    texts = {str(Path(output, name)): text for name, text in kit_files(puzzles, timeout, hints=hints).items()}
    for name in texts:
        Output(name, force, files or ())
    write_all({name: text.encode(errors="replace") for name, text in texts.items()}, force)
    print(f"Wrote the kit to {output}. To see its sample page at http://localhost:8000, run:")
    print(f"  python3 -m http.server --directory {shlex.quote(output)}")
