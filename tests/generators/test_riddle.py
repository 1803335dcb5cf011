"""Generated riddles have one answer and no spare clue, and their words mean exactly their clues."""

import json
from collections import Counter

import jsonschema
import pytest
from oracles import brute_force
from oracles.riddle_checks import SMALL, UP_TO_NINE
from samples.records import SCHEMA

from puzzlesmith.generators import RequestError, generate
from puzzlesmith.generators.riddle.wording import speaker_for
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.riddle.catalogue import built_in
from puzzlesmith.puzzles.riddle.clues import in_order
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.solvers import verify

BLOCKS = {b.name: b for theme in built_in("carvings") for b in theme.blocks}
EVERYDAY = {b.name: b for theme in built_in("everyday") for b in theme.blocks}


def made(count=20, **options):
    return list(generate("riddle", count=count, seed=1, allow_repeats=True, **options))


@pytest.mark.parametrize(
    "options",
    [
        *({"layout": layout} for layout in UP_TO_NINE),
        {"level": 1},
        {"level": 1, "kinds": "west_of"},
        {"layout": "3x1", "sets": 4},
        {"layout": "2x2", "sets": 3, "level": 2},
        {"layout": "X.X/XXX"},
        {"layout": "5x1", "kinds": "different_pad"},
        {"layout": "4x1", "sets": 2, "kinds": "west-of,not_adjacent"},
    ],
    ids=str,
)
def test_brute_force_confirms_them(options):
    for item in made(**options):
        riddle = item.puzzle
        assert (riddle.check(item.solution), brute_force.count(riddle), brute_force.spare(riddle)) == ([], 1, ())
        assert item.certificate["minimal"] == "irredundant"
        for index, entry in enumerate(item.certificate["rivals"]):
            assert entry["without"] == [index]
            assert [fault.places for fault in riddle.check(entry["answer"])] == [riddle.clues[index].of]


@pytest.mark.parametrize(
    "options",
    [
        *({"layout": each} for each in (*SMALL, "3x2")),
        {"layout": "5x1", "kinds": "west_of,adjacent"},
        {"layout": "3x1", "sets": 2},
    ],
    ids=str,
)
def test_brute_force_confirms_the_fewest(options):
    for item in made(4, fewest=True, **options):
        assert (item.certificate["minimal"], brute_force.count(item.puzzle)) == ("fewest", 1)
        assert not brute_force.fewer_would_do(item.puzzle, **item.certificate["vocabulary"])


def test_the_check_of_the_fewest_can_fail():
    longest = max((item.puzzle for item in made(layout="5x1")), key=lambda riddle: len(riddle.clues))
    assert brute_force.fewer_would_do(longest, KINDS, ["same_pad"])


def test_the_fewest_on_three_by_three():
    items = made(3, layout="3x3", fewest=True)
    assert {(len(item.puzzle.clues), brute_force.count(item.puzzle)) for item in items} == {(5, 1)}


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_no_more_directional_clues_than_the_layout_needs(level):
    for item in made(150, level=level):
        layout = item.puzzle.layout
        square = layout.width == layout.height
        pointing = ("west", "north", *(("same_row", "same_column") if square else ()))
        directional = [c for c in item.puzzle.clues if any(w in c.kind for w in pointing) or c.of[-1][0] == "#"]
        assert len(directional) == (2 if square else 1)


def test_level_one_is_plainly_directional():
    kinds = {clue.kind for item in made(60, level=1) for clue in item.puzzle.clues}
    assert kinds == {"same_pad", "west_of", "north_of", "directly_west_of", "directly_north_of"}


def test_riddles_vary():
    items = made(200, layout="3x3")
    assert len({clue.kind for item in items for clue in item.puzzle.clues}) >= 14
    assert {len(each.clues) for item in items for each in item.puzzle.inscriptions} == {1, 2, 3}
    ways_in = Counter(item.solution[0].index(item.puzzle.clues[0].of[0]) for item in items)
    assert len(ways_in) == 9
    assert len({name for item in items for name in item.solution[0]}) == len(BLOCKS)


@pytest.mark.parametrize("voice", ["cryptic", "plain", "everyday"])
@pytest.mark.parametrize("options", [{}, {"level": 1}, {"sets": 3}, {"layout": "3x2", "sets": 2}], ids=str)
def test_inscriptions_state_each_clue_once_and_parse_back(voice, options):
    for item in made(30, voice=voice, **options):
        riddle, catalogue = item.puzzle, EVERYDAY if voice == "everyday" else BLOCKS
        present = [catalogue[name] for names in riddle.blocks for name in names]
        speaker = speaker_for(riddle.layout, voice, present)
        assert sorted(position for each in riddle.inscriptions for position in each.clues) == [
            *range(len(riddle.clues))
        ]
        for each in riddle.inscriptions:
            assert speaker.parse(each.text) == {tuple(in_order(riddle.clues[position]) for position in each.clues)}
            for text, traits in (pair for block in present for pair in block.epithets):
                if voice == "cryptic" and text.lower() in each.text.lower():
                    assert sum(traits <= block.traits for block in present) == 1, each.text


def test_an_epithet_that_fits_two_blocks_is_not_used():
    snake, lizard, owl = BLOCKS["snake"], BLOCKS["lizard"], BLOCKS["owl"]
    assert "the reptile" in snake.epithets_among([snake, owl])
    assert "the reptile" not in snake.epithets_among([snake, lizard])


def test_the_catalogue():
    assert len(built_in("carvings")) >= 8 and len(BLOCKS) >= 60
    for block in BLOCKS.values():
        assert len(block.epithets) >= 3 and block.epithets_among(list(BLOCKS.values())), block.name
        assert not any(" and " in text or "," in text for text, _ in block.epithets)


def test_nobody_drinks_a_pet():
    for item in made(30, layout="4x1", sets=16):
        text = " ".join(each.text for each in item.puzzle.inscriptions)
        for drunk in text.split("drink")[1:]:
            assert any(drunk.removeprefix("s").startswith(f" {b.name}") for b in built_in("everyday")[1].blocks)


def test_the_pushes_solve_each_room():
    """Replayed here a step at a time, apart from the room's own replay."""
    steps = {"north": -1j, "east": 1, "south": 1j, "west": -1}
    for item in made(60, room=True):
        room = item.puzzle.room
        marks = {complex(x, y): mark for y, row in enumerate(room.rows) for x, mark in enumerate(row)}
        where = {name: complex(*at) for name, at in room.starts}
        assert all(marks[at] == "." for at in where.values())
        (player,) = (at for at, mark in marks.items() if mark == "D")
        for push in (each for each in room.pushes for _ in range(each.steps)):
            seen = [player]
            for at in seen:
                beside = (at + step for step in steps.values())
                seen += [to for to in beside if marks.get(to, "#") != "#" and to not in (*seen, *where.values())]
                if (behind := where[push.block] - steps[push.direction]) in seen:
                    break
            player, ahead = where[push.block], where[push.block] + steps[push.direction]
            assert behind in seen and marks[ahead] in ".o" and ahead not in where.values()
            where[push.block] = ahead
        assert [where[name] for name in item.solution[0]] == [at for at, mark in marks.items() if mark == "o"]


def test_records_fit_the_schema_and_come_out_the_same():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for options in {"room": True}, {"sets": 3}, {"fewest": True, "level": 3}:
        lines = [dumps(item.puzzle) for item in made(8, **options)]
        assert lines == [dumps(item.puzzle) for item in made(8, jobs=2, **options)]
        for line in lines:
            validator.validate(json.loads(line))
            report = verify(next(loads(line)))
            assert (report.verdict, report.spare, report.solution_valid) == ("unique", (), True)


def block(name, *epithets):
    return {"name": name, "traits": [name, "thing"], "epithets": {text: [trait] for text, trait in epithets}}


def catalogue(*blocks, **theme):
    return {"themes": [{"name": "mine", "blocks": list(blocks), **theme}]}


def test_a_users_own_catalogue(tmp_path):
    mine = catalogue(
        *(block(name, (f"the {name} one", name), ("the thing", "thing")) for name in ("red", "tan", "blue"))
    )
    (tmp_path / "mine.json").write_text(json.dumps(mine), encoding="utf-8-sig")
    items = made(5, layout="3x1", catalogue=tmp_path / "mine.json")
    assert {item.puzzle.blocks for item in items} == {(("blue", "red", "tan"),)}
    assert not any("thing" in each.text for item in items for each in item.puzzle.inscriptions)
    origin = items[-1].puzzle.extras["origin"]
    assert next(generate("riddle", seed=1, start=origin["index"], **origin["options"])) == items[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": "adjacent,opposite", "layout": "4x1"}, "cannot fix an answer on 4x1: .* turned or reflected"),
        ({"kinds": "adjacent", "layout": "3x1", "fewest": True}, "cannot fix an answer"),
        ({"kinds": "west_of", "layout": "2x2"}, "cannot fix an answer on 2x2"),
        ({"kinds": "beside"}, 'kinds: unknown value "beside"'),
        ({"level": 6}, "level: expected 1 to 5"),
        ({"layout": "1x1"}, "nothing to work out"),
        ({"sets": 2, "room": True}, "only a riddle with one set"),
        ({"layout": "7x1", "sets": 7, "fewest": True}, "no proof is within reach"),
        ({"layout": "13x1", "sets": 2}, "2 everyday themes of 13 blocks, and the catalogue has 0"),
        ({"catalogue": "absent.json"}, "absent.json: cannot be read"),
        ({"catalogue": catalogue(block("a", ("x", "a")), block("A", ("y", "thing")))}, 'the block "A" is repeated'),
        ({"catalogue": catalogue(block("a", ("x", "wings")))}, 'speaks of the trait "wings", which "a" lacks'),
        ({"catalogue": catalogue(block("a", ("x", "a")), block("b", ("x", "b")))}, "speaks of other traits elsewhere"),
        ({"catalogue": catalogue("a", "b"), "layout": "2x1", "voice": "cryptic"}, "2 blocks for the cryptic voice"),
        ({"catalogue": catalogue(block("cat", ("the dog", "cat")), "dog")}, "is also a block's name"),
        ({"catalogue": catalogue("a", does="eats", does_not="{}")}, r"themes\[0\].does: expected words with one"),
        (
            {"layout": "2x1", "catalogue": catalogue(*(block(n, ("x", "thing")) for n in "ab"))},
            "no epithet that fits it",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_request_that_cannot_be_met_names_the_cause(options, message):
    with pytest.raises(RequestError, match=message):
        made(1, **options)
