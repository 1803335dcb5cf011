"""The rule for pieces and negatives, as sums over their placements."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from puzzlesmith.puzzles.shapes import area_of, orientations
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from .clues import ClueModel


def add_tile_constraints(clues: ClueModel, tiles: dict[int, Tile]) -> None:
    """Add the tiles' rule. A region's first tile is its leader, and has placements for all that may follow.

    Tiles that play the same share their placements, and only their number is fixed.
    """
    forest, circuit, order = clues.forest, clues.circuit, list(tiles)
    for index, leader in enumerate(order):
        here = {cell: circuit.all_of([forest.same(leader, cell), clues.stays[cell]]) for cell in order}
        leads = circuit.all_of([here[leader], *(~here[cell] for cell in order[:index])])
        members = {cell: circuit.all_of([leads, here[cell]]) for cell in order[index:]}
        add_region(clues, leader, leads, {cell: (tiles[cell], members[cell]) for cell in members})


def add_region(clues: ClueModel, leader: int, leads: Any, members: dict[int, tuple[Tile, Any]]) -> None:
    model, forest, circuit, rules = clues.model, clues.forest, clues.circuit, clues.panel.rules
    grid, geometry = clues.panel.board, forest.geometry
    assert isinstance(grid, Grid)
    sorts = defaultdict(list)
    for tile, member in members.values():
        sorts[orientations(tile.shape, tile.turn), -1 if tile.is_negative else 1].append(member)
    signed = any(sign < 0 for _, sign in sorts)
    filled = model.new_bool_var("")  # the areas do not cancel, so the region is to be covered
    model.add_implication(filled, leads)
    owed = {cell: circuit.all_of([filled, inside]) for cell, inside in forest.whole_region(leader).items()}
    model.add(sum(sign * area_of(shapes[0]) * sum(own) for (shapes, sign), own in sorts.items()) == sum(owed.values()))
    by_shape = [filled] if rules.shapeless_zero else []
    # What hangs off the board is not followed, so a tile may then seem to lie nowhere.
    overhang = signed and rules.negatives_overhang
    depth, spare = defaultdict(list), defaultdict(list)
    for (shapes, sign), own in sorts.items():
        forest.budget.check()
        counts = []
        for placement in placements(grid, shapes, overhang=overhang):
            counts.append(count := model.new_int_var(0, len(own) if signed else 1, ""))
            for cell in placement.cells:
                depth[cell].append(sign * count)
            edges = placement.spans if sign > 0 else {edge for cell in placement.cells for edge in geometry.sides[cell]}
            for edge in edges:
                spare[edge].append(-sign * count)
        model.add(sum(counts) <= sum(own) if overhang else sum(counts) == sum(own)).only_enforce_if(by_shape)
    for cell in geometry.cells:
        model.add(sum(depth[cell]) == owed.get(cell, 0)).only_enforce_if(by_shape)
    for edge, terms in () if rules.line_through_pieces else spare.items():
        model.add(sum(terms) >= 0).only_enforce_if([*by_shape, circuit.covered[edge]])
