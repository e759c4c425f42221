"""What a statement opens onto."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request, Response

from recovered.output.report.charts import group_names
from recovered.safety import guard
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep
from recovered.service.web import days
from recovered.service.web.country import localised
from recovered.service.web.rendering import (
    PageNumber,
    go_to,
    no_such_page,
    page_router,
    page_with_charts,
)
from recovered.service.web.shown import Shown, has_days

router = page_router("/runs/{task_id}")

Item = TypeVar("Item")


def _shown(task_id: str, request: Request, service: ServiceDep) -> Shown:
    run, board = service.get(task_id), service.dashboard(task_id)
    if board is None or not run.has_diary:
        raise no_such_page()
    is_overview = "overview" in request.url.path.split("/")
    return (Shown.overview if is_overview else Shown.of)(service, run, board)


ShownDep = Annotated[Shown, Depends(_shown)]


def at(items: Sequence[Item], position: int) -> Item:
    if not 0 <= position < len(items):
        raise no_such_page()
    return items[position]


def days_page(
    request: Request, shown: Shown, name: str, behind: days.Days, number: int, **values: Any
) -> Response:
    if number > behind.page_count:
        raise no_such_page()
    support = localised(shown.board.safety, request)
    listed = {"behind": behind, "page": number, "shown": shown, "support": support}
    return page_with_charts(request, f"days/{name}", **listed, **values)


@router.get("/overview")
@allow(Who.OWNER_PAGE)
def overview(request: Request, shown: ShownDep) -> Response:
    support = localised(shown.board.safety, request)
    return page_with_charts(request, "overview", shown=shown, support=support)


@router.get("/days")
@allow(Who.OWNER_PAGE)
def behind_answer(request: Request, shown: ShownDep, page: PageNumber = 1) -> Response:
    if not has_days(shown.board):
        raise no_such_page()
    cited = [card for card in shown.findings if card.statement in shown.board.answer]
    return days_page(request, shown, "answer", days.of_answer(shown.context), page, cited=cited)


@router.get("/findings/{position}")
@router.get("/overview/findings/{position}")
@allow(Who.OWNER_PAGE)
def behind_finding(
    position: int,
    request: Request,
    shown: ShownDep,
    side: Literal["focus", "rest"] = "focus",
    page: PageNumber = 1,
) -> Response:
    card = at([each for each in shown.findings if each.position == position], 0)
    finding = card.finding
    groups = {"focus": finding.focus, "rest": finding.rest}
    sides = [
        (key, guard.guarded(name) or "These days", len(group.days))
        for (key, group), name in zip(groups.items(), group_names(finding), strict=True)
    ]
    # A lagged link's first day may lie just before the period.
    behind = days.of_finding(shown.context.whole.diary, finding, groups[side])
    return days_page(request, shown, "finding", behind, page, card=card, side=side, sides=sides)


@router.get("/insights/{position}")
@router.get("/overview/insights/{position}")
@allow(Who.OWNER_PAGE)
def behind_insight(
    position: int, request: Request, shown: ShownDep, page: PageNumber = 1
) -> Response:
    insight = at(shown.board.insights, position)
    for card in shown.findings:
        if card.statement == insight.statement:
            return go_to(f"{shown.address}/findings/{card.position}")
    behind = days.of_insight(shown.context, insight)
    return days_page(request, shown, "insight", behind, page, insight=insight)
