"""The rules that a region must keep, each as a named check."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

from ..puzzle import Fault
from ..shapes import area_of, orientations
from . import tiling
from .clues import Dot, Eliminator, Negative, Piece, Square, Star, Symbol, Tile, Triangle
from .regions import Region


def check_dots(region: Region) -> Iterator[Fault]:
    """Every dot is covered, so none is left in a region."""
    for spot in region.holding(Dot):
        yield region.fault("dot-missed", [spot], "the line must cover this dot")


def check_triangles(region: Region) -> Iterator[Fault]:
    """A triangle's count is the number of its cell's edges that are drawn."""
    sides, covered = region.panel._geometry.sides, region.drawing.covered
    for cell, triangle in region.holding(Triangle).items():
        drawn = sum(edge in covered for edge in sides[cell])  # one edge is two sides of a pillar one cell round
        if drawn != triangle.count:
            message = f"the line must run along {triangle.count} of this cell's edges, not {drawn}"
            yield region.fault("triangle-count", [cell], message)


def check_squares(region: Region) -> Iterator[Fault]:
    """All squares in a region have one color."""
    squares = region.holding(Square)
    if len({square.color for square in squares.values()}) > 1:
        yield region.fault("squares-clash", squares, "squares of different colors share a region")


def check_stars(region: Region) -> Iterator[Fault]:
    """A star's region holds exactly two symbols of its color, itself included."""
    stars = region.holding(Star)
    for color in dict.fromkeys(star.color for star in stars.values()):
        own = [cell for cell, star in stars.items() if star.color == color]
        count = len(region.colored(color)) + region.ghosts.count(color)
        if count == 1:
            yield region.fault("star-alone", own, "this star has no mate of its color in its region")
        elif count > 2:
            yield region.fault("star-crowded", own, f"a star's region holds {count} symbols of its color, not 2")


def check_pieces(region: Region) -> Iterator[Fault]:
    """The pieces in a region, less its negatives, tile it exactly or cancel to nothing."""
    tiles = tiles_in(region)
    if not tiles:
        return
    area = sum(area_of(tile.shape) * (1 if isinstance(tile, Piece) else -1) for tile in tiles.values())
    cells = region.cells
    if area not in (0, len(cells)):
        message = f"the pieces come to {area} squares, but their region has {len(cells)} cells"
        yield region.fault("pieces-area", tiles, message)
    elif area == 0 and not region.panel.rules.shapeless_zero and not tiling.fits(region, [], tiles.values()):
        yield region.fault("pieces-misfit", tiles, "the pieces and negatives do not cancel by shape")
    elif area and not tiling.fits(region, cells, tiles.values()):
        yield region.fault("pieces-misfit", tiles, "the pieces cannot be laid to fill their region")


def tiles_in(region: Region) -> dict[int, Tile]:
    """Its pieces and negatives. One with no squares is only a colored symbol."""
    tiles: dict[int, Tile] = {**region.holding(Piece), **region.holding(Negative)}
    return {cell: tile for cell, tile in tiles.items() if tile.shape}


CHECKS = {
    Dot: check_dots,
    Triangle: check_triangles,
    Square: check_squares,
    Star: check_stars,
    Piece: check_pieces,
    Negative: check_pieces,
}
HARD_FAULTS = ("dot-missed", "triangle-count", "star-alone")


@cache
def checks_for(kinds: frozenset[type]) -> tuple[Callable[[Region], Iterator[Fault]], ...]:
    return tuple(dict.fromkeys(check for kind, check in CHECKS.items() if kind in kinds))


def plain_faults(region: Region) -> Iterator[Fault]:
    """The region's faults, with any eliminators taken as plain colored symbols."""
    for check in checks_for(frozenset(map(type, region.clues.values()))):
        yield from check(region)


def check_region(region: Region) -> list[Fault]:
    faults = list(plain_faults(region))
    return list(check_eliminators(region, faults)) if region.holding(Eliminator) else faults


def check_eliminators(region: Region, faults: list[Fault]) -> Iterator[Fault]:
    """Each eliminator removes itself and one of the listed faults, and what remains must pass."""
    if victims_in(region, faults) is not None:
        return
    eliminators, listed = region.holding(Eliminator), sum(len(fault.places) for fault in faults)
    if len(eliminators) > listed and not can_cancel(region, len(eliminators) - listed):
        yield region.fault("eliminator-idle", eliminators, "an eliminator has no fault to remove")
    else:
        yield from faults
        yield region.fault("eliminator-fails", eliminators, "whatever is eliminated, the region is still wrong")


def victims_in(region: Region, faults: list[Fault]) -> list[int] | None:
    """Clues that the region's eliminators can remove so that it passes, if there are any.

    Hard faults go first, then any choice of soft ones. Only when every listed fault is taken do the
    eliminators that are left cancel in pairs.
    """
    eliminators, spot_of = region.holding(Eliminator), region.panel._geometry.spot
    hard = [spot_of[at] for fault in faults if fault.code in HARD_FAULTS for at in fault.places]
    soft = [spot_of[at] for fault in faults if fault.code not in HARD_FAULTS for at in fault.places]
    spare = len(eliminators) - len(hard)
    if spare < 0 or (spare > len(soft) and not can_cancel(region, spare - len(soft))):
        return None
    alike: dict[object, list[int]] = {}
    for spot in soft:
        alike.setdefault(likeness(region.clues[spot]), []).append(spot)
    for chosen in choices(list(alike.values()), min(spare, len(soft))):
        if not any(plain_faults(after_eliminating(region, hard + chosen))):
            return hard + chosen
    return None


def after_eliminating(region: Region, victims: list[int]) -> Region:
    region.tick()
    gone = {spot: region.clues[spot] for spot in chain(region.holding(Eliminator), victims)}
    ghosts = [clue.color for clue in gone.values() if not isinstance(clue, Star | Dot)]
    return region.without(gone, ghosts if region.panel.rules.eliminated_are_mates else ())


def can_cancel(region: Region, eliminators: int) -> bool:
    return region.panel.rules.eliminators_cancel and eliminators % 2 == 0


def likeness(clue: Dot | Symbol) -> object:
    """Equal for soft faults between which there is nothing to choose."""
    shapes = orientations(clue.shape, clue.turn) if isinstance(clue, Piece | Negative) else None
    return clue.kind, clue.color, shapes


def choices(classes: list[list[int]], size: int) -> Iterator[list[int]]:
    """Each way to take `size` members, where members of one class are interchangeable."""
    left = [sum(map(len, classes[index:])) for index in range(len(classes) + 1)]
    todo: list[tuple[int, list[int]]] = [(0, [])]
    while todo:
        index, taken = todo.pop()
        wanted = size - len(taken)
        if not wanted:
            yield taken
        elif wanted <= left[index]:
            members = classes[index]
            todo += [(index + 1, taken + members[:count]) for count in range(min(wanted, len(members)) + 1)]
