"""What sources and their metrics are called, when uploads meet or the person has a say."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import count
from math import inf

from recovered.contract.intake import IntakeOptions
from recovered.diary import Diary, Entry, Metric
from recovered.diary.catalogue import KNOWN_METRICS, MOOD
from recovered.diary.derive import app_of
from recovered.diary.describe import scale_word, slug
from recovered.diary.entry import CANONICAL, Described
from recovered.errors import InputError
from recovered.intake.tables.apps import app_formats
from recovered.intake.tables.kinds import kind_of

# Two files of these kinds may be unrelated. Only their columns tell.
_SHEETS = ("table", CANONICAL, *app_formats())
# What the person logged themselves comes before what a device worked out.
_FIRST = ("recovered", "daylio", "bearable", "table", CANONICAL)
_KNOWN = {key: position for position, key in enumerate(KNOWN_METRICS)}


def rank(metric_id: str) -> tuple[int, str]:
    """Known metrics come first, in the catalogue's order."""
    return _KNOWN.get(metric_id, len(_KNOWN)), metric_id


def is_sheet(source: str) -> bool:
    return app_of(source) in _SHEETS


def _same_sheet(one: Mapping[str, Metric], other: Mapping[str, Metric]) -> bool:
    """A sheet may gain a column, or leave one empty for a while."""
    shared = one.keys() & other.keys()
    nested = len(shared) == min(len(one), len(other)) and bool(one) == bool(other)
    return nested and all(one[key].unit == other[key].unit for key in shared)


def as_one_sheet(held: Diary, upload: Diary) -> Diary:
    """Tables that came one by one are one sheet, once a file shows them together."""
    described, names = dict(held.described), dict[str, str]()
    for source, metrics in upload.described.items():
        parts = [
            name
            for name, own in described.items()
            if app_of(name) == app_of(source) in _SHEETS
            and own.keys() < metrics.keys()
            and _same_sheet(own, metrics)
        ]
        together = {key: one for name in parts for key, one in described[name].items()}
        if len(parts) > 1 and len(together) == sum(len(described[name]) for name in parts):
            names |= dict.fromkeys(parts, min(parts))
            described = {n: own for n, own in described.items() if n not in parts}
            described[min(parts)] = together
    if not names:
        return held
    entries = (one._replace(source=names.get(one.source, one.source)) for one in held.entries)
    return Diary.of(entries, described, held.unread)


def under_held_names(upload: Diary, held: Described) -> tuple[list[Entry], Described]:
    """The upload, with each of its sheets named as the held one that it continues, or anew."""
    names: dict[str, str] = {}
    for source, metrics in upload.described.items():
        app, names[source] = app_of(source), ""
        free = [name for name in held if app_of(name) == app and name not in names.values()]
        same = [name for name in free if _same_sheet(held[name], metrics)]
        same.sort(key=lambda name: (len(held[name].keys() ^ metrics.keys()), name != source))
        numbered = (f"{app}:{number}" if number > 1 else app for number in count(1))
        unused = next(n for n in numbered if n not in held and n not in names.values())
        names[source] = [*same, unused][0] if is_sheet(source) else source
    entries = [
        entry if names[entry.source] == entry.source else entry._replace(source=names[entry.source])
        for entry in upload.entries
    ]
    return entries, {names[source]: metrics for source, metrics in upload.described.items()}


def _fitting(new: Metric, old: Metric, values: Collection[float]) -> Metric:
    """A week of 0s and 1s looks like yes and no. The narrowest scale that all values fit wins."""

    def misfit(metric: Metric) -> tuple[bool, float]:
        low, high = metric.bounds or (-inf, inf)
        fits = all(v in (0, 1) if metric.is_binary else low <= v <= high for v in values)
        return not fits, high - low

    best = min(new, old, key=misfit)
    return replace(best, scale={**old.scale, **new.scale})


def says_nothing_new(given: Described, held: Described) -> bool:
    """So that entries can be added under `held`. Two files of one app may change places."""
    pairs = [
        (new, held.get(source, {}).get(key))
        for source, own in given.items()
        for key, new in own.items()
    ]
    return (
        given.keys() <= held.keys()
        and len(set(map(app_of, held))) == len(held)
        and all(old and replace(new, scale={**old.scale, **new.scale}) == old for new, old in pairs)
    )


def joined(held: Described, given: Described, entries: Sequence[Entry]) -> Described:
    """Descriptions for these entries, in an order that does not depend on how they arrived."""
    values: dict[str, dict[str, set[float]]] = defaultdict(lambda: defaultdict(set))
    last: dict[str, date] = {}
    for day, _, key, value, words, _, _, source, _ in entries:
        last[source] = max(day, last.get(source, day))
        if value is not None:
            values[source][key].add(value)
        elif words:
            values[source].setdefault(key, set())
    described = {}
    for source in last:
        old, new, own = held.get(source, {}), given.get(source, {}), values[source]
        described[source] = {
            key: _fitting(new.get(key) or old[key], old.get(key) or new[key], own[key])
            for key in sorted(own.keys() & {*old, *new}, key=rank)
        }

    def precedence(source: str) -> tuple[int, str, int, list[str]]:
        app = app_of(source)
        place = _FIRST.index(app) if app in _FIRST else len(_FIRST)
        return place, app, -last[source].toordinal(), list(described[source])

    return {source: described[source] for source in sorted(described, key=precedence)}


def with_levels(metric: Metric, levels: Mapping[str, float]) -> Metric:
    """The mood metric, with the levels that the person gave their own words."""
    if any(not 1 <= level <= 5 for level in levels.values()):
        raise InputError("Mood levels run from 1 (worst) to 5 (best): correct the --scale given.")
    given = {scale_word(word): level for word, level in levels.items()}
    return replace(metric, scale={**metric.scale, **given}) if given else metric


def metric_named(diary: Diary, name: str) -> str | None:
    """The id of a metric, or of the one that a column of this name became."""
    return next(
        (key for key in (name, slug(name), kind_of(name).known) if key in diary.series), None
    )


def chosen(diary: Diary, options: IntakeOptions) -> Diary:
    """The diary under the person's mood levels and their word on which way is better.

    These hold for every entry, however long ago it was added.
    """
    levels = {word: level for word, level in options.scale.items() if 1 <= level <= 5}
    described = {
        source: {
            key: with_levels(one, levels) if key == MOOD.id else one for key, one in own.items()
        }
        for source, own in diary.described.items()
    }
    if diary.has_days and described != diary.described:
        diary = Diary.of(diary.entries, described, diary.unread)
    series = dict(diary.series)
    for name, side in options.better.items():
        if key := metric_named(diary, name):
            series[key] = replace(series[key], metric=replace(series[key].metric, better=side))
    return replace(diary, series=series)
