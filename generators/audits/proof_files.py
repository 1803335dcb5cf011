"""The folder of proofs: which files are a puzzle's, and writing and checking them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.sat.cuts import CUT

from ..packs.fingerprint_set import FingerprintSet
from ..packs.plans import VERSION

NAME_PREFIX = "c name: "
VERSION_PREFIX = "c version: "
HEADER = re.compile(
    rf"c \w+ puzzle (?P<fingerprint>\S+): .*\n(?:{NAME_PREFIX}(?P<name>.*)(?:\n{VERSION_PREFIX}(?P<version>[\w.]+))?)?"
)
DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # which Windows lets no file be called


class ProofFiles(NamedTuple):
    """A puzzle's .cnf and .drat files. `name` comes from its id, and `stem` is their path without a suffix."""

    name: str
    stem: Path
    temp_suffix: str

    def exist(self) -> bool:
        return all(self.stem.with_suffix(ending).exists() for ending in (".cnf", ".drat"))

    def version(self) -> str:
        """Return the version that wrote the formula. Before 0.4 none said so, and 0.1 did not even give a name."""
        with open(self.stem.with_suffix(".cnf"), encoding="utf-8", errors="replace") as file:
            head = HEADER.match(file.read(400))
        return (head["version"] or "0.2 or 0.3") if head and head["name"] is not None else "0.1"


class ProofFolder:
    """Gives each puzzle files of its own, even where its id is also another's, in this run or an earlier one."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.taken, self.temp_suffix = folder, FingerprintSet(), f".{os.getpid()}-{id(self)}.part"

    def files_for(self, puzzle: Puzzle, position: int) -> ProofFiles:
        """Reserve files for the puzzle, named by its id, with its fingerprint or position added if that is taken."""
        name = re.sub(r"[^A-Za-z0-9_-]+", "_", puzzle.id)[:80].strip("_-") or f"puzzle-{position}"
        stem = longer = f"{name}-{puzzle.fingerprint.partition(':')[2][:10]}"
        is_free = name.lower() not in self.taken and not DEVICES.fullmatch(name)
        if is_free and not (self.folder / f"{longer}.cnf").exists() and not self.belongs_to_namesake(name, puzzle):
            stem = name
        while stem.lower() in self.taken:
            stem = f"{stem}-{position}"
        self.taken.add(stem.lower())
        return ProofFiles(name, self.folder / stem, self.temp_suffix)

    def belongs_to_namesake(self, name: str, puzzle: Puzzle) -> bool:
        """Return whether the formula file of this name belongs to another puzzle with the same id."""
        with suppress(FileNotFoundError), open(self.folder / f"{name}.cnf", encoding="utf-8", errors="replace") as file:
            if head := HEADER.match(file.read(400)):
                return head["fingerprint"] != puzzle.fingerprint and (head["name"] or name).lower() == name.lower()
        return False

    def close(self) -> None:
        """Remove what stopped workers left half written."""
        for part in self.folder.glob(f".*{self.temp_suffix}"):
            part.unlink(missing_ok=True)


def proof_faults(puzzle: Puzzle, solution: Answer, files: ProofFiles, force: bool, budget: Budget) -> Iterator[Fault]:
    """Write the formula and its proof, unless they are there, and yield what is wrong with them."""
    from puzzlesmith.solvers import proofs  # it imports a solver

    if (cnf := proofs.formula(puzzle, solution, budget)) is None:
        raise SolverFault("the formula has a second answer")
    if cut := proofs.unjustified_cut(puzzle, cnf, budget):
        yield Fault("cut-unjustified", (), f"the rules do not justify {cut[:200]}; this is a bug, please report it")
        return
    formula_file, proof_file = files.stem.with_suffix(".cnf"), files.stem.with_suffix(".drat")
    texts = {}
    if force or not formula_file.exists():
        texts[formula_file] = cnf.replace("\n", f"\n{NAME_PREFIX}{files.name}\n{VERSION_PREFIX}{VERSION}\n", 1)
    elif not is_same_formula(formula_file.read_text("utf-8", "replace"), cnf):
        yield Fault("formula-differs", (), f"{formula_file} is not this puzzle's formula; --force writes it anew")
        return
    if force or not proof_file.exists():
        texts[proof_file] = proofs.refutation(cnf, budget)
    write_atomically(texts, files.temp_suffix)
    if flaw := proofs.flaw_in(cnf, proof_file.read_text("utf-8", "replace"), budget):
        yield Fault("proof-rejected", (), f"{proof_file} is no proof: {flaw}")


def is_same_formula(stored: str, rebuilt: str) -> bool:
    """Return whether the stored formula is the rebuilt one.

    Every version has had the same clauses, though 0.1 wrote no comments on cuts. A change to them must keep a way to
    rebuild the old ones, or stored proofs could not be told from forged ones.
    """
    lines = [line for line in stored.split("\n") if not line.startswith((NAME_PREFIX, VERSION_PREFIX))]
    expected = rebuilt.split("\n")
    return lines in (expected, [line for line in expected if not line.startswith(f"c {CUT}")])


def write_atomically(texts: dict[Path, str], temp_suffix: str) -> None:
    """Write all the files under temporary names and then rename them, so that a stopped run leaves no half proof."""
    parts = {file: file.with_name(f".{file.name}{temp_suffix}") for file in texts}
    for file, part in parts.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(texts[file].encode())
    for file, part in parts.items():
        part.replace(file)
