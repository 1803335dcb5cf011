"""What to tell a setter whose puzzle has no lists, as the classic zebra puzzle has none."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import PuzzleError
from ..english.lexicon import KINDS, SORTS, SYNONYMS
from ..english.quantities import bare_number_at
from ..english.words import keys_of, singular, words_of
from .sections import Sentence

SHORTEST_LIST = 2


def missing_lists_error(sentences: Sequence[Sentence]) -> PuzzleError:
    """Return the error, with the lines to add as far as the text shows them. A "?" stands for what it does not."""
    items = [each for each in sentences if each.item or each.text.endswith("?")]
    clues = items if any(each.item for each in items) else [each for each in sentences if each.text[-1] in ".?!"]
    found = guessed_lists(" ".join(each.text for each in clues))
    lists = {name: entries for name, entries in found.items() if len(entries) >= SHORTEST_LIST}
    keys = keys_of(" ".join(each.text for each in sentences))
    counts = (number[0] for at in range(len(keys)) if (number := bare_number_at(keys, at)))
    size = next((int(count) for count in counts if 2 < count <= 12), 0)
    lines = [f"{name}: {', '.join(entries + ['?'] * (size - len(entries)))}" for name, entries in lists.items()]
    cause = "this reads as a logic puzzle with no lists of its entries. Add a line for each category, above the clues"
    if not lines:
        return PuzzleError(f'{cause}, such as "pets: cat, dog, fish"')
    advice = ', with an entry in place of each "?"' * any("?" in line for line in lines)
    return PuzzleError(f"{cause}{advice}; the text suggests " + " | ".join(f"“{line}”" for line in lines))


def guessed_lists(text: str) -> dict[str, list[str]]:
    """Return the words of the text that are of one sort, by that sort."""
    lists: dict[str, list[str]] = {}
    known = [(entry, name) for name, entries in SORTS.items() for entry in entries]
    for entry, name in sorted(known, key=lambda each: -len(each[0])):  # "orange juice" before "orange"
        pattern = re.compile(rf"\b{singular(entry)}s?\b", re.IGNORECASE)
        if found := pattern.search(text):
            lists.setdefault(name, []).append(found[0] if name == "cigarettes" else found[0].lower())
            text = pattern.sub(" ", text)
    words = words_of(text)
    lower_case = {word.key for word in words if not word.is_capitalized}
    for word in words:
        if (
            word.is_capitalized
            and word.key not in lower_case
            and (word.key,) not in KINDS
            and word.key not in ("there", "now")
        ):
            own = lists.setdefault("nationalities" if word.key in SYNONYMS else "names", [])
            own += [word.text] * (word.text not in own and not bare_number_at([word.key], 0))
    return {name: sorted(entries, key=str.lower) for name, entries in lists.items()}
