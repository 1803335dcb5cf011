"""Checking what a panel's certificate says of its layout: its pattern, and that it is full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles import Fault
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.patterns import MOVES, patterns_of
from puzzlesmith.solvers.spare_clues import Unit


def orbits_of(panel: Panel, image: Sequence[int]) -> list[Unit]:
    """Return the positions of the clues on each spot and its image."""
    by_orbit: dict[int, list[int]] = {}
    for position, spot in enumerate(panel.clue_spots):
        by_orbit.setdefault(min(spot, image[spot]), []).append(position)
    return list(map(tuple, by_orbit.values()))


def claimed_image(panel: Panel, certificate: Field) -> Sequence[int] | None:
    """Return each spot's image in the pattern that the certificate names, or None if the board has no such pattern."""
    return patterns_of(panel.board).get(certificate["pattern"].word(MOVES))


def false_layout_claims(panel: Panel, certificate: Field) -> Iterator[Fault]:
    geometry, marks = panel.geometry, panel.marks
    if certificate["pattern"].present:
        image, name = claimed_image(panel, certificate), certificate["pattern"].name()
        lone = [spot for spot in panel.clue_spots if image is None or image[spot] not in panel.clue_spots]
        if lone or image is None:
            yield Fault("layout-false", geometry.places(lone), f"the {name} pattern has no clue opposite this")
    if certificate["fill"].flag():
        whole = (cell for cell in geometry.cells if geometry.missing.isdisjoint(geometry.sides[cell]))
        if empty := [cell for cell in whole if cell not in marks.symbols]:
            yield Fault("layout-false", geometry.places(empty), "every cell is said to hold a symbol")
    if certificate["all_dots"].flag() and (bare := [node for node in geometry.joined_nodes if node not in marks.dots]):
        yield Fault("layout-false", geometry.places(bare), "every node is said to have a dot")
