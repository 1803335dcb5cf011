"""The `audit` command."""

from __future__ import annotations

import json
import os
from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from puzzlesmith.generators import Finding, audit
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.solvers.verdicts import DEFAULT_TIMEOUT

from .console import Status, UsageError, complain, plural, progress, say, worst
from .flags import AsJson, Cluster, Files, Jobs, Timeout
from .output import Output

OUTCOMES = {
    Status.OK: "passed",
    Status.FAILED: "failed",
    Status.UNDECIDED: "undecided (out of time: raise --timeout)",
    Status.BAD_INPUT: "invalid",
}


def command(
    files: Files,
    proofs: Annotated[
        str | None, typer.Option(metavar="DIR", help="Write and check a .cnf and a .drat for each panel and riddle.")
    ] = None,
    as_json: AsJson = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    jobs: Jobs = 1,
    cluster: Cluster = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write the proofs anew, rather than check those there.")
    ] = False,
) -> None:
    """Check a pack or a world again, with no trust in what made it.

    The exit status is the first that applies: 2 for bad input, 1 if a puzzle fails, 3 if one is undecided, else 0.
    """
    if proofs is not None and (not proofs or (os.path.exists(proofs) and not os.path.isdir(proofs))):
        raise UsageError(f"--proofs needs a folder, and {proofs or 'nothing'} is not one")
    tally, checked = Counter[Status](), Counter[str]()
    worlds, kind = 0, "world"
    with (
        Output("-", False) as out,
        closing(audit(*files, proofs=proofs, force=force, timeout=timeout, jobs=jobs, cluster=cluster)) as findings,
        progress("Auditing", None, data_on_stdout=True) as advance,
    ):
        for finding in findings:
            tally[status := status_of(finding)] += 1
            worlds += finding.family == kind
            checked.update(finding.checked)
            if finding.error:
                complain(finding.error)
            lines = [f"{finding.id}: {OUTCOMES[status]}", *(f"  {fault}" for fault in finding.faults)]
            out.write(json.dumps(finding.to_json()) if as_json else "\n".join(map(printable, lines)))
            advance()
    if not as_json:
        outcomes = ", ".join(f"{count:,} {OUTCOMES[status].split()[0]}" for status, count in tally.most_common())
        passes = ", ".join(f"{name} {count:,}" for name, count in checked.items())
        say(
            f"{plural(tally.total() - worlds, 'puzzle')}{f' and {plural(worlds, kind)}' * bool(worlds)}: {outcomes}."
            + f" Checks passed: {passes}." * bool(passes)
        )
    raise typer.Exit(worst(set(tally)))


def status_of(finding: Finding) -> Status:
    return (
        Status.BAD_INPUT
        if finding.error
        else {True: Status.OK, False: Status.FAILED, None: Status.UNDECIDED}[finding.passed]
    )
