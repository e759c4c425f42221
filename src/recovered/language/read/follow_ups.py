"""A question that only changes the one before: "and the week before?", "what about mood?"."""

from dataclasses import replace
from typing import Any

from recovered.analysis.query import (
    Change,
    Compare,
    Count,
    Factors,
    Lately,
    Link,
    Measure,
    Overview,
    Query,
    Rank,
    Recent,
    Sharing,
    Stretches,
    When,
)
from recovered.analysis.query.days import (
    EVERY_DAY,
    About,
    Between,
    Days,
    First,
    Last,
    Logged,
    Months,
    Peak,
    both,
    parts_of,
)
from recovered.diary import Diary, Window
from recovered.diary.window import shifted
from recovered.language.lexicon.calendar import period_before
from recovered.language.lexicon.levels import on_side
from recovered.language.lexicon.names import names_of
from recovered.language.question import Memory
from recovered.language.read.effects import other_days, subjects_of
from recovered.language.read.figures import end_asked, how_much
from recovered.language.read.scope import joined, period, tests
from recovered.language.read.wording import Item, UnreadError, Wording, naming

_OF_PERIODS = (Change, Factors, Link, Overview, Stretches)


def leaned_on(memory: Memory, diary: Diary) -> Query | None:
    """The last query. After a lapse was told of, "how many?" is of binges, and so on."""
    query = next(iter(memory.asked.queries), None)
    if not isinstance(query, Sharing):
        return query
    names = names_of(diary).exact
    lapse = "vomiting" if memory.asked.situation == "lapse-purge" else "binges"
    metric = {"lapse": names[lapse,].metric, "hard_day": names["mood",].metric}.get(query.what)
    days = metric and on_side(metric, "higher" if query.what == "lapse" else "lower")
    return Count(days) if days else None


def window_of(query: Query | None) -> Window | None:
    """The dates that were asked about; of two periods, the first."""
    scopes = (getattr(query, name, None) or EVERY_DAY for name in ("among", "a"))
    found = (part for days in scopes for part in parts_of(days) if isinstance(part, Between))
    return next((Window(each.start, each.end) for each in found), None)


def anchor_of(memory: Memory) -> Window | None:
    """What "the week before" and "before that" count from."""
    query = next(iter(memory.asked.queries), None)
    day = Window(memory.day, memory.day) if memory.day else None
    if isinstance(query, When | Stretches):
        return (day if isinstance(query, When) else memory.stretch) or window_of(query)
    if isinstance(query, Rank) and query.by in ("week", "month", "year"):
        return memory.period  # The one that came out on top.
    return window_of(query) or memory.period or day


def _with(query: Query, **changes: Any) -> Query:
    return replace(query, **changes)


def _scoped(query: Query, days: Days, kept: tuple[Days, ...]) -> Query:
    among = both(*kept, days)
    match query:
        case When(Peak() as peak):
            return When(replace(peak, among=among))
        case When(First() | Last() as end):
            return When(replace(end, days=among))
        case When():
            raise UnreadError()
        case Lately() | Recent() | Rank(by="year") if isinstance(days, Between):
            return Overview(next(iter(query.metric_ids), None), days)
    if not hasattr(query, "among") or (isinstance(query, _OF_PERIODS) and among.type != "between"):
        raise UnreadError()
    return _with(query, among=among)


def _parts(query: Query) -> tuple[Days, ...]:
    return parts_of(getattr(query, "among", None) or EVERY_DAY)


def in_period(query: Query, days: Between) -> Query:
    if isinstance(query, Compare) and isinstance(query.a, Between):
        return replace(query, a=days, b=Between.of(period_before(Window(days.start, days.end))))
    if isinstance(query, Compare) and "before" in (query.a.type, query.b.type):
        # The days named stand in for all those since the event.
        return replace(query, a=days, b=query.b if query.b.type == "before" else query.a)
    query = replace(query, since=None) if isinstance(query, Change) else query
    kept = tuple(part for part in _parts(query) if part.needs != "dates")
    return _scoped(query, days, kept)


def of_the_whole_diary(query: Query) -> Query:
    if isinstance(query, _OF_PERIODS) and window_of(query):
        return _with(query, among=None)
    kept = tuple(part for part in _parts(query) if part.needs != "dates")
    return _scoped(query, EVERY_DAY, kept) if kept != _parts(query) else query


def _on_days(w: Wording, query: Query, days: Days) -> Query:
    """New conditions take the place of the old, but not of what a first or last day is of."""
    if isinstance(query, Compare) and not isinstance(query.a, Between):
        return replace(query, a=days, b=other_days(w, days))
    if isinstance(query, Link):  # "And when I'm tired?"
        return Compare(query.to, days, other_days(w, days), query.among or EVERY_DAY)
    main = _parts(query)[:1] if isinstance(query, When) and query.anchor.type != "peak" else ()
    return _scoped(query, days, (*main, *(p for p in _parts(query) if p.needs == "dates")))


def _about(w: Wording, query: Query, item: Item) -> Query:
    """The same question of another metric."""
    if hasattr(query, "what") or (isinstance(query, When) and query.anchor.type != "peak"):
        (days,) = tests(w, [item])
        if isinstance(days, Logged) and query.metric_ids:
            raise UnreadError(item)  # how many days of what mood?
        if isinstance(query, When):
            return _scoped(query, both(*_parts(query)[1:]), (days,))
        if isinstance(query, Count) and query.unit == "notes":
            query = replace(query, unit="days")
        return _with(query, what=days)
    key = w.metric(item, amount=isinstance(query, Measure | When) and not w.says("SLEEP")).id
    match query:
        case When(Peak() as peak):
            return When(replace(peak, metric=key))
        case Link():
            return replace(query, to=key) if key != query.of else query
        case Lately():
            return Recent(subjects_of(w, [item])[0])
        case Factors():
            return replace(query, of=key, end=None)
    if hasattr(query, "of"):
        return _with(query, of=subjects_of(w, [item])[0] if item in w.find("word") else key)
    if hasattr(query, "metric") and not isinstance(query, Overview):
        return _with(query, metric=key)
    return Measure(key, among=both(*_parts(query)))


def _other_end(w: Wording, query: Query) -> Query:
    """ "And the worst?"."""
    if hasattr(query, "side") and not getattr(query, "of", None):
        return _with(query, side="good" if w.says("extreme.good") else "hard")
    item = w.implied()
    metric, end = w.metric(item), end_asked(w, naming(w.metric(item)))
    if w.says("EVER") and hasattr(query, "among"):
        query = _with(query, among=both(*(p for p in _parts(query) if p.needs != "dates")))
    if isinstance(query, Measure):
        return replace(query, statistic="max" if end == "highest" else "min")
    if hasattr(query, "end"):
        return _with(query, end=end)
    if isinstance(query, When) and query.anchor.type == "peak":
        return When(replace(query.anchor, end=end))
    window = None if w.says("EVER") else window_of(query)
    return When(Peak(metric.id, end, both(window if window and window.days > 1 else None)))


def _when_it_was(query: Query) -> Query:
    if isinstance(query, Measure) and query.statistic in ("min", "max"):
        end: Any = "highest" if query.statistic == "max" else "lowest"
        return When(Peak(query.metric, end, query.among))
    if isinstance(query, Count):
        return replace(query, name_days=True, unit="days", per=None)
    what = getattr(query, "what", None) or next(iter(_parts(query)), None)
    if what and (isinstance(what, About) or query.kind == "count"):
        return When(Last(what))
    if isinstance(query, When | Stretches | Change) or hasattr(query, "what"):
        return query  # Its answer gives the dates.
    raise UnreadError()


def _happening(query: Query) -> tuple[Days, Days]:
    """What the last answer counted or looked for, and in which period."""
    tests = [part for part in _parts(query) if part.needs != "dates"]
    what = getattr(query, "what", None) or getattr(query, "of", None) or both(*tests)
    if isinstance(what, str) or what == EVERY_DAY:
        raise UnreadError()
    return what, both(None if isinstance(query, When | Compare) else window_of(query))


def _against_usual(w: Wording, query: Query) -> Query:
    """ "Is that a lot for me?"."""
    of = getattr(query, "what", None) or getattr(query, "metric", None)
    if of is None or any(part.needs != "dates" for part in _parts(query)):
        raise UnreadError()
    window, span = window_of(query), w.diary.span
    if not (window and span and span.start < window.start):
        return Recent(of)
    earlier: Days = Between(span.start, shifted(window.start, -1))
    if w.says("year_part_asked"):  # "For this time of year."
        months: set[Any] = {window.start.month, window.end.month}
        earlier = both(Months(tuple(sorted(months))), earlier)
    return Compare(of, Between.of(window), earlier)


def stretch_ask(w: Wording) -> Any:
    """What is asked of a stretch. What the head hears comes first."""
    return (w.signs.first("heard_asks") or w.signs.first("stretch_asks") or "").partition("-")[0]


def _of_the_same(w: Wording, query: Query) -> Query:
    """ "How often?", "and the first time?", "how long?"."""
    if w.says("against_usual"):
        return _against_usual(w, query)
    if isinstance(query, Measure) and w.says("at_the_start"):
        return Measure(query.metric, "first")
    if isinstance(query, Measure) and w.says("order"):
        return replace(query, statistic="first" if w.says("order.first") else "latest")
    if isinstance(query, Stretches):
        ask: Any = stretch_ask(w)
        meant = w.memory.stretch if ask in ("length", "against_now") else None
        return replace(query, ask=ask, among=Between.of(meant) if meant else None)
    what, among = _happening(query)
    if w.says("order"):
        return When((First if w.says("order.first") else Last)(both(what, among)))
    return how_much(w, query, what, among)


def amended(w: Wording, query: Query) -> Query:
    if w.says("asks_of_the_same"):
        return _of_the_same(w, query)
    if w.says("asks_when"):
        return _when_it_was(query)
    if w.says("extreme"):
        return _other_end(w, query)
    if isinstance(query, Link) and w.says("lag !term"):
        return replace(query, lag_days=0 if w.says("lag.same") else 1)
    anchor = anchor_of(w.memory)
    if anchor and w.says("steps_back") and not isinstance(query, When | Stretches):
        return in_period(
            query, Between.of(period_before(anchor, month_so_far=anchor.end == w.today))
        )
    item, rest = w.subject()
    if item is None and hasattr(query, "what") and w.says("metric !marker"):
        item, *rest = w.find("term")
    if item:
        query = _about(w, query, item)
    if found := tests(w, rest):
        query = _on_days(w, query, joined(w, found))
    if days := period(w, lately=True):
        query = in_period(query, days)
    if isinstance(query, Stretches) and w.says("steps_back"):
        return replace(query, ask="last")
    return query
