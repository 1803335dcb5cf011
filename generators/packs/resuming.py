"""Carrying on a pack whose run was stopped."""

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
from .plans import EARLIER_VERSIONS, VERSION, Line, make_line

MOST_REPLAYED = 30  # of the indexes that the file passes over
OPENING = b'{"format":"%s"' % FORMAT.encode()


@dataclass
class Progress:
    """What a file holds so far. `size` is that of its whole lines, and `found` that of the file."""

    order: Order
    next_index: int
    made: int = 0
    size: int = 0
    found: int = 0
    seen: FingerprintSet = field(default_factory=FingerprintSet)


def lines_in(path: Path) -> Iterator[bytes]:
    """The last has no newline, and is empty unless it is torn. A compressed file is read as far as it goes."""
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
    return (line for line in lines_in(path) if line.endswith(b"\n"))


def progress_in(path: Path, order: Order, excluded: Container[str], *, any_seed: bool) -> Progress:
    """Raises `RequestError` unless the file is the beginning of this very pack. With `any_seed`, it has the file's."""
    found = path.stat().st_size
    if (first := next(whole_lines(path), None)) and any_seed:
        order = replace(order, seed=origin_of(first, f"{path}:1")[1]["seed"])
    progress = Progress(order, order.start, found=found)
    sieve = PackFilter(order, excluded, progress.seen)
    replays, last = MOST_REPLAYED, b""

    def is_remade(line: bytes, index: int) -> bool:
        again = make_line(sieve.plans, order.seed, index)
        return isinstance(again, Line) and again.text.encode() == line.rstrip(b"\n")

    for number, line in enumerate(lines_in(path), 1):
        if not line.endswith(b"\n"):
            check_torn(line, f"{path}:{number}", is_remade)
            break
        record, origin = origin_of(line, place := f"{path}:{number}")
        index, plan = origin["index"], sieve.plans[origin["index"] % len(sieve.plans)]
        is_earlier = origin.get("version") in EARLIER_VERSIONS  # and so cannot be made again, to compare
        for key, own, stated in (
            ("version", VERSION, VERSION if is_earlier else origin.get("version")),
            ("seed", order.seed, origin["seed"]),
            ("family", plan.family, record.get("family")),
            ("options", plan.stated, origin.get("options")),
        ):
            if own != stated:
                raise RequestError(
                    f"{place} was made with the {key} {quote(stated)}, not {quote(own)}, so it cannot be resumed"
                )
        kept = number <= order.count and index >= progress.next_index and not sieve.against(record["fingerprint"])
        for skipped in islice(range(progress.next_index, index), 0 if is_earlier else max(replays, 0)):
            again, replays = make_line(sieve.plans, order.seed, skipped), replays - 1
            kept = kept and not (isinstance(again, Line) and not sieve.against(again.fingerprint))
        if not kept:
            flags = "--count" if number > order.count else "--start, --exclude or --allow-repeats"
            raise RequestError(f"{place} is not what this command would write there; it was made with another {flags}")
        sieve.take(record["fingerprint"])
        progress.made, progress.next_index, progress.size = number, index + 1, progress.size + len(line)
        last = b"" if is_earlier else line
    if last and not is_remade(last, progress.next_index - 1):
        raise RequestError(
            f"{path}:{progress.made} is not what its origin makes now: it was edited, or made by other solvers"
        )
    return progress


def check_torn(line: bytes, place: str, is_remade: Callable[[bytes, int], bool]) -> None:
    """It is about to be dropped, so it must be no work of the user's. A crash may leave zeros at the end."""
    is_ours = OPENING.startswith((line := line.rstrip(b"\0"))[: len(OPENING)]) and len(line) <= MAX_RECORD
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        pass
    else:
        is_ours = is_ours and is_remade(line, origin_of(line, place)[1]["index"])
    if not is_ours:
        raise RequestError(f"{place} is not how a stopped pack ends, so the file cannot be resumed")


def origin_of(line: bytes, place: str) -> tuple[dict[str, Any], dict[str, Any]]:
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        origin = (record := json.loads(line))["origin"]
        if (type(origin["seed"]), type(origin["index"]), type(record["fingerprint"])) == (int, int, str):
            return record, origin
    raise RequestError(f"{place} is not a record that generate wrote, so the file cannot be resumed")
