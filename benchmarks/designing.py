"""How generated panels look beside people's, how long the designed ones take, and whether their claims are true.

python3 run.py python benchmarks/designing.py [looks] [speed] [confirm] [series] [sheets]
"""

from __future__ import annotations

import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from oracles import layouts
from samples import corpus

from puzzlesmith.generators import Finding, Item, audit, generate
from puzzlesmith.puzzles import from_record, to_record
from puzzlesmith.puzzles.render.sheets import html_page
from puzzlesmith.puzzles.witness import Panel

ROOT = Path(__file__).resolve().parents[1]

GAME_PANELS = 195  # the first of the corpus's Windmill codes
CORNERS = {"starts": "corner", "ends": "corner"}
OPPOSITE = {"starts": "bottom-left", "ends": "top-right"}
TIMED = (
    {"size": 5, "symbols": "stars", "pattern": "any", **OPPOSITE},
    {"size": 5, "symbols": "pieces", **OPPOSITE},
    {"size": 5, "symbols": "squares", "all_dots": True, **CORNERS},  # no line between opposite ones covers every node
    {"size": 5, "symbols": "squares", "fill": True, **OPPOSITE},
    {"size": 7, "symbols": "stars", "unique": "regions", **OPPOSITE},
    {"size": 7, "symbols": "pieces", "unique": "regions", **OPPOSITE},
    {"size": 7, "symbols": "squares", **OPPOSITE},
    {"size": 7, "symbols": "stars", **OPPOSITE},
    {"size": 7, "symbols": "pieces", **OPPOSITE},
    {"size": 5, "symbols": "stars,eliminators", **OPPOSITE},
    {"size": 10, "pattern": "any"},
)
CLAIMS = {
    "a unique line": {"unique": "line"},
    "unique regions": {"unique": "regions"},
    "no spare orbit": {"pattern": "any"},
}
BOARDS = (
    {"count": 120, "size": 3},
    {"count": 50, "size": (4, 3)},
    {"count": 75, "size": 3, "style": "classic"},
    {"count": 50, "size": (4, 3), "symmetry": "xy"},
    {"count": 5, "size": 4},
)
MAX_BRUTE_FORCE = 12  # cells, for a whole series


def games_panels() -> list[Panel]:
    return [case.panel for case in corpus.windmill_cases()][:GAME_PANELS]


def audited(records: Iterable[dict[str, Any]]) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "pack.jsonl")).write_text("\n".join(map(json.dumps, records)))
        return list(audit(file, jobs=2))


def looks() -> None:
    def show(label: str, panels: list[Panel], more: str = "") -> None:
        print(f"{label}: " + ", ".join(f"{name} {share:.0%}" for name, share in layouts.looks(panels).items()) + more)

    if corpus.FOLDER.exists():
        show("the game", games_panels())
    for size, style in (4, "standard"), (5, "standard"), (7, "standard"), (4, "classic"), (4, "free"):
        begun = time.perf_counter()
        panels = [item.puzzle for item in generate("witness", count=500, seed=1, size=size, style=style)]
        each, passed = (time.perf_counter() - begun) * 2, sum(bool(f.passed) for f in audited(map(to_record, panels)))
        show(f"{style} {size}x{size}", panels, f"; {each:.1f} ms each; {passed} of 500 pass the audit")


def speed() -> None:
    for options in TIMED:
        items, seconds = generate("witness", count=20, seed=1, **options), list[float]()
        for _ in range(20):
            begun = time.perf_counter()
            next(items)
            seconds.append(time.perf_counter() - begun)
        print(f"{options}: mean {mean(seconds):.2f} s, slowest {max(seconds):.2f} s", flush=True)


def forged(item: Item, chance: random.Random) -> Iterator[Item]:
    """Yield the item with a clue fewer, with a dot more on each tip, and with each of its claims widened."""
    panel, certificate = item.puzzle, item.certificate
    gone = chance.randrange(len(panel.clues))
    fewer = panel.keeping_clues([position for position in range(len(panel.clues)) if position != gone])
    tips = [at for at in (item.solution[0], item.solution[-1]) if at not in {clue.at for clue in panel.clues}]
    padded = to_record(panel) | {"clues": [*to_record(panel)["clues"], *({"kind": "dot", "at": at} for at in tips)]}
    yield Item(
        fewer,
        item.solution,
        certificate | {"rivals": [], "fixed": list(range(len(fewer.clues))), "minimal": "irredundant-but-fixed"},
    )
    yield Item(from_record(padded), item.solution, certificate)
    yield Item(panel.with_unique("line"), item.solution, certificate)
    yield Item(panel, item.solution, certificate | {"minimal": "irredundant"})


def confirm() -> None:
    for claim, options in CLAIMS.items():
        items = [item for board in BOARDS for item in generate("witness", seed=1, **board | options)]
        flaws = [flaw for item in items for flaw in layouts.false_claims(item)]
        chance = random.Random(1)
        false = [each for item in items for each in forged(item, chance) if any(layouts.false_claims(each))]
        records = (to_record(each.puzzle) | {"certificate": each.certificate, "fingerprint": None} for each in false)
        codes = [{fault.code for fault in each.faults} - {"puzzle-repeated"} for each in audited(records)]
        print(
            f"{claim}: {len(items)} panels, flaws: {flaws or 'none'}. Of {len(false)} copies that brute force shows"
            f" false, the audit fails {sum(map(bool, codes))}: {dict(Counter(min(each) for each in codes if each))}",
            flush=True,
        )


def series() -> None:
    for options in {}, {"size": (4, 3)}, {"size": 5}, {"symbols": "stars"}, {"style": "classic"}:
        begun, items = time.perf_counter(), list(generate("witness", count=60, seed=1, series=6, **options))
        seconds, rows = time.perf_counter() - begun, [items[first : first + 6] for first in range(0, 60, 6)]
        flaws = [flaw for row in rows for flaw in layouts.series_flaws(row)]
        small = [item for item in items if len(item.puzzle.geometry.cells) <= MAX_BRUTE_FORCE]
        flaws += [flaw for item in small for flaw in layouts.false_claims(item)]
        passed = sum(bool(finding.passed) for finding in audited(map(to_record, items)))
        print(f"ten of six, {options}: {seconds / 10:.2f} s each, flaws: {flaws or 'none'}, {passed} pass the audit")


def sheets() -> None:
    """Write a page, outside the project, with the game's 4x4 and 5x5 panels beside ours."""
    parts = []
    for size in 4, 5:
        rows = {"The game": [each for each in games_panels() if each.board.width == each.board.height == size][:24]}
        for style in "standard", "classic", "free":
            rows[style] = [item.puzzle for item in generate("witness", count=24, seed=1, size=size, style=style)]
        for name, panels in rows.items():
            parts += [f"<h2>{name}, {size}x{size}</h2>", *(f"<figure>{panel.svg()}</figure>" for panel in panels)]
    (page := Path(tempfile.mkdtemp(), "sheets.html")).write_text("\n".join(html_page("Side by side", "", parts)))
    print(f"See {page}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (looks, speed, confirm, series, sheets)}
    for name in sys.argv[1:] or [name for name in parts if name != "sheets"]:
        parts[name]()
