"""What gets installed, and that the common code knows no family."""

import importlib
import os
import re
import tomllib
from pathlib import Path

import pytest

from puzzlesmith import generators, puzzles, solvers
from puzzlesmith.generators.plans import VERSION
from puzzlesmith.puzzles.families import register_family

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
LAYERS = ("puzzles", "solvers", "generators", "service")


def test_every_package_is_in_the_wheel():
    found = [path.parent.relative_to(ROOT).parts for layer in LAYERS for path in (ROOT / layer).rglob("__init__.py")]
    assert {".".join(("puzzlesmith", *parts)) for parts in found} == set(PROJECT["tool"]["setuptools"]["packages"])


def test_records_carry_the_projects_version():
    assert PROJECT["project"]["version"] == VERSION


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text() + (ROOT / "docs" / "families.md").read_text()
    for_families = [f"puzzlesmith.{layer}.families" for layer in ("puzzles", "solvers", "generators")]
    for package in *PROJECT["tool"]["setuptools"]["packages"], *for_families:
        module = importlib.import_module(package)
        for name in getattr(module, "__all__", ()):
            assert getattr(module, name) and re.search(rf"`{name}\b", manual), name


@pytest.fixture
def latin(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "examples"), prepend=os.pathsep)
    monkeypatch.setenv("PUZZLESMITH_FAMILIES", "")  # so that it is put back
    register_family("latin", "latin_squares")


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
    assert (
        "cannot be" in run("explain", "latin.jsonl").stderr and run("convert", "latin.jsonl", "--strip").returncode == 0
    )
