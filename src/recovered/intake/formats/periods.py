"""Period days, and the days between them."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from datetime import date

from recovered.diary import DailySeries, Reading
from recovered.diary.builder import daily_series
from recovered.diary.catalogue import PERIOD

_LONGEST_CYCLE_DAYS = 45


def period_series(
    period_days: Collection[date], logged_days: Iterable[date], clear_days: Iterable[date] = ()
) -> DailySeries:
    """1 on period days; 0 on `clear_days`, and on logged days within a cycle after a period.

    Later than that, the person may simply have stopped recording periods, so nothing is assumed.
    """
    ordered = sorted(period_days)
    values = dict.fromkeys(clear_days, 0.0)
    for day in logged_days:
        latest = bisect_right(ordered, day)
        if latest and (day - ordered[latest - 1]).days <= _LONGEST_CYCLE_DAYS:
            values[day] = 0.0
    values.update(dict.fromkeys(ordered, 1.0))
    return daily_series(PERIOD, [Reading(day, values[day]) for day in sorted(values)])
