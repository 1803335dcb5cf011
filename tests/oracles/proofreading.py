"""Proofreading a book from its PDF, with Poppler's programs. Each `*_flaws` function yields what it finds wrong."""

import io
import re
import subprocess
import tempfile
from collections import Counter
from functools import cached_property
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdf
from PIL import Image

from puzzlesmith.service.books.typesetting import rasterized

DPI = 72  # so that a pixel is a point
SLACK = 3.5  # in points: a word's box has room for ascenders and descenders
HEAD = re.compile(r"(?:answer p\.|(?<=\d) page) (\d+)")


def squashed(text):
    """Return the text without the spaces and invisible marks at which lines break."""
    return re.sub(r"[\s\u200b]", "", text)


def labels_in(picture):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(picture).iterfind(".//{*}text")]


class Proof:
    """A book's PDF file, and the sheet on which it should be set."""

    def __init__(self, path, sheet):
        self.path, self.sheet = path, sheet

    def poppler(self, program, *flags, to="-"):
        return subprocess.run([program, *map(str, flags), self.path, to], capture_output=True, check=True).stdout

    def type_area(self, page):
        """Return the left, top, right and bottom of the part within the margins."""
        sheet = self.sheet
        left, right = (sheet.inside, sheet.outside) if page % 2 else (sheet.outside, sheet.inside)
        return left, sheet.top, sheet.width - right, sheet.height - sheet.bottom

    @cached_property
    def texts(self):
        """Each page's text in the order in which it is drawn, without the running head and the page's number."""
        top, height = round(self.sheet.top - SLACK), round(self.sheet.height - self.sheet.top - self.sheet.bottom)
        crop = "-x", 0, "-y", top, "-W", round(self.sheet.width), "-H", round(height + 2 * SLACK)
        return self.poppler("pdftotext", "-raw", *crop).decode().split("\f")[:-1]

    @cached_property
    def cards(self):
        """For each puzzle and then each answer: its page, the page that it refers to, and its text after that."""
        found = []
        for page, text in enumerate(self.texts, 1):
            rest, *own = HEAD.split(text)
            if found:
                found[-1][2] += rest
            found += [[page, int(other), after] for other, after in zip(own[::2], own[1::2], strict=True)]
        return found

    @cached_property
    def boxes(self):
        """For each page, each word with its left, top, right and bottom."""
        pages = ElementTree.fromstring(self.poppler("pdftotext", "-bbox")).iterfind(".//{*}page")
        sides = "xMin", "yMin", "xMax", "yMax"
        return [[(word.text, *(float(word.get(side)) for side in sides)) for word in page] for page in pages]

    @cached_property
    def pixels(self):
        """Each page as rows of red, green and blue."""
        with tempfile.TemporaryDirectory() as folder:
            self.poppler("pdftoppm", "-r", DPI, to=Path(folder, "page"))
            return [np.asarray(Image.open(file)) for file in sorted(Path(folder).iterdir())]

    def ink(self):
        """Return the share of each page that is black, if its grays are printed as dots."""
        return [1 - page.mean() / 255 for page in self.pixels]

    def smallest_type(self, pages):
        """Return the size in points of the smallest text on these pages."""
        sizes, reader = [], pypdf.PdfReader(self.path)

        def note(text, placing, matrix, _, size):
            scale = abs(np.linalg.det(np.reshape(placing[:4], (2, 2)) @ np.reshape(matrix[:4], (2, 2)))) ** 0.5
            sizes.extend([size * scale] * bool(text.strip()))

        for page in pages:
            reader.pages[page - 1].extract_text(visitor_text=note)
        return min(sizes)


def wording_flaws(proof, wanted):
    """`wanted` has a list of texts for each puzzle, and then for each answer. Each must be whole in its own card."""
    if len(proof.cards) != len(wanted):
        yield f"there are {len(proof.cards)} puzzles and answers, not {len(wanted)}"
        return
    for (page, _, text), texts in zip(proof.cards, wanted, strict=True):
        for each, count in Counter(filter(None, map(squashed, texts))).items():
            if squashed(text).count(each) < count:
                yield f"page {page} lacks {each!r}"
        if "…" in text:
            yield f"page {page} has a label that is cut short"


def reference_flaws(proof):
    """Each puzzle and its answer name each other's pages, and the contents name the page of each heading."""
    half = len(proof.cards) // 2
    for number, (puzzle, answer) in enumerate(zip(proof.cards[:half], proof.cards[half:], strict=True), 1):
        if puzzle[:2] != answer[1::-1]:
            yield f"puzzle {number} and its answer do not name each other's pages"
    rows = re.findall(r"(?m)^(?:\d+ )?(.+?)(?: ?puzzles? [\d–]+)?[ .]{4,}(\d+)$", proof.texts[2])
    if len(rows) < 2:
        yield "the contents cannot be read"
    for name, page in rows:
        if squashed(name) not in squashed(proof.texts[int(page) - 1])[: len(name) + len("Chapter100")]:
            yield f"{name} does not start on page {page}"


def layout_flaws(proof):
    """No word lies on another, and no ink is colored, or in a margin but for the running head and page number."""
    for page, (boxes, pixels) in enumerate(zip(proof.boxes, proof.pixels, strict=True), 1):
        left, top, right, bottom = proof.type_area(page)
        if (pixels.min(axis=2) != pixels.max(axis=2)).any():
            yield f"page {page} has color"
        outside = pixels[:, :, 0] < 250
        outside[round(top - SLACK) : round(bottom + SLACK), round(left - 2) : round(right + 2)] = False
        line = proof.sheet.type_size
        for start, end in (top - 2.6 * line, top - 1.2 * line), (bottom + line, bottom + 2.2 * line):
            outside[round(start) : round(end), round(left - 2) : round(right + 2)] = False
        if outside.any():
            yield f"page {page} has ink in a margin"
        for (one, *a), (other, *b) in combinations(boxes, 2):
            if min(a[2], b[2]) - max(a[0], b[0]) > SLACK and min(a[3], b[3]) - max(a[1], b[1]) > SLACK:
                yield f"page {page} has {one!r} on {other!r}"


def is_clipped(picture):
    """Return whether the SVG picture draws anything beyond its own edges."""
    root = re.search(r"<svg\b[^>]*>", picture)[0]
    width, height = map(float, re.search(r'viewBox="0 0 (\S+) (\S+)"', root).groups())
    pad, zoom = 20, 2
    wide, tall = width + 2 * pad, height + 2 * pad
    frame = f'viewBox="{-pad} {-pad} {wide} {tall}" width="{wide}pt" height="{tall}pt"'
    larger = picture.replace(root, re.sub(r'viewBox="[^"]*" width="[^"]*" height="[^"]*"', frame, root), 1)
    drawn = np.array(Image.open(io.BytesIO(rasterized(larger, DPI * zoom))).convert("RGBA"))[:, :, 3] > 64
    drawn[pad * zoom - 1 : round((pad + height) * zoom) + 1, pad * zoom - 1 : round((pad + width) * zoom) + 1] = False
    return bool(drawn.any())


def texts_of(printout):
    """Return every text that a printout holds, in its paragraphs or its figures."""
    paragraphs = [*printout.opening, *printout.closing, *printout.captions]
    labels = [text for figure in printout.figures for text in labels_in(figure.svg())]
    return [*(lead + text for text, lead in paragraphs), *printout.clues, *labels]


def stated_texts(puzzle):
    """Return what a player must be told, from the puzzle itself and not from its printout."""
    if puzzle.family == "polyomino":
        return [*map(str, puzzle.number_at.values()), f"Score to reach: {puzzle.total_score(puzzle.solution):,}"]
    return list(puzzle.printed_clues()) if hasattr(puzzle, "printed_clues") else []


def book_flaws(proof, entries):
    """Yield every flaw in the book of these entries, which are in the book's order."""
    space = proof.sheet.space
    printouts = [*(each.printout(space) for each in entries), *(each.printed_answer(space) for each in entries)]
    rules = {rule for each in entries for rule in each.printer.rules(each.puzzle)}
    yield from wording_flaws(proof, list(map(texts_of, printouts)))
    yield from wording_flaws(proof, [stated_texts(each.puzzle) for each in entries] + [[]] * len(entries))
    front = squashed("".join(proof.texts[: proof.cards[0][0] - 1]))
    yield from (f"the rule {rule.name} is missing" for rule in rules if squashed(rule.text) not in front)
    yield from reference_flaws(proof)
    yield from layout_flaws(proof)
    for figure in {*(each for own in printouts for each in own.figures), *(rule.figure for rule in rules)} - {None}:
        if is_clipped(figure.svg()):
            yield f"a figure is clipped, which has the labels {labels_in(figure.svg())[:5]}"
