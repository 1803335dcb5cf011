"""The tables of `lexicon.toml`, keyed for looking words up."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from .words import keys_of, singular

Phrase: TypeAlias = tuple[str, ...]  # the keys of its words

SOURCE = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
QUANTITIES = (
    *("count", "money", "age", "duration", "height", "length", "distance", "depth", "width", "weight", "speed"),
    *("temperature", "size", "tally", "share", "ladder"),
)


class Unit(NamedTuple):
    singular: str
    plural: str
    family: str
    size: Fraction


class Sense(NamedTuple):
    """Which way a word points in each measure: 1 to higher values, -1 to lower ones, and 0 if it could be either.

    `or_else` is for a puzzle with no order of the `measures`. `allies` are the words that point the same way, and
    `opposites` the other way. A setter's `ruling` replaces the measures with one order's name and a sign.
    """

    measures: Mapping[str, int]
    or_else: Mapping[str, int] = {}
    allies: frozenset[Phrase] = frozenset()
    opposites: frozenset[Phrase] = frozenset()
    is_direct: bool = False  # whether the story says that it means the very next place
    ruling: tuple[str, int] | None = None
    if_named: Mapping[str, int] = {}  # for a list that the clue names

    @property
    def every_measure(self) -> Mapping[str, int]:
        return {**self.if_named, **self.or_else, **self.measures}

    @property
    def is_general(self) -> bool:
        """Whether it can be said of any amount, as "more" can."""
        return "count" in self.measures or self.or_else.get("count") not in (None, 0)


def listed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split(",") if each.strip()]


def phrases(text: str) -> list[Phrase]:
    return list(map(keys_of, listed(text)))


def by_phrase(table: Mapping[str, str]) -> dict[Phrase, str]:
    """Return the key of the table under which each phrase is listed."""
    return {phrase: name for name, text in table.items() for phrase in phrases(text)}


def signs(table: Mapping[str, int], sign: int) -> dict[str, int]:
    each = ((measure, way) for name, way in table.items() for measure in (QUANTITIES if name == "quantity" else [name]))
    return {measure: way * sign for measure, way in each}


def senses(comparisons: Sequence[dict[str, Any]]) -> dict[Phrase, Sense]:
    """Return each word's sense. A word of two comparisons, such as "shorter", has the measures of both."""
    found: dict[Phrase, Sense] = {}
    for each in comparisons:
        low, high = (
            frozenset(phrase for key in keys for phrase in phrases(each.get(key, "")))
            for keys in (("less", "before", "least", "as_little"), ("more", "after", "most", "as_much"))
        )
        for sign, own, others in (-1, low, high), (1, high, low):
            for phrase in own:
                old = found.get(phrase, Sense({}))
                measures = {**old.measures, **signs(each["measures"], sign)}
                or_else = {**old.or_else, **signs(each.get("or_else", {}), sign)}
                counted = dict.fromkeys(("count", "number", "size", "level") if each.get("counts") else (), sign)
                found[phrase] = Sense(
                    measures, or_else, old.allies | own, old.opposites | others, if_named={**old.if_named, **counted}
                )
    return found


def comparison_terminals(comparisons: Sequence[dict[str, Any]]) -> dict[Phrase, str]:
    keys = {"COMPARATIVE": ("less", "more"), "DIRECTION": ("before", "after"), "SUPERLATIVE": ("least", "most")}
    keys["AS_MUCH"] = ("as_little", "as_much")
    return by_phrase(
        {name: ",".join(each.get(key, "") for each in comparisons for key in own) for name, own in keys.items()}
    )


def units(families: Mapping[str, Mapping[str, str]]) -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for family, sizes in families.items():
        for text, size in sizes.items():
            spellings = listed(text)
            found |= dict.fromkeys(spellings, Unit(spellings[0], spellings[1], family, Fraction(size)))
    return found


WORDS = {name: frozenset(phrases(text)) for name, text in SOURCE["words"].items()}
SENSES = senses(SOURCE["comparisons"])
# What each phrase is: a terminal of the grammar, in capitals, or a class of filler.
KINDS: dict[Phrase, str] = (
    dict.fromkeys(WORDS["refused"], "REFUSED")
    | by_phrase(SOURCE["classes"])
    | comparison_terminals(SOURCE["comparisons"])
    | by_phrase(SOURCE["terminals"])
    | {(",",): "COMMA", (";",): "SEMICOLON"}
)
LONGEST_PHRASE = max(map(len, KINDS))
PLACES = frozenset(listed(SOURCE["classes"]["place"]))
UNITS = units(SOURCE["units"])
CARDINALS, TENS, ORDINALS, MONTHS, WEEKDAYS = (
    listed(SOURCE["numbers"][name]) for name in ("cardinals", "tens", "ordinals", "months", "weekdays")
)
MULTIPLIERS: dict[str, int] = SOURCE["numbers"]["multipliers"]
MEASURE_NOUNS = {measure: frozenset(listed(text)) for measure, text in SOURCE["measures"].items()}
VERBS = {verb: frozenset(listed(measures)) for verbs, measures in SOURCE["verbs"].items() for verb in listed(verbs)}
LADDERS = [(phrases(rungs), measure) for rungs, measure in SOURCE["ladders"].items()]
ROW_MEASURES: dict[str, str] = SOURCE["rows"]
SYNONYMS = {word: tuple(listed(group)) for group in SOURCE["synonyms"]["groups"] for word in listed(group)}
POINTERS = {word: key for key, text in SOURCE["pointers"].items() for word in listed(text)}
DOERS = frozenset(listed(SOURCE["doers"]))
SORTS = {name: listed(text) for name, text in SOURCE["sorts"].items()}


def is_a_person(noun: str) -> bool:
    """Return whether the noun seems to be one for people, as "guests" and "buyers" are."""
    return KINDS.get((singular(noun),)) == "person" or bool(re.search(r"(?:[eo]r|[ea]nt|[ie]st|ian)$", singular(noun)))


def is_a_doer(noun: str) -> bool:
    """Return whether the noun is surely one for a person who has or does something: "owner" is, and "sweater" not."""
    return singular(noun) in DOERS


def phrase_at(keys: Sequence[str], start: int, known: Container[Phrase] = KINDS) -> Phrase:
    """Return the longest known phrase that begins there, or ()."""
    phrase = tuple(keys[start : start + LONGEST_PHRASE])
    while phrase and phrase not in known:
        phrase = phrase[:-1]
    return phrase


def phrase_in(keys: Sequence[str], name: str) -> str:
    """Return the first phrase of that list of words that occurs among the keys, or ""."""
    return next((" ".join(phrase) for at in range(len(keys)) if (phrase := phrase_at(keys, at, WORDS[name]))), "")
