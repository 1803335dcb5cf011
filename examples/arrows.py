"""A panel symbol of your own: the line crosses exactly so many edges in the arrow's direction.

PYTHONPATH=examples PUZZLESMITH_SYMBOLS=arrows puzzlesmith generate witness --symbols arrows -o arrows.jsonl
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.witness import Grid, LineLiterals, LineView, Symbol, register_symbol

# Each direction's step on the lattice, its angle in a picture, and its sign in a terminal.
DIRECTIONS = {"right": (1, 0, 0, "→"), "down": (0, 1, 90, "↓"), "left": (-1, 0, 180, "←"), "up": (0, -1, 270, "↑")}
COUNTS = (1, 2, 3)


@register_symbol
@dataclass(frozen=True)
class Arrow(Symbol):
    """In a record, {"kind": "arrow", "at": "1,1", "direction": "up", "count": 2}; in the text form, arrow(up,2)."""

    kind = "arrow"
    rule = "The line must cross as many edges in an arrow's direction as the arrow has heads."

    direction: str
    count: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction not in DIRECTIONS or self.count not in COUNTS:
            raise PuzzleError(f"an arrow points {' or '.join(DIRECTIONS)}, and has 1 to {COUNTS[-1]} heads")

    def edges(self, board: Grid) -> list[str]:
        """Return the edges between its cell and the side of the board that it points to."""
        (x, y), (dx, dy, *_) = self.point, DIRECTIONS[self.direction]
        ahead = ((x + dx * step, y + dy * step) for step in range(1, max(board.columns, board.rows), 2))
        return [f"{x},{y}" for x, y in ahead if 0 <= x < board.columns and 0 <= y < board.rows]

    def holds(self, line: LineView) -> bool:
        return sum(map(line.covers, self.edges(line.board))) == self.count

    def clauses(self, line: LineLiterals) -> list[list[int]]:
        return [[line.exactly(self.count, map(line.covers, self.edges(line.board)))]]

    @classmethod
    def candidates(cls, board: Grid, at: str) -> Iterator[Arrow]:
        return (cls(at, direction, count) for direction in DIRECTIONS for count in COUNTS)

    def glyph(self) -> str:
        heads = "".join(f"M{11 - 13 * head} -13l13 13l-13 13" for head in range(self.count))
        pen = 'fill="none" stroke="currentColor" stroke-width="6" stroke-linecap="round" stroke-linejoin="round"'
        return f'<path d="M-25 0H23{heads}" {pen} transform="rotate({DIRECTIONS[self.direction][2]})"/>'

    def sign(self) -> str:
        return DIRECTIONS[self.direction][3] * self.count
