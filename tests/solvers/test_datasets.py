"""Splits, dataset entries, and the scoring of free-text replies."""

import io
import json
import re
import runpy
from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from puzzlesmith.generators import audit, generate
from puzzlesmith.puzzles import PuzzleError, dumps, loads
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.splits import SPLITS, split_of
from puzzlesmith.puzzles.witness import Dot, Graph, Grid, Panel, Piece
from puzzlesmith.solvers import score_reply, to_entry

KINDS = {
    "panels": ("witness", {}),
    "mirrors": ("witness", {"symmetry": "xy", "size": 5}),
    "pillars": ("witness", {"pillar": True}),
    "riddles": ("riddle", {}),
    "zebras": ("riddle", {"sets": 3}),
    "numbers": ("polyomino", {"size": "5x4"}),
    "gaps": ("polyomino", {"size": "4x4", "naive": True}),
}
SPACINGS = [
    lambda text: text,
    lambda text: text.replace(" ", "   ").replace(",", " , ").replace("/", " / ").replace(";", " ; "),
    lambda text: text.replace(", ", ",").replace("; ", ";"),
    lambda text: text.replace(" ", "\r\n").replace("/", "\r\n"),
    lambda text: text.replace(" ", "\xa0").replace("/", "\t/\t"),
    lambda text: text.upper(),
    lambda text: text.lower(),
]
WRAPPINGS = [
    "{}",
    "Answer: {}",
    "After 3 tries, I think it is {}. That took 2 minutes, and I hope it helps!",
    "**Final answer:**\n\n```text\n{}\n```\n\nThe answer is unique.",
    "<think>Answer: {other}</think>\n<answer>{}</answer>",
    "At first I tried {other}, but that breaks a rule. What works is `{}`, as you can check.",
    "Answer: {other}\nWait, no.\nThe answer is {}. Note that it is the only one.",
    "## Answer\n{}\n\n### Verification\nA, B, C, D, E are used.\n- (1,0): covered",
    "<reasoning>It could be {other}.</reasoning> {}",
    "Answer: __{}__\n(1,0) and (2,1) are covered.",
    "The answer is not {other}. It is {}...",
    "I guess the answer is {other}. Checking... fails.\n\nFinal: {}",
    "Answer: {other}\nWait, that is wrong. It should be {}",
    '{{"final_answer": "{}", "rejected": "{other}"}}',
    "So we get $\\boxed{{\\text{{{}}}}}$",
    '{{"reasoning": "by step 4, a forced move", "answer": "{}"}}',
]


@cache
def cases(kind):
    """Each entry, with its puzzle's true answer and its rivals."""
    family, options = KINDS[kind]
    found = []
    for item in generate(family, count=4, seed=2, **options):
        puzzle = item.puzzle
        rivals = [puzzle.read_answer(e["answer"]) for e in item.certificate.get("rivals", ()) if e["answer"]]
        if family == "polyomino":  # legal, but for less
            laid = [cells for cells in item.solution if cells]
            rivals = [puzzle.read_answer(laid[:at] + laid[at + 1 :]) for at in range(len(laid))]
        found.append((json.loads(json.dumps(to_entry(puzzle))), puzzle, item.solution, rivals[:4]))
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_true_answers_get_full_marks_and_rivals_none(kind):
    for entry, puzzle, solution, rivals in cases(kind):
        true, wrong = entry["answer"], list(map(puzzle.answer_text, rivals))
        assert wrong and true == puzzle.answer_text(solution)
        for spaced in SPACINGS:
            for wrapping in WRAPPINGS:
                assert score_reply(reply := wrapping.format(spaced(true), other=spaced(wrong[0])), entry) == 1, reply
                for rival in wrong:
                    assert score_reply(reply := wrapping.format(spaced(rival), other=spaced(true)), entry) == 0, reply
        for indent in None, 2:
            assert score_reply(json.dumps(solution, indent=indent), entry) == 1
            assert not any(score_reply(json.dumps(rival, indent=indent), entry) for rival in rivals)
        for reply in None, "", "No idea.", entry["question"], f"<answer>{true}. Or {wrong[0]}</answer>":
            assert score_reply(reply, entry) == 0, reply
        for doubt in (
            "I tried {}.\nAnswer: none",
            "{} <answer>no</answer>",
            "<think>Maybe {}. Hmm",
            "The answer is not {}.",
        ):
            assert score_reply(doubt.format(true), entry) == 0, doubt
        assert score_reply(f"Answer: {true} or {wrong[0]}", entry) == 0
        assert score_reply(f"Answer: {true}\n{true}" + "\n" * 9000 + "-\n" * 9000, entry) == 1
        assert score_reply(f"I had {true}. Answer: {true[: len(true) * 2 // 3]}", entry) == 0


PANEL = Panel(Grid(2, 1), ["0,2"], ["4,0"], [Dot("0,1"), Dot("3,2")])
STREET = Panel(Graph([(0, 0), (1, 0), (0, 1)], [(0, 1), (1, 2), (2, 0)], [(0, 1, 2)]), ["n0"], ["n1"], [Dot("e1")])
RIDDLE = Riddle(
    "3x1",
    [["frog", "full moon", "moon"]],
    [Clue("between", ("moon", "frog", "full moon")), Clue("same_pad", ("moon", "#1"))],
)
ZEBRA = Riddle(
    "2x1", [["Ann", "Bo"], ["milk", "tea"]], [Clue("west_of", ("Bo", "Ann")), Clue("same_pad", ("Ann", "milk"))]
)
NUMBERS = NumberPuzzle("3 1 4 0/1 5 9 0", "XX/X. XX/.X")


@pytest.mark.parametrize(
    ("puzzle", "reply", "score"),
    [
        (PANEL, "(0, 2) -> (0, 0) -> (2, 0) -> (2, 2) -> (4, 2) -> (4, 0)", 1),
        (PANEL, "4,0 4,2 2,2 2,0 0,0 0,2", 1),
        (PANEL, "0,2,0,0,2,0,2,2,4,2,4,0", 1),
        (PANEL, "1. 0,2\n2. 0,0\n3. 2,0\n4. 2,2\n5. 4,2\n6. 4,0", 1),
        (PANEL, "Begin at 0,2 and go up to 0,0. Turn for 2,0, drop to 2,2, pass 4,2 and finish at 4,0.", 1),
        (PANEL, "At step 3, 0,2 0,0 2,0 2,2 4,2 4,0 works: it runs from 0,2 to 4,0 over the dots 0,1 and 3,2.", 1),
        (PANEL, "0,2 0,0 2,0 2,2 4,2 4,0 2,0", 0),
        (PANEL, "0,2 0,0 2,0 2,2 4,2", 0),
        (PANEL, "Answer: from 0,2 to 4,0: 0{,}2 0,0 2,0 2,2 4,2 4,0", 1),
        (PANEL, '[{"x": 0, "y": 2}, {"x": 0, "y": 0}, (x=2, y=0), [2,2], [4,2], [4,0]]', 1),
        (RIDDLE, "Answer: first moon (pale), second frog (wet), third full moon", 1),
        (RIDDLE, "East: moon\n2: frog\nWest: full moon", 0),
        (NUMBERS, "| | 0 | 1 | 2 | 3 |\n|--|--|--|--|--|\n| 0 | A | A | B | . |\n| 1 | A | B | B | . |", 1),
        (NUMBERS, "y=0: AAB.<br>y=1: ABB.", 1),
        (STREET, "It goes N0 → n2 → n1.", 1),
        (STREET, "n0 n1", 0),
        (RIDDLE, "The moon, the frog and the full moon. The frog is in the middle.", 1),
        (RIDDLE, "Pad 3: full moon\nPad 1: moon\nPad 2: frog", 1),
        (RIDDLE, "The frog is on pad 2. The moon is on pad 1. The full moon is on pad 3.", 1),
        (RIDDLE, "moon (3), frog (2), full moon (1)", 0),
        (RIDDLE, "1: moon, 1: frog, 3: full moon", 0),
        (RIDDLE, "moon, frog, full moon, frog", 0),
        (RIDDLE, "moon, frog, moon", 0),
        (ZEBRA, "| House | Name | Drink |\n|---|---|---|\n| 2 | Ann | milk |\n| 1 | Bo | tea |", 1),
        (ZEBRA, "Drinks: tea, milk\nNames: Bo, Ann", 1),
        (ZEBRA, "Set 1: Bo, Ann\nSet 2: tea, milk", 1),
        (ZEBRA, "House 1: Ann, milk\nHouse 2: Bo, tea", 0),
        (NUMBERS, "A A B .\nA B B .\nA fine score of 185.", 1),
        (NUMBERS, "Row 1: BBA.\nRow 2: BAA.", 1),
        (NUMBERS, "It is AAB./ABB..", 1),
        (NUMBERS, "A: (0,0), (1,0), (0,1)\nB: (2,0), (1,1), (2,1)", 1),
        (NUMBERS, "ABB./AAB.", 0),
        (NUMBERS, "AAB./ABB./AAB.", 0),
    ],
)
def test_other_ways_to_give_an_answer(puzzle, reply, score):
    assert score_reply(reply, puzzle) == score


def test_no_wrong_placement_scores():
    replies = [f"Answer: {', '.join(order)}" for order in permutations(RIDDLE.blocks[0])]
    assert [reply for reply in replies if score_reply(reply, RIDDLE)] == ["Answer: moon, frog, full moon"]


def test_a_question_states_the_rules_that_it_needs_and_no_answer():
    for kind in KINDS:
        for entry, puzzle, _, _ in cases(kind):
            question = entry["question"]
            assert '"Answer: ' in question and entry["answer"] not in question
            assert list(loads(json.dumps(entry))) == [puzzle]
            if puzzle.family == "witness":
                rules = question.partition("Rules:")[2].partition("Start:")[0]
                for clue in "break", "triangle", "star's":
                    assert (clue in rules) == (clue.removesuffix("'s") in {each.kind for each in puzzle.clues})
                assert all(f"\n{clue.at}: " in question for clue in puzzle.clues)
                assert ("(10 - x, 10 - y)" in question, "pillar" in question) == (kind == "mirrors", kind == "pillars")


def test_only_a_unique_puzzle_becomes_an_entry():
    with pytest.raises(PuzzleError, match="this puzzle is multiple"):
        to_entry(Panel(Grid(1, 1), ["0,0"], ["2,2"]))
    with pytest.raises(PuzzleError, match="its own solution is wrong"):
        to_entry(PANEL.with_labels(solution=("0,2", "2,2", "4,2", "4,0")))


def test_splits_are_fixed_and_share_no_puzzle_whatever_the_seeds():
    assert [split_of(f"1:{number}") for number in range(3)] == ["train", "validation", "train"]
    shares = Counter(split_of(f"1:{number}") for number in range(10_000))
    assert [round(shares[name], -3) for name in SPLITS] == [8000, 1000, 1000]

    def made(**more):  # so small that runs often make the same puzzle
        return {item.puzzle.fingerprint for item in generate("witness", size="2x2", symbols="squares", **more)}

    assert made(seed=1, count=30, allow_repeats=True) & made(seed=2, count=30, allow_repeats=True)
    parts = [made(seed=seed, count=12, split=name, allow_repeats=True) for seed, name in enumerate(SPLITS)]
    assert len(set.union(*parts)) == sum(map(len, parts))


def test_the_commands_export_and_score(run, tmp_path):
    assert run("generate", "-n", 6, "--seed", 1, "--split", "train", "-o", "p.jsonl").returncode == 0
    assert run("convert", "p.jsonl", "--to", "dataset", "--traces", "-j", 2, "-o", "d.jsonl").stderr == ""
    entries = list(map(json.loads, (tmp_path / "d.jsonl").read_text().splitlines()))
    assert {tuple(entry) for entry in entries} == {("question", "answer", "trace", "metadata")}
    assert len({tuple(map(type, entry["metadata"].values())) for entry in entries}) == 1
    assert {entry["metadata"]["split"] for entry in entries} == {"train"}
    assert "no puzzle there is of the test split" in run("convert", "p.jsonl", "--split", "test").stderr
    assert "solution" not in (blind := run("convert", "p.jsonl", "--to", "dataset", "--strip").stdout)
    assert set(json.loads(blind.splitlines()[0])) == {"question", "metadata"}

    replies = [{"id": entry["metadata"]["id"], "reply": entry["trace"]} for entry in entries[:0:-1]]
    replies[0]["reply"] = None
    done = run("score", "d.jsonl", "-", "--json", stdin="\n".join(map(json.dumps, replies)))
    assert [json.loads(line)["score"] for line in done.stdout.splitlines()] == [0, 1, 1, 1, 1]
    assert done.returncode == 0 and "4 of 5 right" in done.stderr and "no reply to 1 question" in done.stderr
    assert "6 of 6" in run("score", "p.jsonl", "-", stdin=json.dumps([entry["answer"] for entry in entries])).stderr
    done = run("score", "d.jsonl", "-", stdin='{"id": "nope", "reply": ""}\n{"id": 1}')
    assert (
        done.returncode == 2 and '<stdin>:1: id: no question has "nope"' in done.stderr and ":2: reply" in done.stderr
    )


def test_hugging_face_datasets_loads_the_export(tmp_path):
    datasets = pytest.importorskip("datasets")
    entries = [entry for kind in KINDS for entry, *_ in cases(kind)]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, entries)))
    loaded = datasets.Dataset.from_json(str(tmp_path / "d.jsonl"), cache_dir=str(tmp_path))
    assert list(loaded) == entries and all(score_reply(entry["answer"], entry) for entry in loaded)


def test_the_reasoning_gym_example(capsys):
    pytest.importorskip("reasoning_gym")
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "gym_datasets.py"), run_name="__main__")
    assert capsys.readouterr().out.count("score [1.0, 1.0, 1.0], and none scores [0.0, 0.0, 0.0]") == 3


def test_an_ascii_grid_has_the_whole_panel_under_its_coordinates():
    for _, puzzle, _, _ in [*cases("panels"), *cases("mirrors")]:
        question = to_entry(puzzle, layout="ascii", measures=False)["question"]
        (grid,) = (part for part in question.split("\n\n") if part.split()[:2] == ["0", "1"])
        ruler, *rows = grid.splitlines()
        assert question.isascii() and [row.split()[0] for row in rows] == ruler.split()
        (again,) = loads("\n".join(row.split(maxsplit=1)[1] for row in rows))
        assert (set(again.clues), set(again.starts)) == (set(puzzle.clues), set(puzzle.starts))
    turning = Panel(Grid(1, 1), ["0,0"], ["2,2"], [Piece("1,1", "X", turn=True), Dot("1,0")])
    assert re.search(r"\[X\]~.*if a ~ follows", to_entry(turning, layout="ascii")["question"], re.DOTALL)
    with pytest.raises(PuzzleError, match="only a panel on a grid"):
        to_entry(STREET, layout="ascii")


def test_a_puzzle_with_several_answers_is_asked_on_request_and_any_of_them_is_right():
    entry = to_entry(open_panel := Panel(Grid(1, 1), ["0,0"], ["2,2"]), several=True, answers="moves")
    assert "Exactly one" not in entry["question"] and entry["metadata"]["unique"] is False
    assert [score_reply(f"Answer: {moves}", entry) for moves in ("RD", "DR", "R")] == [1, 1, 0]
    with pytest.raises(PuzzleError, match="this puzzle is unsolvable"):
        to_entry(open_panel.adding_clues([Dot("1,0"), Dot("0,1")]), several=True)


def test_a_set_with_pictures_is_a_folder_that_is_audited_and_loaded(run, tmp_path):
    puzzles = [PANEL, STREET, ZEBRA, cases("numbers")[0][1]]
    done = run(
        "convert", "-", "--to", "dataset", "--layout", "picture", "-o", "set", stdin="\n".join(map(dumps, puzzles))
    )
    entries = list(map(json.loads, (tmp_path / "set" / "metadata.jsonl").read_text().splitlines()))
    assert done.returncode == 0 and "0,1: dot" not in entries[0]["question"]
    assert all((tmp_path / "set" / entry["file_name"]).read_bytes().startswith(b"\x89PNG") for entry in entries)
    assert {key: entries[0]["metadata"][key] for key in ("width", "size", "clues", "rules")} == {
        "width": 2,
        "size": 2,
        "clues": 2,
        "rules": ["dot"],
    }
    assert all("entry" in each.checked for each in audit(tmp_path / "set" / "metadata.jsonl"))
    forged = entries[0] | {"metadata": entries[0]["metadata"] | {"clues": 9}}
    assert [fault.code for fault in next(audit(io.StringIO(json.dumps(forged)))).faults] == ["metadata-false"]
    datasets = pytest.importorskip("datasets")
    loaded = datasets.load_dataset("imagefolder", data_dir=str(tmp_path / "set"), cache_dir=str(tmp_path))["train"]
    types = {key: getattr(own, "dtype", None) for key, own in loaded.features["metadata"].items()}
    assert [types[key] for key in ("id", "size", "effort", "unique")] == ["string", "int64", "float64", "bool"]
    assert loaded[0]["image"].width > 100 and all(score_reply(row["answer"], row) for row in loaded)
