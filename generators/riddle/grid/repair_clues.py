"""The clues that can be added to a logic grid, and their words: a setter's own sentence, about other entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Inscription
from puzzlesmith.puzzles.riddle.english.lexicon import ORDINALS
from puzzlesmith.puzzles.riddle.english.words import with_articles, words_of
from puzzlesmith.puzzles.riddle.grid import plain_words
from puzzlesmith.puzzles.riddle.grid.describe import facts
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.reader.clue_reader import ClueReader
from puzzlesmith.puzzles.riddle.reader.mentions import Fit
from puzzlesmith.puzzles.riddle.reader.reading_back import reads_back
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.enumeration import other_answer

from ...repairs.candidates import Candidates
from ...stream import Stream

MOST_LIKES = 400  # that are tried for each of the setter's sentences
MOST_MODELS = 40
SHORT_SEARCH = 2_000_000


def propose(grid: LogicGrid, solution: Answer, stream: Stream) -> list[Clue]:
    """Return true clues that the grid lacks: those that the setter's sentences can say, and any plain ones needed."""
    pad_of, reader, modeled = grid.pads_in(solution), ClueReader(grid), list[Clue]()
    for text, model in islice(models_of(grid), MOST_MODELS):
        if reworded(grid, reader, text, model, model):
            modeled += (clue for clue in likes_of(grid, model, stream) if grid.holds(clue, pad_of))
    clues = stream.shuffled(dict.fromkeys(modeled))
    if not is_fixed(grid.with_labels(clues=(*grid.clues, *clues)), solution):
        clues += stream.shuffled(Clue("same_pad", fact[:2]) for fact in facts(grid, solution))
    return [clue for clue in dict.fromkeys(clues) if clue not in grid.clues]


def is_fixed(grid: LogicGrid, solution: Answer) -> bool:
    """Return whether a short search proves that there is no other answer."""
    with suppress(OutOfBudget):
        return other_answer(grid, solution, Budget(propagations=SHORT_SEARCH)) is None
    return False


def likes_of(grid: LogicGrid, model: Clue, stream: Stream) -> Iterator[Clue]:
    """Yield clues like the model, about other entries of the same lists: all of them, or a sample if there are many."""
    axes = list(grid.axes.values())
    choices = [axes[grid.axis_index[entry]].entries for entry in model.of]
    drawn = (tuple(map(stream.choice, choices)) for _ in range(MOST_LIKES))
    for of in product(*choices) if len(grid.layout) ** len(choices) <= MOST_LIKES else drawn:
        if len(set(of)) == len(of):
            yield replace(model, of=of)


def models_of(grid: LogicGrid) -> Iterator[tuple[str, Clue]]:
    """Yield each of the setter's sentences that states one match or comparison, with that clue."""
    for each in grid.inscriptions:
        if len(each.clues) == 1 and (clue := grid.clues[each.clues[0]]).of:
            yield each.text, clue


def against(grid: LogicGrid, clues: Sequence[Clue]) -> Callable[[Answer], list[int]]:
    return grid.with_labels(clues=tuple(clues)).false_clues


def worded(grid: LogicGrid, repaired: LogicGrid) -> LogicGrid:
    """Return the repaired grid with a sentence for each new clue, modeled on one of the setter's if that reads back."""
    stated, reader = {position for each in repaired.inscriptions for position in each.clues}, ClueReader(grid)
    added = []
    for position, clue in enumerate(repaired.clues):
        if grid.inscriptions and position not in stated and clue not in grid.clues:
            texts = (reworded(grid, reader, text, model, clue) for text, model in models_of(grid))
            fitting = (text for text in texts if text and reads_back(grid, reader, text, clue))
            added.append(Inscription(next(fitting, plain_words.sentence(grid, clue)), (position,)))
    return replace(repaired, inscriptions=(*repaired.inscriptions, *added))


def reworded(grid: LogicGrid, reader: ClueReader, text: str, model: Clue, clue: Clue) -> str:
    """Return the sentence that states `model`, with the entries of `clue` in place of its own; or else ""."""
    if (model.kind, model.category, model.by) != (clue.kind, clue.category, clue.by):
        return ""
    if [grid.axis_index[e] for e in model.of] != [grid.axis_index[e] for e in clue.of]:
        return ""
    heirs = dict(zip(model.of, clue.of, strict=True))
    for piece in reversed(reader.cutter.pieces(words_of(text))[0]):
        old = next((entry for entry in piece.entries if entry in heirs and piece.fit is Fit.EXACT), None)
        if old:
            name = grid.listed_as[heirs.pop(old)]
        elif piece.key in ORDINALS and (place := f"#{ORDINALS.index(piece.key) + 1}") in heirs:
            name = ORDINALS[grid.pad_index[heirs.pop(place)]]
        elif piece.key.isdecimal() and f"#{piece.key}" in heirs:
            name = grid.listed_as[heirs.pop(f"#{piece.key}")]
        else:
            continue
        is_capitalized = name.islower() and piece.words[0].is_capitalized
        text = text[: piece.words[0].start] + (name.title() if is_capitalized else name) + text[piece.words[-1].end :]
    return "" if heirs else with_articles(text)


CANDIDATES = Candidates(propose, against, worded)
