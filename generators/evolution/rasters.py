"""Grids of small numbers: reading them from text or a picture, and drawing them as PNG."""

from __future__ import annotations

import io
import math
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.files import read_whole
from puzzlesmith.puzzles.parsing.spreadsheets import cells_of, separator_in

from ..options import read_size

Raster: TypeAlias = NDArray[Any]

MAX_SIDE = 2048
MAX_PIXELS = 64_000_000  # of a picture that we write
PICTURES = (".png", ".gif", ".bmp", ".jpg", ".jpeg")


def size_from(value: Any, least: int, most: int) -> tuple[int, int]:
    width, height = read_size(Field(value, "size"))
    if min(width, height) < least or max(width, height) > most:
        raise RequestError(f"size: expected {least} to {most} cells each way, not {width}x{height}")
    return width, height


def read_grays(file: str | os.PathLike[str]) -> Raster:
    """Return a picture's grays, from 0 for black to 255 for white. What is transparent counts as white."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=("PNG", "GIF", "BMP", "JPEG")) as image:
            if max(image.size) > MAX_SIDE:
                raise PuzzleError(f"it is over the limit of {MAX_SIDE} pixels each way", source=os.fspath(file))
            if image.mode.startswith("I"):  # 16 bits, which Pillow would clip rather than scale
                return np.asarray(image).astype(np.int64) >> 8
            page = Image.new("RGBA", image.size, "white")
            return np.asarray(Image.alpha_composite(page, image.convert("RGBA")).convert("L"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        if isinstance(error, PuzzleError):
            raise
        cause = getattr(error, "strerror", None) or "it is damaged, too large, or no picture"
        raise PuzzleError(f"cannot be read: {cause}", source=os.fspath(file)) from None


def read_marks(source: Any, marks: Mapping[str, int], name: str) -> Raster:
    """Return the marks in rows or in a file. In a picture, dark is "#" and light is ".". Short rows end in "."."""
    if not isinstance(source, str | os.PathLike):
        rows = [(f"{name}[{index}]", row.text()) for index, row in enumerate(Field(source, name).items())]
    elif os.fspath(source).lower().endswith(PICTURES):
        return np.where(read_grays(source) < 128, marks["#"], marks["."])
    else:
        lines = read_whole(source).split("\n")
        rows = [(f"{os.fspath(source)}:{number}", line) for number, line in enumerate(lines, 1) if line.strip()]
    separator, grid = separator_in([line for _, line in rows]), []
    # Spaces part the cells only if they part them all; otherwise each is an empty cell.
    spaced = all(len(word) == 1 for _, line in rows for word in line.split()) and any(
        " " in line.strip() for _, line in rows
    )
    for place, line in rows:
        cells = (
            [cell or "." for cell in cells_of(line, separator)]
            if separator != " " or spaced
            else re.sub(r"\s", ".", line.rstrip())
        )
        for column, cell in enumerate(cells, 1):
            if cell not in marks:
                raise PuzzleError(f"column {column} is {quote(cell)}; expected one of: {' '.join(marks)}", source=place)
        grid.append([marks[cell] for cell in cells])
    width = max(map(len, grid), default=0)
    if not 0 < max(width, len(grid)) <= MAX_SIDE or not width:
        raise PuzzleError(f"expected 1 to {MAX_SIDE} rows and columns", source=name if not rows else rows[0][0])
    return np.array([row + [marks["."]] * (width - len(row)) for row in grid])


def stretched(raster: Raster, width: int, height: int) -> Raster:
    """Return the raster at this size. Each new cell takes the old one under its middle."""
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new) for new, old in zip((height, width), raster.shape, strict=True)
    )
    return np.asarray(raster[rows[:, None], columns])


def as_bits(mask: Raster) -> int:
    """Return the mask as an integer, at bit y × (width + 1) + x. The spare column keeps shifts within a row."""
    return int.from_bytes(np.packbits(np.pad(mask, ((0, 0), (0, 1))), bitorder="little").tobytes(), "little")


def reached(mask: Raster, x: int, y: int) -> Raster:
    """Return the part of the mask that is joined to this cell, side by side."""
    (height, width), free = mask.shape, as_bits(mask)
    found, grown = 0, free & 1 << y * (width + 1) + x
    while grown != found:
        found = grown
        grown = free & (found | found << 1 | found >> 1 | found << width + 1 | found >> width + 1)
    bits = np.frombuffer(found.to_bytes(height * (width + 1) // 8 + 1, "little"), np.uint8)
    return np.unpackbits(bits, bitorder="little")[: height * (width + 1)].reshape(height, -1)[:, :width].astype(bool)


def colored(raster: Raster, colors: Sequence[str]) -> Raster:
    """Return red, green, blue and opacity for each cell. A color is "#rrggbb", or empty for none."""
    table = [[*bytes.fromhex(color[1:]), 255] if color else [0] * 4 for color in colors]
    return np.array(table, np.uint8)[raster]


def sheet(pictures: Sequence[Raster], scale: int, gap: int = 0) -> bytes:
    """Return a PNG of the pictures in rows, each at the top left of a frame of one size, as game engines expect."""
    from PIL import Image

    across = math.ceil(math.sqrt(len(pictures)))
    tall, wide = (max(each.shape[axis] for each in pictures) + gap for axis in (0, 1))
    height, width = -(-len(pictures) // across) * tall - gap, across * wide - gap
    if height * width * scale**2 > MAX_PIXELS:
        raise RequestError(
            f"the picture would be {width * scale}x{height * scale} pixels; lower the scale or the count"
        )
    whole = np.zeros((height, width, 4), np.uint8)
    for index, each in enumerate(pictures):
        top, left = index // across * tall, index % across * wide
        whole[top : top + each.shape[0], left : left + each.shape[1]] = each
    Image.fromarray(whole.repeat(scale, 0).repeat(scale, 1)).save(out := io.BytesIO(), "PNG")
    return out.getvalue()
