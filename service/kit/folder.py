"""The files of the kit: the module, its types, and a sample page with something to play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from puzzlesmith.generators import generate
from puzzlesmith.generators.packs.plans import VERSION
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.parsing.json_text import json_line

from .bundle import SOURCE, bundled
from .page_records import page_record, page_world

BANNER = f"/*! Puzzlesmith {VERSION}, under the MIT license. Its interface is in puzzlesmith.d.mts. */\n"
SAMPLES = (
    ("A first panel", "witness", {"difficulty": "easy"}),
    ("Pressure pads", "riddle", {"level": 2}),
    ("Who lives where", "zebra", {"categories": 3, "items": 4}),
    ("The best score", "polyomino", {"size": "4x4"}),
    ("Push and think", "riddle", {"level": 1, "room": True}),
    ("Streets", "witness", {"board": "streets"}),
)


def sample_puzzles() -> Iterator[Puzzle]:
    for name, family, options in SAMPLES:
        yield next(generate(family, seed=1, **options)).puzzle.with_labels(id=name)


def kit_files(puzzles: Iterable[Puzzle], timeout: float | None, *, hints: bool) -> dict[str, str]:
    """Return the text of each file by its name. The sample page plays these puzzles, and a ziggurat."""
    pack = [json_line(page_record(puzzle, timeout, hints=hints)) for puzzle in puzzles]
    ziggurat = page_world(make_world("ziggurat", seed=1), timeout, hints=hints)
    copied = [SOURCE.with_name("puzzlesmith.d.mts"), *sorted(SOURCE.with_name("sample").iterdir())]
    return {
        "puzzlesmith.mjs": BANNER + bundled(SOURCE / "index.js"),
        **{path.name: path.read_text("utf-8") for path in copied},
        "pack.jsonl": "".join(f"{line}\n" for line in pack),
        "ziggurat.json": f"{json_line(ziggurat)}\n",
    }
