"""Acts that ask how a time went, of stretches, or of what was written."""

from dataclasses import replace
from typing import Any

from recovered.analysis.query import (
    Appointment,
    Compare,
    Describe,
    Lately,
    Measure,
    Notes,
    Overview,
    Query,
    Strengths,
    Stretches,
)
from recovered.analysis.query.days import (
    Around,
    Between,
    Days,
    Last,
    Logged,
    Since,
    both,
)
from recovered.diary.window import shifted
from recovered.language.read.acts.asking import (
    A_MONTH,
    Asking,
    answers,
)
from recovered.language.read.acts.contrasts import across
from recovered.language.read.acts.figures import average
from recovered.language.read.acts.periods import lately_in
from recovered.language.read.around import LEAD_UP_DAYS, NEAR_DAYS, days_before, hard_stretches
from recovered.language.read.message import as_written
from recovered.language.read.signs import signs_of
from recovered.language.read.stretches import this_stretch

_HALF_A_YEAR = 183


@answers("now-since")
def _since_when(a: Asking) -> list[Query]:
    return this_stretch(a.w)


@answers("journey")
def _journey(a: Asking) -> list[Query]:
    among = a.frame.among
    is_short = among and among.period(a.evidence).days <= A_MONTH and not a.is_lately
    return [Overview(among=among) if among and is_short else Overview()]


@answers("period")
def _period(a: Asking) -> list[Query]:
    among = a.frame.among
    if a.frame.of and (a.frame.of.sort != "mood" or a.frame.given):
        return average(a)
    if among is None or a.is_lately:
        return across(a) if a.frame.event else [Lately()] if among else [Overview()]
    if among.start == among.end:
        return [Measure(a.mood.id, "mean", among) if a.frame.of else Describe(among)]
    return [Overview(among=among)]


@answers("happened")
def _happened(a: Asking) -> list[Query]:
    if among := a.frame.among:
        window = among.period(a.evidence)
        met = [each.window for each in hard_stretches(a.w) if each.window.overlaps(window)]
        is_of_a_low = window.days > _HALF_A_YEAR and met and a.side != "good"
        worst = max(met, key=lambda each: each.cut_to(window).days) if is_of_a_low else None
        return [Describe(Between.of(worst) if worst else among)]
    return [Describe(Around(a.frame.event or Last(a.days), 0, NEAR_DAYS * bool(a.frame.event)))]


@answers("lead_up")
def _lead_up(a: Asking) -> list[Query]:
    among = a.frame.among
    if among and among.start == among.end:
        return [Describe(Between(shifted(among.start, -NEAR_DAYS), among.end))]
    window = among and among.period(a.evidence)
    if met := [each for each in hard_stretches(a.w) if window and each.window.overlaps(window)]:
        return [days_before(max(met, key=lambda each: each.window.days))]
    if start := among.start if among else a.day_of(a.frame.event):
        return [Describe(Between(shifted(start, -LEAD_UP_DAYS), shifted(start, -1)))]
    latest: list[Query] = [days_before(each) for each in hard_stretches(a.w)[-1:]]
    return [Describe(Around(Last(a.days), NEAR_DAYS))] if a.frame.of or not latest else latest


def _side(a: Asking) -> Any:
    """ "A run like this" is of the sort just spoken of, or that they are in."""
    if signs_of(a.message.clauses.asked).says("LIKE+THIS/IT/THAT !hard_time/good_time"):
        before = getattr(a.message.memory.looked_at, "side", None)
        last = next((getattr(each, "side", None) for each in a.message.memory.asked.queries), None)
        return last or before or ("good" if a.evidence.is_in_a_good_stretch else "hard")
    return "good" if a.side == "good" else "hard"


@answers("stretch-list", "stretch-most", "stretch-length", "stretch-typical", "stretch-ending")
def _stretches(a: Asking) -> list[Query]:
    ask: Any = {"list": "all", "most": "deepest"}.get(a.detail, a.detail)
    says = signs_of(a.message.clauses.asked).says
    ask = "longest" if ask == "deepest" and says("LONGEST") else ask
    is_of_all = a.detail == "typical" or a.is_lately or says("EVER !window")
    among = None if is_of_all else a.frame.among
    query, window = Stretches(_side(a), ask, among), among and among.period(a.evidence)
    met = [each for each in a.evidence.stretches if window and each.window.overlaps(window)]
    if ask in ("length", "ending") and met:  # It is of whichever sort those dates hold.
        longest = max(met, key=lambda each: each.window.cut_to(window or each.window).days)
        query = replace(query, side=longest.side)
    elif ask == "ending":
        query = replace(query, side="hard")
    is_unended = ask == "ending" and all(each.ongoing for each in hard_stretches(a.w))
    return helped(a) if is_unended and a.evidence.diary.notes else [query]


@answers("stretch-against")
def _against(a: Asking) -> list[Query]:
    then = a.frame.against or a.frame.among
    return [Stretches(ask="against_now", among=None if then == lately_in(a.evidence) else then)]


@answers("stretch-two")
def _two_stretches(a: Asking) -> list[Query]:
    first, second = a.frame.among, a.frame.against
    if not (first and second) or first == second:
        return [Stretches()]
    lengths = (Stretches("hard", "length", each) for each in (first, second))
    return [*lengths, Compare(a.leading[0].id, first, second)]


@answers("stretch-hope")
def _hope(a: Asking) -> list[Query]:
    return [Stretches("good" if a.evidence.is_in_a_good_stretch else "hard", "hope")]


@answers("notes-about", "notes-then", "notes-topics")
def _notes(a: Asking) -> list[Query]:
    frame = a.frame
    when: Days | None = frame.among
    if frame.event and not when:
        day = a.day_of(frame.event)  # As a date, it is one reading with any other of that day.
        is_of_a_topic = a.detail == "about" and frame.of
        when = (
            Since(frame.event)
            if is_of_a_topic
            else Between(day, day)
            if day
            else Around(frame.event)
        )
    days = [each.days for each in (frame.of, frame.given) if each and each.days != Logged()]
    if a.detail != "topics" and not (days or when):
        return nearest_notes(a)
    return [Notes(both(*days, when))]


@answers("notes-find")
def nearest_notes(a: Asking) -> list[Query]:
    return [Notes(like=as_written(a.message.clauses.asked, a.message.text))]


@answers("notes-helped")
def helped(a: Asking) -> list[Query]:
    asked = a.message.memory.asked
    was_of_urges = any(getattr(query, "ask", None) == "urges" for query in asked.queries)
    was_of_urges |= asked.shared == "urge" or asked.situation == "win-urge"
    of_urges = was_of_urges or "urge" in a.message.text.lower()
    return [Notes(which="urges" if of_urges else "helped")]


@answers("notes-people")
def _people(_: Asking) -> list[Query]:
    return [Notes(which="people")]


@answers("notes-urges", "notes-happy", "good")
def _good(a: Asking) -> list[Query]:
    return [Strengths(a.detail, a.frame.among) if a.detail else Strengths()]


@answers("appointment")
def _appointment(a: Asking) -> list[Query]:
    among = a.frame.among
    return [Appointment(None if a.is_lately or (among and among.start == among.end) else among)]
