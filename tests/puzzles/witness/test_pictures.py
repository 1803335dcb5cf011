"""Pictures show what is there, and keep users' text as text."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from oracles import baseline
from samples.markup import MARKUP
from samples.random_panels import random_panel
from samples.rule_cases import panel

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.render.sheets import html_sheet, svg_sheet
from puzzlesmith.puzzles.witness import Square

BOARD = panel("""
+   -    +  -   E
| #black x [XX] |
S   o    +  -   +
""")


def test_the_terminal_picture():
    assert str(BOARD).splitlines() == [
        " ┌─────────┬─────────E",
        " │  ■black ×   [A]   │",
        " S────●────┴─────────┘",
        "[A]",
        "■ ■",
    ]
    assert BOARD.text("0,2 2,2 4,2 4,0").splitlines()[1:3] == [
        " │  ■black ×   [A]   ║",
        " S════●══════════════╝",
    ]


def test_color_changes_only_the_color():
    board = replace(BOARD, clues=BOARD.clues[1:])
    plain = re.sub(r"\x1b\[[\d;]*m", "", board.text(color=True))
    assert [row.strip() for row in plain.splitlines()] == [row.strip() for row in str(board).splitlines()]


def test_every_element_is_drawn_and_a_line_adds_to_it():
    for board in map(random_panel, range(150)):
        picture = ElementTree.fromstring(board._repr_svg_())
        assert len(picture.findall("{*}circle")) == len(board.starts)
        assert len(picture.findall("{*}g")) >= sum(clue.kind != "break" for clue in board.clues)
        for solution in list(baseline.solutions(board))[:1]:
            assert len(ElementTree.fromstring(board.svg(solution))) > len(picture)
            assert len(solution) == 1 or len(solution) == 2 or board.text(solution) != board.text()


def test_a_line_that_jumps_cannot_be_drawn():
    with pytest.raises(PuzzleError, match="cannot be drawn"):
        BOARD.svg(("0,2", "4,0"))


def test_users_text_stays_text():
    board = replace(BOARD, id=MARKUP, notes=MARKUP, clues=[Square("1,1", MARKUP)])
    for picture in board.svg(), svg_sheet([(board, None)] * 2):
        assert not any("script" in element.tag for element in ElementTree.fromstring(picture).iter())
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed("\n".join(html_sheet(MARKUP, [(board, ("0,2", "2,2"))])))
    assert "script" not in tags and tags.count("svg") == 2
    assert "\x1b" not in replace(board, clues=[Square("1,1", "\x1b[2J")]).text()
