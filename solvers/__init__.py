"""What is true of a puzzle: SAT and CP-SAT models, and the verdicts that they prove."""

from .verdicts import Report, Verdict, verify

__all__ = ["Report", "Verdict", "verify"]
