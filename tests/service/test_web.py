"""The HTTP service, as a real server."""

import json
import os
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from xml.etree import ElementTree

import pytest
from servers import Server

from puzzlesmith.generators import generate
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles import dumps, from_record
from puzzlesmith.service.web.operations import OPERATIONS, OVER_CLUED, PANEL
from puzzlesmith.service.web.store import Store, Unusable
from puzzlesmith.solvers import effort, verify

pytestmark = pytest.mark.xdist_group("server")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
ENDLESS = {"puzzle": {"board": {"width": 9, "height": 9}, "starts": ["0,0"], "ends": ["18,18"]}, "max_solutions": 10**9}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with closing(Server(folder, "--workers", 2, "--queue", 1, "--allow-origin", "https://game.example")) as started:
        yield started
        assert "Traceback" not in started.log.read_text()


def pack(count, **order):
    return "".join(dumps(item.puzzle) + "\n" for item in generate(count=count, **order)).encode()


def until(server, id, reached):
    for _ in range(1200):
        if reached(job := server.call("GET", f"/v1/jobs/{id}").json):
            return job
        time.sleep(0.05)
    raise AssertionError(job)


def test_verify_gives_the_commands_report(server):
    expected = verify(from_record(PANEL | {"id": "p"}), max_solutions=5).to_json() | {"seconds": 0}
    for path, body in (
        ("/v1/verify?max_solutions=5", PANEL | {"id": "p"}),
        ("/v1/verify", {"puzzle": PANEL | {"id": "p"}, "max_solutions": 5}),
        ("/v1/verify?max_solutions=5", dumps(from_record(PANEL | {"id": "p"}), "text")),
    ):
        assert server.call("POST", path, body).json | {"seconds": 0} == expected


def test_generate_gives_the_commands_records(server):
    for order in {"family": "witness", "size": "3x3"}, {"ramp": True}:
        records = server.call("POST", "/v1/generate", order | {"count": 3, "seed": 4}).json
        assert records == list(map(json.loads, pack(3, seed=4, **order).splitlines()))


def test_effort_and_techniques_are_served(server):
    assert server.call("POST", "/v1/grade", PANEL).json == effort(from_record(PANEL)).to_json()
    shut = PANEL | {"clues": [{"kind": "break", "at": at} for at in ("0,1", "1,2")]}
    assert server.call("POST", "/v1/grade", shut).status == 422
    for order in {"family": "witness", "needs": "area", "ramp": "effort"}, {"family": "grid", "up_to": "pairs"}:
        job = server.call("POST", "/v1/jobs", order | {"count": 3, "seed": 4}).json["id"]
        until(server, job, lambda job: job["state"] == "done")
        assert server.call("GET", f"/v1/jobs/{job}/pack").body == pack(3, seed=4, **order)
        server.call("DELETE", f"/v1/jobs/{job}")
    (step,) = server.call("POST", "/v1/hint?strength=where", OVER_CLUED).json["steps"]
    assert step["text"].startswith("Look at") and not step["facts"]


def test_logic_grids_go_in_and_out_as_english(server):
    order = {"family": "grid", "items": 3, "count": 1, "seed": 1}
    (record,) = server.call("POST", "/v1/generate", order | {"theme": "garden"}).json
    report = server.call("POST", "/v1/verify", dumps(from_record(record), "text")).json
    assert (report["verdict"], report["solutions"]) == ("unique", [record["solution"]])
    assert {each["text"] for each in record["inscriptions"]} <= {each["text"] for each in report["reading"]}
    refused = server.call("POST", "/v1/generate", order | {"theme": "server.log"})
    assert (refused.status, refused.json["field"]) == (422, "theme")


def test_the_routes_for_worlds_maps_and_datasets(server):
    made = server.call("POST", "/v1/world", {"kind": "ziggurat", "seed": 1}).json
    assert made == make_world("ziggurat", seed=1).to_json()
    assert server.call("POST", "/v1/world", {"world": made, "picture": True}).json["svg"].startswith("<svg")
    for key in "sites", "cost", "genome":
        refused = server.call("POST", "/v1/world", {key: "server.log"})
        assert (refused.status, refused.json["field"]) == (422, key)
    bins = server.call("POST", "/v1/range", {"family": "riddle", "count": 20, "x": "pads", "where": "clues>3"}).json[
        "bins"
    ]
    assert sum(each["count"] for each in bins) == 20 and all(len(p["clues"]) > 3 for b in bins for p in b["puzzles"])
    entry = json.loads(server.call("POST", "/v1/convert", {"puzzle": made["puzzles"][0], "to": "dataset"}).body)
    assert server.call("POST", "/v1/score", {"puzzle": entry, "reply": entry["answer"]}).json["score"] == 1


def test_each_example_in_the_openapi_document_works(server):
    paths = server.call("GET", "/openapi.json").json["paths"]
    assert {f"/v1/{name}" for name in (*OPERATIONS, "generate", "jobs")} <= set(paths)
    for name in *OPERATIONS, "generate", "range", "world":
        content = paths[f"/v1/{name}"]["post"]["requestBody"]["content"]["application/json"]
        for body in [each["value"] for each in content.get("examples", {}).values()] or [content["example"]]:
            assert server.call("POST", f"/v1/{name}", body).status == 200, name


def test_the_routes_about_a_puzzle(server):
    def post(name, puzzle=PANEL, **settings):
        return server.call("POST", f"/v1/{name}", {"puzzle": puzzle, **settings})

    assert post("judge", answer="0,2 0,0 2,0 4,0").json["faults"][0]["code"] == "squares-clash"
    mended = post("repair", answer="0,2 2,2 2,0 4,0").json["repairs"][0]["puzzle"]
    assert post("verify", mended).json["verdict"] == "unique"
    assert post("hint", mended, answer="0,2 0,0").json["wrong"] == {"what": "line", "at": "0,1", "holds": True}
    assert all(step["svg"].startswith("<svg") for step in post("explain", mended, pictures=True).json["steps"])
    picture = post("render", PANEL | {"id": "<script>"}, solution=True)
    assert (
        picture.headers["content-type"] == "image/svg+xml"
        and ElementTree.fromstring(picture.body)[0].text == "<script>"
    )
    assert post("variants", "pieces: I2\n1 2", total=True).json == {"total": "2"}


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/v1/verify", "", "body"),
        ("/v1/verify", "{", "body"),
        ("/v1/verify", "[" * 5000, "body"),
        ("/v1/verify", [PANEL, PANEL], "body"),
        ("/v1/verify", PANEL | {"clues": [{"kind": "dott", "at": "0,0"}]}, "clues[0].kind"),
        ("/v1/verify", {"puzzle": PANEL | {"starts": ["9,9"]}}, "puzzle.starts"),
        ("/v1/verify", PANEL | {"max_solutions": 3}, "max_solutions"),
        ("/v1/verify?timeout=nan", PANEL, "timeout"),
        ("/v1/verify?timeout=61", PANEL, "timeout"),
        ("/v1/verify?engine=search", PANEL, "engine"),
        ("/v1/verify?rules=chess", PANEL, "rules"),
        ("/v1/judge", PANEL, "answer"),
        ("/v1/hint", {"puzzle": PANEL, "answer": "0,2 4,0"}, "answer"),
        ("/v1/repair", {"puzzle": PANEL, "locked": [7]}, "locked[0]"),
        ("/v1/generate", {"family": "chess"}, "family"),
        ("/v1/generate", {"count": 1001}, "count"),
        ("/v1/generate", {"family": "witness", "size": "0x0"}, "size"),
        ("/v1/generate", {"family": "witness", "jobs": 9}, "jobs"),
        ("/v1/generate", {"family": "witness", "around": "panel.txt"}, "around"),
        ("/v1/jobs", {"family": "riddle", "catalogue": "blocks.json"}, "catalogue"),
        ("/v1/jobs?count=3", {}, "count"),
    ],
)
def test_bad_input_names_its_field(server, path, body, field):
    answer = server.call("POST", path, body)
    assert (answer.status, answer.json["field"]) == (422, field), answer.json


def test_a_body_that_is_too_large_is_refused_unread(server):
    assert server.call("POST", "/v1/verify", **{"Content-Length": "5000000"}).status == 413
    assert server.call("POST", "/v1/verify", (b" " * 2**20 for _ in range(5))).status == 413


def test_another_site_cannot_drive_it(server):
    def status(**headers):
        return server.call("POST", "/v1/verify", PANEL, **headers).status

    own = f"localhost:{server.port}"
    assert status(Host=own, Origin=f"http://{own}") == status(Origin="https://game.example") == 200
    assert status(Host=f"other.example:{server.port}") == status(Host="localhost.other.example") == 403
    assert status(Origin="https://other.example") == status(Origin="null") == status(Origin="http://127.0.0.1:1") == 403


def test_beyond_loopback_it_needs_a_token(run, tmp_path):
    refused = run(
        "serve", "--host", "0.0.0.0", "--port", 0, env={k: v for k, v in os.environ.items() if "TOKEN" not in k}
    )
    assert refused.returncode == 2 and "PUZZLESMITH_TOKEN" in refused.stderr
    with closing(Server(tmp_path, "--workers", 1, "--token", "sesame", "--max-timeout", 0.5)) as guarded:
        given = ({}, {"Authorization": "Bearer sesam"}, {"Authorization": "Bearer sesame", "Host": "games.example"})
        assert [guarded.call("POST", "/v1/verify", PANEL, **headers).status for headers in given] == [401, 401, 200]
        assert guarded.call("GET", "/healthz").status == 200
        slow = guarded.call("POST", "/v1/generate", {"family": "witness", "size": 30, "count": 1000}, **given[2])
        assert slow.status == 422 and "use /v1/jobs" in slow.json["error"]
        assert guarded.call("POST", "/v1/verify", PANEL, **given[2]).status == 200


def test_a_full_queue_gets_429_and_health_needs_no_worker(server):
    with ThreadPoolExecutor(6) as clients:
        calls = [clients.submit(server.call, "POST", "/v1/verify", ENDLESS | {"timeout": 2}) for _ in range(6)]
        assert server.call("GET", "/healthz").json["status"] == "ok"
    assert {call.result().status for call in calls} == {200, 429}


@on_linux
def test_dead_workers_are_replaced(server):
    for pid in (before := server.children()):
        os.kill(pid, signal.SIGKILL)
    assert [server.call("POST", "/v1/verify", PANEL).status for _ in range(3)] == [200] * 3
    assert len(server.children() - before) == 2


def test_a_job_can_be_followed_cancelled_and_deleted(server):
    endless = server.call("POST", "/v1/jobs", {"family": "riddle", "count": 10**6, "seed": 1})
    ramp = server.call("POST", "/v1/jobs", {"family": "riddle", "count": 9, "seed": 2, "ramp": True}).json["id"]
    few = server.call("POST", "/v1/jobs", {"family": "riddle", "layout": "2x1", "count": 500, "seed": 1}).json["id"]
    at = endless.headers["location"]
    until(server, endless.json["id"], lambda job: job["made"] > 1)
    assert endless.status == 202 and server.call("GET", f"{at}/pack").status == 409
    stopped = server.call("POST", f"{at}/cancel").json
    until(server, ramp, lambda job: job["state"] == "done")
    assert server.call("GET", f"/v1/jobs/{ramp}/pack").body == pack(9, family="riddle", seed=2, ramp=True)
    assert server.call("GET", at).json == stopped and stopped["state"] == "cancelled"
    assert server.call("GET", f"{at}/pack?partial=true").body == pack(stopped["made"], family="riddle", seed=1)
    assert "found only" in until(server, few, lambda job: job["state"] == "failed")["error"]
    assert server.call("DELETE", at).status == 204 and server.call("GET", at).status == 404
    assert [job["id"] for job in server.call("GET", "/v1/jobs").json] == [ramp, few]


@on_linux
def test_a_job_outlives_its_worker_and_its_server(tmp_path):
    order = {"family": "witness", "size": 2, "symbols": "dots,breaks,triangles", "seed": 3}  # small, so that it repeats
    with closing(Server(tmp_path, "--workers", 1)) as first:
        pool = first.children()
        id = first.call("POST", "/v1/jobs", order | {"count": 300}).json["id"]
        made = until(first, id, lambda job: job["made"])["made"]
        (maker,) = first.children() - pool
        os.kill(maker, signal.SIGKILL)
        assert until(first, id, lambda job: job["made"] > made)["state"] == "running"
    with closing(Server(tmp_path, "--workers", 1)) as second:
        assert "1 unfinished" in second.log.read_text()
        until(second, id, lambda job: job["state"] == "done")
        assert second.call("GET", f"/v1/jobs/{id}/pack").body == (whole := pack(300, **order))
        assert json.loads(whole.splitlines()[-1])["origin"]["index"] >= 300


def test_a_file_that_is_not_our_database_is_left_alone(tmp_path):
    (text := tmp_path / "notes").write_text("mine, all mine" * 50)
    with closing(sqlite3.connect(other := tmp_path / "other")) as db:
        db.execute("CREATE TABLE mine (x)")
    Store(newer := tmp_path / "newer").prepare()
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 2")
    for path, cause in (text, "not a database"), (other, "some other program"), (newer, "upgrade"):
        before = path.read_bytes()
        with pytest.raises(Unusable, match=cause):
            Store(path).prepare()
        assert path.read_bytes() == before


@on_linux
def test_a_request_gives_up_its_worker_when_the_caller_goes(tmp_path):
    with closing(Server(tmp_path, "--workers", 1, "--max-timeout", 3600)) as server:
        assert server.call("POST", "/v1/verify", PANEL).status == 200
        with closing(server.connect()) as caller:
            caller.request("POST", "/v1/verify", json.dumps(ENDLESS | {"timeout": 3600}))
            time.sleep(0.5)
        assert server.call("POST", "/v1/verify", PANEL).status == 200
        assert "Traceback" not in server.log.read_text()
