"""A pack with every family, rule set and kind of board, in sizes from the smallest to a page's worth."""

from puzzlesmith.generators import generate
from puzzlesmith.puzzles.polyomino import Tiling

# How many, of which family, with which options.
REQUESTS = (
    (8, "witness", {}),
    (4, "witness", {"style": "classic"}),
    (2, "witness", {"size": "2x2"}),
    (3, "witness", {"size": "5x5", "symbols": "squares,stars", "colors": 4, "style": "free"}),
    (2, "witness", {"symbols": "stars,triangles,pieces", "style": "free"}),
    (2, "witness", {"symbols": "pieces,negatives,dots", "rules": "windmill", "style": "free"}),
    (2, "witness", {"symbols": "eliminators,stars,dots", "rules": "windmill", "style": "free"}),
    (2, "witness", {"symbols": "pieces,breaks", "rules": "game", "style": "free"}),
    (2, "witness", {"symbols": "eliminators,squares,triangles", "style": "free"}),
    (2, "witness", {"size": "5x5", "symmetry": "xy", "symbols": "dots", "palette": "blue,yellow"}),
    (2, "witness", {"size": "5x4", "symmetry": "x"}),
    (2, "witness", {"pillar": True}),
    (1, "witness", {"size": "6x4", "pillar": True, "symmetry": "x", "style": "free"}),
    (2, "witness", {"board": "streets", "style": "free"}),
    (1, "witness", {"outline": "XXX./XXXX/XXXX/.XXX"}),
    (1, "witness", {"unique": "regions", "symbols": "squares"}),
    (1, "witness", {"size": "8x8", "style": "free", "symbols": "dots,squares,triangles"}),
    (1, "witness", {"size": "12x12", "style": "free", "symbols": "dots,breaks,squares"}),
    *((2, "riddle", {"level": level}) for level in range(1, 6)),
    (4, "riddle", {"level": 3, "room": True}),
    (1, "riddle", {"layout": "star", "room": True}),
    (3, "riddle", {"layout": "4x1", "sets": 3}),
    (1, "riddle", {"layout": "3x2", "sets": 2, "voice": "plain"}),
    (1, "riddle", {"layout": "6x1", "sets": 6}),
    (4, "grid", {"categories": 3, "items": 4}),
    (8, "grid", {}),
    (2, "grid", {"categories": 5, "items": 6}),
    (1, "grid", {"categories": 6, "items": 7}),
    (3, "zebra", {}),
    (3, "polyomino", {"size": "3x3"}),
    (6, "polyomino", {}),
    (4, "polyomino", {"size": "5x5", "flip": False}),
    (3, "polyomino", {"size": "6x6", "turn": False, "flip": False}),
    (2, "polyomino", {"size": "4x4", "numbers": "10-99"}),
    (1, "polyomino", {"size": "10x10", "at_bound": True}),
)
TILINGS = (
    Tiling("3x2", "2*L3", up_to_symmetry=True),
    Tiling(["XXX.", "XXXX", "X..."], "L4 T4"),
    Tiling("3x3", ["XXX/X..", "XX/XX", "X"], turn=False, flip=False),
)


def hundred_puzzles():
    orders = enumerate(REQUESTS)
    made = [item.puzzle for seed, (n, family, own) in orders for item in generate(family, count=n, seed=seed, **own)]
    return [*made, *TILINGS]
