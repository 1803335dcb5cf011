"""What is true of a puzzle: SAT and CP-SAT models, and the verdicts that they prove."""

from puzzlesmith.puzzles.errors import WorkerDied

from .cnf import to_cnf
from .datasets import to_entry
from .difficulty import Difficulty
from .efforts import Effort, effort
from .enumeration import solutions
from .explaining import Explanation, explain, grade, hint
from .judging import Judgement, judge_reply, score_reply
from .model import Model
from .tutor.steps import Step
from .verdicts import Report, Verdict, verify

__all__ = [
    "Difficulty",
    "Effort",
    "Explanation",
    "Judgement",
    "Model",
    "Report",
    "Step",
    "Verdict",
    "WorkerDied",
    "effort",
    "explain",
    "grade",
    "hint",
    "judge_reply",
    "score_reply",
    "solutions",
    "to_cnf",
    "to_entry",
    "verify",
]
