"""What each rule of the grammar means, as a clue."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, TypeAlias

from ...errors import quote
from ..clues import Clue
from ..english.lexicon import Sense
from ..english.scales import NUMBERED_PLACES
from ..grid.fingerprints import canonical
from ..grid_kinds import MAX_PARTS
from .differences import Difference
from .orders import ALONG, BESIDE, Comparison, NeedsRow, Order, Orders
from .parsing import Child, Node
from .pieces import NOUNS, Piece, keys_in
from .refusals import Unreadable

Predicate: TypeAlias = Callable[[str], Clue]  # takes its subject
Mutual: TypeAlias = Callable[[str, str], Clue]


class Meaning:
    """Evaluates one parse. A phrase's value is an entry, a predicate's a `Predicate`, and a statement's a clue.

    What a phrase takes for granted, as "Ana's fern" does that Ana has the fern, is collected in `granted`.
    """

    def __init__(self, tokens: Sequence[Piece], orders: Orders) -> None:
        self.tokens, self.orders, self.grid = tokens, orders, orders.grid
        self.granted: list[Clue] = []

    def clue(self, parse: Child) -> Clue:
        clue = self.value(parse)
        if self.granted and clue and clue.kind in ("if_then", "iff", "or", "xor", "not"):
            raise Unreadable("it names two entries in one phrase, which may or may not be part of its condition")
        whole = canonical(self.all_of(*self.granted, *[clue] * bool(clue)))
        self.require_one_of_each(whole)
        return whole

    def require_one_of_each(self, clue: Clue) -> None:
        """Refuse "Ana gave the fern to Bo", which would put two people together through the fern."""
        matches = [part.of for part in clue.clues if part.kind == "same_pad" and clue.kind == "and"]
        for one, other in combinations(matches, 2):
            if len(ends := set(one) ^ set(other)) == 2:
                self.same(*sorted(ends))

    def value(self, child: Child) -> Any:
        if isinstance(child, Node):
            return getattr(self, child.rule)(*map(self.value, child.children))
        return None if child is None else self.tokens[child]

    def order(self, word: Piece, sense: Sense | None = None, amount: Difference | None = None) -> Order:
        """Return the order that the word is about, in its own sense or in this one."""
        return self.orders.order_for(Comparison(word, sense or word.sense or ALONG, amount))

    # Claims.

    def lone_group(self, _: str) -> None:
        return None

    def it_is(self, one: str, other: str, kind: str = "same_pad") -> Clue:
        if keys_in(self.tokens[0].before)[:1] != ["it"]:
            raise Unreadable("it describes someone, and we do not find what it says of them")
        return self.same(one, other, kind)

    def it_is_not(self, one: str, other: str) -> Clue:
        return self.it_is(one, other, "different_pad")

    def all_of(self, *clues: Clue) -> Clue:
        parts = tuple(dict.fromkeys(each for clue in clues for each in (clue.clues if clue.kind == "and" else [clue])))
        if len(parts) > MAX_PARTS:
            raise Unreadable(f"it says more than {MAX_PARTS} things", "Split it into several clues.")
        return Clue("and", clues=parts) if len(parts) > 1 else parts[0]

    def any_of(self, *clues: Clue) -> Clue:
        return Clue("or", clues=clues)

    def just_one_of(self, *clues: Clue) -> Clue:
        return Clue("xor", clues=clues)

    def if_then(self, condition: Clue, result: Clue) -> Clue:
        return Clue("if_then", clues=(condition, result))

    def then_if(self, result: Clue, condition: Clue) -> Clue:
        return self.if_then(condition, result)

    def iff(self, one: Clue, other: Clue) -> Clue:
        return Clue("iff", clues=(one, other))

    def denied(self, clue: Clue) -> Clue:
        if clue.kind == "and":
            raise Unreadable("it is not clear how much of it is denied")
        return canonical(Clue("not", clues=(clue,)))

    # Statements.

    def predicated(self, subject: str, predicate: Predicate) -> Clue:
        return predicate(subject)

    def inverted(self, relation: Predicate, subject: str) -> Clue:
        return relation(subject)

    def each_is(self, subjects: list[str], relation: Predicate) -> Clue:
        return self.all_of(*map(relation, subjects))

    def each_is_not(self, subjects: list[str], entry: str) -> Clue:
        return self.all_of(*map(self.is_none(entry), subjects))

    def none_is(self, *entries: str) -> Clue:
        return Clue("neither", (entries[-1], *entries[:-1]))

    def none_relates(self, *parts: Any) -> Clue:
        *subjects, relation = parts
        return self.all_of(*(self.denied(relation(subject)) for subject in subjects))

    def one_is(self, choices: list[str], entry: str) -> Clue:
        return self.is_one(choices)(entry)

    def pairs(self, *entries: str) -> Clue:
        return Clue("pairs", entries)

    def respectively(self, subjects: list[str], entries: list[str]) -> Clue:
        if len(subjects) != len(entries):
            raise Unreadable("its two lists are not as long as each other")
        return self.all_of(*map(self.same, subjects, entries))

    def all_different(self, entries: list[str], word: Piece) -> Clue:
        if word.quantity and word.quantity.value != len(entries):
            raise Unreadable(f"it counts {word.quantity.value}, and names {len(entries)} from the lists")
        return Clue("all_different" if len(entries) > 2 else "different_pad", tuple(entries))

    def all_of_them(self, word: Piece, entries: list[str]) -> Clue:
        return self.all_different(entries, word)

    def mutually(self, one: str, other: str, mutual: Mutual) -> Clue:
        return mutual(one, other)

    def not_mutually(self, one: str, other: str, mutual: Mutual) -> Clue:
        return self.denied(mutual(one, other))

    def gap(self, amount: Piece, _: Piece, one: str, other: str) -> Clue:
        return self.with_gap(amount)(one, other)

    def differ(self, one: str, other: str, amount: Piece) -> Clue:
        return self.apart(amount)(one, other)

    def not_gap(self, amount: Piece, word: Piece, one: str, other: str) -> Clue:
        return self.denied(self.gap(amount, word, one, other))

    # What is said of two.

    def next_to_each_other(self, word: Piece) -> Mutual:
        category, axis, _ = self.order(word, BESIDE)
        if word.key == "consecutive" and len({b - a for a, b in pairwise(axis.scale.values or ())}) > 1:
            raise Unreadable(
                f'{axis.name} has gaps, so "consecutive" could be meant in two ways', "Give the difference."
            )
        return lambda one, other: Clue("adjacent", (one, other), category=category)

    def the_same(self) -> Mutual:
        return self.same

    def apart(self, piece: Piece, *, is_gap: bool = False) -> Mutual:
        amount = Difference(piece, piece, is_gap=is_gap)
        order = self.order(piece, ALONG, amount)
        by = amount.along(order.axis)
        return lambda one, other: Clue("apart" if by else "adjacent", (one, other), category=order.category, by=by)

    def with_gap(self, amount: Piece) -> Mutual:
        if amount.quantity and amount.quantity.unit and amount.quantity.unit.family not in ("duration", "months"):
            raise Unreadable(f"{quote(amount.text)} between two could be their sum", 'Write "apart".')
        return self.apart(amount, is_gap=True)

    def mirrored(self) -> Mutual:
        if self.order(Piece("NEXT", ()), BESIDE).category:
            raise Unreadable("only a row has opposite ends")
        return lambda one, other: Clue("opposite", (one, other))

    # Phrases.

    def term(self, token: Piece) -> str:
        if token.kind == "ENTRY":
            if token.entries[0] in self.grid.pad_index and not self.grid.row:
                raise NeedsRow(self.orders.row_called(self.orders.row_name(keys_in([token]))))
            return token.entries[0]
        order = self.order(token, token.sense or ALONG)
        entries = order.axis.entries[:: -order.sign]
        if not token.nth and not len(entries) % 2:
            raise Unreadable(f"{len(entries)} places have no one middle")
        if token.nth > len(entries):
            raise Unreadable(f"{quote(token.text)} is beyond the {len(entries)} that there are")
        if token.quantity and order.category and order.axis.scale.measure in NUMBERED_PLACES:
            raise Unreadable(f"{quote(token.text)} is not in the list of {order.axis.name}")
        return entries[token.nth - 1 if token.nth else len(entries) // 2]

    def joined_terms(self, first: str, *others: str) -> str:
        self.granted += [self.same(first, other) for other in others]
        return first

    def described(self, entry: str, predicate: Predicate) -> str:
        self.granted.append(predicate(entry))
        return entry

    def listed(self, *entries: str) -> list[str]:
        return list(entries)

    def same(self, one: str, other: str, kind: str = "same_pad") -> Clue:
        is_idle = kind == "different_pad" and any(map(says_is_not, self.tokens))  # true, if of no help
        if self.grid.axis_index[one] == self.grid.axis_index[other] and not is_idle:
            title = list(self.grid.axes.values())[self.grid.axis_index[one]].name
            both = f"{quote(self.grid.listed_as[one])} and {quote(self.grid.listed_as[other])}"
            raise Unreadable(f"{both} are both in {title}, and we do not read how it relates them")
        return Clue(kind, (other, one) if one in self.grid.pad_index else (one, other))

    # What is said of one.

    def all_predicates(self, *predicates: Predicate) -> Predicate:
        return lambda subject: self.all_of(*(predicate(subject) for predicate in predicates))

    def is_term(self, entry: str) -> Predicate:
        return lambda subject: self.same(subject, entry)

    def is_each(self, entries: list[str]) -> Predicate:
        return self.all_predicates(*map(self.is_term, entries))

    def is_none(self, *terms: str | list[str]) -> Predicate:
        return lambda subject: self.all_of(*(self.same(subject, each, "different_pad") for each in flattened(terms)))

    def is_but_not(self, entry: str, other: str) -> Predicate:
        return self.all_predicates(self.is_term(entry), self.is_none(other))

    def is_one(self, entries: list[str]) -> Predicate:
        return lambda subject: Clue("either", (subject, *entries))

    def is_any(self, entries: list[str]) -> Predicate:
        """A bare "or" allows both, unless they are of one list."""
        if len({self.grid.axis_index[entry] for entry in entries}) == 1:
            return self.is_one(entries)
        return lambda subject: self.any_of(*(self.same(subject, entry) for entry in entries))

    def is_not(self, relation: Predicate) -> Predicate:
        return lambda subject: self.denied(relation(subject))

    def toward(self, kind: str, order: Order, others: str | list[str], **more: Any) -> Predicate:
        """Return the predicate that compares its subject with each of the others, the lower one first."""
        return lambda subject: self.all_of(
            *(
                Clue(kind, (subject, other)[:: -order.sign], category=order.category, **more)
                for other in flattened([others])
            )
        )

    def compared(self, word: Piece, others: str | list[str]) -> Predicate:
        is_direct = word.sense and word.sense.is_direct and "somewhere" not in keys_in(word.before)
        return self.toward("just_before" if is_direct else "less_than", self.order(word), others)

    def not_as_much(self, word: Piece, others: str | list[str]) -> Predicate:
        """No two are equal, so "not as old as" is "younger than"."""
        order = self.order(word)
        return self.toward("less_than", order._replace(sign=-order.sign), others)

    def compared_by(self, piece: Piece, word: Piece, others: str | list[str]) -> Predicate:
        order = self.order(word, amount=(amount := Difference(piece, word)))
        by = amount.along(order.axis)
        return self.toward("less_by" if by else "just_before", order, others, by=by)

    def compared_then_by(self, word: Piece, other: str, amount: Piece) -> Predicate:
        return self.compared_by(amount, word, other)

    def directly(self, *parts: Any) -> Predicate:
        *_, word, other = parts
        return self.toward("just_before", self.order(word), other)

    def either_way(self, piece: Piece, one_way: Piece, *parts: Any) -> Predicate:
        """As in "$2 more or $2 less than Bo", whose second amount may be left out."""
        *again, other_way, other = parts
        one_way.after = one_way.after or other_way.after
        amounts = Difference(piece, one_way), Difference(again[0] if again else piece, other_way)
        first = self.order(one_way, amount=amounts[0])
        second = self.order(replace(other_way, category=first.category), amount=amounts[1])
        by = amounts[0].along(first.axis)
        if (second.category, -second.sign, amounts[1].along(second.axis)) != (first.category, first.sign, by):
            raise Unreadable("its two comparisons are not each other's opposites")
        return lambda subject: Clue("apart" if by else "adjacent", (subject, other), category=first.category, by=by)

    def next_to(self, word: Piece, others: str | list[str]) -> Predicate:
        mutual = self.next_to_each_other(word)
        return lambda subject: self.all_of(*(mutual(subject, other) for other in flattened([others])))

    def next_to_any(self, word: Piece, others: list[str]) -> Predicate:
        mutual = self.next_to_each_other(word)
        return lambda subject: self.any_of(*(mutual(subject, other) for other in others))

    def next_to_none(self, word: Piece, *others: str) -> Predicate:
        return self.all_predicates(*(self.is_not(self.next_to(word, other)) for other in others))

    def apart_from(self, amount: Piece, other: str) -> Predicate:
        mutual = self.apart(amount)
        return lambda subject: mutual(subject, other)

    def between(self, squarely: Piece | None, word: Piece, one: str, other: str) -> Predicate:
        category = self.order_between(word, one, other).category
        if squarely:
            return lambda subject: self.all_of(
                Clue("between", (one, subject, other), category=category),
                *(Clue("adjacent", (subject, each), category=category) for each in (one, other)),
            )
        return lambda subject: Clue("between", (one, subject, other), category=category)

    def between_in_order(self, squarely: Piece | None, word: Piece, one: str, other: str) -> Predicate:
        kind, category = "just_before" if squarely else "less_than", self.order_between(word, one, other).category
        if self.orders.is_leftward:
            raise Unreadable('in a row that is numbered from the right, "in that order" could run either way')
        return lambda subject: self.all_of(
            *(Clue(kind, pair, category=category) for pair in ((one, subject), (subject, other)))
        )

    def order_between(self, word: Piece, one: str, other: str) -> Order:
        """In "between $4 and $8", the entries say which order is meant."""
        name, axis = list(self.grid.axes.items())[self.grid.axis_index[one]]
        are_bare = all(each.kind not in NOUNS or each.category == name for each in word.after)
        is_quoted = any(token.words[0].is_quoted for token in self.tokens if token.words)  # our own wording is explicit
        if axis.scale.values and other in axis.entries and are_bare and word.category is None and not is_quoted:
            return Order(name, axis, 1)
        return self.order(word, ALONG)

    def at_end(self, word: Piece) -> Predicate:
        category = self.order(word, BESIDE).category
        return lambda subject: Clue("at_end", (subject,), category=category)

    def parity(self, word: Piece) -> Predicate:
        order = self.order(word, ALONG)
        if order.axis.scale.measure == "time" or any(value.denominator > 1 for value in order.axis.scale.values or ()):
            raise Unreadable(f"the entries of {order.axis.name} are not whole numbers")
        return lambda subject: Clue(word.key, (subject,), category=order.category)


def says_is_not(token: Piece) -> bool:
    """Return whether the token is the "not" of "is not the …", and not that of "does not like"."""
    follows_be = token.key.startswith(("is", "was")) or any(each.kind == "be" for each in token.before[-1:])
    return token.kind == "NOT" and follows_be and all(each.kind == "determiner" for each in token.after[:1])


def flattened(phrases: Sequence[str | list[str]]) -> list[str]:
    return [entry for each in phrases for entry in (each if isinstance(each, list) else [each])]
