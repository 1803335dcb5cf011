"""Reading a riddle's inscriptions back, to see that they say what its clues do."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import TypeAlias

from ..errors import quote
from ..puzzle import Fault, Unchecked
from .catalogue import Block, catalogue_of, our_blocks
from .clues import Clue, Inscription, name_key
from .kinds import KINDS, VOICES
from .riddle import Riddle
from .sentences import Speaker, plain_names, plain_speaker, spellings
from .text import MAX_SENTENCE, short_readings

Reading: TypeAlias = tuple[Clue, ...]

# Words that share this much with a sentence of the generator's are that sentence, altered, and no new text.
ALTERED = 0.6
ALTERED_IN_ANY_ORDER = 0.85  # a verse that repeats itself can be matched to the wrong half
DENIAL = re.compile(r" not\b| never\b|n['\u2019]t\b")


def inscription_faults(riddle: Riddle) -> Iterator[Fault]:
    """Yield a fault for each inscription that does not state its clues, and `Unchecked` for each that is not read."""
    if not riddle.inscriptions:
        return
    reader = Reader(riddle)
    for position, inscription in enumerate(riddle.inscriptions):
        if found := reader.fault_in(inscription):
            kind, code, cause = found
            yield kind(code, (f"inscriptions[{position}]",), f"{quote(inscription.text)} {cause}")
    if reader.trusts_its_record:
        cause = "the record brings its own catalogue, and what that says its names and phrases mean is taken on trust"
        yield Unchecked("catalogue-trusted", ("origin.options.catalogue",), cause)


class Reader:
    """Reads every voice, with each name that the riddle's catalogue has for its blocks."""

    def __init__(self, riddle: Riddle) -> None:
        self.riddle, self.clues_by_blocks = riddle, dict[tuple[str, ...], list[Clue]]()
        for clue in riddle.clues:
            self.clues_by_blocks.setdefault(self.blocks_in(clue), []).append(clue)
        catalogue = catalogue_of(riddle.set_index, riddle.extras)
        ours = {*our_blocks("carvings").values(), *our_blocks("everyday").values()}
        self.trusts_its_record = any((b.epithets or b.does or b.who) and b not in ours for b in catalogue)
        names, self.bad_names = names_for(riddle, catalogue)
        spelled = {block: riddle.spelling.get(name_key(block.name), block.name) for block in catalogue if block.does}
        deeds = {("same_pad", name): block.does for block, name in spelled.items()}
        deeds |= {("different_pad", name): block.does_not for block, name in spelled.items()}
        self.bad_names |= {name: "is no block of this riddle" for _, name in deeds if name not in riddle.set_index}
        self.exact, self.loose = (Speaker(riddle.layout, "plain", names, deeds) for _ in range(2))
        self.exact.understand(VOICES, loosely=False)
        self.loose.understand(VOICES, loosely=True)

    def fault_in(self, inscription: Inscription) -> tuple[type[Fault], str, str] | None:
        """Return the class, code and cause of what is wrong with it, if anything is."""
        stated = [self.riddle.clues[position] for position in inscription.clues]
        text = inscription.text if self.readings(inscription.text) else inscription.text.replace("centre", "center")
        if readings := self.readings(text):
            causes = [self.difference(reading, stated) for reading in sorted(readings, key=repr)]
            if all(causes):
                return Fault, "inscription-false", causes[0]
            if not self.exact.parse(text) and (self.loose.parse(text) or self.can_mislead(readings)):
                return Unchecked, "inscription-unclear", "could be taken in another way on this pattern of pads"
            return None
        sentences = [self.readings(each) for each in re.split(r"(?<=[.!])\s+", text[:MAX_SENTENCE].strip())]
        read = tuple(clue for each in sentences if len(each) == 1 for clue in min(each))
        is_whole = all(len(each) == 1 for each in sentences) and len(text) <= MAX_SENTENCE
        if cause := self.difference(read, stated if is_whole else ()):
            return Fault, "inscription-false", cause
        if is_whole:
            return None
        if any(not self.difference(reading, stated) for reading in self.readings(DENIAL.sub("", text, count=1))):
            return Fault, "inscription-false", "denies its clue"
        if "origin" in self.riddle.extras and self.is_altered(text, stated):
            cause = "is the generator's sentence with words changed, and no longer reads as its clues"
            return Fault, "inscription-altered", f'{cause}; if the words are your own, take out the record\'s "origin"'
        return Unchecked, "inscription-unread", "is in words that we cannot read, so it is taken on trust"

    def can_mislead(self, readings: Iterable[Reading]) -> bool:
        """Return whether a short sentence could mean more: "west of" could be in another row, if there is one."""
        layout = self.riddle.layout
        columns, rows = map(set, zip(*layout.points, strict=True))
        is_loose = {"west_of": len(rows) > 1, "north_of": len(columns) > 1}
        kinds = {clue.kind for reading in readings for clue in reading}
        return any(KINDS[kind].misleading(layout) or is_loose.get(kind) for kind in kinds)

    def readings(self, text: str) -> set[Reading]:
        if len(text) > MAX_SENTENCE:
            return set()
        return self.loose.parse(text) or short_readings(self.riddle, " ".join(text.split()))

    def difference(self, read: Reading, stated: Sequence[Clue]) -> str:
        """Return how the words differ from the clues, or "". They must say every stated clue, and only clues."""
        for operand in (operand for clue in read for operand in clue.of if operand in self.bad_names):
            return f"speaks of {quote(operand)}, which {self.bad_names[operand]}"
        say = plain_speaker(self.riddle.layout, self.riddle.set_index).sentence if read else str
        for clue in read:
            if not self.follows(clue, self.clues_by_blocks.get(self.blocks_in(clue), ())):
                return f"says what no clue does: {say(clue)}"
        for clue in stated:
            if not self.follows(clue, [each for each in read if self.blocks_in(each) == self.blocks_in(clue)]):
                return f"does not say what its clue does: {say(clue)}"
        return ""

    def blocks_in(self, clue: Clue) -> tuple[str, ...]:
        return tuple(sorted(set(clue.of) - self.riddle.pad_index.keys()))

    def follows(self, clue: Clue, others: Iterable[Clue]) -> bool:
        """Return whether the clue holds wherever these others, which name the same blocks, all do."""
        riddle, blocks, others = self.riddle, self.blocks_in(clue), list(others)
        if any(each in others for each in spellings(clue)):
            return True

        def holds(each: Clue, pad_of: dict[str, int]) -> bool:
            return KINDS[each.kind].holds(riddle.layout, *(riddle.layout.points[pad_of[name]] for name in each.of))

        for pads in product(range(len(riddle.layout)), repeat=len(blocks)):
            placed = dict(zip(blocks, pads, strict=True))
            if len({(riddle.set_index[name], pad) for name, pad in placed.items()}) == len(blocks):
                pad_of = riddle.pad_index | placed
                if not holds(clue, pad_of) and all(holds(each, pad_of) for each in others):
                    return False
        return True

    def is_altered(self, text: str, stated: Sequence[Clue]) -> bool:
        """Return whether the text is nearly a sentence that the generator could have written for these clues."""
        words = words_in(text[:MAX_SENTENCE])

        def closest(options: Sequence[str]) -> str:
            return max(options, key=lambda each: sum(1 if word in words else -1 for word in words_in(each)))

        names = {name: own for name, own in self.loose.names.items() if name in self.riddle.set_index}
        for voice in VOICES if 0 < len(stated) <= 3 else ():
            speaker = Speaker(self.riddle.layout, voice, names, self.loose.deeds if voice == "everyday" else None)
            for subject in set.intersection(*(set(speaker.subjects(clue)) for clue in stated)):
                ours = words_in(speaker.verse(subject, stated, closest))
                shared = SequenceMatcher(None, words, ours, autojunk=False)
                if shared.ratio() >= ALTERED or shared.quick_ratio() >= ALTERED_IN_ANY_ORDER:
                    return True
        return False


def epithets_of(riddle: Riddle) -> dict[str, str]:
    """Return each epithet that fits just one of the riddle's blocks, as the catalogue spells it, with that block."""
    catalogue = catalogue_of(riddle.set_index, riddle.extras)
    blocks = {name: block for block, own in names_for(riddle, catalogue)[0].items() for name in own}
    fitted = {epithet: blocks[epithet.lower()] for block in catalogue for epithet, _ in block.epithets}
    return {epithet: block for epithet, block in fitted.items() if block in riddle.set_index}


def words_in(text: str) -> list[str]:
    return re.findall(r"[\w'-]+", text.lower())


def names_for(riddle: Riddle, catalogue: Sequence[Block]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Return each operand's names; and, for each name that picks out no one block here, why it does not.

    Such a name stands as an operand of its own, so that a sentence with it in can still be read, and faulted.
    """
    present = {riddle.spelling[key]: each for each in catalogue if (key := name_key(each.name)) in riddle.spelling}
    fits = {text: [name] for name in riddle.set_index for text in map(str.lower, plain_names(name))}
    for name, block in present.items():
        fits.setdefault((block.who or name).lower(), [name])
    for block in catalogue:
        for text, traits in block.epithets:
            fits.setdefault(text.lower(), [name for name, each in present.items() if traits <= each.traits])
    for block in catalogue:
        for text in *plain_names(block.name)[:-1], block.who or block.name:
            fits.setdefault(text.lower(), [])
    names, bad_names = dict[str, list[str]](), dict[str, str]()
    for text, blocks in fits.items():
        names.setdefault(blocks[0] if len(blocks) == 1 else text, []).append(text)
        if len(blocks) != 1:
            bad_names[text] = f"fits both {' and '.join(blocks[:2])}" if blocks else "fits no block of this riddle"
    return names, bad_names
