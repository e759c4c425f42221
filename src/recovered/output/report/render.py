"""One report as an HTML page or a PDF. Both templates get the same plain data."""

import json
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from recovered.diary.packaged import read_text
from recovered.output.report.charts import CHART_CSS, Chart
from recovered.output.report.content import SECTION_TITLES, Report, Section
from recovered.output.report.text import printable

if TYPE_CHECKING:
    import jinja2
    import typst


def _plain(value: Any) -> Any:
    """As JSON values, with each chart drawn and each section named."""
    if isinstance(value, Chart):
        return {
            "title": value.title,
            "key": value.key,
            "alt": value.description,
            "svg": value.svg(),
        }
    if isinstance(value, Section):
        return {"id": value.value, "title": SECTION_TITLES[value]}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return "\n".join(map(printable, value.splitlines())) if isinstance(value, str) else value


def _as_chosen(report: Report) -> Report:
    parts = (replace(p, quotes=tuple(q for q in p.quotes if q.is_chosen)) for p in report.parts)
    return replace(report, parts=tuple(parts))


@cache
def _html_templates() -> "jinja2.Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("recovered.output.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def to_html(report: Report) -> str:
    """One file, with no script and nothing to fetch."""
    template = _html_templates().get_template("report.html")
    return template.render(report=_plain(_as_chosen(report)), chart_css=CHART_CSS, choosing=False)


def to_preview(report: Report) -> str:
    """For inside a form, with a `note` checkbox by each note. `sheet_css` styles it."""
    return _html_templates().get_template("sheet.html").render(report=_plain(report), choosing=True)


def sheet_css() -> str:
    return read_text(__package__, "templates/sheet.css")


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts()


def to_pdf(report: Report) -> bytes:
    """The words reach Typst as JSON strings, which it sets and never reads as markup."""
    import typst

    template = read_text(__package__, "templates/report.typ").encode()
    content = json.dumps(_plain(_as_chosen(report)))
    return typst.compile(template, font_paths=_fonts(), sys_inputs={"report": content})
