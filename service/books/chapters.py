"""Grouping a book's puzzles into chapters, and gathering the rules that they use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from puzzlesmith.puzzles.render.printouts import Rule
from puzzlesmith.solvers.difficulty import GRADES

from .entries import Entry
from .options import Chapters


class Chapter(NamedTuple):
    name: str
    entries: list[Entry]

    @property
    def introduction(self) -> str:
        """The notes that all of several puzzles have, as from a recipe; or "". Those can spoil no one answer."""
        notes = {entry.puzzle.notes for entry in self.entries}
        return notes.pop() if len(notes) == 1 < len(self.entries) else ""


def chapters_of(entries: Sequence[Entry], by: Chapters) -> list[Chapter]:
    """Return the chapters in the order of their first puzzles, or of their grades. Each keeps the pack's order."""
    groups: dict[str, list[Entry]] = {grade.capitalize(): [] for grade in GRADES if by == Chapters.GRADE}
    for entry in entries:
        names = {
            Chapters.PACK: entry.chapter or entry.printer.title,
            Chapters.KIND: entry.printer.title,
            Chapters.GRADE: entry.grade.capitalize() or "Ungraded",
            Chapters.NONE: "Puzzles",
        }
        groups.setdefault(names[by], []).append(entry)
    return [Chapter(name, own) for name, own in groups.items() if own]


def rules_of(entries: Sequence[Entry]) -> dict[str, list[Rule]]:
    """Return, under the title of each kind of puzzle, the rules that any of these needs."""
    kinds: dict[str, dict[tuple[str, str], Rule]] = {}
    for entry in entries:
        for rule in entry.printer.rules(entry.puzzle):  # a custom symbol's picture differs from panel to panel
            kinds.setdefault(entry.printer.title, {}).setdefault((rule.name, rule.text), rule)
    return {title: sorted(rules.values(), key=lambda rule: rule.rank) for title, rules in kinds.items()}
