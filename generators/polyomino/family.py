"""Number puzzles, as the common code that makes packs sees them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from puzzlesmith.puzzles.fields import Field

from ..family import Family, Maker
from ..grading import DIFFICULTY
from ..options import Option, read_size
from ..stream import Stream
from .request import read_numbers, read_pieces_option, request_for


def plan(difficulty: str | None = None, **options: Any) -> Maker:
    from .making import make_number_puzzle  # it imports the solver

    return partial(make_number_puzzle, request_for(**options), difficulty)


def vary(options: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
    """No narrow range of numbers and no large pieces, which would be slow to prove."""
    return {
        "pieces": stream.choice(("2-3", "2-4", "3-4", "3-5", "4-5", "5-6")),
        "numbers": stream.choice(("0-9", "1-6", "1-9", "2-9", "5-20", "1-30")),
    }


FAMILY = Family(
    options=(
        Option("size", read_size, "Cells across and down. Default: 6x6.", "WxH"),
        Option(
            "pieces",
            read_pieces_option,
            'How many (8), their sizes (3-5), a set (pentominoes), or the pieces ("2*L4 T5 XX/X."). Default: 4-5.',
            "PIECES",
        ),
        Option("numbers", read_numbers, "The least and the greatest number. Default: 1-9.", "LOW-HIGH"),
        Option("at_bound", Field.flag, "The best score is the grouping bound. Greedy play usually wins these."),
        Option("naive", Field.flag, "Random numbers, for comparison. The best placement usually leaves a piece out."),
        Option("turn", Field.flag, "Whether pieces may be turned.", on=True),
        Option("flip", Field.flag, "Whether pieces may be flipped.", on=True),
        DIFFICULTY,
    ),
    plan=plan,
    vary=vary,
    cost=lambda puzzle: 15 + len(puzzle._numbers) ** 3 / 300,
    metrics=f"{__package__}.metrics:METRICS",
    repairs=f"{__package__}.mending:repairs",
    claims=f"{__package__}.certifying:false_claims",
)
