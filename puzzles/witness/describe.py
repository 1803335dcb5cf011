"""A panel's clues and facts, in words.

The fact `line` says that an edge is drawn, by either line; and `tip`, that a line starts or ends at a place. On an
edge where a line may stop half-way, `half` at "EDGE NODE" says that the half toward that node is drawn. `start`, where
the player begins, is only ever a move: a drawing has no direction.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..errors import PuzzleError, quote
from ..facts import Fact, joined
from ..puzzle import Answer, Fault
from .boards import Grid
from .clue import Clue, in_rank
from .data import PanelData
from .kinds import BUILT_IN_KINDS
from .line import Path, path_of
from .place_names import unusual_color

LINE, TIP, HALF, START = "line", "tip", "half", "start"


def clue_text(clue: Clue) -> str:
    return f"the {unusual_color(clue)}{clue.kind}{clue.qualifier()} at {clue.at}"


def halves(panel: PanelData) -> dict[tuple[int, int], Fact]:
    """Return the fact of each half edge on which a line may stop, by its edge and node."""
    geometry, tips = panel.geometry, {*panel.start_spots, *panel.end_spots}
    tips |= {panel.mirror[tip] for tip in tips} if panel.mirror else set()
    pairs = ((edge, node) for edge in sorted(tips) for node in geometry.ends.get(edge, ()))
    return {(edge, node): Fact(HALF, f"{geometry.names[edge]} {geometry.names[node]}") for edge, node in pairs}


def spot_of(panel: PanelData, fact: Fact) -> int:
    return panel.geometry.spot[fact.at.partition(" ")[0]]


def along(panel: PanelData, path: Path) -> list[Fact]:
    """Return the facts that a path draws, in order."""
    geometry, parts, drawn = panel.geometry, halves(panel), []
    for before, spot in pairwise([-1, *path]):
        drawn += [Fact(LINE, geometry.names[spot])] * geometry.is_edge(spot)
        drawn += [parts[pair] for pair in ((before, spot), (spot, before)) if pair in parts]
    return drawn


def facts(panel: PanelData, answer: Answer) -> list[Fact]:
    geometry, drawing = panel.geometry, panel.drawing_of(answer)
    assert drawing
    paths = [drawing.path, *([[panel.mirror[spot] for spot in drawing.path]] if panel.mirror else ())]
    tips = [Fact(TIP, at) for at in geometry.places({path[end] for path in paths for end in (0, -1)})]
    return tips + sorted({fact for path in paths for fact in along(panel, path)}, key=lambda f: (spot_of(panel, f), f))


def moves(panel: PanelData, value: Any) -> list[Fact]:
    """Return the facts of a line that is part drawn, in order from its start."""
    if not (places := panel.read_answer(value)):
        return []
    geometry = panel.geometry
    if isinstance(path := path_of(geometry, places), Fault):
        raise PuzzleError(str(path))
    if any(before == after for before, after in zip(path, path[2:], strict=False)):
        raise PuzzleError("the line turns straight back on itself")
    return [*[Fact(TIP, places[0])] * (places[0] in panel.starts), Fact(START, places[0]), *along(panel, path)]


def checked(panel: PanelData, given: list[Fact]) -> list[Fact]:
    geometry, parts = panel.geometry, set(halves(panel).values())
    for what, at, _ in given:
        placed = at in geometry.spot and (
            what in (TIP, START) or (what == LINE and geometry.is_edge(geometry.spot[at]))
        )
        if not placed and Fact(what, at) not in parts:
            raise PuzzleError(f'expected "{LINE}" at an edge or "{TIP}" at a place, not {quote(what)} at {quote(at)}')
    return given


def say(panel: PanelData, given: Sequence[Fact], known: Sequence[Fact]) -> str:
    """Return the facts in words. It leaves out edges that are avoided only because the line cannot branch."""
    geometry = panel.geometry
    drawn = {geometry.spot[fact.at] for fact in (*known, *given) if fact.what == LINE and fact.holds}
    links = Counter(node for edge in drawn for node in geometry.ends[edge])
    links.update(tips[0] for tips in (panel.start_spots, panel.end_spots) if len(tips) == 1)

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
    places = {key: [f.at for f in given if (f.what, f.holds) == key and not obvious(f)] for key in verbs}
    phrases = [f"{verbs[key]} {' '.join(at)}" for key, at in places.items() if at]
    for what, at, holds in given:
        if what == HALF and (holds or not known):
            phrases.append(f"{'runs' if holds else 'does not run'} between {at.replace(' ', ' and ')}")
    return f"the line {joined(phrases)}" if phrases else ""


def rules(panel: PanelData) -> list[tuple[str, str]]:
    texts = [
        ("Panels", "Draw one line from a round start to an end, never touching itself. It cuts the board into regions.")
    ]
    texts += [("Symmetry", "A second line mirrors yours, and the two may not touch.")] * bool(panel.symmetry)
    if isinstance(panel.board, Grid) and panel.board.pillar:
        texts.append(("Pillars", "Arrows mark a panel whose left and right edges are joined."))
    kinds = set(map(type, panel.clues))
    listed = dict.fromkeys([*BUILT_IN_KINDS.values(), *in_rank(kinds)])
    return texts + [(f"{kind.kind.title()}s", kind.rule) for kind in listed if kind in kinds]
