"""PDF books and PNG pictures, set by Typst. They need the `print` extra."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import Any

from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.registry import family_of, require_true_words
from puzzlesmith.puzzles.render.sheets import SIZE, Shown

from .console import UsageError, say

MAX_PIXELS = 6000  # along a side
PICTURE = '#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("0.svg")'


# PDF/A allows no missing glyph, so Typst refuses this page if it has no font for one of its characters.
PROBE = '#set document(date: datetime(year: 2000, month: 1, day: 1))\n#json("data.json").join(" ")'
MAX_NAMED = 12


def require_typst() -> None:
    if not find_spec("typst"):
        raise UsageError('PDF and PNG need an extra; in the clone, run: pip install ".[print]"')


def typeset(source: str, pictures: Sequence[str], data: Any, **how: Any) -> bytes:
    """Return what Typst makes of the source. Users' words reach it only as data and in pictures, never as source."""
    import typst

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "main.typ").write_text(source, "utf-8")
        (folder / "data.json").write_text(json.dumps(data))
        for number, picture in enumerate(pictures):
            (folder / f"{number}.svg").write_text(picture, "utf-8", "replace")
        result = typst.compile(str(folder / "main.typ"), root=name, **how)
    assert isinstance(result, bytes)
    return result


def without_glyphs(characters: Sequence[str]) -> Iterator[str]:
    """Yield those of the characters that no font on this machine has."""
    try:
        if characters:
            typeset(PROBE, (), characters, pdf_standards="a-2b")
    except RuntimeError:
        if (middle := len(characters) // 2) == 0:
            yield from characters
        else:
            yield from chain(without_glyphs(characters[:middle]), without_glyphs(characters[middle:]))


def warn_of_missing_glyphs(texts: Iterable[str]) -> None:
    characters = sorted({each for text in texts if not text.isascii() for each in text if not each.isascii()})
    if missing := list(islice(without_glyphs(characters), MAX_NAMED + 1)):
        named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:MAX_NAMED])
        more = " and more" * (len(missing) > MAX_NAMED)
        say(f"warning: no font here has the characters {named}{more}, so they are missing; install one, such as Noto")


def png(picture: str) -> bytes:
    """Return the picture as a PNG, at twice its size on a screen unless that would be huge."""
    warn_of_missing_glyphs([re.sub(r"<title>[^<]*</title>", "", picture)])
    longest = max(map(float, SIZE.findall(picture)[0]))
    return typeset(PICTURE, [picture], None, format="png", ppi=96 * min(2, MAX_PIXELS / longest))


def book(title: str, shown: Sequence[Shown]) -> bytes:
    """Return a PDF with the rules, the puzzles, and their answers at the back."""
    pictures: list[str] = []
    entries = []
    for puzzle, answer in shown:
        require_true_words(puzzle)
        entry: dict[str, Any] = {"name": printable(puzzle.id), "notes": list(map(printable, puzzle.notes.splitlines()))}
        stated = puzzle.extras.get("difficulty")
        entry["grade"] = printable(str(stated.get("grade", ""))) if isinstance(stated, dict) else ""
        for key, picture in ("puzzle", puzzle.svg()), ("answer", answer is not None and puzzle.svg(answer)):
            if picture:
                for dark, light in family_of(puzzle).on_paper:
                    picture = re.sub(dark, light, picture)
                entry[key], entry[f"{key}_size"] = f"{len(pictures)}.svg", list(map(float, SIZE.findall(picture)[0]))
                pictures.append(picture)
        entries.append(entry)
    rules = dict.fromkeys(
        rule
        for puzzle, _ in sorted(shown, key=lambda each: each[0].family, reverse=True)
        for rule in family_of(puzzle).rule_texts(puzzle)
    )
    data = {"title": printable(title), "rules": list(rules), "puzzles": entries}
    warn_of_missing_glyphs([json.dumps(data, ensure_ascii=False), *pictures])
    return typeset(files(__package__).joinpath("book.typ").read_text("utf-8"), pictures, data)
