"""A request for riddles, checked as a whole."""

from __future__ import annotations

from dataclasses import dataclass

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle import Layout
from puzzlesmith.puzzles.riddle.catalogue import Theme, built_in, read_themes
from puzzlesmith.puzzles.riddle.data import MAX_SETS
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.riddle.layouts import read_layout

from .clue_choice import has_no_rival
from .options import RiddleOptions

LEVELS = {
    1: ("2x1", "3x1", "4x1", "4x2"),
    2: ("2x2", "cross"),
    3: ("5x1", "3x2", "ring"),
    4: ("6x1", "7x1", "4x2"),
    5: ("12x1", "3x3", "5x2", "star"),
}
PLAIN_KINDS = ("same_pad", "directly_west_of", "directly_north_of", "west_of", "north_of")
# Proving the fewest clues is quick up to here, so a mix of layouts keeps below it.
MAX_PADS_FOR_FEWEST = 9


@dataclass(frozen=True)
class Request:
    """The checked options for riddles.

    `few_directions` allows no more directional clues than the layout needs. `no_lookahead` asks for a riddle
    that can be solved without looking ahead.
    """

    layouts: tuple[Layout, ...]
    sets: int
    kinds: tuple[str, ...]
    few_directions: bool
    fewest: bool
    voice: str
    themes: tuple[Theme, ...]
    room: bool
    no_lookahead: bool


def request_for(options: RiddleOptions) -> Request:
    """Return the options as one request. Raises `RequestError` if they conflict."""
    voice = options.voice
    if options.level is not None and options.level not in LEVELS:
        raise RequestError(f"level: expected 1 to 5, not {options.level}")
    if not 1 <= options.sets <= MAX_SETS:
        raise RequestError(f"sets: expected 1 to {MAX_SETS}, not {options.sets}")
    if options.room and options.sets > 1:
        raise RequestError("room: only a riddle with one set of blocks can have a room")
    mix = [name for each in (2, 3, 4, 5) for name in LEVELS[each]] if options.sets == 1 else ["4x1", "5x1", "6x1"]
    layouts = [
        read_layout(Field(name))
        for name in ([options.layout] if options.layout else LEVELS[options.level] if options.level else mix)
    ]
    if len(layouts[0]) < 2:
        raise RequestError("layout: one pad leaves nothing to work out")
    if options.fewest:
        layouts = [each for each in layouts if len(each) * options.sets <= MAX_PADS_FOR_FEWEST] or layouts[:1]
    themes = read_themes(Field(options.catalogue)) if options.catalogue else ()
    voice = voice or usual_voice(themes, options.sets)
    themes = themes or built_in("everyday" if voice == "everyday" else "carvings")
    # From a level's layouts, those that a small catalogue can fill.
    layouts = [each for each in layouts if not shortage(themes, voice, len(each), options.sets)] or layouts[:1]
    if cause := shortage(themes, voice, len(layouts[0]), options.sets):
        raise RequestError(f"{cause}; ask for less, or bring more blocks with --catalogue")
    chosen = tuple(options.kinds or (PLAIN_KINDS if options.level == 1 else KINDS))
    for kind in (kind for kind in chosen if kind not in KINDS):
        raise RequestError(f"kinds: {kind} is for `generate grid`, and for `generate zebra` with its usual wording")
    if options.kinds and len(layouts) > 1:  # and those on which the kinds can fix an answer
        layouts = [each for each in layouts if can_fix(each, options.sets, chosen)] or layouts[:1]
    few_directions = options.level > 1 if options.level else options.sets == 1
    no_lookahead = options.level == 1 and options.sets == 1 and not (options.layout or options.kinds or options.fewest)
    return Request(
        tuple(layouts), options.sets, chosen, few_directions, options.fewest, voice, themes, options.room, no_lookahead
    )


def can_fix(layout: Layout, sets: int, kinds: tuple[str, ...]) -> bool:
    """Return whether clues of these kinds can fix an answer on the layout. At most two sets are tested."""
    return has_no_rival(layout, min(sets, 2), kinds)


def usual_voice(themes: tuple[Theme, ...], sets: int) -> str:
    """Return the default voice for so many sets, among those that the themes support."""
    blocks = [block for theme in themes for block in theme.blocks]
    can_be_cryptic = not blocks or any(block.epithets for block in blocks)
    can_be_everyday = not blocks or any(block.does for block in blocks)
    if can_be_everyday and (sets > 1 or not can_be_cryptic):
        return "everyday"
    return "cryptic" if can_be_cryptic else "plain"


def shortage(themes: tuple[Theme, ...], voice: str, pads: int, sets: int) -> str:
    """Return why the catalogue cannot fill such a riddle, or "" if it can."""
    if voice == "everyday":
        have = sum(len(theme.blocks) >= pads and bool(theme.blocks[0].does) for theme in themes)
        if have >= sets:
            return ""
        return f"it takes {sets} everyday themes of {pads} blocks, and the catalogue has {have} so large"
    have = sum(bool(block.epithets) or voice == "plain" for theme in themes for block in theme.blocks)
    if have >= pads * sets:
        return ""
    return f"it takes {pads * sets} blocks for the {voice} voice, and the catalogue has {have}"
