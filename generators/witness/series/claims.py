"""Checking what a panel's record says of the panel before it in a series, and of the guesses that it refutes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from puzzlesmith.puzzles import Fault
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.guess import Guess
from puzzlesmith.puzzles.witness.guesses import GUESSES, pleases
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.enumeration import checked_solutions
from puzzlesmith.solvers.registry import quickest_engine

MAX_CHANGES = 2  # places, from one panel to the next


def false_series_claims(before: Panel, panel: Panel) -> Iterator[Fault]:
    if before.keeping_clues(()) != panel.keeping_clues(()):
        yield Fault("series-false", (), "it is not on the board of the panel before it")
    elif len(changed := sorted({clue.at for clue in set(before.clues) ^ set(panel.clues)})) > MAX_CHANGES:
        yield Fault("series-false", tuple(changed), f"it differs from the panel before it in {len(changed)} places")
    elif before.solution is not None and not panel.find_faults(before.solution):
        yield Fault("series-false", (), "the answer to the panel before it solves this one too")


def line_that_pleases(guess: Guess, panel: Panel, budget: Budget) -> Answer | None:
    """Return a solution that also pleases the guess; or None, once the solver has proved that none is left to try."""
    with closing(checked_solutions(panel.with_unique("line"), quickest_engine(panel), budget)) as found:
        return next((line for line in found if pleases(guess, panel, line)), None)


def false_lesson_claims(panel: Panel, certificate: Field, budget: Budget) -> Iterator[Fault]:
    for guess in (GUESSES[each.word(GUESSES)] for each in certificate["corners"].items(optional=True)):
        if line := line_that_pleases(guess, panel, budget):
            yield Fault("guess-not-cornered", (), f"a player who thinks that {guess.words} wins with {' '.join(line)}")
    for entry in certificate["tempts"].items(optional=True):
        with entry["line"].blamed():
            guess, line = GUESSES[entry["guess"].word(GUESSES)], panel.read_answer(entry["line"].value)
        if not panel.find_faults(line) or not pleases(guess, panel, line):
            yield Fault("guess-not-tempted", (), f"that line would not mislead a player who thinks that {guess.words}")
