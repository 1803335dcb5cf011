"""Books, and each puzzle as its own picture. `benchmarks/books.py` proofreads whole books on every paper."""

import io
import os
import shutil
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from oracles import proofreading
from oracles.proofreading import Proof, is_clipped, labels_in, squashed
from PIL import Image
from samples.markup import MARKUP

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.formats.players_copy import strip
from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.render.figures import Figure, label, one_line
from puzzlesmith.puzzles.witness import paper, paper_rules
from puzzlesmith.service.books.book import make_book
from puzzlesmith.service.books.entries import Entry, entry_for
from puzzlesmith.service.books.options import BookOptions
from puzzlesmith.service.books.papers import SHEETS
from puzzlesmith.service.books.pictures import SPACE, file_stems, pictures_of, png_for_print

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = '#read("data.json") *b* $x$ ' + MARKUP


def typed(name):
    return list(loads((EXAMPLES / name).read_text("utf-8")))


@cache
def one_of_each():
    (room,) = generate("riddle", seed=1, level=2, room=True)
    first = (typed(name)[0] for name in ("panels.txt", "plant-sale.txt", "numbers.txt"))
    return [*first, room.puzzle, Tiling("3x2", "2*L3", up_to_symmetry=True)]


def panels(count, **labels):
    return [one_of_each()[0].with_labels(**{"id": f"panel-{n}", "notes": ""} | labels) for n in range(count)]


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def halves(puzzles, **options):
    """Return a book's text before its answers, the rest of it, and the warnings."""
    warnings = []
    pages = pages_of(make_book(puzzles, BookOptions(**options), warn=warnings.append))
    back = next(index for index, page in enumerate(pages) if page.startswith("Answers"))
    return " ".join(pages[:back]), " ".join(pages[back:]), warnings


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler's programs are not installed")
def test_a_book_of_every_family_has_none_of_the_flaws_that_proofreading_can_find(tmp_path):
    (path := tmp_path / "a5.pdf").write_bytes(make_book(one_of_each(), BookOptions(paper="a5")))
    solved = (entry_for(each, None, print, graded=False) for each in one_of_each())
    entries = [each._replace(puzzle=each.puzzle.with_labels(solution=each.answer)) for each in solved]
    proof = Proof(path, SHEETS["a5"])
    assert not list(proofreading.book_flaws(proof, entries))
    assert any(proofreading.wording_flaws(proof, [["no such clue"]] * 2 * len(entries)))
    proof.sheet = proof.sheet._replace(outside=proof.sheet.outside + 9)
    assert any(proofreading.layout_flaws(proof))
    narrow, wide = (Figure(label(0, 6, "a long label", 9, "start"), width, 12).svg() for width in (30, 60))
    assert is_clipped(narrow) and not is_clipped(wide)


@pytest.mark.parametrize("name, size", {"a4": (595, 842), "letter": (612, 792), "6x9": (432, 648)}.items())
def test_the_paper_and_the_number_to_a_page_are_as_asked(name, size):
    pdf = make_book(panels(5), BookOptions(paper=name, per_page=2))
    assert {tuple(map(round, page.mediabox[2:])) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages} == {size}
    assert [count for page in pages_of(pdf) if (count := page.count("answer p."))] == [2, 2, 1]


def test_asking_for_more_to_a_page_gives_no_fewer():
    (panel,) = generate("witness", seed=1, size=4, symbols="dots")
    pdf = make_book([panel] * 4, BookOptions(paper="a5", per_page=12, grades=False))
    assert [count for page in pages_of(pdf) if (count := page.count("answer p."))] == [4]


def test_chapters_come_from_the_pack_or_from_grades():
    stated = ("Dusk", "hard"), ("Dawn", "easy"), ("Dusk", "easy")
    pack = [panels(1, extras={"chapter": name, "difficulty": {"grade": grade}})[0] for name, grade in stated]
    front = squashed(halves(pack)[0])
    assert "1Duskpuzzles1–2" in front and "2Dawnpuzzle3" in front and "hard" in front
    front = squashed(halves(pack, chapters="grade", grades=False)[0])
    assert "1Easypuzzles1–2" in front and "2Hardpuzzle3" in front and "hard" not in front


@pytest.mark.parametrize("notes, where", [(None, [1, 0, 1]), ("answers", [0, 1, 0]), ("none", [0, 0, 0])])
def test_notes_go_where_they_are_sent_and_are_warned_of_otherwise(notes, where):
    front, back, warnings = halves(panels(1, notes="Go right first."), notes=notes)
    assert ["Go right first." in front, "Go right first." in back, len(warnings)] == where


def test_an_id_that_tells_the_seed_is_only_at_the_back():
    pack = panels(1, id="witness-77-0")
    assert ["witness-77-0" in half for half in halves(pack)[:2]] == [False, True]
    assert "witness-77-0" not in "".join(halves(pack, ids=False)[:2])


def test_a_puzzle_is_printed_as_its_players_copy_is():
    for puzzle in one_of_each():
        own, players = (entry_for(each, None, print, graded=False).printout(SPACE) for each in (puzzle, strip(puzzle)))
        assert own == players, puzzle.family


def test_a_wrong_solution_or_a_second_one_is_warned_of():
    wrong = one_of_each()[0].with_labels(solution=one_of_each()[0].read_answer("URR"))
    first, second = halves([wrong, typed("panels.txt")[1]], notes="none")[2]
    assert "wrong solution" in first and "is multiple" in second


@pytest.mark.parametrize("name", paper_rules.EXAMPLES)
def test_each_rules_example_keeps_the_rules_and_shows_its_own(name):
    panel = paper_rules.example(name)
    assert not panel.check(panel.solution) and name in paper_rules.names_for(panel)


def test_colors_with_one_initial_get_different_letters():
    (panel,) = loads("witness\n+ - + - + - E\n| #green | #gray | #gold |\nS - + - + - +")
    letters = labels_in(paper.figure(panel, None, 24).svg())
    assert len(set(letters)) == 3


def test_hostile_words_stay_text():
    fields = dict.fromkeys(("title", "subtitle", "author", "imprint"), HOSTILE)
    front, _, _ = halves(panels(1, id=HOSTILE, notes=HOSTILE, extras={"chapter": HOSTILE}), **fields)
    assert squashed(front).count(squashed(one_line(HOSTILE))) >= len(fields) + 4  # the chapter is in the contents too
    (riddle,) = loads("riddle\nblocks: frog, <b>&owl\nfrog same_pad #1")
    for picture in pictures_of(riddle, None, print):
        assert "<b>&owl" in labels_in(picture) and not ElementTree.fromstring(picture).findall(".//{*}b")
    assert file_stems(panels(1, id="../../x/\0.y")) == [("001-x-y", "001-x-y.answer")]


@pytest.mark.parametrize(
    "wrong", [{"paper": "b5"}, {"per_page": 0}, {"per_page": True}, {"title": " "}, {"author": 7}, {"notes": "back"}]
)
def test_a_bad_option_is_named(wrong):
    with pytest.raises(RequestError, match=f"^{min(wrong)}: "):
        BookOptions(**wrong)


def test_a_book_needs_a_puzzle():
    with pytest.raises(RequestError, match="there are none"):
        make_book([])


def test_another_family_and_a_custom_symbol_print(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES), prepend=os.pathsep)
    monkeypatch.setenv("PUZZLESMITH_FAMILIES", "latin=latin_squares")
    monkeypatch.setenv("PUZZLESMITH_SYMBOLS", "arrows")
    arrows = run("generate", "witness", "--size", 3, "--symbols", "arrows", "-n", 3, "--seed", 1, "-o", "-").stdout
    latin = '{"family": "latin", "side": 2, "clues": [[0, 0, 1]]}'
    assert run("render", "-", "-o", "book.pdf", "--paper", "A5", stdin=arrows + latin).returncode == 0
    pages = pages_of((tmp_path / "book.pdf").read_bytes())
    assert "Latin" in pages[2] and pages[3].count("Arrows.") == 1
    assert "4page62112" in squashed(pages[-2])


def test_a_family_with_no_printer_has_its_own_substitutions(monkeypatch):
    family = type(family_of(panel := one_of_each()[0]))
    monkeypatch.setattr(family, "printer", lambda _: None)
    monkeypatch.setattr(family, "on_paper", [("#[0-9a-f]{6}", "#123456")])
    assert "#123456" in Entry(panel, None).printout(SPACE).figures[0].body


def test_each_puzzle_and_answer_gets_a_file_and_none_is_overwritten_unasked(run, tmp_path):
    pack = "\n".join(map(dumps, panels(2)))
    assert run("render", "-", "--each", "-o", "pictures", stdin=pack).returncode == 0
    files = sorted((tmp_path / "pictures").iterdir())
    assert [file.name for file in files] == [f"00{n + 1}-panel-{n}{end}.svg" for n in (0, 1) for end in (".answer", "")]
    files[1].unlink()
    assert "--force" in run("render", "-", "--each", "-o", "pictures", stdin=pack).stderr and not files[1].exists()


def test_a_png_for_print_states_its_resolution():
    image = Image.open(io.BytesIO(png_for_print(Figure("", 72, 36).svg())))
    assert image.size == (300, 150) and round(image.info["dpi"][0]) == 300


@pytest.mark.parametrize("flags, cause", [("--each", "name a folder"), ("-o a.svg --paper a5", "is for a book")])
def test_flags_that_do_not_go_together_are_refused(run, flags, cause):
    done = run("render", EXAMPLES / "panels.txt", *flags.split())
    assert done.returncode == 2 and cause in done.stderr
