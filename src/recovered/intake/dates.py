"""Dates and times as exports and people write them. Each distinct day and time is read once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache

from recovered.diary.limits import YEARS
from recovered.diary.phrases import MONTHS, WEEKDAYS
from recovered.errors import AmbiguousDatesError

NO_DATE = f"Its date is missing, unreadable, or outside {YEARS[0]}-{YEARS[-1]}."

_LONGEST = 120
_LANGUAGES = "de fr es it pt nl pl cs sk sv da nb fi hu ro tr ru uk el id ca"
_ENGLISH_MONTHS = {"sept": 9} | {
    name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, None)
}
_FILLERS = {name.lower()[:length] for name in WEEKDAYS for length in (3, 4, None)} | {
    *("st", "nd", "rd", "th", "of", "at", "t", "de", "er", "r", "г", "年", "月", "日"),
    *("um", "à", "às", "a", "la", "las", "alle", "ore", "om", "kl", "o", "в", "feira"),
}
_CLOCK_START = re.compile(r"\d(?<!\d\d)\d?+(?::\d\d|(?:\.\d\d)?\s?[apAP]\.?[mM]\b)")
_CLOCK = re.compile(
    r"(\d\d?)(?:[:.](\d\d))?(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?\s?m\.?)?\s*"
    r"(?:(z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?|[a-z]{2,5}"
    r"|[^\d:]*(?:time|zeit|heure|hora|ora|tijd|tid|czas|время)[^\d:]*)(?:\s*\(.*\))?"
)
_RUN_OF_DAYS = re.compile(r"(?<![\w-])\d\d? ?[-–] ?\d\d?(?![\w-])")
_EITHER_ORDER = re.compile(r"\D*+\d\d?[\W_]+\d\d?[\W_]+\d\d")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?|\d{10}(?:\d{3}|\.\d+)?|\d{8}")


@cache
def _foreign_months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.lower().rstrip("."): number
        for language in _LANGUAGES.split()
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, language).items()
    }


def in_full(year: str) -> str:
    """A two-digit year with its century."""
    if len(year) != 2 or not year.isdecimal():
        return year
    return f"19{year}" if int(year) >= 69 else f"20{year}"


def _date(year: str, month: int | str, day: str) -> date | None:
    full_year = int(in_full(year))
    try:
        return date(full_year, int(month), int(day)) if full_year in YEARS else None
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=1 << 15)
def _both_ways(text: str) -> tuple[date | None, date | None]:
    """The day that this text names when read day-first, and when read month-first."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).lower())
    digits = [token for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token.isdecimal() and token not in _FILLERS]
    if len(digits) == 3 and not words:
        if len(digits[0]) == 4:
            return (_date(*digits),) * 2
        first, second, year = digits
        return _date(year, second, first), _date(year, first, second)
    # A weekday in another language may come first. "13-19 May" is not a day in 2019.
    if len(digits) == 2 and 1 <= len(words) <= 2 and not _RUN_OF_DAYS.search(text):
        day, year = reversed(digits) if len(digits[0]) == 4 else digits
        if _date(year, 1, day):  # Other languages are slow to load, so not for any two numbers.
            month = _ENGLISH_MONTHS.get(words[-1]) or _foreign_months().get(words[-1])
            return (_date(year, month, day) if month else None,) * 2
    return None, None


@lru_cache(maxsize=1 << 12)
def clock_time(text: str) -> time | None:
    """Such as "20:39", "9:03", "2:52 p.m." or "00:55:28 +0200"."""
    found = _CLOCK.fullmatch(unicodedata.normalize("NFKC", text[:_LONGEST]).strip().lower())
    if not found or not (found[2] or found[4]):
        return None
    hour, minute, second, half, utc, sign, zone_hours, zone_minutes = found.groups()
    hour = int(hour) % 12 + 12 * (half == "p") if half and int(hour) <= 12 else int(hour)
    offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    try:
        zone = timezone(-offset if sign == "-" else offset) if sign or utc else None
        return time(hour, int(minute or 0), int(second or 0), tzinfo=zone)
    except ValueError:
        return None


def _split(text: str) -> tuple[str, str]:
    clock = _CLOCK_START.search(text)
    at = clock.start() if clock else len(text)
    return text[:at], text[at:]


def _from_serial(text: str) -> datetime | None:
    """A spreadsheet's day number, a Unix time in seconds or milliseconds, or 20240131."""
    if not _SERIAL.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    if value < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86_400))
    if len(text) == 8:
        day = _date(text[:4], text[4:6], text[6:])
        return datetime.combine(day, time.min) if day else None
    return datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)


def _from_text(text: str, day_first: bool) -> datetime | None:
    if text[4:5] == "-":
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    day_text, clock_text = _split(text)
    day = _both_ways(day_text)[not day_first]
    clock = clock_time(clock_text) if clock_text else time.min
    return datetime.combine(day, clock) if day and clock is not None else None


def moment(cell: object, *, day_first: bool = False, serials: bool = False) -> datetime | None:
    """The date and time in a cell, with its zone if it has one. A date alone is its midnight."""
    found = None
    if isinstance(cell, str):
        text = cell.strip()
        if 5 <= len(text) <= _LONGEST:
            found = _from_text(text, day_first) or (_from_serial(text) if serials else None)
    elif isinstance(cell, date):
        found = cell if isinstance(cell, datetime) else datetime.combine(cell, time.min)
    elif serials and isinstance(cell, int | float) and 0 < cell < 1e14:
        found = _from_serial(str(cell).removesuffix(".0"))
    return found if found and found.year in YEARS else None


def is_date(cell: object, *, serials: bool = False) -> bool:
    return bool(moment(cell, serials=serials) or moment(cell, day_first=True))


def _agrees(cell: object, witness: datetime | None, day_first: bool) -> bool:
    at = moment(cell, day_first=day_first)
    return bool(at and witness and at.month == witness.month and abs(at.day - witness.day) <= 1)


_shown: ContextVar[set[bool]] = ContextVar("shown")


@contextmanager
def orders_shown() -> Iterator[set[bool]]:
    """Collects, for each column read within that shows its order, whether it is day-first."""
    token = _shown.set(set())
    try:
        yield _shown.get()
    finally:
        _shown.reset(token)


def is_day_first(
    cells: Sequence[object], stated: bool | None, witnesses: Iterable[datetime | None] = ()
) -> bool:
    """Decide from a whole column whether 01/02 is 1 February, unless that is stated.

    `witnesses` are other records of each cell's day and month, consulted only when both fit.
    """
    if stated is not None:
        return stated
    texts = {cell for cell in cells if isinstance(cell, str) and len(cell) <= _LONGEST}
    days = {_split(text.strip())[0] for text in filter(_EITHER_ORDER.match, texts)}
    readings = {text: _both_ways(text) for text in days}
    balance = sum(bool(one) - bool(other) for one, other in readings.values())
    unsettled = sorted(text for text, (one, other) in readings.items() if one != other)
    if not (balance or unsettled):
        return False
    balance = balance or sum(
        _agrees(cell, witness, True) - _agrees(cell, witness, False)
        for cell, witness in zip(cells, witnesses, strict=False)
    )
    if not balance:
        raise AmbiguousDatesError(
            f"Dates such as {unsettled[0].strip(' ,T')} could be day-first or month-first: say "
            "which with --day-first or --month-first (dayFirst in intakeOptions)."
        )
    _shown.get(set()).add(balance > 0)
    return balance > 0


def at_time(day: datetime, cell: object) -> datetime:
    """The day at the time in a cell of its own, if that can be read."""
    clock = clock_time(str(cell))
    return datetime.combine(day, clock or day.time(), None)
