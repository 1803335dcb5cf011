"""The `prune` command."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from puzzlesmith.generators import Item, prune
from puzzlesmith.generators.setters_pruning import NotUnique
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import Status, complain, plural, say, worst
from ..flags import Files, Force, Lock, OutputFile, Pick, RuleSet, Timeout, locks_in, seed_option
from ..inputs import Inputs
from ..output import Output, refuse_picture_name


def command(
    files: Files,
    output: OutputFile = "-",
    lock: Lock = None,
    seed: Annotated[int, seed_option("Another seed may keep other clues.")] = 0,
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    rules: RuleSet = None,
    force: Force = False,
) -> None:
    """Take the spare clues out of each puzzle, and write it with its certificate as a line of a pack.

    The exit status is the first that applies: 2 for bad input, 1 if a puzzle is not unique, 3 if the time ran out,
    else 0. Such puzzles are not written.
    """
    refuse_picture_name(output)
    inputs, statuses, locked = Inputs(files, rules, pick), set[Status](), locks_in(lock)
    with Output(output, force, files) as out:
        for puzzle in inputs:
            name = puzzle.id or puzzle.source
            try:
                item = prune(puzzle, locked=locked, seed=seed, timeout=timeout)
                out.write(dumps(item))
            except NotUnique as error:
                complain(error)
                statuses.add(Status.FAILED)
            except PuzzleError as error:
                inputs.reject(error if error.source else puzzle.input_error(str(error)))
            except TimeoutError:
                say(f"{name}: out of time: raise --timeout")
                statuses.add(Status.UNDECIDED)
            else:
                for line in summary(name, puzzle, item):
                    say(line)
        out.spoiled = bool(inputs.errors or statuses)
    if out.spoiled and output != "-":
        say(out.outcome(plural(out.lines, "puzzle")))
    raise typer.Exit(Status.BAD_INPUT if inputs.errors else worst(statuses))


def summary(name: str, puzzle: Puzzle, item: Item) -> Iterator[str]:
    """Yield how many clues are left, and then each that was taken out."""
    before, after = puzzle.clue_texts(), item.puzzle.clue_texts()
    if not before:
        yield f"{name}: unique, and it has no clues to prune"
        return
    fixed = len(item.certificate.get("fixed", ()))
    yield f"{name}: kept {len(after):,} of {plural(len(before), 'clue')}" + f", {fixed:,} of them fixed" * bool(fixed)
    yield from (f"  removed: {text}" for text in (Counter(before) - Counter(after)).elements())
