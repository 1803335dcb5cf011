"""Testing a family of the user's own, with a message for each usual mistake."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from typing import Any

from puzzlesmith.puzzles import Fact, Fault, Puzzle, PuzzleError, dumps, loads
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.encoding import Encoding, Selection
from puzzlesmith.solvers.sat.solver import Sat, is_true

from .family import Family
from .item import Item, Series
from .options import read_options
from .registry import FAMILIES
from .stream import Stream

ANSWERS = 60  # that are tried on each puzzle, and as many small changes to its solution


def check_family(name: str, *puzzles: Puzzle, **options: Any) -> None:
    """Test a family on these puzzles, or else on three that it generates. Raises `PuzzleError` at the first mistake.

    It compares the clauses with the checker on a sample of answers, so passing is no proof that they agree.
    """
    family = FAMILIES[name]
    require(hasattr(family, "keys"), "the family needs `keys`")
    for puzzle in puzzles or generated(name, family, options):
        require(getattr(puzzle, "family", None) == name, f'the puzzle\'s class needs `family = "{name}"`')
        require(isinstance(puzzle.fingerprint, str), "`fingerprint` must be a property that gives a string")
        try:
            again = next(loads(dumps(puzzle)))
        except PuzzleError as error:
            raise PuzzleError(f"`read` refuses what `record_fields` writes: {error}") from error
        require(again == puzzle, "`read` does not give back the puzzle that `record_fields` writes")
        require(set(puzzle.record_fields()) <= set(family.keys), "`keys` must have every key of `record_fields`")
        if family.encoding:
            with closing(Sat(Budget())) as sat:
                check_encoding(family, family.encoding(sat, puzzle, Selection.REMOVE))


def require(holds: object, mistake: str) -> None:
    if not holds:
        raise PuzzleError(mistake)


def generated(name: str, family: Family[Any], options: dict[str, Any]) -> Iterator[Puzzle]:
    make = family.maker(read_options(name, family.declared_options, options))
    for seed in range(3):
        item = make.make(Stream(name, seed))[0] if isinstance(make, Series) else make(Stream(name, seed))
        require(isinstance(item, Item), "`generate` must return an `Item`, such as `prune` gives")
        yield item.puzzle


def check_encoding(family: Family[Any], encoding: Encoding[Any]) -> None:
    """Compare the clauses with the checker: with no clue, with each clue alone, and with all."""
    puzzle, every = encoding.puzzle, range(len(encoding.selectors))
    is_fact = (isinstance(each, Fact) and type(each.what) is type(each.at) is str for each in encoding.literals)
    require(all(is_fact), "each key of `literals` must be a `Fact` of two strings")
    solved = list(islice(answers(family, encoding, encoding.selectors), 2))
    unclued = list(islice(answers(family, encoding, [-each for each in encoding.selectors]), ANSWERS))
    for answer in dict.fromkeys([*solved, *unclued, *near_answers(puzzle, [*solved, *unclued[:1]])]):
        for kept in (), *([clue] for clue in every), every:
            faults = puzzle.find_faults(answer, [clue for clue in every if clue not in kept])
            require(isinstance(faults, list), "`find_faults` must return a list")
            require(all(isinstance(each, Fault) for each in faults), "`find_faults` must list `Fault`s")
            facts = set(family.facts(puzzle, answer))
            selected = (own if clue in kept else -own for clue, own in enumerate(encoding.selectors))
            allowed = facts <= encoding.literals.keys() and encoding.solve([*encoding.literals_in(answer), *selected])
            if bool(allowed) == bool(faults):
                clauses, checker = ("allow", "rejects") if allowed else ("forbid", "accepts")
                raise PuzzleError(
                    f"with only the clues {list(kept)} of {dumps(puzzle)}, the clauses {clauses} {answer}, which the"
                    f" checker {checker}. Each clause of a clue must hold `-selector`, and the checker must"
                    " skip the clues in `without`"
                )


def answers(family: Family[Any], encoding: Encoding[Any], selected: list[int]) -> Iterator[Answer]:
    """Yield different answers that the clauses allow with these selectors, each time leaning toward random facts."""
    sat, stream, this_search = encoding.sat, Stream("check"), encoding.sat.new()
    while True:
        sat.prefer([literal if stream.chance(0.5) else -literal for literal in encoding.literals.values()])
        if (assignment := encoding.solve([this_search, *selected])) is None:
            return
        answer = encoding.answer_in(assignment)
        require(is_answer(answer), "`answer_in` must return a tuple, of numbers, strings or more tuples")
        literals = encoding.literals_in(answer)
        require(all(is_true(assignment, each) for each in literals), "`facts` and `answer_in` disagree")
        sat.add([-this_search, *(-each for each in literals)])
        yield answer


def is_answer(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(each, int | str) or is_answer(each) for each in value)


def near_answers(puzzle: Puzzle, known: list[Answer]) -> Iterator[Answer]:
    """Yield the answers turned and with parts swapped. Some may keep the rules, and yet be forbidden by the clauses."""
    for answer in known:
        for changed in islice(rearranged(answer), ANSWERS):
            try:
                yield puzzle.read_answer(changed)
            except PuzzleError:
                continue


def rearranged(answer: Answer) -> Iterator[Answer]:
    yield answer[::-1]
    if all(isinstance(part, tuple) for part in answer):
        yield tuple(part[::-1] for part in answer)
        yield tuple(zip(*answer, strict=False))
    for one, other in pairwise(dict.fromkeys(answer)):
        yield tuple({one: other, other: one}.get(part, part) for part in answer)
