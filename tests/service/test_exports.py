"""What we write for other tools is what they take, or we say why not."""

import json
import multiprocessing
import re
import sys
from concurrent import futures
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from xml.etree import ElementTree

import jsonschema
import pytest
from PIL import ImageFont
from samples.rule_cases import panel

from puzzlesmith.generators import generate
from puzzlesmith.generators.workers import pools as workers
from puzzlesmith.puzzles import PuzzleError, dumps, loads, strip, to_record
from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.puzzles.riddle import Clue, Inscription, Riddle
from puzzlesmith.solvers import to_entry

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("+ - E\n| . |\n+ S +", "start at 1,2"),
        ("+ E +\n| . |\nS - +", "end at 1,0"),
        ("+ - + - +\n| . | . |\n+ - E - +\n| . | . |\nS - + - +", "end at 2,2"),
        ("+ - + - E\n| . | ^1 .\nS - + - +", "triangle at 3,1"),
    ],
)
def test_a_panel_that_the_windmill_cannot_play_is_refused(drawing, cause):
    with pytest.raises(PuzzleError, match=cause):
        dumps(panel(f"rules: windmill\n{drawing}"), "windmill")


def test_negatives_go_to_the_windmill_with_a_warning(run):
    (item,) = generate("witness", seed=1, rules="windmill", symbols="dots,pieces,negatives")
    done = run("convert", "-", "--to", "windmill", stdin=dumps(item.puzzle))
    assert done.returncode == 0 and "rejects some right lines in panels with negatives" in done.stderr


@pytest.mark.parametrize("name", ["book.pdf", "picture.png"])
def test_a_character_that_no_font_has_is_named(run, name):
    riddle = "riddle\nblocks: frog, {}\nfrog same_pad #1"
    assert "no font" not in run("render", "-", "-o", name, stdin=riddle.format("café")).stderr
    rare = "owl\N{SIGNWRITING HAND-FIST INDEX}\N{ANATOLIAN HIEROGLYPH A001}\N{EGYPTIAN HIEROGLYPH D010}"
    assert "no font here has" in run("render", "-", "-o", name, "--force", stdin=riddle.format(rare)).stderr


@pytest.mark.parametrize("text", ["MW" * 150, "WHO WOULD MOVE ME MUST WAIT " * 9, "mummy " * 60, "Щит ЖЖ " * 40])
def test_long_inscriptions_stay_on_the_card(text):
    try:
        font = ImageFont.truetype("DejaVuSerif.ttf", 100)
    except OSError:
        pytest.skip("DejaVu Serif, the widest font that a picture may get, is not installed")
    riddle = Riddle(
        "2x1", [["frog", text[:150].strip()]], [Clue("same_pad", ("frog", "#1"))], [Inscription(text, (0,))]
    )
    picture = ElementTree.fromstring(riddle.svg())
    lines = [each for each in picture.iter(f"{SVG}text") if each.get("text-anchor") in (None, "start")]
    assert len(lines) > 4
    for each in lines:
        width = font.getlength(each.text) * float(each.get("font-size")) / 100
        assert float(each.get("x")) + width < float(picture.get("viewBox").split()[2]) - 20, each.text


def test_the_schema_takes_what_the_reader_does_without_a_family():
    validator = jsonschema.Draft202012Validator(
        json.loads(files("puzzlesmith.puzzles").joinpath("record.schema.json").read_text())
    )
    made = [item.puzzle for item in generate(count=3, seed=1)]
    for puzzle in *made, *map(strip, made), Tiling("3x2", "2*L3"):
        record = to_record(puzzle)
        validator.validate(record)
        assert not validator.is_valid(record | {"family": "witness" if puzzle.family == "riddle" else "riddle"})
        del record["family"]
        validator.validate(record)
    assert not validator.is_valid({"id": "nothing"})


def test_graphml_booleans_are_in_lower_case(run, tmp_path):
    assert run("world", "--ziggurats", 3, "--sites", "random:14", "--seed", 1, "-o", "graph.graphml").returncode == 0
    text = (tmp_path / "graph.graphml").read_text()
    assert re.search(">(true|false)<", text) and not re.search(">(True|False)<", text)


def test_a_datasets_id_never_looks_like_a_date(run, tmp_path):
    (item,) = generate("witness", seed=1)
    entry = to_entry(replace(item.puzzle, id="2026-01-31"))
    assert entry["metadata"]["id"] == next(loads(json.dumps(entry))).id == "witness-2026-01-31"
    (tmp_path / "set").write_text(json.dumps(entry))
    assert run("score", "set", "-", stdin=json.dumps({"id": "2026-01-31", "reply": entry["answer"]})).returncode == 0


def test_windows_is_never_asked_for_more_workers_than_it_allows(monkeypatch):
    def refusing(jobs, **_):
        asked.append(jobs)
        raise LookupError

    asked, pipe = [], multiprocessing.Pipe()
    monkeypatch.setattr(futures, "ProcessPoolExecutor", refusing)
    monkeypatch.setattr(multiprocessing, "Pipe", lambda duplex: pipe)
    monkeypatch.setattr(sys, "platform", "win32")
    with suppress(LookupError), workers.local_pool(64):
        pass
    assert asked == [61]


def test_a_tiled_map_comes_with_each_of_its_tile_sheets(run, tmp_path):
    assert run("world", "ziggurat", "--seed", 1, "-o", "map.tmj").returncode == 0
    images = [each["image"] for each in json.loads((tmp_path / "map.tmj").read_text())["tilesets"]]
    assert len(images) == 2 and all((tmp_path / image).exists() for image in images)
