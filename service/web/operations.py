"""What each route does, in a worker: read the request, call the library, and write the reply."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlesmith.generators import RequestError, generate, prune, repair
from puzzlesmith.generators.evolution.genomes import BANK
from puzzlesmith.generators.packs.generation import items_for
from puzzlesmith.generators.polyomino import Network
from puzzlesmith.generators.ranges.counts import Bin
from puzzlesmith.generators.ranges.range_maps import check_bins, tally
from puzzlesmith.generators.registry import FAMILIES
from puzzlesmith.generators.subjects import axes_for, scored_outputs
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.generators.worlds.sites import PATTERN
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps, to_record
from puzzlesmith.puzzles.formats.conversion import readable
from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.worlds.record import read_world
from puzzlesmith.solvers import effort, explain, hint, judge_reply, verify
from puzzlesmith.solvers.cnf import CNF, to_cnf
from puzzlesmith.solvers.datasets import DATASET, to_entry
from puzzlesmith.solvers.explaining import Explanation
from puzzlesmith.solvers.players_copy import players_copy
from puzzlesmith.solvers.verdicts import judge

from .bodies import (
    FORMATS,
    USUAL_SECONDS,
    ConvertSettings,
    ExplainSettings,
    HintSettings,
    JobBody,
    JudgeSettings,
    PackBody,
    PruneSettings,
    RangeBody,
    RenderSettings,
    RepairSettings,
    ScoreSettings,
    Settings,
    VariantsSettings,
    VerifySettings,
    WorldBody,
)
from .requests import about_puzzle, object_in, order_in

MAX_IN_A_BIN = 12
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


S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Operation(Generic[S]):
    """A route about one puzzle. `run` takes the puzzle, its settings and the timeout."""

    run: Callable[[Puzzle, S, float], Reply]
    settings: type[S]
    example: Mapping[str, Any]
    media: str = JSON

    def __call__(self, body: bytes, query: Mapping[str, str], most_seconds: float) -> Reply:
        puzzle, settings = about_puzzle(body, query, self.settings)
        timeout = min(USUAL_SECONDS, most_seconds) if settings.timeout is None else settings.timeout
        if not timeout <= most_seconds:
            raise Field(timeout, "timeout").expected(f"seconds, from 0 to this server's limit of {most_seconds:g}")
        return self.run(puzzle, settings, timeout)


def blaming(key: str) -> AbstractContextManager[None]:
    """Give this key as the field of an error that has none."""
    return Field(None, key).blamed()


def verifying(puzzle: Puzzle, given: VerifySettings, timeout: float) -> Reply:
    """Decide whether the puzzle has exactly one solution. The reply is the line that `verify --json` prints."""
    switches = given.model_dump(include={"max_solutions", "why", "each_end", "up_to_symmetry", "unique"})
    report = verify(puzzle, timeout=timeout, engine=given.engine or None, **switches)
    return as_json(report.to_json() | ({"svg": report.svg(puzzle)} if given.picture else {}))


def judging(puzzle: Puzzle, given: JudgeSettings, timeout: float) -> Reply:
    """Judge an answer: `solution_valid`, and each rule that it breaks."""
    with blaming("answer"):
        return as_json(judge(puzzle, given.answer, timeout).to_json())


def hinting(puzzle: Puzzle, given: HintSettings, timeout: float) -> Reply:
    """Return the steps from a part-done answer to the next move, or those that show one of its moves to be wrong."""
    with blaming("answer"):
        explanation = hint(puzzle, given.answer, strength=given.strength, timeout=timeout)
    return as_json(illustrated(explanation, given))


def explaining(puzzle: Puzzle, given: ExplainSettings, timeout: float) -> Reply:
    """Return the solution step by step, and the puzzle's grade."""
    return as_json(illustrated(explain(puzzle, timeout=timeout), given))


def grading(puzzle: Puzzle, given: Settings, timeout: float) -> Reply:
    """Return the puzzle's effort, however many solutions it has."""
    return as_json(effort(puzzle, timeout=timeout).to_json())


def illustrated(explanation: Explanation, given: ExplainSettings) -> dict[str, Any]:
    """Return the explanation as JSON, with each step's picture if those were asked for."""
    reply = explanation.to_json()
    for step, shown in zip(explanation.steps, reply["steps"], strict=True) if given.pictures else ():
        shown["svg"] = step.svg()
    return reply


def repairing(puzzle: Puzzle, given: RepairSettings, timeout: float) -> Reply:
    """Return small edits that make the puzzle unique, the fewest first."""
    found = repair(puzzle, answer=given.answer, locked=given.locked, count=given.count, timeout=timeout)
    return as_json({"repairs": [each.to_json() for each in found]})


def pruning(puzzle: Puzzle, given: PruneSettings, timeout: float) -> Reply:
    """Return the puzzle with no spare clue, as a certified record of a pack."""
    return Reply(200, dumps(prune(puzzle, locked=given.locked, seed=given.seed, timeout=timeout)).encode())


def rendering(puzzle: Puzzle, given: RenderSettings, timeout: float) -> Reply:
    """Return the puzzle as SVG: bare, with an answer or its solution, or with the reason for its verdict."""
    if given.why:
        return Reply(200, verify(puzzle, timeout=timeout, why=True).svg(puzzle).encode(errors="replace"), SVG)
    answer = given.answer
    if answer is None and given.solution:
        answer = puzzle.solution or next(iter(verify(puzzle, timeout=timeout).solutions), None)
    with blaming("answer"):
        return Reply(200, puzzle.svg(answer).encode(errors="replace"), SVG)


def converting(puzzle: Puzzle, given: ConvertSettings, timeout: float) -> Reply:
    """Return the puzzle in another format, as text."""
    form = Field(given.to, "to").word(FORMATS)
    if given.strip if form == DATASET else given.traces:
        raise PuzzleError("traces are only for a dataset, and strip only for the other formats", "to")
    with blaming("to"):
        if form == DATASET:
            text = readable(json_line(to_entry(puzzle, trace=given.traces, timeout=timeout)), puzzle)
        elif form == CNF:
            text = to_cnf(puzzle, timeout=timeout)
        else:
            text = dumps(players_copy(puzzle, timeout) if given.strip else puzzle, form)
    return Reply(200, f"{text}\n".encode(errors="replace"), TEXT)


def scoring(puzzle: Puzzle, given: ScoreSettings, timeout: float) -> Reply:
    """Judge a free-text reply to the puzzle, which may be a dataset's entry. Its `score` is 1 or 0."""
    return as_json(judge_reply(given.reply, puzzle, strict=given.strict, timeout=timeout).to_json())


def varying(puzzle: Puzzle, given: VariantsSettings, timeout: float) -> Reply:
    """Return a number puzzle's cousins: the first `count`, or a sample of so many if there is a `seed`; or their
    `total`.
    """
    network = Network(puzzle, unique=given.unique, timeout=timeout)
    if given.total:
        return as_json({"total": str(network.total())})  # as text, since it is often beyond JavaScript's integers
    cousins = islice(network, given.count) if given.seed is None else network.sample(given.count, given.seed)
    return as_json({"variants": list(map(to_record, cousins))})


PANEL = {
    "family": "witness",
    "board": {"width": 2, "height": 1},
    "starts": ["0,2"],
    "ends": ["4,0"],
    "clues": [{"kind": "square", "at": "1,1", "color": "black"}, {"kind": "square", "at": "3,1", "color": "white"}],
}
OVER_CLUED = "witness\n+ - + o E\n| . o . |\nS o + - +\n"
NUMBERS = {"family": "polyomino", "board": [[3, 1, 4], [1, 5, 9]], "pieces": [["XX", "X."], ["XX", ".X"]]}

OPERATIONS: dict[str, Operation[Any]] = {
    "verify": Operation(verifying, VerifySettings, {"puzzle": PANEL, "why": True}),
    "judge": Operation(judging, JudgeSettings, {"puzzle": PANEL, "answer": "0,2 2,2 2,0 4,0"}),
    "hint": Operation(hinting, HintSettings, {"puzzle": PANEL, "answer": "0,2 2,2"}),
    "explain": Operation(explaining, ExplainSettings, {"puzzle": PANEL}),
    "grade": Operation(grading, Settings, {"puzzle": PANEL}),
    "repair": Operation(repairing, RepairSettings, {"puzzle": PANEL, "locked": [0]}),
    "prune": Operation(pruning, PruneSettings, {"puzzle": OVER_CLUED, "locked": [0]}),
    "render": Operation(rendering, RenderSettings, {"puzzle": PANEL, "solution": True}, SVG),
    "convert": Operation(converting, ConvertSettings, {"puzzle": PANEL, "to": "text"}, TEXT),
    "score": Operation(scoring, ScoreSettings, {"puzzle": PANEL, "reply": "Answer: 0,2 2,2 2,0 4,0"}),
    "variants": Operation(varying, VariantsSettings, {"puzzle": NUMBERS, "count": 2}),
}


def generating(body: bytes) -> Reply:
    with closing(items_for(order_in(body, PackBody))) as items:
        lines = list(map(dumps, items))
    return Reply(200, f"[{','.join(lines)}]".encode())


def ordering(body: bytes) -> Reply:
    return as_json(asdict(order_in(body, JobBody)))


def mapping(body: bytes) -> Reply:
    given = RangeBody.read(object_in(body))
    family, bins, seed = Field(given.family, "family").word(FAMILIES.names()), given.bins, given.seed
    x, y = axes = axes_for(family, given.x, given.y)
    check_bins(bins)
    scored = list(scored_outputs(family, given.options() | {"where": given.where}, axes, given.count, seed, 1))
    own, held = tally((each.scores for each in scored), x, y, bins, family), dict[Bin, list[Any]]()
    for (across, up), puzzle, _ in scored:
        if len(some := held.setdefault((x.bin_of(across, bins), y.bin_of(up, bins)), [])) < MAX_IN_A_BIN:
            some.append(to_record(puzzle))
    filled = [
        {"x": at[0], "y": at[1], "count": own.counts[at], "bounds": own.bin_bounds(at), "puzzles": held[at]}
        for at in sorted(held)
    ]
    return as_json({"seed": seed, "summary": own.summary(), "svg": own.svg(), "csv": own.csv(), "bins": filled})


def building(body: bytes) -> Reply:
    given = WorldBody.read(object_in(body))
    options = {key: own for key, own in given if own is not None and key not in ("kind", "seed", "picture", "world")}
    for key, pattern in ("sites", PATTERN), ("genome", BANK):
        if isinstance(own := options.get(key), str) and not pattern.fullmatch(fold(own)):
            raise PuzzleError("the server reads no files; send a pattern such as random:30, or the JSON itself", key)
    if given.world is None:
        world = make_world(given.kind, seed=given.seed, **options)
    else:
        with blaming("world"):
            world = read_world(given.world)
    return as_json({"world": world.to_json(), "svg": world.svg()} if given.picture else world.to_json())


def warm_up() -> None:
    """Import every engine and generator, so that no request waits for that."""
    for item in generate(count=3, seed=0):
        verify(item.puzzle)
