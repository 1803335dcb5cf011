"""The `convert` command."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Annotated, Any

import typer

from puzzlesmith.generators.packs.fingerprint_set import FingerprintSet
from puzzlesmith.generators.workers.pools import in_order
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps, strip
from puzzlesmith.puzzles.formats.conversion import OWN, format_names, labels_lost, readable, writer_for
from puzzlesmith.puzzles.formats.players_copy import HARMLESS
from puzzlesmith.puzzles.loading import rule_set_named
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.puzzle import DERIVED_KEYS
from puzzlesmith.puzzles.splits import SPLITS, split_of
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.cnf import CNF, to_cnf
from puzzlesmith.solvers.datasets import DATASET, to_entry
from puzzlesmith.solvers.players_copy import players_copy

from .. import dataset_files
from ..console import Status, UsageError, plural, say
from ..flags import Files, Force, Jobs, OutputFile, Pick, RuleSet, Split, Timeout
from ..in_place import refuse_losses
from ..inputs import Inputs
from ..output import Output, refuse_picture_name

FORMATS = (*format_names(), DATASET, CNF)
MAX_NAMED = 12  # in a note


def command(
    files: Files,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of: {', '.join(FORMATS)}.")] = OWN,
    output: OutputFile = "-",
    stripping: Annotated[bool, typer.Option("--strip", help="A players' copy, which gives no answer away.")] = False,
    traces: Annotated[bool, typer.Option("--traces", help="Give each entry of a dataset a worked solution.")] = False,
    layout: dataset_files.Layout = None,
    answers: dataset_files.Answers = None,
    several: dataset_files.Several = None,
    measures: dataset_files.Measures = None,
    split: Split = None,
    pick: Pick = None,
    rules: RuleSet = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Write puzzles in another format. One that the format cannot hold is refused, with status 2."""
    to, inputs, notes = Field(to, "format").word(FORMATS), Inputs(files, rules, pick), dict[str, dict[str, None]]()
    split = split and Field(split, "split").word(SPLITS)
    if traces and (to != DATASET or stripping):
        raise UsageError("--traces needs --to dataset, and cannot go with --strip")
    asked: dict[str, Any] = {"layout": layout, "answers": answers, "several": several, "measures": measures}
    if (asked := {name: value for name, value in asked.items() if value is not None}) and to != DATASET:
        raise UsageError(f"--{next(iter(asked))} needs --to dataset")
    folder = dataset_files.PictureFolder(output, force) if layout == "picture" else None
    refuse_picture_name(output := folder.metadata if folder else output)
    wanted: Iterator[Puzzle] = (puzzle for puzzle in inputs if not split or split_of(puzzle.fingerprint) == split)
    if to == DATASET:
        wanted = with_distinct_ids(wanted, notes.setdefault("these ids were taken, so a fingerprint is added:", {}))
    if to == CNF:
        if len(first := list(islice(wanted, 2))) > 1:
            raise UsageError("a formula holds one puzzle; choose it with --pick")
        wanted = iter(first)
    work = partial(converted, to, stripping, asked | {"trace": traces}, timeout)
    out = Output(output, force, files, in_place=to != CNF and pick is None)
    if out.is_an_input:
        refuse_losses(output, partial(lost_of, to, stripping, split, rules))
    with out, closing(in_order(work, wanted, jobs)) as results:
        for result in results:
            if isinstance(result, PuzzleError):
                inputs.reject(result)
                continue
            text, lost = result
            text = folder.with_picture_written(text, out.lines + 1) if folder else text
            out.write("\n" * ("\n" in text and out.lines > 0) + text)
            for why, labels in lost.items():
                notes.setdefault(why, {}).update(dict.fromkeys(labels))
        out.spoiled = inputs.errors > 0
    for why in filter(notes.get, notes):
        more = len(notes[why]) - MAX_NAMED
        say(f"note: {why} {', '.join(list(notes[why])[:MAX_NAMED])}" + f" and {more:,} more" * (more > 0))
    if inputs.errors:
        if output != "-":
            say(f"{plural(inputs.errors, 'error')}: {out.outcome(plural(out.lines, 'puzzle'))}")
        raise typer.Exit(Status.BAD_INPUT)
    if not out.lines:
        raise UsageError(f"no puzzle there is of the {split} split, so nothing was written")


def with_distinct_ids(puzzles: Iterable[Puzzle], renamed: dict[str, None]) -> Iterator[Puzzle]:
    """Yield the puzzles with no two ids alike, since replies go by id. New ids are added to `renamed`."""
    taken = FingerprintSet()
    for position, puzzle in enumerate(puzzles, 1):
        name = puzzle.id or puzzle.source
        if name in taken:
            name = f"{name}-{puzzle.fingerprint.partition(':')[2][:10]}"
            name += f"-{position}" * (name in taken)
            renamed[name] = None
        taken.add(name)
        yield puzzle.with_labels(id=name) if name != (puzzle.id or puzzle.source) else puzzle


def lost_of(to: str, stripping: bool, split: str | None, rules: str | None, _: int, puzzle: Puzzle) -> list[str]:
    """Return what the file that is written would lack of this puzzle."""
    if split and split_of(puzzle.fingerprint) != split:
        return ["puzzle"]
    changed = puzzle.with_rules(rule_set_named(rules)) if rules else puzzle
    changed = strip(changed) if stripping else changed
    if to == DATASET:
        return labels_lost(puzzle, OWN, changed.with_labels(notes="", extras={}))
    return labels_lost(puzzle, to, changed)


def converted(
    to: str, stripping: bool, asked: dict[str, Any], timeout: float, puzzle: Puzzle
) -> tuple[str, dict[str, list[str]]] | PuzzleError:
    """Return the puzzle's text, and the notes to give: each a beginning, with the words that complete it."""
    own = ["notes"] * bool(puzzle.notes) + [key for key in puzzle.extras if key not in (*DERIVED_KEYS, *HARMLESS)]
    notes = {"in case they tell an answer, the copy is also without": own} if stripping else {}
    try:
        puzzle = players_copy(puzzle, timeout) if stripping else puzzle
        if to == CNF:
            return to_cnf(puzzle, timeout=timeout), notes
        if to != DATASET:
            text = dumps(puzzle, to)
            notes[f"the {to} format holds the puzzles, but not their"] = labels_lost(puzzle, to)
            if to != OWN and (caution := writer_for(puzzle, to).caution(puzzle)):
                notes[f"{caution}; check"] = [puzzle.id or puzzle.source]
            return text, notes
        entry = to_entry(puzzle, **asked, timeout=timeout)
        if stripping:
            record = dumps(puzzle.with_labels(id=entry["metadata"]["id"]))
            entry["metadata"]["puzzle"] = record
            del entry["answer"]
        return readable(json_line(entry), puzzle), notes
    except PuzzleError as error:
        return error
    except TimeoutError as error:
        return puzzle.input_error(f"{error}; raise --timeout")
