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
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.files import json_values
from puzzlesmith.solvers import score_reply
from puzzlesmith.solvers.datasets import entry_id

from ..console import Status, UsageError, plural, say
from ..flags import AsJson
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
) -> None:
    """Judge free-text replies to a dataset's questions with the rules checker."""
    inputs, right, asked = Inputs([dataset]), Counter[str](), Counter[str]()
    puzzles = list(inputs)
    if inputs.errors:
        raise typer.Exit(Status.BAD_INPUT)
    answered: set[int] = set()
    with Output("-", False, [dataset, replies]) as out:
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
