"""Lessons: the board on which each rule is taught, and which of its guesses a panel refutes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import chain
from typing import Any, NamedTuple

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.guess import Guess
from puzzlesmith.puzzles.witness.guesses import BY_RULE, GUESSES, pleases
from puzzlesmith.puzzles.witness.line import answer_of

from ...item import Item
from ..design.search import Search
from ..kinds import BUILT_IN_NAMES
from ..options import PanelOptions
from ..planter import Planter
from ..request import Request
from .claims import line_that_pleases
from .successors import Stage

LINE_COST = 500  # in propagations
MAX_TEMPTING = 40  # of the shortest lines, among which one is sought that a lax guess takes for a solution

# The options of each rule's lesson, where the user gives none. The boards are the smallest that leave room for a row.
LESSONS: dict[str, dict[str, Any]] = {
    "breaks": {"size": [3, 3], "symbols": ["breaks"]},
    "dots": {"size": [3, 2], "symbols": ["dots"]},
    "squares": {"size": [3, 3], "symbols": ["squares"], "palette": ["black", "white"]},
    "stars": {"size": [3, 3], "symbols": ["squares", "stars"], "palette": ["orange", "magenta"]},
    "triangles": {"size": [3, 2], "symbols": ["triangles"]},
    "pieces": {"size": [3, 3], "symbols": ["pieces"], "tilted": 0.25},
    "negatives": {"size": [3, 3], "symbols": ["pieces", "negatives"], "tilted": 0},
    "eliminators": {"size": [3, 2], "symbols": ["dots", "eliminators"]},
    "symmetry": {"size": [3, 3], "symbols": ["dots"], "symmetry": "xy", "palette": ["black"]},
    "pillars": {"size": [3, 2], "symbols": ["dots", "breaks"], "pillar": True},
}


def with_lesson(options: PanelOptions) -> PanelOptions:
    """Return the options with those of their rule's lesson, where they give none."""
    assert options.teach
    unset = [name for name, value in vars(options).items() if value is None or value is False]
    usual = {name: value for name, value in LESSONS[options.teach].items() if name in unset}
    has_board = options.around or options.outline or options.line or options.board == "streets" or options.cells
    dropped = ["size"] * bool(has_board) + ["symmetry", "pillar"] * bool(options.around)
    dropped += ["palette"] * bool(options.colors or options.around)
    if options.symbols and options.teach not in options.symbols and options.teach in BUILT_IN_NAMES:
        raise RequestError(f"teach: the symbols must include {options.teach}")
    return replace(options, **{name: value for name, value in usual.items() if name not in dropped})


class Lesson(NamedTuple):
    """What the panels of a series have yet to do, by the words of each guess.

    A plausible guess is first borne out and only then cornered, so that one small change shows what is wrong with it.
    A lax guess that no panel could corner is tempted: a short line that pleases it turns out to be wrong.
    """

    to_bear_out: frozenset[str] = frozenset()
    to_corner: frozenset[str] = frozenset()
    to_tempt: frozenset[str] = frozenset()

    @property
    def size(self) -> int:
        return sum(map(len, self))

    def after(self, done: Progress) -> Lesson:
        return Lesson(*(own.difference(some) for own, some in zip(self, done, strict=True)))


class Progress(NamedTuple):
    """The guesses that one panel bears out, corners, and tempts. Each of the last has its wrong line."""

    bears_out: Sequence[str]
    corners: Sequence[str]
    tempts: dict[str, Answer]

    def claims(self) -> dict[str, Any]:
        """Return the certificate's keys for them."""
        tempts = [{"guess": words, "line": listed(line)} for words, line in self.tempts.items()]
        return {key: value for key, value in (("corners", list(self.corners)), ("tempts", tempts)) if value}


def lesson_for(rule: str, request: Request) -> Lesson:
    """Return the guesses at the rule that panels of the request's kinds can refute.

    A lesson on eliminators also corners the lax guesses at its other kinds, which no other lesson can.
    """
    names = {kind.name for kind in request.kinds}
    boards = {"symmetry": request.symmetry, "pillars": isinstance(request.board, Grid) and request.board.pillar}
    guesses = [guess for guess in BY_RULE[rule] if names.issuperset(guess.needs)]
    if not guesses or not boards.get(rule, True):
        raise RequestError(f"teach: no guess at {rule} can be refuted on that board with those symbols")
    guesses += [
        guess for name in sorted(names) for guess in BY_RULE.get(name, ()) if guess.is_lax and rule == "eliminators"
    ]
    to_tempt = frozenset(guess.words for guess in guesses if guess.is_lax and "eliminators" not in names)
    to_bear_out = frozenset(guess.words for guess in guesses if guess.is_plausible and not guess.is_lax)
    return Lesson(to_bear_out, frozenset(guess.words for guess in guesses) - to_tempt, to_tempt)


def optional_kinds(rule: str, request: Request) -> tuple[Planter, ...]:
    """Return the kinds that a lesson's panels may do without: any but the one taught, unless that one needs others."""
    taught = [kind for kind in request.kinds if kind.name == rule and not kind.acts_on_others]
    return tuple(kind for kind in request.kinds if kind.name != rule and (taught or kind.name == "breaks"))


def progress_by(stage: Stage, lesson: Lesson, search: Search) -> Progress:
    """Return what this panel does of what the lesson has left."""
    panel, solution = stage.item.puzzle, stage.item.solution
    assert isinstance(panel, Panel)

    def is_borne_out(guess: Guess) -> bool:
        is_pleased = pleases(guess, panel, solution)
        return is_pleased or bool(panel.unique_up_to and line_that_pleases(guess, panel, search.budget))

    borne_out = {words: is_borne_out(guess) for words, guess in GUESSES.items() if words in lesson.to_corner}
    tempting = {words: tempting_line(GUESSES[words], stage.item, search) for words in sorted(lesson.to_tempt)}
    return Progress(
        [words for words in borne_out if borne_out[words]],
        [words for words in borne_out if not borne_out[words] and words not in lesson.to_bear_out],
        {words: line for words, line in tempting.items() if line},
    )


def tempting_line(guess: Guess, item: Item, search: Search) -> Answer | None:
    """Return a wrong line that pleases the guess, and is no longer than the solution; or None.

    It tries the certificate's rivals, which each break little, and then the shortest lines.
    """
    panel, lines = item.puzzle, search.lines
    assert isinstance(panel, Panel)
    rivals = [tuple(entry["answer"]) for entry in item.certificate["rivals"] if entry["answer"]]
    shortest = map(lines.packing.unpack, nsmallest(MAX_TEMPTING, lines.lines, key=int.bit_count))
    for line in chain(rivals, (answer_of(lines.geometry, path) for path in shortest)):
        search.budget.spend(LINE_COST)
        if len(line) <= len(item.solution) and pleases(guess, panel, line) and panel.find_faults(line):
            return line
    return None
