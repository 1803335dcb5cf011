"""What gets installed, and that the common code knows no family."""

import ast
import importlib
import os
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from puzzlesmith.generators.packs.plans import VERSION
from puzzlesmith.puzzles.witness.kinds import BUILT_IN_KINDS
from puzzlesmith.solvers import proofs
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.sat.solver import Sat

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
LAYERS = ("puzzles", "solvers", "generators", "service")


def test_every_package_is_in_the_wheel():
    found = [path.parent.relative_to(ROOT).parts for layer in LAYERS for path in (ROOT / layer).rglob("__init__.py")]
    assert {".".join(("puzzlesmith", *parts)) for parts in found} == set(PROJECT["tool"]["setuptools"]["packages"])


def test_every_benchmark_can_be_imported():
    names = ", ".join(path.stem for path in (ROOT / "benchmarks").glob("*.py"))
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    subprocess.run([sys.executable, "-c", f"import {names}"], cwd=ROOT / "benchmarks", env=environment, check=True)


def test_records_carry_the_projects_version():
    assert PROJECT["project"]["version"] == VERSION


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text() + (ROOT / "docs" / "families.md").read_text()
    for_families = [f"puzzlesmith.{layer}.families" for layer in ("puzzles", "solvers", "generators")]
    for package in *PROJECT["tool"]["setuptools"]["packages"], *for_families:
        module = importlib.import_module(package)
        for name in getattr(module, "__all__", ()):
            assert getattr(module, name) and re.search(rf"`{name}\b", manual), name


SOURCES = {path: ast.parse(path.read_text()) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")}


def test_no_package_reaches_into_anothers_underscore_members():
    libraries = {"_asdict", "_replace", "_fields", "_field_defaults", "_exit", "_proof_bin2text"}
    libraries |= {"_processes", "_result_queue", "_writer"}  # of ProcessPoolExecutor: see `local_pool`
    defined, used = defaultdict(set), defaultdict(set)
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                defined[path.parent].add(node.name)
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                defined[path.parent].add(node.id if isinstance(node, ast.Name) else node.attr)
            elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                used[path.parent].add(node.attr)
    assert {package: own for package in used if (own := used[package] - defined[package] - libraries)} == {}


@pytest.mark.parametrize("kind", [kind.__name__ for kind in BUILT_IN_KINDS.values()])
def test_a_built_in_symbol_is_named_in_at_most_seven_files(kind):
    """One in each layer, and the four formats that spell it in their own way."""
    naming = [
        path
        for path, tree in SOURCES.items()
        if "witness" in path.parts and any(isinstance(node, ast.Name) and node.id == kind for node in ast.walk(tree))
    ]
    assert 3 <= len(naming) <= 7, naming


def test_the_private_module_of_python_sat_still_works_as_we_call_it():
    with closing(Sat(budget := Budget(propagations=1000))) as sat:
        a, b = sat.several(2)
        sat.extend([[a, b], [-a, b]])
        sat.prefer([a])
        assert sat.solve() == [0, 1, a, b] and budget.propagations < 1000
        assert sat.solve([-b]) is None and sat.core() == [-b]
    cnf = "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n"
    assert proofs.flaw_in(cnf, proofs.refutation(cnf, Budget()), Budget()) is None
