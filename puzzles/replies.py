"""Finding the one answer that a free-text reply stands by."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from .puzzle import Answer, Puzzle

MOST_READ = 200_000  # characters, from the end

THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL | re.IGNORECASE)
TAGGED = re.compile(r"<answer>((?:(?!</?answer>).)*+)", re.DOTALL | re.IGNORECASE)
MARKER = re.compile(r"\banswer\b[\s*_\"']*+(?:[:=]|is\b)|\bfinal answer\b|\\boxed\b", re.IGNORECASE)
TEX = re.compile(r"\\(?:text\w*|math\w+|left\b|right\b|quad|begin\{\w+\}|end\{\w+\}|[,; ])|[`$]|```\w*")
NUMBERS = re.compile(r"(?<![\w.])\d{1,9}(?:\s*+,\s*+\d{1,9})++(?!\w)")
LIST_NUMBER = re.compile(r"(?im)^[\s>*#-]*?(?:step\s*)?\d{1,4}[.):](?=\s)")


class Mention(NamedTuple):
    """Something in a reply that is meant as an answer. Unless it is `whole`, it may be only a remark about one."""

    answer: Answer
    whole: bool


class Token(NamedTuple):
    value: str
    gap: str  # the text between it and the token before


@dataclass(frozen=True)
class Quiz:
    """How a family's puzzles are put in words. Each of these takes the puzzle first."""

    question: Callable[[Any], str]  # the rules, the puzzle and the form of the answer
    mentions: Callable[[Any, str], Iterator[Mention]]  # in order


def answer_in(puzzle: Puzzle, quiz: Quiz, reply: str) -> Answer | None:
    """What is in the last answer tags; or else the first answer after the last "Answer:"; or else the last one.

    It is chosen by its form and place alone, never by being right, so a list of guesses gains nothing.
    """
    text = unicodedata.normalize("NFKC", THOUGHTS.sub("", reply[-MOST_READ:]))
    text = TEX.sub(" ", re.sub(r"\\\\|\\n|\r\n?", "\n", re.sub(r"\\(?:to|rightarrow)\b", "→", text)))
    for tagged in reversed(TAGGED.findall(text)[-5:]):
        if found := list(quiz.mentions(puzzle, tagged)):
            whole = {each.answer for each in found if each.whole}
            return None if len(whole) > 1 else whole.pop() if whole else found[0].answer
    for marker in reversed(list(MARKER.finditer(text))[-5:]):
        rest = text[marker.end() :]
        found = list(quiz.mentions(puzzle, rest))
        # "The answer is unique, as 1,2 and 3,4 show" takes nothing back.
        if any(each.whole for each in found) or (found and not re.match(r"[\W_]*[a-z]{2,} [a-z]", rest)):
            return max(found, key=lambda each: each.whole).answer
    found = list(quiz.mentions(puzzle, text))
    return max(reversed(found), key=lambda each: each.whole).answer if found else None


def pairs_in(text: str) -> list[Token]:
    """Each "x,y", however it is spaced."""
    tokens, done, text = [], 0, LIST_NUMBER.sub("\n", text)
    for chain in NUMBERS.finditer(text):
        numbers = list(re.finditer(r"\d+", chain[0]))
        if len(numbers) % 2:  # one of them belongs to the prose, as in "at step 3, 0,2"
            loose = numbers[1].start() - numbers[0].end() > numbers[-1].start() - numbers[-2].end()
            numbers = numbers[1:] if loose else numbers[:-1]
        for x, y in zip(numbers[::2], numbers[1::2], strict=True):
            tokens.append(Token(f"{int(x[0])},{int(y[0])}", text[done : chain.start() + x.start()]))
            done = chain.start() + y.end()
    return tokens


def runs_of(tokens: list[Token], joins: Callable[[str], object]) -> Iterator[list[Token]]:
    """Cut at each gap that is not just a join."""
    cuts = [index for index, token in enumerate(tokens) if not index or not joins(token.gap)]
    for first, last in zip(cuts, [*cuts[1:], len(tokens)], strict=False):
        yield tokens[first:last]
