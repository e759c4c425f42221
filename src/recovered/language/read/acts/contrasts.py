"""Acts that set some days against others."""

from dataclasses import replace

from recovered.analysis.query import (
    Change,
    Compare,
    Factors,
    Lately,
    Link,
    Query,
    Recent,
    Strengths,
)
from recovered.analysis.query.days import (
    About,
    Before,
    Between,
    Days,
    Months,
    Not,
    Occasion,
    Since,
    both,
)
from recovered.diary import Topic, Window
from recovered.diary.window import shifted
from recovered.language.lexicon.calendar import period_before
from recovered.language.read.acts.asking import (
    A_MONTH,
    A_SPELL,
    A_YEAR,
    FOUR_WEEKS,
    Asking,
    answers,
    is_welcome,
)
from recovered.language.read.acts.fidelity import A_SEASON
from recovered.language.read.acts.periods import lately_in
from recovered.language.read.around import hard_stretches
from recovered.language.read.effects import other_days, then_and_now
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import UnreadError


@answers("now")
def how_now(a: Asking) -> list[Query]:
    is_general = a.frame.of is None or a.frame.of.sort == "mood"
    return [Lately() if is_general or not a.measured else Recent(a.measured)]


@answers("now-why")
def _why_now(a: Asking) -> list[Query]:
    is_tested = a.frame.given and not a.evidence.lately.is_still_harder
    return effect(a) if is_tested else [Lately()]


@answers("now-old_self")
def _old_self(a: Asking) -> list[Query]:
    spells = [each.window for each in hard_stretches(a.w) if each.window.days >= A_SPELL]
    while spells[1:] and (spells[-1].start - spells[-2].end).days < 2 * FOUR_WEEKS:
        spells.pop()  # The weeks between two were not their old self.
    span = a.evidence.diary.span
    if not (spells and span and (spells[-1].start - span.start).days >= FOUR_WEEKS):
        return [Lately()]
    length = A_YEAR if span.days > 2 * A_YEAR else 2 * FOUR_WEEKS
    earliest = shifted(spells[-2].end, 1) if spells[1:] else span.start
    before = Window.ending(shifted(spells[-1].start, -1), length).cut_to(Window(earliest, span.end))
    return [Compare(of, lately_in(a.evidence), Between.of(before)) for of in a.each_measured()]


@answers("progress")
def progress(a: Asking) -> list[Query]:
    if a.measured is None:
        return [Strengths("progress")]
    return [replace(q, of=a.measured) for q in then_and_now(a.w)[:1] if isinstance(q, Compare)]


@answers("compare")
def _compare(a: Asking) -> list[Query]:
    now, first, second = lately_in(a.evidence), a.frame.among, a.frame.against
    if first is None and second is None:
        raise UnreadError()
    first = first or now
    other: Days = second or Not(first)
    if other == first:
        other = Between.of(period_before(first.period(a.evidence)))
    is_just_before = isinstance(other, Between) and shifted(other.end, 1) == first.start
    if is_just_before and A_SEASON.search(a.message.text) and "before" in a.message.text:
        other = Between(shifted(first.start, -A_YEAR), shifted(first.end, -A_YEAR))
    if isinstance(other, Between) and other.start < first.start <= other.end <= first.end:
        other = Between(other.start, shifted(first.start, -1))
    elif isinstance(other, Between) and first == now and first.start <= other.end < first.end:
        first = Between(shifted(other.end, 1), first.end)
    given = a.frame.given.days if a.frame.given else None
    among = both(None if isinstance(given, Months | About) else given)
    return [Compare(of, first, other, among) for of in a.each_measured()]


@answers("change")
def _change(a: Asking) -> list[Query]:
    among, span = a.frame.among, a.evidence.diary.span
    if a.is_lately or not span:
        return how_now(a)
    if a.frame.event and not among:
        return across(a)
    if among is None:
        return [Change(a.measured or a.mood.id)] if span.days > A_YEAR else progress(a)
    window = among.period(a.evidence)
    if window.days <= A_MONTH and window.start > span.start:
        return [Compare(of, among, Between.of(period_before(window))) for of in a.each_measured()]
    return [Change(a.measured or a.mood.id, among)]


@answers("across")
def across(a: Asking) -> list[Query]:
    event = a.frame.event or (a.frame.among and Occasion("then", a.frame.among.start))
    if not event:
        raise UnreadError()
    return [Compare(of, Since(event), Before(event)) for of in a.each_measured(3)]


@answers("effect")
def effect(a: Asking) -> list[Query]:
    given, among = a.frame.given, a.frame.among
    if a.is_lately or signs_of(a.message.parts).says("of_the_present"):
        # A fortnight holds too few days, but the spell that they are in may not.
        spells = (e.window for e in a.evidence.stretches if e.ongoing and e.window.days > A_MONTH)
        weeks = Window.ending(a.evidence.today, 2 * FOUR_WEEKS)
        is_of_the_week = given and given.sort in ("weekdays", "part_of_day")
        among = next(map(Between.of, spells), Between.of(weeks) if is_of_the_week else None)
    if not (given and given.days) or given.sort == "symptom":
        raise UnreadError()
    outcome = (a.metric or a.mood).id
    if given.metric and given.metric != outcome and (a.metric or not a.frame.of):
        return [Link(given.metric, outcome, among=among)]
    days = replace(given.days, against_noted=True) if isinstance(given.days, About) else given.days
    is_of_mood = given.sort in ("weekdays", "months", "part_of_day") or is_welcome(given, a)
    measured = a.each_measured(1 if given.sort == "missed" else 2)
    measured = [a.mood.id] if is_of_mood and not a.frame.of else measured
    return [Compare(of, days, other_days(a.w, days), both(among)) for of in measured]


@answers("triggers", "lifts")
def _factors(a: Asking) -> list[Query]:
    is_good = a.frame.act == "lifts"
    if a.metric is None or (a.metric.topic is Topic.MOOD and is_good):
        return [Factors(side="good" if is_good else "hard")]
    is_high = is_good == (a.metric.better == "higher")
    return [Factors(a.metric.id, "highest" if is_high else "lowest")]
