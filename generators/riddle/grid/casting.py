"""Picking a theme's lists and entries for one grid, and telling its story."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.riddle import Layout
from puzzlesmith.puzzles.riddle.clues import natural_key
from puzzlesmith.puzzles.riddle.english.lexicon import CARDINALS
from puzzlesmith.puzzles.riddle.english.scales import scale_of
from puzzlesmith.puzzles.riddle.english.setting import Row
from puzzlesmith.puzzles.riddle.english.words import singular
from puzzlesmith.puzzles.riddle.grid.data import Category
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_kinds import COMPARISONS

from ...stream import Stream
from .phrases import Phrases
from .theme import Theme, ThemeList

ROW_KINDS = (*COMPARISONS, "west_of", "directly_west_of", "not_adjacent", "center", "opposite", "same_row", "corner")


class Cast(NamedTuple):
    """A grid with no clues yet, its theme, and the phrases of each of its categories, by name."""

    grid: LogicGrid
    theme: Theme
    phrases: dict[str, Phrases]

    def comparisons(self, category: str) -> Collection[str]:
        """Return the kinds of comparison that can be put into words for this category, or for "", the row."""
        return kinds_worded(self.phrases[category]) if category else ROW_KINDS


def kinds_worded(phrases: Phrases) -> list[str]:
    kinds = ["less_than"] * bool(phrases.less) + ["less_by", "apart"] * ("{}" in phrases.less)
    return kinds + ["between"] * bool(phrases.between) + ["odd", "even"] * bool(phrases.parity)


def comparisons_in(theme: Theme) -> set[str]:
    """Return the kinds of comparison that the theme has words for."""
    return {kind for each in theme.lists for kind in kinds_worded(each.phrases)}.union(ROW_KINDS if theme.row else ())


def usable_lists(theme: Theme, size: int) -> list[ThemeList]:
    return [each for each in theme.lists if len(each.entries) >= size]


def cast(theme: Theme, categories: int, size: int, kinds: Collection[str], stream: Stream) -> Cast:
    """Return the theme's names and other lists at random; among them an ordered one, if there is no row."""
    first, *others = usable_lists(theme, size)
    others = sorted(stream.shuffled(others), key=lambda each: not each.always)
    if ordered := [each for each in others if each.phrases.less and not theme.row]:
        lead = max(ordered, key=lambda each: len(set(kinds_worded(each.phrases)).intersection(kinds)))
        others = [lead, *(each for each in others if each is not lead)]
    chosen = [first, *sorted(others[: categories - 1], key=theme.lists.index)]
    picked = [pick_entries(each, size, stream) for each in chosen]
    grid = LogicGrid(
        Layout(("X" * size,)),
        tuple(names for _, names in picked),
        categories=tuple(category for category, _ in picked),
        row=Row(theme.row.name) if theme.row else None,
        story=story_for(theme, chosen, size),
    )
    return Cast(grid, theme, {each.name: each.phrases for each in chosen})


def pick_entries(own: ThemeList, size: int, stream: Stream) -> tuple[Category, tuple[str, ...]]:
    """Return a run of an ordered list's entries, or any of another's. Either way, their order gives nothing away."""
    if own.values is None:
        return Category(own.name), tuple(sorted(stream.shuffled(own.entries)[:size], key=natural_key))
    in_order = sorted(zip(own.values, own.entries, strict=True))
    start = 0 if own.from_the_start else stream.below(len(in_order) - size + 1)
    values, names = zip(*in_order[start : start + size], strict=True)
    is_natural = own.values == scale_of(own.name, own.entries).values
    return Category(own.name, (is_natural and scale_of(own.name, names).values) or values), names


def title_of(own: ThemeList) -> str:
    """Return what one has of the list: a "pet" of "Pets", but "passengers" where that is a number."""
    is_a_count = own.values is not None and scale_of(own.name, own.entries).measure in ("count", "tally")
    return own.name.lower() if is_a_count else singular(own.name.lower())


def story_for(theme: Theme, chosen: Sequence[ThemeList], size: int) -> str:
    count = CARDINALS[size]
    titles = [title_of(each) for each in chosen[1:]]
    titles += [singular(theme.row.name)] if theme.row else []
    words = {"count": count, "Count": count.capitalize(), "size": str(size), "noun": theme.noun, "nouns": theme.nouns}
    story = f"{theme.story} {theme.task}".strip()
    for key, text in (words | {"lists": joined(titles)}).items():
        story = story.replace(f"{{{key}}}", text)
    return story
