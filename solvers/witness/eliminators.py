"""Clauses for eliminators: which clues go, that each was a fault, and that the numbers match.

These say all that the rule says, except that eliminated pieces did not fit to begin with. No short
formula says that, so the rules checker judges each model.
"""

from __future__ import annotations

from puzzlesmith.puzzles.witness import Dot, Eliminator, Square, Star, Triangle

from ..gates import Count, at_most, both, either
from ..sat import FALSE
from .regions import Regions
from .switchboard import Switchboard


def check_eliminators(regions: Regions, clues: Switchboard) -> None:
    """The other rules see only what is alive, so they force the hard faults out and judge what remains."""
    sat, line, eliminators = regions.sat, regions.line, clues.of(Eliminator)
    if not eliminators:
        return
    targets = [wired for wired in clues.all if wired.eliminated != FALSE]
    for target in targets:
        sat.budget.check()
        within = [both(sat, each.present, regions.same(each.spot, target.spot)) for each in eliminators]
        sat.add([-target.eliminated, *within])
    for dot in clues.of(Dot):
        sat.add([-dot.eliminated, -line.covered[dot.spot]])
    for cell, triangle, _, eliminated, *_ in clues.of(Triangle):
        drawn = Count(sat, [line.covered[edge] for edge in line.geometry.sides[cell]], triangle.count + 1)
        sat.add([-eliminated, *drawn.other_than(triangle.count)])
    for cell, _, present, *_, binding in eliminators:
        cap = len(eliminators) + 1
        victims = Count(sat, [both(sat, t.eliminated, regions.same(cell, t.spot)) for t in targets], cap)
        peers = Count(sat, [both(sat, e.present, regions.same(cell, e.spot)) for e in eliminators], cap)
        cancelling = match_numbers(regions, victims, peers, present, binding, clues.rules.eliminators_cancel)
        take_only_soft_faults(regions, clues, cell, present, cancelling)


def match_numbers(regions: Regions, victims: Count, peers: Count, present: int, binding: int, may_cancel: bool) -> int:
    """A victim for each eliminator, but for pairs that cancel. Gives a literal that any such pair implies."""
    sat = regions.sat
    cancelling = sat.new() if may_cancel and len(peers.bits) > 1 else FALSE
    at_most(sat, victims, peers, [-present])
    at_most(sat, peers, victims, [-binding, cancelling])
    for number in range(1, len(peers.bits) + 1):
        for taken in range(number - 1, -1, -2):
            sat.add([-binding, *peers.other_than(number), *victims.other_than(taken)])
    return cancelling


def take_only_soft_faults(regions: Regions, clues: Switchboard, cell: int, present: int, cancelling: int) -> None:
    """In this cell's region, a square or star goes only if it is a fault. To cancel, every fault must go."""
    sat, squares, stars = regions.sat, clues.of(Square), clues.of(Star)

    def here(spot: int, there: int) -> int:
        sat.budget.check()
        return both(sat, there, regions.same(cell, spot))

    colors = dict.fromkeys(square.clue.color for square in squares)
    shown = [either(sat, [here(s.spot, s.present) for s in squares if s.clue.color == color]) for color in colors]
    clash = Count(sat, shown, 2).at_least(2)
    for square in squares:
        elsewhere = -regions.same(cell, square.spot)
        sat.add([-present, elsewhere, -square.eliminated, clash])
        sat.add([-cancelling, elsewhere, -square.alive, -clash])
    for color in dict.fromkeys(star.clue.color for star in stars):
        alike = Count(sat, [here(other.spot, other.present) for other in clues.colored(color)], 3)
        for star in (star for star in stars if star.clue.color == color):
            elsewhere = -regions.same(cell, star.spot)
            sat.add([-present, elsewhere, -star.eliminated, *alike.other_than(2)])
            sat.add([-cancelling, elsewhere, -star.alive, -alike.at_least(3)])
    tiles = clues.tiles()
    if cancelling != FALSE:
        misfit = either(sat, [here(tile.spot, tile.eliminated) for tile in tiles])
        for tile in tiles:
            sat.add([-cancelling, -regions.same(cell, tile.spot), -tile.alive, -misfit])
