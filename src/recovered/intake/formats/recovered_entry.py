"""One row of a Recovered export, unpacked: when it was, what was picked, what was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from recovered.diary.catalogue import METRIC_OF_KIND
from recovered.diary.clock import on_own_clock
from recovered.diary.limits import YEARS
from recovered.intake.dates import NO_DATE, moment
from recovered.intake.json_text import loads
from recovered.intake.ledger import RowError

_JSON_STARTS = ("{", '["', "[[", '"{')
_DATE_FIELD = re.compile(r'"date": ?"([0-9A-Za-z_:.+ -]*+)"')
_SECONDS = [timedelta(seconds=second) for second in range(60)]
_NO_SHIFT = timedelta()
_DAY = timedelta(hours=24)
_WIDEST_ZONE = timedelta(hours=14)


@dataclass(slots=True)
class CheckIn:
    at: datetime
    """On the person's own clock."""
    clock_shift: timedelta
    """What turns a time inside the value into the person's own clock."""
    day: date
    clock: time | None
    kind: str
    label: str
    body: dict[str, Any]
    options: list[Any]
    extra_info: dict[str, Any]
    scores: dict[str, Any]
    """Questionnaire results, by metric id."""
    notes: str
    id: str


def options_in(body: dict[str, Any]) -> list[Any]:
    options = body.get("options")
    if isinstance(options, list):
        return options
    return [] if options in (None, "") else [options]


def around_date(value: object) -> Sequence[Any]:
    """A value's text before its date, the date, and the text after it."""
    if isinstance(value, str) and len(parts := _DATE_FIELD.split(value)) == 3:
        return parts
    return value, None, type(value)


def embedded_object(cell: object) -> dict[str, Any]:
    """An optional object, which may be written as JSON text."""
    if cell and isinstance(cell, str):
        try:
            cell = loads(cell)
        except (ValueError, RecursionError):
            return {}
    return cell if isinstance(cell, dict) else {}


def _is_writing(text: str, kind: str) -> bool:
    """Two words may be a pick from a scale, such as "very low"; elsewhere they are a note."""
    metric = METRIC_OF_KIND.get(kind)
    picked = kind.endswith("-checkin") or (metric and metric.bounds)
    words = sum(word != "/" for word in text.split(maxsplit=4))
    return kind == "journal" or words > (2 if picked else 1)


def body_of(value: object, kind: str) -> dict[str, Any]:
    """The value as an object. A bare number or word is its one option; bare writing, its note."""
    while isinstance(value, str) and (value := value.strip()).startswith(_JSON_STARTS):
        try:
            value = loads(value)
        except (ValueError, RecursionError):
            raise RowError("Its value is broken JSON.") from None
    if isinstance(value, dict):
        return value
    return {"notes" if isinstance(value, str) and _is_writing(value, kind) else "options": value}


def inner_moment(cell: Any) -> datetime | None:
    """The app writes these in ISO form, or now and then as a Unix time."""
    try:
        at = datetime.fromisoformat(cell)
    except (TypeError, ValueError):
        return moment(cell, serials=True) if cell else None
    return at if at.year in YEARS else None


def when(
    written: datetime | None, inner: datetime | None, zone: tzinfo | None
) -> tuple[datetime, timedelta]:
    """An entry's time, from the row's timestamp and the date in its value; and the clock shift."""
    if inner is None:
        if written is None:
            raise RowError(NO_DATE)
        return on_own_clock(written, zone), _NO_SHIFT
    if written is None or (zone and inner.tzinfo):
        return on_own_clock(inner, zone), _NO_SHIFT
    inside = datetime.combine(inner, inner.time())
    at = on_own_clock(written, zone) if written.tzinfo else written
    if not (shift := at - inside):
        return at, shift
    if not (at.hour or at.minute or at.second) and -2 * _DAY < shift <= _DAY:
        # A date alone stands for its whole day; the inner time still orders that day's entries.
        return min(max(inside, at), datetime.combine(at, time.max)), _NO_SHIFT
    if abs(written - inner if written.tzinfo and inner.tzinfo else shift) > _DAY:
        return inside, _NO_SHIFT  # Back-dated.
    if inside.second and not at.second:  # Formatted downloads drop seconds, which settle ties.
        at += _SECONDS[inside.second]
        shift = at - inside
    return at, shift if abs(shift) <= _WIDEST_ZONE else _NO_SHIFT
