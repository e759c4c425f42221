"""Questions about a gap, a link or a change."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from typing import Any, Literal

from recovered.analysis.query import Change, Compare, Count, Factors, Link, Measure, Query, Recent
from recovered.analysis.query.days import (
    About,
    Between,
    Days,
    Missed,
    Months,
    Not,
    PartOfDay,
    Shifted,
    Weekdays,
    Where,
    both,
)
from recovered.analysis.topics import are_nested, restates
from recovered.diary import Metric, Topic, Window
from recovered.diary.window import shifted
from recovered.language.lexicon.calendar import period_before
from recovered.language.lexicon.levels import negated
from recovered.language.read.builders import reads
from recovered.language.read.figures import any_meal_missed, end_asked, leading_metrics, share
from recovered.language.read.scope import LATELY_DAYS, event_sides, period, tests
from recovered.language.read.wording import Item, UnreadError, UntrackedError, Wording, naming

_WEEKEND, _WORKING_WEEK = Weekdays((5, 6)), Weekdays((0, 1, 2, 3, 4))
_COUNTERPARTS: dict[Days, Days] = {
    _WEEKEND: _WORKING_WEEK,
    _WORKING_WEEK: _WEEKEND,
    PartOfDay("morning"): PartOfDay("evening"),
    **{PartOfDay(part): PartOfDay("morning") for part in ("afternoon", "evening", "night")},
}
_DAY = timedelta(1)
_MONTH_DAYS, _YEAR_DAYS = 30, 365


def other_days(w: Wording, days: Days) -> Days:
    if isinstance(days, Shifted):
        return replace(days, days=other_days(w, days.days))
    metrics = (w.diary.series[key].metric for key in days.metric_ids)
    return _COUNTERPARTS.get(days) or negated(days, next(metrics, None))


def baseline(w: Wording, window: Window) -> Window:
    """What a lone window is set against: everything, the rest, or the period before."""
    span = w.diary.span or window
    if w.says("against_everything") or (w.says("REST") and window.end < span.end):
        return span
    if not w.says("the_usual/OTHERS"):
        return period_before(window, month_so_far=not w.says("window&WEEK/WEEKS/DAYS"))
    if window.start <= span.start and window.end < span.end:  # "more stressed before 8 May"
        return Window(window.end + _DAY, span.end)
    return Window(min(span.start, window.start - _DAY), window.start - _DAY)


def _two_windows(w: Wording) -> Sequence[Window]:
    if w.windows[2:]:
        raise UnreadError(*w.find("window"))
    if w.says("window>>ONE+window&single&BEFORE"):
        return w.windows[0], period_before(w.windows[0])
    if w.windows[1:] and w.says("against+window&single&SINCE"):  # "That stretch against since."
        return w.windows[0], Window(min(w.windows[0].end + _DAY, w.today), w.today)
    if w.windows[1:]:
        return w.windows
    when = next((part.when for part in w.parts if part.when), None)
    if when and when.ends and not w.says("against/rest"):
        return when.ends
    earlier = getattr(w.previous, "among", None)
    if w.memory.stretch and w.says("is.stretches-against WAS+THAT/IT !after_overview"):
        earlier = Between.of(w.memory.stretch)
    if when and isinstance(earlier, Between) and w.says("against>>window !now/self"):
        overlaps = when.window.end in Window(earlier.start, earlier.end - _DAY)
        start = when.window.end + _DAY if overlaps else earlier.start
        return Window(start, earlier.end), when.window  # "And compared to May?"
    if when and w.says("against_the_present"):  # "Is it higher than in May?" is about the present.
        recent = Window.ending(w.today, min(when.window.days, _MONTH_DAYS))
        if when.window.days >= _YEAR_DAYS and w.says("count/ONE"):
            recent = Window(w.today.replace(month=1, day=1), w.today)
        lately = w.evidence.lately
        if w.says("IS+THIS") and lately.is_still_harder and lately.window:
            recent = lately.window
        now = Window(min(max(recent.start, when.window.end + _DAY), w.today), w.today)
        return (when.window, now) if w.says("window>>against>>now") else (now, when.window)
    window = when.window if when else Window.ending(w.today, LATELY_DAYS)
    return window, baseline(w, window)


def _about(days: Days) -> object:
    """What a test goes by, so that two on the same thing make a pair."""
    return days.metric_ids or {node.type for node in days.walk()} - {"not"}  # type: ignore[attr-defined]


def _two_tests(w: Wording, items: Sequence[Item], found: Sequence[Days]) -> tuple[Days, Days]:
    pair = next((p for p in combinations(found, 2) if _about(p[0]) == _about(p[1])), None)
    if pair is None and len(found) == 2 and w.says("marked>>versus/OR>>marked !rest !negation"):
        pair = found[0], found[1]
    if pair:
        by = next((days.by for days in pair if isinstance(days, Shifted)), 0)
        a, b = (Shifted(d, by) if by and not isinstance(d, Shifted) else d for d in pair)
        return a, b
    if found[1:]:
        raise UnreadError(*items)
    others = other_days(w, found[0])
    return (others, found[0]) if w.says("others_first") else (found[0], others)


def _merged_weekdays(w: Wording, found: list[Days]) -> list[Days]:
    """ "Fridays and Saturdays against Mondays" has two sides, not three."""
    named = [days for days in found if isinstance(days, Weekdays)]
    if len(named) <= 2:
        return found
    split = len(w.find("*weekdays>>against"))
    if not 0 < split < len(named):
        raise UnreadError(*w.find("weekdays"))
    sides = (named[:split], named[split:])
    merged = [Weekdays(tuple(day for each in side for day in each.days)) for side in sides]
    return [*merged, *(days for days in found if days not in named)]


@reads("comparison", exact=True)
def compare(w: Wording) -> list[Query]:
    if w.says("back_to_before"):
        return now_against(w, event_sides(w)[0])
    if w.topic and w.says("mention degree now !metric/window"):
        return [Recent(w.topic)]  # "Have I been writing about it more lately?"
    return _side_by_side(w)


def _side_by_side(w: Wording) -> list[Query]:
    item, rest = w.subject()
    if item is None and w.says("metric two_windows/count/event !feeling"):
        item = w.find("metric")[0]  # "binge days in May against June"
        rest.remove(item)
    w.refuse("not_comparable")
    also = [other for other in rest if other in w.find("metric&~marked")]
    if also and item not in w.find("*metric+AND/,+metric&~negated"):
        also = [other for other in also if other in w.find("plain")]
        if also:
            raise UnreadError(*also)
    leading = leading_metrics(w) if w.says("on_the_whole") else []
    if not w.event:  # A trigger is of binges; a person or a pastime, of mood as well.
        leading = leading[: 1 if w.says("risk/missed") else 2]
    subjects = [item, *also] if item else list(map(naming, leading)) or [w.implied()]
    is_of_mood = not (item or leading) and w.metric(subjects[0]).topic is Topic.MOOD
    if is_of_mood and w.says("windows_alone"):
        subjects += (naming(m) for m in leading_metrics(w) if m.topic is Topic.EATING)
    rest = [other for other in rest if other not in (*also, *w.find("the_day_itself"))]
    found = _merged_weekdays(w, tests(w, rest))
    if w.event:
        names_its_sides = w.says("names_its_sides")  # "Since then against before."
        (a, b), among = event_sides(w), both(*found, None if names_its_sides else period(w))
    elif w.says("rest.years") and (span := w.diary.span):  # "than previous Septembers"
        own = w.windows[0]
        months: set[Any] = {shifted(own.start, at).month for at in range(min(own.days, 366))}
        earlier = Between(min(span.start, own.start - _DAY), own.start - _DAY)
        a, b, among = Between.of(own), both(Months(tuple(sorted(months))), earlier), both(*found)
    elif w.windows[1:] or not found:
        (a, b), among = map(Between.of, _two_windows(w)), both(*found)
    else:
        a, b = _two_tests(w, rest, found)
        shared = (days for days in found if _about(days) not in (_about(a), _about(b)))
        among = both(*shared, period(w))
    if a == b or any(isinstance(side, Between) and side.start > w.today for side in (a, b)):
        raise UnreadError(*w.find("window"))
    if item and item in w.find("state") and w.metric(item).id in a.metric_ids:
        states = tests(w, w.find("term"))  # "more good days than bad" is two counts
        return [Count(days, both(period(w))) for days in states]
    return [Compare(share(w, each) or w.metric(each).id, a, b, among) for each in subjects]


@reads("comparison")
def then_and_now(w: Wording) -> list[Query]:
    """The latest days against the diary's first."""
    span = w.diary.span or Window(w.today, w.today)
    days = max(min(_MONTH_DAYS, span.days // 2), 1)
    now, then = Window.ending(span.end, days), Window.starting(span.start, days)
    items = w.find("metric") or list(map(naming, leading_metrics(w))) or [w.implied()]
    first = w.metric(w.subject()[0] or w.implied() if w.says("of_swings") else items[0]).id
    if w.says("score"):
        return [Measure(first, "latest"), Measure(first, "first")]
    if w.says("of_swings"):
        now = w.windows[0] if w.windows else Window.ending(span.end, min(span.days // 2, 365) or 1)
        return [Compare(first, Between.of(now), Between.of(baseline(w, now)), swings=True)]
    return [Compare(of, Between.of(now), Between.of(then)) for of in subjects_of(w, items)]


def now_against(w: Wording, then: Days) -> list[Query]:
    """ "Is this as bad as before therapy?"."""
    now = w.evidence.lately.present or Window.ending(w.today, LATELY_DAYS)
    metrics = [*map(w.metric, w.find("metric"))] or leading_metrics(w)[:2]
    metrics = metrics or [w.metric(w.implied())]
    return [Compare(metric.id, Between.of(now), then) for metric in metrics]


@reads("comparison")
def one_cause(w: Wording) -> list[Query]:
    """ "Is it the scrolling?", "what's the lunch thing about?": those days against the others."""
    meals: list[Any] = [meal for meal in ("breakfast", "lunch", "dinner") if w.says(meal.upper())]
    topics = [each for each in w.touched if not restates(each, Topic)]
    missed = Missed(meals[0]) if meals else any_meal_missed(w) if w.says("skipped_meals") else None
    if not (missed or topics):
        absent = w.find("unknown/untracked&names_topic&~emotion&~open_cue")
        raise UntrackedError(absent[0].parts[0].written) if absent else UnreadError()
    causes = [missed] if missed else [About((each,), against_noted=True) for each in topics]
    if w.says("OR") and len(causes) == 2 and not are_nested(*topics):  # "Is it work or Mum?"
        return [Compare(leading_metrics(w)[0].id, days, Not(days)) for days in causes]
    days = Shifted(causes[0], 1) if w.says("lag.after/the_night_after") else causes[0]
    named = [w.metric(item) for item in w.find("metric&~untracked&~ME&~a_meal")]
    metrics = named[:1] or leading_metrics(w)[: 1 if missed or w.says("risk") else 2]
    return [Compare(metric.id, days, Not(days)) for metric in metrics]


def _tested(w: Wording, item: Item) -> Metric:
    """A link is of a whole metric, so one mood among many cannot have its own."""
    if item in w.find("one_word"):
        raise UnreadError(item)
    own = item.term and item.term.metric
    return own if own and w.says("two_metrics") and item not in w.find("graded") else w.metric(item)


def _lag(w: Wording, first: Metric, second: Metric) -> Literal[0, 1] | None:
    """A night belongs to the day of waking: "that night" is the next day's."""
    if w.says("today_and_tomorrow") or (second.nightly and w.says("lag&NIGHT/TONIGHT")):
        return 1
    if w.says("lag.same"):
        return 0
    return 1 if w.says("lag") and not first.nightly else None


@reads("relationship", "triggers")
def factors(w: Wording) -> list[Query]:
    w.refuse("calendar")
    # "Why am I so low today?" can only be met with what usually goes with it.
    among = None if w.says("window&under_3_weeks") else period(w)
    looking: Literal["before", "after"] = "after" if w.says("what_follows") else "before"
    items = w.find("*metric&~day_as_a_whole !ruled_out")
    if items[1:] and w.says("two_metrics"):
        # "Is it sleep, meals or stress that sets off my binges?" names the candidates too.
        outcome = w.find("*binary&eating heard") or w.find("*metric&MOOD heard")
        if not (outcome or w.says("heard metric>>OR>>metric/ELSE link/risk/BEFORE/advice.help")):
            raise UnreadError(*items)
        items = outcome
    if not items:
        is_good = w.says("is.triggers-good") or w.says("good_side !is.triggers-binge")
        side: Literal["hard", "good"] = "good" if is_good else "hard"
        binges = [m.id for m in leading_metrics(w) if m.topic is Topic.EATING]
        of = binges[0] if binges and w.says("of_binges") else None
        return [Factors(of, "highest" if of else None, side, looking, among)]
    item = items[0]
    if item.term and item in w.find("one_word"):
        return [Factors(item.term.condition, looking=looking, among=among)]
    end = end_asked(w, item, word=w.signs.first("ends")) if w.signs.first("ends") else None
    return [Factors(w.metric(item).id, end, looking=looking, among=among)]


def _what_troubles(w: Wording) -> Item | None:
    """In "does it make it worse?", while there are binges, "it" is the bingeing."""
    if not w.says("link&IT/THINGS") or (w.previous and w.previous.kind == "relationship"):
        return None
    leading = leading_metrics(w)
    recent = Between.of(Window.ending(w.today, LATELY_DAYS))
    lapses = (m for m in leading if m.is_binary)
    current = (m for m in lapses if both(Where(m.id, "above", 0), recent).select(w.evidence))
    return next(map(naming, (*current, *(m for m in leading if m.topic is Topic.MOOD))), None)


@reads("relationship", exact=True)
def link(w: Wording) -> list[Query]:
    w.refuse("calendar")
    items = w.find("metric") or [w.implied()]
    if w.says("effect_named_first"):
        items.reverse()
    if not items[1:] and w.says("leaning/feeling/yes_no !open_ended !HOW+state"):
        items.append(_what_troubles(w) or w.implied())
    metrics = list(dict.fromkeys(_tested(w, item) for item in items))
    if not metrics[1:]:
        return factors(w)
    w.refuse("*metric metric>>OR>>metric")
    if metrics[2:]:
        raise UnreadError(*items)
    among = None if w.says("today_and_tomorrow/one_day/as_a_rule") else period(w)
    return [Link(metrics[0].id, metrics[1].id, _lag(w, *metrics), among)]


def _turning_point(w: Wording) -> date | None:
    """ "Since 8 May" looks across that date; "since May" only sets the period."""
    opened = w.says("window&starts.onwards !two_windows")
    return w.windows[0].start if opened and w.windows[0].start.day > 1 else None


def subjects_of(w: Wording, items: Sequence[Item]) -> list[str | Days]:
    """Each metric, or for one word of its scale, the days with that word."""
    shares = (share(w, item) if item in w.find("word") else None for item in items)
    return list(dict.fromkeys(of or w.metric(i).id for of, i in zip(shares, items, strict=True)))


@reads("trend", exact=True)
def change(w: Wording) -> list[Query]:
    w.refuse("not_a_trend")
    items = w.find("metric") or ([w.implied()] if w.says("trend_implied") else [])
    since, among = _turning_point(w), period(w)
    if not items:
        return [Change(None, None if since else among, since)]
    named = subjects_of(w, items)
    if w.says("of_late"):
        return [Recent(of) for of in named]
    return [Change(of, among, since) for of in named]
