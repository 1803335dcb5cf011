"""Reading the panel options that have a small language of their own. Each reader takes what it returns, too."""

from __future__ import annotations

import re
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.shapes import shape_of, squares_of, trimmed
from puzzlesmith.puzzles.witness.boards import MAX_SPOTS
from puzzlesmith.puzzles.witness.clue import color_named
from puzzlesmith.puzzles.witness.kinds import hinting_at_symbols
from puzzlesmith.puzzles.witness.line import PLACE, read_place
from puzzlesmith.puzzles.witness.palette import NAMED

from ..options import read_range, read_words
from .brief import ALL
from .kinds import planters_by_name
from .piece_sets import MAX_SIZE
from .tips import WORDS

MAX_TIPS = 16
MAX_COLORS = 8
SYNONYMS = {"upper": "top", "lower": "bottom", "centre": "center", "corners": "corner", "middles": "middle"}
TWO_WORDS = re.compile(r"\b(top|bottom|left|right|middle|center)[ _-](top|bottom|left|right|middle|center)\b")


def words_in(given: Field, pattern: str) -> list[Field]:
    """Return the matches of the pattern in a text, or the items of a list."""
    if isinstance(given.value, str):
        return [Field(word, given.path) for word in re.findall(pattern, given.value)]
    return given.items()


def read_tips(given: Field) -> list[str]:
    """Return a word or a place for each tip. Two may be the same word."""
    if isinstance(given.value, str):
        text = re.sub(r"[a-z]+", lambda word: SYNONYMS.get(word[0], word[0]), fold(given.value))
        given = Field(TWO_WORDS.sub(as_one_word, text), given.path)
    tips = []
    for item in words_in(given, rf"{PLACE.pattern}|[^\s,;()]+"):
        is_word = isinstance(item.value, str) and not PLACE.fullmatch(item.value.strip(" ()"))
        if is_word and item.value not in WORDS and isinstance(given.value, list | tuple):
            tips += read_tips(item)
        else:
            tips.append(item.word(WORDS) if is_word else read_place(item))
    if not 1 <= len(tips) <= MAX_TIPS:
        raise given.expected(f"1 to {MAX_TIPS} places or words, such as bottom-left or corner")
    return tips


def as_one_word(words: re.Match[str]) -> str:
    """Return "top-left" for "top left" or "left-top", and "top" for "top middle". Any other pair stays two words."""
    sides = sorted({words[1], words[2]} - {"middle", "center"}, key=lambda word: word in ("left", "right"))
    return joined if (joined := "-".join(sides)) in WORDS and words[1] != words[2] else f"{words[1]} {words[2]}"


def read_counts(given: Field) -> dict[str, list[int]]:
    """Return the least and the most clues by kind, from "8-12", "stars=4-6,dots=2" or a table."""
    value: Any = given.value
    if isinstance(value, str):
        text = re.sub(r"\s*([-–=:]|\.\.)\s*|\s+(to)\s+", lambda sign: sign[1] or sign[2], fold(value))
        entries = [re.split("[=:]", word, maxsplit=1)[::-1] for word in re.findall(r"[^\s,;]+", text)]
    else:
        entries = [[own, kind] for kind, own in value.items()] if isinstance(value, dict) else [[value]]
    counts: dict[str, list[int]] = {}
    for bounds, *named in entries or [[None]]:
        with hinting_at_symbols():
            kind = read_words(Field(named[0], given.path), (ALL, *planters_by_name()))[0] if named else ALL
        if kind in counts:
            raise given.error(f"{kind} is given twice")
        counts[kind] = read_range(Field(bounds, given.path), 0, MAX_SPOTS, "8-12 or stars=4-6")
    return dict(sorted(counts.items()))


def read_palette(given: Field) -> list[str]:
    colors = []
    for item in words_in(given, r"[^\s,;]+"):
        with item.blamed():
            color = color_named(item.text())
        colors.append(color if re.fullmatch(r"#([0-9a-f]{3}){1,2}", color) else item.word(NAMED))
    if not 1 <= len(set(colors)) <= MAX_COLORS:
        raise given.expected(f"1 to {MAX_COLORS} colors, such as black,white or #ff8800")
    return list(dict.fromkeys(colors))


def read_piece_size(given: Field) -> list[int]:
    return read_range(given, 1, MAX_SIZE, "3-4")


def read_shapes(given: Field) -> list[str]:
    """Return each shape as a drawing. A set, such as tetrominoes, has the mirror images too."""
    from puzzlesmith.puzzles.polyomino.pieces import named_by, size_of_set  # only this option needs that family

    shapes = []
    for item in words_in(given, r"[^\s,;]+"):
        with item.blamed():
            named = named_by(word := item.name())
        shapes += named + [shape_of((-x, y) for x, y in squares_of(shape)) for shape in named if size_of_set(word)]
    if not shapes:
        raise given.expected('shapes such as "L4,T4", tetrominoes or XX/X.')
    return list(dict.fromkeys(map("/".join, shapes)))


def read_outline(given: Field) -> list[str]:
    """Return the rows of a board, from a list of them or a text such as "XX./XXX"."""
    from puzzlesmith.puzzles.polyomino.pieces import joined_parts  # likewise

    with given.blamed():
        rows = trimmed(tuple(row.text() for row in words_in(given, r"[^\s/,;|]+")))
    if len(list(joined_parts(squares_of(rows)))) != 1:
        raise given.expected('rows of X and ".", such as XX./XXX/XXX, whose cells are joined edge to edge')
    return list(rows)
