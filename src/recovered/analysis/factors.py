"""What goes with an outcome, or comes the day before it, under one question's error budget."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

import numpy as np

from recovered.analysis import candidates, stats
from recovered.analysis.candidates import Candidate, Kind
from recovered.analysis.evidence import contrasts
from recovered.analysis.evidence.effects import lacking
from recovered.analysis.evidence.finding import Finding, Group, TooLittleData, Withheld
from recovered.analysis.evidence.pairing import reading_order
from recovered.analysis.evidence.selection import ASKED_LEVEL, HINT_LEVEL, graded, leanings
from recovered.analysis.evidence.sensitive import is_favourable
from recovered.analysis.evidence.survey import Pair
from recovered.analysis.hardness import HARDNESS, as_logged, days_that_were, harder_sign, hardness
from recovered.analysis.topics import are_nested
from recovered.contract.steps import Tier
from recovered.diary import DailySeries, Metric

if TYPE_CHECKING:
    from recovered.analysis.evidence import Evidence

Side = Literal["hard", "good", "high", "low"]

MOST_FACTORS = 3
_SHARES: dict[Kind, float] = {"metric": 0.35, "activity": 0.2, "topic": 0.3, "missed_meal": 0.15}
_SAME_DAY_CLAIM = 3
_SAME_DAYS = 0.6


@dataclass(frozen=True)
class Factor:
    label: str
    metric: str | None
    """The id of a metric or an activity."""
    kind: Kind
    direction: Literal["positive", "negative"]
    """Whether more of it goes with more of the outcome."""
    lag_days: int
    tier: Tier
    p: float
    with_it: Group
    without: Group
    """The outcome's days, with its mean over them; for hard or good days, their share."""
    end: Literal["high", "low"]
    """The factor is its metric at or above `link.threshold`, or below it. Others are all `high`."""
    link: Finding


class _Test(NamedTuple):
    candidate: Candidate
    lag: int
    p: float
    sign: int


def _tests(
    found: Sequence[Candidate], outcome: DailySeries, own: stats.SeriesTests, towards: int
) -> Iterator[_Test]:
    columns = [(outcome.days, own.surprises), *((c.series.days, c.surprises) for c in found)]
    days, table = stats.side_by_side(columns)
    weekly = np.array([own.may_be_weekly, *(each.weekly for each in found)])
    for lag in (0, 1, -1):
        if not (places := [i for i, each in enumerate(found) if lag in each.lags]):
            continue
        pairs = np.array([(0, i + 1) if lag < 0 else (i + 1, 0) for i in places])
        results = stats.link_tests(days, table, weekly, pairs, abs(lag))
        for i, p, r, n in zip(places, *(each.tolist() for each in results), strict=True):
            if n < stats.MIN_DAYS:
                continue
            sign = 1 if r > 0 else -1
            if found[i].kind != "metric" and sign == towards:
                # Only its presence can be a factor, so the test is one-sided.
                _, marks, values = found[i].series.paired_with(outcome, lag)
                p = max(p / 2, stats.sparse_floor(values, marks > 0, sign))
            yield _Test(found[i], lag, p, sign)


def _without_rebounds(tests: Sequence[_Test], outcome: DailySeries) -> Iterator[_Test]:
    """Taking out carry-over turns an effect that lasts one day into its opposite on the next.

    So a next-day effect against the same day's must show as clearly in the plain values.
    """
    same_day = {id(test.candidate): test.sign for test in tests if not test.lag}
    for test in tests:
        if test.lag != 1 or test.p > HINT_LEVEL or same_day.get(id(test.candidate)) != -test.sign:
            yield test
            continue
        plain = [(s.days, s.values) for s in (test.candidate.series, outcome)]
        weekly, pair = np.zeros(2, np.bool_), np.array([(0, 1)])
        [p], [r], _ = stats.link_tests(*stats.side_by_side(plain), weekly, pair, 1)
        yield test._replace(p=max(test.p, float(p) / 2) if r * test.sign > 0 else 1)


def _claim(test: _Test) -> float:
    """Budget spent on a topic or a tag of a few days is wasted, as it could hardly be found."""
    values = test.candidate.series.values
    days = len(values) if test.candidate.kind == "metric" else min(values.sum(), (1 - values).sum())
    return float(days) * (1 if test.lag else _SAME_DAY_CLAIM)


def _adjusted(tests: Sequence[_Test], outcome: Metric, evidence: "Evidence") -> Iterator[_Test]:
    """Asking never makes a link less sure than the report has it."""
    kinds = np.array([get_args(Kind).index(test.candidate.kind) for test in tests])
    claims = np.array([_claim(test) for test in tests])
    weights = stats.family_weights(kinds, [_SHARES[kind] for kind in get_args(Kind)], claims)
    own = stats.weighted_holm(np.array([test.p for test in tests]), weights)
    survey = evidence.effects.survey
    reported = survey.adjusted.links if outcome.id in survey.tests else {}
    for test, p in zip(tests, own.tolist(), strict=True):
        ids = test.candidate.series.metric.id, outcome.id
        orders = [ids, ids[::-1]] if not test.lag else [ids[:: test.lag]]
        pairs = (Pair(first, second, abs(test.lag)) for first, second in orders)
        pair = next((pair for pair in pairs if reported.get(pair, 1) < p), None)
        yield (
            test._replace(p=reported[pair], sign=survey.links[pair].sign)
            if pair
            else test._replace(p=p)
        )


def _could_harm(link: Finding, other: Candidate, outcome: Metric) -> bool:
    """A sensitive outcome is flattered by a feeling, not by a topic or a tag of no known side."""
    metric = other.series.metric
    felt = other.kind == "metric" or metric.better is not None
    return any(
        is_favourable(metric, outcome, sign) or (felt and is_favourable(outcome, metric, sign))
        for sign in leanings(link)
    )


def _echoes_harm(other: Metric, outcome: Metric, evidence: "Evidence") -> bool:
    """A withheld link leaves an echo of the opposite sign at other lags."""
    if not (other.sensitive or outcome.sensitive):
        return False
    logged = evidence.diary.series.keys() >= {other.id, outcome.id}
    return logged and isinstance(evidence.effects.ask_link(other.id, outcome.id), Withheld)


def _factor(test: _Test, shown: DailySeries, towards: int, evidence: "Evidence") -> Factor | None:
    other, outcome = test.candidate, shown.metric
    first, second = (shown, other.series) if test.lag < 0 else (other.series, shown)
    high = test.sign == towards
    is_focus = towards > 0 if test.lag < 0 else high
    link = contrasts.link(first, second, abs(test.lag), test.sign, test.p, low_end=not is_focus)
    link = graded(link, evidence.diary, ASKED_LEVEL, HINT_LEVEL)
    # That a tag or a topic was absent is nothing a day can be said to share.
    if not link.tier or _could_harm(link, other, outcome) or not (high or other.kind == "metric"):
        return None
    if other.kind == "metric" and _echoes_harm(other.series.metric, outcome, evidence):
        return None
    return Factor(
        other.series.metric.label,
        other.series.metric.id if other.kind in ("metric", "activity") else None,
        other.kind,
        "positive" if test.sign > 0 else "negative",
        link.lag_days,
        link.tier,
        test.p,
        link.focus if is_focus else link.rest,
        link.rest if is_focus else link.focus,
        "high" if high else "low",
        link,
    )


def _repeats(a: Factor, b: Factor, evidence: "Evidence") -> bool:
    if a.label == b.label or (a.kind == b.kind == "topic" and are_nested(a.label, b.label)):
        return True
    if a.metric and b.metric:
        series = evidence.diary.series
        return evidence.effects.survey.pairing.alike(
            series[a.metric].metric, series[b.metric].metric
        )
    ours, theirs = set(a.with_it.days), set(b.with_it.days)
    if a.kind == b.kind or a.metric or b.metric:
        return len(ours & theirs) >= _SAME_DAYS * len(ours | theirs)
    # "No time for lunch" in a note is the missed lunch again.
    return len(ours & theirs) >= _SAME_DAYS * min(len(ours), len(theirs))


def _came_of(test: _Test, outcome: Metric) -> bool:
    """A feeling of the same day that more likely came of the outcome than led to it."""
    other = test.candidate
    later = reading_order(other.series.metric)[:2] > reading_order(outcome)[:2]
    return other.kind == "metric" and not test.lag and later


def factors(
    evidence: "Evidence",
    outcome: DailySeries,
    side: Side,
    *,
    after: bool = False,
    besides: Collection[str] = (),
) -> tuple[Factor, ...] | TooLittleData:
    """The findings, strongest first, and at most one hint: beside them, only a topic or a meal."""
    if not evidence.diary.has_days:
        return TooLittleData(0, stats.MIN_DAYS, "no_dates")
    harder = harder_sign(outcome.metric)
    towards = {"high": 1, "low": -1, "hard": harder or 1, "good": -harder or 1}[side]
    shown = outcome = as_logged(outcome, evidence.diary)
    if outcome.metric.id == HARDNESS.id:
        # The night before may be a factor, so it is no part of what makes the day hard.
        parts = [each for each in evidence.outcomes if not each.metric.nightly] or evidence.outcomes
        besides = {*besides, *(each.metric.id for each in parts)}
        overall = hardness(parts)
        shown = days_that_were(overall, "hard" if towards > 0 else "good")
        outcome, towards = replace(shown, days=overall.days, values=towards * overall.values), 1
    if lack := lacking(outcome.values):
        return lack
    metric = outcome.metric
    found = list(candidates.metrics(evidence, metric, {*besides, metric.id}, after=after))
    if not after:
        found += candidates.meals(evidence, metric)
        found += candidates.topics(evidence, metric, for_hard_days=towards == harder_sign(metric))
    [own] = stats.examine(outcome.days, outcome.values[:, None])
    if not (tests := list(_without_rebounds(list(_tests(found, outcome, own, towards)), outcome))):
        return ()
    ranked = sorted(
        zip(_adjusted(tests, metric, evidence), tests, strict=True),
        key=lambda pair: (pair[0].p > ASKED_LEVEL, _came_of(pair[0], metric), pair[0].p, pair[1].p),
    )
    kept: list[Factor] = []
    tried = set()
    for test, _ in ranked:
        # Even when withheld: the same link at its other lag is mostly an echo.
        if test.p > HINT_LEVEL or (key := test.candidate.series.metric.id) in tried:
            continue
        tried.add(key)
        if _came_of(test, metric) and any(each.tier == "finding" for each in kept):
            continue
        factor = _factor(test, shown, towards, evidence)
        if factor and not any(_repeats(factor, other, evidence) for other in kept):
            kept.append(factor)
    findings = [each for each in kept if each.tier == "finding"]
    named = [each for each in kept if each.tier == "hint" and each.metric is None]
    return tuple([*findings, *named[:1]][:MOST_FACTORS] if findings else kept[:1])
