"""How a theme speaks of a list's entries, and the phrases that stand in for those that it leaves out."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzlesmith.puzzles.riddle.english.lexicon import listed
from puzzlesmith.puzzles.riddle.english.scales import NUMBERED_PLACES
from puzzlesmith.puzzles.riddle.english.words import singular

# The words that compare a measure's entries: less, more, least and most.
DEGREES = {
    "time": ("earlier", "later", "earliest", "latest"),
    "year": ("earlier", "later", "earliest", "latest"),
    "size": ("smaller", "larger", "smallest", "largest"),
}
USUAL_DEGREES = ("lower", "higher", "lowest", "highest")


@dataclass(frozen=True)
class Phrases:
    """How a list's entries are spoken of. "{}" is the entry; in `less` and `more` it is the amount, if there is one."""

    who: str = ""  # "the shopper from {}"
    does: str = ""  # "bought the {}"
    does_not: str = ""
    less: str = ""  # "paid {} less than"
    more: str = ""
    least: str = ""  # "paid the least"
    most: str = ""
    between: str = ""  # "finished somewhere between"
    parity: str = ""  # "is in an {}-numbered room"
    unit: str = ""  # of a difference, if the entries have none: "place"


class Voice(NamedTuple):
    """What a theme's phrases share: its noun, "who" or "that", and its tense."""

    noun: str
    relative: str
    past: bool

    @property
    def be(self) -> str:
        return "was" if self.past else "is"


@cache
def usual_phrases() -> dict[str, Phrases]:
    tables = tomllib.loads(Path(__file__).with_name("usual_phrases.toml").read_text(encoding="utf-8"))
    return {name: Phrases(**table) for names, table in tables.items() for name in listed(names)}


def denial_of(does: str) -> str:
    """Return the phrase denied, if it begins with a verb that takes "not"; or else ""."""
    verb, _, rest = does.partition(" ")
    has_not = "hasn't" if re.match(r"\w+(?:ed|en|ght)\b", rest) else "doesn't have"
    denied = {"is": "isn't", "was": "wasn't", "will": "won't", "has": has_not}.get(verb)
    return f"{denied} {rest}".strip() if denied else ""


def for_names(phrases: Phrases, voice: Voice) -> Phrases:
    """Return the phrases of the first list, whose entries are what the clues are about."""
    who = phrases.who or "{}"
    return completed(replace(phrases, who=who, does=phrases.does or f"{voice.be} {who}"), "", None, voice)


def completed(phrases: Phrases, name: str, measure: str | None, voice: Voice) -> Phrases:
    """Return the phrases with none missing that can be worked out. `measure` is None if the list has no order."""
    if not phrases.does:
        phrases = replace(
            stand_ins(singular(name.lower()), measure, voice), **{k: v for k, v in vars(phrases).items() if v}
        )
    someone = f"the {voice.noun} {voice.relative} {phrases.does}"
    where = re.fullmatch(r"(?:is|was) ((?:in|at|on|from|aged|[a-z]+ing) .*)", phrases.does)  # "the guest in Room 12"
    is_in_time = phrases.less.endswith("{} before")
    return replace(
        phrases,
        who=phrases.who or (f"the {voice.noun} {where[1]}" if where else someone),
        does_not=phrases.does_not or denial_of(phrases.does) or f"{denial_of(voice.be)} {someone}",
        between=phrases.between or phrases.less.replace("{} before", "sometime between") * is_in_time,
    )


def stand_ins(title: str, measure: str | None, voice: Voice) -> Phrases:
    """Return the phrases for a list that has only a name: the usual ones for that name, or else plain ones."""
    usual = None if voice.past or voice.relative != "who" else usual_phrases().get(title)
    is_a_length_of_time = title in ("time", "day", "month") and measure != "time"
    if usual and not is_a_length_of_time and bool(usual.less) == bool(measure):
        return usual
    who, has = f"the {voice.noun} whose {title} {voice.be} {{}}", "had" if voice.past else "has"
    plain = Phrases(who, f"{voice.be} {who}")
    if measure in (*NUMBERED_PLACES, "number"):
        return replace(plain, less=f"{has} a lower-numbered {title} than", more=f"{has} a higher-numbered {title} than")
    if measure:
        lower, higher, lowest, highest = DEGREES.get(measure, USUAL_DEGREES)
        less, more = (f"{has} a {title} that {voice.be} {{}} {way} than that of" for way in (lower, higher))
        return replace(
            plain, less=less, more=more, least=f"{has} the {lowest} {title}", most=f"{has} the {highest} {title}"
        )
    return plain
