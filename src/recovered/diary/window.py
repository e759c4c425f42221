"""A range of days, and the weeks, months and years of the calendar as such ranges."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from typing import Self

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


def shifted(day: date, days: int) -> date:
    """It stops at the first and last dates that there are."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


@dataclass(frozen=True, order=True)
class Window:
    """Both ends are included."""

    start: date
    end: date

    @classmethod
    def ending(cls, end: date, days: int) -> Self:
        return cls(shifted(end, 1 - days), end)

    @classmethod
    def starting(cls, start: date, days: int) -> Self:
        return cls(start, shifted(start, days - 1))

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlaps(self, other: "Window") -> bool:
        return self.start <= other.end and other.start <= self.end

    def before(self, days: int | None = None) -> Self:
        """The days just before it; by default, as many."""
        return self.ending(shifted(self.start, -1), days or self.days)

    def cut_to(self, other: "Window") -> "Window":
        return Window(max(self.start, other.start), min(self.end, other.end))


def month_window(year: int, month: int) -> Window:
    """`month` may run past either end of the year."""
    year, month = year + (month - 1) // 12, (month - 1) % 12 + 1
    return Window(date(year, month, 1), date(year, month, monthrange(year, month)[1]))


def calendar_period(unit: str, day: date, back: int = 0) -> Window:
    """The day, week (from Monday), month, quarter or year `back` before that which holds `day`."""
    if months := _MONTHS_IN.get(unit):
        first = day.month - (day.month - 1) % months - back * months
        last = first + months - 1
        return Window(month_window(day.year, first).start, month_window(day.year, last).end)
    if unit == "week":
        return Window.starting(shifted(day, -day.weekday() - 7 * back), 7)
    return Window.starting(shifted(day, -back), 1)


def calendar_periods(unit: str, span: Window) -> list[Window]:
    """Each that holds a day of the span, whole."""
    found = [calendar_period(unit, span.start)]
    while found[-1].end < span.end:
        found.append(calendar_period(unit, shifted(found[-1].end, 1)))
    return found
