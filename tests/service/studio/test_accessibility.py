"""axe finds nothing serious in any view."""

from pathlib import Path

import pytest
from browsing import NUMBERS, PHONE, button, dialog, go_to, link_to, made, press, shot, verdict
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("studio")
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)}: ${nodes[0].failureSummary}`)"""


def test_no_view_has_a_serious_fault(visit, home):
    if not AXE.exists():
        pytest.skip("axe is not installed; run.py lint installs it")
    pack = [made("witness"), made("riddle", level=2), made("grid", categories=3, items=3), NUMBERS]
    page, found = visit(home, pack=[*pack, made("riddle", level=1, room=True)], **PHONE), {}
    page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")

    def look(name, ready):
        expect(ready.first).to_be_visible()
        found[name] = page.evaluate(FINDINGS)
        shot(page, f"axe-{name}")

    for number in range(1, 6):
        look(f"play-{number}", button(page, f"{number} of 5"))
        press(page, "Next puzzle" if number < 5 else "5 of 5")
    look("overview", page.locator(".overview"))
    for number, puzzle in enumerate(pack):
        page.goto(link_to(home, puzzle))
        expect(page.get_by_label("Name")).to_have_value(puzzle.id)
        look(f"edit-{number}", verdict(page).get_by_text("effort"))
    press(page, "Export")
    look("export", dialog(page))
    press(page, "Close")
    go_to(page, "Shelf")
    look("shelf", page.locator(".card img"))
    page.get_by_role("link", name="My pack").click()
    page.get_by_role("checkbox").first.check()
    look("pack", page.locator(".card img"))
    press(page, "Take it away")
    look("take-away", dialog(page))
    press(page, "Close")
    for tab, verb, ready in ("Generate", "Generate", "figure img"), ("Range", "Map it", ".heat-map"):
        go_to(page, tab)
        page.locator("input[name=count]").fill("3")
        page.get_by_text("More options").click()
        press(page, verb)
        look(tab, page.locator(ready))
    go_to(page, "World")
    page.get_by_label("Kind").select_option("ziggurat")
    press(page, "Build it")
    look("world", page.locator(".atlas"))
    page.get_by_role("link", name="Walk it").click()
    look("ziggurat", page.locator(".walker"))
    assert {name: faults for name, faults in found.items() if faults} == {}
