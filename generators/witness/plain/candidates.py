"""The clues that hold for a plain panel's line, in the order in which to keep them. They are made only when needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice

from puzzlesmith.puzzles.witness.clue import Clue

from ..draft import Draft
from ..planter import Setting

ROUND = 10  # in units of a kind's `share`, after which the turns repeat


def candidates(draft: Draft, setting: Setting) -> Iterator[tuple[int, Clue]]:
    """Yield each spot with its clue. The kinds take turns, each as often as its share says."""
    taken = set(draft.supply.holes)
    sources: list[Iterator[tuple[int, Clue]] | None] = [kind.at_random(draft, setting, taken) for kind in setting.kinds]
    turns = turns_of(tuple([kind.share for kind in setting.kinds]))
    for index in islice(cycle(turns), draft.stream.below(len(turns)), None):
        if source := sources[index]:
            if found := next(source, None):
                taken.add(found[0])
                yield found
            else:
                sources[index] = None
                if not any(sources):
                    return


@lru_cache(maxsize=32)
def turns_of(shares: Sequence[float]) -> list[int]:
    """Return the positions of the shares, each as often as it says, and evenly spread."""
    times = [
        ((turn + 0.5) / share, index) for index, share in enumerate(shares) for turn in range(round(ROUND * share))
    ]
    return [index for _, index in sorted(times)]
