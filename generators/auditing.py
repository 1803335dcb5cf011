"""Checking a pack again, with no trust in whatever made it."""

from __future__ import annotations

import os
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from puzzlesmith.puzzles import Fault, Puzzle, PuzzleError
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.files import Source, records_in
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.worlds import World
from puzzlesmith.solvers import Verdict, verify
from puzzlesmith.solvers import family as solving
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.difficulty import difficulty_of
from puzzlesmith.solvers.verdicts import DEFAULT_TIMEOUT
from puzzlesmith.solvers.workers import in_order, jobs_for

from .family import FAMILIES
from .ledger import Ledger


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One record's audit. `passed` is None if nothing was found wrong before the time ran out.

    `checked` names the checks that it passed, and `error` says why a record could not be read.
    """

    id: str
    family: str | None
    passed: bool | None
    faults: tuple[Fault, ...] = ()
    checked: tuple[str, ...] = ()
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The object that `audit --json` prints."""
        always = {"id": self.id, "family": self.family, "passed": self.passed, "checked": list(self.checked)}
        return (
            always
            | {"faults": [fault._to_json() for fault in self.faults]}
            | ({"error": self.error} if self.error else {})
        )


class Task(NamedTuple):
    puzzle: Puzzle | World | PuzzleError
    proof: Path | None  # without its ending
    may_repeat: bool = False


def audit(
    *sources: Source,
    proofs: str | os.PathLike[str] | None = None,
    force: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int = 1,
    cluster: str | None = None,
) -> Generator[Finding, None, None]:
    """A finding for each record of these files, in order.

    With `proofs`, a folder, each panel and riddle has a formula and a proof there. Those that are there already
    are checked as they stand, unless `force` is given; any others are written, and then checked.
    """
    seen, workers = Ledger(), jobs_for(jobs, cluster)
    folder = None if proofs is None else Path(proofs) if cluster is None else Path(proofs).absolute()
    work = partial(examine, force=force, timeout=timeout)
    with closing(in_order(work, tasks(sources, folder), workers)) as results:
        for finding, fingerprint, source in results:
            if fingerprint in seen:
                repeat = Fault(
                    "puzzle-repeated", (), f"up to turning and renaming, it is the same as {seen.get(fingerprint)}"
                )
                finding = replace(finding, passed=False, faults=(*finding.faults, repeat))
            elif fingerprint:
                seen.add(fingerprint, source)
            yield finding


def tasks(sources: tuple[Source, ...], folder: Path | None) -> Iterator[Task]:
    """A proof is named for its puzzle's id, as far as that makes a safe name that no other has."""
    taken = Ledger()
    for position, (found, in_world) in enumerate(unpacked(sources), 1):
        if isinstance(found, World):
            yield Task(found, None)
            continue
        name = re.sub(r"[^A-Za-z0-9_-]+", "_", found.id)[:80].strip("_-") or f"puzzle-{position}"
        while folder and (name.lower() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name)):
            name = f"{name}-{position}"
        if folder:
            taken.add(name.lower())
        yield Task(found, folder and folder / name, in_world)


def unpacked(sources: tuple[Source, ...]) -> Iterator[tuple[Puzzle | World | PuzzleError, bool]]:
    """A world is followed by its puzzles. Those may repeat, since there are few riddles of level 1."""
    for found in (each for source in sources for each in records_in(source)):
        yield found, False
        yield from ((puzzle, True) for puzzle in (found.puzzles if isinstance(found, World) else ()))


def examine(task: Task, force: bool, timeout: float | None) -> tuple[Finding, str, str]:
    """And the puzzle's fingerprint and source."""
    puzzle = task.puzzle
    if isinstance(puzzle, World):
        flaws = (*puzzle.check(), *level_faults(puzzle))
        return (
            Finding(id=puzzle.source, family="world", passed=not flaws, faults=flaws, checked=("world",) * (not flaws)),
            "",
            "",
        )
    if isinstance(puzzle, PuzzleError):
        return (
            Finding(id=puzzle.id or puzzle.source, family=puzzle.family or None, passed=False, error=str(puzzle)),
            "",
            "",
        )
    faults, checked, finished = list[Fault](), list[str](), True
    try:
        for name, found in checks(puzzle, task.proof, force, Budget(seconds=timeout)):
            before = len(faults)
            try:
                for fault in found:
                    faults.append(fault)
            except PuzzleError as error:
                faults.append(Fault("record-malformed", (), str(error)))
            except solving.SolverFault as error:
                faults.append(Fault("solver-fault", (), f"{error}; this is a bug, please report it"))
            checked += [name] * (len(faults) == before)
            if faults and name in ("solution", "unique"):
                break  # what follows is about this one solution
    except OutOfBudget:
        finished = False
    passed = False if faults else finished or None
    finding = Finding(
        id=puzzle.id or puzzle.source, family=puzzle.family, passed=passed, faults=tuple(faults), checked=tuple(checked)
    )
    return finding, "" if task.may_repeat else puzzle.fingerprint, puzzle.source


def level_faults(world: World) -> Iterator[Fault]:
    """Where a riddle says at what level it was made, its room must say the same."""
    origins = {puzzle.id: puzzle.extras.get("origin") for puzzle in world.puzzles}
    for room in world.rooms:
        options = origin.get("options") if isinstance(origin := origins.get(room.puzzle), dict) else None
        if isinstance(options, dict) and options.get("level", room.level) != room.level:
            yield Fault("level-astray", (room.id,), f"its riddle is not of level {room.level}")


def checks(puzzle: Puzzle, proof: Path | None, force: bool, budget: Budget) -> Iterator[tuple[str, Iterator[Fault]]]:
    record, solution = Field(dict(puzzle.extras)), puzzle.solution or ()
    yield "solution", solution_faults(puzzle, budget)
    yield "unique", uniqueness_faults(puzzle, budget)
    if record["fingerprint"].present:
        stale = Fault("fingerprint-stale", (), "the puzzle has been changed since its fingerprint was made")
        yield "fingerprint", iter([stale] * (record["fingerprint"].value != puzzle.fingerprint))
    # A generated puzzle must bring its certificate. A hand-made one claims only its solution.
    if record["certificate"].present or record["origin"].present:
        claims = resolve_name(FAMILIES[puzzle.family].claims)
        yield "certificate", claims(puzzle, solution, record["certificate"], budget)
    if record["difficulty"].present:
        yield "difficulty", grade_faults(puzzle, solution, record["difficulty"], budget)
    if proof and solving.FAMILIES[puzzle.family].logic:
        yield "proof", proof_faults(puzzle, solution, proof, force, budget)


def solution_faults(puzzle: Puzzle, budget: Budget) -> Iterator[Fault]:
    if puzzle.solution is None:
        yield Fault("solution-missing", (), "the record has no solution to check; to solve it, use verify")
    for fault in puzzle._own_faults(budget.check) or ():
        yield Fault("solution-wrong", fault.places, fault.message)


def uniqueness_faults(puzzle: Puzzle, budget: Budget) -> Iterator[Fault]:
    """By every engine, whichever the certificate names. The quickest goes first."""
    family = solving.FAMILIES[puzzle.family]
    for engine in sorted(family.engines, key=lambda name: name != family.quickest):
        report = verify(puzzle, engine=engine, timeout=max(budget.seconds_left, 0))
        if report.faults:
            yield Fault("solution-wrong", (), report.faults[0].message)
        elif report.verdict == Verdict.MULTIPLE:
            other = next(each for each in report.solutions if each not in puzzle._equal_answers(puzzle.solution or ()))
            yield Fault("not-unique", (), f"the {engine} engine finds another solution: {puzzle._answer_text(other)}")
        elif report.verdict == Verdict.UNKNOWN:
            raise OutOfBudget
        elif report.solutions[0] in puzzle._equal_answers(puzzle.solution or ()):
            continue
        else:
            raise solving.SolverFault(f"the {engine} engine missed the puzzle's own solution")
        return


def grade_faults(puzzle: Puzzle, solution: Answer, stated: Field, budget: Budget) -> Iterator[Fault]:
    found = difficulty_of(puzzle, solution, budget)
    if (stated["grade"].value, stated["score"].value) != (found.grade, found.score):
        yield Fault("difficulty-false", (), f"it is {found.grade} with a score of {found.score}, and not as stated")


def proof_faults(puzzle: Puzzle, solution: Answer, stem: Path, force: bool, budget: Budget) -> Iterator[Fault]:
    from puzzlesmith.solvers import proofs  # it imports a solver

    if (cnf := proofs.formula(puzzle, solution, budget)) is None:
        raise solving.SolverFault("the formula has a second answer")
    formula_file, proof_file = stem.with_suffix(".cnf"), stem.with_suffix(".drat")
    if force or not formula_file.exists():
        write_whole(formula_file, cnf)
    elif formula_file.read_text("utf-8", "replace") != cnf:
        yield Fault("formula-differs", (), f"{formula_file} is not this puzzle's formula; --force writes it anew")
        return
    if force or not proof_file.exists():
        write_whole(proof_file, proofs.refutation(cnf, budget))
    if flaw := proofs.flaw_in(cnf, proof_file.read_text("utf-8", "replace"), budget):
        yield Fault("proof-rejected", (), f"dratify rejects {proof_file}: {flaw}")


def write_whole(file: Path, text: str) -> None:
    """A run that is stopped must leave no half of a proof."""
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f".{file.name}.part")
    part.write_bytes(text.encode())
    part.replace(file)
