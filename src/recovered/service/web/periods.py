"""Choosing which days to look at, and moving on from them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from recovered.diary import Diary, Window
from recovered.diary.window import calendar_period
from recovered.errors import InputError

_UNITS = {"week": "Week", "month": "Month", "quarter": "3 months", "year": "Year"}


def day_of(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError("That is not a date; write it as year-month-day: 2025-06-30.") from None


def window_of(start: str, end: str) -> Window | None:
    """One date alone is that day, and two are taken in either order."""
    days = [day for day in (day_of(start), day_of(end)) if day]
    return Window(min(days), max(days)) if days else None


@dataclass(frozen=True)
class Period:
    diary: Diary
    span: Window
    window: Window

    @cached_property
    def _logged(self) -> list[date]:
        return sorted({*self.diary.check_ins, *(note.day for note in self.diary.notes)})

    @property
    def _focus(self) -> date:
        """Within the diary, even when the window is not. All of it narrows to its latest days."""
        if self.window == self.span:
            return self.span.end
        middle = self.window.start + timedelta(self.window.days // 2)
        return min(max(middle, self.span.start), self.span.end)

    @property
    def sizes(self) -> dict[Window, str]:
        """The calendar periods around these days, each wider than the last."""
        around = {self._holding(self._focus, unit): name for unit, name in _UNITS.items()}
        around.pop(self.span, None)
        return around | {self.span: "All"}

    def _holding(self, day: date, unit: str) -> Window:
        return calendar_period(unit, day).cut_to(self.span)

    def _like_this(self, day: date, *, starting: bool) -> Window:
        for unit in _UNITS:
            if self._holding(self._focus, unit) == self.window:
                return self._holding(day, unit)
        as_long = Window.starting if starting else Window.ending
        return as_long(day, self.window.days).cut_to(self.span)

    @property
    def earlier(self) -> Window | None:
        """The nearest period like this one in which something was logged."""
        index = bisect_left(self._logged, self.window.start)
        return self._like_this(self._logged[index - 1], starting=False) if index else None

    @property
    def later(self) -> Window | None:
        following = self._logged[bisect_right(self._logged, self.window.end) :]
        return self._like_this(following[0], starting=True) if following else None
