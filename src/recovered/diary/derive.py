"""From entries to series. The result depends on which entries there are, never on their order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from operator import attrgetter

from recovered.diary.catalogue import PERIOD
from recovered.diary.entry import TAGS, Described, Entry, Note, in_order
from recovered.diary.implied import activities, with_absences, with_days_between_periods
from recovered.diary.marks import with_high_and_low
from recovered.diary.metric import Metric, MetricKind
from recovered.diary.series import DailySeries, daily_series
from recovered.diary.window import Window

BySource = Mapping[str, Mapping[str, DailySeries]]
"""What each source says by itself, by metric."""


def same_scale(one: Metric, other: Metric) -> bool:
    return (one.bounds, one.unit) == (other.bounds, other.unit)


def app_of(source: str) -> str:
    """A source is an app's name, and after a colon whatever tells two of its files apart."""
    return source.partition(":")[0]


def _joined(first: DailySeries, later: DailySeries) -> DailySeries:
    """Two sources' account of one metric. A day follows the first, but any yes is a yes."""
    values, ours = dict(first.by_date), {reading.day for reading in first.readings}
    taken = {reading.day for reading in later.readings} - ours
    for day, value in later.by_date.items():
        if day not in values or (first.metric.is_binary and value > values[day]):
            values[day] = value
            taken.add(day)
    readings = [reading for reading in first.readings if reading.day not in taken]
    readings += [reading for reading in later.readings if reading.day in taken]
    metric = replace(first.metric, scale={**later.metric.scale, **first.metric.scale})
    return DailySeries.of(metric, values, in_order(readings))


def _place(found: dict[str, DailySeries], series: DailySeries, source: str) -> None:
    """A metric whose name is taken by one on another scale is kept apart."""
    metric, copies = series.metric, 1
    while (held := found.get(metric.id)) is not None and not same_scale(held.metric, metric):
        copies += 1
        where = app_of(source).replace("-", " ").title()
        where = "the other table" if where == "Table" else where
        label = f"{series.metric.label} in {where}"
        metric = replace(metric, id=f"{series.metric.id}-{copies}", label=label)
    series = replace(series, metric=metric) if copies > 1 else series
    found[metric.id] = series if held is None else _joined(held, series)


def own_series(
    entries: Sequence[Entry], described: Described, settled: BySource | None = None, start: int = 0
) -> BySource:
    """`entries` are in time order. The days before `start` are taken from `settled`."""
    held: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries[start:]:
        if entry.value is not None or entry.words:
            held[entry.source, entry.metric].append(entry)
    found = {}
    for source, metrics in described.items():
        readings = {key: held[source, key] for key in metrics}
        readings |= with_absences(readings, metrics)
        own = found[source] = {key: daily_series(metrics[key], readings[key]) for key in metrics}
        if settled and start:
            before = Window(date.min, entries[start - 1].day)
            own |= {key: settled[source][key].within(before).then(own[key]) for key in own}
        if PERIOD.id in own and (flow := _flow(entries, source)):
            own[PERIOD.id] = daily_series(metrics[PERIOD.id], flow)
    return found


def _flow(entries: Sequence[Entry], source: str) -> list[Entry]:
    """A day between periods depends on other days, so none is ever settled."""
    logged = [
        one
        for one in entries
        if one.metric == PERIOD.id and one.source == source and (one.value is not None or one.words)
    ]
    return logged and with_days_between_periods(logged, entries)


def series_of(entries: Sequence[Entry], by_source: BySource) -> dict[str, DailySeries]:
    """`entries` are in time order."""
    found: dict[str, DailySeries] = {}
    for source, own in by_source.items():
        for series in own.values():
            _place(found, series, source)
    kept_by_hand = {key for name in by_source if app_of(name) == "table" for key in by_source[name]}
    found |= with_high_and_low([one for key, one in found.items() if key in kept_by_hand])
    taken = {key for key, one in found.items() if one.metric.kind is not MetricKind.ACTIVITY}
    for series in activities([entry for entry in entries if entry.metric.startswith(TAGS)], taken):
        _place(found, series, "")
    return found


def notes_of(entries: Iterable[Entry]) -> tuple[Note, ...]:
    """A note that two sources both hold for one day is one note."""
    holder: dict[tuple[date, str], str] = {}
    return tuple(
        Note(day, note, None if ":" in metric else metric or None, clock)
        for day, clock, metric, _, _, note, _, source, _ in filter(attrgetter("note"), entries)
        if holder.setdefault((day, note), source) == source
    )


def check_ins_of(entries: Iterable[Entry]) -> dict[date, int]:
    counts: dict[date, int] = defaultdict(int)
    for entry in entries:
        if count := entry.check_ins:
            counts[entry.day] += count
    return dict(counts)
