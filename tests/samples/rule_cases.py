"""Tiny panels for each rule, with lines to accept and lines to reject.

Run this file to write `examples/panel-rule-cases.json` again.

A line is its start and its moves: a capital goes to the next node, and a small letter half as far.
"""

import json
from pathlib import Path
from typing import NamedTuple

from puzzlesmith.puzzles import loads, to_record

EXPORT = Path(__file__).parents[2] / "examples" / "panel-rule-cases.json"
STEPS = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}


def panel(text):
    (found,) = loads(text)
    return found


def line(panel, moves):
    start, _, letters = moves.partition(" ")
    points = [tuple(map(int, start.split(",")))]
    for letter in letters:
        (x, y), (dx, dy), size = points[-1], STEPS[letter.lower()], 1 + letter.isupper()
        points.append(((x + size * dx) % panel.board.columns, y + size * dy))
    return tuple(f"{x},{y}" for x, y in points)


class Case(NamedTuple):
    rule: str
    text: str
    accept: list
    reject: dict  # a line, and its faults as "code place place; code place"

    @property
    def panel(self):
        return panel(self.text)


def case(rule, text, accept=(), reject=None):
    return Case(rule, text, list(accept), reject or {})


CASES = [
    case(
        "The line runs from a start to an end, and never touches itself.",
        """
        + - + - E
        | . | . |
        + - + - +
        | . | . |
        S - + - +
        """,
        ["0,4 UURR", "0,4 RRULLURR"],
        {
            "0,4 UUR": "line-end 2,0",
            "2,4 UUR": "line-start 2,4",
            "0,4 URULDRRU": "line-touches-itself 0,2 1,2 2,2",
        },
    ),
    case(
        "The line may run through starts and ends that it does not use.",
        """
        S - E - E
        | . | . |
        S - + - +
        """,
        ["0,2 URR", "0,0 R"],
    ),
    case(
        "A start that is also an end allows a line of no length.",
        """
        +  - E
        |  . |
        SE - +
        """,
        ["0,2", "0,2 RU"],
    ),
    case(
        "The line cannot use a break or a missing edge.",
        """
        + - + - E
        x . . . |
        S - + - +
        """,
        ["0,2 RRU"],
        {"0,2 URR": "line-on-break 0,1", "0,2 RUR": "line-on-missing-edge 2,1"},
    ),
    case(
        "Every dot is covered, on a node or an edge, visible or not. With one line, colors mean nothing.",
        """
        + - y - E
        i . | . |
        S - + o +
        """,
        ["0,2 URDRU"],
        {"0,2 URR": "dot-missed 3,2", "0,2 RRU": "dot-missed 2,0; dot-missed 0,1"},
    ),
    case(
        "All squares in a region have one color, the last region too.",
        """
        +   -    +   -    +   -    E
        | #black | #white | #black |
        S   -    +   -    +   -    +
        """,
        ["0,2 RURDRU", "0,2 URDRUR"],
        {"0,2 RURR": "squares-clash 3,1 5,1", "0,2 RRUR": "squares-clash 1,1 3,1"},
    ),
    case(
        "A star's region holds exactly two symbols of its color, of any kind.",
        """
        +  -   +  -   +   -    E
        | *red | #red | ^2:red |
        S  -   +  -   +   -    +
        """,
        ["0,2 RRUR"],
        {"0,2 RRRU": "star-crowded 1,1", "0,2 RURR": "star-alone 1,1; triangle-count 5,1"},
    ),
    case(
        "A triangle counts its cell's drawn edges.",
        """
        +  - +  - E
        | ^3 | ^1 |
        S  - +  - +
        | .  | .  |
        +  - +  - E
        """,
        ["0,2 URDDR"],
        {"0,2 URR": "triangle-count 1,1", "0,2 URDRD": "triangle-count 3,1"},
    ),
    case(
        "The pieces in a region tile it exactly, and may lie anywhere in it.",
        """
        +    -    + - E
        | [XX/X.] | . |
        +    -    + - +
        |    .    | . |
        S    -    + - +
        """,
        ["0,4 RURU"],
        {"0,4 UURR": "pieces-area 1,1", "0,4 RRULUR": "pieces-misfit 1,1"},
    ),
    case(
        "A tilted piece may turn, even when the corner of its box is empty.",
        """
        +    -     + - E
        | [.X/XX]~ | . |
        +    -     + - +
        |    .     | . |
        S    -     + - +
        """,
        ["0,4 RURU", "0,4 RRULUR", "0,4 URDRUU"],
        {"0,4 URUR": "pieces-area 1,1"},
    ),
    case(
        "No piece flips.",
        """
        +     -      + - + - E
        |     .      | . | . |
        +     -      + - + - +
        | [XXX/X..]~ | . | . |
        S     -      + - + - +
        """,
        ["0,4 URRUR"],
        {"0,4 UURDRRU": "pieces-misfit 1,3"},
    ),
    case(
        "A piece may be disconnected, and one with no squares is only a colored symbol.",
        """
        +   -   +  -  + - +  -   +   -    E
        | [X.X] | [X] | . | *red | []:red |
        S   -   +  -  + - +  -   +   -    +
        """,
        ["0,2 RRRURR"],
        {"0,2 RRRRUR": "pieces-area 1,1 3,1; star-alone 7,1"},
    ),
    case(
        "The line may not run through a piece.",
        """
        +    -    + - +
        | [XX/XX] | . |
        +    -    E - +
        |    .    | . |
        S    -    + - E
        """,
        ["0,4 RR"],
        {"0,4 RU": "pieces-misfit 1,1"},
    ),
    case(
        "Under windmill rules the line may run through a piece.",
        """
        rules: windmill
        +    -    + - +
        | [XX/XX] | . |
        +    -    E - +
        |    .    | . |
        S    -    + - +
        """,
        ["0,4 RU"],
    ),
    case(
        "An edge on which the line ends half-way parts no regions, but is drawn for dots and triangles.",
        """
        +  -   +    -    +
        | *red Eo ^1:red |
        S  -   +    -    E
        """,
        ["0,2 Ru"],
        {"0,2 RR": "dot-missed 2,1", "0,2 URDR": "star-alone 1,1; triangle-count 3,1"},
    ),
    case(
        "An edge on which the line starts half-way is drawn for pieces.",
        """
        +  -   + - E
        | [XX] S . |
        S  -   + - +
        """,
        ["0,2 RRU"],
        {"2,1 uR": "pieces-misfit 1,1"},
    ),
    case(
        "Symbols in a cell that is open to the outside are not judged, and it is no part of a region.",
        """
        +   .  +  -   + - E
        | *red | [XX] | . |
        S   -  +  -   + - +
        """,
        ["0,2 RRRU"],
        {"0,2 RRUR": "pieces-area 3,1"},
    ),
    case(
        "Cells that meet only at a corner share a region, unless the line covers that corner.",
        """
        S   -    +   .    +
        | #black |   .    .
        E   -    +   -    E
        .   .    | #white |
        +   .    +   -    +
        """,
        ["0,0 DRR"],
        {"0,0 D": "squares-clash 1,1 3,3"},
    ),
    case(
        "A region spreads along an edge that has no cell.",
        """
        +   .    + . +   .    +
        .   .    . . .   .    .
        S   -    + . +   -    +
        | #black | . | #white |
        E   -    + - +   -    E
        """,
        ["0,2 DRRR"],
        {"0,2 D": "squares-clash 1,3 5,3"},
    ),
    case(
        "A negative takes a square from the pieces, and may lie outside the region.",
        """
        +   -   +  -   + - E
        | [XXX] | -[X] | . |
        S   -   +  -   + - +
        """,
        ["0,2 RRUR"],
        {"0,2 RRRU": "pieces-area 1,1 3,1"},
    ),
    case(
        "A negative lets pieces overlap.",
        """
        +  -   +  -   +  -   E
        | [XX] | -[X] | [XX] |
        S  -   +  -   +  -   +
        """,
        ["0,2 RRRU"],
        {"0,2 RRUR": "pieces-area 1,1 3,1; pieces-area 5,1"},
    ),
    case(
        "A negative must lie on the board.",
        """
        +   -   +  -   E
        | [XXX] | -[X] |
        S   -   +  -   +
        """,
        [],
        {"0,2 RRU": "pieces-misfit 1,1 3,1"},
    ),
    case(
        "Under windmill rules a negative may hang off the board.",
        """
        rules: windmill
        +   -   +  -   E
        | [XXX] | -[X] |
        S   -   +  -   +
        """,
        ["0,2 RRU"],
    ),
    case(
        "Equal areas cancel in a region of any shape, but they must cancel by shape.",
        """
        +   -   +   -   +   -   E
        | [X/X] | -[XX] | -[X]  |
        +   -   +   -   +   -   +
        |   .   |  [X]  |  [X]  |
        S   -   +   -   +   -   +
        """,
        [],
        {
            "0,4 UURRR": "pieces-area 1,1 3,1 5,1 3,3 5,3",
            "0,4 RURUR": "pieces-area 5,1 3,3 5,3; pieces-misfit 1,1 3,1",
        },
    ),
    case(
        "A piece and a negative of one shape cancel.",
        """
        +  -   +   -   + - E
        | [XX] | -[XX] | . |
        S  -   +   -   + - +
        """,
        ["0,2 RRRU", "0,2 RRUR"],
    ),
    case(
        "Under windmill rules equal areas cancel whatever their shapes.",
        """
        rules: windmill
        +   -   +   -   E
        | [X/X] | -[XX] |
        S   -   +   -   +
        """,
        ["0,2 RRU"],
    ),
    case(
        "An eliminator removes one fault, and fails without one.",
        """
        + o + - E
        | ! o . |
        S - + - +
        """,
        ["0,2 URR", "0,2 RUR"],
        {
            "0,2 URDRU": "eliminator-idle 1,1",
            "0,2 RRU": "dot-missed 1,0; dot-missed 2,1; eliminator-fails 1,1",
        },
    ),
    case(
        "Where squares clash, an eliminator may take any one, and the rest must pass.",
        """
        +   -    +   -    +   -    +   -    + - E
        | #white | #black | #black | #red   | ! |
        S   -    +   -    +   -    +   -    + - +
        """,
        ["0,2 RURRRR"],
        {
            "0,2 RRRRRU": "squares-clash 1,1 3,1 5,1 7,1; eliminator-fails 9,1",
            "0,2 RURRDRRU": "eliminator-idle 9,1",
        },
    ),
    case(
        "An eliminator takes the third of three stars.",
        """
        +   -    +   -    +   -    + - E
        | *white | *white | *white | ! |
        S   -    +   -    +   -    + - +
        """,
        ["0,2 RRRRU"],
    ),
    case(
        "Under windmill rules an eliminator still counts as a mate.",
        """
        rules: windmill
        +   -    +   -    +   -    + - E
        | *white | *white | *white | ! |
        S   -    +   -    +   -    + - +
        """,
        [],
        {"0,2 RRRRU": "star-crowded 1,1 3,1 5,1; eliminator-fails 7,1"},
    ),
    case(
        "Faults are listed once, before any removal: a star whose mate is the eliminator is none.",
        """
        +   -    + - E
        | *white | ! |
        S   -    + o +
        """,
        [],
        {"0,2 URR": "dot-missed 3,2; eliminator-fails 3,1", "0,2 RRU": "eliminator-idle 3,1"},
    ),
    case(
        "An eliminator cannot take a piece that fits.",
        """
        +  -   + - + - E
        | [XX] | ! | . |
        S  -   + - + - +
        """,
        ["0,2 RRRU"],
        {"0,2 RRUR": "eliminator-idle 3,1"},
    ),
    case(
        "Eliminators cancel in pairs, but only once every fault is taken.",
        """
        + - + - E
        | ! | ! |
        S o + - +
        """,
        ["0,2 RRU"],
        {"0,2 URR": "eliminator-idle 1,1 3,1"},
    ),
    case(
        "Under windmill rules eliminators do not cancel.",
        """
        rules: windmill
        + - + - E
        | ! | ! |
        S - + - +
        """,
        [],
        {"0,2 RRU": "eliminator-idle 1,1 3,1"},
    ),
    case(
        "A second line mirrors the first. It covers dots, and the two never touch.",
        """
        symmetry: x
        E - + - + - +
        | . | . o . |
        S - + - + - +
        """,
        ["0,2 RUL"],
        {"0,2 U": "dot-missed 4,1", "0,2 RRULL": "lines-touch 2,0 3,0 4,0 2,2 3,2 4,2"},
    ),
    case(
        "A break on either side stops both lines.",
        """
        symmetry: y
        + x + - +
        | . | . |
        + - + - +
        | . | . |
        + - + - +
        | . | . |
        S - + - E
        """,
        ["0,6 URDR"],
        {"0,6 RR": "line-on-break 1,0"},
    ),
    case(
        "Both lines may leave from a start that is its own mirror image.",
        """
        symmetry: xy
        + - + - E
        | . | . |
        + - S - +
        | . | . |
        + - + - +
        """,
        ["2,2 UR", "2,2 LURR"],
    ),
    case(
        "The player's line is blue, and no eliminator excuses a dot of the wrong color.",
        """
        symmetry: x
        E - + - + - +
        y ! | . | . |
        S - + - + - +
        """,
        ["0,2 RUL"],
        {"0,2 U": "dot-color 0,1; eliminator-idle 1,1"},
    ),
    case(
        "Where the second line stops half-way, that edge does part regions.",
        """
        symmetry: y
        +   -    +   -    +
        | #black | #white |
        +   -    +   -    +
        |   .    |   .    |
        +   -    +   -    +
        | #black E #black |
        S   -    +   -    +
        """,
        ["0,6 RRULd"],
        {"0,6 Ru": "squares-clash 1,1 3,1 1,5 3,5"},
    ),
    case(
        "A pillar's sides are joined, for the line and for regions.",
        """
        pillar: yes
        +   -    + - E   -
        | #black | . | #white
        S   -    + - +   -
        """,
        ["0,2 URDRU"],
        {"0,2 LU": "squares-clash 1,1 5,1"},
    ),
    case(
        "A piece may lie across a pillar's join.",
        """
        pillar: yes
        +  -   + - + -
        | [XX] | . | .
        +  -   S - E -
        """,
        ["2,2 URD"],
        {"2,2 R": "pieces-area 1,1"},
    ),
    case(
        "On a pillar the second line is half-way round.",
        """
        pillar: yes
        symmetry: shift
        + - E - + - + -
        | . | . | . o .
        S - + - + - + -
        """,
        ["0,2 RU"],
        {"0,2 UR": "dot-missed 6,1"},
    ),
]


def faults_text(faults):
    return sorted(" ".join([fault.code, *fault.places]) for fault in faults)


def exported():
    entries = []
    for each in CASES:
        board = each.panel
        reject = [
            {
                "line": line(board, moves),
                "faults": [{"code": code, "places": places} for code, *places in map(str.split, faults.split(";"))],
            }
            for moves, faults in each.reject.items()
        ]
        accept = [line(board, moves) for moves in each.accept]
        entry = {"rule": each.rule, "panel": to_record(board), "accept": accept, "reject": reject}
        entries.append("  {" + ",\n   ".join(f'"{key}": {json.dumps(value)}' for key, value in entry.items()) + "}")
    return "[\n" + ",\n".join(entries) + "\n]\n"


if __name__ == "__main__":
    EXPORT.write_text(exported())
