"""Requests for panels that take long to decide."""

from __future__ import annotations

import json
import random

SHAPES = [["XX", "X."], ["XXX"], ["XX", "XX"], ["XXX", ".X."], ["XX"]]


def hard_panel(kinds: list[str], clues: int, side: int = 40) -> str:
    rng, made = random.Random(1), []
    for cell in rng.sample(range(side * side), clues):
        kind = rng.choice(kinds)
        clue = {"kind": kind, "at": f"{cell % side * 2 + 1},{cell // side * 2 + 1}"}
        clue |= {"color": rng.choice(["black", "white"])} if kind in ("square", "star") else {}
        clue |= {"count": rng.choice([1, 2, 2])} if kind == "triangle" else {}
        made.append(clue | ({"shape": rng.choice(SHAPES), "turn": True} if kind in ("piece", "negative") else {}))
    tips = {"starts": [f"0,{2 * side}"], "ends": [f"{2 * side},0"]}
    return json.dumps({"family": "witness", "board": {"width": side, "height": side}, **tips, "clues": made})


HARD = {
    "squares and triangles": hard_panel(["square", "triangle"], 500),
    "a few stars and pieces": hard_panel(["star", "piece", "square"], 40),
    "1,600 stars": hard_panel(["star"], 1600),
    "400 pieces": hard_panel(["piece"], 400),
    "everything": hard_panel(["square", "star", "triangle", "piece", "negative", "eliminator"], 1200),
    "41x41": hard_panel(["square"], 10, side=41),
}
