#!/usr/bin/env python3
"""Run Puzzlesmith from a checkout, with nothing but Python 3.11 or later.

    python3 run.py generate witness     any `puzzlesmith` command
    python3 run.py test [ARGS]          pytest
    python3 run.py lint                 ruff, mypy and import-linter; and, with Node, ESLint, Prettier and tsc
    python3 run.py bench [NAME...]      the benchmarks
    python3 run.py python FILE [ARGS]   a script, such as one part of a benchmark

The first call makes `.venv` and installs the project in it.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PACKAGES = ("puzzles", "solvers", "generators", "service")


def install(extra: str) -> None:
    """Install the project, unless this checkout's present pyproject.toml already has been."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (wanted + extra, wanted + "[dev]", wanted + (extra or "[all]")):
        return
    print(f"Installing {extra or 'Puzzlesmith'} into .venv (once) ...", file=sys.stderr)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed: see pip's message above.")
    stamp.write_text(wanted + extra)


def link_packages() -> None:
    """Lay the four folders out as `puzzlesmith.*`, for mypy and editors, which ignore `package-dir`."""
    links = ROOT / ".links" / "puzzlesmith"
    links.mkdir(parents=True, exist_ok=True)
    for name in PACKAGES:
        if not (links / name).is_symlink():
            (links / name).symlink_to(Path("..", "..", name), target_is_directory=True)


def lint() -> int:
    link_packages()
    checks = ("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)
    return max([*(subprocess.call([str(BIN / tool), *args], cwd=ROOT) for tool, *args in checks), lint_javascript()])


def lint_javascript() -> int:
    if not (npm := shutil.which("npm")):
        print("The JavaScript checks need Node and npm.", file=sys.stderr)
        return 1
    installed = ROOT / "node_modules" / ".package-lock.json"
    is_stale = not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime
    failed = is_stale and subprocess.call([npm, "ci", "--no-audit", "--no-fund", "--silent"], cwd=ROOT)
    return failed or subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT)


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("Puzzlesmith needs Python 3.11 or later.")
    job = args[0] if args else ""
    needs_extras = job in ("serve", "render", "evolve") or any(
        a.startswith("--cluster") or a.endswith(".png") for a in args
    )
    install("[dev]" if job in ("test", "lint", "bench") else "[all]" if needs_extras else "")
    if job == "lint":
        return lint()
    if job == "test":
        # The tests start the command hundreds of times. Under PYTHONDONTWRITEBYTECODE each start would compile it anew.
        subprocess.call([str(BIN / "python"), "-m", "compileall", "-q", *PACKAGES], cwd=ROOT)
        return subprocess.call(
            [str(BIN / "pytest"), "--numprocesses=auto", "--maxprocesses=8", "--dist=loadgroup", *args[1:]], cwd=ROOT
        )
    if job == "bench":
        job, args = "python", ["python", str(ROOT / "benchmarks" / "all.py"), *args[1:]]
    if job == "python":  # the benchmarks use the tests' oracles and samples
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT / "tests"), os.getenv("PYTHONPATH"))))
    command = [str(BIN / "python"), *args[1:]] if job == "python" else [str(BIN / "puzzlesmith"), *args]
    if os.name == "nt":
        return subprocess.call(command)
    os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
