"""The `kit` command, and its sample page on a plain file server."""

import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browsing import MARKUP, NUMBERS, PHONE, made, marked_up, press, shot, status
from hands import Keyboard, Mouse
from playthroughs import solve
from playwright.sync_api import expect

from puzzlesmith.puzzles import dumps, load
from puzzlesmith.solvers import solutions

pytestmark = pytest.mark.xdist_group("player")
STRICT = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
    " require-trusted-types-for 'script'"
)
ARROWS = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3] / "examples"), "PUZZLESMITH_SYMBOLS": "arrows"}


class StrictFiles(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", STRICT)
        super().end_headers()


@pytest.fixture
def site(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StrictFiles, directory=tmp_path / "kit")) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_sample_page_has_two_players_that_work_apart_under_a_strict_policy(run, tmp_path, site, visit):
    assert run("kit", "-o", "kit").returncode == 0
    for name in "pack.jsonl", "ziggurat.json":
        text = (tmp_path / "kit" / name).read_text()
        assert not any(f'"{key}"' in text for key in ("solution", "steps", "origin", "hints"))
    page = visit(site)
    pack, ziggurat = page.locator("puzzle-player").all()
    expect(ziggurat.locator(".player")).to_have_css("background-color", "rgb(246, 239, 223)")
    before = ziggurat.locator(".walker").get_attribute("data-square")
    panel = made("witness", seed=1, difficulty="easy")
    solve(Keyboard(page, pack), panel)
    expect(page.locator("#news")).to_have_text("You solved A first panel: that is 1 of 6.")
    expect(ziggurat.locator(".walker")).to_have_attribute("data-square", before)
    press(ziggurat, "Step up")
    expect(ziggurat.locator(".walker")).not_to_have_attribute("data-square", before)
    shot(page, "sample")


def test_a_page_sets_its_own_pack_and_hears_of_it_and_hostile_words_stay_text(run, site, visit):
    riddle = marked_up()
    assert run("kit", "-", "-o", "kit", "--hints", stdin=dumps(riddle)).returncode == 0
    page = visit(site, **PHONE)
    player = page.locator("puzzle-player").first
    press(player, "Hint")
    solve(Mouse(page, player), riddle)
    expect(page.locator("#news")).to_have_text("You have finished. Well done!")
    expect(player.locator("h2")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    player.evaluate(
        """(own, record) => {
            own.setAttribute("storage", "none");
            own.pack = record;
            own.addEventListener("solved", ({detail}) => (window.heard = detail));
        }""",
        record := json.loads(dumps(NUMBERS)) | {"target_score": 185},
    )
    stored = page.evaluate("localStorage.length")
    solve(Mouse(page, player), NUMBERS)
    answer = list(map(list, NUMBERS.solution))
    assert page.evaluate("heard") == {"record": record, "answer": answer, "index": 0, "first": True}
    assert page.evaluate("localStorage.length") == stored
    player.evaluate("(own) => Object.assign(own, {src: 'ziggurat.json', index: 2}).parentNode.style.display = 'flex'")
    expect(player.locator("h2")).to_contain_text("riddle 3")
    assert player.bounding_box()["width"] > 50
    player.evaluate("(own) => (own.src = 'missing.jsonl')")
    expect(player.get_by_role("alert")).to_have_text("missing.jsonl: the server answered 404")


def test_symbols_of_a_users_own_are_drawn_told_and_judged(run, tmp_path, visit):
    run("generate", "witness", "--symbols", "arrows", "-n", 1, "--seed", 1, "-o", "arrows.json", env=ARROWS)
    assert run("render", "arrows.json", "-o", "arrows.html", env=ARROWS).returncode == 0
    record = json.loads((tmp_path / "arrows.json").read_text())
    (tmp_path / "bare.json").write_text(json.dumps(record | {"clues": []}))
    (bare,) = load(tmp_path / "bare.json")
    page = visit((tmp_path / "arrows.html").as_uri())
    expect(page.locator(".rules")).to_contain_text("Arrows.")
    expect(page.locator(".stage image")).to_have_count(len(record["clues"]))
    Mouse(page).draw(bare, next(line for line in solutions(bare) if line != bare.solution))
    expect(status(page)).to_contain_text("Not yet")
    press(page, "Start again")
    solve(Mouse(page), bare)
    shot(page, "arrows")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["kit", "bad.jsonl", "-o", "kit"], "bad.jsonl:2"),
        (["kit", "-o", "bad.jsonl"], "name a folder"),
        (["kit", "good.jsonl", "-o", "."], "index.html already exists"),
        (["render", "good.jsonl", "-o", "a.svg", "--hints"], "--hints is for a page"),
        (["world", "ziggurat", "--hints"], "--hints is for a page"),
        (["world", "streets", "-o", "a.html"], "no puzzles to play"),
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, args, message):
    files = {"good.jsonl": dumps(NUMBERS), "bad.jsonl": f"{dumps(NUMBERS)}\n{{}}", "index.html": "mine"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run(*args)
    assert done.returncode == 2 and message in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
