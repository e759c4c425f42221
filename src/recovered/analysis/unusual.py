"""What set some days apart from the person's usual ones. It describes; nothing is tested."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Literal

import numpy as np

from recovered.analysis import stats
from recovered.analysis.candidates import Kind
from recovered.analysis.evidence.sensitive import is_favourable
from recovered.analysis.hardness import (
    HARDNESS,
    as_logged,
    behaviour_days,
    harder_sign,
    is_behaviour,
    is_occasional,
)
from recovered.analysis.topics import are_nested, as_metric, is_within, restates
from recovered.diary import DailySeries, Metric, MetricKind, Topic, Window
from recovered.diary.catalogue import MEALS

if TYPE_CHECKING:
    from recovered.analysis.evidence import Evidence

MOST_SHOWN = 6
_MOST_OF_A_KIND = 2
_USUAL_DAYS = 84
_LEAST_USUAL = 5
_FEW_DAYS = 4
"""In a window this short, one day that stands out is worth telling."""
_MOST_OF = 0.6
_ONE_DAY = 1.3
_MANY_DAYS = 0.45
_STANDARD_ERRORS = 1.8
_LEAST_BINARY_SPREAD = 0.25


@dataclass(frozen=True)
class Difference:
    kind: Kind
    metric: Metric
    """For a topic or a missed meal, a yes/no stand-in with its label."""
    direction: Literal["up", "down"]
    then: float
    usual: float
    """Means; for a yes/no metric, the share of yeses."""
    n: int
    """The days of the window that it was logged on."""
    days: tuple[date, ...]
    """Those on which it stood out: the yeses, or those far from usual. It may be empty."""
    values: tuple[float, ...]
    """On each of those days."""
    size: float
    """In SDs of the usual days. For ranking, never for showing."""

    @property
    def harder(self) -> bool | None:
        sign = harder_sign(self.metric)
        return (sign > 0) == (self.direction == "up") if sign else None


def _sides(series: DailySeries, window: Window) -> tuple[stats.Mask, stats.Mask]:
    """The window's days, and the 12 weeks before; early in a diary, the 12 after as well."""
    first, last = window.start.toordinal(), window.end.toordinal()
    days = series.days
    usual = (days < first) & (days >= first - _USUAL_DAYS)
    if usual.sum() < (_LEAST_USUAL if is_occasional(series) else _USUAL_DAYS / 2):
        usual |= (days > last) & (days <= last + _USUAL_DAYS)
    return (days >= first) & (days <= last), usual


def _difference(kind: Kind, series: DailySeries, window: Window) -> Difference | None:
    inside, usual = _sides(series, window)
    if not inside.any() or usual.sum() < _LEAST_USUAL:
        return None
    values, centre = series.values[inside], float(series.values[usual].mean())
    floor = _LEAST_BINARY_SPREAD if series.metric.is_binary else series.values.std() / 2
    if not (spread := max(float(series.values[usual].std()), floor)):
        return None
    distances = (values - centre) / spread
    sign = 1 if distances.mean() > 0 else -1
    stood_out = sign * distances >= _ONE_DAY
    size = abs(float(distances.mean()))
    if window.days <= _FEW_DAYS:
        notable = bool(stood_out.any())
    else:
        notable = size >= max(_MANY_DAYS, _STANDARD_ERRORS / np.sqrt(len(values)))
    if not notable or (sign < 0 and kind != "metric"):
        return None
    if series.metric.is_binary:
        stood_out = values > 0 if sign > 0 else stood_out
    return Difference(
        kind,
        series.metric,
        "up" if sign > 0 else "down",
        float(values.mean()),
        centre,
        len(values),
        tuple(map(date.fromordinal, series.days[inside][stood_out].tolist())),
        tuple(values[stood_out].tolist()),
        size,
    )


def _everything(evidence: "Evidence", window: Window) -> Iterator[tuple[Kind, DailySeries]]:
    diary = evidence.diary
    for series in diary.series.values():
        if series.metric.id != MEALS.id and len(series):
            tagged = series.metric.kind is MetricKind.ACTIVITY and not is_behaviour(series.metric)
            yield "activity" if tagged else "metric", as_logged(series, diary)
    for series in evidence.missed_meals.values():
        yield "missed_meal", series
    near = Window(window.start - timedelta(_USUAL_DAYS), window.end + timedelta(_USUAL_DAYS))
    logged = dict.fromkeys((day for day in diary.check_ins if day in near), 0.0)
    for label, notes in evidence.notebook.every.items():
        if any(note.day in window for note in notes) and not restates(label, [Topic.EATING]):
            noted = {note.day: 1.0 for note in notes if note.day in near}
            yield "topic", DailySeries.of(as_metric(label), logged | noted)


def _flatters(found: Difference, hardness: float) -> bool:
    """Naming a fast among what set good days apart is a favourable link in other words."""
    sign = 1 if found.direction == "up" else -1
    return is_favourable(found.metric, HARDNESS, sign * (hardness or -1))


def _repeats(a: Difference, b: Difference) -> bool:
    if a.kind == b.kind == "topic":
        return are_nested(a.metric.label, b.metric.label)
    one_topic = a.metric.topic is b.metric.topic and a.metric.topic not in (None, Topic.EATING)
    return one_topic and a.kind == b.kind == "metric"


def _sort(found: Difference) -> tuple[Kind, bool]:
    return found.kind, found.metric.topic is Topic.EATING


def _is_told_by(topic: Difference, measured: Difference) -> bool:
    """Or by a narrower topic that is most of it, as exams may be of study."""
    if topic.kind == measured.kind == "topic":
        is_most = len(measured.days) >= _MOST_OF * len(topic.days)
        return is_most and is_within(measured.metric.label, topic.metric.label)
    return topic.kind == "topic" and restates(topic.metric.label, [measured.metric.topic])


def unusual(evidence: "Evidence", window: Window) -> tuple[Difference, ...]:
    """The greatest differences, with any in eating behaviours, in the order they began."""
    if not evidence.diary.has_days or evidence.diary.span is None:
        return ()
    span = evidence.diary.span
    window = Window(max(window.start, span.start), min(window.end, span.end))
    if window.days < 1:
        return ()
    inside, usual = _sides(overall := evidence.hardness, window)
    hardness = 0.0
    if inside.any() and usual.any():
        hardness = float(overall.values[inside].mean() - overall.values[usual].mean())
    if window.days <= _FEW_DAYS and behaviour_days(evidence.outcomes).within(window).values.any():
        hardness = 1.0  # Days that led to a lapse are not good days, whatever the mood was.
    found = [
        each
        for kind, series in _everything(evidence, window)
        if (each := _difference(kind, series, window)) and not _flatters(each, hardness)
    ]
    found = [each for each in found if not any(_is_told_by(each, other) for other in found)]
    found.sort(key=lambda d: (not is_behaviour(d.metric), d.kind != "missed_meal", -d.size))
    kept: list[Difference] = []
    for each in found:
        room = sum(_sort(other) == _sort(each) for other in kept) < _MOST_OF_A_KIND
        if room and not any(_repeats(each, other) for other in kept):
            kept.append(each)
    return tuple(sorted(kept[:MOST_SHOWN], key=lambda each: min(each.days, default=window.end)))
