"""For the operator: an agent's prompt and model settings, its versions and their A/B split."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData

from recovered.contract.profiles import MAX_PROMPT_LENGTH
from recovered.engine.agents.profiles import ProfileStore, StaleProfileError
from recovered.engine.agents.roster import agent_named, built_in
from recovered.engine.agents.settings import ModelSettings
from recovered.errors import InputError
from recovered.service.http import profile_admin
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep
from recovered.service.http.service import Service
from recovered.service.storage.errors import RequestError
from recovered.service.web.rendering import FormDep, filled_in, go_to, page, page_router, text_of
from recovered.service.web.wording import wording

router = page_router("/admin/profiles/{agent_id}")

FIRST_TRIAL_PERCENT = 5
_WEIGHT_FIELD = "weight:"
_TEXT_OVERRIDES = ("deploymentName", "modelName")


def _editor(
    request: Request, service: Service, agent_id: str, status: int | None = None, **values: Any
) -> Response:
    history = service.profiles.history(agent_id)
    versions = [built_in(agent_named(agent_id)), *history.versions]
    latest = versions[-1]
    saved = {
        "trialPercent": FIRST_TRIAL_PERCENT,
        "systemPrompt": latest.system_prompt,
        **{
            key: value for key, value in latest.llm_overrides.to_wire().items() if value is not None
        },
        **{f"{_WEIGHT_FIELD}{version}": f"{share:g}" for version, share in history.weights.items()},
    }
    values = {"done": None, **values, "form": saved | values.get("form", {})}
    shown = {"history": history, "versions": versions, "latest": latest}
    limits = {"longest": MAX_PROMPT_LENGTH, "model": ModelSettings.load().model}
    return page(request, "operator/profile", status, **shown, **limits, **values)


def _override(name: str, text: str) -> object:
    """Blank clears it. What is not a number stays text, for validation to refuse by name."""
    if name not in _TEXT_OVERRIDES:
        for kind in (int, float):
            with suppress(ValueError):
                return kind(text)
    return text or None


def _changing(
    request: Request,
    service: Service,
    agent_id: str,
    form: FormData,
    done: str,
    change: Callable[[ProfileStore], object],
) -> Response:
    known = service.profiles.get(agent_id).agent_id
    before = service.profiles.history(known).revision
    try:
        change(service.profiles.as_seen(text_of(form, "revision") or before))
    except (InputError, RequestError) as error:
        typed = {name: text_of(form, name) for name in form}
        status = 409 if isinstance(error, StaleProfileError) else None
        return _editor(request, service, known, status, error=error, form=typed)
    if service.profiles.history(known).revision == before:
        done = "unchanged"
    return go_to(f"/admin/profiles/{known}?done={done}")


@router.get("")
@allow(Who.ADMIN)
def editor(agent_id: str, request: Request, service: ServiceDep, done: str = "") -> Response:
    return _editor(request, service, agent_id, done=done)


@router.post("")
@allow(Who.ADMIN)
def save(agent_id: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    overrides = {name: _override(name, text_of(form, name)) for name in wording()["overrides"]}
    fields = {"agentId": agent_id, "systemPrompt": text_of(form, "systemPrompt"), **overrides}
    if "trial" in form:
        fields["trialPercent"] = text_of(form, "trialPercent")
    change = partial(profile_admin.update, fields=fields)
    return _changing(request, service, agent_id, form, "saved", change)


@router.post("/rollback")
@allow(Who.ADMIN)
def rollback(agent_id: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    fields = {"version": text_of(form, "version")}
    change = partial(profile_admin.rollback, agent_id=agent_id, fields=fields)
    return _changing(request, service, agent_id, form, "restored", change)


@router.post("/weights")
@allow(Who.ADMIN)
def split(agent_id: str, request: Request, service: ServiceDep, form: FormDep) -> Response:
    weights = filled_in(form, _WEIGHT_FIELD)
    change = partial(profile_admin.split, agent_id=agent_id, fields={"weights": weights})
    return _changing(request, service, agent_id, form, "split", change)
