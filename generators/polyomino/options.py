"""The options of the number puzzle generator."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.polyomino.boards import MAX_NUMBER
from puzzlesmith.puzzles.polyomino.pieces import piece_words, read_pieces, size_of_set

from ..grading import difficulty_option
from ..options import option, read_size

RANGE = re.compile(r"(\d{1,30})\s*(?:(?:[-–:]|\.\.|to)\s*(\d{1,30}))?")


def read_numbers(field: Field) -> list[int]:
    found = RANGE.fullmatch(fold(field.value)) if isinstance(field.value, str) else None
    if found and found[2]:
        low, high = int(found[1]), int(found[2])
    elif isinstance(field.value, list | tuple) and len(field.value) == 2:
        low, high = (each.whole() for each in field.items())
    else:
        low, high = 0, -1
    if not 0 <= low <= high <= MAX_NUMBER:
        raise field.expected(f"the least and the greatest, from 0 to {MAX_NUMBER:,}, such as 1-9")
    return [low, high]


def read_pieces_option(field: Field) -> Any:
    """Return a count; a list of sizes; a text of sizes or sets; or a list of shapes."""
    value = field.value
    if isinstance(value, str):
        words = piece_words(value)
        if found := RANGE.fullmatch(fold(value)):
            return f"{int(found[1])}-{int(found[2])}" if found[2] else int(found[1])
        if words and all(map(size_of_set, words)) and len(set(words)) == len(words):
            return ",".join(words)
        value = words if words and all(map(str.isdecimal, words)) else value
    if type(value) is int:
        return value
    if isinstance(value, list | tuple) and value and all(str(each).isdecimal() for each in value):
        return [each.whole() for each in Field(value, field.path).items()]
    return list(map(list, read_pieces(field)))


@dataclass(frozen=True)
class NumberOptions:
    size: Sequence[int] | None = option(
        "Cells across and down. Default: 4x4, or 6x6 for pieces that you choose.",
        read=read_size,
        metavar="WxH",
        shown="first",
    )
    pieces: Any = option(
        'How many (8), their sizes (3-5), a set (pentominoes), or the pieces ("2*L4 T5 XX/X."). Default: by the size.',
        read=read_pieces_option,
        shown="first",
    )
    numbers: Sequence[int] | None = option(
        "The least and the greatest number. Default: 1-5, or 1-9 with a size or pieces.",
        read=read_numbers,
        metavar="LOW-HIGH",
    )
    at_bound: bool = option("The best score is the grouping bound. Greedy play usually wins these.", default=False)
    naive: bool = option(
        "Random numbers, for comparison. The best placement usually leaves a piece out.", default=False
    )
    turn: bool = option("Whether pieces may be turned.", default=True)
    flip: bool = option("Whether pieces may be flipped.", default=True)
    difficulty: str | None = difficulty_option()
