"""The `puzzlesmith` command."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from puzzlesmith.generators import RequestError
from puzzlesmith.generators.plans import VERSION
from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.solvers.workers import WorkerDied

from . import audit, convert, evolve, explain, generate, range, render, repair, score, serve, variants, verify, world
from .console import Status, UsageError, complain
from .output import ReaderGone

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("generate")(generate.with_family_options(generate.command))
app.command("verify")(verify.command)
app.command("audit")(audit.command)
app.command("explain")(explain.command)
app.command("repair")(repair.command)
app.command("convert")(convert.command)
app.command("render")(render.command)
app.command("variants")(variants.command)
app.command("range")(generate.with_family_options(range.command))
app.command("score")(score.command)
app.add_typer(evolve.app, name="evolve")
app.command("world")(world.command)
app.command("serve")(serve.command)


def show_version(asked: bool) -> None:
    if asked:
        print(f"puzzlesmith {VERSION}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[bool, typer.Option("--version", callback=show_version, help="Show the version.")] = False,
) -> None:
    """Generate and verify puzzles that are proved to have exactly one answer."""


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks a glyph must not end the run
    try:
        app(prog_name="puzzlesmith")
    except (PuzzleError, RequestError, UsageError, WorkerDied) as error:
        complain(error)
        sys.exit(Status.BAD_INPUT)
    except (OSError, ReaderGone) as error:
        if isinstance(error, OSError):
            complain(f"{error.filename or 'output'}: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting would try to write again
        sys.exit(Status.BAD_INPUT if isinstance(error, OSError) else Status.PIPE_CLOSED)
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
