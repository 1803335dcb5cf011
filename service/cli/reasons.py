"""The reason for a verdict, and the reading that it rests on, in words."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.solvers import Report, Verdict


def reading_lines(puzzle: Puzzle, report: Report) -> Iterator[str]:
    """Yield the one solution as a table, and then each of the setter's sentences above what we take it to say."""
    if report.verdict == Verdict.UNIQUE:
        yield from (f"    {line}" for line in puzzle.answer_lines(report.solutions[0]))
    yield "  as we read it:"
    number = 0
    for text, read_as, clues in report.reading:
        number += bool(clues)
        lead = f"{number}." if clues else ""
        yield from (f"  {lead:>4} {line}" for line in text.splitlines())
        yield f"       {'→ ' * bool(text)}{read_as}"


def reason_lines(puzzle: Puzzle, report: Report) -> Iterator[str]:
    texts = [f"{puzzle.clue_label(position)}: {text}" for position, text in enumerate(puzzle.clue_texts())]
    if report.conflict is not None:
        leads = [puzzle.unsolvable_reason(), "this clue cannot hold:", "these clues cannot all hold:"]
        yield f"  {leads[min(len(report.conflict), 2)]}"
        yield from (f"    {texts[position]}" for position in report.conflict)
    elif report.differences:
        for which, facts in zip(("first", "second"), report.differences, strict=True):
            yield from [f"  only in the {which}: {family_of(puzzle).describe(puzzle, facts, ())}"] * bool(facts)
    elif report.spare or report.spare_groups:
        units = [(position,) for position in report.spare or ()] + list(report.spare_groups or ())
        yield f"  {'any one of these' if len(units) > 1 else 'this'} could go:"
        yield from (f"    {', with '.join(texts[position] for position in unit)}" for unit in units)
    elif report.spare is not None:
        yield from ["  no clue is spare"] * bool(texts)
    elif report.verdict != Verdict.UNKNOWN:
        yield "  the time ran out before the reason was found: raise --timeout"
