"""Small random riddles, for the property tests."""

import random
from dataclasses import replace

from oracles import brute_force

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.riddle.layouts import read_layout

LAYOUTS = ["3x1", "1x3", "2x2", "cross", "3x2", "5x1", "X.X/XXX", "XX.X", "X../.XX"]


def random_riddle(seed):
    rng = random.Random(seed)
    layout = read_layout(Field(rng.choice(LAYOUTS)))
    blocks = [[f"{own}{pad}" for pad in range(len(layout))] for own in "ab"[: 1 + (len(layout) < 5 and seed % 2)]]
    operands = [name for names in blocks for name in names] * 3 + [f"#{pad + 1}" for pad in range(len(layout))]
    riddle = Riddle(layout, blocks)
    for _ in range(rng.randrange(30)):
        kind = rng.choice(list(KINDS))
        more = replace(riddle, clues=(*riddle.clues, Clue(kind, rng.choices(operands, k=KINDS[kind].arity))))
        riddle = more if brute_force.count(more) or rng.random() < 0.02 else riddle
    return riddle


def turned(riddle):
    """Return the riddle turned a quarter clockwise, with other names, and its sets and clues in another order."""
    layout = riddle.layout
    points = [(layout.height - 1 - y, x) for x, y in layout.points]
    order = sorted(points, key=lambda point: point[::-1])
    name = {f"#{pad + 1}": f"#{order.index(point) + 1}" for pad, point in enumerate(points)}
    name |= {block: block[::-1] + "!" for names in riddle.blocks for block in names}
    clues = []
    for clue in reversed(riddle.clues):
        words = {"west": "north", "north": "west", "row": "column", "column": "row"}
        of = [name[each] for each in clue.of][:: -1 if "north" in clue.kind else 1]
        clues.append(Clue("_".join(words.get(word, word) for word in clue.kind.split("_")), of))
    rows = ["".join(".X"[(x, y) in points] for x in range(layout.height)) for y in range(layout.width)]
    return Riddle(rows, [[name[block] for block in names[::-1]] for names in riddle.blocks[::-1]], clues)
