"""The days that a report or a download covers."""

from datetime import date

from recovered.diary import Diary, Window
from recovered.errors import InputError
from recovered.phrases import day_name, window_name


def period_of(diary: Diary, start: date | None, end: date | None) -> Window | None:
    """An open end reaches as far as the check-ins do. None stands for the whole diary."""
    span = diary.span
    if span is None:
        raise InputError("There are no check-ins to report on; try a file that holds some.")
    if start is None and end is None:
        return None
    if not diary.dated:
        raise InputError("These values have no dates to choose a period by; leave the dates out.")
    if start and end and start > end:
        raise InputError(
            f"The period starts on {day_name(start)}, after its end on {day_name(end)}; "
            "swap the two dates."
        )
    if not any((start or day) <= day <= (end or day) for day in diary.check_ins):
        raise InputError(
            f"Nothing was logged in that period; your check-ins are {window_name(span)}, "
            "so choose dates that take in some of them."
        )
    return Window(start or span.start, end or span.end)
