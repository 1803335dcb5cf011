"""Planting eliminators, each with a victim of another kind."""

from __future__ import annotations

import math
from collections.abc import Sequence

from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.symbols.eliminators import Eliminator

from ..draft import Draft, Route
from ..planter import TRIES, Planter, Setting
from ..sketch import Materials, Sketch


class EliminatorPlanter(Planter):
    clue = Eliminator
    acts_on_others = True

    def conflict(self, kinds: Sequence[Planter], colors: int | None, on_grid: bool) -> str:
        if any(kind.has_victims or kind.has_lone_victims for kind in kinds):
            return ""
        return "eliminators need something to remove; add dots, squares, stars, triangles or pieces"

    def plant(self, draft: Draft, setting: Setting) -> bool:
        can_have_decoy = any(kind.pins_line for kind in setting.kinds) and any(
            kind.has_victims for kind in setting.kinds
        )
        return plant_with_decoy(draft, setting) if can_have_decoy else plant_without_decoy(draft, setting)

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        return math.inf

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Put it there if the panel has no other. The search then gives it something to remove."""
        if not any(clue.removes_faults for clue in sketch.clues.values()):
            sketch.clues[spot] = Eliminator(sketch.place(spot))
        return spot in sketch.clues

    def partners(self, sketch: Sketch, spot: int) -> list[int]:
        """Return the dots that the line misses, and the symbols of its region: any of those may be its victim."""
        missed = [at for at, clue in sketch.clues.items() if clue.home == "track" and at not in sketch.route.covered]
        return [*missed, *sketch.symbols_with(spot)]


def plant_with_decoy(draft: Draft, setting: Setting) -> bool:
    """Place one or two eliminators, and return whether that worked.

    Each has a victim that is wrong for the line and right for a decoy.
    """
    stream, line = draft.stream, draft.line
    wanted = 2 if len(line.region_of) >= 25 and stream.chance(0.3) else 1
    for attempt in range(TRIES):
        rope, flipped = draft.rope(), list[int]()
        # An eliminator forgives any one slip in its region, so every other clue there must be doubled.
        rank = {index: max(3, len(cells)) * (1 + 2 * stream.fraction()) for index, cells in enumerate(line.regions)}
        for cell in sorted(draft.free_cells(line.region_of), key=lambda cell: rank[line.region_of[cell]]):
            if len(line.regions[line.region_of[cell]]) < 2:
                continue
            if len(flipped) < (wanted if attempt < TRIES // 2 else 1) and rope.flip(cell):
                flipped.append(cell)
        decoy = Route(draft.frame, rope.path())
        clues: list[Clue] = []
        for cell in flipped:
            choices = [
                found for kind in stream.shuffled(setting.kinds) for found in kind.victims(draft, decoy, cell, setting)
            ]
            for home, victim in choices[:1]:
                taken = {clue.at for clue in (*clues, *victim)}
                room = [c for c in draft.free_cells(line.regions[line.region_of[home]]) if draft.place(c) not in taken]
                if room:
                    clues += [*victim, Eliminator(draft.place(room[0]))]
        if clues and draft.try_adding(clues, (Eliminator.kind, decoy)):
            return True
    return False


def plant_without_decoy(draft: Draft, setting: Setting) -> bool:
    """Place one eliminator with no decoy, and return whether that worked.

    Next to a decoy lie too many other lines for symbols that judge regions to rule out.
    """
    stream, kinds = draft.stream, [kind for kind in setting.kinds if kind.has_lone_victims]
    for cells in sorted(draft.line.regions, key=lambda cells: len(cells) * (1 + 2 * stream.fraction())):
        homes = draft.free_cells(cells)
        victims = stream.choice(kinds).lone_victims(draft, cells, homes, setting)
        if victims and draft.try_adding([*victims, Eliminator(draft.place(homes.pop()))]):
            return True
    return False
