"""Sets as the bits of an integer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator


def members(mask: int) -> Iterator[int]:
    """Yield the position of each bit that is set, lowest first."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def mask_of(positions: Iterable[int]) -> int:
    """Return the integer in which just these bits are set."""
    mask = 0
    for position in positions:
        mask |= 1 << position
    return mask
