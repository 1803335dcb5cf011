"""A riddle as a question in words, and the placements in a reply to it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..errors import printable
from ..puzzle import Answer
from ..quiz import Asking, Mention, Quiz
from ..replies import Token, runs_of
from .clues import Clue
from .data import RiddleData

PAD_NUMBER = re.compile(r"(?<![\w.])\d{1,2}(?=(?:st|nd|rd|th)?\b)")
FILLERS = re.compile(r"\b(?:the|an?|and|then|is|on|in|at|has|goes|pads?|houses?|position|set|st|nd|rd|th)\b", re.I)
HEADING = re.compile(r"[\n;][^\n;:.]{0,40}:")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
PAD_IN_WORDS = re.compile(
    rf"\b(?:(?P<nth>(?i:{'|'.join(ORDINALS)}))"
    r"|[NS][EW]|(?i:(?:north|south)[ -]?(?:east|west)|north|south|east|west))\b(?! of)"
)
ASIDE = re.compile(r"\([^()\d]{1,60}\)")
COMMA = re.compile(r"[\s\"'*]*,[\s\"'*]*")


def question(riddle: RiddleData, asking: Asking) -> str:
    readings, layout, several = riddle.printed_clues(), riddle.layout, len(riddle.blocks) > 1
    street = any(re.search(r"\b(lives?|house)\b", text) for text in readings) and several
    pad = "house (or pad)" if street else "pad"
    count, thing = len(layout), "entry" if street else "block"
    if layout.is_line and asking.layout != "ascii":
        where = f"There are {count} {pad.replace('house', 'houses').replace('pad', 'pads')} in a row, numbered from 1"
        where += f" on the left (west) to {count} on the right (east)."
    else:
        number = {point: str(index) for index, point in enumerate(layout.points, 1)}
        rows = ("".join(number.get((x, y), ".").rjust(3) for x in range(layout.width)) for y in range(layout.height))
        where = f"There are {count} numbered places, each a {pad}. North is up, west is left, and a dot is a gap:\n"
        where += "\n".join(rows)
    sets = [printable(", ".join(names)) for names in riddle.blocks]
    rule = f"Each {pad} takes exactly one {thing} from {'each of these sets' if several else 'this set'},"
    hint = " They may call a block by a description in place of its name." * (bool(riddle.inscriptions) and not street)
    form = ", ".join(["first", "second", "third"][:count] + ["..."] * (count > 3))
    claim = "Exactly one placement fits." if asking.unique else "Any placement that fits is right."
    clues = [f"All of these are true.{hint}", *(f"{n}. {printable(text)}" for n, text in enumerate(readings, 1))]
    if asking.layout == "picture":
        where = f"The picture shows {count} numbered places, each a {pad}. North is up, and west is left."
        clues = [f"All of the clues in the picture are true.{hint}"]
    parts = [
        where,
        "\n".join([f"{rule} and each {thing} is used once:", *(f"- {names}" for names in sets)]),
        "\n".join(clues),
        f"{claim} List {'each' if several else 'the'} set's names in order from 1 to {count}, with"
        f" commas between them{', and a semicolon between sets' * several}. Finish with a line in the form"
        f' "Answer: {"; ".join([form] * min(len(sets), 2))}".',
    ]
    return "\n\n".join(parts)


def answer_form(riddle: RiddleData, asking: Asking) -> str:
    name = f"(?:{'|'.join(map(re.escape, every_name(riddle)))})"
    return f"{name}(?:[,;] {name})*"


def every_name(riddle: RiddleData) -> list[str]:
    return [name for own in riddle.blocks for name in own]


def kinds_in(clues: Sequence[Clue]) -> set[str]:
    return {kind for clue in clues for kind in (clue.kind, *kinds_in(clue.clues))}


def mentions(riddle: RiddleData, text: str) -> Iterator[Mention]:
    """Yield each run of names with little between them. It is whole if it has each block once."""
    size = len(riddle.set_index)
    if len(tokens := names_in(riddle, text)) < min(size, 2) + 1:
        return
    tokens = [Token(name, numbered(riddle, gap)) for name, gap in tokens]
    tail = tokens.pop().gap
    done = 0
    for run in runs_of(tokens, joins):
        done += len(run)
        gaps = [*(token.gap for token in run), tokens[done].gap if done < len(tokens) else tail]
        starts = [
            first
            for first in range(len(run) - size + 1)
            if len({token.value for token in run[first : first + size]}) == size
            # A list that runs on, at either end, is not this placement.
            and not (first and COMMA.fullmatch(gaps[first]))
            and not (first + size < len(run) and COMMA.fullmatch(gaps[first + size]))
        ]
        if not starts and len(run) > 1:
            yield Mention(by_set(riddle, [token.value for token in run]), False)
        while starts:
            # Of overlapping readings, the one that is most evenly punctuated.
            rivals = [first for first in starts if first < starts[0] + size]
            first = min(rivals, key=lambda at: len({re.sub(r"\d+", "", gap) for gap in gaps[at + 1 : at + size]}))
            names = [token.value for token in run[first : first + size]]
            yield Mention(placement(riddle, names, gaps[first : first + size + 1]), True)
            starts = [later for later in starts if later >= first + size]


def names_in(riddle: RiddleData, text: str) -> list[Token]:
    """Return a token for each block's name in the text, and a last one with no name for the text that follows."""
    names = sorted(riddle.set_index, key=len, reverse=True)
    spelled = ("[\\s_]*".join(map(re.escape, unicodedata.normalize("NFKC", name).split())) for name in names)
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(f'({each})' for each in spelled)})(?![^\W_])", re.IGNORECASE)
    tokens, done = [], 0
    for found in pattern.finditer(text):
        tokens.append(Token(names[(found.lastindex or 1) - 1], text[done : found.start()]))
        done = found.end()
    return [*tokens, Token("", text[done:])]


def numbered(riddle: RiddleData, gap: str) -> str:
    """Return the gap with a number for each pad that it names in words, and without asides in brackets."""
    points = riddle.layout.points

    def number(found: re.Match[str]) -> str:
        if found["nth"]:
            return f" {ORDINALS.index(found[0].lower()) + 1} "
        letters = set(re.sub(r"orth|outh|ast|est|[ -]", "", found[0].lower()))
        far = [x * (("e" in letters) - ("w" in letters)) + y * (("s" in letters) - ("n" in letters)) for x, y in points]
        return f" {far.index(max(far)) + 1} " if far.count(max(far)) == 1 else found[0]

    return ASIDE.sub("", PAD_IN_WORDS.sub(number, gap))


def joins(gap: str) -> bool:
    """Return whether the gap is only punctuation, a pad's number, a heading or small words.

    The end of a sentence is no join, unless the gap names a pad.
    """
    bare = FILLERS.sub("", PAD_NUMBER.sub(" ", HEADING.sub("", gap)))
    return not re.search(r"[^\W_]" if PAD_NUMBER.search(gap) else r"[^\W_]|[.!?]", bare)


def by_set(riddle: RiddleData, names: Sequence[str]) -> Answer:
    return tuple(tuple(name for name in names if riddle.set_index[name] == own) for own in range(len(riddle.blocks)))


def placement(riddle: RiddleData, names: list[str], gaps: Sequence[str]) -> Answer:
    """Return the answer, by the pads' numbers if they stand before or after the names, or else by the order."""
    lead, trail = re.split(r"\n\s*\n|[.:]\s*\n|[a-z]\.\s", gaps[0])[-1], re.split(r"[\n.]", gaps[-1])[0]
    numbers = [[int(each) for each in PAD_NUMBER.findall(gap)] for gap in (lead, *gaps[1:-1], trail)]
    before, after, pad = list[int](), list[int](), 0
    for own in numbers[:-1]:
        before.append(pad := own[-1] if own else pad)
    for own in reversed(numbers[1:]):
        after.insert(0, pad := own[0] if own else pad if after else 0)
    readings = [after, before] if numbers[-1] and not numbers[0] else [before, after]
    for pads in readings:
        slots = {(riddle.set_index[name], pad) for name, pad in zip(names, pads, strict=True)}
        if len(slots) == len(names) and set(pads) == set(range(1, len(riddle.layout) + 1)):
            return by_set(riddle, [name for _, name in sorted(zip(pads, names, strict=True))])
    if len(riddle.blocks) == 1 and len(names) > 1 and all(numbers[1:-1]):
        return ((),)  # it numbers its pads, but not once each
    return by_set(riddle, names)


QUIZ = Quiz(
    question=question,
    form=answer_form,
    mentions=mentions,
    names=every_name,
    size=lambda riddle: (len(riddle.layout), len(riddle.blocks)),
    rules=lambda riddle: kinds_in(riddle.clues),
)
