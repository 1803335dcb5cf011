"""The Edit view, in a real browser."""

import gzip
import re
from dataclasses import replace
from pathlib import Path

import pytest
from browsing import (
    MARKUP,
    NUMBERS,
    PHONE,
    button,
    choose_file,
    dialog,
    exported,
    go_to,
    link_to,
    made,
    marked_up,
    press,
    shot,
    status,
    type_into,
    verdict,
)
from hands import Mouse
from playthroughs import solve
from playwright.sync_api import expect

from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.solvers import verify

pytestmark = pytest.mark.xdist_group("studio")
PLANT_SALE = (Path(__file__).parents[3] / "examples" / "plant-sale.txt").read_text()
SKETCH = "witness sketch\n+ - + - + - E\n| #black | . | . |\n+ - + - + - +\n| . | . | #white |\nS - + - + - +"
FROG = "riddle\nlayout: 3x1\nblocks: frog, owl, sun\nfrog west of owl\nsame_pad: sun, #3\nsolution: frog, owl, sun"


def test_renaming_a_block_keeps_its_clues_words_and_room_and_any_loss_is_shown_first(visit, home):
    riddle = made("riddle", level=2, voice="plain", room=True)
    page, old = visit(link_to(home, riddle)), riddle.blocks[0][0]
    type_into(page, "Block 1", "newt")
    expect(page.get_by_label("The words of clue 1")).to_be_visible()
    after = exported(page)
    assert after.clues == tuple(Clue(c.kind, tuple("newt" if n == old else n for n in c.of)) for c in riddle.clues)
    assert [each.text for each in after.inscriptions] == [
        each.text.replace(old, "newt") for each in riddle.inscriptions
    ]
    assert after.room.replay() == after.solution[0] and "newt" in after.solution[0]
    type_into(page, "Pads", "2x1")
    expect(dialog(page)).to_contain_text("the room, and its pushes")
    expect(dialog(page)).to_contain_text(f"the block “{riddle.blocks[0][-1]}”")
    press(page, "Cancel")
    assert exported(page) == after
    type_into(page, "Pads", "2x1")
    press(page, "Go ahead")
    assert exported(page).blocks == (after.blocks[0][:2],)


def test_typed_text_outlives_other_controls_a_refusal_and_a_reload(visit, home):
    page = visit(link_to(home, FROG))
    page.get_by_label("A new clue").fill("half a thought")
    type_into(page, "Pads", "round")
    expect(page.get_by_role("alert")).to_contain_text("Give up to 36 pads")
    page.get_by_label("Name").fill("mine")
    button(page, "Lock clue 1").click(delay=200)
    expect(button(page, "Lock clue 1")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Notes").fill("not yet left")
    page.reload()
    for label, text in ("A new clue", "half a thought"), ("Pads", "round"), ("Name", "mine"), ("Notes", "not yet left"):
        expect(page.get_by_label(label)).to_have_value(text)


def test_numbers_typed_at_speed_all_count_and_a_bad_one_is_named(visit, home):
    page = visit(link_to(home, replace(NUMBERS, solution=None)))
    page.get_by_label("Row 1, column 1").select_text()
    for text in "7", "8", "9", "2.5":
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("Row 2, column 1: expected a whole number")
    press(page, "Discard")
    assert exported(page).board == ((7, 8, 9), (1, 5, 9))
    expect(page.locator(".findings")).to_contain_text("The best score is")
    shot(page, "edit-numbers")


def test_shrinking_a_panel_says_what_would_go(visit, home):
    page = visit(link_to(home, SKETCH))
    type_into(page, "Width", "2")
    expect(dialog(page).get_by_role("listitem")).to_have_text(["the white square at 5,3"])
    press(page, "Go ahead")
    assert [clue.at for clue in exported(page).clues] == ["1,1"]
    press(page, "Undo")
    expect(page.get_by_label("Width")).to_have_value("3")


def test_a_setter_words_a_clue_and_sees_how_it_was_read(visit, home):
    page = visit(link_to(home, FROG))
    page.get_by_label("A new clue").fill("The owl likes cake.")
    expect(page.locator(".heard")).to_contain_text("We cannot read this")
    page.get_by_label("A new clue").fill("owl is next to the sun")
    expect(page.locator(".heard")).to_contain_text("We read it as: The owl is next to the sun")
    press(page, "Add it")
    expect(page.get_by_label("A new clue")).to_have_value("")
    after = exported(page)
    assert (after.clues[-1].kind, after.printed_clues()[-1]) == ("adjacent", "owl is next to the sun")
    type_into(page, "The words of clue 1", "The owl is west of the frog.")
    expect(page.locator(".sentences .trouble")).to_contain_text("says what no clue does")
    expect(verdict(page)).to_have_text("✓ Unique but not as it is worded")
    shot(page, "edit-riddle")
    press(page, "Make the clue what these words say")
    expect(page.locator(".sentences .trouble")).to_have_count(0)
    assert exported(page).clues[0] == Clue("west_of", ("owl", "frog"))


def test_words_that_are_taken_on_trust_are_named_as_far_as_the_download(visit, home):
    page = visit(link_to(home, FROG))
    type_into(page, "The words of clue 1", "The frog greets the dawn last.")
    expect(verdict(page)).to_have_text("✓ Unique words taken on trust")
    press(page, "Add to a pack")
    page.get_by_label("A new pack's name").fill("Winter")
    press(page, "Start it")
    type_into(page, "Notes, which players see", "added later")
    press(page, "Update it in “Winter”")
    type_into(page, "Notes, which players see", "later still")
    expect(button(page, "Update it in “Winter”")).to_be_visible()
    go_to(page, "Shelf")
    page.locator(".card", has_text="Winter").get_by_role("link").first.click()
    expect(page.locator(".card")).to_contain_text("Its draft differs")
    press(page, "Audit")
    expect(page.locator(".verdict")).to_contain_text("The wording of 1 puzzle is taken on trust")
    expect(page.locator(".verdict")).to_contain_text("lacks the changes in 1 draft")
    press(page, "Take it away")
    press(page, "Playable page")
    press(page, "Download")
    expect(dialog(page)).to_contain_text(re.compile("In puzzle 1, .* taken on trust"))
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_typed_text_does_not_replace_another_tabs_change_unasked(visit, home):
    page = visit(link_to(home, PLANT_SALE))
    field = page.get_by_label("The whole puzzle, in English")
    before = field.input_value()
    type_into(page, "The whole puzzle, in English", f"{before}\nCy hates ferns.")
    expect(page.get_by_role("alert")).to_contain_text("cannot read")
    (other := page.context.new_page()).goto(page.url)
    press(other, "Remove clue 1")
    expect(page.locator(".sentences li")).to_have_count(4)
    type_into(page, "The whole puzzle, in English", before)
    expect(page.get_by_role("alert")).to_contain_text("changed since you began to type")
    press(page, "Apply")
    expect(other.locator(".sentences li")).to_have_count(5)


def test_a_logic_puzzle_is_pasted_in_english_mended_and_played(visit, home):
    page = visit(f"{home}#shelf")
    press(page, "Import")
    page.get_by_label("The puzzle").fill(f"{PLANT_SALE}6. Cy bought the fern.")
    press(page, "Read it")
    expect(page.locator(".sentences")).to_contain_text('"fern" is exactly $2 less than "Bo" in prices.')
    expect(page.locator(".sentences .conflict")).to_have_count(3)
    shot(page, "edit-grid")
    type_into(page, "The whole puzzle, in English", f"{PLANT_SALE}6. Cy hates ferns.")
    expect(page.get_by_role("alert")).to_contain_text("cannot read “Cy hates ferns.”")
    expect(verdict(page)).to_contain_text("without what you typed")
    type_into(page, "The whole puzzle, in English", PLANT_SALE)
    expect(verdict(page)).to_contain_text("Unique as we read it")
    page.get_by_label("A new clue").fill("Bo bought the ivy.")
    expect(page.locator(".heard")).to_contain_text('"Bo" goes with "ivy".')
    page.get_by_role("link", name="Play it").click()
    (grid,) = loads(PLANT_SALE)
    solve(Mouse(page), grid.with_labels(solution=verify(grid).solutions[0]))


def test_a_pair_of_stars_that_could_go_together_is_named_as_one_and_pruned(visit, home):
    page = visit(link_to(home, "+ o + o E\no *red | *red |\nS - + - +"))
    expect(page.locator(".findings li").last).to_have_text("together: the red star at 1,1 and the red star at 3,1")
    expect(page.locator(".findings")).to_contain_text("Techniques needed")
    press(page, "Prune")
    expect(dialog(page)).to_contain_text("Remove the ")
    press(page, "Use this")
    assert verify(exported(page), why=True).spare == ()


def test_a_double_click_in_a_dialog_does_not_reach_the_board(visit, home):
    page = visit(link_to(home, SKETCH))
    press(page, "dot")
    before, spot = exported(page), page.locator(".spot").first.bounding_box()
    press(page, "Export")
    button(dialog(page), "Close").click()
    page.mouse.move(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert exported(page) == before


def test_the_intended_line_is_the_setters_to_choose_and_is_always_drawn(visit, home):
    page = visit(link_to(home, SKETCH))
    (sketch,) = loads(SKETCH)
    intended = page.locator(".easel .panel > .line")
    press(page, "Repair")
    expect(dialog(page)).to_contain_text("You have no intended answer yet")
    expect(dialog(page).get_by_role("img").first).to_have_attribute("alt", "Proposal 1, with its one solution")
    press(page, "Close")
    expect(intended).to_have_count(0)
    press(page, "Next answer")
    expect(page.locator(".findings")).to_contain_text(f"Answer 2 of {verify(sketch, max_solutions=99).count}")
    press(page, "Make this my intended answer")
    expect(intended).to_have_count(1)
    press(page, "answer")
    Mouse(page, page.locator(".easel")).draw(sketch, "RUURR")
    expect(button(page, "answer")).to_have_attribute("aria-pressed", "false")
    expect(intended).to_have_count(1)
    shot(page, "edit-panel")
    press(page, "Repair")
    button(page, "Use this").first.click()
    expect(verdict(page)).to_contain_text("Unique")
    assert verify(exported(page)).solutions == (sketch.read_answer("RUURR"),)


def test_what_is_forced_is_shown_and_a_sketch_is_finished_in_a_style(visit, home):
    page = visit(
        link_to(home, "witness sketch\n+ - + - + - E\n| . | . | . |\n+ - + - + - +\no . | . | . |\nS - + - + - +")
    )
    page.get_by_label("Show what is forced").check()
    expect(page.locator(".easel .found path:not(.cross)")).to_have_count(1)
    press(page, "Finish it for me")
    with page.expect_response(lambda reply: "generate" in reply.url and "free" in reply.request.post_data):
        press(page, "free")
    button(page, "Use this").first.click()
    expect(verdict(page)).to_contain_text("Unique")
    after = exported(page)
    assert (after.id, after.extras["origin"]["options"]["style"]) == ("sketch", "free") and after.clues[0].at == "0,3"


def test_import_reads_whatever_the_command_line_does(visit, home):
    page, two = visit(f"{home}#shelf"), "\n".join(map(dumps, [NUMBERS, made("witness")]))
    files = [
        ("two.jsonl.gz", gzip.compress(two.encode()), page.get_by_label("The pack's name"), "two"),
        (
            "old.txt",
            FROG.replace("frog", "crème brûlée").encode("cp1252"),
            page.get_by_label("Block 1"),
            "crème brûlée",
        ),
    ]
    for name, content, field, value in files:
        go_to(page, "Shelf")
        press(page, "Import")
        choose_file(page, "Choose a file", name, content)
        expect(field).to_have_value(value)
    press(page, "Export")
    page.get_by_label("As").select_option("link")
    expect(page.get_by_label("Exported")).to_have_value(re.compile("#puzzle="))
    link = page.get_by_label("Exported").input_value()
    press(page, "Close")
    press(page, "Import")
    choose_file(page, "Choose a file", "torn.jsonl", f"{two}\n{{}}")
    expect(dialog(page)).to_contain_text("torn.jsonl: line 3")
    press(page, "Cancel")
    page.get_by_label("The puzzle", exact=True).last.fill(link)
    press(page, "Read it")
    go_to(page, "Shelf")
    expect(page.get_by_role("link", name="Untitled riddle")).to_have_count(2)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_the_board_and_its_tools_stay_still_as_the_verdict_changes(visit, home, device):
    page, places = visit(link_to(home, "+ - E\n| . |\nS - +"), **device), set()
    press(page, "break")
    for edge, words in ("0,1", "Unique"), ("1,2", "Unsolvable"), ("0,1", "Unique"), ("1,2", "Several"):
        press(page, f"break at {edge}")
        expect(verdict(page)).to_contain_text(words)
        where = "(own) => [own.getBoundingClientRect().x, own.getBoundingClientRect().y + scrollY].join()"
        places.add(tuple(button(page, name).evaluate(where) for name in ("break at 2,1", "erase")))
    assert len(places) == 1
    shot(page, f"edit-{len(device)}")


def test_a_failed_request_gives_its_cause_and_can_be_tried_again(visit, home):
    page = visit(f"{home}#shelf")
    page.route("**/v1/verify", lambda route: route.fulfill(status=503, json={"error": "the worker died"}), times=1)
    page.get_by_label("New draft").select_option("Riddle")
    expect(page.get_by_role("alert")).to_contain_text("The worker died.")
    press(page, "Try again")
    expect(verdict(page)).to_contain_text("Several solutions")


def test_markup_stays_text(visit, home):
    page = visit(link_to(home, riddle := marked_up()))
    expect(verdict(page)).to_contain_text("Unique")
    page.get_by_role("link", name="Play it").click()
    press(page, "Explain it all")
    expect(status(page)).to_contain_text(MARKUP)
    solve(Mouse(page), riddle)
    go_to(page, "Shelf")
    expect(page.locator(".card strong")).to_have_text(MARKUP)
    assert page.locator("img:not(.picture)").count() == 0
