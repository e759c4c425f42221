"""Every period or event that a message could mean: those it names, and those it may point at."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise

from recovered.analysis import Evidence
from recovered.analysis.hardness import behaviour_days
from recovered.analysis.query import Query
from recovered.analysis.query.days import Between, Occasion
from recovered.analysis.topics import restates, topic_named
from recovered.diary import Topic, Window
from recovered.diary.window import calendar_period, shifted
from recovered.language.lexicon.calendar import period_before
from recovered.language.lexicon.parts import Part
from recovered.language.question import Memory
from recovered.language.read.acts.clues import place
from recovered.language.read.acts.frame import Options

_Found = Iterator[tuple[Window | None, str]]
_FORTNIGHT, _FOUR_WEEKS, _MONTH, _SEASON, _YEAR = 14, 28, 31, 92, 365
_LENGTHS = {"day": 1, "days": 9, "weeks": _MONTH, "months": 200, "year": _YEAR + 1}
_FEW_DAYS = 3
_USUAL_EVENTS = ("therapy", "the move", "the breakup")


def lately_in(evidence: Evidence) -> Between:
    """The vague present."""
    return Between.of(evidence.lately.present or Window.ending(evidence.today, _FORTNIGHT))


def overlap(a: Between | None, b: Between | None) -> float:
    """The share of their days that two periods have in common."""
    if a is None or b is None:
        return float(a == b)
    shared = (min(a.end, b.end) - max(a.start, b.start)).days + 1
    return max(shared, 0) / ((max(a.end, b.end) - min(a.start, b.start)).days + 1)


def is_a_young_week(part: Part, today: date) -> bool:
    """On a Monday or Tuesday, "this week" is the last seven days."""
    window = part.when and part.when.window
    return bool(window and window.end == today and window.days < _FEW_DAYS and "week" in part.text)


def _moved(window: Window, years: int) -> Window | None:
    with suppress(ValueError):
        return Window(*(day.replace(year=day.year + years) for day in (window.start, window.end)))
    return None


def _beside(window: Window, today: date) -> _Found:
    """The days on either side."""
    before = shifted(window.start, -1)
    yield Window.ending(before, min(max(window.days, _FOUR_WEEKS), _SEASON)), "before"
    yield Window(date.min, before), "all_before"
    if window.end < today:
        yield Window.starting(shifted(window.end, 1), _MONTH), "after"
        yield Window(shifted(window.end, 1), today), "all_after"
        yield Window(window.start, today), "onwards"


def _variations(part: Part, window: Window, evidence: Evidence, memory: Memory) -> _Found:
    """ "The May one" is a stretch, and "that September" is in the year last spoken of."""
    today, has_year = evidence.today, any((t.number or 0) > _YEAR for t in part.tokens)
    if window.start.day == 1 and window.days == 1:
        window = calendar_period("month", window.start)
        yield window, "whole_month"
    if window.days <= _SEASON and not has_year and part.tokens[0].text != "last":
        yield _moved(window, -1), "year_before"
        if memory.period:
            yield _moved(window, memory.period.start.year - window.start.year), "in_that_year"
    yield period_before(window), "period_before"
    if window.end < today:
        yield Window(window.start, today), "onwards"
    if window.end >= today:  # "The same time last year" is as far in as this one has got.
        yield _moved(Window(window.start, today), -1), "so_far_last_year"
    if window.days >= _FOUR_WEEKS and window.start <= today:
        half = shifted(window.start, (min(window.end, today) - window.start).days // 2)
        yield Window(window.start, half), "first_half"
        yield Window(shifted(half, 1), window.end), "second_half"
    if window.start < window.end == today:
        yield Window(date.min, shifted(window.start, -1)), "all_before"
    within = [each for each in evidence.stretches if each.window.overlaps(window)]
    for side in ("hard", "good"):
        own = (each.window for each in within if each.side == side)
        yield max(own, key=lambda each: each.cut_to(window).days, default=None), f"its_{side}"


def _dates_in(query: Query | None) -> list[Window]:
    nodes = query.walk() if query else ()
    return [Window(node.start, node.end) for node in nodes if isinstance(node, Between)]


def _remembered(memory: Memory, today: date) -> _Found:
    last = next(iter(memory.asked.queries), None)
    for name, query in (("last", last), ("earlier", memory.looked_at)):
        yield from ((window, f"{name}.{at}") for at, window in enumerate(_dates_in(query)[:2]))
    for query in memory.offers[:1]:
        yield from ((window, "offered") for window in _dates_in(query)[:1])
    day = Window(memory.day, memory.day) if memory.day else None
    for name, window in (("period", memory.period), ("stretch", memory.stretch), ("day", day)):
        if window:
            yield window, name
            yield from ((each, f"{name}.{how}") for each, how in _beside(window, today))
    if memory.period:
        yield period_before(memory.period), "period.period_before"
        yield _moved(memory.period, -1), "period.year_before"


def _landmarks(evidence: Evidence) -> _Found:
    today, span = evidence.today, evidence.diary.span
    yield lately_in(evidence).period(evidence), "lately"
    yield Window(today, today), "today"
    yield Window.ending(today, 7), "past_week"
    yield _moved(Window.ending(today, _MONTH), -1), "a_year_ago"
    yield Window(today.replace(month=1, day=1), today), "this_year"
    yield span and Window(span.start, span.start), "first_day"
    yield span and Window.starting(span.start, _FOUR_WEEKS), "first_weeks"
    lapses = [day for day, did in behaviour_days(evidence.outcomes).by_date.items() if did]
    for day in [day for day in lapses if day <= today][-1:]:
        yield Window(day, day), "fresh_lapse" if (today - day).days < _FEW_DAYS else "last_lapse"
    for side in ("hard", "good"):
        own = [each for each in evidence.stretches if each.side == side]
        over = [each for each in own if not each.ongoing]
        picked = [(each, "ongoing") for each in own if each.ongoing]
        picked += zip(reversed(over), ("latest", "previous"), strict=False)
        picked += [(max(over, key=lambda each: each.weight), "deepest")] if over else []
        for stretch, name in picked:
            yield stretch.window, f"{side}.{name}"
            if side == "hard" and name != "previous":
                beside = _beside(stretch.window, today)
                yield from ((each, f"{side}.{name}.{how}") for each, how in beside)


def _by_weekday(parts: Sequence[Part], today: date) -> _Found:
    for part in (each for each in parts if each.role == "weekdays" and len(each.value) == 1):
        day = shifted(today, -((today.weekday() - int(part.value) - 1) % 7 + 1))
        yield Window(day, day), "latest_weekday"


def _by(events: Options[Occasion], evidence: Evidence) -> _Found:
    """The day of what it names, and the days on either side."""
    for occasion, clues in events.items():
        is_named = occasion and not occasion.day and clues & {"ruled", "touched"}
        if occasion and is_named and (event := evidence.event(occasion.words)):
            yield Window(event.day, event.day), "event"
            yield Window.ending(shifted(event.day, -1), 7), "event.week_before"
            beside = _beside(Window(event.day, event.day), evidence.today)
            yield from ((each, f"event.{how}") for each, how in beside)


def _within(window: Window | None, evidence: Evidence) -> Between | None:
    """What lies before the diary stays as it was asked, so that the answer can say so."""
    if window is None or window.start > evidence.today:
        return None
    span = evidence.diary.span
    start = span.start if span and window.start == date.min else window.start
    return Between(min(start, window.end), min(window.end, evidence.today))


def period_options(
    parts: Sequence[Part], events: Options[Occasion], evidence: Evidence, memory: Memory
) -> Options[Between]:
    found = Options[Between]()
    named = [(at, part.when) for at, part in enumerate(parts) if part.when]
    for order, (at, when) in enumerate(named):
        clues = [*place(parts, at, at + 1), f"opens.{parts[at].tokens[0].text}"]
        clues += [f"window.{order}_of_{min(len(named), 3)}"]
        is_too_young = is_a_young_week(parts[at], evidence.today)
        meant = Window.ending(evidence.today, 7) if is_too_young else when.window
        found.add(_within(meant, evidence), "as_said", *clues)
        for end, window in enumerate(when.ends):
            found.add(_within(window, evidence), f"range_end.{end}")
        for other, how in _variations(parts[at], when.window, evidence, memory):
            found.add(_within(other, evidence), how, *(f"{how}.{clue}" for clue in clues))
    for a, b in pairwise(sorted(when.window for _, when in named)):
        found.add(_within(Window(a.start, max(a.end, b.end)), evidence), "joined")
    unnamed = (*_remembered(memory, evidence.today), *_landmarks(evidence))
    for other, clue in (*unnamed, *_by_weekday(parts, evidence.today), *_by(events, evidence)):
        found.add(_within(other, evidence), clue, f"{clue}.beside_{min(len(named), 2)}")
    span = evidence.diary.span
    for days, own in found.items():
        if days is None:
            own.add(f"empty.beside_{min(len(named), 2)}")
            continue
        length = days.period(evidence).days
        own.add(next((f"one_{name}" for name, most in _LENGTHS.items() if length <= most), "years"))
        own.update(["unlogged"] if span and days.end < span.start else [])
    return found


def _dated(words: str, evidence: Evidence, memory: Memory) -> Occasion | None:
    words = topic_named(words) or words
    words = "therapy" if words.title() in evidence.notebook.care else words
    occasion = Occasion(words, memory.events.get(words))
    return occasion if occasion.day or evidence.event(words) else None


def event_options(
    parts: Sequence[Part], text: str, ruled: object, evidence: Evidence, memory: Memory
) -> Options[Occasion]:
    """`ruled` is the event that the rules found, which the diary may be unable to date."""
    found = Options[Occasion]()
    if isinstance(ruled, Occasion):
        known = ruled if ruled.day else _dated(ruled.words, evidence, memory)
        found.add(known or ruled, "ruled", "ruled.dated" if known else "ruled.undated")
    for at, part in enumerate(parts):
        if part.when and part.when.window.start <= evidence.today:
            found.add(Occasion("then", part.when.window.start), "date", *place(parts, at, at + 1))
        elif part.role == "unknown" and part.text[_FEW_DAYS:] and evidence.diary.notes:
            found.add(_dated(part.text, evidence, memory), "word", *place(parts, at, at + 1))
    for label in evidence.notebook.labels_in(text):
        found.add(None if restates(label, Topic) else _dated(label, evidence, memory), "touched")
    for name, nodes in (("last", memory.asked.nodes), ("earlier", _nodes(memory.looked_at))):
        for occasion in (node for node in nodes if isinstance(node, Occasion)):
            found.add(occasion if occasion.day else _dated(occasion.words, evidence, memory), name)
    found.add((memory.topic and _dated(memory.topic, evidence, memory)) or None, "remembered")
    found.add(Occasion("then", memory.day) if memory.day else None, "day")
    for over in [each for each in evidence.stretches if each.side == "hard" and not each.ongoing][
        -1:
    ]:
        found.add(Occasion("then", over.window.end), "stretch_end")
    for words in _USUAL_EVENTS if evidence.diary.notes else ():
        found.add(_dated(words, evidence, memory), f"usual.{words}")
    return found


def _nodes(query: Query | None) -> list[object]:
    return list(query.walk()) if query else []
