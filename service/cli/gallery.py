"""Writing what `evolve` makes, in the form that each file's ending asks for."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property

from puzzlesmith.generators.evolution import rasters, room_pictures
from puzzlesmith.generators.evolution.palettes import PALETTES, palette_named
from puzzlesmith.generators.evolution.specimens import Specimen
from puzzlesmith.generators.stream import fresh_seed
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.formats.graphml import graphml
from puzzlesmith.puzzles.render.sheets import svg_grid

from .console import UsageError, plural, say
from .output import Output, ending_of, unused_names, write_all

GENOMES = (".json", ".jsonl")
ENDINGS = {"sprite": (".png",), "rooms": (".png", ".svg", ".graphml", ".txt"), "cave": (".png", ".txt")}
SCALES = {"sprite": 1, "rooms": 2, "cave": 6}


class Gallery:
    """Where `evolve` writes: by default under packs/, unless it is only `scoring`. Names are checked at once."""

    def __init__(
        self,
        kind: str,
        names: list[str] | None,
        as_json: bool,
        force: bool,
        seed: int | None,
        scale: int | None,
        palette: str | None = None,
        *,
        reads: Sequence[object],
        scoring: bool = False,
        has_genomes: bool = True,
    ) -> None:

        self.kind, self.force, self.given_seed, self.scale = kind, force, seed, scale or SCALES[kind]
        self.as_json, self.names = as_json or "-" in (names or ()), [name for name in names or () if name != "-"]
        self.unasked = () if self.names or self.as_json or scoring else (".png", *GENOMES[1:] * has_genomes)
        self.palettes = list(map(palette_named, [palette] if palette else PALETTES))
        endings = ENDINGS[kind] + GENOMES * has_genomes
        for name in self.names:
            if ending_of(name) not in endings:
                raise UsageError(f"{name}: end the name with one of {', '.join(endings)}")
            Output(name, force, reads)

    @cached_property
    def seed(self) -> int:
        """The seed. One that is chosen at random is reported when it is first used."""
        if self.given_seed is None:
            self.given_seed = fresh_seed()
            say(f"seed: {self.given_seed}")
        return self.given_seed

    def show(self, found: Sequence[Specimen]) -> None:
        stem = "-".join(str(each) for each in (self.kind, self.given_seed) if each is not None)
        names = self.names or (unused_names(stem, self.unasked, self.force) if self.unasked else [])
        with Output("-", False) as out:
            for each in found if self.as_json or not self.names else ():
                genome = f"{each.record['genome']}  " if self.kind == "sprite" else ""
                out.write(json.dumps(each.record) if self.as_json else f"{genome}fitness {each.record['fitness']:,}")
        try:
            write_all({name: self.written(found, ending_of(name)) for name in names}, self.force)
        except (OSError, RequestError, UsageError):
            if any(ending_of(name) in GENOMES for name in names):  # they may have taken hours to evolve
                (spare,) = unused_names(stem, GENOMES[1:], False)
                write_all({spare: self.written(found, GENOMES[1])}, False)
                say(f"note: none of the files was written, but the genomes are kept in {spare}")
            raise
        if self.unasked:
            print(f"Wrote {' and '.join(names)}")
        if (worthless := sum(not each.record["fitness"] for each in found)) and names:
            say(f"note: {plural(worthless, 'result')} with a fitness of 0; try another size, or more generations")

    def written(self, found: Sequence[Specimen], ending: str) -> bytes:

        things = [each.thing for each in found]
        if ending in GENOMES:
            lines = [json.dumps(each.record) for each in found]
            return (
                "\n".join(lines) if ending == ".jsonl" or len(lines) == 1 else "[{}]".format(",\n".join(lines))
            ).encode() + b"\n"
        if ending == ".graphml":
            if len(things) > 1:
                raise UsageError("a GraphML file holds one layout; use --count 1")
            return graphml(things[0])
        if ending == ".svg":
            return svg_grid(list(map(room_pictures.svg, things))).encode() + b"\n"
        if ending == ".txt":
            return (
                "\n\n".join(
                    room_pictures.text(each) if self.kind == "rooms" else each.text() for each in things
                ).encode()
                + b"\n"
            )
        if self.kind == "sprite":
            pictures = [each.pixels(self.palettes[index % len(self.palettes)]) for index, each in enumerate(things)]
            return rasters.sheet(pictures, self.scale)
        pictures = [room_pictures.pixels(each) if self.kind == "rooms" else each.pixels() for each in things]
        return rasters.sheet(pictures, self.scale, gap=2)
