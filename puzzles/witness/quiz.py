"""The lines in a reply to a panel, and its quiz."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from ..errors import PuzzleError
from ..puzzle import Answer, Fault
from ..quiz import Mention, Quiz
from ..replies import LIST_NUMBER, Token, pairs_in, runs_of
from . import questions
from .boards import Grid, with_runs_filled
from .data import PanelData
from .line import answer_of, path_of

JOIN = re.compile(r"(?:[\s,;()\[\]{}\"'<>→⇒=|*•–—-]|\b(?:to|then|and|finally|up|down|left|right)\b)*+", re.IGNORECASE)
NAMED = re.compile(r"\b[ne]\d{1,9}\b", re.IGNORECASE)
MOVE = r"(?:\b(?:up|down|left|right|north|south|east|west|[udlr]++)\b|[↑↓←→])(?: ?[x×]? ?\d{1,2}\b(?! ?, ?\d))?"
MOVES = re.compile(
    rf"(?P<start>\d{{1,9}} ?, ?\d{{1,9}}[\s)\]:,;\"']*+)?(?P<moves>{MOVE}(?:(?:[\s,;\"'*>-]|then\b|and\b)*+{MOVE})*+)",
    re.IGNORECASE,
)


def mentions(panel: PanelData, text: str) -> Iterator[Mention]:
    """Yield each list of places or of moves. If none is a whole line, try all the places in the text as one line."""
    tokens = pairs_in(text) if isinstance(panel.board, Grid) else named_places(text)
    for index, (before, after) in enumerate(pairwise(tokens), 1):
        # On a new line after an end, a place that the line cannot go on to begins a remark.
        if before.value in panel.ends and "\n" in after.gap and not is_step(panel, before.value, after.value):
            tokens[index] = after._replace(gap=".")
    found = [line_of(panel, run) for run in runs_of(tokens, JOIN.fullmatch)]
    found = [each for each in found if each.whole or len(each.answer) > 1]
    found += in_moves(panel, text) if isinstance(panel.board, Grid) else ()
    spread = line_of(panel, tokens) if len(tokens) > 2 and not any(each.whole for each in found) else None
    yield from [spread] if spread and spread.whole else found


def in_moves(panel: PanelData, text: str) -> Iterator[Mention]:
    """Yield each run of moves that is a whole line, or is all of the text's first line. Any other is mere prose."""
    for run in MOVES.finditer(text):
        is_all = not re.search(r"\w", text[: run.start()][-99:] + text[run.end() :][:99].partition("\n")[0])
        start = ",".join(re.findall(r"\d+", run["start"] or ""))
        with suppress(PuzzleError):
            line = mention_of(panel, panel.read_answer(f"{start} {' '.join(run['moves'].replace('*', ' ').split())}"))
            # Between two places, "up" or an arrow only leads from one to the next.
            yield from [line] * (is_all or (line.whole and not re.match(r"\W{0,9}(?:to )?\d", text[run.end() :][:20])))


def is_step(panel: PanelData, node: str, other: str) -> bool:
    geometry = panel.geometry
    return any(geometry.names[to] == other for _, to in geometry.steps.get(geometry.spot[node], ()))


def named_places(text: str) -> list[Token]:
    text = LIST_NUMBER.sub("\n", text)
    return [Token(name.lower(), gap) for name, gap in zip(NAMED.findall(text), NAMED.split(text), strict=False)]


def line_of(panel: PanelData, run: Sequence[Token]) -> Mention:
    """Return the line in these places, from either end or by its corners. It is whole if it joins a start to an end."""
    places = tuple(place for place, _ in groupby(token.value for token in run))
    if places[0] not in panel.starts or places[-1] not in panel.ends:
        places = places[::-1] if places[-1] in panel.starts and places[0] in panel.ends else places
    if len(places) > 2:  # "from 0,0 to 8,0" is a remark
        places = with_runs_filled(places, panel.board)
    return mention_of(panel, places)


def mention_of(panel: PanelData, places: Answer) -> Mention:
    if isinstance(path := path_of(panel.geometry, places), Fault):
        return Mention(places, False)
    is_whole = places[0] in panel.starts and places[-1] in panel.ends
    return Mention(answer_of(panel.geometry, path) if is_whole else places, is_whole)


def size(panel: PanelData) -> tuple[int, int]:
    return (panel.board.width, panel.board.height) if isinstance(panel.board, Grid) else (len(panel.geometry.cells), 1)


def rules(panel: PanelData) -> set[str]:
    grid = panel.board if isinstance(panel.board, Grid) else None
    boards = {"symmetry": panel.symmetry, "pillar": grid and grid.pillar, "streets": not grid}
    return {clue.kind for clue in panel.clues} | {name for name, has in boards.items() if has}


QUIZ = Quiz(
    question=questions.question,
    form=questions.form,
    answer=questions.answer_text,
    picture=questions.picture,
    mentions=mentions,
    size=size,
    rules=rules,
)
