"""The text form: a panel as a person types it, one word for each point of the doubled lattice.

witness two squares
+    -    +    -    E
| #black  | #white  |
S    o    +    -    +
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..errors import PuzzleError, quote
from ..pages import Page, written
from ..parsing.fields import Field, fold
from ..puzzle import UNIQUE_MEANINGS
from .boards import place_at
from .clue import Clue
from .kinds import custom_words_hint, every_kind
from .lattice import Lattice, grid_of
from .panel import Panel
from .record import read_color, read_symmetry
from .rule_sets import SWITCHES, Rules, name_of, read_rules
from .symbols.breaks import Break
from .symbols.dots import DOT_LETTERS, Dot

KEYS = ("rules", "symmetry", "pillar", "unique")
LAST_COMMENT = re.compile(r"\s(#\s|//)[^|]*$")
ARROWS = {">": "right", "<": "left", "^": "top", "v": "bottom"}
MARKS = r"(?:e[<>^v]?|[sobyix.])*"
TRACK = re.compile(r"(?:[-+|–—]|e[<>^v]?|[sobyix.])+")
NODE = re.compile(rf"\+?{MARKS}\+?")
EDGE = re.compile(rf"[-–—]*{MARKS}[-–—]*|\|{MARKS}|{MARKS}\|")


def is_top_row(line: str) -> bool:
    words = line.lower().split(maxsplit=200)[:200]
    return (len(words) > 2 or "+" in line) and all(map(TRACK.fullmatch, words))


def read(page: Page) -> Panel:
    settings = {key: page.setting(key) for key in KEYS}
    page.refuse_settings(KEYS)
    return read_rows([(number, LAST_COMMENT.sub("", line).lower().split()) for number, line in page.lines], settings)


def read_rows(rows: list[tuple[int, list[str]]], settings: dict[str, Field]) -> Panel:
    if not rows:
        raise PuzzleError("the panel has no rows")
    columns = len(rows[0][1])
    for number, words in rows:
        if len(words) != columns:
            cause = f'the first row has {columns} words, but this has {len(words)} (an empty cell is ".")'
            raise PuzzleError(cause, f"line {number}")
    for (before, _), (number, _) in pairwise(rows) if len(rows) % 2 == 0 else ():
        if number > before + 1:
            raise PuzzleError(
                'a row is missing, or else a new panel starts here and needs a "witness" line', f"line {number}"
            )
    lattice = Lattice(columns, len(rows), settings["pillar"].flag())
    for y, (number, words) in enumerate(rows):
        for x, word in enumerate(words):
            with Field(word, f"line {number}, word {x + 1}").blamed():
                if not x % 2 or not y % 2:
                    read_track(lattice, place_at(x, y), word, is_edge=x % 2 != y % 2)
                elif word.strip("._"):
                    lattice.clues.add(read_symbol(place_at(x, y), word))
    panel = lattice.panel(read_symmetry(settings["symmetry"]), read_switches(settings["rules"]))
    return panel.with_unique(settings["unique"].word(UNIQUE_MEANINGS)) if settings["unique"].present else panel


def read_track(lattice: Lattice, place: str, word: str, is_edge: bool) -> None:
    if not (EDGE if is_edge else NODE).fullmatch(word) or word.count(".") > 1:
        marks = "an edge: - | S E o b y i x or ." if is_edge else "a node: + S E o b y or i"
        raise PuzzleError(f"expected {marks}, with a space on each side, not {quote(word)}")
    if "s" in word:
        lattice.starts.add(place)
    if end := re.search(r"e([<>^v]?)", word):
        lattice.ends[place] = ARROWS.get(end[1])
    lattice.clues.update(Dot(place, color) for letter, color in DOT_LETTERS.items() if letter in word)
    if "x" in word:
        lattice.clues.add(Break(place))
    if "." in word and is_edge:
        lattice.missing.add(place)


def read_symbol(place: str, word: str) -> Clue:
    """Return the symbol that a word stands for: its kind's own sign, and then perhaps a color."""
    matches = ((kind, re.fullmatch(rf"({kind.word_pattern}):?(\S*)", word)) for kind in every_kind())
    kind, parts = next((match for match in matches if match[1]), (Clue, None))
    if not parts:
        hint = f" ({custom_words_hint()})" if word[0].isalpha() else ""
        raise PuzzleError(f"{quote(word)} is no symbol: use . #black *red ^2 [XX/X.] -[X] or !{hint}")
    sign, color = parts.groups()
    values: dict[str, Any] = {"at": place, "color": read_color(Field(color)) if color else kind.usual_color}
    if values["color"] is None:
        raise PuzzleError(f"{quote(word)} needs a color, as in {sign}black")
    if not re.fullmatch(r"#?\w+", values["color"]):
        raise PuzzleError(f"{quote(color)} in {quote(word)} is not a color")
    return kind(**values, **kind.read_word(sign))


def read_switches(field: Field) -> Rules:
    """Return the rules that are named, or given as switches such as "shapeless_zero=true dot_colors=false"."""
    if "=" not in field.text(""):
        return read_rules(field)
    pairs = (pair.partition("=") for pair in re.sub(r"\s*=\s*", "=", field.value).replace(",", " ").split())
    return read_rules(Field({fold(name): value for name, _, value in pairs}, field.path))


def write(panel: Panel) -> str:
    grid = grid_of(panel)
    words = dict.fromkeys(panel.geometry.names, "")
    for place in panel.starts:
        words[place] += "S"
    for place in panel.ends:
        words[place] += "E" + "".join(mark for mark, way in ARROWS.items() if (place, way) in panel.exits)
    words.update(dict.fromkeys(grid.missing, "."))
    for clue in panel.clues:
        words[clue.at] += symbol_word(clue) if clue.home == "cell" else clue.word()
    rows = [
        [words[place_at(x, y)] or "+-|."[x % 2 + 2 * (y % 2)] for x in range(grid.columns)] for y in range(grid.rows)
    ]
    widths = [max(3 if x % 2 else 1, *(len(row[x]) for row in rows)) for x in range(grid.columns)]
    drawn = [
        " ".join(word.center(width, "-" if word == "-" else " ") for word, width in zip(row, widths, strict=True))
        for row in rows
    ]
    return written(panel, [*setting_lines(panel, grid.pillar), *drawn])


def setting_lines(panel: Panel, pillar: bool) -> Iterator[str]:
    if panel.rules != Rules():
        changed = [name for name in SWITCHES if getattr(panel.rules, name) != getattr(Rules, name)]
        switches = " ".join(f"{name}={getattr(panel.rules, name)}".lower() for name in changed)
        yield f"rules: {name_of(panel.rules) or switches}"
    if pillar:
        yield "pillar: yes"
    if panel.symmetry:
        yield f"symmetry: {panel.symmetry}"
    if panel.unique_up_to:
        yield f"unique: {panel.unique}"


def symbol_word(symbol: Clue) -> str:
    if not re.fullmatch(r"#?\w+", symbol.color):
        raise PuzzleError(f"the color of the {symbol.kind} at {symbol.at}, which is not one word")
    if re.search(r"\s", word := symbol.word()):
        raise PuzzleError(f"the {symbol.kind} at {symbol.at}, which is not one word")
    if symbol.usual_color is None:
        return word + symbol.color
    return word if symbol.color == symbol.usual_color else f"{word}:{symbol.color}"
