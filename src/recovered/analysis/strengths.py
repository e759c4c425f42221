"""True good things. None is ever control, a missed meal, exercise or a streak."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Literal

import numpy as np

from recovered.analysis.evidence.facts import on_side_of_scale
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.hardness import behaviour_days, is_behaviour
from recovered.analysis.lately import Shift
from recovered.analysis.reports import Report, reports
from recovered.analysis.stretches import Stretch
from recovered.diary import DailySeries, Metric, Note, Topic, Window

if TYPE_CHECKING:
    from recovered.analysis.evidence import Evidence

_RECENT_DAYS = 28
_YEAR = 365
_AFTERWARDS = 14
_LEAST_AFTERWARDS = 4
_TURNING_ORDER: tuple[Report, ...] = ("helped", "urge_ridden", "happy")
_TURN_BEFORE, _TURN_AFTER = 3, 10


@dataclass(frozen=True)
class EasedLately:
    shift: Shift
    kind: Literal["eased_lately"] = "eased_lately"


@dataclass(frozen=True)
class Improved:
    """A change for the better that the latest days still show."""

    change: Finding
    kind: Literal["improved"] = "improved"


@dataclass(frozen=True)
class CameThrough:
    stretch: Stretch
    count: int
    """How many hard stretches have ended."""
    kind: Literal["came_through"] = "came_through"


@dataclass(frozen=True)
class Noted:
    notes: tuple[Note, ...]
    """The latest first."""
    kind: Literal["urge_ridden", "happy"]


@dataclass(frozen=True)
class GoodDays:
    """Days on the good side of the mood scale and with no lapse, in the latest four weeks."""

    metric: Metric
    days: tuple[date, ...]
    kind: Literal["good_days"] = "good_days"


@dataclass(frozen=True)
class CheckingIn:
    days: int
    since: date
    kind: Literal["checking_in"] = "checking_in"


Strength = EasedLately | Improved | CameThrough | Noted | GoodDays | CheckingIn


def _still_shows(change: Finding, series: DailySeries, evidence: "Evidence") -> bool:
    recent = evidence.lately_of(series)
    if not isinstance(recent, Shift) or recent.harder:
        return False
    halfway = (change.focus.mean + change.rest.mean) / 2
    return bool(series.metric.is_improvement(recent.now - halfway))


def _improvements(evidence: "Evidence") -> Iterator[EasedLately | Improved]:
    """Fewer binges are no good news while more meals go missing."""
    shifts = (evidence.lately_of(series) for series in evidence.missed_meals.values())
    eating_less = any(isinstance(each, Shift) and each.direction == "up" for each in shifts)
    eased = {shift.metric.id: shift for shift in evidence.lately.changed if shift.easier}
    for series in evidence.outcomes:
        metric = series.metric
        if (eating_less and metric.topic is Topic.EATING) or (
            metric.sensitive and not is_behaviour(metric)
        ):
            continue
        change = evidence.effects.change_in(metric.id)
        better = change and metric.is_improvement(change.focus.mean - change.rest.mean)
        if change and better and _still_shows(change, series, evidence):
            yield Improved(change)
        elif metric.id in eased:
            yield EasedLately(eased[metric.id])


def ended_stretches(evidence: "Evidence") -> list[Stretch]:
    """The hard stretches that were followed by easier days, and not by silence."""
    return [
        stretch
        for stretch in evidence.stretches
        if stretch.side == "hard"
        and not stretch.ongoing
        and len(evidence.hardness.within(_after(stretch, _AFTERWARDS))) >= _LEAST_AFTERWARDS
    ]


def _after(stretch: Stretch, days: int) -> Window:
    return Window(stretch.window.end + timedelta(1), stretch.window.end + timedelta(days))


def turning_notes(evidence: "Evidence", stretch: Stretch) -> tuple[Note, ...]:
    """What was written as a hard stretch eased: what helped and urges ridden out, or else joys."""
    days = Window(stretch.window.end - timedelta(_TURN_BEFORE), _after(stretch, _TURN_AFTER).end)
    notes = [note for note in evidence.diary.notes if note.day in days]
    helped, urges, joys = ([n for n in notes if kind in reports(n)] for kind in _TURNING_ORDER)
    told = tuple(dict.fromkeys(helped + urges))
    return told if told[1:] else tuple(dict.fromkeys([*told, *joys]))


def _noted(evidence: "Evidence", kind: Literal["urge_ridden", "happy"]) -> Iterator[Noted]:
    """Not from a day that ended in a lapse; nor a happy one from a day with a meal missing."""
    marks = [behaviour_days(evidence.outcomes)]
    marks += evidence.missed_meals.values() if kind == "happy" else ()
    barred = {day for series in marks for day, value in series.by_date.items() if value}
    barred |= {note.day for note in evidence.notes_reporting("lapse")}
    if notes := [note for note in evidence.notes_reporting(kind) if note.day not in barred]:
        yield Noted(tuple(reversed(notes)), kind)


def _good_days(evidence: "Evidence") -> Iterator[GoodDays]:
    for series in evidence.outcomes:
        good = on_side_of_scale(series, hard=False)
        if series.metric.topic is Topic.MOOD and good is not None and good.any():
            lapses = behaviour_days(evidence.outcomes)
            days = series.days[good & ~np.isin(series.days, lapses.days[lapses.values > 0])]
            if not len(days):
                return
            recent = days[days > days[-1] - _RECENT_DAYS].tolist()
            yield GoodDays(series.metric, tuple(map(date.fromordinal, recent)))
            return


def _is_eating(found: EasedLately | Improved) -> bool:
    metric = found.shift.metric if isinstance(found, EasedLately) else found.change.metrics[0]
    return metric.topic is Topic.EATING


def strengths(evidence: "Evidence") -> tuple[Strength, ...]:
    """The best first. The last is always that they keep checking in."""
    diary = evidence.so_far
    if diary.span is None or not diary.has_days:
        return ()
    improvements = sorted(_improvements(evidence), key=lambda each: not _is_eating(each))
    found: list[Strength] = [*improvements[:1]]
    if ended := ended_stretches(evidence):
        this_year = Window.ending(diary.span.end, _YEAR)
        heaviest = max(ended, key=lambda each: (each.window.end in this_year, each.weight))
        # The latest is the one that they remember, unless it was slight.
        best = [each for each in ended if 2 * each.weight >= heaviest.weight][-1:] or [heaviest]
        found.append(CameThrough(best[0], len(ended)))
    found += [*_noted(evidence, "urge_ridden"), *improvements[1:], *_noted(evidence, "happy")]
    return (*found, *_good_days(evidence), CheckingIn(diary.day_count, diary.span.start))
