"""Step 4: what is generally known, and a few things to try if advice is welcome."""

from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.knowledge import look_up, retrieve
from recovered.language.advice import recommend
from recovered.wire.steps import DomainOutput


def domain(context: Context, log: StepLog) -> DomainOutput:
    question, evidence = context.task.question, context.evidence
    if context.in_crisis or context.query.status in ("declined", "not_understood"):
        return DomainOutput()
    entries = retrieve(question, evidence)
    found = look_up(None, entries)
    if found.warning:
        log.report("knowledge_unavailable", found.warning)
    suggestions = recommend(question, evidence, entries) if context.welcomes_advice else []
    return DomainOutput(
        knowledge=list(found.knowledge),
        documents=list(found.documents),
        context=list(found.context),
        recommendations=[suggestion.description for suggestion in suggestions],
        source=found.source,
        suggestions=suggestions,
    )
