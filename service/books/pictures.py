"""Each puzzle and each answer as a picture of its own, drawn as in a book, for a setter's own layout."""

from __future__ import annotations

import io
import re
import unicodedata
from collections.abc import Sequence

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.render.printouts import Space, picture_of

from .entries import entry_for
from .typesetting import Warn, pixels_per_inch, rasterized

SPACE = Space(420, 600)
PRINT_PPI = 300
LONGEST_ID = 40  # in a file's name; at four bytes to a character, this is within every file system's limit


def file_stems(puzzles: Sequence[Puzzle]) -> list[tuple[str, str]]:
    """Return the names, without endings, of each puzzle's picture and its answer's: "007-id" and "007-id.answer".

    The position makes each distinct. Only letters and digits are kept of the id, so that none can lead elsewhere.
    """
    digits, stems = max(3, len(str(len(puzzles)))), []
    for position, puzzle in enumerate(puzzles, 1):
        plain = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", puzzle.id))[:LONGEST_ID].strip("-")
        stems.append(f"{position:0{digits}}-{plain}".rstrip("-"))
    return [(stem, f"{stem}.answer") for stem in stems]


def pictures_of(puzzle: Puzzle, timeout: float | None, warn: Warn) -> list[str]:
    """Return the puzzle and its answer in SVG."""
    entry = entry_for(puzzle, timeout, warn, graded=False)
    return [picture_of(each, SPACE) for each in (entry.printout(SPACE), entry.printed_answer(SPACE))]


def png_for_print(picture: str) -> bytes:
    """Return the picture as a PNG that states its resolution, so that a layout program places it at its true size."""
    from PIL import Image  # only this needs it, and it takes a while to load

    ppi, file = pixels_per_inch(picture, PRINT_PPI), io.BytesIO()
    with Image.open(io.BytesIO(rasterized(picture, ppi))) as image:
        Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB").save(
            file, "PNG", dpi=(ppi, ppi)
        )
    return file.getvalue()
