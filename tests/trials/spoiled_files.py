"""Seeded fuzzing of every reader that we wrote."""

from __future__ import annotations

import gzip
import io
import json
import random
import re
import signal
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.generators.evolution import Rooms, Sprites, build_rooms, load_genomes
from puzzlesmith.generators.evolution.genomes import saved_in
from puzzlesmith.generators.evolution.specimens import restored, subject_of
from puzzlesmith.generators.packs.generation import Order
from puzzlesmith.generators.packs.recipes import read_recipe
from puzzlesmith.generators.packs.resuming import read_progress
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import PuzzleError, dumps, load, strip
from puzzlesmith.puzzles.formats.graphml import graphml
from puzzlesmith.puzzles.loading import records_in
from puzzlesmith.puzzles.parsing.files import json_values
from puzzlesmith.puzzles.worlds import World, tiled
from puzzlesmith.solvers import score_reply, verify

ROOT = Path(__file__).parents[2]
STORED, EXAMPLES = ROOT / "tests" / "stored", ROOT / "examples"
ODD = [
    "null",
    "true",
    "-1",
    "0",
    "0.5",
    "1e999",
    "99999999999999999999999",
    '""',
    '"x"',
    "[]",
    "{}",
    "[[]]",
    "[null]",
    '"\\ud800"',
]
MARKS = [
    b"\0",
    b"\xff",
    b"\n",
    b"\r",
    b",",
    b" ",
    b'"',
    b"[",
    b"{",
    b"#",
    b"-",
    b"9" * 30,
    "²".encode(),
    "٣".encode(),
    b"nan",
]
TOKEN = re.compile(rb'"[^"\n]*"|-?[\d.]+|[A-Za-z_]+|\[[^\[\]]*\]|\{[^{}]*\}')
HANG = 20  # seconds


def mutated(data: bytes, chance: random.Random) -> bytes:
    """Return the data with a random change. Most keep the syntax, so that they get past the parser."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        tokens, way, at = list(TOKEN.finditer(data)), chance.random(), chance.randrange(len(data) + 1)
        if way < 0.65 and tokens:
            start, end = chance.choice(tokens).span()
            data = data[:start] + (chance.choice(ODD).encode() if way < 0.4 else chance.choice(tokens)[0]) + data[end:]
        elif way < 0.85:
            data = data[:at] + chance.choice(MARKS) + data[at + chance.randrange(2) :]
        else:
            data = data[:at] + data[at + chance.choice((-9, 1, 5, 10**6)) :]
    return data


def use_records(file: Path) -> None:
    for found in records_in(file):
        if isinstance(found, World):
            found.check(), found.svg(), graphml(found.graph()), tiled.tmx(found)
        elif not isinstance(found, PuzzleError):
            verify(found, timeout=0.05), found.svg(), found.text(), dumps(strip(found)), found.fingerprint


def samples() -> Iterator[tuple[str, bytes, Callable[[Path], object]]]:
    """Yield a file's name, some content, and what reads it."""
    pack, puzzles = (STORED / "pack-1.jsonl").read_bytes(), list(load(STORED / "pack-1.jsonl"))
    yield from (("record.json", line, use_records) for line in pack.splitlines())
    for form in "witnesspuzzles", "windmill", "text":
        for puzzle in puzzles:
            with suppress(PuzzleError):
                yield f"{form}.txt", dumps(puzzle, form).encode(), use_records
    yield from (("typed.txt", (EXAMPLES / f"{name}.txt").read_bytes(), use_records) for name in ("riddles", "numbers"))
    yield "dataset.jsonl", (STORED / "dataset-1.jsonl").read_bytes(), use_records
    yield "pack.gz", gzip.compress(pack, mtime=0), use_records
    for world in make_world("ziggurat", seed=1), make_world("rooms", sites="random:3", size="24x24", seed=1):
        yield (
            "world.json",
            json.dumps(world.to_json() | {"puzzles": [bare(each) for each in world.puzzles]}).encode(),
            use_records,
        )
    yield "recipe.toml", (STORED / "recipe-1.toml").read_bytes(), read_recipe
    for line in (STORED / "genomes-1.jsonl").read_bytes().splitlines():
        yield "genome.json", line, lambda file: [restored(each, subject_of(each), {}) for each in saved_in(file, "")]
    for text in b"x,y,weight\n1,2,1\n5.5,3,2\n9,9,1\n", b'[{"x": 1, "y": 2}, [3, 4, 1.5]]':
        yield "sites.csv", text, lambda file: make_world("streets", sites=file, seed=1)
    yield "cost.csv", b"1,1,9,1\n1,9,1,1\n1,1,1,2\n", lambda f: make_world("streets", sites="random:2", cost=f, seed=1)
    genome = load_genomes("bank:1", Rooms())[0]
    yield "map.txt", b"..#..\n.....\n##...\n", lambda file: (build_rooms(genome, file), Sprites(9, fixed=file))
    Image.new("L", (6, 6), 255).save(picture := io.BytesIO(), "PNG")
    yield "map.png", picture.getvalue(), lambda file: build_rooms(genome, file)
    catalogue = json.loads((ROOT / "puzzles" / "riddle" / "carvings.json").read_text())
    yield (
        "catalogue.json",
        json.dumps(catalogue).encode(),
        lambda file: list(generate("riddle", catalogue=file, seed=1)),
    )
    begun = "".join(dumps(item.puzzle) + "\n" for item in generate("witness", count=2, seed=1, size=2)).encode()
    order = Order("witness", 5, 1, options={"size": 2})
    yield "begun.jsonl", begun, lambda file: read_progress(file, order, (), any_seed=True)
    yield "replies.json", b'{"id": "a", "reply": "Answer: 0,0"}\n"b"\n', lambda file: list(json_values(file))
    for puzzle in puzzles:
        reply = f"1. First, **Answer:** {puzzle.answer_text(puzzle.solution)}. Done".encode()
        yield "reply.txt", reply, lambda file, puzzle=puzzle: score_reply(file.read_text(errors="replace"), puzzle)
    yield (
        "where.txt",
        b"0.2<length<=0.9, regions=2..4",
        lambda f: generate("witness", where=f.read_text(errors="replace")),
    )


def bare(puzzle):
    """Return the puzzle with little in it, so that most changes to a world's sample fall on the world itself."""
    return {"id": puzzle.id, "layout": "2x1", "blocks": [["a", "b"]]}


def crashes(rounds: int, seed: int = 0) -> tuple[Counter[str], dict[str, bytes]]:
    """Return how many cases each reader had; and, for each place that crashed or hung, an input."""

    def hung(*_: object) -> None:
        raise RuntimeError("it hangs")

    chance, tried, found = random.Random(seed), Counter[str](), dict[str, bytes]()
    before = signal.signal(signal.SIGALRM, hung)
    with tempfile.TemporaryDirectory() as folder:
        for name, data, read in samples():
            for _ in range(rounds):
                (file := Path(folder, name)).write_bytes(case := mutated(data, chance))
                tried[name] += 1
                signal.alarm(HANG)
                try:
                    read(file)
                except (PuzzleError, RequestError):
                    pass
                except Exception as error:
                    where = [
                        frame
                        for frame in traceback.extract_tb(error.__traceback__)
                        if "site-packages" not in frame.filename
                    ]
                    found.setdefault(
                        f"{name}: {error!r:.80} at {Path(where[-1].filename).name}:{where[-1].lineno}", case
                    )
                finally:
                    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)
    return tried, found
