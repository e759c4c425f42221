"""Helpers for intake tests."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import openpyxl

from recovered.contract.request import Options
from recovered.intake import Upload, read_intake

CASES = Path(__file__).with_name("cases")


def read(source, user_id=None, timezone=None, to_add=False, **intake_options):
    options = Options(user_id=user_id, timezone=timezone, intake_options=intake_options)
    intake = read_intake(source, options, to_add=to_add)
    report = intake.report
    assert report.rows_read == report.rows_used + report.duplicates + report.problem_count
    return intake


def file(text, name="export.csv", encoding="utf-8"):
    return Upload(name, text.encode(encoding))


def zipped(members, name="export.zip"):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in members.items():
            archive.writestr(path, text)
    return Upload(name, content.getvalue())


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = BytesIO()
    book.save(content)
    return Upload("book.xlsx", content.getvalue())


def days(intake, metric_id):
    return {str(day): value for day, value in intake.diary.series[metric_id].by_date.items()}


def values(intake, metric_id):
    return intake.diary.series[metric_id].values.tolist()


def notes(intake):
    return [note.text for note in intake.diary.notes]


def check_in(kind, *options, at="2025-03-14T09:00:00", user="7", **body):
    value = json.dumps({"options": options, **body})
    return {"created_at": at, "label": kind, "value": value, "extra": "", "user_id": user}
