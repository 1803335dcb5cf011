"""What a version offers to programs: its public names, flags, routes and JSON keys, seen from outside.

To record a release, run this file with that release installed, and archive its manual:

    python tests/surface.py tests/stored/surface-N.json.gz
    git archive -o tests/stored/manual-N.zip RELEASE README.md 'docs/*.md' examples
"""

import dataclasses
import enum
import gzip
import importlib
import inspect
import json
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = [
    *(f"puzzlesmith.puzzles{part}" for part in ("", ".families", ".polyomino", ".riddle", ".witness", ".worlds")),
    *(f"puzzlesmith.solvers{part}" for part in ("", ".families", ".polyomino")),
    *(f"puzzlesmith.generators{part}" for part in ("", ".families", ".evolution", ".polyomino", ".worlds")),
]
PROTOCOLS = ("__call__", "__getitem__", "__iter__", "__len__", "__lt__")
PANEL = {
    "family": "witness",
    "id": "p",
    "board": {"width": 2, "height": 1},
    "starts": ["0,2"],
    "ends": ["4,0"],
    "clues": [{"kind": "square", "at": "1,1", "color": "black"}, {"kind": "square", "at": "3,1", "color": "white"}],
}
UNIQUE = PANEL | {"clues": [*PANEL["clues"], {"kind": "dot", "at": "1,2"}], "solution": ["0,2", "2,2", "2,0", "4,0"]}
NUMBERS = {"family": "polyomino", "board": [[3, 1, 4], [1, 5, 9]], "pieces": [["XX", "X."], ["XX", ".X"]]}
# Between them they use every setting of every route. JOB stands for the id of the job that was last made.
CALLS = [
    ["GET", "/healthz", None],
    ["GET", "/", None],
    ["POST", "/v1/verify?max_solutions=5&engine=cpsat&timeout=9&rules=windmill", PANEL],
    ["POST", "/v1/verify", {"puzzle": PANEL, "why": True, "picture": True}],
    ["POST", "/v1/verify", "witness\n+ - E\no . |\nS - +\n"],
    ["POST", "/v1/verify", {"family": "witness"}],
    ["POST", "/v1/judge", {"puzzle": PANEL, "answer": "0,2 0,0 2,0 4,0 4,2"}],
    ["POST", "/v1/hint", {"puzzle": UNIQUE, "answer": "0,2 0,0", "pictures": True}],
    ["POST", "/v1/explain", {"puzzle": UNIQUE, "pictures": True}],
    ["POST", "/v1/repair", {"puzzle": PANEL, "answer": UNIQUE["solution"], "locked": [0], "count": 1}],
    ["POST", "/v1/render", {"puzzle": PANEL, "answer": UNIQUE["solution"]}],
    ["POST", "/v1/render", {"puzzle": PANEL, "solution": True, "why": True}],
    ["POST", "/v1/convert", {"puzzle": UNIQUE, "to": "witnesspuzzles", "strip": True}],
    ["POST", "/v1/convert", {"puzzle": UNIQUE, "to": "dataset", "traces": True}],
    ["POST", "/v1/score", {"puzzle": UNIQUE, "reply": "Answer: 0,2 2,2 2,0 4,0"}],
    ["POST", "/v1/variants", {"puzzle": NUMBERS, "count": 1, "seed": 1, "unique": True}],
    ["POST", "/v1/variants", {"puzzle": NUMBERS, "total": True}],
    ["POST", "/v1/generate", {"family": "witness", "count": 1, "seed": 1, "start": 2, "ramp": True, "symbols": "dots"}],
    ["POST", "/v1/generate", {"family": "riddle", "count": 1, "seed": 1, "allow_repeats": True, "split": "train"}],
    ["POST", "/v1/generate", {"family": "polyomino", "count": 1, "seed": 1, "size": 4, "at_bound": True}],
    ["POST", "/v1/generate", {"count": 1, "seed": 1, "where": "turns>0", "spread": "length,turns", "bins": 2}],
    ["POST", "/v1/range", {"family": "witness", "count": 2, "seed": 1, "x": "length", "y": "turns", "bins": 2}],
    ["POST", "/v1/world", {"kind": "streets", "seed": 1, "sites": [[5, 5], [20, 9]], "size": "30x30", "picture": True}],
    ["POST", "/v1/jobs", {"family": "witness", "count": 1, "seed": 1}],
    ["GET", "/v1/jobs", None],
    ["GET", "/v1/jobs/JOB", None],
    ["POST", "/v1/jobs/JOB/cancel", None],
    ["GET", "/v1/jobs/JOB/pack?partial=true&limit=0", None],
    ["DELETE", "/v1/jobs/JOB", None],
]
# Each command reads its puzzle from standard input, and prints one line of JSON.
RUNS = [
    ["verify - --json --why --max-solutions 9", PANEL],
    ["verify - --json --why", UNIQUE],
    ["verify - --json", NUMBERS],
    ["verify - --json", {"family": "riddle"}],
    ["audit - --json", UNIQUE],
    ["audit - --json", PANEL],
    ["explain - --json", UNIQUE],
    ["repair - --json", PANEL],
    ["convert - --to dataset --traces", UNIQUE],
    ["evolve sprite --genome bank:1 --json", None],
    ["world ziggurat --seed 1 -o -", None],
]


def parameters(function):
    """Each as [name, kind, default]. A default that is no plain value is only said to be there."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # a class that takes its constructor from a built-in one
        return None

    def default(value):
        plain = value is None or type(value) in (bool, int, float, str, tuple)
        return None if value is inspect.Parameter.empty else repr(value) if plain else "some"

    return [[each.name, each.kind.name, default(each.default)] for each in found if not each.name.startswith("_")]


def members(cls):
    """The parameters of each public method, and None for any other member."""
    inherited = {name for base in cls.__mro__ if not base.__module__.startswith("puzzlesmith") for name in vars(base)}
    names = {name for name in dir(cls) if name in PROTOCOLS or not name.startswith("_")} - inherited
    names |= {each.name for each in dataclasses.fields(cls)} if dataclasses.is_dataclass(cls) else set()
    names |= set(cls.__members__) if issubclass(cls, enum.Enum) else set()
    found = {name: getattr(cls, name, None) for name in sorted(names) if name in PROTOCOLS or name[0] != "_"}
    return {name: parameters(own) if inspect.isfunction(own) else None for name, own in found.items()}


def described(thing):
    if not inspect.isclass(thing):
        return {"parameters": parameters(thing), "members": {}, "bases": []}
    bases = [base.__name__ for base in thing.__mro__[1:] if base.__module__ == "builtins" or base.__name__ == "Puzzle"]
    return {
        "parameters": None if issubclass(thing, enum.Enum) else parameters(thing),
        "members": members(thing),
        "bases": bases,
    }


def resolved(name):
    module, _, own = name.rpartition(".")
    return getattr(importlib.import_module(module), own)


def printed(words, stdin=None):
    command = [sys.executable, "-m", "puzzlesmith.service", *words.split()]
    return subprocess.run(command, input=json.dumps(stdin), capture_output=True, encoding="utf-8")


def flags_of(command):
    """Each spelling of each flag in its help, and whether it takes a value."""
    rows = re.findall(r"(?m)^  (-\S+(?: \S+)*)", printed(f"{command} --help").stdout)
    return {
        flag: any(word[0] not in "-/" for word in row.split())
        for row in rows
        for flag in re.findall(r"(?<![\w-])--?[a-z][\w-]*", row)
    }


def commands_of(command=""):
    listing = printed(f"{command} --help").stdout.partition("Commands:")[2].partition("Options:")[0]
    names = [f"{command} {name}".strip() for name in re.findall(r"(?m)^  ([a-z]+) ", listing)]
    return [each for name in names for each in (name, *commands_of(name))]


def keys_of(value, path=""):
    """The path to each value in some JSON, with its type. Clues and a room's starts vary with the seed."""
    if isinstance(value, dict) and not path.endswith((".clues[]", ".starts")):
        return {key for name, own in value.items() for key in keys_of(own, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for own in value for key in keys_of(own, f"{path}[]")}
    return set() if value is None else {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def outcome_of_run(words, stdin):
    done = printed(words, stdin)
    return {"status": done.returncode, "keys": sorted(keys_of(json.loads(done.stdout)))}


def outcomes_of_calls(server, calls):
    job = ""
    for method, path, body in calls:
        reply = server.call(method, path.replace("JOB", job), body)
        media = reply.headers.get("content-type", "").partition(";")[0] if reply.body else ""
        job = reply.json["id"] if (method, path) == ("POST", "/v1/jobs") else job
        keys = keys_of(reply.json) if media == "application/json" else ()
        yield {"status": reply.status, "media": media, "keys": sorted(keys)}


def recorded():
    sys.path.append(str(ROOT / "benchmarks"))
    from servers import Server

    names = [f"{module}.{name}" for module in MODULES for name in importlib.import_module(module).__all__]
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder), "--workers", 1)) as server:
        calls = list(zip(CALLS, outcomes_of_calls(server, CALLS), strict=True))
    return {
        "names": {name: described(resolved(name)) for name in names},
        "flags": {command: flags_of(command) for command in ("", *commands_of())},
        "runs": [[run, outcome_of_run(*run)] for run in RUNS],
        "calls": calls,
    }


if __name__ == "__main__":
    record = json.dumps(recorded(), indent=1)
    with gzip.open(sys.argv[1], "xt") as file:
        file.write(record)
