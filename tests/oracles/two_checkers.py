"""Python's checker beside the JavaScript one, on the same answers."""

import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import playwright

from puzzlesmith.puzzles import strip, to_record
from puzzlesmith.puzzles.riddle.grid.plain_words import simple_clues
from puzzlesmith.service.kit.bundle import SOURCE, bundled

# Playwright brings a Node of its own, so the tests need nothing but pip.
NODE = shutil.which("node", path=f"{os.environ['PATH']}{os.pathsep}{Path(playwright.__file__).with_name('driver')}")


class Comparison(NamedTuple):
    codes: Counter  # how many faults of each code Python found, and how many answers were "right"
    answers: int
    differences: list
    reworded: int  # faults that are equal but for the unit or the comparative in their clue's plain words


def write_module(folder):
    (module := Path(folder, "puzzlesmith.mjs")).write_text(bundled(SOURCE / "index.js"), "utf-8")
    return module


def node(*args, stdin=""):
    done = subprocess.run([NODE, *map(str, args)], input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def compare(module, trials):
    """Return how the two checkers differ on each puzzle's players' copy, for each of its answers."""
    trials = [(strip(puzzle), answers) for puzzle, answers in trials]
    asked = "".join(json.dumps({"record": to_record(copy), "answers": answers}) + "\n" for copy, answers in trials)
    replies = node(Path(__file__).with_name("check_lines.mjs"), module, stdin=asked).split("\n")[:-1]
    codes, differences, reworded = Counter(), [], 0
    for (copy, answers), reply in zip(trials, replies, strict=True):
        for answer, theirs in zip(answers, json.loads(reply), strict=True):
            ours = [fault.to_json() for fault in copy.check(answer)]
            codes.update([fault["code"] for fault in ours] or ["right"])
            if ours != theirs and without_units(copy, ours) != without_units(copy, theirs):
                differences.append((to_record(copy), answer, ours, theirs))
            else:
                reworded += sum(one != other for one, other in zip(ours, theirs, strict=True))
    return Comparison(codes, sum(len(answers) for _, answers in trials), differences, reworded)


def without_units(puzzle, faults):
    """Return the faults, without our words for a grid's comparison that has a unit and no sentence of its own."""
    if not getattr(puzzle, "is_grid", False):
        return faults
    printed = {each.clues for each in puzzle.inscriptions}
    labels = {
        puzzle.clue_label(position)
        for position, clue in enumerate(puzzle.clues)
        if (position,) not in printed
        and any(part.category and puzzle.axes[part.category].scale.measure != "ladder" for part in simple_clues(clue))
    }
    labelled = ((fault, fault["message"].partition(" does not hold")[0]) for fault in faults)
    return [fault | {"message": label} if label in labels else fault for fault, label in labelled]
