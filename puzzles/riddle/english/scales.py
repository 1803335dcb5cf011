"""Finding the order that a list has by nature: prices, ages, dates, times, ranks or sizes."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..amounts import exact, number_json
from ..grid_kinds import Number
from .lexicon import LADDERS, MEASURE_NOUNS, UNITS, Phrase, Unit, phrase_in
from .quantities import CURRENCIES, Quantity, month_of, quantity_at
from .words import keys_of, singular

# For each form of a time: its unit, and after how many it starts again.
CYCLES = {
    "clock": ("minute", 1440),
    "dial": ("minute", 720),
    "weekday": ("day", 7),
    "month": ("month", 12),
    "date": ("day", 365),
}
# The measures that a list's name can choose among, for each family of units. The first is the default.
MEASURES_OF_UNITS = {
    "length": ("length", "height", "distance", "depth", "width"),
    "duration": ("duration", "age"),
    "months": ("duration", "age"),
    "area": ("size",),
    "volume": ("size",),
}
USUAL_UNITS = {"money": "dollar", "age": "year", "year": "year", "temperature": "degree"}
NUMBERED_PLACES = ("row", "rank", "sequence", "level")  # the measures whose unit is a place
COUNTED = ("count", "tally", "size")  # those of plain numbers, which may count anything
YEARS = range(1000, 2200)


class Scale(NamedTuple):
    """What a list's entries measure. `values` are in the list's order and in `unit`, or are None if it has no order.

    `nouns` are the words that every entry has beside its number, such as "chapter" or "points".
    """

    measure: str
    values: tuple[Number, ...] | None = None
    unit: Unit | None = None
    nouns: tuple[str, ...] = ()
    currency: str = ""

    def allows(self, unit: Unit) -> bool:
        """Return whether an amount in that unit can be of this scale. Pounds are money as well as weight."""
        if self.unit is None:
            return self.measure in ("count", "size", "ladder", *MEASURES_OF_UNITS.get(unit.family, [unit.family]))
        return unit.family == self.unit.family or (self.measure == "money" and unit == UNITS["pound"])

    def amount_text(self, amount: Number, *, bare: bool = False) -> str:
        """Return a difference as it would be written: "$2", "90 minutes", "3 points". If `bare`, only its number."""
        unit = self.unit
        if self.measure == "time" and unit == UNITS["minute"] and amount % 60 == 0:
            amount, unit = amount // 60, UNITS["hour"]
        number = f"{amount:,}" if amount.denominator == 1 else str(number_json(amount))
        if self.currency:
            in_cents = amount.denominator > 1 and (amount * 100).denominator == 1
            return self.currency + (f"{float(amount):,.2f}" if in_cents else number)
        if bare or not (unit or self.nouns):
            return number
        if unit:
            return f"{number} {unit.singular if amount == 1 else unit.plural}"
        noun = singular(self.nouns[-1])
        return f"{number} {noun if amount == 1 else self.nouns[-1] if self.nouns[-1] != noun else noun + 's'}"


def measure_named(nouns: Sequence[str], among: Sequence[str] = tuple(MEASURE_NOUNS)) -> str:
    """Return the measure that the last telling noun names, or ""."""
    return next(
        (each for noun in reversed(nouns) for each in among if singular(noun) in MEASURE_NOUNS.get(each, ())), ""
    )


@lru_cache(maxsize=1024)
def scale_of(name: str, entries: tuple[str, ...]) -> Scale:
    """Return the scale of the list with this name. It has values only if no one could doubt their order."""
    nouns, keyed = keys_of(name), list(map(keys_of, entries))
    for rungs, measure in LADDERS:
        if set(keyed) <= set(rungs):
            ranks = sorted(map(rungs.index, keyed))
            return Scale(measure, tuple(ranks.index(rungs.index(each)) + 1 for each in keyed))
    found = list(map(lone_quantity, keyed))
    quantities = [each[0] for each in found if each]
    forms = {
        "clock" if each.form == "dial" and any(q.form == "clock" for q in quantities) else each.form
        for each in quantities
    }
    others = {tuple(map(singular, each[1])) for each in found if each}
    if len(quantities) < len(entries) or len(forms) != 1 or len(others) != 1:
        return Scale(measure_named(nouns))
    form, own_nouns = forms.pop(), max((each[1] for each in found if each), key=lambda words: len("".join(words)))
    if form in ("number", "ordinal"):
        scale = numeric_scale(quantities, nouns, own_nouns, entries)
        if scale.values and phrase_in(nouns + own_nouns, "backward"):
            scale = Scale("year", tuple(-value for value in scale.values), scale.unit or UNITS["year"], own_nouns)
    else:
        scale = time_scale(quantities, form)
    return scale if scale.values and len(set(scale.values)) == len(entries) else Scale(scale.measure)


def lone_quantity(keys: tuple[str, ...]) -> tuple[Quantity, tuple[str, ...]] | None:
    """Return an entry's one quantity, and its other words."""
    for at in range(len(keys)):
        if quantity := quantity_at(keys, at):
            rest = keys[:at] + keys[quantity.end :]
            return None if any(key[0].isdecimal() for key in rest) else (quantity, tuple(filter(str.isalpha, rest)))
    return None


def numeric_scale(quantities: list[Quantity], name: Phrase, own: Phrase, entries: Sequence[str]) -> Scale:
    """Return the scale of numbers, given the words of their list's name and those that they have beside them."""
    values, units = tuple(each.value for each in quantities), [each.unit for each in quantities if each.unit]
    if quantities[0].form == "ordinal":
        return Scale(measure_named(name + own, ("rank", "level", "row")) or "sequence", values, nouns=own)
    if not units:
        return plain_scale(values, name, own, may_be_years="," not in "".join(entries))
    if len(units) < len(quantities) or len({each.family for each in units}) > 1:
        return Scale(measure_named(name))
    unit = min(units, key=lambda each: each.size)
    if unit.family == "money" or (unit == UNITS["pound"] and measure_named(name) == "money"):
        unit = UNITS["dollar"] if unit.family == "money" else unit
        currency = next((sign for entry in entries for sign in CURRENCIES if sign in entry), "")
        return Scale("money", converted(values, units, unit), unit, own, currency)
    return Scale("age" if "old" in own else measure_in(unit, name + own), converted(values, units, unit), unit, own)


def measure_in(unit: Unit, nouns: Sequence[str]) -> str:
    """Return what is measured in this unit: feet are a length, unless the nouns say a height."""
    among = MEASURES_OF_UNITS.get(unit.family, (unit.family,))
    return measure_named(nouns, among) or among[0]


def plain_scale(values: tuple[Number, ...], name: Phrase, own: Phrase, *, may_be_years: bool) -> Scale:
    """Return the scale of numbers that have no unit, unless their list's name gives one, as "pounds lost" does."""
    measure, unit = measure_named(name + own), next((UNITS[key] for key in name if key in UNITS), None)
    is_about_time = measure in ("year", "time")
    looks_like_years = may_be_years and all(value in YEARS for value in values)
    if is_about_time and any(value.denominator > 1 for value in values) and not unit:
        return Scale(measure)  # "1/2" may be a date
    has_an_era = measure_named(own) == "year"
    if has_an_era or (looks_like_years and (is_about_time or not (measure or unit or min(values) < 1500))):
        return Scale("year", values, UNITS["year"], own)
    if unit and not own:
        return Scale(measure_in(unit, name), values, unit)
    if is_about_time:  # "Day 1", "Day 2"
        measure = "sequence"
    elif not measure or (measure == "number" and name[:1] == ("number",) and len(name) > 1):  # "number of pets"
        measure = "count"
    return Scale(measure, values, None if own else UNITS.get(USUAL_UNITS.get(measure, "")), own)


def converted(values: Sequence[Number], units: Sequence[Unit], unit: Unit) -> tuple[Number, ...]:
    return tuple(exact(Fraction(value * own.size / unit.size)) for value, own in zip(values, units, strict=True))


def time_scale(quantities: list[Quantity], form: str) -> Scale:
    """Return the scale of times or dates. Dates that all fall in different months are counted in months."""
    values = [each.value for each in quantities]
    unit, period = CYCLES.get(form, ("day", 0))
    if form in ("date", "full date") and len(months := set(map(month_of, quantities))) == len(values):
        values, unit, period = list(map(month_of, quantities)), "month", 12 if max(months) < 12 else 0
    if form == "dial":
        values = [value % period for value in values]
    return Scale("time", unwound(values, period, form) if period else tuple(values), UNITS[unit])


def unwound(values: list[Number], period: int, form: str) -> tuple[Number, ...] | None:
    """Return values that go on past the end of their cycle, as November to February do; or None if that is unclear."""
    falls = [at for at, (a, b) in enumerate(pairwise(values), 1) if b < a]
    if not falls:
        return tuple(values)
    calendar_span = max(values) - min(values)
    if len(falls) == 1 and values[-1] < values[0]:
        onward = tuple(value + period * (at >= falls[0]) for at, value in enumerate(values))
        if onward[-1] - onward[0] < calendar_span or (form in ("weekday", "dial") and len(values) > 3):
            return onward
        if onward[-1] - onward[0] == calendar_span:
            return None
    widest_gap = max(b - a for a, b in pairwise(sorted(values)))
    may_wrap = 2 * (period - calendar_span) < widest_gap or (form == "weekday" and calendar_span == 6)
    return None if may_wrap else tuple(values)
