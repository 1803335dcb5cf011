"""Finding the answer in a free-text reply."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from .puzzle import Answer, Puzzle

MAX_READ = 200_000  # characters, from the end

THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
TAGGED = re.compile(r"<answer>((?:(?!</?answer>).)*+)", re.DOTALL | re.IGNORECASE)
DENIED = re.compile(
    r"(?i)\b(?:answer|solution|it)(?: is not| isn.t|.s not)\b(?:[^.\n]|\.(?!\s)){0,5000}?(?=,? but\b|\.\s|\n|\Z)"
)
MARKER = re.compile(
    r"(?P<plain>(?:^[#>* \"{]{0,9}|final[ _]|[.!] )answer\b[* \"']{0,9}(?:[:=]|$))|\\boxed\b"
    r"|\b(?:answer|solution|final)\b[* \"']{0,9}(?:[:=]|is\b)|^[#* ]{1,9}solution[* ]{0,9}$|\b(?:it|that) should be\b",
    re.IGNORECASE | re.MULTILINE,
)
# Other ways to write the same thing.
NOTATIONS = (
    (r"\\\\|\\n|\r\n?|<br ?/?>", "\n"),
    (r"\\(?:to|rightarrow)\b", "→"),
    (r"\{,\}", ","),
    (r"```\w*|[`$]|\\(?:text\w*|math\w+|left\b|right\b|quad|begin\{\w+\}|end\{\w+\}|[,; ])|\b_++|(?<!_)_++\b", " "),
    (r"\\?\"?\bx\\?\"? ?[:=] ?(\d+),\s{0,20}\\?\"?y\\?\"? ?[:=] ?(?=\d)", r"\1,"),
)
NUMBERS = re.compile(r"(?<![\w.])\d{1,9}(?:\s*+,\s*+\d{1,9})++(?!\w)")
LIST_NUMBER = re.compile(r"(?im)^[ \t>*#-]{0,12}(?:step ?)?\d{1,4}[.):](?=\s)")


class Mention(NamedTuple):
    """Something in a reply that is meant as an answer. Unless it is `whole`, it may be only a remark about one."""

    answer: Answer
    whole: bool


class Token(NamedTuple):
    value: str
    gap: str  # the text between it and the token before


@dataclass(frozen=True)
class Quiz:
    """How a family's puzzles are asked in words. Each function takes the puzzle as its first argument."""

    question: Callable[[Any], str]  # the rules, the puzzle and the form of the answer
    mentions: Callable[[Any, str], Iterator[Mention]]  # in order


def answer_in(puzzle: Puzzle, quiz: Quiz, reply: str) -> Answer | None:
    """Return what is in the last answer tags; or else the first answer after the last marker; or else the last one.

    It is chosen by its form and place alone, never by being right, so a list of guesses gains nothing.
    """
    text = unicodedata.normalize("NFKC", THOUGHTS.sub("", reply)[-MAX_READ:])
    for pattern, meaning in NOTATIONS:
        text = re.sub(pattern, meaning, text)
    text, read = DENIED.sub("", text), partial(quiz.mentions, puzzle)
    if tagged := TAGGED.findall(text):
        found = list(in_parts(read, tagged[-1]))
        return None if is_hedged(found) else first_whole(found)
    for marker in reversed(list(MARKER.finditer(text))[-5:]):
        rest = text[marker.end() :].strip()
        found, choices = list(in_parts(read, rest)), re.split("(?i) or ", rest.partition("\n")[0])
        if is_hedged([each for choice in choices[:2] for each in list(read(choice))[:1]]):
            return None
        # "The answer is unique, as 1,2 and 3,4 show" takes nothing back, but "Answer: none" does.
        if (
            marker["plain"]
            or any(each.whole for each in found)
            or (found and not re.match(r"\W*[a-z]{2,}\W+[a-z]", rest))
        ):
            return first_whole(found)
    return first_whole(list(in_parts(read, text))[::-1])


def first_whole(found: list[Mention]) -> Answer | None:
    return max(found, key=lambda each: each.whole).answer if found else None


def is_hedged(found: list[Mention]) -> bool:
    return len({each.answer for each in found if each.whole}) > 1


def in_parts(read: Callable[[str], Iterator[Mention]], text: str, breaks: str = "\n") -> Iterator[Mention]:
    """Yield the mentions in order. A line or paragraph that is a whole answer is read apart from what follows."""
    others = partial(in_parts, read, breaks="\n\n") if breaks == "\n" else read
    waiting: list[str] = []
    for part in text.split(breaks):
        if len(part) > 2 and any(each.whole for each in read(part)):
            yield from others(breaks.join(waiting))
            yield from read(part)
            waiting.clear()
        else:
            waiting.append(part.strip(" "))
    yield from others(breaks.join(waiting))


def pairs_in(text: str) -> list[Token]:
    """Return each "x,y", however it is spaced."""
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
    """Yield runs of tokens, split at each gap for which `joins` is false."""
    cuts = [index for index, token in enumerate(tokens) if not index or not joins(token.gap)]
    for first, last in zip(cuts, [*cuts[1:], len(tokens)], strict=False):
        yield tokens[first:last]
