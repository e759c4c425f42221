"""Answers that are withheld because they could make something harmful look rewarding."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from statistics import fmean

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Withheld
from recovered.analysis.evidence.sensitive import endangering
from recovered.analysis.hardness import days_that_were
from recovered.analysis.query.base import NoAnswerError, Node, Sample
from recovered.analysis.query.days import (
    EVERY_DAY,
    SHARE,
    About,
    Days,
    Felt,
    Logged,
    Missed,
    Picked,
    Shifted,
    Where,
)
from recovered.analysis.topics import as_metric, topic_named
from recovered.diary.window import shifted


def _quantity(node: Node, evidence: Evidence) -> Sample | None:
    """What a test of days goes by, as something that there is more or less of."""
    match node:
        case Missed(meal):
            metric = replace(SHARE, label=f"days with no {meal} logged", sensitive="higher")
        case Felt(side):
            metric = days_that_were(evidence.hardness, side).metric
        case About(phrases):
            named = (as_metric(topic_named(phrase) or phrase) for phrase in phrases)
            metric = max(named, key=lambda each: each.sensitive is not None)
        case Picked(key) | Logged(str(key)) if evidence.diary.series[key].metric.sensitive:
            metric = evidence.diary.series[key].metric
        case Where(key) | Picked(key):
            return EVERY_DAY.sample(key, evidence)
        case _:
            return None
    return Sample(metric, EVERY_DAY.sample(node, evidence).values)


def _quantities(of: str | Days, evidence: Evidence) -> Iterator[Sample]:
    if isinstance(of, str):
        yield EVERY_DAY.sample(of, evidence)
        return
    lags = {id(n): s.by for s in of.walk() if isinstance(s, Shifted) for n in s.walk()}
    for node in of.walk():
        if found := _quantity(node, evidence):
            lag = lags.get(id(node), 0)
            yield replace(found, values={shifted(day, lag): v for day, v in found.values.items()})


def _gap(sample: Sample, a: Collection[date], b: Collection[date]) -> float:
    first, second = ([sample.values[d] for d in days if d in sample.values] for days in (a, b))
    return fmean(first) - fmean(second) if first and second else 0


def check_sides(
    of: str | Days, told_by: Days, a: Collection[date], b: Collection[date], evidence: Evidence
) -> None:
    """Decline if days `a` against days `b`, told apart by these tests, flatter something risky."""
    for test in _quantities(told_by, evidence):
        for measured in _quantities(of, evidence):
            pair = test.metric, measured.metric
            if pair[0] == pair[1] or not any(metric.sensitive for metric in pair):
                continue
            if risky := endangering(*pair, _gap(test, a, b) * _gap(measured, a, b)):
                raise NoAnswerError("declined", Withheld(pair if risky is pair[0] else pair[::-1]))


def safe_sample(of: str | Days, among: Days, evidence: Evidence) -> Sample:
    """Never empty. A figure for some days is read against the others, one question away."""
    sample = among.sample(of, evidence)
    if not sample.n:
        raise NoAnswerError("no_data")
    if any(_quantities(among, evidence)):
        chosen = sample.values.keys()
        for others in (among.judge(evidence).keys(), evidence.diary.check_ins.keys()):
            check_sides(of, among, chosen, others - chosen, evidence)
    return sample
