"""The `convert` command."""

from __future__ import annotations

from typing import Annotated

import typer

from puzzlesmith.puzzles import PuzzleError, dumps
from puzzlesmith.puzzles.conversion import OWN, format_named, format_names, labels_lost

from .console import Status, plural, say
from .flags import Files, Force, OutputFile, RuleSet
from .inputs import Inputs
from .output import Output, refuse_picture_name


def command(
    files: Files,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of: {', '.join(format_names())}.")] = OWN,
    output: OutputFile = "-",
    rules: RuleSet = None,
    force: Force = False,
) -> None:
    """Write puzzles in another format. One that the format cannot hold is refused, with status 2."""
    to, inputs, lost = format_named(to), Inputs(files, rules), dict[str, None]()
    refuse_picture_name(output)
    with Output(output, force) as out:
        for puzzle in inputs:
            try:
                text = dumps(puzzle, to)
            except PuzzleError as error:
                inputs.reject(error)
                continue
            out.write("\n" * ("\n" in text and out.lines > 0) + text)
            lost.update(dict.fromkeys(labels_lost(puzzle, to)))
        out.spoiled = inputs.errors > 0
    if lost:
        say(f"note: the {to} format holds the puzzles, but not their {', '.join(lost)}")
    if inputs.errors:
        if output != "-":
            say(f"{plural(inputs.errors, 'error')}: {out.outcome(plural(out.lines, 'puzzle'))}")
        raise typer.Exit(Status.BAD_INPUT)
