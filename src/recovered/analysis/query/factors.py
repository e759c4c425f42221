"""What tends to come with something, before it or after it."""

from dataclasses import dataclass, replace
from typing import Literal

from recovered.analysis.evidence import Evidence
from recovered.analysis.factors import Factor, Side
from recovered.analysis.query.base import End, Needs, Operation, Result, tested
from recovered.analysis.query.days import EVERY_DAY, Between, Days, Where
from recovered.analysis.query.link import was_hint, within
from recovered.diary import DailySeries

_SIDES: dict[End, Side] = {"highest": "high", "lowest": "low"}


@dataclass(frozen=True, kw_only=True)
class Explained(Result):
    factors: tuple[Factor, ...]
    """Findings, strongest first, and at most one hint."""
    was_hint: bool


@dataclass(frozen=True)
class Factors(Operation[Explained]):
    """What goes with a metric's `end`, or with some days; with neither, with `side` days."""

    KIND = "relationship"
    of: str | Days | None = None
    end: End | None = None
    side: Literal["hard", "good"] = "hard"
    looking: Literal["before", "after"] = "before"
    among: Between | None = None
    type: Literal["factors"] = "factors"

    @property
    def needs(self) -> Needs:
        return "days"

    def _outcome(self, evidence: Evidence) -> tuple[DailySeries, Side]:
        of, series = self.of, evidence.diary.series
        if of is None:
            return evidence.hardness, self.side
        if isinstance(of, str):
            return series[of], _SIDES[self.end] if self.end else self.side
        if isinstance(of, Where):
            high = of.meets(of.value + 1) or (of.op == "equals" and of.value > 0)
            return series[of.metric], "high" if high else "low"
        days = EVERY_DAY.sample(of, evidence).series
        for key in self.metric_ids:  # What the days were told by decides what may be said of them.
            told_by = series[key].metric
            sensitive = days.metric.sensitive or (told_by.sensitive and "higher")
            days = replace(
                days, metric=replace(days.metric, topic=told_by.topic, sensitive=sensitive)
            )
        return days, "high"

    def compute(self, evidence: Evidence) -> Explained:
        evidence = within(self.among, evidence, *self.metric_ids)
        outcome, side = self._outcome(evidence)
        after = self.looking == "after"
        found = tested(evidence.factors(outcome, side, after=after, besides=self.metric_ids))
        tracked = evidence.diary.series.keys()
        links = tuple(f.link for f in found if tracked >= {m.id for m in f.link.metrics})
        return Explained(
            value="linked" if found and found[0].tier == "finding" else "unclear",
            n=len(outcome),
            days=found[0].with_it.days if found else (),
            established=links,
            factors=found,
            was_hint=any(was_hint(link, evidence) for link in links),
        )
