"""A metric on two sets of days, and whether the gap is more than chance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.effects import ASKED_LEVEL, gap_p
from recovered.analysis.query.base import NoAnswerError, Operation, Result, Sample
from recovered.analysis.query.days import EVERY_DAY, Before, Days, Since, both
from recovered.analysis.query.harm import check_sides, safe_sample
from recovered.diary import DailySeries, Metric, Window
from recovered.diary.window import shifted


@dataclass(frozen=True)
class Gap:
    a: Sample
    b: Sample
    p: float | None
    """None if there were too few days to test."""

    @property
    def metric(self) -> Metric:
        return self.a.metric

    @property
    def size(self) -> float:
        return round(self.a.mean - self.b.mean, 9)

    @property
    def is_clear(self) -> bool:
        return self.p is not None and self.p <= ASKED_LEVEL


def _paired_p(a: Sample, b: Sample) -> float | None:
    """Two times of one day share its ups and downs, so each day is set against itself."""
    moves = np.array([value - b.values[day] for day, value in a.values.items() if day in b.values])
    if len(moves) < stats.MIN_DAYS:
        return None
    if not moves.std():
        return 0.0 if moves[0] else 1.0
    return float(stats.f_test(moves.var() / (moves.var() + moves.mean() ** 2), len(moves) - 1))


def _swings(sample: Sample) -> Sample:
    moves = {
        day: abs(value - sample.values[before])
        for day, value in sample.values.items()
        if (before := shifted(day, -1)) in sample.values
    }
    label = f"day-to-day swings in {sample.metric.label}"
    return Sample(Metric(sample.metric.id, label, unit=sample.metric.unit, plural=True), moves)


def gap_between(a: Sample, b: Sample, tries: int = 1) -> Gap:
    """`tries` is the number of gaps that this one was picked from, or asked about with."""
    shared = a.values.keys() & b.values.keys()
    p = None
    if any(a.values[day] != b.values[day] for day in shared):
        p = _paired_p(a, b)
        only_a, only_b = a.values.keys() - shared, b.values.keys() - shared
    else:
        only_a, only_b = set(a.values), set(b.values)
    if p is None:
        found = gap_p(DailySeries.of(a.metric, {**a.values, **b.values}), only_a, only_b)
        p = found if isinstance(found, float) else None
    return Gap(a, b, p and min(1.0, p * tries))


@dataclass(frozen=True, kw_only=True)
class Compared(Result):
    gap: Gap


@dataclass(frozen=True)
class Compare(Operation[Compared]):
    """A metric's mean, or the share of days in a set, on days `a` and on days `b`."""

    KIND = "comparison"
    of: str | Days
    a: Days
    b: Days
    among: Days = EVERY_DAY
    swings: bool = False
    """Compare how far it moved from each day to the next, and not its level."""
    type: Literal["compare"] = "compare"

    def compute(self, evidence: Evidence) -> Compared:
        safe_sample(self.of, self.among, evidence)
        a, b = (both(self.among, side).sample(self.of, evidence) for side in (self.a, self.b))
        if self.swings:
            a, b = _swings(a), _swings(b)
        for side, sample in ((self.a, a), (self.b, b)):
            if not sample.n:
                raise NoAnswerError("no_data", both(self.among, side))
        check_sides(self.of, both(self.a, self.b), a.values, b.values, evidence)
        days = tuple(sorted({*a.values, *b.values}))
        periods = [window for side in (self.a, self.b) if (window := side.period(evidence))]
        anchors = (side.anchor for side in (self.a, self.b) if isinstance(side, Since | Before))
        return Compared(
            value={"a": a.mean, "b": b.mean},
            unit=a.metric.unit,
            n=len(days),
            days=days,
            window=Window(min(w.start for w in periods), max(w.end for w in periods))
            if periods[1:]
            else None,
            since=next((anchor.day_in(evidence) for anchor in anchors), None),
            gap=gap_between(a, b) if evidence.diary.has_days else Gap(a, b, None),
        )
