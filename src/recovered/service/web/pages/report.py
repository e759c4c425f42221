"""The report for an appointment, its preview, and daily values as CSV."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from markupsafe import Markup
from starlette.datastructures import FormData, ImmutableMultiDict

from recovered.diary import Diary, Window
from recovered.errors import InputError
from recovered.output.report import (
    DEFAULT_SECTIONS,
    SECTION_TITLES,
    Report,
    Section,
    build_report,
    daily_csv,
    period_of,
    sections_for,
    to_html,
    to_pdf,
    to_preview,
)
from recovered.safety import screen
from recovered.service.http.access import Who, allow
from recovered.service.web.country import country_of, localised
from recovered.service.web.pages.evidence import ShownDep
from recovered.service.web.periods import day_of
from recovered.service.web.rendering import page, page_router, studio
from recovered.service.web.shown import Shown

router = page_router("/runs/{task_id}/report")

Choices = ImmutableMultiDict[str, Any]
_LATEST_WEEKS = (4, 12, 26)
_USUAL_PERIOD = "12"
_MOST_NOTES = 200_000
_MEDIA_TYPES = {"pdf": "application/pdf", "html": "text/html", "csv": "text/csv"}


def _ready_periods(diary: Diary) -> dict[str, tuple[str, Window]]:
    if diary.span is None or not diary.dated:
        return {}
    latest = {
        str(weeks): (f"The latest {weeks} weeks", Window.ending(diary.span.end, 7 * weeks))
        for weeks in _LATEST_WEEKS
        if 7 * weeks < diary.span.days
    }
    return {**latest, "all": ("Everything", diary.span)}


def _period(diary: Diary, choices: Choices) -> Window | None:
    choice, start, end = (str(choices.get(name, "")).strip() for name in ("period", "from", "to"))
    if choice == "dates":
        return period_of(diary, day_of(start), day_of(end))
    ready = _ready_periods(diary)
    return ready[choice][1] if choice in ready and choice != "all" else None


def _sections(choices: Choices) -> list[Section]:
    return [section for section in Section if section in choices.getlist("section")]


def _report(request: Request, shown: Shown, choices: Choices) -> Report:
    whole = shown.context.whole
    country = country_of(request) or shown.context.task.options.country
    notes = set(choices.getlist("note")) if "previewed" in choices else None
    period = _period(whole.diary, choices)
    return build_report(whole, period, _sections(choices), country, shown.caveats, notes)


def _form_page(
    request: Request, shown: Shown, choices: Choices, error: InputError | None = None
) -> Response:
    diary = shown.context.whole.diary
    periods = _ready_periods(diary)
    return page(
        request,
        "report",
        run=shown.run,
        support=localised(shown.board.safety, request),
        prints_support=screen("", diary, shown.context.whole.today, None).output.level == "crisis",
        periods=periods,
        period=choices.get("period", _USUAL_PERIOD if _USUAL_PERIOD in periods else "all"),
        span=diary.span,
        form=choices,
        sections={
            each: SECTION_TITLES[each]
            for each in sections_for(diary)
            if each is not Section.NOTES or diary.notes
        },
        chosen=_sections(choices) or (() if error else DEFAULT_SECTIONS),
        error=error,
    )


@router.get("")
@allow(Who.OWNER_PAGE)
def report_form(request: Request, shown: ShownDep) -> Response:
    return _form_page(request, shown, request.query_params)


@router.get("/preview")
@allow(Who.OWNER_PAGE)
def preview(request: Request, shown: ShownDep) -> Response:
    choices = request.query_params
    try:
        report = _report(request, shown, choices)
    except InputError as error:
        return _form_page(request, shown, choices, error)
    values = {"choices": choices, "has_notes": any(part.quotes for part in report.parts)}
    sheet = Markup(studio.draw(to_preview, report))
    return page(request, "preview", run=shown.run, sheet=sheet, **values)


async def _long_form(request: Request) -> AsyncIterator[FormData]:
    """It has a field for each note."""
    async with request.form(max_fields=_MOST_NOTES) as form:
        yield form


@router.post("")
@allow(Who.OWNER_PAGE)
def download(
    request: Request, shown: ShownDep, form: Annotated[FormData, Depends(_long_form)]
) -> Response:
    kind, diary = str(form.get("format")), shown.context.whole.diary
    content: bytes | str
    try:
        if kind not in _MEDIA_TYPES:
            raise InputError("No format was chosen; choose PDF, web page or CSV.")
        if kind == "csv":
            content = daily_csv(diary, _period(diary, form))
        elif kind == "pdf":
            content = studio.draw(to_pdf, _report(request, shown, form))
        else:
            content = studio.draw(to_html, _report(request, shown, form))
    except InputError as error:
        return _form_page(request, shown, form, error)
    name = "daily-values" if kind == "csv" else "report"
    saved = {"Content-Disposition": f'attachment; filename="recovered-{name}.{kind}"'}
    return Response(content, headers=saved, media_type=_MEDIA_TYPES[kind])
