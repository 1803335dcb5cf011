"""A seed may be text or a date, and is read in one way wherever it is taken."""

import json
from datetime import date, datetime
from itertools import islice

import numpy as np
import pytest

from puzzlesmith.generators import RequestError, campaign, generate, prune
from puzzlesmith.generators.evolution import Caves, evolve, majority_cave, transect
from puzzlesmith.generators.evolution.specimens import bank_of
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.generators.seeds import read_seed
from puzzlesmith.generators.stream import seed_label
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import PuzzleError, dumps, from_record, strip
from puzzlesmith.service.web import bodies

DAY = "2026-12-30"
NUMBER = 0xFBFCB435C0AF1CF3B9E6B3EA057D72F0137A0D58DA70808C8B1059173C434951 % 10**15  # as sha256sum gives it
NUMBERS = {"family": "polyomino", "board": [[3, 1, 4], [1, 5, 9]], "pieces": [["XX", "X."], ["XX", ".X"]]}
ROW = {
    "family": "riddle",
    "layout": "6x1",
    "blocks": [list("abcdef")],
    "clues": [{"kind": "same_pad", "of": [name, f"#{pad}"]} for pad, name in enumerate("abcdef", 1)]
    + [{"kind": "west_of", "of": [a, b]} for a in "abcdef" for b in "abcdef" if a < b],
}


@pytest.mark.parametrize(
    ("number", "forms"),
    [
        (NUMBER, [DAY, f" {DAY}\r\n", f"\ufeff{DAY}", date(2026, 12, 30), "\uff12026-12-30", str(NUMBER)]),
        (1000, [1000, 1000.0, np.int64(1000), "01000", " +1000 ", "1_000", "1000.00", "\u0661000"]),
        (-7, [-7, "-7"]),
        (2**64 - 1, [2**64 - 1, str(2**64 - 1)]),
    ],
)
def test_the_forms_of_one_seed(number, forms):
    assert [(type(own), own) for own in map(read_seed, forms)] == [(int, number)] * len(forms)


def test_case_spaces_and_unicode_forms_make_no_difference_but_all_else_does():
    assert len(set(map(read_seed, ["Café Straße", "CAFE\u0301\u00a0 STRASSE", "café\tstra\u200bsse"]))) == 1
    others = ["café", "cafe", "1", "1.5", "1.50", "15", "1e3", "1000", "2026-12-31", DAY, "a b", "ab", "🧩"]
    assert len(numbers := set(map(read_seed, others))) == len(others) and max(numbers) < 2**53


@pytest.mark.parametrize(
    ("seed", "cause"),
    [
        ("", "empty"),
        (" \u200b", "empty"),
        (1.5, "not 1.5; put it in quotes"),
        (datetime(2026, 12, 30, 9), "leave out the time of day"),
        (True, "not true"),
        ("caf\udce9", r"U\+DCE9 is no character"),
        ("\uffff", r"U\+FFFF is no character"),
        (str(2**64), "expected a whole number from"),
        pytest.param("9" * 5000, "too long", id="digits"),
    ],
)
def test_a_bad_seed_is_refused_at_once(seed, cause):
    with pytest.raises(RequestError, match=f"^seed: .*{cause}"):
        generate("riddle", seed=seed)


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: dumps(next(generate("riddle", level=2, seed=seed))),
        lambda seed: dumps(prune(from_record(ROW), seed=seed)),
        lambda seed: make_world("streets", sites="random:3", seed=seed).to_json(),
        lambda seed: list(map(dumps, Network(from_record(NUMBERS)).sample(2, seed))),
        lambda seed: majority_cave(16, seed=seed).text(),
        lambda seed: Caves(16, seed=seed).grow(bank_of("cave")[0]).text(),
        lambda seed: evolve(Caves(8), seed=seed, generations=1, population=4).genome,
        lambda seed: list(islice(transect(*bank_of("sprite")[:2], seed=seed), 3)),
    ],
    ids=["generate", "prune", "make_world", "sample", "majority_cave", "Caves", "evolve", "transect"],
)
def test_the_library_takes_text_and_dates(make):
    assert make(DAY) == make(date(2026, 12, 30)) == make(NUMBER) != make("2026-12-31")


@pytest.mark.parametrize("seed", [1.5, True, (1, 2), ""])
def test_the_functions_that_took_any_value_in_version_0_2_still_do(seed):
    assert seed_label(seed) == str(seed)  # all that a `Stream` ever read of it
    assert prune(from_record(ROW), seed=seed) and list(Network(from_record(NUMBERS)).sample(1, seed))
    assert majority_cave(16, seed=seed).text() and evolve(Caves(8), seed=seed, generations=1, population=4).genome
    assert next(transect(*bank_of("sprite")[:2], seed=seed))


def test_a_recipe_takes_them_for_itself_and_for_a_chapter(tmp_path):
    def made(whole, own, **more):
        chapter = f'[[chapter]]\nname = "One"\nfamily = "riddle"\nlevel = 2\ncount = 1\nseed = {own}'
        (tmp_path / "r.toml").write_text(f"seed = {whole}\n{chapter}")
        return list(map(dumps, campaign(tmp_path / "r.toml", **more)))

    assert made(NUMBER, NUMBER) == made(DAY, f'"{DAY}"') == made(f'"{DAY}"', DAY) == made(1, DAY, seed=DAY)
    assert made(1, DAY) != made(DAY, DAY) != made(DAY, 1)
    with pytest.raises(RequestError, match=r'r\.toml:2: chapter "One": seed: .* put it in quotes'):
        made(1, 1.5)


@pytest.mark.parametrize("model", [bodies.PruneSettings, bodies.VariantsSettings, bodies.JobBody, bodies.WorldBody])
def test_a_request_takes_text_and_its_schema_says_so(model):
    assert [model.read({"seed": seed}).seed for seed in (DAY, "12.0", 12)] == [NUMBER, 12, 12]
    assert '"type": "string"' in json.dumps(model.model_json_schema()["properties"]["seed"])
    with pytest.raises(PuzzleError, match=r"^seed: it is empty") as refusal:
        model.read({"seed": " "})
    assert refusal.value.field == "seed"


def test_a_run_is_resumed_by_its_text(run, tmp_path):
    whole = [f"{dumps(item)}\n" for item in generate("riddle", level=2, count=2, seed=NUMBER)]
    (tmp_path / "p.jsonl").write_text(whole[0])
    order = "generate", "riddle", "--level", 2, "-n", 2, "-o", "p.jsonl", "--resume", "--seed"
    assert f"was made with the seed {NUMBER}" in run(*order, "2026-12-31").stderr
    assert run(*order, DAY).returncode == 0 and (tmp_path / "p.jsonl").read_text() == "".join(whole)


def test_a_seed_that_the_shell_lost_is_refused(run):
    assert "error: --seed: it is empty" in run("prune", "-", "--seed", "").stderr
    assert "--seed needs a value" in run("variants", "-", "--seed", "--force").stderr


def test_a_record_has_only_the_number_and_a_players_copy_has_neither():
    (item,) = generate("riddle", level=2, seed=(text := f"{DAY} xyzzy"))
    assert "xyzzy" not in dumps(item) and f"riddle-{read_seed(text)}-0" in item.puzzle.id
    assert str(read_seed(text)) not in dumps(strip(item))
