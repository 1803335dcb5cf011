"""A request for panels."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from puzzlesmith.puzzles.witness import Grid, Panel, Rules
from puzzlesmith.puzzles.witness.boards import Board, geometry_of
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from .brief import Counts
from .draft import Supply
from .piece_sets import PieceSet
from .planter import Planter


@dataclass(frozen=True)
class Request:
    """The checked options for panels. A style fills in some of those that are empty, anew for each panel."""

    board: Board
    symmetry: str | None = None
    kinds: tuple[Planter, ...] = ()  # empty for a mix of the generator's choosing
    colors: int | None = None
    rules: Rules = Rules()  # noqa: RUF009 (it is frozen)
    frame: Panel | None = None  # the setter's part of the panel
    line: Path | None = None  # the setter's
    length: float | None = None
    turns: float | None = None
    streets: int = 0  # if its board is to be drawn anew, a Voronoi map of so many cells
    starts: tuple[str, ...] = ()  # a word or a place for each
    ends: tuple[str, ...] = ()
    pattern: str | None = None  # as the option has it
    by_orbits: bool = True  # whether a pattern may leave spare clues, so long as it leaves no spare orbit
    fill: bool = False
    all_dots: bool = False
    counts: Counts = ()
    mixed_in: tuple[Planter, ...] = ()  # kinds that every mix must have
    palette: tuple[str, ...] = ()
    dot_colors: tuple[str, ...] = ()
    pieces: PieceSet | None = None
    holes: frozenset[int] = frozenset()  # the cells that an outline encloses and leaves out
    unique: str | None = None
    grade: str | None = None
    style: str = "free"
    favors_nodes: bool = False  # for dots
    least_tiled: int = 0  # cells that the pieces should cover between them
    in_series: bool = False
    may_go_straight: bool = False  # whether its line need not wander
    optional_kinds: tuple[Planter, ...] = ()  # of `kinds`, which a panel may do without

    @property
    def cell_count(self) -> int:
        return len(geometry_of(self.board).cells)

    @property
    def has_layout(self) -> bool:
        """Whether it says where the clues go, or how many there are. Only the design search can aim at that."""
        return self.pattern not in (None, "none") or self.fill or self.all_dots or bool(self.counts)

    @property
    def supply(self) -> Supply:
        return Supply(self.palette, self.dot_colors, self.pieces, self.holes, self.favors_nodes)

    def __str__(self) -> str:
        size = f"{self.board.width}x{self.board.height} " if isinstance(self.board, Grid) else ""
        size = f"{self.streets}-cell " if self.streets else size
        needs = ", ".join(kind.name for kind in self.kinds) or "two kinds of clue (--symbols can ask for just one)"
        colors = f" in {self.colors} colors" if self.colors else ""
        needs = f" that needs {needs}{colors}" if self.kinds or not self.has_layout else ""
        return f"{size}panel with one solution{needs}"

    def frame_with(self, starts: list[int], ends: list[int]) -> Panel:
        """Return the panel before any clue is added, with these tips."""
        places = geometry_of(self.board).places
        if not self.frame:
            return empty_panel(
                self.board, places(starts), places(ends), self.symmetry, self.rules, self.unique or "line"
            )
        own = self.frame
        new_starts, new_ends = places(set(starts) - set(own.start_spots)), places(set(ends) - set(own.end_spots))
        frame = (
            own.with_changes(starts=own.starts + new_starts, ends=own.ends + new_ends)
            if new_starts or new_ends
            else own
        )
        return frame.with_unique(self.unique or own.unique)

    def frame_for(self, path: Path) -> Panel:
        """Return the panel before any clue is added, with a start and an end for each of its lines."""
        mirror = mirror_table(self.board, self.symmetry) if self.symmetry else None
        starts, ends = ([tip, mirror[tip]] if mirror else [tip] for tip in (path[0], path[-1]))
        return self.frame_with(sorted(set(starts)), sorted(set(ends)))


@lru_cache(maxsize=1024)
def empty_panel(
    board: Board, starts: tuple[str, ...], ends: tuple[str, ...], symmetry: str | None, rules: Rules, unique: str
) -> Panel:
    """Return a panel without clues. It is cached, since many attempts share one."""
    return Panel(board, starts, ends, (), symmetry, rules, unique=unique)
