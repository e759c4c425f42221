"""Activities: 1 on days that have the tag, 0 on other days when that kind of thing was logged."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from datetime import date

import numpy as np

from recovered.diary import DailySeries, MetricKind, Reading
from recovered.diary.describe import describe, is_body_size, slug

MAX_ACTIVITIES = 300


class Activities:
    def __init__(self) -> None:
        self._logged: dict[str, set[date]] = defaultdict(set)
        self._tagged: dict[tuple[str, str], list[date]] = defaultdict(list)

    def add(self, day: date, names: Iterable[str], group: str = "") -> None:
        """`group` is the kind of thing being logged; `names` may be empty."""
        self._logged[group].add(day)
        for name in names:
            self._tagged[group, name].append(day)

    def settle(self, taken: Container[str]) -> tuple[list[DailySeries], list[str]]:
        """A series for each activity, commonest first, and the names left out."""
        tagged: dict[str, Counter[date]] = defaultdict(Counter)
        groups: dict[str, set[str]] = defaultdict(set)
        for (group, name), days in self._tagged.items():
            if key := slug(name):
                tagged[key].update(days)
                groups[key].add(group)
        ranked = sorted(tagged, key=lambda key: (-len(tagged[key]), key))
        kept = [key for key in ranked if not is_body_size(key)][:MAX_ACTIVITIES]
        series = list(self._series({key: tagged[key] for key in kept}, groups, taken))
        return series, sorted(set(ranked) - set(kept))

    def _series(
        self, tagged: dict[str, Counter[date]], groups: dict[str, set[str]], taken: Container[str]
    ) -> Iterator[DailySeries]:
        absent = {day: [Reading(day, 0.0)] for days in self._logged.values() for day in days}
        for key, counts in tagged.items():
            metric = describe(key, MetricKind.ACTIVITY)
            days = sorted(set().union(*(self._logged[group] for group in groups[key])))
            yield DailySeries(
                replace(metric, id=f"activity-{key}") if key in taken else metric,
                np.array([day.toordinal() for day in days], np.int64),
                np.array([day in counts for day in days], np.float64),
                tuple(
                    reading
                    for day in days
                    for reading in (
                        [Reading(day, 1.0)] * counts[day] if day in counts else absent[day]
                    )
                ),
            )
