"""Finding where a sentence names an entry, in its list's spelling or in another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..english.lexicon import KINDS, POINTERS, SYNONYMS, UNITS, WORDS, Unit, is_a_person
from ..english.quantities import Quantity
from ..english.scales import NUMBERED_PLACES, Scale, lone_quantity
from ..english.words import Word, is_one_slip, keys_of, root, singular, stem
from ..grid.data import GridData

SMALL_WORDS = ("determiner", "preposition", "be", "auxiliary", "pronoun", "possessive", "relative")
SHORTEST_TYPO, SHORTEST_WRONG_LETTER = 5, 7


class Fit(IntEnum):
    """How closely some words name an entry. The last two are used only if the sentence cannot be read without them."""

    EXACT = 0
    FORM = 1  # "paints" for painting, "Swedish" for swede, "4 dollars" for $4
    PART = 2  # "Bray" for Mr. Bray, "rose" for Rose
    TYPO = 3


class Mention(NamedTuple):
    """Words up to the index `end` that name one of these entries. There are several if a name is in several lists."""

    end: int
    entries: tuple[str, ...]
    fit: Fit


class Names:
    """A puzzle's entries, indexed by every form in which a clue could name them."""

    def __init__(self, grid: GridData) -> None:
        self.grid = grid
        self.exact: dict[str, list[str]] = {}
        self.forms: dict[tuple[str, ...], list[str]] = {}
        self.parts: dict[str, list[str]] = {}
        self.values: dict[tuple[object, str], list[tuple[str, Quantity]]] = {}
        self.capitalized: set[str] = set()
        self.one_word: set[str] = set()
        self.longest = 1
        # For each category, the stems of the words that speak of it.
        self.cues = [cues_in(f"{each.name} {each.heading}") for each in grid.categories]
        for index, entries in enumerate(grid.entries):
            keyed = [without_article(keys_of(grid.listed_as[entry])) for entry in entries]
            shared = set.intersection(*(set(map(singular, keys)) for keys in keyed))
            self.cues[index] |= {stem(key) for key in shared if key.isalpha()}
            self.cues[index] |= set(map(stem, grid.axes[grid.categories[index].name].scale.nouns))
            for entry, keys in zip(entries, keyed, strict=True):
                self.add(entry, keys, shared)
        self.add_winners()
        self.initials = {text[0] for text in (*self.exact, *(form[0] for form in self.forms))}
        self.every_cue = set().union(*self.cues)
        self.story_words = set(keys_of(grid.story))

    def add(self, entry: str, keys: tuple[str, ...], shared: set[str]) -> None:
        if not keys:
            return
        self.longest = max(self.longest, len(keys) + 1)
        self.exact.setdefault(run_together(keys), []).append(entry)
        if len(keys) == 1:
            self.one_word.add(entry)
        is_a_name = len(keys) == 1 or not shared or (keys[0],) in WORDS["honorifics"]  # unlike "Red Team"
        if self.grid.listed_as[entry].istitle() and keys[0].isalpha() and is_a_name:
            self.capitalized.add(entry)
        # Its value names it, unless it has words of its own, as "Tesla Model 3" has.
        if (found := lone_quantity(keys)) and set(map(singular, found[1])) <= shared:
            self.values.setdefault((found[0].value, found[0].form), []).append((entry, found[0]))
            return
        own = tuple(key for key in keys if singular(key) not in shared)  # "blue", of "blue book" among other books
        forms = [keys, *([own] if own and len(own[0]) > 1 and (own[0],) not in KINDS else [])]
        forms += [(word,) for word in SYNONYMS.get(keys[0], ()) if len(keys) == 1]
        for form in dict.fromkeys(tuple(map(root, form)) for form in forms):
            self.forms.setdefault(form, []).append(entry)
        for key in own if len(keys) > 1 else ():
            if len(key) > 2 and key.isalpha() and (key,) not in KINDS:
                self.parts.setdefault(key, []).append(entry)

    def add_winners(self) -> None:
        """Let "won" and "the winner" name first place, where a sentence cannot be read without that."""
        ranked = [axis for name, axis in self.grid.axes.items() if axis.scale.measure == "rank" and axis.scale.values]
        if len(ranked) == 1 and ranked[0].scale.values and ranked[0].scale.values[0] == 1:
            self.parts |= {key: [ranked[0].entries[0]] for (key,) in WORDS["winning"]}

    def is_cue(self, key: str, category: int | None = None) -> bool:
        """Return whether the word speaks of this category, or of any."""
        cues = self.every_cue if category is None else self.cues[category]
        return stem(key) in cues

    def points_to(self, key: str, category: int) -> bool:
        """Return whether the word speaks of this category, or goes with a word that does, as "drives" with "car"."""
        return self.is_cue(key, category) or POINTERS.get(key) in self.cues[category]

    def mention_at(
        self, words: Sequence[Word], keys: Sequence[str], at: int, quantity: Quantity | None
    ) -> Mention | None:
        """Return the longest mention that begins at this word, and of those the closest."""
        return min(self.mentions_at(words, keys, at, quantity), key=lambda each: (-each.end, each.fit), default=None)

    def mentions_at(
        self, words: Sequence[Word], keys: Sequence[str], at: int, quantity: Quantity | None
    ) -> Iterator[Mention]:
        word, key = words[at], keys[at]
        is_ordinary_date = (
            quantity and quantity.form in ("month", "weekday") and len(key) == 3 and not word.is_capitalized
        )
        entries = tuple(self.of_value(quantity)) if quantity and not is_ordinary_date else ()
        if quantity and entries:
            yield Mention(quantity.end, entries, Fit.FORM)
        # A word that the lexicon or a heading has is taken only for the entry that is spelled just so.
        is_known = (key,) in KINDS or key in UNITS or stem(key) in self.every_cue
        # "5" is no entry in "5 miles", unless by its value.
        first_end = max(at + 1 + is_ordinary(words, at), quantity.end if quantity and quantity.form != "ordinal" else 0)
        is_a_number = quantity is not None and quantity.form == "number"
        if key[0] in self.initials:
            for end in range(first_end, min(len(keys), at + self.longest) + 1):
                if listed := self.spelled(keys[at:end]):
                    # The noun of "12 points" is left as filler, in case this is "12 points more".
                    if not (is_a_number and end > first_end and set(listed) <= set(entries)):
                        yield from self.mention(words, at, end, listed, Fit.EXACT)
                elif (end > at + 1 or not is_known) and (listed := self.forms.get(tuple(map(root, keys[at:end])), [])):
                    yield from self.mention(words, at, end, listed, Fit.FORM)
            if not (is_known or quantity or key in self.story_words):
                yield from self.typos_at(keys, at)
        if not is_known and len(wholes := self.parts.get(key, [])) == 1:
            yield from self.mention(words, at, at + 1, wholes, Fit.PART)

    def spelled(self, keys: Sequence[str]) -> list[str]:
        """Return the entries that these words spell, however they are spaced. But "an A" does not spell "Ana"."""
        entries = self.exact.get(run_together(keys), [])
        if entries and len(keys) > 1 and any(KINDS.get((key,)) in SMALL_WORDS for key in keys):
            return [entry for entry in entries if entry not in self.one_word]
        return entries

    def mention(self, words: Sequence[Word], at: int, end: int, entries: list[str], fit: Fit) -> Iterator[Mention]:
        """Yield the mention, unless it is a name in lower case: "Ana is young" does not name Dr. Young.

        Such a name fits loosely after "the", and well in a sentence that begins without a capital.
        """
        is_miscased = not words[at].is_capitalized and end == at + 1 and self.capitalized.issuperset(entries)
        if not is_miscased or words[at].key in SYNONYMS or words[0].text.islower():
            yield Mention(end, tuple(entries), fit)
        elif at and words[at - 1].key == "the":
            yield Mention(end, tuple(entries), Fit.PART)

    def of_value(self, quantity: Quantity) -> Iterator[str]:
        """Yield the entries that have this value, in a unit that could be its own."""
        value, form = quantity.value, quantity.form
        wanted = [(value, form)]
        if form == "ordinal":
            wanted.append((value, "number"))
        elif form in ("dial", "clock"):  # "9:30" is 9:30 am or 9:30 pm
            halves = (value % 720, value % 720 + 720)
            wanted += [(each, "clock" if form == "dial" else "dial") for each in halves]
        for entry, own in (each for key in dict.fromkeys(wanted) for each in self.values.get(key, ())):
            scale = self.grid.axes[self.grid.categories[self.grid.set_index[entry]].name].scale
            if form == "ordinal" and own.form == "number":
                yield from [entry] * (scale.measure in NUMBERED_PLACES)
            elif quantity.unit is None or is_in_unit(own, scale, quantity.unit):
                yield entry

    def typos_at(self, keys: Sequence[str], at: int) -> Iterator[Mention]:
        for end in range(at + 1, min(len(keys), at + 3) + 1):
            typed = "".join(keys[at:end])
            near = [
                entries
                for meant, entries in self.exact.items()
                if meant[0] == typed[0] and len(meant) >= SHORTEST_TYPO and meant.isalpha()
                and is_one_slip(typed, meant, may_differ_in_a_letter=len(meant) >= SHORTEST_WRONG_LETTER)
            ]  # fmt: skip
            if len(near) == 1 and typed.isalpha() and len(keys[end - 1]) > 1:
                yield Mention(end, tuple(near[0]), Fit.TYPO)

    def is_people(self, category: int) -> bool:
        """Return whether the category holds the names that people are simply called by."""
        keys, names = keys_of(self.grid.categories[category].name), self.grid.blocks[category]
        is_an_agent = not category and all(name.istitle() for name in names) and is_a_person(keys[-1] if keys else "")
        return is_an_agent or (len(keys) == 1 and (singular(keys[0]),) in WORDS["people"])


def is_in_unit(own: Quantity, scale: Scale, unit: Unit) -> bool:
    """Return whether an entry's number, with its own unit or its list's, could be in this one."""
    meant = own.unit or scale.unit
    return unit == meant or (scale.allows(unit) and (meant is None or meant.family != unit.family))


def cues_in(heading: str) -> set[str]:
    content = (
        key
        for key in keys_of(heading)
        if key.isalpha() and KINDS.get((key,)) not in (*SMALL_WORDS, "idle", "AND", "DIFFERENT")
    )
    return {stem(key) for key in content} - {"name", "person", "everyon", "uniqu", "type", "kind"}


def without_article(keys: tuple[str, ...]) -> tuple[str, ...]:
    return keys[1:] if len(keys) > 1 and keys[0] in ("the", "a", "an") else keys


def run_together(keys: Sequence[str]) -> str:
    """Return the words with no space, so that "F-150" is "f150"; but two numbers stay apart."""
    return "".join(f"{key} " if key[-1].isdecimal() else key for key in keys)


def is_ordinary(words: Sequence[Word], at: int) -> bool:
    """Return whether a word that spells an entry, such as "A" or "May", is here only the ordinary word."""
    word = words[at]
    if word.is_quoted or not (KINDS.get((word.key,)) in SMALL_WORDS or word.key in ("may", "one")):
        return False
    following = words[at + 1].key if at + 1 < len(words) else ""
    is_article = word.key == "a" and not at and KINDS.get((following,)) == "person"
    return is_article or not word.is_capitalized
