"""The `score` command."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import printable, quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.files import json_values
from puzzlesmith.solvers import Judgement, judge_reply
from puzzlesmith.solvers.accuracy import GROUPINGS, summary_of
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.datasets import entry_id

from ..console import Status, UsageError, plural, say
from ..flags import AsJson, Force, Timeout
from ..inputs import Inputs
from ..output import Output

REPLY_KEYS = ("reply", "response", "completion", "output")


def command(
    dataset: Annotated[str, typer.Argument(metavar="DATASET", help="A dataset, or puzzles in any format.")],
    replies: Annotated[
        str,
        typer.Argument(metavar="REPLIES", help='JSON Lines of {"id": …, "reply": …}; or, in order, JSON strings.'),
    ],
    as_json: AsJson = False,
    strict: Annotated[bool, typer.Option("--strict", help="Take only the form that the question asks for.")] = False,
    summary: Annotated[str | None, typer.Option(metavar="FILE", help="Write the whole summary there, as JSON.")] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    force: Force = False,
) -> None:
    """Judge free-text replies to a dataset's questions with the rules checker.

    The exit status is 2 for bad input, 3 if the time ran out on a reply, and otherwise 0.
    """
    inputs, judged, undecided = Inputs([dataset]), dict[int, list[Judgement]](), 0
    puzzles, summary_file = list(inputs), summary and Output(summary, force, [dataset, replies])
    if inputs.errors:
        raise typer.Exit(Status.BAD_INPUT)
    with Output("-", False, [dataset, replies]) as out:
        for position, reply in paired(puzzles, replies, inputs):
            try:
                judgement = judge_reply(reply, puzzle := puzzles[position], strict=strict, timeout=timeout)
                judged.setdefault(position, []).append(judgement)
            except TimeoutError:
                judgement = Judgement(id=puzzle.id or puzzle.source, family=puzzle.family, status="unknown")
                undecided += 1
            out.write(json.dumps(judgement.to_json()) if as_json else in_words(judgement))
    if not (judged or undecided or inputs.errors):
        raise UsageError(f"{replies}: the file is empty: it holds no reply")
    if judged:
        figures = summary_of([(puzzles[position], own) for position, own in judged.items()])
        figures |= {"unanswered": len(puzzles) - len(judged), "undecided": undecided}
        for line in summary_lines(figures):
            say(line)
        if summary_file and not inputs.errors:
            with summary_file as out:
                out.write(json.dumps(figures, indent=1))
    if undecided:
        say(f"note: the time ran out on {undecided:,} of the replies, which the figures leave out; raise --timeout")
    elif len(judged) < len(puzzles):
        say(f"note: no reply to {plural(len(puzzles) - len(judged), 'question')}, which the figures leave out")
    if inputs.errors or undecided:
        raise typer.Exit(Status.BAD_INPUT if inputs.errors else Status.UNDECIDED)


def in_words(judgement: Judgement) -> str:
    why = f" ({judgement.faults[0].message})" if judgement.faults else ""
    return printable(f"{judgement.id}: {judgement.status}{why}")


def summary_lines(figures: dict[str, Any]) -> Iterator[str]:
    """Yield the totals, and a table for each way of grouping that makes more than one group."""

    def accuracy(own: dict[str, Any]) -> str:
        return "{:.1%} (95%: {:.1%} to {:.1%})".format(own["accuracy"], *own["interval"])

    families = "; ".join(f"{name} {own['right']:,} of {own['replies']:,}" for name, own in figures["family"].items())
    yield f"{figures['right']:,} of {figures['replies']:,} right: {families}"
    yield f"accuracy {accuracy(figures)} on {plural(figures['questions'], 'question')}; credit {figures['credit']:.2f}"
    yield ", ".join(f"{status} {count:,}" for status, count in figures["statuses"].items())
    if len(figures["pass_at"]) > 1:
        yield ", ".join(f"pass@{k} {share:.1%}" for k, share in figures["pass_at"].items())
    for grouping in (each for each in GROUPINGS if len(figures[each]) > 1):
        yield f"by {grouping}:"
        yield from (
            f"  {printable(name):28}{own['questions']:7,}  {accuracy(own)}" for name, own in figures[grouping].items()
        )


def paired(puzzles: list[Puzzle], file: str, inputs: Inputs) -> Iterator[tuple[int, str]]:
    """Yield each reply, with the position of its puzzle."""
    positions, families = dict[str, list[int]](), {puzzle.family for puzzle in puzzles}
    for position, puzzle in enumerate(puzzles):
        positions.setdefault(puzzle.id, []).append(position)
    for position, (source, value) in enumerate(json_values(file)):
        try:
            if isinstance(value, PuzzleError):
                raise value
            name, fingerprint, reply = read_reply(Field(value if isinstance(value, dict) else {"reply": value}))
            # A dataset puts its puzzle's family before an id that looks like a date.
            spellings = dict.fromkeys([name, *(entry_id(name, family) for family in families)])
            named = next(filter(None, map(positions.get, spellings)), [])
            fitting = [each for each in named if not fingerprint or fingerprint == puzzles[each].fingerprint]
            if name and len({puzzles[each] for each in fitting}) != 1:
                cause = f'several questions have {quote(name)}; give the reply its question\'s "fingerprint" too'
                if not fitting:
                    cause = f"no question has {quote(name)}" + " and this fingerprint" * bool(named)
                raise PuzzleError(cause, "id")
            if not name and position >= len(puzzles):
                raise UsageError(f"{source}: this reply has no id, and there are only {len(puzzles):,} questions")
            yield fitting[0] if name else position, reply
        except PuzzleError as error:
            error.source = source
            inputs.reject(error)


def read_reply(root: Field) -> tuple[str, str, str]:
    """Return the id and the fingerprint of the question, where they are given, and the reply.

    A null is a reply that never came. An entry of the dataset with a reply added has the first two in its metadata.
    """
    keys = [key for key in REPLY_KEYS if key in map(str.lower, root.value)]
    if not keys:
        raise root["reply"].expected("the text to judge")
    named = sorted((key for key in root.value if re.fullmatch(r"(?i:(\w+_)?id)|\w+Id", key)), key=len)
    metadata = root["metadata"] if root["metadata"].present else Field({})
    name = root[named[0] if named else "id"].label() or metadata["id"].label()
    stated = (own["fingerprint"].value for own in (root, metadata) if isinstance(own.value, dict))
    fingerprint = next((each for each in stated if re.fullmatch(r"\d+:[0-9a-f]{32}", str(each))), "")
    return name, fingerprint, root[keys[0]].text("")
