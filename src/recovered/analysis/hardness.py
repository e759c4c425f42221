"""How hard each day was, from every metric that says how the person was."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence.pairing import is_outcome
from recovered.diary import DailySeries, Diary, Metric, MetricKind, Topic

HARDNESS = Metric("hardness", "days", topic=Topic.MOOD, better="lower")
"""In standard deviations of the person's own days. Its figures are never shown."""

_OCCASIONAL_GAP = 5
# So that one rare event, or one mistyped figure, is a hard day and not a hard month.
_LEAST_BINARY_SPREAD = 0.3
_FURTHEST = 3.5


def is_behaviour(metric: Metric) -> bool:
    """Bingeing, vomiting and the like, whether a check-in, a column or a tag."""
    harmful = metric.topic is Topic.EATING or metric.sensitive == "higher"
    return harmful and metric.better == "lower" and metric.kind is not MetricKind.SCORE


def is_occasional(series: DailySeries) -> bool:
    """A questionnaire, or anything else that is filled in about weekly or less."""
    if series.metric.kind is MetricKind.SCORE:
        return True
    days = series.days
    # Half of the gaps must be that long, which most series have no room for.
    if len(days) <= 2 or 2 * int(days[-1] - days[0]) < _OCCASIONAL_GAP * (len(days) - 1):
        return False
    return stats.median(days[1:] - days[:-1]) >= _OCCASIONAL_GAP


def harder_sign(metric: Metric) -> int:
    """1 if more of it is harder, -1 if less is, 0 if nobody knows."""
    return {"lower": 1, "higher": -1, None: 0}[metric.better]


def as_logged(series: DailySeries, diary: Diary) -> DailySeries:
    """Many people log a binge only when there is one. Their other days had none logged."""
    if (
        not len(series)
        or not is_behaviour(series.metric)
        or series.metric.kind is MetricKind.RATING
    ):
        return series
    if 2 * len(series) > diary.day_count and not series.values.all():
        return series
    if 2 * np.count_nonzero(series.values) <= len(series):
        return series
    by_date = dict.fromkeys(diary.check_ins, 0.0) | series.by_date
    return DailySeries.of(series.metric, by_date, series.readings)


def outcomes(diary: Diary) -> list[DailySeries]:
    """The metrics whose better side is known. Aches and cycle symptoms count only if alone."""
    known = [as_logged(s, diary) for s in diary.series.values() if len(s) and s.metric.better]
    felt = [
        series
        for series in known
        if is_behaviour(metric := series.metric)
        or (is_outcome(metric) and metric.topic is not Topic.CYCLE)
        or (metric.topic is None and metric.kind is not MetricKind.ACTIVITY)
    ]
    return felt or [series for series in known if series.metric.kind is not MetricKind.ACTIVITY]


def _scale(series: DailySeries) -> float:
    shrunk = stats.spread(series.values) / _LEAST_BINARY_SPREAD if series.metric.is_binary else 1
    return harder_sign(series.metric) * min(1, shrunk)


def hardness(measures: Sequence[DailySeries]) -> DailySeries:
    """Their daily average, each standardised and signed so that higher is harder.

    Each topic counts once, however many columns it has.
    """
    varying = [
        series for series in measures if np.count_nonzero(series.values != series.values[:1])
    ]
    daily = [series for series in varying if not is_occasional(series)] or varying
    if not daily:
        days, _ = stats.united(series.days for series in measures)
        return DailySeries(HARDNESS, days, np.zeros(len(days)))
    days, at = stats.united(series.days for series in daily)
    columns, sizes = Counter(series.metric.topic for series in daily), list(map(len, daily))
    shares = np.repeat([1 / columns[series.metric.topic] for series in daily], sizes)
    scaled = stats.end_to_end([s.values for s in daily]) * np.repeat([*map(_scale, daily)], sizes)
    total = np.bincount(at, shares * scaled.clip(-_FURTHEST, _FURTHEST))
    return DailySeries(HARDNESS, days, total / np.bincount(at, shares))


def happened(series: DailySeries) -> DailySeries:
    """1 on the days with any of it."""
    return replace(series, values=(series.values > 0).astype(np.float64), readings=())


def is_tally(series: DailySeries) -> bool:
    """Whether it says if, or how often, something happened, and not how strongly it was felt."""
    if series.metric.is_binary or series.metric.kind is MetricKind.COUNT:
        return True
    return series.metric.kind is MetricKind.AMOUNT and bool((series.values == 0).any())


def behaviour_days(measures: Sequence[DailySeries]) -> DailySeries:
    """1 on days with any eating behaviour, 0 on the other days that one was answered."""
    tallies = [series for series in measures if is_behaviour(series.metric) and is_tally(series)]
    days, _ = stats.united(series.days for series in tallies)
    values = np.zeros(len(days))
    for series in tallies:
        values[np.searchsorted(days, series.days[series.values > 0])] = 1
    return DailySeries(replace(HARDNESS, kind=MetricKind.YES_NO), days, values)


def days_that_were(overall: DailySeries, side: Literal["hard", "good"]) -> DailySeries:
    """1 on the person's hardest, or best, third of days: as near a third as ties allow."""
    values = overall.values if side == "hard" else -overall.values
    levels, counts = np.unique(values, return_counts=True)
    shares = counts[::-1].cumsum()[::-1] / max(len(values), 1)
    edge = levels[1:][np.abs(shares[1:] - 1 / 3).argmin()] if len(levels) > 1 else np.inf
    metric = replace(
        HARDNESS,
        label=f"{side} days",
        kind=MetricKind.YES_NO,
        bounds=(0, 1),
        better="lower" if side == "hard" else "higher",
        plural=True,
        yes_phrase=f"had a {side} day",
        no_phrase=f"did not have a {side} day",
    )
    return DailySeries(metric, overall.days, (values >= edge).astype(np.float64))
