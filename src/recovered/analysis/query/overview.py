"""A period as a whole, with what is most worth showing of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.evidence import MEDIUM_CONFIDENCE_DAYS
from recovered.analysis.evidence.facts import Stretch
from recovered.analysis.evidence.finding import Finding
from recovered.analysis.evidence.summary import MetricSummary
from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query.base import NoAnswerError, Operation, Result
from recovered.analysis.query.days import Between
from recovered.diary import MetricKind, Topic

_PICTURED = 3
_NOTABLE_SHARE_OF_SCALE = 0.2
_FINDING_ORDER = ("change", "link", "weekly", "cycle")

Counsel = Literal[
    "allowed",
    "comments",
    "decision",
    "eating",
    "first_visit",
    "lapse",
    "less_care",
    "mania",
    "meal_event",
    "normal",
    "others",
    "prevent",
    "reaching_out",
    "recover",
    "seeing_someone",
    "should_tell",
    "tell_carer",
    "therapy",
    "urge",
    "urge_length",
    "vomiting",
    "waiting",
    "who",
]


@dataclass(frozen=True, kw_only=True)
class Surveyed(Result):
    evidence: Evidence
    focus: str | None = None
    """The id of the metric asked about."""

    @cached_property
    def pictured(self) -> list[MetricSummary]:
        """The metric asked about, or else the leading one of each topic."""
        summaries = self.evidence.facts.summaries
        if self.focus in summaries:
            return [summaries[self.focus or ""]]
        leading: dict[Topic | str, MetricSummary] = {}
        for key, summary in summaries.items():
            is_tag = summary.metric.kind is MetricKind.ACTIVITY
            if not summary.metric.sensitive and not (is_tag and leading):
                leading.setdefault(summary.metric.topic or key, summary)
        return list(leading.values())[:_PICTURED]

    @property
    def behaviours(self) -> list[MetricSummary]:
        """Eating behaviours that happened at all."""
        summaries = self.evidence.facts.summaries.values()
        return [each for each in summaries if is_behaviour(each.metric) and each.highest > 0]

    @property
    def hard_runs(self) -> list[Stretch]:
        runs = self.evidence.facts.hard_stretches
        return [run for run in runs if self.focus in (None, run.metric.id)]

    def is_overtaken(self, finding: Finding) -> bool:
        """Whether it is a change for the better that the latest days no longer show."""
        metric, now = finding.metrics[0], self.evidence.lately
        if finding.kind != "change" or not metric.is_improvement(
            finding.focus.mean - finding.rest.mean
        ):
            return False
        return now.state == "harder" or any(s.harder and s.metric == metric for s in now.metrics)

    @cached_property
    def findings(self) -> list[Finding]:
        """Findings before the hint, with the first of each kind before any second."""
        found = [
            finding
            for finding in self.evidence.findings
            if self.focus in (None, *(metric.id for metric in finding.metrics))
            and not self.is_overtaken(finding)
            # That a purge goes with a binge is no news, and hard to hear unasked.
            and not (
                finding.kind == "link" and {m.topic for m in finding.metrics} == {Topic.EATING}
            )
        ]
        turn = {f.id: sum(g.kind == f.kind for g in found[:index]) for index, f in enumerate(found)}
        return sorted(
            found, key=lambda f: (f.tier != "finding", turn[f.id], _FINDING_ORDER.index(f.kind))
        )

    @property
    def biggest_mover(self) -> MetricSummary | None:
        """Over a few days, the pictured metric whose later days differ most from its earlier."""
        movers = [
            summary
            for summary in self.pictured
            if summary.n < MEDIUM_CONFIDENCE_DAYS
            and self.evidence.diary.has_days
            and not summary.metric.is_binary
            and summary.delta
            and abs(summary.delta) >= _NOTABLE_SHARE_OF_SCALE * summary.scale_range
        ]
        return max(movers, key=lambda s: abs(s.delta) / s.scale_range, default=None)


@dataclass(frozen=True)
class Overview(Operation[Surveyed]):
    """How things have been, in general or for one metric."""

    KIND = "overview"
    metric: str | None = None
    among: Between | None = None
    type: Literal["overview"] = "overview"

    def compute(self, evidence: Evidence) -> Surveyed:
        evidence = evidence.within(self.among.period(evidence) if self.among else None)
        if not evidence.diary.check_ins:
            raise NoAnswerError("no_data")
        return Surveyed(n=evidence.diary.day_count, evidence=evidence, focus=self.metric)


@dataclass(frozen=True)
class Advice(Operation[Surveyed]):
    """What to try. The suggestions come from the knowledge base."""

    KIND = "advice"
    metric: str | None = None
    about: Counsel | None = None
    type: Literal["advice"] = "advice"

    def compute(self, evidence: Evidence) -> Surveyed:
        return Surveyed(n=evidence.diary.day_count, evidence=evidence, focus=self.metric)
