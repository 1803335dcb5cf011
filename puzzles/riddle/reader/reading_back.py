"""Reading a grid's own words back, to see that they say what its clues do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...errors import PuzzleError, printable, quote
from ...pages import written
from ...puzzle import Fault, Unchecked
from ..clues import Clue
from ..grid import plain_words
from ..grid.fingerprints import canonical, conjuncts
from ..grid.logic_grid import LogicGrid
from ..grid.printing import printed
from ..grid_kinds import MATCHES
from .clue_reader import ClueReader
from .orders import NeedsRow
from .parts import Part, part_of
from .reading import clue_of, read_puzzle
from .sections import Line, sentences_of


def essence(grid: LogicGrid, clue: Clue) -> object:
    """Return a value that is equal for two ways of writing one clue."""
    if clue.clues:
        parts = [essence(grid, part) for part in clue.clues]
        return clue.kind, tuple(parts) if clue.kind == "if_then" else frozenset(parts)
    if clue.kind == "pairs":
        return clue.kind, frozenset(map(frozenset, (clue.of[:2], clue.of[2:])))
    if clue.kind in MATCHES:
        return clue.kind == "same_pad", clue.of[:1] if clue.kind == "either" else (), frozenset(clue.of)
    return clue.category, frozenset(frozenset(zip(clue.of, row, strict=True)) for row in grid.table_of(clue))


def says_the_same(grid: LogicGrid, these: Sequence[Clue], those: Sequence[Clue]) -> bool:
    one, other = (
        {essence(grid, part) for clue in own for part in conjuncts(grid, canonical(clue))} for own in (these, those)
    )
    return one == other


def clue_in(text: str, reader: ClueReader) -> Clue:
    """Return the clue in a text of one or more sentences. Raises `PuzzleError` if it is not read."""
    try:
        if sentences := list(
            sentences_of([Line(1, " ".join(text.split()), "bullet")], list(reader.grid.listed_as.values()))
        ):
            return clue_of(sentences, reader)
    except NeedsRow:
        raise PuzzleError("it speaks of a row, and the grid has none") from None
    raise PuzzleError("it is empty")


def reads_back(grid: LogicGrid, reader: ClueReader, text: str, clue: Clue) -> bool:
    """Return whether the text states just this clue."""
    try:
        return says_the_same(grid, [clue_in(text, reader)], [clue])
    except PuzzleError:
        return False


def word_faults(grid: LogicGrid) -> Iterator[Fault]:
    """Yield a fault for each inscription that does not state its clues, and `Unchecked` for each that is not read."""
    reader, is_generated = ClueReader(grid), "origin" in grid.extras
    for position, inscription in enumerate(grid.inscriptions):
        place, stated = (f"inscriptions[{position}]",), [grid.clues[each] for each in inscription.clues]
        try:
            read = clue_in(inscription.text, reader)
        except PuzzleError:
            if is_generated:
                cause = 'no longer reads as its clue; if the words are your own, take out the record\'s "origin"'
                yield Fault("inscription-altered", place, f"{quote(inscription.text)} {cause}")
            else:
                cause = "is in words that we cannot read, so it is taken on trust"
                yield Unchecked("inscription-unread", place, f"{quote(inscription.text)} {cause}")
            continue
        if not says_the_same(grid, [read], stated):
            cause = f"says what its clue does not: {plain_words.sentence(grid, read)}"
            yield Fault("inscription-false", place, f"{quote(inscription.text)} {cause}")
    for key, text in ("story", grid.story), ("question", grid.question):
        lines = [Line(1, line) for line in text.splitlines() if line.strip()]
        try:
            clues = [
                each
                for at, each in enumerate(sentences_of(lines))
                if part_of(each, reader, is_first=not at) is Part.CLUE
            ]
        except PuzzleError as error:
            yield Unchecked("story-unread", (key,), error.cause)
            continue
        for each in clues:
            yield Unchecked("story-unread", (key,), f"{quote(each.text)} may tell players what no clue does")


def text_form(grid: LogicGrid) -> str:
    """Return the grid as it is printed, under our heading. Raises `PuzzleError` unless that reads back the same."""
    body = "\n\n".join("\n".join(map(printable, lines)) for lines in printed(grid)).split("\n")
    try:
        again = read_puzzle(list(enumerate(body, 1)))
    except PuzzleError as error:
        raise PuzzleError(f"its clues, since we {error.cause.removeprefix('we ')}") from None
    is_same = again.blocks == grid.blocks and bool(again.row) == bool(grid.row) and again.entries == grid.entries
    if not (is_same and says_the_same(grid, grid.clues, again.clues)):
        raise PuzzleError("its clues, since its words read back as another puzzle")
    if grid.solution and grid.read_answer(grid.answer_text(grid.solution)) != grid.solution:
        raise PuzzleError("its solution, whose line needs the punctuation of its names for itself")
    return written(grid, body)
