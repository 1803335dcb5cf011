"""Reading a whole printed puzzle. Each sentence is a list, a clue, or part of the story or the question."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from ...errors import PuzzleError
from ..clues import Clue, Inscription
from ..english.setting import Row, counted_nouns, row_in
from ..english.words import keys_of, singular
from ..grid.data import Category
from ..grid.logic_grid import LogicGrid
from ..grid.plain_words import named
from ..grid_kinds import MAX_PARTS
from ..layouts import Layout, check_pads
from .clue_reader import ClueReader, refusal_error
from .lists import bare, categories_of, listings_in
from .missing_lists import missing_lists_error
from .orders import NeedsRow
from .parts import Part, parts_of
from .refusals import Unreadable
from .sections import Sentence, lines_of, sentences_of

MOST_REFUSALS = 20


def read_puzzle(numbered: Sequence[tuple[int, str]]) -> LogicGrid:
    """Return the puzzle in these numbered lines. Raises `PuzzleError`, naming the sentence, unless all is read."""
    lines = lines_of(numbered)
    # The lists say which full stops are within names, and so they are found twice.
    names = [bare(item) for each in listings_in(list(sentences_of(lines))) for item in each.items]
    sentences = list(sentences_of(lines, names))
    if not (listings := listings_in(sentences)):
        raise missing_lists_error(sentences)
    used, categories, blocks = zip(*categories_of(listings), strict=True)
    grid = bare_grid(categories, blocks)
    parts = parts_of(sentences, {sentences.index(each.sentence) for each in used}, ClueReader(grid))
    only_lists = {each.sentence for each in used if each.stands_alone}

    def those(part: Part) -> list[Sentence]:
        return [each for index, each in enumerate(sentences) if parts[index] is part and each not in only_lists]

    stated = [list(group) for _, group in groupby(those(Part.CLUE), lambda each: each.item or object())]
    grid = with_clues(replace(grid, story=paragraphs(those(Part.STORY))), stated)
    return replace(grid, question=paragraphs(those(Part.QUESTION)))


def paragraphs(sentences: Iterable[Sentence]) -> str:
    return "\n".join(" ".join(each.text for each in own) for _, own in groupby(sentences, lambda each: each.line))


def bare_grid(categories: tuple[Category, ...], blocks: tuple[tuple[str, ...], ...]) -> LogicGrid:
    check_pads(len(blocks[0]))
    try:
        return LogicGrid(Layout(("X" * len(blocks[0]),)), blocks, categories=categories)
    except PuzzleError as error:
        raise PuzzleError(error.cause) from None  # its field is a record's


def with_clues(grid: LogicGrid, stated: Sequence[Sequence[Sentence]]) -> LogicGrid:
    """Return the grid with a clue for each item. It has a row if the story sets one up, or if a clue speaks of one."""
    if not lists_its_places(grid):
        grid = replace(grid, row=row_in(grid.story, len(grid.layout)))
    try:
        clues = clues_of(stated, ClueReader(grid))
    except NeedsRow as needed:
        grid = replace(grid, row=needed.row)
        clues = clues_of(stated, ClueReader(grid))
    texts = (" ".join(each.text for each in sentences) for sentences in stated)
    inscriptions = tuple(Inscription(text, (position,)) for position, text in enumerate(texts))
    row = grid.row or (Row() if len(grid.blocks) == 1 else None)  # a lone list has nothing else to be matched with
    return replace(grid, clues=clues, inscriptions=inscriptions, row=row)


def lists_its_places(grid: LogicGrid) -> bool:
    """Return whether a list numbers the places that the story counts, so that no row is needed for them."""
    nouns = set(map(singular, counted_nouns(grid.story, len(grid.layout))))
    ordered = (axis for axis in grid.axes.values() if axis.scale.values)
    return any(axis.scale.measure == "row" or nouns & set(map(singular, keys_of(axis.name))) for axis in ordered)


def clues_of(stated: Sequence[Sequence[Sentence]], reader: ClueReader) -> tuple[Clue, ...]:
    """Return each item's clue. A refusal waits for the last, which may show that there is a row after all."""
    clues, refusals = list[Clue](), list[PuzzleError]()
    for sentences in stated:
        try:
            clues.append(clue_of(sentences, reader))
        except PuzzleError as refusal:
            refusals.append(refusal)
            if reader.grid.row or len(refusals) == MOST_REFUSALS:
                break
    if refusals:
        raise refusals[0]
    return tuple(clues)


def with_subject(text: str, earlier: Sequence[Clue], reader: ClueReader) -> str:
    """Return the sentence with an entry in place of an opening "She", if all before it was about just one."""
    is_about_one = all(clue.kind == "same_pad" and not set(clue.of).isdisjoint(earlier[0].of) for clue in earlier)
    if earlier and is_about_one and (found := re.match(r"(?:He|She|It)\b", text)):
        return named(reader.grid, earlier[0].of[0]) + text[found.end() :]
    return text


def clue_of(sentences: Sequence[Sentence], reader: ClueReader) -> Clue:
    """Return the one clue that says what these sentences do. Raises `PuzzleError`, or `NeedsRow`."""
    parts = list[Clue]()
    for sentence in sentences:
        try:
            clue = reader.read(with_subject(sentence.text, parts, reader))
        except Unreadable as refusal:
            raise refusal_error(sentence.text, refusal, sentence.line) from None
        parts += clue.clues if clue.kind == "and" else [clue]
    if len(parts) > MAX_PARTS:
        raise PuzzleError(f"this clue says more than {MAX_PARTS} things; split it", f"line {sentences[0].line}")
    return Clue("and", clues=tuple(parts)) if len(parts) > 1 else parts[0]
