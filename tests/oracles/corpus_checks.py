"""Comparing the verdicts on panels with the corpus's."""

from __future__ import annotations

from samples.corpus import Case

from puzzlesmith.solvers import Report


def disagrees(case: Case, report: Report) -> bool:
    if report.verdict == "unknown":
        return bool(report.count and case.count and report.count > case.count)
    wrong_count = case.count and report.count is not None and report.count != case.count
    may_be_count = report.count_exact or report.count is None or report.count > (case.count or 0)
    wrong_verdict = (
        case.verdict and case.verdict != report.verdict and not (case.verdict == "solvable" and report.solvable)
    )
    return bool(wrong_verdict or (wrong_count and may_be_count))
