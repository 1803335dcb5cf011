"""The subjects of range maps (families, sprites, rooms and caves), and scoring many samples of one."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field, fold, suggestion
from puzzlesmith.puzzles.parsing.files import json_values
from puzzlesmith.solvers import grade

from .measuring import DIFFICULTY, puzzle_metrics, stated_score, with_solution
from .options import Option, read_options, read_size
from .packs.generation import Order, items_for
from .ranges.metrics import Metric, metric_named
from .ranges.range_maps import label_of
from .registry import FAMILIES
from .workers.pools import in_order

# The quick ways to make each of the things that `evolve` makes. The first is the default.
DRAWS = {
    "sprite": ("transect", "bank", "random", "evolved"),
    "rooms": ("bank", "random", "evolved"),
    "cave": ("bank", "hull", "random", "evolved", "majority"),
}


class Scored(NamedTuple):
    """A thing and its two scores. `one_of_many` says that a puzzle was measured on one of several solutions."""

    scores: tuple[float, float]
    thing: Any
    one_of_many: bool = False


def subject_names() -> tuple[str, ...]:
    return (*FAMILIES.names(), *DRAWS)


def metrics_of(subject: str) -> dict[str, Metric]:
    """Return, by name, the metrics of a family, or of "sprite", "rooms" or "cave".

    A family's metrics take an item, or a puzzle, which they solve if need be.
    """
    if (name := fold(subject)) not in subject_names():
        raise RequestError(f"unknown family {quote(subject)}; {suggestion(name, subject_names())}")
    if name not in DRAWS:
        return puzzle_metrics(name)
    from .evolution.metrics import METRICS  # it imports numpy

    return {metric.name: metric for metric in METRICS[name]}


def axes_for(subject: str, x: str | None, y: str | None) -> tuple[Metric, Metric]:
    """Return the metrics for x and y. An axis that is not named gets the first metric that the other lacks."""
    known = metrics_of(subject)
    unused = (name for name in known if name not in {fold(each).partition(":")[0] for each in (x, y) if each})
    return metric_named(x or next(unused), known, subject), metric_named(y or next(unused), known, subject)


def scored_outputs(
    subject: str, options: Mapping[str, Any], axes: Sequence[Metric], count: int, seed: int, jobs: int
) -> Iterable[Scored]:
    """Check the options at once, and return a lazy series of `count` scored outputs of the generator.

    Repeats count, since they are part of what the generator makes.
    """
    if subject in DRAWS:
        from .evolution.specimens import drawn

        declared = [Option("size", read_size, ""), Option("draw", partial(Field.word, choices=DRAWS[subject]), "")]
        read = read_options(subject, declared, options)
        work = partial(drawn, subject, read.get("draw", DRAWS[subject][0]), read.get("size"), seed)
        things = enumerate(in_order(work, range(count), jobs))
        labeled = ((f"seed {seed}, index {index}", thing) for index, thing in things)
        return (Scored((axes[0](thing, label), axes[1](thing, label)), thing) for label, thing in labeled)
    family_options = dict(options)
    grading = DIFFICULTY.name in {metric.name for metric in axes}
    order = Order(
        subject,
        count,
        seed,
        allow_repeats=True,
        where=family_options.pop("where", None),
        graded=grading,
        options=family_options,
    )
    items = items_for(order, jobs)
    return (Scored((axes[0](item, label_of(item)), axes[1](item, label_of(item))), item.puzzle) for item in items)


def read_genome_file(file: str) -> tuple[str, Iterator[tuple[str, Any]]] | None:
    """Return a genome file's subject, and each genome's location and product. Return None for any other file."""
    with closing(json_values(file)) as values:
        first = next(values, ("", None))[1]
    if not (isinstance(first, dict) and "genome" in first):
        return None
    from .evolution.genomes import saved_in
    from .evolution.specimens import restored, subject_of

    subject = subject_of((saved := saved_in(Path(file), ""))[0])
    return subject, ((each.source, restored(each, subject, {}).thing) for each in saved)


def scored_puzzles(
    puzzles: Iterable[Puzzle], axes: Sequence[Metric], timeout: float, jobs: int
) -> Generator[Scored | PuzzleError, None, None]:
    """Yield each puzzle's scores, or an error in the place of one that cannot be measured."""
    work: Callable[[Puzzle], Scored | PuzzleError] = partial(scored_puzzle, axes, timeout)
    return in_order(work, puzzles, jobs)


def scored_puzzle(axes: Sequence[Metric], timeout: float, puzzle: Puzzle) -> Scored | PuzzleError:
    """Return the puzzle's scores, solving and grading it if need be, or the error that prevents that."""
    try:
        ready, several = with_solution(puzzle, timeout)
        if DIFFICULTY.name in {metric.name for metric in axes} and stated_score(ready) is None:
            ready = ready.with_labels(extras={**ready.extras, "difficulty": grade(ready, timeout=timeout).to_json()})
        return Scored((axes[0](ready, label_of(ready)), axes[1](ready, label_of(ready))), puzzle, several)
    except PuzzleError as error:
        return error
    except TimeoutError:
        return puzzle.input_error("it was not graded in time")
