"""Run a workflow and wait for its result."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from recovered import workflow
from recovered.contract.compact import CompactDashboard
from recovered.contract.dashboard import Dashboard
from recovered.contract.request import AnalysisRequest, EngineRequest
from recovered.contract.result import EngineOutput
from recovered.service.http.access import Who, allow
from recovered.service.http.bodies import described, json_object
from recovered.service.http.dependencies import ServiceDep, analysing
from recovered.service.http.errors import documented
from recovered.service.storage.sql import as_json

router = APIRouter(tags=["Workflows"])

WorkflowId = Annotated[
    str,
    Path(
        alias="workflowId",
        json_schema_extra={"enum": [workflow.ANALYSIS_WORKFLOW, workflow.ENGINE_WORKFLOW]},
    ),
]


@router.post(
    "/tap/workflows/{workflowId}",
    response_model=Dashboard | CompactDashboard | EngineOutput,
    responses=documented(404, 413, 503),
    openapi_extra=described(AnalysisRequest, EngineRequest),
)
@allow(Who.OWNER)
async def run_workflow(workflow_id: WorkflowId, request: Request, service: ServiceDep) -> Response:
    """`recoveredAnalysisWorkflow` takes an AnalysisRequest and gives the dashboard.

    `reasoningEngineWorkflow` takes canonical input with the fields of an EngineRequest beside it,
    and gives an EngineOutput. If the run was stored, the header `X-Task-Id` names it.
    """
    body = await request.body()

    def work() -> Response:
        answered = service.run_workflow(workflow_id, json_object(body))
        headers = {"X-Task-Id": answered.task_id} if answered.task_id else None
        result = answered.to_wire() if answered.warning else answered.result
        return Response(as_json(result), 200, headers, "application/json")

    return await analysing(request, work)
