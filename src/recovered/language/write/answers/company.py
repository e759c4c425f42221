"""Good news, and what to take to an appointment."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import (
    Appointment,
    Compare,
    Count,
    Fact,
    Factors,
    Lately,
    Measure,
    Overview,
    Strengths,
    Stretches,
)
from recovered.analysis.query.company import Agenda, Good
from recovered.analysis.query.days import Between, Where
from recovered.analysis.query.recent import Now, moved
from recovered.analysis.reports import is_risky, is_sour, reports
from recovered.analysis.strengths import CameThrough, EasedLately, Improved, Noted, Strength
from recovered.analysis.stretches import Stretch
from recovered.analysis.topics import is_pleasant, listed_topics
from recovered.diary import MetricKind, Note, Topic, Window
from recovered.diary.window import shifted
from recovered.language.write import facts
from recovered.language.write.answers.factors import factor_days
from recovered.language.write.answers.falls import a_lasting_fall, months_of_it
from recovered.language.write.answers.gaps import has_eased, say_gap
from recovered.language.write.answers.lately import describe_now, say_state, say_topic
from recovered.language.write.answers.moves import say_move, say_move_within
from recovered.language.write.answers.notes import excerpt, quotable_notes
from recovered.language.write.answers.overview import describe_period
from recovered.language.write.days import scope
from recovered.language.write.findings import say_finding
from recovered.language.write.sentence import Phrase, Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_STRENGTHS = 3
_WEEK, _DAYS_COMPARED = 7, 28
_SEASON, _YEAR = 91, 365
_YEARS_AGO = 3 * _YEAR
_MOST_QUOTED = 2
_WORTH_MENTIONING = (
    "hard_day-stopping_care",
    "urge-going_without",
    "lapse-restricted",
    "hard_day-unwell",
    "hard_day-weary",
)
_BESIDE_PROGRESS = ("came_through", "urge_ridden", "happy", "good_days", "checking_in")


def say_strength(it: Fact[Any], turn: Turn) -> Sentence | None:
    match it.found:
        case EasedLately(shift):
            return say_move(it.part(lambda eased: moved(eased.shift, it.evidence)), shift.metric.id)
        case Improved():
            change = it.part(lambda improved: improved.change)
            return say_finding(change).opened_by(phrase("company.good.improved", given(-1)))
        case CameThrough(stretch):
            if not turn.is_new("came_through"):
                is_clear = (
                    turn.question.kind == "strengths" and not it.evidence.is_in_a_hard_stretch
                )
                is_again = is_clear and turn.is_new("came_through again")
                return say("company.good.came_through_again") if is_again else None
            turn.remember(stretch=stretch.window)
        case Noted(kind=kind):
            today = it.evidence.today
            fit = quotable_notes(it, lambda noted: (n for n in noted.notes if n.day < today))
            note = next((each for each in fit if turn.is_fresh(each.found)), None)
            told = note and note.part(lambda whole: excerpt(whole, lambda n: kind in reports(n)))
            return say(f"company.good.{kind}", told, variant=turn.seed) if told else None
    return say(f"company.good.{it.found.kind}", it)


def good_things(it: Fact[Good], turn: Turn, *kinds: str) -> Iterator[Sentence]:
    strengths: list[Fact[Strength]] = it.each(lambda found: found.strengths)
    if kinds:
        strengths = [each for kind in kinds for each in strengths if each.found.kind == kind]
    return filter(None, (say_strength(each, turn) for each in strengths))


def then_and_now(
    turn: Turn, since: date = date.min, hard: Window | None = None
) -> Iterator[Sentence]:
    """The first weeks beside the latest, or those before `hard`, where things have eased."""
    span, evidence = turn.evidence.diary.span, turn.evidence
    span = Window(span.start, max(span.start, shifted(hard.start, -1))) if span and hard else span
    lately = phrase("company.before_this" if hard else "company.latest_weeks")
    start = max(span.start, since) if span else since
    is_long_ago = span and since == date.min and span.days > _YEARS_AGO
    if span is None or is_long_ago or (span.end - start).days < 2 * _DAYS_COMPARED:
        return
    first = Between(start, shifted(start, _DAYS_COMPARED - 1))
    latest = Between(shifted(span.end, 1 - _DAYS_COMPARED), span.end)
    is_recent_start = start == span.start and span.days < _YEAR
    then = phrase("company.first_weeks") if is_recent_start else scope(first, evidence)
    metrics = (series.metric for series in evidence.outcomes if not series.metric.sensitive)
    told = [m for m in metrics if m.topic in (Topic.EATING, Topic.MOOD)]
    for metric in sorted(told, key=lambda m: (not is_behaviour(m), m.topic is Topic.MOOD)):
        compared = turn.ask(Compare(metric.id, latest, first))
        gap = compared.part(lambda found: found.gap) if compared else None
        if gap and has_eased(gap) and turn.is_new(f"progress {metric.id} {start}"):
            yield say_gap(gap, metric.id, lately, then, Phrase())


def _of_pleasures(notes: Sequence[Note]) -> list[Note]:
    """Latest first. "Choir. Came home humming" has no word for joy, and is a good bit too."""
    light = (n for n in reversed(notes) if not (is_sour(n.text) or is_risky(n.text) or reports(n)))
    return [n for n in light if (topics := listed_topics(n.text)) and all(map(is_pleasant, topics))]


def _of_one_kind(query: Strengths, it: Fact[Good], turn: Turn) -> bool:
    """The urges ridden out, or the happy notes. False if they wrote of none."""
    kind: Any = "urge_ridden" if query.ask == "urges" else "happy"
    days = query.within.period(turn.evidence) if query.within else None
    notes = it.part(lambda found: [n for n in found.noted(kind) if not days or n.day in days])
    if kind == "happy" and days and not notes.found:
        notes = it.part(lambda _: _of_pleasures(turn.evidence.within(days).diary.notes))
    when = scope(query.within, turn.evidence)
    if not notes.found:
        if turn.evidence.diary.notes and not (days and days.days == 1):
            turn.say(f"company.none.{kind}", when=when)
        return False
    if kind == "urge_ridden":
        turn.say("company.urges_ridden", notes.part(len), when=when)
    fresh = (note for note in quotable_notes(notes, iter) if turn.is_fresh(note.found))
    said = [*islice(fresh, _MOST_QUOTED)] or islice(quotable_notes(notes, iter), 1)
    turn.add(*map(facts.say_note, said))
    return bool(turn.body)


@answer.register
def strengths(query: Strengths, it: Fact[Good], turn: Turn) -> None:
    turn.title("company.good_title")
    if query.ask in ("urges", "happy") and _of_one_kind(query, it, turn):
        return
    now = turn.ask(Lately())
    is_hard = bool(now and now.found.is_hard)
    if is_hard and not turn.body:
        turn.comfort("company.even_now")
    since = query.within.start if query.within and query.ask == "progress" else date.min
    if is_hard:  # A slide does not take back the months before it.
        slide = now.found.window if now and query.ask == "progress" else None
        progress = [*islice(then_and_now(turn, since, slide), 1)] if slide else []
    else:
        progress = [*islice(then_and_now(turn, since), 1 + bool(query.ask))]
    # A change that was just shown is not told again in other figures.
    others = good_things(it, turn, *(_BESIDE_PROGRESS if progress else ()))
    turn.add(*progress, *islice(others, _MOST_STRENGTHS - len(progress)))


def _how_often(window: Window, turn: Turn) -> Phrase:
    """A clinician's first question."""
    told = []
    for metric in (s.metric for s in turn.evidence.outcomes if is_behaviour(s.metric)):
        count = turn.ask(Count(Where(metric.id, "above", 0), Between.of(window)))
        if count and count.found.value and metric.is_binary:
            told.append(phrase("company.appointment.did", given(metric), count=count))
    return joined(told)


def _harder_in_figures(now: Fact[Now], turn: Turn) -> bool:
    """Each behaviour's count and the latest score, which a summary for oneself leaves out."""
    window = now.found.window
    if not (window and now.found.lately.is_still_harder and (did := _how_often(window, turn))):
        return False
    say_state(now, turn)
    turn.say("describe.stood_out_then", what=did)
    if scores := now.each(lambda f: [m for m in f.telling if m.metric.kind is MetricKind.SCORE]):
        turn.add(say_move_within(scores[0], now.found))
    else:
        _latest_score(turn)
    say_topic(now, turn)
    return True


def pattern_to_bring(turn: Turn, why: str = "appointment") -> Sentence | None:
    outcomes = (series.metric for series in turn.evidence.outcomes if series.values.any())
    behaviour = next((m for m in outcomes if is_behaviour(m) and not m.sensitive), None)
    explained = turn.ask(Factors(behaviour.id if behaviour else None))
    if explained is None or explained.found.value != "linked":
        return None
    # What they can name in their own life is of more use than "days of low mood".
    named = explained.each(
        lambda found: [f for f in found.factors if f.metric is None and f.tier == "finding"]
    )
    factor, *others = named or explained.each(lambda found: found.factors[:1])
    key = "pattern_after" if factor.found.lag_days else "pattern"
    alike = [each for each in others if each.found.lag_days == factor.found.lag_days]
    days = joined(map(factor_days, [factor, *alike[:1]]), "or")
    return say(f"company.{why}.{key}", factor.part(lambda f: f.link.metrics[1]), days=days)


def _earlier_stretches(told: Stretch | None, turn: Turn) -> None:
    if (every := turn.ask(Stretches())) is None:
        return
    finished = every.part(lambda found: [each for each in found.finished if each != told])
    if finished.found:
        form = "before_many" if finished.found[1:] else "before"
        turn.say(f"company.appointment.{form}", finished, count=finished.part(len))


def _latest_score(turn: Turn) -> None:
    scores = (each for each in turn.evidence.diary.metrics if each.kind is MetricKind.SCORE)
    for metric in islice(scores, 1):
        if latest := turn.ask(Measure(metric.id, "latest")):
            turn.say("company.appointment.score", latest)


def _present_low(turn: Turn) -> Window | None:
    return next((e.window for e in turn.evidence.stretches if e.ongoing and e.side == "hard"), None)


def _how_things_are(now: Fact[Now], it: Fact[Agenda], turn: Turn) -> None:
    is_settled = now.found.value == "usual" and not (now.found.is_hard or now.found.slipping)
    has_lapsed = _how_often(Window.ending(turn.evidence.today, _WEEK), turn)
    if is_settled and not has_lapsed and (progress := next(then_and_now(turn), None)):
        say_state(now, turn)
        turn.add(progress)
    elif now.found.value != "harder" and (did := _how_often(it.found.window, turn)):
        if now.found.value == "easier" and now.found.n >= _WEEK:
            say_state(now, turn)
        turn.say("company.appointment.how_often", it, what=did)
        for move in now.each(lambda found: [m for m in found.slipping if m.just_before][:1]):
            turn.say("company.appointment.more_lately", move)
        _latest_score(turn)
    elif not _harder_in_figures(now, turn):
        describe_now(now, turn)
    if (low := _present_low(turn)) and low.days > _SEASON:
        turn.add(a_lasting_fall(low.days - 1, turn))
    elif is_settled:
        turn.add(months_of_it(turn))
    if not turn.evidence.diary.notes:
        _earlier_stretches(now.found.came_through if now.found.turned else None, turn)


@answer.register
def appointment(query: Appointment, it: Fact[Agenda], turn: Turn) -> None:
    turn.title("company.appointment.title")
    turn.is_new("appointment")
    is_nervous = "hard_day" in (turn.question.feeling, turn.earlier.shared)
    turn.say("company.appointment.how_to_begin" if is_nervous else "company.appointment.opening")
    now = turn.ask(Lately())
    days = query.among.period(turn.evidence) if query.among else None
    is_of_now = days and days.days <= _DAYS_COMPARED and turn.evidence.today in days
    did = _how_often(days, turn) if days and is_of_now else None
    is_in_it = (
        days and (low := _present_low(turn)) and low.days > _DAYS_COMPARED and low.overlaps(days)
    )
    if now and did:  # A clinician is given the days that were asked for.
        turn.say("company.appointment.how_often", it, what=did)
        say_state(now, turn)
        say_topic(now, turn)
    elif now and (days is None or (is_of_now and now.found.lately.is_still_harder) or is_in_it):
        _how_things_are(now, it, turn)
    elif period := turn.ask(Overview(among=query.among)):
        describe_period(period, turn)
    turn.add(pattern_to_bring(turn))
    for situation in _WORTH_MENTIONING:
        if f"told.holds.{situation}" in turn.memory.said:
            turn.say(f"company.appointment.{situation}")
    if any(key.startswith("counsel.mania") for key in turn.memory.said):
        turn.say("company.appointment.too_high")
    if good := turn.ask(Strengths()):
        wins = good.each(lambda found: (s for s in found.strengths if s.kind == "urge_ridden"))
        latest = (win for win in wins if win.found.notes[0].day in it.found.window)
        for win in islice(latest, 1):
            note = next(quotable_notes(win, lambda noted: noted.notes[:1]), None)
            turn.add(say("company.appointment.win", note) if note else None)
