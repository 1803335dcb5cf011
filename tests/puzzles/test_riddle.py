"""Riddles as data: the checker, both engines, the formats, the room and the pictures."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from oracles import brute_force
from samples.markup import MARKUP
from samples.random_riddles import LAYOUTS, random_riddle, turned
from samples.rule_cases import panel as typed

from puzzlesmith.puzzles import PuzzleError, dumps, from_record, loads, to_record
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.riddle import Clue, Inscription, Layout, Push, Riddle, Room
from puzzlesmith.puzzles.riddle.clues import in_order
from puzzlesmith.puzzles.riddle.kinds import KINDS, VOICES, table
from puzzlesmith.puzzles.riddle.layouts import NAMED, read_layout
from puzzlesmith.puzzles.riddle.sentences import Speaker
from puzzlesmith.solvers import verify

FROG = Riddle(
    "2x2",
    [["frog", "spider", "full moon", "winter tree"]],
    [
        Clue("same_pad", ["frog", "#1"]),
        Clue("opposite", ["frog", "full moon"]),
        Clue("same_row", ["frog", "winter tree"]),
    ],
)
ANSWER = (("frog", "winter tree", "spider", "full moon"),)
ROOM = ("#######", "#.....#", "D.oo..#", "#.....#", "#.....#", "#######")


@pytest.mark.parametrize("layout", [*LAYOUTS, "3x3", "4x4", *NAMED])
def test_each_kind_means_what_its_definition_says(layout):
    layout = read_layout(Field(layout))
    for name, kind in KINDS.items():
        assert list(table(layout, name)) == brute_force.rows(name, layout, kind.arity), name


@pytest.mark.parametrize(("engine", "seeds"), [("sat", 500), ("cpsat", 120)])
def test_the_engines_count_and_name_spare_clues_as_brute_force_does(engine, seeds):
    verdicts = set()
    for seed in range(seeds):
        riddle = random_riddle(seed)
        report, count = verify(riddle, engine=engine, max_solutions=12), brute_force.count(riddle)
        assert report.count == min(count, 12), seed
        assert report.spare == (brute_force.spare(riddle) if count == 1 else None), seed
        verdicts.add(report.verdict)
    assert verdicts == {"unique", "multiple", "unsolvable"}


def test_the_checker_names_each_fault():
    def faults(answer):
        return [(fault.code, fault.places) for fault in FROG.check(answer)]

    assert faults(ANSWER) == faults("Frog, winter  tree, spider, full moon") == faults(ANSWER[0]) == []
    assert faults("frog, spider, winter tree, full moon") == [("clue-false", ("frog", "winter tree"))]
    assert faults("frog, frog, owl, spider") == [
        ("block-extra", ("frog", "owl")),
        ("block-unplaced", ("full moon", "winter tree")),
    ]
    assert faults(ANSWER * 2) == [("sets-count", ())]


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("layout", ["12x1", "3x3", "star", "1x3", "30x1"])
def test_every_phrase_parses_back_to_exactly_its_clue(voice, layout):
    layout = read_layout(Field(layout))
    speaker = Speaker(layout, voice, {"a": ["the owl"], "b": ["the owl of night"], "c": ["Salt and Pepper"]})
    clues = [Clue(name, tuple("abc"[: kind.arity])) for name, kind in KINDS.items()]
    clues += [Clue(kind, ("a", f"#{pad + 1}")) for kind in ("same_pad", "different_pad") for pad in range(len(layout))]
    for clue in clues:
        for subject in speaker.subjects(clue):
            for index in 0, -1:
                sentence = speaker.verse(subject, [clue], lambda options, index=index: options[index])
                assert speaker.parse(sentence) == {(in_order(clue),)}, sentence


def test_random_riddles_round_trip():
    for riddle in map(random_riddle, range(150)):
        riddle = replace(riddle, inscriptions=[Inscription("It is: so.", range(len(riddle.clues)))])
        assert typed(dumps(riddle)) == typed(dumps(riddle, "text")) == riddle


def test_the_text_form_as_people_type_it():
    panel, riddle, listed = loads("""
        witness first
        + - E
        | . |
        S - +

        Riddle The Frog
        layout: 2 x 2
        blocks: frog, spider, full moon, winter tree
        # the way in
        1. The Frog is on pad 1.
        - frog is opposite the full moon
        same row(frog, Winter Tree)
        solution: frog, winter tree, spider, full moon

        riddle
        blocks: Ada, Bo, Cy; tea, milk, cola
        Bo between Ada and Cy
        #1 same_pad tea
        \x1b[32mat_end: cola.\x1b[0m
        """)
    assert (panel.family, riddle.id, riddle.solution) == ("witness", "The Frog", ANSWER)
    assert set(map(in_order, riddle.clues)) == set(map(in_order, FROG.clues))
    assert listed.layout == Layout(("XXX",))
    assert listed.clues == (
        Clue("between", ["Ada", "Bo", "Cy"]),
        Clue("same_pad", ["#1", "tea"]),
        Clue("at_end", "cola"),
    )


def changed(**changes):
    return json.dumps(to_record(FROG) | changes)


def roomed(**changes):
    room = {"rows": ROOM, "starts": {"a": [2, 3], "b": [4, 2]}} | changes
    return changed(layout="2x1", blocks=[["a", "b"]], clues=[], room=room)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(clues=[{"kind": "corner", "of": ["frg"]}]), 'clues[0]: unknown block "frg"; did you mean "frog"?'),
        (changed(clues=[{"kind": "corner", "of": ["#5"]}]), 'unknown pad "#5"; the pads are "#1" to "#4"'),
        (changed(clues=[{"kind": "adjacent", "of": ["frog"]}]), "clues[0]: adjacent takes 2 operands, not 1"),
        (changed(clues=[{"kind": "left_of", "of": ["frog", "#1"]}]), 'clues[0].kind: unknown value "left_of"'),
        (changed(blocks=[["a", "b", "c", "A"]]), 'blocks[0]: the block "A" is repeated'),
        (changed(blocks=[["a", "b", "c", "d"], ["e", "f", "g", "a"]]), 'blocks[1]: the block "a" is repeated'),
        (changed(blocks=[["a", "b", "c"]]), "this set has 3 blocks, but the layout has 4 pads"),
        (changed(blocks=[["a", "b", "c", "#1"]]), "is no pad's"),
        (changed(blocks=[["a", "b", "c", "d"]] * 25), "1 to 24 sets"),
        (changed(layout="37x1"), "layout: a layout has 1 to 36 pads, not 37"),
        (changed(layout="circle"), "layout: expected"),
        (changed(clues=[{"kind": "corner", "of": ["frog"]}] * 5001), "over the limit of 5,000"),
        (changed(inscriptions=[{"text": "", "clues": [3]}]), "inscriptions[0].clues"),
        (
            roomed(rows=["#o#", "D.o", "#..", "#..", "#.."], starts={"a": [1, 1], "b": [1, 2]}),
            "not in the riddle's layout",
        ),
        (roomed(starts={"a": [0, 0], "b": [4, 2]}), '"a" must start on a square of floor'),
        (roomed(starts={"a": [2, 3]}), 'not so for "b"'),
        (
            roomed(pushes=[{"block": "a", "direction": "north", "steps": 3}]),
            'pushes[0]: "a" runs into something at 2,0',
        ),
        (
            roomed(pushes=[{"block": "a", "direction": "south"}, {"block": "a", "direction": "north"}]),
            "cannot get behind",
        ),
        ("riddle\nblocks: a, b\na adjacent c", 'line 3: unknown block "c"'),
        ("riddle\nblocks: a, b\na likes b", 'line 3: "a likes b" is no clue'),
        ("riddle\nlayout: X X X\nblocks: a, b, c", 'with "." for each gap'),
        ("riddle\nlayout: XX//XX\nblocks: a, b, c, d", 'with "." for each gap'),
        ("riddle\nlayout:\n##\n##\nblocks: a, b, c, d", "line 2: layout needs its value on the same line"),
        ("riddle\nblocks: a, b\n#1: a", 'line 3: "#1: a" is no clue'),
        ("riddle\nblocks: a, b\na is not opposite b", "is no clue"),
        (changed(hints=[]), '"hints" belongs in "clues"'),
        ("riddle\nlayout: 2x2", "1 to 24 sets"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_bad_input(text, message):
    with pytest.raises(PuzzleError) as caught:
        typed(text)
    assert message in str(caught.value)


def test_pushes_that_end_elsewhere_spoil_the_solution():
    room = Room(ROOM, {"a": (2, 3), "b": (4, 2)}, [Push("a", "north"), Push("b", "west")])
    riddle = Riddle("2x1", [["a", "b"]], [Clue("adjacent", ["a", "b"])], room=room, solution="a, b")
    assert room.replay() == ("a", "b") and verify(riddle).solution_valid
    assert [fault.code for fault in verify(replace(riddle, solution="b, a")).faults] == ["pushes-miss"]
    assert from_record(to_record(riddle)) == riddle
    assert verify(replace(riddle, solution=None, clues=[Clue("west_of", ["b", "a"])])).solution_valid is False


@pytest.mark.parametrize(
    "line", ["adjacent: the frog, the owl", "The frog shares a side with the owl.", "The frog is next to the owl."]
)
def test_ways_to_type_one_clue(line):
    assert typed(f"riddle\nblocks: frog, owl, sun\n{line}").clues == (Clue("adjacent", ["frog", "owl"]),)


@pytest.mark.parametrize(
    ("words", "kind", "of"),
    [
        ("is beside", "adjacent", "frog owl"),
        ("isn't next to", "not_adjacent", "frog owl"),
        ("is not beside", "not_adjacent", "frog owl"),
        ("is to the left of", "west_of", "frog owl"),
        ("is immediately to the right of", "directly_west_of", "owl frog"),
        ("is above", "north_of", "frog owl"),
        ("sits just below", "directly_north_of", "owl frog"),
    ],
)
def test_everyday_words_for_where_a_block_is(words, kind, of):
    riddle = typed(f"riddle\nlayout: 2x2\nblocks: frog, owl, sun, cat\nThe frog {words} the owl.")
    assert riddle.clues == (Clue(kind, of.split()),)


@pytest.mark.parametrize(
    ("layout", "words", "codes"),
    [
        ("4x1", "The frog is west of the owl.", []),
        ("2x2", "The frog is west of the owl.", ["inscription-unclear"]),
        ("2x2", "The frog is not west of the owl.", ["inscription-false"]),
        ("4x1", "The frog isn't left of the owl.", ["inscription-false"]),
        ("4x1", "The frog is not one to follow the owl.", ["inscription-unread"]),
    ],
)
def test_a_setters_words_are_doubted_if_they_deny_the_clue_or_could_mean_more(layout, words, codes):
    lines = f"layout: {layout}", "blocks: frog, owl, sun, cat", "west_of: frog, owl", f"inscription: 0: {words}"
    riddle = typed("\n".join(["riddle", *lines]))
    assert [fault.code for fault in family_of(riddle).word_faults(riddle)] == codes


def test_a_denied_direction_is_refused():
    with pytest.raises(PuzzleError):
        typed("riddle\nblocks: frog, owl, sun\nThe frog is not left of the owl.")


def test_fingerprints_ignore_turning_and_renaming_and_nothing_else():
    for riddle in map(random_riddle, range(200)):
        assert brute_force.count(turned(riddle)) == brute_force.count(riddle)
        assert turned(riddle).fingerprint == turned(turned(riddle)).fingerprint == riddle.fingerprint
        if brute_force.count(fewer := replace(riddle, clues=riddle.clues[1:])) != brute_force.count(riddle):
            assert fewer.fingerprint != riddle.fingerprint
    assert FROG.fingerprint == "1:c60e25d61e9385c85c6c3c905fa13c78"


def test_pictures():
    assert str(FROG).splitlines()[:6] == [
        " (1) (2)   ↑ north",
        " (3) (4)",
        "",
        "A frog   B spider   C full moon   D winter tree",
        "",
        " 1. The frog is on pad 1.",
    ]
    assert FROG.text(ANSWER).splitlines()[:2] == [" [A] [D]   ↑ north", " [B] [C]"]
    for sets in [[MARKUP, "b"]], [[MARKUP, "b"], ["c", "d"]]:
        riddle = Riddle("2x1", sets, [Clue("corner", MARKUP)], [Inscription(MARKUP, [])], id=MARKUP)
        assert not any("script" in each.tag for each in ElementTree.fromstring(riddle.svg(sets)).iter())
        assert "\x1b" not in riddle.text(sets)


def test_verify_names_spare_clues_or_shows_two_placements(run):
    text = "riddle {}\nblocks: owl, bat, cat\nowl west of bat\n"
    done = run("verify", "-", stdin=text.format("loose") + text.format("padded") + "bat west of cat\nat_end: cat")
    assert done.stdout.splitlines()[3:] == [
        "padded: unique",
        "  this could go:",
        "    clues[2]: The cat is at one end or the other.",
    ]
    assert len({*done.stdout.splitlines()[1:3]}) == 2 and done.stdout.count("solution: ") == 2
