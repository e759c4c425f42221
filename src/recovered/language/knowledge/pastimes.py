"""Something restful, social or enjoyable that is commoner on a person's better days."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from recovered.analysis.evidence.notes import Cues
from recovered.analysis.hardness import harder_sign
from recovered.analysis.reports import tells_of_lapse
from recovered.diary import DailySeries, Diary, Metric, MetricKind, Topic
from recovered.diary.phrases import sentences
from recovered.language.knowledge.base import data_file
from recovered.safety import guard

MIN_DAYS = 3
MAX_QUOTE = 160


class Mention(NamedTuple):
    day: date
    what: str | Metric
    """A note's text, or the activity that was tagged."""


@dataclass(frozen=True)
class Pastime:
    """`example` is from one of the best days that it came up on, by `outcome`."""

    name: str
    outcome: DailySeries
    example: Mention


@cache
def _pastime_cues() -> Cues[str]:
    words = data_file("pastimes")
    cues = ((cue, name) for name, listed in words["pastimes"].items() for cue in listed)
    return Cues(cues, ignored=words["not_cues"])


@cache
def _warning_cues(kind: str) -> Cues[str]:
    words = data_file("pastimes")
    return Cues(((cue, cue) for cue in words[kind]), ignored=words["not_cues"])


def better_day_pastime(diary: Diary, topics: list[Topic]) -> Pastime | None:
    """The pastime with the most better days, judged by the first of these topics to show one.

    It is offered as something that the person did on a good day, and never as a link.
    """
    outcomes = [series for topic in topics if (series := _rating_of(diary, topic))]
    if not diary.has_days or not outcomes:
        return None
    mentions = _mentions(diary)
    for outcome in outcomes:
        good = _better_days(outcome)
        better = {name: _on_days(good, found, outcome) for name, found in mentions.items()}
        days = {name: len({mention.day for mention in found}) for name, found in better.items()}
        for name in sorted(days, key=lambda name: (-days[name], name)):
            if days[name] >= MIN_DAYS and (example := _example(name, better[name], outcome)):
                return Pastime(name, outcome, example)
    return None


def _rating_of(diary: Diary, topic: Topic) -> DailySeries | None:
    ratings = (
        series
        for series in diary.series.values()
        if series.metric.topic is topic
        and series.metric.kind in (MetricKind.RATING, MetricKind.AMOUNT)
        and series.metric.better
    )
    return max(ratings, key=len, default=None)


def _mentions(diary: Diary) -> dict[str, list[Mention]]:
    """Unhappy mentions too: leaving them out would flatter the pastime."""
    found = defaultdict(list)
    names = {text: _pastime_cues().find(text) for text in {note.text for note in diary.notes}}
    for note in diary.notes:
        for name in names[note.text]:
            found[name].append(Mention(note.day, note.text))
    for series in diary.series.values():
        if series.metric.kind is MetricKind.ACTIVITY:
            for name in _pastime_cues().find(series.metric.label):
                tagged = (day for day, value in series.by_date.items() if value)
                found[name] += (Mention(day, series.metric) for day in tagged)
    return found


def _better_days(outcome: DailySeries) -> set[date]:
    """Those above the usual, and not hard ones."""
    metric, sign = outcome.metric, -harder_sign(outcome.metric)
    hard_edge = metric.low_up_to if sign > 0 else metric.high_from
    edges = (float(outcome.values.mean()), hard_edge)
    to_beat = max(sign * edge for edge in edges if edge is not None)
    return {day for day, value in outcome.by_date.items() if sign * value > to_beat}


def _on_days(better: set[date], mentions: list[Mention], outcome: DailySeries) -> list[Mention]:
    """The mentions on better days; none unless most of them are there."""
    days = {mention.day for mention in mentions if mention.day in outcome.by_date}
    commoner = len(days & better) > len(days) * max(len(better) / len(outcome), 0.5)
    return [mention for mention in mentions if commoner and mention.day in better]


def _example(name: str, better: list[Mention], outcome: DailySeries) -> Mention | None:
    """None if it mostly comes with something unsafe, as friends may with drinking."""
    values, sign = outcome.by_date, -harder_sign(outcome.metric)
    harmless = {what for what in {mention.what for mention in better} if _is_harmless(what)}
    safe = [mention for mention in better if mention.what in harmless]
    if 2 * len(safe) <= len(better):
        return None
    safe.sort(key=lambda m: (sign * values[m.day], m.day, isinstance(m.what, str)), reverse=True)
    return next((shown for mention in safe for shown in _showable(name, mention)), None)


def _is_harmless(what: str | Metric) -> bool:
    if isinstance(what, str):
        return not _warning_cues("unsafe").find(what)
    sensitive = what.sensitive or what.topic in (Topic.EATING, Topic.MOVEMENT)
    return not sensitive and _is_harmless(what.label)


def _showable(name: str, mention: Mention) -> Iterator[Mention]:
    """A tag or a short note whole; from a long note, the sentences about the pastime."""
    day, what = mention
    text = what if isinstance(what, str) else what.label
    if not guard.quotable(text):
        return
    for part in [text] if len(text) <= MAX_QUOTE else sentences(text):
        fits = len(part) <= MAX_QUOTE and name in _pastime_cues().find(part)
        if fits and not (_warning_cues("sour").find(part) or tells_of_lapse(part)):
            yield Mention(day, part) if isinstance(what, str) else mention
