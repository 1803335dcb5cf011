"""Replies to datasets' questions, in varied prose: right ones, wrong ones, and lists of guesses."""

import json
import random

from puzzlesmith.generators import generate
from puzzlesmith.puzzles.quiz import Asking
from puzzlesmith.solvers import to_entry
from puzzlesmith.solvers.datasets import quiz_for

ORDERS = (
    ("witness", {}, "places"),
    ("witness", {}, "moves"),
    ("witness", {"symmetry": "xy", "size": 5}, "moves"),
    ("witness", {"pillar": True}, "moves"),
    ("witness", {"board": "streets"}, "places"),
    ("riddle", {}, "places"),
    ("riddle", {"sets": 3}, "places"),
    ("zebra", {"categories": 3, "items": 4}, "places"),
    ("grid", {"categories": 3, "items": 4}, "places"),
    ("polyomino", {}, "places"),
)
OPENINGS = (
    "",
    "Let me work through this step by step.\n\n1. Read the rules.\n2. Go from left to right, and then up.\n\n",
    "Sure! That's a fun one. I think I have the right idea.\n",
    "<think>\nMaybe {other}? Answer: {other}\nNo.\n</think>\n",
    "My first try was {other}, but it fails a clue.\n\n",
    "Answer: {other}\n\nHmm, wait. That is wrong.\n\n",
    "The answer is not {other}.\n",
    "## Reasoning\n\nThere are 3 cases, and 2 of them are dead ends (see step 4, 5).\n\n",
)
STATEMENTS = (
    "Answer: {answer}",
    "**Answer:** {answer}",
    "**Final Answer**: `{answer}`",
    "The final answer is {answer}.",
    "So the solution is:\n\n{answer}",
    "<answer>{answer}</answer>",
    "<answer>\n{answer}\n</answer>",
    "$$\\boxed{{\\text{{{answer}}}}}$$",
    "### Answer\n```\n{answer}\n```",
    '```json\n{{"answer": {quoted}, "reasoning": {quoted_other}}}\n```',
    '{{"notes": "no more", "solution": {quoted}}}',
    "ANSWER = {answer}",
)
CLOSINGS = (
    "",
    "\n",
    "\n\nI hope that helps! Let me know if you would like more detail.",
    "\n\nThis keeps all of the rules, right down to the last one.",
    "\n\nTo repeat: {answer}",
)
GUESSES = (
    "Answer: {} or {}",
    "Answer: {}\nor else\n{}",
    "The answer is one of these:\n1. {}\n2. {}",
    "Here are my guesses:\n- {}\n- {}",
    "{}\n\n{}",
    "It could be {}. It could also be {}.",
    "<answer>{}\n{}</answer>",
    "<answer>{}</answer> or <answer>{}</answer>",
    "\\boxed{{{}}} or \\boxed{{{}}}",
    "One possible answer: {}\nAnother possible answer: {}",
    "Answer: {}\nAlternatively, the answer is {}",
    '{{"answer": "{}", "answer": "{}"}}',
    '{{"answers": ["{}", "{}"]}}',
    "Answer: {}\nIf that is wrong, then {}",
)


def questions(count):
    """Yield so many entries of each sort, each with whole wrong answers in the form that it asks for."""
    for family, options, answers in ORDERS:
        for item in generate(family, count=count, seed=5, **options):
            puzzle = item.puzzle.without_spoilers()
            rivals = [each["answer"] for each in item.certificate.get("rivals", ()) if each["answer"]]
            if family == "polyomino":  # legal, and not a part of the best
                rivals = [[cells] for cells in other_patches(puzzle, item.solution)]
            wrong = [
                quiz_for(puzzle).answer(puzzle, puzzle.read_answer(each), Asking(answers=answers)) for each in rivals
            ]
            yield to_entry(item, answers=answers, measures=False), wrong[:6]


def other_patches(puzzle, solution):
    for cells in solution:
        for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
            moved = [f"{int(x) + dx},{int(y) + dy}" for x, y in (cell.split(",") for cell in cells)]
            if "-" not in "".join(moved) and not puzzle.check([moved]):
                yield moved


def wrapped(answer, other, rng: random.Random):
    parts = "".join(map(rng.choice, (OPENINGS, STATEMENTS, CLOSINGS)))
    return parts.format(answer=answer, other=other, quoted=json.dumps(answer), quoted_other=json.dumps(f"not {other}"))
