"""Small random changes to a sketch, which keep its line right and its layout whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..brief import Brief
from ..kinds import planter_for
from ..planter import Planter
from ..sketch import Sketch

MAX_MENDS = 6  # of a pattern, after one change
NODE_SHARE = 0.75  # of dots; the rest go on edges


def change(sketch: Sketch, brief: Brief, near: Sequence[int]) -> bool:
    """Add, replace, move or remove a clue, at or beside one of the spots in `near`. Return whether that worked."""
    stream, clues = sketch.stream, sketch.clues
    if clues and stream.chance(0.3):
        take_orbit(sketch, stream.choice(list(clues)))
        if stream.chance(0.3):
            return mend(sketch, brief)
    kind = stream.choice(brief.kinds)
    if (spot := spot_for(sketch, kind, near)) not in sketch.usable:
        return False
    if kind.clue.uses_region and clues and stream.chance(0.35):
        return swap(sketch, spot) and mend(sketch, brief)
    if spot in clues:
        take(sketch, spot)
    return put(sketch, brief, kind, spot) and mend(sketch, brief, kind)


def spot_for(sketch: Sketch, kind: Planter, near: Sequence[int]) -> int | None:
    """Return a spot of the kind's own sort that is likely to tell the sketch's line from one that differs at `near`."""
    geometry, stream, covered = sketch.geometry, sketch.stream, sketch.route.covered
    if kind.clue.home == "cell":
        cells = geometry.inner_flanks.get(stream.choice([spot for spot in near if geometry.is_edge(spot)] or near))
        cell = stream.choice(cells) if cells else None
        roams = cell in sketch.route.region_of and kind.clue.uses_region and stream.chance(0.4)
        return stream.choice(sketch.region(cell)) if roams and cell is not None else cell
    on_edge = kind.clue.home == "edge" or not stream.chance(NODE_SHARE)
    spots = [spot for spot in near if (spot in covered) == (kind.clue.home == "track")]
    spots = [spot for spot in spots if geometry.is_edge(spot) == on_edge] or (spots if not on_edge else [])
    return stream.choice(spots) if spots else None


def put(sketch: Sketch, brief: Brief, kind: Planter, spot: int) -> bool:
    """Add a clue of this kind on a free spot, and give an eliminator its victim. Return whether that worked."""
    if not kind.add(sketch, spot):
        return False
    if not kind.clue.removes_faults:
        return True
    geometry, stream = sketch.geometry, sketch.stream
    victim = stream.choice([each for each in brief.kinds if each.has_victims or each.has_lone_victims] or [kind])
    cell = stream.choice(sketch.region(spot))
    homes = sketch.homes(spot) if victim.clue.home == "cell" else geometry.corners[cell] + geometry.sides[cell]
    return any(sketch.is_free(home) and victim.add_false(sketch, home) for home in homes)


def swap(sketch: Sketch, cell: int) -> bool:
    """Exchange what two cells of one region hold. That changes nothing for a symbol that judges only its region."""
    clues, other = sketch.clues, sketch.stream.choice(sketch.region(cell))
    held = [(clues[source], target) for source, target in ((cell, other), (other, cell)) if source in clues]
    if other == cell or other not in sketch.usable or not held or not all(clue.uses_region for clue, _ in held):
        return False
    sketch.remove((cell, other))
    clues.update((target, moved(clue, sketch.place(target))) for clue, target in held)
    return True


@lru_cache(maxsize=8192)
def moved(clue: Any, at: str) -> Any:
    return replace(clue, at=at)


def take(sketch: Sketch, spot: int) -> None:
    """Remove the clue on this spot, with those that need it."""
    if spot in sketch.clues and spot in sketch.usable:
        partners = planter_for(type(sketch.clues[spot])).partners(sketch, spot)
        del sketch.clues[spot]
        for other in partners:
            take(sketch, other)


def take_orbit(sketch: Sketch, spot: int) -> None:
    take(sketch, spot)
    if sketch.image:
        take(sketch, sketch.image[spot])


def mend(sketch: Sketch, brief: Brief, favored: Planter | None = None) -> bool:
    """Add or remove clues until the pattern is whole and, if need be, every cell is filled. Return whether it is."""
    clues, image, stream = sketch.clues, sketch.image, sketch.stream
    to_fill = [cell for cell in sketch.route.region_of if cell in sketch.usable] if brief.fill else ()
    for _ in range(MAX_MENDS + 2 * len(to_fill) + len(brief.frame.clues)):
        gaps = [cell for cell in to_fill if cell not in clues]
        gaps = gaps or ([image[spot] for spot in clues if image[spot] not in clues] if image else gaps)
        if not gaps:
            return True
        gap = stream.choice(gaps)
        kinds = stream.shuffled(kind for kind in brief.kinds if suits(sketch, kind, gap))
        if len(gaps) > MAX_MENDS:  # a board is filled with what holds anywhere, and the search adds the rest
            kinds.sort(key=lambda kind: not kind.fills)
        if favored in kinds and stream.chance(0.7):
            kinds.insert(0, favored)
        if not (gap in sketch.usable and any(kind.add(sketch, gap) for kind in kinds)):
            if gap in to_fill:  # some other symbol of its region may be in the way
                take(sketch, stream.choice(sketch.region(gap)))
            elif image:
                take(sketch, image[gap])
    return False


def crowded(sketch: Sketch, brief: Brief) -> Sketch:
    """Return the sketch with a clue of a filling kind on each spot where one holds, and the pattern stays whole."""
    fillers = [kind for kind in brief.kinds if kind.fills]
    for spot in sketch.stream.shuffled(sorted(sketch.usable)) if fillers else ():
        orbit = {spot, sketch.image[spot] if sketch.image else spot}
        if all(map(sketch.is_free, orbit)):
            kinds = sketch.stream.shuffled(kind for kind in fillers if suits(sketch, kind, spot))
            if not all(any(kind.add(sketch, each) for kind in kinds) for each in sorted(orbit)):
                sketch.remove(orbit)
    return sketch


def suits(sketch: Sketch, kind: Planter, spot: int) -> bool:
    """Return whether a clue of this kind can stand alone on a spot of this sort."""
    is_cell, home = sketch.geometry.is_cell(spot), kind.clue.home
    fits = is_cell if home == "cell" else sketch.geometry.is_edge(spot) if home == "edge" else not is_cell
    return fits and not kind.clue.removes_faults
