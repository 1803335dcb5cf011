"""Which order a comparison is about, and which way it points.

Only the words decide: the lists' names and units, the comparison, and the filler around it. If they leave a choice,
the sentence is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...errors import quote
from ...facts import joined
from ..english.lexicon import MEASURE_NOUNS, PLACES, QUANTITIES, ROW_MEASURES, VERBS, Sense, phrase_in
from ..english.scales import COUNTED
from ..english.setting import Row, row_name, runs_leftward
from ..english.words import keys_of, singular
from ..grid.data import Axis
from .differences import IN_STEPS, Difference
from .mentions import Names
from .pieces import Piece, keys_in, leading_nouns
from .refusals import Unreadable

# The senses of the words that have no direction: "next to" and "at one end"; "between", "apart" and "odd".
BESIDE = Sense({"row": 1}, dict.fromkeys(IN_STEPS, 1))
ALONG = Sense({"row": 1}, dict.fromkeys((*MEASURE_NOUNS, *QUANTITIES), 1))
NEXT_ADJECTIVES = ("consecutive", "adjacent", "neighboring", "neighbouring")


class NeedsRow(Exception):
    """The sentence is about a row that the story did not set up. The puzzle must be read again, with this one."""

    def __init__(self, row: Row) -> None:
        self.row = row


class Order(NamedTuple):
    """The order that a comparison is about. `category` is "" for the row. `sign` is 1 if its word points upward."""

    category: str
    axis: Axis
    sign: int


class Comparison(NamedTuple):
    """A word that is about some order, its sense, and its amount if it has one."""

    word: Piece
    sense: Sense
    amount: Difference | None = None

    @property
    def has_direction(self) -> bool:
        return self.sense not in (BESIDE, ALONG)

    @property
    def nouns(self) -> list[str]:
        """The nouns that may say what is compared: "more votes", "two seats away", "an odd-numbered room"."""
        is_an_adjective = self.word.kind in ("COMPARATIVE", "RANK", "PARITY") or self.word.key in NEXT_ADJECTIVES
        own = leading_nouns(self.word.after) if is_an_adjective else []
        return keys_in(own) + (self.amount.nouns if self.amount else [])

    @property
    def lead(self) -> list[Piece]:
        """The filler before it, which has the verb."""
        return [*(self.amount.piece.before if self.amount else ()), *self.word.before]

    @property
    def hints(self) -> list[frozenset[str]]:
        """The measures that each verb before it can be about."""
        return [VERBS[key] for key in keys_in(self.lead) if key in VERBS]

    @property
    def text(self) -> str:
        if self.amount is None:
            return self.word.text
        return self.amount.text + f" {self.word.text}" * (self.amount.piece is not self.word)


class Orders:
    """An order goes by its category's name here, and the row by ""."""

    def __init__(self, names: Names) -> None:
        self.names, self.grid, self.axes = names, names.grid, names.grid.axes
        self.measures = {name: axis.scale.measure for name, axis in self.axes.items()}
        self.ordered = [name for name, axis in self.axes.items() if axis.scale.values]
        self.is_leftward = self.grid.row.first == "rightmost" if self.grid.row else runs_leftward(self.grid.story)

    def order_for(self, comparison: Comparison) -> Order:
        """Return the one order that the comparison can be about. Raises `Unreadable`, or `NeedsRow`."""
        word, sense, _ = comparison = self.by_age(comparison)
        name = self.the_one(comparison, self.fitting(comparison))
        axis, sign = self.axes[name], self.sign(sense, name, sense.every_measure)
        if name not in self.ordered:
            advice = (
                f'If it is listed lowest first, write "{name} (in order): {self.grid.listed_as[axis.entries[0]]}, …".'
            )
            raise Unreadable(f"{quote(word.text)} is about {name}, and we do not know that list's order", advice)
        if not comparison.has_direction:
            return Order(name, axis, 1)
        if not sign or self.is_turned_about(comparison, name):
            raise Unreadable(f"{quote(word.text)} could point either way in {axis.name}", ruling(word, axis.name))
        is_turned = self.is_leftward and self.measures[name] == "row" and sense.measures.keys() == {"row"}
        return Order(name, axis, -sign if is_turned else sign)

    def by_age(self, comparison: Comparison) -> Comparison:
        """Return "born before" as "older than", if a list has ages and none is named for births."""
        sign = comparison.sense.measures.get("time")
        if not sign or "born" not in keys_in(comparison.lead) or "age" not in self.measures.values():
            return comparison
        has_births = any(self.cued_by([key]) for key in ("birth", "birthday", "born"))
        return comparison if has_births else comparison._replace(sense=Sense({"age": -sign}))

    def is_turned_about(self, comparison: Comparison, name: str) -> bool:
        """Return whether the story puts the word's usual direction in doubt, as "the lowest score wins" does."""
        if comparison.sense.ruling or not (phrase := phrase_in(keys_of(self.grid.story), "turnabouts")):
            return False
        measure, is_direction = self.measures[name], comparison.word.kind == "DIRECTION"
        if "top" in phrase:
            return measure == "level" and not comparison.word.quantity
        return is_direction and measure in (("row",) if phrase.startswith("fac") else COUNTED)

    def sign(self, sense: Sense, name: str, signs: Mapping[str, int]) -> int | None:
        """Return which way the sense points in this order, by that table of its signs; or None if it does not apply."""
        if sense.ruling:
            return sense.ruling[1] if sense.ruling[0] == self.axes[name].name else None
        return signs.get(self.measures[name])

    def fitting(self, comparison: Comparison) -> list[str]:
        """Return the orders that suit the comparison's sense and amount, among those that its nouns allow."""
        _, sense, amount = comparison
        if named := self.named_by(comparison):
            unsuited = {name for name in self.ordered if self.sign(sense, name, sense.every_measure) is None}
            return [name for name in named if name not in unsuited or not comparison.has_direction]
        # A list with no order can still be what "taller" is about, and must then be given one.
        is_specific = comparison.has_direction and not sense.is_general and sense.measures.keys().isdisjoint(IN_STEPS)
        candidates = list(self.axes) if is_specific and not amount else self.ordered
        if amount:
            candidates = [name for name in candidates if amount.can_be_in(self.axes[name].scale)]
        if usual := [name for name in candidates if self.sign(sense, name, sense.measures) is not None]:
            return usual
        self.require_no_row(comparison)
        return [
            name for name in candidates if name in self.ordered and self.sign(sense, name, sense.or_else) is not None
        ]

    def named_by(self, comparison: Comparison) -> list[str]:
        """Return the categories that the sentence itself names for it: "in prices", "more votes", "Ana's age is"."""
        word, sense, amount = comparison
        if (stated := amount.piece.category if amount and word.category is None else word.category) is not None:
            return [stated]
        nouns, has_unit = comparison.nouns, bool(amount and amount.unit)
        if self.grid.row and singular(self.grid.row.name) in map(singular, nouns):
            return [""]
        cued = self.cued_by(nouns)
        if word.kind == "RANK":  # in "the oldest dog" or "the first runner", the noun is only what is ranked
            return [name for name in cued if name in self.ordered]
        if found := [name for name in cued if name in self.ordered] or self.measured_by(nouns, amount):
            return found
        if word.key in NEXT_ADJECTIVES and nouns and nouns[0] not in PLACES:
            return cued or self.counting(nouns[0])
        if has_unit or not sense.is_general or (amount and amount.counts_places):
            return []
        if nouns:
            return cued or self.counting(nouns[0])
        return self.named_by_subject(comparison)

    def cued_by(self, keys: Sequence[str]) -> list[str]:
        """Return the categories that these words speak of."""
        numbered = enumerate(self.grid.categories)
        return [each.name for index, each in numbered if any(self.names.is_cue(key, index) for key in keys)]

    def measured_by(self, nouns: Sequence[str], amount: Difference | None) -> list[str]:
        """Return the orders whose measure the nouns name, as "time" does in "a shorter time"."""
        measures = {measure for measure, own in MEASURE_NOUNS.items() if not own.isdisjoint(map(singular, nouns))}
        named = (name for name in self.ordered if self.measures[name] in measures)
        return [name for name in named if not amount or amount.can_be_in(self.axes[name].scale)]

    def counting(self, noun: str) -> list[str]:
        """Return the lists of plain numbers, which "more guests" may be about. "More famous" is about none."""
        counts = [name for name in self.ordered if self.measures[name] in COUNTED]
        if not counts or not (noun == "people" or singular(noun) != noun):
            raise Unreadable(f"no list measures {quote(noun)}")
        return counts

    def named_by_subject(self, comparison: Comparison) -> list[str]:
        """Return the category in "Ana's age is higher", or the row in "Ana's house number is even"."""
        lead, kinds = comparison.lead, [each.kind for each in comparison.lead]
        is_neutral = "count" in comparison.sense.measures or not comparison.has_direction  # unlike "larger"
        if not is_neutral or "possessive" not in kinds or "be" not in kinds:
            return []
        owned = lead[kinds.index("possessive") + 1 : kinds.index("be")]
        keys = keys_in(owned)
        if "position" in keys or ("number" in keys and not PLACES.isdisjoint(keys)):
            return [name for name in self.ordered if self.measures[name] == "row"]
        titles = [each.category for each in owned if each.category not in (None, self.grid.categories[0].name)]
        return [name for name in self.axes if name in titles and (comparison.has_direction or name in self.ordered)]

    def the_one(self, comparison: Comparison, fitting: list[str]) -> str:
        """Return the one of the fitting orders that the amount and the verb allow."""
        word, sense, amount = comparison
        if amount:
            fitting = narrowed(fitting, lambda name: amount.occurs_in(self.axes[name].scale))
        fitting = narrowed(fitting, lambda name: any(entry in self.axes[name].entries for entry in word.entries))
        is_named = bool(comparison.nouns or word.category or (amount and amount.unit))
        if not is_named:
            fitting = narrowed(fitting, self.cued_by(keys_in(comparison.lead)).__contains__)
        for measures in comparison.hints:
            if suited := [name for name in fitting if self.measures[name] in measures]:
                fitting = suited
            elif sense.is_general and len(measures) == 1 and not is_named:  # "cost more" is never about years
                fitting = [
                    name for name in fitting if self.measures[name] in ("count", "number") or name not in self.ordered
                ]
        if sense.measures.keys() == {"age", "year"}:  # "older" is about years only for want of ages
            fitting = narrowed(fitting, lambda name: self.measures[name] == "age")
        if not fitting:
            raise Unreadable(f"{quote(comparison.text)} fits none of the lists' orders", self.advice(word))
        if len(fitting) > 1:
            titles = [self.axes[name].name for name in fitting]
            advice = f'End the clue with "in {next(filter(None, fitting))}", if that is meant.'
            raise Unreadable(f"{quote(word.text)} could be about {joined(titles, 'or')}", advice)
        return fitting[0]

    def advice(self, word: Piece) -> str:
        marked = 'Give its list an order, as in "sizes (in order): S, M" or "words: cat = 3, horse = 5".'
        return marked + f" {ruling(word, 'LIST', 'Or add')}" * bool(self.ordered)

    def require_no_row(self, comparison: Comparison) -> None:
        """Raise `NeedsRow` if it can only be about places that no list has: a row, or a lone list's own order."""
        word, sense, amount = comparison
        if self.grid.row or (amount and not amount.counts_places):
            return
        measures = {self.measures[name] for name in self.ordered}
        name = self.row_name(comparison.nouns)
        names_the_row = singular(name) in map(singular, comparison.nouns) and "row" in sense.every_measure
        is_sideways = sense.measures.keys() == {"row"} and measures.isdisjoint(
            IN_STEPS if sense is not ALONG else measures
        )
        if names_the_row or is_sideways:
            raise NeedsRow(self.row_called(name))
        hinted = frozenset[str]().union(*comparison.hints)
        is_a_race = "rank" in hinted and "rank" in sense.measures
        is_a_turn = word.kind == "RANK" and "sequence" in sense.measures
        if not measures and (len(self.grid.blocks) == 1 or is_a_race or is_a_turn):
            firsts = {measure: first for first, measure in reversed(ROW_MEASURES.items())}
            possible = narrowed([each for each in sense.measures if each in firsts], hinted.__contains__)
            for measure in ["rank"] if is_a_race else possible:
                raise NeedsRow(Row("places", firsts[measure]))

    def row_name(self, nouns: Iterable[str]) -> str:
        """Return what the story calls the places of a row, or else what these nouns do."""
        own = (f"{singular(key)}s" for key in nouns if singular(key) in MEASURE_NOUNS["row"])
        name = row_name(self.grid.story, len(self.grid.layout))
        return next(own, name) if name == Row().name else name

    def row_called(self, name: str) -> Row:
        is_taken = any(singular(each.name.lower()) == singular(name) for each in self.grid.categories)
        return Row(Row().name if is_taken else name, "rightmost" if self.is_leftward else "leftmost")


def narrowed(names: list[str], keep: Callable[[str], bool]) -> list[str]:
    """Return the names that pass, or all of them if none does."""
    return list(filter(keep, names)) or names


def ruling(word: Piece, category: str, verb: str = "Add") -> str:
    lower, higher = (f'"{word.key}" means {way} in {category}.' for way in ("lower", "higher"))
    return f"{verb} a line that settles it: {lower} Or: {higher}"
