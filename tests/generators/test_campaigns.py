"""Recipes, exclusion, and players' copies."""

import json
import re
from itertools import groupby
from pathlib import Path

import pytest

from puzzlesmith.generators import RequestError, audit, campaign, generate
from puzzlesmith.puzzles import dumps, load, loads, strip
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.witness import Dot, Grid, Panel
from puzzlesmith.solvers import verify

EXAMPLES = Path(__file__).parents[2] / "examples"
RECIPE = """seed = 5

[[chapter]]
name = "Garden"
family = "witness"
count = 3
grade = "easy"
size = "3x3"

[[chapter]]
name = "Temple"
family = "riddle"
count = 2
options = { level = 4 }

[[chapter]]
name = "Market"
family = "polyomino"
count = 2
size = [4, 4]
"""


@pytest.fixture
def build(tmp_path):
    def build(text, **more):
        (tmp_path / "r.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        puzzles = (item.puzzle for item in campaign(tmp_path / "r.toml", **more))
        return {name: list(map(dumps, own)) for name, own in groupby(puzzles, lambda each: each.extras["chapter"])}

    return build


def test_a_recipe_builds_its_chapters_and_passes_audit(run, tmp_path):
    (tmp_path / "r.toml").write_text(RECIPE)
    assert run("generate", "--recipe", "r.toml", "-j", 2, "-o", "p.jsonl").stderr == ""
    puzzles = list(load(tmp_path / "p.jsonl"))
    assert [each.id for each in puzzles][2:4] == ["Garden 3", "Temple 1"]
    assert [each.family for each in puzzles] == ["witness"] * 3 + ["riddle"] * 2 + ["polyomino"] * 2
    assert {each.extras["difficulty"]["grade"] for each in puzzles[:3]} == {"easy"}
    assert all(finding.passed for finding in audit(tmp_path / "p.jsonl"))
    assert [item.puzzle for item in campaign(tmp_path / "r.toml")] == puzzles
    origin = puzzles[4].extras["origin"]
    assert (
        next(generate("riddle", seed=origin["seed"], start=origin["index"], **origin["options"])).puzzle == puzzles[4]
    )
    assert "--count cannot go with" in run("generate", "--recipe", "r.toml", "-n", 3).stderr


def test_changing_one_chapter_leaves_the_others_alone(build):
    whole, (head, garden, temple, market) = build(RECIPE), RECIPE.split("[[chapter]]")
    for old, new in ("count = 3", "count = 5"), ("3x3", "4x3"), ("count = 3", "count = 3\nseed = 1"):
        changed = build(RECIPE.replace(old, new))
        assert changed.pop("Garden") != whole["Garden"] and changed.items() < whole.items()
    assert build("[[chapter]]".join([head, market, temple, garden])) == whole
    assert build("[[chapter]]".join([head, market])) == {"Market": whole["Market"]}
    assert build(RECIPE, seed=6)["Market"] != whole["Market"]


def test_no_puzzle_is_in_two_chapters(build):
    def twice(count):
        return "seed = 1\n[defaults]\nfamily = 'witness'\nsize = '2x1'\nsymbols = 'dots'\n" + "".join(
            f"[chapter.{name}]\ncount = {count}\n" for name in "ab"
        )

    assert len({json.loads(line)["fingerprint"] for own in build(twice(12)).values() for line in own}) == 24
    with pytest.raises(RequestError, match=r'chapter "b": found only \d+ different puzzles .* taken already'):
        build(twice(70))


def test_a_recipe_reads_as_people_save_and_type_it(build):
    typed = RECIPE.replace("count =", "Count =").replace("grade", "difficulty").replace('"riddle"', '"Riddle"')
    whole = build(RECIPE)
    for data in (
        typed.replace("[chapter]", "[chapters]").encode("utf-8-sig"),
        RECIPE.replace("\n", "\r\n").encode("utf-16"),
    ):
        assert build(data) == whole


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size = [4", "sise = [4", r'r.toml:16: chapter "Market": unknown key "sise"; did you mean "size"'),
        ("count = 2\nopt", "cuont = 2\nopt", r'r.toml:10: chapter "Temple": unknown key "cuont"; did you mean "count"'),
        ("level = 4", "levle = 4", 'did you mean "level"'),
        ("level = 4", "level = 9", 'chapter "Temple": level: expected 1 to 5'),
        ("size = [4, 4]", "level = 4", 'polyomino has no option "level"'),
        ('"easy"', '"eazy"', 'did you mean "easy"'),
        ("seed", "sede", 'did you mean "seed"'),
        ('"3x3"', "3x3", "line 8, column .* straight quotes"),
        ('"Market"', '"garden"', "an earlier chapter has this name"),
        ('name = "Market"', "", "chapter 3: name: is missing"),
        ("count = 3", "count = 0", "count: expected 1 or more"),
        ("count = 3", "count = 3\nwhere = 'length>2'", "nothing meets length>2"),
        ("seed = 5", "[defaults]\nrmap = true", 'did you mean "ramp"'),
        ("seed = 5", "[defaults]\nsiez = 3", 'r.toml: defaults: unknown key "siez"'),
        (
            RECIPE,
            "[defaults]\nsets = 2\n[chapter.a]\nfamily = 'witness'\ncount = 1",
            "no chapter's family has the option",
        ),
        (RECIPE, "", "needs a ..chapter"),
    ],
)
def test_a_mistake_in_a_recipe_is_named_before_any_work(tmp_path, old, new, cause):
    (tmp_path / "r.toml").write_text(RECIPE.replace(old, new))
    with pytest.raises(RequestError, match=cause):
        campaign(tmp_path / "r.toml")


def test_a_recipes_files_are_beside_it(build, tmp_path):
    (tmp_path / "sketch.txt").write_bytes((EXAMPLES / "sketch.txt").read_bytes())
    assert len(build("[chapter.a]\nfamily = 'witness'\ncount = 2\naround = 'sketch.txt'", seed=1)["a"]) == 2


def test_excluded_puzzles_are_not_made_again(run, tmp_path):
    first = list(generate("witness", count=6, seed=1))
    (tmp_path / "a.txt").write_text("\n\n".join(dumps(strip(item.puzzle), "text") for item in first[:3]))
    (tmp_path / "b.jsonl").write_text(dumps(first[3].puzzle))
    done = run("generate", "witness", "-n", 2, "--seed", 1, "--exclude", "a.txt", "--exclude", "b.jsonl", "-o", "-")
    assert list(loads(done.stdout)) == [item.puzzle for item in first[4:]]
    assert next(generate("witness", seed=1, exclude=first[:5])) == first[5]
    assert "c.jsonl: cannot be read" in run("generate", "--exclude", "c.jsonl").stderr


def test_a_players_copy_gives_nothing_away(run):
    items = [*generate(count=3, seed=987654, ramp=True), *generate("riddle", seed=987654, room=True)]
    lines = [json.loads(dumps(item.puzzle)) | {"notes": "go left", "walkthrough": "left"} for item in items]
    lines[0]["id"] = "level 987654"
    done = run("convert", "-", "--strip", stdin="\n".join(map(json.dumps, lines)))
    assert not re.search(r"987654|solution|certificate|origin|rival|left\"|direction\"", done.stdout)
    assert "without notes, walkthrough" in done.stderr
    for item, copy in zip(items, loads(done.stdout), strict=True):
        assert copy.fingerprint == item.puzzle.fingerprint and verify(copy).solutions == (item.solution,)
        assert copy.extras.get("difficulty") == item.puzzle.extras.get("difficulty")


def test_the_order_of_a_setters_lists_is_lost_too():
    dots = [Dot("0,1"), Dot("1,0"), Dot("2,1")]
    assert strip(Panel(Grid(1, 1), ["0,2"], ["2,2"], dots)) == strip(Panel(Grid(1, 1), ["0,2"], ["2,2"], dots[::-1]))
    clues = [Clue("west_of", ("owl", "bee"))]
    assert strip(Riddle("2x1", [["owl", "bee"]], clues, id="mine")).blocks == (("bee", "owl"),)
    assert strip(NumberPuzzle("1 2/3 4", "XX/X. X")) == strip(NumberPuzzle("1 2/3 4", "X .X/XX"))
