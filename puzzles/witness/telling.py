"""A panel's clues and facts, in words.

The fact `line` says that an edge is drawn, by either line; and `tip`, that a line starts or ends at a place.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import PuzzleError, quote
from ..facts import Fact, joined
from ..puzzle import Answer, Fault
from .clues import USUAL_COLOR, Break, Clue, Negative, Piece, Triangle
from .line import path_of, read_line

if TYPE_CHECKING:
    from .panel import Panel

LINE, TIP = "line", "tip"


def clue_text(clue: Clue) -> str:
    color = f"{clue.color} " if not isinstance(clue, Break) and clue.color != USUAL_COLOR.get(clue.kind) else ""
    detail = f" of {clue.count}" if isinstance(clue, Triangle) else ""
    detail += f" {'/'.join(clue.shape)}" if isinstance(clue, Piece | Negative) and clue.shape else ""
    return f"the {color}{clue.kind}{detail} at {clue.at}"


def facts(panel: Panel, answer: Answer) -> list[Fact]:
    geometry, drawing = panel._geometry, panel._drawing(answer)
    assert drawing
    tips = {drawing.path[0], drawing.path[-1]}
    tips |= {panel._mirror[tip] for tip in tips} if panel._mirror else set()
    edges = filter(geometry.is_edge, drawing.covered)
    return [Fact(TIP, at) for at in geometry.places(tips)] + [Fact(LINE, at) for at in geometry.places(edges)]


def moves(panel: Panel, value: Any) -> list[Fact]:
    """The line so far, from its start."""
    if not (places := read_line(value)):
        return []
    geometry = panel._geometry
    if isinstance(path := path_of(geometry, places), Fault):
        raise PuzzleError(str(path))
    if any(before == after for before, after in zip(path, path[2:], strict=False)):
        raise PuzzleError("the line turns straight back on itself")
    return [Fact(TIP, places[0]), *(Fact(LINE, geometry.names[spot]) for spot in path if geometry.is_edge(spot))]


def checked(panel: Panel, told: list[Fact]) -> list[Fact]:
    geometry = panel._geometry
    for what, at, _ in told:
        if not (at in geometry.spot and (what == TIP or (what == LINE and geometry.is_edge(geometry.spot[at])))):
            raise PuzzleError(f'expected "{LINE}" at an edge or "{TIP}" at a place, not {quote(what)} at {quote(at)}')
    return told


def say(panel: Panel, told: Sequence[Fact], known: Sequence[Fact]) -> str:
    """That the line does not branch goes without saying."""
    geometry = panel._geometry
    drawn = {geometry.spot[fact.at] for fact in (*known, *told) if fact.what == LINE and fact.holds}
    links = Counter(node for edge in drawn for node in geometry.ends[edge])
    links.update(tips[0] for tips in (panel._start_spots, panel._end_spots) if len(tips) == 1)

    def obvious(fact: Fact) -> bool:
        closed = fact.what == LINE and any(links[node] > 1 for node in geometry.ends[geometry.spot[fact.at]])
        return closed and not fact.holds and bool(known)

    verbs = {(TIP, True): "starts or ends at", (LINE, True): "takes", (LINE, False): "avoids"}
    verbs[TIP, False] = "does not start or end at"
    places = {key: [f.at for f in told if (f.what, f.holds) == key and not obvious(f)] for key in verbs}
    phrases = [f"{verbs[key]} {' '.join(at)}" for key, at in places.items() if at]
    return f"the line {joined(phrases)}" if phrases else ""
