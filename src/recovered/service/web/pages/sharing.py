"""Who can look at a diary, and what they will see."""

from typing import Any

from fastapi import Request, Response

from recovered.service.http import sharing
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep, analysing
from recovered.service.http.service import Service
from recovered.service.storage.errors import NotFoundError
from recovered.service.web.home import naming
from recovered.service.web.pages.caseload import brief_page
from recovered.service.web.rendering import FormDep, page, page_router, text_of

router = page_router("/diary/sharing")


def _sharing_page(request: Request, service: Service, user: str | None, **values: Any) -> Response:
    shares, whose = sharing.shares(service, user), naming(service, service.person(user))
    values = {"said": "", "typed": ""} | values
    return page(request, "diary/sharing", shares=shares, whose=whose, **values)


@router.get("")
@allow(Who.OWNER_PAGE)
def shares(request: Request, service: ServiceDep, user: str | None = None) -> Response:
    return _sharing_page(request, service, user)


@router.post("")
@allow(Who.OWNER_PAGE)
def share(
    request: Request, service: ServiceDep, form: FormDep, user: str | None = None
) -> Response:
    name, person = text_of(form, "clinician"), service.person(user)
    try:
        made = sharing.share(service, person, name, {"notes": "notes" in form})
    except NotFoundError as error:
        return _sharing_page(request, service, user, error=error, typed=name)
    said = f"{made.clinician_id} can now look, {'with' if made.notes else 'without'} your notes."
    return _sharing_page(request, service, user, said=said)


@router.post("/stop")
@allow(Who.OWNER_PAGE)
def stop(request: Request, service: ServiceDep, form: FormDep, user: str | None = None) -> Response:
    name = text_of(form, "clinician")
    said = f"{name} can no longer look." if sharing.stop_sharing(service, user, name) else ""
    return _sharing_page(request, service, user, said=said)


@router.get("/preview")
@allow(Who.OWNER_PAGE)
async def preview(
    request: Request, service: ServiceDep, user: str | None = None, notes: bool = False
) -> Response:
    def shown() -> Response:
        kept = service.store.diaries.find(service.person(user))
        return brief_page(request, kept, notes, "", whose=naming(service, kept.user_id))

    return await analysing(request, shown)
