"""The shelf and the Play view, in a real browser: putting a pack together, and losing nothing."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from browsing import (
    NUMBERS,
    PHONE,
    button,
    choose_file,
    dialog,
    downloaded,
    exported,
    go_to,
    link_to,
    made,
    press,
    shot,
    status,
    type_into,
    verdict,
)
from hands import Finger, Keyboard, Mouse
from playthroughs import follow_hints, solve
from playwright.sync_api import expect

from puzzlesmith.puzzles import dumps, loads

pytestmark = pytest.mark.xdist_group("studio")
TWO_SQUARES = "witness squares\n+ - + - E\n| #black | #white |\nS o + - +"
STORED = Path(__file__).parents[2] / "stored"


def title(page):
    return page.locator("puzzle-player h2")


def second_tab(page):
    (other := page.context.new_page()).goto(page.url)
    return other


def test_a_pack_is_put_together_ordered_chaptered_audited_and_mended(visit, home):
    panel = replace(made("witness"), id="made")
    page = visit(link_to(home, "witness open\n+ - E\n| . |\nS - +"))
    press(page, "Add to a pack")
    page.get_by_label("A new pack's name").fill("Winter")
    press(page, "Start it")
    page.get_by_role("link", name="In “Winter”").click()
    press(page, "Import")
    choose_file(page, "Choose a file", "more.jsonl", "\n".join(map(dumps, [panel, replace(NUMBERS, id="sums"), panel])))
    names = page.locator(".card strong")
    expect(names).to_have_text(["1. open", "2. made", "3. sums", "4. made"])
    press(page, "Audit")
    expect(page.locator(".card .trouble")).to_have_text(
        ["It has several solutions.", "It is puzzle 2 again, but for turning or renaming."]
    )
    shot(page, "pack")
    button(page, "Take out").last.click()
    type_into(page, "Place of puzzle 3", "1")
    expect(names).to_have_text(["1. sums", "2. open", "3. made"])
    for name in "2. open", "3. made":
        page.get_by_label(name).check()
    page.get_by_label("Chapter for the 2 ticked").fill("Lines")
    page.keyboard.press("Enter")
    expect(page.locator(".chapter h3").last).to_have_text("Lines")
    press(page, "Move puzzle 3 earlier")
    expect(names).to_have_text(["1. sums", "2. made", "3. open"])
    button(page, "Edit").last.click()
    press(page, "dot")
    press(page, "dot at 0,1")
    press(page, "Update it in “Winter”")
    page.get_by_role("link", name="In “Winter”").click()
    press(page, "Audit")
    expect(page.locator(".verdict")).to_contain_text("All 3 are proved unique")
    page.reload()
    press(page, "Take it away")
    press(page, "JSON")
    pack = list(loads(downloaded(page, dialog(page))))
    assert [(each.id, each.extras.get("chapter")) for each in pack] == [
        ("sums", None),
        ("made", "Lines"),
        ("open", "Lines"),
    ]
    assert pack[1].extras["certificate"] == panel.extras["certificate"] and pack[2].solution == ("0,2", "0,0", "2,0")


def test_two_tabs_and_a_link_overwrite_no_draft(visit, home):
    page = visit(link_to(home, TWO_SQUARES))
    expect(verdict(page)).to_contain_text("Unique")
    other, held = second_tab(page), []
    press(other, "square at 3,1")
    expect(verdict(page)).to_contain_text("Several")
    page.route("**/v1/studio/read", lambda route: held.append(route), times=1)
    press(page, "square at 1,1")
    press(other, "dot")
    press(other, "dot at 3,0")
    expect(other.locator(".easel .dot")).to_have_count(2)
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("yours is now a draft of its own")
    assert [[clue.at for clue in exported(tab).clues] for tab in (page, other)] == [
        ["1,2", "3,1"],
        ["1,1", "1,2", "3,1", "3,0"],
    ]
    other.goto(link_to(home, replace(NUMBERS, id="linked")))
    page.bring_to_front()
    go_to(page, "Shelf")
    expect(page.locator(".card strong")).to_have_text(["linked", "squares (this tab)", "squares"])
    press(page, "Delete linked")
    expect(page.locator(".card")).to_have_count(2)
    page.reload()
    page.get_by_text("The bin (1)").click()
    press(page, "Put it back")
    expect(page.locator(".card")).to_have_count(3)
    shot(page, "shelf")


def test_two_tabs_overwrite_no_move(visit, home):
    page = visit(home, pack=[riddle := made("riddle", level=3)])
    expect(title(page)).to_contain_text(riddle.id)
    for pad, tab in enumerate([page, second_tab(page)], 1):
        expect(tab.locator(".pad .block")).to_have_count(pad - 1)
        press(tab, riddle.blocks[0][pad])
        press(tab, f"Put it on {pad}")
    expect(page.locator(".pad .block")).to_have_count(2)
    page.reload()
    expect(page.locator(".pad .block")).to_have_count(2)


def test_a_full_store_is_told_of_before_anything_is_lost(visit, home):
    page = visit(link_to(home, TWO_SQUARES))
    expect(verdict(page)).to_contain_text("Unique")
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value) {
            window.put.call(this, value);
            this.transaction.abort(); // as a browser does when it is over its quota
        };
    }""")
    press(page, "square at 3,1")
    warning = page.get_by_role("alert")
    expect(warning).to_contain_text("a reload would lose “squares”")
    (rescued,) = loads(downloaded(page, warning))
    assert {clue.color for clue in rescued.clues} == {"black"}
    assert page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.evaluate("() => void (IDBObjectStore.prototype.put = window.put)")
    press(warning, "Try again")
    expect(warning).to_have_count(0)
    page.reload()
    assert exported(page) == rescued
    page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size; ) try { localStorage[key++] = "x".repeat(size); } catch { size >>= 1; }
    }""")
    page.get_by_label("Notes").fill("a thought")
    expect(warning).to_contain_text("a reload would lose what you have typed")
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("puzzle-player .notes")).to_have_text("a thought")
    Keyboard(page).draw(rescued, "URR")
    page.keyboard.press("Backspace")
    expect(status(page)).to_contain_text("will not store your progress")


def test_what_the_first_release_stored_is_carried_over(visit, home):
    stored = json.loads((STORED / "browser-storage-1.json").read_text("utf-8"))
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
    go_to(page, "Edit")
    assert exported(page) == next(loads(stored["puzzlesmith:draft"]))


def test_a_file_is_played_and_editing_keeps_the_pack_and_the_place(visit, home):
    page = visit(home, pack=[NUMBERS])
    pack = "\n".join(dumps(replace(made("witness"), id=name), "text") + "\n" for name in ("one", "two"))
    choose_file(page, "Open a pack", "mine.txt", pack.encode("utf-16"))
    press(page, "Next puzzle")
    press(page, "Edit it")
    page.get_by_label("Name").fill("draft")
    page.get_by_role("link", name="Play it").click()
    expect(title(page)).to_contain_text("draft")
    go_to(page, "Play")
    expect(title(page)).to_contain_text("two")
    page.reload()
    expect(button(page, "2 of 2")).to_be_visible()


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
        if number < len(pack):
            hand.press("Next puzzle")


def test_the_server_says_why_a_move_is_wrong(visit, home):
    (panel,) = loads(f"{TWO_SQUARES}\nsolution: RUR")
    Keyboard(page := visit(home, pack=[panel])).draw(panel, "URR")
    expect(status(page)).to_contain_text("Squares of different colors share a region.")
    press(page, "Hint")
    expect(status(page)).to_contain_text("This move is wrong")
    press(page, "Explain it all")
    press(page, "Skip")
    expect(status(page)).to_contain_text("Step 2 of")
    solve(Mouse(page), panel)
