"""A riddle, zebra puzzle or logic grid in play. An action puts one block on one pad."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.clues import pad_name
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.layouts import MAX_SPAN

from .game import Array, Limits, Observation
from .model_game import ModelGame

# Trained agents depend on this order, so it is spelled out here.
CLUE_KINDS = (
    *("same_pad", "different_pad", "directly_west_of", "directly_north_of", "west_of", "north_of", "adjacent"),
    *("not_adjacent", "diagonal", "opposite", "same_row", "same_column", "between", "at_end", "corner", "center"),
    *("either", "neither", "pairs", "all_different", "less_than", "less_by", "just_before", "apart", "odd", "even"),
    *("not", "and", "or", "xor", "if_then", "iff"),
)
MOST_PADS_IN_A_LEVEL, MOST_HOUSES = 12, 6  # where the generator chooses the layout
ROWS_OF_A_CONNECTIVE = 3  # that the generator writes: its own, and two for its clues
LARGEST_VALUE = 1e118  # above any that a record can state


def clue_rows(clues: Iterable[Clue]) -> list[tuple[Clue, int]]:
    """Return the clues and then the clues within them, each with the row of the connective that holds it, or -1."""
    rows = [(clue, -1) for clue in clues]
    for row, (clue, _) in enumerate(rows):
        rows += [(part, row) for part in clue.clues]
    return rows


class RiddleGame(ModelGame[Riddle]):
    plays = Riddle

    def __init__(self, puzzle: Riddle, limits: Limits) -> None:
        super().__init__(puzzle, limits)
        self.width, self.pads = limits["pads"], range(len(puzzle.layout))
        self.grid = puzzle if isinstance(puzzle, LogicGrid) else None
        sets = self.grid.entries if self.grid else puzzle.blocks
        # Each block's name in clues and facts, by its number.
        self.names = {own * self.width + at: name for own, names in enumerate(sets) for at, name in enumerate(names)}
        # Pads that are no places only hold groups together, so the first list is laid out beforehand.
        self.given = {pad: pad for pad in self.pads} if self.grid and not self.grid.row else {}
        self.pad_of = dict(self.given)

    @staticmethod
    def sizes(puzzle: Riddle) -> Limits:
        rows = clue_rows(puzzle.clues)
        operands = max((len(clue.of) for clue, _ in rows), default=1)
        return {"pads": len(puzzle.layout), "sets": len(puzzle.blocks), "clues": len(rows) or 1, "operands": operands}

    @classmethod
    def generated_sizes(cls, sample: Riddle, options: Mapping[str, Any]) -> Limits:
        own = cls.sizes(sample)
        pads, sets = own["pads"], own["sets"]
        if not sample.is_grid and options.get("layout") is None:
            pads = max(pads, MOST_HOUSES if sets > 1 and options.get("level") is None else MOST_PADS_IN_A_LEVEL)
        operands = max(own["operands"], 4, pads, sets) if sample.is_grid else 3
        # The weakest clues each bar one block from one pad, and this many of them would bar everything.
        rows = sets * pads * pads * (ROWS_OF_A_CONNECTIVE if sample.is_grid else 1)
        return {"pads": pads, "sets": sets, "clues": max(own["clues"], rows), "operands": operands}

    @staticmethod
    def action_count(limits: Limits) -> int:
        return limits["sets"] * limits["pads"] ** 2

    @staticmethod
    def arrays(limits: Limits) -> dict[str, Array]:
        pads, sets, clues = limits["pads"], limits["sets"], limits["clues"]
        return {
            "pads": Array((pads, 2), -1, MAX_SPAN, blank=-1),
            "pads_are_places": Array((1,)),
            "blocks": Array((sets, pads)),
            "values": Array((sets, pads), -LARGEST_VALUE, LARGEST_VALUE, "float64"),
            "clue_kind": Array((clues,), high=len(CLUE_KINDS)),
            "clue_of": Array((clues, limits["operands"]), -1, (sets + 1) * pads, blank=-1),
            "clue_category": Array((clues,), -1, sets, blank=-1),
            "clue_by": Array((clues,), 0, LARGEST_VALUE, "float64"),
            "clue_parent": Array((clues,), -1, clues, blank=-1),
            "placed": Array((sets, pads), -1, pads, blank=-1),
        }

    def show_puzzle(self, into: Observation) -> None:
        riddle, size = self.puzzle, len(self.pads)
        into["pads"][:size] = riddle.layout.points
        into["pads_are_places"][0] = not self.given
        into["blocks"][: len(riddle.blocks), :size] = 1
        categories = {"": -1}
        for index, category in enumerate(self.grid.categories if self.grid else ()):
            categories[category.name] = index
            into["values"][index, :size] = category.values or 0
        numbers = {name: block for block, name in self.names.items()}
        numbers |= {pad_name(pad): self.limits["sets"] * self.width + pad for pad in self.pads}
        printed = dict.fromkeys(position for line in riddle.printed_positions() for position in line)
        for row, (clue, parent) in enumerate(clue_rows(riddle.clues[position] for position in printed)):
            into["clue_kind"][row] = CLUE_KINDS.index(clue.kind) + 1
            into["clue_of"][row, : len(clue.of)] = [numbers[operand] for operand in clue.of]
            into["clue_category"][row] = categories[clue.category]
            into["clue_by"][row], into["clue_parent"][row] = clue.by or 0, parent

    def show_moves(self, into: Observation) -> None:
        for block, pad in self.pad_of.items():
            into["placed"].flat[block] = pad

    def legal_actions(self) -> list[int]:
        width = self.width
        taken = {(block // width, pad) for block, pad in self.pad_of.items()}
        left = (block for block in self.names if block not in self.pad_of)
        return [block * width + pad for block in left for pad in self.pads if (block // width, pad) not in taken]

    def play(self, action: int) -> None:
        block, pad = divmod(action, self.width)
        self.pad_of[block] = pad
        self.is_handed_in = len(self.pad_of) == len(self.names)

    def fact(self, block: int, pad: int) -> Fact:
        return Fact(self.names[block], self.names[pad] if self.given else pad_name(pad))

    def action_text(self, action: int) -> str:
        what, at, _ = self.fact(*divmod(action, self.width))
        return f"{what} {'with' if self.given else 'on'} {at}"

    def pads_in(self, answer: Answer) -> dict[int, int]:
        """Return each block's pad in a whole answer."""
        listed = ((block, *divmod(block, self.width)) for block in self.names)
        return {block: answer[own].index(self.puzzle.blocks[own][at]) for block, own, at in listed}

    def actions_for(self, answer: Answer) -> list[int]:
        self.puzzle.drawable(answer)
        return [block * self.width + pad for block, pad in self.pads_in(answer).items() if block not in self.given]

    def answer(self) -> Answer:
        """Return each set in pad order, with "?" on an empty pad."""
        sets = [["?"] * len(self.pads) for _ in self.puzzle.blocks]
        for block, pad in self.pad_of.items():
            own, at = divmod(block, self.width)
            sets[own][pad] = self.puzzle.blocks[own][at]
        return tuple(map(tuple, sets))

    def is_right(self) -> bool:
        return not self.puzzle.find_faults(self.answer())

    def facts(self) -> list[Fact]:
        return [self.fact(block, pad) for block, pad in self.pad_of.items() if block not in self.given]

    def leads_to(self, solution: Answer) -> bool:
        return self.pad_of.items() <= self.pads_in(self.puzzle.read_answer(solution)).items()

    def text(self) -> str:
        return f"{self.puzzle.text()}\n\nPlaced so far: {printable(self.puzzle.answer_text(self.answer()))}"
