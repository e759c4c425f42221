"""Open questions: how things are, good news, notes, ideas and appointments."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from recovered.analysis.factors import Factor
from recovered.analysis.query import (
    Advice,
    Appointment,
    Change,
    Compare,
    Describe,
    Factors,
    Lately,
    Link,
    Measure,
    Notes,
    Overview,
    Query,
    Recent,
    Strengths,
    When,
    evaluate,
)
from recovered.analysis.query.days import (
    About,
    Around,
    Between,
    Felt,
    Last,
    Missed,
    Not,
    Where,
    both,
)
from recovered.diary import MetricKind, Topic
from recovered.language.read.around import (
    MONTH_DAYS,
    describe,
    why_it_was,
)
from recovered.language.read.builders import reads
from recovered.language.read.effects import (
    compare,
    one_cause,
    subjects_of,
    then_and_now,
)
from recovered.language.read.figures import anchor, leading_metrics
from recovered.language.read.scope import LATELY_DAYS, period, scope
from recovered.language.read.stretches import this_stretch
from recovered.language.read.wording import UnreadError, Wording

_FEW_DAYS = 2


def _metric_ids(w: Wording) -> Sequence[str | None]:
    metrics = (item.term.metric for item in w.find("metric") if item.term)
    return list(dict.fromkeys(metric.id for metric in metrics if metric)) or [None]


@reads("advice")
def advice(w: Wording) -> list[Query]:
    if w.says("for_urges"):
        return helped(w)
    about: Any = w.signs.first("advice_about")
    if (
        about == "reaching_out"
        and Appointment() in w.memory.offers
        and w.says("written.THEM/what_to_say")
    ):
        return appointment(w)  # "What would I even say to them?"
    return [Advice(_metric_ids(w)[0], about)]


@reads("overview", exact=True)
def overview(w: Wording) -> list[Query]:
    w.refuse("calendar")
    return [Overview(metric, period(w)) for metric in _metric_ids(w)]


def _of_the_days_named(w: Wording, among: Between | None) -> list[Query]:
    """ "This week" and "October" are not the fortnight that `lately` may speak of."""
    if not (among and w.says("window&WEEK/MONTH/month_name !SINCE/why_now")):
        return []
    days = (w.today - among.start).days + 1
    if among.end < w.today or days <= _FEW_DAYS or abs(days - LATELY_DAYS) <= _FEW_DAYS:
        return []
    moods = [metric for metric in leading_metrics(w) if metric.topic is Topic.MOOD]
    return [Measure(metric.id, "mean", among) for metric in moods]


@reads("lately")
def lately(w: Wording) -> list[Query]:
    """The answer finds its own recent days, so only a period that lies further back matters."""
    if w.says("is.lately-long_view long_view !metric&~MOOD&~mood_word&~bare_level !window&~of_now"):
        return [Lately()]
    if w.says("why_of_then") and (before := why_it_was(w)):
        return before
    if w.says("why_now") and not w.touched and w.says("absent_cause"):
        return one_cause(w)
    if w.says("is.lately-since WHEN/LONG !metric/window/extreme/what_set_it_off"):
        w.refuse("BEEN+ON/AT/WITH/TAKING+*unknown")  # "How long have I been on the list?"
        return this_stretch(w)
    if w.says("why_now") and w.touched and w.evidence.lately.state != "harder":
        with suppress(UnreadError):  # "Is it the scrolling?" has no recent turn to be dated by.
            return one_cause(w)
    among = period(w)
    if among and (w.today - among.start).days > MONTH_DAYS and not w.says("about_now"):
        return describe(w) if w.says("is.lately-why") else overview(w)
    named = w.find("*metric&~untracked&~mood_word&~day_as_a_whole&~bare_level !of_everything")
    trend = Change if w.says("is.lately-long_view long_view") else Recent
    return [trend(of) for of in subjects_of(w, named)] or [Lately(), *_of_the_days_named(w, among)]


@reads("strengths")
def strengths(w: Wording) -> list[Query]:
    ask: Any = w.signs.first("strength_asks")
    if ask == "progress" and w.says("metric&~untracked"):
        return then_and_now(w)
    return [Strengths(ask, period(w) if ask else None)]


@reads("appointment")
def appointment(w: Wording) -> list[Query]:
    """One day is that of the appointment."""
    looked_back = [window for window in w.windows if window.days > 1 and window.start < w.today]
    return [
        Appointment(Between.of(looked_back[0]) if w.says("looks_back") and looked_back else None)
    ]


@reads("statistic")
def last_two(w: Wording) -> list[Query]:
    """The latest score, beside the one before or their mean."""
    key = w.metric(w.find("score")[0]).id
    if w.says("rest/USUAL/NORMAL"):
        return [Measure(key, "latest"), Measure(key, "mean")]
    days = [day for day in w.diary.series[key].dates if day <= w.today][-2 - w.says("FEW") :]
    return [Measure(key, "latest", Between(day, day)) for day in reversed(days)]


@reads("date")
def dating(w: Wording) -> list[Query]:
    """ "When did I start therapy?"."""
    return [When(w.event or anchor(w))]


@reads("notes")
def helped(w: Wording) -> list[Query]:
    """ "Has Tash helped before?" is best answered in their own words."""
    evidence = w.evidence
    tried = [Notes(which="urges"), Notes(which="helped")]
    if w.topic and not w.says("ELSE"):
        tried = [Notes(replace(w.topic, against_noted=False), "helped")]
    for told in tried:
        if getattr(evaluate(told, evidence), "notes", None):
            return [told]
    return compare(w) if w.topic else [Advice(_metric_ids(w)[0])]


@reads("comparison")
def factor(w: Wording) -> list[Query]:
    """ "Tell me more about the first one", of a list of triggers: the latest time that it held."""
    asked, evidence = w.memory.asked.queries[0], w.evidence
    found: Sequence[Factor] = getattr(evaluate(asked, evidence), "factors", ())
    place = 2 if w.says("THIRD") else int(w.says("SECOND"))
    if not (isinstance(asked, Factors) and found[place:]):
        raise UnreadError()
    meant = found[-1] if w.says("LAST") else found[place]
    of = asked.of if isinstance(asked.of, str) else w.metric(w.implied()).id
    meals = [meal for meal in ("breakfast", "lunch", "dinner") if meal in meant.label]
    if meant.kind == "topic":
        return [Notes(About((meant.label,)))]
    if meant.kind == "missed_meal" and meals:
        days = Missed(cast(Any, meals[0]))
        both_held = both(days, Where(of, "above", 0))
        return [Compare(of, days, Not(days)), Describe(Around(Last(both_held)))]
    if meant.metric in (None, of):
        raise UnreadError()
    return [Link(meant.metric, of)]


@reads("notes")
def people(w: Wording) -> list[Query]:
    return [Notes(both(period(w)), "people")]


@reads("notes")
def last_session(w: Wording) -> list[Query]:
    return [Notes(both(About(w.evidence.notebook.care), period(w)), "last")]


@reads("notes", exact=True)
def notes(w: Wording) -> list[Query]:
    if w.says("of_people"):
        return people(w)
    w.refuse("*written.SHE/written.HE !topic")
    which: Any = w.value("*order !order.last>noun&plural") or "all"
    if w.says("likeness") and w.topic:
        return [Notes(scope(replace(w, topic=None), []), like=" ".join(w.topic.phrases))]
    if w.says("extreme.good/extreme.bad+noun&DAY/NIGHT"):
        return [Notes(Around(anchor(w)))]
    if w.says("unknown&~starts.request !topic") and w.touched:
        like = w.text if w.says("term/noun&DAY") else None
        return [Notes(both(About((w.touched[0],)), period(w)), like=like)]
    if w.says("on_such_days") and not w.topic:
        return [Notes(both(Felt("hard" if w.says("hard_time") else "good"), period(w)))]
    return [Notes(scope(w, w.find("term")), which)]


@reads("statistic")
def score(w: Wording) -> list[Query]:
    """ "Is 15 bad?" can be met with the latest score and its band."""
    scores = [metric for metric in w.diary.metrics if metric.kind is MetricKind.SCORE]
    if not scores:
        raise UnreadError()
    return [Measure(scores[0].id, "latest")]


@reads("notes")
def recollection(w: Wording) -> list[Query]:
    """ "When was it I had cake with Tash?" is best answered by the note itself."""
    return [Notes(like=w.text)]
