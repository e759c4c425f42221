"""What is said when there is no answer: why not, and what would work."""

import re
from typing import Any

from recovered.analysis.evidence.finding import TooLittleData, Withheld
from recovered.analysis.query import (
    Appointment,
    Change,
    Count,
    Fact,
    Lately,
    Measure,
    Notes,
    Overview,
    Query,
    Rank,
    Strengths,
    Stretches,
    Unanswered,
)
from recovered.analysis.query.days import EVERY_DAY, About, Between, DaySet, Occasion, Where, both
from recovered.diary import MetricKind, Window
from recovered.language.write.answers.counts import count
from recovered.language.write.answers.effects import say_scores
from recovered.language.write.answers.lately import close_now, say_state
from recovered.language.write.answers.notes import say_note_count
from recovered.language.write.answers.overview import describe_period
from recovered.language.write.days import clause, echoed, known_scope, scope, split_tests
from recovered.language.write.findings import linked_name
from recovered.language.write.sentence import Phrase, given, joined, phrase
from recovered.language.write.subjects import names, subject
from recovered.language.write.suggestions import suggestions
from recovered.language.write.turn import Turn

_HOPES = re.compile(r"\b(recover|(get|be|feel) (better|well|ok\w*|normal|free)|beat this)\b", re.I)
_MOST_LISTED = 6
_MOST_OFFERED = 2


def _suggest(turn: Turn) -> None:
    offered = suggestions(turn.evidence)[:_MOST_OFFERED]
    if offered:
        quoted = (phrase("unanswered.quoted", given(each.text)) for each in offered)
        turn.say("unanswered.could_ask", questions=joined(quoted, "or"))


def _in_notes_instead(name: str, turn: Turn) -> None:
    """What is not tracked may be written about."""
    written = turn.ask(Notes(About((name,))))
    if not (written and written.found.notes):
        not_tracked(echoed(name), turn)
        return
    if turn.question.kind != "date":
        turn.say("unanswered.not_tracked", name=echoed(name))
        turn.open_with("unanswered.but")
    say_note_count(About((name,)), written, turn)


def not_read(turn: Turn) -> None:
    question, evidence = turn.question, turn.evidence
    turn.title(f"unanswered.title.{'courtesy' if question.courtesy else 'unread'}")
    if question.courtesy:
        turn.say(f"unanswered.{question.courtesy}")
        if question.courtesy == "greeting":
            turn.offer(Lately())
        elif question.courtesy == "about_app":
            _say_tracked(turn)
            _suggest(turn)
    elif question.untracked:
        _in_notes_instead(question.untracked.name, turn)
    elif question.choices:
        worded = {subject(query, evidence).text: query for query in reversed(question.choices)}
        offers = tuple(query for query in question.choices if query in worded.values())
        choices = [subject(query, evidence) for query in offers]
        turn.say("unanswered.choices", choices=joined(choices, "or"))
        turn.remember(offers=offers, offered_as=tuple(each.text for each in choices))
    else:
        # One everyday word, said back, tells nobody what to ask instead.
        part = echoed(question.unread) if question.unread and " " in question.unread else Phrase()
        turn.say("unanswered.unread" if part else "unanswered.not_understood", part=part)
        _suggest(turn)


def after_refusal(kind: str | None, turn: Turn) -> None:
    """A refusal names what can be done instead, so "yes please" has to work."""
    instead = Appointment() if kind in ("medication", "diagnosis") else Lately()
    turn.remember(offers=(instead,))
    hope = next((q for q in turn.question.queries if isinstance(q, Stretches)), None)
    past = turn.ask(hope) if kind == "prediction" and hope and hope.ask == "hope" else None
    if past and past.found.finished and past.found.finished[-1].side == "hard":
        ended = past.part(lambda found: len(found.finished))
        latest = past.part(lambda found: found.finished[-1])
        turn.say(f"stretches.lifted.{'many' if ended.found > 1 else 'one'}", latest, count=ended)
    elif kind == "prediction" and _HOPES.search(turn.message):
        turn.say("unanswered.people_recover")
        turn.offer(Strengths(), "told.offer.good")
    elif kind == "prediction" and (now := turn.ask(Lately())):
        turn.say("unanswered.now_instead")
        say_state(now, turn)
        close_now(now, turn)
    turn.title("unanswered.title.refusal")


def not_tracked(name: Phrase, turn: Turn) -> None:
    turn.say("unanswered.not_tracked", name=name)
    _say_tracked(turn)


def _say_tracked(turn: Turn) -> None:
    tracked = [metric for metric in turn.evidence.diary.metrics if not metric.sensitive]
    if labels := [phrase("unanswered.label", given(metric)) for metric in tracked[:_MOST_LISTED]]:
        turn.say("unanswered.tracked", labels=joined(labels, "or"))


def _nearest(query: Query, it: Fact[Unanswered], turn: Turn) -> None:
    """Where there is something to look at instead."""
    diary, window = turn.evidence.diary, it.period
    ids = query.metric_ids
    days = diary.series[ids[0]].dates if ids else list(diary.check_ins)
    if days and window and not any(day in window for day in days):
        earlier = [day for day in days if day < window.start]
        day = given(earlier[-1] if earlier else days[0], turn.evidence)
        turn.say("unanswered.last_before" if earlier else "unanswered.first_after", day)


def _no_data(query: Query, it: Fact[Unanswered], turn: Turn) -> None:
    why: Any = it.found.why
    evidence = turn.evidence
    if it.found.n and isinstance(it.found.why, DaySet):
        tests, times = split_tests(why)
        turn.say("unanswered.never", what=clause(tests, evidence), when=scope(times, evidence))
        return
    among = why or getattr(query, "among", None) or EVERY_DAY
    if among.by_check_in and not _has_times(turn):
        turn.say("unanswered.no_times")
        return
    key = "nothing_for" if query.metric_ids else "nothing"
    turn.say(
        f"unanswered.{key}", what=names(query, evidence, most=1), when=known_scope(among, evidence)
    )
    _nearest(query, it, turn)


def _has_times(turn: Turn) -> bool:
    return any(e.time for series in turn.evidence.diary.series.values() for e in series.readings)


def _what_there_is(query: Query, window: Window | None, turn: Turn) -> None:
    ids, series = query.metric_ids, turn.evidence.diary.series
    if any(series[key].metric.sensitive for key in ids):
        return
    metric = ids[0] if len(ids) == 1 else None
    if fact := turn.ask(Overview(metric, Between.of(window) if window else None)):
        describe_period(fact, turn)


def _how_rare(query: Query, turn: Turn) -> Fact[Any] | None:
    metrics = [turn.evidence.diary.series[key].metric for key in query.metric_ids]
    is_counted = len(metrics) == 1 and metrics[0].is_binary
    return (
        turn.ask(Count(Where(metrics[0].id, "equals", 1), name_days=True)) if is_counted else None
    )


def _too_little(query: Query, lack: Fact[TooLittleData], turn: Turn) -> None:
    reason, window = lack.found.reason, lack.period
    if isinstance(query, Change) and isinstance(query.of, str) and lack.found.days > 1:
        metric = turn.evidence.diary.series[query.of].metric
        if metric.kind is MetricKind.SCORE and reason == "few_days":
            say_scores(metric, query, turn)
            turn.say("unanswered.few_scores")
            return
    if query.kind in ("lately", "trend", "relationship", "stretches") and reason != "no_dates":
        _what_there_is(query, window, turn)
    if isinstance(query, Rank) and reason == "few_days":
        timeless = query.by == "part_of_day" and not _has_times(turn)
        turn.say("unanswered.no_times" if timeless else f"unanswered.too_few.{query.by}")
    elif isinstance(query, Measure) and reason == "few_days":
        turn.say("unanswered.one_value")
    elif reason == "few_days":
        turn.say("unanswered.few_days", lack, when=scope(both(window), turn.evidence))
        if window is None or turn.evidence.today in window:  # The past cannot grow.
            turn.say("unanswered.more_days", lack.part(lambda each: each.needed - each.days))
    elif reason == "no_variation" and (rare := _how_rare(query, turn)):
        count(rare.query, rare, turn)  # type: ignore[arg-type]
        turn.say("unanswered.too_rare")
    elif reason != "no_sides":
        turn.say(f"unanswered.{reason}")


def unanswered(query: Query, it: Fact[Unanswered], turn: Turn) -> None:
    status, why = it.found.status, it.found.why
    if isinstance(why, TooLittleData):
        _too_little(query, it.part(lambda found: found.why), turn)  # type: ignore[arg-type,return-value]
    elif isinstance(why, Withheld):
        # The same words whether the lean was strong or mere noise, so that they give nothing away.
        turn.say("unanswered.withheld", what=joined(map(linked_name, why.metrics)))
    elif isinstance(why, Occasion):
        turn.say("unanswered.undated", what=echoed(why.words))
        turn.remember(awaits_date=True)
    elif status == "declined":
        turn.say("unanswered.no_meal_runs")
    elif status == "not_tracked":
        not_tracked(phrase("days.that"), turn)
    else:
        _no_data(query, it, turn)
