"""The `explain` command."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain
from string import ascii_lowercase
from typing import Annotated

import typer

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import printable
from puzzlesmith.puzzles.facts import Overlay
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.render.sheets import html_page, html_story, svg_grid
from puzzlesmith.solvers import Explanation, Step, Verdict, explain, hint
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT
from puzzlesmith.solvers.explaining import STRENGTHS

from ..console import Status, UsageError, wants_color, worst, wrapped
from ..flags import AsJson, Files, Force, Pick, RuleSet, Timeout
from ..inputs import Inputs, read_answer
from ..output import Output, ending_of


def command(
    files: Files,
    hinting: Annotated[bool, typer.Option("--hint", help="Only the steps to the next move.")] = False,
    answer: Annotated[
        str | None,
        typer.Option(
            metavar="PARTIAL",
            help='The moves so far, typed or in a file: a line such as "0,4 2,4" or "RU"; "frog, ?, bat"; or "AA..".',
        ),
    ] = None,
    strength: Annotated[
        str | None, typer.Option(metavar="HOW", help="Of the hint: where to look, why, or the move (the default).")
    ] = None,
    pictures: Annotated[bool, typer.Option("--pictures", help="In text, draw the puzzle after each step.")] = False,
    as_json: AsJson = False,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="A .html or .svg file has a picture for each step.")
    ] = "-",
    pick: Pick = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    rules: RuleSet = None,
    force: Force = False,
) -> None:
    """Solve step by step, as a person could, and grade the puzzle; or give a hint.

    The exit status is the first that applies: 2 for bad input; 1 if a move is wrong, or an explained puzzle is
    not unique; 3 if the time ran out; else 0.
    """
    ending = ending_of(output)
    if ending in (".png", ".pdf") or (as_json and ending in (".html", ".htm", ".svg")):
        raise UsageError(f"{output}: an explanation is text, JSON, .html or .svg, and only one of them")
    how = Field("move" if strength is None else strength, "--strength").word(STRENGTHS)
    hinting = hinting or answer is not None or strength is not None
    partial = () if answer is None else read_answer(answer)
    inputs, statuses = Inputs(files, rules, pick), set[Status]()

    def explained() -> Iterator[tuple[Puzzle, Explanation]]:
        for puzzle in inputs:
            try:
                told = (
                    hint(puzzle, partial, strength=how, timeout=timeout)
                    if hinting
                    else explain(puzzle, timeout=timeout)
                )
            except PuzzleError as error:
                inputs.reject(error if error.source else puzzle.input_error(f"--answer{error.field}: {error.cause}"))
                continue
            failed = told.wrong or told.verdict in (Verdict.UNSOLVABLE, Verdict.MULTIPLE)[: 2 - hinting]
            statuses.add(Status.FAILED if failed else Status.OK if told.complete else Status.UNDECIDED)
            yield puzzle, told

    with Output(output, force, [*files, answer]) as out:
        results = explained()
        if first := next(results, None):
            results, color = chain([first], results), output == "-" and wants_color()
            if as_json or ending in (".json", ".jsonl"):
                lines: Iterator[str] = (json.dumps(told.to_json()) for _, told in results)
            elif ending in (".html", ".htm"):
                stories = (html_story(told.id, told.summary, frames(each, told)) for each, told in results)
                lines = html_page("A hint" if hinting else "Step by step", "", chain.from_iterable(stories))
            elif ending == ".svg":
                lines = iter([svg_grid([picture for each in results for picture, _ in frames(*each)])])
            else:
                lines = ("\n" * (out.lines > 0) + in_words(*each, hinting, pictures, color) for each in results)
            for line in lines:
                out.write(line)
        out.spoiled = inputs.errors > 0
    raise typer.Exit(Status.BAD_INPUT if inputs.errors else worst(statuses))


def frames(puzzle: Puzzle, told: Explanation) -> list[tuple[str, list[str]]]:
    steps = [(step.svg(), paragraphs(step, f"{number}. ")) for number, step in enumerate(told.steps, 1)]
    return steps + [(puzzle.svg(told.solution), [told.summary])] * (told.solution is not None or not steps)


def paragraphs(step: Step, lead: str = "") -> list[str]:
    """Return the step's text, cut before and after each lettered step of its argument."""
    found, rest = [], lead + step.text
    for letter, inner in zip(ascii_lowercase, step.argument, strict=False):
        before, own, rest = rest.partition(f"({letter}) {inner.text}")
        found += [before, own]
    return [each.strip() for each in (*found, rest) if each.strip()]


def in_words(puzzle: Puzzle, told: Explanation, hinting: bool, pictures: bool, color: bool) -> str:
    draw = family_of(puzzle).overlay_text
    parts = [printable(told.id), *[printable(told.summary)] * hinting]
    for number, step in enumerate(told.steps, 1):
        first, *rest = paragraphs(step)
        parts += [wrapped(first, f"{number:3}. "), *(wrapped(each, " " * 5) for each in rest)]
        if pictures or (hinting and number == len(told.steps)):
            parts.append(f"\n{draw(puzzle, step.overlay(), color)}\n")
    if not hinting:
        if told.steps and not pictures:
            last = told.steps[-1].overlay()
            parts.append(f"\n{draw(puzzle, Overlay(known=[*last.known, *last.found]), color)}\n")
        parts.append(told.summary)
    return "\n".join(parts).rstrip()
