"""What is plainly so, from the first day. Support for a hard stretch never waits for a test."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence.summary import MetricSummary, summarise
from recovered.diary import DailySeries, Diary, Metric, MetricKind, Topic, Window

PATTERN_DAYS = 7
RECENT_DAYS = 14
ANOMALY_DAYS = 14
MAX_ANOMALIES = 5
STRETCH_DAYS = 10
STRETCH_SHARE = 0.7
VOLATILE_SHARE = 0.3
_DAYS_IN = {"day": 1, "week": 7, "month": 30.44}
_TOPIC_ORDER = (Topic.MOOD, Topic.STRESS, Topic.ENERGY, Topic.SLEEP)


@dataclass(frozen=True)
class Stretch:
    """A metric sat on one side of its scale on `count` of the latest `n` days logged."""

    metric: Metric
    window: Window
    count: int
    n: int
    hard: bool


@dataclass(frozen=True)
class Buildup:
    """Stress rose on each day of the window after its first."""

    metric: Metric
    window: Window
    first: float
    last: float


@dataclass(frozen=True)
class UnusualDay:
    metric: Metric
    day: date
    value: float
    median: float
    distance: float
    """In robust standard deviations."""


def on_side_of_scale(series: DailySeries, hard: bool) -> stats.Mask | None:
    """Which days were hard, or easy. None where the scale does not say, and for eating."""
    metric = series.metric
    if metric.better is None or metric.topic not in _TOPIC_ORDER:
        return None
    high_side = (metric.better == "lower") == hard
    if metric.is_binary:
        return series.values >= 1 if high_side else series.values == 0
    if metric.high_from is None or metric.low_up_to is None:
        return None
    return series.values >= metric.high_from if high_side else series.values <= metric.low_up_to


def _stretch(series: DailySeries, end: date, hard: bool) -> Stretch | None:
    on_side = on_side_of_scale(series, hard)
    if on_side is None:
        return None
    n = min(STRETCH_DAYS, int(np.count_nonzero(series.days > end.toordinal() - 2 * RECENT_DAYS)))
    if n < 2 or (count := int(np.count_nonzero(on_side[-n:]))) < STRETCH_SHARE * n:
        return None
    return Stretch(series.metric, Window(series.dates[-n], series.dates[-1]), count, n, hard)


def _buildup(series: DailySeries, end: date) -> Buildup | None:
    high_from = series.metric.high_from
    if series.metric.topic is not Topic.STRESS or high_from is None:
        return None
    recent = series.within(Window.ending(end, RECENT_DAYS + 1))
    days, values = recent.dates, recent.values.tolist()
    found, start = None, 0
    for index in range(1, len(days)):
        if (days[index] - days[index - 1]).days > 1 or values[index] <= values[index - 1]:
            start = index
        elif index - start >= 3 and values[index] >= high_from:
            window = Window(days[start], days[index])
            found = Buildup(series.metric, window, values[start], values[index])
    return found


def _unusual_days(series: DailySeries) -> list[UnusualDay]:
    metric = series.metric
    # Pointing at a record day of exercise or of few meals would rank it.
    if len(series) < ANOMALY_DAYS or metric.is_binary or metric.sensitive:
        return []
    median, spread = stats.median_and_spread(series.values)
    if spread == 0:
        return []
    distances = np.abs(series.values - median) / spread
    return [
        UnusualDay(metric, series.dates[i], float(series.values[i]), median, float(distances[i]))
        for i in np.flatnonzero(distances > 3)
    ]


def _prominence(summary: MetricSummary) -> tuple[bool, int, bool]:
    metric = summary.metric
    topic = _TOPIC_ORDER.index(metric.topic) if metric.topic in _TOPIC_ORDER else len(_TOPIC_ORDER)
    return metric.kind is MetricKind.ACTIVITY, topic, metric.better is None


@dataclass(frozen=True, eq=False)
class Facts:
    diary: Diary

    @cached_property
    def summaries(self) -> dict[str, MetricSummary]:
        """By metric id, mood, stress, energy and sleep first."""
        found = (summarise(series) for series in self.diary.series.values() if len(series))
        return {summary.metric.id: summary for summary in sorted(found, key=_prominence)}

    @property
    def coverage(self) -> float:
        """The share of days logged, from the first check-in to the last."""
        if self.diary.span is None:
            return 0.0
        periods = round((self.diary.span.days - 1) / _DAYS_IN[self.diary.bucket]) + 1
        return min(1.0, self.diary.day_count / periods)

    @property
    def thinly_logged(self) -> bool:
        span = self.diary.span
        long_enough = span is not None and span.days >= PATTERN_DAYS
        return self.diary.has_days and long_enough and self.coverage < 0.5

    @cached_property
    def hard_stretches(self) -> list[Stretch]:
        return self._stretches(hard=True)

    @cached_property
    def easier_stretches(self) -> list[Stretch]:
        return self._stretches(hard=False)

    @cached_property
    def buildups(self) -> list[Buildup]:
        return [found for series, end in self._daily() if (found := _buildup(series, end))]

    @cached_property
    def volatile(self) -> list[MetricSummary]:
        """Not yes/no metrics or small counts, where any change is much of the scale."""
        return [
            summary
            for summary in self.summaries.values()
            if self.diary.has_days
            and summary.n >= PATTERN_DAYS
            and not (summary.metric.is_binary or summary.metric.sensitive)
            and (summary.metric.bounds or summary.metric.kind is not MetricKind.COUNT)
            and summary.volatility > VOLATILE_SHARE
        ]

    @cached_property
    def unusual_days(self) -> list[UnusualDay]:
        found = [day for series, _ in self._daily() for day in _unusual_days(series)]
        return sorted(found, key=lambda day: -day.distance)[:MAX_ANOMALIES]

    def _stretches(self, hard: bool) -> list[Stretch]:
        return [found for series, end in self._daily() if (found := _stretch(series, end, hard))]

    def _daily(self) -> list[tuple[DailySeries, date]]:
        span = self.diary.span
        if span is None or not self.diary.has_days:
            return []
        return [(self.diary.series[key], span.end) for key in self.summaries]
