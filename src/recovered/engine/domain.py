"""Step 4: what is generally known, and a few things to try if advice is welcome."""

from recovered.contract.steps import DomainOutput, Recommendation
from recovered.engine.agents.jobs.knowledge import choose_knowledge, propose_search
from recovered.engine.context import Context
from recovered.engine.runner import StepLog
from recovered.language.knowledge import Entry, Knowledge, KnowledgeSettings, look_up


def _knowledge(context: Context, entries: list[Entry], log: StepLog) -> Knowledge:
    settings = KnowledgeSettings.load()
    if not context.task.use_model:
        settings = settings.model_copy(update={"knowledge": "local"})
    searches = settings.knowledge != "local"
    query = propose_search(context.desk, log) if context.desk and searches else None
    return look_up(query, entries, settings)


def domain(context: Context, log: StepLog) -> DomainOutput:
    if not context.knowledge:
        return DomainOutput()
    found = _knowledge(context, context.knowledge, log)
    if found.warning:
        log.report("knowledge_unavailable", found.warning)
    suggestions = [
        Recommendation.taken_from(each, description=" ".join(context.script.sound(each.sentences)))
        for each in context.suggestions
    ]
    computed = DomainOutput(
        knowledge=list(found.knowledge),
        documents=list(found.documents),
        context=list(found.context),
        recommendations=[suggestion.description for suggestion in suggestions],
        source=found.source,
        suggestions=suggestions,
    )
    return choose_knowledge(context.desk, computed, log) if context.desk else computed
