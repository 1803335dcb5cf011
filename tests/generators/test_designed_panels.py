"""Panels have the look that was asked for, and each claim of their certificates is true."""

import json
from pathlib import Path

import pytest
from oracles.layouts import false_claims, looks, patterns, point
from samples.rule_cases import panel

from puzzlesmith.generators import RequestError, audit, generate
from puzzlesmith.puzzles import dumps, load, to_record
from puzzlesmith.puzzles.shapes import orientations
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.solvers import verify

SKETCH = Path(__file__).parents[2] / "examples" / "sketch.txt"


def made(count=4, **options):
    return list(generate("witness", **{"count": count, "seed": 1} | options))


def panels(count=4, **options):
    return [item.puzzle for item in made(count, **options)]


def clues_of(kind, found):
    return [clue for each in found for clue in each.clues if clue.kind == kind]


def audited(records, folder):
    (folder / "p.jsonl").write_text("\n".join(map(json.dumps, records)))
    return list(audit(folder / "p.jsonl"))


@pytest.mark.parametrize(
    "options",
    [
        {"pattern": "mirror"},
        {"pattern": "turn", "symbols": "stars"},
        {"pattern": "any", "symbols": "dots,pieces", "unique": "regions"},
        {"pattern": "any", "symbols": "squares,eliminators,breaks"},
        {"pattern": "any", "symmetry": "xy", "size": (4, 3)},
        {"pattern": "mirror", "pillar": True, "size": (4, 2)},
        {"pattern": "any", "difficulty": "easy"},
        {"pattern": "any", "around": SKETCH, "size": None},
        {"pattern": "any", "line": "0,6 0,2 4,2 4,4 6,4 6,0"},
        {"fill": True},
        {"fill": True, "symbols": "squares,dots", "pattern": "turn"},
        {"all_dots": True, "symbols": "squares"},
        {"unique": "regions"},
        {"unique": "regions", "starts": "2,2", "symbols": "squares"},
        {"unique": "regions", "pillar": True, "size": (3, 2)},
        {"outline": "XX./XXX/XXX", "unique": "regions"},
        {"starts": "corner corner", "ends": "top"},
        {"clues": "3-4"},
        {"style": "classic"},
        {"symbols": "stars,eliminators", "size": (4, 3)},
    ],
    ids=lambda options: " ".join(options),
)
def test_brute_force_confirms_each_claim(options, tmp_path):
    items = made(3, **{"size": 3} | options)
    assert [flaw for item in items for flaw in false_claims(item)] == []
    assert audited([to_record(items[0])], tmp_path)[0].passed


def test_the_confirmation_can_fail():
    (item,) = made(1, size=3, symbols="triangles", pattern="turn")
    for change, flaw in ({"fill": True}, "a cell is empty"), ({"pattern": "left-right"}, "no such pattern"):
        assert flaw in false_claims(type(item)(item.puzzle, item.solution, item.certificate | change))


def test_default_panels_look_like_the_games():
    items = made(300, seed=2)
    found = looks([item.puzzle for item in items])
    assert found["tips at corners or middles"] == found["pieces of up to 4 squares"] == 1
    assert found["symmetric layout"] >= 0.25 and found["one kind of clue"] >= 0.5
    assert {(item.puzzle.unique, item.certificate["minimal"]) for item in items} == {("line", "irredundant")}


def test_the_classic_style_draws_every_option():
    items = made(40, style="classic")
    assert {key for item in items for key in item.certificate} >= {"pattern", "fill"}
    assert {item.puzzle.unique for item in items} == {"line", "regions"}
    assert {item.puzzle.unique for item in made(8, style="classic", unique="line")} == {"line"}


def test_the_free_style_gives_what_the_first_release_gave():
    first = next(
        each for each in load(Path(__file__).parents[1] / "stored" / "pack-1.jsonl") if isinstance(each, Panel)
    )
    origin = first.extras["origin"]
    assert panels(1, seed=origin["seed"], start=origin["index"], style="free", **origin["options"]) == [first]


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("top-left", {"0,0"}),
        ("Bottom Right", {"10,8"}),
        ("upper_right", {"10,0"}),
        ("bottom", {"5,8"}),
        ("left middle", {"0,4"}),
        ("(2, 2); 1,0", {"2,2", "1,0"}),
        (["top-left", [4, 4]], {"0,0", "4,4"}),
    ],
)
def test_starts_are_where_they_are_said_to_be(words, places):
    assert [set(each.starts) for each in panels(2, size=(5, 4), starts=words, symbols="dots")] == [places] * 2


def test_words_for_several_places_give_one_tip_each():
    found = panels(20, starts="corner,corner", ends="middle", symbols="dots")
    assert {start for each in found for start in each.starts} == {"0,0", "8,0", "0,8", "8,8"}
    assert {end for each in found for end in each.ends} == {"4,0", "0,4", "8,4", "4,8"}
    assert {(len(each.starts), len(each.ends)) for each in found} == {(2, 1)}


def test_further_starts_join_a_setters_own():
    (own,) = load(SKETCH)
    (found,) = panels(1, around=own, starts="corner corner")
    assert found.starts[:1] == own.starts and len(found.starts) == 2


@pytest.mark.parametrize("size", [4, 5])
def test_patterns(size):
    assert all(patterns(each) - {"turn"} for each in panels(size=size, pattern="mirror", symbols="triangles"))
    assert all("turn" in patterns(each) for each in panels(size=size, pattern="turn", symbols="squares"))


def test_full_boards():
    assert {len(each.symbols) for each in panels(size=5, fill=True, symbols="squares")} == {25}
    for each in panels(2, size=5, all_dots=True, symbols="squares", starts="corner", ends="corner"):
        assert {point(dot.at) for dot in clues_of("dot", [each])} == {
            (x, y) for x in range(0, 11, 2) for y in range(0, 11, 2)
        }


def test_counts():
    assert {len(each.clues) for each in panels(8, clues="5 to 6")} <= {5, 6}
    for each in panels(clues="stars=4-6, dot=2, breaks=0"):
        assert [len(clues_of(kind, [each])) for kind in ("star", "dot", "break")] in ([4, 2, 0], [5, 2, 0], [6, 2, 0])


@pytest.mark.parametrize("options", [{}, {"pattern": "any"}, {"symbols": "stars,triangles", "style": "free"}], ids=str)
def test_a_palette(options):
    found = panels(8, palette="orange, #00FF88", **options)
    assert {clue.color for kind in ("square", "star") for clue in clues_of(kind, found)} == {"orange", "#00ff88"}
    assert all(verify(each).verdict == "unique" for each in found)


@pytest.mark.parametrize("options", [{}, {"pattern": "any"}, {"size": 7}], ids=str)
def test_pieces(options):
    pieces = clues_of("piece", panels(3, shapes="L4 XX", tilted=1, **options))
    allowed = {*orientations(("X.", "X.", "XX"), True), *orientations(("XX",), True)}
    assert len(pieces) >= 3 and all(piece.turn and piece.shape in allowed for piece in pieces)
    pieces = clues_of("piece", panels(3, piece_size="5-6", tilted=0, **options))
    assert len(pieces) >= 3 and all(not each.turn and "".join(each.shape).count("X") in (5, 6) for each in pieces)


def test_an_outline_and_its_hole():
    (notched,) = panels(1, outline="XX./XXX", ends="top-right")
    assert (notched.board.missing, notched.ends) == ({"5,0", "6,1"}, ("4,0",))
    for style in {"fill": True}, {"symbols": "squares"}:
        for ring in panels(2, outline=["XXXX", "X..X", "XXXX"], **style):
            assert ring.board.missing == {"4,3"} and not {"3,3", "5,3"} & {clue.at for clue in ring.clues}


def test_colored_dots_with_symmetry_tell_the_lines_apart():
    found = panels(6, size=5, symmetry="xy", palette="blue,yellow")
    assert {dot.color for dot in clues_of("dot", found)} == {"blue", "yellow"}
    assert any(verify(each.with_rules("windmill")).verdict == "multiple" for each in found)


@pytest.mark.parametrize("symbols", ["stars", "pieces", "squares"])
def test_one_kind_alone_on_a_larger_board(symbols):
    (found,) = panels(1, size=6, symbols=symbols, unique="regions", starts="bottom-left", ends="top-right")
    assert {clue.kind + "s" for clue in found.clues} == {symbols} and verify(found).verdict == "unique"


@pytest.mark.parametrize("options", [{"tilted": 0.5}, {"symbols": "stars,pieces", "pattern": "any"}], ids=str)
def test_workers_make_the_same_panels(options):
    assert list(map(dumps, made(6, size=3, jobs=2, **options))) == list(map(dumps, made(6, size=3, **options)))


def test_a_long_pack_on_a_tiny_board_outlasts_the_style():
    assert len(made(150, size=2, symbols="dots")) == 150


def test_options_are_recorded_so_that_a_panel_can_be_made_again():
    options = {"starts": "Bottom left", "clues": "pieces=1-2", "shapes": "trominoes", "outline": ".XXX/XXXX/XXXX"}
    origin = (last := panels(3, palette="red blue", **options)[-1]).extras["origin"]
    assert dumps(panels(1, start=origin["index"], **json.loads(json.dumps(origin["options"])))[0]) == dumps(last)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"starts": "top-lft"}, 'starts: unknown value "top-lft"; did you mean "top-left"'),
        ({"starts": "1,1"}, "starts: 1,1 is not a node or an edge"),
        ({"starts": "top", "ends": "top"}, "each needs a place of its own"),
        ({"starts": "bottom", "symmetry": "x"}, "the two lines would meet at bottom"),
        (
            {"all_dots": True, "size": 5, "starts": "bottom-left", "ends": "top-right"},
            "like the squares of a chessboard",
        ),
        ({"fill": True, "symbols": "dots"}, "none of those symbols goes in a cell"),
        ({"fill": True, "symbols": "stars", "size": 5}, "stars come in pairs"),
        ({"fill": True, "clues": "4-6"}, "take at least 16 clues"),
        ({"clues": "6-4"}, "clues: expected a number or a range"),
        ({"clues": "strs=4"}, 'did you mean "stars"'),
        ({"clues": "stars=2", "symbols": "dots"}, "ask for stars, so add those"),
        ({"clues": "squares=20"}, "do not fit in 16 cells"),
        ({"palette": "red,gren"}, 'did you mean "green"'),
        ({"palette": "red", "symbols": "squares"}, "one color rule nothing out"),
        ({"palette": "red,blue", "colors": 3}, "the palette has only 2"),
        ({"shapes": "L"}, "add its size"),
        ({"shapes": "L4", "piece_size": 3}, "widen --piece-size"),
        ({"tilted": 0.5, "symbols": "stars"}, "ask for pieces, so add those"),
        ({"outline": "X./.X"}, "joined edge to edge"),
        ({"outline": "XXX/X.X/XXX"}, "a hole of one cell"),
        ({"outline": "XX./XXX", "pattern": "any"}, "not its own image"),
        ({"outline": "XX/XX", "size": 3}, "leave size out"),
        ({"style": "clasic"}, 'did you mean "classic"'),
    ],
    ids=lambda value: "" if isinstance(value, str) else " ".join(value),
)
def test_what_cannot_be_met_is_refused_before_any_work(options, message):
    with pytest.raises(RequestError, match=message):
        generate("witness", **options)


def test_what_is_not_found_names_the_option_to_loosen():
    with pytest.raises(RequestError, match="widen --clues"):
        made(1, size=2, symbols="breaks", clues="1")


def forgeries(record):
    certificate, clues = record["certificate"], record["clues"]
    yield "layout-false", {"certificate": certificate | {"pattern": "left-right"}}
    yield "layout-false", {"certificate": certificate | {"fill": True}}
    yield "layout-false", {"certificate": certificate | {"all_dots": True}}
    yield "clue-unproved", {"certificate": certificate | {"rivals": certificate["rivals"][1:]}}
    yield "clue-unproved", {"certificate": certificate | {"minimal": "irredundant"}}
    yield "clue-unproved", {"clues": [*clues, *({"kind": "dot", "at": record["solution"][at]} for at in (0, -1))]}


def test_an_audit_catches_each_false_claim_about_a_layout(tmp_path):
    (item,) = made(1, size=3, symbols="triangles", pattern="turn", starts="bottom-left", ends="top-right")
    record = {key: value for key, value in to_record(item).items() if key != "fingerprint"}
    assert audited([record], tmp_path)[0].passed
    for code, change in forgeries(record):
        assert code in {fault.code for fault in audited([record | change], tmp_path)[0].faults}, change


def test_a_setters_clue_and_its_image_are_both_fixed():
    own = panel(
        "+ - + - + - E\n| ^2 | . | . |\n+ - + - + - +\n| . | . | . |\n+ - + - + - +\n| . | . | . |\nS - + - + - +"
    )
    (item,) = made(1, around=own, pattern="turn")
    assert [item.puzzle.clues[position].at for position in item.certificate["fixed"]] == ["1,1", "5,5"]
