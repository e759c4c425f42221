"""Questions about hard and good stretches."""

from dataclasses import replace
from datetime import date
from typing import Any

from recovered.analysis.query import (
    Change,
    Compare,
    Describe,
    Lately,
    Notes,
    Query,
    Recent,
    Strengths,
    Stretches,
    When,
    evaluate,
)
from recovered.analysis.query.days import (
    EVERY_DAY,
    Anchor,
    Around,
    Between,
    Felt,
    Shifted,
)
from recovered.diary import Window
from recovered.diary.window import shifted
from recovered.language.read.around import (
    LEAD_UP_DAYS,
    MONTH_DAYS,
    NEAR_DAYS,
    days_before,
    describe,
    hard_stretches,
    lead_up_to_stretch,
    was_good,
)
from recovered.language.read.builders import reads
from recovered.language.read.effects import (
    compare,
    now_against,
    subjects_of,
)
from recovered.language.read.figures import anchor, leading_metrics
from recovered.language.read.follow_ups import stretch_ask
from recovered.language.read.scope import event_sides, period
from recovered.language.read.wording import UnreadError, Wording

_HALF_YEAR, _JUST_OVER = 183, 8
_EVENT_DAYS = 17
_OF_ONE_OVER = ("ending", "against_now")
_OF_THEM_ALL = ("typical", "hope", "deepest")
_STANDS_FOR, _FAR_LONGER = 0.2, 6


def _two_stretches(w: Wording) -> list[Query]:
    """ "Was that one worse than the one in May?": how long each was, and the two side by side."""
    periods = w.windows[:2] if w.says("degree/versus/OR/AS") else []
    if periods and not periods[1:] and w.memory.stretch and w.says("WAS+THAT/IT"):
        periods.insert(0, w.memory.stretch)
    asked = (Stretches("hard", "deepest", Between.of(each)) for each in periods)
    found = (getattr(evaluate(each, w.evidence), "chosen", None) for each in asked)
    days = list(dict.fromkeys(Between.of(each.window) for each in found if each))
    if not (days[1:] and (leading := leading_metrics(w))):
        return [Stretches()] if w.says("two_windows patch degree/versus/OR") else []
    lengths = (Stretches("hard", "length", each) for each in days)
    return [*lengths, Compare(leading[0].id, days[0], days[1])]


def _day_of(event: Anchor, w: Wording) -> date | None:
    return getattr(evaluate(When(event), w.evidence), "day", None)


def _dates_meant(w: Wording, ask: str) -> Between | None:
    """Those given, those of the event, or those of the stretch just spoken of."""
    if w.memory.stretch and w.says("window&single&SINCE !two_windows"):  # "Anything like it since?"
        return Between(min(shifted(w.memory.stretch.end, 1), w.today), w.today)
    if w.says("EVER window&single&BEFORE"):
        return None
    # "That time" cannot be the present, even if the last answer was of it.
    is_pointed = ask in _OF_ONE_OVER and w.says("window&THAT/THEN") and w.today in w.windows[0]
    is_pointed = is_pointed or (
        w.says("window&single&AFTER !two_windows") and bool(w.memory.stretch)
    )
    if w.says("window&~of_now !when_they_come") and ask != "hope" and not is_pointed:
        return period(w)
    if w.event:  # "After the breakup" is the stretch that came with it.
        day = _day_of(w.event, w)
        if day is None:
            raise UnreadError(*w.find("event"))
        return Between.of(Window.starting(day, MONTH_DAYS))
    if w.memory.stretch and ask not in _OF_THEM_ALL and w.says("that_stretch"):
        is_over = w.memory.stretch not in (s.window for s in hard_stretches(w) if s.ongoing)
        return Between.of(w.memory.stretch) if is_over or ask not in _OF_ONE_OVER else None
    asked = next(iter(w.memory.asked.queries), None)
    return asked.among if isinstance(asked, Stretches) and w.says("that_stretch") else None


def _is_of_a_good_one(w: Wording, among: Between | None) -> bool:
    evidence = w.evidence
    if w.says("after_a_high"):
        return True
    if w.memory.stretch and w.says("window&single&SINCE !good_time/hard_time"):
        return was_good(w)
    if w.says("LIKE+THIS !good_time/hard_time"):
        return evidence.is_in_a_good_stretch or evidence.lately.state == "easier"
    if w.says("good_stretch") or (w.says("THIS/THAT/IT !hard_time/recovering") and was_good(w)):
        return True
    days = among.period(evidence) if among and not w.says("hard_time") else None
    within = (s for s in evidence.stretches if days and s.window.overlaps(days))
    most = max(within, key=lambda s: s.window.cut_to(days or s.window).days, default=None)
    return most is not None and most.side == "good" and not w.says("degree/versus/recovering")


def _as_another_kind(w: Wording) -> list[Query]:
    if w.says("is.stretches-lead_up window&~of_now WHY !BEFORE"):
        return describe(w)
    if w.says("is.stretches-lead_up window&BEFORE&WEEK/DAYS"):
        return [Describe(Between.of(w.windows[0]))]
    if w.says("is.stretches-lead_up window&starts.earlier"):
        days = Window.ending(shifted(w.windows[0].end, 1), LEAD_UP_DAYS + 1)
        return lead_up_to_stretch(w) or [Describe(Between.of(days))]
    if w.says("months !patch&~TIME !when_they_come"):  # "Winter is my worst time."
        return compare(w)
    if w.says("ANY+good_time+days_noun"):  # One day will do.
        return [Strengths("happy", period(w)) if w.windows else Strengths()]
    if w.says("lag.after&DAY hard_time/level.bad !window"):  # "Do I bounce back the day after?"
        low = Felt("hard")
        return [Compare(w.metric(w.implied()).id, Shifted(low, 1), low)]
    if w.says("score extreme"):  # "Is that the worst it's been?"
        named = [part for item in w.find("score/extreme") for part in item.parts]
        return [When(anchor(replace(w, parts=named)))]
    if w.says("event.earlier signs_of_it") and w.event:
        day = _day_of(w.event, w)
        before = day and Between(shifted(day, -LEAD_UP_DAYS), shifted(day, -1))
        return [Describe(before or Around(w.event, LEAD_UP_DAYS))]
    if w.says("binary&eating degree !extreme"):  # "Have I been sick more this time?"
        return [Recent(of) for of in subjects_of(w, w.find("binary&eating"))]
    return now_against(w, event_sides(w)[0]) if w.says("event.earlier") else _two_stretches(w)


@reads("stretches")
def stretches(w: Wording) -> list[Query]:
    if other := _as_another_kind(w):
        return other
    ask: Any = stretch_ask(w)
    among, evidence = _dates_meant(w, ask), w.evidence
    in_a_good_one = evidence.is_in_a_good_stretch
    is_good = in_a_good_one and w.says("LAST") if ask == "hope" else _is_of_a_good_one(w, among)
    query = Stretches("good" if is_good else "hard", ask, among)
    found = getattr(evaluate(query, evidence), "stretches", ())
    if among and not (found or w.event or w.says("window&~THEN&~THAT&~IT")):
        among, query = None, replace(query, among=None)  # They were only the dates last spoken of.
        found = getattr(evaluate(query, evidence), "stretches", ())
    if ask == "all" and w.says("asks_when_it_began !plural&patch") and found and found[-1].ongoing:
        return _ongoing(w)
    if among and not found and w.says("is.stretches-lead_up"):
        return [Describe(among)]
    asks_what_helped = ask == "ending" and not (is_good or w.says("asks_when_it_ended"))
    if asks_what_helped and all(each.ongoing for each in found):
        # A hard time too slight to stand out may still have notes of what helped.
        days = among and w.says("window") and Between(among.start, shifted(among.end, MONTH_DAYS))
        told = Notes(days or EVERY_DAY, "helped")
        if getattr(evaluate(told, evidence), "notes", None):
            return [told]
    meant = [each for each in found if not (each.ongoing and w.says("order.last"))]
    if meant and w.says("is.stretches-lead_up/saw_it_coming !why_it_lifted/how_low"):
        return [days_before(meant[-1])]
    return [query]


def _ongoing(w: Wording) -> list[Query]:
    ongoing = (each for each in w.evidence.stretches if each.ongoing)
    return [Stretches(each.side, "length", Between.of(each.window)) for each in ongoing]


@reads("stretches")
def this_stretch(w: Wording) -> list[Query]:
    """ "When did this one start?"."""
    if begun := _ongoing(w):
        return begun
    latest = w.evidence.stretches[-1:]
    if recent := [each for each in latest if (w.today - each.window.end).days < _JUST_OVER]:
        return [Stretches(each.side, "length", Between.of(each.window)) for each in recent]
    if w.evidence.lately.state != "usual" or not (leading := leading_metrics(w)):
        return [Lately()]
    months = Window.ending(w.today, _HALF_YEAR)
    is_within = w.diary.span and w.diary.span.start < months.start
    return [Change(leading[0].id, Between.of(months) if is_within else None)]


@reads("stretches")
def against_then(w: Wording) -> list[Query]:
    """ "Is this worse than September?" is of the hard stretch that September stands for."""
    then = w.windows[0]
    for stretch in hard_stretches(w):
        shared = min(stretch.window.end, then.end) - max(stretch.window.start, then.start)
        if then.days * _FAR_LONGER < stretch.window.days and stretch.window.overlaps(then):
            return now_against(w, Between.of(then))  # One winter does not stand for two years.
        if not stretch.ongoing and shared.days >= min(then.days * _STANDS_FOR, NEAR_DAYS):
            return [Stretches(ask="against_now", among=Between.of(then))]
    return [Stretches(ask="against_now", among=Between.of(then))] if w.says("AGAIN") else compare(w)


@reads("stretches")
def of_that_length(w: Wording) -> list[Query]:
    """ "When was the 207 day one?"."""
    length = w.find("number")[0].parts[0].number
    every = w.evidence.stretches
    fitting = (each for each in every if each.window.days == length)
    return [Stretches(each.side, "length", Between.of(each.window)) for each in fitting]


@reads("comparison")
def as_it_was(w: Wording) -> list[Query]:
    """ "Is my mood as good as it was in 2023?", "how is my sleep against during the breakup?"."""
    if w.event:
        return now_against(w, Around(w.event, 0, _EVENT_DAYS))
    then = w.windows[0]
    if w.says("window&starts.earlier"):  # The year before it, and not every year before it.
        then = Window(max(then.start, shifted(then.end, -2 * _HALF_YEAR)), then.end)
    return now_against(w, Between.of(then))
