"""One thing logged. Everything else in a diary is derived from these."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from recovered.diary.metric import Metric
from recovered.diary.window import Window

TAGS = "tags:"
"""An entry whose metric is this and a group's name holds the activities picked, as its words."""
CHECK_IN = "kind:check-in"
"""The metric of an entry that only counts a row."""
CANONICAL = "canonical"
"""The source of values that came ready to analyse."""

Described = Mapping[str, Mapping[str, Metric]]
"""Each source's metrics, by id. Where sources disagree on a day, the earlier is followed."""


class Entry(NamedTuple):
    day: dt.date
    time: dt.time | None = None
    """On the person's own clock, where it is known."""
    metric: str = ""
    """What it is about. Only a metric that its source describes gets a series."""
    value: float | None = None
    words: tuple[str, ...] = ()
    """With no `value`, each word on the metric's scale is a vote; any other is kept unscored."""
    note: str = ""
    check_ins: int = 0
    """How many of the source's rows it stands for: a row that gives several entries counts once."""
    source: str = ""
    row: str = ""
    """The source's own id for the row, if it has one."""


class Note(NamedTuple):
    day: dt.date
    text: str
    about: str | None = None
    """The id of the metric that it was written beside, if any."""
    time: dt.time | None = None


class Unread(NamedTuple):
    """Something that the person wrote and that was not analysed. Only the screen reads it."""

    text: str
    day: dt.date | None = None


_MIDNIGHT = dt.time.min
_DAY = attrgetter("day")


def day_and_time(at: dt.date) -> tuple[dt.date, dt.time | None]:
    """Exactly midnight is how files write a date that has no time."""
    if isinstance(at, dt.datetime):
        clock = at.time()
        return at.date(), None if clock == _MIDNIGHT else clock
    return at, None


def in_time_order(entry: Entry) -> tuple[Any, ...]:
    """Equal times sort by content, so that the order of rows never changes a result."""
    day, clock, metric, value, words, note, check_ins, source, row = entry
    rated = value is not None
    return day, clock or _MIDNIGHT, metric, rated, value or 0, words, note, check_ins, source, row


def in_order(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Sorted a day at a time, since the keys of all would take more room than the entries."""
    days = groupby(sorted(entries, key=_DAY), _DAY)
    return tuple(chain.from_iterable(_day_in_order(list(own)) for _, own in days))


def _day_in_order(entries: list[Entry]) -> list[Entry]:
    try:
        return sorted(entries)  # The same order and quicker, unless a None meets a value.
    except TypeError:
        return sorted(entries, key=in_time_order)


def latest(unread: Iterable[Unread]) -> tuple[Unread, ...]:
    """Each text once, as last written. One with no day counts as the latest."""
    ordered = sorted(set(unread), key=lambda one: (one.text, one.day or dt.date.max))
    return tuple({one.text: one for one in ordered}.values())


def between(entries: tuple[Entry, ...], window: Window) -> tuple[Entry, ...]:
    """Of entries that are in time order, those in the window."""
    first = bisect_left(entries, window.start, key=_DAY)
    return entries[first : bisect_right(entries, window.end, first, key=_DAY)]
