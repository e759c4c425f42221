"""A tested effect in the person's own units, with the days behind it."""

from dataclasses import dataclass
from typing import Any

from recovered.analysis.evidence.finding import Finding, Group
from recovered.analysis.evidence.period import DAYS_BEFORE
from recovered.analysis.query import Fact
from recovered.contract.result import FindingOutput
from recovered.diary import Metric, MetricKind
from recovered.diary.catalogue import SLEEP_DISTURBED
from recovered.language.write.sentence import Phrase, Sentence, given, phrase, say

_ENOUGH_FOR_TENTHS = 20


@dataclass(frozen=True)
class Side:
    metric: Metric
    group: Group

    @property
    def n(self) -> int:
        return len(self.group.days)

    @property
    def mean(self) -> float:
        return self.group.mean

    @property
    def yeses(self) -> int:
        return round(self.mean * self.n)


@dataclass(frozen=True)
class Effect:
    """A finding as it is told: what `metric` did on the `a` days, against the `b` days."""

    finding: Finding

    @property
    def metric(self) -> Metric:
        return self.finding.metrics[-1]

    @property
    def a(self) -> Side:
        return Side(self.metric, self.finding.focus)

    @property
    def b(self) -> Side:
        return Side(self.metric, self.finding.rest)

    @property
    def size(self) -> float:
        """By the figures, or where those are level, by the test."""
        tested = -1 if self.finding.direction in ("down", "negative") else 1
        return tested if self.finding.kind == "link" else self.a.mean - self.b.mean or tested


def shape_of(metric: Metric) -> str:
    if metric.is_binary:
        return "yes_no"
    is_duration = metric.unit in ("hours", "minutes", "seconds") and not metric.plural
    return "duration" if is_duration else "level"


def leaning(gap: Fact[object], metric: Metric) -> Phrase:
    """ "your mood was lower", "you slept badly more often". `gap` has a `metric` and a `size`."""
    return phrase(f"findings.leaning.{shape_of(metric)}", gap)


def linked_name(metric: Metric) -> Phrase:
    """A link is with "your sleep", not with "your disturbed nights"."""
    if metric.id.startswith("topic:"):  # Its label has any "your" that it needs.
        return phrase("findings.topic", given(metric))
    return phrase(
        "findings.sleep" if metric.id == SLEEP_DISTURBED.id else "findings.name", given(metric)
    )


def _more_of(gap: Fact[object], metric: Metric) -> Phrase:
    """ "lower mood", "more binges", "worse sleep"."""
    shape = shape_of(metric)
    if shape == "yes_no" and metric.nightly and metric.better:
        shape = "night"
    elif metric.plural and metric.kind not in (MetricKind.RATING, MetricKind.SCORE):
        shape = "things"
    return phrase(f"findings.more_of.{shape}", gap)


@dataclass(frozen=True)
class _Level:
    metric: Metric
    value: float | None
    size: int = 1


def _first_days(it: Fact[Effect]) -> Phrase:
    """The days that a link picks out: "high-stress days", "nights when you slept badly"."""
    first = it.part(lambda effect: _Level(effect.finding.metrics[0], effect.finding.threshold))
    metric = first.found.metric
    named = first.found.value == metric.high_from and metric.label.isalpha() and metric.level_names
    return phrase(
        f"findings.days.{'yes_no' if metric.is_binary else 'high' if named else 'from'}", first
    )


def _timing(link: Finding) -> str:
    """A night belongs to the day of waking, so it comes before the rest of that day."""
    first, second = link.metrics
    if link.lag_days == 0:
        return "after" if first.nightly and not second.nightly else "on"
    if first.nightly:
        return "night_after" if second.nightly else "second_day"
    return "after" if second.nightly else "day_after"


def _later(link: Finding) -> Phrase:
    night = link.metrics[1].nightly
    if _timing(link) == "second_day":
        return phrase("findings.second_day")
    return phrase(f"findings.next_{'night' if night else 'day'}") if link.lag_days else Phrase()


def _form(finding: Finding) -> str:
    if finding.kind == "change":
        shaped = finding.tier == "finding" and not finding.metrics[0].is_binary
        return finding.shape if shaped and finding.shape else "change"
    if finding.kind == "weekly":
        return "weekend" if finding.shape == "weekend" else "weekday"
    if finding.kind == "cycle":
        return "before_period" if finding.period_days is None else "cycle"
    return "link"


def _told(fact: Fact[Finding], how: str) -> Phrase:
    it, finding = fact.part(Effect), fact.found
    metric, form = it.found.metric, _form(finding)
    parts: dict[str, Any] = {
        "leaning": leaning(it, metric),
        "subject": phrase(f"findings.subject.{shape_of(metric)}", it),
        "before": given(DAYS_BEFORE),
        "every": fact.part(lambda each: round(each.period_days or 0)),
    }
    figures = "yes_no" if metric.is_binary else "level"
    if form == "link":
        first = it.part(lambda effect: _Level(effect.finding.metrics[0], None))
        cause = (
            phrase("findings.name_alone", first)
            if first.found.metric.is_binary
            else _more_of(first, first.found.metric)
        )
        parts |= {
            "first": cause,
            "second": _more_of(it, metric),
            "later": _later(finding),
            "days": _first_days(it),
            "timing": phrase(f"findings.timing.{_timing(finding)}"),
        }
        if metric.is_binary and min(it.found.a.n, it.found.b.n) >= _ENOUGH_FOR_TENTHS:
            apart = round(10 * it.found.a.mean) != round(10 * it.found.b.mean)
            figures = "tenths" if apart else figures
    headline = phrase(f"findings.{form}.headline", it, **parts)
    if how == "headline":
        return headline
    key = "change" if finding.kind == "change" else form
    return phrase(f"findings.{key}.{figures}", it, headline=headline, **parts)


def say_finding(fact: Fact[Finding]) -> Sentence:
    """One sentence, so that a hint can never be parted from its doubt."""
    finding = fact.found
    if finding.tier is None:
        return say_unclear(fact)
    return say(f"findings.{finding.tier}", told=_told(fact, "figures"))


def headline(fact: Fact[Finding]) -> Sentence:
    """A short line with no figures and no full stop."""
    sure = fact.found.tier == "finding"
    return say("findings.headline" if sure else "findings.maybe", told=_told(fact, "headline"))


def say_unclear(fact: Fact[Finding], scope: Phrase = Phrase()) -> Sentence:  # noqa: B008
    """Not shown is never the same as not there."""
    finding = fact.found
    first, second = (linked_name(finding.metrics[at]) for at in (0, -1))
    later = _later(finding) if finding.kind == "link" else Phrase()
    return say(
        f"findings.unclear.{finding.kind}",
        fact,
        first=first,
        second=second,
        later=later,
        scope=scope,
    )


def finding_output(fact: Fact[Finding]) -> FindingOutput:
    """For a finding or a hint."""
    finding = fact.found
    return FindingOutput(
        id=finding.id,
        kind=finding.kind,
        tier=finding.tier or "hint",
        metrics=[metric.id for metric in finding.metrics],
        direction=finding.direction,
        lag_days=finding.lag_days,
        since=finding.since,
        n=finding.n,
        p=finding.p,
        statement=say_finding(fact).text,
    )
