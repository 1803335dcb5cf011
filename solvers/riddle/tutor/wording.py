"""A step in words: the clue as it is printed, what was known, and what follows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import groupby

from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.english.words import singular
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.inscriptions import epithets_of
from puzzlesmith.puzzles.riddle.sentences import plain_name

from ...tutor.steps import Nudges, by_cases, sentence
from .board import Board, Inference, Mark, members

GOES = {True: "goes with", False: "does not go with", None: "can only go with"}
IS_IN = {True: "is in", False: "is not in", None: "can only be in"}
IS_ON = {True: "is on", False: "is not on", None: "can only be on"}
LIVES = {True: "lives in", False: "does not live in", None: "can only live in"}


def by_step(inferences: Iterable[Inference]) -> Iterator[list[Inference]]:
    return (list(step) for _, step in groupby(inferences, lambda each: each.step))


def as_printed(phrase: str, text: str) -> str:
    """Return the phrase with the capitals that it has in the text."""
    found = re.search(re.escape(phrase), text, re.IGNORECASE)
    return found[0] if found else phrase


class Wording:
    """Words each step before it is made on the `board`. It quotes and decodes a cryptic clue only the first time."""

    def __init__(self, riddle: Riddle, board: Board) -> None:
        self.riddle, self.board, self.decoded = riddle, board, set[str]()
        self.read: set[int] = set()  # the cryptic clues that have been quoted
        self.printed, self.numbers = riddle.printed_clues(), riddle.printed_numbers()

    def on(self, board: Board) -> Wording:
        """Return a copy for another board, which shares what has been decoded."""
        other = copy(self)
        other.board = board
        return other

    def step(self, inferences: Sequence[Inference], argument: Sequence[str]) -> tuple[str, Nudges]:
        """Return the step's text and its weaker hints. `argument` has the texts of its own steps, if it is by cases."""
        first = inferences[0]
        found, one = self.marks(each.mark for each in inferences), self.name(first.mark.one)
        premises = [mark for each in inferences for mark in each.premises]
        numbers = [str(number) for number in sorted({self.numbers[clue] for clue in first.clues})]
        where = f"clue{'s' * (len(numbers) > 1)} {joined(numbers)}" if numbers else f"what is left for {one}"
        why, so = "", f"So {found}."
        match first.technique:
            case "only-place":
                why = f"Just one choice is left for {one}{self.among(first.mark.other)}."
                return sentence(f"{self.nothing_else(first.mark)}, so {found}"), Nudges(where, why)
            case "no-overlap":
                why = f"We know that {self.phrase(first.mark.one, first.topic, None)}"
                why += f", and that {self.phrase(first.mark.other, first.topic, False)}."
            case "reserved":
                own, twin, *taken = map(self.name, first.topic)
                where = f"what is left for {own} and {twin}"
                why = f"Only {joined(taken)} are left for {own} and {twin}, who need both."
            case "cases":
                why = f"Suppose that {self.marks([first.mark._replace(holds=True)])}."
                so = f"But we know that {self.marks(first.clashes_with)}. That cannot be, so {found}."
                return by_cases(why, argument, so), Nudges(f"the choices for {one}, and try each", f"{why} What fails?")
            case "search":
                why, so = "We found no simple argument here. A computer search was needed.", f"It shows that {found}."
            case "bounds" | "neighbors" if not premises:
                so = f"To leave room for that, {found}."
            case _ if premises:
                why = f"We know that {self.marks(premises)}."
        why = " ".join([*map(self.quoted, first.clues), why]).strip()
        return why if not premises and sentence(found) in why else f"{why} {so}".strip(), Nudges(where, why)

    def among(self, entry: int) -> str:
        """Return the list that has the entry, as in " among the pads", if it has a name."""
        has_a_name = self.riddle.is_grid or self.board.names[entry] in self.riddle.pad_index
        return f" {'in' if self.riddle.is_grid else 'among the'} {self.title(entry)}" * has_a_name

    def quoted(self, clue: int) -> str:
        """Return the clue's number and its printed words; and, where those are cryptic, what they mean."""
        riddle, number = self.riddle, self.numbers[clue]
        printed, plain = self.printed[number - 1], riddle.clue_texts()[clue]
        parts, is_a_verse = [f"Clue {number}: “{printed}”"], self.numbers.count(number) > 1
        if not (riddle.is_grid or riddle.people or printed == plain):
            if clue in self.read:
                return f"Again, by {'part of ' * is_a_verse}clue {number}: {plain}"
            self.read.add(clue)
            used = [each for each in self.epithets if each.lower() in printed.lower()]
            whole = [each for each in used if sum(each in other for other in used) == 1]
            new = [each for each in whole if each not in self.decoded and self.epithets[each] in riddle.clues[clue].of]
            self.decoded.update(new)
            if meanings := [f"“{as_printed(each, printed)}” is {plain_name(self.epithets[each])}" for each in new]:
                parts.append(f"Here {joined(meanings)}.")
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
            if 1 < len(left) < len(others) or (left and len(others) > 3 * len(left)):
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
            others = f"the rest of the {self.title(tick.other)} list"
        else:
            others = "every other block" if len(self.riddle.blocks) == 1 else "the rest of its set"
        return f"{others} is ruled out for {self.name(tick.one)}"
