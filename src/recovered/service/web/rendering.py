"""From a template to a response, and from an error to a page."""

import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from email import message_from_bytes
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from recovered.diary import phrases
from recovered.errors import RecoveredError
from recovered.output.report.charts import Chart
from recovered.output.report.period import dates_of
from recovered.output.report.studio import Studio
from recovered.service.http.access import KeyNeeded
from recovered.service.http.errors import OUR_FAULT, status_of
from recovered.service.http.gate import TooLarge
from recovered.service.http.identity import caller_of, identity_of, is_browser
from recovered.service.storage.errors import NotFoundError, cause_of
from recovered.service.web import assets, replies, wording
from recovered.service.web.deleted import was_deleted

BEFORE_CHART = Markup("<!-- chart -->")

logger = logging.getLogger("recovered.web")
studio = Studio()


def _drawn(chart: Chart) -> Markup:
    """The page is already on its way, so a chart that fails gives its words instead."""
    try:
        return Markup(studio.svg(chart))
    except Exception as error:
        logger.error("A chart could not be drawn: %s", type(error).__name__)
        return Markup("<p>{}</p>").format(chart.description)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "assets": assets,
        "words": wording.wording(),
        "BEFORE_CHART": BEFORE_CHART,
    }
    filters = (
        *(wording.plain, wording.repeated, wording.dialled, wording.moment),
        *(wording.is_delicate, wording.source_name, wording.as_query, dates_of),
        *(phrases.counted, phrases.listed, phrases.capitalised, phrases.spoken, phrases.number),
        phrases.day_name,
    )
    templates.filters |= {each.__name__: each for each in filters} | {"drawn": _drawn}
    return templates


def _filled(
    request: Request, name: str, status: int | None, values: dict[str, Any]
) -> tuple[Iterator[str], int]:
    """A `RecoveredError` given as `error` is shown in words, and by default sets the status."""
    if isinstance(error := values.setdefault("error", None), RecoveredError):
        status, values["error"] = status or status_of(error), str(cause_of(error))
    role, has_keys = caller_of(request).role, identity_of(request).needs_keys()
    visitor = {"role": role, "has_keys": has_keys, "path": request.url.path, "status": status}
    visitor["reply_is_gone"] = replies.is_asked_for(request)
    return _templates().get_template(f"{name}.html").generate(**visitor, **values), status or 200


def _up_to_each_chart(pieces: Iterable[str]) -> Iterator[str]:
    ready = []
    for piece in pieces:
        ready.append(piece)
        if piece == BEFORE_CHART:
            yield "".join(ready)
            ready.clear()
    yield "".join(ready)


def page(request: Request, name: str, status: int | None = None, /, **values: Any) -> Response:
    pieces, status = _filled(request, name, status, values)
    return HTMLResponse("".join(pieces), status)


def page_with_charts(request: Request, name: str, /, **values: Any) -> Response:
    """Sent as it is drawn, so that the words never wait for the pictures."""
    pieces, status = _filled(request, name, None, values)
    return StreamingResponse(_up_to_each_chart(pieces), status, media_type="text/html")


PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


def page_count(total: int, on_each: int) -> int:
    return max(1, -(-total // on_each))


def go_to(path: str) -> Response:
    return RedirectResponse(path, 303)


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        error = no_such_page()
    if isinstance(error, RecoveredError):
        return status_of(error), str(error)
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    logger.error("A page failed", exc_info=error)
    return 500, OUR_FAULT


class _PageRoute(APIRoute):
    """A browser gets its error as a page. Any other caller gets the API's JSON."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_error_page(request: Request) -> Response:
            try:
                return await handle(request)
            except Exception as error:
                if not is_browser(request) or isinstance(error, ClientDisconnect | KeyNeeded):
                    raise
                status, message = _explained(error)
                if status == 404 and was_deleted(request):
                    return page(request, "deleted", 410)
                return page(request, "error", status, error=message)

        async def never_resent(request: Request) -> Response:
            return await replies.without_resending(request, await with_error_page(request))

        return never_resent


def page_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=_PageRoute)


def no_such_page() -> NotFoundError:
    return NotFoundError("There is no such page; check the address.")


async def _form(request: Request) -> AsyncIterator[FormData]:
    async with request.form() as form:
        yield form


def _first_fields(request: Request, head: bytes) -> list[tuple[str, str]]:
    """Of a form that was cut short. The email parser reads as much as there is."""
    kind = request.headers.get("content-type", "").encode("latin-1")
    parts = message_from_bytes(b"Content-Type: " + kind + b"\r\n\r\n" + head).walk()
    return [
        (str(part.get_param("name", "", "content-disposition")), text.decode(errors="replace"))
        for part in parts
        if part.get_filename() is None and isinstance(text := part.get_payload(decode=True), bytes)
    ]


async def _upload_form(request: Request) -> AsyncIterator[FormData]:
    """Past the size limit it has no files, and says `oversize`, as the script's own does."""
    try:
        form = await request.form()
    except TooLarge as error:
        form = FormData([*_first_fields(request, error.head), ("oversize", "yes")])
    try:
        yield form
    finally:
        await form.close()


FormDep = Annotated[FormData, Depends(_form)]
UploadFormDep = Annotated[FormData, Depends(_upload_form)]


def text_of(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""


def filled_in(form: FormData, prefix: str) -> dict[str, str]:
    """The fields named with this prefix that are not blank, by the rest of their name."""
    named = (name for name in form if name.startswith(prefix))
    return {name.removeprefix(prefix): text for name in named if (text := text_of(form, name))}
