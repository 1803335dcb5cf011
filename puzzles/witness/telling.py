"""A panel's clues and facts, in words.

The fact `line` says that an edge is drawn, by either line; and `tip`, that a line starts or ends at a place. On an
edge where a line may stop half-way, `half` at "EDGE NODE" says that the half toward that node is drawn. `start`, where
the player begins, is only ever a move: a drawing has no direction.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..errors import PuzzleError, quote
from ..facts import Fact, joined
from ..puzzle import Answer, Fault
from .clues import USUAL_COLOR, Break, Clue, Negative, Piece, Triangle
from .line import Path, path_of

if TYPE_CHECKING:
    from .panel import Panel

LINE, TIP, HALF, START = "line", "tip", "half", "start"


def clue_text(clue: Clue) -> str:
    color = f"{clue.color} " if not isinstance(clue, Break) and clue.color != USUAL_COLOR.get(clue.kind) else ""
    detail = f" of {clue.count}" if isinstance(clue, Triangle) else ""
    detail += f" {'/'.join(clue.shape)}" if isinstance(clue, Piece | Negative) and clue.shape else ""
    return f"the {color}{clue.kind}{detail} at {clue.at}"


def halves(panel: Panel) -> dict[tuple[int, int], Fact]:
    """By edge and node."""
    geometry, tips = panel._geometry, {*panel._start_spots, *panel._end_spots}
    tips |= {panel._mirror[tip] for tip in tips} if panel._mirror else set()
    pairs = ((edge, node) for edge in sorted(tips) for node in geometry.ends.get(edge, ()))
    return {(edge, node): Fact(HALF, f"{geometry.names[edge]} {geometry.names[node]}") for edge, node in pairs}


def spot_of(panel: Panel, fact: Fact) -> int:
    return panel._geometry.spot[fact.at.partition(" ")[0]]


def along(panel: Panel, path: Path) -> list[Fact]:
    """What a path draws, in order."""
    geometry, parts, drawn = panel._geometry, halves(panel), []
    for before, spot in pairwise([-1, *path]):
        drawn += [Fact(LINE, geometry.names[spot])] * geometry.is_edge(spot)
        drawn += [parts[pair] for pair in ((before, spot), (spot, before)) if pair in parts]
    return drawn


def facts(panel: Panel, answer: Answer) -> list[Fact]:
    geometry, drawing = panel._geometry, panel._drawing(answer)
    assert drawing
    paths = [drawing.path, *([[panel._mirror[spot] for spot in drawing.path]] if panel._mirror else ())]
    tips = [Fact(TIP, at) for at in geometry.places({path[end] for path in paths for end in (0, -1)})]
    return tips + sorted({fact for path in paths for fact in along(panel, path)}, key=lambda f: (spot_of(panel, f), f))


def moves(panel: Panel, value: Any) -> list[Fact]:
    """The line so far, from its start."""
    if not (places := panel._read_answer(value)):
        return []
    geometry = panel._geometry
    if isinstance(path := path_of(geometry, places), Fault):
        raise PuzzleError(str(path))
    if any(before == after for before, after in zip(path, path[2:], strict=False)):
        raise PuzzleError("the line turns straight back on itself")
    return [*[Fact(TIP, places[0])] * (places[0] in panel.starts), Fact(START, places[0]), *along(panel, path)]


def checked(panel: Panel, told: list[Fact]) -> list[Fact]:
    geometry, parts = panel._geometry, set(halves(panel).values())
    for what, at, _ in told:
        placed = at in geometry.spot and (
            what in (TIP, START) or (what == LINE and geometry.is_edge(geometry.spot[at]))
        )
        if not placed and Fact(what, at) not in parts:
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

    verbs = {
        (TIP, True): "starts or ends at",
        (START, True): "starts at",
        (LINE, True): "takes",
        (LINE, False): "avoids",
    }
    verbs |= {(TIP, False): "does not start or end at", (START, False): "does not start at"}
    places = {key: [f.at for f in told if (f.what, f.holds) == key and not obvious(f)] for key in verbs}
    phrases = [f"{verbs[key]} {' '.join(at)}" for key, at in places.items() if at]
    for what, at, holds in told:
        if what == HALF and (holds or not known):
            phrases.append(f"{'runs' if holds else 'does not run'} between {at.replace(' ', ' and ')}")
    return f"the line {joined(phrases)}" if phrases else ""


RULES = {
    "dot": "The line must cover every dot.",
    "break": "The line cannot cross a break.",
    "square": "All squares in a region must have one color.",
    "star": "A star's region must hold exactly one other symbol of its color.",
    "triangle": "The line must run along as many of the cell's edges as it has triangles.",
    "piece": "The pieces in a region must tile it exactly. Only a tilted piece may be turned, and none may be flipped.",
    "negative": "A hollow piece takes its own shape away from the pieces in its region.",
    "eliminator": "A three-armed symbol must cancel exactly one fault in its region.",
}


def rules(panel: Panel) -> list[tuple[str, str]]:
    told = [
        ("Panels", "Draw one line from a round start to an end, never touching itself. It cuts the board into regions.")
    ]
    told += [("Symmetry", "A second line mirrors yours, and the two may not touch.")] * bool(panel.symmetry)
    told += [("Pillars", "Arrows mark a panel whose left and right edges are joined.")] * getattr(
        panel.board, "pillar", False
    )
    kinds = {clue.kind for clue in panel.clues}
    return told + [(f"{kind.title()}s", rule) for kind, rule in RULES.items() if kind in kinds]
