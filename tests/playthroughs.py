"""Solving each sort of puzzle, and a ziggurat, with one of the `hands`."""

import re

import networkx as nx
from browsing import button, status
from hands import point_of
from oracles.pushing import WAYS
from playwright.sync_api import expect

from puzzlesmith.puzzles.witness import Panel

SQUARES_IN_SIGHT = 7
HELD_PIECE = """(piece) => [
    [...piece.querySelectorAll("rect")].map((own) => [own.x.baseVal.value / 14, own.y.baseVal.value / 14]),
    ["cx", "cy"].map((key) => Math.floor(piece.querySelector("circle").getAttribute(key) / 14)),
]"""
ONCE_STILL = """async (player) => {
    const [title, status, walker] = ["h2", ".status", ".walker"].map((name) => () => player.querySelector(name));
    const look = () => [title().firstChild.textContent, status().textContent, walker()?.dataset.square];
    for (let last; String(last) !== String((last = look())); ) await new Promise((go) => setTimeout(go, 15));
    return look();
}"""
TAKE_EVERY_HINT = """async (player) => {
    const status = player.querySelector(".status");
    const hint = [...player.querySelectorAll("button")].find((each) => each.textContent === "Hint");
    for (let turn = 0; turn < 2000 && ["", "hint"].includes(status.dataset.kind); turn++) {
        const onward = status.dataset.kind ? status.querySelector(".main") : hint;
        if (!onward) break;
        onward.click();
        while (onward === hint && !status.dataset.kind) await new Promise((go) => setTimeout(go));
        await null;
    }
    return status.textContent;
}"""


def follow_hints(hand, puzzle):
    """Take hints to their end. On a panel they only make notes, which must hold every edge of the line."""
    last = hand.player.locator(".player").evaluate(TAKE_EVERY_HINT)
    if isinstance(puzzle, Panel):
        assert "draw it" in last, last
        edges = {spot for spot in puzzle.drawing_of(puzzle.solution).covered if puzzle.geometry.is_edge(spot)}
        expect(hand.player.locator(".noted path:not(.cross)")).to_have_count(len(edges))
    else:
        expect(status(hand.player)).to_contain_text("push each block" if getattr(puzzle, "room", None) else "Solved")


def solve(hand, puzzle):
    if isinstance(puzzle, Panel):
        hand.draw(puzzle)
    elif puzzle.family != "riddle":
        lay_pieces(hand, puzzle)
    elif puzzle.room:
        push_blocks(hand, puzzle.room)
    elif puzzle.is_grid and not puzzle.row:
        for first, *others in zip(*puzzle.solution, strict=True):
            for other in others:
                hand.tick(hand.player.get_by_role("button", name=f"{first} and {other}:"))
    else:
        for names in puzzle.solution:
            for pad, name in enumerate(names, 1):
                hand.press(name)
                hand.press(f"Put it on {pad}")
    expect(status(hand.player)).to_contain_text("Solved")


def lay_pieces(hand, puzzle):
    """Turn each piece until it looks like its patch, and pick the cell for its dotted square."""
    shown = puzzle.without_spoilers()
    for label, cells in zip("ABCDEFGH", shown.read_answer(puzzle.solution), strict=False):
        if not cells:
            continue
        left, top = map(min, zip(*(cells := list(map(point_of, cells))), strict=True))
        hand.press(f"Piece {label}")
        for how in ["Turn"] * 3 + ["Flip"] + ["Turn"] * 4:
            squares, grip = button(hand.player, f"Piece {label}").evaluate(HELD_PIECE)
            if {(left + x, top + y) for x, y in squares} == set(cells):
                break
            hand.turn(how)
        hand.lay_on((left + grip[0], top + grip[1]))


def grid_on(squares):
    graph = nx.Graph((one, (one[0] + dx, one[1] + dy)) for one in squares for dx, dy in WAYS.values())
    return graph.subgraph(squares)


def go(hand, squares):
    hand.walk(squares)
    hand.player.locator('.walker[data-square="{},{}"]'.format(*squares[-1])).wait_for()


def push_blocks(hand, room):
    floor = {(x, y) for y, row in enumerate(room.rows) for x, mark in enumerate(row) if mark != "#"}
    blocks, here = dict(room.starts), room.squares("D")[0]
    for push in room.pushes:
        (dx, dy), (x, y) = WAYS[push.direction], blocks[push.block]
        if len(walk := nx.shortest_path(grid_on(floor - set(blocks.values())), here, (x - dx, y - dy))) > 1:
            go(hand, walk)
        for _ in range(push.steps):
            go(hand, [(x - dx, y - dy), here := (x, y)])
            blocks[push.block] = x, y = x + dx, y + dy


def floor_plans(world, ziggurat):
    """Return a graph of each floor's squares, joined by the stairs; and those of the doors and of the top room."""
    rooms = {room.id: room for room in world.rooms if room.ziggurat == ziggurat.id}
    inside = {
        id: {(2 * r.x + x, 2 * r.y + y) for x in range(1, 2 * r.width) for y in range(1, 2 * r.height)}
        for id, r in rooms.items()
    }
    doors = {
        (rooms[side].floor, (round(2 * door.x), round(2 * door.y)))
        for door in world.doors
        for side in rooms.keys() & door.between
    }
    graph = nx.Graph()
    for floor in range(1, ziggurat.floors + 1):
        squares = {square for id, own in inside.items() if rooms[id].floor == floor for square in own}
        squares |= {square for own, square in doors if own == floor}
        graph.add_edges_from(((floor, one), (floor, other)) for one, other in grid_on(squares).edges)
    for door in (each for each in world.doors if each.kind == "stairs" and each.between[0] in rooms):
        graph.add_edge(*((rooms[side].floor, (round(2 * door.x), round(2 * door.y))) for side in door.between))
    return graph, doors, {(rooms[ziggurat.top].floor, square) for square in inside[ziggurat.top]}


def climb(hand, world, ziggurat, after_each=lambda: None, most=None):
    """Walk from the door to the top, or until the `most` puzzles are solved. Returns how many barred the way."""
    graph, doors, top = floor_plans(world, ziggurat)
    puzzles, solved = {puzzle.id: puzzle for puzzle in world.puzzles}, 0
    for _ in range(1000):
        title, words, square = hand.player.locator(".player").evaluate(ONCE_STILL)
        if title in puzzles:
            solve(hand, puzzles[title])
            hand.press("Walk on →")
            solved += 1
            after_each()
            continue
        here = int(re.search(r"Floor (\d)", words)[1]), point_of(square)
        if here in top or solved == most:
            return solved
        if here not in graph:  # on the doorstep
            graph.add_edge(here, min(doors, key=lambda door: (door[0], abs(complex(*door[1]) - complex(*here[1])))))
        way = nx.shortest_path(graph, here, min(top))[: SQUARES_IN_SIGHT + 1]
        stop = next((index for index, step in enumerate(way) if index and step in doors), len(way))
        stop = 1 if here in doors else stop  # the next square may be a riddle's
        hand.walk([square for _, square in way[: stop + 1]])
    raise AssertionError("the top was not reached")
