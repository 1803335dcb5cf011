"""The `range` command."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, islice
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple

import typer

from puzzlesmith.generators import Metric, RangeMap, metrics_of
from puzzlesmith.generators.ranges.range_maps import DEFAULT_BINS, MAX_BINS, tally
from puzzlesmith.generators.registry import generator_names, resolve_preset
from puzzlesmith.generators.stream import seed_or_fresh
from puzzlesmith.generators.subjects import (
    DRAWS,
    Scored,
    axes_for,
    read_genome_file,
    scored_outputs,
    scored_puzzles,
    subject_names,
)
from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.parsing.fields import fold, suggestion

from .. import printing
from ..console import Status, UsageError, plural, progress, say, wants_color
from ..family_flags import WithFamilyFlags, family_options
from ..flags import Force, Jobs, Seed, Timeout, Where
from ..inputs import Inputs
from ..output import Output, ending_of

DEFAULT_COUNT = 300


class Form(StrEnum):
    CSV = "csv"
    SVG = "svg"
    PNG = "png"
    TEXT = "text"


ENDINGS = {".csv": Form.CSV, ".svg": Form.SVG, ".png": Form.PNG, ".txt": Form.TEXT}


class Source(NamedTuple):
    """A generator with its options; or a file, with its puzzles or what its genomes make."""

    subject: str
    title: str
    options: dict[str, Any]
    puzzles: Iterator[Any] | None = None


COMMAND_CLASS = WithFamilyFlags


def command(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="FAMILY|FILE", help=f"A file of puzzles, or one of: {', '.join(subject_names())}.")
    ],
    x: Annotated[
        str | None, typer.Option("--x", "-x", metavar="METRIC", help="Across; or steps:0-30, to zoom.")
    ] = None,
    y: Annotated[str | None, typer.Option("--y", "-y", metavar="METRIC", help="Up.")] = None,
    list_metrics: Annotated[bool, typer.Option("--metrics", help="Only list the metrics that there are.")] = False,
    bins: Annotated[int, typer.Option(min=1, max=MAX_BINS, metavar="N", help="Along each axis.")] = DEFAULT_BINS,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, metavar="N", help=f"Default: {DEFAULT_COUNT}, or a whole file."),
    ] = None,
    seed: Seed = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="FILE|OPTIONS", help='Compare with a file, or with options changed, as in "size=7x7".'),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help='.csv (as "-" is), .svg or .png. Default: the terminal.'),
    ] = None,
    to: Annotated[Form | None, typer.Option(case_sensitive=False, help="Default: by the file's ending.")] = None,
    where: Where = None,
    draw: Annotated[
        str | None, typer.Option(metavar="HOW", help="For sprite, rooms or cave: bank, random, evolved…")
    ] = None,
    timeout: Timeout = 10.0,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Map what a generator really makes, or what a file holds, on two metrics."""
    options = family_options(context)
    readers: list[Inputs] = []
    given = {name: value for name, value in (options | {"where": where, "draw": draw}).items() if value is not None}
    sources = [source_of(source, given, None, readers)]
    if list_metrics:
        for metric in metrics_of(sources[0].subject).values():
            print(f"{metric.name:12} {metric.range_text:10} {metric.help}")
        return
    to, axes = to or form_of(output), axes_for(sources[0].subject, x, y)
    sources += [other_source(against, sources[0], readers)] if against else []
    if to == Form.PNG:
        printing.require_typst()
    picked = seed_or_fresh(seed)
    with Output(output or "-", force, [source, against, *options.values()]) as out:
        runs = [scores_of(each, axes, count, picked, timeout, jobs) for each in sources]
        if seed is None and any(each.puzzles is None for each in sources):
            say(f"seed: {picked}")
        own, *others = (
            tally(counted(each.title, *run), *axes, bins, each.title) for each, run in zip(sources, runs, strict=True)
        )
        out.write_bytes(drawn(own, others[0] if others else None, to, color=output is None and wants_color()))
        out.spoiled = any(reader.errors for reader in readers)
    if to != Form.TEXT:
        for line in own.summary(*others).split("\n"):
            say(line)
    if out.spoiled:
        raise typer.Exit(Status.BAD_INPUT)


def form_of(output: str | None) -> Form:
    if output in (None, "-"):
        return Form.CSV if output else Form.TEXT
    if (form := ENDINGS.get(ending_of(str(output)))) is None:
        raise UsageError(f"{output}: maps are .csv, .svg, .png or .txt; end the name with one of those")
    return form


def source_of(name: str, options: dict[str, Any], subject: str | None, readers: list[Inputs]) -> Source:
    """Return the generator or the file of this name.

    A file's family is its first puzzle's, unless `subject` is given.
    """
    if fold(name) in generator_names() and not os.path.exists(name):
        name, options = resolve_preset(fold(name), options)
    if fold(name) in subject_names():
        if subject not in (None, fold(name)):
            raise UsageError(f"--against: {name} has other metrics than {subject}")
        told = (f"{key}={' '.join(value) if isinstance(value, list) else value}" for key, value in options.items())
        return Source(fold(name), " ".join([fold(name), *told]), options)
    if name != "-" and not os.path.exists(name):
        raise UsageError(f"{name} is no file and no family; {suggestion(name, subject_names())}")
    for option in options:
        raise UsageError(f"--{option.replace('_', '-')} is for a generator, and {name} is a file")
    title = PurePath(name).name
    if os.path.isfile(name) and (genomes := read_genome_file(name)):
        if subject not in (None, genomes[0]):
            raise UsageError(f"--against: {name} holds {genomes[0]} genomes, which have other metrics than {subject}")
        return Source(genomes[0], title, {}, genomes[1])
    if subject in DRAWS:
        raise UsageError(f"--against: {name} holds no {subject} genomes")
    readers.append(Inputs([name]))
    puzzles = iter(readers[-1])
    if (first := next(puzzles, None)) is None:
        raise typer.Exit(Status.BAD_INPUT)
    return Source(subject or first.family, title, {}, chain([first], puzzles))


def other_source(text: str, first: Source, readers: list[Inputs]) -> Source:
    """Return what --against names: a file, or options such as "size=7x7". After a family's name they stand alone."""
    if text == "-" or os.path.isfile(text):
        return source_of(text, {}, first.subject, readers)
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"--against: {error}") from None
    named = bool(words) and "=" not in words[0] and not words[0].startswith("-")
    options, key = {} if named else dict(first.options), None
    for word in words[named:]:
        name, equals, value = word.partition("=")
        if key and not word.startswith("--"):
            options[key], key = word, None
        else:
            name = name.lstrip("-").replace("-", "_")
            options[name.removeprefix("no_")], key = value or not name.startswith("no_"), None if equals else name
    return source_of(words[0] if named else first.subject, options, first.subject, readers)


def scores_of(
    source: Source, axes: Sequence[Metric], count: int | None, seed: int, timeout: float, jobs: int
) -> tuple[Iterable[Scored | PuzzleError], int | None]:
    if source.puzzles is None:
        count = count or DEFAULT_COUNT
        return scored_outputs(source.subject, source.options, axes, count, seed, jobs), count
    if source.subject in DRAWS:
        things = islice(source.puzzles, count)
        return (Scored((axes[0](thing, place), axes[1](thing, place)), thing) for place, thing in things), None
    return scored_puzzles(islice(source.puzzles, count), axes, timeout, jobs), None


def counted(title: str, results: Iterable[Scored | PuzzleError], total: int | None) -> Iterator[tuple[float, float]]:
    left_out, first, several = Counter[str](), dict[str, str](), 0
    with progress("Measuring", total, data_on_stdout=False) as advance:
        for result in results:
            advance()
            if isinstance(result, PuzzleError):
                left_out[result.cause] += 1
                first.setdefault(result.cause, result.source)
            else:
                several += result.one_of_many
                yield result.scores
    for cause, number in left_out.items():
        say(f"note: {title}: left out {plural(number, 'puzzle')}, the first at {first[cause]}: {cause}")
    if several:
        say(f"note: {title}: measured {plural(several, 'puzzle')} on one of several solutions")


def drawn(own: RangeMap, against: RangeMap | None, to: Form, color: bool) -> bytes:
    if to == Form.PNG:
        return printing.png(own.svg(against))
    text = (
        own.csv(against) if to == Form.CSV else own.svg(against) if to == Form.SVG else own.text(against, color=color)
    )
    return f"{text.rstrip()}\n".encode(errors="replace")
