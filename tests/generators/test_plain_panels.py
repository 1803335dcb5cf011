"""The quick ways to prune a plain panel give what exhaustive search, or another engine, says they should."""

import pytest
from oracles.confirming import by_baseline, by_engine, flaws
from trials.plain_cases import listing_agrees, window_agrees

from puzzlesmith.generators import audit, generate
from puzzlesmith.generators.witness.lines.cell_sets import CellSetListing
from puzzlesmith.generators.witness.plain import blocks, planting, second_tries, window_pruning
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.solvers.sat.solver import SteadySat
from puzzlesmith.solvers.witness.windows import window

FOUR = "dots", "breaks", "squares", "triangles"


def made(count, **options):
    return list(generate("witness", count=count, seed=1, **{"style": "free", "symbols": FOUR} | options))


def test_a_4x4_board_has_8512_lines_between_opposite_corners():
    assert CellSetListing(Panel(Grid(4, 4), ["0,8"], ["8,0"])).all.bit_count() == 8512


def test_a_listing_has_every_line_and_prunes_as_the_checker_judges():
    assert [seed for seed in range(25) if not listing_agrees(seed)()] == []


def test_a_window_allows_just_the_lines_that_it_should():
    assert [seed for seed in range(120) if not window_agrees(seed)()] == []


@pytest.mark.parametrize("options", [{}, {"size": (3, 4), "colors": 3}, {"size": (5, 3), "style": "standard"}])
def test_listed_panels_have_one_line_and_no_spare_clue(options):
    items = made(4, **options)
    assert "listing" in {item.certificate["engine"] for item in items}
    assert [flaw for item in items for flaw in flaws(item, by_engine("sat"), FOUR)] == []
    assert all(len(by_baseline(item.puzzle)) == 1 for item in items)


@pytest.mark.parametrize(
    "options",
    [{"size": 7}, {"size": (9, 4), "colors": 4}, {"size": 6, "symbols": ("triangles",)}, {"board": "streets"}],
)
def test_panels_that_are_pruned_with_every_device_of_a_large_board(monkeypatch, options):
    monkeypatch.setattr(window_pruning, "MIN_CELLS_FOR_BLOCKS", 0)
    monkeypatch.setattr(window, "MIN_CELLS_FOR_BRANCHES", 0)
    monkeypatch.setattr(window, "MIN_CELLS_FOR_PARITY", 0)
    monkeypatch.setattr(blocks, "SIDE", 2)
    monkeypatch.setattr(blocks, "MARGIN", 1)
    monkeypatch.setattr(window_pruning, "blocks_of", blocks.blocks_of.__wrapped__)
    items = made(6, **options)
    assert SteadySat.name in {item.certificate["engine"] for item in items}
    assert [flaw for item in items for flaw in flaws(item, by_engine("sat"))] == []


@pytest.mark.parametrize(
    "options", [{"size": 8}, {"size": 7, "symbols": ("dots", "triangles")}, {"board": "streets", "cells": 60}]
)
def test_panels_whose_pruning_takes_further_tries(monkeypatch, options):
    shares_held = []

    def second_try(line, candidates, rivals, undecided):
        clues, holding = second_tries.second_try(line, candidates, rivals, undecided)
        shares_held.append(len(holding) / len(rivals))
        return clues, holding

    monkeypatch.setattr(window_pruning, "second_try", second_try)
    monkeypatch.setattr(window_pruning, "FEW_ROUNDS", 0)
    monkeypatch.setattr(window_pruning, "ROUNDS_BY_TRY", (0, 0, 400))
    monkeypatch.setattr(window_pruning, "MAX_LEFT", 99)
    monkeypatch.setattr(second_tries, "REACH", 3)
    items = made(8, **options)
    assert any(0 < share < 1 for share in shares_held)
    assert [flaw for item in items for flaw in flaws(item, by_engine("sat"))] == []


def test_a_large_panel_passes_the_audit(tmp_path):
    (file := tmp_path / "large.jsonl").write_text(dumps(*made(1, size=15)))
    assert [finding.passed for finding in audit(file)] == [True]


@pytest.mark.parametrize("size", [(15, 14), (40, 5), (1, 40)])
def test_blocks_hold_every_spot_once(size):
    spots = [spot for block in blocks.blocks_of(Grid(*size)) for spot in block.spots]
    assert sorted(spots) == list(range(len(geometry_of(Grid(*size)).names)))


def test_a_false_rival_from_a_listing_is_never_certified(monkeypatch):
    real = planting.pruned_by_listing
    monkeypatch.setattr(
        planting, "pruned_by_listing", lambda *args: {spot: (clue, 0) for spot, (clue, _) in real(*args).items()}
    )
    with pytest.raises(SolverFault):
        made(1)


def test_a_false_rival_from_a_window_is_never_certified(monkeypatch):
    real = planting.pruned_in_windows
    monkeypatch.setattr(planting, "pruned_in_windows", lambda *args: {at: own[:-1] for at, own in real(*args).items()})
    with pytest.raises(SolverFault):
        made(1, size=6)


def test_a_clue_that_is_wrongly_taken_away_is_never_certified(monkeypatch):
    monkeypatch.setattr(window_pruning.WindowPruning, "decide", lambda pruning, spot, _: pruning.remove(spot))
    with pytest.raises(SolverFault, match="lost the uniqueness"):
        made(1, size=7)
