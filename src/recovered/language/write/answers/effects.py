"""Answers that say whether a link or a change is more than chance."""

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.query import Change, Fact, Lately, Link, Measure, Rank, Recent
from recovered.analysis.query.change import Changed
from recovered.analysis.query.compare import Gap
from recovered.analysis.query.days import EVERY_DAY
from recovered.analysis.query.link import Linked
from recovered.analysis.query.measure import Statistic
from recovered.analysis.query.recent import Moved
from recovered.diary import Metric, MetricKind, Topic
from recovered.language.write.answers.gaps import gap_verdict, say_doubt, say_gap
from recovered.language.write.answers.moves import is_harder_now, say_move
from recovered.language.write.days import scope
from recovered.language.write.findings import (
    headline,
    leaning,
    linked_name,
    say_finding,
    say_unclear,
)
from recovered.language.write.sentence import Phrase, Sentence, given, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_CHANGES = 2
_ENDS: tuple[Statistic, ...] = ("first", "latest")
_LONG_AGO_DAYS = 3 * 365


def _sign(finding: Finding) -> int:
    return 1 if finding.direction in ("up", "positive") else -1


def _link_verdict(query: Link, link: Finding, turn: Turn) -> bool | None:
    """Never a no, which could not stand before "they do go together"."""
    runs_backwards = link.lag_days and link.metrics[0].id != query.of
    return None if runs_backwards else turn.agrees(link.metrics[1], _sign(link)) or None


@answer.register
def link(query: Link, it: Fact[Linked], turn: Turn) -> None:
    finding, when = it.part(lambda found: found.link), scope(query.among, turn.evidence)
    if it.found.value != "linked":
        turn.add(say_unclear(finding, when), say_finding(finding) if finding.found.tier else None)
        return
    turn.verdict(finding, lambda found: _link_verdict(query, found, turn))
    first, second = (
        linked_name(turn.evidence.diary.series[k].metric) for k in (query.of, query.to)
    )
    is_reversed = finding.found.lag_days and finding.found.metrics[0].id != query.of
    form = "other_way_round" if is_reversed and turn.question.supposes else "together"
    turn.say(f"effects.{form}", first=first, second=second, when=when)
    turn.add(say_finding(finding))
    turn.headline = turn.headline or headline(finding)
    if it.found.was_hint:
        turn.say("effects.was_hint")
    turn.note_once(f"effects.{'cannot_show_why' if turn.question.asks_why else 'not_a_cause'}")


def _turn_of_late(finding: Finding, turn: Turn) -> Fact[Moved] | None:
    """An old improvement is no comfort to someone whose latest days have gone the other way."""
    recent = turn.ask(Recent(finding.metrics[0].id))
    told = finding.direction if finding.tier == "finding" else "stable"
    if recent and recent.found.move.shift.direction not in ("stable", told):
        return recent.part(lambda found: found.move)
    return None


def _in_its_period(finding: Fact[Finding], query: Change) -> Sentence:
    """Its "since" and "before" reach only as far as the period asked about."""
    span = finding.evidence.diary.span
    if query.among is None or (
        span and query.among.start <= span.start <= span.end <= query.among.end
    ):
        return say_finding(finding)
    within = phrase("effects.within", when=scope(query.among, finding.evidence))
    return say_finding(finding).opened_by(within)


def _over_the_years(change: Finding, turn: Turn) -> Sentence | None:
    """One step, years ago, is a poor account of a long diary with its dips and recoveries."""
    if change.since is None or (turn.evidence.today - change.since).days < _LONG_AGO_DAYS:
        return None
    ranked = turn.ask(Rank(change.metrics[0].id, "year"))
    if ranked is None or change.metrics[0].is_binary:
        return None
    years = ranked.each(lambda found: found.places)
    by_time = sorted(years, key=lambda year: year.found.name)
    if {by_time[0], by_time[-1]} == {years[0], years[-1]}:
        return None
    ends = {"top": years[0], "bottom": years[-1], "first": by_time[0], "last": by_time[-1]}
    return say("effects.years", None, variant=0, highest=given(1), lowest=given(-1), **ends)


def _any_change(query: Change, it: Fact[Changed], turn: Turn) -> None:
    """The changes of the kind asked about lead. If there are none, that is said first."""
    changes = it.each(lambda found: found.changes)
    meant = [f for f in changes if turn.agrees(f.found.metrics[0], _sign(f.found)) is not False]
    if not meant:
        way = turn.question.supposes
        key = "no_change_that_way" if way in ("good", "bad") else "no_change"
        turn.say(
            f"effects.{key}",
            given(1 if way == "bad" else -1),
            when=scope(query.among, turn.evidence),
        )
    turn.add(*(_in_its_period(each, query) for each in (meant or changes)[:_MOST_CHANGES]))
    now = None if query.among and turn.evidence.today > query.among.end else turn.ask(Lately())
    if now and is_harder_now(now):
        turn.say("lately.meanwhile", now)
        turn.offer(Lately())


def _in_halves(gap: Fact[Gap], query: Change, turn: Turn) -> None:
    if query.of is not None:
        later = phrase("days.period", gap.part(lambda each: each.a.window))
        earlier = phrase("days.period", gap.part(lambda each: each.b.window))
        turn.add(say_gap(gap, query.of, later, earlier, Phrase()))


def say_scores(metric: Metric, query: Change, turn: Turn) -> None:
    """The first and the latest, which can hide a hard time between them."""
    ends = (turn.ask(Measure(metric.id, end, query.among or EVERY_DAY)) for end in _ENDS)
    first, latest = filter(None, ends)
    turn.say("effects.first_and_latest", first, latest=latest)
    worst: Statistic = "max" if metric.better == "lower" else "min"
    peak = turn.ask(Measure(metric.id, worst, query.among or EVERY_DAY)) if metric.better else None
    if peak and peak.found.value not in (first.found.value, latest.found.value):
        turn.say("effects.in_between", peak)


@answer.register
def change(query: Change, it: Fact[Changed], turn: Turn) -> None:
    found = it.found
    if query.of is None:
        _any_change(query, it, turn)
        return
    gap: Fact[Gap] | None = next(iter(it.each(lambda r: [r.gap] if r.gap else [])), None)
    if gap and not found.changes:
        turn.verdict(gap, lambda each: gap_verdict(each, turn))
        _in_halves(gap, query, turn)
        say_doubt(gap.found, turn)
        return
    finding = it.part(lambda r: r.changes[0])
    metric = finding.found.metrics[0]
    is_past = query.among and turn.evidence.today > query.among.end
    if late := None if is_past else _turn_of_late(finding.found, turn):
        turn.title("lately.title.recent", leaning=leaning(late, metric))
        turn.add(say_move(late, metric.id))
        turn.open_with("effects.longer_run")
    if found.value == "unclear":
        if metric.kind is MetricKind.SCORE and not finding.found.tier:
            say_scores(metric, query, turn)
            turn.say("effects.no_steady_trend")
            return
        turn.add(say_unclear(finding, scope(query.among, turn.evidence)))
        if finding.found.tier:
            turn.add(_in_its_period(finding, query))
        elif gap and not late:
            _in_halves(gap, query, turn)
        return
    if query.among is None and (years := _over_the_years(finding.found, turn)):
        turn.add(years)
        return
    if metric.topic is not Topic.EATING and not late:  # No bare word judges eating.
        turn.verdict(finding, lambda each: turn.agrees(metric, _sign(each)))
    turn.add(_in_its_period(finding, query))
    turn.headline = turn.headline or headline(finding)
    turn.remember(day=found.since)
    if found.was_hint:
        turn.say("effects.was_hint")
