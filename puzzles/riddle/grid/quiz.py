"""A logic grid as a question in words, and the answers in a reply to it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...errors import printable
from ...puzzle import Answer
from ...quiz import Asking, Mention
from .. import quiz as of_riddles
from ..english.words import singular
from .describe import CUSTOM, relies_on_custom
from .logic_grid import LogicGrid
from .printing import list_lines, printed


def printable_lines(lines: Sequence[str]) -> str:
    return "\n".join(map(printable, lines))


def question(grid: LogicGrid, asking: Asking) -> str:
    size, is_several = len(grid.layout), len(grid.blocks) > 1
    order = (
        f"from {singular(grid.row.name)} 1 to {size}"
        if grid.row
        else "so that the first of every list go together, and so on"
    )
    form = "; ".join(["..., ..., ..."] * (1 + is_several))
    paragraphs = list(map(printable_lines, printed(grid)))
    if asking.layout == "picture":
        paragraphs = [
            "The picture has the clues of a logic puzzle, whose lists are:",
            printable_lines(list_lines(grid)),
        ]
    claim = "exactly one answer fits" if asking.unique else "any answer that fits is right"
    closing = (
        f"Each entry is used once, and {claim}.{f' {CUSTOM}' * relies_on_custom(grid)}"
        f" Give each list's entries {order}, with commas between them{' and a semicolon between lists' * is_several}."
        f' Finish with a line in the form "Answer: {form}".'
    )
    return "\n\n".join([*paragraphs, closing])


def mentions(grid: LogicGrid, text: str) -> Iterator[Mention]:
    """Yield each run of names that has every entry once, list by list or group by group, and with little between."""
    names = [name for own in grid.blocks for name in own]
    if grid.row and grid.entries == grid.blocks and not any(re.search(r"\d", name) for name in names):
        yield from of_riddles.mentions(grid, text)  # which also reads the places' numbers
        return
    found = list(names_in(names, text))
    wanted, at = Counter(map(plain, names)), 0
    while at + len(names) <= len(found):
        window = found[at : at + len(names)]
        if Counter(name for name, _ in window) == wanted and all(map(joins, (gap for _, gap in window[1:]))):
            if answer := answer_of(grid, [name for name, _ in window]):
                yield Mention(answer, True)
            at += len(names) - 1
        at += 1


def plain(name: str) -> str:
    """Return the name as it is left by the clean-up that a reply goes through, without spaces."""
    return re.sub(r"[\s_$`]", "", unicodedata.normalize("NFKC", name)).casefold()


def names_in(names: Sequence[str], text: str) -> Iterator[tuple[str, str]]:
    """Yield each name in the text, and the text since the one before."""
    longest_first = sorted(set(map(plain, names)), key=len, reverse=True)
    spelled = "|".join(r"[\s_]*".join(map(re.escape, name)) for name in longest_first if name)
    done = 0
    for found in re.finditer(rf"(?<![^\W_])(?:{spelled})(?![^\W_])", text, re.IGNORECASE):
        yield plain(found[0]), text[done : found.start()]
        done = found.end()


def joins(gap: str) -> bool:
    """Return whether the gap is short enough to be only punctuation, a heading or a few words of a sentence."""
    return len(gap.split()) <= 8 and not re.search(r"(?i)\b(?:not|or|nor|maybe)\b|n't", gap)


def answer_of(grid: LogicGrid, names: Sequence[str]) -> Answer | None:
    """Return the answer in every name, given list by list or group by group; or None if it is neither."""
    size, count = len(grid.layout), len(grid.blocks)
    lists = [{plain(name): name for name in own} for own in grid.blocks]
    by_list = [list(names[first : first + size]) for first in range(0, len(names), size)]
    by_group = [list(names[first::count]) for first in range(count)]
    # With no name in two lists, the lists may come in any order, even within each group.
    sorted_out = [[name for name in names if name in own] for own in lists]
    for sets in by_list, by_group, sorted_out:
        if all(sorted(given) == sorted(own) for given, own in zip(sets, lists, strict=True)):
            return grid.read_answer([[own[name] for name in given] for given, own in zip(sets, lists, strict=True)])
    return None


QUIZ = replace(of_riddles.QUIZ, question=question, mentions=mentions)
