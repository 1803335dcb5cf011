"""Finding the answer in a free-text reply."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from .errors import PuzzleError
from .json_replies import with_json_read
from .puzzle import Answer, Puzzle
from .quiz import Asking, Mention, Quiz

MAX_READ = 200_000  # characters, from the end
MAX_MARKERS, MAX_RETRACTIONS = 5, 200  # that are looked at, from the end

THINKING = "(?:think|thinking|thoughts?|reasoning|scratchpad)"
THOUGHTS = re.compile(rf"\A.*</{THINKING}>|<{THINKING}>.*", re.DOTALL | re.IGNORECASE)
TAGGED = re.compile(r"<answer>((?:(?!</?answer>).)*+)", re.DOTALL | re.IGNORECASE)
DENIED = re.compile(
    r"(?i)\b(?:answer|solution|it)(?: is not| isn.t|.s not)\b(?:[^.\n]|\.(?!\s)){0,5000}?(?=,? but\b|\.\s|\n|\Z)"
)
MARKER = re.compile(
    r"(?P<plain>(?:^[#>* \"{]{0,9}|final[ _]|[.!] )answer\b[* \"']{0,9}(?:[:=]|$))|\\boxed\b"
    r"|\b(?:answer|solution|final)\b[* \"']{0,9}(?:[:=]|is\b)|^[#* ]{1,9}solution[* ]{0,9}$|\b(?:it|that) should be\b",
    re.IGNORECASE | re.MULTILINE,
)
ALTERNATIVE = re.compile(
    r"(?i)\b(?:or|alternative\w*|another|other|also|second|possible|maybe|perhaps|else)\b(?:\W{1,9}[a-z]{1,12}){0,3}\W*$"
)
RETRACTION = re.compile(r"(?i)\b(?:fails?|failed|breaks a|broke|violates?|wrong|incorrect|invalid|mistake|not work)\b")
# Other ways to write the same thing.
NOTATIONS = (
    (r"\\\\|\\n|\r\n?|<br ?/?>", "\n"),
    (r"\\(?:to|rightarrow)\b", "→"),
    (r"\{,\}", ","),
    (r"```\w*|`|\\(?:text\w*|math\w+|left\b|right\b|quad|begin\{\w+\}|end\{\w+\}|[,; ])|\b_++|(?<!_)_++\b", " "),
    (r"\\?\"?\bx\\?\"? ?[:=] ?(\d+),\s{0,20}\\?\"?y\\?\"? ?[:=] ?(?=\d)", r"\1,"),
)
NUMBERS = re.compile(r"(?<![\w.])\d{1,9}(?:\s*+,\s*+\d{1,9})++(?!\w)")
LIST_NUMBER = re.compile(r"(?im)^[ \t>*#-]{0,12}(?:step ?)?\d{1,4}[.):](?=\s)")


class Token(NamedTuple):
    value: str
    gap: str  # the text between it and the token before


def answers_in(puzzle: Puzzle, quiz: Quiz, reply: str) -> list[Answer]:
    """Return the different answers that a reply ends on: none, one, or several if it hedges.

    They are those in the last answer tags; or else after the last marker; or else, with no marker, all that it does not
    take back. They are chosen by their form and place alone, never by being right.
    """
    text, read = cleaned(quiz.names(puzzle), reply), partial(quiz.mentions, puzzle)
    if tags := list(TAGGED.finditer(text)):
        return different(puzzle, in_parts(read, "\n".join(tag[1] for tag in tags[first_alternative(text, tags) :])))
    markers = list(MARKER.finditer(text))[-MAX_MARKERS:]
    for count in range(len(markers), 0, -1):
        marker = markers[first_alternative(text, markers[:count])]
        found = list(in_parts(read, rest := text[marker.end() :].strip()))
        # "The answer is unique, as 1,2 and 3,4 show" takes nothing back, but "Answer: none" does.
        is_a_remark = not found or re.match(r"\W*[a-z]{2,}\W+[a-z]", rest)
        if marker["plain"] or any(each.whole for each in found) or not is_a_remark:
            return different(puzzle, found)
    for part in reversed(RETRACTION.split(text)[-MAX_RETRACTIONS:]):
        found = list(in_parts(read, part))
        if any(each.whole for each in found):
            return different(puzzle, found)
    found = list(in_parts(read, text))
    # With no marker, a part of an answer is one only if the reply has little else.
    return different(puzzle, [each for each in found if each.whole] or found[-1:] * ("\n" not in text.strip()))


def strict_answers_in(puzzle: Puzzle, quiz: Quiz, asking: Asking, reply: str) -> list[Answer]:
    """Return the answer on the reply's last line, if that is in just the form that the question asks for."""
    last = THOUGHTS.sub("", reply).strip()[-MAX_READ:].rpartition("\n")[2]
    if not (found := re.fullmatch(f"Answer: ({quiz.form(puzzle, asking)})", last)):
        return []
    try:
        return [puzzle.read_answer(found[1])]
    except PuzzleError:  # as for a name with a comma in it, or a board of the wrong size
        return different(puzzle, quiz.mentions(puzzle, found[1]))


def cleaned(names: Sequence[str], reply: str) -> str:
    """Return the reply without its thoughts, its denials and its markup, and with its JSON read."""
    folded = set(map(str.casefold, names))
    text = with_json_read(THOUGHTS.sub("", reply)[-MAX_READ:], lambda key: key.casefold() in folded)
    text = unicodedata.normalize("NFKC", text)
    for pattern, meaning in NOTATIONS:
        text = re.sub(pattern, meaning, text)
    text = text.replace("\\$", "$") if any("$" in name for name in names) else text.replace("$", " ")
    return DENIED.sub("", text)


def first_alternative(text: str, marks: Sequence[re.Match[str]]) -> int:
    """Return the position of the last mark; or, if that offers an alternative to those before it, of the first."""
    first = len(marks) - 1
    while first and ALTERNATIVE.search(text[marks[first - 1].end() : marks[first].start()][-80:]):
        first -= 1
    return first


def different(puzzle: Puzzle, mentions: Iterable[Mention]) -> list[Answer]:
    """Return the first whole answer, and the next that differs from it; or else the first that is not whole."""
    found = list(mentions)
    if not (whole := [each for each in found if each.whole]):
        return [each.answer for each in found[:1] if any(each.answer)]
    same = {first := whole[0].answer, *puzzle.equal_answers(first)}
    others = (own for own, _, may_be_part in whole if own not in same and not (may_be_part and {*own} <= {*first, ()}))
    return [first, *islice(others, 1)]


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
