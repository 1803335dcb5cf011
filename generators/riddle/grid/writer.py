"""Putting a grid's clues into the words of its theme."""

from __future__ import annotations

import re
from collections.abc import Sequence

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.riddle import Clue, Inscription
from puzzlesmith.puzzles.riddle.english.lexicon import CARDINALS, ORDINALS
from puzzlesmith.puzzles.riddle.english.words import plural, singular, with_articles
from puzzlesmith.puzzles.riddle.grid import plain_words
from puzzlesmith.puzzles.riddle.grid.fingerprints import canonical
from puzzlesmith.puzzles.riddle.grid_kinds import MATCHES
from puzzlesmith.puzzles.riddle.reader.clue_reader import ClueReader
from puzzlesmith.puzzles.riddle.reader.reading_back import reads_back

from ...stream import Stream
from .casting import Cast
from .phrases import Phrases
from .theme import ThemeRow

TRIES = 6
# A phrase in which the entry's place can take "either … or …": after its verb, a preposition or an article.
SLOT = re.compile(
    r"(?P<lead>\S+ |.* (?:in|at|on|from|for|to|by|with) |.* (?=(?:the|an?) \{\}))"
    r"(?P<article>(?:the|an?) )?\{\}(?P<tail>(?: .*)?)"
)


def inscriptions(cast: Cast, clues: Sequence[Clue], stream: Stream) -> tuple[Inscription, ...]:
    """Return a sentence for each clue. Raises `RequestError` if the theme's words for one do not read back as it."""
    writer, reader, found = Writer(cast, stream), ClueReader(cast.grid), []
    for position, clue in enumerate(clues):
        texts = (writer.sentence(clue, names_the_order=tries >= TRIES // 2) for tries in range(TRIES))
        if not (text := next((each for each in texts if reads_back(cast.grid, reader, each, clue)), "")):
            said, meant = writer.sentence(clue), plain_words.sentence(cast.grid, clue)
            raise RequestError(f"theme: its wording gives “{said}”, which does not read back as its clue: {meant}")
        found.append(Inscription(text, (position,)))
    return tuple(found)


class Writer:
    def __init__(self, cast: Cast, stream: Stream) -> None:
        self.cast, self.grid, self.theme, self.stream = cast, cast.grid, cast.theme, stream
        self.be, self.are = self.theme.be, "were" if self.theme.past else "are"

    @property
    def row(self) -> ThemeRow:
        assert self.theme.row
        return self.theme.row

    def sentence(self, clue: Clue, *, names_the_order: bool = False) -> str:
        """Return the clue in words. Where "earlier" could be by day or by time, a sentence must name its order."""
        text = with_articles(self.clause(canonical(clue)))
        if names_the_order and clue.category:
            text = f"by {singular(clue.category.lower())}, {text}"
        is_a_name = any(text.startswith(name) for name in self.grid.blocks[0] if not name.islower())
        return f"{text if is_a_name else text[0].upper() + text[1:]}{'.' * (not text.endswith('.'))}"

    def clause(self, clue: Clue) -> str:
        parts = list(map(self.clause, clue.clues))
        if clue.kind == "if_then":
            return f"if {parts[0]}, then {parts[1]}"
        if clue.kind == "or":
            return f"either {parts[0]} or {parts[1]}, or both"
        if clue.kind in MATCHES:
            return self.match(clue)
        return self.comparison(clue) if clue.category else self.along_the_row(clue)

    # One entry.

    def phrases_of(self, entry: str) -> Phrases:
        if entry in self.grid.set_index:
            return self.cast.phrases[self.grid.categories[self.grid.set_index[entry]].name]
        row = self.row
        place = f"{row.preposition} {singular(row.name)} {{}}"
        return Phrases(f"the {self.theme.noun} {place}", f"{row.verb} {place}", f"{row.verb_not} {place}")

    def who(self, entry: str) -> str:
        return self.phrases_of(entry).who.replace("{}", self.grid.listed_as[entry])

    def does(self, entry: str, holds: bool = True) -> str:
        own = self.phrases_of(entry)
        return (own.does if holds else own.does_not).replace("{}", self.grid.listed_as[entry])

    def is_a_name(self, entry: str) -> bool:
        return self.grid.set_index.get(entry) == 0

    def subject_first(self, entries: Sequence[str]) -> list[str]:
        """Return the entries with the best subject first: a name, or else one with no relative clause, but no place."""

        def awkwardness(entry: str) -> tuple[bool, bool, bool]:
            return (
                not self.is_a_name(entry),
                entry in self.grid.pad_index,
                f" {self.theme.relative} " in self.who(entry),
            )

        return sorted(entries, key=awkwardness)

    def by_rank(self, entry: str) -> str:
        """Return "paid the most" or "lives in the second house from the right", if it has such words; or else ""."""
        axis = list(self.grid.axes.values())[self.grid.axis_index[entry]]
        index, last, row = axis.entries.index(entry), len(axis.entries) - 1, self.theme.row
        if entry in self.grid.set_index or not row:
            own = self.phrases_of(entry)
            return {0: own.least, last: own.most}.get(index, "")
        steps, side = min((index, "left"), (last - index, "right"))
        place = singular(row.name)
        where = (
            f"middle {place}"
            if 2 * index == last
            else f"{ORDINALS[steps]} {place} from the {side}"
            if steps
            else f"{side}most {place}"
        )
        return f"{row.verb} {row.preposition} the {where}"

    # Matches.

    def match(self, clue: Clue) -> str:
        match clue.kind:
            case "either":
                return self.either(*clue.of)
            case "neither":
                return self.neither(clue.of)
            case "pairs":
                return self.pairs(clue.of[:2], clue.of[2:])
            case "all_different":
                return self.all_different(clue.of)
        (subject, other), holds = self.subject_first(clue.of), clue.kind == "same_pad"
        ranked = self.by_rank(other) if holds and self.stream.chance(0.5) else ""
        return f"{self.who(subject)} {ranked or self.does(other, holds)}"

    def either(self, entry: str, one: str, other: str) -> str:
        one, other = sorted((one, other), key=list(self.grid.axis_index).index)
        is_one_list = self.grid.axis_index[one] == self.grid.axis_index[other] and not self.is_a_name(one)
        if is_one_list and (slot := SLOT.fullmatch(self.phrases_of(one).does)):
            article, tail = slot["article"] or "", slot["tail"]
            first, second = (article + self.grid.listed_as[each] for each in (one, other))
            first += "" if article else tail  # "the red or the blue hat", but "4 years old or 6 years old"
            return f"{self.who(entry)} {slot['lead']}either {first} or {second}{tail}"
        if self.is_a_name(entry) or self.stream.chance(0.5):
            return f"{self.who(entry)} {self.be} either {self.who(one)} or {self.who(other)}"
        return f"either {self.who(one)} or {self.who(other)} {self.does(entry)}"

    def neither(self, entries: Sequence[str]) -> str:
        axes = [self.grid.axis_index[entry] for entry in entries]
        last = self.subject_first([e for e, axis in zip(entries, axes, strict=True) if axes.count(axis) == 1])[-1]
        one, other = self.subject_first([entry for entry in entries if entry != last])
        return f"neither {self.who(one)} nor {self.who(other)} {self.does(last)}"

    def pairs(self, these: Sequence[str], those: Sequence[str]) -> str:
        if any(map(self.is_a_name, those)):
            these, those = those, these
        both = joined(list(map(self.who, self.subject_first(these))))
        return f"of {both}, one {self.does(those[0])} and the other {self.does(those[1])}"

    def all_different(self, entries: Sequence[str]) -> str:
        # Names come last, since "Ada, the dentist, …" would seem to be one person.
        *others, last = map(self.who, sorted(entries, key=self.is_a_name))
        everyone, count = f"{', '.join(others)}, and {last}", CARDINALS[len(entries)]
        if len(entries) == len(self.grid.layout):
            return f"the {count} {self.theme.nouns} {self.are} {everyone}"
        return f"{everyone} {self.are} {count} different {self.theme.nouns}"

    # Comparisons.

    def turned(self, clue: Clue) -> tuple[str, str, bool]:
        """Return the subject and the object of a comparison of two, and whether the subject is the lower."""
        subject, other = self.subject_first(self.stream.shuffled(clue.of))
        return self.who(subject), self.who(other), subject == clue.of[0]

    def comparison(self, clue: Clue) -> str:
        own = self.cast.phrases[clue.category]
        if clue.kind in ("odd", "even"):
            return f"{self.who(clue.of[0])} {own.parity.replace('{}', clue.kind)}"
        if clue.kind == "between":
            one, middle, other = map(self.who, clue.of)
            return f"{middle} {own.between} {one} and {other}, in either order"
        subject, other, is_lower = self.turned(clue)
        amount = self.amount(clue, own)
        if clue.kind == "apart":
            lead, _, less = own.less.partition("{} ")
            less, more = less.partition(" than")[0], own.more.partition("{} ")[2]
            return f"{subject} {lead}either {amount} {less} or {amount} {more} {other}"
        phrase = own.less if is_lower else own.more
        vague = "sometime" if phrase.endswith(("{} before", "{} after")) else "somewhere" if own.between else ""
        return " ".join(f"{subject} {phrase.replace('{}', amount or vague)} {other}".split())

    def amount(self, clue: Clue, own: Phrases) -> str:
        if clue.by is None:
            return ""
        if own.unit:
            return counted(int(clue.by), own.unit)
        is_counted = bool(re.search(r"\{\} (?:fewer|less) (?!than)", own.less))  # "3 fewer points than"
        return self.grid.axes[clue.category].scale.amount_text(clue.by, bare=is_counted)

    def along_the_row(self, clue: Clue) -> str:
        row, named = self.row, list(map(self.who, clue.of))
        place, verb = singular(row.name), row.verb
        match clue.kind:
            case "odd" | "even":
                return f"{named[0]} {verb} {row.preposition} an {clue.kind}-numbered {place}"
            case "at_end":
                return f"{named[0]} {verb} at one end of the row"
            case "center":
                return f"{named[0]} {verb} {row.preposition} the middle {place}"
            case "between":
                return f"{named[1]} {verb} somewhere between {named[0]} and {named[2]}, in either order"
        subject, other, is_lower = self.turned(clue)
        side, steps = "left" if is_lower else "right", int(clue.by or 0)
        match clue.kind:
            case "adjacent" | "not_adjacent":
                return f"{subject} {verb if clue.kind == 'adjacent' else row.verb_not} next to {other}"
            case "opposite":
                return f"{subject} and {other} {self.are} equally far from opposite ends of the row"
            case "apart":
                there_are = f"there {self.be if steps == 2 else self.are}"
                return f"{there_are} exactly {counted(steps - 1, place)} between {subject} and {other}"
            case "less_by":
                return f"{subject} {verb} exactly {counted(steps, place)} to the {side} of {other}"
        return f"{subject} {verb} {'somewhere' if clue.kind == 'west_of' else 'immediately'} to the {side} of {other}"


def counted(count: int, noun: str) -> str:
    return f"{CARDINALS[count] if count < len(CARDINALS) else count} {noun if count == 1 else plural(noun)}"
