"""Run every test that a diary allows, under one error budget."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence import period
from recovered.analysis.evidence.pairing import Pairing, is_outcome, on_the_same_days, reading_order
from recovered.diary import DailySeries, Diary, MetricKind, Topic

Family = Literal["trend", "shift", "weekend", "weekday", "cycle", "same day", "next day"]

SHARES: dict[Family, float] = {
    "trend": 0.16,
    "shift": 0.21,
    "weekend": 0.15,
    "weekday": 0.03,
    "cycle": 0.13,
    "same day": 0.16,
    "next day": 0.16,
}

Subject = Literal["change", "weekly", "cycle", "before period"]


class Pair(NamedTuple):
    """Two metric ids; the second is read `lag` days after the first."""

    first: str
    second: str
    lag: int


@dataclass(frozen=True)
class Adjusted:
    """P-values after the whole report's budget is shared out."""

    singles: dict[tuple[Subject, str], float]
    links: dict[Pair, float]


def is_testable(series: DailySeries) -> bool:
    return len(series) >= stats.MIN_DAYS and stats.varies(series.values)


class Survey:
    """For a diary of real days."""

    def __init__(self, diary: Diary) -> None:
        self.period = period.period_days(diary)
        self.series = {
            series.metric.id: series
            for series in sorted(diary.series.values(), key=lambda each: reading_order(each.metric))
        }
        self.tests: dict[str, stats.SeriesTests] = {}
        for group in on_the_same_days(filter(is_testable, self.series.values())):
            results = stats.examine(group[0].days, np.column_stack([s.values for s in group]))
            self.tests.update(zip((each.metric.id for each in group), results, strict=True))

    @cached_property
    def pairing(self) -> Pairing:
        # Series too flat to test are kept, as they may still be parts of a total.
        return Pairing([s for s in self.series.values() if len(s) >= stats.MIN_DAYS])

    @cached_property
    def _surprises(self) -> tuple[stats.Ints, stats.Floats]:
        return stats.side_by_side(
            [(self.series[key].days, tests.surprises) for key, tests in self.tests.items()]
        )

    def _is_period(self, metric_id: str) -> bool:
        return self.period is not None and metric_id == self.period.metric.id

    def same_day(self, a: str, b: str) -> Pair:
        """The one order in which a same-day pair is tested and told."""
        first, second = sorted(
            (a, b), key=lambda key: (not self._is_period(key), self._places[key])
        )
        return Pair(first, second, 0)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.series)}

    def test_links(self, pairs: list[Pair]) -> dict[Pair, stats.Effect]:
        """Unadjusted results for those of the pairs that have enough days."""
        column = {key: i for i, key in enumerate(self.tests)}
        weekly = np.array([tests.may_be_weekly for tests in self.tests.values()])
        by_lag: dict[int, list[Pair]] = {}
        effects: dict[Pair, stats.Effect] = {}
        for pair in pairs:
            if pair.first not in column or pair.second not in column:
                continue
            if self.period is None or self.period.metric.id not in (pair.first, pair.second):
                by_lag.setdefault(pair.lag, []).append(pair)
            elif self.period and pair.lag == 0:
                during = period.during_period(self.period, self.series[pair.second])
                effects |= {pair: during.effect} if during else {}
        for lag, batch in by_lag.items():
            columns = np.array([(column[a], column[b]) for a, b, _ in batch])
            found = stats.link_tests(*self._surprises, weekly, columns, lag)
            for pair, p, r, n in zip(batch, *(each.tolist() for each in found), strict=True):
                if n >= stats.MIN_DAYS:
                    effects[pair] = stats.Effect(p, 1 if r > 0 else -1)
        return effects

    def both_ways(self, a: str, b: str) -> list[Pair]:
        return [self.same_day(a, b), Pair(a, b, 1), Pair(b, a, 1)]

    @cached_property
    def links(self) -> dict[Pair, stats.Effect]:
        if len(self.tests) < 2:
            return {}
        ids = list(self.pairing.index)
        wanted = np.argwhere(np.triu(self.pairing.worth_testing())).tolist()
        return self.test_links([p for i, j in wanted for p in self.both_ways(ids[i], ids[j])])

    @cached_property
    def before_period(self) -> dict[str, period.PeriodTest]:
        found = {}
        for key in self.tests:
            series = self.series[key]
            if self.period and (is_outcome(series.metric) or series.metric.topic is Topic.BODY):
                found[key] = period.before_period(self.period, series)
        return {key: test for key, test in found.items() if test}

    def _single_tests(self) -> list[tuple[Subject, str, Family, float]]:
        """Activities enter only through links, and that a period is monthly is no news."""
        ran: list[tuple[Subject, str, Family, float]] = []
        for key, tests in self.tests.items():
            if self.series[key].metric.kind is MetricKind.ACTIVITY or self._is_period(key):
                continue
            ran += [("change", key, "trend", tests.trend.p)]
            ran += [("change", key, "shift", tests.shift.p)]
            ran += [("weekly", key, "weekend", tests.weekend.p)] if tests.weekend else []
            ran += [("weekly", key, "weekday", tests.weekday.p)] if tests.weekday else []
            ran += [("cycle", key, "cycle", tests.cycle.p)] if tests.cycle else []
        for key, test in self.before_period.items():
            ran.append(("before period", key, "cycle", test.effect.p))
        return ran

    @cached_property
    def _claims(self) -> dict[str, float]:
        """Who gets more or less than an equal part of a family's share.

        A score is kept to show change, and is too sparse to spend anything on rhythms. A total
        takes the budget of its parts, which share what it would have had.
        """
        scores = {
            key: 2.0 for key in self.tests if self.series[key].metric.kind is MetricKind.SCORE
        }
        totals = self.pairing.totals
        shared = {part: 1 / len(parts) for parts in totals.values() for part in parts}
        return scores | shared | {total: len(parts) for total, parts in totals.items()}

    @cached_property
    def adjusted(self) -> Adjusted:
        ran = self._single_tests()
        families = [family for _, _, family, _ in ran]
        families += ["next day" if pair.lag else "same day" for pair in self.links]
        numbers = np.array([list(SHARES).index(family) for family in families], np.int64)
        p = np.array([test[-1] for test in ran] + [effect.p for effect in self.links.values()])
        claims = [self._claims.get(key, 1) for _, key, _, _ in ran] + [1] * len(self.links)
        weights = stats.family_weights(numbers, list(SHARES.values()), np.array(claims))
        adjusted = stats.weighted_holm(p * stats.tail_allowance(len(p)), weights).tolist()
        singles: dict[tuple[Subject, str], float] = {}
        for (subject, key, _, _), each in zip(ran, adjusted, strict=False):
            singles[subject, key] = min(each, singles.get((subject, key), 1))
        return Adjusted(singles, dict(zip(self.links, adjusted[len(ran) :], strict=True)))
