"""The rules for dots, triangles, squares, stars and eliminators, as sums."""

from __future__ import annotations

from typing import Any

from puzzlesmith.puzzles.witness import Dot, Eliminator, Negative, Piece, Square, Star, Triangle
from puzzlesmith.puzzles.witness.clues import Symbol

from .forest import Forest


class Symbols:
    """By spot: `stays` is true unless the clue is eliminated, and `faulty` if it is a listed fault."""

    def __init__(self, forest: Forest) -> None:
        self.forest, self.circuit, self.model = forest, forest.circuit, forest.model
        panel = self.panel = self.circuit.panel
        self.symbols = {cell: s for cell, s in panel._marks.symbols.items() if cell not in forest.geometry.outside}
        self.clues: dict[int, Dot | Symbol] = {**panel._marks.dots, **self.symbols}
        self.eliminators = [cell for cell, symbol in self.symbols.items() if isinstance(symbol, Eliminator)]
        self.stays: dict[int, Any] = {spot: self.model.new_bool_var("") for spot in self.clues}
        for spot, clue in self.clues.items():
            is_blank = isinstance(clue, Piece | Negative) and not clue.shape
            if not self.eliminators or isinstance(clue, Eliminator) or is_blank:
                self.model.add(self.stays[spot] == (not isinstance(clue, Eliminator)))
        self.faulty: dict[int, Any] = {}
        self.add_dots_and_triangles()
        self.add_squares()
        self.add_stars()
        self.add_eliminators()

    def differs(self, total: Any, value: int) -> Any:
        result = self.model.new_bool_var("")
        self.model.add(total != value).only_enforce_if(result)
        self.model.add(total == value).only_enforce_if(~result)
        return result

    def add_dots_and_triangles(self) -> None:
        circuit, mirror = self.circuit, self.panel._mirror
        for spot, clue in self.clues.items():
            if isinstance(clue, Dot):
                self.faulty[spot] = ~circuit.covered[spot]
                if mirror and self.panel.rules.dot_colors and clue.color in ("blue", "yellow"):
                    self.model.add(circuit.own[spot if clue.color == "yellow" else mirror[spot]] == 0)
            elif isinstance(clue, Triangle):
                drawn = sum(circuit.covered[edge] for edge in self.forest.geometry.sides[spot])
                self.faulty[spot] = self.differs(drawn, clue.count)
        for spot, faulty in self.faulty.items():
            self.model.add_implication(faulty, ~self.stays[spot])

    def add_squares(self) -> None:
        squares = {cell: symbol.color for cell, symbol in self.symbols.items() if isinstance(symbol, Square)}
        colors = sorted(set(squares.values()))
        tint = self.forest.spread(len(colors)) if len(colors) > 1 else {}
        for cell, color in squares.items():
            if tint:
                self.model.add(tint[cell] == colors.index(color)).only_enforce_if(self.stays[cell])
            if self.eliminators:
                foes = [self.forest.same(cell, other) for other in squares if squares[other] != color]
                self.faulty[cell] = self.circuit.any_of(foes)

    def add_stars(self) -> None:
        ghosts = self.panel.rules.eliminated_are_mates
        for cell, star in self.symbols.items():
            if isinstance(star, Star):
                self.forest.whole_region(cell)
                alike = {c: s for c, s in self.symbols.items() if s.color == star.color and c != cell}
                near = {other: self.forest.same(cell, other) for other in alike}
                mates = [
                    near[c] if ghosts and not isinstance(s, Star) else self.circuit.all_of([near[c], self.stays[c]])
                    for c, s in alike.items()
                ]
                self.model.add(sum(mates) == 1).only_enforce_if(self.stays[cell])
                if self.eliminators:
                    self.faulty[cell] = self.differs(sum(near.values()), 1)

    def add_eliminators(self) -> None:
        """Whether pieces are a fault is left open here; the rules checker settles it."""
        model, forest, circuit = self.model, self.forest, self.circuit
        tiles = [c for c, s in self.symbols.items() if isinstance(s, Piece | Negative) and s.shape]
        for cell in tiles if self.eliminators else ():
            self.faulty[cell] = circuit.any_of([circuit.all_of([forest.same(cell, t), ~self.stays[t]]) for t in tiles])
        for spot, faulty in self.faulty.items() if self.eliminators else ():
            model.add_bool_or([self.stays[spot], faulty])
            model.add_bool_or([self.stays[spot], *(forest.same(cell, spot) for cell in self.eliminators)])
        for cell in self.eliminators:
            forest.whole_region(cell)
            pairs = model.new_int_var(0, len(self.eliminators) // 2 * self.panel.rules.eliminators_cancel, "")
            taken = [circuit.all_of([forest.same(cell, spot), ~self.stays[spot]]) for spot in self.faulty]
            model.add(sum(taken) + 2 * pairs == sum(forest.same(cell, other) for other in self.eliminators))
            for spot, faulty in self.faulty.items():
                model.add(pairs == 0).only_enforce_if([forest.same(cell, spot), faulty, self.stays[spot]])
