"""The player, on the offline page."""

import json
import re
from dataclasses import replace

import pytest
from browsing import MARKUP, NUMBERS, PHONE, SLOW, button, made, marked_up, press, shot, status
from hands import HANDS, Finger, Keyboard, Mouse, line_of
from playthroughs import climb, follow_hints, push_blocks, solve
from playwright.sync_api import expect

from puzzlesmith.generators import generate
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.service.kit.page import pack_page, world_page

pytestmark = pytest.mark.xdist_group("player")
QUICK = {"reduced_motion": "reduce"}


@pytest.fixture
def play(visit, tmp_path):
    def play(*puzzles, hints=False, **device):
        (file := tmp_path / "pack.html").write_text("\n".join(pack_page("Pack", puzzles, 30, hints=hints)), "utf-8")
        return visit(file.as_uri(), **QUICK | device)

    return play


@pytest.fixture(scope="module")
def one_of_each():
    return [
        made("witness", symbols="squares,stars,dots", colors=3),
        made("witness", symmetry="xy"),
        made("witness", pillar=True),
        made("witness", board="streets"),
        made("riddle", level=2),
        made("zebra", categories=2, items=3),
        made("grid", categories=3, items=3),
        made("polyomino", size="3x3"),
        Tiling("3x2", "XX/XX X/X", id="tiling", turn=False, solution="AAB/AAB"),
        made("riddle", level=1, room=True),
    ]


@pytest.mark.parametrize("kind", HANDS)
def test_each_sort_of_puzzle_is_solved_and_progress_outlives_a_reload(play, one_of_each, kind):
    hand = kind(page := play(*one_of_each, **kind.device))
    for number, puzzle in enumerate(one_of_each, 1):
        expect(page.locator("h2")).to_contain_text(puzzle.id)
        solve(hand, puzzle)
        shot(page, f"{kind.__name__}-{number}")
        if number % 4 == 0:
            page.reload()
            expect(status(page)).to_contain_text("You have solved this one")
        hand.press("Next puzzle →" if number < len(one_of_each) else "That was the last one")
    expect(page.locator("h2")).to_have_text("All 10 solved!")


@pytest.mark.parametrize("kind", HANDS)
def test_a_ziggurat_is_climbed_from_its_door_to_its_secret(visit, tmp_path, kind):
    if kind is not Mouse and not SLOW:
        pytest.skip("it takes up to half a minute; set PUZZLESMITH_SLOW to run it")
    world = make_world("ziggurat", seed=1)
    (file := tmp_path / "world.html").write_text("\n".join(world_page("World", world, 30)), "utf-8")
    page, (ziggurat,) = visit(file.as_uri(), **QUICK | kind.device), world.ziggurats
    assert climb(kind(page), world, ziggurat, after_each=page.reload) >= ziggurat.floors - 1
    page.reload()
    expect(status(page)).to_contain_text(f"You have found the secret: {ziggurat.secret}")
    shot(page, f"{kind.__name__}-top")


def test_keys_reach_every_way_through_the_streets(play):
    panels = [item.puzzle for item in generate("witness", count=72 if SLOW else 3, seed=1, board="streets")]
    hand = Keyboard(page := play(*panels))
    for number, panel in enumerate(panels, 1):
        page.evaluate(f"location.hash = {number}")
        expect(page.locator("h2")).to_contain_text(panel.id)
        solve(hand, panel)


def two_squares():
    return next(loads("+ - + - E\n| #black | #white |\nS o + - +\nsolution: RUR"))


def test_the_rules_that_a_panel_uses_are_shown_with_pictures(play):
    rules = play(two_squares()).locator(".rules li")
    assert rules.locator("strong").all_inner_texts() == ["The line. ", "Dots. ", "Squares. "]
    expect(rules.locator("svg")).to_have_count(3)


def test_a_wrong_line_has_its_faults_named_with_no_answer_in_the_page(play):
    panel = two_squares()
    Keyboard(page := play(panel)).draw(panel, "URR")
    expect(status(page)).to_contain_text("Squares of different colors share a region.")
    expect(page.locator(".ring.fault")).to_have_count(3)
    expect(button(page, "Hint")).to_have_count(0)
    record = json.loads(page.locator('script[type="application/json"]').text_content())
    assert "solution" not in record and record["puzzlesmith_page"].keys() == {"key"}


def test_a_stray_touch_loses_no_line_and_a_cut_line_comes_back_by_undo(play):
    panel = made("witness")
    hand, line = Finger(page := play(panel, **PHONE)), line_of(panel)
    ink = page.locator(".stage .line path")
    hand.drag(hand.on_panel(panel, line[:7]))
    drawn = ink.get_attribute("d")
    for place in line[0], line[2], panel.geometry.names[panel.geometry.cells[0]]:
        hand.pick_at(*hand.on_panel(panel, [place])[0])
        expect(ink).to_have_attribute("d", drawn)
    hand.drag(hand.on_panel(panel, line[:3]))
    short = ink.get_attribute("d")
    assert short != drawn
    for name, wanted in ("Undo", drawn), ("Redo", short):
        hand.press(name)
        expect(ink).to_have_attribute("d", wanted)
    page.reload()
    expect(ink).to_have_attribute("d", short)


def test_a_finger_steers_the_line_from_anywhere_on_the_panel(play):
    panel = two_squares()
    hand = Finger(page := play(panel, **PHONE))
    start, *rest = hand.on_panel(panel, line_of(panel))
    hand.pick_at(*start)
    hand.drag([(x + 35, y - 55) for x, y in (start, *rest)])
    expect(status(page)).to_contain_text("Solved")


def test_a_hint_quotes_and_marks_its_clue_and_goes_after_a_move(play):
    zebra = made("zebra", categories=3, items=4)
    hand = Finger(page := play(zebra, hints=True, **PHONE))
    for name in "Hint", "Why?", "Show me":
        hand.press(name)
    clue = page.locator(".inscriptions .hinted span").first.text_content()
    expect(status(page)).to_contain_text(clue)
    expect(page.locator(".cross-off .found").first).to_be_in_viewport()
    shot(page, "hint-phone")
    hand.pick(page.locator(".cross-off button").last)
    expect(page.locator(".hinted, .found, .status:visible")).to_have_count(0)
    hand.pick(page.get_by_role("checkbox").first)
    page.reload()
    expect(page.locator(".cross-off button").last).to_have_text("✗")
    expect(page.get_by_role("checkbox").first).to_be_checked()


@pytest.mark.parametrize("number", [1, 3, 4, 6, 7])
def test_hints_alone_lead_to_the_solution(play, one_of_each, number):
    follow_hints(Mouse(play(one_of_each[number], hints=True)), one_of_each[number])


def test_a_hint_points_at_a_wrong_move(play):
    panel = two_squares()
    (hand := Keyboard(page := play(panel, hints=True))).draw(panel, "URR")
    hand.keys("h")
    expect(status(page)).to_contain_text("The marked move is wrong.")
    expect(page.locator(".facts.rival path")).to_have_count(1)


def test_a_number_puzzle_shows_its_true_target_and_the_score_so_far(play):
    hand = Mouse(page := play(NUMBERS.with_labels(extras={"target_score": 5})))
    expect(page.locator(".score")).to_have_text("Score 0 of 185")
    hand.press("Piece A")
    hand.lay_on((0, 0))
    expect(page.locator(".score")).to_have_text("Score 15 of 185")


def test_a_long_row_of_pads_keeps_its_shape_on_a_phone(play):
    page = play(made("riddle", layout="9x1"), **PHONE)
    assert len({pad.bounding_box()["y"] for pad in page.locator(".pad").all()}) == 1
    shot(page, "long-row")


def test_a_room_has_tablets_to_read_and_its_pushes_can_be_undone_or_reset(play):
    riddle = made("riddle", level=1, room=True)
    hand = Mouse(page := play(riddle))
    squares = "(all) => all.map((own) => own.dataset.square)"
    crates, words = page.locator(".map .crate"), page.locator(".inscriptions label:visible span")
    expect(words).to_have_count(0)
    hand.press("1. Go and read it")
    expect(words).to_have_text([riddle.inscriptions[0].text])
    first = crates.evaluate_all(squares)
    hand.press("Reset")
    push_blocks(hand, replace(riddle.room, pushes=riddle.room.pushes[:1]))
    pushed = crates.evaluate_all(squares)
    page.reload()
    assert crates.evaluate_all(squares) == pushed != first
    for name, wanted in ("Reset", first), ("Undo", pushed):
        hand.press(name)
        assert crates.evaluate_all(squares) == wanted
    expect(words).not_to_have_count(0)


def test_a_pack_of_ones_own_is_opened_or_dropped(play):
    page = play(two_squares())
    for name, text in ("bad.txt", "no puzzle"), ("mine.jsonl", dumps(replace(NUMBERS, id="mine"))):
        page.locator("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )
        expect(page.locator("header [role=alert]")).to_have_text(
            re.compile("bad.txt: line 1" if "bad" in name else "^$")
        )
    expect(page.locator("h2")).to_have_text("mine")
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "dropped.json"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        dumps(replace(two_squares(), id="dropped")),
    )
    expect(page.locator("h2")).to_have_text("dropped")


def test_markup_stays_text(play):
    page = play(riddle := marked_up(), NUMBERS, hints=True)
    expect(page.locator(".notes")).to_have_text(MARKUP)
    press(page, "Explain it all")
    expect(status(page)).to_contain_text(MARKUP)
    solve(Mouse(page), riddle)
    press(page, "1 of 2 · 1 ✓")
    expect(page.locator("h3").first).to_have_text(MARKUP)
    assert page.locator("img").count() == 0


def test_hints_call_no_line_right_that_they_cannot_judge(play):
    (panel,) = loads("+ - + - E\n| #black | #white |\n+ - + - +\n| . | . |\nS - + - +")
    (hand := Keyboard(page := play(panel, Tiling("2x1", "XX"), hints=True))).draw(panel, "RRUU")
    hand.keys("h")
    expect(status(page)).to_have_attribute("data-kind", "hint")
    expect(status(page)).not_to_contain_text(re.compile("Nothing is wrong|so good"))
    hand.press("Next puzzle")
    expect(button(page, "Hint")).to_have_count(0)


def test_a_pick_on_a_filled_in_cross_takes_no_tick_away(play):
    grid = made("grid", categories=3, items=3)
    hand = Mouse(page := play(grid))
    (one, other, _), (entry, *_), _ = grid.solution
    hand.tick(ticked := page.get_by_role("button", name=f"{one} and {entry}:"))
    hand.pick(page.get_by_role("button", name=f"{other} and {entry}:"))
    expect(ticked).to_have_text("✓")


def test_arrows_reach_the_board_from_anywhere_and_a_reload_keeps_a_line_in_hand(play):
    panel = two_squares()
    hand, ink = Mouse(page := play(panel)), page.locator(".stage .line path")
    page.keyboard.press("ArrowRight")
    expect(ink).to_have_count(1)
    hand.press("Undo")
    page.keyboard.press("ArrowUp")
    expect(ink).to_have_attribute("d", re.compile("l0,-50$"))
    start, _, corner, *_ = hand.on_panel(panel, line_of(panel))
    hand.pick_at(*start)
    page.mouse.move(*corner, steps=3)
    page.reload()
    expect(ink).to_have_attribute("d", re.compile("l50,0$"))
