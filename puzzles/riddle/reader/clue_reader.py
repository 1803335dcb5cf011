"""Reading one sentence as a clue of a given puzzle."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...errors import PuzzleError, quote
from ...facts import joined
from ..clues import Clue, name_key
from ..english.lexicon import SENSES, Phrase, Sense, phrase_at, phrase_in
from ..english.setting import Row, direct_words_in, meanings_in
from ..english.words import Word, keys_of, singular, words_of
from ..grid import plain_words
from ..grid.data import GridData
from .meaning import Meaning
from .mentions import Fit, Names
from .orders import Orders
from .parsing import parses
from .pieces import Cutter, Piece
from .refusals import Unreadable
from .scanner import tokens_of
from .sentence import ABOUT_AN_ORDER, TERMS

MAX_TOKENS = 40  # that the grammar sees. Parsing takes time that grows as their cube
MOST_LOOSE = 4  # mentions of one sentence that are tried


class ClueReader:
    """Reads sentences against a grid's lists, row and story. The grid's own clues play no part."""

    def __init__(self, grid: GridData) -> None:
        self.grid, self.names = grid, Names(grid)
        self.cutter, self.orders = Cutter(self.names, rulings_of(grid)), Orders(self.names)
        self.ring = phrase_in(keys_of(grid.story), "rings")

    def read(self, sentence: str) -> Clue:
        """Return the one clue that the sentence states. Raises `Unreadable`, or `NeedsRow`."""
        words = words_of(sentence)
        pieces, loose = self.cutter.pieces(words)
        try:
            clue = self.clue_in(pieces)
        except Unreadable as refusal:
            if len(found := self.loose_readings(words, loose)) == 1:
                return found.pop()
            refusal.advice = refusal.advice or self.example(pieces)
            raise
        for at in (at for at, fit in loose.items() if fit is Fit.TYPO):
            if self.loose_readings(words, [at]):
                raise Unreadable(f"{quote(words[at].text)} may be a slip for an entry, or another word")
        return clue

    def loose_readings(self, words: Sequence[Word], loose: Collection[int]) -> set[Clue]:
        """Return what the sentence says if all of those mentions are taken, or if any one is."""
        found = set()
        for taken in dict.fromkeys([tuple(loose), *((at,) for at in loose)]) if 0 < len(loose) <= MOST_LOOSE else ():
            try:
                found.add(self.clue_in(self.cutter.pieces(words, taken)[0]))
            except Unreadable:
                continue
            if len(taken) == len(loose):
                break
        return found

    def clue_in(self, pieces: list[Piece]) -> Clue:
        tokens = tokens_of(pieces, self.names)
        if len(tokens) > MAX_TOKENS:
            raise Unreadable("it says too much at once", "Split it into several clues.")
        clues, refusals = set[Clue](), list[Unreadable]()
        for parse in parses(tuple("TERM" if token.kind in TERMS else token.kind for token in tokens)):
            try:
                clues.add(Meaning(tokens, self.orders).clue(parse))
            except Unreadable as refusal:
                refusals.append(refusal)
        if not clues:
            raise refusals[0] if refusals else Unreadable(self.why_no_parse(tokens))
        if len(clues) > 1:
            ways = sorted(plain_words.sentence(self.grid, clue) for clue in clues)
            raise Unreadable("it can be read in two ways", f"Write one of them: {' Or: '.join(ways[:2])}")
        if self.ring and any(token.kind in ABOUT_AN_ORDER for token in tokens) and self.grid.row:
            raise Unreadable(f"the story speaks of {quote(self.ring)}, and we read only places in a row")
        return clues.pop()

    def why_no_parse(self, tokens: Sequence[Piece]) -> str:
        terms = [quote(token.text) for token in tokens if token.kind in TERMS]
        if len(terms) < 2:
            lists = joined([category.name for category in self.grid.categories])
            return f"of the entries of {lists} it names {f'only {terms[0]}' if terms else 'none'}"
        return f"it names {', '.join(terms)}, but not in a form of clue that we know"

    def example(self, pieces: Sequence[Piece]) -> str:
        """Return a wording that we would read, as near to the sentence as its pieces allow."""
        grid = self.grid if len(self.grid.axes) > 1 else replace(self.grid, row=Row())
        kinds = {piece.kind for piece in pieces}
        named = [piece.entries[0] for piece in pieces if piece.entries and piece.entries[0] in grid.set_index]
        first = named[0] if named else grid.entries[0][0]
        ordered = next((name for name, axis in grid.axes.items() if axis.scale.values), None)
        compares = len(grid.blocks) == 1 or not kinds.isdisjoint((*ABOUT_AN_ORDER, "THAN"))
        is_comparison = compares and ordered is not None
        others = [entry for entry in dict.fromkeys([*named, *grid.set_index]) if entry != first]
        if not is_comparison:
            others = [entry for entry in others if grid.set_index[entry] != grid.set_index[first]]
        if is_comparison:
            clue = Clue("less_than", (first, others[0]), category=ordered or "")
        elif len(named) > 2 and not kinds.isdisjoint(("OR", "NOR")):
            clue = Clue("either" if "OR" in kinds else "neither", (first, *others[:2]))
        else:
            clue = Clue("different_pad" if "NOT" in kinds else "same_pad", (first, others[0]))
        return f"A sentence that we do read, though it may say something else: {plain_words.sentence(grid, clue)}"


def rulings_of(grid: GridData) -> dict[Phrase, Sense]:
    """Return the senses that lines such as `"older" means lower in years` give to words and to their opposites."""
    titles = {singular(name_key(axis.name)): axis.name for axis in grid.axes.values()}
    senses: dict[Phrase, Sense] = {}
    for word, category, sign in meanings_in(grid.story):
        if (title := titles.get(singular(name_key(category)))) is None:
            continue
        usual = SENSES.get(word, Sense({}))
        for phrases, way in ({word, *usual.allies}, sign), (usual.opposites, -sign):
            senses |= dict.fromkeys(phrases, Sense({}, ruling=(title, way)))
    for keys in direct_words_in(grid.story):
        for usual in (SENSES[phrase] for at in range(len(keys)) if (phrase := phrase_at(keys, at, SENSES))):
            for phrase in usual.allies | usual.opposites:
                senses[phrase] = senses.get(phrase, SENSES[phrase])._replace(is_direct=True)
    return senses


def refusal_error(sentence: str, refusal: Unreadable, line: int) -> PuzzleError:
    """Return the error that names the sentence, the reason, and what would be read."""
    return PuzzleError(f"cannot read “{sentence}”: {refusal.reason}. {refusal.advice}".strip(), f"line {line}")
