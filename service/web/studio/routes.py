"""The studio's routes, by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..bodies import HintSettings, Settings
from ..operations import Operation, Reply
from . import editing, forms, packs, playing

ABOUT_A_PUZZLE: dict[str, Operation[Any]] = {
    "read": Operation(editing.reading, Settings, {}),
    "clue": Operation(editing.hearing, editing.ClueSettings, {}),
    "answers": Operation(editing.exploring, Settings, {}),
    "effort": Operation(editing.weighing, Settings, {}),
    "advice": Operation(playing.advising, HintSettings, {}),
}
WITH_A_BODY: dict[str, Callable[[bytes], Reply]] = {
    "open": playing.opening,
    "copies": playing.copying,
    "pictures": packs.drawing,
    "audit": packs.auditing,
    "export": packs.exporting,
    "table": forms.table,
    "samples": forms.samples,
}
