"""Step 5: the answer, in words."""

from dataclasses import dataclass
from functools import partial

from recovered.contract.steps import (
    CorrelationOutput,
    DomainOutput,
    ExplanationOutput,
    PatternOutput,
    TemporalOutput,
)
from recovered.engine.agents.jobs.writing import Explanation, explain
from recovered.engine.context import Context
from recovered.engine.runner import StepLog

MAX_KEY_POINTS = 5


@dataclass(frozen=True)
class Analyses:
    """The outputs of steps 1 to 4."""

    temporal: TemporalOutput
    pattern: PatternOutput
    correlation: CorrelationOutput
    domain: DomainOutput


def _findings(context: Context) -> list[str]:
    shows = context.shows  # The script keeps these facts, which must not keep the context.
    findings = context.survey.each(lambda found: filter(shows, found.findings))
    return context.script.texts(map(context.script.finding, findings[:3]))


def explained_by_model(context: Context, log: StepLog) -> Explanation | None:
    """It needs nothing of steps 1 to 4, so it can be asked for beside them."""
    desk = context.desk
    return explain(desk, _findings(context), context.draft(), log) if desk else None


def explanation(context: Context, analyses: Analyses, log: StepLog) -> ExplanationOutput:
    domain = analyses.domain
    points = list(dict.fromkeys([*_findings(context), *analyses.temporal.insights]))
    written = context.ahead.result(partial(explained_by_model, context), log)
    return ExplanationOutput(
        narrative=(written and written.narrative) or context.narrative(),
        key_points=(written and written.points) or points[:MAX_KEY_POINTS],
        recommendations=domain.recommendations,
        sources=list(dict.fromkeys(suggestion.source for suggestion in domain.suggestions)),
        confidence=context.evidence.confidence,
        agent_used=written is not None,
    )
