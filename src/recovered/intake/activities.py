"""Activities: 1 on days that have the tag, 0 on other days when that kind of thing was logged."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from datetime import date

from recovered.diary import DailySeries, Metric, MetricKind, Reading
from recovered.diary.describe import describe, is_body_size, slug

MAX_ACTIVITIES = 300


def _series(
    metric: Metric, days: list[date], tags: Counter[date], absent: dict[date, Reading]
) -> DailySeries:
    readings: list[Reading] = []
    for day in days:
        readings += [Reading(day, 1.0)] * tags[day] if day in tags else [absent[day]]
    return DailySeries.of(metric, {day: day in tags for day in days}, readings)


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
        names: dict[str, str] = {}
        for (group, name), days in sorted(self._tagged.items()):
            if key := slug(name):
                names.setdefault(key, name)
                tagged[key].update(days)
                groups[key].add(group)
        ranked = sorted(tagged, key=lambda key: (-len(tagged[key]), key))
        kept = [key for key in ranked if not is_body_size(key)][:MAX_ACTIVITIES]
        absent = {day: Reading(day, 0.0) for days in self._logged.values() for day in days}
        series = []
        for key in kept:
            metric = describe(names[key], MetricKind.ACTIVITY)
            if key in taken:
                metric = replace(metric, id=f"activity-{key}")
            days = sorted(set().union(*(self._logged[group] for group in groups[key])))
            series.append(_series(metric, days, tagged[key], absent))
        return series, sorted(set(ranked) - set(kept))
