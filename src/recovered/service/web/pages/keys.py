"""The operator's page of people's and clinicians' keys."""

from typing import Any

from fastapi import Request, Response

from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep
from recovered.service.http.service import Service
from recovered.service.http.sharing import add_key
from recovered.service.storage.errors import RequestError
from recovered.service.web.rendering import FormDep, go_to, page, page_router, text_of

router = page_router("/admin/access")


def _keys_page(request: Request, service: Service, **values: Any) -> Response:
    shown = {"keys": service.store.keys.where(), "made": None} | values
    has_admin_key = request.app.state.settings.admin_key is not None
    return page(request, "operator/keys", has_admin_key=has_admin_key, **shown)


@router.get("")
@allow(Who.ADMIN)
def keys(request: Request, service: ServiceDep) -> Response:
    return _keys_page(request, service)


@router.post("")
@allow(Who.ADMIN)
def make(request: Request, service: ServiceDep, form: FormDep) -> Response:
    try:
        made = add_key(service, {name: text_of(form, name) for name in ("role", "id")})
    except RequestError as error:
        return _keys_page(request, service, error=error)
    return _keys_page(request, service, made=made)


@router.post("/{key_id}/revoke")
@allow(Who.ADMIN)
def revoke(key_id: str, service: ServiceDep) -> Response:
    service.store.keys.revoke(key_id)
    return go_to("/admin/access")
