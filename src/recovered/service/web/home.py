"""A returning person's page: how things are, what is new, and a place for a newer export."""

from datetime import date
from urllib.parse import urlencode

from fastapi import Request, Response

from recovered.contract.base import WireModel
from recovered.contract.request import DEFAULT_QUESTION
from recovered.contract.result import SafetyOutput
from recovered.contract.updates import Digest
from recovered.errors import OpenQuestionError, RecoveredError
from recovered.output.updates import digest, first_unseen
from recovered.service.http import adding
from recovered.service.http.identity import identity_of
from recovered.service.http.service import Service
from recovered.service.http.updates import announce
from recovered.service.storage.errors import SupportedError, cause_of
from recovered.service.storage.held import Pending
from recovered.service.storage.kept import Kept
from recovered.service.storage.views import Added, RunSummary
from recovered.service.web.country import country_of, support_for
from recovered.service.web.rendering import page
from recovered.service.web.shown import moods_of

CONVERSATIONS = 3
_RUNS_LOOKED_AT = 50
_URGENCY = {"none": 0, "support": 1, "crisis": 2}


class _Seen(WireModel):
    check_ins: int = 0
    last: date | None = None


class _Visit(WireModel):
    """It lasts until the day ends or the diary changes, so that reloading loses nothing."""

    day: date | None = None
    now: _Seen = _Seen()
    before: _Seen = _Seen()
    news: tuple[str, ...] = ()


def naming(service: Service, user_id: str) -> str:
    """The end of an address. A person's own pages need no id in it."""
    return "" if service.caller.only else f"?{urlencode({'user': user_id})}"


def is_their_own(request: Request, service: Service) -> bool:
    """Whether the visitor is the diary's keeper, and not an operator who looks in."""
    return bool(service.caller.only) or not identity_of(request).needs_keys()


def own_diaries(service: Service) -> list[str]:
    only = service.caller.only
    return service.store.diaries.names([only] if only else None)


def _visited(request: Request, service: Service, kept: Kept) -> tuple[_Visit, Digest]:
    """The digest is of the days logged since the visit before; with none, of the week."""
    diaries, today = service.store.diaries, kept.choices.today
    visit = _Visit.model_validate(diaries.recall(kept.user_id, "visit_json"))
    now = _Seen(check_ins=kept.diary.check_in_count, last=kept.last_check_in)
    if (visit.day, visit.now) != (today, now):
        visit = _Visit(day=today, now=now, before=visit.now)
    made = digest(
        kept.diary,
        today,
        first_unseen(kept.diary, today, visit.before.last),
        user_id=kept.user_id,
        country=country_of(request) or kept.choices.country,
        announced=diaries.recall(kept.user_id, "announced_json").keys() - visit.news,
    )
    # An operator who looks in must not use up what is new to the person.
    if is_their_own(request, service):
        visit = visit.model_copy(update={"news": tuple(each.key for each in made.news)})
        diaries.amend(kept.user_id, "visit_json", lambda _: visit.to_wire())
        announce(service, made)
    return visit, made


def _conversations(service: Service, user_id: str) -> list[RunSummary]:
    """The latest question of each of the latest few."""
    latest: dict[str | None, RunSummary] = {}
    for run in service.history(user_id, limit=_RUNS_LOOKED_AT).runs:
        if run.origin == "stored":
            latest.setdefault(run.conversation_id, run)
    return list(latest.values())[:CONVERSATIONS]


def home_page(
    request: Request,
    service: Service,
    user_id: str,
    *,
    added: Added | None = None,
    error: RecoveredError | None = None,
    typed: str = "",
) -> Response:
    kept = service.diary(user_id)
    visit, made = _visited(request, service, kept)
    supports: list[SafetyOutput] = [made.safety, *([added.safety] if added else [])]
    supports += [error.safety] if isinstance(error, SupportedError) else []
    supports += [support_for(typed, request)] if typed else []
    return page(
        request,
        "diary/home",
        kept=kept,
        whose=naming(service, kept.user_id),
        digest=made,
        more=visit.now.check_ins - visit.before.check_ins if visit.before.last else None,
        support=max(supports, key=lambda each: _URGENCY[each.level]),
        added=added,
        error=error,
        typed=typed,
        conversations=_conversations(service, kept.user_id),
        shares=service.store.shares.of(user_id=kept.user_id),
        moods=moods_of(kept.diary),
        limit_mb=request.app.state.settings.max_body_mb,
    )


def keep(request: Request, service: Service, pending: Pending) -> Response | str:
    """Add the files, and answer the question that came with them: its run's id, or a page."""
    fields, named = pending.fields, pending.fields.get("userId")
    typed = "" if fields["userPrompt"] == DEFAULT_QUESTION else fields["userPrompt"]
    try:
        added = adding.add(service, named, fields, pending.uploads)
    except RecoveredError as error:
        theirs = service.store.diaries.names([service.caller.whose(named) or ""])
        if isinstance(cause_of(error), OpenQuestionError) or not theirs:
            raise
        return home_page(request, service, theirs[0], error=error, typed=typed)
    if typed and not added.intake.problem_count:
        return service.submit({**fields, "userId": added.user_id}).task_id
    return home_page(request, service, added.user_id, added=added, typed=typed)
