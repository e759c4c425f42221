"""One person's days: a series for each metric, with its gaps kept, and their notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal, Self

from recovered.diary.derive import BySource, check_ins_of, notes_of, own_series, series_of
from recovered.diary.entry import Described, Entry, Note, Unread, between, in_order, latest
from recovered.diary.metric import Metric
from recovered.diary.nights import sleepers_in, with_nights
from recovered.diary.series import DailySeries
from recovered.diary.window import Window

Bucket = Literal["day", "week", "month"]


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
    unread: tuple[Unread, ...] = ()
    """For the safety screen alone. A window keeps all of it."""
    entries: tuple[Entry, ...] = ()
    """What the series, notes and check-ins were derived from, in time order."""
    described: Described = field(default_factory=dict)
    by_source: BySource = field(default_factory=dict)

    @classmethod
    def of(
        cls, entries: Iterable[Entry], described: Described, unread: Iterable[Unread] = ()
    ) -> Self:
        """The diary that these entries make, in whatever order they come."""
        ordered = in_order(entries)
        told = with_nights(ordered, described)
        by_source = own_series(told, described)
        return cls(
            series_of(told, by_source),
            notes_of(told),
            check_ins_of(told),
            unread=latest(unread),
            entries=ordered,
            described=described,
            by_source=by_source,
        )

    def revised(
        self, start: int, later: Iterable[Entry], described: Described, unread: Iterable[Unread]
    ) -> Self:
        """`of` the first `start` entries, which end a day, and the `later` ones.

        Those first days are not derived again, unless something can have changed them.
        """
        alike = [*described.items()] == [*self.described.items()] and not sleepers_in(described)
        if not (start and alike):
            return self.of((*self.entries[:start], *later), described, unread)
        later, last = in_order(later), self.entries[start - 1].day
        entries = self.entries[:start] + later
        by_source = own_series(entries, described, self.by_source, start)
        return type(self)(
            series_of(entries, by_source),
            (*(note for note in self.notes if note.day <= last), *notes_of(later)),
            {day: n for day, n in self.check_ins.items() if day <= last} | check_ins_of(later),
            unread=latest(unread),
            entries=entries,
            described=described,
            by_source=by_source,
        )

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
        first, last = window.start, window.end
        return replace(
            self,
            series={key: series.within(window) for key, series in self.series.items()},
            notes=tuple(note for note in self.notes if first <= note.day <= last),
            check_ins={day: n for day, n in self.check_ins.items() if first <= day <= last},
            entries=between(self.entries, window),
            by_source={},
        )
