"""A step in words: the clue as it is printed, what was known, and what follows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from string import ascii_lowercase

from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.english.words import singular
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.inscriptions import epithets_of
from puzzlesmith.puzzles.riddle.sentences import plain_name

from ...tutor.steps import sentence
from .board import Board, Inference, Mark, members

GOES = {True: "goes with", False: "does not go with", None: "can only go with"}
IS_IN = {True: "is in", False: "is not in", None: "can only be in"}
IS_ON = {True: "is on", False: "is not on", None: "can only be on"}
LIVES = {True: "lives in", False: "does not live in", None: "can only live in"}


def by_step(inferences: Iterable[Inference]) -> Iterator[list[Inference]]:
    return (list(step) for _, step in groupby(inferences, lambda each: each.step))


class Wording:
    """Words each step before it is made on the `board`. It says who an epithet is only the first time."""

    def __init__(self, riddle: Riddle, board: Board) -> None:
        self.riddle, self.board, self.decoded = riddle, board, set[str]()
        self.printed, self.numbers = riddle.printed_clues(), riddle.printed_numbers()

    def step(self, inferences: Sequence[Inference]) -> str:
        first = inferences[0]
        found = self.marks(each.mark for each in inferences)
        premises = [mark for each in inferences for mark in each.premises]
        quoted = "" if first.argument else " ".join(map(self.quoted, first.clues))
        match first.technique:
            case "only-place":
                text = sentence(f"{self.nothing_else(first.mark)}, so {found}")
            case "no-overlap":
                one, other, left = self.name(first.mark.one), self.name(first.mark.other), map(self.name, first.topic)
                choices = f"In {self.title(first.topic[0])}, {one} can only go with {joined(list(left), 'or')}"
                text = f"{choices}, and that is ruled out for {other}. So {found}."
            case "reserved":
                one, twin, *taken = map(self.name, first.topic)
                text = sentence(f"only {joined(taken)} are left for {one} and {twin}, who need both, so {found}")
            case "cases":
                text = self.argument(first)
            case "search":
                text = f"We found no simple argument here, but a search shows that {found}."
            case "bounds" | "neighbors" if not premises:
                text = f"To leave room for that, {found}."
            case _ if premises:
                text = f"We know that {self.marks(premises)}. So {found}."
            case _:
                text = "" if sentence(found) in quoted else f"So {found}."
        return f"{quoted} {text}".strip()

    def argument(self, case: Inference) -> str:
        steps = zip(ascii_lowercase, by_step(case.argument), strict=False)
        told = " ".join(f"({letter}) {self.step(step)}" for letter, step in steps)
        supposed, clash = self.marks([case.mark._replace(holds=True)]), self.marks(case.clashes_with)
        return (
            f"Suppose that {supposed}. {told} But we know that {clash}. That cannot be, so {self.marks([case.mark])}."
        )

    def quoted(self, clue: int) -> str:
        """Return the clue's number and its printed words; and, where those are cryptic, what they mean."""
        riddle, number = self.riddle, self.numbers[clue]
        printed, plain = self.printed[number - 1], riddle.clue_texts()[clue]
        parts = [f"Clue {number}: “{printed}”"]
        if not (riddle.is_grid or riddle.people or printed == plain):
            used = [each for each in self.epithets if each.lower() in printed.lower()]
            whole = [each for each in used if sum(each in other for other in used) == 1]
            new = [each for each in whole if each not in self.decoded and self.epithets[each] in riddle.clues[clue].of]
            self.decoded.update(new)
            if meanings := [f"“{each}” is {plain_name(self.epithets[each])}" for each in new]:
                parts.append(f"Here {joined(meanings)}.")
            is_a_verse = self.numbers.count(number) > 1
            parts.append(f"{'In part, it says' if is_a_verse else 'In plain words'}: {plain}")
        return " ".join(parts)

    @cached_property
    def epithets(self) -> dict[str, str]:
        return epithets_of(self.riddle)

    def marks(self, marks: Iterable[Mark]) -> str:
        """Return the marks in words. Many crosses in one line are told as the few choices that they leave."""
        board, lines = self.board, dict[tuple[int, int, bool], list[int]]()
        for mark in {mark.cell: mark for mark in marks}.values():
            one, other = mark.cell if board.names[mark.one] in self.riddle.pad_index else mark[:2]
            lines.setdefault((one, board.axis_of[other], mark.holds), []).append(other)
        phrases = []
        for (one, axis, holds), others in lines.items():
            left = [each for each in members(axis) if each not in others and board.value(one, each) is not False]
            if 1 < len(left) < len(others):
                phrases.append(self.phrase(one, left, None))
            else:
                phrases.append(self.phrase(one, sorted(others), holds))
        return ", and ".join(phrases) if len(phrases) < 3 else "; ".join(phrases)

    def phrase(self, entry: int, others: Sequence[int], holds: bool | None) -> str:
        """Return that the entry goes with one of the others, with none, or (for None) can go only with those."""
        names, riddle = [self.board.names[each] for each in others], self.riddle
        if names[0] not in riddle.pad_index:
            return f"{self.name(entry)} {GOES[holds]} {joined(list(map(self.name, others)), 'or')}"
        verbs = IS_IN if riddle.is_grid else LIVES if riddle.people else IS_ON
        numbers = joined([name[1:] for name in names], "or")
        return f"{self.name(entry)} {verbs[holds]} {singular(self.title(others[0]))} {numbers}"

    def name(self, entry: int) -> str:
        riddle, name = self.riddle, self.board.names[entry]
        if name in riddle.pad_index:
            return f"{singular(self.title(entry))} {name[1:]}"
        return f"“{name}”" if riddle.is_grid else riddle.people[name].who if riddle.people else plain_name(name)

    def title(self, entry: int) -> str:
        """Return the name of the entry's list. A riddle has one only for its pads."""
        if isinstance(self.riddle, LogicGrid):
            return list(self.riddle.axes.values())[entry // self.board.size].name
        return "houses" if self.riddle.people else "pads"

    def nothing_else(self, tick: Mark) -> str:
        if self.board.names[tick.other] in self.riddle.pad_index:
            others = f"every other {singular(self.title(tick.other))}"
        elif self.riddle.is_grid:
            others = f"everything else in {self.title(tick.other)}"
        else:
            others = "every other block" if len(self.riddle.blocks) == 1 else "the rest of its set"
        return f"{others} is ruled out for {self.name(tick.one)}"
