"""A SAT solver that keeps what it is given, so that the formula can be written out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..budget import Budget
from .cuts import CUT
from .solver import TRUE, Sat

FormulaLine: TypeAlias = str | list[int]  # a comment or a clause


class Recorder(Sat):
    """Keeps each clause that it is given."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.lines: list[FormulaLine] = ["Variable 1 is true.", [TRUE]]
        add = self.add

        def record(clause: Sequence[int]) -> None:
            if TRUE not in clause:
                self.lines.append(list(dict.fromkeys(clause)))
            add(clause)

        self.add = record
        self.kinds_of_cut: set[str] = set()

    def begin_cut(self, kind: str, words: Iterable[object]) -> None:
        self.kinds_of_cut.add(kind)
        self.lines.append(f"{CUT}{kind}: {' '.join(map(str, words))}")

    @property
    def clauses(self) -> list[list[int]]:
        return [line for line in self.lines if isinstance(line, list)]

    def dimacs(self, comments: Iterable[str]) -> str:
        """Return the formula in DIMACS, under these comments, with no final newline."""
        head = [*(f"c {comment}" for comment in comments), f"p cnf {self.variables} {len(self.clauses)}"]
        body = (f"c {line}" if isinstance(line, str) else " ".join(map(str, (*line, 0))) for line in self.lines)
        return "\n".join([*head, *body])
