"""The answer that the person reads, checked after it is written."""

from collections.abc import Sequence

from recovered.engine import EngineRun, StepLog
from recovered.engine.context import Context
from recovered.engine.validation import checked, checker_for
from recovered.evidence.patterns import is_improvement
from recovered.safety import guard
from recovered.wire.base import WireModel
from recovered.wire.dashboard import BackendLogging
from recovered.wire.steps import ValidationOutput


class AnswerOutput(WireModel):
    answer: str
    backend_logging: BackendLogging
    validation: ValidationOutput


def _analytics(context: Context) -> BackendLogging:
    evidence, level = context.evidence, context.preflight.safety.level
    changes = [f for f in context.findings if f.kind == "change" and f.tier == "finding"]
    for_the_better = {is_improvement(finding) for finding in changes} - {None}
    struggling = level != "none" or bool(evidence.facts.hard_stretches)
    improving = not struggling and for_the_better == {True}
    at_ease = not struggling and len(evidence.facts.easier_stretches) > 1
    topics = [str(s.metric.topic) for s in context.overview.pictured if s.metric.topic]
    return BackendLogging(
        session_type="concern" if struggling else "celebration" if improving else "reflection",
        mood_tone="struggling" if struggling else "positive" if improving or at_ease else "neutral",
        themes_active=list(dict.fromkeys([*topics, *(t.name for t in evidence.themes[:3])])),
        personalization_flags={
            "limited_data": evidence.confidence == "low",
            "has_findings": any(finding.tier == "finding" for finding in context.findings),
            "support_shown": level != "none",
        },
    )


def write_answer(run: EngineRun, caveats: Sequence[str], log: StepLog) -> AnswerOutput:
    """`caveats` are what intake could not use; they are left out of a crisis answer."""
    context = run.context
    caveats = () if context.in_crisis else caveats
    answer = guard.guarded("\n\n".join([run.output.explanation.narrative, *caveats]))
    return AnswerOutput(
        answer=answer,
        backend_logging=_analytics(context),
        validation=checked(answer, checker_for(context, run.analyses, caveats), context),
    )
