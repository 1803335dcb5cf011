"""What gets installed, and that the common code knows no family."""

import importlib
import re
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from puzzlesmith import generators, puzzles, solvers
from puzzlesmith.generators.plans import VERSION

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
LAYERS = ("puzzles", "solvers", "generators", "service")


def test_every_package_is_in_the_wheel():
    found = [path.parent.relative_to(ROOT).parts for layer in LAYERS for path in (ROOT / layer).rglob("__init__.py")]
    assert {".".join(("puzzlesmith", *parts)) for parts in found} == set(PROJECT["tool"]["setuptools"]["packages"])


def test_records_carry_the_projects_version():
    assert PROJECT["project"]["version"] == VERSION


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text()
    for package in PROJECT["tool"]["setuptools"]["packages"]:
        module = importlib.import_module(package)
        for name in getattr(module, "__all__", ()):
            assert getattr(module, name) and re.search(rf"`{name}\b", manual), name


@dataclass(frozen=True)
class Digit(puzzles.Puzzle):
    """Find the digit that all of these divide."""

    family = "digit"
    divisors: tuple

    fingerprint = property(lambda self: f"1:{sum(1 << each for each in self.divisors):x}")

    def svg(self, answer=None):
        return '<svg viewBox="0 0 1 1" width="1" height="1"/>'

    def text(self, answer=None, *, color=False):
        return str(self.divisors)

    def _fields(self):
        return {"divisors": list(self.divisors)}

    def _read_answer(self, value):
        return tuple(value)

    def _faults(self, answer, without=(), tick=None):
        return [puzzles.Fault("remainder", (), "") for each in self.divisors if answer[0] % each]


def digits(riddle, budget):
    yield from ((digit,) for digit in range(1, 10) if not riddle.check([digit]))


def make_digit(stream):
    digit = stream.between(5, 9)
    return generators.Item(Digit((digit,)), (digit,), {"engine": "count"})


@pytest.fixture
def digit_family(monkeypatch):
    def read(root):
        return Digit(tuple(each.whole() for each in root["divisors"].items()))

    monkeypatch.setitem(sys.modules, "digit_engine", SimpleNamespace(digits=digits))
    for layer, part in (
        (puzzles, puzzles.family.Family(read, keys=("divisors",))),
        (solvers, solvers.family.Family({"count": "digit_engine:digits"})),
        (generators, generators.family.Family((), lambda: make_digit)),
    ):
        monkeypatch.setitem(sys.modules, f"digit_{layer.__name__}", SimpleNamespace(FAMILY=part))
        monkeypatch.setattr(layer.family.FAMILIES, "_modules", dict(layer.family.FAMILIES._modules))
        layer.family.FAMILIES.register("digit", f"digit_{layer.__name__}")


@pytest.mark.usefixtures("digit_family")
def test_another_family_needs_only_to_be_registered():
    pack = "\n".join(puzzles.dumps(item.puzzle) for item in generators.generate(count=4, seed=1, allow_repeats=True))
    reports = [solvers.verify(puzzle) for puzzle in puzzles.loads(pack + '\n{"divisors": [2]}')]
    assert [report.family for report in reports] == ["witness", "riddle", "polyomino", "digit", "digit"]
    assert [report.verdict for report in reports] == ["unique"] * 4 + ["multiple"]
    assert {item.puzzle.family for item in generators.generate(count=2, seed=1, size=3)} == {"witness", "polyomino"}
