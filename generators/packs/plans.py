"""Making the puzzle at one index of a pack. It depends on nothing but the plan, the seed and that index."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError, dumps
from puzzlesmith.puzzles.digests import digest
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import fold
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.splits import split_of
from puzzlesmith.solvers.budget import Budget, OutOfBudget

from ..grading import ALLOWANCE, graded, with_effort
from ..item import Item, Maker, Series, WordingMaker
from ..measuring import DIFFICULTY, EFFORT, puzzle_metrics
from ..options import read_options
from ..ranges.bounds import Bound, bounds_text, read_bounds
from ..ranges.metrics import Metric, metric_named
from ..record_size import within_limit
from ..registry import FAMILIES, resolve_preset
from ..stream import Stream

VERSION = "0.4.0"
FIRST_VERSIONS = ("0.1.0", "0.1.1")  # which had other defaults, and no series
EARLIER_VERSIONS = (*FIRST_VERSIONS, "0.2.0", "0.3.0")  # whose stopped runs can be finished

PATIENCE = 6000  # for one puzzle that meets the bounds, in the families' `cost`: some seconds
FEWEST_TRIES = 20
USUAL_TRIES = 12  # before the options that were left out are varied
GRADING_COST = 8  # in attempts at making the puzzle


class Miss(NamedTuple):
    """The result for an index at which no puzzle was found."""

    cause: str


class OtherSplit(NamedTuple):
    """The result for an index whose puzzle is of another split than the plan's, and so was left unfinished."""

    fingerprint: str


class Line(NamedTuple):
    """A puzzle as its line of a pack, which is far cheaper than an item for a process that only writes it."""

    text: str
    fingerprint: str


@dataclass(frozen=True)
class Plan:
    """One family's part of a pack. `axes` are the metrics of the map that it is to fill, if any."""

    family: str
    options: dict[str, Any]
    maker: Maker | Series
    bounds: Sequence[Bound]
    axes: Sequence[Metric]
    grading: Collection[str]  # what each puzzle's `difficulty` must have: its "score", and perhaps its "effort"
    split: str | None

    @property
    def recorded_options(self) -> dict[str, Any]:
        """Return the options that a puzzle's origin records."""
        more = {"where": bounds_text(self.bounds), "split": self.split}
        return self.options | {key: value for key, value in more.items() if value}

    @cached_property
    def tag(self) -> str:
        """The end of its puzzles' ids. A split only picks among puzzles, so it has no part in that."""
        options = {key: value for key, value in self.recorded_options.items() if key != "split"}
        return f"-{digest(json_line(options))[:6]}" if options else ""

    def varied(self, stream: Stream) -> Plan:
        """Return the plan with unusual values for the unset options, or unchanged if those conflict with the rest."""
        family = FAMILIES[self.family]
        with suppress(RequestError):
            read = read_options(self.family, family.declared_options, family.vary(self.options, stream) | self.options)
            return replace(self, options=read, maker=family.maker(read))
        return self

    def make(self, stream: Stream) -> Item:
        assert not isinstance(self.maker, Series)
        stream.retries = 0
        return self.finished(self.maker(stream), stream)

    def make_in_split(self, stream: Stream) -> Item | OtherSplit:
        """Return what `make` does; or, before the work of wording and grading it, that it is of another split."""
        assert not isinstance(self.maker, Series)
        item, worded = (
            self.maker.unworded(stream) if isinstance(self.maker, WordingMaker) else (self.maker(stream), None)
        )
        if self.split and split_of(item.puzzle.fingerprint) != self.split:
            return OtherSplit(item.puzzle.fingerprint)
        return self.finished(worded(item) if worded else item, stream)

    def finished(self, item: Item, stream: Stream) -> Item:
        """Return the item, graded if the plan needs that, with its solution attached and its cost estimated."""
        try:
            if self.grading and "difficulty" not in item.puzzle.extras:
                item = graded(item, Budget(propagations=ALLOWANCE))
            if "effort" in self.grading:
                item = with_effort(item, Budget(propagations=ALLOWANCE))
        except OutOfBudget:
            raise RequestError("it takes too long to grade such a puzzle; try a smaller one") from None
        attempts = (
            1 + stream.retries + GRADING_COST * (("difficulty" in item.puzzle.extras) + ("effort" in self.grading))
        )
        cost = FAMILIES[self.family].cost(item.puzzle) * attempts
        return Item(item.puzzle.with_labels(solution=item.solution), item.solution, item.certificate, cost=cost)


def plans_for(
    family: str | None,
    options: Mapping[str, Any],
    where: Any,
    axes: Sequence[Metric | str],
    grading: Collection[str],
    split: str | None,
    as_released: bool = False,
) -> list[Plan]:
    """Return the family's plan; or, with no family, one for each family that has these options and metrics.

    `as_released` gives the options that are left out the defaults of version 0.1.
    """
    try:
        wanted, given = resolve_preset(fold(str(family)), options)
        names = [name for name in FAMILIES.names() if FAMILIES[name].options] if family is None else [wanted]
        accepting = [
            name for name in names if {option.name for option in FAMILIES[name].declared_options} >= set(given)
        ]
    except PuzzleError as error:
        raise RequestError(str(error)) from None
    plans, errors = [], []
    for name in [name for name in accepting if has_the_techniques(name, given)] or accepting or names[:1]:
        read, known = (
            read_options(
                name,
                FAMILIES[name].declared_options,
                {**FAMILIES[name].released_defaults, **given} if as_released else given,
            ),
            puzzle_metrics(name) if where or axes else {},
        )
        try:
            bounds, metrics = read_bounds(where, known, name), [metric_named(a, known, f"spread: {name}") for a in axes]
        except RequestError as error:
            errors.append(error)
            continue
        asked = {metric.name for metric in (*metrics, *(bound.metric for bound in bounds))}
        own = {*grading, *(key for key, metric in (("score", DIFFICULTY), ("effort", EFFORT)) if metric.name in asked)}
        plans.append(Plan(name, read, FAMILIES[name].maker(read), bounds, metrics, own, split))
    if not plans:
        raise min(errors, key=lambda error: "has no metric" in str(error))
    return plans


def has_the_techniques(family: str, given: Mapping[str, Any]) -> bool:
    """Return whether the techniques that the options name are this family's."""
    own = (each for each in FAMILIES[family].declared_options if each.metavar == "TECHNIQUE" and given.get(each.name))
    return all(fold(str(given[each.name])) in each.choices for each in own)


def make_item(plans: Sequence[Plan], seed: int, index: int) -> Item | OtherSplit | Miss:
    """Return the item at this index, an `OtherSplit` or a `Miss`.

    To fill a map, three puzzles in four have varied options, which their origins record.
    """
    plan = plans[index % len(plans)]
    if isinstance(plan.maker, Series):
        number, position = divmod(index, plan.maker.length)
        return next(iter(make_series(plan, seed, number)[position:]), Miss("its series is shorter than that"))
    if plan.axes and index // len(plans) % 4:
        try:
            return make_from_plan(plan.varied(Stream("vary", seed, index)), seed, index)
        except RequestError as error:
            return Miss(str(error))
    return make_from_plan(plan, seed, index)


def make_line(plans: Sequence[Plan], seed: int, index: int) -> Line | OtherSplit | Miss:
    """Return the puzzle at this index as its line of the pack, an `OtherSplit` or a `Miss`."""
    made = make_item(plans, seed, index)
    return line_of(made) if isinstance(made, Item) else made


def line_of(item: Item) -> Line:
    return Line(dumps(item.puzzle), item.puzzle.fingerprint)


def make_series(plan: Plan, seed: int, number: int) -> list[Item]:
    """Return the items of the plan's series with this number. It has `length` indexes, and may leave some unused."""
    assert isinstance(plan.maker, Series)
    stream = Stream(plan.family, seed, "series", number)
    items = enumerate(plan.maker.make(stream), number * plan.maker.length)
    return [labeled(plan.finished(item, stream), plan, seed, index) for index, item in items]


def make_from_plan(plan: Plan, seed: int, index: int) -> Item | OtherSplit | Miss:
    """Return the plan's item at this index, an `OtherSplit` or a `Miss`."""
    stream = Stream(plan.family, seed, index)
    stream.index = index
    # Bounds are measured on finished puzzles, and decide which of them is the index's, so the split comes after.
    made = (
        make_within_bounds(plan, stream, f"seed {seed}, index {index}") if plan.bounds else plan.make_in_split(stream)
    )
    return labeled(made, plan, seed, index) if isinstance(made, Item) else made


def labeled(item: Item, plan: Plan, seed: int, index: int) -> Item:
    """Return the item with its id, fingerprint, certificate and origin."""
    puzzle = item.puzzle
    origin = {"version": VERSION, "seed": seed, "index": index, "options": plan.recorded_options}
    extras = {"fingerprint": puzzle.fingerprint, **puzzle.extras, "certificate": item.certificate, "origin": origin}
    return within_limit(replace(item, puzzle=puzzle.with_labels(id=id_for(plan, seed, index), extras=extras)))


def id_for(plan: Plan, seed: int, index: int) -> str:
    """Return an id that no other options give."""
    return f"{plan.family}-{seed}-{index}{plan.tag}"


def make_within_bounds(plan: Plan, stream: Stream, label: str) -> Item | Miss:
    """Return an item that meets the plan's bounds, or a `Miss` if the search runs out of patience.

    The first tries use the plan as it is. After that, tries alternate between freshly varied options and the options
    that came nearest.
    """
    seen: list[list[float]] = []
    nearest, least_distance, patience, tries = plan, float("inf"), float(PATIENCE), 0
    while patience > 0 or tries < FEWEST_TRIES:
        tries += 1
        tried = plan if tries <= USUAL_TRIES else nearest if tries % 2 else plan.varied(stream)
        try:
            item = tried.make(stream)
        except RequestError:
            if tried is plan:
                raise
            patience -= PATIENCE / 4
            continue
        seen.append(scores := [bound.metric(item, label) for bound in plan.bounds])
        if not (distance := sum(bound.distance_to(score) for bound, score in zip(plan.bounds, scores, strict=True))):
            return item
        if distance <= least_distance:
            nearest, least_distance = tried, distance
        patience -= item.cost
    columns = zip(plan.bounds, zip(*seen, strict=True), strict=True)
    ranges = " and ".join(
        {f"{b.metric.name} ran from {min(column):.3g} to {max(column):.3g}": 0 for b, column in columns}
    )
    return Miss(
        f"where: none of {len(seen):,} {plan.family} puzzles met {bounds_text(plan.bounds)}; their {ranges}."
        " Widen the bounds, or change the options"
    )
