"""How wide text is in a picture. A picture cannot measure its font, so these are upper bounds for DejaVu Serif."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

# In ems.
WIDTHS = {
    letter: width
    for letters, width in {
        " \xa0ijl.,:;'": 0.34,
        'ftI!()-"': 0.42,
        "rJ": 0.48,
        "cszxyv": 0.57,
        "aeko": 0.61,
        "bdghnpqu0123456789": 0.65,
        "w": 0.86,
        "m%": 0.95,
        "MW@": 1.03,
    }.items()
    for letter in letters
}


def width_of(text: str, size: float) -> float:
    return size * sum(map(letter_width, text))


def letter_width(letter: str) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if base in WIDTHS:
        return WIDTHS[base]
    if unicodedata.combining(letter):
        return 0
    if base.isascii():
        return 0.88
    if unicodedata.east_asian_width(letter) in "WF" or not letter.isalpha():
        return 1.3 if unicodedata.category(letter) == "So" else 1.05
    return 1.2 if letter.isupper() else 0.95


def wrapped(text: str, room: float, size: float) -> Iterator[str]:
    """Yield lines that fit the room. They break at spaces, or within a word that is too long for a line."""
    line = ""
    for word in filter(None, text.split(" ")):
        if line and width_of(f"{line} {word}", size) <= room:
            line += f" {word}"
            continue
        yield from [line] * bool(line)
        line, width = "", 0.0
        for letter in word:
            if (width := width + size * letter_width(letter)) > room:
                yield line
                line, width = "", size * letter_width(letter)
            line += letter
    yield from [line] * bool(line)


def shortened(text: str, room: float, size: float) -> str:
    """Return the text, or as much of it as fits the room with an ellipsis."""
    if width_of(text, size) <= room:
        return text
    return next(wrapped(text.replace(" ", "\xa0"), room - size, size)).replace("\xa0", " ") + "…"
