"""Random puzzles of every family, each with right answers, near misses and nonsense."""

import random
from dataclasses import replace
from itertools import chain, islice

from oracles import baseline, every_placement

from puzzlesmith.generators import generate
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.puzzles.riddle import Clue, Inscription, Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.riddle.layouts import read_layout
from puzzlesmith.puzzles.shapes import orientations, shape_of, squares_of
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.solvers import solutions
from samples.random_grids import random_grid
from samples.random_panels import crowded_panel, random_panel
from samples.random_riddles import LAYOUTS, random_riddle

NAMES = ["frog", "Ada", "pancakes", "the end", "bus", "box of figs", "éclairs", "Ünal", "a cat", "9 lives", "🐸"]
PEOPLE = [["Ada", "Bruno", "Chen", "Dara", "Emil", "Gus"], ["tea", "milk", "cocoa", "water", "cider", "cola"]]


def random_line(panel, rng):
    """Return a walk that mostly keeps off itself and stops at an end, and is sometimes no line at all."""
    geometry = panel.geometry
    path = [rng.choice(panel.start_spots if rng.random() < 0.95 else geometry.nodes)]
    while not (path[-1] in panel.end_spots and rng.random() < 0.8):
        ways = [spot for spot in geometry.touching[path[-1]] if not geometry.is_cell(spot)]
        if not (ways := [spot for spot in ways if spot not in path or rng.random() < 0.01]):
            break
        path.append(rng.choice(ways))
    places = list(answer_of(geometry, path)) if rng.random() < 0.7 else [geometry.names[spot] for spot in path]
    if rng.random() < 0.05:
        places[rng.randrange(len(places)) :] = rng.choice([[], [rng.choice(geometry.names)], ["99,-1"]])
    return places


def panel_answers(panel, rng, count):
    right = list(islice(baseline.solutions(panel), count // 4))
    lines = list(islice(baseline.solutions(replace(panel, clues=())), 200))
    whole = rng.sample(lines, min(len(lines), count // 2))
    return right + whole + [random_line(panel, rng) for _ in range(count - len(right) - len(whole))]


def riddle_answers(riddle, rng, count):
    right = [listed(each) for each in solutions(riddle, limit=count // 5)]
    answers = list(right)
    while len(answers) < count:
        sets = [rng.sample(names, len(names)) for names in riddle.blocks]
        sets = [sets[0], *rng.choice(right)[1:]] if right and rng.random() < 0.4 else sets
        first, *others = sets
        spoiled = [
            others,
            [first[1:], *others],
            [[first[-1], *first[1:]], *others],
            [[None, *first[1:]], *others],
            [[f" {name.upper()}." for name in first], *others],
            sets[::-1],
            list(map(list, zip(*sets, strict=True))),
        ]
        answers.append(rng.choice(spoiled) if rng.random() < 0.3 else sets)
    return answers


def piece_answers(puzzle, rng, count):
    board = getattr(puzzle, "blank_board", puzzle).board
    answers = [listed(each) for each in solutions(puzzle, limit=count // 5)]
    while len(answers) < count:
        laid = [list(cells) for cells in rng.choice(answers or [[]]) if rng.random() < 0.7]
        for piece in rng.choices(puzzle.pieces, k=rng.choice((0, 1, 1, 2))):
            shape = rng.choice(orientations(piece, True, True))
            left, top = (rng.randrange(max(n, 1)) for n in (len(board[0]) - len(shape[0]) + 1, len(board) - 1))
            cells = [f"{left + x},{top + y}" for x, y in squares_of(shape)]
            laid.append(cells + cells[:1] * (rng.random() < 0.05))
        answers.append(rng.sample(laid, len(laid)))
    return answers


def worded_riddle(seed):
    """Return a riddle whose clues are any at all, with awkward names or people's, on an awkward layout."""
    rng = random.Random(seed)
    layout = read_layout(Field(rng.choice([*LAYOUTS, "X.X/.../X.X", "XX/X./XX", ".XX/XX.", "X/./X", "1x1"])))
    blocks = [rng.sample(names, len(layout)) for names in (PEOPLE if seed % 2 else [NAMES])]
    operands = [*chain(*blocks), *(f"#{pad + 1}" for pad in range(len(layout)))]
    clues = [Clue(name, rng.choices(operands, k=kind.arity)) for name, kind in KINDS.items()]
    return Riddle(layout, blocks, clues, [Inscription("Each lives in a house.", ())] * (seed % 4 == 1))


def random_tiling(seed):
    rng = random.Random(seed)
    squares = [(x, y) for x in range(rng.randint(2, 4)) for y in range(rng.randint(2, 3))]
    pieces = rng.choices(["X", "XX", "XX/X.", "XXX", "XX./.XX", "XXX/X.."], k=rng.randint(2, 4))
    area = sum(piece.count("X") for piece in pieces)
    return Tiling(list(shape_of(squares[:area])), " ".join(pieces), rng.random() < 0.7, rng.random() < 0.7)


def generated(family, **options):
    return lambda seed: next(generate(family, seed=seed, **options)).puzzle


def under_any_rules(panel_of):
    return lambda seed: panel_of(seed).with_rules([*RULE_SETS, "its own"][seed % 4])


SORTS = {
    "panels": (under_any_rules(random_panel), panel_answers),
    "panels with many eliminators": (under_any_rules(crowded_panel), panel_answers),
    "riddles": (random_riddle, riddle_answers),
    "riddles with awkward words": (worded_riddle, riddle_answers),
    "zebra puzzles": (generated("riddle", sets=3, layout="4x1"), riddle_answers),
    "logic grids": (random_grid, riddle_answers),
    "printed logic grids": (generated("grid"), riddle_answers),
    "number puzzles": (every_placement.random_puzzle, piece_answers),
    "tilings": (random_tiling, piece_answers),
}


def trials(sort, puzzles, answers_each=20):
    """Yield so many puzzles of this sort, each with its answers."""
    make, answers_to = SORTS[sort]
    for seed in range(puzzles):
        yield (puzzle := make(seed)), answers_to(puzzle, random.Random(seed), answers_each)
