"""The colors of a sprite's seven live states."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import fold

# Each is a ramp, so that whatever states lie side by side, a sprite looks like one material.
PALETTES = {
    "ember": "#3b0f1e #a61e22 #f26b1d #ffe08a",
    "ice": "#14224f #2364aa #4cc9e8 #f0fcff",
    "moss": "#14301f #2f7a3b #9bc53d #f4f1b5",
    "amethyst": "#24103f #6a2fa8 #d465d1 #ffe0f0",
    "brass": "#2b1d12 #7a4e21 #d2a13f #fff3c4",
    "coral": "#0b3c49 #1b998b #ff7f66 #fff0d6",
    "steel": "#161b22 #46546a #97a9bf #ffb84d",
    "rose": "#3a0d2e #b0245d #ff8c94 #fff4e0",
}
LIVE = 7
# Which step of a ramp each state takes, the commonest first: the body is in the middle, and its details stand out.
STEPS = (3, 1, 5, 2, 6, 4, 0)


class Palette(NamedTuple):
    colors: list[str]
    is_ramp: bool

    def for_counts(self, counts: Sequence[int]) -> list[str]:
        """Return a color for each live state, given how many cells it has."""
        ranked = sorted(range(LIVE), key=lambda state: -counts[state])
        return [self.colors[STEPS[ranked.index(state)]] for state in range(LIVE)] if self.is_ramp else self.colors


def palette_named(given: str) -> Palette:
    """Return the palette with this name, or a ramp of two to six colors such as "#102030,#ffeecc", or of seven."""
    stops = re.split(r"[\s,]+", PALETTES.get(fold(given), fold(given)))
    if not 2 <= len(stops) <= LIVE or not all(re.fullmatch(r"#?[0-9a-f]{6}", each) for each in stops):
        raise RequestError(
            f'palette: expected {", ".join(PALETTES)}, or 2 to 7 colors such as "#102030,#ffeecc"; not {quote(given)}'
        )
    colors, blended = [bytes.fromhex(each.removeprefix("#")) for each in stops], []
    for state in range(LIVE):
        step, along = divmod(state * (len(colors) - 1), LIVE - 1)
        pairs = zip(colors[step], colors[step + bool(along)], strict=True)
        blended.append("#" + bytes(a + (b - a) * along // (LIVE - 1) for a, b in pairs).hex())
    return Palette(blended, len(stops) < LIVE)
