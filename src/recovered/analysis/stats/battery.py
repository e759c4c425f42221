"""Every test of a single series, run at once for series that share their days."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recovered.analysis.stats.change import Shift, shift_scan
from recovered.analysis.stats.gls import Effect, Fit, compare, drift, standardised
from recovered.analysis.stats.plain import Floats, Ints, Mask
from recovered.analysis.stats.rhythm import (
    MIN_RHYTHM_DAYS,
    Cycle,
    can_show_cycle,
    cycle_scan,
    is_weekend,
    weekday_columns,
)

MIN_DAYS = 14
MIN_EACH_SIDE = 3
_MIN_UNUSUAL = 4
# No body keeps time for longer, and the search would grow with the square of the span.
_CYCLE_SPAN = 730
_WORTH_REMOVING = 0.05
_ROUNDING = 1e-5


@dataclass(frozen=True)
class SeriesTests:
    """A test is None where the days do not allow it."""

    trend: Effect
    shift: Shift
    weekend: Effect | None
    weekday: Effect | None
    cycle: Cycle | None
    may_be_weekly: bool
    surprises: Floats
    """Each day, less drift, any step or rhythm, and carry-over from the day before."""


def varies(values: Floats) -> bool:
    """Whether at least 4 values differ from the most common one."""
    return len(values) - max(Counter(values.tolist()).values(), default=0) >= _MIN_UNUSUAL


def weekend_column(days: Ints) -> Floats:
    """No column, unless there are enough days of each kind."""
    weekend = is_weekend(days)
    enough = MIN_EACH_SIDE <= np.count_nonzero(weekend) <= len(days) - MIN_EACH_SIDE
    return weekend[:, None].astype(np.float64)[:, : int(enough)]


def _steady_fit(days: Ints, values: Floats) -> Fit:
    return Fit.of_mean(days, values).adding(np.hstack([drift(days), weekend_column(days)]))


def _cycles(steady: Fit, days: Ints, values: Floats) -> Sequence[Cycle | None]:
    recent = days > days[-1] - _CYCLE_SPAN
    if not can_show_cycle(days[recent]):
        return [None] * values.shape[1]
    if recent.all():
        return cycle_scan(steady, days)
    cycles = cycle_scan(_steady_fit(days[recent], values[recent]), days[recent])
    return [cycle if varies(values[recent, i]) else None for i, cycle in enumerate(cycles)]


def _surprises(fit: Fit, series: int, days: Ints, shift: Shift, cycle: Cycle | None) -> Floats:
    columns = []
    if shift.p < _WORTH_REMOVING:
        columns.append((days >= days[shift.split]).astype(np.float64)[:, None])
    if cycle and cycle.p < _WORTH_REMOVING:
        columns.append(cycle.columns(days))
    if columns:
        fit, series = fit.only(series).adding(np.hstack(columns)), 0
    surprises = fit.surprises[:, series]
    # What a perfect line or step leaves is rounding error, which must not be correlated.
    return surprises if np.abs(surprises).max() > _ROUNDING else np.zeros(len(days))


def _may_be_weekly(weekend: Effect | None, profile: Effect | None) -> bool:
    return profile is None or any(test and test.p < _WORTH_REMOVING for test in (weekend, profile))


def examine(days: Ints, values: Floats) -> list[SeriesTests]:
    """Test each column of `values` for a trend, a step, weekly rhythms and a monthly cycle.

    Needs `MIN_DAYS` increasing ordinals, and columns that pass `varies`.
    """
    values = standardised(values)
    time, weekend, weekdays = drift(days), weekend_column(days), weekday_columns(days)
    level = Fit.of_mean(days, values)
    undrifting, drifting = level.adding(weekend), level.adding(time)
    steady, weekly = undrifting.adding(time), drifting.adding(weekdays)

    untested = [None] * values.shape[1]
    trends = compare(undrifting, steady)
    shifts = shift_scan(undrifting, values)
    weekends = compare(drifting, drifting.adding(weekend)) if weekend.size else untested
    has_profile = weekdays.size and len(days) >= MIN_RHYTHM_DAYS
    profiles = compare(drifting, weekly) if has_profile else untested
    cycles = _cycles(steady, days, values)
    results = []
    for i, (shift, cycle) in enumerate(zip(shifts, cycles, strict=True)):
        rhythmic = _may_be_weekly(weekends[i], profiles[i])
        surprises = _surprises(weekly if rhythmic else drifting, i, days, shift, cycle)
        results.append(
            SeriesTests(trends[i], shift, weekends[i], profiles[i], cycle, rhythmic, surprises)
        )
    return results


def contrast(days: Ints, values: Floats, marked: Mask, *, steady: bool) -> Effect:
    """Test the marked days against the others; `steady` first allows for drift and weekends."""
    column = standardised(values[:, None])
    without = _steady_fit(days, column) if steady else Fit.of_mean(days, column)
    return compare(without, without.adding(marked[:, None].astype(np.float64)))[0]
