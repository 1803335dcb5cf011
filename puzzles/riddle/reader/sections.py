"""Cutting a printed puzzle into its sentences, each with its line and the clue that it belongs to."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import PuzzleError, quote

MAX_TEXT = 50_000
MAX_SENTENCE = 1000

# "1.", "(1)", "1 -", "#1", "a)" and "Clue 1:".
NUMBER = (
    r"(?:(?:clue|hint|fact) ?#?\d{1,3} ?[:.)–—-]?|[(\[]?\d{1,3}[.)\]]|#\d{1,3}[:.)]?|\d{1,3}(?::| [–—-])|\(?[a-z]\))"
)
NUMBERED = re.compile(rf"{NUMBER}(?: |(?<=[.)])(?=[^\W\d]|[\"“]))", re.IGNORECASE)
BULLET = re.compile(r"[-*•–·▪●>]+ ")
SECTION = (
    r"(?:here are )?(?:the |your )?(?:clues?|hints|facts|constraints|conditions|statements|categories|story|rules)"
)
HEADING_ALONE = re.compile(rf"#+ .*|{SECTION} ?:?|[-=_*~ ]+|```.*", re.IGNORECASE)
SHORT_ITEMS = r"(?:[\w'-]+(?: [\w'-]+){0,2}, )+[\w' -]+\.?$"  # "Categories: art, law" is a list, and no heading
HEADING_IN_LINE = re.compile(rf"{SECTION} ?: (?!{SHORT_ITEMS})", re.IGNORECASE)
RULED = re.compile(r"[│┼┴┬]|^(?:\(\d+\) ?){2,}$")  # a line of the grid, the table or the pads that we print
ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Mt", "Prof", "No", "vs", r"P\.M", r"e\.g", r"i\.e")
FULL_STOP = "".join(rf"(?<!\b{each})" for each in ABBREVIATIONS) + r"[.!?]++[\"”')]*+"
SENTENCE_END = re.compile(rf"{FULL_STOP} (?=[^a-z:]|[a-z]\) )")
ENDS_IN_AN_INITIAL = re.compile(r"(?:^|[:,] |\b[A-Z]\. ?|\b(?:[Tt]he|a|different) )[A-Z]\.$")
ENDS_IN_MID_PHRASE = re.compile(r"(?:,|\b(?:the|an?|of|than|and|or|to|is|was|by|with))$")
LONGEST_TITLE = 50


class Sentence(NamedTuple):
    """`item` is the same for the sentences of one numbered clue or bullet, and is 0 outside one."""

    text: str
    line: int
    item: int = 0
    is_numbered: bool = False
    is_whole_line: bool = False


class Line(NamedTuple):
    """A line of the text, with the lines that only carry it on."""

    number: int
    text: str
    mark: str = ""  # "number" or "bullet"


def without(pattern: re.Pattern[str], text: str) -> str:
    """Return the text without a start that the pattern matches."""
    return text[found.end() :] if (found := pattern.match(text)) else text


def lines_of(numbered: Sequence[tuple[int, str]]) -> list[Line]:
    """Return the lines, unwrapped and without their marks. Raises `PuzzleError` if the text is too long."""
    if sum(len(text) + 1 for _, text in numbered) > MAX_TEXT + 1:
        raise PuzzleError(f"a puzzle in English has at most {MAX_TEXT:,} characters, and this has more")
    runs: list[list[Line]] = [[]]
    for number, raw in numbered:
        text = " ".join(re.sub(r"\*\*|__", "", unicodedata.normalize("NFC", raw)).split())
        if not text or RULED.search(text) or HEADING_ALONE.fullmatch(text):
            runs.append([])
            continue
        text = without(HEADING_IN_LINE, text)
        mark = "number" if NUMBERED.match(without(BULLET, text)) else "bullet" if BULLET.match(text) else ""
        text = without(NUMBERED, without(BULLET, text))
        if mark or is_labeled(text) or is_a_heading(text) or (runs[-1] and is_complete(runs[-1], text)):
            runs.append([])
        runs[-1].append(Line(number, text, mark))
    return gathered([line for run in runs for line in unwrapped(run)])


def is_labeled(text: str) -> bool:
    """Return whether the line begins as a list does, with a few words and a colon."""
    label, colon, rest = text.partition(":")
    is_short = len(label.split()) <= 5 and not re.search(r",|\w\w\. \w|\d$", label)
    return bool(colon and is_short and re.search(r"[,<;|]", rest))


def is_a_heading(text: str) -> bool:
    return text.endswith(":") and len(text.split()) <= 3 and text[0].isupper()


def is_complete(run: Sequence[Line], following: str) -> bool:
    """Return whether the line that follows these begins something else."""
    last = run[-1].text
    if is_labeled(run[0].text) and not re.search(r"[a-z]{2}\. [A-Z]\w* [a-z]", run[0].text):  # a list, and nothing more
        return not last.endswith(",")
    return last.endswith(":") or (bool(re.search(rf"{FULL_STOP}$", last)) and not following[0].islower())


def unwrapped(run: list[Line]) -> list[Line]:
    """Return lines that may be one wrapped sentence as one. A title, and clues with no full stops, stay apart."""
    if len(run) < 2:
        return run
    first, is_cut = run[0], bool(ENDS_IN_MID_PHRASE.search(run[0].text))
    if not (first.mark or is_cut) and len(first.text) < LONGEST_TITLE and run[1].text[0].isupper():
        return [first, *unwrapped(run[1:])]
    if first.mark or is_cut or re.search(r"[.!?:][\"”')]*$", run[-1].text):
        return [first._replace(text=" ".join(line.text for line in run))]
    return run


def gathered(lines: list[Line]) -> list[Line]:
    """Return the lines, with each heading and the short lines below it made one list."""
    found: list[Line] = []
    is_open = False
    for line in lines:
        is_item = line.mark != "number" and len(line.text.split()) <= 3 and not re.search(r"[:,]|\.$", line.text)
        if is_open := bool(is_item and found and (is_open or found[-1].text.endswith(":"))):
            joint = " " if found[-1].text.endswith(":") else ", "
            found[-1] = found[-1]._replace(text=found[-1].text + joint + line.text)
        else:
            found.append(line)
    return found


def sentences_of(lines: Sequence[Line], names: Sequence[str] = ()) -> Iterator[Sentence]:
    """Yield the sentences. None ends within one of these names, such as "B. mangeris" or "Acme Inc."."""
    items, unbroken = 0, [name for name in names if re.search(r"[.!?]", name)]
    for number, text, mark in lines:
        items += bool(mark)
        item, is_numbered, parts = items * bool(mark), mark == "number", split(text, unbroken)
        for part in parts:
            if len(part) > MAX_SENTENCE:
                cause = f"a sentence has at most {MAX_SENTENCE:,} characters, and {quote(part)} has more"
                raise PuzzleError(cause, f"line {number}")
            if NUMBERED.match(part := without(HEADING_IN_LINE, part)):  # clues that run on in one paragraph
                items += 1
                part, item, is_numbered = without(NUMBERED, part), items, True
            if re.search(r"\w", part):
                yield Sentence(part, number, item, is_numbered, len(parts) == 1)


def split(text: str, unbroken: Sequence[str]) -> list[str]:
    within = {at for name in unbroken for each in re.finditer(re.escape(name), text) for at in range(*each.span())}
    parts, start = [], 0
    for found in SENTENCE_END.finditer(text):
        part = text[start : found.end() - 1]
        goes_on = len(part) <= MAX_SENTENCE and (
            found.end() in within
            or (found.start() in within and not text[found.end()].isupper())
            or ENDS_IN_AN_INITIAL.search(part)
            or re.fullmatch(NUMBER, without(HEADING_IN_LINE, part), re.IGNORECASE)
        )
        if not goes_on:
            parts.append(part)
            start = found.end()
    return [*parts, text[start:]]
