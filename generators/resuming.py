"""Carrying on a pack whose run was stopped."""

from __future__ import annotations

import gzip
import json
import zlib
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.lines import MAX_RECORD
from puzzlesmith.puzzles.records import FORMAT

from .ledger import Ledger
from .options import RequestError
from .packs import Order, Sieve
from .plans import VERSION, Line, make_line

MOST_REPLAYED = 30  # of the indexes that the file passes over
OPENING = b'{"format":"%s"' % FORMAT.encode()


@dataclass
class Progress:
    """What a file holds so far. `size` is that of its whole lines."""

    order: Order
    next_index: int
    made: int = 0
    size: int = 0
    seen: Ledger = field(default_factory=Ledger)


def whole_lines(path: Path) -> Iterator[bytes]:
    """Less a torn last one. A compressed file is read as far as it goes."""
    with suppress(EOFError, zlib.error), (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
        while (line := file.readline(MAX_RECORD + 2)).endswith(b"\n"):
            yield line
        # A crash may leave zeros where data was yet to be written.
        if not OPENING.startswith(line.rstrip(b"\0")[: len(OPENING)]) or len(line) > MAX_RECORD:
            raise RequestError(f"{path} does not end as a stopped pack does, so it cannot be resumed")


def progress_in(path: Path, order: Order, excluded: Container[str], *, any_seed: bool) -> Progress:
    """Raises `RequestError` unless the file is the beginning of this very pack. With `any_seed`, it has the file's."""
    first = next(whole_lines(path), None)
    if first and any_seed:
        order = replace(order, seed=origin_of(first, f"{path}:1")[1]["seed"])
    sieve, progress, replays = Sieve(order, excluded, Ledger()), Progress(order, order.start), MOST_REPLAYED
    progress.seen, line = sieve.seen, b""
    for number, line in enumerate(whole_lines(path), 1):
        record, origin = origin_of(line, place := f"{path}:{number}")
        index, plan = origin["index"], sieve.plans[origin["index"] % len(sieve.plans)]
        for key, own, stated in (
            ("version", VERSION, origin.get("version")),
            ("seed", order.seed, origin["seed"]),
            ("family", plan.family, record.get("family")),
            ("options", plan.stated, origin.get("options")),
        ):
            if own != stated:
                raise RequestError(
                    f"{place} was made with the {key} {quote(stated)}, not {quote(own)}, so it cannot be resumed"
                )
        kept = number <= order.count and index >= progress.next_index and not sieve.against(record["fingerprint"])
        for skipped in islice(range(progress.next_index, index), max(replays, 0)):
            again, replays = make_line(sieve.plans, order.seed, skipped), replays - 1
            kept = kept and not (isinstance(again, Line) and not sieve.against(again.fingerprint))
        if not kept:
            flags = "--count" if number > order.count else "--start, --exclude or --allow-repeats"
            raise RequestError(f"{place} is not what this command would write there; it was made with another {flags}")
        sieve.take(record["fingerprint"])
        progress.made, progress.next_index, progress.size = number, index + 1, progress.size + len(line)
    last = make_line(sieve.plans, order.seed, progress.next_index - 1) if line else None
    if line and not (isinstance(last, Line) and last.text.encode() + b"\n" == line):
        raise RequestError(
            f"{path}:{progress.made} is not what its origin makes now: it was edited, or made by other solvers"
        )
    return progress


def origin_of(line: bytes, place: str) -> tuple[dict[str, Any], dict[str, Any]]:
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        origin = (record := json.loads(line))["origin"]
        if (type(origin["seed"]), type(origin["index"]), type(record["fingerprint"])) == (int, int, str):
            return record, origin
    raise RequestError(f"{place} is not a record that generate wrote, so the file cannot be resumed")
