"""What the studio's editor asks about a draft, in a worker."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError, to_record
from puzzlesmith.puzzles.facts import Overlay
from puzzlesmith.puzzles.puzzle import Answer, Unchecked
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid.printing import printed
from puzzlesmith.puzzles.riddle.typed_clues import clues_in, plain_wording
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.solvers import Model, effort, explain
from puzzlesmith.solvers.enumeration import some_solutions
from puzzlesmith.solvers.tutor.technique_names import FOR_PANELS, FOR_RIDDLES

from ...kit.page_records import own_glyphs
from ..bodies import Settings
from ..operations import Reply, as_json, blaming

MAX_ANSWERS = 30  # that a setter can step through
EASIEST_FIRST = (*FOR_PANELS[:-2], *FOR_RIDDLES)


class ClueSettings(Settings):
    text: str


def reading(puzzle: Puzzle, given: Settings, timeout: float) -> Reply:
    """Return the puzzle's record, and its clues in words. The studio draws a panel itself; others have an `svg`."""
    told: dict[str, Any] = {"record": to_record(puzzle), "clues": puzzle.clue_texts()}
    if isinstance(puzzle, Panel):
        return as_json(told | {"glyphs": own_glyphs(puzzle)})
    if isinstance(puzzle, Riddle):
        told |= {"sentences": sentences_of(puzzle), "pads": len(puzzle.layout)}
    if isinstance(puzzle, LogicGrid):
        premises = [each.read_as for each in puzzle.reading() if not each.text]
        told |= {"english": "\n\n".join(map("\n".join, printed(puzzle))), "premises": premises}
    return as_json(told | {"svg": picture_of(puzzle, puzzle.solution)})


def picture_of(puzzle: Puzzle, answer: Answer | None) -> str:
    """Return the puzzle with the answer; or bare, if a setter's answer is too wrong to be drawn."""
    with suppress(PuzzleError):
        return puzzle.svg(answer)
    return puzzle.svg()


def sentences_of(riddle: Riddle) -> list[dict[str, Any]]:
    """Return each clue as players see it, with its `meaning`, and any `doubt` that its words say just that."""
    doubts = {fault.places[0]: fault for fault in family_of(riddle).word_faults(riddle)}
    sentences: list[dict[str, Any]] = []
    for number, (text, clues) in enumerate(zip(riddle.printed_clues(), riddle.printed_positions(), strict=True)):
        meaning = " ".join(plain_wording(riddle, riddle.clues[position]) for position in clues)
        sentences.append({"text": text, "clues": clues, "meaning": meaning})
        if fault := doubts.get(f"inscriptions[{number}]"):
            sentences[-1] |= {"doubt": fault.message, "isFalse": not isinstance(fault, Unchecked)}
    return sentences


def hearing(puzzle: Puzzle, given: ClueSettings, timeout: float) -> Reply:
    """Return the `clues` that a typed sentence states, and their `meaning` in our own words."""
    if not isinstance(puzzle, Riddle):
        raise PuzzleError("only a riddle's clues are typed", "puzzle")
    with blaming("text"):
        clues = clues_in(puzzle, given.text)
    alone = puzzle.with_changes(clues=clues, inscriptions=())
    meaning = " ".join(plain_wording(puzzle, clue) for clue in alone.clues)
    return as_json({"clues": to_record(alone)["clues"], "meaning": meaning})


def exploring(puzzle: Puzzle, given: Settings, timeout: float) -> Reply:
    """Return some of its `answers`, whether those are all, and the `forced` facts, or null if time runs out."""
    answers, is_every = some_solutions(puzzle, MAX_ANSWERS, timeout / 2)
    forced, family = None, family_of(puzzle)
    with suppress(TimeoutError), Model(puzzle, timeout=timeout / 2) as model:
        forced = model.forced() if answers else None
    told = {"answers": answers, "isEvery": is_every, "forced": forced and list(forced)}
    if isinstance(puzzle, Panel):
        return as_json(told)
    held = [fact for fact in forced or () if fact.holds]
    words = family.describe(puzzle, held, ()) if held else ""
    pictures = {"pictures": list(map(puzzle.svg, answers)), "forcedWords": words}
    return as_json(told | pictures | {"forcedPicture": family.overlay_svg(puzzle, Overlay(found=list(forced or ())))})


def weighing(puzzle: Puzzle, given: Settings, timeout: float) -> Reply:
    """Return its effort and grade; and, if it is unique, the `techniques` of its explanation, the easiest first."""
    found, techniques = effort(puzzle, timeout=timeout / 2), None
    if found.unique and (explanation := explain(puzzle, timeout=timeout / 2)).complete:
        used = dict.fromkeys(step.technique for step in explanation.steps)
        techniques = sorted(used, key=lambda name: EASIEST_FIRST.index(name) if name in EASIEST_FIRST else 0)
    return as_json(found.to_json() | {"techniques": techniques})
