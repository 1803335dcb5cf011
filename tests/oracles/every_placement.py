"""Number puzzles by brute force: every way to lay the pieces, with turning, scoring and dealing written again."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from math import prod

from puzzlesmith.puzzles.polyomino import NumberPuzzle

Patch = frozenset[complex]
Laid = frozenset[Patch]
SMALL = ["X", "XX", "X/X", "XXX", "X./XX", ".X/XX", "XX/XX", "XXX/.X.", "XX./.XX", ".XX/XX.", "X./X./XX", "XXX/X.X"]


def random_puzzle(seed: int, most_cells: int = 16) -> NumberPuzzle:
    draw = random.Random(seed)
    height = draw.randint(1, 4)
    width = draw.randint(1, min(most_cells // height, 5))
    pool = draw.choice([range(1, 10), range(1, 10), range(10), range(3), (1, 2), range(-3, 7), (1, 2, 1500, 1501)])
    holes = draw.choice([0, 0, 0.15])
    board = [
        [None if x + y and draw.random() < holes else draw.choice(pool) for x in range(width)] for y in range(height)
    ]
    shapes = draw.sample(SMALL[:-1] if max(pool) > 9 else SMALL, 3)
    pieces = [draw.choice(shapes).split("/") for _ in range(draw.randint(1, 4))]
    return NumberPuzzle(board, pieces, draw.random() < 0.6, draw.random() < 0.6)


def numbers(puzzle: NumberPuzzle) -> dict[complex, int]:
    return {complex(x, y): n for y, row in enumerate(puzzle.board) for x, n in enumerate(row) if n is not None}


def patches(puzzle: NumberPuzzle) -> list[set[Patch]]:
    """Return, for each piece, every set of cells that it can cover."""
    cells, found = set(numbers(puzzle)), []
    for rows in puzzle.pieces:
        ways = [[complex(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "X"]]
        ways += [[-at.conjugate() for at in ways[0]]] * puzzle.flip
        ways += [[at * turn for at in way] for way in ways for turn in (1j, -1, -1j)] * puzzle.turn
        moved = {frozenset(at - way[0] + cell for at in way) for way in ways for cell in cells}
        found.append({patch for patch in moved if patch <= cells})
    return found


def games(options: list[set[Patch]], covered: Patch = frozenset()) -> Iterator[Laid]:
    if not options:
        yield frozenset()
        return
    yield from games(options[1:], covered)
    for patch in options[0]:
        if not patch & covered:
            yield from (rest | {patch} for rest in games(options[1:], covered | patch))


def scores(puzzle: NumberPuzzle) -> dict[Patch, int]:
    at = numbers(puzzle)
    return {p: max(sum(map(at.get, p)), prod(map(at.get, p))) for own in patches(puzzle) for p in own}


def best(puzzle: NumberPuzzle) -> tuple[int, set[Laid]]:
    score = scores(puzzle)
    totals = {game: sum(map(score.get, game)) for game in games(patches(puzzle))}
    top = max(totals.values())
    return top, {game for game, total in totals.items() if total == top}


def as_laid(answer: tuple[tuple[str, ...], ...]) -> Laid:
    return frozenset(frozenset(complex(*map(int, cell.split(","))) for cell in cells) for cells in answer if cells)


def best_greedy_total(puzzle: NumberPuzzle) -> int:
    """Return the best total of greedy play, over every way of breaking ties."""
    options, score = patches(puzzle), scores(puzzle)

    @cache
    def play(left: frozenset[int], covered: Patch) -> int:
        moves = [(score[patch], piece, patch) for piece in left for patch in options[piece] if not patch & covered]
        top = max((move[0] for move in moves), default=0)
        return max((top + play(left - {i}, covered | patch) for s, i, patch in moves if s == top > 0), default=0)

    return play(frozenset(range(len(options))), frozenset())


def network(puzzle: NumberPuzzle, solution: Laid, unique: bool = False) -> set[tuple[tuple[int | None, ...], ...]]:
    """Return each order of the board's numbers in which the solution's pieces can cover its groups, and win."""
    at, options = numbers(puzzle), patches(puzzle)

    def kinds(game: Laid) -> list[int]:
        return sorted(next(index for index, own in enumerate(options) if patch in own) for patch in game)

    def groups(game: Laid, board: dict[complex, int]) -> list[list[int]]:
        return sorted(sorted(map(board.get, patch)) for patch in game)

    every = set(games(options))
    tilings, wanted = [game for game in every if kinds(game) == kinds(solution)], groups(solution, at)
    target, found = sum(max(sum(group), prod(group)) for group in wanted), set()
    for order in set(permutations(at.values())):
        board = dict(zip(at, order, strict=True))
        if any(groups(tiling, board) == wanted for tiling in tilings):
            totals = [sum(max(sum(group), prod(group)) for group in groups(game, board)) for game in every]
            if max(totals) == target and not (unique and totals.count(target) > 1):
                rows = enumerate(puzzle.board)
                found.add(tuple(tuple(board.get(complex(x, y)) for x in range(len(row))) for y, row in rows))
    return found
