"""Being heard: a hard day, a lapse, an urge or a win, met on its own subject and with no tally."""

from collections.abc import Callable
from typing import NamedTuple

from recovered.analysis.query import (
    Advice,
    Appointment,
    Describe,
    Fact,
    Lately,
    Sharing,
    Strengths,
)
from recovered.analysis.query.company import Good
from recovered.analysis.query.days import Between
from recovered.analysis.query.overview import Counsel
from recovered.diary.window import shifted
from recovered.language.question import Question
from recovered.language.write.answers import echo
from recovered.language.write.answers import recalled as own
from recovered.language.write.sentence import say, templates
from recovered.language.write.turn import Turn, answer

_LEAD_UP_DAYS = 3
_NEWCOMER_DAYS = 60


def _ideas(turn: Turn) -> None:
    """Twice would be nagging."""
    if turn.is_new("offered ideas"):
        wellbeing = turn.evidence.diary.about_wellbeing
        turn.offer(Advice() if wellbeing else Lately(), "told.offer.ideas")


def _a_way_to_tell(turn: Turn) -> None:
    if turn.is_new("offered telling"):
        about: Counsel = "tell_carer" if echo.names_care(turn) else "reaching_out"
        turn.offer(Advice(about=about), "told.offer.reach_out")


def _a_way_through(about: Counsel) -> Callable[[Turn], None]:
    return lambda turn: turn.offer(Advice(about=about), "told.offer.way_through")


def _a_way_to_begin(turn: Turn) -> None:
    turn.offer(Appointment(), "told.offer.appointment")


def _company(turn: Turn) -> None:
    _ideas(turn)
    if not turn.closing:
        _a_way_to_tell(turn)


def _a_way_to_prepare(turn: Turn) -> None:
    if echo.names_care(turn):
        _a_way_to_begin(turn)
    else:
        _ideas(turn)


def _good(turn: Turn) -> None:
    if turn.is_new("offered good"):
        turn.offer(Strengths(), "told.offer.good")


def _past_shame(turn: Turn) -> None:
    """Where it keeps them from telling someone, that is what to help with."""
    (_a_way_to_tell if echo.speaks_of_telling(turn) else _good)(turn)


def _more_good(turn: Turn) -> None:
    if turn.is_new("offered good"):
        turn.offer(Strengths(), "told.offer.more_good")


def _on_with_the_next_meal(turn: Turn) -> None:
    if turn.is_new("next_meal"):
        turn.say("told.next.meal")


def _after_a_lapse(turn: Turn) -> None:
    _on_with_the_next_meal(turn)
    today = turn.evidence.today
    if not turn.evidence.is_old and turn.is_new("offered lead-up"):
        turn.offer(Describe(Between(shifted(today, -_LEAD_UP_DAYS), today)), "told.offer.lead_up")
    else:
        _good(turn)


def _through_an_urge(turn: Turn) -> None:
    if turn.body[-1].slots:
        turn.closing = say("told.next.within_reach", variant=turn.seed)
    else:
        turn.comfort("told.next.urges_pass")
        turn.offer(Advice(), "told.offer.ideas")


class _Care(NamedTuple):
    recalls: tuple[own.Recall, ...] = ()
    """The first of these that finds something is said."""
    closes: Callable[[Turn], None] | None = _ideas
    concern: str = "mood"
    """What any ideas should be for."""
    wants_a_way: bool = False
    """Whether, with no offer left to make, something that helped them before is welcome."""


_ITS_SUBJECT = (own.on_their_mind, own.often_hard, own.helped_with_it)
_STRAIN = _Care((*_ITS_SUBJECT, own.harder_now), concern="stress")
_NOT_UNDONE = (own.steadier_before, own.progress, own.came_through, own.rode_an_urge)
_APART = _Care((own.reached_out,), _a_way_to_tell, "connection")
_CARE = {
    "hard_day": _Care((*_ITS_SUBJECT, own.harder_now)),
    "hard_day-anxious": _STRAIN._replace(concern="anxiety", wants_a_way=True),
    "hard_day-angry": _STRAIN,
    "hard_day-pressure": _STRAIN,
    "hard_day-money": _STRAIN,
    "hard_day-hurt": _Care((own.often_hard, own.on_their_mind), concern="stress"),
    "hard_day-ahead": _Care(
        (own.on_their_mind, own.often_hard), _a_way_to_prepare, "anxiety", True
    ),
    "hard_day-meal_ahead": _Care((own.managed_a_meal,), _a_way_through("meal_event"), "eating"),
    "hard_day-after_meal": _Care(concern="anxiety"),
    "hard_day-lonely": _APART._replace(closes=_company),
    "hard_day-burden": _APART,
    "hard_day-withdrawing": _APART,
    "hard_day-undeserving": _Care((), _a_way_to_prepare, "help"),
    "hard_day-tired": _Care((own.on_their_mind, own.worse_nights), concern="sleep"),
    "hard_day-body": _Care(),
    "hard_day-guilt": _Care((own.often_hard,), None, "connection"),
    "hard_day-only_one": _Care(),
    "hard_day-loss": _Care((own.harder_now,)),
    "hard_day-leaving": _Care((), None),
    "hard_day-what_if": _Care((), _a_way_to_prepare, "anxiety"),
    "hard_day-brighter": _Care((), _more_good),
    "hard_day-misfortune": _Care((), None),
    "hard_day-shame": _Care((), _past_shame),
    "hard_day-weary": _Care((own.how_long_they_last, own.came_through, own.helped)),
    "hard_day-undone": _Care(_NOT_UNDONE, _good),
    "hard_day-wont_last": _Care((own.came_through,), _good, "anxiety"),
    "hard_day-unwell": _Care((), None, "help"),
    "hard_day-company": _Care((), None),
    "hard_day-stopping_care": _Care((), _a_way_to_prepare, "help"),
    "hard_day-breakup": _Care((own.on_their_mind,), _ideas, "connection"),
    "hard_day-comments": _Care((), _a_way_through("comments")),
    "hard_day-hiding": _Care((own.reached_out,), _a_way_to_tell, "connection"),
    "hard_day-too_much": _APART,
    "hard_day-nobody": _Care((), None, "connection"),
    "hard_day-no_answer": _Care((), None, "stress"),
    "hard_day-waiting": _Care((), _ideas, "help"),
    "hard_day-session": _Care((), None),
    "hard_day-quitting": _Care((own.on_their_mind,), None, "stress"),
    "hard_day-old_self": _Care((own.came_through,), _good),
    "hard_day-slipping": _Care((own.came_through, own.helped)),
    "hard_day-deflated": _Care((), _good),
    "hard_day-looking_back": _Care((), None),
    "hard_day-disagrees": _Care((), None),
    "lapse-first_told": _Care((), _a_way_to_tell, "help"),
    "urge-tonight": _Care((own.rode_an_urge, own.helped), _a_way_through("urge"), "stress"),
    "urge-waiting": _Care((), None, "stress"),
    "win-booked": _Care((), _a_way_to_begin),
    "win-relief": _Care((), None),
    "win-figure": _Care((), None),
    "win-ahead": _Care((), None),
    "win-memory": _Care((), None),
    "lapse": _Care((), _after_a_lapse, "eating"),
    "lapse-kept_down": _Care((), _on_with_the_next_meal, "eating"),
    "lapse-restricted": _Care(concern="eating"),
    "urge": _Care((own.rode_an_urge, own.helped), _through_an_urge, "stress"),
    "urge-going_without": _Care(concern="eating"),
    "win": _Care((own.happy_like_that,), _more_good),
    "win-urge": _Care((), None),
    "win-told": _Care((), _more_good),
    "win-milestone": _Care((own.progress,), _more_good),
    "news": _Care((), None),
}


def _key(table: str, question: Question, feeling: str | None) -> str | None:
    """The situation's own words, or else its feeling's."""
    keys = (f"told.{table}.{name}" for name in (question.situation, feeling))
    return next((key for key in keys if key in templates("told")), None)


def _care(question: Question, feeling: str) -> _Care:
    return _CARE.get(question.situation or "") or _CARE[feeling]


def concern_of(question: Question) -> str:
    """What ideas should be for, going by what was told."""
    return _care(question, question.shared).concern if question.shared else ""


def acknowledge(turn: Turn) -> None:
    """What is told beside a question is met before the answer."""
    question = turn.question
    if question.feeling == "win" and turn.evidence.lately.is_still_harder:
        return  # More likely the memory of a good time.
    if any(getattr(query, "about", None) for query in question.queries) and not question.situation:
        return  # Its words are kind already.
    if question.is_self_blame:
        echo.aside("hard_day", turn)
    key = _key("holds", question, None) if question.is_self_blame else None
    if key := key or _key("beside", question, question.feeling):
        turn.comfort(key)


def _as_things_stand(turn: Turn) -> Question:
    """ "If it ever got hard again" is only for someone who has been through it and is well."""
    evidence, question = turn.evidence, turn.question
    if question.situation != "hard_day-wont_last":
        return question
    is_hard = evidence.is_in_a_hard_stretch or evidence.lately.is_still_harder
    if is_hard and evidence.lately.state != "easier":
        return question.model_copy(update={"situation": "hard_day-slipping"})
    is_new = evidence.diary.day_count < _NEWCOMER_DAYS
    return question.model_copy(update={"situation": "hard_day-what_if"}) if is_new else question


@answer.register
def sharing(query: Sharing, it: Fact[Good], turn: Turn) -> None:
    question = turn.question = _as_things_stand(turn)
    care = _care(question, query.what)
    turn.title(_key("title", question, query.what) or "")
    is_small_win = query.what == "win" and question.situation in (None, "win-day")
    is_uphill = is_small_win and turn.evidence.is_in_a_hard_stretch
    if not echo.opening(query.what, turn):
        turn.comfort("told.met.uphill" if is_uphill else _key("met", question, query.what) or "")
    echo.aside(query.what, turn)
    holds = _key("holds", question, query.what)
    if holds == "told.holds.lapse-purge" and holds in turn.memory.said:
        holds = "told.holds.lapse-purge_again"
    if holds and (turn.is_new(holds) or care.concern == "help"):
        turn.comfort(holds)
    turn.add(next(filter(None, (recall(it, turn) for recall in care.recalls)), None))
    if care.closes:
        care.closes(turn)
        if care.wants_a_way and not (turn.closing or turn.body[-1].slots):
            turn.add(own.helped(it, turn))
        if query.what != "win" and not (turn.closing or turn.body[1:]):
            turn.comfort("told.next.still_here")
