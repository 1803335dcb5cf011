"""A genome with the thing that it makes: from a file, from runs of the loop, or drawn for a range map."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field

from ..stream import Stream
from ..workers.pools import in_order
from .caves import STARTS, Caves, Morphs, majority_cave
from .genomes import Saved, load_genomes
from .hulls import Hull
from .loop import FORMAT, Evolved, Genome, Space, evolve
from .rooms import DEFAULT_SIZE, Rooms, build_rooms, random_obstacles
from .sprites import Sprites, transect

SETTINGS = {"sprite": ("size", "sides", "fixed"), "rooms": ("most", "obstacles"), "cave": ("size", "rounds", "seed")}
MAX_TRANSECTS = 200  # in a row, with no sprite worth keeping


class Specimen(NamedTuple):
    """`thing` is a `Sprite`, a `Cave` or a room graph."""

    record: dict[str, Any]
    thing: Any


def specimen(space: Space, genome: Genome) -> Specimen:
    """Return the genome with what it makes. The fitness is that of this one thing, and not a mean over several."""
    if isinstance(space, Hull):
        return specimen(space.space, space.point(genome))
    if isinstance(space, Rooms):
        thing: Any = build_rooms(genome, space._sites[0].mask, most=space.most)
    elif isinstance(space, Caves | Morphs):
        thing = max((space.grow(genome, trial) for trial in range(STARTS)), key=lambda cave: cave.fitness)
    else:
        assert isinstance(space, Sprites)
        thing = space.grow(genome)
    fitness = thing.graph["fitness"] if isinstance(space, Rooms) else thing.fitness
    return Specimen({"format": FORMAT, **space._record(genome), "fitness": round(fitness, 3)}, thing)


def rescored(found: Specimen, backend: str) -> Specimen:
    space = Sprites(**found.record["settings"], backend=backend)
    return found._replace(record=found.record | {"fitness": space.fitness(found.thing.rule)})


def subject_of(saved: Saved) -> str:
    with saved.blamed():
        kind = saved.record["kind"].word([*SETTINGS, Morphs.kind])
    return "cave" if kind == Morphs.kind else kind


def restored(saved: Saved, subject: str, changes: Mapping[str, Any]) -> Specimen:
    """Return a saved genome's specimen, with the settings that it was saved with, but for these changes."""
    with saved.blamed():
        stated = saved.record["settings"] if saved.record["settings"].present else Field({})
        stated.only(SETTINGS[subject])
        settings = {key: stated[key].value for key in SETTINGS[subject] if stated[key].present}
        for key in {"fixed", "obstacles"} & settings.keys():
            stated[key].items()  # rows, and never the name of another file
        settings |= {key: value for key, value in changes.items() if value is not None}
        try:
            space = space_for(subject, saved.record["kind"].name("") == Morphs.kind, settings)
        except RequestError as error:
            raise PuzzleError(str(error)) from None
    return specimen(space, saved.genome(space))


def space_for(subject: str, morph: bool, settings: dict[str, Any]) -> Space:
    if subject == "rooms":
        return Rooms([settings.pop("obstacles") if "obstacles" in settings else random_obstacles(0)], **settings)
    return Sprites(**settings) if subject == "sprite" else Morphs(Caves(**settings)) if morph else Caves(**settings)


def seed_of(seed: int, index: int) -> int:
    return Stream("run", seed, index).below(10**15)


def evolved(
    spaces: Sequence[Space], seed: int, jobs: int, advance: Callable[[], None], **how: Any
) -> Iterator[Specimen]:
    """Yield the best specimen of one run in each space.

    The jobs share the runs, or the population of a lone run, whose generations then count.
    """
    if len(spaces) == 1:
        found = evolve(spaces[0], seed=seed_of(seed, 0), jobs=jobs, progress=lambda _: advance(), **how)
        yield specimen(spaces[0], found.genome)
        return
    for space, found in zip(spaces, in_order(partial(run, seed, how), enumerate(spaces), jobs), strict=True):
        advance()
        yield specimen(space, found.genome)


def run(seed: int, how: dict[str, Any], task: tuple[int, Space]) -> Evolved:
    return evolve(task[1], seed=seed_of(seed, task[0]), **how)


def along_transects(space: Sprites, first: Genome, last: Genome, count: int, seed: int) -> Iterator[Specimen]:
    """Yield specimens between two rules. Most are worthless, so each must have a tenth of the poorer end's fitness."""
    least, seen, barren = max(min(space.scores([first, last])) / 10, 1), {first, last}, 0
    for index in range(count * MAX_TRANSECTS):
        rules = [rule for rule in transect(first, last, seed=seed_of(seed, index)) if rule not in seen]
        barren += 1
        for rule, fitness in zip(rules, space.scores(rules), strict=True):
            if fitness >= least:
                seen.add(rule)
                barren = 0
                yield specimen(space, rule)
                if len(seen) == count + 2:
                    return
        if barren == MAX_TRANSECTS:
            break
    raise RequestError(f"found only {len(seen) - 2} good sprites between those rules, of the {count} asked for")


@cache
def bank_of(kind: str) -> list[Genome]:
    return load_genomes("bank", space_for(kind, False, {}))


def drawn(subject: str, draw: str, size: Any, seed: int, index: int) -> Any:
    """Return a thing from one of the quick ways to make them, for a range map."""
    stream, own, sized = Stream("draw", seed, index), seed_of(seed, index), {"size": size} if size else {}
    if draw == "majority":
        return majority_cave(**sized, seed=own)
    settings = {"obstacles": random_obstacles(own, size or DEFAULT_SIZE)} if subject == "rooms" else sized
    space = space_for(subject, False, settings | ({"seed": own} if subject == "cave" else {}))
    if draw == "transect":
        assert isinstance(space, Sprites)
        for _ in range(MAX_TRANSECTS):
            rules = list(transect(stream.choice(bank_of(subject)), stream.choice(bank_of(subject)), seed=own))
            if living := [rule for rule, fitness in zip(rules, space.scores(rules), strict=True) if fitness]:
                return space.grow(stream.choice(living))
        raise RequestError("size: no sprite of the bank's transects fits such an arena")
    if draw == "evolved":
        side = 100 if subject == "sprite" else 20
        return specimen(space, evolve(space, seed=own, generations=side, population=side).genome).thing
    space = Hull(space, bank_of(subject)) if draw == "hull" else space
    return specimen(space, stream.choice(bank_of(subject)) if draw == "bank" else space.random(stream)).thing
