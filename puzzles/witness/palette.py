"""The colors in which symbols are shown."""

from __future__ import annotations

import colorsys
import re
import zlib

NAMED = {
    "black": "#101214",
    "white": "#ffffff",
    "red": "#e0262c",
    "orange": "#ff9a1f",
    "yellow": "#ffdc2e",
    "green": "#3fe04c",
    "cyan": "#4df0ff",
    "blue": "#1c35e6",
    "purple": "#7a1fc4",
    "magenta": "#ff4fd8",
    "pink": "#ffb3cf",
    "brown": "#6e4220",
    "gray": "#c3c7ca",
    "grey": "#8b9094",
}


def rgb(color: str) -> str:
    """Return the color as "#rrggbb". A name is the user's text, so an unknown one only picks a hue."""
    if color in NAMED:
        return NAMED[color]
    if digits := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", color):
        return "#" + (digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1]))
    hue = zlib.crc32(color.encode(errors="replace")) % 360 / 360
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hsv_to_rgb(hue, 0.7, 1))


# The parts of a picture.
FRAME, FACE, TRACK = "#17262b", "#5b939a", "#274850"
ONE_LINE, BLUE_LINE, YELLOW_LINE = "#fff4c7", "#9fe6ff", "#ffe985"
