"""Open questions, and what is only told."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from recovered.analysis import Evidence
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
    Stretches,
    When,
    evaluate,
)
from recovered.analysis.query.days import (
    EVERY_DAY,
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
from recovered.analysis.stretches import Stretch
from recovered.diary import MetricKind, Window
from recovered.diary.window import shifted
from recovered.language.read.builders import reads
from recovered.language.read.effects import (
    compare,
    now_against,
    one_cause,
    subjects_of,
    then_and_now,
)
from recovered.language.read.figures import anchor, leading_metrics
from recovered.language.read.follow_ups import anchor_of, stretch_ask
from recovered.language.read.scope import between, period, scope
from recovered.language.read.wording import UnreadError, Wording

_NEAR_DAYS = 3
_LEAD_UP_DAYS = 6
_AFTERMATH_DAYS = 42
_HALF_YEAR = 183
_OF_ONE_OVER = ("ending", "against_now")
_OF_THEM_ALL = ("typical", "hope", "deepest")
_RECENT_DAYS = 31
_STANDS_FOR = 0.2


def _metric_ids(w: Wording) -> Sequence[str | None]:
    metrics = (item.term.metric for item in w.find("metric") if item.term)
    return list(dict.fromkeys(metric.id for metric in metrics if metric)) or [None]


@reads("advice")
def advice(w: Wording) -> list[Query]:
    if w.says("for_urges"):
        return helped(w)
    about: Any = w.signs.first("advice_about")
    if about == "reaching_out" and Appointment() in w.memory.offers and w.says("written.THEM"):
        return appointment(w)  # "What would I even say to them?"
    return [Advice(_metric_ids(w)[0], about)]


@reads("overview", exact=True)
def overview(w: Wording) -> list[Query]:
    w.refuse("calendar")
    return [Overview(metric, period(w)) for metric in _metric_ids(w)]


@reads("lately")
def lately(w: Wording) -> list[Query]:
    """The answer finds its own recent days, so only a period that lies further back matters."""
    if w.says("is.lately-long_view long_view !metric&~MOOD&~mood_word&~bare_level !window&~of_now"):
        return [Lately()]
    if w.says("why_now") and not w.touched and w.says("absent_cause"):
        return one_cause(w)
    if w.says("is.lately-since WHEN/LONG !metric/window/extreme"):
        return this_stretch(w)
    if w.says("why_now") and w.touched and Evidence(w.diary, w.today).lately.state != "harder":
        with suppress(UnreadError):  # "Is it the scrolling?" has no recent turn to be dated by.
            return one_cause(w)
    among = period(w)
    if among and (w.today - among.start).days > _RECENT_DAYS and not w.says("about_now"):
        return describe(w) if w.says("is.lately-why") else overview(w)
    named = w.find("*metric&~untracked&~mood_word&~day_as_a_whole&~bare_level !of_everything")
    trend = Change if w.says("is.lately-long_view long_view") else Recent
    return [trend(of) for of in subjects_of(w, named)] or [Lately()]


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
    return [Appointment(between(looked_back[0]) if w.says("looks_back") and looked_back else None)]


@reads("stretches")
def stretches(w: Wording) -> list[Query]:
    if w.says("is.stretches-lead_up window&starts.earlier"):
        return [Describe(between(Window.ending(shifted(w.windows[0].end, 1), _LEAD_UP_DAYS + 1)))]
    if w.says("binary&eating degree !extreme"):  # "Have I been sick more this time?"
        return [Recent(of) for of in subjects_of(w, w.find("binary&eating"))]
    if w.says("event.earlier"):
        return now_against(w)
    if two := _two_stretches(w):
        return two
    ask: Any = stretch_ask(w)
    among = period(w) if w.says("window&~of_now") else None
    if w.event and not among:  # "After the breakup" is the stretch that came with it.
        day = getattr(evaluate(When(w.event), Evidence(w.diary, w.today)), "day", None)
        if day is None:
            raise UnreadError(*w.find("event"))
        among = between(Window.starting(day, _RECENT_DAYS))
    if among is None and w.memory.stretch and ask not in _OF_THEM_ALL and w.says("that_stretch"):
        is_over = w.memory.stretch not in (s.window for s in _hard_stretches(w) if s.ongoing)
        among = between(w.memory.stretch) if is_over or ask not in _OF_ONE_OVER else None
    is_good = w.says("good_stretch") or (w.says("THIS/THAT/IT !hard_time") and _was_good(w))
    if w.says("LIKE+THIS !good_time/hard_time"):
        is_good = Evidence(w.diary, w.today).lately.state == "easier"
    query = Stretches("good" if is_good else "hard", ask, among)
    found = getattr(evaluate(query, Evidence(w.diary, w.today)), "stretches", ())
    if ask == "ending" and all(each.ongoing for each in found):
        # A hard time too slight to stand out may still have notes of what helped.
        days = among and w.says("window") and Between(among.start, shifted(among.end, _RECENT_DAYS))
        told = Notes(days or EVERY_DAY, "helped")
        if getattr(evaluate(told, Evidence(w.diary, w.today)), "notes", None):
            return [told]
    meant = [each for each in found if not (each.ongoing and w.says("order.last"))]
    if meant and w.says("is.stretches-lead_up"):
        return [_days_before(meant[-1])]
    return [query]


def _days_before(stretch: Stretch) -> Describe:
    start = stretch.window.start
    return Describe(Between(shifted(start, -_LEAD_UP_DAYS), shifted(start, -1)))


def _lead_up_to_stretch(w: Wording) -> list[Query]:
    """ "Before it went wrong in April" is before the stretch, and not all of April."""
    named = w.windows[0]
    fitting = (s for s in _hard_stretches(w) if s.window.start in named or s.window.end in named)
    return [_days_before(stretch) for stretch in [*fitting][-1:]]


def _two_stretches(w: Wording) -> list[Query]:
    """ "Was that one worse than the one in May?": how long each was, and the two side by side."""
    periods = w.windows[:2] if w.says("degree/versus/OR/AS") else []
    if periods and not periods[1:] and w.memory.stretch and w.says("WAS+THAT/IT"):
        periods.insert(0, w.memory.stretch)
    asked = (Stretches("hard", "deepest", between(each)) for each in periods)
    found = (getattr(evaluate(each, Evidence(w.diary, w.today)), "chosen", None) for each in asked)
    days = list(dict.fromkeys(between(each.window) for each in found if each))
    if not (days[1:] and (leading := leading_metrics(w))):
        return []
    lengths = (Stretches("hard", "length", each) for each in days)
    return [*lengths, Compare(leading[0].id, days[0], days[1])]


def _was_good(w: Wording) -> bool:
    """Whether the stretch last spoken of was a good one."""
    stretches = Evidence(w.diary, w.today).stretches
    return any(each.window == w.memory.stretch and each.side == "good" for each in stretches)


def _hard_stretches(w: Wording) -> list[Stretch]:
    return [each for each in Evidence(w.diary, w.today).stretches if each.side == "hard"]


def _ongoing(w: Wording) -> list[Query]:
    ongoing = (each for each in Evidence(w.diary, w.today).stretches if each.ongoing)
    return [Stretches(each.side, "length", between(each.window)) for each in ongoing]


@reads("stretches")
def this_stretch(w: Wording) -> list[Query]:
    """ "When did this one start?"."""
    if begun := _ongoing(w):
        return begun
    if Evidence(w.diary, w.today).lately.state != "usual" or not (leading := leading_metrics(w)):
        return [Lately()]
    return [Change(leading[0].id, between(Window.ending(w.today, _HALF_YEAR)))]


@reads("stretches")
def against_then(w: Wording) -> list[Query]:
    """ "Is this worse than September?" is of the hard stretch that September stands for."""
    then = w.windows[0]
    for stretch in _hard_stretches(w):
        shared = min(stretch.window.end, then.end) - max(stretch.window.start, then.start)
        if not stretch.ongoing and shared.days >= min(then.days * _STANDS_FOR, _NEAR_DAYS):
            return [Stretches(ask="against_now", among=between(then))]
    return compare(w)


@reads("date")
def dating(w: Wording) -> list[Query]:
    """ "When did I start therapy?"."""
    return [When(w.event or anchor(w))]


@reads("notes")
def helped(w: Wording) -> list[Query]:
    """ "Has Tash helped before?" is best answered in their own words."""
    evidence = Evidence(w.diary, w.today)
    tried = [Notes(which="urges"), Notes(which="helped")]
    if w.topic:
        tried = [Notes(replace(w.topic, against_noted=False), "helped")]
    for told in tried:
        if getattr(evaluate(told, evidence), "notes", None):
            return [told]
    return compare(w) if w.topic else [Advice(_metric_ids(w)[0])]


@reads("comparison")
def factor(w: Wording) -> list[Query]:
    """ "Tell me more about the first one", of a list of triggers: the latest time that it held."""
    asked, evidence = w.memory.asked.queries[0], Evidence(w.diary, w.today)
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


def _stretch_meant(w: Wording) -> Window | None:
    """ "The 2017 one" is that year's longest stretch on the side last spoken of."""
    years = [int(t.text) for p in w.parts for t in p.tokens if t.text.isdigit()]
    side = "good" if _was_good(w) else "hard"
    every = (s.window for s in Evidence(w.diary, w.today).stretches if s.side == side)
    named = (window for window in every if window.end.year in years)
    meant = max(named, key=lambda window: window.days, default=None if years else w.memory.stretch)
    return meant if meant and meant.end < shifted(w.today, -_NEAR_DAYS) else None


def _occasion_meant(w: Wording) -> Last:
    """ "What led up to that binge?" is of the latest."""
    named = (item.term.condition for item in w.find("state") if item.term)
    if (days := next(named, None)) is None:
        raise UnreadError()
    return Last(days)


@reads("around", "around")
def describe(w: Wording) -> list[Query]:
    leads, follows = w.says("lead_up"), w.says("aftermath")
    near = w.says("vicinity")
    before, after = _NEAR_DAYS * (leads or near), _NEAR_DAYS * (follows or near)
    if w.says("after_a_stretch") and (ended := _stretch_meant(w)):
        return [Overview(among=between(Window.starting(shifted(ended.end, 1), _AFTERMATH_DAYS)))]
    if w.says("before_it_turned") and (lead_up := _lead_up_to_stretch(w)):
        return lead_up
    if w.event or w.says("order/extreme !window&one_day"):
        bare = [part for item in w.find("of_the_occasion") for part in item.parts]
        return [Describe(Around(w.event or anchor(replace(w, parts=bare)), before, after))]
    remembered = anchor_of(w.memory) if w.says("points_back") else None
    if not (window := next(iter(w.windows), None) or remembered):
        return [Describe(Around(_occasion_meant(w), before, after))]
    start, end = window.start, window.end
    if w.says("window&UP&leading_up"):
        start = end
    elif w.says("window&starts.earlier"):
        start = end = shifted(end, 1)
    elif w.says("window&starts.onwards&~SINCE"):
        end = start
    elif whole := w.windows[1:] and period(w):
        return [Describe(whole)]
    if start < end:
        return [Describe(Between(start, end))]
    return [Describe(Between(shifted(start, -before), max(end, min(shifted(end, after), w.today))))]


@reads("notes")
def people(w: Wording) -> list[Query]:
    return [Notes(both(period(w)), "people")]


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
    if w.says("unknown !topic") and w.touched:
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
