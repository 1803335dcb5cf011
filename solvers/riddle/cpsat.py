"""The second engine for riddles: an integer for each block's pad, and a table for each clue."""

from __future__ import annotations

from collections.abc import Generator

from ortools.sat.python.cp_model import CpModel

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import table

from ..budget import Budget
from ..cpsat import solve


def solutions(riddle: Riddle, budget: Budget) -> Generator[Answer, None, None]:
    model = CpModel()
    pad_of = {name: model.new_int_var(0, len(riddle.layout) - 1, "") for name in riddle.set_index}
    for names in riddle.blocks:
        model.add_all_different(pad_of[name] for name in names)
    term = pad_of | {name: model.new_constant(pad) for name, pad in riddle.pad_index.items()}
    for clue in riddle.clues:
        budget.check()
        # An operand that is named twice is one column of the table.
        once = [clue.of.index(operand) for operand in clue.of]
        rows = [
            row
            for row in table(riddle.layout, clue.kind)
            if all(row[i] == pad for i, pad in zip(once, row, strict=True))
        ]
        columns = sorted(set(once))
        if rows:
            model.add_allowed_assignments(
                [term[clue.of[i]] for i in columns], [[row[i] for i in columns] for row in rows]
            )
        else:
            model.add_bool_or([])
    while solver := solve(model, budget):
        found = {name: solver.value(variable) for name, variable in pad_of.items()}
        yield tuple(tuple(sorted(names, key=found.__getitem__)) for names in riddle.blocks)
        model.add_forbidden_assignments(list(pad_of.values()), [list(found.values())])
