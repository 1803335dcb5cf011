"""How a panel looks, and what its certificate claims, worked out from its places by brute force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from oracles import baseline
from oracles.confirming import removable, without
from puzzlesmith.generators import Item
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel

Point = tuple[int, int]


def point(place: str) -> Point:
    x, y = place.split(",")
    return int(x), int(y)


def images(panel: Panel) -> dict[str, Callable[[int, int], Point]]:
    right, bottom, round_ = 2 * panel.board.width, 2 * panel.board.height, panel.board.columns
    square = {
        "falling-diagonal": lambda x, y: (y, x),
        "rising-diagonal": lambda x, y: (bottom - y, right - x),
    }
    return (square if right == bottom and not panel.board.pillar else {}) | {
        "left-right": lambda x, y: ((right - x) % round_, y),
        "top-bottom": lambda x, y: (x, bottom - y),
        "turn": lambda x, y: ((right - x) % round_, bottom - y),
    }


def patterns(panel: Panel) -> set[str]:
    """Return the patterns in which the places that hold clues are their own image."""
    held = {point(clue.at) for clue in panel.clues}
    return {name for name, image in images(panel).items() if {image(*each) for each in held} == held}


def has_tidy_tips(panel: Panel) -> bool:
    """Return whether every start and end is at a corner or at the middle of a side."""
    width, height = panel.board.width, panel.board.height
    tidy = {(x, y) for x in (0, width, 2 * width) for y in (0, height, 2 * height)} - {(width, height)}
    return tidy.issuperset(map(point, panel.starts + panel.ends))


def looks(panels: Sequence[Panel]) -> dict[str, float]:
    """Return the share of the panels that have each trait; and of their pieces, that are small."""
    traits = Counter[str]()
    for panel in panels:
        kinds = {clue.kind for clue in panel.clues}
        traits.update(
            {
                "symmetric layout": bool(patterns(panel)),
                "tips at corners or middles": has_tidy_tips(panel),
                "one kind of clue": len(kinds) == 1,
                "only clues about regions": bool(kinds) and kinds.isdisjoint(("dot", "break", "triangle")),
                "every cell filled": len(panel.symbols) == len(panel.geometry.cells),
                "several starts": len(panel.starts) > 1 + bool(panel.symmetry),
            }
        )
    areas = ["".join(clue.shape).count("X") for panel in panels for clue in panel.clues if clue.kind == "piece"]
    small = sum(area <= 4 for area in areas) / max(len(areas), 1)
    return {trait: count / len(panels) for trait, count in traits.items()} | {"pieces of up to 4 squares": small}


def is_only_solution(panel: Panel, solution: Answer) -> bool:
    """Return whether the line solves the panel, and every other that does is the same in the panel's own terms."""
    if panel.check(solution):
        return False
    if panel.unique == "regions":
        return all(panel.regions(line) == panel.regions(solution) for line in baseline.solutions(panel))
    return baseline.count(panel, 2) == 1


def false_claims(item: Item) -> Iterator[str]:
    """Yield each claim of the certificate that trying every line shows to be false."""
    panel, solution, certificate = item.puzzle, item.solution, item.certificate
    held = {point(clue.at) for clue in panel.clues}
    lattice = [point(name) for name in panel.geometry.names]
    if not is_only_solution(panel, solution):
        yield "not unique"
    if certificate.get("all_dots") and not held >= {lattice[node] for node in panel.geometry.border}:
        yield "a node has no dot"
    if certificate.get("fill") and not panel.board.missing and len(panel.symbols) < len(panel.geometry.cells):
        yield "a cell is empty"
    units: Iterable[Sequence[int]] = removable(panel, solution)
    if certificate["minimal"] == "irredundant-orbits":
        if certificate["pattern"] not in patterns(panel):
            yield "no such pattern"
        image, points = images(panel)[certificate["pattern"]], [point(clue.at) for clue in panel.clues]
        units = [[at for at, other in enumerate(points) if other in (own, image(*own))] for own in points]
    excused = {*certificate.get("fixed", ()), *(clue for unit in certificate.get("easing", ()) for clue in unit)}
    for unit in units:
        if excused.isdisjoint(unit) and is_only_solution(without(panel, unit), solution):
            yield f"spare: {unit}"


def series_flaws(items: Sequence[Item]) -> Iterator[str]:
    """Yield each way in which these panels are not one series."""
    series = [item.puzzle.extras["series"] for item in items]
    if series != [{"name": series[0]["name"], "position": position} for position in range(1, len(items) + 1)]:
        yield "the names or positions are wrong"
    for before, after in pairwise(items):
        one, other = before.puzzle, after.puzzle
        if (one.board, one.starts, one.ends, one.symmetry) != (other.board, other.starts, other.ends, other.symmetry):
            yield "another board"
        if len({clue.at for clue in set(one.clues) ^ set(other.clues)}) > 2:
            yield "over two changes"
        if not other.check(before.solution):
            yield "the answer before still works"
