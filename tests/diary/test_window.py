from datetime import date, timedelta

import pandas as pd
import pytest

from recovered.diary.window import Window, calendar_period, calendar_periods

UNITS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


def as_window(period):
    return Window(period.start_time.date(), period.end_time.date())


@pytest.mark.parametrize("unit", UNITS)
def test_calendar_periods_agree_with_pandas(unit):
    span = Window(date(2023, 11, 15), date(2025, 1, 2))
    for day in (span.start + timedelta(days) for days in range(0, span.days, 11)):
        for back in (-1, 0, 5):
            expected = pd.Period(day, UNITS[unit]) - back
            assert calendar_period(unit, day, back) == as_window(expected)
    expected = pd.period_range(span.start, span.end, freq=UNITS[unit])
    assert calendar_periods(unit, span) == list(map(as_window, expected))


def test_a_window_stops_at_the_ends_of_the_calendar():
    assert Window.ending(date.min, 7) == Window(date.min, date.min)
    assert calendar_period("week", date.max).end == date.max
