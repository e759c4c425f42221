"""Group a long run of days into weeks, months or years that fit across a chart."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from recovered.diary import DailySeries, Diary, Window
from recovered.diary.window import calendar_period, calendar_periods

Unit = Literal["day", "week", "month", "quarter", "year"]

_EPOCH = date(1970, 1, 1).toordinal()
_MS_A_DAY = 86_400_000
_LONGEST_SPAN: dict[Unit, int] = {"day": 45, "week": 400, "month": 2250, "quarter": 7400}


@dataclass(frozen=True)
class Period:
    whole: Window
    start: int
    end: int
    """Ordinals, cut to the chart's span."""
    values: NDArray[np.float64]
    is_sliver: bool = False
    """The span cuts off most of it, so its average rests on far fewer days than the others."""

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def joins(self, following: "Period") -> bool:
        """A line to a sliver would end the chart on a swing that a day or two made."""
        is_next = (following.whole.start - self.whole.end).days == 1
        return is_next and not (self.is_sliver or following.is_sliver)


def moment(ordinal: float) -> float:
    """A day as Vega's time, in UTC."""
    return (ordinal - _EPOCH) * _MS_A_DAY


def span_of(series: DailySeries, diary: Diary) -> Window:
    """The diary's span, so that its charts line up, widened to any day outside it."""
    first, last = series.dates[0], series.dates[-1]
    span = diary.span or Window(first, last)
    return Window(min(span.start, first), max(span.end, last))


def unit_for(span: Window, finest: Unit = "day") -> Unit:
    units = list(_LONGEST_SPAN)
    fitting = (unit for unit in units[units.index(finest) :] if span.days <= _LONGEST_SPAN[unit])
    return next(fitting, "year")


def windows(span: Window, unit: Unit) -> list[Window]:
    """Every period of the span, the first and last cut to it."""
    return [each.cut_to(span) for each in calendar_periods(unit, span)]


def periods(series: DailySeries, unit: Unit, span: Window) -> list[Period]:
    """Only those with a value: an empty period stays a gap."""
    found, at = [], 0
    while at < len(series):
        whole = calendar_period(unit, series.dates[at])
        cut, until = whole.cut_to(span), bisect_right(series.dates, whole.end, at)
        ends = cut.start.toordinal(), cut.end.toordinal()
        found.append(Period(whole, *ends, series.values[at:until], 3 * cut.days < whole.days))
        at = until
    return found


def mean_of(values: NDArray[np.float64]) -> float:
    """Dividing first keeps the largest floats from overflowing."""
    return float((values / len(values)).sum())
