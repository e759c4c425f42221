"""Step 1: each metric over time."""

from typing import Final

from recovered.analysis.evidence.trends import Course, courses
from recovered.contract.steps import Anomaly, MetricStats, TemporalOutput, TemporalPattern
from recovered.engine.agents.jobs.analyses import improve_temporal
from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.language.write import facts
from recovered.language.write.answers.overview import picture

MAX_INSIGHTS = 8
TREND_WORDS: Final = {"up": "increasing", "down": "decreasing", "stable": "stable"}
_PATTERN_TYPES = {"change": "change", "weekly": "weekly-cycle", "cycle": "monthly-cycle"}


def _stats(course: Course) -> MetricStats:
    summary = course.summary
    return MetricStats(
        id=summary.metric.id,
        n=summary.n,
        mean=summary.mean,
        min=summary.lowest,
        max=summary.highest,
        std_dev=summary.std_dev,
        volatility=summary.volatility,
        trend=TREND_WORDS[course.direction],
    )


def temporal(context: Context, log: StepLog) -> TemporalOutput:
    survey, script = context.survey, context.script
    if not survey.found.n:
        return TemporalOutput()
    plain = survey.part(lambda found: found.evidence.facts)
    findings = [finding for finding in context.findings if finding.found.kind != "link"]
    summaries = plain.each(lambda found: found.summaries.values())
    insights = [
        *map(facts.say_stretch, plain.each(lambda found: found.hard_stretches)),
        *map(script.finding, findings),
        *(
            facts.say_summary(s)
            for s in summaries[: 2 * MAX_INSIGHTS]
            if not s.found.metric.sensitive
        ),
    ]
    computed = TemporalOutput(
        summary=script.text(picture(survey)),
        insights=script.sound(insights[:MAX_INSIGHTS]),
        stats=[_stats(course) for course in courses(context.evidence)],
        patterns=[
            TemporalPattern(
                type=_PATTERN_TYPES[finding.found.kind],
                description=script.text(script.finding(finding)),
                significance=1 - finding.found.p,
            )
            for finding in findings
            if finding.found.tier == "finding"
        ],
        anomalies=[
            Anomaly(
                metric=day.found.metric.id,
                date=day.found.day,
                value=day.found.value,
                statement=script.text(facts.say_unusual(day)),
            )
            for day in plain.each(lambda found: found.unusual_days)
        ],
    )
    return improve_temporal(context.desk, computed, log) if context.desk else computed
