"""Turn a test into a finding: the two sets of days that show it in the person's own units."""

from bisect import bisect_left, bisect_right
from itertools import compress
from math import fsum, sqrt

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence.finding import Finding, Group, Shape
from recovered.analysis.evidence.period import PeriodTest
from recovered.analysis.stats import Mask
from recovered.contract.result import Direction
from recovered.diary import DailySeries, Metric
from recovered.diary.phrases import number

# One description is preferred to another only when its p is this many times smaller.
_CLEARLY = 10
_MIN_GROUP = 5
# Taking out carry-over gives a link an echo of the opposite sign a day later; plain r has none.
_PLAIN_Z = 1.28


def _group(series: DailySeries, chosen: Mask) -> Group:
    values = series.values[chosen].tolist()
    mean = fsum(values) / max(len(values), 1)
    return Group(tuple(compress(series.dates, chosen.tolist())), mean)


def _on(series: DailySeries, days: stats.Ints) -> Mask:
    chosen = np.zeros(len(series), bool)
    chosen[series.days.searchsorted(days)] = True
    return chosen


def _up_or_down(sign: int) -> Direction:
    return "up" if sign > 0 else "down"


def is_visible(finding: Finding) -> bool:
    """Whether the plain figures, as they would be printed, lean the way that the test does."""
    focus, rest = finding.focus, finding.rest
    if min(len(focus.days), len(rest.days)) < stats.MIN_EACH_SIDE:
        return False
    if number(focus.mean) == number(rest.mean) and abs(focus.mean) >= 0.0001:
        return False
    sign = -1 if finding.direction in ("down", "negative") else 1
    if finding.r is not None and sign * finding.r * sqrt(finding.n) < _PLAIN_Z:
        return False
    return sign * (focus.mean - rest.mean) > 0


def change(series: DailySeries, tests: stats.SeriesTests, p: float) -> Finding:
    trend, shift = tests.trend, tests.shift
    sign = trend.sign if trend.p < shift.p else shift.sign
    # A trend whose sharpest step goes the other way is shown by its two halves.
    split = shift.split if shift.sign == sign else len(series) // 2
    shape: Shape | None = None
    if shift.p * _CLEARLY < trend.p:
        shape = "step"
    elif trend.p * _CLEARLY < shift.p:
        shape = "gradual"
    after = series.days >= series.days[split]
    return Finding(
        f"change.{series.metric.id}",
        "change",
        None,
        (series.metric,),
        _up_or_down(sign),
        len(series),
        p,
        _group(series, after),
        _group(series, ~after),
        shape,
        since=series.dates[split],
    )


def _extreme_weekdays(series: DailySeries) -> tuple[Mask, Mask]:
    counts = np.bincount(series.weekdays, minlength=7)
    enough = min(stats.MIN_EACH_SIDE, np.sort(counts)[-2])
    ranked = sorted(
        (series.weekdays == weekday for weekday in np.flatnonzero(counts >= enough)),
        key=lambda chosen: series.values[chosen].mean(),
    )
    return ranked[-1], ranked[0]


def weekly(series: DailySeries, tests: stats.SeriesTests, p: float) -> Finding:
    weekend, profile = tests.weekend, tests.weekday
    direction = None
    if weekend and not (profile and profile.p * _CLEARLY < weekend.p):
        focus = stats.is_weekend(series.days)
        rest, direction = ~focus, _up_or_down(weekend.sign)
    else:
        focus, rest = _extreme_weekdays(series)
    return Finding(
        f"weekly.{series.metric.id}",
        "weekly",
        None,
        (series.metric,),
        direction,
        len(series),
        p,
        _group(series, focus),
        _group(series, rest),
        "weekend" if direction else "weekday",
    )


def cycle(series: DailySeries, found: stats.Cycle, p: float) -> Finding:
    searched, high = series.days >= found.start, found.wave(series.days) > 0
    return Finding(
        f"cycle.{series.metric.id}",
        "cycle",
        None,
        (series.metric,),
        None,
        int(searched.sum()),
        p,
        _group(series, searched & high),
        _group(series, searched & ~high),
        period_days=found.period,
    )


def before_period(series: DailySeries, test: PeriodTest, p: float) -> Finding:
    days, marks, _ = test.marks.paired_with(series)
    return Finding(
        f"before-period.{series.metric.id}",
        "cycle",
        None,
        (series.metric, test.marks.metric),
        _up_or_down(test.effect.sign),
        len(days),
        p,
        _group(series, _on(series, days[marks > 0])),
        _group(series, _on(series, days[marks == 0])),
        "before_period",
    )


def _threshold(metric: Metric, values: stats.Floats, low_end: bool) -> float:
    """The scale's own edge if it has days on both sides; else a round number near the middle."""
    if metric.is_binary:
        return 1

    ordered = np.sort(values).tolist()

    def smaller_side(threshold: float) -> int:
        below = bisect_left(ordered, threshold)
        return min(below, len(ordered) - below)

    edge = metric.low_up_to + 1 if low_end and metric.low_up_to is not None else metric.high_from
    if edge is not None and smaller_side(edge) >= _MIN_GROUP:
        return edge
    middle: float = ordered[len(ordered) // 2]
    next_up: float = ordered[min(bisect_right(ordered, middle), len(ordered) - 1)]
    exact = max((middle, next_up), key=smaller_side)
    # Only a number that prints exactly can stand in a sentence as the line between the groups.
    printed = float(number(exact).replace(",", ""))
    for rounded in (float(f"{exact:.1g}"), float(f"{exact:.2g}"), printed):
        if smaller_side(rounded) >= 0.7 * smaller_side(exact):
            return rounded
    return exact


def link(
    first: DailySeries,
    second: DailySeries,
    lag: int,
    sign: float,
    p: float,
    *,
    low_end: bool = False,
) -> Finding:
    """With `low_end`, the days are split where the first metric stops being low."""
    days, causes, results = first.paired_with(second, lag)
    threshold = _threshold(first.metric, causes, low_end)
    high = causes >= threshold
    both = _on(second, days + lag)
    focus = both.copy()
    focus[both] = high
    return Finding(
        f"link.{first.metric.id}.{second.metric.id}.{lag}",
        "link",
        None,
        (first.metric, second.metric),
        "positive" if sign > 0 else "negative",
        len(days),
        p,
        _group(second, focus),
        _group(second, both ^ focus),
        lag_days=lag,
        threshold=threshold,
        r=stats.pearson(causes, results),
    )
