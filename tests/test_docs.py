"""The examples in the README and the docs work as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from puzzlesmith.puzzles import loads
from puzzlesmith.solvers import verify

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)]


@pytest.fixture
def in_a_checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("in_a_checkout")
def test_python_examples_run():
    assert blocks("python")
    for block in blocks("python"):
        exec(block, {})


@pytest.mark.usefixtures("in_a_checkout")
@pytest.mark.parametrize("block", [block for block in blocks("sh") if re.search("(?m)^puzzlesmith ", block)], ids=len)
def test_command_examples_run(run, block):
    for command in (line for line in block.splitlines() if line.startswith("puzzlesmith ")):
        done = run(*shlex.split(command, comments=True)[1:])
        assert done.returncode == ("# status 1" in command), (command, done.stderr)


def test_example_panels_are_unique():
    for block in blocks("json") + blocks("text"):
        assert {verify(board).verdict for board in loads(block)} == {"unique"}, block


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
