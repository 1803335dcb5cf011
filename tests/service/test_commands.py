"""The command line, as a user meets it."""

import gzip
import json
import os
import pty
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest
from terminals import as_in_a_terminal

UNIQUE = "witness one\n+ - E\no . |\nS - +\n"
MULTIPLE = "witness two\n+ - E\n| . |\nS - +\n"
UNSOLVABLE = "witness none\n+ - E\nx . x\nS - +\n"
INVALID = "witness bad\n+ - E\n| . |\n+ - +\n"
COMMAND = [sys.executable, "-m", "puzzlesmith.service"]


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_main_job(run, tmp_path):
    made = run("generate", "witness", "--count", 5)
    seed = made.stderr.removeprefix("seed: ").strip()
    assert made.returncode == 0 and f"packs/witness-{seed}.html" in made.stdout and "S" in made.stdout
    assert (tmp_path / f"packs/witness-{seed}.html").read_text().count("<figure>") == 5
    checked = run("verify", f"packs/witness-{seed}.jsonl", "--json")
    assert checked.returncode == 0
    assert [(each["verdict"], each["solution_valid"]) for each in reports(checked)] == [("unique", True)] * 5
    assert run("generate", "witness", "--count", 5, "--seed", seed).returncode == 0
    assert (tmp_path / f"packs/witness-{seed}-2.jsonl").read_text() == (
        tmp_path / f"packs/witness-{seed}.jsonl"
    ).read_text()


def test_the_same_bytes_whatever_the_jobs_and_hash_seed(run, tmp_path):
    for name, jobs in ("a.jsonl.gz", 1), ("b.jsonl.gz", 2):
        args = "--symbols", "dots,squares,stars,pieces,eliminators", "--size", 5
        env = os.environ | {"PYTHONHASHSEED": str(jobs)}
        assert run("generate", "-n", 12, "--seed", 7, "--jobs", jobs, "-o", name, *args, env=env).stdout == ""
    assert (tmp_path / "a.jsonl.gz").read_bytes() == (tmp_path / "b.jsonl.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()).count(b"\n") == 12
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl.gz", "b.jsonl.gz"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_verify_reports_in_order_and_goes_past_a_bad_record(run, jobs):
    done = run(
        "verify",
        "-",
        "--json",
        "--max-solutions",
        5,
        "-j",
        jobs,
        stdin=UNIQUE + INVALID + MULTIPLE + UNSOLVABLE,
    )
    one, bad, two, none = reports(done)
    assert one.pop("seconds") > 0
    assert one == {
        "id": "one",
        "family": "witness",
        "verdict": "unique",
        "solvable": True,
        "solutions": [["0,2", "0,0", "2,0"]],
        "count": 1,
        "count_exact": True,
    }
    assert (bad["id"], bad["verdict"], bad["error"]) == (
        "bad",
        "invalid",
        "<stdin>:5: the panel has no start",
    )
    assert (two["verdict"], len(two["solutions"]), none["solvable"]) == ("multiple", 2, False)


@pytest.mark.parametrize(
    ("text", "args", "status"),
    [
        (UNIQUE, [], 0),
        (UNIQUE + MULTIPLE, [], 1),
        (UNIQUE + MULTIPLE, ["--expect", "solvable"], 0),
        (UNSOLVABLE, ["--expect", "solvable"], 1),
        (UNIQUE + "solution: 0,2 2,2 2,0", [], 1),
        (UNIQUE, ["--timeout", 0], 3),
        (UNIQUE + "solution: 0,2 2,2 2,0", ["--timeout", 0], 1),
        (MULTIPLE + INVALID, [], 2),
        (MULTIPLE, ["--answer", "0,2 2,2 2,0"], 0),
        (UNIQUE, ["--answer", '["0,2", "2,2", "2,0"]'], 1),
        (UNIQUE, ["--answer", "sideways"], 2),
        (UNIQUE, ["--answer", "UR"], 0),
        (UNIQUE, ["--answer", "left"], 1),
        (UNIQUE, ["--engine", "cpsat"], 0),
    ],
)
def test_exit_status(run, text, args, status):
    assert run("verify", "-", *args, stdin=text).returncode == status


def test_an_answer_is_judged_in_words(run, tmp_path):
    (tmp_path / "answer.txt").write_bytes("0,2\r\n2,2\r\n".encode("utf-8-sig"))
    assert run("verify", "-", "--answer", "answer.txt", stdin=UNIQUE).stdout.splitlines() == [
        "one: wrong",
        "  line-end at 2,2: the line must finish at an end",
        "  dot-missed at 0,1: the line must cover this dot",
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["verify", "absent.json"], "absent.json: cannot be read"),
        (["verify", "-"], "<stdin>: the file is empty"),
        (["verify", "-", "--engine", "z3"], '--engine: unknown value "z3"'),
        (["verify", "-", "--rules", "windmil"], 'did you mean "windmill"'),
        (["verify", "-", "--timeout", "nan"], "--timeout"),
        (["convert", "-", "--to", "pdf"], 'format: unknown value "pdf"'),
        (["render", "-", "-o", "a.doc"], ".pdf, .png or .txt"),
        (["generate", "sudoku"], 'unknown family "sudoku"'),
        (["generate", "--size", "1x1", "--symbols", "dots", "--count", 500, "-o", "-"], "found only"),
        (["generate", "-o", "pack.html"], "draw them with render"),
        (["verify", "-", "--answer", "absent.txt"], "absent.txt: cannot be read"),
        (["generate", "-o", "."], "is a folder"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, tmp_path, args, message):
    done = run(*args)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [["generate", "-n", 1], ["convert", "-"], ["render", "-"]])
def test_nothing_is_overwritten_without_force(run, tmp_path, command):
    (tmp_path / "old.txt").write_text("precious")
    assert run(*command, "-o", "old.txt", stdin=UNIQUE).returncode == 2
    assert (tmp_path / "old.txt").read_text() == "precious"
    assert run(*command, "-o", "old.txt", "--force", stdin=UNIQUE).returncode == 0
    assert (tmp_path / "old.txt").read_text() != "precious"


def test_a_failure_leaves_the_old_file(run, tmp_path):
    (tmp_path / "mine.txt").write_text(UNIQUE + INVALID)
    assert run("convert", "mine.txt", "-o", "mine.txt", "--force").returncode == 2
    assert run("generate", "--size", 1, "--symbols", "dots", "-n", 99, "-o", "mine.txt", "--force").returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNIQUE + INVALID]


def test_convert_writes_a_line_for_each_panel_and_says_what_it_left(run):
    pack = run("generate", "witness", "-n", 3, "--seed", 1, "-o", "-").stdout
    assert run("convert", "-", stdin=pack).stdout == pack
    for format in "witnesspuzzles", "windmill":
        done = run("convert", "-", "--to", format, stdin=pack)
        assert (done.returncode, done.stdout.count("\n")) == (0, 3)
        assert "solution, fingerprint, certificate, origin" in done.stderr
        assert run("verify", "-", stdin=done.stdout).returncode == 0


def test_render(run, tmp_path):
    assert "═" not in run("render", "-", stdin=UNIQUE).stdout
    assert "═" in run("render", "-", "--solution", stdin=UNIQUE).stdout
    assert run("render", "-", "--pick", 2, stdin=UNIQUE + MULTIPLE).stdout.startswith("two\n")
    run("render", "-", "-o", "both.svg", stdin=UNIQUE + MULTIPLE)
    assert len(ElementTree.parse(tmp_path / "both.svg").findall("{*}svg")) == 2
    run("render", "-", "-o", "players.html", stdin=UNIQUE + "solution: 0,2 0,0 2,0")
    assert (tmp_path / "players.html").read_text().count("<svg") == 1


def test_help_loads_no_solver():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "generate", "--help"],
        capture_output=True,
        text=True,
    )
    assert "--symbols" in done.stdout and "typer" in done.stderr
    assert "pysolvers" not in done.stderr and "ortools" not in done.stderr


def test_progress_shows_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    args = ["generate", "-n", "3", "--seed", "1", "-o", "pack.jsonl"]
    subprocess.run([*COMMAND, *args], cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"Generating" in os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)


def started(tmp_path, jobs):
    """A long run that has begun to write."""
    args = ["generate", "-n", "20000", "--seed", "1", "--jobs", str(jobs), "-o", "pack.jsonl"]
    process = subprocess.Popen(
        [*COMMAND, *args], cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal
    )
    while process.poll() is None and not ((pack := tmp_path / "pack.jsonl").exists() and pack.stat().st_size > 20_000):
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_whole_lines(tmp_path, jobs):
    process = started(tmp_path, jobs)
    os.killpg(process.pid, signal.SIGINT)
    message = process.communicate()[1]
    lines = (tmp_path / "pack.jsonl").read_text().splitlines(keepends=True)
    assert (process.returncode, message) == (
        130,
        f"stopped: wrote only {len(lines)} puzzles to pack.jsonl. To carry on, add --resume -o pack.jsonl\n",
    )
    assert all(line.endswith("\n") and json.loads(line) for line in lines)


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    process = started(tmp_path, 2)
    process.kill()
    assert "Traceback" not in process.communicate()[1]  # which returns once every worker has let go of stderr


def test_a_reader_that_stops_early_is_no_error_to_report():
    process = subprocess.Popen(
        [*COMMAND, "generate", "-n", "99999", "--seed", "1", "-o", "-"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert process.stdout.readline().startswith(b'{"format"')
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141
