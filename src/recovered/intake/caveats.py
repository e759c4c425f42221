"""What limits any answer from a diary, whether it came in one file or over many uploads."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from math import isclose

from recovered.diary import Diary, Metric, phrases
from recovered.diary.catalogue import MOOD
from recovered.diary.derive import same_scale

_DAYS_NAMED = 3
_METRICS_NAMED = 2
_ROUNDING = 0.01


def unscored_moods(diary: Diary) -> tuple[dict[str, int], list[str]]:
    """Mood words with no level, commonest first, and the caveat that they call for."""
    series = diary.series.get(MOOD.id)
    if series is None:
        return {}, []
    scales = {
        source: own[MOOD.id].scale for source, own in diary.described.items() if MOOD.id in own
    }
    entries = [
        unknown
        for one in series.readings
        if one.value is None
        and (unknown := [word for word in one.words if word not in scales.get(one.source, ())])
    ]
    if not entries:
        return {}, []
    counts = Counter(word for words in entries for word in words)
    ranked = dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:100])
    caveat = (
        f"{phrases.counted(len(entries), 'entry', 'entries')} used a custom mood that went "
        "unscored, because the file does not give its level; you can give each mood a level "
        f"from 1 to 5, as in --scale {next(iter(ranked))}=3."
    )
    return ranked, [caveat]


def days_named(days: Collection[date]) -> str:
    """The latest few, and how many more there are."""
    names = [phrases.day_name(day) for day in sorted(days)[-_DAYS_NAMED:]]
    earlier = len(days) - len(names)
    return phrases.listed([*names, phrases.counted(earlier, "earlier day")] if earlier else names)


def disagreements(diary: Diary) -> list[str]:
    """The days on which one source's value was passed over for another's."""
    if len(diary.described) < 2:
        return []
    days: dict[str, set[date]] = defaultdict(set)
    first: dict[str, Metric] = {}
    for own in diary.by_source.values():
        for series in own.values():
            key = series.metric.id
            if key in diary.series and same_scale(
                first.setdefault(key, series.metric), series.metric
            ):
                for day, value in series.by_date.items():
                    if not isclose(
                        value, diary.series[key].by_date.get(day, value), rel_tol=_ROUNDING
                    ):
                        days[key].add(day)
    return [
        f"Your files disagree about your {metric.label} on {days_named(days[metric.id])}; "
        + ("a yes in either was counted." if metric.is_binary else "the first was followed.")
        for metric in diary.metrics
        if metric.id in days
    ][:_METRICS_NAMED]
