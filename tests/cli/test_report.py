import os
import re
import stat

import pytest
from typer.testing import CliRunner

from recovered.cli import app
from recovered.intake.demo import DEMO_EXPORT


def run(*arguments, source=DEMO_EXPORT):
    return CliRunner().invoke(app, ["report", str(source), *map(str, arguments)])


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.html", b"<!doctype html>"), ("r.PDF", b"%PDF"), ("r.csv", b"\xef\xbb\xbfDate,")],
)
def test_the_name_picks_the_format_and_the_file_is_private(tmp_path, name, start):
    out = tmp_path / name
    out.touch(0o644)
    assert run("-o", out, "--from", "2025-12-01").exit_code == 0
    assert out.read_bytes().startswith(start)
    assert os.name == "nt" or stat.S_IMODE(out.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [out]


def test_sections_are_chosen_by_name(tmp_path):
    out = tmp_path / "r.html"
    run("-o", out, "--section", "Eating,coverage", "--section", "questions", "--notes")
    sections = re.findall(r'<section id="(\w+)"', out.read_text("utf-8"))
    assert sections == ["coverage", "eating", "questions", "notes"]


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("r.docx", [], ".html, .pdf or .csv"),
        ("r.pdf", ["--from", "June"], "YYYY-MM-DD"),
        ("r.pdf", ["--from", "2031-01-01"], "Nothing was logged in that period"),
        ("r.csv", ["--to", "2001-01-01"], "Nothing was logged in that period"),
        ("r.pdf", ["--section", "diet"], "no section 'diet'"),
        ("r.csv", ["--notes"], "daily values only"),
        ("missing/r.csv", [], "could not be written"),
    ],
)
def test_a_mistake_gets_one_sentence_and_no_file(tmp_path, name, flags, message):
    result = run("-o", tmp_path / name, *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_export_itself_is_never_overwritten(tmp_path):
    export = tmp_path / "diary.csv"
    export.write_text("date,mood\n2025-06-02,3\n")
    assert run("-o", export, source=export).exit_code == 2
    assert export.read_text() == "date,mood\n2025-06-02,3\n"


def test_nothing_after_today_is_used(tmp_path):
    source, page, values = (tmp_path / name for name in ("diary.csv", "r.html", "r.csv"))
    source.write_text("date,mood\n" + "".join(f"2025-03-{day},3\n" for day in range(10, 30)))
    run("-o", page, "--today", "2025-03-19", "--section", "coverage", source=source)
    run("-o", values, "--today", "2025-03-19", source=source)
    assert "You checked in on 10 days" in page.read_text("utf-8")
    assert values.read_text("utf-8").splitlines()[-1] == "2025-03-19,3"


def test_a_mistyped_last_date_is_left_out_as_in_an_answer_and_that_is_said(tmp_path):
    source, page = tmp_path / "diary.csv", tmp_path / "r.html"
    days = [*(f"2025-03-{day}" for day in range(10, 30)), "2025-08-30"]
    source.write_text("date,mood\n" + "".join(f"{day},3\n" for day in days))
    result = run("-o", page, "--section", "coverage", source=source)
    assert "You checked in on 20 days" in page.read_text("utf-8")
    assert "left out what is dated August 30, 2025" in result.stderr
