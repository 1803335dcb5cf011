"""A real browser: Chromium, or Firefox if PUZZLESMITH_BROWSER is "firefox"."""

import json
import os
import shutil
from contextlib import closing

import pytest
from browsing import LAPTOP
from playwright.sync_api import sync_playwright

from puzzlesmith.puzzles import dumps

IS_FIREFOX = os.environ.get("PUZZLESMITH_BROWSER") == "firefox"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    names = ("firefox-esr", "firefox") if IS_FIREFOX else ("chromium", "chromium-browser")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not on the path")
    with sync_playwright() as playwright:
        kind, how = (
            (playwright.firefox, {"channel": "moz-firefox"}) if IS_FIREFOX else (playwright.chromium, {"args": QUIET})
        )
        with closing(kind.launch(executable_path=path, **how)) as launched:
            yield launched


@pytest.fixture
def visit(browser):
    """Open a page in a browser that has stored nothing but the `pack`.

    No page may raise, open an alert, break its security policy, or ask anything of another host.
    """
    contexts, trouble = [], []

    def answer(dialog):
        trouble.extend([dialog.message] * (dialog.type != "beforeunload"))
        dialog.accept()

    def visit(url, pack=(), **device):
        if IS_FIREFOX and device.get("has_touch"):
            pytest.skip("Playwright can drag a finger only in Chromium")
        contexts.append(context := browser.new_context(**LAPTOP | device))
        if pack:
            stored = json.dumps(f"[{','.join(map(dumps, pack))}]")
            context.add_init_script(f"if (location.host) localStorage['puzzlesmith:pack'] ??= {stored}")
        context.add_init_script("addEventListener('securitypolicyviolation', (e) => alert(e.violatedDirective))")
        own = ("/".join(url.split("/")[:3]), "blob:", "data:")
        context.on("weberror", lambda error: trouble.append(error.error.message))
        context.on("dialog", answer)
        context.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        (page := context.new_page()).goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not trouble
