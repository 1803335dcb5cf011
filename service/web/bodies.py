"""What each route takes. These models check a request, and give its schema in the OpenAPI document."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from puzzlesmith.generators.ranges.range_maps import DEFAULT_BINS
from puzzlesmith.generators.registry import FAMILIES, files_among, generator_names
from puzzlesmith.generators.seeds import read_seed
from puzzlesmith.generators.stream import fresh_seed
from puzzlesmith.puzzles.errors import PuzzleError, RequestError, quote
from puzzlesmith.puzzles.formats.conversion import OWN, format_names
from puzzlesmith.puzzles.loading import rule_sets
from puzzlesmith.puzzles.parsing.fields import REMARK, fold, suggestion
from puzzlesmith.puzzles.puzzle import UNIQUE_MEANINGS
from puzzlesmith.puzzles.splits import SPLITS
from puzzlesmith.puzzles.worlds.data import KINDS
from puzzlesmith.solvers.cnf import CNF
from puzzlesmith.solvers.datasets import DATASET
from puzzlesmith.solvers.explaining import STRENGTHS
from puzzlesmith.solvers.registry import engine_names

USUAL_SECONDS = 10.0
MAX_AT_ONCE = 1000  # records in one reply. A job can have more
MAX_IN_A_JOB = 10_000_000
FORMATS = (*format_names(), DATASET, CNF)


def one_of(words: Iterable[str]) -> WithJsonSchema:
    """Return a schema that lists the words. The library checks them, since it also takes any letter case."""
    return WithJsonSchema({"enum": list(words)})


AnswerValue = Annotated[
    Any, WithJsonSchema({"type": ["string", "array"], "description": "As in a record, or as in the text form."})
]


def seed_number(given: Any, as_integer: ValidatorFunctionWrapHandler) -> int:
    """Return the whole number that a seed stands for. What Pydantic takes for an integer is that integer."""
    with suppress(ValidationError):
        return int(as_integer(given))
    try:
        return read_seed(given)
    except RequestError as error:
        raise PuzzleError(str(error).removeprefix("seed: "), "seed") from None


Seed = Annotated[
    int,
    WrapValidator(seed_number),
    WithJsonSchema(
        {
            "anyOf": [{"type": "integer"}, {"type": "string", "minLength": 1}],
            "description": "A whole number, or text such as a date. Replies give the whole number that it stands for.",
        }
    ),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Return the checked body. Keys may be in any letter case, and null is absent. Raises `PuzzleError`."""
        named = {fold(key).replace("-", "_"): value for key, value in given.items()}
        try:
            return cls.model_validate({k: v for k, v in named.items() if v is not None and not REMARK.fullmatch(k)})
        except ValidationError as failure:
            error = failure.errors()[0]
        if isinstance(own := error.get("ctx", {}).get("error"), PuzzleError):
            raise own
        key = str(error["loc"][0]) if error["loc"] else ""
        if error["type"] in ("extra_forbidden", "string_unicode") and key not in cls.model_fields:
            raise PuzzleError(f"unknown key {quote(key)}; {suggestion(key, cls.model_fields)}")
        cause = error["msg"].replace("Input should", "it should", 1)
        raise PuzzleError("is missing" if error["type"] == "missing" else f"{cause}, not {quote(error['input'])}", key)


class Settings(Body):
    """What a route about one puzzle takes beside it, in the body or in the query."""

    timeout: float | None = Field(None, ge=0, description=f"In seconds. Default: {USUAL_SECONDS:g}.")
    rules: Annotated[str | None, one_of(rule_sets())] = None


class VerifySettings(Settings):
    max_solutions: int | None = Field(None, ge=1, le=10**9)
    engine: Annotated[str | None, one_of(engine_names())] = None
    why: bool = False
    picture: bool = False
    each_end: bool = False
    up_to_symmetry: bool = False
    unique: Annotated[str | None, one_of(UNIQUE_MEANINGS)] = None


class JudgeSettings(Settings):
    answer: AnswerValue


class ExplainSettings(Settings):
    pictures: bool = False


class HintSettings(ExplainSettings):
    answer: AnswerValue = ()
    strength: Annotated[str, one_of(STRENGTHS)] = "move"


class RepairSettings(Settings):
    answer: AnswerValue = None
    locked: list[Any] = []
    count: int = Field(3, ge=1, le=20)


class PruneSettings(Settings):
    locked: list[Any] = []
    seed: Seed = 0


class RenderSettings(Settings):
    answer: AnswerValue = None
    solution: bool = False
    why: bool = False


class ConvertSettings(Settings):
    to: Annotated[str, one_of(FORMATS)] = OWN
    strip: bool = False
    traces: bool = False


class ScoreSettings(Settings):
    reply: str
    strict: bool = False


class VariantsSettings(Settings):
    count: int = Field(10, ge=1, le=MAX_AT_ONCE)
    seed: Seed | None = None
    unique: bool = False
    total: bool = False


class WithOptions(Body):
    """Its other keys are the families' options, which the generators check."""

    model_config = ConfigDict(extra="allow")

    seed: Seed = Field(default_factory=fresh_seed)

    def options(self) -> dict[str, Any]:
        options = dict(self.model_extra or {})
        for name in files_among(options):
            raise PuzzleError("the server reads no files; send the JSON itself, or a name that it knows", name)
        return options


class PackBody(WithOptions):
    family: Annotated[str | None, one_of(generator_names())] = None
    count: int = Field(12, ge=1, le=MAX_AT_ONCE)
    start: int = Field(0, ge=0)
    allow_repeats: bool = False
    ramp: bool | Literal["score", "effort"] = False
    where: str | list[Any] | None = None
    spread: str | list[str] | None = None
    bins: int | None = Field(None, ge=1)
    split: Annotated[str | None, one_of(SPLITS)] = None


class JobBody(PackBody):
    count: int = Field(12, ge=1, le=MAX_IN_A_JOB)


class RangeBody(WithOptions):
    family: Annotated[str, one_of(FAMILIES.names())]
    count: int = Field(200, ge=1, le=MAX_AT_ONCE)
    x: str = ""
    y: str = ""
    bins: int = Field(DEFAULT_BINS, ge=1)
    where: str | list[Any] | None = None


class WorldBody(Body):
    kind: Annotated[str, one_of(KINDS)] = "town"
    seed: Seed = Field(default_factory=fresh_seed)
    picture: bool = False
    world: dict[str, Any] | None = Field(None, description="A saved world, to be drawn in place of a new one.")
    sites: Any = Field(None, description="random:30, grid:9x9+19, or rows of x, y and perhaps weight.")
    weights: Any = Field(None, description="Such as 1-1.5.")
    size: Any = Field(None, description="WxH in cells; for a ziggurat, medium or large.")
    cost: list[Any] | None = Field(None, description="Rows of positive numbers.")
    ziggurats: int | None = None
    genome: Any = Field(None, description="bank, bank:N, or the genome itself.")


class Refusal(BaseModel):
    error: str
    field: str | None
