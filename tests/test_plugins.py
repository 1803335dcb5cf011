"""Families and symbols from outside the project."""

import io
import os
import random
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from samples.random_panels import crowded_panel, random_panel

from puzzlesmith import generators, puzzles, solvers
from puzzlesmith.generators import audit, generate, prune
from puzzlesmith.generators.families import check_family
from puzzlesmith.puzzles import PuzzleError, PuzzlesmithError, dumps, loads
from puzzlesmith.puzzles.families import register_family
from puzzlesmith.puzzles.witness import Grid, Panel, Symbol, kinds, register_symbol
from puzzlesmith.solvers import Model, explain, hint, solutions, to_entry, verify

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES), prepend=os.pathsep)
    monkeypatch.setenv("PUZZLESMITH_FAMILIES", "")  # so that it is put back


@pytest.fixture
def latin(examples):
    register_family("latin", "latin_squares")


@pytest.fixture
def arrow(examples, monkeypatch):
    monkeypatch.setattr(kinds, "registered", {})
    monkeypatch.setenv("PUZZLESMITH_SYMBOLS", "arrows")
    monkeypatch.delitem(sys.modules, "arrows", raising=False)
    return kinds.custom_kinds()["arrow"]


@pytest.mark.usefixtures("latin")
def test_another_family_needs_only_to_be_registered(run):
    pack = "\n".join(puzzles.dumps(item.puzzle) for item in generators.generate(count=4, seed=1))
    reports = [solvers.verify(puzzle) for puzzle in puzzles.loads(pack + '\n{"side": 3, "clues": []}')]
    assert [report.family for report in reports] == ["witness", "riddle", "polyomino", "latin", "latin"]
    assert [report.verdict for report in reports] == ["unique"] * 4 + ["multiple"]
    assert run("generate", "latin", "--side", 5, "-n", 4, "-j", 2, "-o", "latin.jsonl").returncode == 0
    assert "certificate 4" in run("audit", "latin.jsonl").stderr
    assert (
        run("verify", "-", "--max-solutions", 999, stdin='{"side": 4, "clues": []}').stdout.count("576 solutions") == 1
    )
    assert run("render", "latin.jsonl", "--solution", "-o", "latin.svg").returncode == 0
    assert run("convert", "latin.jsonl", "--strip").returncode == 0


@pytest.mark.usefixtures("latin")
def test_its_encoding_gives_proofs_explanations_grades_and_a_model(tmp_path):
    (item,) = generate("latin", seed=1, side=5, ramp=True)
    (finding,) = audit(io.StringIO(dumps(item)), proofs=tmp_path)
    assert {"certificate", "difficulty", "proof"} <= set(finding.checked) and finding.passed
    told = {fact for step in explain(item).steps for fact in step.facts + step.consequences if fact.holds}
    with Model(item) as model:
        assert told == set(model.facts(item.solution)) and model.rival(item.solution, without=[0])
    assert hint(item).steps[0].text.startswith("By the")
    assert (
        len(verify(item.puzzle.keeping_clues([0, 0]).with_changes(clues=((0, 0, 1), (1, 0, 1))), why=True).conflict)
        == 2
    )


def test_an_installed_package_needs_only_its_entry_points(examples, run, tmp_path, monkeypatch):
    (info := tmp_path / "site" / "mine-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[puzzlesmith.families]\nlatin = latin_squares:FAMILY\n[puzzlesmith.symbols]\narrow = arrows\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=os.pathsep)
    for request in "latin --side 3", "witness --size 3 --symbols arrows":
        pack = run("generate", *request.split(), "-n", 1, "--seed", 1, "-o", "-").stdout
        assert run("audit", "-", stdin=pack).returncode == 0, request


def test_a_symbol_is_generated_audited_pruned_drawn_and_typed(arrow, run):
    assert len((EXAMPLES / "arrows.py").read_text().splitlines()) < 100
    made = run("generate", "witness", "--symbols", "arrows", "-n", 2, "--seed", 1, "-j", 2, "-o", "arrows.jsonl")
    assert made.returncode == run("audit", "arrows.jsonl", "--proofs", "proofs").returncode == 0
    (item,) = generate("witness", seed=1, symbols="arrows,stars,eliminators,dots")
    panel = item.puzzle
    assert next(audit(io.StringIO(dumps(item)))).passed and explain(item).complete
    assert (
        arrow.rule in to_entry(item)["question"] and "currentColor" in panel.svg() and set("→↓←↑") & set(panel.text())
    )
    assert next(loads(dumps(panel, "text"))) == next(loads(dumps(panel))) == panel
    spare = next(more for cell in panel.geometry.cells for more in with_one_more(panel, arrow, cell, item.solution))
    assert len(prune(spare).puzzle.clues) < len(spare.clues)
    with pytest.raises(PuzzleError, match="would lose the arrow"):
        dumps(panel, "witnesspuzzles")


def with_one_more(panel, kind, cell, solution):
    free = () if cell in panel.marks.symbols else kind.candidates(panel.board, panel.geometry.names[cell])
    return (more for symbol in free if not (more := panel.adding_clues([symbol])).check(solution))


@dataclass(frozen=True)
class Area(Symbol):
    kind, rule = "area", "Its region has so many cells."
    size: int

    def holds(self, line):
        return sum(map(line.in_region, line.board.cells)) == self.size

    def clauses(self, line):
        return [[line.exactly(self.size, map(line.in_region, line.board.cells))]]

    @classmethod
    def candidates(cls, board, at):
        return [cls(at, size) for size in range(1, 5)]

    def glyph(self):
        return ""


@pytest.mark.parametrize(("engine", "count"), [("sat", 200), ("cpsat", 60)])
def test_symbols_among_every_other_kind_count_as_the_checker_does(arrow, engine, count):
    counts = set()
    for seed in range(count):
        chance, panel = random.Random(seed), (crowded_panel if seed % 2 else random_panel)(seed)
        free = [cell for cell in panel.geometry.cells if cell not in panel.marks.symbols]
        if not isinstance(panel.board, Grid) or not free:
            continue
        for cell in chance.sample(free, min(len(free), 1 + seed % 2)):
            options = list(chance.choice((arrow, Area)).candidates(panel.board, panel.geometry.names[cell]))
            panel = panel.adding_clues([chance.choice(options)])
        lines = solutions(replace(panel, clues=()), limit=2000)
        expected = sum(any(not panel.check(way) for way in panel.equal_answers(line)) for line in lines)
        counts.add(expected)
        assert verify(panel, engine=engine, max_solutions=2000).count == expected, seed
    assert counts >= {0, 1, 2}


def test_clauses_that_forbid_more_than_the_rule_are_refused_and_give_no_verdict(arrow):
    @dataclass(frozen=True)
    class TooStrong(arrow):
        def clauses(self, line):
            return [*super().clauses(line), [line.covers(self.edges(line.board)[0])]]

    with pytest.raises(PuzzleError, match=r"do not mean its rule.* 4,1"):
        verify(Panel(Grid(2, 1), ["0,2"], ["4,0"], [TooStrong("1,1", "right", 1)]))


def test_a_turned_copy_with_the_same_symbol_is_another_puzzle(arrow):
    one = Panel(Grid(2, 1), ["0,2"], ["4,0"], [arrow("1,1", "right", 1)])
    assert one.fingerprint != Panel(Grid(2, 1), ["4,2"], ["0,0"], [arrow("3,1", "right", 1)]).fingerprint


def test_a_symbol_that_cannot_be_stored_is_refused_at_once(arrow):
    with pytest.raises(TypeError, match="an int, a str or a bool"):

        @register_symbol
        @dataclass(frozen=True)
        class Listed(Area):
            sizes: list

    with pytest.raises(PuzzleError, match="an arrow points"):
        next(loads("+ - E\n| arrow(north,1) |\nS - +"))


def test_clauses_that_are_wrong_only_for_one_rectangle_are_refused():
    @dataclass(frozen=True)
    class NotTheTopRow(Area):
        def clauses(self, line):
            top_row = [-line.in_region(cell) for cell in line.board.cells[:5]]
            return [*super().clauses(line), top_row]

    with pytest.raises(PuzzleError, match=r"do not mean its rule.*: 1,1 3,1 5,1 7,1 9,1$"):
        verify(Panel(Grid(5, 5), ["0,10"], ["10,0"], [NotTheTopRow("1,1", 5)]))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (lambda line: [[line.covers((1, 0))]], "a place is a string"),
        (lambda line: [[line.covers("1, 0")]], "a place is a string"),
        (lambda line: [[line.covers("1,1")]], "1,1 is a cell"),
        (lambda line: [[line.in_region("2,0")]], "takes a cell"),
        (lambda line: [line.covers("1,0")], "a list of lists of literals"),
        (lambda line: [[True]], "a list of lists of literals"),
        (lambda line: None, "a list of lists of literals"),
    ],
)
def test_a_slip_in_a_symbols_clauses_is_named(written, message):
    @dataclass(frozen=True)
    class Slip(Area):
        def clauses(self, line):
            return written(line)

    with pytest.raises(PuzzleError, match=message):
        verify(Panel(Grid(2, 1), ["0,2"], ["4,0"], [Slip("1,1", 1)]))


def test_a_symbols_fields_are_checked_in_python_as_in_a_record():
    assert Area((1, 1), "2") == Area("1,1", 2)
    with pytest.raises(PuzzleError, match=r"area\.size"):
        Area("1,1", "large")


def test_a_symbol_that_is_not_loaded_or_does_not_load_says_what_to_do(examples, run, tmp_path, monkeypatch):
    panel = "+ - E\n| arrow(up,1) |\nS - +"
    assert "PUZZLESMITH_SYMBOLS" in run("verify", "-", stdin=panel).stderr
    monkeypatch.setenv("PUZZLESMITH_SYMBOLS", "arrows.py")
    assert run("verify", "-", stdin=panel).returncode == 0
    assert "arrow(direction,count)" in run("verify", "-", stdin=panel.replace("arrow", "arow")).stderr
    (tmp_path / "taken.py").write_text((EXAMPLES / "arrows.py").read_text().replace('kind = "arrow"', 'kind = "star"'))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PUZZLESMITH_SYMBOLS", "taken")
    refused = run("generate", "witness", "--symbols", "arrows")
    assert refused.returncode == 2 and "is a built-in kind" in refused.stderr


@pytest.mark.usefixtures("latin")
def test_the_example_family_passes_its_own_check_and_its_one_engine_is_reported(run):
    check_family("latin", side=3)
    (finding,) = audit(io.StringIO(pack := dumps(next(generate("latin", seed=1)))))
    assert finding.passed and [each.code for each in finding.unchecked] == ["one-engine"]
    assert "<svg" in run("render", "-", "--to", "html", stdin=pack).stdout


@pytest.mark.parametrize(
    ("written", "slip", "message"),
    [
        ("[-selector, self", "[self", "must hold `-selector`"),
        ("at not in without and ", "", "a rival fails the rules|skip the clues"),
        ("fact(at % puzzle.side, at // puzzle.side", "fact(at // puzzle.side, at % puzzle.side", "disagree"),
        ("    def add_clues", "        self.sat.add([-self.literals[fact(0, 0, 0)]])\n\n    def add_clues", "forbid"),
        ("            exactly_one(self.sat, [self.literals[fact(a, y, b)] for y in every])\n", "", "rejects"),
        ("    @property\n", "", "must be a property"),
        ('"side": self.side, ', "", "`read` refuses"),
        ("FAMILY = LatinSquares()", "FAMILY = LatinSquares", "it is a class"),
        ("    side: int = option", "    count: int = option('')\n    side: int = option", "option called"),
    ],
)
def test_a_slip_in_a_family_is_named(examples, tmp_path, monkeypatch, written, slip, message):
    source, module = (EXAMPLES / "latin_squares.py").read_text(), f"slip_{tmp_path.name}"
    assert written in source
    (tmp_path / f"{module}.py").write_text(source.replace(written, slip))
    monkeypatch.syspath_prepend(tmp_path)
    register_family("latin", module)
    with pytest.raises(PuzzlesmithError, match=message):
        check_family("latin", *loads('{"family": "latin", "side": 3, "clues": [[1, 0, 1], [0, 1, 2]]}'))
        check_family("latin")


def test_an_audit_proves_a_region_symbols_clauses_or_says_that_it_could_not(arrow):
    register_symbol(Area)
    for width, trusted in (4, []), (6, ["symbol-clauses-trusted"]):
        (item,) = generate("witness", seed=1, size=(width, 3), symbols="area,dots")
        (finding,) = audit(io.StringIO(dumps(item)))
        assert finding.passed and sorted({each.code for each in finding.unchecked}) == trusted


def test_what_is_not_loaded_names_its_variable(monkeypatch):
    monkeypatch.setattr(kinds, "registered", {})
    for ask in lambda: generate("latin"), lambda: next(loads('{"family": "latin"}')):
        with pytest.raises(PuzzlesmithError, match="PUZZLESMITH_FAMILIES"):
            ask()
    with pytest.raises(PuzzlesmithError, match="PUZZLESMITH_SYMBOLS"):
        generate("witness", symbols="arrows")
    monkeypatch.setenv("PUZZLESMITH_FAMILIES", "latin_squares")
    with pytest.raises(PuzzlesmithError, match="expected NAME=MODULE"):
        generate("latin")
