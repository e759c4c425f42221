"""The hard and the good runs of days in a diary. They describe; they are not tests."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import hypot, sqrt
from typing import Literal

import numpy as np

from recovered.analysis import stats
from recovered.analysis.hardness import behaviour_days, is_behaviour
from recovered.analysis.lately import Lately
from recovered.analysis.spells import spells
from recovered.diary import DailySeries, Window
from recovered.diary.window import shifted

Side = Literal["hard", "good"]

LEAST_DAYS = 5
_LEAST_LOGGED = 4
_LEAST_SUM = 2.0
_LONGEST_GAP = 14
_MISSED_DAY_COST = 0.1
_JOINED_WITHIN = 3
_ERA_DAYS = 42
_LONG_DIARY_DAYS, _LONG_ENOUGH = 400, 120
_MILDLY = 0.5
_ERA_STEP = 0.8
_COARSE_SHARE = 0.15
_RELAPSE_ODDS = 8
_RELAPSE_EVIDENCE, _EVIDENCE_OF_BOTH = 5.0, 6.5
_RAREST_RATE = 0.04


@dataclass(frozen=True)
class Stretch:
    window: Window
    side: Side
    ongoing: bool
    """Whether it lasts to the latest check-ins."""
    depth: float
    """How far its days were from ordinary ones, in SDs. For ranking one side, never for showing."""

    @property
    def weight(self) -> float:
        """Depth and length together: the hardest has the most. Past four months, depth decides."""
        return self.depth * sqrt(min(self.window.days, _LONG_ENOUGH))


def _centre_and_spread(values: stats.Floats) -> tuple[float, float]:
    """On a scale of a few steps, the median and its deviation jump by whole steps."""
    median, spread = stats.median_and_spread(values)
    if spread and max(Counter(values.tolist()).values()) < _COARSE_SHARE * len(values):
        return median, spread
    return stats.mean(values), stats.spread(values) or 1.0


def _eras(values: stats.Floats, start: int = 0) -> list[slice]:
    """Long periods at levels of their own. Each has its own ordinary days."""
    count = len(values)
    if count >= 2 * _ERA_DAYS:
        gains = np.abs(stats.split_gains(values))[_ERA_DAYS : count - _ERA_DAYS + 1]
        split = _ERA_DAYS + int(gains.argmax())
        before, after = values[:split], values[split:]
        noise = hypot(stats.spread(before), stats.spread(after)) / sqrt(2)
        if abs(stats.mean(before) - stats.mean(after)) > _ERA_STEP * noise:
            return _eras(before, start) + _eras(after, start + split)
    return [slice(start, start + count)]


def _excess(values: stats.Floats) -> stats.Floats:
    centre, spread = _centre_and_spread(values)
    return (values - centre) / spread - 1


def _relapse_evidence(events: stats.Floats) -> stats.Floats:
    """Each day's log likelihood ratio, for odds of a behaviour well above the ordinary ones."""
    rate = min(max(stats.mean(events), _RAREST_RATE), 1 - _RAREST_RATE)
    return np.asarray(events * np.log(_RELAPSE_ODDS) - np.log1p(rate * (_RELAPSE_ODDS - 1)))


def _runs(days: stats.Ints, scores: stats.Floats, least: float) -> list[Window]:
    """A short gap costs a little, and nothing is said to have lasted across a long one."""
    missed = days - np.concatenate([days[:1], days[:-1]]) - 1
    gaps = np.where(missed > _LONGEST_GAP, np.abs(scores).sum(), _MISSED_DAY_COST * missed)
    # Gaps and days alternate, so that a run does not pay for the gap before its first day.
    woven = np.column_stack([-np.maximum(gaps, 1e-9), scores]).ravel()
    runs = (days[run.start // 2 : run.stop // 2] for run in stats.best_runs(woven, least))
    return [
        Window(date.fromordinal(int(run[0])), date.fromordinal(int(run[-1])))
        for run in runs
        if len(run) >= _LEAST_LOGGED and run[-1] - run[0] + 1 >= LEAST_DAYS
    ]


def _both_at_once(hardness: stats.Floats, events: stats.Floats) -> stats.Floats:
    """Harder days and more lapses, neither enough alone."""
    return _excess(hardness) + _MILDLY + _relapse_evidence(events)


def _hard_runs(
    score: Callable[..., stats.Floats], least: float, days: stats.Ints, *columns: stats.Floats
) -> list[Window]:
    """Against the whole diary and against each era, so that no long struggle hides a relapse."""
    if len(days) < stats.MIN_DAYS:
        return []
    parts = [slice(0, len(days))] + (eras if len(eras := _eras(columns[0])) > 1 else [])
    scored = ((days[part], score(*(each[part] for each in columns))) for part in parts)
    return [window for each in scored for window in _runs(*each, least)]


def _with_its_tail(window: Window, overall: DailySeries) -> Window:
    """A mild stretch dips under the bar before it is over, and lasts while days stay like it."""
    before = overall.within(Window.ending(shifted(window.start, -1), _ERA_DAYS)).values
    after = overall.within(Window.starting(shifted(window.end, 1), _LONGEST_GAP))
    if not (len(before) and len(after)):
        return window
    level, ordinary = _mean_in(overall, window), stats.median(before)
    gains = np.cumsum(after.values - (level + ordinary) / 2)
    if gains.max() <= 0 or level <= ordinary:
        return window
    return Window(window.start, date.fromordinal(after.days[gains.argmax()]))


def _unless_it_goes_on(window: Window, overall: DailySeries, bar: float) -> Window:
    """One that ended days ago has not, if the days since have been hard too."""
    last = date.fromordinal(int(overall.days[-1]))
    if not 0 < (last - window.end).days <= _LONGEST_GAP:
        return window
    since = _mean_in(overall, Window(shifted(window.end, 1), last))
    return Window(window.start, last) if since > bar else window


def _with_its_last_lapses(window: Window, behaviours: DailySeries) -> Window:
    """It has not eased while lapses still come as thickly as they did."""
    after = behaviours.within(Window.starting(shifted(window.end, 1), LEAST_DAYS))
    lapses = after.days[after.values > 0]
    is_going_on = len(lapses) > 1 and _mean_in(behaviours, window) > 0
    return Window(window.start, date.fromordinal(int(lapses[-1]))) if is_going_on else window


def _joined(windows: Iterable[Window]) -> list[Window]:
    joined: list[Window] = []
    for window in sorted(windows):
        if joined and (window.start - joined[-1].end).days <= _JOINED_WITHIN:
            joined[-1] = Window(joined[-1].start, max(joined[-1].end, window.end))
        else:
            joined.append(window)
    return joined


def _mean_in(series: DailySeries, window: Window) -> float:
    values = series.values[series.part(window)]
    return stats.mean(values) if len(values) else 0.0


def stretches(
    overall: DailySeries, measures: Sequence[DailySeries], lately: Lately
) -> tuple[Stretch, ...]:
    """Runs of five days or more with the greatest sum of (scaled hardness - 1), and their mirror.

    A run of eating behaviours is hard whatever the mood was, and is never part of a good stretch.
    """
    if len(overall) < stats.MIN_DAYS:
        return ()
    behaviours = behaviour_days(measures)
    hard = _hard_runs(_excess, _LEAST_SUM, overall.days, overall.values)
    # Coming down from a very good time to an ordinary one is harder, but is not hard.
    usual = max(stats.mean(overall.values), float(np.median(overall.values)))
    hard = [each for each in hard if behaviours.values.any() or _mean_in(overall, each) > usual]
    hard += _hard_runs(_relapse_evidence, _RELAPSE_EVIDENCE, behaviours.days, behaviours.values)
    if behaviours.values.any():
        hard += _hard_runs(_both_at_once, _EVIDENCE_OF_BOTH, *overall.paired_with(behaviours, 0))
    # Among months of lapses, the runs above already tell the struggle from a relapse.
    is_long = len(overall) >= _LONG_DIARY_DAYS or not behaviours.values.any()
    lows, highs = spells(overall) if is_long else ([], [])
    # A short one is only a blurred view of any run inside it.
    hard += [low for low in lows if low.days > _ERA_DAYS or not any(map(low.overlaps, hard))]
    hard = [_with_its_tail(window, overall) for window in _joined(hard)]
    hard = [_with_its_last_lapses(window, behaviours) for window in hard]
    bar = stats.mean(overall.values) + _MILDLY * stats.spread(overall.values)
    if not behaviours.values.any():
        hard = [_unless_it_goes_on(window, overall, bar) for window in hard]
    if lately.turned and lately.window:
        over = Window(lately.window.start, shifted(lately.turned, -1))
        hard = [Window(w.start, min(w.end, over.end)) for w in hard if w.start <= over.end]
        hard += [] if any(w.end >= over.start for w in hard) else [over]
    elif lately.state == "harder" and lately.window and lately.window.days >= LEAST_DAYS:
        of_eating = any(is_behaviour(shift.metric) and shift.harder for shift in lately.changed)
        if of_eating or _mean_in(overall, lately.window) > bar:
            hard.append(lately.window)
    hard = _joined(hard)
    usual_rate = stats.mean(behaviours.values) if len(behaviours) else 0.0
    good = _runs(overall.days, _excess(-overall.values), _LEAST_SUM)
    good = [
        window
        for window in _joined(good + highs)
        if _mean_in(behaviours, window) <= usual_rate and not any(map(window.overlaps, hard))
    ]

    levels = [_centre_and_spread(overall.values[era])[0] for era in _eras(overall.values)]
    spread = _centre_and_spread(overall.values)[1]

    def described(window: Window, side: Side) -> Stretch:
        level = _mean_in(overall, window)
        depth = level - min(levels) if side == "hard" else max(levels) - level
        reversed_since = lately.state == ("easier" if side == "hard" else "harder")
        # A few better weeks inside months of it are a lift, and not yet its end.
        is_a_lift = window.days > _LONG_ENOUGH and any(each.end == window.end for each in lows)
        reversed_since &= not is_a_lift
        ongoing = (
            int(overall.days[-1]) - window.end.toordinal() <= _JOINED_WITHIN and not reversed_since
        )
        return Stretch(window, side, ongoing, depth / spread)

    found = [described(w, "hard") for w in hard] + [described(w, "good") for w in good]
    return tuple(sorted(found, key=lambda stretch: stretch.window))
