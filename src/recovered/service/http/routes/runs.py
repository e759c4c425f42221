"""Queued runs, their history, and erasure."""

from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from recovered.contract.request import AnalysisRequest
from recovered.service.http.access import Who, allow
from recovered.service.http.bodies import described
from recovered.service.http.dependencies import ServiceDep, analysing, with_data
from recovered.service.http.errors import documented
from recovered.service.http.events import followed
from recovered.service.storage.views import (
    Accepted,
    Erased,
    FindingEvidence,
    Run,
    RunPage,
    StepDetail,
)

router = APIRouter(prefix="/api", tags=["Runs"], responses=documented(404, 503))

TaskId = Annotated[str, Path(alias="taskId")]


@router.post(
    "/runs",
    status_code=202,
    response_model_exclude_none=True,
    responses=documented(413, 429),
    openapi_extra=described(AnalysisRequest, form=True),
)
@allow(Who.OWNER)
async def submit_run(
    request: Request,
    response: Response,
    service: ServiceDep,
    key: Annotated[str | None, Header(alias="Idempotency-Key")] = None,
) -> Accepted:
    """The data is read at once, and the analysis is queued.

    The same request under the same `Idempotency-Key` gives the same `taskId`.
    """
    accepted = await with_data(request, lambda fields, files: service.submit(fields, files, key))
    response.headers["Location"] = f"/api/runs/{accepted.task_id}"
    return accepted


@router.get("/runs")
@allow(Who.OWNER)
def list_runs(
    service: ServiceDep,
    user_id: Annotated[str | None, Query(alias="userId")] = None,
    conversation_id: Annotated[str | None, Query(alias="conversationId")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 20,
    offset: Annotated[int, Query(ge=0, le=1_000_000_000)] = 0,
) -> RunPage:
    """Newest first."""
    return service.history(user_id, conversation_id, limit, offset)


@router.get("/runs/{taskId}")
@allow(Who.OWNER)
def get_run(task_id: TaskId, service: ServiceDep) -> Run:
    """Its status and steps, and its result once there is one."""
    return service.get(task_id)


@router.get("/runs/{taskId}/steps")
@allow(Who.OWNER)
def get_steps(task_id: TaskId, service: ServiceDep) -> list[StepDetail]:
    """Each step with its output, warnings and model usage."""
    return service.steps(task_id)


@router.get(
    "/runs/{taskId}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
@allow(Who.OWNER)
async def follow_run(task_id: TaskId, service: ServiceDep) -> Response:
    """Server-sent events: `step`, `dashboard` and, last, `done`.

    With a model, the computed dashboard is sent first and the final one at the end.
    """
    return await followed(service, task_id)


@router.get("/runs/{taskId}/evidence/{findingId:path}")
@allow(Who.OWNER)
async def get_evidence(
    task_id: TaskId,
    finding_id: Annotated[str, Path(alias="findingId")],
    request: Request,
    service: ServiceDep,
) -> FindingEvidence:
    """The days and notes behind one of the run's findings."""
    return await analysing(request, lambda: service.finding(task_id, finding_id))


@router.post(
    "/runs/{taskId}/resume",
    status_code=202,
    response_model_exclude_none=True,
    responses=documented(429),
)
@allow(Who.OWNER)
def resume_run(task_id: TaskId, service: ServiceDep) -> Accepted:
    """Queue a failed run again. Finished steps are not repeated."""
    return service.resume(task_id)


@router.delete("/runs/{taskId}")
@allow(Who.OWNER)
def delete_run(task_id: TaskId, service: ServiceDep, conversation: bool = False) -> Erased:
    """Erase a run. With `conversation`, also every other run on the same upload."""
    return Erased(deleted=service.delete(task_id, conversation))
