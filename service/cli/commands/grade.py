"""The `grade` command."""

from __future__ import annotations

import json
from contextlib import closing
from functools import partial
from typing import Any

import typer

from puzzlesmith.generators.workers.pools import in_order
from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.solvers import effort
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import Status, progress, say, worst
from ..flags import AsJson, Files, Jobs, Pick, RuleSet, Timeout
from ..inputs import Inputs
from ..output import Output


def command(
    files: Files,
    as_json: AsJson = False,
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    rules: RuleSet = None,
    jobs: Jobs = 1,
) -> None:
    """Give each puzzle's effort: a number that rises with how hard it is, however many solutions it has.

    A puzzle with one solution also gets its grade. That says how hard the answer is to deduce, where the effort says
    how hard it is to find by any means.

    The exit status is the first that applies: 2 for bad input; 1 if a puzzle has no solution; 3 if the time ran out;
    else 0.
    """
    inputs, statuses, untried = Inputs(files, rules, pick), set[Status](), dict[str, None]()
    with (
        Output("-", False, files) as out,
        closing(in_order(partial(graded, timeout=timeout), inputs, jobs)) as results,
        progress("Grading", None, data_on_stdout=True) as advance,
    ):
        for status, line in results:
            statuses.add(status)
            untried |= {line["family"]: None} if line.get("tried_on_players") is False else {}
            out.write(json.dumps(line) if as_json else in_words(line))
            advance()
    for family in () if as_json else untried:
        say(f"note: the efforts of {family} puzzles are computed, and have not been tried on players")
    raise typer.Exit(Status.BAD_INPUT if inputs.errors else worst(statuses))


def graded(puzzle: Puzzle, timeout: float) -> tuple[Status, dict[str, Any]]:
    """Return the puzzle's status and its line of JSON."""
    name = puzzle.id or puzzle.source
    try:
        return Status.OK, effort(puzzle, timeout=timeout).to_json() | {"id": name}
    except PuzzleError as error:
        status, cause = Status.FAILED, error.cause
    except TimeoutError as error:
        status, cause = Status.UNDECIDED, str(error)
    return status, {"id": name, "family": puzzle.family, "effort": None, "error": cause}


def in_words(line: dict[str, Any]) -> str:
    if line["effort"] is None:
        return printable(f"{line['id']}: {line['error']}")
    grade = f"; {line['grade']}, with a score of {line['score']}" if "grade" in line else ""
    grade += "; it has several solutions, and so no grade" * (line["unique"] is False)
    return printable(f"{line['id']}: effort {line['effort']}{grade}")
