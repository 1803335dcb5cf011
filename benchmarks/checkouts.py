"""Running the code of another revision beside this checkout's. Both use the packages that are installed here."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("puzzles", "solvers", "generators", "service")
FIRST_RELEASE = "dc4e7ec"


class Checkout:
    """A folder in which to run commands with the code in `source`."""

    def __init__(self, source: Path, folder: Path) -> None:
        self.folder, links = folder / "work", folder / "links"
        (links / "puzzlesmith").mkdir(parents=True)
        self.folder.mkdir()
        for name in PACKAGES:
            (links / "puzzlesmith" / name).symlink_to(source / name)
        for example in (ROOT / "examples").glob("*.txt"):
            (self.folder / example.name).write_bytes(example.read_bytes())
        # An installed package has its bytecode, and so should a checkout that is timed.
        self.environment = os.environ | {"PYTHONPATH": str(links), "PYTHONPYCACHEPREFIX": str(links / "compiled")}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def program(self, command: str) -> list[str]:
        return [sys.executable, "-m", "puzzlesmith.service", *shlex.split(command)]

    def run(self, command: str) -> tuple[int, bytes]:
        """Return the command's status and output."""
        done = subprocess.run(self.program(command), cwd=self.folder, env=self.environment, capture_output=True)
        if b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())
        return done.returncode, done.stdout

    def seconds(self, command: str) -> float:
        begun = time.perf_counter()
        self.run(command)
        return time.perf_counter() - begun

    def files(self) -> dict[Path, bytes]:
        return {file.relative_to(self.folder): file.read_bytes() for file in self.folder.rglob("*.*")}

    @contextmanager
    def timer(self) -> Iterator[Callable[..., Any]]:
        """Start `timed_calls.py` with this code, and give a function that calls one of its methods by name."""
        program, pipe = [sys.executable, Path(__file__).with_name("timed_calls.py")], subprocess.PIPE
        with subprocess.Popen(program, env=self.environment, stdin=pipe, stdout=pipe, text=True) as process:

            def call(method: str, **arguments: Any) -> Any:
                assert process.stdin and process.stdout
                print(json.dumps([method, arguments]), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield call


@contextmanager
def beside(revision: str) -> Iterator[tuple[Checkout, Checkout]]:
    """Install the revision in a temporary folder, and give it and then this checkout."""
    with tempfile.TemporaryDirectory() as name:
        archive = subprocess.run(["git", "archive", revision, *PACKAGES], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", name], input=archive.stdout, check=True)
        yield Checkout(Path(name), Path(name, "before")), Checkout(ROOT, Path(name, "after"))
