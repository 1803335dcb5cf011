"""Self-driving automata: state machines that read their own output, and so make endless streams of bits."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field

from ..options import require_whole
from ..stream import Stream
from .loop import Genome, Space

RESPONSES = ("0", "1", "00", "01", "10", "11")
MAX_STATES = 256
CHUNK = 256


def bits_of(genome: Genome, width: int = 1) -> Iterator[int]:
    """Yield the automaton's endless stream, as numbers of so many bits, with the highest bit first."""
    require_whole("width", width, 1, CHUNK)
    first, *states = genome
    table = [(response.encode(), {48: zero, 49: one}) for response, zero, one in states]
    queue, state, read, given = bytearray(b"%d" % first), 0, 0, 0
    while True:
        while len(queue) - given < width:
            # Each bit adds one or two, so there is always one that has not been read.
            for bit in (unread := queue[read : read + CHUNK]):
                response, follow = table[state]
                queue += response
                state = follow[bit]
            read += len(unread)
        yield int(queue[given : given + width], 2)
        given += width


class Automata(Space):
    """A genome is a first bit and then, for each state, (response, next state on 0, next state on 1).

    A subclass gives the `fitness`, by decoding `bits_of(genome)`.
    """

    kind = "automaton"

    def __init__(self, states: int = 16) -> None:
        require_whole("states", states, 1, MAX_STATES)
        self.states = states

    def random(self, stream: Stream) -> Genome:
        count = self.states
        return (
            stream.below(2),
            *((stream.choice(RESPONSES), stream.below(count), stream.below(count)) for _ in range(count)),
        )

    def mutated(self, genome: Genome, stream: Stream) -> Genome:
        genes = list(genome)
        for _ in range(stream.between(1, 3)):
            at, part = stream.below(len(genes)), stream.below(3)
            fresh = stream.below(self.states) if part else stream.choice(RESPONSES)
            genes[at] = (*genes[at][:part], fresh, *genes[at][part + 1 :]) if at else 1 - genes[0]
        return tuple(genes)

    def _read(self, given: Field) -> Genome:
        return read_automaton(given)


def read_automaton(given: Field) -> Genome:
    first, *states = given.items() or [given]
    if first.value not in (0, 1) or not 1 <= len(states) <= MAX_STATES:
        raise given.expected(f"a first bit, 0 or 1, and then 1 to {MAX_STATES} states")
    genes: list[Any] = [int(first.value)]
    for state in states:
        response, *targets = state.items() if len(state.items()) == 3 else [state]
        if response.value not in RESPONSES:
            raise response.expected('a state such as ["01", 3, 0], whose response is a string of one or two bits')
        for target in targets:
            if not 0 <= target.whole() < len(states):
                raise target.expected(f"a state from 0 to {len(states) - 1}")
        genes.append((response.value, *(target.whole() for target in targets)))
    return tuple(genes)
