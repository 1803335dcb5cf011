"""A riddle's facts, each that a block is or is not on a pad, in words and as a table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import PuzzleError, printable, quote
from ..facts import Fact, Overlay, joined
from ..parsing.fields import Field, suggestion
from ..puzzle import Answer
from ..render.text_width import shortened, width_of
from .clues import name_key, pad_name
from .data import RiddleData, read_sets
from .floor_plan import plan_of
from .riddle import Riddle
from .sentences import plain_name
from .signs import legend_of, signs_of
from .svg import GOLD, INK, MARGIN, MORTAR, SAND, WIDTH, Sheet, framed
from .terminal import wrapped

BLANKS = ("", "?", "_", "-", ".")


def facts(riddle: Riddle, answer: Answer) -> list[Fact]:
    return [Fact(name, pad_name(pad)) for names in answer for pad, name in enumerate(names)]


def moves(riddle: Riddle, value: Any) -> list[Fact]:
    """Return the facts of a part-done answer. An empty pad is "?" or null, or is left off the end of its set."""
    if isinstance(value, str):
        value = [row.split(",") for row in value.replace("\n", ";").split(";")]
    made = []
    for names in read_sets(Field(value)):
        for pad, typed in enumerate(names):
            if typed not in BLANKS:
                if (name := riddle.spelling.get(name_key(typed))) not in riddle.set_index:
                    raise PuzzleError(f"unknown block {quote(typed)}; {suggestion(typed, list(riddle.set_index)[:60])}")
                if pad >= len(riddle.layout):
                    raise PuzzleError(f"{quote(typed)} would be on pad {pad + 1}, and there are {len(riddle.layout)}")
                made.append(Fact(name or "", pad_name(pad)))
    return made


def checked(riddle: Riddle, given: list[Fact]) -> list[Fact]:
    for what, at, _ in given:
        if what not in riddle.set_index or at not in riddle.pad_index:
            blocks, pads = ", ".join(riddle.set_index), len(riddle.pad_index)
            raise PuzzleError(
                f'expected a block ({blocks}) at a pad from "#1" to "#{pads}", not {quote(what)} at {quote(at)}'
            )
    return given


def say(riddle: Riddle, given: Sequence[Fact], known: Sequence[Fact]) -> str:
    """Return the facts in words. It leaves out that a placed block is nowhere else, and has its pad to itself."""
    placed = {fact.what: fact.at for fact in (*known, *given) if fact.holds}
    taken = {(riddle.set_index[name], pad) for name, pad in placed.items()}
    barred: dict[str, list[str]] = {}
    for name, pad, holds in given:
        if not holds and not (known and (name in placed or (riddle.set_index[name], pad) in taken)):
            barred.setdefault(name, []).append(pad[1:])
    who = {name: block.who for name, block in riddle.people.items()} or {
        name: plain_name(name) for name in riddle.set_index
    }
    is_at, is_not_at = ("lives in house", "does not live in house") if riddle.people else ("is on pad", "is not on pad")
    phrases = [f"{who[name]} {is_at} {pad[1:]}" for name, pad, holds in given if holds]
    phrases += [f"{who[name]} {is_not_at} {joined(sorted(pads, key=int), 'or')}" for name, pads in barred.items()]
    return "; ".join(phrases)


def clue_lines(riddle: RiddleData, overlay: Overlay) -> list[tuple[str, bool]]:
    """Return what the player reads, and whether it states a named clue."""
    lines = zip(riddle.printed_clues(), riddle.printed_positions(), strict=True)
    return [(text, not set(own).isdisjoint(overlay.clues)) for text, own in lines]


def text(riddle: Riddle, overlay: Overlay, color: bool) -> str:
    signs, wide = signs_of(overlay), max(len(printable(name)) for name in riddle.set_index)
    lines = [" " * wide + "".join(pad[1:].rjust(3) for pad in riddle.pad_index)] if signs else []
    for name in riddle.set_index if signs else ():
        cells = (signs.get(frozenset((name, pad)), (" ", False)) for pad in riddle.pad_index)
        row = "".join(f"\x1b[1;33m{sign:>3}\x1b[0m" if color and new else f"{sign:>3}" for sign, new in cells)
        lines.append(f"{printable(name).ljust(wide)}{row}".rstrip())
    lines += filter(None, ["   ".join(legend_of(overlay, "there", "not there"))])
    numbered = enumerate(clue_lines(riddle, overlay)[: len(riddle.inscriptions)], 1)
    return "\n".join([*lines, *(wrapped(line, f"» {number}. ") for number, (line, named) in numbered if named)])


def picture(riddle: Riddle, overlay: Overlay) -> str:
    sheet, signs = Sheet(), signs_of(overlay)
    sheet.plan(plan_of(riddle, None)._replace(blocks={}), 40)
    if signs:
        names = {name: shortened(printable(name), 180, 13) for name in riddle.set_index}
        wide = max(width_of(name, 13) for name in names.values()) + 14
        side = min(28, (WIDTH - 2 * MARGIN - wide) / len(riddle.layout))
        left = (WIDTH - wide - side * len(riddle.layout)) / 2 + wide
        for pad in range(len(riddle.layout)):
            sheet.words(left + (pad + 0.5) * side, sheet.y + 8, str(pad + 1), SAND, min(13, side * 0.7), "middle")
        sheet.y += 15
        for own in riddle.blocks:
            for name in own:
                sheet.words(left - 10, sheet.y + 16, names[name], SAND, 13, "end")
                for pad in range(len(riddle.layout)):
                    sign, new = signs.get(frozenset((name, pad_name(pad))), ("", False))
                    sheet.box(left + pad * side + 1, sheet.y + 1, side - 2, 22, GOLD if new else MORTAR, 4)
                    sheet.words(left + (pad + 0.5) * side, sheet.y + 17, sign, INK if new else SAND, 15, "middle")
                sheet.y += 24
            sheet.y += 8
        if overlay.argument:
            sheet.words(
                WIDTH / 2, sheet.y + 6, "; ".join(legend_of(overlay, "there", "not there")[-2:]), SAND, 12, "middle"
            )
            sheet.y += 14
        sheet.y += 6
    lines = clue_lines(riddle, overlay)
    shown = [(n, line, named) for n, (line, named) in enumerate(lines, 1) if named or len(lines) <= 12]
    marked = [index for index, (*_, named) in enumerate(shown) if named]
    sheet.paragraphs([(f"{'» ' * named}{n}.", line) for n, line, named in shown], INK, SAND, marked)
    return framed(riddle, sheet)


def rules(riddle: Riddle) -> list[tuple[str, str]]:
    return [("Riddles", "Put one block of each set on each numbered pad, so that every inscription is true.")]
