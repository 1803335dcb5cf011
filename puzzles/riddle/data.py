"""A riddle's fields, and its plain checker. The pictures and the fingerprint are built on this."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from ..errors import PuzzleError, quote
from ..parsing.fields import Field, suggestion
from ..puzzle import Answer, Fault, Puzzle, Tick, no_limit
from .catalogue import Block, catalogue_of
from .clues import MAX_NAME, Clue, Inscription, name_key, natural_key, pad_name
from .kinds import KINDS
from .layouts import Layout, layout_json, read_layout
from .room import Room
from .sentences import everyday_speaker, plain_speaker

MAX_SETS = 24
MAX_CLUES = 5000


@dataclass(frozen=True)
class RiddleData(Puzzle):
    """See `Riddle`."""

    family: ClassVar[str] = "riddle"
    has_independent_clues: ClassVar[bool] = True
    is_grid: ClassVar[bool] = False

    layout: Layout
    blocks: tuple[tuple[str, ...], ...]
    clues: tuple[Clue, ...] = ()
    inscriptions: tuple[Inscription, ...] = ()
    room: Room | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "layout", read_layout(Field(self.layout, "layout")))
        object.__setattr__(self, "blocks", read_sets(Field(self.blocks, "blocks")))
        self._check_blocks()
        if len(clues := tuple(self.clues)) > MAX_CLUES:
            raise PuzzleError(f"{len(clues):,} is over the limit of {MAX_CLUES:,}", "clues")
        object.__setattr__(self, "clues", tuple(self._resolved(clue, index) for index, clue in enumerate(clues)))
        object.__setattr__(self, "inscriptions", tuple(self.inscriptions))
        for index, inscription in enumerate(self.inscriptions):
            if not all(0 <= position < len(clues) for position in inscription.clues):
                raise PuzzleError(f"expected positions of clues, below {len(clues)}", f"inscriptions[{index}].clues")
        if self.room:
            self.room.require_fit(self.layout, self.blocks)
        super().__post_init__()

    def _check_blocks(self) -> None:
        if not 1 <= len(self.blocks) <= MAX_SETS:
            raise PuzzleError(f"a riddle has 1 to {MAX_SETS} sets of blocks, not {len(self.blocks)}", "blocks")
        seen = set()
        for index, names in enumerate(self.blocks):
            field = f"blocks[{index}]"
            if len(names) != len(self.layout):
                raise PuzzleError(
                    f"this set has {len(names)} blocks, but the layout has {len(self.layout)} pads", field
                )
            for name in names:
                if not 0 < len(name) <= MAX_NAME or re.fullmatch(r"#\s*\d+", name):
                    raise PuzzleError(
                        f"a block's name has 1 to {MAX_NAME} characters and is no pad's: {quote(name)}", field
                    )
                if name_key(name) in seen:
                    raise PuzzleError(f"the block {quote(name)} is repeated; each needs a name of its own", field)
                seen.add(name_key(name))

    @cached_property
    def pad_index(self) -> dict[str, int]:
        return {pad_name(pad): pad for pad in range(len(self.layout))}

    @cached_property
    def set_index(self) -> dict[str, int]:
        return {name: index for index, names in enumerate(self.blocks) for name in names}

    @cached_property
    def spelling(self) -> dict[str, str]:
        return {name_key(name): name for name in (*self.set_index, *self.pad_index)}

    def _resolved(self, clue: Clue, index: int) -> Clue:
        """Return the clue with its operands spelled as the blocks are."""
        if not isinstance(clue, Clue):
            raise PuzzleError(f"expected a Clue, not {quote(clue)}", f"clues[{index}]")
        self._check_kind(clue, f"clues[{index}]")
        if all(operand in self.set_index or operand in self.pad_index for operand in clue.of):
            return clue
        for operand in clue.of:
            if name_key(operand) not in self.spelling:
                cause = f"unknown block {quote(operand)}; {suggestion(operand, list(self.set_index)[:60])}"
                if re.fullmatch(r"#?\d+", operand):
                    cause = f'unknown pad {quote(operand)}; the pads are "#1" to "#{len(self.layout)}"'
                raise PuzzleError(cause, f"clues[{index}]")
        return replace(clue, of=tuple(self.spelling[name_key(operand)] for operand in clue.of))

    def _check_kind(self, clue: Clue, field: str) -> None:
        if clue.needs_grid:
            raise PuzzleError(f'this {clue.kind} clue is for a logic grid, whose record has "categories"', field)

    def record_fields(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "layout": layout_json(self.layout),
            "blocks": [list(names) for names in self.blocks],
            "clues": [clue.to_json() for clue in self.clues],
        }
        if self.inscriptions:
            record["inscriptions"] = [{"text": each.text, "clues": list(each.clues)} for each in self.inscriptions]
        if room := self.room:
            record["room"] = {
                "rows": list(room.rows),
                "starts": {name: list(at) for name, at in room.starts},
                "pushes": [{"block": p.block, "direction": p.direction, "steps": p.steps} for p in room.pushes],
            }
        return record

    def read_answer(self, value: Any) -> Answer:
        sets = read_sets(Field(value))
        return tuple(tuple(self.spelling.get(name_key(name), name) for name in names) for names in sets)

    def answer_text(self, answer: Answer) -> str:
        return "; ".join(", ".join(names) for names in answer)

    def clue_count(self) -> int:
        return len(self.clues)

    def clue_texts(self) -> list[str]:
        return self._sentences

    @cached_property
    def _sentences(self) -> list[str]:
        speaker = (
            everyday_speaker(self.layout, self.people) if self.people else plain_speaker(self.layout, self.set_index)
        )
        return list(map(speaker.sentence, self.clues))

    @cached_property
    def people(self) -> dict[str, Block]:
        """Each block's everyday phrases, if the inscriptions speak of people in houses; and otherwise nothing."""
        if not any(re.search(r"\b(?:lives?|house|person)\b", each.text) for each in self.inscriptions):
            return {}
        known = {name_key(block.name): block for block in catalogue_of(self.set_index, self.extras) if block.does}
        found = {name: known[key] for name in self.set_index if (key := name_key(name)) in known}
        return found if len(found) == len(self.set_index) else {}

    def has_own_words(self) -> bool:
        return bool(self.inscriptions)

    def printed_positions(self) -> list[tuple[int, ...]]:
        """Return, for each of `printed_clues`, the positions of the clues that it states."""
        stated = [each.clues for each in self.inscriptions]
        return stated + [(position,) for position in sorted(set(range(len(self.clues))).difference(*stated))]

    def printed_clues(self) -> list[str]:
        """Return what the player is shown: the inscriptions, and plain words for any clue that they leave out."""
        rest = self.printed_positions()[len(self.inscriptions) :]
        return [each.text for each in self.inscriptions] + [self.clue_texts()[position] for (position,) in rest]

    def printed_numbers(self) -> list[int]:
        """Return, for each clue, the number from 1 of the first of `printed_clues` that states it."""
        lines = list(enumerate(self.printed_positions(), 1))
        numbers = {position: number for number, positions in reversed(lines) for position in positions}
        return [numbers[position] for position in range(len(self.clues))]

    def _placement_faults(self, answer: Answer) -> Iterator[Fault]:
        """Yield a fault unless the answer lists each set in order, with each of its blocks once."""
        if len(answer) != len(self.blocks):
            yield Fault("sets-count", (), f"the answer lists {len(answer)} sets, not {len(self.blocks)}")
            return
        for names, given in zip(self.blocks, answer, strict=True):
            if len(given) != len(names) or set(given) != set(names):
                if extra := Counter(given) - Counter(names):
                    yield Fault("block-extra", tuple(extra), "this is repeated, or is no block of its set")
                if absent := Counter(names) - Counter(given):
                    yield Fault("block-unplaced", tuple(absent), "this block is on no pad")

    def false_clues(self, placement: Answer) -> list[int]:
        layout = self.layout
        point = {
            name: at for names in (*placement, self.pad_index) for name, at in zip(names, layout.points, strict=True)
        }
        holds = (KINDS[clue.kind].holds(layout, *map(point.__getitem__, clue.of)) for clue in self.clues)
        return [position for position, does in enumerate(holds) if not does]

    def find_faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        if faults := list(self._placement_faults(answer)):
            return faults
        broken = [position for position in self.false_clues(answer) if position not in without]
        texts = self.clue_texts() if broken else []
        return [
            Fault("clue-false", self.clues[i].operands, f"{self.clue_label(i)} does not hold: {texts[i]}")
            for i in broken
        ]

    def solution_faults(self, tick: Tick = no_limit) -> list[Fault] | None:
        """Return the faults of the record's solution and of its room's pushes.

        The pushes must end in the solution or, if there is none, in any answer that fits the clues.
        """
        faults = super().solution_faults(tick)
        if not (self.room and self.room.pushes):
            return faults
        end = (self.room.replay(),)
        arrives = end == self.solution if self.solution else None not in end[0] and not self.false_clues(end)
        miss = [] if arrives else [Fault("pushes-miss", (), "the room's pushes do not end in the solution")]
        return [*(faults or ()), *miss]

    def keeping_clues(self, positions: Sequence[int]) -> Self:
        """Return the riddle with only these clues. An inscription stays if all of its clues do."""
        now_at = {old: new for new, old in enumerate(positions)}
        whole = (each for each in self.inscriptions if now_at.keys() >= set(each.clues))
        inscriptions = tuple(Inscription(each.text, tuple(map(now_at.__getitem__, each.clues))) for each in whole)
        return self.with_changes(clues=tuple(self.clues[position] for position in positions), inscriptions=inscriptions)

    def adding_clues(self, clues: Sequence[Clue]) -> Self:
        return self.with_changes(clues=(*self.clues, *clues))

    def blamed_clues(self, answer: Answer, without: Collection[int], tick: Tick) -> list[int]:
        return [position for position in self.false_clues(answer) if position not in without]

    def without_spoilers(self) -> Self:
        """Return a copy with its blocks sorted, since a setter may have listed them in the order of their pads."""
        room = self.room and Room(self.room.rows, tuple(sorted(self.room.starts)))
        return self.with_changes(
            blocks=[sorted(names, key=natural_key) for names in self.blocks], room=room, solution=None
        )

    def stated_answer(self) -> Answer | None:
        if self.solution is None and self.room and self.room.pushes and None not in (end := self.room.replay()):
            return (end,)
        return self.solution


def read_sets(field: Field) -> tuple[tuple[str, ...], ...]:
    """Return the sets of names in lists, in one list, or in text such as "frog, owl; tea, milk"."""
    if isinstance(field.value, str):
        rows = [row for row in re.split(r"[;\n]", field.value) if row.strip()]
        return tuple(tuple(name.strip() for name in row.strip(" ,").split(",")) for row in rows)
    items = field.items()
    sets = [field] if items and not any(isinstance(item.value, list | tuple) for item in items) else items
    return tuple(tuple(name.label().strip() for name in names.items()) for names in sets)
