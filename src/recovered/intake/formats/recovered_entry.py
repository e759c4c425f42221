"""One row of a Recovered export, unpacked: when it was, what was picked, what was written."""

import json
from datetime import datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from pydantic_core import from_json

from recovered.intake.cells import text_of
from recovered.intake.dates import NO_DATE, moment, on_own_clock
from recovered.intake.ledger import RowError

_DAY = timedelta(hours=24)
_WIDEST_ZONE = timedelta(hours=14)


class Entry(NamedTuple):
    at: datetime
    """On the person's own clock."""
    kind: str
    label: str
    body: dict[str, Any]
    scores: dict[str, Any]
    """Questionnaire results, by metric id."""
    clock_shift: timedelta
    """What turns a time inside the value into the person's own clock."""

    @property
    def options(self) -> list[Any]:
        options = self.body.get("options")
        if isinstance(options, list):
            return options
        return [] if options in (None, "") else [options]

    @property
    def notes(self) -> str:
        return text_of(self.body.get("notes") or "")

    @property
    def extra_info(self) -> dict[str, Any]:
        return embedded_object(self.body.get("extraInfo") or self.body.get("extra_info"))


def _parsed(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:
        # The standard parser also takes half an emoji, as left by a phone that cut a note short.
        return json.loads(text, strict=False)


def embedded_object(cell: object) -> dict[str, Any]:
    """An optional object, which may be written as JSON text."""
    if cell and isinstance(cell, str):
        try:
            cell = _parsed(cell)
        except (ValueError, RecursionError):
            return {}
    return cell if isinstance(cell, dict) else {}


def body_of(value: object) -> dict[str, Any]:
    """The value as an object. A bare number or word is its one option."""
    if isinstance(value, str):
        value = value.strip()
        if value.startswith(("{", '["', "[[", '"{')):
            try:
                return body_of(_parsed(value))
            except (ValueError, RecursionError):
                raise RowError("Its value is broken JSON.") from None
    return value if isinstance(value, dict) else {"options": value, "bare": True}


def inner_moment(cell: object, day_first: bool = False) -> datetime | None:
    return moment(cell, day_first=day_first, serials=not isinstance(cell, str)) if cell else None


def when(
    written: datetime | None, inner: datetime | None, zone: tzinfo | None
) -> tuple[datetime, timedelta]:
    """An entry's time, from the row's timestamp and the date in its value; and the clock shift."""
    if inner is None:
        if written is None:
            raise RowError(NO_DATE)
        return on_own_clock(written, zone), timedelta()
    inside = on_own_clock(inner, zone)
    if written is None or (zone and inner.tzinfo):
        return inside, timedelta()
    at = on_own_clock(written, zone)
    shift = at - inside
    if at.time() == time.min and -2 * _DAY < shift <= _DAY:
        # A date alone stands for its whole day; the inner time still orders that day's entries.
        return min(max(inside, at), datetime.combine(at, time.max)), timedelta()
    if abs(written - inner if written.tzinfo and inner.tzinfo else shift) > _DAY:
        return inside, timedelta()  # Back-dated.
    if not at.second:  # Formatted downloads drop the seconds.
        at += timedelta(0, inside.second, inside.microsecond)
    return at, at - inside if abs(shift) <= _WIDEST_ZONE else timedelta()
