"""What each route does, in a worker: read the request, call the library, and write the reply."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, NamedTuple

from puzzlesmith.generators import RequestError, generate, repair
from puzzlesmith.generators.evolution.genomes import BANK
from puzzlesmith.generators.family import FAMILIES
from puzzlesmith.generators.packs import fresh_seed, items_for
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.generators.ranges import DEFAULT_BINS, Bin, check_bins, tally
from puzzlesmith.generators.subjects import axes_for, scored_outputs
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.generators.worlds.sites import PATTERN
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps, to_record
from puzzlesmith.puzzles.conversion import OWN, format_names, readable
from puzzlesmith.puzzles.fields import Field, fold
from puzzlesmith.puzzles.records import json_line
from puzzlesmith.puzzles.scenes import key_of, scene_of
from puzzlesmith.puzzles.worlds.record import read_world
from puzzlesmith.solvers import explain, hint, verify
from puzzlesmith.solvers.datasets import DATASET, score_reply, to_entry
from puzzlesmith.solvers.publishing import players_copy
from puzzlesmith.solvers.verdicts import engine_names, judge

from .requests import about_puzzle, count_in, object_in, options_in, order_in, seconds_in

USUAL_SECONDS = 10.0
MOST_AT_ONCE = 1000  # records in one reply. A job can have more
MOST_IN_A_JOB = 10_000_000
MOST_IN_A_BIN = 12
MAP_KEYS = ("family", "count", "seed", "x", "y", "bins")
FORMATS = (*format_names(), DATASET)
JSON, SVG, TEXT = "application/json", "image/svg+xml", "text/plain; charset=utf-8"


class Reply(NamedTuple):
    status: int
    body: bytes
    media: str = JSON


def as_json(value: Any, status: int = 200) -> Reply:
    return Reply(status, json.dumps(value, separators=(",", ":")).encode())


def refusal(status: int, message: str, field: str | None = None) -> Reply:
    return as_json({"error": message, "field": field}, status)


def answering(call: Callable[[], Reply]) -> Reply:
    try:
        return call()
    except PuzzleError as error:
        return refusal(422, f"{error.field}: {error.cause}" if error.field else error.cause, error.field or "body")
    except RequestError as error:
        named = re.match(r'([a-z_]+)\S*: |.* has no option "(.*?)"', str(error))
        return refusal(422, str(error), (named and (named[1] or named[2])) or "body")
    except TimeoutError as error:
        return refusal(422, f"timeout: {error}", "timeout")


@dataclass(frozen=True)
class Operation:
    """A route about one puzzle. `settings` has each one's JSON Schema, and `example` a value for some."""

    run: Callable[[Puzzle, Field, float], Reply]
    settings: Mapping[str, Mapping[str, Any]]
    example: Mapping[str, Any]
    media: str = JSON

    def __call__(self, body: bytes, query: Mapping[str, str], most_seconds: float) -> Reply:
        puzzle, settings = about_puzzle(body, query, self.settings)
        return self.run(puzzle, settings, seconds_in(settings["timeout"], USUAL_SECONDS, most_seconds))


def verifying(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """Decide whether the puzzle has exactly one solution. The reply is the line that `verify --json` prints."""
    most = count_in(given["max_solutions"], 1, 10**9) if given["max_solutions"].present else None
    engine, why = given["engine"].text("") or None, given["why"].flag()
    switches = {name: given[name].flag() for name in ("each_end", "up_to_symmetry")}
    report = verify(puzzle, timeout=timeout, max_solutions=most, engine=engine, why=why, **switches)
    return as_json(report.to_json() | ({"svg": report.svg(puzzle)} if given["picture"].flag() else {}))


def staging(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """For the studio alone: the puzzle's record, and what is needed to play it."""
    return as_json({"record": to_record(puzzle), "scene": scene_of(puzzle), "key": key_of(puzzle)})


def judging(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """Judge an answer: `solution_valid`, and each rule that it breaks."""
    if not given["answer"].present:
        raise given["answer"].expected("the answer to judge")
    with given["answer"].blamed():
        return as_json(judge(puzzle, given["answer"].value, timeout).to_json())


def hinting(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """The steps from a part-done answer to the next move, or those that show one of its moves to be wrong."""
    with given["answer"].blamed():
        told = hint(puzzle, given["answer"].value if given["answer"].present else (), timeout=timeout)
    return as_json(illustrated(told, given))


def explaining(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """The solution step by step, and the puzzle's grade."""
    return as_json(illustrated(explain(puzzle, timeout=timeout), given))


def illustrated(told: Any, given: Field) -> Any:
    reply = told.to_json()
    for step, shown in zip(told.steps, reply["steps"], strict=True) if given["pictures"].flag() else ():
        shown["svg"] = step.svg()
    return reply


def repairing(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """Small edits that make the puzzle unique, the fewest first."""
    locked, count = [each.value for each in given["locked"].items(optional=True)], count_in(given["count"], 3, 20)
    found = repair(puzzle, answer=given["answer"].value, locked=locked, count=count, timeout=timeout)
    return as_json({"repairs": [each.to_json() for each in found]})


def rendering(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """The puzzle as SVG: bare, with an answer or its solution, or with the reason for its verdict."""
    if given["why"].flag():
        return Reply(200, verify(puzzle, timeout=timeout, why=True).svg(puzzle).encode(errors="replace"), SVG)
    answer = given["answer"].value
    if answer is None and given["solution"].flag():
        answer = puzzle.solution or next(iter(verify(puzzle, timeout=timeout).solutions), None)
    with given["answer"].blamed():
        return Reply(200, puzzle.svg(answer).encode(errors="replace"), SVG)


def converting(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """The puzzle in another format, as text."""
    form = given["to"].word(FORMATS) if given["to"].present else OWN
    if given["strip"].flag() if form == DATASET else given["traces"].flag():
        raise given["to"].error("traces are only for a dataset, and strip only for the other formats")
    with given["to"].blamed():
        if form == DATASET:
            text = readable(json_line(to_entry(puzzle, trace=given["traces"].flag(), timeout=timeout)), puzzle)
        else:
            text = dumps(players_copy(puzzle, timeout) if given["strip"].flag() else puzzle, form)
    return Reply(200, f"{text}\n".encode(errors="replace"), TEXT)


def scoring(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """Judge a free-text reply to the puzzle, which may be a dataset's entry. Its `score` is 1 or 0."""
    return as_json({"score": score_reply(given["reply"].text(), puzzle)})


def varying(puzzle: Puzzle, given: Field, timeout: float) -> Reply:
    """A number puzzle's cousins: the first `count`, or a sample of so many if there is a `seed`; or their `total`."""
    network, count = (
        Network(puzzle, unique=given["unique"].flag(), timeout=timeout),
        count_in(given["count"], 10, MOST_AT_ONCE),
    )
    if given["total"].flag():
        return as_json({"total": str(network.total())})  # as text, since it is often beyond JavaScript's integers
    cousins = network.sample(count, given["seed"].whole()) if given["seed"].present else islice(network, count)
    return as_json({"variants": list(map(to_record, cousins))})


FLAG, WHOLE = {"type": "boolean"}, {"type": "integer", "minimum": 1}
ANSWER = {"type": ["string", "array"], "description": "As in a record, or as in the text form."}
PANEL = {
    "family": "witness",
    "board": {"width": 2, "height": 1},
    "starts": ["0,2"],
    "ends": ["4,0"],
    "clues": [{"kind": "square", "at": "1,1", "color": "black"}, {"kind": "square", "at": "3,1", "color": "white"}],
}
NUMBERS = {"family": "polyomino", "board": [[3, 1, 4], [1, 5, 9]], "pieces": [["XX", "X."], ["XX", ".X"]]}

OPERATIONS = {
    "verify": Operation(
        verifying,
        {
            "max_solutions": WHOLE,
            "engine": {"enum": engine_names()},
            "why": FLAG,
            "picture": FLAG,
            "each_end": FLAG,
            "up_to_symmetry": FLAG,
        },
        {"puzzle": PANEL, "why": True},
    ),
    "judge": Operation(judging, {"answer": ANSWER}, {"puzzle": PANEL, "answer": "0,2 2,2 2,0 4,0"}),
    "hint": Operation(hinting, {"answer": ANSWER, "pictures": FLAG}, {"puzzle": PANEL, "answer": "0,2 2,2"}),
    "explain": Operation(explaining, {"pictures": FLAG}, {"puzzle": PANEL}),
    "repair": Operation(
        repairing, {"answer": ANSWER, "locked": {"type": "array"}, "count": WHOLE}, {"puzzle": PANEL, "locked": [0]}
    ),
    "render": Operation(
        rendering, {"answer": ANSWER, "solution": FLAG, "why": FLAG}, {"puzzle": PANEL, "solution": True}, SVG
    ),
    "convert": Operation(
        converting,
        {"to": {"enum": list(FORMATS)}, "strip": FLAG, "traces": FLAG},
        {"puzzle": PANEL, "to": "text"},
        TEXT,
    ),
    "score": Operation(scoring, {"reply": {"type": "string"}}, {"puzzle": PANEL, "reply": "Answer: 0,2 2,2 2,0 4,0"}),
    "variants": Operation(
        varying,
        {"count": WHOLE, "seed": {"type": "integer"}, "unique": FLAG, "total": FLAG},
        {"puzzle": NUMBERS, "count": 2},
    ),
}


def generating(body: bytes) -> Reply:
    with closing(items_for(order_in(body, MOST_AT_ONCE))) as items:
        lines = [dumps(item.puzzle) for item in items]
    return Reply(200, f"[{','.join(lines)}]".encode())


def ordering(body: bytes) -> Reply:
    return as_json(asdict(order_in(body, MOST_IN_A_JOB)))


def mapping(body: bytes) -> Reply:
    root = object_in(body)
    family, bins = root["family"].word(FAMILIES.names()), root["bins"].whole(DEFAULT_BINS)
    x, y = axes = axes_for(family, root["x"].text(""), root["y"].text(""))
    seed, options = root["seed"].whole(fresh_seed()), options_in(root, MAP_KEYS)
    check_bins(bins)
    scored = list(scored_outputs(family, options, axes, count_in(root["count"], 200, MOST_AT_ONCE), seed, 1))
    own, held = tally((each.scores for each in scored), x, y, bins, family), dict[Bin, list[Any]]()
    for (across, up), puzzle, _ in scored:
        if len(some := held.setdefault((x._bin(across, bins), y._bin(up, bins)), [])) < MOST_IN_A_BIN:
            some.append(to_record(puzzle))
    filled = [
        {"x": at[0], "y": at[1], "count": own.counts[at], "bounds": own._bounds(at), "puzzles": held[at]}
        for at in sorted(held)
    ]
    return as_json({"seed": seed, "summary": own.summary(), "svg": own.svg(), "csv": own.csv(), "bins": filled})


def building(body: bytes) -> Reply:
    root = object_in(body)
    options = {key: value for key, value in root.mapping().items() if key not in ("kind", "seed", "picture", "world")}
    for key in "sites", "cost", "genome":
        if isinstance(own := options.get(key), str) and not (PATTERN if key == "sites" else BANK).fullmatch(fold(own)):
            raise PuzzleError("the server reads no files; send a pattern such as random:30, or the JSON itself", key)
    if isinstance(options.get("cost"), str):
        raise root["cost"].expected("rows of numbers")
    if root["world"].present:
        with root["world"].blamed():
            world = read_world(root["world"].value)
    else:
        world = make_world(root["kind"].text("town"), seed=root["seed"].whole(fresh_seed()), **options)
    return as_json({"world": world.to_json(), "svg": world.svg()} if root["picture"].flag() else world.to_json())


def warm_up() -> None:
    """Import every engine and generator, so that no request waits for that."""
    for item in generate(count=3, seed=0):
        verify(item.puzzle)
