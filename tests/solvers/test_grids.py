"""Logic grids in both engines, against brute force; and their records, facts, proofs and fingerprints."""

import json
import random
import re
from pathlib import Path

import jsonschema
import pytest
from oracles import grids
from samples.markup import MARKUP
from samples.random_grids import random_grid

from puzzlesmith.generators import audit, prune
from puzzlesmith.puzzles import Fact, PuzzleError, dumps, from_record, loads, to_record
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.solvers import Model, explain, grade, hint, score_reply, solutions, to_entry, verify

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "examples" / "plant-sale.txt").read_text()
(SALE,) = loads(TEXT)
ANSWER = (("Ana", "Bo", "Cy"), ("fern", "ivy", "orchid"), ("$4", "$6", "$8"))


@pytest.mark.parametrize(("engine", "count"), [("sat", 120), ("cpsat", 50)])
def test_engines_and_the_checker_agree_with_brute_force(engine, count):
    counts = set()
    for seed in range(count):
        grid = random_grid(seed)
        expected = sorted(grids.solutions(grid))
        if engine == "sat" or len(expected) < 9:
            assert sorted(solutions(grid, engine=engine)) == expected, seed
            counts.add(min(len(expected), 2))
        if engine == "sat" and not seed % 4:
            assert sorted(each for each in grids.solutions(grid.keeping_clues([])) if not grid.check(each)) == expected
    assert counts == {0, 1, 2}


def test_each_step_follows_from_its_clues_and_the_steps_before():
    steps = 0
    for seed in range(30):
        grid, known = random_grid(seed), set()
        with Model(grid) as model:
            for step in explain(grid).steps:
                facts = [set(model.facts(each)) for each in grids.solutions(grid.keeping_clues(step.clues))]
                fitting = [own for own in facts if all((f._replace(holds=True) in own) == f.holds for f in known)]
                known |= {*step.facts, *step.consequences}
                assert all((f._replace(holds=True) in own) == f.holds for own in fitting for f in known), seed
                steps += 1
    assert steps > 30


def renamed(grid, rng):
    """Return the grid with other names, its lists and clues in another order, and its orders rescaled."""
    record = json.loads(re.sub(r'\b([abc])(\d|x)"', r'z\2\1"', dumps(grid)).replace("list ", "set "))
    lists = list(zip(record["blocks"], record["categories"], strict=True))
    rng.shuffle(lists)
    rng.shuffle(record["clues"])
    for names, category in lists:
        for each in names, category.get("values", []):
            each.reverse()
    record["blocks"], record["categories"] = map(list, zip(*lists, strict=True))
    return from_record(record)


def test_a_fingerprint_and_a_grade_ignore_names_and_the_order_of_lists():
    for seed in range(40):
        grid = random_grid(seed)
        other = renamed(grid, random.Random(seed))
        assert other.fingerprint == grid.fingerprint, seed
        if seed < 16 and verify(grid).verdict == "unique":
            assert grade(other) == grade(grid), seed


def test_a_fingerprint_ignores_an_orders_direction_and_unit_but_not_its_clues():
    turned = (
        TEXT.replace("less", "more").replace("$2", "$20").replace("$4", "$40").replace("$6", "$60").replace("$8", "$80")
    )
    assert next(loads(turned)).fingerprint == SALE.fingerprint
    for old, new in ("$2 less", "$2 more"), ("$2 less", "$4 less"), ("Cy didn't", "Cy did"), ("Of Ana", "Of Cy"):
        assert next(loads(TEXT.replace(old, new))).fingerprint != SALE.fingerprint
    (street,) = loads("n: Al, Bo, Cy\npets: cat, dog, owl\n1. Al is left of the cat.\n2. Bo lives in house 2.")
    assert street.fingerprint == Riddle("3x1", street.blocks, street.clues).fingerprint


def test_a_report_has_the_reading_and_quotes_the_setter(run, tmp_path):
    (tmp_path / "p.txt").write_text(f"{TEXT}6. Cy bought the fern.\n")
    said = run("verify", "--why", "p.txt").stdout
    assert '1. The fern cost $2 less than Bo\'s plant.\n       → "fern" is exactly $2 less than "Bo" in prices.' in said
    assert "clues[5] (clue 6): Cy bought the fern." in said.partition("cannot all hold")[2]
    report = verify(SALE).to_json()
    assert (report["solutions"], report["spare"]) == ([list(map(list, ANSWER))], [2, 3])
    assert report["reading"][-1] == {
        "text": "Bo didn't buy the orchid.",
        "read_as": '"Bo" does not go with "orchid".',
        "clues": [4],
    }


def test_answers_facts_and_hints_go_by_groups_and_not_by_pads():
    for typed in "Cy, Bo, Ana; orchid, ivy, fern; $8, $6, $4", "bo, IVY, $6\nAna, fern, $4\nCy, orchid, $8":
        assert SALE.read_answer(typed) == ANSWER
    (fault,) = SALE.check("Ana, Bo, Cy; ivy, fern, orchid; $4, $6, $8")
    assert fault.message.endswith("The fern cost $2 less than Bo's plant.")
    with Model(SALE) as model:
        assert Fact("ivy", "$6") in model.forced() and model.solve([Fact("$6", "fern")]) is None
        assert model.solve([Fact("$6", "fern")], without=[0]) is not None
    wrong = hint(SALE, "Cy, Ana; ?, ivy")
    assert wrong.wrong == Fact("Ana", "ivy") and any(SALE.clue_texts()[0] in step.text for step in wrong.steps)
    assert hint(SALE, ANSWER).solved


def test_a_pruned_grid_is_proved_and_its_words_are_audited(tmp_path):
    record = to_record(prune(SALE))
    assert [each["text"] for each in record["inscriptions"]] == [SALE.clue_texts()[at] for at in (0, 1, 4)]
    jsonschema.validate(record, json.loads((ROOT / "puzzles" / "record.schema.json").read_text()))

    def audited(text):
        (tmp_path / "p.json").write_text(text)
        (finding,) = audit(tmp_path / "p.json", proofs=tmp_path / str(len(text)))
        return finding

    assert {"inscriptions", "certificate", "proof"} <= set((honest := audited(json.dumps(record))).checked)
    assert honest.passed and not honest.unchecked
    assert [each.code for each in audited(json.dumps(record).replace("$2 less", "$2 dearer")).faults] == [
        "inscription-false"
    ]
    assert [each.code for each in audited(json.dumps(record).replace("didn't", "shuns to")).unchecked] == [
        "inscription-unread"
    ]
    spoiled = audited(json.dumps(record).replace("one plant.", "one plant. Bo has the ivy."))
    assert [each.code for each in spoiled.unchecked] == ["story-unread"]


def test_a_question_reads_back_and_replies_are_scored():
    entry = to_entry(SALE, trace=True)
    assert next(loads(entry["question"])).fingerprint == SALE.fingerprint
    table = "| Cy | orchid | $8 |\n| Ana | fern | $4 |\n| Bo | ivy | $6 |"
    prose = "Answer: Ana bought the fern for $4, Bo bought the ivy for $6, and Cy bought the orchid for $8."
    assert [score_reply(each, entry) for each in (entry["trace"], table, prose)] == [1, 1, 1]
    assert [score_reply(each, entry) for each in (table.replace("$8", "$4"), prose.replace("Ana", "Bo"), "")] == [
        0,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"clues": [{"kind": "less_than", "of": ["Ana", "Bo"]}]}, 'give it a "category", or add a "row"'),
        ({"clues": [{"kind": "same_pad", "of": ["Ana", "#1"]}], "layout": None}, "about a row, and the grid has none"),
        ({"clues": [{"kind": "odd", "of": ["Ana"], "category": "plants"}]}, '"plants" has no order'),
        ({"clues": [{"kind": "odd", "of": ["Ana"], "category": "price"}]}, 'did you mean "prices"?'),
        ({"clues": [{"kind": "less_by", "of": ["Ana", "Bo"], "category": "prices"}]}, 'needs "by"'),
        ({"clues": [{"kind": "apart", "of": ["Ana", "Bo"], "category": "prices", "by": -1}]}, "above 0"),
        ({"clues": [{"kind": "pairs", "of": ["Ana", "Bo", "ivy"]}]}, "pairs takes 4 operands, not 3"),
        ({"clues": [{"kind": "or", "of": ["Ana", "Bo"]}]}, 'or takes "clues"'),
        (
            {"categories": [{"name": "a"}, {"name": "b"}, {"name": "c", "values": [1, 1, 2]}], "clues": []},
            "3 different",
        ),
        ({"categories": None}, "this less_by clue is for a logic grid"),
    ],
)
def test_a_bad_record_says_why(change, cause):
    with pytest.raises(PuzzleError, match=re.escape(cause)):
        from_record(to_record(SALE) | {"inscriptions": None} | change)


def test_a_released_riddle_keeps_keys_of_its_own_that_grids_now_use():
    own = {"categories": [{"name": "easy"}], "story": ["once"], "question": 7, "rows": 1}
    record = {
        "family": "riddle",
        "layout": "2x1",
        "blocks": [["a", "b"]],
        "clues": [{"kind": "west_of", "of": ["a", "b"]}],
    }
    riddle = from_record(record | own)
    assert (type(riddle), riddle.extras, verify(riddle).verdict) == (Riddle, own, "unique")


def test_a_picture_has_every_pair_of_entries_once_and_text_stays_text():
    record = json.loads(dumps(SALE).replace("orchid", json.dumps(MARKUP)[1:-1]).replace("buyers", "<b>"))
    grid = from_record(record | {"story": MARKUP})
    picture = grid.svg(verify(grid).solutions[0])
    assert "<script" not in picture and "<b>" not in picture and "&lt;b&gt;" in picture
    assert SALE.text().count("□") == 27 and "Bo     │ ivy    │ $6" in SALE.text(ANSWER)
    assert explain(SALE).steps[-1].svg().count(">●<") + explain(SALE).steps[-1].svg().count(">◆<") == 9
