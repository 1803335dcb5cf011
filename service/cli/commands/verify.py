"""The `verify` command."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import typer

from puzzlesmith.generators.workers.jobs import jobs_for
from puzzlesmith.generators.workers.pools import in_order
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.registry import engine_names

from ..flags import AsJson, Cluster, Files, Jobs, RuleSet, Timeout
from ..verifying import Expect, verify_files


def command(
    files: Files,
    as_json: AsJson = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    max_solutions: Annotated[int | None, typer.Option(min=1, metavar="N", help="Count solutions, up to N.")] = None,
    expect: Annotated[
        Expect, typer.Option(case_sensitive=False, help="What each must be, for status 0.")
    ] = Expect.UNIQUE,
    engine: Annotated[str | None, typer.Option(metavar="NAME", help=f"One of: {', '.join(engine_names())}.")] = None,
    why: Annotated[
        bool, typer.Option("--why", help="Show the clues that conflict, where two answers differ, or spare clues.")
    ] = False,
    each_end: Annotated[
        bool, typer.Option("--each-end", help="Give each end of a panel a verdict too, which --expect is then about.")
    ] = False,
    up_to_symmetry: Annotated[
        bool, typer.Option("--up-to-symmetry", help="Count a tiling's turns and reflections as one solution.")
    ] = False,
    unique: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help="What tells a panel's solutions apart: line or regions. Default: as it says."
        ),
    ] = None,
    rules: RuleSet = None,
    answer: Annotated[
        str | None,
        typer.Option(metavar="ANSWER", help="Only judge this answer: as in the text form, as JSON, or in a file."),
    ] = None,
    jobs: Jobs = 1,
    cluster: Cluster = None,
) -> None:
    """Decide whether each puzzle has exactly one solution.

    The exit status is the first that applies: 2 for bad input, 1 if a puzzle fails --expect or its own
    solution, 3 if one is undecided, else 0.
    """
    status = verify_files(
        files,
        as_json=as_json,
        timeout=timeout,
        max_solutions=max_solutions,
        expect=expect,
        engine=engine,
        why=why,
        each_end=each_end,
        up_to_symmetry=up_to_symmetry,
        unique=unique,
        rules=rules,
        answer=answer,
        in_order=partial(in_order, jobs=jobs_for(jobs, cluster)),
    )
    raise typer.Exit(status)
