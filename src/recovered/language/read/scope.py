"""The days that a question is about: its window, its conditions, its topic and its event."""

from collections.abc import Sequence
from itertools import pairwise

from recovered.analysis.query.days import (
    Before,
    Between,
    Days,
    Not,
    Occasion,
    Or,
    Shifted,
    Since,
    Weekdays,
    both,
)
from recovered.analysis.topics import is_spell, topic_named
from recovered.diary import Window
from recovered.diary.window import shifted
from recovered.language.lexicon.terms import as_logged
from recovered.language.read.wording import Item, UnreadError, Wording, touching

LATELY_DAYS = 14
_LONGEST_SPELL = 60


def period(w: Wording, *, lately: bool = False) -> Between | None:
    """One window, or neighbours joined: "in July and August"."""
    windows = sorted(w.windows)
    if not windows:
        recent = lately and w.says("now.lately/of_these_days")
        return Between.of(Window.ending(w.today, LATELY_DAYS)) if recent else None
    if all(touching(a, b) for a, b in pairwise(windows)):
        return Between(windows[0].start, windows[-1].end)
    start, end = windows[-1].start, min(window.end for window in windows)
    if start > end or w.says("window+AND+window"):
        raise UnreadError(*w.find("window"))
    return Between(start, end)  # "since May, before 3 June"


def _after_and_during(w: Wording) -> list[Days]:
    """ "Since the exams", once they are over, is not of the exam weeks themselves."""
    event = w.event
    if not isinstance(event, Occasion) or event.day or not is_spell(topic_named(event.words)):
        return []
    days = [note.day for note in w.evidence.notes_about(event.words)]
    if not days or (w.today - days[-1]).days < LATELY_DAYS or w.says("event.earlier/event.begun"):
        return []
    first = min(day for day in days if (days[-1] - day).days < _LONGEST_SPELL)
    return [Between(shifted(days[-1], 1), w.today), Between(first, days[-1])]


def event_sides(w: Wording) -> list[Days]:
    """The days since its event and those before, the side that is asked about first."""
    if w.event is None:
        return []
    sides: list[Days] = _after_and_during(w) or [Since(w.event), Before(w.event)]
    return sides[::-1] if w.says("event.earlier") else sides


def _shift(w: Wording, item: Item, items: Sequence[Item]) -> int:
    """How many days after a condition's own day the question looks."""
    days, lag = 0, next(iter(w.find("lag.after/lag.before")), None)
    if lag is None:
        w.refuse("*grammar&BEFORE+term")
        days = int(item in w.find("led_by_after") and not w.says("in_one_episode"))
    elif item is next(
        i for i in (*w.find("shifted_next"), *w.find("marked"), *items) if i in items
    ):
        days = 1 if lag.value == "after" else -1
        if item in w.find("dated_by_lag") and (items[1:] or lag.value == "before"):
            days = -days  # "when I slept badly the day before"
    # A night belongs to the day of waking, so that day already follows it.
    of_waking = item in w.find("*nightly !nightly&~marked") and not w.says("shifts_whole_days")
    return 0 if days == 1 and of_waking else days


def tests(w: Wording, items: Sequence[Item]) -> list[Days]:
    """What each term says of a day, and then the topic."""
    if not items:
        w.refuse("lag.after/lag.before")
    found: list[Days] = []
    for item in items:
        days = as_logged(item.term) if item.term else None
        if days is None or item in w.find("grammar&SINCE/UNTIL/AROUND+*term&~part_of_day"):
            raise UnreadError(item)
        by = _shift(w, item, items)
        if by and days.type == "months":  # "After the summer" is no day after.
            raise UnreadError(item)
        found.append(Shifted(days, by) if by else days)
    if w.topic:
        days = Not(w.topic) if w.says("NOT/NO/NEVER/WITHOUT&~filler>topic !versus") else w.topic
        found.append(Shifted(days, 1) if w.says("the_night_after") else days)
    return list(dict.fromkeys(found))


def joined(w: Wording, found: Sequence[Days]) -> Days:
    """All of them, or with "or" any. Days of the week add up: "Saturdays and Sundays"."""
    named = [days for days in found if isinstance(days, Weekdays)]
    others = [days for days in found if days not in named]
    week = Weekdays(tuple(sorted({day for days in named for day in days.days}))) if named else None
    if others[1:] and w.says("alternatives"):
        w.refuse("*term term>>AND>>term")
        return both(Or(tuple(others)), week)
    return both(*others, week)


def scope(w: Wording, items: Sequence[Item]) -> Days:
    return both(joined(w, tests(w, items)), period(w, lately=True), *event_sides(w)[:1])
