"""Giving an upload's moods their levels, at any time."""

from dataclasses import replace

from fastapi import Request, Response

from recovered.contract.intake import IntakeOptions
from recovered.diary.catalogue import MOOD
from recovered.errors import InputError
from recovered.intake.caveats import unscored_moods
from recovered.intake.descriptions import chosen, with_levels
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep
from recovered.service.storage.job import Job
from recovered.service.web.pages.evidence import ShownDep
from recovered.service.web.pages.start import go_to_answer
from recovered.service.web.rendering import FormDep, filled_in, no_such_page, page, page_router
from recovered.service.web.shown import Shown

router = page_router("/runs/{task_id}/levels")


def _check_upload(shown: Shown) -> None:
    """A stored diary keeps its own levels."""
    if not shown.moods or shown.run.origin == "stored":
        raise no_such_page()


def _with_levels(job: Job, levels: dict[str, str]) -> Job:
    options = IntakeOptions.parse({"scale": levels}, "A level")
    with_levels(MOOD, options.scale)  # Refuses a level off the scale, which `chosen` passes over.
    diary = chosen(job.task.whole, options)
    (unscored, caveats), outdated = unscored_moods(diary), unscored_moods(job.task.whole)[1]
    caveats = [*(each for each in job.report.caveats if each not in outdated), *caveats]
    report = job.report.model_copy(update={"unscored_moods": unscored, "caveats": caveats})
    return replace(job, task=replace(job.task, whole=diary), report=report)


@router.get("")
@allow(Who.OWNER_PAGE)
def levels(request: Request, shown: ShownDep) -> Response:
    _check_upload(shown)
    return page(request, "moods", run=shown.run, moods=shown.moods)


@router.post("")
@allow(Who.OWNER_PAGE)
def set_levels(request: Request, shown: ShownDep, service: ServiceDep, form: FormDep) -> Response:
    _check_upload(shown)
    run = shown.run
    try:
        job = _with_levels(service.runs.job(run.task_id), filled_in(form, "level:"))
    except InputError as error:
        return page(request, "moods", run=run, moods=shown.moods, error=error)
    service.store.rewrite_upload(job)
    # After the question before it, so that "and the week before?" does not move on again.
    again = {"userPrompt": run.question, "previousTaskId": run.previous_task_id or run.task_id}
    return go_to_answer(service, service.submit(again).task_id)
