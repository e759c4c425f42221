"""From a caller's request to a job. Whatever can be refused is refused here, before any queue."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from recovered import workflow
from recovered.contract.base import WireModel
from recovered.contract.intake import IntakeReport
from recovered.contract.request import AnalysisRequest, EngineOptions, Options
from recovered.contract.result import SafetyOutput
from recovered.engine import Task
from recovered.errors import InputError, SeveralPeopleError
from recovered.intake import Intake, Source
from recovered.intake.demo import DEMO_EXPORT, DEMO_TODAY
from recovered.intake.json_text import check_nesting
from recovered.output.dashboard import OutputContext, output_adapter_for, support_dashboard
from recovered.service.http.access import Caller
from recovered.service.storage import Store
from recovered.service.storage.errors import RequestError, no_such_run
from recovered.service.storage.job import Job
from recovered.service.storage.kept import Choices
from recovered.service.storage.people import person_id
from recovered.service.storage.turns import turns

Model = TypeVar("Model", bound=WireModel)
Fields = Mapping[str, Any]
Progress = Callable[[float], None]

_DATA_KEYS = ("jsonData", "json_data")
_INHERITED = ("today", "country", "hints")


def check_text(value: object) -> None:
    """JSON can carry characters that no database can."""
    if isinstance(value, str):
        if "\0" in value or value.encode(errors="replace").decode() != value:
            raise RequestError(
                "The request holds a NUL character or half of a surrogate pair; send valid text."
            )
    elif isinstance(value, Mapping | list | tuple):
        for item in value.items() if isinstance(value, Mapping) else value:
            check_text(item)


def check_fields(fields: Fields) -> None:
    """All but the export, which intake checks."""
    rest = {key: value for key, value in fields.items() if key not in _DATA_KEYS}
    check_nesting(rest)
    check_text(rest)


def parsed(shape: type[Model], fields: Fields) -> Model:
    check_fields(fields)
    try:
        return shape.parse(fields, "The request")
    except InputError as error:
        raise RequestError(str(error)) from None


def checked_person(user_id: str | None) -> str | None:
    return parsed(EngineOptions, {"userId": user_id}).user_id


def _check_target_format(request: AnalysisRequest) -> None:
    blank = support_dashboard("", SafetyOutput(), [])
    app = {"appId": "recovered", "userId": request.user_id}
    output_adapter_for(OutputContext(request.user_prompt, request.target_format, blank, {}, app))


def _query_of(earlier: Job) -> dict[str, Any] | None:
    """A run may be followed up before it has finished; its question is then read by the rules."""
    if earlier.query and earlier.origin == "stored":  # Another conversation may correct a date.
        return {name: value for name, value in earlier.query.items() if name != "events"}
    return earlier.query or earlier.computed().run.output.query.reading or earlier.task.previous


def _following(job: Job, earlier: Job) -> Job:
    own, theirs = job.task.options, earlier.task.options
    # The same refusal as for an unknown id, so that nothing is learnt of another person's runs.
    if own.user_id not in (None, theirs.user_id):
        raise no_such_run()
    # New data has a last day and hints of its own.
    names = _INHERITED if job.shares_diary else ("country",)
    inherited = {name: getattr(own, name) or getattr(theirs, name) for name in names}
    if earlier.counts_from_now:
        inherited.pop("today", None)
    options = own.model_copy(update={**inherited, "user_id": theirs.user_id})
    task = replace(job.task, options=options, previous=_query_of(earlier))
    return replace(job, task=task, previous_task_id=earlier.task.id)


def read_own(
    caller: Caller,
    source: Source,
    options: Options,
    on_progress: Progress | None = None,
    to_add: bool = False,
) -> Intake:
    """From a file of several people, a person gets their own rows without being asked."""
    try:
        return workflow.normalise(source, options, on_progress, to_add)
    except SeveralPeopleError:
        if caller.only is None:
            raise
    theirs = options.model_copy(update={"user_id": caller.only})
    return workflow.normalise(source, theirs, to_add=to_add)


def _reading_data(
    caller: Caller, source: Source, request: AnalysisRequest, on_progress: Progress | None
) -> Job:
    owner = caller.whose(request.user_id)
    with turns.taken():
        intake = read_own(caller, source, request, on_progress)
    if source is DEMO_EXPORT:  # Its made-up id may be a real person's.
        intake = replace(intake, person=None)
        request = request.model_copy(update={"today": request.today or DEMO_TODAY})
    filed = request.model_copy(
        update={"user_id": owner or person_id(checked_person(intake.person))}
    )
    task = workflow.task_for(intake, request.user_prompt, filed)
    return Job(task, intake.report, origin="demo" if source is DEMO_EXPORT else None)


def _as_remembered(store: Store, job: Job, request: AnalysisRequest) -> Job:
    """What the request leaves open, the stored diary fills in."""
    own = job.task.options
    kept = store.diaries.get(job.owner)
    choices = kept.choices.then(Choices(timezone=request.timezone, country=own.country))
    options = own.model_copy(
        update={"today": own.today or choices.today, "country": choices.country}
    )
    task = replace(job.task, options=options, events=kept.events, stored=True)
    return replace(job, task=task, counts_from_now=own.today is None)


def analysis_job(
    store: Store,
    caller: Caller,
    fields: Fields,
    source: Source | None,
    on_progress: Progress | None = None,
) -> Job:
    request = parsed(AnalysisRequest, fields)
    _check_target_format(request)
    source = request.json_data if source is None else source
    request = request.model_copy(update={"json_data": None, "user_id": person_id(request.user_id)})
    runs = store.history.of(caller.only)
    earlier = runs.job(request.previous_task_id) if request.previous_task_id else None
    if source is not None:
        job = _reading_data(caller, source, request, on_progress)
    elif earlier:
        task = Task(earlier.task.whole, request.user_prompt, request)
        job = replace(earlier, task=task, workflow_id=workflow.ANALYSIS_WORKFLOW, query=None)
    elif owner := caller.whose(request.user_id):
        kept = store.diaries.get(owner)
        task = Task(kept.diary, request.user_prompt, request.model_copy(update={"user_id": owner}))
        job = Job(task, kept.report, origin="stored")
    else:
        raise RequestError(
            "The request has no jsonData; give the export, the userId of a stored diary, or the "
            "previousTaskId of a run to follow up."
        )
    task = replace(job.task, profiles=store.profiles)
    job = replace(job, task=task, target_format=request.target_format)
    job = _following(job, earlier) if earlier else job
    return _as_remembered(store, job, request) if job.origin == "stored" else job


def engine_job(store: Store, caller: Caller, fields: Fields) -> Job:
    check_fields(fields)
    task = workflow.engine_task(fields)
    filed = task.options.model_copy(update={"user_id": caller.whose(task.options.user_id)})
    task = replace(task, options=filed, profiles=store.profiles)
    return Job(task, IntakeReport(format="canonical"), workflow.ENGINE_WORKFLOW)
