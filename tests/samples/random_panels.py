"""Small random panels that mix every element, for the property tests."""

import math
import random
from dataclasses import replace

from oracles import baseline

from puzzlesmith.puzzles.shapes import shape_of, squares_of
from puzzlesmith.puzzles.witness import (
    Break,
    Dot,
    Eliminator,
    Graph,
    Grid,
    Negative,
    Panel,
    Piece,
    Rules,
    Square,
    Star,
    Triangle,
)
from puzzlesmith.puzzles.witness.boards import geometry_of, lattice_point
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS, SWITCHES

SHAPES = ["X", "X", "X", "XX", "XX", "X/X", "XX/X.", "XXX", "X.X", "X./.X", "XX/XX", "X.X/X.X", ""]
THEMES = [
    "dot break square star triangle piece negative eliminator",
    "square star eliminator",
    "star star piece",
    "piece piece negative",
    "piece piece negative eliminator",
    "dot triangle eliminator",
    "square square eliminator",
    "dot square",
    "piece",
]


def random_board(rng):
    width, height = rng.choice([(2, 2), (2, 2), (3, 2), (3, 2), (2, 3), (3, 1), (4, 1), (1, 2), (3, 3), (4, 2)])
    grid = Grid(width, height, width > 1 and width * height < 9 and rng.random() < 0.25)
    whole = geometry_of(grid)
    if rng.random() < 0.35:
        return replace(grid, missing=whole.places(rng.sample(whole.edges, rng.randint(1, 4))))
    if rng.random() < 0.1:
        return as_graph(whole, rng)
    return grid


def as_graph(geometry, rng):
    """Return the same nodes and edges, with a few cells left out, which makes holes and pinches."""
    nodes, edges = list(geometry.nodes), list(geometry.edges)
    return Graph(
        [geometry.points[node] for node in nodes],
        [[nodes.index(node) for node in geometry.ends[edge]] for edge in edges],
        [[edges.index(edge) for edge in sides] for sides in geometry.sides.values() if rng.random() < 0.85],
    )


def random_clue(rng, kind, geometry, track):
    color = rng.choice(["black", "black", "white", "white", "red"])
    if kind == "dot":
        return Dot(rng.choice(track), rng.choice(["black", "black", "blue", "yellow", "invisible"]))
    if kind == "break":
        return Break(rng.choice([place for place in track if geometry.is_edge(geometry.spot[place])] or track))
    at = rng.choice(geometry.places(geometry.cells) or track)
    if kind in ("piece", "negative"):
        tile = Piece if kind == "piece" else Negative
        return tile(at, rng.choice(SHAPES).split("/"), rng.random() < 0.4, color)
    if kind == "triangle":
        return Triangle(at, rng.choice([1, 1, 2, 2, 3, 4]), color)
    return {"square": Square, "star": Star, "eliminator": Eliminator}[kind](at, color)


def random_panel(seed):
    """Return a panel that is likely to be solvable: the best of a few draws, since random clues seldom are."""
    rng = random.Random(seed)
    board = random_board(rng)
    geometry = geometry_of(board)
    track = geometry.places(set(geometry.nodes + geometry.edges) - geometry.missing)
    spots = rng.choice([track, geometry.places(geometry.nodes), geometry.places(geometry.border) or track])
    starts, ends = (rng.choices(spots, k=rng.choice([1, 1, 2, 3])) for _ in range(2))
    symmetry = None
    if isinstance(board, Grid) and rng.random() < 0.35 and not (board.pillar and board.width % 2):
        symmetry = rng.choice(["x", "y", "xy"] + ["shift"] * board.pillar)
    odd_rules = Rules(**{switch: rng.random() < 0.5 for switch in SWITCHES})
    bare = Panel(board, starts, ends, (), symmetry, rng.choice([Rules(), Rules(), RULE_SETS["windmill"], odd_rules]))
    kinds = rng.choice(THEMES).split()
    for _ in range(4):
        panel = bare
        for _ in range(rng.randint(1, 7)):
            try:
                panel = replace(panel, clues=(*panel.clues, random_clue(rng, rng.choice(kinds), geometry, track)))
            except ValueError:
                continue  # that place was taken, or the board is no grid
        if baseline.count(panel, 1):
            break
    return panel


def crowded_panel(seed):
    """Return a panel with two or three eliminators among many symbols of few colors, so that some cancel."""
    rng = random.Random(seed)
    geometry = geometry_of(grid := Grid(*rng.choice([(3, 2), (4, 2), (3, 3)])))
    kinds = ["eliminator"] * rng.choice([2, 3, 3, 4]) + rng.choices(
        rng.choice([["star"], ["piece"], ["star", "square", "piece"]]), k=5
    )
    cells = rng.sample(geometry.places(geometry.cells), rng.randint(5, min(8, len(geometry.cells))))
    clues = [replace(random_clue(rng, kind, geometry, []), at=cell) for kind, cell in zip(kinds, cells, strict=False)]
    clues = [replace(clue, color=rng.choice(["red", "red", "black"])) for clue in clues]
    return Panel(grid, ["0,0"], [geometry.names[-1]], clues)


def moved(board, move, grid, turn_square, symmetry):
    def at(place):
        return "{},{}".format(*move(*lattice_point(place)))

    def clue_of(clue):
        changes = {"at": at(clue.at)}
        if hasattr(clue, "shape"):
            changes["shape"] = shape_of(turn_square(*square) for square in squares_of(clue.shape))
        if not isinstance(clue, Dot | Break):
            changes["color"] = {"black": "red", "red": "mauve"}.get(clue.color, clue.color)
        return replace(clue, **changes)

    grid = replace(grid, missing=map(at, board.board.missing))
    clues = [clue_of(clue) for clue in reversed(board.clues)]
    return Panel(grid, map(at, board.starts), map(at, board.ends), clues, symmetry, board.rules)


def odd_panels():
    """Yield panels that need clauses which random panels seldom reach."""
    yield Panel(Grid(2, 2, missing=["2,1", "1,2", "3,2", "2,3"]), ["0,0"], ["4,4"], [Dot("2,2")])
    yield Panel(Grid(2, 2, pillar=True), ["0,0"], ["2,0"], [Piece("1,1", ["XXX"]), Piece("1,3", ["XX"])])
    unlike = [Piece("1,1", ["XXX"]), Negative("3,1", ["XX", "X."])]
    yield Panel(Grid(2, 2), ["0,0"], ["4,4"], unlike, rules=Rules(shapeless_zero=True))
    yield Panel(Grid(3, 2), ["0,0"], ["6,4"], unlike, rules=Rules(shapeless_zero=True))
    for more in [], [Negative("3,1", ["X"])]:
        yield Panel(Grid(2, 1, pillar=True), ["0,0"], ["0,2", "2,0"], [Piece("1,1", ["XXX"]), *more])
    yield Panel(Grid(3, 1), ["0,2", "6,2"], ["0,0", "6,0"], [Dot("2,0", "blue"), Dot("2,2", "yellow")], "x")
    rim = [(math.cos(index * math.tau / 10), math.sin(index * math.tau / 10)) for index in range(10)]
    ring = Graph(rim[:8], [[index, (index + 1) % 8] for index in range(8)], [list(range(8))])
    for count in range(1, 8):
        yield Panel(ring, ["n0"], ["n3", "n4"], [Triangle("c0", count)])
    spokes = [[index, 10] for index in range(10)] + [[index, index + 1] for index in range(0, 10, 2)]
    yield Panel(Graph([*rim, (0, 0)], spokes, []), ["n0"], ["n5", "n8"], [Dot("n2")])
    yield Panel(Graph([*rim, (0, 0)], spokes, []), ["n0", "n7"], ["n2", "n5", "n8"])


def tiled_panel(seed):
    """Return a panel with several pieces of two shapes, and often with negatives, on a board that may have rooms."""
    rng = random.Random(seed)
    grid = Grid(*rng.choice([(3, 2), (4, 2), (3, 3), (5, 1), (4, 2)]))
    grid = rng.choice(
        [
            grid,
            grid,
            replace(grid, pillar=True),
            replace(grid, missing={"3,0", "3,2", "3,4"} & {*geometry_of(grid).names}),
        ]
    )
    geometry, shapes = geometry_of(grid), rng.sample(SHAPES[2:-1], 2)
    tips = geometry.places(rng.choice([geometry.border, geometry.border, geometry.joined_nodes]))
    symmetry = rng.choice([None, None, None, "x", "xy"]) if grid.width % 2 == 0 or not grid.pillar else None
    rules = rng.choice([Rules(), *RULE_SETS.values()])
    kinds = [Piece] * rng.randint(2, 4) + [Negative] * rng.choice([0, 0, 1, 2, 3])
    for _ in range(12):
        cells = rng.sample(geometry.places(geometry.cells), min(len(kinds), len(geometry.cells)))
        clues = [kind(at, rng.choice(["X", *shapes, *shapes]), True) for kind, at in zip(kinds, cells, strict=False)]
        panel = Panel(grid, [rng.choice(tips)], [rng.choice(tips)], clues, symmetry, rules)
        if baseline.count(panel, 1):
            break
    return panel
