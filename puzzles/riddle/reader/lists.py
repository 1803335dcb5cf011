"""Finding the lists of entries in a printed puzzle, and what each is called."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...errors import PuzzleError, quote
from ...parsing.fields import Field
from ..amounts import read_number
from ..clues import name_key
from ..english.lexicon import CARDINALS, KINDS, MONTHS, WEEKDAYS, WORDS, phrase_in
from ..english.scales import scale_of
from ..english.words import keys_of, stem
from ..grid.data import Category
from ..grid_kinds import Number
from .sections import Sentence

LONGEST_ENTRY = 6  # in words, unless it is in quotation marks
QUOTES = '"`“'
QUOTED = r'"([^"]+)"|`([^`]+)`|“([^”]+)”'
ITEM = re.compile(rf"\s*(?:and )?(?:{QUOTED})[^,]*|(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|[^,])+")
LAST_JOINERS = (" and ", " or ", " & ", " and/or ", " plus ", " as well as ")
# After a heading: "(in order)" or "(from smallest to largest)".
ORDER_NOTE = re.compile(r" ?[(,] ?(?:in order|ordered|(?:from )?(?P<first>\w+) (?:to \w+|first))\)?$", re.IGNORECASE)
HIGH_ENDS = ("highest", "largest", "biggest", "latest", "most", "tallest", "oldest", "heaviest", "longest", "last")
# The ways in which a sentence can hold a list. The colon of "9:30" is no heading's.
AFTER_COLON = re.compile(r"(?P<heading>[^:]+?) ?(?:(?<!\d):|:(?!\d\d)) ?(?P<items>(?:[^:]|(?<=\d):(?=\d))+)")
WITHIN = (
    re.compile(r"(?i:the|their|whose) (?P<heading>(?:[\w']+ ){1,3}?)(?:are|were|include) (?P<items>[^;]+)$"),
    re.compile(r"(?P<heading>\w+) ?\((?P<items>[^()]+)\)"),
    re.compile(r"(?P<heading>\w+) ?(?:—|–| - |--) ?(?P<items>[^—–]+?)(?: ?(?:—|–| - |--)|$)"),
    re.compile(
        r"(?:(?P<heading>[a-z]+s|people|children),? (?:named |called )?|^)"
        r"(?P<items>[A-Z]\w*(?:, [A-Z]\w*)+,? and [A-Z]\w*)"
    ),
)
# What comes before a list's own name in a heading such as "Each person has a unique name".
PREAMBLE = re.compile(
    rf"^.*\b(?:an?|different|unique|their|are of|{'|'.join(CARDINALS[1:])}|\d+) (?:(?:for|different|unique) )?|^the ",
    re.IGNORECASE,
)


class Listing(NamedTuple):
    """A list as it was printed. `stands_alone` says that its sentence is nothing else, and so no part of the story.

    `direction` is 1 if it is marked as running from lowest to highest, and -1 if the other way.
    """

    heading: str
    items: tuple[str, ...]
    sentence: Sentence
    stands_alone: bool
    direction: int = 0

    @property
    def entries(self) -> set[str]:
        return {name_key(bare(item)) for item in self.items}

    def sized(self, size: int) -> tuple[str, ...] | None:
        """Return its items if there are so many. Its last "and" may part two, or be in one: "mac and cheese"."""
        *others, last = self.items
        joiner = next((each for each in LAST_JOINERS if each in last), None)
        if len(self.items) == size - 1 and joiner and not re.fullmatch(QUOTED, last):
            return (*others, *last.rsplit(joiner, 1))
        return self.items if len(self.items) == size else None


def listings_in(sentences: Sequence[Sentence]) -> list[Listing]:
    """Return the lists. What looks like one, but is made of the entries of others, is a clue or a repeat."""
    candidates = [each for sentence in sentences for each in candidates_in(sentence)]
    found: list[Listing] = []
    for listing in sorted(candidates, key=lambda each: not each.stands_alone):
        words = listing.entries.union(*map(keys_of, listing.items))
        touched = sum(not other.entries.isdisjoint(words) for other in found)
        # A line of its own may share names with other lists, as cars' colors do with doors'.
        is_plain = listing.stands_alone and not listing.sentence.is_numbered
        if not touched or (is_plain and (touched == 1 or not re.search(r"\b(?:are|were)$", listing.heading))):
            found.append(listing)
    return sorted((each for each in found if each.stands_alone or is_used(each, sentences)), key=candidates.index)


def is_used(listing: Listing, sentences: Sequence[Sentence]) -> bool:
    """Return whether another sentence has a word of a list within the story, which may otherwise be only scenery."""
    own = {stem(key) for item in listing.items for key in keys_of(bare(item))}
    others = (each.text for each in sentences if each is not listing.sentence)
    is_numeric = scale_of(listing.heading, tuple(map(bare, listing.items))).values is not None
    return is_numeric or any(not own.isdisjoint(map(stem, keys_of(text))) for text in others)


def candidates_in(sentence: Sentence) -> Iterator[Listing]:
    text = re.sub(r"(?<!\b[ap]\.m)\.$", "", sentence.text)
    if found := AFTER_COLON.fullmatch(text):
        note, heading = ORDER_NOTE.search(found["heading"]), ORDER_NOTE.sub("", found["heading"])
        direction = -1 if note and (note["first"] or "").lower() in HIGH_ENDS else int(bool(note) or " < " in text)
        is_alone = sentence.is_whole_line and not phrase_in(keys_of(heading), "in_a_row")
        if items := items_in(found["items"], is_sure=is_alone and is_a_label(heading)):
            is_alone &= not WITHIN[-1].search(heading)
            yield from listings_within(heading, sentence, WITHIN[-1:])
            yield Listing(heading, items, sentence, is_alone, direction)
    elif not sentence.is_numbered:
        if sentence.item and text == sentence.text and (items := items_in(text)):
            yield Listing("", items, sentence, True)
        yield from listings_within(text, sentence, WITHIN)


def listings_within(text: str, sentence: Sentence, patterns: Sequence[re.Pattern[str]]) -> Iterator[Listing]:
    for found in (each for pattern in patterns for each in pattern.finditer(text)):
        # In a run of names, "and" is never part of one.
        is_of_names = found.re is WITHIN[-1]
        if items := items_in(re.sub(r",? and ", ", ", found["items"]) if is_of_names else found["items"]):
            yield Listing((found["heading"] or "names").strip(), items, sentence, False)


def run_in(text: str) -> tuple[str, ...]:
    """Return the entries of "Monday through Thursday" or "1 to 5", or () for any other text."""
    found = re.fullmatch(r"(\w+) ?(?:through|to|–|-) ?(\w+)", text.lower())
    for names in (WEEKDAYS * 2, MONTHS * 2, list(map(str, range(100)))) if found else ():
        if found and found[1] in names and found[2] in (rest := names[names.index(found[1]) :]):
            return tuple(name.capitalize() for name in rest[: rest.index(found[2]) + 1])
    return ()


def items_in(text: str, *, is_sure: bool = False) -> tuple[str, ...]:
    """Return the items of a list, or () if the text is none. If `is_sure`, some may be like "not guilty"."""
    text = text.strip().strip("[]{}")
    if len(run := run_in(text)) > 1:
        return run
    if separator := next((mark for mark in (" < ", ";", "|", " / ") if mark in re.sub(QUOTED, "", text)), None):
        parts = text.split(separator)
    else:
        parts = [found[0] for found in ITEM.finditer(text)] if re.search(f", |[{QUOTES}]", text) else text.split(",")
    items = tuple(filter(None, (re.sub(r"^(?:and|or) ", "", part.strip()) for part in parts)))
    names = sum(item[0] in QUOTES or is_a_name(bare(item)) for item in items)
    return items if len(items) > 1 and (names == len(items) or (is_sure and 2 * names >= len(items))) else ()


def is_a_label(heading: str) -> bool:
    return len(heading.split()) <= 3 and keys_of(heading) not in WORDS["remarks"]


def is_a_name(item: str) -> bool:
    """Return whether the item is short and has no verb."""
    keys = keys_of(item)
    verbs = {key for key in keys if KINDS.get((key,)) in ("be", "relative", "NOT") or key in ("each", "has", "have")}
    return len(item.split()) <= LONGEST_ENTRY + 3 * (" and " in item) and not (len(keys) > 1 and verbs - {"am"})


def bare(item: str) -> str:
    """Return the entry without its quotation marks, its "a" or "an", or its value."""
    if found := re.match(rf"{QUOTED}|'(.+)'$", item := item.strip()):
        return next(filter(None, found.groups())).strip()
    return re.sub(r"^an? | ?= ?\S+$", "", item)


def common_size(listings: Sequence[Listing]) -> int:
    """Return the number of entries that most of the lists can have, the lists on their own lines first."""
    sure = [each for each in listings if each.stands_alone] or listings
    sizes = Counter(size for each in sure for size in (len(each.items) + 1, len(each.items)) if each.sized(size))
    return sizes.most_common(1)[0][0]


def categories_of(listings: Sequence[Listing]) -> Iterator[tuple[Listing, Category, tuple[str, ...]]]:
    """Yield each list that is one of the puzzle's, its category and its entries."""
    size, names = common_size(listings), set[str]()
    for number, listing in enumerate(listings, 1):
        if (items := listing.sized(size)) is None:
            if listing.stands_alone:
                title, count = quote(listing.heading or listing.sentence.text), len(listing.items)
                cause = f"{title} has {count} entries, and another list has {size}; each needs as many"
                raise PuzzleError(cause, f"line {listing.sentence.line}")
            continue
        name = name_in(listing.heading)
        name = name if name and name_key(name) not in names else listing.heading or f"list {number}"
        names.add(name_key(name))
        heading = listing.heading if listing.stands_alone and listing.heading != name else ""
        yield listing, Category(name, values_of(listing, name, items), heading), tuple(map(bare, items))


def name_in(heading: str) -> str:
    if len(heading.split()) <= 2:
        return heading
    return PREAMBLE.sub("", re.sub(r" (?:are|is|were)$", "", heading))


def values_of(listing: Listing, name: str, items: Sequence[str]) -> tuple[Number, ...] | None:
    """Return the values that the items are given, or have by nature, or have by their marked order."""
    given = [found[1] for item in items if (found := re.search(r"= ?([^\s\"`”]+)$", item))]
    if len(given) == len(items):
        return tuple(read_number(Field(each, f"line {listing.sentence.line}")) for each in given)
    natural = scale_of(name, tuple(map(bare, items))).values
    if not listing.direction or (natural and list(natural) in (sorted(natural), sorted(natural, reverse=True))):
        return natural
    return tuple(range(1, len(items) + 1))[:: listing.direction]
