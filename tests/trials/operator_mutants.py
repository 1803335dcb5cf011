"""Planting a bug at each operator of the code that decides with bits, and so writes no clauses."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from types import CodeType
from typing import Any

from samples.random_panels import random_panel, tiled_panel

from puzzlesmith.generators.witness.lines import cell_sets
from puzzlesmith.generators.witness.lines.selections import Selections
from puzzlesmith.generators.witness.plain import listed_pruning, turned_listings
from puzzlesmith.generators.witness.symbols.breaks import BreakPlanter
from puzzlesmith.generators.witness.symbols.triangles import along_so_many
from puzzlesmith.puzzles.witness import Break, Dot, Piece, Square, Star, Triangle
from puzzlesmith.puzzles.witness.bit_grid import BitGrid, bit_grid_of
from puzzlesmith.puzzles.witness.quick_test import QuickTest
from puzzlesmith.solvers.witness import listed_tilings
from trials.mutants import SPEED, passes, tilings_agree
from trials.plain_cases import Case, listing_agrees, quick_test_agrees

SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
LISTING = (
    *(cell_sets.CellSetListing.__init__, cell_sets.CellSetListing.edge_bits, cell_sets.CellSetListing.by_length.func),
    *(cell_sets.drawn_edges, cell_sets.branching, cell_sets.with_stray_loops, turned_listings.TurnedListing.nodes_of),
    *(listed_pruning.steps_to_one_line, listed_pruning.needed_among, Selections.apart, Selections.reached_from),
    *(BreakPlanter.allowed_by, along_so_many),
)
QUICK_TEST = (
    *(QuickTest.verdict, BitGrid.covered_by, BitGrid.spread, BitGrid.regions),
    *(kind.mask_test for kind in (Break, Dot, Triangle, Square, Star, Piece)),
)
TILINGS = listed_tilings.regions_tiled_by, BitGrid.edges_within, BitGrid.edges_beside, BitGrid.step, BitGrid.is_joined
# By how a mutant's description begins: why it may survive.
EXEMPT = {  # each only lets more regions be tried, which are then found wanting
    "regions_tiled_by: region | grid.rim_cells": SPEED,
    "regions_tiled_by: grid.step(covered) | covered": SPEED,
    "BitGrid.step: edges << 1 | edges >> 1 | edges << row | edges >> row | self.cells": SPEED,
}


def mutants_of(function: Any) -> Iterator[tuple[str, CodeType]]:
    """Yield a description and the code of the function with each of its operators changed in turn."""
    source = textwrap.dedent(inspect.getsource(function))
    (original,) = ast.parse(source).body
    assert isinstance(original, ast.FunctionDef)
    original.decorator_list, original.returns = [], None
    for index, node in enumerate(ast.walk(original)):
        operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
        if type(operator) in SWAPS and "None" not in ast.unparse(node):
            changed = deepcopy(original)
            twin, other = list(ast.walk(changed))[index], SWAPS[type(operator)]()
            setattr(twin, *(("ops", [other]) if isinstance(twin, ast.Compare) else ("op", other)))
            # In a class, so that one which calls `super` has the same free variables.
            holder = ast.parse("from __future__ import annotations\nclass Holder: pass")
            holder.body[1].body = [changed]
            code = compile(holder, "<mutant>", "exec")
            for name in "Holder", original.name:
                code = next(each for each in code.co_consts if getattr(each, "co_name", "") == name)
            yield f"{function.__qualname__}: {ast.unparse(twin)}", code


def outcomes(functions: Sequence[Callable[..., Any]], cases: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """Yield each mutant of these functions, and what became of it."""
    assert all(case() for case in cases)
    for function in functions:
        for name, code in mutants_of(function):
            sound, function.__code__ = function.__code__, code
            try:
                bit_grid_of.cache_clear()
                survives = all(map(passes, cases))
            finally:
                function.__code__ = sound
            excuse = next((why for start, why in EXEMPT.items() if name.startswith(start)), "MISSED")
            yield name, excuse if survives else "caught"
    bit_grid_of.cache_clear()
    turned_listings.listing_between.cache_clear()


def listing_cases(count: int) -> list[Case]:
    return list(map(listing_agrees, range(count)))


def quick_test_cases(count: int) -> list[Case]:
    panels = (make(seed) for seed in range(count) for make in (random_panel, tiled_panel))
    return [quick_test_agrees(panel, seed) for seed, panel in enumerate(panels)]


def every_outcome() -> Iterator[tuple[str, str]]:
    yield from outcomes(LISTING, listing_cases(40))
    yield from outcomes(QUICK_TEST, quick_test_cases(700))
    yield from outcomes(TILINGS, list(map(tilings_agree, range(150))))
