"""The clues that can be added to a panel one at a time: dots, breaks, triangles and squares."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Break, Dot, Panel, Square, Triangle
from puzzlesmith.puzzles.witness.clues import Clue

from ..additions import Additions
from ..stream import Stream
from .draft import Course


def course_of(panel: Panel, answer: Answer) -> Course:
    drawing = panel._drawing(answer)
    assert drawing
    return Course(panel, drawing.path)


def square_colors(panel: Panel, course: Course) -> dict[int, str]:
    """By region."""
    squares = ((cell, symbol) for cell, symbol in panel._marks.symbols.items() if isinstance(symbol, Square))
    return {course.region_of[cell]: square.color for cell, square in squares if cell in course.region_of}


def propose(panel: Panel, solution: Answer, stream: Stream) -> list[Clue]:
    geometry, marks, course = panel._geometry, panel._marks, course_of(panel, solution)
    names, colors = geometry.names, square_colors(panel, course)
    # A dot at the fringe of a hole would change the regions, and a mark on a tip is hard to see.
    taken = {*marks.dots, *marks.breaks, *geometry.missing, *geometry.fringe, *course.drawing.path[:1]}
    tips = {*panel._start_spots, *panel._end_spots}
    clues: list[Clue] = [Dot(names[spot]) for spot in sorted(course.covered - taken)]
    clues += [Break(names[edge]) for edge in geometry.edges if edge not in taken and edge not in course.covered]
    for cell, region in course.region_of.items():
        if cell not in marks.symbols:
            clues += [Triangle(names[cell], count)] if (count := course.drawn_sides(cell)) else []
            own = [colors[region]] if region in colors else sorted(set(colors.values()))
            clues += [Square(names[cell], color) for color in own]
    shown = {clue.kind for clue in panel.clues}
    return sorted(stream.shuffled(clues), key=lambda clue: (geometry.spot[clue.at] in tips, clue.kind not in shown))


def against(panel: Panel, clues: Sequence[Clue]) -> Callable[[Answer], list[int]]:
    def broken_by(answer: Answer) -> list[int]:
        course = course_of(panel, answer)
        colors = square_colors(panel, course)

        def is_broken(clue: Clue) -> bool:
            spot = panel._geometry.spot[clue.at]
            if isinstance(clue, Square):
                return colors.get(course.region_of[spot], clue.color) != clue.color
            if isinstance(clue, Triangle):
                return course.drawn_sides(spot) != clue.count
            return (spot in course.covered) == isinstance(clue, Break)

        return [position for position, clue in enumerate(clues) if is_broken(clue)]

    return broken_by


ADDITIONS = Additions(propose, against)
