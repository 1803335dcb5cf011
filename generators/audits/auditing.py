"""The public `audit`, and the checks that it runs on each record."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from puzzlesmith.puzzles import Fault, Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.loading import records_in
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.files import Source
from puzzlesmith.puzzles.puzzle import TARGET, Answer, Unchecked
from puzzlesmith.puzzles.worlds import World
from puzzlesmith.solvers import Verdict, verify
from puzzlesmith.solvers import registry as solving
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT, Budget, OutOfBudget
from puzzlesmith.solvers.difficulty import difficulty_of
from puzzlesmith.solvers.efforts import effort_of

from ..certificates import FIXED
from ..packs.fingerprint_set import FingerprintSet
from ..packs.plans import VERSION
from ..registry import FAMILIES
from ..workers.jobs import jobs_for
from ..workers.pools import in_order
from .entries import entry_faults
from .proof_files import ProofFiles, ProofFolder, proof_faults
from .series import follows, position_in_series, series_faults


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One record's audit. `passed` is None if nothing was found wrong before the time ran out.

    `checked` names the checks that it passed, and `unchecked` what was taken on trust. `proof` is the path of its
    formula and proof, without their endings; `proof_written` says that this audit wrote them, and so did not find them
    there. `proof_version` is the version that wrote the formula, if not this one. `error` says why a record could not
    be read.
    """

    id: str
    family: str | None
    passed: bool | None
    faults: tuple[Fault, ...] = ()
    checked: tuple[str, ...] = ()
    error: str | None = None
    unchecked: tuple[Fault, ...] = ()
    proof: str | None = None
    proof_written: bool = False
    proof_version: str | None = None

    @property
    def clues_on_trust(self) -> int:
        """Return the number of clues that its certificate marks as fixed, and so does not show to be needed."""
        return sum(len(each.places) for each in self.unchecked if each.code == FIXED)

    def to_json(self) -> dict[str, Any]:
        """Return the object that `audit --json` prints."""
        always = {"id": self.id, "family": self.family, "passed": self.passed, "checked": list(self.checked)}
        lists = {key: [fault.to_json() for fault in getattr(self, key)] for key in ("faults", "unchecked")}
        keys = "proof", "proof_written", "proof_version", "error"
        optional = {key: value for key in keys if (value := getattr(self, key))}
        return always | lists | {"clues_on_trust": self.clues_on_trust} | optional


class Task(NamedTuple):
    """One record to audit, with the files of its proof if it is to have one."""

    puzzle: Puzzle | World | PuzzleError
    proof: ProofFiles | None
    may_repeat: bool = False
    before: Puzzle | None = None  # the puzzle before it in its series, if the files have that just before it


def audit(
    *sources: Source,
    proofs: str | os.PathLike[str] | None = None,
    force: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int = 1,
    cluster: str | None = None,
) -> Generator[Finding, None, None]:
    """Yield a finding for each record of these files, in order.

    With `proofs`, a folder, each panel and riddle has a formula and a proof there. Those that are there already
    are checked as they stand, unless `force` is given; any others are written, and then checked.
    """
    seen, workers = FingerprintSet(), jobs_for(jobs, cluster)
    folder = None if proofs is None else ProofFolder(Path(proofs) if cluster is None else Path(proofs).absolute())
    work = partial(audit_record, force=force, timeout=timeout)
    with (
        closing(folder) if folder else nullcontext(),
        closing(in_order(work, tasks(sources, folder), workers)) as results,
    ):
        for finding, fingerprint, source in results:
            if fingerprint in seen:
                repeat = Fault(
                    "puzzle-repeated", (), f"up to turning and renaming, it is the same as {seen.get(fingerprint)}"
                )
                finding = replace(finding, passed=False, faults=(*finding.faults, repeat))
            elif fingerprint:
                seen.add(fingerprint, source)
            yield finding


def tasks(sources: tuple[Source, ...], folder: ProofFolder | None) -> Iterator[Task]:
    """Yield a task for each record. Given a folder, each puzzle that has an encoding is assigned proof files."""
    last = None
    for position, (found, in_world) in enumerate(records_and_world_puzzles(sources), 1):
        if not isinstance(found, Puzzle):
            yield Task(found, None)
            continue
        proof = folder.files_for(found, position) if folder and solving.family_of(found).encoding else None
        yield Task(found, proof, in_world, last if last and follows(last, found) else None)
        last = found


def records_and_world_puzzles(sources: tuple[Source, ...]) -> Iterator[tuple[Puzzle | World | PuzzleError, bool]]:
    """Yield each record, and after a world its puzzles, each with whether it is part of a world.

    A world's puzzles may repeat, since there are few riddles of level 1.
    """
    for found in (each for source in sources for each in records_in(source)):
        yield found, False
        if isinstance(found, World):
            yield from ((puzzle, True) for puzzle in found.puzzles)


def audit_record(task: Task, force: bool, timeout: float | None) -> tuple[Finding, str, str]:
    """Audit one record. Return its finding, its fingerprint ("" if it may repeat) and its source."""
    record = task.puzzle
    if isinstance(record, PuzzleError):
        name = record.id or record.source
        return Finding(id=name, family=record.family or None, passed=False, error=str(record)), "", ""
    if isinstance(record, World):
        from ..worlds.claims import false_claims  # it imports numpy and shapely

        return finding_from(record.source, "world", [("world", chain(record.check(), false_claims(record)))]), "", ""
    was_there = task.proof is not None and task.proof.exist() and not force
    finding = finding_from(
        record.id or record.source, record.family, checks(record, task, force, Budget(seconds=timeout))
    )
    if task.proof and "proof" in finding.checked:
        version = None if (writer := task.proof.version()) == VERSION else writer
        finding = replace(finding, proof=str(task.proof.stem), proof_written=not was_there, proof_version=version)
    return finding, "" if task.may_repeat else record.fingerprint, record.source


def finding_from(id: str, family: str, named_checks: Iterable[tuple[str, Iterator[Fault]]]) -> Finding:
    """Run the checks in turn, and return their finding. One that takes text on trust neither passes nor fails."""
    faults, unchecked, checked, finished = list[Fault](), list[Fault](), list[str](), True
    try:
        for name, found in named_checks:
            before, unread = len(faults), False
            try:
                for fault in found:
                    (unchecked if isinstance(fault, Unchecked) else faults).append(fault)
                    unread |= name in ("inscriptions", "entry", "series")
            except PuzzleError as error:
                faults.append(Fault("record-malformed", (), str(error)))
            except SolverFault as error:
                faults.append(Fault("solver-fault", (), f"{error}; this is a bug in the family's code"))
            if len(faults) == before and not unread:
                checked.append(name)
            if faults and name in ("solution", "unique"):
                break  # the later checks assume that this is the only solution
    except OutOfBudget:
        finished = False
    return Finding(
        id=id,
        family=family,
        passed=False if faults else finished or None,
        faults=tuple(faults),
        checked=tuple(checked),
        unchecked=tuple(unchecked),
    )


def checks(puzzle: Puzzle, task: Task, force: bool, budget: Budget) -> Iterator[tuple[str, Iterator[Fault]]]:
    """Yield the name and the faults of each check that applies to the puzzle."""
    record, solution = Field(dict(puzzle.extras)), puzzle.solution or ()
    yield "solution", solution_faults(puzzle, budget)
    yield "unique", uniqueness_faults(puzzle, budget)
    if puzzle.has_own_words():
        yield "inscriptions", solving.family_of(puzzle).word_faults(puzzle)
    if record["fingerprint"].present:
        stale = Fault("fingerprint-stale", (), "the puzzle has been changed since its fingerprint was made")
        yield "fingerprint", iter([stale] if record["fingerprint"].value != puzzle.fingerprint else [])
    # A generated puzzle must bring its certificate. A hand-made one claims only its solution.
    if record["certificate"].present or record["origin"].present:
        yield "certificate", certificate_faults(puzzle, solution, record["certificate"], budget)
    if record["difficulty"].present:
        yield "difficulty", grade_faults(puzzle, solution, record["difficulty"], budget)
    if record[TARGET].present and (best := puzzle.total_score(solution)) is not None:
        wrong_target = Fault("target-false", (), f"the score to reach is {best}, and not as stated")
        yield "target", iter([wrong_target] if record[TARGET].value != best else [])
    if puzzle.dataset_entry:
        yield "entry", entry_faults(puzzle, solution, budget)
    if position_in_series(puzzle) > 1:
        yield "series", series_faults(task.before, puzzle)
    if task.proof:
        yield "proof", proof_faults(puzzle, solution, task.proof, force, budget)


def certificate_faults(puzzle: Puzzle, solution: Answer, certificate: Field, budget: Budget) -> Iterator[Fault]:
    yield from FAMILIES[puzzle.family].for_puzzle(puzzle).false_claims(puzzle, solution, certificate, budget)


def solution_faults(puzzle: Puzzle, budget: Budget) -> Iterator[Fault]:
    if puzzle.solution is None:
        yield Fault("solution-missing", (), "the record has no solution to check; to solve it, use verify")
    for fault in puzzle.solution_faults(budget.check) or ():
        yield Fault("solution-wrong", fault.places, fault.message)


def uniqueness_faults(puzzle: Puzzle, budget: Budget) -> Iterator[Fault]:
    """Yield a fault unless every engine, whichever the certificate names, finds only the stated solution.

    The quickest engine goes first.
    """
    family, solution = solving.family_of(puzzle), puzzle.solution or ()
    for engine in sorted(family.engines(), key=lambda name: name != family.quickest):
        report = verify(puzzle, engine=engine, timeout=max(budget.seconds_left, 0))
        if report.solution_valid is False:
            yield Fault("solution-wrong", (), report.faults[0].message)
        elif report.verdict == Verdict.MULTIPLE:
            other = next(each for each in report.solutions if not puzzle.is_same_solution(solution, each))
            yield Fault("not-unique", (), f"the {engine} engine finds another solution: {puzzle.answer_text(other)}")
        elif report.verdict == Verdict.UNKNOWN:
            raise OutOfBudget
        elif puzzle.is_same_solution(solution, report.solutions[0]):
            continue
        else:
            raise SolverFault(f"the {engine} engine missed the puzzle's own solution")
        return
    yield from family.trusted_clauses(puzzle, budget)


def grade_faults(puzzle: Puzzle, solution: Answer, stated: Field, budget: Budget) -> Iterator[Fault]:
    """Yield a fault if grading the puzzle again does not give the stated grade and score."""
    found = difficulty_of(puzzle, solution, budget)
    if (stated["grade"].value, stated["score"].value) != (found.grade, found.score):
        yield Fault("difficulty-false", (), f"it is {found.grade} with a score of {found.score}, and not as stated")
    if stated["effort"].present and stated["effort"].value != (effort := effort_of(puzzle, solution, budget)):
        cause = f"this version gives it an effort of {effort}, so the stated one is taken on trust"
        yield Unchecked("effort-differs", ("difficulty.effort",), cause)
