"""Saying clues in words, and reading the words back.

A sentence is a subject and one or more phrases about it. One with several phrases is a *verse*.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from string import Formatter
from typing import NamedTuple, TypeAlias

from .catalogue import Block
from .clues import Clue, in_order, pad_name
from .kinds import KINDS, SAYS_OF_PAD, Kind
from .layouts import Layout

Choose: TypeAlias = Callable[[Sequence[str]], str]
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
JOINS = ("; and ", "; ", ", and ")


class Phrase(NamedTuple):
    kind: str
    text: str
    subject: int  # which operand it is about
    parts: tuple[tuple[str, int | None], ...]  # words, and the operand that follows them
    of_pad: bool  # it compares its subject with a pad


def phrases_in(kind: Kind, voice: str, says: Mapping[str, str]) -> Iterator[Phrase]:
    texts = [(text, False) for text in says[voice].split("|")] if voice in says else []
    for text, of_pad in texts + ([(SAYS_OF_PAD[kind.name][voice], True)] if kind.name in SAYS_OF_PAD else []):
        parts = tuple((words, int(slot) if slot else None) for words, slot, _, _ in Formatter().parse(text))
        (subject,) = set(range(kind.arity)) - {slot for _, slot in parts}
        yield Phrase(kind.name, text, subject, parts, of_pad)


@lru_cache(maxsize=64)
def phrases_for(voice: str, layout: Layout) -> dict[str, list[Phrase]]:
    """Return, by kind, the shortest phrases that are exact on this layout."""
    found = {}
    for name, kind in KINDS.items():
        usual = kind.says_of_line if layout.is_line and voice in kind.says_of_line else kind.says
        found[name] = list(phrases_in(kind, voice, kind.says_exactly if kind.misleading(layout) else usual))
    return found


@lru_cache(maxsize=64)
def phrases_understood(voice: str, layout: Layout, loosely: bool) -> list[Phrase]:
    """Return every phrase that is exact on this layout and, if `loosely`, those that could mislead there."""
    found: list[Phrase] = []
    for kind in KINDS.values():
        usable = [kind.says] * (loosely or not kind.misleading(layout))
        usable += [kind.says_of_line, kind.said_before] * layout.is_line
        found += (phrase for says in (*usable, kind.says_exactly) for phrase in phrases_in(kind, voice, says))
    return found


def pad_words(layout: Layout, pad: int, voice: str) -> str:
    """Return a name that fits this pad alone."""
    (x, y), points = layout.points[pad], layout.points
    if voice == "everyday":
        return f"house {pad + 1}"
    if voice == "cryptic" and layout.is_line and min(x, layout.width - 1 - x) < len(ORDINALS):
        steps, end = min((x, "west"), (layout.width - 1 - x, "east"))
        return f"the {ORDINALS[steps]} pad from the {end}" if steps else f"the {end}ernmost pad"
    if voice == "cryptic" and not layout.is_line:
        north, west = {0: "north", layout.height - 1: "south"}.get(y), {0: "west", layout.width - 1: "east"}.get(x)
        if north and west and min(layout.width, layout.height) > 1:
            return f"the pad in the {north}{west} corner"
        if north and sum(other == y for _, other in points) == 1:
            return f"the {north}ernmost pad"
        if west and sum(other == x for other, _ in points) == 1:
            return f"the {west}ernmost pad"
    return f"pad {pad + 1}"


def first(options: Sequence[str]) -> str:
    return options[0]


class Speaker:
    """Writes and parses sentences in one voice, for one riddle's blocks.

    `names` has each block's names, of which none fits another block. `deeds` has, by "same_pad" or
    "different_pad" and a block, a phrase such as "drinks tea" that says so in its own way.
    """

    def __init__(
        self,
        layout: Layout,
        voice: str,
        names: Mapping[str, Sequence[str]],
        deeds: Mapping[tuple[str, str], str] | None = None,
    ) -> None:
        self.phrases, self.deeds = phrases_for(voice, layout), deeds or {}
        self.layout, self.every_phrase = layout, [phrase for some in self.phrases.values() for phrase in some]
        self.pads = {pad_name(pad): [pad_words(layout, pad, voice)] for pad in range(len(layout))}
        self.names = {**self.pads, **names}

    def subjects(self, clue: Clue) -> list[str]:
        """Return the operands that a sentence for this clue can be about: blocks, if it has any there."""
        able = [each.of[phrase.subject] for each in spellings(clue) for phrase in self.phrases[clue.kind]]
        return list(dict.fromkeys([operand for operand in able if operand not in self.pads] or able))

    def phrase(self, clue: Clue, subject: str, choose: Choose) -> str:
        options = []
        for each in spellings(clue):
            if each.of[0] == subject and (deed := self.deeds.get((clue.kind, each.of[-1]))):
                return deed
            of_pad = clue.kind in SAYS_OF_PAD and each.of[1] in self.pads
            for phrase in self.phrases[clue.kind]:
                if each.of[phrase.subject] == subject and phrase.of_pad == of_pad:
                    options.append(phrase.text.format(*(choose(self.names[operand]) for operand in each.of)))
        return choose(options)

    def sentence(self, clue: Clue) -> str:
        return self.verse(self.subjects(clue)[0], [clue], first)

    def verse(self, subject: str, clues: Sequence[Clue], choose: Choose) -> str:
        phrases = [self.phrase(clue, subject, choose) for clue in clues]
        # The semicolons keep a phrase from seeming to be about the block that was named just before it.
        body = "; ".join([*phrases[:-1], f"and {phrases[-1]}"]) if len(phrases) > 1 else phrases[0]
        name = choose(self.names[subject])
        return f"{name[0].upper()}{name[1:]} {body}."

    @cached_property
    def operands(self) -> dict[str, list[tuple[str, str]]]:
        """Each name and its operand, by the name's first letter."""
        table: dict[str, list[tuple[str, str]]] = {}
        for operand, names in self.names.items():
            for name in names:
                table.setdefault(name[:1].lower(), []).append((name.lower(), operand))
        return table

    def understand(self, voices: Sequence[str], *, loosely: bool) -> None:
        """Make `parse` accept all that these voices could say. Call it before the first `parse`."""
        phrases = (phrase for voice in voices for phrase in phrases_understood(voice, self.layout, loosely))
        self.every_phrase = list(dict.fromkeys(phrases))
        for pad, name in enumerate(self.pads):
            self.names[name] = list(dict.fromkeys(pad_words(self.layout, pad, voice) for voice in voices))

    def parse(self, sentence: str) -> set[tuple[Clue, ...]]:
        """Return every way to read the sentence. One that is fit to show has exactly one."""
        text = " ".join(sentence.lower().split()).removesuffix(".")
        subjects = ((subject, rest[1:]) for subject, rest in self.read_name(text) if rest.startswith(" "))
        return {tuple(map(in_order, clues)) for subject, rest in subjects for clues in self.read_phrases(subject, rest)}

    def read_name(self, text: str) -> list[tuple[str, str]]:
        return [
            (operand, text[len(name) :]) for name, operand in self.operands.get(text[:1], ()) if text.startswith(name)
        ]

    def read_phrases(self, subject: str, text: str, room: int = 8) -> Iterator[tuple[Clue, ...]]:
        for clue, rest in self.read_phrase(subject, text):
            if not rest:
                yield (clue,)
            for join in JOINS if room else ():
                if rest.startswith(join):
                    yield from ((clue, *more) for more in self.read_phrases(subject, rest[len(join) :], room - 1))

    def read_phrase(self, subject: str, text: str) -> Iterator[tuple[Clue, str]]:
        for (kind, block), deed in self.deeds.items():
            if text.startswith(deed.lower()):
                yield Clue(kind, (subject, block)), text[len(deed) :]
        for phrase in self.every_phrase:
            if not text.startswith(phrase.parts[0][0]):
                continue
            ways = [({phrase.subject: subject}, text)]
            for words, slot in phrase.parts:
                ways = [(filled, rest[len(words) :]) for filled, rest in ways if rest.startswith(words)]
                if slot is not None:
                    ways = [(filled | {slot: it}, after) for filled, rest in ways for it, after in self.read_name(rest)]
            for filled, rest in ways:
                if not phrase.of_pad or filled[1] in self.pads:
                    yield Clue(phrase.kind, tuple(filled[slot] for slot in sorted(filled))), rest


def spellings(clue: Clue) -> list[Clue]:
    return [clue, Clue(clue.kind, clue.of[::-1])] if KINDS[clue.kind].unordered else [clue]


def plain_name(block: str) -> str:
    """Return the block's name as a sentence has it: "the frog", but "Ada"; and "the pancakes block", to take "is"."""
    if not block[0].islower() or block.startswith(("the ", "a ", "an ")):
        return block
    return f"the {block}" + " block" * bool(re.search(r"[^\Wsuia]s$", block) and " of " not in block)


def plain_names(block: str) -> list[str]:
    """Return each name that is read for the block in the plain voice, and first the one that is written."""
    return list(dict.fromkeys([plain_name(block), f"the {block}" if plain_name(block) != block else block, block]))


def plain_speaker(layout: Layout, blocks: Iterable[str]) -> Speaker:
    """Return a speaker in the plain voice. It writes "the frog", and also reads "frog"."""
    return Speaker(layout, "plain", {block: plain_names(block) for block in blocks})


def everyday_speaker(layout: Layout, blocks: Mapping[str, Block]) -> Speaker:
    """Return a speaker in the everyday voice, for these blocks of a catalogue by their names in the riddle."""
    deeds = {("same_pad", name): block.does for name, block in blocks.items()}
    deeds |= {("different_pad", name): block.does_not for name, block in blocks.items()}
    return Speaker(layout, "everyday", {name: [block.who] for name, block in blocks.items()}, deeds)
