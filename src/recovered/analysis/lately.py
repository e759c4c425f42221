"""The latest days against the person's usual ones: all measures together, and each alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import chain, islice
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence.facts import on_side_of_scale
from recovered.analysis.evidence.finding import TooLittleData
from recovered.analysis.hardness import (
    behaviour_days,
    harder_sign,
    hardness,
    is_behaviour,
    is_occasional,
    is_tally,
)
from recovered.diary import DailySeries, Diary, Metric, Topic, Window

State = Literal["harder", "easier", "usual", "unknown"]

LEVEL = 0.04
_ALONE_LEVEL = 0.015
"""What one behaviour or score needs, shared among them, to make the whole state `harder`."""
_DOUBT_LEVEL = 0.2
_LOOKS = 2.5
"""The lengths overlap, so they count as fewer tests than they are."""
_AT_ONCE = 32
_LAST_WEEK = 7
_NEARLY_AS_CLEAR = 0.8
_HARD_END_OF_SCALE = 0.3
TURNED_DAYS = 5
_CLEAR_TURN = 2.8
_LEFT_OF_THE_RISE = 1 / 3


class _Design(NamedTuple):
    lengths: tuple[int, ...]
    """In days. Where nothing changed, the first with enough readings is the one described."""
    usual_days: int
    least_recent: int
    least_usual: int


_DAILY = _Design((14, 28, 7), 84, 3, 14)
_OCCASIONAL = _Design((28, 42, 21, 14), 168, 2, 6)


@dataclass(frozen=True)
class Shift:
    metric: Metric
    window: Window
    usual_window: Window
    now: float
    usual: float
    """Means of the daily values; for a yes/no metric, the share of yeses."""
    direction: Literal["up", "down", "stable"]
    since: date | None
    p: float
    """One-sided, allowing for the lengths tried."""
    n: int
    usual_n: int
    """The days logged in each window."""
    judged_alone: bool = False
    """An eating behaviour or a questionnaire score."""
    usually_hard: bool = False
    """It is on the hard side both now and usually, so that no change is no comfort."""

    @property
    def harder(self) -> bool:
        return harder_sign(self.metric) * _SIGNS[self.direction] > 0

    @property
    def easier(self) -> bool:
        return harder_sign(self.metric) * _SIGNS[self.direction] < 0


_SIGNS = {"up": 1, "down": -1, "stable": 0}


@dataclass(frozen=True)
class Lately:
    state: State
    since: date | None = None
    window: Window | None = None
    usual: Window | None = None
    metrics: tuple[Shift, ...] = ()
    """Eating behaviours, then scores, then the rest; within each, the harder ones first."""
    silent_days: int = 0
    """From the last check-in, where `window` ends, to today."""
    lacking: TooLittleData | None = None
    """Why the state is unknown; None there if no metric has a known better side."""
    turned: date | None = None
    """Where a harder time has given way to days that are about usual again."""

    @property
    def is_still_harder(self) -> bool:
        return self.state == "harder" and not self.turned

    @property
    def present(self) -> Window | None:
        """The days that "now" stands for."""
        return Window(self.turned, self.window.end) if self.turned and self.window else self.window

    @property
    def usual_is_hard(self) -> bool:
        return any(shift.usually_hard for shift in self.metrics)

    @cached_property
    def changed(self) -> tuple[Shift, ...]:
        """Those worth saying unasked. Among many metrics, one moves by chance most weeks."""
        return tuple(
            shift
            for shift in self.metrics
            if (shift.harder and (shift.judged_alone or self.state == "harder"))
            or (shift.easier and (shift.judged_alone or self.state == "easier"))
        )


class _Verdict(NamedTuple):
    window: Window
    sign: int
    """0 for no clear change."""
    p: float


class _Case(NamedTuple):
    over: Callable[[Window], DailySeries]
    """Gives the series on the days compared."""
    design: _Design
    must_last: Sequence[int]
    """A change of these signs does not count once the last week has stopped showing it."""


def _design(series: DailySeries) -> _Design:
    return _OCCASIONAL if is_occasional(series) else _DAILY


def _alone(series: DailySeries) -> _Case:
    return _Case(series.within, _design(series), [-harder_sign(series.metric)])


def _start(days: stats.Ints, values: stats.Floats, sign: int, design: _Design) -> date:
    """The best split, no further back than twice the longest look."""
    gains = sign * stats.split_gains(values)
    index = np.arange(len(days))
    allowed = (index >= design.least_usual) & (index <= len(days) - design.least_recent)
    near = allowed & (days > days[-1] - 2 * max(design.lengths))
    chosen = np.where(near if near.any() else allowed, gains, -np.inf).argmax()
    return date.fromordinal(int(days[chosen]))


def _verdicts(cases: Sequence[_Case], end: date) -> list[_Verdict | TooLittleData]:
    """Testing many looks at once costs little more than testing one."""
    looks = [_looks(case, end) for case in cases]
    possible = [look for each in looks if isinstance(each, dict) for look in each.values()]
    batches = (possible[at : at + _AT_ONCE] for at in range(0, len(possible), _AT_ONCE))
    effects = chain.from_iterable(map(stats.steps, batches))
    return [
        _judge(case, own, [*islice(effects, len(own))], end) if isinstance(own, dict) else own
        for case, own in zip(cases, looks, strict=True)
    ]


def _looks(case: _Case, end: date) -> dict[int, stats.Look] | TooLittleData:
    """By length."""
    looks, most, design = {}, 0, case.design
    for length in design.lengths:
        series = case.over(Window.ending(end, length + design.usual_days))
        recent = series.days > end.toordinal() - length
        count = int(np.count_nonzero(recent))
        earlier = len(recent) - count
        most = max(most, min(count, _LAST_WEEK) + min(earlier, design.least_usual))
        if count >= design.least_recent and earlier >= design.least_usual:
            looks[length] = stats.Look(series.days, series.values, recent)
    return looks or TooLittleData(most, max(most + 1, design.least_usual + _LAST_WEEK))


def _judge(
    case: _Case, looks: dict[int, stats.Look], effects: Sequence[stats.Effect], end: date
) -> _Verdict:
    described = Window.ending(end, next(iter(looks)))
    for effect, look in sorted(zip(effects, looks.values(), strict=True), key=lambda e: e[0].p):
        if effect.sign in case.must_last and _has_faded(look, effect.sign):
            continue
        if (p := min(_LOOKS * effect.p, 1)) > LEVEL:
            return _Verdict(described, 0, p)
        start = _start(look.days, look.values, effect.sign, case.design)
        return _Verdict(Window(start, end), effect.sign, p)
    return _Verdict(described, 0, 1)


def _has_faded(look: stats.Look, sign: int) -> bool:
    days, values, recent = look
    last_week = values[days > days[-1] - _LAST_WEEK]
    return sign * (stats.mean(last_week) - stats.mean(values[~recent])) <= 0


def _usual_before(series: DailySeries, window: Window) -> Window:
    last = window.start - timedelta(1)
    usual = Window.ending(last, _design(series).usual_days)
    return Window(min(max(usual.start, date.fromordinal(series.days[0])), last), last)


def _is_hard(series: DailySeries, days: slice) -> bool:
    """A behaviour about weekly, or half the days on the hard end of a scale that has one."""
    metric, values = series.metric, series.values[days]
    if is_behaviour(metric) and is_tally(series):
        return stats.mean(values > 0) >= 1 / 7
    if (on_side := on_side_of_scale(series, hard=True)) is not None:
        return stats.mean(on_side[days]) >= 0.5
    if metric.bounds is None or metric.better is None or metric.is_binary:
        return False
    low, high = metric.bounds
    from_worst = values - low if metric.better == "higher" else high - values
    return stats.mean(from_worst <= _HARD_END_OF_SCALE * (high - low)) >= 0.5


def _gap(series: DailySeries, window: Window) -> float | None:
    """How clearly the window stands above the days before it; None with too few of either."""
    design = _design(series)
    now = series.values[series.part(window)]
    usual = series.values[series.part(_usual_before(series, window))]
    if len(now) < design.least_recent or len(usual) < design.least_usual:
        return None
    return (stats.mean(now) - stats.mean(usual)) / sqrt(1 / len(now) + 1 / len(usual))


def shift_of(series: DailySeries, end: date, told: Window | None = None) -> Shift | TooLittleData:
    """One series up to `end`. It is described over the days `told` wherever that is fair to it."""
    (verdict,) = _verdicts([_alone(series)], end)
    return verdict if isinstance(verdict, TooLittleData) else _shift(series, verdict, told)


def _shift(series: DailySeries, verdict: _Verdict, told: Window | None) -> Shift:
    window = verdict.window
    if told and told != window and (gap := _gap(series, told)) is not None:
        own = verdict.sign and verdict.sign * (_gap(series, window) or 0)
        window = told if verdict.sign * gap >= _NEARLY_AS_CLEAR * own else window
    usual_window = _usual_before(series, window)
    recent, earlier = series.part(window), series.part(usual_window)
    now, usual = series.values[recent], series.values[earlier]
    means = stats.mean(now), stats.mean(usual)
    sign = verdict.sign if verdict.sign * (means[0] - means[1]) > 0 else 0
    return Shift(
        series.metric,
        window,
        usual_window,
        *means,
        "up" if sign > 0 else "down" if sign else "stable",
        window.start if sign else None,
        verdict.p,
        len(now),
        len(usual),
        is_behaviour(series.metric) or is_occasional(series),
        _is_hard(series, recent) and _is_hard(series, earlier),
    )


def _place(shift: Shift) -> tuple[bool, bool, bool, bool, bool, float]:
    metric = shift.metric
    steady = shift.direction == "stable"
    first = not is_behaviour(metric), not shift.judged_alone
    return *first, not shift.harder, steady, metric.topic is not Topic.MOOD, shift.p


def _leans_harder(shift: Shift) -> bool:
    """Short of a clear change, but enough that "easier" would be false comfort."""
    return shift.p <= _DOUBT_LEVEL and harder_sign(shift.metric) * (shift.now - shift.usual) > 0


def _shifts(
    judged: Sequence[tuple[DailySeries, _Verdict]], told: Window | None
) -> tuple[Shift, ...]:
    return tuple(sorted((_shift(*each, told) for each in judged), key=_place))


def _turn(overall: DailySeries, behaviours: DailySeries, window: Window) -> date | None:
    """The best split of a harder time, if little of the rise is left and eating has eased too."""
    own, usual = overall.within(window), overall.within(_usual_before(overall, window)).values
    gains = -stats.split_gains(own.values)[TURNED_DAYS : 1 - TURNED_DAYS]
    if not len(gains) or gains.max() < _CLEAR_TURN * stats.spread(usual):
        return None
    split = TURNED_DAYS + int(gains.argmax())
    rise, left = (stats.mean(part) - stats.mean(usual) for part in np.split(own.values, [split]))
    eating = behaviours.within(window)
    before, since = np.split(eating.values, [np.searchsorted(eating.days, own.days[split])])
    goes_on = since.any() and 2 * since.sum() * len(before) > before.sum() * len(since)
    return None if goes_on or left > _LEFT_OF_THE_RISE * rise else date.fromordinal(own.days[split])


def lately(diary: Diary, measures: Sequence[DailySeries], today: date) -> Lately:
    """How the days up to the last check-in compare with the 12 weeks before them."""
    if diary.span is None or not diary.has_days:
        return Lately("unknown", lacking=TooLittleData(0, stats.MIN_DAYS, "no_dates"))
    end = diary.span.end
    silent_days = (today - end).days
    if not measures:
        return Lately("unknown", silent_days=silent_days)
    reach = Window.ending(end, 2 * max(_OCCASIONAL.lengths) + _OCCASIONAL.usual_days)
    measures = [replace(series, readings=()).within(reach) for series in measures]
    overall = hardness(measures)
    together = _Case(
        lambda days: hardness([series.within(days) for series in measures]),
        _design(overall),
        must_last=[-1, 1],
    )
    verdict, *own = _verdicts([together, *map(_alone, measures)], end)
    judged = [
        (s, each) for s, each in zip(measures, own, strict=True) if isinstance(each, _Verdict)
    ]
    if isinstance(verdict, TooLittleData):
        shifts = _shifts(judged, None)
        return Lately("unknown", metrics=shifts, silent_days=silent_days, lacking=verdict)
    window, sign = verdict.window, verdict.sign
    shifts = _shifts(judged, window)
    alone = [shift for shift in shifts if shift.judged_alone]
    if sign <= 0 and (worse := [shift for shift in alone if shift.harder]):
        clearest = min(worse, key=lambda shift: shift.p)
        sign = int(clearest.p * len(alone) <= _ALONE_LEVEL)
        window = clearest.window if sign else window
        shifts = _shifts(judged, window)
    if sign < 0 and any(_leans_harder(shift) for shift in alone):
        sign = 0
    state: State = "harder" if sign > 0 else "easier" if sign else "usual"
    since = window.start if sign else None
    turned = _turn(overall, behaviour_days(measures), window) if sign > 0 else None
    usual = _usual_before(overall, window)
    return Lately(state, since, window, usual, shifts, silent_days, turned=turned)
