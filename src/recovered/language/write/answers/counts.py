"""Answers about the days that pass a test: how many, how long ago, and how many in a row."""

from dataclasses import replace
from datetime import date

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import Count, DaysSince, Fact, Result, Run
from recovered.analysis.query.count import Counted
from recovered.analysis.query.days import Logged, Missed, Not, Where, both
from recovered.analysis.query.run import Ran
from recovered.language.write import facts
from recovered.language.write.answers.notes import say_note_count
from recovered.language.write.days import clause, scope
from recovered.language.write.sentence import Phrase, joined, phrase
from recovered.language.write.turn import Turn, answer

_MOST_DATES = 6
_FEW_DATES = 3
_RAW_DAYS = 7
_MANY_MORE = 1.5
_BY_SHARE = ((1, "yes"), (0.6, "mostly"), (0.25, "sometimes"), (0, "not often"))


def _how_often(found: Counted, supposed: str | None) -> str | bool:
    count, total = len(found.days), found.sample.n
    if not count or supposed == "so":
        return bool(count)
    if supposed == "always":
        return count == total or "not always"
    return next(word for share, word in _BY_SHARE if count >= share * total)


def _form(query: Count, it: Fact[Counted]) -> str:
    found = it.found
    if it.period and it.period.days == 1:
        return "that_day_times" if found.value > 1 else "that_day"
    if query.what == Not(Logged()):
        return "gaps" if found.value else "no_gaps"
    if not found.value and isinstance(query.what, Missed | Not):
        return "never"
    form = "days" if found.value == len(found.days) else "times"
    return f"{form}_alone" if query.what == Logged() else form


def _in_single_check_ins(query: Count, found: Counted, turn: Turn) -> None:
    """A day's average can hide a stressful morning behind a calm evening."""
    singly = turn.ask(replace(query, unit="times", per=None))
    if singly and len(singly.found.days) > _MANY_MORE * (found.value + 1):
        turn.say("counts.singly", singly.part(lambda counted: len(counted.days)))


def _no_blame(query: Count, last: date, turn: Turn) -> None:
    """A bare tally of lapses is cold in a hard week."""
    what, evidence = query.what, turn.evidence
    if not (isinstance(what, Where) and what.meets(1) and not what.meets(0)):
        return
    is_recent = not evidence.is_old and (evidence.today - last).days < _RAW_DAYS
    if is_recent and is_behaviour(evidence.diary.series[what.metric].metric):
        turn.note_once("counts.no_blame")


def _in_all(turn: Turn) -> Phrase:
    """After an answer about one period, a count of everything has to say so."""
    return phrase("counts.in_all") if turn.memory.period else Phrase()


@answer.register
def count(query: Count, it: Fact[Counted], turn: Turn) -> None:
    found, evidence = it.found, turn.evidence
    turn.verdict(it, lambda counted: _how_often(counted, turn.question.supposes))
    if query.unit == "notes":
        say_note_count(both(query.what, query.among), it, turn)
        return
    form, days = _form(query, it), it.part(lambda counted: len(counted.days))
    turn.say(
        f"counts.{form}",
        it,
        what=clause(query.what, evidence, negated=form == "that_day" and not found.value),
        days=days,
        share=facts.share(days, it.part(lambda counted: counted.sample)),
        when=scope(query.among, evidence, after_days=form != "that_day") or _in_all(turn),
        rate=phrase(f"counts.rate.{query.per}", it) if found.rate else Phrase(),
    )
    if found.days:
        turn.remember(day=found.days[-1])
        _no_blame(query, found.days[-1], turn)
    if query.unit == "days" and isinstance(query.what, Where):
        _in_single_check_ins(query, found, turn)
    is_few = query.what == Not(Logged()) or isinstance(query.what, Missed)
    if (
        (query.name_days or (is_few and 1 < len(found.days) <= _FEW_DATES))
        and found.days
        and evidence.diary.dated
    ):
        named = (phrase("counts.date", day) for day in it.each(lambda r: r.days[-_MOST_DATES:]))
        key = "latest_dates" if found.days[_MOST_DATES:] else "dates"
        turn.say(f"counts.{key}", dates=joined(named))


@answer.register
def days_since(query: DaysSince, it: Fact[Result], turn: Turn) -> None:
    form = "same_day" if not it.found.value else "to_the_end" if turn.evidence.is_old else "ago"
    turn.say(f"counts.since.{form}", it, what=clause(query.what, turn.evidence))
    turn.remember(day=it.found.days[0])


@answer.register
def run(query: Run, it: Fact[Ran], turn: Turn) -> None:
    evidence, length = turn.evidence, it.found.value
    form = ("current" if query.current else "longest") + ("" if length else "_none")
    dates = phrase("counts.run.dates", it) if length and evidence.diary.dated else Phrase()
    what, when = clause(query.what, evidence), scope(query.among, evidence)
    if length:
        turn.remember(period=it.found.span)
    bridged = it.found.bridged
    is_gappy = evidence.diary.has_days and query.what not in (Logged(), Not(Logged()))
    is_longer = bool(is_gappy and length and bridged and bridged.days > length)
    best = bridged if is_longer else it.found.span if length else None
    goes_on = best and not (query.current or evidence.is_old) and best.end == evidence.today
    if goes_on and is_longer:  # A day's missed check-in must not bury the run that they are in.
        turn.say("counts.run.bridged_now", it, what=what, when=when)
        turn.say("counts.run.unbridged", it, dates=dates)
        return
    turn.say(f"counts.run.{form}", it, what=what, when=when, dates=dates)
    if is_longer:
        turn.say("counts.run.bridged", it)
    if goes_on:
        turn.say("counts.run.still_going")
