"""The parts of an answer, and how a family says and shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Fact(NamedTuple):
    """One part of an answer: `what` is at the place `at`. If `holds` is false, it says that `what` is not there."""

    what: str
    at: str
    holds: bool = True

    def denied(self) -> Fact:
        """Return the opposite fact."""
        return self._replace(holds=not self.holds)


class Overlay(NamedTuple):
    """What to mark in a picture: clues, facts that were `known`, facts just `found`, and the facts of a `rival`.

    In an argument by cases, the rival is supposed, and `argument` has the facts of each step from there. `areas` are
    up to two sets of cells to tint, and `focus` is places to point at.
    """

    clues: Sequence[int] = ()
    known: Sequence[Fact] = ()
    found: Sequence[Fact] = ()
    rival: Sequence[Fact] = ()
    argument: Sequence[Sequence[Fact]] = ()
    areas: Sequence[Sequence[str]] = ()
    focus: Sequence[str] = ()
    is_refuted: bool = False  # whether the rival is wrong, and not just another solution

    def meanings(self, found: str) -> tuple[str, str]:
        """Return what a legend calls the facts that are found, and the rival's. `found` is the usual word."""
        return ("one way", "the other way") if self.rival and not self.is_refuted else (found, "wrong")


def joined(phrases: Sequence[str], last: str = "and") -> str:
    """Return the phrases as a list in English, such as "a, b and c"."""
    return f"{', '.join(phrases[:-1])} {last} {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)
