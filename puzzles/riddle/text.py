"""The text form: a riddle as a person types it.

riddle the frog's corner
layout: 2x2
blocks: frog, spider, full moon, winter tree
same_pad: frog, #1
frog opposite full moon
The frog is elsewhere in the same east-west row as the winter tree.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import PuzzleError, printable, quote
from ..pages import Page, written
from ..parsing.fields import Field
from .clues import REVERSED, Clue, Inscription, arity_of, name_key, read_kind
from .data import MAX_CLUES, read_sets
from .kinds import KINDS
from .layouts import read_layout
from .riddle import Riddle
from .sentences import Speaker, plain_speaker

MAX_SENTENCE = 2000
MAX_HEAD = 20_000
LISTED = re.compile(r"([a-z][a-z_ -]*?)\s*(?::(.*)|\((.*)\))\.?", re.IGNORECASE)
KIND_WORDS = "|".join(name.replace("_", "[ _-]") for name in sorted((*KINDS, *REVERSED), key=len, reverse=True))
INFIX = re.compile(rf"(?=\s(?:is\s)?({KIND_WORDS})(?:\s(?:to\s|as\s)?(.*))?$)", re.IGNORECASE)
# Each is put in turn into the words of a kind of clue. Pictures have north at the top.
EVERYDAY_WORDS = {
    r" isn['\u2019]t ": " is not ",
    r" (sits|stands|lies|rests) ": " is ",
    r" (next to|beside) ": " adjacent ",
    r" in a corner\.?$": " corner",
    r" to the (?=(north|south|east|west|left|right) of )": " ",
    r" (immediately|just) (?=(north|south|east|west|left|right) of |above |below )": " directly ",
    r" left of ": " west of ",
    r" right of ": " east of ",
    r" above ": " north of ",
    r" below ": " south of ",
}


def shown_by(line: str) -> bool:
    return bool(re.match(r"(layout|blocks)\s*[:=]", line, re.IGNORECASE))


def is_prose(head: str) -> bool:
    """Return whether a file that begins so may be a puzzle as it is printed: it has lists, or several sentences."""
    return len(re.findall(r"(?m):[^:\n]*,|[^\W\d] \S+ \S+[.?!](?:\s|$)", head[:MAX_HEAD])) >= 2


def is_in_english(page: Page) -> bool:
    """Return whether a page under our heading is a puzzle as it is printed, and not in the text form."""
    lines = [line for _, line in page.lines]
    return not any(map(shown_by, lines)) and is_prose("\n".join(lines))


def read_english(page: Page) -> Riddle:
    from .reader.reading import read_puzzle  # the grammar takes a while to load

    kept = dict(page.lines)
    return read_puzzle([(number, line) for number, line in page.verbatim if number in kept or not line.strip()])


def read(page: Page) -> Riddle:
    if is_in_english(page):
        return read_english(page)
    sets = [read_sets(given) for given in page.take("blocks")]
    blocks = tuple(names for some in sets for names in some)
    layout = page.setting("layout")
    bare = Riddle(read_layout(layout if layout.present or not blocks else Field(f"{len(blocks[0])}x1")), blocks)
    inscriptions = [read_inscription(given) for given in page.take("inscription")]
    if len(page.lines) > MAX_CLUES:
        raise PuzzleError(f"{len(page.lines):,} clues is over the limit of {MAX_CLUES:,}")
    speaker, clues = plain_speaker(bare.layout, bare.set_index), list[Clue]()
    speaker.understand(["plain"], loosely=True)
    for number, line in page.lines:
        try:
            clues += [bare._resolved(clue, 0) for clue in read_line(bare, speaker, line)]
        except PuzzleError as error:
            raise PuzzleError(error.cause, f"line {number}") from None
    return Riddle(bare.layout, blocks, tuple(clues), tuple(inscriptions))


def read_inscription(field: Field) -> Inscription:
    """Return the inscription in a line that has the positions of its clues, a colon, and its text."""
    parts = re.fullmatch(r"((?:\d{1,9}[\s,]*+)*+):\s*(.*)", field.value)
    if not parts:
        raise field.expected('positions of clues and a text, such as "0 2: The singer waits."')
    return Inscription(parts[2], tuple(map(int, re.findall(r"\d+", parts[1]))))


def read_line(bare: Riddle, speaker: Speaker, line: str) -> tuple[Clue, ...]:
    """Return the clues in "kind: a, b", "a kind b", or a sentence in the plain voice. A bullet is ignored."""
    line = " ".join(re.sub(r"^(?:[-*•]|\d+[.)])\s+", "", line).split())
    if len(line) > MAX_SENTENCE:
        raise PuzzleError("this line is too long to be a clue")
    readings = speaker.parse(line) or short_readings(bare, line)
    if len(readings) > 1:
        raise PuzzleError('this clue can be read in two ways; write it as "kind: block, block"')
    if readings:
        return readings.pop()
    if listed := LISTED.fullmatch(line.removesuffix(".")):
        typed = (operand.strip() for operand in (listed[2] or listed[3] or "").split(","))
        operands = tuple(spelled(bare, operand) or operand for operand in typed)
        return (Clue(read_kind(Field(listed[1])), operands),)
    for clue in infix_candidates(line):
        subject = clue.of[-1 if re.search(r"(?i)(east|south)[ _-]of", line) else clue.kind == "between"]
        if spelled(bare, subject):
            bare._resolved(clue, 0)  # for its message, which names the unknown block
    raise PuzzleError(f'{quote(line)} is no clue; write one such as "adjacent: frog, owl", of: {", ".join(KINDS)}')


def short_readings(bare: Riddle, line: str) -> set[tuple[Clue, ...]]:
    """Return every way to read the line as a kind between its operands, such as "the frog is east of the owl"."""
    plainer = line
    for everyday, kind_words in EVERYDAY_WORDS.items():
        plainer = re.sub(everyday, kind_words, plainer)
    return {(clue,) for each in {line, plainer} for clue in infix_readings(bare, each)}


def infix_candidates(line: str) -> Iterator[Clue]:
    line = line.removesuffix(".")
    for found in INFIX.finditer(line):
        kind, subject = read_kind(Field(found[1])), line[: found.start()]
        others = re.split(r",\s*|\sand\s", found[2]) if kind == "between" and found[2] else [found[2]] * bool(found[2])
        operands = [others[0], subject, *others[1:]] if kind == "between" and others else [subject, *others]
        if len(operands) == arity_of(kind):
            yield Clue(kind, tuple(operands))


def spelled(bare: Riddle, typed: str) -> str | None:
    return bare.spelling.get(name_key(typed)) or bare.spelling.get(name_key(typed).removeprefix("the "))


def infix_readings(bare: Riddle, line: str) -> Iterator[Clue]:
    for clue in infix_candidates(line):
        names = [spelled(bare, operand) for operand in clue.of]
        if all(names):
            yield Clue(clue.kind, tuple(filter(None, names)))


def write(riddle: Riddle) -> str:
    if riddle.room:
        raise PuzzleError("the room")
    for name in riddle.set_index:
        if re.search(r"[,;]|\.$|\s\s", name) or not name.isprintable():
            raise PuzzleError(f"the name {quote(name)}, whose punctuation it needs for itself")
    lines = [f"layout: {riddle.layout.name or '/'.join(riddle.layout.rows)}"]
    lines += [f"blocks: {', '.join(names)}" for names in riddle.blocks]
    lines += [f"{clue.kind}: {', '.join(clue.of)}" for clue in riddle.clues]
    lines += [f"inscription: {' '.join(map(str, each.clues))}: {printable(each.text)}" for each in riddle.inscriptions]
    return written(riddle, lines)
