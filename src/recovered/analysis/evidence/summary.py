"""The plain figures of one metric."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import chain

import numpy as np

from recovered.analysis import stats
from recovered.diary import DailySeries, Metric, MetricKind, Window
from recovered.diary.entry import between


@dataclass(frozen=True)
class DayValue:
    day: date
    value: float
    word: str | None
    """The scale word, or a questionnaire's band, that came with the value."""


@dataclass(frozen=True)
class Half:
    window: Window
    mean: float


@dataclass(frozen=True)
class MetricSummary:
    metric: Metric
    n: int
    mean: float
    lowest: float
    highest: float
    std_dev: float
    mean_move: float
    """Between consecutive days; 0 when no two days touch."""
    halves: tuple[Half, Half] | None
    """The earlier and later half of the observed days. An odd day in the middle is later."""
    first: DayValue
    latest: DayValue
    usual_word: str | None
    """The word picked more often than any other, for a rating."""

    @property
    def delta(self) -> float:
        return round(self.halves[1].mean - self.halves[0].mean, 9) if self.halves else 0.0

    @property
    def scale_range(self) -> float:
        low, high = self.metric.bounds or (self.lowest, self.highest)
        return high - low

    @property
    def volatility(self) -> float:
        return self.mean_move / self.scale_range if self.scale_range else 0.0


def _usual_word(series: DailySeries) -> str | None:
    if series.metric.kind is not MetricKind.RATING:
        return None
    worded = [reading.words for reading in series.readings if reading.words]
    top = Counter(chain.from_iterable(worded)).most_common(2)
    if not top or (len(top) == 2 and top[0][1] == top[1][1]):
        return None
    return top[0][0] if 2 * len(worded) > len(series) else None


def _day_value(series: DailySeries, index: int) -> DayValue:
    metric, day, value = series.metric, date.fromordinal(series.days[index]), series.values[index]
    words = [
        word
        for reading in between(series.readings, Window(day, day))
        for word in reading.words
        if metric.kind is MetricKind.SCORE or metric.scale.get(word) == value
    ]
    return DayValue(day, float(value), words[-1] if words else None)


def _half(series: DailySeries, part: slice) -> Half:
    days = series.days[part]
    window = Window(date.fromordinal(days[0]), date.fromordinal(days[-1]))
    return Half(window, stats.mean(series.values[part]))


def summarise(series: DailySeries) -> MetricSummary:
    """Needs one observed day."""
    values, n = series.values, len(series)
    moves = np.abs(values[1:] - values[:-1])[series.days[1:] - series.days[:-1] == 1]
    middle = n // 2
    return MetricSummary(
        metric=series.metric,
        n=n,
        mean=stats.mean(values),
        lowest=float(values.min()),
        highest=float(values.max()),
        std_dev=stats.spread(values, ddof=1) if n > 1 else 0.0,
        mean_move=stats.mean(moves) if len(moves) else 0.0,
        halves=(_half(series, slice(middle)), _half(series, slice(middle, n))) if n > 1 else None,
        first=_day_value(series, 0),
        latest=_day_value(series, -1),
        usual_word=_usual_word(series),
    )
