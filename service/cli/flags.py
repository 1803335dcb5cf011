"""The flags that several commands share."""

from __future__ import annotations

import re
from typing import Annotated, Any

import typer

from puzzlesmith.generators.seeds import read_seed
from puzzlesmith.generators.workers.jobs import MAX_JOBS
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.loading import rule_sets

from .console import UsageError


def seconds(timeout: float) -> float:
    if not timeout >= 0:
        raise UsageError(f"--timeout must be a number of seconds, not {timeout}")
    return timeout


def seed_number(given: str | int) -> int:
    """Return the whole number that a --seed stands for."""
    if re.fullmatch(r"--[a-z][\w-]*(=.*)?|-[a-z]", str(given)):  # as from `--seed $UNSET --force`
        raise UsageError(f"--seed needs a value, but the flag {quote(given)} follows it")
    try:
        return read_seed(given)
    except RequestError as error:  # Typer would reword a ValueError
        raise UsageError(f"--{error}") from None


def seed_option(effect: str) -> Any:
    """Return the --seed flag, whose help ends with this sentence."""
    return typer.Option(metavar="S", parser=seed_number, help=f"A whole number, or text such as a date. {effect}")


Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE", help='Puzzles in any format that we read, or "-" for standard input.'),
]
OutputFile = Annotated[str, typer.Option("--output", "-o", metavar="FILE", help='"-" is standard output.')]
Pick = Annotated[str | None, typer.Option(metavar="ID", help="Only the puzzle with this id, or this position from 1.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", callback=seconds, help="For each puzzle; inf is no limit.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each puzzle.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the output file.")]
Hints = Annotated[bool, typer.Option("--hints", help="Give the page hints, and so the answers.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, max=MAX_JOBS, metavar="N", help="Worker processes.")]
RuleSet = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME", help=f"Not each puzzle's own rules, but: {', '.join(rule_sets())}."),
]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="BOUNDS", help='Only puzzles within these, such as "length>=0.7,regions=3..5".'),
]
Split = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only train, validation or test puzzles, by fingerprint.")
]
Seed = Annotated[int | None, seed_option("The same seed gives the same result.")]
Outputs = Annotated[
    list[str] | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="In the form of its ending; may be repeated. Default: under packs/."
    ),
]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help='Work on this Dask scheduler\'s workers; "local" starts some here.'),
]
Lock = Annotated[
    list[str] | None,
    typer.Option(metavar="WHAT", help='Clues or cells to leave alone: positions or places, as "0 3 1,2".'),
]


def locks_in(given: list[str] | None) -> list[str]:
    """Return each position or place that the --lock flags name."""
    return re.findall(r"[^\s;]+", " ".join(given or ()))
