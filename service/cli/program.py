"""The `puzzlesmith` command. It imports only the one command that is asked for, so that it starts quickly."""

from __future__ import annotations

import atexit
import gc
import io
import os
import re
import sys
from importlib import import_module
from typing import Any

from .signals import stopping_cleanly

# Each is the `command` of the module of its name.
COMMANDS = {
    "generate": "Write a pack of puzzles, each proved to have one solution.",
    "verify": "Decide whether each puzzle has exactly one solution.",
    "audit": "Check a pack or a world again, with no trust in what made it.",
    "explain": "Solve step by step, and grade the puzzle; or give a hint.",
    "grade": "Say how hard each puzzle is, however many solutions it has.",
    "repair": "Suggest small edits that make a puzzle unique.",
    "prune": "Take the spare clues out of your own puzzle, and certify it.",
    "convert": "Write puzzles in another format, as a players' copy or as a dataset.",
    "render": "Draw puzzles, as pictures, a page that plays them or a book.",
    "kit": "Write a checker and a player for your own web page.",
    "variants": "Write a number puzzle's cousins.",
    "range": "Map what a generator really makes.",
    "score": "Judge free-text replies to a dataset's questions.",
    "evolve": "Evolve sprites, room layouts and caves.",
    "world": "Make a town that is proved finishable, or a part of one.",
    "serve": "Serve the studio and the HTTP API.",
}
HELP = """Usage: puzzlesmith COMMAND [ARGS]...

  Generate and verify puzzles that are proved to have exactly one answer.

Commands:
{}

Options:
  --version   Show the version.
  -h, --help  Show this message; or, after a command, its own.""".format(
    "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
)
BAD_USAGE, INTERRUPTED = 2, 130
OBJECTS_PER_COLLECTION = 20_000


def main() -> None:
    # Looking for garbage among modules, as they load and again on the way out, would be a fifth of a short run.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that lacks a glyph must not end the run
    name, *args = sys.argv[1:] or [""]
    try:
        with stopping_cleanly():
            sys.exit(reporting_errors(name, args) if name in COMMANDS else without_command(name))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def without_command(word: str) -> int:
    if word in ("-h", "--help", ""):
        print(HELP)
        return 0 if word else BAD_USAGE
    from puzzlesmith.generators.packs.plans import VERSION
    from puzzlesmith.puzzles.errors import quote
    from puzzlesmith.puzzles.parsing.fields import suggestion

    if word == "--version":
        print(f"puzzlesmith {VERSION}")
        return 0
    print(f"error: there is no command {quote(word)}; {suggestion(word, COMMANDS)}", file=sys.stderr)
    return BAD_USAGE


def reporting_errors(name: str, args: list[str]) -> int:
    from puzzlesmith.puzzles.errors import PuzzleError, RequestError, WorkerDied

    from .console import Status, UsageError, complain
    from .output import ReaderGone

    try:
        return run(name, args)
    except (PuzzleError, RequestError, UsageError, WorkerDied) as error:
        complain(error)
        return Status.BAD_INPUT
    except (OSError, ReaderGone) as error:
        if isinstance(error, OSError):
            complain(f"{error.filename or 'output'}: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting would try to write again
        return Status.BAD_INPUT if isinstance(error, OSError) else Status.PIPE_CLOSED


def run(name: str, args: list[str]) -> int:
    if name == "verify" and (plain := plain_verify(args)):
        from .verifying import verify_files

        return verify_files(plain[0], as_json="--json" in args, **plain[1])
    import typer

    module = import_module(f"{__package__}.commands.{name}")
    command, kind = module.command, getattr(module, "COMMAND_CLASS", None)
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, context_settings=settings
    )
    if isinstance(command, dict):
        app.info.no_args_is_help, app.info.help = True, COMMANDS[name]
    for own, function in command.items() if isinstance(command, dict) else [(name, command)]:
        app.command(own, cls=kind, context_settings=settings)(function)
    app(args, prog_name=f"puzzlesmith {name}")
    return 0


def plain_verify(args: list[str]) -> tuple[list[str], dict[str, Any]] | None:
    """Return the files and the timeout, if there is nothing else but --json.

    Editors and build scripts call that form over and over. Through Typer it takes twice as long: see
    "Large runs and start-up" in docs/performance.md.
    """
    words, settings = [each for each in args if each != "--json"], {}
    if "--timeout" in args[:-1] and re.fullmatch(
        r"[0-9]{1,9}(\.[0-9]{1,9})?", seconds := args[args.index("--timeout") + 1]
    ):
        at = words.index("--timeout")
        words[at : at + 2], settings["timeout"] = [], float(seconds)
    # On Windows it is Typer that expands patterns.
    is_plain = all(word == "-" or not re.search(r"^[-~]|[*?\[%$]", word) for word in words)
    return (words, settings) if words and is_plain else None
