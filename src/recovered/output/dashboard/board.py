"""Assemble the dashboard."""

from datetime import UTC, datetime
from typing import Literal

from recovered.analysis.evidence.finding import Finding
from recovered.contract.base import DateRange
from recovered.contract.dashboard import (
    BackendLogging,
    Correlation,
    Dashboard,
    DashboardMeta,
    Summary,
)
from recovered.contract.intake import IntakeReport
from recovered.contract.query import QueryOutput
from recovered.contract.result import SafetyOutput, StepError, Usage
from recovered.contract.steps import Step, ValidationOutput, strength_word
from recovered.engine import EngineRun, StepRecord
from recovered.engine.formatting import formatted
from recovered.engine.plan import ANALYSIS_STEPS
from recovered.output.dashboard.answer import AnswerOutput
from recovered.output.dashboard.insights import insights
from recovered.output.dashboard.lately import lately_output
from recovered.output.dashboard.size import within_limit
from recovered.output.dashboard.summary import CRISIS_HEADLINE, CRISIS_SUB_HEADLINE, summary
from recovered.output.dashboard.trends import trends


def _correlation(link: Finding, r: float, insight: str) -> Correlation:
    first, second = (metric.id for metric in link.metrics)
    direction: Literal["positive", "negative"] = "positive" if r > 0 else "negative"
    return Correlation(
        metrics=[first, second],
        metric_a=first,
        metric_b=second,
        coefficient=round(r, 4),
        strength=round(abs(r), 4),
        direction=direction,
        relationship=f"{strength_word(r)} {direction}",
        lag_days=link.lag_days,
        insight=insight,
    )


def build_dashboard(
    run: EngineRun, answered: StepRecord[AnswerOutput], intake: IntakeReport
) -> Dashboard:
    context, output, answer = run.context, run.output, answered.output
    diary, plan, now = context.evidence.diary, context.preflight.plan, datetime.now(UTC)
    heading, cards = summary(context), insights(context)
    profile = context.task.options.output_profile
    steps = [*filter(plan.runs, ANALYSIS_STEPS), Step.EXPLANATION, Step.VALIDATION]
    board = Dashboard(
        answer=answer.answer,
        summary=heading,
        lately=lately_output(context.whole.lately),
        insights=cards,
        recommendations=output.domain.suggestions,
        trends=trends(context.evidence) if plan.runs(Step.TEMPORAL) else [],
        correlations=[
            _correlation(finding.found, finding.found.r, context.script.finding(finding).text)
            for finding in context.findings
            if finding.found.tier == "finding" and finding.found.r is not None
        ],
        findings=output.findings,
        query=output.query,
        safety=output.safety,
        meta=DashboardMeta(
            check_in_count=diary.check_in_count,
            day_count=diary.day_count,
            date_range=DateRange.of(diary.span) if diary.dated else None,
            last_updated=now,
            analysis_date=now,
        ),
        backend_logging=answer.backend_logging,
        task_id=output.task_id,
        executed_steps=[step.long_name for step in steps],
        validation=answer.validation,
        errors=[*output.errors, *answered.log.errors],
        intake=intake,
        formatted_output=profile
        and formatted(
            profile,
            answer.answer,
            answer.points or [card.statement for card in cards],
            output.domain.recommendations,
            heading.headline,
        ),
        usage=Usage.of([*output.usage.calls, *answered.log.calls]),
    )
    return within_limit(board)


def support_dashboard(task_id: str, safety: SafetyOutput, errors: list[StepError]) -> Dashboard:
    """For someone who may be in danger and whose data could not be used: the support alone."""
    now = datetime.now(UTC)
    return Dashboard(
        answer=safety.message or CRISIS_SUB_HEADLINE,
        summary=Summary(
            headline=CRISIS_HEADLINE,
            sub_headline=CRISIS_SUB_HEADLINE,
            confidence_level="low",
            period_summary="No check-ins could be read",
            date_range="",
        ),
        query=QueryOutput(),
        safety=safety,
        meta=DashboardMeta(
            check_in_count=0, day_count=0, date_range=None, last_updated=now, analysis_date=now
        ),
        backend_logging=BackendLogging(session_type="concern", mood_tone="struggling"),
        task_id=task_id,
        validation=ValidationOutput(),
        errors=errors,
        intake=IntakeReport(format="unknown"),
    )
