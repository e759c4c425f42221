"""A person's own days, for any period."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response

from recovered.diary import Metric, Window
from recovered.errors import InputError
from recovered.output.report import charts
from recovered.output.report.charts import Mark
from recovered.output.report.period import dates_of
from recovered.service.http.access import Who, allow
from recovered.service.web import days
from recovered.service.web.pages.evidence import ShownDep, at, days_page
from recovered.service.web.periods import Period, window_of
from recovered.service.web.pictures import may_be_drawn, with_margin
from recovered.service.web.rendering import PageNumber, no_such_page, page_router
from recovered.service.web.shown import Shown

router = page_router("/runs/{task_id}")

_LATEST_DAYS = 28
_FEW_DAYS = 7


def _dates(start: Annotated[str, Query(alias="from")] = "", to: str = "") -> tuple[str, str]:
    return start, to


DatesDep = Annotated[tuple[str, str], Depends(_dates)]


def _chart(shown: Shown, metric: Metric | None, period: Period) -> charts.Chart | None:
    """A few days are shown among their neighbours."""
    whole, window = shown.context.whole, period.window
    if metric is None or not may_be_drawn(metric) or not whole.diary.within(window).check_ins:
        return None
    if window == period.span:
        return charts.timeline(whole, metric.id)
    if window.days > _FEW_DAYS:
        return charts.timeline(whole, metric.id, window=window)
    wider, marks = with_margin(window, period.span), [Mark(window, dates_of(window))]
    return charts.timeline(whole, metric.id, window=wider, marks=marks)


def _page(
    request: Request, shown: Shown, metric: Metric | None, dates: tuple[str, str], number: int
) -> Response:
    whole, error = shown.context.whole, None
    diary, span = whole.diary, days.span_of(whole.diary)
    if span is None:
        raise no_such_page()
    window = span
    if metric is None and diary.has_days and span.days > _LATEST_DAYS:
        window = Window.ending(span.end, _LATEST_DAYS)
    try:
        window = (diary.dated and window_of(*dates)) or window
    except InputError as refusal:
        error = refusal
    period = Period(diary, span, window)
    pictured = metric or next(iter(charts.featured_metrics(whole, by_findings=False)), None)
    return days_page(
        request,
        shown,
        "own",
        days.of_period(diary, window, metric),
        number,
        error=error,
        period=period,
        metric=metric,
        chart=_chart(shown, pictured, period),
    )


@router.get("/diary")
@allow(Who.OWNER_PAGE)
def own_days(request: Request, shown: ShownDep, dates: DatesDep, page: PageNumber = 1) -> Response:
    return _page(request, shown, None, dates, page)


@router.get("/metrics/{position}")
@allow(Who.OWNER_PAGE)
def one_metric(
    position: int, request: Request, shown: ShownDep, dates: DatesDep, page: PageNumber = 1
) -> Response:
    return _page(request, shown, at(shown.metrics, position), dates, page)
