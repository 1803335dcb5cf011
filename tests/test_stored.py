"""Files as version 1 of each format wrote them. Every later version must open them whole: never write them again."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from puzzlesmith.generators import audit, campaign, generate
from puzzlesmith.generators.evolution.genomes import saved_in
from puzzlesmith.generators.evolution.specimens import restored, subject_of
from puzzlesmith.generators.packs.generation import remaining_items
from puzzlesmith.puzzles import dumps, load, to_record
from puzzlesmith.puzzles.splits import split_of
from puzzlesmith.puzzles.worlds import load_world
from puzzlesmith.service.web.jobs import order_of
from puzzlesmith.service.web.store import Store
from puzzlesmith.solvers import score_reply

STORED = Path(__file__).parent / "stored"


def records(name):
    return list(map(json.loads, (STORED / name).read_text().splitlines()))


def test_a_pack():
    assert list(map(to_record, load(STORED / "pack-1.jsonl"))) == records("pack-1.jsonl")
    findings = list(audit(STORED / "pack-1.jsonl"))
    assert len(findings) == 8 and all(each.passed and "fingerprint" in each.checked for each in findings)


@pytest.mark.parametrize(
    ("name", "count"), [("panels", 16), ("riddles", 64), ("numbers", 6), ("designed", 14), ("grids", 27)]
)
def test_packs_of_every_family(name, count):
    file = STORED / f"pack-1-{name}.jsonl.gz"
    assert list(map(to_record, load(file))) == list(map(json.loads, gzip.decompress(file.read_bytes()).splitlines()))
    assert [(each.passed, "certificate" in each.checked) for each in audit(file)] == [(True, True)] * count


def test_grids_that_were_printed_as_text():
    printed, packed = load(STORED / "grids-1.txt.gz"), load(STORED / "pack-1-grids.jsonl.gz")
    assert [each.fingerprint for each in printed] == [each.fingerprint for each in packed]


@pytest.mark.parametrize(("name", "count", "version"), [("1", 7, "0.1"), ("1-version-0.3", 4, "0.2 or 0.3")])
def test_proofs_are_accepted_as_their_versions_and_left_as_they_are(run, tmp_path, name, count, version):
    with zipfile.ZipFile(STORED / f"proofs-{name}.zip") as archive:
        archive.extractall(tmp_path)
    pack, folder = tmp_path / "pack.jsonl", tmp_path / "proofs"
    before = {file: file.read_bytes() for file in folder.iterdir()}
    findings = [(each.passed, "proof" in each.checked, each.proof_version) for each in audit(pack, proofs=folder)]
    assert findings == [(True, True, version)] * count
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
    pack.write_text(pack.read_text().splitlines()[0])
    assert f"proof: version {version}'s" in run("audit", pack, "--proofs", folder).stdout
    forged = folder / f"{next(iter(load(pack))).id}.cnf"
    forged.write_text(forged.read_text() + "-1 0\n")
    assert [fault.code for each in audit(pack, proofs=folder) for fault in each.faults] == ["formula-differs"]
    assert {each.proof_version for each in audit(pack, proofs=folder, force=True)} == {None}


def test_a_stopped_run_keeps_its_puzzles_and_is_finished(run, tmp_path):
    (tmp_path / "p.jsonl").write_bytes(begun := gzip.decompress((STORED / "stopped-run-1.jsonl.gz").read_bytes()))
    done = run("generate", "riddle", "--layout", "XX../XXXX", "--voice", "plain", "-n", 12, "--resume", "-o", "p.jsonl")
    assert done.returncode == 0 and (tmp_path / "p.jsonl").read_bytes().startswith(begun)
    assert [each.passed for each in audit(tmp_path / "p.jsonl")] == [True] * 12


def test_a_stopped_run_is_finished_with_the_defaults_that_began_it(run, tmp_path):
    (tmp_path / "p.jsonl").write_bytes(begun := gzip.decompress((STORED / "stopped-run-1-mixed.jsonl.gz").read_bytes()))
    for count in 6, 7:
        assert run("generate", "-n", count, "--resume", "-o", "p.jsonl").returncode == 0
    assert (tmp_path / "p.jsonl").read_bytes().startswith(begun)
    options = [each.extras["origin"]["options"] for each in load(tmp_path / "p.jsonl")]
    assert options[3:] == [{"style": "free"}, {}, {"size": [6, 6]}, {"style": "free"}]


@pytest.mark.parametrize("version", ["0.2", "0.3"])
def test_a_stopped_run_of_a_later_version_is_finished_as_an_unbroken_one(run, tmp_path, version):
    begun = gzip.decompress((STORED / f"stopped-run-1-version-{version}.jsonl.gz").read_bytes())
    (tmp_path / "p.jsonl").write_bytes(begun)
    assert run("generate", "-n", 4, "--resume", "-o", "p.jsonl").returncode == 0
    (fourth,) = generate(seed=5, start=3)
    assert (tmp_path / "p.jsonl").read_bytes() == begun + f"{dumps(fourth)}\n".encode()


def test_a_dataset():
    for entry, puzzle in zip(records("dataset-1.jsonl"), load(STORED / "dataset-1.jsonl"), strict=True):
        assert score_reply(entry["answer"], entry) == 1 and split_of(puzzle.fingerprint) == entry["metadata"]["split"]


def test_a_recipe():
    assert [item.puzzle.extras["chapter"] for item in campaign(STORED / "recipe-1.toml")] == ["One", "One", "Two"]


def test_a_world():
    world = load_world(STORED / "world-1.json.gz")
    assert (world.kind, len(world.ziggurats)) == ("town", 4) and all(
        each.passed for each in audit(STORED / "world-1.json.gz")
    )
    assert [world.to_json()] == [json.loads(gzip.decompress((STORED / "world-1.json.gz").read_bytes()))]


def test_genomes_make_what_they_made():
    saved = saved_in(STORED / "genomes-1.jsonl", "")
    assert [each.record["kind"].value for each in saved] == ["sprite", "rooms", "cave", "morph"]
    assert [restored(each, subject_of(each), {}).record for each in saved] == records("genomes-1.jsonl")


def test_a_job_database(tmp_path):
    (store := Store(Path(shutil.copy(STORED / "jobs-1.sqlite", tmp_path)))).prepare()
    done, stopped = store.find("1")
    assert (done["state"], len(b"".join(store.pack(done, 99)).splitlines())) == ("done", 2)
    order = order_of(stopped)
    assert order.as_released and store.unfinished() == [stopped]
    assert len(list(remaining_items(order, stopped["made"], stopped["next_index"], store.fingerprints(stopped)))) == 2
