"""Small random logic grids, with every kind of clue and operands that no setter would choose."""

import random

from oracles import grids

from puzzlesmith.puzzles import from_record
from puzzlesmith.puzzles.riddle.grid_kinds import COMPARISONS, CONNECTIVES, GRID_KINDS

ON_A_ROW = {"west_of": 2, "directly_west_of": 2, "not_adjacent": 2, "opposite": 2, "center": 1, "corner": 1}


def random_grid(seed):
    rng = random.Random(seed)
    size, has_row = rng.choice((2, 3, 3, 4)), seed % 2 == 0
    count = 2 + (size < 4 and not has_row)
    # "red" is in two lists, and the steps of an order are uneven.
    blocks = [[f"{letter}{n}" for n in range(size - 1)] + ["red" if letter < "c" else "cx"] for letter in "abc"[:count]]
    categories = [{"name": f"list {letter}"} for letter in "abc"[:count]]
    for category in rng.sample(categories, rng.randint(1, 2)):
        category["values"] = rng.sample([1, 2, 3, 5, 6, 6.5], size)
    record = {"family": "riddle", "blocks": blocks, "categories": categories, "clues": []}
    record |= {"row": "houses"} if has_row else {}
    operands = [*from_record(record).axis_index]
    orders = [each["name"] for each in categories if "values" in each] + [""] * has_row

    def clue(depth):
        kind = rng.choice([*GRID_KINDS, *(ON_A_ROW if has_row else ())])
        if kind in ON_A_ROW:
            return {"kind": kind, "of": rng.choices(operands, k=ON_A_ROW[kind])}
        arity = rng.randint(GRID_KINDS[kind].fewest, min(GRID_KINDS[kind].most, 4))
        if kind in CONNECTIVES:
            return {"kind": kind, "clues": [clue(depth + 1) for _ in range(arity)]} if depth < 2 else clue(depth)
        more = {"by": rng.choice((0.5, 1, 1, 2, 3))} if GRID_KINDS[kind].takes_amount else {}
        more |= {"category": order} if kind in COMPARISONS and (order := rng.choice(orders)) else {}
        return {"kind": kind, "of": rng.choices(operands, k=arity), **more}

    left = grids.solutions(from_record(record))
    for _ in range(rng.randrange(25)):
        new = clue(0)
        fitting = [each for each in left if grids.holds(new, record, each, grids.where(record, each))]
        if fitting or rng.random() < 0.02:
            left = fitting
            record["clues"].append(new)
    return from_record(record)
