"""One HTML file that plays a pack or a world, with no server."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain
from typing import Any

from puzzlesmith.puzzles import Puzzle, strip
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.render.sheets import figure_caption
from puzzlesmith.puzzles.worlds import World

from .bundle import SOURCE, bundled
from .page_records import page_record, page_world


def pack_page(title: str, puzzles: Iterable[Puzzle], timeout: float | None, *, hints: bool = False) -> Iterator[str]:
    """Yield the lines of a page that plays the puzzles. Without scripts, it still shows them."""

    def parts(puzzle: Puzzle) -> Iterator[str]:
        yield data_block(page_record(puzzle, timeout, hints=hints))
        yield f"<noscript><figure>{strip(puzzle).svg()}{figure_caption(puzzle)}</figure></noscript>"

    return page(title, chain.from_iterable(map(parts, puzzles)))


def world_page(title: str, world: World, timeout: float | None, *, hints: bool = False) -> Iterator[str]:
    """Yield the lines of a page on which the world is played."""
    parts = data_block(page_world(world, timeout, hints=hints)), "<noscript>This page needs JavaScript.</noscript>"
    return page(title, parts)


def data_block(record: dict[str, Any]) -> str:
    """Return the record as an element, which no text in it can close."""
    text = json.dumps(record, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def page(title: str, parts: Iterable[str]) -> Iterator[str]:
    script, title = bundled(SOURCE / "page.js"), escape(printable(title))
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{allowed}'"
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">'
    yield f"<title>{title}</title>\n<style>{(SOURCE / 'page.css').read_text('utf-8')}</style>\n</head>\n<body>"
    yield f"<header><h1>{title}</h1></header>\n<main>"
    yield from parts
    yield f'</main>\n<script type="module">{script}</script>\n</body>\n</html>'
