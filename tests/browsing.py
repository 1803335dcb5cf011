"""What the tests in a browser share. Set PUZZLESMITH_SHOTS to a folder to keep screenshots."""

import os

from playwright.sync_api import expect

from puzzlesmith.generators import generate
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
