"""The `variants` command."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

import typer

from puzzlesmith.generators import RequestError
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.generators.stream import fresh_seed
from puzzlesmith.puzzles import PuzzleError, dumps
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import Status, UsageError, complain, plural, progress, say, worst
from ..flags import Files, Force, OutputFile, Pick, Timeout, seed_option
from ..inputs import Inputs
from ..output import Output, refuse_picture_name


def command(
    files: Files,
    output: OutputFile = "-",
    total: Annotated[bool, typer.Option("--total", help="Only count them, exactly.")] = False,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Draw N different ones, evenly.")] = None,
    seed: Annotated[int | None, seed_option("The same seed gives the same sample.")] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Only those proved to have one best placement.")] = False,
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    force: Force = False,
) -> None:
    """Write a number puzzle's cousins: the boards with its pieces, its groups of numbers and its best score.

    With neither --total nor --sample they are all listed, which for most puzzles would never end.
    --timeout is for a count, or for finding the next cousin.
    """
    if total and sample:
        raise UsageError("--total counts the cousins and --sample draws some; choose one")
    if seed is not None and not sample:
        raise UsageError("--seed is for --sample N")
    refuse_picture_name(output)
    inputs, statuses, out = Inputs(files, pick=pick), set[Status](), Output(output, force, files)
    if sample and seed is None:
        say(f"seed: {(seed := fresh_seed())}")
    with out, progress("Finding cousins", sample, data_on_stdout=output == "-") as advance:
        for puzzle in inputs:
            try:
                network = Network(puzzle, unique=unique, timeout=timeout)
                cousins = network.sample(sample, seed) if sample else network
                lines: Iterable[str] = [str(network.total())] if total else map(dumps, cousins)
                for line in lines:
                    out.write(line)
                    advance()
            except (PuzzleError, RequestError) as error:
                inputs.reject(error)
            except TimeoutError as error:
                complain(f"{puzzle.id or puzzle.source}: {error}")
                statuses.add(Status.UNDECIDED)
        out.spoiled = bool(statuses or inputs.errors)
    if out.spoiled and output != "-":
        say(out.outcome(plural(out.lines, "line")))
    raise typer.Exit(Status.BAD_INPUT if inputs.errors else worst(statuses))
