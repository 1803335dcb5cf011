"""The `audit` command."""

from __future__ import annotations

import json
import os
from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from puzzlesmith.generators import Finding, audit
from puzzlesmith.generators.certificates import FIXED
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..console import Status, UsageError, complain, plural, progress, say, worst
from ..flags import AsJson, Cluster, Files, Jobs, Timeout
from ..output import Output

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
    worlds, kind, trusted, unread, written = 0, "world", 0, 0, 0
    with (
        Output("-", False, files) as out,
        closing(audit(*files, proofs=proofs, force=force, timeout=timeout, jobs=jobs, cluster=cluster)) as findings,
        progress("Auditing", None, data_on_stdout=True) as advance,
    ):
        for finding in findings:
            tally[status := status_of(finding)] += 1
            worlds += finding.family == kind
            checked.update(finding.checked)
            if finding.error:
                complain(finding.error)
            trusted += finding.clues_on_trust
            written += finding.proof_written
            unread += sum(each.code != FIXED for each in finding.unchecked)
            lines = [f"{finding.id}: {OUTCOMES[status]}", *(f"  {fault}" for fault in finding.faults)]
            lines += [f"  unchecked: {each.message if each.code == FIXED else each}" for each in finding.unchecked]
            if finding.proof and os.path.basename(finding.proof) != finding.id:
                lines.append(f"  proof: {finding.proof}.cnf and .drat" + ", written anew" * finding.proof_written)
            if finding.proof_version:
                lines.append(f"  proof: version {finding.proof_version}'s, checked against its own formula")
            out.write(json.dumps(finding.to_json()) if as_json else "\n".join(map(printable, lines)))
            advance()
    if not as_json:
        outcomes = ", ".join(f"{count:,} {OUTCOMES[status].split()[0]}" for status, count in tally.most_common())
        passes = ", ".join(f"{name} {count:,}" for name, count in checked.items())
        taken = " and ".join(plural(n, noun) for n, noun in ((trusted, "fixed clue"), (unread, "text")) if n)
        say(
            f"{plural(tally.total() - worlds, 'puzzle')}{f' and {plural(worlds, kind)}' * bool(worlds)}: {outcomes}."
            + f" Checks passed: {passes}." * bool(passes)
            + f" Proofs written anew: {written:,}." * bool(written)
            + f" Unchecked, and taken on trust: {taken}." * bool(taken)
        )
    raise typer.Exit(worst(set(tally)))


def status_of(finding: Finding) -> Status:
    return (
        Status.BAD_INPUT
        if finding.error
        else {True: Status.OK, False: Status.FAILED, None: Status.UNDECIDED}[finding.passed]
    )
