"""Growing the tiled regions of a unique panel of pieces.

Few sets of pieces leave one line on a large board, and those that the search finds keep close to the border. From one
of them, a region can often be made a piece larger and still leave one line.
"""

from __future__ import annotations

from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.puzzles.witness.patterns import is_own_image
from puzzlesmith.solvers.witness.rivals import other_lines

from ..draft import Route
from ..sketch import Clues, Sketch
from ..symbols.tiles import lay_pieces, tiled_area, tiles_among
from .search import ENCODING_COST, Search

PROOFS_PER_CELL = 1  # that it may try
PROPOSALS_PER_PROOF = 8


def grow(search: Search) -> None:
    """Enlarge regions until the pieces cover what the brief asks, or the tries run out. The panel stays unique."""
    lines, clues, line = search.lines, search.clues, search.lines.lines[search.guide]
    proofs = PROOFS_PER_CELL * len(lines.cells)
    for _ in range(PROPOSALS_PER_PROOF * proofs):
        if not proofs or tiled_area(clues) >= search.brief.least_tiled:
            break
        if proposal := enlarged(search, clues, line):
            new_line, sketch = proposal
            panel, answer = search.panel_of(sketch.clues), answer_of(lines.geometry, sketch.route.path)
            if search.brief.allows(sketch.route.path) and not panel.find_faults(answer):
                proofs -= 1
                search.budget.spend(ENCODING_COST * len(lines.geometry.names))
                if not other_lines(panel, answer, 1, search.budget):
                    clues, line = sketch.clues, new_line
    lines.add([line])
    search.follow(lines.number_of(line))
    search.adopt(clues)


def enlarged(search: Search, clues: Clues, line: int) -> tuple[int, Sketch] | None:
    """Return the line pushed out round a few more cells of one tiled region, and a sketch with that region cut anew."""
    packing, stream, across = search.lines.packing, search.stream, search.lines.geometry.across
    route, tiles = Route(search.brief.frame, packing.unpack(line)), tiles_among(clues)
    home = min(stream.shuffled(tiles)[:2], key=lambda cell: area_of(tiles[cell].shape))
    cells, added = route.regions[route.region_of[home]], list[int]()
    for _ in range(stream.between(1, search.brief.materials.pieces.largest)):
        beside = sorted({other for cell in added[-1:] or cells for _, other in across[cell]}.difference(cells, added))
        if not (flips := list(packing.flips(line, beside))):
            break
        cell, line = stream.choice(flips)
        added.append(cell)
    sketch = search.sketch(clues)
    sketch.route = Route(route.frame, packing.unpack(line))
    # The farther from the border a piece's symbol is, the fewer ways there are to reach it.
    first_homes = [] if search.image else [cell for cell in added[-1:] if sketch.is_free(cell)]
    if not added or not lay_pieces(sketch, home, sketch.region(home), first_homes):
        return None
    return (line, sketch) if not search.image or is_own_image(sketch.clues, search.image) else None
