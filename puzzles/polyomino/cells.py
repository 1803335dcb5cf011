"""The cells of a board, by name and by coordinates."""

from __future__ import annotations

from collections.abc import Iterable

from ..shapes import Square


def place(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def squares_in(cells: Iterable[str]) -> list[Square]:
    return [(int(x), int(y)) for x, _, y in (cell.partition(",") for cell in cells)]
