"""Generating by technique, and by effort."""

import io

import pytest

from puzzlesmith.generators import RequestError, audit, generate, techniques
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.solvers import effort, explain
from puzzlesmith.solvers.tutor.technique_names import FOR_PANELS, FOR_RIDDLES


@pytest.mark.parametrize(
    ("family", "needs", "up_to"),
    [
        ("witness", "two-sides", "two-sides"),
        ("witness", "mirror", None),
        ("witness", None, "corner-triangles"),
        ("grid", "pairs", "pairs"),
        ("riddle", "cases", "cases"),
        (None, "piece-places", None),
    ],
)
def test_the_explanation_has_what_is_needed_and_nothing_harder(family, needs, up_to):
    for item in generate(family, count=2, seed=1, needs=needs, up_to=up_to):
        names = FOR_PANELS if item.puzzle.family == "witness" else FOR_RIDDLES
        used = {step.technique for step in explain(item).steps}
        assert needs in (None, *used) and max(map(names.index, used)) <= names.index(up_to or "search")


@pytest.mark.parametrize(
    ("family", "options", "message"),
    [
        ("witness", {"needs": "parity", "up_to": "area"}, "parity is harder than area"),
        ("witness", {"needs": "parity", "symbols": "dots"}, "a technique for stars"),
        ("witness", {"needs": "two-side"}, 'did you mean "two-sides"'),
        ("witness", {"up_to": "area", "series": 3}, "break up each series"),
        ("riddle", {"needs": "pairs"}, "only for logic grids"),
        ("polyomino", {"needs": "cases"}, "has no option"),
    ],
)
def test_what_cannot_be_is_refused_at_once(family, options, message):
    with pytest.raises(RequestError, match=message):
        generate(family, **options)


def test_nothing_else_is_given_in_place_of_a_technique(monkeypatch):
    monkeypatch.setattr(techniques, "ATTEMPTS", 5)
    with pytest.raises(RequestError, match=r"none of 5 such puzzles is solved with nothing harder than given\. Their"):
        next(generate("witness", up_to="given", seed=1))


def test_a_ramp_and_bounds_can_go_by_effort(run):
    pack = run("generate", "witness", "-n", 4, "--seed", 1, "--ramp-by", "effort", "--where", "effort>=25", "-o", "-")
    puzzles = list(loads(pack.stdout))
    stated = [each.extras["difficulty"]["effort"] for each in puzzles]
    assert stated == sorted(effort(each).effort for each in puzzles) and min(stated) >= 25 and len(stated) == 4
    forged = puzzles[0].with_labels(
        extras=puzzles[0].extras | {"difficulty": puzzles[0].extras["difficulty"] | {"effort": 1}}
    )
    honest, doubted = (next(audit(io.StringIO(dumps(each)))) for each in (puzzles[0], forged))
    assert honest.passed and not honest.unchecked and [each.code for each in doubted.unchecked] == ["effort-differs"]
