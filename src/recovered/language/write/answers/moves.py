"""One metric's recent days beside its usual, in words."""

from recovered.analysis.query import (
    Fact,
)
from recovered.analysis.query.days import Days
from recovered.analysis.query.recent import Moved, Now
from recovered.diary import MetricKind, Window
from recovered.language.write import facts
from recovered.language.write.days import what_of
from recovered.language.write.findings import leaning
from recovered.language.write.sentence import Phrase, Sentence, joined, phrase, say

_STALE_DAYS = 4
_ANOTHER_LEVEL_SDS = 0.5


def is_stale(window: Window, it: Fact[object]) -> bool:
    return it.evidence.is_old or (it.evidence.today - window.end).days >= _STALE_DAYS


def is_harder_now(now: Fact[Now]) -> bool:
    """A diary that has gone quiet says nothing of now."""
    window = now.found.window
    return now.found.lately.is_still_harder and not (window and is_stale(window, now))


def last_days(it: Fact[Moved]) -> Phrase:
    """ " in the last two weeks", or the dates if the diary has been quiet since."""
    window = it.part(lambda move: move.shift.window)
    return phrase("days.period" if is_stale(window.found, it) else "lately.last", window)


def _say_counted(it: Fact[Moved], of: str | Days, when: Phrase | None) -> Sentence:
    """A behaviour is counted as logged, which is true whatever days were missed."""
    move, now = it.found, it.part(lambda each: each.now)
    what = what_of(of, it.evidence) or phrase("days.logged", it.part(lambda each: each.metric))
    count, window = now.part(lambda sample: sample.yeses), move.shift.window
    is_whole = move.now.n == window.days or what.text.startswith(phrase("days.you_logged").text)
    if is_whole and when is not None:
        days = phrase("lately.of_those", it, count=count)
    elif is_whole and not is_stale(window, it):
        days = phrase("lately.of_the_last", it, count=count)
    else:
        days = facts.share(count, now) + (last_days(it) if when is None else when)
    if not move.usual.yeses:
        form = "new" if count.found else "never"
    else:
        form = "up_from" if move.just_before else "usually"
    return say(f"lately.counted.{form}", it, what=what, days=days)


def _is_mostly_a_stretch(usual: Window, it: Fact[object]) -> bool:
    """A long low is nobody's usual, and nor is a long high."""
    apart = (each.window for each in it.evidence.stretches)
    return 2 * sum(each.cut_to(usual).days for each in apart if each.overlaps(usual)) > usual.days


def _is_unlike_the_rest(move: Moved) -> bool:
    """Then "your usual" would contradict their average."""
    spread = move.whole.series.values.std()
    return bool(abs(move.shift.usual - move.whole.mean) > _ANOTHER_LEVEL_SDS * spread)


def say_move(it: Fact[Moved], of: str | Days, when: Phrase | None = None) -> Sentence:
    """The recent figure beside the usual one. With `when`, those days were just named."""
    move = it.found
    if move.is_counted:
        return _say_counted(it, of, when)
    form = "steady" if move.shift.direction == "stable" else "moved"
    if move.metric.kind is MetricKind.SCORE and move.now.n == 1:
        form = "score"
    elif _is_mostly_a_stretch(move.shift.usual_window, it) or _is_unlike_the_rest(move):
        form += "_before"
    when, way = last_days(it) if when is None else when, leaning(it, move.metric)
    return say(f"lately.mean.{form}", it, leaning=way, when=when)


def say_move_within(move: Fact[Moved], now: Now) -> Sentence:
    same_days = move.found.shift.window == now.window
    return say_move(move, move.found.metric.id, when=phrase("lately.then") if same_days else None)


def say_others(moves: list[Fact[Moved]]) -> Sentence:
    """With no figures. Two ratings that went the same way are told as one."""
    ratings = [m for m in moves if m.found.metric.kind is MetricKind.RATING]
    pair = [m for m in ratings if m.found.size * ratings[0].found.size > 0][:2]
    told = [leaning(m, m.found.metric) for m in moves if not (pair[1:] and m in ratings)]
    if pair[1:]:
        told = [*told[:1], phrase("lately.both", pair[0], other=pair[1])]
    return say("lately.too", what=joined(told[:2]))
