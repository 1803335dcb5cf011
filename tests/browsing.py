"""What the tests in a browser share. Set PUZZLESMITH_SHOTS to a folder to keep screenshots."""

import os
from urllib.parse import quote

from playwright.sync_api import expect

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Inscription, Riddle

expect.set_options(timeout=30_000)
SLOW = bool(os.environ.get("PUZZLESMITH_SLOW"))  # whether every hand climbs a whole ziggurat
LAPTOP = {"viewport": {"width": 1200, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
MARKUP = "<img src=x onerror=alert(1)></script>"
NUMBERS = NumberPuzzle("3 1 4/1 5 9", "XX/X. XX/.X", solution="AAB/ABB")


def made(family, **options):
    return next(generate(family, **{"seed": 3} | options)).puzzle


def marked_up():
    clues, inscriptions = [Clue("same_pad", (MARKUP, "#1"))], [Inscription(MARKUP, [0])]
    labels = {"id": MARKUP, "notes": MARKUP, "extras": {"chapter": MARKUP}}
    return Riddle("2x1", [[MARKUP, "b"]], clues, inscriptions, solution=[[MARKUP, "b"]], **labels)


def shot(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "it is wider than the screen"
    if folder := os.environ.get("PUZZLESMITH_SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    button(within, name).click()


def status(within):
    return within.locator(".status:visible")


def link_to(home, puzzle):
    """Return the address that opens the puzzle as a draft."""
    return f"{home}#puzzle={quote(puzzle if isinstance(puzzle, str) else dumps(puzzle))}"


def go_to(page, tab):
    page.get_by_role("navigation").get_by_role("link", name=tab).click()


def verdict(page):
    return page.locator(".headline")


def dialog(page):
    return page.get_by_role("dialog").last


def type_into(within, label, text):
    field = within.get_by_label(label, exact=True)
    field.fill(text)
    field.blur()


def choose_file(within, label, name, content):
    content = content.encode() if isinstance(content, str) else content
    within.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, within, name="Download"):
    with page.expect_download() as saving:
        press(within, name)
    return saving.value.path().read_bytes()


def exported(page):
    """Return the draft that is being edited."""
    press(page, "Export")
    expect(page.get_by_label("Exported")).not_to_have_value("")
    (puzzle,) = loads(page.get_by_label("Exported").input_value())
    press(page, "Close")
    return puzzle
