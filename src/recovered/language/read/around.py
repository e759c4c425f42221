"""Questions about what was going on in some days, or in those before them."""

from dataclasses import replace

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import (
    Describe,
    Overview,
    Query,
)
from recovered.analysis.query.days import (
    Around,
    Between,
    Felt,
    Last,
)
from recovered.analysis.stretches import Stretch
from recovered.diary import Window
from recovered.diary.window import shifted
from recovered.language.read.builders import reads
from recovered.language.read.effects import compare
from recovered.language.read.figures import anchor
from recovered.language.read.follow_ups import anchor_of
from recovered.language.read.scope import period
from recovered.language.read.wording import UnreadError, Wording

NEAR_DAYS = 3
LEAD_UP_DAYS = 6
MONTH_DAYS = 31
_AFTERMATH_DAYS = 42


def was_good(w: Wording) -> bool:
    """Whether the stretch last spoken of was a good one."""
    stretches = w.evidence.stretches
    return any(each.window == w.memory.stretch and each.side == "good" for each in stretches)


def hard_stretches(w: Wording) -> list[Stretch]:
    return [each for each in w.evidence.stretches if each.side == "hard"]


def _stretches_in(window: Window, w: Wording) -> list[Stretch]:
    return [each for each in hard_stretches(w) if each.window.overlaps(window)]


def days_before(stretch: Stretch) -> Describe:
    start = stretch.window.start
    return Describe(Between(shifted(start, -LEAD_UP_DAYS), shifted(start, -1)))


def why_it_was(w: Wording) -> list[Query]:
    """With nothing amiss now, "why did it happen?" is of the hard stretch last spoken of."""
    if w.evidence.lately.is_still_harder:
        return []
    over = [each for each in hard_stretches(w) if not each.ongoing]
    meant = [each for each in over if each.window == w.memory.stretch] or over[-1:]
    return [days_before(each) for each in meant]


def lead_up_to_stretch(w: Wording) -> list[Query]:
    """ "Before it went wrong in April" is before the stretch, and not all of April."""
    named = w.windows[0]
    if w.says("window&starts.earlier"):
        named = Window.starting(shifted(named.end, 1), MONTH_DAYS)
    fitting = (s for s in hard_stretches(w) if s.window.start in named or s.window.end in named)
    return [days_before(stretch) for stretch in [*fitting][-1:]]


def _stretch_meant(w: Wording) -> Window | None:
    """ "The 2017 one" is that year's longest stretch on the side last spoken of."""
    years = [int(t.text) for p in w.parts for t in p.tokens if t.text.isdigit()]
    side = "good" if was_good(w) else "hard"
    every = (s.window for s in w.evidence.stretches if s.side == side)
    named = (window for window in every if window.end.year in years)
    meant = max(named, key=lambda window: window.days, default=None if years else w.memory.stretch)
    return meant if meant and meant.end < shifted(w.today, -NEAR_DAYS) else None


def _occasion_meant(w: Wording) -> Last:
    """ "What led up to that binge?" is of the latest."""
    named = (item.term.condition for item in w.find("state") if item.term)
    if (days := next(named, None)) is None:
        raise UnreadError()
    return Last(days)


def _was_a_hard_day(w: Wording) -> bool:
    """Nobody asks what set off their last good day."""
    of_a_lapse = any(is_behaviour(m) for m in w.diary.metrics if m.id in w.memory.asked.metric_ids)
    is_of_a_day = w.memory.asked.kind in ("date", "around")
    return of_a_lapse or (is_of_a_day and w.memory.day in Felt("hard").select(w.evidence))


def _by_a_stretch(w: Wording) -> list[Query]:
    """The days of a stretch, or those just before or after it."""
    if w.says("after_a_stretch") and (ended := _stretch_meant(w)):
        return [Overview(among=Between.of(Window.starting(shifted(ended.end, 1), _AFTERMATH_DAYS)))]
    if w.says("why_of_that after_stretches !WHY"):
        return [days_before(s) for s in hard_stretches(w) if s.window == w.memory.stretch]
    if w.says("before_it_turned") and (lead_up := lead_up_to_stretch(w)):
        return lead_up
    if w.says("what_set_off_it") and not _was_a_hard_day(w):
        ongoing: list[Query] = [days_before(each) for each in hard_stretches(w) if each.ongoing]
        return ongoing or why_it_was(w)
    if w.says("when_it_went_wrong") and (hard := _stretches_in(w.windows[0], w)):
        return [Describe(Between.of(hard[-1].window))]
    return []


@reads("around", "around")
def describe(w: Wording) -> list[Query]:
    leads, follows = w.says("lead_up"), w.says("aftermath")
    near = w.says("vicinity")
    before, after = NEAR_DAYS * (leads or near), NEAR_DAYS * (follows or near)
    if w.says("event.earlier level.good/OKAY yes_no !signs_of_it"):  # "Was I all right before?"
        return compare(w)
    if of_a_stretch := _by_a_stretch(w):
        return of_a_stretch
    if w.event or w.says("order/extreme !window&one_day !window&starts.onwards"):
        bare = [part for item in w.find("of_the_occasion") for part in item.parts]
        return [Describe(Around(w.event or anchor(replace(w, parts=bare)), before, after))]
    remembered = anchor_of(w.memory) if w.says("points_back") else None
    if not (window := next(iter(w.windows), None) or remembered):
        return [Describe(Around(_occasion_meant(w), before, after))]
    start, end = window.start, window.end
    if w.says("window&UP&leading_up"):
        start = end
    elif w.says("window&starts.earlier"):
        start = end = shifted(end, 1)
    elif w.says("window&starts.onwards&~SINCE"):  # After a month or a season come some weeks.
        is_of_weeks = w.says("after_a_season") or (start.day == 1 and w.says("window&month_name"))
        end = min(end, shifted(start, _AFTERMATH_DAYS)) if is_of_weeks else start
    elif whole := w.windows[1:] and period(w):
        return [Describe(whole)]
    if start < end:
        return [Describe(Between(start, end))]
    return [Describe(Between(shifted(start, -before), max(end, min(shifted(end, after), w.today))))]
