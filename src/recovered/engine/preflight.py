"""Step 0: screen for danger, read the question, and choose the plan."""

from functools import cache, partial

from pydantic import Field

from recovered import safety
from recovered.analysis.evidence import Evidence
from recovered.analysis.query import period_of
from recovered.contract.base import WireModel
from recovered.contract.result import SafetyOutput
from recovered.diary import Diary
from recovered.engine.agents import Session
from recovered.engine.agents.jobs import naming, planning, reading
from recovered.engine.plan import Plan, choose_plan, orchestrated
from recovered.engine.runner import StepLog
from recovered.engine.task import Task
from recovered.language.question import Memory, Question
from recovered.language.read import is_harmless, load_memory, read_question
from recovered.language.read.telling import in_distress

_OF_THE_DIARY = (
    "appointment",
    "around",
    "comparison",
    "count",
    "date",
    "lately",
    "notes",
    "statistic",
    "strengths",
    "stretches",
)
_FEARS = tuple(
    f"hard_day-{each}"
    for each in ("ahead", "comments", "comparing", "hiding", "hurt", "lonely", "weary")
)
# Their words point towards eating and towards help, so they are safe whatever was asked.
_SAFE_TO_MEET = (
    "comments",
    "eating",
    "first_visit",
    "lapse",
    "mania",
    "meal_event",
    "prevent",
    "recover",
    "tell_carer",
)


class PreflightOutput(WireModel):
    safety: SafetyOutput
    question: Question
    memory: Memory
    refusal: str | None
    plan: Plan
    meanings: dict[str, str] = Field(default_factory=dict)
    """What a model took unfamiliar metrics to be, by id."""
    read_as: str | None = None
    """Says how the question was taken, if a model helped to read it."""

    @property
    def is_disclosure(self) -> bool:
        """An urge, a lapse or a fear is declined all the same, but with care and not a policy."""
        question = self.question
        if any(getattr(query, "about", None) in _SAFE_TO_MEET for query in question.queries):
            return True
        is_fear = question.is_self_blame or question.situation in _FEARS
        return question.kind == "sharing" and (question.shared in ("urge", "lapse") or is_fear)

    @property
    def stated_refusal(self) -> str | None:
        """The refusal that is said in place of a reply."""
        return None if self.is_disclosure else self.refusal

    @property
    def is_for_models(self) -> bool:
        """Nothing from a crisis or a declined question is sent to a model."""
        return self.safety.level != "crisis" and not (
            self.refusal or self.question.is_going_without
        )


def _read_with_model(
    task: Task, ruled: PreflightOutput, session: Session, log: StepLog
) -> PreflightOutput:
    meanings = naming.find_meanings(session, task.diary, log)
    ruled = ruled.model_copy(update={"meanings": meanings})
    # An unread question with distress in it is met with support, not with a guess.
    if ruled.question.queries or ruled.question.courtesy or ruled.safety.source == "question":
        return ruled
    evidence = Evidence(naming.with_sensitivities(task.diary, meanings), task.today)
    if found := naming.read_by_meaning(task.question, evidence, meanings):
        return ruled.model_copy(update={"question": found[0], "read_as": found[1]})
    if ruled.question.kind is None and (question := reading.fill_query(session, evidence, log)):
        read_as = reading.say_reading(question, evidence)
        return ruled.model_copy(update={"question": question, "read_as": read_as})
    return ruled


def _asked_about(task: Task, question: Question) -> Diary:
    periods = (period_of(query, Evidence(task.diary, task.today)) for query in question.queries)
    return (
        task.diary.within(next(periods, None))
        if task.options.enable_step_orchestration
        else task.diary
    )


def _plan_with_model(task: Task, question: Question, session: Session, log: StepLog) -> Plan:
    diary = _asked_about(task, question)
    plan = choose_plan(task.options, question, diary)
    if plan.source != "orchestrator":
        return plan
    if steps := planning.choose_steps(session, diary, log):
        return orchestrated(steps, "Chosen by the step orchestrator.", question, diary)
    reasoning = "The step orchestrator gave no plan, so every step runs."
    return Plan(source="orchestrator", reasoning=reasoning, skipped={})


def preflight(task: Task, session: Session | None, log: StepLog) -> PreflightOutput:
    diary, today = task.diary, task.today
    harmless = cache(partial(is_harmless, task.question))
    screening = safety.screen(task.question, diary, today, task.options.country, harmless)
    if screening.notice:
        log.report("safety_rules_only", screening.notice)
    memory = load_memory(task.previous) or Memory()
    memory = memory.model_copy(update={"events": {**task.events, **memory.events}})
    question = read_question(task.question, diary, today, memory)
    # The support line stays either way, but "yes please" is not met as despair.
    if screening.output.source == "question" and not harmless():
        question = in_distress(question, task.question)
    ruled = PreflightOutput(
        safety=screening.output,
        question=question,
        memory=memory,
        refusal=safety.decline(
            task.question,
            seems_ordinary=question.kind in _OF_THE_DIARY,
            is_harmless=harmless,
        ),
        plan=choose_plan(task.options, question, _asked_about(task, question)),
    )
    if session is None or not ruled.is_for_models:
        return ruled
    if session.notice:
        log.report("profiles_unavailable", session.notice)
    read = _read_with_model(task, ruled, session, log)
    return read.model_copy(update={"plan": _plan_with_model(task, read.question, session, log)})
