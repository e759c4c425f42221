"""Acts whose answer lays one query out in a way of its own, such as month by month."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from recovered.analysis import stats
from recovered.analysis.query import Count, DaysSince, Fact, Lately, Query, Stretches, When
from recovered.analysis.query.days import Around, Between, Last, Occasion, both
from recovered.diary import Window
from recovered.diary.phrases import MONTHS
from recovered.diary.window import calendar_periods, shifted
from recovered.language.write.answers.company import then_and_now
from recovered.language.write.answers.lately import close_now, in_longer_stretch, say_state
from recovered.language.write.answers.overview import describe_period, over_the_years
from recovered.language.write.days import clause, scope
from recovered.language.write.sentence import Phrase, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_MONTHS, _MOST_WORDS = 12, 5
_MONTHLY_WITHIN = 2 * 365
_STORY_DAYS = 4 * stats.MIN_DAYS


def _each(query: Any, periods: dict[str, Window], turn: Turn) -> list[Phrase]:
    key = f"layouts.one_{'counted' if isinstance(query, Count) else 'averaged'}"
    facts = {n: turn.ask(replace(query, among=both(query.among, p))) for n, p in periods.items()}
    return [phrase(key, fact, name=given(name)) for name, fact in facts.items() if fact]


def _listed(query: Any, it: Fact[Any], opening: Phrase, each: list[Phrase], turn: Turn) -> None:
    if not each[1:]:
        answer(query, it, turn)
    elif isinstance(query, Count):
        what = clause(query.what, turn.evidence)
        turn.say("layouts.counted", opening=opening, what=what, each=joined(each))
    else:
        metric = it.part(lambda found: found.metric)
        turn.say("layouts.averaged", metric, opening=opening, each=joined(each))


def _monthly(query: Any, it: Fact[Any], turn: Turn) -> None:
    """Too many months are told year by year."""
    evidence = turn.evidence
    span = evidence.within(it.period).diary.span or Window(evidence.today, evidence.today)
    if span.days > _MONTHLY_WITHIN:
        years = {str(each.start.year): each for each in calendar_periods("year", span)}
        _listed(query, it, phrase("layouts.by_year"), _each(query, years, turn), turn)
        turn.say("layouts.name_a_year")
        return
    latest = calendar_periods("month", span)[-_MOST_MONTHS:]
    when = scope(Between(max(latest[0].start, span.start), span.end), evidence)
    months = {MONTHS[each.start.month - 1]: each for each in latest}
    _listed(query, it, phrase("layouts.by_month", when=when), _each(query, months, turn), turn)


def _breakdown(query: Any, it: Fact[Any], turn: Turn) -> None:
    counts = it.each(lambda tally: list(tally.counts.items())[:_MOST_WORDS])
    total = it.part(lambda tally: sum(tally.counts.values()))
    words = joined(phrase("layouts.share", each) for each in counts)
    turn.say("layouts.shares", total=total, words=words, when=scope(query.among, turn.evidence))


def _time_before(query: Any, it: Fact[Any], turn: Turn) -> None:
    answer(query, it, turn)
    day = it.found.day
    earlier = both(query.anchor.days, Window(date.min, shifted(day, -1)))
    if before := turn.ask(When(Last(earlier))):
        turn.say("layouts.time_before", before, gap=before.part(lambda f: (day - f.day).days))
    else:
        turn.say("layouts.no_time_before")


def _since(query: Query, it: Fact[Any], turn: Turn) -> None:
    answer(query, it, turn)
    if isinstance(query, When) and not turn.evidence.is_old:
        ago = turn.ask(DaysSince(Around(query.anchor)))
        if ago and ago.found.value:
            turn.notes.append(say("figures.when.ago", ago))


def _meals(query: Any, it: Fact[Any], turn: Turn) -> None:
    when = scope(query.among, turn.evidence)
    each = ((meal, turn.ask(Count(meal, query.among))) for meal in query.what.parts)
    missed = [(meal, fact) for meal, fact in each if fact and fact.found.value]
    missed.sort(key=lambda pair: -pair[1].found.value)
    named = [phrase("layouts.meal_missed", fact, meal=given(meal.meal)) for meal, fact in missed]
    turn.say(f"layouts.meals{'' if named else '_kept'}", it, when=when, missed=joined(named))
    turn.note_once("layouts.meals_not_a_score")


def _a_lot(query: Query, it: Fact[Any], turn: Turn) -> None:
    turn.say("layouts.a_lot")
    answer(query, it, turn)
    if query.metric_ids and turn.evidence.diary.series[query.metric_ids[0]].metric.is_binary:
        turn.note_once("layouts.enough_for_help")


def _journey(query: Any, it: Fact[Any], turn: Turn) -> None:
    evidence, now = turn.evidence, turn.ask(Lately())
    turn.title("layouts.title")
    if evidence.diary.day_count < _STORY_DAYS or now is None or isinstance(query.among, Between):
        describe_period(it, turn)
        return
    turn.say("layouts.began", it.part(lambda found: found.evidence.diary))
    turn.add(next(then_and_now(turn), None))
    over_the_years(turn)
    if therapy := turn.ask(When(Occasion("therapy"))):
        turn.say("layouts.therapy", therapy)
    if (every := turn.ask(Stretches())) and every.found.finished:
        longest = every.part(lambda found: max(found.finished, key=lambda s: s.window.days))
        count = every.part(lambda found: len(found.finished))
        turn.say(
            f"layouts.{'stretches' if count.found > 1 else 'one_stretch'}", longest, count=count
        )
        turn.remember(stretch=longest.found.window)
        turn.is_new("came_through")
    say_state(now, turn)
    in_longer_stretch(now.found.window, turn)
    close_now(now, turn)


LAYOUTS: dict[str, Callable[[Query, Fact[Any], Turn], None]] = {
    "monthly": _monthly,
    "breakdown": _breakdown,
    "last-but_one": _time_before,
    "since": _since,
    "meals": _meals,
    "assure-a_lot": _a_lot,
    "journey": _journey,
}
