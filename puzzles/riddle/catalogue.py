"""The blocks that riddles are made of, and the words for them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import PuzzleError, quote
from ..parsing.fields import Field, fold
from ..parsing.files import read_json
from .clues import MAX_NAME, name_key


@dataclass(frozen=True)
class Block:
    """A block and its names. Each epithet lists the traits that it refers to.

    `who`, `does` and `does_not` are its phrases in the everyday voice.
    """

    name: str
    traits: frozenset[str]
    epithets: tuple[tuple[str, frozenset[str]], ...]
    who: str = ""
    does: str = ""
    does_not: str = ""

    def epithets_among(self, present: Sequence[Block]) -> list[str]:
        """Return the epithets that fit this block and no other one present."""
        others = [block.traits for block in present if block is not self]
        return [text for text, traits in self.epithets if not any(traits <= theirs for theirs in others)]


@dataclass(frozen=True)
class Theme:
    name: str
    blocks: tuple[Block, ...]


@cache
def built_in(name: str) -> tuple[Theme, ...]:
    return read_themes(Field(read_json(Path(__file__).with_name(f"{name}.json"))))


@cache
def our_blocks(catalogue: str) -> dict[str, Block]:
    return {name_key(block.name): block for theme in built_in(catalogue) for block in theme.blocks}


def catalogue_of(names: Iterable[str], extras: Mapping[str, Any]) -> list[Block]:
    """Return the blocks of the catalogue that has all of a riddle's names: its origin's own, or one of ours."""
    candidates = [our_blocks("carvings"), our_blocks("everyday")]
    with suppress(PuzzleError):
        themes = read_themes(Field(dict(extras))["origin"]["options"]["catalogue"])
        candidates.insert(0, {name_key(block.name): block for theme in themes for block in theme.blocks})
    present = set(map(name_key, names))
    return next((list(each.values()) for each in candidates if each.keys() >= present), [])


def read_catalogue_option(field: Field) -> Any:
    """Return the catalogue's JSON, given a path or the JSON. A pack's `origin` keeps all of it."""
    is_file = isinstance(field.value, str | os.PathLike)
    value = read_json(field.value) if is_file else field.value
    try:
        read_themes(Field(value))
    except PuzzleError as error:
        error.source = os.fspath(field.value) if is_file else field.path
        raise
    return value


def read_themes(root: Field) -> tuple[Theme, ...]:
    root.only(("themes",))
    themes, names, meanings = [], set(), dict[str, frozenset[str]]()
    for theme in root["themes"].items():
        theme.only(("name", "blocks", "who", "does", "does_not"))
        blocks = []
        for field in theme["blocks"].items():
            blocks.append(block := read_block(field, theme))
            if name_key(block.name) in names:
                raise field.error(f"the block {quote(block.name)} is repeated")
            names.add(name_key(block.name))
            for text, traits in block.epithets:
                if meanings.setdefault(name_key(text), traits) != traits:
                    raise field.error(f"the epithet {quote(text)} speaks of other traits elsewhere")
        themes.append(Theme(read_words(theme["name"]), tuple(blocks)))
    for text in meanings:
        if text in names or text.removeprefix("the ") in names:
            raise root.error(f"the epithet {quote(text)} is also a block's name")
    if not names:
        raise root.error("the catalogue has no blocks")
    return tuple(themes)


def read_block(field: Field, theme: Field) -> Block:
    """Return a block of this theme. An everyday block may be given as just its name."""
    whole = Field({"name": field.value}, field.path) if isinstance(field.value, str) else field
    whole.only(("name", "traits", "epithets"))
    name, traits = read_words(whole["name"]), read_traits(whole["traits"])
    if re.fullmatch(r"#\s*\d+", name):
        raise field.error(f"{quote(name)} is a pad's name")
    epithets = []
    for text, value in whole["epithets"].mapping().items() if whole["epithets"].present else ():
        spoken = read_traits(Field(value, whole["epithets"].path))
        if not spoken or not spoken <= traits:
            cause = f"the trait {quote(min(spoken - traits))}, which {quote(name)} lacks" if spoken else "no trait"
            raise whole["epithets"].error(f"{quote(text)} speaks of {cause}")
        epithets.append((read_words(Field(text, whole["epithets"].path)), spoken))
    if not theme["does"].present:
        return Block(name, traits, tuple(epithets))
    does, does_not = (filled(theme[key], name) for key in ("does", "does_not"))
    who = filled(theme["who"], name) if theme["who"].present else f"the person who {does}"
    return Block(name, traits, tuple(epithets), who, does, does_not)


def read_traits(field: Field) -> frozenset[str]:
    return frozenset(fold(trait.text()) for trait in field.items(optional=True))


def read_words(field: Field) -> str:
    words = " ".join(field.text().split())
    if not 0 < len(words) <= MAX_NAME or not words.isprintable():
        raise field.expected(f"1 to {MAX_NAME} printable characters")
    return words


def filled(template: Field, name: str) -> str:
    if read_words(template).count("{}") != 1:
        raise template.expected('words with one "{}" for the block, such as "drinks {}"')
    return read_words(template).replace("{}", name)
