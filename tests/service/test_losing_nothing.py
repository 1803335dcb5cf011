"""No command destroys a file, leaves half of one, or writes what no other can read."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from terminals import as_in_a_terminal

from puzzlesmith.generators import audit, generate, record_size
from puzzlesmith.generators.rival_changes import read_rival, shortened
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import PuzzleError, dumps, load, loads, strip
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.service.cli import output

COMMAND = [sys.executable, "-m", "puzzlesmith.service"]
ENDLESS = ["generate", "witness", "--count", "1000000", "--seed", "1"]
PANEL = "witness one\n+ - E\no . |\nS - +\n"
on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and file locks")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def pack(family="witness", count=2, **options):
    return "".join(f"{dumps(item.puzzle)}\n" for item in generate(family, count=count, seed=3, **options))


def until(reached):
    for _ in range(3000):
        if reached():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.mark.parametrize(
    "command",
    [
        "convert world.json --to puzzlesmith -o world.json",
        "convert pack.jsonl --strip -o pack.jsonl",
        "convert pack.jsonl --to text -o link.jsonl",
        "convert pack.jsonl --split test -o ./pack.jsonl",
        "convert commented.txt --to text -o commented.txt",
        "repair pack.jsonl --pick 1 -o pack.jsonl",
        "render pack.jsonl --to text -o pack.jsonl",
        "explain pack.jsonl -o pack.jsonl",
        "variants numbers.jsonl --sample 1 -o numbers.jsonl",
        "generate witness --exclude pack.jsonl -o pack.jsonl",
        "generate witness --around commented.txt -o commented.txt",
        "world streets --sites world.json -o world.json",
    ],
)
def test_an_output_that_is_an_input_and_would_lose_something_is_refused(run, tmp_path, command):
    (tmp_path / "world.json").write_text(json.dumps(make_world("ziggurat", seed=1).to_json()))
    (tmp_path / "pack.jsonl").write_text(pack())
    (tmp_path / "numbers.jsonl").write_text(pack("polyomino", 1, size=3))
    (tmp_path / "commented.txt").write_text(f"# my first\n{PANEL}")
    os.link(tmp_path / "pack.jsonl", tmp_path / "link.jsonl")
    before, done = contents(tmp_path), run(*command.split(), "--force")
    assert done.returncode == 2 and "is an input too" in done.stderr and contents(tmp_path) == before


def test_a_file_is_converted_in_place_where_nothing_is_lost(run, tmp_path):
    (tmp_path / "panel").write_text(PANEL)
    assert run("convert", "panel", "-o", "panel", "--force").returncode == 0
    assert contents(tmp_path) == {"panel": f"{dumps(next(loads(PANEL)))}\n".encode()}


@pytest.mark.parametrize("command", ["convert F", "convert -", "verify F --json", "audit F", "render F"])
def test_a_command_never_reads_its_own_output(tmp_path, command):
    (file := tmp_path / "F").write_text(pack())
    with file.open("ab") as appended, file.open("rb") as read:
        how = {"stdin": read, "stdout": appended, "stderr": subprocess.PIPE, "timeout": 60}
        done = subprocess.run([*COMMAND, *command.split()], cwd=tmp_path, **how)
    assert done.returncode == 2 and b"is an input too" in done.stderr and file.read_text() == pack()


@on_posix
@pytest.mark.parametrize("is_replacing", [False, True])
def test_a_file_that_another_run_is_writing_is_not_replaced(run, tmp_path, is_replacing):
    if is_replacing:
        (tmp_path / "F").write_text("old")
    with subprocess.Popen([*COMMAND, *ENDLESS, "-o", "F", "--force"], cwd=tmp_path) as first:
        try:
            until(lambda: any(path.stat().st_size > 100 for path in tmp_path.iterdir()))
            done = run("generate", "riddle", "-n", 1, "-o", "F", "--force")
        finally:
            first.kill()
    assert done.returncode == 2 and "another run" in done.stderr and "riddle" not in (tmp_path / "F").read_text()


@on_posix
@pytest.mark.parametrize(("stop", "jobs"), [("SIGTERM", "1"), ("SIGTERM", "2"), ("SIGHUP", "1")])
def test_a_killed_run_leaves_no_part_file(tmp_path, stop, jobs):
    (tmp_path / "F").write_text("old")
    command = [*COMMAND, *ENDLESS, "-j", jobs, "-o", "F", "--force"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=as_in_a_terminal) as process:
        until(lambda: len(list(tmp_path.iterdir())) == 2)
        process.send_signal(signal.Signals[stop])
    assert process.returncode == -signal.Signals[stop] and contents(tmp_path) == {"F": b"old"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_a_world_is_written_to_all_of_its_files_or_to_none(run, tmp_path):
    (tmp_path / "a.json").write_text("old")
    (tmp_path / "b.tmx").symlink_to("/dev/full")
    done = run("world", "ziggurat", "-o", "a.json", "-o", "new.svg", "-o", "b.tmx", "--force")
    assert done.returncode == 2 and "b.tmx" in done.stderr and contents(tmp_path) == {"a.json": b"old"}


def test_files_that_were_replaced_are_put_back_if_a_later_one_cannot_be(monkeypatch, tmp_path):
    def refusing(path, target):
        if Path(target).name == "c" and path.suffix == ".part":
            raise PermissionError
        return replace(path, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", refusing)
    for name in "ac":
        (tmp_path / name).write_text("old")
    with pytest.raises(PermissionError):
        output.write_all({str(tmp_path / name): b"new" for name in "abc"}, True)
    assert contents(tmp_path) == {"a": b"old", "c": b"old"}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the open files in /proc")
@pytest.mark.parametrize("name", ["pack.jsonl", "pack.jsonl.gz"])
def test_no_file_is_renamed_while_it_is_open_as_windows_demands(monkeypatch, tmp_path, name):
    def watched(path, target):
        held = {os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")}
        renamed.append(held.isdisjoint(map(os.path.realpath, (path, target))))
        return replace(path, target)

    replace, renamed, file = Path.replace, [], tmp_path / name
    monkeypatch.setattr(Path, "replace", watched)
    file.write_text("old")
    with output.Output(str(file), True) as out:
        out.write("first")
    with output.Output(str(file), False, resuming=True) as out:
        out.carry_on(file.stat().st_size, 6, 1, [b"first\n"])
        for _ in range(300):
            out.write(os.urandom(1000).hex())
    output.write_all({str(file): b"new"}, True)
    assert len(renamed) >= 3 and all(renamed)


def test_a_record_that_would_be_too_large_has_its_rivals_as_changes(monkeypatch, tmp_path):
    order = {"seed": 1, "size": 12, "symbols": "dots", "length": 0.9}
    whole = next(generate("witness", **order))
    monkeypatch.setattr(record_size, "MAX_RECORD", record_size.ROOM_FOR_LABELS + len(dumps(whole.puzzle)) - 1)
    short = next(generate("witness", **order))
    assert all("changes" in entry for entry in short.certificate["rivals"])
    assert len(dumps(short.puzzle)) < len(dumps(whole.puzzle)) / 2
    record = json.loads(dumps(short.puzzle))
    (file := tmp_path / "pack").write_text(json.dumps(record))
    assert "certificate" in next(audit(file)).checked
    for changes, code in ([], "rival-false"), ([{"from": 5, "to": 9999, "with": []}], "record-malformed"):
        record["certificate"]["rivals"][0]["changes"] = changes
        file.write_text(json.dumps(record))
        assert [fault.code for fault in next(audit(file)).faults] == [code]


@pytest.mark.parametrize(("family", "options"), [("witness", {"size": 6}), ("riddle", {"sets": 4})])
def test_changes_give_back_the_very_rival(family, options):
    for item in generate(family, count=15, seed=1, **options):
        short = shortened(item.certificate, item.solution)["rivals"]
        rivals = [entry["answer"] for entry in item.certificate["rivals"]]
        assert [read_rival(Field(entry), item.solution) for entry in short] == rivals


def test_a_record_that_could_not_be_read_is_not_written():
    with pytest.raises(PuzzleError, match="4 MB"):
        dumps(next(loads(PANEL)).with_labels(notes="x" * 5_000_000))


def test_players_are_told_the_score_to_reach(run):
    (item,) = generate("polyomino", seed=1, size=4)
    copy, best = strip(item.puzzle), item.certificate["best"]
    assert next(loads(dumps(copy, "text"))).extras == {"target_score": best}
    assert all(f"Score to reach: {best:,}" in picture for picture in (copy.svg(), copy.text()))
    assert json.loads(run("convert", "-", "--strip", stdin="pieces: I2\n1 2 3").stdout)["target_score"] == 6


def test_runs_with_one_seed_and_other_options_share_no_id():
    assert len({json.loads(pack(count=1, **own))["id"] for own in ({}, {"size": 3}, {"size": 5})}) == 3


def test_nothing_that_goes_by_id_confuses_two_puzzles(run, tmp_path):
    twins = [next(loads(pack(count=1, size=size))).with_labels(id="witness-3-0") for size in (3, 4)]
    for name, some in ("a", twins[:1]), ("b", twins[1:]), ("joined", twins), ("reversed", twins[::-1]):
        (tmp_path / name).write_text("\n".join(map(dumps, some)))
    stems = {}
    for name in "a", "b", "joined", "reversed":
        for puzzle, finding in zip(load(tmp_path / name), audit(tmp_path / name, proofs=tmp_path / "p"), strict=True):
            assert finding.passed and stems.setdefault(puzzle, finding.proof) == finding.proof
    assert len(set(stems.values())) == 2
    assert "pick one by position: 1 or 2" in run("render", "joined", "--pick", "witness-3-0").stderr

    entries = list(map(json.loads, run("convert", "joined", "--to", "dataset").stdout.splitlines()))
    assert len({entry["metadata"]["id"] for entry in entries}) == 2
    reply = {"id": "witness-3-0", "reply": " ".join(twins[1].solution)}
    assert "several questions" in run("score", "joined", "-", stdin=json.dumps(reply)).stderr
    done = run("score", "joined", "-", "--json", stdin=json.dumps(reply | {"fingerprint": twins[1].fingerprint}))
    assert json.loads(done.stdout)["score"] == 1


def test_a_title_is_not_lost_to_converting_in_place(run, tmp_path):
    (file := tmp_path / "a.txt").write_text(text := "For Ana's birthday\npieces: L3*2\n9 8 2\n7 1 2\n")
    done = run("convert", file, "--to", "text", "-o", file, "--force")
    assert done.returncode == 2 and "the title on line 1" in done.stderr and file.read_text() == text
