"""What the generator needs to know of one kind of clue."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.solvers.budget import Budget

from ..stream import Stream
from .draft import Draft, Route
from .lines.line_set import LineSet
from .lines.selections import Selections
from .sketch import Clues, Materials, Sketch

TRIES = 12  # at placing a clue together with its decoy

# Given a free cell and a random fraction, it may put a symbol there, and returns whether the cell is dealt with.
CellFiller: TypeAlias = Callable[[int, float], bool]


class Setting(NamedTuple):
    """What all kinds share while one draft is given its clues."""

    kinds: Sequence[Planter]
    palette: Sequence[str]
    colors: Mapping[int, str]  # by cell, the same throughout a region; empty if no kind takes colors
    color_count: int | None  # that was asked for
    extra_symbols: int  # how many strong symbols there may be beyond the first
    near: Sequence[int] = ()  # for a near miss: the free cells beside its own, in random order


class Planter:
    """Places one kind of clue. Each method is a stage of generating or repairing, and by default does nothing."""

    clue: type[Clue]
    pins_line = False  # whether enough of them can force any line
    fills = False  # whether it is put wherever it holds, and then pruned
    acts_on_others = False  # whether it means nothing without other symbols
    dependent_kinds: tuple[str, ...] = ()  # the kinds that cannot stay once all of this one are gone
    allows_inner_start = True
    has_victims = has_lone_victims = False  # whether the methods of those names give any
    is_slow_to_sift = False  # whether `sift` has to judge lines or regions one by one
    has_slow_test = False  # whether `sift_slowly` does anything
    steps_per_cell = 20  # of the design search, after which a fresh line is the better bet
    redealt_share = 0.0  # of the changes to a dealt clue, which give it another value in the same place
    sifting_cost = 40  # in propagations for each clue, so that a budget tracks the time
    share_alone = 0.5  # about how many clues for each cell make a line unique, if all are of this kind
    cells_needed = 1
    share = math.inf  # its clues for each break in the keeping order; with infinity they are pruned last

    def __eq__(self, other: object) -> bool:
        """Compare by kind, since a worker has copies of the planters that a request names."""
        return isinstance(other, Planter) and other.clue is self.clue

    def __hash__(self) -> int:
        return hash(self.clue.kind)

    @property
    def name(self) -> str:
        """Return the kind's name in `--symbols`."""
        return f"{self.clue.kind}s"

    @property
    def unneeded(self) -> str:
        """Return the reason to give for an attempt that turned out not to need this kind."""
        return f"the {self.name} were not needed; try a larger size or fewer kinds"

    @property
    def takes_colors(self) -> bool:
        """Return whether its clues take their colors from the palette."""
        return self.clue.usual_color is None

    def conflict(self, kinds: Sequence[Planter], colors: int | None, on_grid: bool) -> str:
        """Return why it cannot be asked for with these kinds and colors on such a board, or ""."""
        return f"{self.name} need a grid" if self.clue.needs_grid and not on_grid else ""

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Place the few that need room, before any kind fills the board. Return False if there is no place."""
        return True

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        """Return sets of clues that the line keeps and the decoy, which goes round the cell the other way, breaks."""
        return []

    def victims(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> Iterator[tuple[int, list[Clue]]]:
        """Yield sets of clues that such a decoy keeps and the line breaks once, each after a cell of their region."""
        return iter(())

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        """Return symbols that give a region one fault. Their cells are popped from `homes`, but never the last."""
        return []

    def cell_filler(self, draft: Draft, setting: Setting) -> CellFiller | None:
        """Return the function that puts its symbols in free cells, or None if it does not fill cells."""
        return None

    def fill_track(self, draft: Draft, taken: set[int]) -> None:
        """Put a clue on each node or edge where it holds, and that is not taken."""

    def at_random(self, draft: Draft, setting: Setting, taken: set[int]) -> Iterator[tuple[int, Clue]]:
        """For a kind of plain panels: yield a clue that holds for each spot that is not taken when its turn comes."""
        raise NotImplementedError

    def finish_alone(self, draft: Draft, budget: Budget) -> None:
        """Adjust the draft to make its line unique, when this is the only kind."""

    def stake(self, draft: Draft, cell: int) -> set[int]:
        """Return the spots of some of its clues that keep the line from going round this cell the other way."""
        return set()

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        """Return, by spot, single clues that seem to hold for the route. The spot may prove to be taken."""
        return {}

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Any, int], bool]:
        """Return a test of whether the route seems to break one of the `addable` clues, given with its spot."""
        return lambda clue, spot: False

    # The rest is for the search that designs panels.

    def sift(self, lines: LineSet, own: Clues, clues: Clues, among: int) -> int:
        """Return those of these lines that keep the rule of `own`, the clues of this kind; or that may do so."""
        return among

    def allowed_by(self, lines: Selections, spot: int, clue: Any) -> int:
        """For a built-in kind that uses no region: return the single lines that keep this clue, put on this spot."""
        raise NotImplementedError

    def sift_slowly(self, lines: LineSet, clues: Clues, among: int) -> int:
        """Return those of the lines that `sift` let through which do keep the rule."""
        return among

    def dealt_share(self, materials: Materials) -> float:
        """Return how many random clues, for each cell, are likeliest to leave one line."""
        return self.share_alone

    def is_dealt_on(self, geometry: Geometry, spot: int) -> bool:
        return geometry.is_cell(spot)

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        """Return a random clue for each place."""
        raise NotImplementedError

    def region_sizes(self, materials: Materials) -> range:
        """Return the sizes beyond which regions make a line too awkward to try, or an empty range if any will do."""
        return range(0)

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        """Return how hard it looks for this kind alone to keep the line from going round those cells the other way."""
        return 0

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Put a clue that holds on this free spot, with any others that it needs. Return False if none would hold."""
        return False

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        """Put a clue that does not hold on this free spot, for an eliminator. Return False if it cannot."""
        return False

    def partners(self, sketch: Sketch, spot: int) -> list[int]:
        """Return the spots of the clues that would no longer hold without this one: by default, its star."""
        color, is_symbol = sketch.clues[spot].color, self.clue.home == "cell"
        symbols = sketch.symbols_with(spot).items() if is_symbol else ()
        return [cell for cell, other in symbols if other.pairs_by_color and other.color == color]


def needs_full_check(draft: Draft, setting: Setting) -> bool:
    """Return whether a symbol that holds for the line could still spoil it: as a star's mate, or as a further fault."""
    could_pair = any(kind.clue.usual_color in setting.palette and kind.clue.home == "cell" for kind in setting.kinds)
    return bool(draft.frame.clues) or could_pair or any(kind.clue.removes_faults for kind in setting.kinds)


def free_sides(draft: Draft, cell: int) -> list[int]:
    """Return the cell's edges that have no start or end."""
    tips = {*draft.frame.start_spots, *draft.frame.end_spots}
    return [edge for edge in draft.geometry.sides[cell] if edge not in tips]
