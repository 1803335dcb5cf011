"""PDF books and PNG pictures."""

import struct

import pypdf

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.render.sheets import SIZE

MARKUP = '#read("main.typ") *bold* <b>$x$'


def test_a_book_has_rules_puzzles_and_answers_at_the_back(run, tmp_path):
    pack = [item.puzzle for item in generate(count=3, seed=1)]
    pack[0] = pack[0].with_labels(id=MARKUP, notes=MARKUP)
    assert run("render", "-", "-o", "book.pdf", stdin="\n".join(map(dumps, pack))).returncode == 0
    first, *pages = (" ".join(page.extract_text().split()) for page in pypdf.PdfReader(tmp_path / "book.pdf").pages)
    back = next(index for index, page in enumerate(pages) if page.startswith("Answers"))
    assert "3 puzzles" in first and "Riddles" in first and "Eliminators" not in first
    assert "".join(pages[:back]).count(MARKUP) == 2 and pack[2].id in "".join(pages[back:])
    assert "Total" in "".join(pages[back:]) and "Total" not in "".join(pages[:back])


def test_a_png_is_twice_the_size_of_the_svg(run, tmp_path):
    (item,) = generate("polyomino", seed=1, size=3)
    assert run("render", "-", "-o", "p.png", stdin=dumps(item.puzzle)).returncode == 0
    data = (tmp_path / "p.png").read_bytes()
    assert data.startswith(b"\x89PNG") and struct.unpack(">II", data[16:24]) == tuple(
        2 * int(n) for n in SIZE.findall(item.puzzle.svg())[0]
    )
