"""Step 0: screen for danger, read the question, and choose the plan."""

from recovered import safety
from recovered.engine.plan import Plan, choose_plan
from recovered.engine.runner import StepLog
from recovered.engine.task import Task
from recovered.questions import Query, read_question
from recovered.wire.base import WireModel
from recovered.wire.result import SafetyOutput


class PreflightOutput(WireModel):
    safety: SafetyOutput
    query: Query
    refusal: str | None
    plan: Plan


def preflight(task: Task, log: StepLog) -> PreflightOutput:
    diary, today = task.diary, task.today
    screening = safety.screen(task.question, diary, today, task.options.country)
    if screening.notice:
        log.report("safety_rules_only", screening.notice)
    previous = Query.model_validate(task.previous) if task.previous else None
    query = read_question(task.question, diary, today, previous)
    return PreflightOutput(
        safety=screening.output,
        query=query,
        refusal=safety.decline(task.question),
        plan=choose_plan(task.options, query, diary.within(query.window)),
    )
