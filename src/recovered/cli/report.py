"""`recovered report`."""

import os
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from recovered.cli.options import DATE, CountryFlag, Files, ReadingFlags
from recovered.cli.output import printable, progress
from recovered.contract.request import DEFAULT_QUESTION, Options
from recovered.errors import InputError

if TYPE_CHECKING:
    from recovered.output.report import Section

_SUFFIXES = (".html", ".htm", ".pdf", ".csv")
_SECTION_HELP = (
    "Only these sections; repeat it, or use commas: "
    "lately, coverage, charts, findings, questionnaires, eating, questions, notes."
)


def _day(text: str | None, flag: str) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{flag} {text!r} is not a date; write it as YYYY-MM-DD.") from None


def _sections(names: Sequence[str], notes: bool) -> set["Section"]:
    from recovered.output.report import DEFAULT_SECTIONS, Section

    asked = {name.strip().lower() for each in names for name in each.split(",")} - {""}
    if unknown := asked - set(Section):
        raise InputError(f"There is no section {min(unknown)!r}; use {', '.join(Section)}.")
    chosen = set(map(Section, asked) if names else DEFAULT_SECTIONS)
    return chosen | {Section.NOTES} if notes else chosen


def _check_destination(output: Path, files: Sequence[Path]) -> None:
    if output.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{output.name!r} names no format; end it with .html, .pdf or .csv.")
    if os.path.realpath(output) in map(os.path.realpath, files):
        raise InputError(f"{output.name!r} is one of the files being read; choose another name.")


def _write_privately(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable only by its owner from the first byte."""
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".recovered-") as folder:
            draft = Path(folder, "report")
            draft.touch(0o600)
            draft.write_bytes(content)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"{str(path)!r} could not be written ({error.strerror}); choose another place."
        ) from None


def report(
    files: Files,
    reading: ReadingFlags,
    output: Annotated[Path, Option("--output", "-o", help="OUT.html, OUT.pdf or OUT.csv.")],
    start: Annotated[str | None, Option("--from", metavar=DATE, help="First day.")] = None,
    end: Annotated[str | None, Option("--to", metavar=DATE, help="Last day.")] = None,
    notes: Annotated[bool, Option("--notes", help="Quote your notes too.")] = False,
    section: Annotated[list[str] | None, Option(metavar="NAME", help=_SECTION_HELP)] = None,
    country: CountryFlag = None,
) -> None:
    """Write a summary to take to an appointment, or your daily values as CSV."""
    from recovered.analysis.evidence import Evidence
    from recovered.language.write import given, say
    from recovered.output.report import build_report, daily_csv, period_of, to_html, to_pdf
    from recovered.workflow import normalise, task_for

    _check_destination(output, files)
    suffix = output.suffix.lower()
    if suffix == ".csv" and (notes or section):
        raise InputError("A CSV holds daily values only; leave out --notes and --section.")
    ends, sections = (_day(start, "--from"), _day(end, "--to")), _sections(section or (), notes)
    options = Options.parse(reading.request_fields() | {"country": country})
    with progress("Reading") as on_progress:
        intake = normalise(files, options, on_progress)
    task = task_for(intake, DEFAULT_QUESTION, options)
    period = period_of(task.diary, *ends)
    remarks: list[str | None] = [
        say("reply.set_aside", given(day)).text for day in task.days_set_aside[:1]
    ]
    if suffix == ".csv":
        content = daily_csv(task.diary, period)
        remarks += intake.report.caveats
    else:
        evidence = Evidence(task.diary, task.today)
        made = build_report(evidence, period, sections, options.country, intake.report.caveats)
        content = to_pdf(made) if suffix == ".pdf" else to_html(made).encode()
        remarks += [made.notice]
    _write_privately(output, content)
    for remark in filter(None, remarks):
        typer.echo(printable(remark), err=True)
    typer.echo(printable(f"Wrote {typer.format_filename(output)}"))
