"""The work of the `verify` command, which needs no Typer."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeAlias

from puzzlesmith.puzzles import Puzzle, PuzzleError, scan
from puzzlesmith.puzzles.errors import SolverFault, printable
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import UNIQUE_MEANINGS
from puzzlesmith.solvers import Report, Verdict, verify
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.registry import FAMILIES, engine_names, family_of
from puzzlesmith.solvers.verdicts import invalid, judge

from .console import Status, UsageError, complain, plural, progress, say, wants_color, worst
from .inputs import read_answer
from .output import Output
from .reasons import reading_lines, reason_lines


class Expect(StrEnum):
    UNIQUE = "unique"
    SOLVABLE = "solvable"


# As `map`, perhaps on workers. It is passed in, so that a plain `verify` need not import the generators.
Mapper: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Generator[Any, None, None]]


def one_by_one(work: Callable[[Any], Any], tasks: Iterable[Any]) -> Generator[Any, None, None]:
    yield from map(work, tasks)


def verify_files(
    files: list[str],
    *,
    as_json: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    max_solutions: int | None = None,
    expect: Expect = Expect.UNIQUE,
    engine: str | None = None,
    why: bool = False,
    each_end: bool = False,
    up_to_symmetry: bool = False,
    unique: str | None = None,
    rules: str | None = None,
    answer: str | None = None,
    in_order: Mapper = one_by_one,
) -> Status:
    if why and answer is not None:
        raise UsageError("--why is about the puzzle, and --answer names the rules that an answer breaks; choose one")
    if each_end and answer is not None:
        raise UsageError("--each-end is about the puzzle, and --answer judges one line; choose one")
    if engine is not None:
        engine = Field(engine, "--engine").word(engine_names())
    found = (each for file in files for each in scan(file, rules=rules))
    if unique is not None:
        meaning = Field(unique, "--unique").word(UNIQUE_MEANINGS)
        found = (each.with_unique(meaning) if isinstance(each, Puzzle) else each for each in found)
    if answer is None:
        how: dict[str, Any] = {
            "max_solutions": max_solutions,
            "why": why,
            "each_end": each_end,
            "up_to_symmetry": up_to_symmetry,
        }
        work = partial(decide, timeout=timeout, engine=engine, **how)
    else:
        work = partial(judge_answer, answer=read_answer(answer), timeout=timeout, engine=engine)
    tally, statuses, families = Counter[str](), set[Status](), dict[str, None]()
    with (
        Output("-", False, [*files, answer]) as out,
        closing(in_order(partial(shown, work, as_json, answer is not None, why), found)) as reports,
        progress("Verifying", None, data_on_stdout=True) as advance,
    ):
        for report, text in reports:
            if report.error:
                complain(report.error)
            out.write(text)
            tally[outcome(report, answer is not None)] += 1
            statuses.add(status_of(report, expect if answer is None else Expect.SOLVABLE))
            families.update({report.family: None} if report.family and report.verdict != Verdict.INVALID else {})
            advance()
    for family in (each for each in families if engine and not engine_for(each, engine)):
        say(f"note: {family} puzzles have no {engine} engine, so {next(iter(FAMILIES[family].engines()))} decided them")
    if tally.total() > 1 and not as_json:
        say(f"{plural(tally.total(), 'puzzle')}: " + ", ".join(f"{n:,} {word}" for word, n in tally.most_common()))
    return worst(statuses)


def shown(
    work: Callable[[Any], Report], as_json: bool, judging: bool, why: bool, found: Puzzle | PuzzleError
) -> tuple[Report, str]:
    report = work(found)
    if as_json:
        return report, json.dumps(report.to_json())
    lines, picture = list(in_words(found, report, judging)), ""
    if isinstance(found, Puzzle) and report.reading and (why or "origin" not in found.extras):
        lines += reading_lines(found, report)
    if isinstance(found, Puzzle) and (why or report.spare):
        lines += reason_lines(found, report)
        if why and (report.conflict or report.differences or report.spare or report.spare_groups):
            picture = family_of(found).overlay_text(found, report.overlay(found), wants_color())
    return report, "\n".join(map(printable, lines)) + f"\n\n{picture}\n" * bool(picture)


def engine_for(family: str, wanted: str | None) -> str | None:
    """Return the wanted engine if the family has it, and otherwise None, which stands for its default."""
    return wanted if wanted in FAMILIES[family].engines() else None


def decide(found: Puzzle | PuzzleError, engine: str | None, **how: Any) -> Report:
    if isinstance(found, PuzzleError):
        return invalid(found)
    try:
        return verify(found, engine=engine_for(found.family, engine), **how)
    except PuzzleError as error:
        return invalid(found.input_error(str(error)))
    except (SolverFault, MemoryError) as error:
        cause = f"{error}; this is a bug in the family's code" if isinstance(error, SolverFault) else "out of memory"
        return Report(id=found.id or found.source, family=found.family, verdict=Verdict.UNKNOWN, error=cause)


def judge_answer(found: Puzzle | PuzzleError, answer: Any, timeout: float, engine: str | None) -> Report:
    if isinstance(found, PuzzleError):
        return invalid(found)
    try:
        return judge(found, answer, timeout, engine_for(found.family, engine))
    except PuzzleError as error:
        return invalid(found.input_error(f"--answer{error.field}: {error.cause}"))


def status_of(report: Report, expect: Expect) -> Status:
    if report.verdict == Verdict.INVALID:
        return Status.BAD_INPUT
    if report.faults or report.verdict == Verdict.UNSOLVABLE:
        return Status.FAILED
    if report.ends:
        return worst({status_of(own, expect) for _, own in report.ends})
    if report.score is not None and report.solution_valid is None:
        return Status.UNDECIDED
    if expect == Expect.SOLVABLE:
        return Status.OK if report.solvable else Status.UNDECIDED
    return {Verdict.UNIQUE: Status.OK, Verdict.MULTIPLE: Status.FAILED}.get(report.verdict, Status.UNDECIDED)


def outcome(report: Report, judging: bool) -> str:
    if judging and report.solution_valid is not None:
        return "right" if report.solution_valid else "wrong"
    return report.verdict


def in_words(found: Puzzle | PuzzleError, report: Report, judging: bool) -> Iterator[str]:
    details = []
    if report.best is not None:
        details.append(f"best score {report.best:,}")
    if report.count is not None:
        details.append(("" if report.count_exact else "at least ") + plural(report.count, "solution"))
    if report.unique and report.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
        details.append(f"up to {report.unique}")
    if outcome(report, judging) == Verdict.UNKNOWN and not report.error:
        details.append("solvable, but " * bool(report.solvable) + "out of time: raise --timeout")
    yield f"{report.id}: {outcome(report, judging)}" + (f" ({'; '.join(details)})" if details else "")
    if isinstance(found, PuzzleError):
        return
    if not judging and ((report.verdict == Verdict.MULTIPLE and not report.ends) or report.solution_valid is False):
        yield from (f"  solution: {found.answer_text(solution)}" for solution in report.solutions)
    if report.solution_valid is False and not judging:
        yield "  its own solution is wrong:"
    yield from (f"  {fault}" for fault in report.faults)
    for end, own in report.ends or ():
        yield from (f"  {line}" for line in in_words(found, replace(own, id=f"the end at {end}"), judging))
        if own.verdict == Verdict.UNIQUE:
            yield f"    solution: {found.answer_text(own.solutions[0])}"
