"""The `score` command."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import printable, quote
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.files import json_values
from puzzlesmith.solvers import score_reply

from .console import Status, UsageError, plural, say
from .flags import AsJson
from .inputs import Inputs
from .output import Output

REPLY_KEYS = ("reply", "response", "completion", "output")


def command(
    dataset: Annotated[str, typer.Argument(metavar="DATASET", help="A dataset, or puzzles in any format.")],
    replies: Annotated[
        str,
        typer.Argument(metavar="REPLIES", help='JSON Lines of {"id": …, "reply": …}; or, in order, JSON strings.'),
    ],
    as_json: AsJson = False,
) -> None:
    """Judge free-text replies to a dataset's questions with the rules checker."""
    inputs, right, asked = Inputs([dataset]), Counter[str](), Counter[str]()
    puzzles = list(inputs)
    if inputs.errors:
        raise typer.Exit(Status.BAD_INPUT)
    answered: set[int] = set()
    with Output("-", False) as out:
        for position, reply in paired(puzzles, replies, inputs):
            puzzle, score = puzzles[position], score_reply(reply, puzzles[position])
            answered.add(position)
            asked[puzzle.family] += 1
            right[puzzle.family] += int(score)
            name = puzzle.id or puzzle.source
            as_text = f"{printable(name)}: {'right' if score else 'wrong'}"
            out.write(json.dumps({"id": name, "family": puzzle.family, "score": score}) if as_json else as_text)
    if not asked and not inputs.errors:
        raise UsageError(f"{replies}: the file is empty: it holds no reply")
    if asked:
        each = "; ".join(f"{family} {right[family]:,} of {count:,}" for family, count in asked.items())
        say(f"{right.total():,} of {asked.total():,} right ({right.total() / asked.total():.1%}): {each}")
    if len(answered) < len(puzzles):
        say(f"note: no reply to {plural(len(puzzles) - len(answered), 'question')}, which that figure leaves out")
    if inputs.errors:
        raise typer.Exit(Status.BAD_INPUT)


def paired(puzzles: list[Puzzle], file: str, inputs: Inputs) -> Iterator[tuple[int, str]]:
    """Each reply, with the position of its puzzle."""
    positions: dict[str, list[int]] = {}
    for position, puzzle in enumerate(puzzles):
        positions.setdefault(puzzle.id, []).append(position)
    for position, (source, value) in enumerate(json_values(file)):
        try:
            if isinstance(value, PuzzleError):
                raise value
            name, reply = read_reply(Field(value if isinstance(value, dict) else {"reply": value}))
            if name and len(positions.get(name, ())) != 1:
                raise PuzzleError(
                    f"{'several questions have' if name in positions else 'no question has'} {quote(name)}", "id"
                )
            if not name and position >= len(puzzles):
                raise UsageError(f"{source}: this reply has no id, and there are only {len(puzzles):,} questions")
            yield positions[name][0] if name else position, reply
        except PuzzleError as error:
            error.source = source
            inputs.reject(error)


def read_reply(root: Field) -> tuple[str, str]:
    """A null is a reply that never came. An entry of the dataset with a reply added has its id in its metadata."""
    keys = [key for key in REPLY_KEYS if key in map(str.lower, root.value)]
    if not keys:
        raise root["reply"].expected("the text to judge")
    named = sorted((key for key in root.value if re.fullmatch(r"(?i:(\w+_)?id)|\w+Id", key)), key=len)
    name = root[named[0] if named else "id"].label() or (
        root["metadata"]["id"].label() if root["metadata"].present else ""
    )
    return name, root[keys[0]].text("")
