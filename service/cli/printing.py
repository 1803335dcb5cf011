"""Writing PNG pictures, and folders of pictures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from puzzlesmith.puzzles import Puzzle

from ..books.typesetting import pixels_per_inch, rasterized, warn_of_missing_glyphs
from ..books.typesetting import require_typst as require_typst
from .console import UsageError, say
from .output import Output


def warn(message: str) -> None:
    say(f"warning: {message}")


def png(picture: str) -> bytes:
    """Return the picture as a PNG, at twice its size on a screen unless that would be huge."""
    warn_of_missing_glyphs([picture], warn)
    return rasterized(picture, pixels_per_inch(picture, 2 * 96))


def write_each(
    puzzles: Sequence[Puzzle], folder: str, ending: str, *, force: bool, reads: Sequence[str], timeout: float
) -> None:
    """Write each puzzle and its answer as "svg" or "png". Nothing is written until every name and puzzle has passed."""
    from ..books.pictures import file_stems, pictures_of, png_for_print  # these load the solvers

    if folder == "-":
        raise UsageError("--each writes many files; name a folder for them with -o")
    stems = [stem for pair in file_stems(puzzles) for stem in pair]
    outputs = [Output(str(Path(folder, f"{stem}.{ending}")), force, reads) for stem in stems]
    pictures = [picture for puzzle in puzzles for picture in pictures_of(puzzle, timeout, warn)]
    if ending == "png":
        warn_of_missing_glyphs(pictures, warn)
    for out, picture in zip(outputs, pictures, strict=True):
        with out:
            out.write_bytes(png_for_print(picture) if ending == "png" else picture.encode())
