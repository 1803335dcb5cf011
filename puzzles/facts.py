"""The parts of an answer, and how a family says and shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Fact(NamedTuple):
    """That something is at a place or, unless `holds`, that it is not."""

    what: str
    at: str
    holds: bool = True

    def denied(self) -> Fact:
        return self._replace(holds=not self.holds)


class Overlay(NamedTuple):
    """What to mark in a picture. `found` stands out from `known`, and `rival` is drawn as something else or wrong."""

    clues: Sequence[int] = ()
    known: Sequence[Fact] = ()
    found: Sequence[Fact] = ()
    rival: Sequence[Fact] = ()


def joined(phrases: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(phrases[:-1])} {last} {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)
