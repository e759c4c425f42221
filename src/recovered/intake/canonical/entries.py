"""The entries behind a diary that came as series, and their place in the full form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from recovered.contract.canonical import WireSource
from recovered.diary import Diary, Entry
from recovered.diary.entry import CANONICAL, CHECK_IN, in_order
from recovered.diary.limits import MAX_NUMBER, check_columns
from recovered.intake.canonical.tracks import guarded


def with_entries(diary: Diary, source: str = CANONICAL) -> Diary:
    """A diary that was given whole, with entries made from its series, notes and check-ins."""
    entries = [
        Entry(day, None, CHECK_IN, check_ins=count) for day, count in diary.check_ins.items()
    ]
    entries += [Entry(one.day, one.time, one.about or "", note=one.text) for one in diary.notes]
    for key, series in diary.series.items():
        detailed = {reading.day for reading in series.readings}
        entries += [Entry(one.day, one.time, key, one.value, one.words) for one in series.readings]
        entries += [
            Entry(day, None, key, value)
            for day, value in series.by_date.items()
            if day not in detailed
        ]
    return replace(
        diary,
        entries=in_order(one._replace(source=source) for one in entries),
        described={source: {key: series.metric for key, series in diary.series.items()}},
    )


def write_sources(diary: Diary) -> list[WireSource]:
    return [
        WireSource(
            id=source,
            metrics=list(metrics.values()),
            entries=[(*entry[:7], entry.row) for entry in diary.entries if entry.source == source],
        )
        for source, metrics in diary.described.items()
    ]


def _is_usable(entry: Entry) -> bool:
    return abs(entry.value or 0) <= MAX_NUMBER and not (entry.time and entry.time.tzinfo)


def _summary(diary: Diary) -> object:
    values = {key: series.by_date for key, series in diary.series.items()}
    return values, Counter(note[:3] for note in diary.notes), diary.check_ins


def restored(diary: Diary, sources: Sequence[WireSource]) -> Diary:
    """The diary with the entries it was written from, unless its series or notes were edited."""
    check_columns(sum(len(source.metrics) for source in sources))
    entries = [Entry(*one[:7], source.id, one[7]) for source in sources for one in source.entries]
    if not entries or not all(map(_is_usable, entries)):
        return with_entries(diary)
    described = {
        source.id: {one.id: guarded(one, one.id) for one in source.metrics} for source in sources
    }
    derived = Diary.of(entries, described)
    if _summary(derived) != _summary(diary):
        return with_entries(diary)
    series = {
        key: replace(derived.series[key], metric=one.metric) for key, one in diary.series.items()
    }
    return replace(
        derived, series=series, bucket=diary.bucket, dated=diary.dated, unread=diary.unread
    )
