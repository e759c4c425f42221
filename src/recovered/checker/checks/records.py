"""The highest, the commonest, the first, the last and the longest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, timedelta
from statistics import fmean

from recovered.checker.checks.counts import count_holds, is_count, with_threshold
from recovered.checker.checks.values import is_value
from recovered.checker.claim import Claim, Days, State
from recovered.checker.reading.figures import Figure
from recovered.checker.ruling import (
    UNREAD,
    Ruling,
    any_of,
    nothing_logged,
    ruling,
    say_days,
    say_state,
)
from recovered.diary import Metric, Window
from recovered.phrases import (
    MONTHS,
    WEEKDAYS,
    amount,
    counted,
    day_name,
    level,
    listed,
    spoken,
    window_name,
)
from recovered.questions.computing.days import runs
from recovered.questions.query import Condition

_FEWEST_DAYS_TO_RANK = 3
_LONGEST_MONTH = 31


def _dated(claim: Claim) -> tuple[Days, list[Window]]:
    """The days searched, and the single days said to be the answer."""
    named = [side.window for side in claim.sides if side.window and side.day]
    wide = next((side for side in claim.sides if not side.day), replace(claim.days, window=None))
    return wide, named


def extreme_sign(claim: Claim) -> int:
    """Which end of the subject's measure is meant; 0 if that is not known."""
    word, state = claim.clause.cues["extreme"][0], claim.subject
    if word not in ("good", "bad"):
        return 1 if word in ("higher", "long") else -1
    better = state.metric.better if state.metric else "higher"
    sign = {"higher": 1, "lower": -1, None: 0}[better] * state.side
    return sign if word == "good" else -sign


def _extreme_day(claim: Claim, metric: Metric, sign: int) -> Ruling:
    (days, named), state = _dated(claim), claim.subject
    if not (values := claim.values(metric, days)):
        return nothing_logged(state, days, claim.diary)
    best = max(values.values()) if sign * (state.side or 1) > 0 else min(values.values())
    if state.test and claim.clause.subjects[0].levels:
        best = max(values.values()) if sign > 0 else min(values.values())
    on = [day for day, value in values.items() if value == best]
    holds = all(window.start in on for window in named) and all(
        figure.allows(len(on), exact=True)
        if is_count(figure, State(metric))
        else is_value(figure, best, metric)
        for figure in claim.stated
    )
    holds &= not state.test or claim.judged(state, days).get(on[0], False)
    when = (
        f"on {day_name(on[0])}"
        if len(on) == 1
        else f"on {len(on)} days, the last {day_name(on[-1])}"
    )
    end = "highest" if best == max(values.values()) else "lowest"
    when = f", {when}" if claim.diary.has_days else ""
    return ruling(
        holds,
        f"your {end} {metric.label}{say_days(days, claim.diary)} was {level(metric, best)}{when}",
    )


def _ranked(
    claim: Claim, days: Days, group: Callable[[date], str], by_count: bool
) -> dict[str, float]:
    state, groups = claim.subject, defaultdict(list)
    by_day: Mapping[date, float] = claim.judged(state, days)
    if state.metric and not by_count and (not state.test or claim.clause.subjects[0].mention.side):
        by_day = {d: v * state.side for d, v in claim.values(state.metric, days).items()}
    for day, value in by_day.items():
        groups[group(day)].append(value)
    kept = {key: each for key, each in groups.items() if len(each) >= _FEWEST_DAYS_TO_RANK}
    return {key: sum(each) if by_count else fmean(each) for key, each in kept.items()}


def _extreme_period(claim: Claim, sign: int, by_count: bool) -> Ruling:
    """The month, or the day of the week, with the highest or lowest mean or count."""
    days, state = claim.days, claim.subject
    group: Callable[[date], str]
    if len(days.weekdays) == 1:
        group, searched = (lambda day: WEEKDAYS[day.weekday()]), replace(days, weekdays=())
        said = WEEKDAYS[days.weekdays[0]]
    elif days.window and days.window.start.day == 1 and 1 < days.window.days <= _LONGEST_MONTH:
        group, searched = (lambda d: f"{MONTHS[d.month - 1]} {d.year}"), replace(days, window=None)
        said = group(days.window.start)
    else:
        return UNREAD
    ranked = _ranked(claim, searched, group, by_count)
    if not ranked or len(claim.sides) > 1:
        return UNREAD
    best = max(sign * score for score in ranked.values())
    leaders = [key for key, score in ranked.items() if sign * score == best]
    values = claim.values(state.metric, days).values() if state.metric else ()
    holds = said in leaders and all(
        count_holds(claim, figure, state, days)
        if is_count(figure, State(state.metric)) or not state.metric
        else is_value(figure, fmean(values), state.metric)
        for figure in claim.stated
    )
    if state.metric and not state.test:
        what = f"your {state.metric.label} was {'highest' if sign > 0 else 'lowest'} on average"
        what += f" ({amount(state.metric, sign * best)})"
    else:
        what = f"{say_state(state, claim.diary)} {'most' if sign > 0 else 'least'} often"
    return ruling(holds, f"{what} {'on' if days.weekdays else 'in'} {listed(leaders)}")


def check_extreme(claim: Claim) -> Ruling:
    state, sign = claim.subject, extreme_sign(claim)
    if not sign or len(claim.subjects) > 1 or len(set(claim.clause.cues["extreme"])) > 1:
        return UNREAD
    metric = state.metric
    is_counted = metric is None or state.test is not None
    found = [_extreme_period(claim, sign, by_count) for by_count in {False, is_counted}]
    if metric and not metric.is_binary and not claim.has("noun", "months", "weeks", "weekday"):
        names_the_day = any(side.day for side in claim.sides) or claim.stated or state.test
        if (
            not claim.has("statistic")
            and names_the_day
            and (claim.stated or claim.days.day or claim.clause.subjects[0].levels)
        ):
            found.insert(0, _extreme_day(claim, metric, sign))
    return any_of(found)


def _chosen(claim: Claim, metric: Metric) -> Counter[str]:
    """On how many days each word, or else each value, was picked."""
    series = claim.diary.series[metric.id]
    kept = claim.days.keep(dict.fromkeys(reading.day for reading in series.readings), claim.diary)
    picked = {(r.day, word) for r in series.readings if r.day in kept for word in r.words}
    return Counter(word for _, word in sorted(picked))


def check_commonest(claim: Claim) -> Ruling:
    claim = with_threshold(claim)
    state, days = claim.subject, claim.days
    metric, test = state.metric, state.test
    if not metric or not test or len(claim.subjects) > 1 or len(claim.sides) > 1:
        return UNREAD
    if words := _chosen(claim, metric) if test.words or metric.scale else None:
        tests = {spoken(word): Condition(metric=metric.id, words=(word,)) for word in words}
    else:
        values = set(claim.values(metric, days).values())
        tests = {
            level(metric, v): Condition(metric=metric.id, op="equals", value=v) for v in values
        }
    counts = {name: sum(claim.judged(State(metric, t), days).values()) for name, t in tests.items()}
    if not counts:
        return nothing_logged(state, days, claim.diary)
    rank = {"first": 0, "second": 1, "last": -1}[(claim.clause.cues.get("common") or ["first"])[0]]
    wanted = sorted(counts.values(), reverse=True)[min(rank, len(counts) - 1)]
    leaders = [name for name, count in counts.items() if count == wanted]
    own = claim.judged(state, days)
    holds = any(own == claim.judged(State(metric, tests[name]), days) for name in leaders)
    holds &= all(count_holds(claim, figure, state, days) for figure in claim.stated)
    place = ("commonest", "second commonest", "rarest")[rank]
    truth = (
        f"your {place} {metric.label}{say_days(days, claim.diary)} was {listed(sorted(leaders))}"
    )
    return ruling(holds, f"{truth}, on {counted(wanted, 'day')}")


def _first_or_last(claim: Claim, days: Days, named: list[Window], by_value: bool) -> Ruling:
    """With `by_value`, a level describes the latest entry; without, it says which to look for."""
    state, word = claim.subject, claim.clause.cues["order"][0]
    sought = State(state.metric) if by_value else state
    passing = [day for day, passed in claim.judged(sought, days).items() if passed]
    if not passing:
        return ruling(
            False,
            f"there is no day when {say_state(sought, claim.diary)}{say_days(days, claim.diary)}",
        )
    day = passing[0 if word == "first" else -1]
    holds = all(day in window for window in named) and claim.judged(state, days).get(day, False)
    truth = f"the {word} day when {say_state(sought, claim.diary)}{say_days(days, claim.diary)} was {day_name(day)}"
    value = claim.values(state.metric, days).get(day) if state.metric else None
    if state.metric and value is not None and not state.metric.is_binary:
        holds &= all(is_value(figure, value, state.metric) for figure in claim.stated)
        truth += f", at {level(state.metric, value)}"
        if claim.has("extreme"):
            sign, values = extreme_sign(claim), claim.values(state.metric, days).values()
            return ruling(
                holds and sign != 0 and all(sign * (value - v) >= 0 for v in values), truth
            )
    elif claim.stated or claim.has("extreme"):
        return UNREAD
    return ruling(holds, truth) if named or claim.stated or (by_value and state.test) else UNREAD


def check_order(claim: Claim) -> Ruling:
    if len(claim.subjects) > 1 or len(set(claim.clause.cues["order"])) > 1:
        return UNREAD
    days, named = _dated(claim)
    searches = [(days, named)]
    if days.window and not named:
        searches.insert(0, (replace(days, window=None), [days.window]))
    is_event = claim.subject.metric is None or claim.subject.metric.is_binary
    ways = (False,) if is_event else (True, False)
    return any_of(_first_or_last(claim, *search, way) for search in searches for way in ways)


def _runs(claim: Claim, state: State, days: Days) -> list[Window]:
    """An unlogged day ends a run, except a run of not logging something."""
    passing = [day for day, passed in claim.judged(state, days).items() if passed]
    found = [Window(run[0], run[-1]) for run in runs(passing)]
    return found


def _length_holds(figure: Figure, run: Window, *, at_least: bool) -> bool:
    length = run.days / {"weeks": 7, "months": 30.44}.get(figure.kind, 1)
    if figure.kind not in ("", "days", "nights", "times", "rows", "weeks", "months") or figure.unit:
        return False
    is_exact = figure.kind not in ("weeks", "months")
    return figure.allows(length, exact=is_exact) or (
        at_least and not figure.hedge and figure.value <= length
    )


def check_streak(claim: Claim) -> Ruling:
    claim = with_threshold(claim)
    state, days = claim.subject, claim.days
    if claim.has("streak", "gap") and state.metric is None or claim.has("not"):
        state = state.opposite
    figures = [figure for figure in claim.figures if not figure.is_base or not claim.stated]
    if len(claim.subjects) > 1 or len(claim.sides) > 1 or not (figures or days.window):
        return UNREAD
    if claim.has("extreme") and not claim.has("extreme", "long", "good", "higher"):
        return UNREAD
    found = _runs(claim, state, days)
    if not found:
        return ruling(
            False,
            f"there is no day when {say_state(state, claim.diary)}{say_days(days, claim.diary)}",
        )
    longest = max(run.days for run in found)
    if claim.has("order", "last"):
        found = found[-1:]
    elif claim.has("extreme"):
        found = [run for run in found if run.days == longest]
    if days.ends and days.window and all(end.days == 1 for end in days.ends):
        edges = (
            days.window,
            Window(days.window.start + timedelta(1), days.window.end - timedelta(1)),
        )
        whole = _runs(claim, state, replace(days, window=None))
        top = max(run.days for run in whole) if claim.has("extreme") else 0
        named = [run for run in found if run in edges and run.days >= top]
    else:
        named = found
    at_least = not (
        claim.has("extreme") or claim.has("order") or days.ends or claim.has("streak", "gap")
    )
    holds = any(all(_length_holds(f, run, at_least=at_least) for f in figures) for run in named)
    best = max(found, key=lambda run: run.days)
    truth = f"the longest run of days when {say_state(state, claim.diary)}{say_days(days, claim.diary)} was"
    truth = truth.replace("longest", "latest") if claim.has("order", "last") else truth
    return ruling(holds, f"{truth} {counted(best.days, 'day')}, {window_name(best)}")
