"""Collect check-ins in any order and settle them into a diary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time
from itertools import groupby
from math import fsum, inf
from operator import attrgetter

from recovered.diary.diary import DailySeries, Diary, Note, Reading
from recovered.diary.metric import DailyRule, Metric


def _latest_mode(values: Sequence[float]) -> float:
    counts = Counter(values)
    return max(reversed(values), key=counts.__getitem__)


_RULES: dict[DailyRule, Callable[[Sequence[float]], float]] = {
    DailyRule.MEAN: lambda values: fsum(values) / len(values),
    DailyRule.MODE: _latest_mode,
    DailyRule.SUM: fsum,
    DailyRule.MAX: max,
    DailyRule.LAST: lambda values: values[-1],
}


def _distinct_words(_: Metric, readings: Iterable[Reading]) -> float:
    return len({word for reading in readings for word in reading.words})


def _by_votes(metric: Metric, readings: Iterable[Reading]) -> float | None:
    votes: list[float] = []
    for _, value, words in readings:
        if value is not None:
            votes.append(value)
        else:
            votes += [metric.scale[word] for word in words if word in metric.scale]
    if len(votes) > 1:
        return _RULES[metric.daily_rule](votes)
    return votes[0] if votes else None


def daily_series(metric: Metric, readings: Sequence[Reading]) -> DailySeries:
    """Apply the metric's daily rule to readings that are in time order."""
    settle = _distinct_words if metric.daily_rule is DailyRule.DISTINCT_WORDS else _by_votes
    by_date = {}
    for day, group in groupby(readings, attrgetter("day")):
        value = settle(metric, group)
        if value is not None:
            by_date[day] = value
    return DailySeries.of(metric, by_date, readings)


# Day, time, value and words: equal times sort by content, so row order never changes a result.
_Timed = tuple[date, time, float, tuple[str, ...]]
_NO_VALUE = -inf


def _in_order(timed: list[_Timed]) -> list[Reading]:
    return [
        Reading(day, None if value == _NO_VALUE else value, words)
        for day, _, value, words in sorted(timed)
    ]


def _day_and_time(at: date) -> tuple[date, time]:
    return (at.date(), at.time()) if isinstance(at, datetime) else (at, time.min)


class DiaryBuilder:
    """Each `at` is a date, or a date and time on the person's own clock."""

    def __init__(self) -> None:
        self._metrics: dict[str, Metric] = {}
        self._readings: dict[str, list[_Timed]] = defaultdict(list)
        self._notes: list[tuple[time, Note]] = []
        self._check_ins: Counter[date] = Counter()

    def check_in(self, at: date, count: int = 1) -> None:
        """Count a used row."""
        self._check_ins[_day_and_time(at)[0]] += count

    def add(
        self, metric: Metric, at: date, value: float | None = None, words: Sequence[str] = ()
    ) -> None:
        """Record a reading. With no `value`, each word on the metric's scale is one vote."""
        day, clock = _day_and_time(at)
        self._metrics.setdefault(metric.id, metric)
        self._readings[metric.id].append(
            (day, clock, _NO_VALUE if value is None else value, tuple(words))
        )

    def note(self, at: date, text: str, about: str | None = None) -> None:
        if text := text.strip():
            day, clock = _day_and_time(at)
            self._notes.append((clock, Note(day, text, about)))

    def build(self) -> Diary:
        series = {
            key: daily_series(metric, _in_order(self._readings[key]))
            for key, metric in self._metrics.items()
        }
        notes = sorted(self._notes, key=lambda item: (item[1].day, item[0], item[1].text))
        return Diary(
            series, tuple(note for _, note in notes), dict(sorted(self._check_ins.items()))
        )
