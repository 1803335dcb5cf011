"""Forged proofs and altered inscriptions, which the audit must reject; and true proofs, which it must accept."""

from __future__ import annotations

import io
import random
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product

from samples.random_panels import random_panel

from puzzlesmith.generators import audit, generate
from puzzlesmith.puzzles import Puzzle, dumps
from puzzlesmith.puzzles.riddle import Inscription, Riddle
from puzzlesmith.solvers import proofs, verify
from puzzlesmith.solvers.budget import Budget

PANELS: list[dict[str, object]] = [
    {},
    {"size": 6, "symbols": "dots,squares,stars,pieces"},
    {"size": 5, "symmetry": "xy"},
    {"size": 5, "pillar": True},
    {"symbols": "dots,stars,pieces,negatives,eliminators"},
    {"board": "streets"},
]
LAYOUTS = ["4x1", "3x2", "3x3", "cross", "ring", "star", "XX../XXXX", "X.XX.X", "XX./.XX/..X", "X/X/X/X", "X.X/XXX"]
# For each word that matters, one that says something else.
OTHER_WORDS = {
    word: other
    for pair in (
        *("west east", "north south", "left right", "row column", "westernmost easternmost", "one two"),
        *("northernmost southernmost", "northwest southeast", "northeast southwest", "corner center", "same other"),
        *("side corner", "between beyond", "second third", "opposite beside", "middle last", "outermost innermost"),
        *("not also", "never always", "no a", "exactly roughly", "somewhere nowhere", "elsewhere nowhere"),
        *("1 2", "3 4", "5 1", "6 1", "7 1", "8 1", "9 1"),
    )
    for word, other in (pair.split()[::-1], pair.split())
}


def satisfiable_formula(chance: random.Random) -> tuple[int, list[list[int]]]:
    """Return a number of variables, and random clauses that some hidden assignment satisfies."""
    variables = chance.randint(1, 5)
    hidden = {chance.choice((variable, -variable)) for variable in range(1, variables + 1)}
    clauses = (random_clause(chance, variables, 1) for _ in range(chance.randint(1, 14)))
    return variables, [clause for clause in clauses if hidden.intersection(clause)] or [[min(hidden)]]


def random_clause(chance: random.Random, variables: int, shortest: int) -> list[int]:
    return [chance.choice((1, -1)) * chance.randint(1, variables) for _ in range(chance.randint(shortest, 3))]


def false_proofs(count: int) -> Iterator[tuple[str, str]]:
    """Yield satisfiable formulas, each with a short "proof" that has deletions and fresh variables."""
    for seed in range(count):
        chance = random.Random(seed)
        variables, clauses = satisfiable_formula(chance)
        held, steps = list(clauses), []
        for _ in range(chance.randint(0, 6)):
            fresh = chance.choice((1, -1)) * (variables + chance.randint(1, 2))
            if (draw := chance.random()) < 0.35 and held:
                steps.append(["d", *held.pop(chance.choice((-1, chance.randrange(len(held)))))])
            else:
                held.append([fresh] * (draw < 0.8) + random_clause(chance, variables + 2, draw >= 0.8)[:2])
                steps.append(held[-1])
        cnf, proof = ("".join(" ".join(map(str, [*each, "0\n"])) for each in lines) for lines in (clauses, steps))
        yield f"p cnf {variables} {len(clauses)}\n{cnf}", f"{proof}0\n"


def accepted_false_proofs(count: int) -> list[tuple[str, str]]:
    return [each for each in false_proofs(count) if proofs.flaw_in(*each, Budget()) is None]


def fresh_puzzles(count: int) -> list[Puzzle]:
    orders = [("witness", own) for own in PANELS] + [("riddle", own) for own in ({}, {"sets": 4}, {"level": 5})]
    orders.append(("zebra", {}))
    each = -(-count // len(orders))
    packs = (generate(name, count=each, seed=seed, **own) for seed, (name, own) in enumerate(orders))
    return [item.puzzle for pack in packs for item in pack][:count]


def proved(puzzles: list[Puzzle]) -> int:
    """Return how many of them pass the audit with a proof."""
    with tempfile.TemporaryDirectory() as folder:
        findings = audit(io.StringIO("\n".join(map(dumps, puzzles))), proofs=folder, timeout=None)
        return sum(bool(each.passed) and "proof" in each.checked for each in findings)


def formulas_of_random_panels(seeds: Iterable[int]) -> Iterator[tuple[Puzzle, str]]:
    """Yield each random panel that is unique, with its formula. They have the holes and odd rules that bring cuts."""
    for panel in map(random_panel, seeds):
        if (report := verify(panel, timeout=None)).verdict == "unique":
            yield panel, proofs.formula(panel, report.solutions[0], Budget()) or ""


def riddles_in_every_voice(count: int) -> Iterator[Riddle]:
    orders = list(product(LAYOUTS, ("cryptic", "plain", "everyday")))
    for seed in range(count):
        layout, voice = orders[seed % len(orders)]
        sets = 2 if voice == "everyday" else 1 + (seed % 5 == 0)
        (item,) = generate("riddle", seed=seed, layout=layout, voice=voice, sets=sets)
        assert isinstance(item.puzzle, Riddle)
        yield item.puzzle


def alterations(riddle: Riddle) -> Iterator[tuple[int, str]]:
    """Yield an inscription's position and its text with one word changed: a word of `OTHER_WORDS`, or a block."""
    others = {name: own[at - 1] for own in riddle.blocks for at, name in enumerate(own)}
    for position, inscription in enumerate(riddle.inscriptions):
        text = inscription.text
        named = {name: others[name] for clue in inscription.clues for name in riddle.clues[clue].of if name in others}
        for word, other in (OTHER_WORDS | named).items():
            for found in re.finditer(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text):
                yield position, text[: found.start()] + other + text[found.end() :]


def altered(riddle: Riddle, position: int, text: str) -> Riddle:
    inscriptions = list(riddle.inscriptions)
    inscriptions[position] = Inscription(text, inscriptions[position].clues)
    return replace(riddle, inscriptions=inscriptions)


def outcomes(riddle: Riddle, most: int | None = None) -> Iterator[tuple[str, str, str]]:
    """Yield each altered text, the text that it was, and the audit's fault for it or "passed"."""
    every = list(alterations(riddle))
    random.Random(riddle.id).shuffle(every)
    for position, text in islice(every, most):
        (finding,) = audit(io.StringIO(dumps(altered(riddle, position, text))), timeout=None)
        yield text, riddle.inscriptions[position].text, finding.faults[0].code if finding.faults else "passed"
