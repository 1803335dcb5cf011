"""Splitting text into words, and the forms by which words are compared."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

WORD = re.compile(
    r"""
      \d{1,2}(?::\d\d){1,2}(?!\d)                                 # a time of day
    | (?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+|/\d+)?   # a number
    | (?<![^\W_])[A-Z][+-](?![\w+-])                              # a grade, such as B+
    | \b[ap]\.m\b
    | [^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*
    | 's\b
    | \s-+\s | [^\s\-"'`*_.:()\[\]]
    """,
    re.VERBOSE,
)
# These have the same length as what they replace, so that a word's place in the text stays true.
PLAINER = str.maketrans("‘’ʼ“”‐‑−\xa0", "'''\"\"--- ")  # noqa: RUF001
SAME_AS = {"&": "and", "—": ",", "–": ",", "-": ",", "--": ",", "a.m": "am", "p.m": "pm"}
QUOTES = '"`'
# `inflect` knows more of these, but takes over a second to import, and a whole pack is made in less.
IRREGULAR_PLURALS = {"person": "people", "child": "children", "man": "men", "woman": "women", "wife": "wives"}
IRREGULAR_SINGULARS = {many: one for one, many in IRREGULAR_PLURALS.items()}
ARTICLE = re.compile(r"((?<= )a|^A(?=n? [a-z]))n? (?!(?:and|or|is|nor)\b)([a-z]+)")
VOWEL_SOUND = re.compile(r"(?!uni|uk|us[eu]|eu|one$)[aeiou]|hour|hon[eo]|heir")
STEMMER = snowballstemmer.stemmer("english")


class Word(NamedTuple):
    """A word, number or mark. `key` is in lower case, without accents; `start` and `end` are its place in the text."""

    text: str
    key: str
    start: int
    end: int
    is_quoted: bool = False

    @property
    def is_capitalized(self) -> bool:
        return self.text[0].isupper()


def words_of(text: str) -> list[Word]:
    """Return the words of the text. Hyphens, full stops, brackets, quotation marks and loose accents are left out."""
    text = text.translate(PLAINER)
    return [
        Word(found[0], key, *found.span(), is_in_quotes(text, *found.span()))
        for found in WORD.finditer(text)
        if (key := key_of(found[0]))
    ]


def is_in_quotes(text: str, start: int, end: int) -> bool:
    return start > 0 and text[start - 1] in QUOTES and text[end : end + 1] == text[start - 1]


@lru_cache(maxsize=20_000)
def key_of(word: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", word.strip()) if not unicodedata.combining(c)).casefold()
    return SAME_AS.get(bare, bare)


@lru_cache(maxsize=4096)
def keys_of(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in words_of(text))


@lru_cache(maxsize=20_000)
def stem(key: str) -> str:
    """Return what the word shares with its other forms: "paint" for "paints" and "painting"."""
    return str(STEMMER.stemWord(IRREGULAR_SINGULARS.get(key, key))) if key.isalpha() else key


@lru_cache(maxsize=20_000)
def root(key: str) -> str:
    """Return a shorter stem, which the word also shares with the one who does it: "painter", "photographer"."""
    short = re.sub(r"(?<=[a-z]{4})(?:er|ist|i|e)$", "", stem(key))
    return re.sub(r"([a-z])\1$", r"\1", short) if short != stem(key) else short


def singular(noun: str) -> str:
    """Return the singular of a plural, and any other noun as it is."""
    if noun.endswith("ies") and noun not in ("movies", "cookies", "ties", "pies", "smoothies", "series", "species"):
        return f"{noun[:-3]}y"
    return IRREGULAR_SINGULARS.get(noun) or re.sub(r"(?:(?<=ss|ch|sh)es|(?<=x)es|(?<![sui])s)$", "", noun)


def plural(noun: str) -> str:
    if noun in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[noun]
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def with_articles(text: str) -> str:
    """Return the text with "a" or "an" before each word in lower case, as its sound asks."""
    return ARTICLE.sub(lambda found: found[1] + "n" * bool(VOWEL_SOUND.match(found[2])) + f" {found[2]}", text)


def is_one_slip(typed: str, meant: str, *, may_differ_in_a_letter: bool) -> bool:
    """Return whether `typed` is `meant` with a letter missing or added, or two swapped; or, if allowed, one changed."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    if len(typed) != len(meant):
        shorter, longer = sorted((typed, meant), key=len)
        return shorter[at:] == longer[at + 1 :]
    is_swap = typed[at : at + 2] == meant[at : at + 2][::-1] and typed[at + 2 :] == meant[at + 2 :]
    return is_swap or (may_differ_in_a_letter and typed[at + 1 :] == meant[at + 1 :])


def text_of(sentence: str, words: Sequence[Word]) -> str:
    """Return the part of the sentence that these words span."""
    return sentence[words[0].start : words[-1].end]
