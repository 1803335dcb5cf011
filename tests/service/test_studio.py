"""The studio, in a real browser."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from browsing import MARKUP, NUMBERS, PHONE, SLOW, button, made, marked_up, press, shot, status
from hands import Finger, Keyboard, Mouse
from playthroughs import climb, follow_hints, solve
from playwright.sync_api import expect
from servers import Server

from puzzlesmith.generators import generate, metrics_of, range_map
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.witness import Graph
from puzzlesmith.solvers import verify

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("studio"), "--workers", 2)) as server:
        yield f"http://127.0.0.1:{server.port}/"


def title(page):
    return page.locator("puzzle-player h2")


def test_the_servers_hints_lead_to_the_solution_in_each_family(visit, home):
    pack = [
        made("witness", symmetry="x"),
        made("riddle", sets=2, layout="3x1"),
        made("grid", categories=3, items=3),
        NUMBERS,
    ]
    hand = Finger(page := visit(home, pack=pack, **PHONE))
    for number, puzzle in enumerate(pack, 1):
        expect(page.get_by_title("All puzzles")).to_contain_text(f"{number} of 4")
        follow_hints(hand, puzzle)
        shot(page, f"phone-{puzzle.family}")
        if number < len(pack):
            hand.press("Next puzzle")
    for name in "Edit", "Generate":
        page.get_by_role("link", name=name).click()
        shot(page, f"phone-{name.lower()}")


def test_faults_are_marked_and_help_is_at_hand(visit, home):
    (panel,) = loads("+ - + - E\n| #black | #white |\nS o + - +\nsolution: RUR")
    (hand := Keyboard(page := visit(home, pack=[panel]))).draw(panel, "URR")
    expect(status(page)).to_contain_text("Squares of different colors share a region.")
    press(page, "Hint")
    expect(status(page)).to_contain_text("This move is wrong")
    shot(page, "hint")
    press(page, "Explain it all")
    press(page, "Skip")
    expect(status(page)).to_contain_text("Step 2 of")
    solve(hand, panel)


def test_what_the_first_release_stored_is_still_there(visit, home):
    stored = json.loads((Path(__file__).parents[1] / "stored" / "browser-storage-1.json").read_text("utf-8"))
    page = visit(f"{home}healthz")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.goto(home)
    expect(page.locator(".pad .block")).to_have_count(1)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(1)
    press(page, "Next puzzle")
    expect(page.locator(".piece.laid")).to_have_count(1)
    for _ in range(2):
        press(page, "Previous puzzle")
    assert page.locator(".stage .line path").get_attribute("d").count("M") == 4


def test_a_file_is_opened_and_editing_keeps_the_pack_and_the_place(visit, home):
    page = visit(home, pack=[NUMBERS])
    pack = "\n".join(dumps(replace(made("witness"), id=name), "text") + "\n" for name in ("one", "two"))
    for name, text in ("bad.jsonl", f"{dumps(NUMBERS)}\n{{}}"), ("mine.txt", pack):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.locator(".under-player input").set_input_files(file)
        expect(page.locator("section:visible")).to_contain_text("bad.jsonl: line 2" if "bad" in name else "1 of 2")
    press(page, "Next puzzle")
    press(page, "Edit it")
    page.get_by_role("textbox", name="Name").fill("draft")
    press(page, "Play it")
    expect(title(page)).to_have_text("draft")
    press(page, "Back to the pack")
    expect(title(page)).to_contain_text("two")
    page.reload()
    expect(button(page, "2 of 2")).to_be_visible()


def test_a_setter_draws_the_intended_line(visit, home):
    panel = made("witness")
    page = visit(f"{home}#puzzle={quote(dumps(replace(panel, solution=None)))}")
    press(page, "answer")
    expect(status(page)).to_contain_text("Unique")
    Mouse(page, page.locator(".stage > div")).draw(panel)
    expect(button(page, "Forget the intended answer")).to_be_visible()
    assert tuple(json.loads(page.evaluate("localStorage['puzzlesmith:draft']"))["solution"]) == panel.solution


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
            Mouse(page).tick(page.get_by_role("button", name=f"{buyer} and {entry}:"))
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


def test_markup_stays_text(visit, home):
    page = visit(f"{home}#puzzle={quote(dumps(riddle := marked_up()))}", pack=[NUMBERS])
    expect(status(page)).to_contain_text("Unique")
    press(page, "Play it")
    press(page, "Explain it all")
    expect(status(page)).to_contain_text(MARKUP)
    solve(Mouse(page), riddle)
    assert page.locator("img").count() == 0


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
    solve(Mouse(page), panel)
    shot(page, "street-panel")
    page.go_back()
    page.reload()
    expect(page.locator(".atlas .solved")).to_have_text([panel.id])
    shot(visit(f"{home}#world", **PHONE), "world-phone")


def test_a_ziggurat_is_walked_in_the_studio(visit, home):
    page, world = visit(f"{home}#world", reduced_motion="reduce"), make_world("ziggurat", seed=1)
    page.get_by_role("combobox", name="kind").select_option("ziggurat")
    page.get_by_role("textbox", name="seed").fill("1")
    press(page, "Build it")
    press(page, "Walk it")
    expect(title(page)).to_have_text(world.ziggurats[0].name)
    solved = climb(Keyboard(page), world, world.ziggurats[0], most=None if SLOW else 1)
    page.reload()
    expect(status(page)).to_contain_text("You have found the secret" if SLOW else "1 of 8 riddles solved")
    page.get_by_role("link", name="World").click()
    expect(page.locator(".atlas .solved")).to_have_count(solved)
    shot(page, "world-solved")
