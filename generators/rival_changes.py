"""A certificate's rivals, written as their differences from the solution where they would not fit a record whole.

An entry then has `changes` in place of `answer`. Each change replaces the items of the solution `from` one position
up `to` another `with` others. Where an answer is a list of lists, `in` says which of those it is about.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.puzzle import Answer

MAX_REJOINED = 2  # items that agree between two changes, and cost less to repeat than a second change would


def shortened(certificate: dict[str, Any], solution: Answer) -> dict[str, Any]:
    """Return the certificate with each rival as its changes."""
    entries = [
        entry
        if entry["answer"] is None
        else {"without": entry["without"], "changes": changes_to(entry["answer"], listed(solution))}
        for entry in certificate["rivals"]
    ]
    return certificate | {"rivals": entries}


def changes_to(rival: list[Any], solution: list[Any]) -> list[dict[str, Any]]:
    """Return the changes that turn the solution into the rival."""
    if len(rival) == len(solution) and all(isinstance(part, list) for part in (*rival, *solution)):
        pairs = enumerate(zip(rival, solution, strict=True))
        return [{"in": index} | change for index, pair in pairs for change in splices(*pair)]
    return list(splices(rival, solution))


def splices(rival: Sequence[Any], solution: Sequence[Any]) -> Iterator[dict[str, Any]]:
    """Yield the changes, from the first to the last. Lines and sets never repeat an item, which keeps this linear."""
    position_of = {repr(item): position for position, item in enumerate(solution)}
    done, inserted, at = 0, list[Any](), 0  # `done` items of the solution are accounted for
    while at < len(rival):
        start, length = position_of.get(repr(rival[at]), -1), 0
        max_length = min(len(rival) - at, len(solution) - start) if start >= done else 0
        while length < max_length and rival[at + length] == solution[start + length]:
            length += 1
        if length <= MAX_REJOINED:
            inserted.append(rival[at])
            at += 1
            continue
        if inserted or start > done:
            yield {"from": done, "to": start, "with": inserted}
        done, inserted, at = start + length, [], at + length
    if inserted or done < len(solution):
        yield {"from": done, "to": len(solution), "with": inserted}


def read_rival(entry: Field, solution: Answer) -> Any:
    """Return the entry's rival as JSON, whichever way it is written; or None if it has none."""
    if not entry["changes"].present:
        return entry["answer"].value
    if entry["answer"].present:
        raise entry.error('a rival has an "answer" or its "changes", not both')
    rival = listed(solution)
    for change in reversed(entry["changes"].items()):
        change.only(("in", "from", "to", "with"))
        items = rival
        if change["in"].present:
            items = rival[index] if 0 <= (index := change["in"].whole()) < len(rival) else None
        if not isinstance(items, list) or not 0 <= change["from"].whole() <= change["to"].whole() <= len(items):
            raise change.expected("positions within the solution")
        items[change["from"].whole() : change["to"].whole()] = [each.value for each in change["with"].items()]
    return rival
