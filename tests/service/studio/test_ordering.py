"""The Generate, Range and World views, in a real browser."""

import io
import json
import re
from contextlib import closing

import pytest
from browsing import PHONE, SLOW, button, choose_file, dialog, downloaded, go_to, made, press, shot, status, verdict
from hands import Keyboard, Mouse
from playthroughs import climb, solve
from playwright.sync_api import expect
from pypdf import PdfReader
from servers import Server

from puzzlesmith.generators import generate, metrics_of, range_map
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.parsing.json_text import json_line

pytestmark = pytest.mark.xdist_group("studio")


def fill_in(page, **fields):
    page.locator(".order details").evaluate("(own) => (own.open = true)")
    for name, value in fields.items():
        page.locator(f"input[name={name}]").fill(str(value))


def order(page, **fields):
    fill_in(page, **fields)
    press(page, "Generate")


def open_job(page):
    return page.locator(".job[aria-current=true]")


def test_orders_queue_up_and_each_says_how_it_ended(visit, home, server):
    page = visit(f"{home}#generate")
    fill_in(page, count=1_000_000)
    button(page, "Generate").dblclick(delay=60)
    expect(open_job(page)).to_contain_text("Making them")
    press(page, "Riddles")
    order(page, count=500, layout="2x1")
    expect(open_job(page)).to_contain_text("Waiting its turn")
    assert [job["state"] for job in server.call("GET", "/v1/jobs").json] == ["running", "queued"]
    first = page.locator(".job[aria-current=false]")
    expect(first).to_contain_text(re.compile("Making them: [1-9]"))
    shot(page, "jobs")
    press(first, "Stop")
    expect(first).to_contain_text(re.compile(r"Stopped after [\d,]+ of 1,000,000"))
    expect(open_job(page)).to_contain_text(re.compile(r"Failed after \d+ of 500\. .*tick “Allow repeats”"))
    page.get_by_text("Other orders").evaluate("(own) => (own.parentNode.open = true)")
    assert downloaded(page, first).count(b"\n") == server.call("GET", "/v1/jobs").json[0]["made"]
    press(first, "Delete")
    press(dialog(page), "Delete")
    expect(page.locator(".job")).to_have_count(1)


def test_sixty_are_seen_in_pages_kept_or_dropped_and_taken_away(visit, home):
    page, seed = visit(f"{home}#generate"), 123456789012345678
    order(page, count=60, seed=seed, size="3x3")
    lines = [dumps(item) for item in generate("witness", count=60, seed=seed, size="3x3")]
    ids = [json.loads(line)["id"] for line in lines]
    expect(open_job(page)).to_contain_text(f"seed {seed}")
    expect(open_job(page)).to_contain_text("Done: 60 puzzles")
    for first in 0, 24, 48:
        expect(page.locator("figcaption")).to_have_text([re.compile(f"^{id} ") for id in ids[first : first + 24]])
        if first < 48:
            page.get_by_role("button", name="Later").first.click()
    page.get_by_label("Keep").last.uncheck()
    shot(page, "generate")
    press(page, "Take 59 away")
    press(page, "JSON")
    assert list(map(json.loads, downloaded(page, dialog(page)).splitlines())) == list(map(json.loads, lines[:59]))
    press(page, "Close")
    button(page, "Edit").first.click()
    expect(page.get_by_label("Name")).to_have_value(ids[48])
    expect(verdict(page)).to_contain_text("Unique")


def test_an_order_is_taken_away_as_a_book_a_page_and_a_dataset(visit, home, tmp_path):
    page = visit(f"{home}#generate")
    order(page, count=2, seed=1)
    press(page, "Take 2 away")
    page.get_by_label("Title", exact=True).fill("Two for tea")
    page.get_by_role("combobox", name="Paper").select_option("a5")
    shot(page, "take-away")
    (cover, *_) = PdfReader(io.BytesIO(downloaded(page, dialog(page)))).pages
    assert "Two for tea" in cover.extract_text() and round(cover.mediabox.width) == 420
    press(page, "Dataset")
    assert [
        json.loads(line).keys() >= {"question", "answer"} for line in downloaded(page, dialog(page)).splitlines()
    ] == [True] * 2
    press(page, "Playable page")
    (file := tmp_path / "page.html").write_bytes(downloaded(page, dialog(page)))
    solve(Mouse(visit(file.as_uri())), made("witness", seed=1))


def test_a_bad_option_is_named_beside_its_field_and_no_message_names_a_flag(visit, home):
    page = visit(f"{home}#generate", **PHONE)
    expect(button(page, "classic").locator("img")).to_be_visible()
    for name, value, words in [
        ("size", "big", "Expected a width and a height"),
        ("count", "0", "greater than or equal to 1"),
    ]:
        order(page, **{name: value})
        expect(page.locator(f".field:has([name={name}]) .trouble")).to_contain_text(words)
        press(page, "Clear the form")
    order(page, shapes="L4", piece_size="2")
    expect(page.locator(".field:has([name=shapes]) .trouble")).to_contain_text("widen “Piece size”")
    expect(page.locator(".order .trouble")).to_be_in_viewport()
    shot(page, "order-phone")


def test_what_is_shown_is_what_is_sent(visit, home):
    page = visit(f"{home}#generate")
    fill_in(page, count=1)
    choose_file(page, "Around: choose a file", "sketch.txt", "+ - + - E\n| . | . |\nS - + - +")
    expect(page.get_by_text("Around: sketch.txt")).to_be_visible()
    page.locator("select[name=needs]").select_option("parity")
    press(page, "Riddles")
    with page.expect_request(lambda asked: asked.method == "POST" and "jobs" in asked.url) as sent:
        press(page, "Generate")
    assert sent.value.post_data_json == {"family": "riddle", "count": "1"}
    press(page, "Panels")
    expect(page.get_by_text("Around: sketch.txt")).to_be_visible()


def test_of_two_range_maps_the_newer_wins_and_a_bin_shows_its_puzzles(visit, home):
    page, held = visit(f"{home}#range"), []
    page.route("**/v1/range", lambda route: held.append(route), times=1)
    for seed in 7, 1:
        fill_in(page, count=30, seed=seed)
        press(page, "Map it")
    expect(page.locator(".results")).to_contain_text("Seed 1.")
    held[0].continue_()
    metrics = metrics_of("witness")
    own = range_map(generate("witness", count=30, seed=1), metrics["length"], metrics["turns"])
    page.locator('[data-bin="0 {} {}"]'.format(*own.peak)).click()
    expect(page.locator("figure")).to_have_count(own.counts[own.peak])
    expect(page.locator(".results")).to_contain_text("Seed 1.")
    shot(page, "range")
    name = page.locator("figcaption").first.inner_text().strip()
    button(page, "Play").first.click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_an_opened_world_is_kept_and_is_walked_and_its_solved_rooms_are_marked(visit, home):
    page, world = visit(f"{home}#world", reduced_motion="reduce"), make_world("ziggurat", seed=1)
    choose_file(page, "Open a file", "tortoise.json", json_line(world.to_json()))
    expect(page.get_by_role("heading", name="tortoise")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Walk it").click()
    solved = climb(Keyboard(page), world, world.ziggurats[0], most=None if SLOW else 1)
    page.reload()
    expect(status(page)).to_contain_text("You have found the secret" if SLOW else "1 of 8 riddles solved")
    go_to(page, "World")
    expect(page.locator(".atlas .solved")).to_have_count(solved)
    shot(page, "world")
    page.get_by_role("button", name=world.puzzles[3].id).click()
    expect(page.get_by_role("heading", name=world.puzzles[3].id)).to_be_visible()


def test_a_token_is_asked_for_again_and_a_job_and_an_edit_outlive_their_server(visit, tmp_path):
    flags = "--workers", 1, "--token", "sésame"
    with closing(Server(tmp_path, *flags)) as first:
        page = visit(f"http://127.0.0.1:{first.port}/#edit")
        press(dialog(page), "Close")
        press(page, "Try again")
        for token, words in ("wrong", "Whoever started"), ("sésame", "That token is wrong."):
            expect(dialog(page)).to_contain_text(words)
            page.get_by_label("Token", exact=True).fill(token)
            page.keyboard.press("Enter")
        expect(verdict(page)).to_contain_text("Several")
        (jobs := page.context.new_page()).goto(f"http://127.0.0.1:{first.port}/#generate")
        jobs.get_by_label("Token", exact=True).fill("sésame")
        press(jobs, "Go on")
        order(jobs, count=1_000_000)
        expect(open_job(jobs)).to_contain_text(re.compile("Making them: [1-9]"))
    expect(jobs.get_by_role("alert")).to_contain_text("The server cannot be reached")
    before = open_job(jobs).get_by_role("progressbar").get_attribute("value")
    press(page, "square at 1,1")
    expect(page.get_by_role("alert")).to_contain_text("Your change is waiting")
    with closing(Server(tmp_path, *flags, "--port", first.port)):
        expect(open_job(jobs).get_by_role("progressbar")).not_to_have_attribute("value", before)
        expect(button(page, "Undo")).to_be_enabled()
        expect(page.locator(".notice")).to_have_count(0)
