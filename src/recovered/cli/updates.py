"""An add, the digest, the caseload and a brief, in a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Table

from recovered.cli.terminal import (
    new_console,
    plain_text,
    show_intake,
    show_section,
    show_support,
)
from recovered.contract.updates import Brief, Caseload, Digest
from recovered.diary.phrases import capitalised, date_range, day_name, number

if TYPE_CHECKING:
    from recovered.service.storage.views import Added

_STYLES = {"urgent": "bold magenta", "soon": "bold yellow", "quiet": "cyan", "steady": ""}


def _table(*columns: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    return table


def _measures(of: Digest | Brief) -> Sequence[Table | str]:
    table = _table("", date_range(of.period.window), date_range(of.previous.window))
    for measure in of.measures:
        cells = capitalised(measure.label), measure.now_text, measure.before_text
        table.add_row(*map(plain_text, cells))
    return ["", table] if of.measures else []


def show_added(added: "Added") -> None:
    console = new_console()
    if added.safety.message:
        console.print(plain_text(f"{added.safety.message}\n", "bold"))
    console.print(plain_text(f"Diary {added.user_id}: {added.summary}"))
    show_support(console, added.safety)
    show_intake(console, added.intake, added.intake.caveats)


def show_digest(digest: Digest) -> None:
    console = new_console()
    for part in (plain_text(digest.text), *_measures(digest)):
        console.print(part)
    show_support(console, digest.safety)


def _caseload(caseload: Caseload) -> None:
    console, table = new_console(), _table("Person", "Attention", "Last check-in", "Why")
    for row in caseload.people:
        table.add_row(
            plain_text(row.user_id),
            plain_text(row.attention, _STYLES[row.attention]),
            str(row.last_check_in or "none"),
            plain_text(" ".join(row.reasons)),
        )
    console.print(f"On {day_name(caseload.today)}\n", style="bold")
    console.print(table if caseload.people else "No diary is stored; `recovered add` begins one.")
    console.print(plain_text(f"\n{caseload.notice}", "dim"))


def _brief(brief: Brief) -> None:
    console = new_console()
    console.print(plain_text(f"{brief.user_id}: {brief.attention}\n", "bold"))
    for part in (plain_text(brief.paragraph), *_measures(brief)):
        console.print(part)
    scores = (
        f"{s.label}, {day_name(s.day)}: {number(s.value)}" + (f" ({s.band})" if s.band else "")
        for s in brief.scores
    )
    show_section(console, "Questionnaires", (("•", plain_text(score)) for score in scores))
    console.print(plain_text(f"\n{brief.notice}", "dim"))


def show_for_clinician(made: Caseload | Brief) -> None:
    if isinstance(made, Brief):
        _brief(made)
    else:
        _caseload(made)
