"""What is true of a puzzle: SAT and CP-SAT models, and the verdicts that they prove."""

from .datasets import score_reply, to_entry
from .difficulty import Difficulty
from .explaining import Explanation, explain, grade, hint
from .steps import Step
from .verdicts import Report, Verdict, verify
from .workers import WorkerDied

__all__ = [
    "Difficulty",
    "Explanation",
    "Report",
    "Step",
    "Verdict",
    "WorkerDied",
    "explain",
    "grade",
    "hint",
    "score_reply",
    "to_entry",
    "verify",
]
