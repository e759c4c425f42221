"""Choosing files, and settling what they leave open."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

from fastapi import Request, Response
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, UploadFile

from recovered.contract.request import DEFAULT_QUESTION, Options
from recovered.errors import (
    Choice,
    InputError,
    LimitError,
    OpenQuestionError,
    RecoveredError,
    SeveralPeopleError,
)
from recovered.intake import Upload
from recovered.intake.demo import DEMO_EXPORT
from recovered.intake.sharing import answered
from recovered.service.http.access import Who, allow
from recovered.service.http.admission import parsed, read_own
from recovered.service.http.dependencies import ServiceDep, analysing
from recovered.service.http.identity import is_browser
from recovered.service.http.service import Service
from recovered.service.storage.errors import SupportedError, cause_of
from recovered.service.storage.held import HOLD_MINUTES, Pending
from recovered.service.storage.views import UNFINISHED
from recovered.service.web.country import country_of, support_for
from recovered.service.web.home import is_their_own, keep, own_diaries
from recovered.service.web.rendering import (
    FormDep,
    UploadFormDep,
    go_to,
    page,
    page_router,
    studio,
    text_of,
)

router = page_router()

PATIENCE_SECONDS = 1.5
POLL_SECONDS = 0.03
RECENT_RUNS = 3


def go_to_answer(service: Service, task_id: str) -> Response:
    """Most answers are ready within a moment, which spares the person a page of progress."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        run, board = service.progress(task_id)
        if board or run.status not in UNFINISHED or time.monotonic() > deadline:
            return go_to(f"/runs/{task_id}{'#latest' if run.previous_task_id else ''}")
        time.sleep(POLL_SECONDS)


def ask_about(
    request: Request,
    service: Service,
    form: FormData,
    about: dict[str, str],
    own_page: Callable[..., Response],
) -> Response:
    """On to the answer; else back to `own_page`, given the `error` and what was `typed`."""
    question = text_of(form, "question")
    fields = {"userPrompt": question, "country": country_of(request), **about}
    try:
        if not question:
            raise InputError("The question is empty; type one, or choose a suggestion.")
        return go_to_answer(service, service.submit(fields).task_id)
    except RecoveredError as error:
        problem = error
    try:
        return own_page(error=problem, typed=question)
    except RecoveredError as error:  # It is gone, or the database is; the support is still owed.
        support = support_for(question, request)
        return page(request, "error", error=error, typed=question, support=support)


def _start_page(
    request: Request, error: RecoveredError | None = None, question: str = "", **values: Any
) -> Response:
    return page(
        request,
        "start",
        error=error,
        question="" if question == DEFAULT_QUESTION else question,
        support=error.safety
        if isinstance(error, SupportedError)
        else question and support_for(question, request),
        limit_mb=request.app.state.settings.max_body_mb,
        **values,
    )


def _ask_to_settle(
    request: Request, service: Service, pending: Pending, error: OpenQuestionError
) -> Response:
    key, question = uuid4().hex, pending.fields["userPrompt"]
    service.store.held.hold(key, pending, service.caller.whose(pending.fields.get("userId")))
    return page(
        request,
        "settle",
        key=key,
        people=error.people if isinstance(error, SeveralPeopleError) else None,
        asked=error,
        question="" if question == DEFAULT_QUESTION else question,
        minutes=HOLD_MINUTES,
        support=support_for(question, request, error),
    )


def _submitted(service: Service, pending: Pending) -> str:
    accepted = service.submit(pending.fields, pending.uploads)
    if accepted.safety and not service.get(accepted.task_id).has_diary:
        # The support stands in for an error. If the person can settle it, they get both.
        try:
            read_own(service.caller, pending.uploads, parsed(Options, pending.fields))
        except OpenQuestionError:
            service.delete(accepted.task_id)
            raise
        except RecoveredError:
            pass  # The run's own page gives the error, under the support.
    return accepted.task_id


def _read(request: Request, service: Service, pending: Pending) -> Response | str:
    """The run's id, or the page that says what stands in its way."""
    try:
        if not pending.uploads:
            raise InputError("No file was chosen; choose your export, or try the demo.")
        return keep(request, service, pending) if pending.to_keep else _submitted(service, pending)
    except RecoveredError as error:
        if isinstance(cause := cause_of(error), OpenQuestionError):
            return _ask_to_settle(request, service, pending, cause)
        return _start_page(request, error, pending.fields["userPrompt"])


def _reply(service: Service, outcome: Response | str) -> Response:
    return go_to_answer(service, outcome) if isinstance(outcome, str) else outcome


def _uploads(form: FormData) -> Sequence[Upload]:
    chosen = (each for each in form.getlist("files") if isinstance(each, UploadFile))
    return [Upload(each.filename, each.file) for each in chosen if each.filename]


def _settled(fields: dict[str, Any], form: FormData) -> dict[str, Any]:
    with suppress(ValidationError):  # With no answer, the question comes again.
        choice = TypeAdapter(Choice).validate_json(text_of(form, "answer"))
        fields = answered(fields, text_of(form, "file"), choice)
    return fields | {"userId": text_of(form, "person") or fields.get("userId")}


def _asked(request: Request, form: FormData) -> dict[str, Any]:
    question = text_of(form, "question") or DEFAULT_QUESTION
    return {"userPrompt": question, "country": country_of(request)}


def over_the_limit(request: Request) -> LimitError:
    limit = request.app.state.settings.max_body_mb
    return LimitError(f"That is over the limit of {limit:g} MB: export a shorter period.")


@router.get("/")
@allow(Who.SIGNED_IN)
def landing(request: Request, service: ServiceDep) -> Response:
    """A returning person lands on their diary, and a clinician on their caseload."""
    if service.caller.may(Who.OWNER_PAGE):
        with suppress(RecoveredError):
            if is_their_own(request, service) and own_diaries(service):
                return go_to("/diary")
        return start(request, service)
    return go_to("/caseload")


@router.get("/start")
@allow(Who.OWNER_PAGE)
def start(request: Request, service: ServiceDep) -> Response:
    if is_browser(request):
        studio.open()  # Charts will soon be wanted.
    try:
        recent = service.history(limit=RECENT_RUNS).runs
    except RecoveredError as error:
        return _start_page(request, error)
    return _start_page(request, recent=recent)


@router.post("/start")
@allow(Who.OWNER_PAGE)
async def upload(request: Request, service: ServiceDep, form: UploadFormDep) -> Response:
    asked = _asked(request, form)
    if text_of(form, "oversize"):
        return _start_page(request, over_the_limit(request), asked["userPrompt"])
    if to_keep := "keep" in form:
        asked |= {"userId": text_of(form, "user") or None, "replace": "replace" in form}
    pending = Pending(asked, _uploads(form), to_keep)
    return await analysing(request, lambda: _reply(service, _read(request, service, pending)))


@router.post("/start/demo")
@allow(Who.OWNER_PAGE)
def demo(request: Request, service: ServiceDep, form: UploadFormDep) -> Response:
    asked = _asked(request, form)
    try:
        return go_to_answer(service, service.submit(asked, DEMO_EXPORT).task_id)
    except RecoveredError as error:
        return _start_page(request, error, asked["userPrompt"])


def _read_again(request: Request, service: Service, key: str, form: FormData) -> Response:
    try:
        with service.store.held.take(key, service.caller.only) as pending:
            settled = replace(pending, fields=_settled(pending.fields, form))
            outcome = _read(request, service, settled)
    except InputError as error:
        return _start_page(request, error, text_of(form, "question"))
    return _reply(service, outcome)


@router.post("/start/{key}")
@allow(Who.OWNER_PAGE)
async def settle(key: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    return await analysing(request, lambda: _read_again(request, service, key, form))


@router.post("/start/{key}/discard")
@allow(Who.OWNER_PAGE)
def discard(key: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    service.store.held.release(key, service.caller.only)
    return _start_page(request, question=text_of(form, "question"))
