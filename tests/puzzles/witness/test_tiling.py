"""The checker's tiling search, against the rule applied word for word to every way of laying the tiles."""

import itertools
import random
from collections import Counter

import pytest
from oracles import baseline

from puzzlesmith.puzzles.witness import Grid, Negative, Panel, Piece, Rules
from puzzlesmith.puzzles.witness.boards import lattice_point
from puzzlesmith.puzzles.witness.regions import regions_of

SHAPES = [["X"], ["XX"], ["XX"], ["X", "X"], ["XX", "X."], ["XXX"], ["XX", "XX"], ["X.X"], ["XXX", ".X."]]


def ways(tile, grid):
    """Each way to lay it on the board: the lattice points of its squares, and of the edges that it spans."""
    squares = [(x, y) for y, row in enumerate(tile.shape) for x, mark in enumerate(row) if mark == "X"]
    for _ in range(4 if tile.turn else 1):
        for dx, dy in itertools.product(range(-2, 6), repeat=2):
            cells = [(2 * (x + dx) + 1, 2 * (y + dy) + 1) for x, y in squares]
            spans = [(x + a, y + b) for x, y in cells for a, b in ((1, 0), (0, 1)) if (x + 2 * a, y + 2 * b) in cells]
            if grid.pillar:
                cells, spans = ([(x % grid.columns, y) for x, y in points] for points in (cells, spans))
            if all(0 < x < grid.columns and 0 < y < grid.rows for x, y in cells):
                yield tuple(sorted(cells)), tuple(sorted(spans))
        squares = [(-y, x) for x, y in squares]


def fits_by_the_book(grid, cells, drawn, tiles):
    signs = [1 if isinstance(tile, Piece) else -1 for tile in tiles]
    for laid in itertools.product(*(set(ways(tile, grid)) for tile in tiles)):
        depth, spanned = Counter(), Counter()
        for sign, (under, spans) in zip(signs, laid, strict=True):
            for cell in under:
                depth[cell] += sign
            sides = {((x + a) % grid.columns, y + b) for x, y in under for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))}
            for edge in spans if sign > 0 else sides:
                spanned[edge] += sign
        covered = {cell: count for cell, count in depth.items() if count}
        if covered in ({}, dict.fromkeys(cells, 1)) and all(spanned[edge] <= 0 for edge in drawn):
            return True
    return False


@pytest.mark.parametrize("pillar", [False, True])
def test_tiling_follows_the_rule(pillar):
    rng, outcomes = random.Random(7), Counter()
    grid = Grid(3, 2, pillar)
    bare = Panel(grid, ["0,4", "3,2"], ["2,2", "4,2", "4,0"])
    lines = list(baseline.solutions(bare))
    while outcomes.total() < 400:
        homes = rng.sample(bare.geometry.places(bare.geometry.cells), rng.randint(1, 4))
        tiles = [rng.choice([Piece, Piece, Negative])(at, rng.choice(SHAPES), rng.random() < 0.3) for at in homes]
        board = Panel(grid, bare.starts, bare.ends, tiles, rules=Rules())
        drawing, places = board.drawing_of(rng.choice(lines)), board.geometry.places
        for region in regions_of(board, drawing, {}, board.marks.symbols, lambda: None):
            codes = [fault.code for fault in Piece.check(region)]
            if codes != ["pieces-area"]:
                cells, drawn = (list(map(lattice_point, places(s))) for s in (region.cells, drawing.covered))
                assert (not codes) == fits_by_the_book(grid, cells, drawn, list(region.clues.values())), board
                outcomes[not codes] += 1
    assert min(outcomes[True], outcomes[False]) > 40


def test_a_region_of_1600_pieces():
    clues = [Piece(f"{x},{y}", ["X"]) for x in range(1, 80, 2) for y in range(1, 80, 2)]
    assert Panel(Grid(40, 40), ["0,0"], ["2,0"], clues).check("0,0 2,0") == []
