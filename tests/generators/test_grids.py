"""Generating and repairing logic grids, and zebra puzzles as grids."""

import re
from pathlib import Path

import pytest
from oracles import grids

from puzzlesmith.generators import RequestError, audit, generate, repair
from puzzlesmith.generators.riddle.grid.theme_names import theme_names
from puzzlesmith.generators.riddle.options import FOR_GRIDS
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.solvers import explain, grade, verify

ROOT = Path(__file__).parents[2]
SALE = (ROOT / "examples" / "plant-sale.txt").read_text()
LISTS = "Names: Ann, Ben, Cleo, Dov\nPets: owl, rat, eel, yak\nAges: 7, 8, 9, 10\nBadges: owl, oak, sun, star\n"


def kinds_in(items):
    return {clue.kind for item in items for clue in item.puzzle.clues}


def assert_reads_back(grid):
    assert [next(loads(text)).fingerprint for text in (grid.text(), dumps(grid, "text"))] == [grid.fingerprint] * 2
    for text in grid.clue_texts():
        assert re.fullmatch(r"[A-Z][^{}]*\.", text) and not re.search(r"  |\ba [aeio]|\b(\w+) \1\b", text), text


@pytest.mark.parametrize("theme", theme_names())
def test_each_theme_reads_back_from_its_printed_text(theme):
    for categories, items in (6, 4), (3, 8):
        (item,) = generate("grid", count=1, seed=1, theme=theme, categories=categories, items=items)
        assert list(map(len, item.puzzle.blocks)) == [items] * categories
        assert_reads_back(item.puzzle)


def test_there_are_twenty_themes_and_the_docs_list_them():
    page = (ROOT / "docs" / "logic-grids.md").read_text()
    assert len(theme_names()) >= 20 and all(f"`{name}`" in page for name in theme_names())


def test_brute_force_confirms_small_grids_and_their_certificates(tmp_path):
    items = list(generate("grid", count=20, seed=2, categories=3, items=3))
    assert [grids.solutions(each.puzzle) for each in items] == [[each.solution] for each in items]
    (tmp_path / "p.jsonl").write_text("\n".join(map(dumps, items)))
    assert [(each.passed, each.unchecked) for each in audit(tmp_path / "p.jsonl")] == [(True, ())] * 20


@pytest.mark.parametrize("kind", [*FOR_GRIDS, "between", "adjacent", "at_end"])
def test_only_the_kinds_that_are_asked_for(kind):
    items = list(generate("grid", count=4, seed=1, items=4, kinds=[kind, "different_pad"]))
    on_a_row = {"less_than": {"west_of"}, "less_by": {"directly_west_of"}, "apart": {"adjacent"}}.get(kind, set())
    assert kinds_in(items) - {"different_pad"} - on_a_row == {kind.replace("just_before", "directly_west_of")}


@pytest.mark.parametrize("wanted", ["easy", "medium", "hard"])
def test_a_grade(wanted):
    (item,) = generate("grid", count=1, seed=1, difficulty=wanted)
    assert grade(next(loads(item.puzzle.text()))).grade == wanted


def test_a_setters_own_theme(run, tmp_path):
    (tmp_path / "lists.txt").write_text(LISTS, encoding="utf-16")
    done = run("generate", "grid", "--theme", "lists.txt", "-n", 6, "--seed", 1, "-o", "-")
    made = list(loads(done.stdout))
    assert {grid.blocks[2] for grid in made} == {("7", "8", "9", "10")} and " years older than " in done.stdout
    for grid in made:
        assert_reads_back(grid)
    # Its origin holds the theme, so the file is not needed again.
    (again,) = generate("riddle", count=1, seed=1, **made[0].extras["origin"]["options"])
    assert again.puzzle == made[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"theme": "gardn"}, 'did you mean "garden"?'),
        ({"items": 13}, "our themes have only 12 entries"),
        ({"categories": 7, "theme": "dogs"}, "this theme has only 6 lists"),
        ({"categories": 1}, "categories: expected 2 to 12"),
        ({"room": True}, "room: this is for riddles on pads"),
        ({"kinds": "odd"}, "found no clues of odd that fix an answer"),
        ({"kinds": "north_of"}, "has no clues of north_of"),
        ({"theme": {"n": "Al, Bo", "pets": "cat, cat"}}, '"cat" is there twice'),
        ({"theme": {"n": "Al, Bo", "pets": {"entries": "cat, dog", "does": "has"}}}, 'one "{}"'),
        (
            {"theme": {"n": "Al, Bo", "p": {"entries": "a1, b2", "does": "hates {}", "does_not": "avoids {}"}}},
            "read back",
        ),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, cause):
    with pytest.raises(RequestError, match=re.escape(cause)):
        list(generate("grid", count=1, seed=1, **options))


def test_zebra_puzzles_have_the_new_kinds_and_no_awkward_sentence():
    items = list(generate("zebra", count=12, seed=1))
    assert {"either", "pairs", "neither", "less_by", "between"} <= kinds_in(items)
    others = generate("zebra", count=3, seed=1, sets=2, kinds="same_pad,opposite,same_row,corner,center")
    for item in *items[:3], *others:
        assert_reads_back(item.puzzle)
    (square,) = generate("zebra", count=1, seed=1, layout="2x2", sets=3)
    words = " ".join(step.text for each in (items[0], square) for step in explain(each).steps)
    assert "lives in house" in words and not re.search(r"\bpad\b|were reversed", words)


def test_riddles_of_several_sets_keep_their_released_kinds_and_their_pictures_are_read():
    for item in generate(
        "riddle", count=12, seed=1, sets=3, kinds="same_pad,different_pad,west_of,adjacent,between,at_end"
    ):
        assert type(item.puzzle) is Riddle and next(loads(item.puzzle.text())).fingerprint == item.puzzle.fingerprint
    assert kinds_in(generate("riddle", count=12, seed=1, sets=3)) <= KINDS.keys()


def test_the_older_voices_are_not_awkward_on_a_row():
    theme = {"name": "t", "does": "owns {}", "does_not": "does not own {}"}
    lists = [["pancakes", "thrillers", "maps"], ["9", "10", "100"]]
    catalogue = {"themes": [theme | {"name": str(index), "blocks": own} for index, own in enumerate(lists)]}
    for voice in "plain", "everyday":
        options = {"catalogue": catalogue, "sets": 2, "layout": "3x1", "voice": voice, "allow_repeats": True}
        made = [
            each.puzzle for each in generate("riddle", count=9, seed=1, kinds="same_pad,same_row,opposite", **options)
        ]
        assert all(("9", "10", "100") in riddle.blocks for riddle in made)
        words = " ".join(each.text for riddle in made for each in riddle.inscriptions)
        assert not re.search("east-west|swap houses|(pancakes|thrillers|maps) is", words.replace("owns maps", ""))


def test_a_repair_speaks_in_the_setters_words():
    (loose,) = loads(re.sub(r"(?m)^[245]\..*\n", "", SALE))
    for each in repair(loose, count=3):
        assert all(
            re.match(r"add: (The \w+ cost \$2 less than \w+'s plant|\w+ didn't buy the \w+)\.$", e) for e in each.edits
        )
        (again,) = loads(dumps(each.puzzle, "text"))
        assert verify(again).solutions == (each.puzzle.solution,)
    (broken,) = loads(f"{SALE}6. Cy bought the fern.\n")
    (best,) = repair(broken, answer="Ana, fern, $4; Bo, ivy, $6; Cy, orchid, $8", count=1)
    assert best.edits == ("remove clues[5] (clue 6): Cy bought the fern.",)
    (bare,) = loads("n: Al, Bo\npets: cat, dog\nhats: fez, cap\n1. Al has the cat.")
    assert re.fullmatch(r'add: "\w+" goes with "\w+"\.', repair(bare)[0].edits[0])
