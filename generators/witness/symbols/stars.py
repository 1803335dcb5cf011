"""Planting stars. Where they stand alone no clue can be added, so they are moved about within their regions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from itertools import islice

from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.line import answer_of, path_of
from puzzlesmith.puzzles.witness.symbols.stars import Star
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.encoding import sat_solutions
from puzzlesmith.solvers.witness.encoding import PanelEncoding

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.line_set import LineSet
from ..planter import Planter, Setting
from ..sketch import Clues, Materials, Sketch

star_at = lru_cache(maxsize=8192)(Star)  # the generator would make millions
ROUNDS = 15
RIVALS_PER_ROUND = 8
SWAPS_PER_ROUND = 150
MAX_RECENT = 200


class StarPlanter(Planter):
    clue = Star
    has_lone_victims = True
    share_alone = 0.75
    steps_per_cell = 30
    cells_needed = 2

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Place pairs in colors that their region's squares lack, and in every color asked for if there is room."""
        line, stream, extra_symbols = draft.line, draft.stream, setting.extra_symbols
        squares = setting.colors if any(kind.fills and kind.takes_colors for kind in setting.kinds) else {}
        least = 1 if squares else setting.color_count or 1
        slots = [
            (cells, color) for cells in line.regions for color in setting.palette if color != squares.get(cells[0])
        ]
        wanted, used_colors = max(least, 1 + extra_symbols + stream.chance(0.5) * (extra_symbols > 0)), set[str]()
        # A pair in a vast region says little that a player, or the solver, can use.
        for cells, color in sorted(stream.shuffled(slots), key=lambda slot: len(slot[0]) > 30):
            if (
                wanted > (least - len(used_colors)) * (color in used_colors)
                and wanted
                and len(homes := draft.free_cells(cells)) >= 2
            ):
                if not used_colors:  # the first pair is sure to be needed if the line could go round one of them
                    homes.insert(0, homes.pop(homes.index(next(filter(line.can_flip, homes), homes[0]))))
                pair = [Star(draft.place(cell), color) for cell in homes[:2]]
                if draft.try_adding(pair):
                    wanted -= 1
                    used_colors.add(color)
        return any(isinstance(symbol, Star) for symbol in draft.marks.symbols.values())

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        others = sorted(set(setting.colors.values()) - {setting.colors[cells[0]]})
        return [Star(draft.place(homes.pop()), draft.stream.choice(others))] if len(homes) >= 2 and others else []

    def finish_alone(self, draft: Draft, budget: Budget) -> None:
        shuffle_stars(draft, budget)

    def stake(self, draft: Draft, cell: int) -> set[int]:
        return {cell} if type(draft.marks.symbols.get(cell)) is Star else set()

    def sift(self, lines: LineSet, own: Clues, clues: Clues, among: int) -> int:
        by_color: dict[str, list[int]] = {star.color: [] for star in own.values()}
        for cell, clue in clues.items():
            if clue.color in by_color and clue.home == "cell":
                by_color[clue.color].append(cell)
        for alike in map(frozenset, by_color.values()):
            among = among and among & pairing(lines, alike, alike.intersection(own))
        return among

    def region_sizes(self, materials: Materials) -> range:
        return range(2, 2 * len(materials.star_colors) + 4)

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        """Each such cell needs a star, and a region holds only a pair of each color."""
        most, flips = 2 * len(materials.star_colors), Counter(map(route.region_of.get, flippable))
        cost = 0.5 * sum(map(route.only_skirts, flippable))
        for index, cells in enumerate(route.regions):
            cost += max(0, flips[index] - min(most, len(cells) // 2 * 2)) + (len(cells) == 1)
            cost += 0.5 * max(0, len(cells) - most - 1)
        return cost

    def dealt_share(self, materials: Materials) -> float:
        return min(0.9, 0.5 + len(materials.star_colors) / 8)

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        """Deal them in pairs, and each color in turn."""
        colors = materials.star_colors
        dealt = stream.shuffled(colors[index // 2 % len(colors)] for index in range(len(places)))
        return list(map(star_at, places, dealt))

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Give it a color that one symbol of its region has; or one that none has, and then a star for a mate."""
        colors, homes = [symbol.color for symbol in sketch.symbols_with(spot).values()], sketch.homes(spot)
        for color in sketch.stream.shuffled(sketch.materials.star_colors):
            if colors.count(color) == 1 or (color not in colors and homes):
                cells = [spot] if color in colors else [spot, homes[0]]
                sketch.clues.update({cell: star_at(sketch.place(cell), color) for cell in cells})
                return True
        return False

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        colors = [symbol.color for symbol in sketch.symbols_with(spot).values()]
        if wrong := [color for color in sketch.materials.star_colors if colors.count(color) != 1]:
            sketch.clues[spot] = star_at(sketch.place(spot), sketch.stream.choice(wrong))
        return spot in sketch.clues


def pairing(lines: LineSet, alike: frozenset[int], stars: frozenset[int]) -> int:
    """Return the lines that leave each of these stars with exactly one of the other cells of its color."""
    if (found := lines.recent.get((alike, stars))) is None:
        found = lines.all
        for star in stars:
            row, once, twice = lines.same_region(star), 0, 0
            for other in alike:
                if other != star:
                    twice |= once & row[other]
                    once |= row[other]
            found &= once ^ twice
        if len(lines.recent) >= MAX_RECENT:
            lines.recent.clear()
        lines.recent[alike, stars] = found
    return found


def shuffle_stars(draft: Draft, budget: Budget) -> None:
    """Collect other lines from the solver, and swap cells until the stars rule out all that are known."""
    solutions, rivals = draft.frame.equal_answers(answer_of(draft.geometry, draft.line.path)), list[Route]()
    for _ in range(ROUNDS):
        panel = draft.panel()
        with closing(sat_solutions(PanelEncoding, panel, budget)) as found:
            fresh = list(islice((each for each in found if each not in solutions), RIVALS_PER_ROUND))
        paths = (path_of(draft.geometry, answer) for answer in fresh)
        rivals += [Route(draft.frame, path) for path in paths if isinstance(path, list)]
        if not fresh or not rule_out(draft, rivals, budget):
            return


def rule_out(draft: Draft, rivals: list[Route], budget: Budget) -> bool:
    """Swap stars within their regions, and return whether that rules out every rival.

    Such a swap never harms the line itself. One that lets more rivals in is undone.
    """
    symbols, line, stream = draft.marks.symbols, draft.line, draft.stream
    stars = {cell: symbol.color for cell, symbol in symbols.items() if isinstance(symbol, Star)}
    movable = [cell for cell in line.region_of if cell in stars or cell not in symbols]
    movable = [cell for cell in movable if cell not in draft.frame.marks.symbols]

    def count_valid_rivals(colors: dict[int, str]) -> int:
        """Return how many rivals satisfy stars of these colors in these cells."""
        budget.spend(50 * len(rivals))
        tallies = (Counter((each.region_of.get(c), color) for c, color in colors.items()) for each in rivals)
        return sum(set(tally.values()) == {2} for tally in tallies)

    left = count_valid_rivals(stars)
    for _ in range(SWAPS_PER_ROUND if movable else 0):
        a = stream.choice(movable)
        b = stream.choice([cell for cell in movable if line.region_of[cell] == line.region_of[a]])
        if left and stars.get(a) != stars.get(b):
            swapped = {{a: b, b: a}.get(cell, cell): color for cell, color in stars.items()}
            if (now := count_valid_rivals(swapped)) <= left:
                stars, left = swapped, now
    for cell in movable:
        symbols.pop(cell, None)
    symbols.update({cell: Star(draft.place(cell), stars[cell]) for cell in movable if cell in stars})
    return not left
