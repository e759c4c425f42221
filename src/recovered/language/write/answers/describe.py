"""What was going on in some days."""

from datetime import date
from functools import partial

from recovered.analysis.hardness import behaviour_days, is_behaviour
from recovered.analysis.query import Count, Describe, Fact, Factors, Stretches
from recovered.analysis.query.days import Around, Between, Last, Occasion, Peak, Where
from recovered.analysis.query.describe import Described
from recovered.analysis.reports import is_sour, reports
from recovered.analysis.topics import is_pleasant, listed_topics, may_weigh
from recovered.analysis.unusual import Difference
from recovered.diary import Metric, Note, Topic
from recovered.diary.catalogue import MEALS
from recovered.diary.window import shifted
from recovered.language.write.answers.events import say_source
from recovered.language.write.answers.notes import quotations
from recovered.language.write.answers.overview import (
    against_other_days,
    picture,
    say_stretch,
    than_usual,
)
from recovered.language.write.days import clause, scope, split_tests
from recovered.language.write.sentence import Phrase, given, joined, phrase
from recovered.language.write.turn import Turn, answer

_MOST_TOLD = 3
_MOST_QUOTED = 2
_FEW_DAYS = 4
_LISTED_WITHIN = 14
_MONTH_DAYS = 31


def _difference(it: Fact[Difference], days: int) -> Phrase:
    found = it.found
    if found.kind == "topic":
        what = phrase("describe.topic", it)
    elif found.direction == "up" and (found.metric.is_binary or is_behaviour(found.metric)):
        what = phrase("describe.did", it)
    elif found.metric.is_binary:
        return phrase("describe.rarer", it)
    elif days <= _FEW_DAYS and found.days:
        what = than_usual(it)
    else:
        return phrase("describe.mean", it)
    if days == 1:
        return what
    count = it.part(lambda difference: len(difference.days))
    return what + phrase(
        "describe.on_days" if found.days[1:] else "describe.on_day", it, count=count
    )


def _opening(query: Describe, it: Fact[Described], turn: Turn) -> None:
    """Names the day that the others are counted from."""
    if not isinstance(around := query.among, Around):
        return
    anchor, day = around.anchor, it.part(lambda _: around.anchor.day_in(turn.evidence))
    turn.remember(day=day.found)
    if isinstance(anchor, Occasion):
        say_source(anchor, turn)
    elif isinstance(anchor, Peak):
        metric = given(turn.evidence.diary.series[anchor.metric].metric)
        turn.say("describe.peak", day, metric=metric, end=given(anchor.end))
    else:
        tests, times = split_tests(anchor.days)
        what, when = clause(tests, turn.evidence), scope(times, turn.evidence)
        turn.say(f"describe.{anchor.type}", day, what=what, when=when)


def _untold_lapses(query: Describe, told: set[Metric], turn: Turn) -> None:
    """Two binges may be no more than usual, and still be what is asked about."""
    for metric in turn.evidence.diary.metrics:
        if is_behaviour(metric) and metric.is_binary and not (metric.sensitive or metric in told):
            days = turn.ask(Count(Where(metric.id, "above", 0), query.among))
            dates = days.each(lambda found: found.days) if days else []
            if 0 < len(dates) <= _MOST_TOLD:
                named = joined(phrase("counts.date", day) for day in dates)
                turn.say("describe.also_did", given(metric), dates=named)


def _lapse_days(found: Described) -> set[date]:
    days = behaviour_days(found.survey.evidence.outcomes).by_date
    return {day for day, lapsed in days.items() if lapsed}


def _may_have_weighed(note: Note) -> bool:
    topics = listed_topics(note.text)
    is_light = "happy" in reports(note) or (topics and all(map(is_pleasant, topics)))
    return not is_light and bool(topics or is_sour(note.text) or reports(note))


def _is_lead_up(found: Described, turn: Turn) -> bool:
    """Whoever asks about such days is looking for what went wrong."""
    begins = shifted(found.window.end, 1)
    starts = (each.window.start for each in turn.evidence.stretches if each.side == "hard")
    return found.window.days > 1 and begins in starts


def _worth_quoting(found: Described, *, of_a_lapse_told: bool, is_lead_up: bool) -> list[Note]:
    """Some days are asked about for the sake of the last of them, or of a lapse among them."""
    # What was eaten says nothing of what was going on.
    notes = [n for n in found.telling_notes if n.about != MEALS.id or reports(n) or is_sour(n.text)]
    if found.window.days <= _LISTED_WITHIN:
        lapses = _lapse_days(found)
        notes.sort(key=lambda note: note.day not in lapses)
        is_before_a_lapse = lapses and 1 < found.window.days <= _FEW_DAYS
        if is_before_a_lapse or is_lead_up:  # No joy is part of what led there.
            notes = [note for note in notes if _may_have_weighed(note)]
    if of_a_lapse_told:  # They know how it ended, and need not read their shame again.
        return sorted(notes, key=lambda note: "lapse" in reports(note))
    last = [note for note in notes if note.day == found.window.end]
    return [*last[: found.window.days <= _FEW_DAYS], *notes]


def _what_came_next(it: Fact[Described], turn: Turn) -> None:
    """Days that lead up to a hard stretch end with how it began."""
    day = shifted(it.found.window.end, 1)
    begun = turn.ask(Stretches(among=Between(day, day)))
    if not (begun and begun.found.chosen and begun.found.chosen.window.start == day):
        return
    turn.say("describe.then_began", begun.part(lambda found: found.chosen))
    turn.remember(stretch=begun.found.chosen.window)
    if first := turn.ask(Describe(Between(day, shifted(day, 1)))):
        turn.add(*quotations(first, lambda described: described.telling_notes, 1))


def _worth_telling(
    it: Fact[Described], anchored_by: tuple[str, ...], turn: Turn
) -> list[Fact[Difference]]:
    differences = it.each(lambda described: described.differences)
    # The day that was asked about has been named already.
    differences = [
        d for d in differences if d.found.metric.id not in anchored_by or d.found.days[1:]
    ]
    if turn.earlier.shared == "lapse":  # They know, and asked what led there.
        differences = [d for d in differences if not is_behaviour(d.found.metric)]
        differences = [d for d in differences if d.found.harder is not False]
    if _is_lead_up(it.found, turn):
        topics = [d for d in differences if d.found.kind == "topic"]
        idle = [d for d in topics if not may_weigh(d.found.metric.label)]
        differences = [d for d in differences if d not in idle and d.found.harder is not False]
    # A topic of one day is plain from the note itself.
    differences = [d for d in differences if d.found.kind != "topic" or d.found.days[1:]]
    # Over a few days the question is what led there, so the circumstances come before any tally.
    few = it.found.window.days <= _FEW_DAYS
    first = sorted(
        differences,
        key=lambda d: (
            (d.found.metric.topic is Topic.EATING and d.found.kind == "metric") == few,
            d.found.kind == "metric",
            -d.found.size,
        ),
    )
    return [each for each in differences if each in first[:_MOST_TOLD]]


def _the_one_reading(it: Fact[Described], turn: Turn) -> None:
    """Where a day has only a mood, "lower than usual" does not say which."""
    if it.found.window.days == 1 and not turn.evidence.outcomes[1:]:
        turn.add(picture(it.part(lambda described: described.survey)))


@answer.register
def describe(query: Describe, it: Fact[Described], turn: Turn) -> None:
    found, anchor = it.found, getattr(query.among, "anchor", None)
    _opening(query, it, turn)
    anchored_by = anchor.metric_ids if anchor else ()
    told, few = _worth_telling(it, anchored_by, turn), found.window.days <= _FEW_DAYS
    if found.stretch and found.window.days > _FEW_DAYS:
        say_stretch(it, turn)
    if told:
        what = joined(_difference(each, found.window.days) for each in told)
        dated = found.stretch and found.stretch.window == found.window
        each_dated = few and found.window.days > 1 and all(len(d.found.days) == 1 for d in told)
        form = "_then" if dated else "_each" if each_dated else ""
        turn.say(f"describe.stood_out{form}", it, what=what)
        _the_one_reading(it, turn)
    elif found.survey.pictured and found.window.days > _MONTH_DAYS:
        turn.add(picture(it.part(lambda described: described.survey)))
        against_other_days(found.survey.pictured[0].metric, it, turn)
    elif found.survey.n and not (found.notes and _lapse_days(found)):
        turn.say("describe.ordinary", it)
        if not found.notes or found.window.days == 1:
            turn.add(picture(it.part(lambda described: described.survey)))
    was_told = turn.earlier.shared == "lapse"
    if found.window.days <= _LISTED_WITHIN and not (anchored_by or was_told):
        _untold_lapses(query, {each.found.metric for each in told}, turn)
    telling = partial(_worth_quoting, of_a_lapse_told=was_told, is_lead_up=_is_lead_up(found, turn))
    quoted = quotations(it, telling, _MOST_QUOTED)
    turn.add(*quoted)
    if found.notes and not quoted and found.window.days == 1:
        turn.say("notes.left_out")
    is_bare = turn.question.asks_why or (found.window.days > 1 and not turn.evidence.outcomes[1:])
    if is_bare and not turn.evidence.diary.notes:
        turn.say("describe.cannot_say_why")
    if not found.notes and found.window.days <= _FEW_DAYS and turn.evidence.diary.notes:
        turn.say("describe.no_notes")
    _what_came_next(it, turn)
    if found.stretch and found.stretch.side == "hard" and not found.stretch.ongoing:
        days = found.stretch.window
        turn.remember(stretch=days)
        turn.offer_ending(days, "describe.offer_ending")
    if isinstance(anchor, Last) and anchored_by and told:
        turn.offer(Factors(anchored_by[0]), "describe.offer_pattern")
