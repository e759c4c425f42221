"""The style sheet and the script. Their addresses change with their content."""

from functools import cache
from hashlib import sha256

from fastapi import APIRouter, Response

from recovered.diary.packaged import read_text
from recovered.output.report import sheet_css
from recovered.output.report.charts import CHART_CSS
from recovered.service.http.access import Who, allow

router = APIRouter()

_KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}


def _read(name: str) -> str:
    return read_text(__package__, f"static/{name}")


@cache
def style_sheet() -> str:
    return f"{CHART_CSS}\n{_read('app.css')}\n{sheet_css()}"


@cache
def version() -> str:
    return sha256((style_sheet() + _read("app.js")).encode()).hexdigest()[:12]


@router.get("/static/app.css")
@allow(Who.ANY_KEY)
def styles() -> Response:
    return Response(style_sheet(), headers=_KEEP, media_type="text/css")


@router.get("/static/app.js")
@allow(Who.ANY_KEY)
def script() -> Response:
    return Response(_read("app.js"), headers=_KEEP, media_type="text/javascript")
