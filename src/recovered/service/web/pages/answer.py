"""A run's page: its progress, then the conversation that it is part of."""

from functools import partial

from fastapi import Request, Response

from recovered.contract.steps import Step
from recovered.errors import RecoveredError
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep
from recovered.service.http.service import Service
from recovered.service.storage.views import UNFINISHED, Run
from recovered.service.web.country import localised, support_for
from recovered.service.web.pages.start import ask_about, go_to_answer
from recovered.service.web.rendering import FormDep, page, page_router, page_with_charts, studio
from recovered.service.web.shown import Shown
from recovered.service.web.thread import Thread

router = page_router("/runs/{task_id}")


def _progress(run: Run) -> list[tuple[Step, str]]:
    statuses = {step.order: step.status for step in run.steps}
    return [(step, statuses.get(step.order, "waiting")) for step in Step]


def _run_page(
    request: Request,
    service: Service,
    task_id: str,
    error: RecoveredError | None = None,
    typed: str = "",
) -> Response:
    # In this order, a run that ends in between is seen as unfinished, and so is looked at again.
    run, board = service.get(task_id), service.dashboard(task_id)
    support = localised(board.safety, request) if board else support_for(run.question, request)
    if typed and (of_typed := support_for(typed, request)).level != "none":
        support = support if support.level == "crisis" else of_typed
    values = {
        "run": run,
        "board": board,
        "support": support,
        "error": error,
        "typed": typed,
        "progress": _progress(run) if run.status in UNFINISHED else None,
    }
    if board is None or not run.has_diary or run.status == "failed":
        return page(request, "unanswered", **values)
    studio.open()
    shown = Shown.of(service, run, board)
    thread = Thread.around(shown, service)
    return page_with_charts(request, "answer", shown=shown, thread=thread, **values)


@router.get("")
@allow(Who.OWNER_PAGE)
def answer(task_id: str, request: Request, service: ServiceDep) -> Response:
    return _run_page(request, service, task_id)


@router.post("/ask")
@allow(Who.OWNER_PAGE)
def ask(task_id: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    own_page = partial(_run_page, request, service, task_id)
    return ask_about(request, service, form, {"previousTaskId": task_id}, own_page)


@router.post("/resume")
@allow(Who.OWNER_PAGE)
def resume(task_id: str, service: ServiceDep) -> Response:
    return go_to_answer(service, service.resume(task_id).task_id)
