"""Programs that were written against a release keep working. `test_stored.py` does the same for users' files.

Each release has two samples in `stored/`: what `surface.py` recorded of it, and an archive of its README, docs and
examples. To add a release, add those two; nothing here needs to change.
"""

import gzip
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import surface
from servers import Server

ROOT, STORED = Path(__file__).parents[1], Path(__file__).parent / "stored"
SURFACES = [json.loads(gzip.decompress(file.read_bytes())) for file in sorted(STORED.glob("surface-*.json.gz"))]
MANUALS = sorted(STORED.glob("manual-*.zip"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def breaks(old, new):
    """Each way in which a call that suited the old parameters could fail, or mean something else, with the new."""
    if old is None:
        return
    now, kinds = {name: (kind, default) for name, kind, default in new or ()}, {kind for _, kind, _ in new or ()}
    places = [name for name, kind, _ in new or () if kind in POSITIONAL]
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR_"):
            yield from [f"*{name} is gone"] * (kind not in kinds)
        elif name not in now or (now[name][0] == "POSITIONAL_ONLY" != kind):
            yield f"{name} is gone"
        elif kind in POSITIONAL and places[place : place + 1] != [name]:
            yield f"{name} has moved"
        elif default is not None and (now[name][1] is None or (default != "some" and now[name][1] != default)):
            yield f"{name} has lost its default"
    for name in now.keys() - {name for name, _, _ in old}:
        yield from [f"{name} is new and required"] * (now[name][1] is None and not now[name][0].startswith("VAR_"))


@pytest.mark.parametrize(
    ("new", "found"),
    [
        (lambda a, b=1, d=2, *, c=None, **more: 0, []),
        (lambda b=1, a=0, *, c=None: 0, ["a has moved", "b has moved"]),
        (lambda a, b=2, *, d: 0, ["b has lost its default", "c is gone", "d is new and required"]),
    ],
)
def test_a_changed_signature_is_noticed(new, found):
    assert list(breaks(surface.parameters(lambda a, b=1, *, c=None: 0), surface.parameters(new))) == found


@pytest.mark.parametrize("release", SURFACES)
def test_public_names_take_the_same_calls(release):
    for name, old in release["names"].items():
        new = surface.described(surface.resolved(name))
        assert list(breaks(old["parameters"], new["parameters"])) == [], name
        assert set(old["bases"]) <= set(new["bases"]), name
        for member, own in old["members"].items():
            assert member in new["members"] and list(breaks(own, new["members"][member])) == [], (name, member)


@pytest.mark.parametrize("release", SURFACES)
def test_commands_take_the_same_flags(release):
    for command, flags in release["flags"].items():
        assert flags.items() <= surface.flags_of(command).items(), command


def assert_still_given(old, new, request):
    assert set(old["keys"]) - set(new["keys"]) == set(), request
    assert old | {"keys": []} == new | {"keys": []}, request


@pytest.mark.parametrize("release", SURFACES)
def test_commands_print_the_same_keys(release):
    for (words, stdin), old in release["runs"]:
        new = surface.outcome_of_run(words, stdin)
        # A seed may draw other puzzles in a later version, and only some have a layout that is written as rows.
        for seed in range(2, 10) if "--seed 1 " in words else ():
            if set(old["keys"]) - set(new["keys"]) == {".puzzles[].layout[]: str"}:
                new["keys"] += surface.outcome_of_run(words.replace("--seed 1 ", f"--seed {seed} "), stdin)["keys"]
        assert_still_given(old, new, words)


@pytest.mark.parametrize("release", SURFACES)
def test_routes_take_the_same_settings_and_give_the_same_keys(release, tmp_path):
    with closing(Server(tmp_path, "--workers", 1)) as server:
        outcomes = surface.outcomes_of_calls(server, [call for call, _ in release["calls"]])
        for (call, old), new in zip(release["calls"], outcomes, strict=True):
            assert_still_given(old, new, call)


def blocks(manual, language):
    with zipfile.ZipFile(manual) as archive:
        pages = [archive.read(name).decode() for name in archive.namelist() if name.endswith(".md")]
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page, re.S)]


def commands_that_changed(manual):
    """Its blocks of commands, but for those that `test_docs.py` runs word for word and on the same files."""
    today = "".join(page.read_text() for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    with zipfile.ZipFile(manual) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if re.fullmatch(r"examples/.*[^/]", name)}
    changed = [name for name, old in files.items() if not (ROOT / name).exists() or (ROOT / name).read_bytes() != old]
    for block in blocks(manual, "sh"):
        paths = tuple(re.findall(r"examples/[\w./-]*", block))
        is_changed = f"```sh\n{block}```" not in today or any(name.startswith(paths) for name in changed)
        if is_changed and re.search("(?m)^puzzlesmith ", block):
            yield block


@pytest.fixture
def manual(request, tmp_path, monkeypatch):
    """The folder is as a checkout of that release was."""
    with zipfile.ZipFile(request.param) as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return request.param


@pytest.mark.parametrize("manual", MANUALS, indirect=True)
def test_the_python_in_its_docs_runs(manual):
    program = "import json, sys\nfor block in json.load(sys.stdin): exec(block, {})"
    assert len(blocks(manual, "python")) > 5
    subprocess.run([sys.executable, "-c", program], input=json.dumps(blocks(manual, "python")), text=True, check=True)


@pytest.mark.parametrize(
    ("manual", "block"),
    [(each, block) for each in MANUALS for block in commands_that_changed(each)],
    indirect=["manual"],
    ids=lambda value: value.stem if isinstance(value, Path) else len(value),
)
def test_the_commands_in_its_docs_run(manual, block, run):
    for command in (line for line in block.splitlines() if line.startswith("puzzlesmith ")):
        done = run(*shlex.split(command, comments=True)[1:])
        assert done.returncode == ("# status 1" in command), (command, done.stderr)


@pytest.mark.parametrize("manual", MANUALS, indirect=True)
def test_the_puzzles_in_its_docs_are_still_unique(manual, run):
    for block in blocks(manual, "json") + blocks(manual, "text"):
        assert run("verify", "-", stdin=block).returncode == 0, block


@pytest.mark.parametrize("manual", MANUALS, indirect=True)
def test_its_example_family_works(manual, run):
    env = os.environ | {"PYTHONPATH": "examples", "PUZZLESMITH_FAMILIES": "latin=latin_squares"}
    for command in "generate latin --side 4 -n 2 -j 2 -o", "verify", "audit", "render --solution", "convert --strip":
        assert run(*command.split(), "latin.jsonl", env=env).returncode == 0, command


@pytest.mark.parametrize("manual", MANUALS, indirect=True)
def test_its_example_programs_work(manual):
    def example(name):
        return runpy.run_path(f"examples/{name}.py")

    assert example("gray_code")["search"](4).fitness == 16
    assert example("self_avoiding_walk")["search"](4).fitness == 16
    assert example("high_entropy")["search"](1, 2).fitness > 3
    machines = example("side_effect_machines")
    assert all(0 < share <= 1 for share in machines["trial"](machines["made_up"](1, 10), 1, 2))
    for name in re.findall(r"(?m)^from (puzzlesmith\S+) import (.+)", Path("examples/gym_datasets.py").read_text()):
        assert all(surface.resolved(f"{name[0]}.{each}") for each in name[1].split(", "))
