"""A theme: the story, the lists and the phrases from which a logic grid is written. See docs/logic-grids.md."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle.amounts import read_number
from puzzlesmith.puzzles.riddle.catalogue import read_words
from puzzlesmith.puzzles.riddle.clues import MAX_NAME
from puzzlesmith.puzzles.riddle.english.scales import scale_of
from puzzlesmith.puzzles.riddle.english.words import plural, singular
from puzzlesmith.puzzles.riddle.grid.data import MAX_STORY, repeated
from puzzlesmith.puzzles.riddle.grid_kinds import Number

FIRST_NAMES = (
    *("Ada", "Bruno", "Carmen", "Dev", "Elena", "Felix", "Grace", "Hugo", "Imani", "Jonas", "Keiko", "Liam", "Mira"),
    *("Noah", "Olga", "Pablo", "Quentin", "Rosa", "Sami", "Tessa", "Umar", "Vera", "Wendell", "Ximena", "Yusuf", "Zoe"),
)
MAX_LISTS, MAX_LISTED = 40, 200
WITH_SLOT = ("who", "does", "does_not", "parity")
# How a list with no phrases of its own is compared, by its measure: less, more, least and most.
COMPARED = {
    "age": ("is {} younger than", "is {} older than", "is the youngest", "is the oldest"),
    "height": ("is {} shorter than", "is {} taller than", "is the shortest", "is the tallest"),
}
COMPARED_BY = {
    "time": "earlier later earliest latest",
    "year": "earlier later earliest latest",
    "size": "smaller larger smallest largest",
}
COUNTED_ALONG = ("rank", "sequence", "level", "row", "number")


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


class ThemeList(NamedTuple):
    """A category. With `from_the_start`, a puzzle takes its first entries, as it must of places in a race."""

    name: str
    entries: tuple[str, ...]
    values: tuple[Number, ...] | None
    phrases: Phrases
    from_the_start: bool = False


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
        relative=root["relative"].text("who"),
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
    field.only(("entries", "values", "from_the_start", *keys))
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
    phrases = completed(phrases, name, entries, values is not None, theme, is_first)
    return ThemeList(
        name,
        entries,
        values,
        phrases,
        field["from_the_start"].flag(values is not None and scale_of(name, entries).measure == "rank"),
    )


def read_entries(field: Field) -> tuple[str, ...]:
    items = (
        Field(re.split(r",\s+|(?<!\d),|,(?!\d{3})", field.value), field.path) if isinstance(field.value, str) else field
    )
    entries = tuple(" ".join(each.label().split()) for each in items.items())
    if not 2 <= len(entries) <= MAX_LISTED or not all(
        0 < len(each) <= MAX_NAME and each.isprintable() for each in entries
    ):
        raise field.expected(f"2 to {MAX_LISTED} entries, each of 1 to {MAX_NAME} printable characters")
    if name := repeated(entries):
        raise field.error(f"{quote(name)} is there twice")
    return entries


def denial_of(does: str) -> str:
    """Return the phrase denied, if it begins with a verb that takes "not"; or else ""."""
    verb, _, rest = does.partition(" ")
    is_perfect = verb == "has" and bool(re.match(r"\w+(?:ed|en|ght)\b", rest))
    denied = {"is": "isn't", "was": "wasn't", "will": "won't", "has": "hasn't" if is_perfect else "doesn't have"}.get(
        verb
    )
    return f"{denied} {rest}".strip() if denied else ""


def completed(
    phrases: Phrases, name: str, entries: tuple[str, ...], is_ordered: bool, theme: Theme, is_first: bool
) -> Phrases:
    """Return the phrases, with plain ones in place of those that the theme leaves out."""
    title, someone = singular(name.lower()), f"the {theme.noun} {theme.relative}"
    if is_first:
        who = phrases.who or "{}"
        phrases = replace(phrases, who=who, does=phrases.does or f"{theme.be} {who}")
    elif not phrases.does:
        who = phrases.who or f"the {theme.noun} whose {title} {theme.be} {{}}"
        phrases = replace(phrases, who=who, does=f"{theme.be} {who}")
        if is_ordered and not phrases.less:
            phrases = compared(phrases, title, scale_of(name, entries).measure, theme)
    does_not = phrases.does_not or denial_of(phrases.does) or f"{denial_of(theme.be)} {someone} {phrases.does}"
    between = phrases.between or (
        phrases.less.replace("{} before", "sometime between") if phrases.less.endswith("{} before") else ""
    )
    where = re.fullmatch(r"(?:is|was) ((?:in|at|on|from|[a-z]+ing) .*)", phrases.does)  # "the guest in Room 12"
    who = phrases.who or (f"the {theme.noun} {where[1]}" if where else f"{someone} {phrases.does}")
    return replace(phrases, who=who, does_not=does_not, between=between)


def compared(phrases: Phrases, title: str, measure: str, theme: Theme) -> Phrases:
    has = "had" if theme.past else "has"
    if measure in COMPARED:
        less, more, least, most = (each.replace("is ", f"{theme.be} ", 1) for each in COMPARED[measure])
    elif measure in COUNTED_ALONG:
        less, more = (f"{has} a {way}-numbered {title} than" for way in ("lower", "higher"))
        least = most = ""
    else:
        lower, higher, lowest, highest = COMPARED_BY.get(measure, "lower higher lowest highest").split()
        less, more = (f"{has} a {title} that {theme.be} {{}} {way} than that of" for way in (lower, higher))
        least, most = (f"{has} the {way} {title}" for way in (lowest, highest))
    return replace(phrases, less=less, more=more, least=least, most=most)
