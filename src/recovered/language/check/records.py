"""The highest, the first, the commonest, the longest run. A tie counts."""

from dataclasses import replace
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.analysis.query import Count, DaysSince, Measure, Notes, Rank, Run, When
from recovered.analysis.query.base import End
from recovered.analysis.query.days import (
    Around,
    Days,
    First,
    Last,
    Logged,
    PartOfDay,
    Weekdays,
    both,
)
from recovered.analysis.query.rank import Grouping, Ranked
from recovered.diary.phrases import WEEKDAYS
from recovered.language.check.amounts import (
    commonest,
    figure_claims,
    metric_of,
    plain,
    value_claim,
)
from recovered.language.check.claim import Claim, Readings
from recovered.language.check.clauses import Clause
from recovered.language.check.terms import State, UnreadError

_PLACES = {"first": 0, "second": 1, "last": -1}


def common(clause: Clause, evidence: Evidence) -> Readings:
    yield [commonest(clause, _PLACES[clause.said("common")]), *figure_claims(clause)]


def _group(clause: Clause) -> tuple[Grouping, str, str] | None:
    """What is ranked, the name of the one that is said to lead, and its kind of scope."""
    for scope in clause.among("calendar"):
        if isinstance(scope.days, PartOfDay):
            return "part_of_day", scope.days.part, "calendar"
        if isinstance(scope.days, Weekdays) and len(scope.days.days) == 1:
            return "weekday", WEEKDAYS[scope.days.days[0]], "calendar"
    if (window := clause.window) and window.days > 1:
        if window.start.day == 1 and window.days <= 31 and not clause.has("noun", "weeks"):
            return "month", window.start.isoformat(), "window"
        if window.start.weekday() == 0 and window.days <= 7:
            return "week", window.start.isoformat(), "window"
    return None


def _ranked(clause: Clause, of: str | Days, end: End) -> Readings:
    if not (group := _group(clause)):
        return
    by, name, kind = group
    by_count = not isinstance(of, str) and kind == "window"
    # "Fridays are your hardest day" says that it is more than chance.
    is_general = kind == "calendar" and not (
        clause.is_past or clause.figures or clause.has("statistic")
    )

    def holds(found: Ranked) -> bool | None:
        samples = {place.name: place.sample for place in found.places}
        sizes = {key: s.yeses if by_count else round(s.mean, 9) for key, s in samples.items()}
        if name not in sizes:
            return None
        leads = sizes[name] == (max if end == "highest" else min)(sizes.values())
        return None if leads and is_general and not found.is_clear else leads

    yield [Claim((Rank(of, by, end, clause.without(kind).days),), holds), *figure_claims(clause)]


def _peak(clause: Clause, statistic: Any) -> list[Claim]:
    anywhen = clause.without("window")
    within = anywhen if clause.is_one_day else clause
    claims = [value_claim(figure, within, statistic) for figure in clause.figures]
    claims += [value_claim(None, within, statistic)] if clause.state.test else []
    peak = Measure(metric_of(clause.state).id, statistic, anywhen.days)
    if clause.has("order"):
        edge = replace(peak, statistic="first" if clause.has("order", "first") else "latest")
        claims.append(Claim((peak, edge), lambda best, other: best.value == other.value))
    if (window := clause.window) and (clause.is_one_day or not claims):
        claims.append(Claim((peak,), lambda found: any(day in window for day in found.days)))
    return claims


def extreme(clause: Clause, evidence: Evidence) -> Readings:
    said = clause.said("extreme")
    state = clause.state.as_amount(said not in ("good", "bad") or bool(clause.figures))
    of = state.quantity(counted=any(f.is_count for f in clause.figures) and bool(state.test))
    is_value = isinstance(of, str)
    if not (sign := state.sign(said, of_test=not is_value)):
        raise UnreadError
    clause = clause.about(State(state.mention) if is_value else state)
    if not (is_value and clause.has("noun", "days", "nights")) or clause.among("calendar"):
        yield from _ranked(clause, of, "highest" if sign > 0 else "lowest")
    if not (clause.has("noun", "weeks", "months") or clause.has("statistic")):
        yield _peak(clause, "max" if (sign > 0 if is_value else said == "higher") else "min")


def span(clause: Clause, evidence: Evidence) -> Readings:
    """ "Your diary runs from June 5 to December 1"."""
    if (window := clause.window) is None or clause.state.test != Logged():
        yield from plain(clause, evidence)
        return
    ends = next((scope.ends for scope in clause.scopes if scope.ends), (window, window))
    queries = When(First(Logged())), When(Last(Logged()))
    spans = Claim(queries, lambda first, last: first.day in ends[0] and last.day in ends[1])
    yield [spans, *figure_claims(clause)]


def order(clause: Clause, evidence: Evidence) -> Readings:
    """The first or last day of something, or what was logged on that day."""
    state, window = clause.state, clause.window
    which: Any = clause.said("order")
    edge = First if which == "first" else Last
    if state.wording and not window and not clause.figures:
        queries = Notes(which=which), Notes(state.days)
        yield [Claim(queries, lambda end, said: not set(end.days).isdisjoint(said.days))]
        return
    is_dated = window and state.test and not clause.figures
    what = state.days if is_dated else Logged(metric_of(state).id)

    def logged_then(among: Days) -> list[Claim]:
        then = clause.on(Around(edge(both(what, among))))
        claims = [value_claim(f, then.about(State(state.mention)), "mean") for f in clause.figures]
        if state.test and not is_dated:
            claims.append(Claim((Count(state.test, then.days),), lambda found: found.value > 0))
        return claims

    if window:
        anywhen = clause.without("window").days
        dated = Claim((When(edge(both(what, anywhen))),), lambda found: found.day in window)
        yield [dated, *logged_then(anywhen)]
    if not clause.is_one_day:
        yield logged_then(clause.days)


def elapsed(clause: Clause, evidence: Evidence) -> Readings:
    """ "It has been 10 days since your last binge"."""
    if len(clause.figures) != 1 or not clause.state.test:
        raise UnreadError
    figure, window = clause.figures[0], clause.window
    yield [
        Claim(
            (DaysSince(clause.state.days, clause.without("window").days),),
            lambda found: figure.lasts(found.value) and (not window or found.days[0] in window),
        )
    ]


def run(clause: Clause, evidence: Evidence) -> Readings:
    state, window = clause.state, clause.window
    is_gap = clause.has("in_a_row", "gap") and state.test == Logged()
    state = state.negated() if clause.has("not") or is_gap else state
    is_longest = clause.has("extreme", "higher", "good")
    if len(clause.figures) > 1 or not state.test or (clause.has("extreme") and not is_longest):
        raise UnreadError
    figure = clause.figures[0] if clause.figures else None
    is_current = clause.has("order", "last") or clause.has("in_a_row", "current")
    run = Run(state.days, is_current, clause.days)

    def lasted(days: int) -> bool | None:
        if figure is None:
            return is_longest or (window and days == window.days) or None
        is_part_of_one = not (is_longest or is_current) and days > figure.value
        may_span_gaps = state.side < 0 and days < figure.value  # "20 days without a binge"
        return figure.lasts(days) or (None if is_part_of_one or may_span_gaps else False)

    if is_longest and window:
        anywhen = replace(run, among=clause.without("window").days)
        yield [Claim((anywhen, run), lambda a, b: a.value == b.value and lasted(b.value))]
    is_own_dates = window and (not figure or figure.allows(window.days))
    if (figure or window) and not (is_longest and is_own_dates):
        yield [Claim((run,), lambda found: lasted(found.value))]
    if is_current and not window and state.metric and state.metric.is_binary and state.side < 0:
        yield from elapsed(clause.about(state.negated()), evidence)  # Unlogged days count too.
