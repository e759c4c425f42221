"""A stored diary: its home, its questions, its mood levels, and taking it away."""

from functools import partial

from fastapi import Request, Response

from recovered.service.http import adding
from recovered.service.http.access import Who, allow
from recovered.service.http.dependencies import ServiceDep, analysing
from recovered.service.http.identity import identity_of
from recovered.service.web import replies
from recovered.service.web.home import home_page, is_their_own, naming, own_diaries
from recovered.service.web.pages.start import ask_about
from recovered.service.web.rendering import FormDep, filled_in, go_to, page, page_router, studio

router = page_router("/diary")


@router.get("")
@allow(Who.OWNER_PAGE)
async def home(request: Request, service: ServiceDep, user: str | None = None) -> Response:
    """With several diaries and none named, the machine's user picks one."""

    def shown() -> Response:
        names = [user] if user else own_diaries(service)
        if not names:
            return go_to("/start")
        if not user and (names[1:] or not is_their_own(request, service)):
            return page(request, "diary/choose", names=[(n, naming(service, n)) for n in names])
        studio.open()  # Charts will soon be wanted.
        return home_page(request, service, names[0])

    return await analysing(request, shown)


@router.post("/ask")
@allow(Who.OWNER_PAGE)
def ask(request: Request, service: ServiceDep, form: FormDep, user: str | None = None) -> Response:
    person = service.person(user)
    own_page = partial(home_page, request, service, person)
    return ask_about(request, service, form, {"userId": person}, own_page)


@router.post("/moods")
@allow(Who.OWNER_PAGE)
def give_levels(service: ServiceDep, form: FormDep, user: str | None = None) -> Response:
    adding.choose(service, user, {"intakeOptions": {"scale": filled_in(form, "level:")}})
    return go_to(f"/diary{naming(service, service.person(user))}")


@router.post("/erase")
@allow(Who.OWNER_PAGE)
def erase(request: Request, service: ServiceDep, user: str | None = None) -> Response:
    service.erase(service.person(user))
    replies.forget()
    if service.caller.only is None:
        return go_to("/")
    response = go_to("/sign-in?erased=1")
    identity_of(request).sign_out(request, response)
    return response
