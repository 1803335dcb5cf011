"""The studio and the offline page, in a real browser. Set PUZZLESMITH_SHOTS to a folder to keep screenshots."""

import json
import os
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import Server

from puzzlesmith.generators import generate, metrics_of, range_map
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Inscription, Riddle
from puzzlesmith.puzzles.witness import Graph
from puzzlesmith.puzzles.witness.scene import played, scene
from puzzlesmith.solvers import verify

pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=30_000)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MARKUP = "<img src=x onerror=alert(1)></script>"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
NUMBERS = NumberPuzzle("3 1 4/1 5 9", "XX/X. XX/.X", solution="AAB/ABB")


def made(family, **options):
    return next(generate(family, seed=3, **options)).puzzle


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as it:
        yield it


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("studio"), "--workers", 2)) as server:
        yield f"http://127.0.0.1:{server.port}/"


@pytest.fixture
def visit(browser, home):
    """No page may raise, open a dialog, or ask anything of another host."""
    contexts, trouble = [], []

    def visit(url=home, pack=(), **device):
        contexts.append(context := browser.new_context(**{"viewport": {"width": 1200, "height": 860}} | device))
        if pack:
            stored = json.dumps(f"[{','.join(map(dumps, pack))}]")
            context.add_init_script(f"localStorage['puzzlesmith:pack'] ??= {stored}")
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url.startswith((home, "file:", "blob:")) or trouble.append(asked.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not trouble


def shot(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it is wider than the screen"
    if folder := os.environ.get("PUZZLESMITH_SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.locator(".status:visible")


def on_screen(page, panel, places):
    points = [scene(panel)["points"][place] for place in places]
    where = (
        "(svg, all) => all.map(([x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM())).map(p => [p.x, p.y])"
    )
    return page.locator(".stage > svg:visible").evaluate(where, points)


def solve(page, puzzle):
    if puzzle.family == "witness":
        first, *rest = on_screen(page, puzzle, played(puzzle, puzzle.solution))
        page.mouse.click(*first)
        for point in rest:
            page.mouse.move(*point, steps=2)
        page.mouse.click(*rest[-1])
    elif puzzle.family == "riddle":
        for names in puzzle.solution:
            for pad, name in enumerate(names, 1):
                press(page, name)
                press(page, f"Pad {pad}")
    else:
        for piece, cell in (0, "0,0"), (1, "2,1"):
            page.locator(f'[data-key="piece {piece}"]').click()
            for _ in range(piece):
                page.keyboard.press("r")
            page.locator(f'.cell[data-key="{cell}"]').click()
    expect(status(page)).to_contain_text("Solved")


def test_a_puzzle_of_each_family_is_solved_and_a_reload_loses_nothing(visit):
    pack = [made("witness", symbols="squares,stars,dots", colors=3), made("riddle", level=2), NUMBERS]
    pack += [made("witness", symmetry="x"), made("witness", pillar=True), made("riddle", sets=3, layout="4x1")]
    page = visit(pack=pack)
    for number, puzzle in enumerate(pack, 1):
        expect(page.locator("h2 small:visible")).to_contain_text(f"{number} of 6")
        solve(page, puzzle)
        shot(page, f"play-{number}")
        if number < len(pack):
            press(page, "Next →")
    page.reload()
    expect(page.locator(".pad .block")).to_have_count(12)


def test_keys_draw_a_line_faults_flash_and_help_is_at_hand(visit):
    (panel,) = loads("+ - + - E\n| #black | #white |\nS o + - +")
    page = visit(pack=[panel])
    page.get_by_role("application").focus()
    for key in "Up", "Right", "Right":
        page.keyboard.press(f"Arrow{key}")
    expect(status(page)).to_contain_text("Squares of different colors share a region.")
    expect(page.locator(".ring.fault")).to_have_count(3)
    press(page, "Hint")
    expect(page.locator(".aside")).to_contain_text("This move is wrong")
    shot(page, "hint")
    press(page, "Explain it all")
    press(page, "On →")
    expect(page.locator(".aside")).to_contain_text("Step 2 of")
    page.get_by_role("application").focus()
    for key in "Escape", "ArrowRight", "ArrowUp", "ArrowRight":
        page.keyboard.press(key)
    expect(status(page)).to_contain_text("Solved")


def test_a_finger_draws_a_line_on_a_phone(visit):
    page = visit(pack=[panel := made("witness"), made("riddle", level=5), made("polyomino")], **PHONE)
    touch = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(on_screen(page, panel, played(panel, panel.solution))):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(status(page)).to_contain_text("Solved")
    shot(page, "phone-panel")
    for name in "riddle", "numbers":
        press(page, "Next →")
        expect(page.locator(f".stage .{name}")).to_be_visible()
        shot(page, f"phone-{name}")
    for name in "Edit", "Generate":
        page.get_by_role("link", name=name).click()
        shot(page, f"phone-{name.lower()}")


def test_an_ambiguous_panel_is_drawn_repaired_and_exported(visit, home):
    page = visit(f"{home}#edit", pack=[NUMBERS])
    press(page, "square at 1,1")
    page.locator('[data-key="color"]').select_option("white")
    press(page, "square at 3,1")
    press(page, "break")
    press(page, "break at 2,1")
    expect(status(page)).to_contain_text("Unsolvable")
    shot(page, "edit-conflict")
    press(page, "Undo")
    expect(status(page)).to_contain_text("Several solutions")
    press(page, "lock")
    press(page, "lock at 1,1")
    expect(page.locator(".padlock")).to_have_count(1)
    page.reload()
    expect(status(page)).to_contain_text("Several solutions")
    shot(page, "edit-ambiguous")
    press(page, "Repair")
    expect(status(page)).to_contain_text("Unique")
    shot(page, "edit-repaired")
    press(page, "Export")
    with page.expect_download() as saving:
        press(page, "Download")
    (panel,) = loads(saving.value.path().read_bytes())
    assert verify(panel).verdict == "unique" and panel.extras["locked"] == [0]
    assert [clue.color for clue in panel.clues[:2]] == ["black", "white"]
    page.get_by_role("dialog").get_by_role("combobox").select_option("link")
    expect(page.get_by_label("Exported")).to_have_value(
        f"{home}#puzzle=" + page.evaluate("encodeURIComponent(localStorage['puzzlesmith:draft'])")
    )
    expect(status(visit(page.get_by_label("Exported").input_value(), pack=[NUMBERS]))).to_contain_text("Unique")


def test_a_logic_puzzle_is_pasted_in_english_mended_and_played(visit, home):
    text = (Path(__file__).parents[2] / "examples" / "plant-sale.txt").read_text()
    page = visit(f"{home}#edit")
    press(page, "Import")
    page.get_by_label("A puzzle").fill(f"{text}6. Cy bought the fern.")
    press(page, "Open")
    expect(page.locator(".reading")).to_contain_text('"fern" is exactly $2 less than "Bo" in prices.')
    expect(page.locator(".reading .conflict")).to_have_count(3)
    shot(page, "edit-grid")
    for ending, outcome in ("6. Cy hates ferns.", page.locator(".palette [role=alert]")), ("", status(page)):
        page.get_by_label("The puzzle, in English").fill(text + ending)
        press(page, "Read it again")
        expect(outcome).to_contain_text("cannot read “Cy hates ferns.”" if ending else "Unique")
    press(page, "Play it")
    for buyer, *entries in ("Ana", "fern", "$4"), ("Bo", "ivy", "$6"), ("Cy", "orchid", "$8"):
        for entry in entries:
            press(page, entry)
            page.locator(f'.number[aria-label="{buyer}"]').click()
    expect(status(page)).to_contain_text("Solved")
    shot(page, "play-grid")


def test_riddles_and_numbers_are_edited_too(visit, home):
    page = visit(f"{home}#edit", pack=[NUMBERS])
    page.get_by_label("New").select_option("riddle")
    press(page, "Add clue")
    page.get_by_role("combobox", name="Kind").select_option("opposite")
    press(page, "Add clue")
    expect(page.locator(".clues .conflict")).to_have_count(2)
    shot(page, "edit-riddle")
    press(page, "Repair")
    expect(status(page)).to_contain_text("Unique")
    press(page, "Import")
    page.get_by_label("A puzzle").fill("pieces: 2*I2\n2\t2\t1\n2\t2\t1")
    press(page, "Open")
    expect(status(page)).to_contain_text("Several solutions")
    shot(page, "edit-numbers")
    for cell, typed in ("0,0", "3"), ("0,1", "3"):
        page.get_by_label(f"Cell {cell}").fill(typed)
        page.keyboard.press("Tab")
        expect(status(page)).to_contain_text("The best score is 10" if cell == "0,0" else "The best score is 13")
    page.get_by_label("Cell 1,1").fill("2.5")
    page.keyboard.press("Tab")
    expect(page.locator("#toast")).to_contain_text("expected a whole number")
    expect(page.get_by_label("Cell 1,1")).to_have_value("2")


def test_editing_at_a_persons_pace_loses_no_key_and_no_click(visit, home):
    def draft():
        expect(status(page)).not_to_contain_text("Checking")
        return json.loads(page.evaluate("localStorage['puzzlesmith:draft']"))

    page = visit(f"{home}#edit", pack=[NUMBERS])
    for tool in "piece", "piece at 1,1", "piece at 3,1", "piece at 1,1":
        press(page, tool)
    page.get_by_role("textbox", name="Name").fill("mine")
    page.get_by_role("button", name="star", exact=True).click(delay=200)
    expect(page.get_by_role("button", name="star at 1,1")).to_be_visible()
    expect(page.locator(".stage title")).to_have_text("mine")
    assert (draft()["id"], [clue["at"] for clue in draft()["clues"]]) == ("mine", ["3,1"])
    page.get_by_label("New").select_option("polyomino")
    expect(status(page)).to_contain_text("The best score")
    page.get_by_label("Cell 0,0").select_text()
    for key in "7", "Tab", "8", "Tab", "9", "Tab":
        page.keyboard.press(key)
        page.wait_for_timeout(200)
    page.get_by_label("New").select_option("riddle")
    page.get_by_label("Pads").fill("3x2")
    press(page, "Apply")
    expect(page.locator("#toast")).to_contain_text("6 pads")
    expect(page.get_by_label("Pads")).to_have_value("3x2")
    assert json.loads(page.evaluate("localStorage['puzzlesmith:past']"))[-1]["board"][0] == [7, 8, 9, 2]


def test_a_pack_is_generated_and_downloaded(visit, home):
    page = visit(f"{home}#generate", pack=[NUMBERS])
    page.get_by_role("textbox", name="count").fill("4")
    page.get_by_role("textbox", name="seed").fill("5")
    press(page, "Generate")
    expect(page.locator("figure")).to_have_count(4)
    shot(page, "generate")
    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.path().read_text().splitlines() == [
        dumps(i.puzzle) for i in generate("witness", count=4, seed=5)
    ]


def marked_up():
    clues, inscriptions = [Clue("same_pad", (MARKUP, "#1"))], [Inscription(MARKUP, [0])]
    return Riddle("2x1", [[MARKUP, "b"]], clues, inscriptions, id=MARKUP, notes=MARKUP, solution=[[MARKUP, "b"]])


def test_markup_stays_text(visit, home):
    page = visit(f"{home}#puzzle={quote(dumps(riddle := marked_up()))}", pack=[NUMBERS])
    expect(status(page)).to_contain_text("Unique")
    press(page, "Play it")
    press(page, "Hint")
    expect(page.locator(".aside")).to_contain_text(MARKUP)
    solve(page, riddle)
    assert page.locator("img").count() == 0


def test_a_rendered_page_plays_offline(visit, run, tmp_path):
    pack = [
        made("witness", symmetry="xy"),
        marked_up(),
        replace(NUMBERS, id="numbers"),
        made("riddle"),
        made("witness"),
    ]
    assert run("render", "-", "-o", "pack.html", stdin="\n".join(map(dumps, pack))).returncode == 0
    page = visit((tmp_path / "pack.html").as_uri(), offline=True)
    page.get_by_role("link", name="Play puzzle 1").click()
    for puzzle in pack[:3]:
        expect(page.locator("h2")).to_have_text(puzzle.id)
        solve(page, puzzle)
        page.get_by_role("link", name="Next →").click()
    for puzzle in pack[3:]:
        expect(page.locator("h2")).to_have_text(puzzle.id)
        for _ in range(len(puzzle.solution[0] if puzzle.family == "riddle" else puzzle.solution[1:])):
            press(page, "Show a move")
        expect(status(page)).to_contain_text("Solved")
        page.get_by_role("link", name="Next →" if puzzle is pack[3] else "All puzzles").click()
    expect(page.locator("figure.solved:visible")).to_have_count(5)
    assert page.locator("img").count() == 0
    shot(page, "offline")


def test_a_click_on_a_bin_shows_its_puzzles(visit, home):
    page = visit(f"{home}#range")
    view = page.locator("section:not([hidden])")
    view.get_by_role("textbox", name="count").fill("60")
    view.get_by_label("seed").fill("1")
    press(page, "Map it")
    metrics = metrics_of("witness")
    own = range_map(generate("witness", count=60, seed=1), metrics["length"], metrics["turns"])
    view.locator('[data-bin="0 {} {}"]'.format(*own.peak)).click()
    expect(view.locator("figure")).to_have_count(min(own.counts[own.peak], 12))
    shot(page, "range")
    name = view.locator("figcaption").first.inner_text()
    (item,) = generate("witness", seed=1, start=int(name.rpartition("-")[2]))
    assert range_map([item], own.x, own.y).peak == own.peak
    view.get_by_role("button", name="Play").first.click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    shot(visit(f"{home}#range", **PHONE), "range-phone")


def test_a_click_on_a_room_plays_its_puzzle(visit, home):
    page, world = visit(f"{home}#world", pack=[NUMBERS]), make_world(seed=3, sites="random:16")
    page.get_by_role("textbox", name="seed").fill("3")
    page.get_by_role("textbox", name="sites").fill("random:16")
    press(page, "Build it")
    room = next(room for room in world.rooms if room.puzzle)
    page.get_by_role("button", name=room.puzzle).wait_for()
    shot(page, "world")
    page.get_by_role("button", name=room.puzzle).click()
    expect(page.get_by_role("heading", name=room.puzzle)).to_be_visible()
    page.go_back()
    page.reload()
    panel = next(each for each in world.puzzles if isinstance(getattr(each, "board", None), Graph))
    page.get_by_role("button", name=panel.id).click()
    expect(page.get_by_role("heading", name=panel.id)).to_be_visible()
    solve(page, panel)
    shot(page, "street-panel")
    shot(visit(f"{home}#world", **PHONE), "world-phone")
