"""The text form: a panel as a person types it, one word for each point of the doubled lattice.

witness two squares
+    -    +    -    E
| #black  | #white  |
S    o    +    -    +
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from ..errors import PuzzleError, printable, quote
from ..family import Passage
from ..fields import Field, fold
from ..lines import MAX_RECORD, TOO_LARGE
from .boards import place_at
from .clues import USUAL_COLOR, Break, Dot, Eliminator, Negative, Piece, Square, Star, Symbol, Triangle
from .lattice import Lattice, grid_of
from .line import read_line
from .panel import Panel
from .record import read_color, read_symmetry
from .switches import SWITCHES, Rules, name_of, read_rules

KEYS = ("id", "notes", "rules", "symmetry", "pillar", "solution")
HEADING = re.compile(r"witness(?:[\s:]+(.*))?", re.IGNORECASE)
SETTING = re.compile(r"([a-z]{2,})\s*[:=]\s*(.*)", re.IGNORECASE)
# A row that has lost its first edge begins with a square, and is no comment.
COMMENT_LINE = re.compile(r"#(?!\w+\s+[|x]\s)|//|```")
LAST_COMMENT = re.compile(r"\s(#\s|//)[^|]*$")
DOT_LETTERS = {"o": "black", "b": "blue", "y": "yellow", "i": "invisible"}
ARROWS = {">": "right", "<": "left", "^": "top", "v": "bottom"}
MARKS = r"(?:e[<>^v]?|[sobyix.])*"
TRACK = re.compile(r"(?:[-+|–—]|e[<>^v]?|[sobyix.])+")
NODE = re.compile(rf"\+?{MARKS}\+?")
EDGE = re.compile(rf"[-–—]*{MARKS}[-–—]*|\|{MARKS}|{MARKS}\|")
SYMBOL = re.compile(r"(?P<sign>[#*!]|\^\d+|\^+|-?\[[x./]*\]~?):?(?P<color>\S*)")


def matches(line: str) -> bool:
    words = line.lower().split(maxsplit=200)[:200]
    is_top_row = (len(words) > 2 or "+" in line) and all(map(TRACK.fullmatch, words))
    return is_top_row or bool(HEADING.fullmatch(line))


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Passage]:
    """Each panel but the first needs its heading. "#" starts a comment."""
    passage: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        line = line.strip()
        if HEADING.fullmatch(line):
            if any(matches(earlier) for _, earlier in passage):
                yield passage[0][0], partial(read, passage, size)
                passage, size = [], 0
            # Above the first heading, a title is passed over but a setting still counts.
            passage = [each for each in passage if (found := SETTING.fullmatch(each[1])) and fold(found[1]) in KEYS]
        if line and not COMMENT_LINE.match(line) and size <= MAX_RECORD:
            passage.append((number, line))
            size += len(line)
    if passage:
        yield passage[0][0], partial(read, passage, size)


def read(lines: list[tuple[int, str]], size: int) -> Panel:
    if size > MAX_RECORD:
        raise PuzzleError(TOO_LARGE)
    given: dict[str, Field] = {}
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        if heading := HEADING.fullmatch(line):
            line = f"id: {heading[1] or ''}"
        if setting := SETTING.fullmatch(line):
            key, value = Field(setting[1], f"line {number}").word(KEYS), setting[2]
            if key in given and key != "notes":
                raise PuzzleError(f"{key} is given twice", f"line {number}")
            if value or key == "notes":
                given[key] = Field(f"{given[key].value}\n{value}" if key in given else value, f"line {number}")
        else:
            rows.append((number, LAST_COMMENT.sub("", line).lower().split()))
    settings = {key: given.get(key, Field(None)) for key in KEYS}
    try:
        panel = read_rows(rows, settings)
        with settings["solution"].blamed():
            solution = read_line(settings["solution"].value) if "solution" in given else None
    except PuzzleError as error:
        error.id, error.family = settings["id"].label(), Panel.family
        raise
    return panel._labeled(id=settings["id"].label(), notes=settings["notes"].label(), solution=solution)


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
    return lattice.panel(read_symmetry(settings["symmetry"]), read_switches(settings["rules"]))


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


def read_symbol(place: str, word: str) -> Symbol:
    parts = SYMBOL.fullmatch(word)
    if not parts:
        raise PuzzleError(f"{quote(word)} is no symbol: use . #black *red ^2 [XX/X.] -[X] or !")
    sign = parts["sign"]
    tint: dict[str, Any] = {"color": read_color(Field(parts["color"]))} if parts["color"] else {}
    if tint and not re.fullmatch(r"#?\w+", tint["color"]):
        raise PuzzleError(f"{quote(parts['color'])} in {quote(word)} is not a color")
    if sign in ("#", "*"):
        if not tint:
            raise PuzzleError(f"{quote(word)} needs a color, as in {sign}black")
        return Square(place, **tint) if sign == "#" else Star(place, **tint)
    if sign == "!":
        return Eliminator(place, **tint)
    if sign.startswith("^"):
        return Triangle(place, Field(sign[1:]).whole() if sign[1:].isdigit() else len(sign), **tint)
    tile = Negative if sign.startswith("-") else Piece
    return tile(place, tuple(sign.strip("-[]~").split("/")), sign.endswith("~"), **tint)


def read_switches(field: Field) -> Rules:
    """A rule set's name, or switches such as "shapeless_zero=true dot_colors=false"."""
    if "=" not in field.text(""):
        return read_rules(field)
    pairs = (pair.partition("=") for pair in re.sub(r"\s*=\s*", "=", field.value).replace(",", " ").split())
    return read_rules(Field({fold(name): value for name, _, value in pairs}, field.path))


def write(panel: Panel) -> str:
    grid = grid_of(panel)
    words = dict.fromkeys(panel._geometry.names, "")
    for place in panel.starts:
        words[place] += "S"
    for place in panel.ends:
        words[place] += "E" + "".join(mark for mark, way in ARROWS.items() if (place, way) in panel.exits)
    words.update(dict.fromkeys(grid.missing, "."))
    for clue in panel.clues:
        if isinstance(clue, Dot):
            words[clue.at] += next(letter for letter, color in DOT_LETTERS.items() if color == clue.color)
        else:
            words[clue.at] += "x" if isinstance(clue, Break) else symbol_word(clue)
    rows = [
        [words[place_at(x, y)] or "+-|."[x % 2 + 2 * (y % 2)] for x in range(grid.columns)] for y in range(grid.rows)
    ]
    widths = [max(3 if x % 2 else 1, *(len(row[x]) for row in rows)) for x in range(grid.columns)]
    drawn = [
        " ".join(word.center(width, "-" if word == "-" else " ") for word, width in zip(row, widths, strict=True))
        for row in rows
    ]
    return "\n".join([*heading_lines(panel, grid.pillar), *map(str.rstrip, drawn)])


def heading_lines(panel: Panel, pillar: bool) -> Iterator[str]:
    yield f"witness {printable(panel.id)}".strip()
    yield from (f"notes: {printable(line)}".strip() for line in panel.notes.splitlines())
    if panel.rules != Rules():
        changed = [name for name in SWITCHES if getattr(panel.rules, name) != getattr(Rules, name)]
        switches = " ".join(f"{name}={getattr(panel.rules, name)}".lower() for name in changed)
        yield f"rules: {name_of(panel.rules) or switches}"
    if pillar:
        yield "pillar: yes"
    if panel.symmetry:
        yield f"symmetry: {panel.symmetry}"
    if panel.solution:
        yield f"solution: {' '.join(panel.solution)}"


def symbol_word(symbol: Symbol) -> str:
    if not re.fullmatch(r"#?\w+", symbol.color):
        raise PuzzleError(f"the color of the {symbol.kind} at {symbol.at}, which is not one word")
    if isinstance(symbol, Square | Star):
        return ("#" if isinstance(symbol, Square) else "*") + symbol.color
    if isinstance(symbol, Piece | Negative):
        sign = "-" * isinstance(symbol, Negative) + f"[{'/'.join(symbol.shape)}]" + "~" * symbol.turn
    else:
        sign = f"^{symbol.count}" if isinstance(symbol, Triangle) else "!"
    return sign if symbol.color == USUAL_COLOR[symbol.kind] else f"{sign}:{symbol.color}"
