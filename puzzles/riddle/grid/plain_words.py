"""Our own plain wording of a grid's clues and orders. It names each entry as its list does, and reads back."""

from __future__ import annotations

from ...facts import joined
from ..clues import Clue
from ..english.scales import NUMBERED_PLACES
from ..english.words import singular
from ..grid_kinds import MATCHES
from .data import Axis, GridData

# For each name of a row's first place: how an entry stands to one that is further on.
TOWARD_FIRST = {
    "leftmost": "to the left of",
    "rightmost": "to the right of",
    "first": "before",
    "earliest": "before",
    "lowest": "below",
    "oldest": "older than",
    "youngest": "younger than",
    "cheapest": "cheaper than",
    "shortest": "shorter than",
    "nearest": "nearer than",
    "lightest": "lighter than",
    "slowest": "slower than",
    "coldest": "colder than",
    "smallest": "smaller than",
    "least": "less than",
}
TOWARD_LOWEST = {
    "time": "earlier than",
    "year": "earlier than",
    "rank": "before",
    "sequence": "before",
    "level": "below",
    "row": "before",
}
# On one row, each of these kinds of a riddle says what a comparison or a match does.
ON_A_ROW = {"west_of": "less_than", "directly_west_of": "just_before", "corner": "at_end", "same_row": "different_pad"}


def named(grid: GridData, entry: str) -> str:
    """Return the entry in quotation marks, with its category if it needs that; or a place, as "house 2"."""
    if grid.row and entry in grid.pad_index:
        return f"{singular(grid.row.name)} {entry[1:]}"
    listed = grid.listed_as[entry]
    return f'"{listed}"{entry.removeprefix(listed)}'


def sentence(grid: GridData, clue: Clue) -> str:
    text = clause(grid, clue)
    return f"{text[0].upper()}{text[1:]}."


def clause(grid: GridData, clue: Clue) -> str:
    if clue.clues:
        return connected(grid, clue)
    kind = ON_A_ROW.get(clue.kind, clue.kind)
    if kind in MATCHES:
        return match(grid, kind, clue.of)
    return comparison(grid, kind, clue) + f" in {clue.category}" * bool(clue.category)


def connected(grid: GridData, clue: Clue) -> str:
    parts = [
        f"({clause(grid, part)})" if part.clues and part.kind != "not" else clause(grid, part) for part in clue.clues
    ]
    match clue.kind, parts:
        case "not", [only]:
            return f"it is not true that {only}"
        case "if_then", [condition, result]:
            return f"if {condition}, then {result}"
        case "iff", [one, other]:
            return f"{one} if and only if {other}"
        case "or", _:
            return ", or ".join(parts) + ", or both" * (len(parts) == 2)
        case "xor", [one, other]:
            return f"either {one}, or {other}, but not both"
        case "xor", _:
            return f"just one of these is true: {'; '.join(parts)}"
    return "; and ".join(
        clause(grid, part) if part.kind == "and" else text for part, text in zip(clue.clues, parts, strict=True)
    )


def match(grid: GridData, kind: str, of: tuple[str, ...]) -> str:
    first, *others = (named(grid, entry) for entry in of)
    is_place = of[-1] in grid.pad_index
    match kind:
        case "same_pad":
            return f"{first} {'is in' if is_place else 'goes with'} {others[0]}"
        case "different_pad":
            return f"{first} {'is not in' if is_place else 'does not go with'} {others[0]}"
        case "either":
            return f"{first} goes with either {joined(others, 'or')}" + ", but not both" * (len(others) == 2)
        case "neither":
            return f"neither {' nor '.join(others)} goes with {first}, and those differ"
        case "pairs":
            return f"of {first} and {others[0]}, one goes with {others[1]} and the other goes with {others[2]}"
    return f"{joined([first, *others])} are all different"


def comparison(grid: GridData, kind: str, clue: Clue) -> str:
    axis, (first, *others) = grid.axes[clue.category], (named(grid, entry) for entry in clue.of)
    lower = (
        TOWARD_FIRST[grid.row.first]
        if grid.row and not clue.category
        else TOWARD_LOWEST.get(axis.scale.measure, "less than")
    )
    amount = amount_text(axis, clue)
    match kind:
        case "less_than":
            return f"{first} is {'somewhere ' * (not lower.endswith('than'))}{lower} {others[0]}"
        case "less_by":
            return f"{first} is exactly {amount} {lower} {others[0]}"
        case "just_before" if lower.endswith("than"):
            return f"{first} is exactly one place {lower} {others[0]}"
        case "just_before":
            return f"{first} is directly {lower} {others[0]}"
        case "apart":
            return f"{first} and {others[0]} are exactly {amount} apart"
        case "adjacent" | "not_adjacent":
            return f"{first} is {'not ' * (kind != 'adjacent')}next to {others[0]}"
        case "between":
            return f"{others[0]} is somewhere between {first} and {others[1]}, in either order"
        case "opposite":
            return f"{first} and {others[0]} are equally far from opposite ends"
        case "at_end" | "center":
            return f"{first} is {'at one end or the other' if kind == 'at_end' else 'in the middle'}"
        case "odd" | "even":
            return f"{first} has an {kind} number"
    return f"{kind.replace('_', ' ')} holds of {joined([first, *others])}"  # these need two dimensions, so never hold


def amount_text(axis: Axis, clue: Clue) -> str:
    if clue.by is None:
        return ""
    if clue.category and axis.scale.measure not in NUMBERED_PLACES:
        return axis.scale.amount_text(clue.by)
    return f"{clue.by} place{'s' * (clue.by != 1)}"


def orders(grid: GridData) -> list[str]:
    """Return a sentence for each order that a clue is about."""
    used = {clue.category for whole in grid.clues for clue in simple_clues(whole) if clue.category}
    listed = {name: " < ".join(map(grid.listed_as.__getitem__, axis.entries)) for name, axis in grid.axes.items()}
    row = [grid.row.sentence(len(grid.layout))] if grid.row else []
    return row + [f"In {name}: {text}." for name, text in listed.items() if name in used]


def simple_clues(clue: Clue) -> list[Clue]:
    """Return the clue or, if it is a connective, the matches and comparisons within it."""
    return [each for part in clue.clues for each in simple_clues(part)] if clue.clues else [clue]
