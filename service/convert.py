"""The `convert` command."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps, strip
from puzzlesmith.puzzles.conversion import OWN, format_names, labels_lost
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.puzzle import DERIVED_KEYS
from puzzlesmith.puzzles.records import json_line
from puzzlesmith.puzzles.splits import SPLITS, split_of
from puzzlesmith.puzzles.stripping import HARMLESS
from puzzlesmith.solvers.datasets import DATASET, to_entry
from puzzlesmith.solvers.verdicts import DEFAULT_TIMEOUT
from puzzlesmith.solvers.workers import in_order

from .console import Status, UsageError, plural, say
from .flags import Files, Force, Jobs, OutputFile, RuleSet, Split, Timeout
from .inputs import Inputs
from .output import Output, refuse_picture_name

FORMATS = (*format_names(), DATASET)


def command(
    files: Files,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of: {', '.join(FORMATS)}.")] = OWN,
    output: OutputFile = "-",
    stripping: Annotated[bool, typer.Option("--strip", help="A players' copy, which gives no answer away.")] = False,
    traces: Annotated[bool, typer.Option("--traces", help="Give each entry of a dataset a worked solution.")] = False,
    split: Split = None,
    rules: RuleSet = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Write puzzles in another format. One that the format cannot hold is refused, with status 2."""
    to, inputs, notes = Field(to, "format").word(FORMATS), Inputs(files, rules), dict[str, dict[str, None]]()
    split = split and Field(split, "split").word(SPLITS)
    if traces and (to != DATASET or stripping):
        raise UsageError("--traces needs --to dataset, and cannot go with --strip")
    refuse_picture_name(output)
    wanted = (puzzle for puzzle in inputs if not split or split_of(puzzle.fingerprint) == split)
    work = partial(converted, to, stripping, traces, timeout)
    with Output(output, force) as out, closing(in_order(work, wanted, jobs)) as results:
        for result in results:
            if isinstance(result, PuzzleError):
                inputs.reject(result)
                continue
            text, lost = result
            out.write("\n" * ("\n" in text and out.lines > 0) + text)
            for why, labels in lost.items():
                notes.setdefault(why, {}).update(dict.fromkeys(labels))
        out.spoiled = inputs.errors > 0
    for why in filter(notes.get, notes):
        say(f"note: {why} {', '.join(notes[why])}")
    if inputs.errors:
        if output != "-":
            say(f"{plural(inputs.errors, 'error')}: {out.outcome(plural(out.lines, 'puzzle'))}")
        raise typer.Exit(Status.BAD_INPUT)
    if not out.lines:
        raise UsageError(f"no puzzle there is of the {split} split, so nothing was written")


def converted(
    to: str, stripping: bool, traces: bool, timeout: float, puzzle: Puzzle
) -> tuple[str, dict[str, list[str]]] | PuzzleError:
    """And the labels that it loses, by the words that say why."""
    own = ["notes"] * bool(puzzle.notes) + [key for key in puzzle.extras if key not in (*DERIVED_KEYS, *HARMLESS)]
    lost = {"in case they tell an answer, the copy is also without": own} if stripping else {}
    puzzle = strip(puzzle) if stripping else puzzle
    try:
        if to != DATASET:
            return dumps(puzzle, to), lost | {
                f"the {to} format holds the puzzles, but not their": labels_lost(puzzle, to)
            }
        entry = to_entry(puzzle, trace=traces, timeout=timeout)
    except PuzzleError as error:
        return error
    if stripping:
        entry = {"question": entry["question"], "metadata": entry["metadata"] | {"puzzle": dumps(puzzle)}}
    return json_line(entry), lost
