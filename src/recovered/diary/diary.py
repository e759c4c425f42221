"""One person's days: a series for each metric, with its gaps kept, and their notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from recovered.diary.metric import Metric
from recovered.diary.window import Window

Bucket = Literal["day", "week", "month"]


class Reading(NamedTuple):
    """What one check-in said about one metric. An unknown word is kept and has no value."""

    day: date
    value: float | None
    words: tuple[str, ...] = ()


class Note(NamedTuple):
    day: date
    text: str
    about: str | None = None
    """The id of the metric that it was written beside, if any."""


@dataclass(frozen=True, eq=False)
class DailySeries:
    """One value for each observed day, in order. A day that was not logged is absent."""

    metric: Metric
    days: NDArray[np.int64]
    """Ordinals, as `date.toordinal` gives them."""
    values: NDArray[np.float64]
    readings: tuple[Reading, ...] = ()

    @classmethod
    def of(
        cls, metric: Metric, by_date: Mapping[date, float], readings: Iterable[Reading] = ()
    ) -> Self:
        """From daily values that are settled, in any order."""
        days = sorted(by_date)
        return cls(
            metric,
            np.array([day.toordinal() for day in days], np.int64),
            np.array([by_date[day] for day in days], np.float64),
            tuple(readings),
        )

    def __len__(self) -> int:
        return len(self.days)

    @cached_property
    def dates(self) -> list[date]:
        return [date.fromordinal(day) for day in self.days.tolist()]

    @cached_property
    def by_date(self) -> dict[date, float]:
        return dict(zip(self.dates, self.values.tolist(), strict=True))

    @property
    def weekdays(self) -> NDArray[np.int64]:
        """Monday is 0."""
        return (self.days - 1) % 7

    def within(self, window: Window) -> Self:
        keep = (self.days >= window.start.toordinal()) & (self.days <= window.end.toordinal())
        readings = tuple(reading for reading in self.readings if reading.day in window)
        return replace(self, days=self.days[keep], values=self.values[keep], readings=readings)

    def paired_with(
        self, later: "DailySeries", lag_days: int = 0
    ) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
        """Our days that `later` has a value `lag_days` after, with our values and with its."""
        days, ours, theirs = np.intersect1d(
            self.days, later.days - lag_days, assume_unique=True, return_indices=True
        )
        return days, self.values[ours], later.values[theirs]


@dataclass(frozen=True, eq=False)
class Diary:
    series: Mapping[str, DailySeries] = field(default_factory=dict)
    """By metric id. A series may be empty: tracked, but with no value in this window."""
    notes: tuple[Note, ...] = ()
    check_ins: Mapping[date, int] = field(default_factory=dict)
    """How many on each logged day, in order."""
    bucket: Bucket = "day"
    """Weeks or months, each dated by its first day, get no day-level tests."""
    dated: bool = True
    """False when values came with positions only; the days are then stand-ins, never shown."""

    @property
    def metrics(self) -> list[Metric]:
        return [series.metric for series in self.series.values()]

    @property
    def day_count(self) -> int:
        return len(self.check_ins)

    @property
    def check_in_count(self) -> int:
        return sum(self.check_ins.values())

    @cached_property
    def span(self) -> Window | None:
        """From the first check-in to the last."""
        return Window(min(self.check_ins), max(self.check_ins)) if self.check_ins else None

    @property
    def has_days(self) -> bool:
        """Whether each value belongs to a real calendar day."""
        return self.dated and self.bucket == "day"

    @property
    def about_wellbeing(self) -> bool:
        return any(metric.topic for metric in self.metrics)

    def within(self, window: Window | None) -> Self:
        if window is None:
            return self
        return replace(
            self,
            series={key: series.within(window) for key, series in self.series.items()},
            notes=tuple(note for note in self.notes if note.day in window),
            check_ins={day: count for day, count in self.check_ins.items() if day in window},
        )
