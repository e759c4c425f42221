"""What is said of a diary that goes on: its digest, and a clinician's caseload and briefs."""

from recovered.output.updates.brief import brief, eating_charts
from recovered.output.updates.caseload import NOT_MONITORING, caseload, caseload_row
from recovered.output.updates.digest import digest, first_unseen

__all__ = [
    "NOT_MONITORING",
    "brief",
    "caseload",
    "caseload_row",
    "digest",
    "eating_charts",
    "first_unseen",
]
