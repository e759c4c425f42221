"""Questions that ask for a number, a word, a date or a ranking."""

from dataclasses import replace
from typing import Any, Literal, cast

from recovered.analysis.query import (
    Commonest,
    Compare,
    Count,
    DaysSince,
    Measure,
    Query,
    Rank,
    Run,
    When,
)
from recovered.analysis.query.base import End
from recovered.analysis.query.days import (
    EVERY_DAY,
    Between,
    Days,
    First,
    Last,
    Logged,
    Missed,
    Not,
    Or,
    Peak,
    Picked,
    Where,
    both,
    parts_of,
)
from recovered.analysis.query.measure import Statistic
from recovered.diary import Metric, MetricKind, Topic
from recovered.diary.catalogue import MEALS
from recovered.diary.window import shifted
from recovered.language.lexicon.levels import OPPOSITE, negated, side_meant
from recovered.language.lexicon.names import names_of
from recovered.language.lexicon.terms import lean
from recovered.language.read.builders import reads
from recovered.language.read.scope import event_sides, joined, period, scope, tests
from recovered.language.read.wording import Item, UnreadError, UntrackedError, Wording

_A_SEASON = 92
_DAYS_IN = {"week": 7, "month": 31, "month_of_year": 31, "season": _A_SEASON, "year": 366}
_RATES = ("%", "bpm", "ms")


def subject(w: Wording) -> tuple[Item, list[Item]]:
    named, rest = w.subject()
    return named or w.implied(), rest


def leading_metrics(w: Wording) -> list[Metric]:
    """What "better" and "worse" go by when nothing is named: binges, mood and stress."""
    names = names_of(w.diary).exact
    found = [m for name in ("binges", "mood", "stress") if (m := names[name,].metric)]
    return [m for m in found if m.topic is not Topic.EATING or w.diary.series[m.id].values.any()]


def end_asked(w: Wording, item: Item, *, amount: bool = False, word: str | None = None) -> End:
    """The end of the scale that is asked for: "least tired" is the highest energy."""
    cues = [*w.find("extreme"), *w.find("common"), *w.find("degree")]
    word = word or (cues[0].value.replace("longest", "higher") if cues else "higher")
    side = side_meant(word, w.mention(item, amount=amount))
    leaning = item.term and lean(item.term)
    if side is None or (leaning is None and word in OPPOSITE):
        raise UnreadError(*cues[:1], item)
    if word in OPPOSITE and leaning == "lower" and not w.says("LOWEST/HIGHEST !sided !qualified"):
        side = OPPOSITE[side]
    return "highest" if side == "higher" else "lowest"


def share(w: Wording, item: Item) -> Days | None:
    """A state to be counted, where the metric's mean would answer another question."""
    return item.term.condition if item.term and item in w.find("counted_state") else None


def _statistic(w: Wording, item: Item, metric: Metric) -> Statistic:
    if w.says("extreme"):
        w.refuse("*extreme/statistic statistic&~statistic.total")
        return "max" if end_asked(w, item, amount=True) == "highest" else "min"
    if named := w.signs.first("statistics"):
        return cast(Statistic, named)
    if metric.kind is MetricKind.SCORE and w.says("BASELINE !now"):
        return "first"
    if not w.says("habit/marked") and (
        metric.kind is MetricKind.SCORE or w.says("now.now !window")
    ):
        return "latest"
    adds_up = not (metric.bounds or metric.is_binary or metric.unit in _RATES)
    return "total" if adds_up and w.says("asks_amount !habitual !BEEN+gerund") else "mean"


@reads("statistic", exact=True)
def measure(w: Wording) -> list[Query]:
    if not (w.subject()[0] or w.says("subject_implied")):
        raise UnreadError()
    item, rest = subject(w)
    others = [other for other in rest if other in w.find("metric&~qualified&~marked")]
    if others and not w.says("metric>>AND/,>>metric"):
        # "What percentage of my sleep was deep sleep?" names one thing twice.
        if others[1:] or item.parts[0].text not in others[0].parts[0].text:
            raise UnreadError(item, *others)
        item = others.pop()
        rest.remove(item)
    if item in w.find("no_figure"):
        raise UnreadError(item)
    among = scope(w, [other for other in rest if other not in others])
    metrics = [w.metric(each, amount=w.says("extreme")) for each in (item, *others)]
    if metrics[0].is_binary and w.says("extreme"):  # A yes or no has no highest.
        return record(w)
    asked = [Measure(metric.id, _statistic(w, item, metric), among) for metric in metrics]
    # "At its worst, and what is it now?"
    return [*asked, *[Measure(metrics[0].id, "latest")] * w.says("extreme>>AND>>now.now")]


def _behaviours(w: Wording) -> list[Metric]:
    return [m for m in leading_metrics(w) if m.is_binary and m.topic is Topic.EATING]


def any_meal_missed(w: Wording) -> Days:
    """Only the meals that were missed, so that the answer names them."""
    if MEALS.id not in w.diary.series:
        raise UntrackedError("meals")
    meals = Missed("breakfast"), Missed("lunch"), Missed("dinner")
    evidence, among = w.evidence, period(w, lately=True)
    missed = tuple(meal for meal in meals if both(meal, among).select(evidence)) or meals
    return Or(missed) if missed[1:] else missed[0]


def happenings(w: Wording) -> tuple[Days, Days]:
    """What is counted or looked for, and among which days."""
    terms = w.find("term")
    named = w.find("metric&~marked") + w.find("metric&marked")
    by_item = dict(zip(terms, tests(w, terms), strict=False))
    given = [item for item in named[1:] if item in w.find("given")]
    what = [by_item[item] for item in named if item in by_item and item not in given]
    if w.says("skipped_meals") and MEALS.id in w.diary.series:
        what = [any_meal_missed(w)]
    elif w.topic:
        what += tests(w, [])
    elif w.says("missed_it") and len(what) == 1:  # "How often have I missed it?"
        what = [negated(what[0], w.metric(named[0]))]
    elif w.says("negation"):
        if what:  # Nothing is logged on a day with no check-in.
            raise UnreadError(*w.find("negation/metric"))
        what = [Not(Logged())]
    elif not what and not w.says("about_logging/about_notes"):
        last = getattr(getattr(w.previous, "anchor", None), "days", "")
        if not isinstance(earlier := getattr(w.previous, "what", last), str):
            what = [earlier]
        elif w.says("of_lapses/the_last_one") and (eating := _behaviours(w)):
            what = [Where(eating[0].id, "equals", 1)]
        elif w.says("counts_nothing_named"):
            raise UnreadError()
    limits = [days for item, days in by_item.items() if item in given or item not in named]
    days = period(w, lately=not w.says("order.last/ask.since"))
    among = both(joined(w, limits), days, *event_sides(w)[:1])
    return joined(w, what) if what else Logged(), among


@reads("count", exact=True)
def count(w: Wording) -> list[Query]:
    w.refuse("not_countable")
    unit: Any = w.signs.first("counted")
    per: Any = w.signs.first("rates")
    if w.says("count>>window>>count>>window !metric>>metric"):  # Each period has its own count.
        apart = ([p for p in w.parts if not p.when or p.when.window == days] for days in w.windows)
        return [Count(*happenings(replace(w, parts=parts)), unit, per) for parts in apart]
    if w.says("count>>binary>>count>>binary !marked"):  # "How many binges, and how many purges?"
        among = both(period(w, lately=True))
        return [Count(days, among, unit, per) for days in tests(w, w.find("binary"))]
    return [Count(*happenings(w), unit, per, name_days=w.says("ask.date !count"))]


@reads("count", exact=True)
def days_since(w: Wording) -> list[Query]:
    return [DaysSince(*happenings(w))]


@reads("count")
def last_lapse(w: Wording) -> list[Query]:
    """ "I haven't been sick for over a week, have I?"."""
    return [DaysSince(Where(w.metric(w.find("binary&eating")[0]).id, "equals", 1))]


@reads("most_common", exact=True)
def commonest(w: Wording) -> list[Query]:
    item, rest = subject(w)
    w.refuse("metric&state&~marked")
    return [Commonest(w.metric(item).id, _by_frequency(w), scope(w, rest))]


def _by_frequency(w: Wording) -> End:
    return "lowest" if w.says("common.lower/extreme.lower") else "highest"


def anchor(w: Wording) -> First | Last | Peak:
    """The one day that is meant: "my last binge", "my worst night"."""
    if not w.says("extreme"):
        what, among = happenings(w)
        if isinstance(among, Between) and among.start == among.end and w.says("the_time_before"):
            until = among.end if w.says("BEFORE") else shifted(among.end, -1)
            among = Between(min(until, (w.diary.span or among).start), until)
        days = both(what, among)
        return First(days) if w.value("order") == "first" else Last(days)
    w.refuse("*extreme&largest about_logging !metric")
    item, rest = subject(w)
    metric = w.metric(item, amount=True)
    if metric.is_binary or w.says("order.first"):
        raise UnreadError(*w.find("order/extreme"), item)
    return Peak(metric.id, end_asked(w, item, amount=True), scope(w, rest))


@reads("date", exact=True)
def when(w: Wording) -> list[Query]:
    return [When(anchor(w))]


@reads("weekday", "weekday", exact=True)
@reads("date", "best_period", exact=True)
@reads("ranking", "ranking", exact=True)
def rank(w: Wording) -> list[Query]:
    w.refuse("*noun.check_ins !metric")
    by: Any = w.signs.first("groupings")
    counted = w.find("ranked_by_number") or w.find("ranked_by_happening")
    item = next(iter(counted), None) or subject(w)[0]
    ranked = w.find("part_of_day/months") if by in ("part_of_day", "season") else []
    ranked += w.find("*weekdays yes_no as.weekday")
    rest = [other for other in w.find("term") if other is not item and other not in ranked]
    among = scope(w, [other for other in rest if other in w.find("marked")])
    if w.windows and w.windows[0].days <= _DAYS_IN.get(by, 0):
        among = EVERY_DAY  # "Was 2023 my best year?" names a contender, and not the field.
    year = w.memory.period if w.memory.asked.kind in ("overview", "ranking") else None
    if year and year.days > _A_SEASON and w.says("as.best_period past_tense !window/EVER"):
        among = both(among, year)  # "Which month was the high point?", of the year just told.
    if by == "part_of_day" and w.says("now !window") and (now := w.evidence.lately.present):
        among = both(among, Between.of(now))
    if days := share(w, item):
        return [Rank(days, by, _by_frequency(w), among)]
    if w.says("both_ends") and (metric := w.metric(item)).better:
        return [Rank(metric.id, by, end_asked(w, item, word=way), among) for way in ("good", "bad")]
    word = "bad" if w.says("of_the_bad_end") else None
    end: Literal["highest", "lowest"] = end_asked(w, item, word=word)
    key, named = w.metric(item).id, tests(w, w.find("*weekdays yes_no as.weekday"))
    # "Are Mondays my worst day?" is told about Mondays, whichever day it is.
    return [Rank(key, by, end, among), *(Compare(key, day, Not(day), among) for day in named[:1])]


@reads("streak", exact=True)
def run(w: Wording) -> list[Query]:
    w.refuse("extreme.lower")
    what, among = happenings(w)
    if w.says("asks_gap"):
        main, *others = parts_of(what)
        metrics = (w.diary.series[key].metric for key in main.metric_ids)
        what = both(negated(main, next(metrics, None)), *others)
    if w.says("window&ends.TODAY&~SINCE&~FROM !at_its_longest"):
        return [Run(what, True, EVERY_DAY)]
    return [Run(what, w.says("ongoing !at_its_longest"), among)]


@reads("streak")
def record(w: Wording) -> list[Query]:
    """ "What's the longest I've gone?" is of the behaviour last spoken of, or of binges."""
    counted = getattr(next(iter(w.memory.asked.queries), None), "what", None)
    if isinstance(counted, Where | Picked) and w.says("WITHOUT+ONE/IT !binary"):
        metric = w.diary.series[counted.metric].metric
        if not metric.is_binary:
            return [Run(negated(counted, metric))]
    earlier = (w.diary.series.get(key) for key in w.memory.asked.metric_ids)
    named = [*map(w.metric, w.find("binary")), *(each.metric for each in earlier if each)]
    for metric in (*named, *leading_metrics(w)):
        if metric.is_binary and metric.topic is Topic.EATING:
            free, span = Where(metric.id, "equals", 0), w.diary.span
            if span and span.start < w.today and w.says("run_before_today"):
                before = Between(span.start, shifted(w.today, -1))
                return [When(Last(both(Where(metric.id, "equals", 1), before)))]
            return [Run(free, w.says("AM/now/CURRENT/count.long !at_its_longest"))]
    raise UnreadError()


def how_much(w: Wording, asked: Query, what: Days, among: Days) -> Query:
    """ "How often?" or "how long?", of what the last answer counted or looked for."""
    if isinstance(asked, Run | DaysSince) and w.says("since_then"):
        return asked
    if w.says("ask.since") or (isinstance(asked, When) and w.says("since_then")):
        return DaysSince(what)
    if w.says("count.long/in_a_row"):
        return Run(what, w.says("IS/NOW after_sharing"), among)
    return Count(what, among)
