"""The `repair` command."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Annotated

import typer

from puzzlesmith.generators import Repair, repair
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.formats.conversion import OWN, labels_lost
from puzzlesmith.puzzles.loading import rule_set_named
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import Status, UsageError, plural, say, wants_color, worst
from ..flags import AsJson, Files, Force, Lock, Pick, RuleSet, Timeout, locks_in
from ..in_place import refuse_losses
from ..inputs import Inputs, is_named, read_answer
from ..output import Output, refuse_picture_name

NONE_FOUND = {Status.FAILED: "no repair was found", Status.UNDECIDED: "out of time: raise --timeout"}


def command(
    files: Files,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write each puzzle with its best repair; .txt is text."),
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="ANSWER", help="The answer to keep. Default: the record's solution.")
    ] = None,
    lock: Lock = None,
    count: Annotated[int, typer.Option("--count", "-n", min=1, metavar="N", help="Suggestions for each.")] = 3,
    as_json: AsJson = False,
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    rules: RuleSet = None,
    force: Force = False,
) -> None:
    """Suggest small edits that make a puzzle unique, the smallest first.

    The exit status is the first that applies: 2 for bad input, 1 if a puzzle has no repair, 3 if the time ran
    out, else 0. With -o, a puzzle that has no repair is written as it was.
    """
    if output == "-" and as_json:
        raise UsageError("-o - and --json would both write to standard output")
    refuse_picture_name(output or "")
    if output not in (None, "-"):
        Output(str(output), force, [answer])
    intended, locked = None if answer is None else read_answer(answer), locks_in(lock)
    inputs, statuses = Inputs(files, rules, pick), set[Status]()
    form = "text" if (output or "").lower().removesuffix(".gz").endswith(".txt") else OWN
    lost: dict[str, None] = {}
    with ExitStack() as stack:
        pack = None if output is None else stack.enter_context(Output(output, force, files, in_place=True))
        out = stack.enter_context(Output("-", False, files))
        if pack and pack.is_an_input:
            refuse_losses(pack.name, partial(lost_of, form, pick, rules))
        for puzzle in inputs:
            try:
                try:
                    found = repair(puzzle, answer=intended, locked=locked, count=count, timeout=timeout)
                    status = Status.OK if found else Status.FAILED
                except TimeoutError:
                    found, status = [], Status.UNDECIDED
                if pack:
                    lost.update(dict.fromkeys(labels_lost(found[0].puzzle if found else puzzle, form)))
                    pack.write(
                        "\n" * (form != OWN and pack.lines > 0) + dumps(found[0].puzzle if found else puzzle, form)
                    )
            except PuzzleError as error:
                inputs.reject(error if error.source else puzzle.input_error(str(error)))
                continue
            statuses.add(status)
            name = puzzle.id or puzzle.source
            if as_json:
                told = {"id": name, "family": puzzle.family, "complete": status != Status.UNDECIDED}
                out.write(json.dumps(told | {"repairs": [each.to_json() for each in found]}))
            elif output != "-":
                out.write("\n".join(in_words(name, puzzle, found, status)))
            elif not found:
                say(f"{name}: {NONE_FOUND[status]}")
        if pack:
            pack.spoiled = inputs.errors > 0
    if lost:
        say(f"note: the {form} format holds the puzzles, but not their {', '.join(lost)}")
    if inputs.errors and pack and output != "-":
        say(f"{plural(inputs.errors, 'error')}: {pack.outcome(plural(pack.lines, 'puzzle'))}")
    raise typer.Exit(Status.BAD_INPUT if inputs.errors else worst(statuses))


def lost_of(form: str, pick: str | None, rules: str | None, position: int, puzzle: Puzzle) -> list[str]:
    """Return what the file that is written would lack of this puzzle, beside the clues that a repair takes away."""
    if pick is not None and not (is_named(puzzle, pick) or pick == str(position)):
        return ["puzzle"]
    return labels_lost(puzzle, form, puzzle.with_rules(rule_set_named(rules)) if rules else puzzle)


def in_words(name: str, puzzle: Puzzle, found: list[Repair], status: Status) -> Iterator[str]:
    if not found or not found[0].edits:
        yield printable(f"{name}: {'unique already' if found else NONE_FOUND[status]}")
        return
    yield printable(f"{name}: {plural(len(found), 'repair')}")
    for rank, each in enumerate(found, 1):
        solution = printable(puzzle.answer_text(each.puzzle.solution or ()))
        yield f"  {rank}. {plural(len(each.edits), 'edit')}, for the solution {solution}"
        yield from (f"       {printable(edit)}" for edit in each.edits)
    best = found[0]
    yield f"\nAfter the first:\n{family_of(puzzle).overlay_text(best.puzzle, best.overlay(), wants_color())}\n"
