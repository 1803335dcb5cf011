"""Eliminators, each of which must remove one fault from its region."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import Self

from puzzlesmith.puzzles.puzzle import Fault

from ..clue import Clue, Frame, Region, plain_faults
from ..guess import Attempt, Guess, taking
from ..palette import rgb


@dataclass(frozen=True, slots=True)
class Eliminator(Clue):
    """Removes itself and one fault from its region. Its rule is `check_region`, which wraps all the others."""

    at: str
    color: str = "white"

    kind = "eliminator"
    in_a_grid = "! is an eliminator"
    in_a_picture = "a symbol with three arms is an eliminator"
    rule = "A three-armed symbol must cancel exactly one fault in its region."
    usual_color = "white"
    rank = 100
    is_monotone = False
    removes_faults = True
    word_pattern = "!"

    @property
    def can_be_eliminated(self) -> bool:
        return False

    def glyph(self) -> str:
        return f'<path d="M0 4V-17M0 4L18 15M0 4L-18 15" stroke="{rgb(self.color)}" stroke-width="9" fill="none"/>'

    def sign(self) -> str:
        return "Y"

    def word(self) -> str:
        return "!"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return [
            "Each eliminator must remove itself and one symbol or uncovered dot in its region that breaks a rule while"
            " all are still there. Missed dots, wrong triangles and lone stars must be removed first. What remains"
            " must keep every rule."
            + " Eliminators with nothing left to remove may cancel each other in pairs."
            * panel.rules.eliminators_cancel
            + " Removed symbols other than stars still count for stars." * panel.rules.eliminated_are_mates
        ]


def eliminators_among(clues: Mapping[int, Clue]) -> list[int]:
    """Return the cells of the eliminators."""
    return [cell for cell, clue in clues.items() if clue.removes_faults]


def check_region(region: Region) -> list[Fault]:
    """Return the faults that the region has after its eliminators have removed what they can."""
    faults = list(plain_faults(region))
    return list(check_eliminators(region, faults)) if region.holding(Eliminator) else faults


def check_eliminators(region: Region, faults: list[Fault]) -> Iterator[Fault]:
    """Each eliminator removes itself and one of the listed faults, and what remains must pass."""
    if victims_in(region, faults) is not None:
        return
    eliminators, listed = region.holding(Eliminator), sum(len(fault.places) for fault in faults)
    if len(eliminators) > listed and not can_cancel(region, len(eliminators) - listed):
        yield region.fault("eliminator-idle", eliminators, "an eliminator has no fault to remove")
    else:
        yield from faults
        yield region.fault("eliminator-fails", eliminators, "whatever is eliminated, the region is still wrong")


def victims_in(region: Region, faults: list[Fault]) -> list[int] | None:
    """Return the spots of clues that the region's eliminators can remove so that it passes, or None.

    Hard faults go first, then any choice of soft ones. Only when every listed fault is taken do the
    eliminators that are left cancel in pairs.
    """
    eliminators, spot_of = region.holding(Eliminator), region.panel.geometry.spot
    hard_codes = {code for clue in region.clues.values() for code in clue.hard_faults}
    hard = [spot_of[at] for fault in faults if fault.code in hard_codes for at in fault.places]
    soft = [spot_of[at] for fault in faults if fault.code not in hard_codes for at in fault.places]
    spare = len(eliminators) - len(hard)
    if spare < 0 or (spare > len(soft) and not can_cancel(region, spare - len(soft))):
        return None
    alike: dict[object, list[int]] = {}
    for spot in soft:
        alike.setdefault(region.clues[spot].likeness(), []).append(spot)
    for chosen in choices(list(alike.values()), min(spare, len(soft))):
        if not any(plain_faults(after_eliminating(region, hard + chosen))):
            return hard + chosen
    return None


def after_eliminating(region: Region, victims: list[int]) -> Region:
    region.tick()
    gone = {spot: region.clues[spot] for spot in chain(region.holding(Eliminator), victims)}
    ghosts = [clue.color for clue in gone.values() if clue.home == "cell" and not clue.pairs_by_color]
    return region.without(gone, ghosts if region.panel.rules.eliminated_are_mates else ())


def can_cancel(region: Region, eliminators: int) -> bool:
    return region.panel.rules.eliminators_cancel and eliminators % 2 == 0


def choices(classes: list[list[int]], size: int) -> Iterator[list[int]]:
    """Yield each way to take `size` members, where members of one class are interchangeable."""
    left = [sum(map(len, classes[index:])) for index in range(len(classes) + 1)]
    todo: list[tuple[int, list[int]]] = [(0, [])]
    while todo:
        index, taken = todo.pop()
        wanted = size - len(taken)
        if not wanted:
            yield taken
        elif wanted <= left[index]:
            members = classes[index]
            todo += [(index + 1, taken + members[:count]) for count in range(min(wanted, len(members)) + 1)]


def victims_are_adjacent(attempt: Attempt) -> bool:
    def passes(region: Region) -> bool:
        eliminators = eliminators_among(region.clues)
        beside = ([spot for spot in region.clues if 0 < attempt.distance(spot, cell) <= 2] for cell in eliminators)
        return any(not any(plain_faults(after_eliminating(region, list(victims)))) for victims in product(*beside))

    return all(map(passes, attempt.regions))


GUESSES = (
    Guess("an eliminator does nothing", taking(Eliminator, None), is_plausible=False),
    Guess("an eliminator removes only what is beside it", demands=victims_are_adjacent, needs=("dots",)),
)
