"""Good news, and what to take to an appointment."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import (
    Appointment,
    Compare,
    Fact,
    Factors,
    Lately,
    Overview,
    Strengths,
)
from recovered.analysis.query.company import Agenda, Good
from recovered.analysis.query.compare import Gap
from recovered.analysis.query.days import Between
from recovered.analysis.query.recent import moved
from recovered.analysis.strengths import CameThrough, EasedLately, Improved, Noted, Strength
from recovered.diary import Topic
from recovered.diary.window import shifted
from recovered.language.write.answers.factors import factor_days
from recovered.language.write.answers.gaps import say_gap
from recovered.language.write.answers.lately import describe_now, say_move
from recovered.language.write.answers.notes import quotable_notes
from recovered.language.write.answers.overview import describe_period
from recovered.language.write.findings import say_finding
from recovered.language.write.sentence import Phrase, Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_STRENGTHS = 3
_DAYS_COMPARED = 28
_HALVED_FROM = 5


def say_strength(it: Fact[Any], turn: Turn) -> Sentence | None:
    match it.found:
        case EasedLately(shift):
            return say_move(it.part(lambda eased: moved(eased.shift, it.evidence)), shift.metric.id)
        case Improved():
            change = it.part(lambda improved: improved.change)
            return say_finding(change).opened_by(phrase("company.good.improved", given(-1)))
        case CameThrough(stretch):
            if not turn.is_new("came_through"):
                return None
            turn.remember(stretch=stretch.window)
        case Noted(kind=kind):
            # The same note twice in one conversation would ring hollow.
            fit = quotable_notes(it, lambda noted: noted.notes)
            note = next((n for n in fit if turn.is_new(f"{kind} {n.found.day}")), None)
            return say(f"company.good.{kind}", note, variant=turn.seed) if note else None
    return say(f"company.good.{it.found.kind}", it)


def good_things(it: Fact[Good], turn: Turn, *kinds: str) -> Iterator[Sentence]:
    strengths: list[Fact[Strength]] = it.each(lambda found: found.strengths)
    if kinds:
        strengths = [each for kind in kinds for each in strengths if each.found.kind == kind]
    return filter(None, (say_strength(each, turn) for each in strengths))


def _then_and_now(turn: Turn) -> Sentence | None:
    """The diary's first weeks beside its latest, where eating or mood has plainly eased."""
    span, evidence = turn.evidence.diary.span, turn.evidence
    if span is None or span.days < 3 * _DAYS_COMPARED or not turn.is_new("then and now"):
        return None
    first = Between(span.start, shifted(span.start, _DAYS_COMPARED - 1))
    latest = Between(shifted(span.end, 1 - _DAYS_COMPARED), span.end)
    metrics = (series.metric for series in evidence.outcomes if not series.metric.sensitive)
    told = [m for m in metrics if is_behaviour(m) or m.topic is Topic.MOOD]
    for metric in sorted(told, key=lambda each: not is_behaviour(each)):
        compared = turn.ask(Compare(metric.id, latest, first))
        if compared and _has_eased(gap := compared.part(lambda found: found.gap)):
            sides = (phrase(f"company.{side}") for side in ("latest_weeks", "first_weeks"))
            return say_gap(gap, metric.id, next(sides), next(sides), Phrase())
    return None


def _has_eased(it: Fact[Gap]) -> bool:
    gap = it.found
    halved = gap.metric.is_binary and gap.b.yeses >= _HALVED_FROM and 2 * gap.a.mean <= gap.b.mean
    return bool(gap.metric.is_improvement(gap.size) and (gap.is_clear or halved))


@answer.register
def strengths(query: Strengths, it: Fact[Good], turn: Turn) -> None:
    turn.title("company.good_title")
    now = turn.ask(Lately())
    if now and now.found.is_hard and not (turn.question.feeling or turn.question.fear):
        turn.comfort("company.even_now")
    progress = [] if now and now.found.is_hard else [_then_and_now(turn)]
    turn.add(*islice(chain(filter(None, progress), good_things(it, turn)), _MOST_STRENGTHS))


def _pattern_to_bring(turn: Turn) -> Sentence | None:
    outcomes = (series.metric for series in turn.evidence.outcomes if series.values.any())
    behaviour = next((m for m in outcomes if is_behaviour(m) and not m.sensitive), None)
    explained = turn.ask(Factors(behaviour.id if behaviour else None))
    if explained is None or explained.found.value != "linked":
        return None
    factor = explained.part(lambda found: found.factors[0])
    key = "pattern_after" if factor.found.lag_days else "pattern"
    return say(
        f"company.appointment.{key}",
        factor.part(lambda f: f.link.metrics[1]),
        days=factor_days(factor),
    )


@answer.register
def appointment(query: Appointment, it: Fact[Agenda], turn: Turn) -> None:
    turn.title("company.appointment.title")
    turn.say("company.appointment.opening")
    turn.remember(topic=None)
    if not query.among and (now := turn.ask(Lately())):
        describe_now(now, turn)
        if now.found.is_hard and now.found.came_through and not turn.evidence.diary.notes:
            turn.say("company.appointment.before", now)
    elif period := turn.ask(Overview(among=query.among)):
        describe_period(period, turn)
    turn.add(_pattern_to_bring(turn))
    if not turn.memory.topic and (topics := it.each(lambda agenda: agenda.topics[:2])):
        about = joined(phrase("company.appointment.topic", topic) for topic in topics)
        turn.say("company.appointment.topics", topics=about)
    if good := turn.ask(Strengths()):
        wins = good.each(lambda found: (s for s in found.strengths if isinstance(s, Noted)))
        latest = (win for win in wins if win.found.notes[0].day in it.found.window)
        for win in islice(latest, 1):
            note = next(quotable_notes(win, lambda noted: noted.notes[:1]), None)
            turn.add(say("company.appointment.win", note) if note else None)
