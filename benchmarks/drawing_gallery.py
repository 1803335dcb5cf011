"""Draw the pictures of docs/gallery.md, from the commands under them; and those of the README and of logic grids.

python3 run.py python benchmarks/drawing_gallery.py
"""

from __future__ import annotations

import re
import shlex
import subprocess
import sys
from pathlib import Path

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import load, loads
from puzzlesmith.puzzles.render.sheets import svg_grid
from puzzlesmith.solvers import explain, solutions

DOCS = Path(__file__).resolve().parents[1] / "docs"
ENTRY = re.compile(r"!\[.*\]\(gallery/(\w+)\.svg\)\n\n```sh\npuzzlesmith (.*) -o \S+\n```")
SOLVED = ("series", "lesson")  # whose point is how the line changes
IN_README = {"stars": 0, "pieces": 0, "full": 0, "twins": 0}  # by picture: which of its panels
STEPS_SHOWN = ("separate-colors", "two-sides", "cases")

if __name__ == "__main__":
    chosen = []
    for name, command in ENTRY.findall((DOCS / "gallery.md").read_text("utf-8")):
        program = [sys.executable, "-m", "puzzlesmith.service", *shlex.split(command), "-o", "-"]
        puzzles = list(loads(subprocess.run(program, capture_output=True, check=True, encoding="utf-8").stdout))
        pictures = [each.svg(each.solution if name in SOLVED else None) for each in puzzles]
        (DOCS / "gallery" / f"{name}.svg").write_text(svg_grid(pictures) + "\n", "utf-8")
        chosen += [puzzles[IN_README[name]]] if name in IN_README else []
    (DOCS / "panels.svg").write_text(svg_grid([each.svg(each.solution) for each in chosen]) + "\n", "utf-8")
    (made,), (typed,) = generate("grid", theme="garden", items=4, seed=1), load(DOCS / "../examples/plant-sale.txt")
    (DOCS / "grids.svg").write_text(svg_grid([made.puzzle.svg(), typed.svg(next(solutions(typed)))]) + "\n", "utf-8")
    (item,) = generate("witness", symbols="squares", needs="two-sides", seed=3)
    firsts = {step.technique: step.svg() for step in reversed(explain(item).steps)}
    (DOCS / "steps.svg").write_text(svg_grid([firsts[each] for each in STEPS_SHOWN]) + "\n", "utf-8")
