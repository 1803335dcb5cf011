"""Resuming a pack whose run was stopped."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.lines import MAX_RECORD
from puzzlesmith.puzzles.records import FORMAT

from .fingerprint_set import FingerprintSet
from .generation import Order, PackFilter
from .plans import EARLIER_VERSIONS, FIRST_VERSIONS, VERSION, Line, make_line

MAX_REPLAYED = 30  # of the indexes that the file passes over
OPENING = b'{"format":"%s"' % FORMAT.encode()


@dataclass
class Progress:
    """What a file holds so far. `size` is the bytes in its whole lines, and `found` the size of the file."""

    order: Order
    next_index: int
    made: int = 0
    size: int = 0
    found: int = 0
    seen: FingerprintSet = field(default_factory=FingerprintSet)


def lines_in(path: Path) -> Iterator[bytes]:
    """Yield the file's lines. The last has no newline, and is empty unless the file was cut off in a line.

    A compressed file is read as far as it goes.
    """
    unpack, rest = zlib.decompressobj(31) if path.suffix.lower() == ".gz" else None, b""
    with path.open("rb") as file:
        while len(rest) <= MAX_RECORD and (chunk := file.read(1 << 14)):
            try:
                *lines, rest = (rest + (unpack.decompress(chunk) if unpack else chunk)).split(b"\n")
            except zlib.error:
                raise RequestError(f"{path} is damaged or not compressed, so it cannot be resumed") from None
            if unpack and unpack.unused_data:
                raise RequestError(f"{path} is more than one compressed file, so it cannot be resumed")
            yield from (line + b"\n" for line in lines)
    yield rest


def whole_lines(path: Path) -> Iterator[bytes]:
    """Yield the file's lines that end in a newline."""
    return (line for line in lines_in(path) if line.endswith(b"\n"))


def read_progress(path: Path, order: Order, excluded: Container[str], *, any_seed: bool) -> Progress:
    """Return how far the file has got. Raise `RequestError` unless it is the beginning of this very pack.

    With `any_seed`, the order takes the file's seed.
    """
    found = path.stat().st_size
    begun = origin_of(first, f"{path}:1")[1] if (first := next(whole_lines(path), None)) else {}
    if begun and any_seed:
        order = replace(order, seed=begun["seed"])
    as_asked = PackFilter(order, excluded, FingerprintSet()).plans
    order = replace(order, as_released=begun.get("version") in FIRST_VERSIONS)
    progress = Progress(order, order.start, found=found)
    pack_filter = PackFilter(order, excluded, progress.seen)
    replays, last = 0 if pack_filter.series else MAX_REPLAYED, b""

    def is_remade(line: bytes, index: int) -> bool:
        """Return whether making the puzzle at this index again gives exactly this line."""
        again = make_line(pack_filter.plans, order.seed, index)
        return isinstance(again, Line) and again.text.encode() == line.rstrip(b"\n")

    for number, line in enumerate(lines_in(path), 1):
        if not line.endswith(b"\n"):
            check_unfinished_line(line, f"{path}:{number}", is_remade)
            break
        record, origin = origin_of(line, place := f"{path}:{number}")
        is_earlier = origin.get("version") in EARLIER_VERSIONS  # and so cannot be made again, to compare
        index, plans = origin["index"], as_asked if is_earlier else pack_filter.plans
        plan = plans[index % len(plans)]
        for key, expected, actual in (
            ("version", VERSION, VERSION if is_earlier else origin.get("version")),
            ("seed", order.seed, origin["seed"]),
            ("family", plan.family, record.get("family")),
            ("options", plan.recorded_options, origin.get("options")),
        ):
            if expected != actual:
                raise RequestError(
                    f"{place} was made with the {key} {quote(actual)}, not {quote(expected)}, so it cannot be resumed"
                )
        kept = (
            number <= order.count
            and index >= progress.next_index
            and not pack_filter.rejection_reason(record["fingerprint"])
        )
        for skipped in islice(range(progress.next_index, index), 0 if is_earlier else max(replays, 0)):
            again, replays = make_line(pack_filter.plans, order.seed, skipped), replays - 1
            kept = kept and not (isinstance(again, Line) and not pack_filter.rejection_reason(again.fingerprint))
        if not kept:
            flags = "--count" if number > order.count else "--start, --exclude or --allow-repeats"
            raise RequestError(f"{place} is not what this command would write there; it was made with another {flags}")
        pack_filter.take(record["fingerprint"])
        progress.made, progress.next_index, progress.size = number, index + 1, progress.size + len(line)
        last = b"" if is_earlier else line
    if last and not is_remade(last, progress.next_index - 1):
        raise RequestError(
            f"{path}:{progress.made} is not what its origin makes now: it was edited, or made by other solvers"
        )
    return progress


def check_unfinished_line(line: bytes, place: str, is_remade: Callable[[bytes, int], bool]) -> None:
    """Raise `RequestError` unless an unfinished last line looks like the generator's.

    The line is about to be dropped, so it must not be the user's work. A crash may leave zeros at the end.
    """
    line = line.rstrip(b"\0")
    is_ours = OPENING.startswith(line[: len(OPENING)]) and len(line) <= MAX_RECORD
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        pass
    else:
        is_ours = is_ours and is_remade(line, origin_of(line, place)[1]["index"])
    if not is_ours:
        raise RequestError(f"{place} is not how a stopped pack ends, so the file cannot be resumed")


def origin_of(line: bytes, place: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the line's record and its origin. Raise `RequestError` if `generate` did not write it."""
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        origin = (record := json.loads(line))["origin"]
        if (type(origin["seed"]), type(origin["index"]), type(record["fingerprint"])) == (int, int, str):
            return record, origin
    raise RequestError(f"{place} is not a record that generate wrote, so the file cannot be resumed")
