"""A logic grid's fields, and its plain checker."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from ...errors import PuzzleError, quote
from ...parsing.fields import Field, suggestion
from ...puzzle import Answer, Fault
from ..amounts import number_json
from ..clues import MAX_NAME, Clue, name_key, natural_key
from ..data import RiddleData, read_sets
from ..english.lexicon import ROW_MEASURES
from ..english.scales import Scale, scale_of
from ..english.setting import Row
from ..grid_kinds import COMPARISONS, CONNECTIVES, MATCHES, MAX_DEPTH, Number, comparison_table
from ..kinds import KINDS, table

MAX_CATEGORIES = 12
MAX_ENTRIES = 20  # in each of several categories
MAX_STORY = 10_000


class Category(NamedTuple):
    """A set's name and, if it is ordered, each entry's value. `heading` is what a setter printed before its list."""

    name: str
    values: tuple[Number, ...] | None = None
    heading: str = ""


class Axis(NamedTuple):
    """A category, or the row, as a side of the cross-off grid. An ordered one has its `entries` lowest first."""

    name: str
    entries: tuple[str, ...]
    scale: Scale


@dataclass(frozen=True)
class GridData(RiddleData):
    """See `LogicGrid`.

    An *entry* is a block as clues and facts name it: as its list spells it or, if that spelling is in two lists, with
    its category after it, as in "red (cars)".
    """

    is_grid: ClassVar[bool] = True

    categories: tuple[Category, ...] = ()
    row: Row | None = None
    story: str = ""
    question: str = ""

    def _check_blocks(self) -> None:
        size = len(self.layout)
        if not self.layout.is_line or size < 2 or self.room:
            raise PuzzleError("a logic grid has two or more pads in one row, and no room", "layout")
        if not 1 <= len(self.blocks) <= MAX_CATEGORIES or (len(self.blocks) > 1 and size > MAX_ENTRIES):
            raise PuzzleError(f"a logic grid has up to {MAX_CATEGORIES} lists of up to {MAX_ENTRIES} entries", "blocks")
        if len(self.categories) != len(self.blocks):
            raise PuzzleError(f"expected {len(self.blocks)}, one for each set of blocks", "categories")
        if self.row and self.row.first not in ROW_MEASURES:
            raise Field(self.row.first, "row.first").expected(f"one of: {', '.join(ROW_MEASURES)}")
        if max(len(self.story), len(self.question)) > MAX_STORY:
            raise PuzzleError(f"this is over the limit of {MAX_STORY:,} characters", "story")
        if name := repeated([category.name for category in self.categories]):
            raise PuzzleError(f"two lists are called {quote(name)}; each needs a name of its own", "categories")
        for index, (category, names) in enumerate(zip(self.categories, self.blocks, strict=True)):
            check_category(category, names, size, index)
        if name := repeated([entry for own in self.entries for entry in own]):
            raise PuzzleError(f"{quote(name)} could be either of two entries; rename one", "blocks")

    @cached_property
    def entries(self) -> tuple[tuple[str, ...], ...]:
        """Each category's entries, in the order of `blocks`."""
        counts = Counter(name_key(name) for names in self.blocks for name in names)
        return tuple(
            tuple(
                f"{n} ({category.name})" if counts[name_key(n)] > 1 or re.fullmatch(r"#\s*\d+", n) else n for n in names
            )
            for category, names in zip(self.categories, self.blocks, strict=True)
        )

    @cached_property
    def set_index(self) -> dict[str, int]:
        return {entry: index for index, own in enumerate(self.entries) for entry in own}

    @cached_property
    def listed_as(self) -> dict[str, str]:
        """Each entry as its list spells it, and each place of the row as its number."""
        pairs = (pair for own in zip(self.entries, self.blocks, strict=True) for pair in zip(*own, strict=True))
        return dict(pairs) | {pad: pad[1:] for pad in self.pad_index}

    @cached_property
    def axes(self) -> dict[str, Axis]:
        """Each category by its name, and then the row, if there is one, by ""."""
        found = {
            category.name: axis_of(category, names, entries)
            for category, names, entries in zip(self.categories, self.blocks, self.entries, strict=True)
        }
        if self.row:
            scale = Scale(ROW_MEASURES[self.row.first], tuple(range(1, len(self.layout) + 1)))
            found[""] = Axis(self.row.name, tuple(self.pad_index), scale)
        return found

    @cached_property
    def axis_index(self) -> dict[str, int]:
        """The position among `axes` of each entry, and of each place of the row."""
        return {entry: index for index, axis in enumerate(self.axes.values()) for entry in axis.entries}

    def _resolved(self, clue: Clue, index: int, depth: int = 0) -> Clue:
        if isinstance(clue, Clue) and clue.clues:
            if depth == MAX_DEPTH:
                raise PuzzleError(f"clues may stand within clues only {MAX_DEPTH} deep", f"clues[{index}]")
            parts = tuple(self._resolved(part, index, depth + 1) for part in clue.clues)
            return clue if parts == clue.clues else replace(clue, clues=parts)
        if isinstance(clue, Clue) and clue.category and clue.category not in self.axes:
            names = {name_key(category.name): category.name for category in self.categories}
            if name_key(clue.category) not in names:
                cause = f"unknown category {quote(clue.category)}; {suggestion(clue.category, list(names.values()))}"
                raise PuzzleError(cause, f"clues[{index}]")
            clue = replace(clue, category=names[name_key(clue.category)])
        return super()._resolved(clue, index)

    def _check_kind(self, clue: Clue, field: str) -> None:
        names_a_pad = not self.pad_index.keys().isdisjoint(clue.of)
        if not self.row and (names_a_pad or not (clue.category or clue.kind in MATCHES)):
            advice = 'give it a "category", or ' * (clue.kind in COMPARISONS and not names_a_pad)
            raise PuzzleError(f'this clue is about a row, and the grid has none; {advice}add a "row"', field)
        if clue.category and self.axes[clue.category].scale.values is None:
            raise PuzzleError(f'the category {quote(clue.category)} has no order; give it "values"', field)

    def record_fields(self) -> dict[str, Any]:
        record = super().record_fields()
        own: dict[str, Any] = {"categories": list(map(category_json, self.categories))}
        own |= {"row": self.row._asdict()} if self.row else {}
        own |= {key: text for key, text in (("story", self.story), ("question", self.question)) if text}
        return {key: record[key] for key in ("layout", "blocks")} | own | record

    def read_answer(self, value: Any) -> Answer:
        """Return each category's entries in one common order: by place, or else as the first category is listed.

        The value may also give each group of entries that go together.
        """
        sets = read_sets(Field(split_answer(value) if isinstance(value, str) else value))
        answer = self._spelled(sets)
        if not self._is_whole(answer) and len(set(map(len, sets))) == 1:
            by_group = self._spelled(tuple(zip(*sets, strict=True)))
            answer = by_group if self._is_whole(by_group) else answer
        if self.row or not self._is_whole(answer) or answer[0] == self.blocks[0]:
            return answer
        order = list(map(answer[0].index, self.blocks[0]))
        return tuple(tuple(names[pad] for pad in order) for names in answer)

    @cached_property
    def _spellings(self) -> list[dict[str, str]]:
        return [
            {name_key(text): self.listed_as[e] for e in own for text in (e, self.listed_as[e])} for own in self.entries
        ]

    def _spelled(self, sets: Answer) -> Answer:
        tables = [*self._spellings, *[{}] * len(sets)]
        return tuple(tuple(own.get(name_key(n), n) for n in names) for own, names in zip(tables, sets, strict=False))

    def _is_whole(self, answer: Answer) -> bool:
        return not any(self._placement_faults(answer))

    def _placement_faults(self, answer: Answer) -> Iterator[Fault]:
        for fault in super()._placement_faults(answer):
            yield replace(fault, message=IN_GRID_WORDS.get(fault.code, fault.message))

    def pads_in(self, answer: Answer) -> dict[str, int]:
        """Return the pad of each entry in a whole answer, and each pad's own number."""
        pad_of = dict(self.pad_index)
        for entries, names, placed in zip(self.entries, self.blocks, answer, strict=True):
            pad_of.update(zip(entries, map(placed.index, names), strict=True))
        return pad_of

    def answer_for(self, pad_of: Mapping[str, int]) -> Answer:
        """Return the answer that puts each entry on this pad."""
        return tuple(tuple(self.listed_as[e] for e in sorted(own, key=pad_of.__getitem__)) for own in self.entries)

    def holds(self, clue: Clue, pad_of: Mapping[str, int]) -> bool:
        """Return whether the clue is true when each entry is on the pad that `pad_of` gives."""
        if clue.clues:
            return CONNECTIVES[clue.kind].holds(*(self.holds(part, pad_of) for part in clue.clues))
        pads = [pad_of[operand] for operand in clue.of]
        if clue.kind in MATCHES:
            return MATCHES[clue.kind].holds(*pads)
        if clue.kind not in COMPARISONS:
            return KINDS[clue.kind].holds(self.layout, *(self.layout.points[pad] for pad in pads))
        axis = self.axes[clue.category]
        in_order = [pad_of[entry] for entry in axis.entries]
        return COMPARISONS[clue.kind].holds(axis.scale.values, clue.by, *map(in_order.index, pads))

    def table_of(self, clue: Clue) -> tuple[tuple[int, ...], ...]:
        """Return every tuple of indexes along a comparison's axis of which it holds."""
        if clue.kind in COMPARISONS:
            return comparison_table(clue.kind, self.axes[clue.category].scale.values, clue.by)
        return table(self.layout, clue.kind)

    def false_clues(self, placement: Answer) -> list[int]:
        pad_of = self.pads_in(placement)
        return [position for position, clue in enumerate(self.clues) if not self.holds(clue, pad_of)]

    def without_spoilers(self) -> Self:
        """Return a copy with each list in its own order or the alphabet's, since a setter's may be the answer's."""
        blocks, categories = [], []
        for category, names in zip(self.categories, self.blocks, strict=True):
            keys = category.values or list(map(natural_key, names))
            order = sorted(range(len(names)), key=lambda index: keys[index])
            blocks.append([names[index] for index in order])
            categories.append(category._replace(values=category.values and tuple(sorted(category.values))))
        return self.with_changes(blocks=blocks, categories=tuple(categories), solution=None)


IN_GRID_WORDS = {"block-extra": "this is repeated, or is not in its list", "block-unplaced": "this entry is left out"}


def repeated(names: Sequence[str]) -> str:
    """Return a name that is there twice, in any letter case, or ""."""
    counts = Counter(map(name_key, names))
    return next((name for name in names if counts[name_key(name)] > 1), "")


def check_category(category: Category, names: Sequence[str], size: int, index: int) -> None:
    for text in category.name, *names:
        if not 0 < len(text) <= MAX_NAME:
            raise PuzzleError(f"a name has 1 to {MAX_NAME} characters: {quote(text)}", f"blocks[{index}]")
    if len(names) != size:
        raise PuzzleError(f"{quote(category.name)} has {len(names)} entries, and not {size}", f"blocks[{index}]")
    if name := repeated(names):
        raise PuzzleError(f"{quote(name)} is in the list of {quote(category.name)} twice", f"blocks[{index}]")
    if category.values is not None and not len(set(category.values)) == len(category.values) == size:
        raise PuzzleError(f"expected {size} different numbers, one for each entry", f"categories[{index}].values")


def axis_of(category: Category, names: tuple[str, ...], entries: tuple[str, ...]) -> Axis:
    """Return the category's axis. Its unit is the one that its entries have, unless it has values of its own."""
    natural = scale_of(category.name, names)
    if category.values is None:
        return Axis(category.name, entries, natural._replace(values=None))
    values, in_order = zip(*sorted(zip(category.values, entries, strict=True)), strict=True)
    # A setter's own order runs from lowest to highest, though a list of ranks by nature has its highest first.
    own = Scale("ladder" if natural.measure in ("", "rank") else natural.measure)
    scale = natural if natural.values == category.values else own
    return Axis(category.name, in_order, scale._replace(values=values))


def category_json(category: Category) -> dict[str, Any]:
    record: dict[str, Any] = {"name": category.name}
    if category.values is not None:
        record["values"] = list(map(number_json, category.values))
    return record | ({"heading": category.heading} if category.heading else {})


def split_answer(text: str) -> list[list[str]]:
    """Return the sets in text such as "Ana, Bo; 8,500, 9,000"."""
    return [split_names(row.strip(" ,")) for row in re.split(r"[;\n]", text) if row.strip()]


def split_names(text: str) -> list[str]:
    """Return the names between commas. Where other commas have a space after them, that of "8,500" parts nothing."""
    return re.split(r",(?!\d{3}\b)|(?<!\d)," if ", " in text else ",", text)
