"""A theme: the story, the lists and the phrases from which a logic grid is written. See docs/logic-grids.md."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle.amounts import read_number
from puzzlesmith.puzzles.riddle.catalogue import read_words
from puzzlesmith.puzzles.riddle.clues import MAX_NAME
from puzzlesmith.puzzles.riddle.english.lexicon import is_a_person
from puzzlesmith.puzzles.riddle.english.scales import scale_of
from puzzlesmith.puzzles.riddle.english.words import plural, singular
from puzzlesmith.puzzles.riddle.grid.data import MAX_STORY, repeated, split_names
from puzzlesmith.puzzles.riddle.grid_kinds import Number

from .phrases import Phrases, Voice, completed, denial_of, for_names

FIRST_NAMES = (
    *("Ada", "Bruno", "Carmen", "Dev", "Elena", "Felix", "Grace", "Hugo", "Imani", "Jonas", "Keiko", "Liam", "Mira"),
    *("Noah", "Olga", "Pablo", "Quentin", "Rosa", "Sami", "Tessa", "Umar", "Vera", "Wendell", "Ximena", "Yusuf", "Zoe"),
)
MAX_LISTS, MAX_LISTED = 40, 200
WITH_SLOT = ("who", "does", "does_not", "parity")


class ThemeList(NamedTuple):
    """A category. With `from_the_start`, a puzzle takes its first entries, as it must of places in a race.

    With `always`, a puzzle takes it before the others, since the story speaks of it.
    """

    name: str
    entries: tuple[str, ...]
    values: tuple[Number, ...] | None
    phrases: Phrases
    from_the_start: bool = False
    always: bool = False


class ThemeRow(NamedTuple):
    """Places in a row, and the words for being in one: "lives", "doesn't live", "in"."""

    name: str
    verb: str
    verb_not: str
    preposition: str


@dataclass(frozen=True)
class Theme:
    """The first list holds the names of the people or things that the clues are about."""

    story: str
    noun: str
    nouns: str
    relative: str
    past: bool
    lists: tuple[ThemeList, ...]
    row: ThemeRow | None = None
    task: str = "Use the clues to work out each {noun}'s {lists}."

    @property
    def be(self) -> str:
        return "was" if self.past else "is"


def read_theme(root: Field) -> Theme:
    """Return the theme in a file's table. One with no "lists" is taken to be only lists of words."""
    if not root["lists"].present:
        root = Field({"lists": root.mapping()}, root.path)
    root.only(("story", "task", "noun", "nouns", "relative", "past", "lists", "row"))
    given = root["lists"].mapping()
    if not 1 <= len(given) <= MAX_LISTS or len(given) + root["row"].present < 2:
        raise root["lists"].error(f"a theme has 2 to {MAX_LISTS} lists, not {len(given)}")
    noun = read_words(root["noun"]) if root["noun"].present else usual_noun(next(iter(given)))
    theme = Theme(
        story=root["story"].text("There are {count} {nouns}, and no two have anything on these lists in common."),
        noun=noun,
        nouns=root["nouns"].text(plural(noun)),
        relative=root["relative"].text("who" if is_a_person(noun) else "that"),
        past=root["past"].flag(),
        lists=(),
        row=read_row(root["row"]) if root["row"].present else None,
        task=root["task"].text(Theme.task),
    )
    if len(theme.story) + len(theme.task) > MAX_STORY // 2:
        raise root["story"].error(f"this is over the limit of {MAX_STORY // 2:,} characters")
    lists = (
        read_list(name, Field(value, f"{root['lists'].path}.{name}"), theme, not index)
        for index, (name, value) in enumerate(given.items())
    )
    return replace(theme, lists=tuple(lists))


def usual_noun(first_list: str) -> str:
    """Return what one member of a list with this name is called: "buyer" for "Buyers", and "person" for "Names"."""
    noun = singular(first_list.strip().lower())
    return "person" if noun.split()[-1:] in (["name"], ["people"], []) else noun


def read_row(field: Field) -> ThemeRow:
    field.only(ThemeRow._fields)
    verb = field["verb"].text("is")
    return ThemeRow(
        read_words(field["name"]), verb, field["verb_not"].text(denial_of(verb)), field["preposition"].text("in")
    )


def read_list(name: str, field: Field, theme: Theme, is_first: bool) -> ThemeList:
    if not isinstance(field.value, dict):
        field = Field({"entries": field.value}, field.path)
    keys = [each.name for each in fields(Phrases)]
    field.only(("entries", "values", "from_the_start", "always", *keys))
    name = read_words(Field(name, field.path))
    entries = FIRST_NAMES if is_first and not field["entries"].present else read_entries(field["entries"])
    values = scale_of(name, entries).values if not is_first else None
    if field["values"].present:
        values = tuple(map(read_number, field["values"].items()))
        if not len(set(values)) == len(values) == len(entries):
            raise field["values"].expected(f"{len(entries)} different numbers, one for each entry")
    for key in WITH_SLOT:
        if field[key].present and read_words(field[key]).count("{}") != 1:
            raise field[key].expected('words with one "{}", such as "drinks {}"')
    phrases = Phrases(**{key: read_words(field[key]) for key in keys if field[key].present})
    if bool(phrases.less) != bool(phrases.more):
        raise field.error('"less" and "more" go together')
    if phrases.less and values is None:
        raise field.error('its entries show no order; give it "values", a number for each')
    measure = scale_of(name, entries).measure
    voice = Voice(theme.noun, theme.relative, theme.past)
    phrases = for_names(phrases, voice) if is_first else completed(phrases, name, measure if values else None, voice)
    from_the_start = field["from_the_start"].flag(bool(values) and measure == "rank")
    return ThemeList(name, entries, values, phrases, from_the_start, field["always"].flag())


def read_entries(field: Field) -> tuple[str, ...]:
    items = Field(split_names(field.value), field.path) if isinstance(field.value, str) else field
    entries = tuple(" ".join(each.label().split()) for each in items.items())
    if not 2 <= len(entries) <= MAX_LISTED or not all(
        0 < len(each) <= MAX_NAME and each.isprintable() for each in entries
    ):
        raise field.expected(f"2 to {MAX_LISTED} entries, each of 1 to {MAX_NAME} printable characters")
    if name := repeated(entries):
        raise field.error(f"{quote(name)} is there twice")
    return entries
