"""The comments with which a formula accounts for the clauses that were added during the search.

c cut loop: 1,0 2,1 1,2 0,1         the clauses below are against this loop
c cut variable 14: whole 1,0        what a variable of those clauses means
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

Legend: TypeAlias = dict[tuple[str, ...], int]  # each literal by its meaning, such as ("whole", "1,0")

CUT = "cut "
VARIABLE = f"{CUT}variable "
RULE = "rule"  # heads clauses that restate a rule, whatever the search met. They are put off only to save time
BEFORE_CUTS = (
    "Consequences of the rules, added as the solver found that it needed them.",
    "More consequences of the rules.",
)


class Cut(NamedTuple):
    """`greatest_before` is the greatest variable that has a meaning by then, so that any above it is new."""

    comment: str
    kind: str
    words: list[str]
    clauses: list[list[int]]
    greatest_before: int


def legend_in(cnf: str) -> Legend:
    entries = (line.partition(": ") for line in cnf.splitlines() if line.startswith(f"c {VARIABLE}"))
    return {tuple(meaning.split()): int(head.split()[-1]) for head, _, meaning in entries}


def cuts_in(cnf: str) -> list[Cut]:
    """Return each cut in order. Clauses from the search that have no comment come as a cut of no kind."""
    cuts, greatest = list[Cut](), max(map(abs, legend_in(cnf).values()), default=0)
    current: Cut | None = None
    for comment, clause in lines_of(cnf):
        if clause is not None:
            greatest = max([greatest, *map(abs, clause)])
            if current:
                current.clauses.append(clause)
        elif comment.startswith(CUT) and not comment.startswith(VARIABLE):
            kind, _, words = comment.removeprefix(CUT).partition(":")
            cuts.append(current := Cut(comment, kind, words.split(), [], greatest))
        elif comment in BEFORE_CUTS:
            cuts.append(current := Cut("a clause that does not say what it is for", "", [], [], greatest))
        else:
            current = None
    return cuts


def lines_of(cnf: str) -> Iterator[tuple[str, list[int] | None]]:
    """Yield (comment, None) for each comment of a DIMACS file, and ("", literals) for each clause."""
    for line in cnf.splitlines():
        if line.startswith("c"):
            yield line[2:], None
        elif not line.startswith("p"):
            yield "", list(map(int, line.split()[:-1]))
