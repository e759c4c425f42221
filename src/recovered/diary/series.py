"""One metric's daily values, and the rules that make one value of a day's readings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import fsum
from statistics import multimode
from typing import Self

import numpy as np
from numpy.typing import NDArray

from recovered.diary.entry import Entry, between
from recovered.diary.metric import DailyRule, Metric
from recovered.diary.window import Window


@dataclass(frozen=True, eq=False)
class DailySeries:
    """One value for each observed day, in order. A day that was not logged is absent."""

    metric: Metric
    days: NDArray[np.int64]
    """Ordinals, as `date.toordinal` gives them."""
    values: NDArray[np.float64]
    readings: tuple[Entry, ...] = ()
    """The entries behind the values, in time order."""

    @classmethod
    def of(
        cls, metric: Metric, by_date: Mapping[date, float], readings: Iterable[Entry] = ()
    ) -> Self:
        """From daily values that are settled, in any order."""
        days = sorted(by_date)
        series = cls(
            metric,
            np.fromiter(map(date.toordinal, days), np.int64, len(days)),
            np.fromiter(map(by_date.get, days), np.float64, len(days)),
            tuple(readings),
        )
        vars(series)["dates"] = days  # They are at hand.
        return series

    def __len__(self) -> int:
        return len(self.days)

    @cached_property
    def dates(self) -> list[date]:
        return list(map(date.fromordinal, self.days.tolist()))

    @cached_property
    def by_date(self) -> dict[date, float]:
        return dict(zip(self.dates, self.values.tolist(), strict=True))

    @cached_property
    def words(self) -> frozenset[str]:
        """Each that was ever picked."""
        return frozenset().union(*{reading.words for reading in self.readings})

    @property
    def weekdays(self) -> NDArray[np.int64]:
        """Monday is 0."""
        return (self.days - 1) % 7

    def part(self, window: Window) -> slice:
        """Of `days` and `values`."""
        ends = window.start.toordinal(), window.end.toordinal() + 1
        return slice(*self.days.searchsorted(ends).tolist())

    def within(self, window: Window) -> Self:
        keep, readings = self.part(window), self.readings and between(self.readings, window)
        return type(self)(self.metric, self.days[keep], self.values[keep], readings)

    def then(self, later: "DailySeries") -> Self:
        days, values = np.append(self.days, later.days), np.append(self.values, later.values)
        return type(self)(self.metric, days, values, self.readings + later.readings)

    def paired_with(
        self, later: "DailySeries", lag_days: int = 0
    ) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
        """Our days that `later` has a value `lag_days` after, with our values and with its."""
        wanted = self.days + lag_days
        theirs = later.days.searchsorted(wanted)
        ours = theirs < later.days.searchsorted(wanted, "right")
        return self.days[ours], self.values[ours], later.values[theirs[ours]]


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _mode(values: Sequence[float]) -> float:
    return _mean(multimode(values))


_RULES: dict[DailyRule, Callable[[Sequence[float]], float]] = {
    DailyRule.MEAN: _mean,
    DailyRule.NIGHT: _mean,  # By now there is one total a day, and no nap.
    DailyRule.MAIN_SLEEP: _mean,
    DailyRule.MODE: _mode,
    DailyRule.SUM: fsum,
    DailyRule.MAX: max,
    DailyRule.LAST: lambda values: values[-1],
}


def daily_series(metric: Metric, readings: Sequence[Entry]) -> DailySeries:
    """Apply the metric's daily rule to readings that are in time order."""
    if metric.daily_rule is DailyRule.DISTINCT_WORDS:
        words: dict[date, set[str]] = defaultdict(set)
        for reading in readings:
            words[reading.day].update(reading.words)
        return DailySeries.of(metric, {day: len(own) for day, own in words.items()}, readings)
    by_date: dict[date, float] = {}
    several: dict[date, list[float]] = {}  # Most days have one vote, and need no list.
    scale, rule = metric.scale, _RULES[metric.daily_rule]
    for reading in readings:
        day, value = reading.day, reading.value
        for vote in map(scale.get, reading.words) if value is None else (value,):
            if vote is None:
                continue
            if day in by_date:
                several.setdefault(day, [by_date[day]]).append(vote)
            else:
                by_date[day] = vote
    by_date.update((day, rule(votes)) for day, votes in several.items())
    return DailySeries.of(metric, by_date, readings)
