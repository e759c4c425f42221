"""The caseload and the briefs of a file that holds several people. Nothing is stored."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from recovered.contract.request import Options, PeriodRequest
from recovered.contract.updates import Brief, Caseload, CaseloadRow
from recovered.diary import Diary, Unread
from recovered.engine.task import default_today
from recovered.errors import OpenQuestionError, RecoveredError
from recovered.intake import Reader, Source, read_intake, read_people
from recovered.output import updates

_UNNAMED = "me"


def _read(reader: Reader) -> tuple[Diary, list[str]]:
    """One person's unusable rows are still screened, and do not hide everyone else."""
    try:
        return reader().diary, []
    except OpenQuestionError:
        raise
    except RecoveredError as error:
        return Diary(unread=tuple(map(Unread, error.unread))), [str(error)]


def _row(person: str | None, diary: Diary, problems: list[str], today: date) -> CaseloadRow:
    row = updates.caseload_row(diary, today, person or _UNNAMED)
    return row.model_copy(update={"reasons": [*row.reasons, *problems]})


def caseload_in(source: Source, fields: Mapping[str, Any]) -> Caseload:
    """All are judged on one date: by default, that of whoever checked in last."""
    options = Options.parse(fields)
    people = {person: _read(reader) for person, reader in read_people(source, options).items()}
    days = (default_today(diary, date.today()) for diary, _ in people.values() if diary.span)
    today = options.today or max(days, default=date.today())
    return updates.caseload([_row(name, *read, today) for name, read in people.items()], today)


def brief_in(source: Source, fields: Mapping[str, Any]) -> Brief:
    period = PeriodRequest.parse(fields)
    intake = read_intake(source, Options.parse(fields))
    today = period.today or default_today(intake.diary, date.today())
    person = intake.person or _UNNAMED
    return updates.brief(intake.diary, today, period.since, user_id=person, notes=True)
