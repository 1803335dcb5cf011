"""Drawing clues that are true of a grid's answer, and that a setter would think worth printing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeAlias

from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.riddle.grid.fingerprints import canonical
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_kinds import COMPARISONS, MATCHES
from puzzlesmith.puzzles.riddle.kinds import KINDS

from ...stream import Stream

# How often each kind is drawn, before pruning. Those that say little survive pruning least.
WEIGHTS = {
    "same_pad": 4.0,
    "different_pad": 3.5,
    "either": 4,
    "neither": 2.5,
    "pairs": 3,
    "all_different": 1.2,
    "less_than": 4.0,
    "less_by": 5,
    "just_before": 2,
    "apart": 1,
    "adjacent": 2.5,
    "not_adjacent": 0.6,
    "between": 1.2,
    "at_end": 0.8,
    "odd": 0.5,
    "even": 0.5,
    "if_then": 0.5,
    "or": 0.4,
}
Comparisons: TypeAlias = Callable[[str], Collection[str]]  # the kinds that a category, or "" for the row, may have


class TrueClues:
    """Draws at random. An *axis* is a category or the row, by its position; `at[axis][pad]` is its entry there."""

    def __init__(self, grid: LogicGrid, pad_of: Mapping[str, int], comparisons: Comparisons, stream: Stream) -> None:
        self.grid, self.pad_of, self.stream, self.size = grid, pad_of, stream, len(grid.layout)
        self.at = [sorted(axis.entries, key=pad_of.__getitem__) for axis in grid.axes.values()]
        self.axes, self.lists = range(len(self.at)), range(len(grid.blocks))
        ordered = [(index, name) for index, (name, axis) in enumerate(grid.axes.items()) if axis.scale.values]
        self.orders = {
            kind: [each for each in ordered if kind in comparisons(each[1])] for kind in (*COMPARISONS, *KINDS)
        }

    def can_draw(self, kind: str) -> bool:
        if kind in MATCHES:
            return self.size >= 3 or kind in ("same_pad", "different_pad") or (kind == "pairs" and len(self.axes) > 2)
        if kind in ("if_then", "or"):
            return self.size >= 3
        fits = (
            self.size % 2 == 1
            if kind == "center"
            else self.size >= 3 or kind in ("less_than", "west_of", "directly_west_of")
        )
        return fits and bool(self.orders.get(kind))

    def draw(self, kind: str, near: Sequence[str] = ()) -> Clue | None:
        """Return a true clue of this kind, about one of the `near` entries if it can be; or None if the draw fails."""
        entry = self.stream.choice(near) if near else self.entry(self.lists, self.stream.below(self.size))
        axis, pad = self.grid.axis_index[entry], self.pad_of[entry]
        if kind in (*MATCHES, "same_row"):
            return self.match(kind, axis, pad)
        if kind in ("if_then", "or"):
            return self.connective(kind, axis, pad)
        return self.comparison(kind, axis, pad)

    def entry(self, axes: Sequence[int], pad: int) -> str:
        return self.at[self.stream.choice(axes)][pad]

    def other_pads(self, pad: int) -> list[int]:
        return self.stream.shuffled(other for other in range(self.size) if other != pad)

    def match(self, kind: str, axis: int, pad: int) -> Clue | None:
        stream, own = self.stream, self.at[axis][pad]
        others, (second, *rest) = [each for each in self.axes if each != axis], self.other_pads(pad)
        match kind:
            case "same_pad" | "different_pad" | "same_row":
                return Clue(kind, (own, self.entry(others, pad if kind == "same_pad" else second)))
            case "either":
                one = stream.choice(others)
                options = self.at[one][pad], self.entry([one] if stream.chance(0.35) else others, second)
                return Clue(kind, (own, *stream.shuffled(options)))
            case "neither":
                return Clue(kind, (own, self.entry(others, second), self.entry(others, rest[0])))
            case "pairs":
                partner = stream.choice(self.axes if len(self.axes) > 2 else [axis])
                remaining = [each for each in others if each != partner]
                these, those = (
                    (own, self.at[partner][second]),
                    (self.entry(remaining, pad), self.entry(remaining, second)),
                )
                is_trivial = self.size == 2 and (partner == axis or len({self.grid.axis_index[e] for e in those}) == 1)
                return None if is_trivial else Clue(kind, (*stream.shuffled(these), *stream.shuffled(those)))
        # No category is named more often than it must be, since entries of one list differ anyway.
        pads = [pad, second, *rest][: stream.choice((3, 3, min(4, self.size), min(5, self.size)))]
        axes = [axis, *stream.shuffled(others)] * len(pads)
        return Clue(kind, tuple(stream.shuffled(self.at[one][where] for one, where in zip(axes, pads, strict=False))))

    def connective(self, kind: str, axis: int, pad: int) -> Clue | None:
        """Return "if … then" or "or" of two matches that share no entry."""
        truths = self.stream.choice(
            ((True, True), (False, False)) if kind == "if_then" else ((True, False), (False, True))
        )
        anchors = (axis, pad), (self.stream.choice(self.lists), self.other_pads(pad)[0])
        drawn = (
            self.match("same_pad" if holds else "different_pad", *at) for holds, at in zip(truths, anchors, strict=True)
        )
        parts = tuple(Clue("same_pad", each.of) for each in drawn if each)
        return Clue(kind, clues=parts) if len({*parts[0].of, *parts[1].of}) == 4 else None

    def comparison(self, kind: str, axis: int, pad: int) -> Clue | None:
        order, category = self.stream.choice(self.orders[kind])
        axes, line = [each for each in self.lists if each != order], self.grid.axes[category]
        pads, values = [self.pad_of[entry] for entry in line.entries], line.scale.values
        assert values
        index, by = pads.index(pad), None
        if kind in ("less_by", "apart"):
            low, high = sorted((index, pads.index(self.other_pads(pad)[0])))
            by = values[high] - values[low]
        arity = COMPARISONS[kind].most if kind in COMPARISONS else KINDS[kind].arity
        probe = Clue(kind, (line.entries[0],) * arity, category=category, by=by)
        rows = [row for row in self.grid.table_of(probe) if index in row and len(set(row)) == arity]
        if not rows:
            return None
        of = (
            self.entry([axis] if own == index and axis != order else axes, pads[own])
            for own in self.stream.choice(rows)
        )
        return (
            canonical(Clue(kind, tuple(of), category=category, by=by)) if kind in COMPARISONS else Clue(kind, tuple(of))
        )
