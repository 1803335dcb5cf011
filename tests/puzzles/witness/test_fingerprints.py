"""A fingerprint ignores rotation, reflection and renaming, and nothing else."""

import random
from dataclasses import replace

from oracles import baseline
from samples.random_panels import as_graph, moved, random_panel
from samples.rule_cases import panel

from puzzlesmith.puzzles.witness import Graph, Grid, Panel, Square
from puzzlesmith.puzzles.witness.boards import geometry_of


def test_turned_reflected_and_renamed_panels_are_the_same():
    for board in (each for seed in range(300) if isinstance((each := random_panel(seed)).board, Grid)):
        w, h, columns = board.board.width, board.board.height, board.board.columns
        grid, symmetry = Grid(w, h, board.board.pillar), board.symmetry
        images = [moved(board, lambda x, y, w=w, c=columns: ((2 * w - x) % c, y), grid, lambda x, y: (-x, y), symmetry)]
        if not grid.pillar:
            turned = {"x": "y", "y": "x"}.get(symmetry, symmetry)
            images.append(moved(board, lambda x, y, h=h: (2 * h - y, x), Grid(h, w), lambda x, y: (-y, x), turned))
        elif "x" not in (symmetry or ""):
            images.append(moved(board, lambda x, y, c=columns: ((x + 2) % c, y), grid, lambda x, y: (x, y), symmetry))
        for image in images:
            assert image.fingerprint == board.fingerprint
            assert baseline.count(image) == baseline.count(board)


def test_any_clue_changes_it():
    for board in map(random_panel, range(200)):
        for index in range(len(board.clues)):
            assert replace(board, clues=board.clues[:index] + board.clues[index + 1 :]).fingerprint != board.fingerprint


def test_which_symbols_share_a_color_matters():
    rows = "+ - + - E\n| *red | #{} |\nS - + - +"
    assert panel(rows.format("red")).fingerprint != panel(rows.format("blue")).fingerprint


def test_a_graph_may_be_numbered_any_way():
    graph = as_graph(geometry_of(Grid(3, 2)), random.Random(3))
    last_node, last_cell = len(graph.nodes) - 1, len(graph.cells) - 1
    backward = Graph(
        graph.nodes[::-1], [[last_node - node for node in edge] for edge in graph.edges], graph.cells[::-1]
    )
    one = Panel(graph, ["n0"], ["n5"], [Square("c0", "red")])
    other = Panel(backward, [f"n{last_node}"], [f"n{last_node - 5}"], [Square(f"c{last_cell}", "blue")])
    assert one.fingerprint == other.fingerprint != replace(one, ends=["n6"]).fingerprint


def test_stored_fingerprints_stay_valid():
    board = panel("+ - + - E\n| #black | [XX/X.]~ |\nS o + x +")
    assert board.fingerprint == "1:1013d8f9953e2fea98d8605f21a21395"
