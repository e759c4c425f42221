"""A diary as canonical input: a reduced view for export, or the full, lossless form."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby, pairwise
from math import fsum
from operator import attrgetter
from typing import Any

from recovered.contract.base import DateRange
from recovered.contract.canonical import (
    CHECK_INS_ID,
    CanonicalInput,
    CanonicalMeta,
    Dataset,
    IntakeMetadata,
    Series,
    WireNote,
    WireReading,
    WireUnread,
)
from recovered.contract.intake import IntakeReport
from recovered.diary import Bucket, DailySeries, Diary
from recovered.diary.phrases import capitalised
from recovered.intake.canonical.entries import write_sources
from recovered.intake.canonical.rows import summarise_days

MAX_POINTS = 100
MAX_SUMMARIES = 50
_BUCKETS: tuple[Bucket, ...] = ("day", "week", "month")

Values = Mapping[date, float]


def _start(day: date, bucket: Bucket) -> date:
    if bucket == "week":
        return day - timedelta(day.weekday())
    return day.replace(day=1) if bucket == "month" else day


def _axis(first: date, last: date, bucket: Bucket) -> list[date]:
    """The first day of every bucket from `first` to `last`."""
    days = range(
        _start(first, bucket).toordinal(), last.toordinal() + 1, 7 if bucket == "week" else 1
    )
    return [day for day in map(date.fromordinal, days) if bucket != "month" or day.day == 1]


def _fitting_axis(diary: Diary, finest: Bucket, limit: int | None) -> tuple[Bucket, list[date]]:
    """The finest buckets that fit the limit; failing that, the latest months."""
    ends = (day for one in diary.series.values() for day in (*one.dates[:1], *one.dates[-1:]))
    days = [*diary.check_ins, *ends]
    if not days:
        return finest, []
    first, last = min(days), max(days)
    choices = _BUCKETS[max(_BUCKETS.index(finest), _BUCKETS.index(diary.bucket)) :]
    for bucket in choices if diary.dated else (diary.bucket,):
        axis = _axis(first, last, bucket if diary.dated else "day")
        if limit is None or len(axis) <= limit:
            return bucket, axis
    return bucket, axis[-MAX_POINTS:]


def _grouped(
    days: Sequence[date], values: Sequence[float], axis: Sequence[date]
) -> dict[date, Sequence[float]]:
    """`days` are in order, so each bucket is a slice of them."""
    cuts = pairwise([*(bisect_left(days, first) for first in axis), len(days)])
    return {first: values[a:b] for first, (a, b) in zip(axis, cuts, strict=True) if a < b}


def _short(value: float) -> int | float:
    return int(value) if value == int(value) else value


def _rounded(value: float) -> float:
    return round(value, 2) if abs(value) >= 0.1 else float(f"{value:.2g}")


def _points(values: Values) -> list[Any]:
    """Left for the series to validate together, which is quicker than one by one."""
    return [{"t": day, "v": _short(value)} for day, value in values.items()]


def _dataset(series: DailySeries, values: Values, axis: Sequence[date], dated: bool) -> Dataset:
    """Each gap in `axis` carries the last value forward; the first value has none to carry."""
    first = next(iter(values))
    dates = [day for day in axis if day >= first or not dated]
    last = values[first]
    return Dataset(
        id=series.metric.id,
        label=capitalised(series.metric.label),
        values=[_short(last := values.get(day, last)) for day in dates],
        dates=dates if dated else None,
        observed=[day in values for day in dates],
    )


def _details(series: DailySeries) -> list[WireReading]:
    details: list[WireReading] = []
    for day, group in groupby(series.readings, attrgetter("day")):
        readings = [(day, reading.value, reading.words) for reading in group]
        if readings != [(day, series.by_date.get(day), ())] or day not in series.by_date:
            details += readings
    return details


def _series(series: DailySeries, values: Values, full: bool) -> Series:
    return Series(
        id=series.metric.id,
        label=capitalised(series.metric.label),
        points=_points(values),
        metric=series.metric if full else None,
        readings=_details(series) if full else None,
    )


def _in_buckets(
    diary: Diary, bucket: Bucket, axis: Sequence[date]
) -> tuple[dict[str, Values], Values]:
    """Each metric's mean, and the number of check-ins, in every bucket of the axis."""

    def recent(values: Values) -> Values:
        return {day: value for day, value in values.items() if day >= axis[0]}

    def means(series: DailySeries) -> Values:
        groups = _grouped(series.dates, series.values.tolist(), axis)
        return {day: _rounded(fsum(group) / len(group)) for day, group in groups.items()}

    counts = diary.check_ins
    if bucket == diary.bucket:
        return {key: recent(one.by_date) for key, one in diary.series.items()}, recent(counts)
    groups = _grouped(list(counts), list(counts.values()), axis)
    totals = {day: sum(group) for day, group in groups.items()}
    return {key: means(one) for key, one in diary.series.items()}, totals


def _own_hints(diary: Diary, bucket: Bucket, counts: Values, filled: bool) -> list[str]:
    hints = []
    if bucket != diary.bucket:
        hints.append(f"Each value is the mean of the days observed in that {bucket}.")
    if sum(counts.values()) < diary.check_in_count:
        hints.append(f"Only the latest {MAX_POINTS} {bucket}s are shown; the full form has all.")
    if filled:
        hints.append("Gaps in datasets carry the last value forward; `observed` marks real values.")
    return hints


def write_canonical(
    diary: Diary,
    report: IntakeReport,
    *,
    objective: str,
    bucket: Bucket = "day",
    full: bool = False,
    hints: Sequence[str] = (),
    input_chars: int = 0,
    fill_gaps: bool = True,
) -> CanonicalInput:
    """Input that was canonical already keeps all its points, as does the full form."""
    passed_through = report.format == "canonical"
    limit = None if full or passed_through else MAX_POINTS
    bucket, axis = _fitting_axis(diary, diary.bucket if full else bucket, limit)
    means, counts = _in_buckets(diary, bucket, axis)
    fill = (fill_gaps and not full) or not diary.dated
    datasets = [
        _dataset(diary.series[key], values, axis if fill else list(values), diary.dated)
        for key, values in means.items()
        if values
    ]
    series = [_series(diary.series[key], values, full) for key, values in means.items()]
    series.append(Series(id=CHECK_INS_ID, label=f"Check-ins per {bucket}", points=_points(counts)))
    filled = not all(all(dataset.observed) for dataset in datasets)
    # Long series leave less room for summaries, so that the whole stays small.
    summaries = max(5, min(MAX_SUMMARIES, MAX_POINTS - len(axis)))
    return CanonicalInput(
        objective=objective,
        series=series if diary.dated or full else [],
        datasets=datasets,
        compacted_rows=summarise_days(diary, summaries) if diary.dated else [],
        hints=list(dict.fromkeys([*hints, *_own_hints(diary, bucket, counts, filled)])),
        meta=CanonicalMeta(
            bucket=bucket,
            row_count=diary.check_in_count,
            day_count=diary.day_count,
            approx_input_chars=input_chars,
            compression_ratio=round(sum(counts.values()) / max(1, len(counts)), 2),
            dated=diary.dated,
        ),
        intake_metadata=IntakeMetadata(
            detected_format=report.format,
            record_count=diary.check_in_count,
            day_count=diary.day_count,
            date_range=DateRange.of(diary.span) if diary.dated else None,
            metrics=list(diary.series),
            skipped_normalization=passed_through,
        ),
        notes=[WireNote(t=day, text=text, about=about) for day, text, about, _ in diary.notes]
        if full
        else None,
        sources=write_sources(diary) if full else None,
        unread=[WireUnread(t=day, text=text) for text, day in diary.unread] if full else None,
    )
