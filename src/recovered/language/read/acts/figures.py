"""Acts that ask for a figure, a date or a ranking."""

from datetime import date
from typing import Any

from recovered.analysis.query import (
    Commonest,
    Count,
    DaysSince,
    Measure,
    Query,
    Rank,
    Recent,
    Run,
    Strengths,
    When,
)
from recovered.analysis.query.days import (
    About,
    Between,
    First,
    Last,
    Occasion,
    Or,
    Peak,
    both,
)
from recovered.diary import Window
from recovered.language.lexicon.levels import negated
from recovered.language.read.acts.asking import (
    A_SPELL,
    A_YEAR,
    FOUR_WEEKS,
    Asking,
    answers,
    is_welcome,
)
from recovered.language.read.acts.subjects import MAIN_MEALS
from recovered.language.read.signs import signs_of

_GROUPINGS = {"daypart": "part_of_day"}


@answers("average")
def average(a: Asking) -> list[Query]:
    if a.frame.of and (not a.metric or a.amount.is_binary):
        return how_many(a)
    is_recent = a.is_lately and not a.frame.given
    return [Recent(a.amount.id) if is_recent else Measure(a.amount.id, "mean", a.scope)]


@answers("latest", "earliest")
def _at_an_end(a: Asking) -> list[Query]:
    if a.frame.of and (not a.metric or a.amount.is_binary):
        return [When((Last if a.frame.act == "latest" else First)(a.days))]
    return [Measure(a.amount.id, "latest" if a.frame.act == "latest" else "first")]


@answers("peak")
def _peak(a: Asking) -> list[Query]:
    metric = a.mood if a.amount.is_binary else a.amount
    return [When(Peak(metric.id, a.end(metric.id), a.scope))]


@answers("count", "count-weekly", "count-dates")
def how_many(a: Asking) -> list[Query]:
    sort = a.frame.of and a.frame.of.sort
    if sort == "urges":
        return [Strengths("urges", a.frame.among)]
    if sort == "mood":
        return breakdown(a)
    if isinstance(a.days, About) and not a.frame.given:
        return [Count(a.days, a.scope, "notes")]
    per: Any = "week" if a.detail == "weekly" else None
    return [Count(a.days, a.scope, per=per, name_days=a.detail == "dates")]


@answers("monthly")
def _monthly(a: Asking) -> list[Query]:
    if a.frame.of and (not a.metric or a.amount.is_binary):
        return [Count(a.days, both(a.period))]
    return [Measure(a.amount.id, "mean", both(a.period))]


@answers("breakdown")
def breakdown(a: Asking) -> list[Query]:
    return [Commonest((a.metric or a.mood).id, among=a.scope)]


@answers("meals")
def _meals(a: Asking) -> list[Query]:
    is_of_now = not signs_of(a.message.clauses.asked).says("MOST/EVER/USUALLY/TEND")
    month = Between.of(Window.ending(a.evidence.today, FOUR_WEEKS))
    return [Count(Or(MAIN_MEALS), both(a.period or (month if is_of_now else None)))]


@answers("first")
def _first(a: Asking) -> list[Query]:
    sort = a.frame.of and a.frame.of.sort
    if sort == "care":
        return [When(Occasion("therapy"))]
    if a.frame.event and not sort:
        return [When(a.frame.event)]
    since = None if a.is_lately else a.frame.among
    topic = a.days.phrases[0] if isinstance(a.days, About) else ""
    reported = topic and (event := a.evidence.event(topic)) and event.source == "note"
    return [When(Occasion(topic) if reported and sort == "topic" else First(both(a.days, since)))]


@answers("last", "last-but_one")
def _last(a: Asking) -> list[Query]:
    if a.frame.of and a.frame.of.sort == "score":
        earlier = a.evidence.diary.series[a.amount.id].dates[-2:-1] if a.detail else []
        return [Measure(a.amount.id, "latest", both(*(Between(day, day) for day in earlier)))]
    days = negated(a.days, a.metric) if a.frame.of and a.frame.of.sort == "free" else a.days
    among = None if a.is_lately else a.frame.among
    if among and a.detail:  # "How long had I gone before that?" counts back from its first.
        among = Between(date.min, among.end) if among.start == among.end else None
    return [When(Last(both(days, among)))]


@answers("since")
def _since(a: Asking) -> list[Query]:
    of = a.frame.of
    if a.frame.event and (of is None or of.sort in ("topic", "word")):
        return [When(a.frame.event)]
    return [DaysSince(negated(a.days, a.metric) if of and of.sort == "free" else a.days)]


@answers("record", "run")
def _run(a: Asking) -> list[Query]:
    is_without = a.frame.act == "record" and not is_welcome(a.frame.of, a)
    among = both(None if a.is_lately else a.frame.among)
    return [Run(negated(a.days, a.metric) if is_without else a.days, among=among)]


@answers(*(f"rank-{by}" for by in ("weekday", "daypart", "season", "week", "month", "year")))
def _rank(a: Asking) -> list[Query]:
    of = a.measured or a.mood.id
    by: Any = _GROUPINGS.get(a.detail, a.detail)
    by = "month_of_year" if by == "season" and "month" in a.message.text.lower() else by
    among = a.frame.among
    least = {"week": A_SPELL, "month": 2 * FOUR_WEEKS + 7, "year": A_YEAR + 2}.get(by, 0)
    is_a_field = among and among.period(a.evidence).days >= least  # Else it is a contender.
    return [Rank(of, by, a.end(of), both(among if is_a_field else None))]
