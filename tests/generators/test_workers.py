"""Large runs: the same bytes however they are made, stopped and carried on."""

import gzip
import subprocess
import sys
import time
from functools import cache

import pytest
from clusters import dask_cluster

from puzzlesmith.generators import audit, generate
from puzzlesmith.generators.packs import fingerprint_set
from puzzlesmith.puzzles import dumps, strip
from puzzlesmith.service.cli.program import COMMANDS, plain_verify

COMMAND = [sys.executable, "-m", "puzzlesmith.service"]
# So small that some indexes are passed over as repeats.
ORDER = ["generate", "witness", "--size", "2x2", "--symbols", "dots,breaks", "--seed", "5"]


@cache
def whole(count=300):
    items = generate("witness", size="2x2", symbols="dots,breaks", seed=5, count=count)
    return "".join(dumps(item.puzzle) + "\n" for item in items).encode()


def until_it_holds(file, size, process):
    while not (file.exists() and file.stat().st_size >= size):
        assert process.poll() is None, "the run ended too soon to be disturbed"
        time.sleep(0.005)


@pytest.mark.parametrize("cut", [0, 7, 30_001, "a whole line", "zeros", "all", "all but a newline"])
def test_a_torn_pack_is_carried_on(run, tmp_path, cut):
    assert b'"index":310' in whole() or b'"index":311' in whole()
    lines = {
        "a whole line": b"".join(whole().splitlines(True)[:200]),
        "zeros": whole()[:9000] + bytes(99),
        "all": whole(),
        "all but a newline": whole()[:-1],
    }
    (tmp_path / "p.jsonl").write_bytes(lines[cut] if cut in lines else whole()[:cut])
    order = ORDER[:-2] if cut == "a whole line" else ORDER  # the seed may be left to the file
    assert run(*order, "-n", 300, "--resume", "-j", 1 + (cut == 7), "-o", "p.jsonl").returncode == 0
    assert (tmp_path / "p.jsonl").read_bytes() == whole()


def test_a_killed_run_is_carried_on(run, tmp_path):
    with subprocess.Popen(
        [*COMMAND, *ORDER, "-n", "1000", "-j", "2", "--resume", "-o", "p.jsonl"], cwd=tmp_path
    ) as process:
        until_it_holds(tmp_path / "p.jsonl", 20_000, process)
        process.kill()
    assert (tmp_path / "p.jsonl").stat().st_size < len(whole(1000))
    assert run(*ORDER, "-n", 1000, "--resume", "-o", "p.jsonl").returncode == 0
    assert (tmp_path / "p.jsonl").read_bytes() == whole(1000)


def test_a_compressed_pack_is_carried_on(run, tmp_path):
    run(*ORDER, "-n", 300, "-o", "a.jsonl.gz")
    packed = (tmp_path / "a.jsonl.gz").read_bytes()
    (tmp_path / "b.jsonl.gz").write_bytes(packed[: len(packed) // 2])
    assert run(*ORDER, "-n", 300, "--resume", "-o", "b.jsonl.gz").returncode == 0
    assert (tmp_path / "b.jsonl.gz").read_bytes() == packed and gzip.decompress(packed) == whole()
    assert len(list(tmp_path.iterdir())) == 2


def test_a_compressed_pack_is_safe_while_it_is_carried_on(run, tmp_path):
    (file := tmp_path / "p.jsonl.gz").write_bytes(old := gzip.compress(whole(5)))
    command = [*COMMAND, *ORDER, "-n", "2000", "--resume", "-o", file.name]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        until_it_holds(tmp_path / f".{file.name}.{process.pid}.part", 0, process)
        process.kill()
    assert file.read_bytes() == old
    file.write_bytes(notes := gzip.compress(b"my notes")[:-4])
    assert run(*command[3:]).returncode == 2 and file.read_bytes() == notes


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX locks")
def test_a_pack_that_another_run_is_writing_is_refused(run, tmp_path):
    args = ["generate", "witness", "-n", "99999", "--seed", "1", "--resume", "-o", "p.jsonl"]
    with subprocess.Popen([*COMMAND, *args], cwd=tmp_path) as process:
        until_it_holds(tmp_path / "p.jsonl", 1, process)
        done = run(*args)
        process.kill()
    assert done.returncode == 2 and "another run is writing p.jsonl" in done.stderr


def test_a_full_disk_is_named_and_the_run_carried_on(run, tmp_path):
    resource = pytest.importorskip("resource")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [*COMMAND, *ORDER, "-n", "300", "-o", "p.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, preexec_fn=small_disk, capture_output=True, text=True)
    assert done.returncode == 2 and "add --resume -o p.jsonl" in done.stderr
    assert done.stderr.endswith("error: p.jsonl: File too large\n") and "Traceback" not in done.stderr
    assert run(*ORDER, "-n", 300, "--resume", "-o", "p.jsonl").returncode == 0
    assert (tmp_path / "p.jsonl").read_bytes() == whole()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("--seed 6", "p.jsonl:1 was made with the seed 5, not 6"),
        ("--size 3x3", "p.jsonl:1 was made with the options"),
        ("--split train", "was made with the options"),
        ("--where turns>0", "was made with the options"),
        ("--start 1", "p.jsonl:1 is not what this command would write"),
        ("--allow-repeats", "another --start, --exclude or --allow-repeats"),
        ("--exclude old.jsonl", "p.jsonl:1 is not what"),
        ("-n 10", "another --count"),
        ("--ramp", "--resume cannot go with --ramp"),
        ("--spread length,turns", "cannot go with --spread"),
    ],
)
def test_a_pack_made_with_other_options_is_refused_and_left_alone(run, tmp_path, change, cause):
    (tmp_path / "p.jsonl").write_bytes(torn := whole()[:-50])
    (tmp_path / "old.jsonl").write_bytes(whole(1))
    done = run(*ORDER, "-n", 400, "--resume", "-o", "p.jsonl", *change.split())
    assert done.returncode == 2 and cause in done.stderr and (tmp_path / "p.jsonl").read_bytes() == torn


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: b"my notes",
        lambda p: p + dumps(strip(next(generate(seed=1)).puzzle)).encode(),
        lambda _: b"my\nnotes\n",
        lambda p: p.replace(b'"id":"w', b'"id":"W'),
    ],
)
def test_a_file_that_generate_did_not_write_is_left_alone(run, tmp_path, spoil):
    (tmp_path / "p.jsonl").write_bytes(text := spoil(whole()))
    assert run(*ORDER, "-n", 400, "--resume", "-o", "p.jsonl").returncode == 2
    assert (tmp_path / "p.jsonl").read_bytes() == text


def test_what_cannot_stream_says_so_first(run):
    assert run(*ORDER, "-n", 101, "--ramp", "-o", "p.jsonl").stderr.startswith("note: --ramp keeps all the puzzles")


def test_fingerprints_that_no_longer_fit_in_memory_still_count(monkeypatch, tmp_path):
    expected = whole()
    monkeypatch.setattr(fingerprint_set, "MAX_IN_MEMORY", 7)
    assert whole.__wrapped__() == expected
    (tmp_path / "p.jsonl").write_bytes(b"".join(expected.splitlines(True)[at % 9] for at in range(10)))
    *others, last = audit(tmp_path / "p.jsonl")
    assert all(each.passed for each in others) and last.faults[0].message.endswith("p.jsonl:1")


def test_a_cluster_that_loses_a_worker_writes_the_same_bytes(run, tmp_path):
    pytest.importorskip("distributed")
    with dask_cluster(tmp_path) as (address, workers):
        with subprocess.Popen(
            [*COMMAND, *ORDER, "-n", "1000", "--cluster", address, "-o", "p.jsonl"], cwd=tmp_path
        ) as process:
            until_it_holds(tmp_path / "p.jsonl", 10_000, process)
            workers[0].kill()
        assert process.returncode == 0 and (tmp_path / "p.jsonl").read_bytes() == whole(1000)
        few = whole().decode().splitlines(True)[:20]
        for command in "verify", "audit":
            there, here = (run(command, "-", *more, stdin="".join(few) + "{}") for more in (["--cluster", address], []))
            assert (there.returncode, there.stdout, there.stderr) == (2, here.stdout, here.stderr)


def test_a_local_cluster(run):
    pytest.importorskip("distributed")
    done = run(*ORDER, "-n", 300, "--cluster", "local", "-j", 2, "-o", "-")
    assert (done.stdout.encode(), done.stderr) == (whole(), "")
    assert "cluster: no worker" in run(*ORDER, "--cluster", "nonsense://", "-o", "-").stderr


def test_help_and_a_plain_verify_import_little():
    for args in ["--help"], ["verify", "-", "--json", "--timeout", "5"]:
        command = [sys.executable, "-X", "importtime", *COMMAND[1:], *args]
        done = subprocess.run(command, input=whole(1), capture_output=True)
        assert done.returncode == 0 and not any(name in done.stderr for name in (b"typer", b"numpy", b"generators"))


def test_only_the_plainest_verify_goes_round_typer(run):
    assert plain_verify(["a", "--timeout", "2.5", "--json", "-"]) == (["a", "-"], {"timeout": 2.5})
    for args in (
        "",
        "--json",
        "a --why",
        "a --timeout",
        "a --timeout -1",
        "a --timeout --json 2",
        "*.json",
        "a --timeout 1 --timeout 2",
    ):
        assert plain_verify(args.split()) is None
    assert 'did you mean "verify"' in run("verfy").stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_help(run, name):
    assert run(name, "-h").stdout.startswith(f"Usage: puzzlesmith {name} ")
