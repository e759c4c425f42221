"""The period before or after another, as people mean it."""

from recovered.diary import Window
from recovered.diary.window import calendar_period, month_window, shifted

DAYS_IN = {"day": 1, "night": 1, "d": 1, "week": 7, "month": 30, "year": 365}


def period_before(window: Window, *, month_so_far: bool = False) -> Window:
    """The calendar year, month or week before one, or else as many days as it has."""
    month = month_window(window.start.year, window.start.month)
    if window == month or (month_so_far and window.start == month.start and window.end in month):
        return calendar_period("month", window.start, 1)
    if window == calendar_period("year", window.start) and window.start.year > 1:
        return calendar_period("year", window.start, 1)
    days = 7 if window.start.weekday() == 0 and 1 < window.days < 7 else window.days
    return window.before(days)


def beside(anchor: Window, count: int | None, unit: str, *, later: bool) -> Window:
    whole = calendar_period(unit, anchor.start)
    if count is None and whole.start == anchor.start and anchor.end in whole:
        return calendar_period(unit, anchor.start, -1 if later else 1)
    days = (count or 1) * DAYS_IN[unit]
    return Window.starting(shifted(anchor.end, 1), days) if later else anchor.before(days)
