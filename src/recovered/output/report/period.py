"""The days that a report or a download covers."""

from datetime import date

from recovered.diary import Diary, Window
from recovered.diary.phrases import date_range, day_name, window_name
from recovered.errors import InputError


def require_check_ins(diary: Diary, period: Window | None) -> Window:
    """The diary's span, provided that the period holds some of its check-ins."""
    if diary.span is None:
        raise InputError("There are no check-ins to report on; try a file that holds some.")
    if period and not diary.dated:
        raise InputError("These values have no dates to choose a period by; leave the dates out.")
    if period and not any(day in period for day in diary.check_ins):
        raise InputError(
            f"Nothing was logged in that period; you checked in {window_name(diary.span)}, "
            "so choose dates that overlap."
        )
    return diary.span


def period_of(diary: Diary, start: date | None, end: date | None) -> Window | None:
    """An open end reaches as far as the check-ins do. None stands for the whole diary."""
    if start and end and start > end:
        raise InputError(
            f"The period starts on {day_name(start)}, after its end on {day_name(end)}; "
            "swap the two dates."
        )
    asked = Window(start or date.min, end or date.max) if start or end else None
    span = require_check_ins(diary, asked)
    return Window(start or span.start, end or span.end) if asked else None


def period_before(period: Window | None, diary: Diary) -> Window | None:
    """As many days again, or as many as the diary reaches back, if any of them was logged."""
    if period is None or diary.span is None or period.start <= diary.span.start:
        return None
    before = period.before().cut_to(Window(diary.span.start, period.start))
    return before if any(day in before for day in diary.check_ins) else None


def dates_of(window: Window) -> str:
    return date_range(window).replace(" - ", " – ")
