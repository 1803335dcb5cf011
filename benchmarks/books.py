"""A book of 100 mixed puzzles on each paper, proofread from its PDF; and each puzzle's own pictures.

python3 run.py python benchmarks/books.py [FOLDER]

The books are kept in FOLDER, if one is named. This needs Poppler's pdftotext and pdftoppm.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from oracles.proofreading import Proof, book_flaws, is_clipped
from samples.mixed_pack import hundred_puzzles

from puzzlesmith.service.books.book import make_book
from puzzlesmith.service.books.chapters import chapters_of
from puzzlesmith.service.books.entries import entry_for
from puzzlesmith.service.books.options import BookOptions, Chapters
from puzzlesmith.service.books.papers import SHEETS
from puzzlesmith.service.books.pictures import pictures_of


def books(puzzles, folder: Path) -> int:
    """Print each book's figures and flaws, and return the number of flaws."""
    chapters = chapters_of([entry_for(each, None, print, graded=False) for each in puzzles], Chapters.PACK)
    entries, count = [entry for chapter in chapters for entry in chapter.entries], 0
    for paper, sheet in SHEETS.items():
        begun, path = time.process_time(), folder / f"{paper}.pdf"
        path.write_bytes(make_book(puzzles, BookOptions(paper=paper, title="A Hundred Puzzles"), warn=print))
        seconds, proof = time.process_time() - begun, Proof(path, sheet)
        flaws, back = list(book_flaws(proof, entries)), proof.cards[len(entries)][0]
        front, rest = range(proof.cards[0][0], back), range(back, len(proof.texts) + 1)
        print(
            f"{paper}: {len(proof.texts)} pages, {path.stat().st_size / 1e6:.1f} MB, {seconds:.1f} s of CPU;",
            f"{sum(map(len, proof.boxes)):,} words; ink {mean(proof.ink()):.1%}, at most {max(proof.ink()):.1%};",
            f"smallest type {proof.smallest_type(front):.1f} pt, and {proof.smallest_type(rest):.1f} in the answers;",
            "flaws:",
            flaws or "none",
        )
        count += len(flaws)
    return count


def pictures(puzzles) -> int:
    """Print and return how many of the pictures that `render --each` writes are clipped."""
    drawn = [picture for puzzle in puzzles for picture in pictures_of(puzzle, None, print)]
    print(f"{len(drawn)} pictures of their own; clipped:", clipped := sum(map(is_clipped, drawn)))
    return clipped


if __name__ == "__main__":
    if not (shutil.which("pdftotext") and shutil.which("pdftoppm")):
        sys.exit("This needs pdftotext and pdftoppm; install poppler-utils.")
    pack = hundred_puzzles()
    with tempfile.TemporaryDirectory() as scratch:
        (kept := Path(sys.argv[1] if sys.argv[1:] else scratch)).mkdir(parents=True, exist_ok=True)
        sys.exit(books(pack, kept) + pictures(pack) > 0)
