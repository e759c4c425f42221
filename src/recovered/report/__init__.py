"""The appointment report and daily values as CSV. Charts are in `recovered.report.charts`."""

from recovered.report.build import build_report
from recovered.report.content import DEFAULT_SECTIONS, SECTION_TITLES, Report, Section
from recovered.report.period import period_of
from recovered.report.render import to_html, to_pdf
from recovered.report.spreadsheet import daily_csv

__all__ = [
    "DEFAULT_SECTIONS",
    "SECTION_TITLES",
    "Report",
    "Section",
    "build_report",
    "daily_csv",
    "period_of",
    "to_html",
    "to_pdf",
]
