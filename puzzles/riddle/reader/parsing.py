"""Parsing a clue's tokens by `grammar.lark`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer


class Node(NamedTuple):
    """A rule that was used. A child is another node, the index of a token, or None for an optional one left out."""

    rule: str
    children: tuple[Child, ...]


Child: TypeAlias = Node | int | None


class ScannedAlready(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, kinds: Sequence[str]) -> Iterator[Token]:  # type: ignore[override]
        terminals = {name.lstrip("_"): name for name in terminal_names()}
        return (Token(terminals.get(kind, kind), index) for index, kind in enumerate(kinds))


@cache
def grammar() -> str:
    return Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")


@cache
def terminal_names() -> list[str]:
    return [name for line in grammar().splitlines() if line.startswith("%declare") for name in line.split()[1:]]


@cache
def parser() -> Lark:
    return Lark(grammar(), parser="earley", lexer=ScannedAlready, ambiguity="explicit")


@lru_cache(maxsize=4096)
def parses(kinds: tuple[str, ...]) -> list[Child]:
    """Return every parse of tokens of these kinds. Most clues share a few dozen frames, so the cache does most work."""
    try:
        return alternatives(parser().parse(kinds))
    except UnexpectedInput:
        return []


def alternatives(tree: Any) -> list[Child]:
    if not isinstance(tree, Tree):
        return [None if tree is None else tree.value]
    if tree.data == "_ambig":
        return list(dict.fromkeys(each for child in tree.children for each in alternatives(child)))
    return [Node(str(tree.data), children) for children in product(*map(alternatives, tree.children))]
