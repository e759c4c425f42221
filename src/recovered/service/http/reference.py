"""The OpenAPI document, and `/docs`: the same as a plain page that loads nothing."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, Template
from markupsafe import Markup, escape

from recovered.diary.packaged import read_text
from recovered.service.http.access import Who, allow
from recovered.service.http.bodies import SCHEMAS
from recovered.service.http.gate import OPEN_PATHS

router = APIRouter(include_in_schema=False)


def complete_openapi(app: FastAPI) -> None:
    """Add what FastAPI cannot see: the bodies that we read ourselves, and the gate's keys."""
    generated = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = generated()
        components = document["components"]
        components["schemas"] = dict(sorted((SCHEMAS | components["schemas"]).items()))
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for operation in operations.values():
                if app.state.identity.needs_keys() and path not in OPEN_PATHS:
                    operation["security"] = [{"key": []}]
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _kind(schema: Mapping[str, Any]) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_kind, schema["anyOf"]))
    if "enum" in schema:
        return escape(" | ".join(map(str, schema["enum"])))
    if "items" in schema:
        return Markup("list of {}").format(_kind(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), Mapping):
        return Markup("map of {}").format(_kind(values))
    return escape(schema.get("format") or schema.get("type", "any"))


@cache
def _template() -> Template:
    source = read_text(__package__, "reference.html")
    return Environment(autoescape=True).from_string(source, {"kind": _kind})


@router.get("/openapi.json")
@allow(Who.ANY_KEY)
def document(request: Request) -> JSONResponse:
    return JSONResponse(request.app.openapi())


@router.get("/docs")
@allow(Who.ANY_KEY)
def docs(request: Request) -> HTMLResponse:
    return HTMLResponse(_template().render(api=request.app.openapi()))
