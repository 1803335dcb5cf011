"""Logic grids by brute force, from their records alone; and the checks of the reader against the corpus."""

from __future__ import annotations

import random
import re
from fractions import Fraction
from itertools import permutations, product

from puzzlesmith.puzzles import PuzzleError, loads, to_record
from puzzlesmith.solvers import verify

OPPOSITES = [
    *(("left", "right"), ("more", "less"), ("more", "fewer"), ("before", "after"), ("above", "below")),
    *(("older", "newer"), ("oldest", "newest"), ("longer", "shorter"), ("higher", "lower"), ("larger", "smaller")),
    *(("ahead of", "behind"), ("earlier", "later"), ("leftmost", "rightmost"), ("first", "last")),
    ("most expensive", "cheapest"),
]
ORDINALS = ("first", "second", "third", "fourth")
VERBS = re.compile(r"\b(?:is|are|was|were|will|has|had)\b(?! not\b)")
DENIALS = re.compile(r" not\b|(?<!wo)n't\b")


def solutions(grid):
    """Return every answer to the grid, by trying each way to match its lists."""
    record = to_record(grid)
    fixed = [] if "row" in record else [tuple(record["blocks"][0])]
    answers = ((*fixed, *rest) for rest in product(*map(permutations, record["blocks"][len(fixed) :])))
    return [each for each in answers if all(holds(clue, record, each, where(record, each)) for clue in record["clues"])]


def where(record, answer):
    """Return the column of each name that a clue can use."""
    found = {f"#{column + 1}": column for column in range(len(answer[0]))}
    for category, names in zip(record["categories"], answer, strict=True):
        for column, name in enumerate(names):
            found[name] = found[f"{name} ({category['name']})"] = column
    return found


def holds(clue, record, answer, column_of):
    kind, size = clue["kind"], len(answer[0])
    if "clues" in clue:
        parts = [holds(part, record, answer, column_of) for part in clue["clues"]]
        truths = {"not": not parts[0], "and": all(parts), "or": any(parts), "xor": parts.count(True) == 1}
        return (truths | {"if_then": parts != [True, False], "iff": parts[0] == parts[-1]})[kind]
    columns = [column_of[name] for name in clue["of"]]
    match kind:
        case "same_pad":
            return columns[0] == columns[1]
        case "different_pad" | "neither" | "all_different" | "same_row":
            return all(columns.count(each) == 1 for each in columns)
        case "either":
            return columns.count(columns[0]) == 2
        case "pairs":
            return columns[0] != columns[1] and columns[:2] in (columns[2:], columns[:1:-1])
    values = list(range(1, size + 1))
    if "category" in clue:
        index = [each["name"] for each in record["categories"]].index(clue["category"])
        value_of = dict(zip(record["blocks"][index], record["categories"][index]["values"], strict=True))
        values = [Fraction(str(value_of[name])) for name in answer[index]]
    own, by = [values[column] for column in columns], Fraction(str(clue.get("by", 0)))
    a, b = own[0], own[-1]
    are_neighbors = a != b and not any(min(a, b) < each < max(a, b) for each in values)
    return {
        "less_than": a < b,
        "west_of": a < b,
        "less_by": b - a == by,
        "just_before": a < b and are_neighbors,
        "directly_west_of": a < b and are_neighbors,
        "apart": by in (b - a, a - b),
        "adjacent": are_neighbors,
        "not_adjacent": not are_neighbors,
        "between": sorted(own) in (own, own[::-1]) and len(set(own)) == 3,
        "at_end": a in (min(values), max(values)),
        "corner": a in (1, size),
        "center": 2 * a == size + 1,
        "opposite": a != b and a + b == size + 1,
        "odd": (a - 1) % 2 == 0,
        "even": a % 2 == 0,
    }[kind]


def outcome(case):
    """Return "right" if a puzzle of the corpus is unique with its published solution, or else what it is; and why."""
    try:
        (grid,) = loads(case["text"])
    except PuzzleError as error:
        return "invalid", error.cause
    report = verify(grid, timeout=None)
    if report.verdict != "unique":
        return report.verdict.value, ""
    groups = [list(group) for group in zip(*report.solutions[0], strict=True)]
    is_right = groups == case["groups"] if case["ordered"] else sorted(groups) == sorted(case["groups"])
    return ("right", "") if is_right else ("wrong", str(groups))


def alterations(sentence, size):
    """Return the sentence negated at each verb or with a denial taken out, and with each comparison reversed.

    The middle one of `size` is the same from either end, and "first seen by" is no comparison, so those stay.
    """
    found = [sentence[: each.end()] + " not" + sentence[each.end() :] for each in VERBS.finditer(sentence)]
    found += [sentence[: each.start()] + sentence[each.end() :] for each in DENIALS.finditer(sentence)]
    if (size % 2 and re.search(rf"{ORDINALS[size // 2]}(-| from)", sentence)) or "first seen" in sentence:
        return found
    for one, other in (*OPPOSITES, *(pair[::-1] for pair in OPPOSITES)):
        found += [re.sub(rf"\b{one}\b", other, sentence, count=1)] * bool(re.search(rf"\b{one}\b", sentence))
    return found


def unnoticed_alterations(cases, tries, seed):
    """Alter one clue of a puzzle so many times. Return how often that was refused, and those that read as before."""
    rng, refused, unnoticed, done = random.Random(seed), 0, [], 0
    while done < tries:
        text = rng.choice(cases)["text"]
        try:
            (grid,) = loads(text)
        except PuzzleError:
            continue
        position = rng.randrange(len(grid.clues))
        sentence, tidy = grid.inscriptions[position].text, re.sub(r"(?<=\S) +", " ", text)
        if not (options := alterations(sentence, len(grid.layout))):
            continue
        done += 1
        assert sentence in tidy
        try:
            (again,) = loads(tidy.replace(sentence, altered := rng.choice(options), 1))
        except PuzzleError:
            refused += 1
            continue
        assert len(again.clues) == len(grid.clues), f"a sentence was dropped: {altered}"
        if (again.clues[position], again.row) == (grid.clues[position], grid.row):
            unnoticed.append(altered)
    return refused, unnoticed
