"""Picking a riddle's blocks, and writing its inscriptions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.riddle import Clue, Inscription, Layout
from puzzlesmith.puzzles.riddle.catalogue import Block, Theme
from puzzlesmith.puzzles.riddle.clues import in_order
from puzzlesmith.puzzles.riddle.sentences import Speaker, everyday_speaker, plain_name

from ..stream import Stream

TRIES = 200


def pick_blocks(themes: Sequence[Theme], voice: str, pads: int, sets: int, stream: Stream) -> list[list[Block]]:
    """Return `sets` random sets of `pads` blocks.

    An everyday set is one theme. Carvings come from a few themes, and each must have an epithet of its own.
    """
    if voice == "everyday":
        usable = [theme for theme in themes if len(theme.blocks) >= pads and theme.blocks[0].does]
        # People are easier to talk about by name, so a theme of names comes first.
        ordered = sorted(stream.shuffled(usable), key=lambda theme: theme.blocks[0].who != theme.blocks[0].name)
        return [stream.shuffled(theme.blocks)[:pads] for theme in ordered[:sets]]
    for _ in range(TRIES):
        pool: list[Block] = []
        wanted = pads * sets + (stream.below(2 * pads) if sets == 1 else 0)
        for theme in stream.shuffled(themes):
            if len(pool) < wanted:
                blocks = stream.shuffled(block for block in theme.blocks if block.epithets or voice == "plain")
                enough = sum(len(each.blocks) >= pads for each in themes) >= sets
                if sets == 1 or not enough:
                    pool += blocks
                elif len(blocks) >= pads:
                    pool += blocks[:pads]
        present = (stream.shuffled(pool) if sets == 1 else pool)[: pads * sets]
        if len(present) == pads * sets and (voice == "plain" or all(each.epithets_among(present) for each in present)):
            return [present[first : first + pads] for first in range(0, pads * sets, pads)]
    raise RequestError(
        f"catalogue: in {TRIES} draws of {pads * sets} blocks, some block always had no epithet that fits it alone;"
        " give the blocks more traits of their own, or use --voice plain"
    )


def speaker_for(layout: Layout, voice: str, present: Sequence[Block]) -> Speaker:
    """Return the `Speaker` that words clues about these blocks in this voice."""
    if voice == "everyday":
        return everyday_speaker(layout, {block.name: block for block in present})
    names = {b.name: b.epithets_among(present) if voice == "cryptic" else [plain_name(b.name)] for b in present}
    return Speaker(layout, voice, names)


def inscribe(clues: Sequence[Clue], speaker: Speaker, voice: str, stream: Stream) -> tuple[Inscription, ...]:
    """Return the clues as inscriptions, and check that each can be read in only one way.

    Clues about one block join in a verse, except in everyday wording. The first clue stays first.
    """
    subjects = [speaker.subjects(clue) for clue in clues]
    left, inscriptions = [*range(len(clues))][:1] + stream.shuffled(range(1, len(clues))), []
    while left:
        shared = Counter(subject for position in left for subject in subjects[position])
        options = stream.shuffled(subjects[left[0]])
        # "Ada drinks tea" reads better than "The person who drinks tea is Ada".
        everyday = voice == "everyday"
        subject = min(options, key=lambda each: speaker.names[each] != [each] if everyday else -shared[each])
        size = 1 if everyday else stream.choice((1, 2, 2, 3))
        joined = [position for position in left if subject in subjects[position]][:size]
        text = speaker.verse(subject, [clues[position] for position in joined], stream.choice)
        if speaker.parse(text) != {tuple(in_order(clues[position]) for position in joined)}:
            raise RequestError(f'catalogue: its wording lets "{text}" be read in two ways')
        inscriptions.append(Inscription(text, tuple(joined)))
        left = [position for position in left if position not in joined]
    return tuple(inscriptions)
