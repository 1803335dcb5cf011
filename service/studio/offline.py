"""One HTML file that plays a pack, with no server."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.formats.scenes import key_of, player_for, scene_of
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.render.sheets import figure_caption
from puzzlesmith.solvers.enumeration import some_solutions

SCRIPTS = ("dom.js", "play-panel.js", "play-riddle.js", "play-numbers.js", "table.js", "offline.js")
MAX_SOLUTIONS = 200  # of a puzzle that has several
MAX_SPELLINGS = 5000  # of one solution: the lines that make the same regions


def resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def playable_page(title: str, puzzles: Iterable[Puzzle], timeout: float) -> Iterator[str]:
    """Yield the page's lines. The solutions are in base64, so that a glance at its source spoils none."""
    script, title = "\n".join(map(resource, SCRIPTS)), escape(printable(title))
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{allowed}'"
    yield '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>{resource('studio.css')}</style>\n</head>\n<body>"
    yield f"<header><h1>{title}</h1><p>Pick a puzzle to play it.</p></header>"
    yield '<main>\n<div class="gallery" id="gallery">'
    chapter = None
    for number, puzzle in enumerate(puzzles, 1):
        if chapter != (chapter := puzzle.extras.get("chapter")):
            yield f"<h2>{escape(printable(str(chapter or '')))}</h2>"
        most = MAX_SPELLINGS if puzzle.unique_up_to else MAX_SOLUTIONS
        found, every = some_solutions(puzzle.counted_up_to_symmetry(False).with_unique("line"), most, timeout)
        scene, answers = scene_of(puzzle), [player_for(puzzle).played(puzzle, answer) for answer in found]
        picture = scene.pop("svg")
        data = base64.b64encode(json_line({"scene": scene, "answers": answers, "every": every}).encode()).decode()
        link = f'<a href="#{number}" aria-label="Play puzzle {number}">{picture}</a>'
        yield f'<figure data-puzzle="{key_of(puzzle)}" data-play="{data}">{link}{figure_caption(puzzle)}</figure>'
    yield '</div>\n<div id="playing" hidden></div>\n</main>\n<div id="toast" role="alert"></div>'
    yield f"<script>{script}</script>\n</body>\n</html>"
