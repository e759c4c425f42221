"""From sleeps to nights. Each sleep is kept as it came, since the rest may come another day."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from math import inf
from typing import NamedTuple, Self

from recovered.diary.entry import Described, Entry, day_and_time, in_order
from recovered.diary.metric import DailyRule, Metric

ASLEEP, AWAKE, IN_BED = 1, 0, -1
_HOUR = 3600
_SAME_SLEEP_SECONDS = 3 * _HOUR
_LONGEST_NIGHT_SECONDS = 16 * _HOUR
_PER_HOUR = {"minutes": 60, "seconds": _HOUR}
_SLEEP = "sleep"


class Sleep(NamedTuple):
    """A table's row with a start and an end. As text, it is the `row` of that row's entries."""

    start: datetime
    end: datetime
    stage: int = ASLEEP
    dated_by_waking: bool = True
    recorder: str = ""
    """What tells it from other records of the same time: its device, or its stage's name."""

    @property
    def row(self) -> str:
        return "|".join(map(str, (_SLEEP, *self)))

    @classmethod
    def of(cls, row: str) -> Self | None:
        match row.split("|", 5):
            case [kind, start, end, stage, by_waking, recorder] if kind == _SLEEP:
                try:
                    first, last = (
                        datetime.fromisoformat(at).replace(tzinfo=None) for at in (start, end)
                    )
                    return cls(first, last, int(stage), by_waking == "True", recorder)
                except ValueError:
                    return None
        return None


def corrected_sleeps(held: Sequence[Entry], given: Sequence[Entry]) -> set[tuple[str, str]]:
    """A sleep that comes again with another start or end is known by the time that they share."""
    old, new = ({(one.source, one.row) for one in own if one.row} for own in (held, given))
    by_day = defaultdict(list)
    for source, row in new - old:
        if sleep := Sleep.of(row):
            for day in {sleep.start.date(), sleep.end.date()}:
                by_day[source, sleep.recorder, day].append(sleep)
    return {
        (source, row)
        for source, row in (old - new if by_day else ())
        if (sleep := Sleep.of(row))
        for day in {sleep.start.date(), sleep.end.date()}
        for other in by_day.get((source, sleep.recorder, day), ())
        # Two pieces of a night may overlap by a minute or so.
        if 2 * (min(sleep.end, other.end) - max(sleep.start, other.start)) > sleep.end - sleep.start
    }


def wakings(spans: Sequence[tuple[float, float]]) -> list[int]:
    """For each start and end, in seconds, the position of the last piece of the same night."""
    found, last, woke, earliest = [0] * len(spans), 0, inf, inf
    for at in sorted(range(len(spans)), key=lambda at: spans[at][::-1], reverse=True):
        start, end = spans[at]
        if earliest - end > _SAME_SLEEP_SECONDS or woke - end > _LONGEST_NIGHT_SECONDS:
            last, woke = at, end
        earliest, found[at] = min(earliest, start), last
    return found


def new_shares(sleeps: Sequence[Sleep]) -> dict[Sleep, float]:
    """Of each, the share that no other has counted and that was not marked awake."""
    shares = dict.fromkeys(sleeps, 1.0)
    timed = [one for one in shares if one.start < one.end]
    timed.sort(key=lambda one: (one.start, one.start - one.end, one))
    awake = [one[:2] for one in timed if one.stage == AWAKE]
    reached, passed = datetime.min, 0
    for sleep in (one for one in timed if one.stage == ASLEEP):
        start, end = sleep[:2]
        since = min(max(start, reached), end)
        new = end - since
        while passed < len(awake) and awake[passed][1] <= since:
            passed += 1
        for woke, slept in (awake[i] for i in range(passed, len(awake))):
            if woke >= end:
                break
            new -= max(min(slept, end) - max(woke, since), timedelta())
            since = max(since, min(slept, end))
        shares[sleep] = new / (end - start)
        reached = max(reached, end)
    return shares


def mornings_of(sleeps: Sequence[Sleep]) -> dict[Sleep, datetime]:
    """The last waking of each piece of a night that ended before that day began."""
    spans = [
        ((one.start - datetime.min).total_seconds(), (one.end - datetime.min).total_seconds())
        for one in sleeps
    ]
    return {
        one: sleeps[last].end
        for one, last in zip(sleeps, wakings(spans), strict=True)
        if one.dated_by_waking and one.end.date() != sleeps[last].end.date()
    }


def _counted_once(entries: Sequence[Entry], metrics: Mapping[str, Metric]) -> Iterator[Entry]:
    """Each sleep's entries on the day of waking, with only the time that it adds."""
    sleeps = {row: one for row in {entry.row for entry in entries} if (one := Sleep.of(row))}
    ordered = sorted(sleeps.values())
    shares, mornings = new_shares(ordered), mornings_of(ordered)
    for entry in entries:
        if sleep := sleeps.get(entry.row):
            if sleep.dated_by_waking and not shares[sleep]:
                continue
            if morning := mornings.get(sleep):
                day, clock = day_and_time(morning)
                entry = entry._replace(day=day, time=clock)
            if entry.value and _rule(entry, metrics) is DailyRule.NIGHT and shares[sleep] < 1:
                entry = entry._replace(value=entry.value * shares[sleep])
        yield entry


def _rule(entry: Entry, metrics: Mapping[str, Metric]) -> DailyRule | None:
    return metrics[entry.metric].daily_rule if entry.metric in metrics else None


def _total(parts: Sequence[Entry], per_hour: float) -> float:
    """Without a start and an end, a length that comes again, or a second full night, is a copy."""
    lengths = sorted(part.value or 0 for part in parts)
    if not any(part.row.startswith(_SLEEP) for part in parts):
        long = {length for length in lengths if length >= 3 * per_hour}
        short = [length for length in lengths if length not in long]
        lengths = sorted(long) + short if len(set(lengths)) > 1 else lengths[:1]
        if sum(length >= 5 * per_hour for length in lengths) > 1:
            lengths = [max(lengths), *short]
    return round(sum(lengths), 9)


def _nights(entries: Sequence[Entry], metrics: Mapping[str, Metric]) -> Iterator[Entry]:
    """One total a day. Beside a nap, the night speaks for scores and heart rates."""
    parts: dict[tuple[date, str], list[Entry]] = defaultdict(list)
    hours: dict[date, dict[object, float]] = defaultdict(dict)
    others = []
    for entry in _counted_once(entries, metrics):
        if _rule(entry, metrics) is DailyRule.NIGHT and entry.value is not None:
            parts[entry.day, entry.metric].append(entry)
        else:
            others.append(entry)
    for (day, key), own in parts.items():
        per_hour = _PER_HOUR.get(metrics[key].unit or "", 1)
        for part in own:
            which = part.row or part.time
            hours[day][which] = max(hours[day].get(which, 0), (part.value or 0) / per_hour)
        yield max(own, key=lambda part: part.value or 0)._replace(value=_total(own, per_hour))
    longest = {day: max(own.values()) for day, own in hours.items()}
    for entry in others:
        length = hours[entry.day].get(entry.row or entry.time, inf)
        if _rule(entry, metrics) is not DailyRule.MAIN_SLEEP or length >= longest.get(entry.day, 0):
            yield entry


def sleepers_in(described: Described) -> Described:
    return {
        source: metrics
        for source, metrics in described.items()
        if any(metric.daily_rule is DailyRule.NIGHT for metric in metrics.values())
    }


def with_nights(entries: Sequence[Entry], described: Described) -> Sequence[Entry]:
    """The entries, which are in time order, with each night's in place of its sleeps'."""
    if not (sleepers := sleepers_in(described)):
        return entries
    told = [entry for entry in entries if entry.source not in sleepers]
    for source, metrics in sleepers.items():
        told += _nights([entry for entry in entries if entry.source == source], metrics)
    return in_order(told)
