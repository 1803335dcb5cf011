"""Running Typst, which the `print` extra installs."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.render.sheets import SIZE

Warn: TypeAlias = Callable[[str], None]

MAX_PIXELS = 6000  # along a side
PICTURE = '#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("0.svg")'

# PDF/A allows no missing glyph, so Typst refuses this page if it has no font for one of its characters.
PROBE = '#set document(date: datetime(year: 2000, month: 1, day: 1))\n#json("data.json").join(" ")'
MAX_NAMED = 12


def require_typst() -> None:
    if not find_spec("typst"):
        raise RequestError('PDF and PNG need an extra; in the clone, run: pip install ".[print]"')


def typeset(source: str, files: Mapping[str, str], data: Any, **how: Any) -> bytes:
    """Return what Typst makes of the source. Users' words reach it only as data and in pictures, never as source."""
    import typst

    with tempfile.TemporaryDirectory() as root:
        for name, text in {**files, "main.typ": source, "data.json": json.dumps(data)}.items():
            Path(root, name).write_text(text, "utf-8", "replace")
        result = typst.compile(str(Path(root, "main.typ")), root=root, **how)
    assert isinstance(result, bytes)
    return result


def without_glyphs(characters: Sequence[str]) -> Iterator[str]:
    """Yield those of the characters that no font on this machine has."""
    try:
        if characters:
            typeset(PROBE, {}, characters, pdf_standards="a-2b")
    except RuntimeError:
        if (middle := len(characters) // 2) == 0:
            yield from characters
        else:
            yield from chain(without_glyphs(characters[:middle]), without_glyphs(characters[middle:]))


def warn_of_missing_glyphs(texts: Iterable[str], warn: Warn) -> None:
    """Name the characters that cannot be printed. A text may be an SVG picture, whose title is never drawn."""
    shown = (re.sub(r"<title>[^<]*</title>", "", text) for text in texts if not text.isascii())
    characters = sorted({each for text in shown for each in text if not each.isascii()})
    if missing := list(islice(without_glyphs(characters), MAX_NAMED + 1)):
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:MAX_NAMED])
        more = " and more" * (len(missing) > MAX_NAMED)
        warn(f"no font here has the characters {named}{more}, so they are missing; install one, such as Noto")


def pixels_per_inch(picture: str, wanted: float) -> float:
    """Return the wanted resolution, or a lower one if the picture would be huge."""
    return min(wanted, 96 * MAX_PIXELS / max(map(float, SIZE.findall(picture)[0])))


def rasterized(picture: str, ppi: float) -> bytes:
    """Return the SVG picture as a PNG."""
    return typeset(PICTURE, {"0.svg": picture}, None, format="png", ppi=ppi)
