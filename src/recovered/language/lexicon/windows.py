"""Periods joined into windows: "from ... to ...", "since ...", "before and after ..."."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from recovered.diary import Window
from recovered.language.lexicon.cues import spans_days
from recovered.language.lexicon.dates import RANGE_WORDS, named_date
from recovered.language.lexicon.periods import Clock, period
from recovered.language.lexicon.token import Span, Token, text_at

_DAY = timedelta(1)
_OPENINGS = {
    ("since",): "since",
    ("from",): "from",
    ("starting",): "since",
    ("after",): "after",
    ("post",): "after",
    ("following",): "after",
    ("before",): "before",
    ("pre",): "before",
    ("prior", "to"): "before",
    ("until",): "until",
    ("up", "to"): "until",
    ("up", "until"): "until",
}
_EDGES = {"start": "start", "beginning": "start", "end": "end"}
_VERBS_OF_IT = ("all", "went", "got", "started", "began", "fell", "turned", "hit", "happened")
_POINTERS = ("then", "that", "it", "versus")
_LONGEST_EVENT = 8


@dataclass(frozen=True)
class When:
    window: Window
    ends: tuple[Window, ...] = ()
    """A range's two periods, for "the difference between June and August"."""


def _point(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """A period, or one edge of it: "the start of May"."""
    edge_at = at + (text_at(tokens, at) == "the")
    edge = _EDGES.get(text_at(tokens, edge_at))
    if edge and text_at(tokens, edge_at + 1) == "of":
        found = period(tokens, edge_at + 2, clock)
        day = found and getattr(found.value, edge)
        return found and day and Span(at, found.end, Window(day, day))
    if text_at(tokens, at) == "now":
        return Span(at, at + 1, Window(clock.today, clock.today))
    return period(tokens, at, clock)


def _range(tokens: Sequence[Token], at: int, clock: Clock) -> Span[When] | None:
    opening = text_at(tokens, at)
    opened = opening in ("from", "between")
    first = (_point if opened else period)(tokens, at + opened, clock)
    if not first:
        return None
    joiner = text_at(tokens, first.end)
    joined = joiner in RANGE_WORDS or (opening, joiner) == ("between", "and")
    doubled = joiner in ("through", "up") and text_at(tokens, first.end + 1) in ("to", "until")
    last = _point(tokens, first.end + 1 + doubled, clock) if joined or doubled else None
    if not last:
        return Span(at, first.end, When(first.value))
    start, end = first.value, last.value
    if end.end < start.start:
        # One end has no year: "20 December to 5 January", "1 May to 3 June 2023".
        earlier = named_date(tokens, first.start, end.end)
        later = named_date(tokens, last.start, start.start + timedelta(364))
        if (
            later
            and later.value.end >= start.start
            and later.value.start - start.start < 180 * _DAY
        ):
            end = later.value
        elif earlier and earlier.value.start <= end.end:
            start = earlier.value
    window = Window(min(start.start, end.start), max(start.end, end.end))
    return Span(at, last.end, When(window, (first.value, last.value)))


def _opening(tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    for length in (2, 1):
        words = tuple(token.text for token in tokens[at : at + length])
        if words in _OPENINGS:
            return _OPENINGS[words], at + len(words)
    return None


def _means_ever(tokens: Sequence[Token], at: int, clock: Clock) -> bool:
    """The last word of "have I been here before?" does not count from the last turn's dates."""
    is_fragment = at <= 2 or tokens[0].text in ("and", "versus") or tokens[1].text == "about"
    return text_at(tokens, at - 1) == "before" and not (is_fragment or clock.is_in_text)


def _pivot(tokens: Sequence[Token], at: int, clock: Clock) -> Span[Window] | None:
    """What follows "since": a date, an event with its date, or "then"."""
    if found := _point(tokens, at, clock):
        return found
    word = text_at(tokens, at)
    closed = at >= len(tokens) or tokens[at].is_break
    is_subject = word == "it" and text_at(tokens, at + 1) in _VERBS_OF_IT  # "before it went wrong"
    points = (closed and not _means_ever(tokens, at, clock)) or word in _POINTERS
    points &= not is_subject
    if clock.anchor and word != "(" and points:
        dated = word == "that" and text_at(tokens, at + 1) in ("date", "day")
        if text_at(tokens, at + 1) in ("ended", "finished", "lifted", "eased"):
            return Span(at, at + 2, Window.starting(clock.anchor.end + _DAY, 1))
        return Span(at, at + (not closed and word != "versus") + dated, clock.anchor)
    for ahead in range(at + 1, min(at + _LONGEST_EVENT, len(tokens))):
        if tokens[ahead].text in ("on", "in", "(") and (found := period(tokens, ahead + 1, clock)):
            is_date = found.value.days == 1
            return found if is_date or text_at(tokens, at - 1) == "since" else None
        if tokens[ahead].is_break:
            break
    return None


def _open_ended(side: str, pivot: Window, clock: Clock) -> Window:
    if side in ("before", "until"):
        end = pivot.end if side == "until" else pivot.start - _DAY
        return Window(min(clock.span.start, end) if clock.span else date.min, end)
    start = pivot.end + _DAY if side == "after" and pivot.days > 1 else pivot.start
    return Window(start, max(start, clock.today))


def _sides(
    tokens: Sequence[Token], at: int, clock: Clock
) -> tuple[list[Span[When]], Window] | None:
    """One open-ended window or the two of "before and after", and the period that they turn on."""
    if not (first := _opening(tokens, at)):
        return None
    openings = [(at, *first)]
    for gap in (0, 1, 2):
        second = _opening(tokens, first[1] + gap)
        joiners = {token.text for token in tokens[first[1] : first[1] + gap]}
        if second and joiners <= {"and", "or", "versus", "compared", "to", "with", "than"}:
            openings.append((first[1] + gap, *second))
            break
    if not (pivot := _pivot(tokens, openings[-1][2], clock)):
        return None
    onwards = text_at(tokens, pivot.end) in ("on", "onwards", "onward")
    if first[0] == "from" and not onwards and (pivot.value.days > 1 or not spans_days(tokens)):
        return None  # "notes from May" and "the score from 3 May" end there too
    found = [
        Span(start, end, When(_open_ended(side, pivot.value, clock)))
        for start, side, end in openings
    ]
    found[-1] = replace(found[-1], end=pivot.end)
    return found, pivot.value


def _first_of_two(tokens: Sequence[Token], at: int, clock: Clock) -> Span[When] | None:
    """The "first" of "the first and second half of May"."""
    other = at + 2 + (text_at(tokens, at + 2) == "the")
    paired = text_at(tokens, at + 1) in ("and", "or", "versus")
    if (
        text_at(tokens, at) != "first"
        or not paired
        or text_at(tokens, other) not in ("second", "last")
    ):
        return None
    found = period([*tokens[: at + 1], *tokens[other + 1 :]], at, clock)
    return Span(at, at + 1, When(found.value)) if found else None


def _until_today(window: Window, today: date) -> Window:
    return Window(window.start, today) if today in window else window


def find_windows(tokens: Sequence[Token], clock: Clock) -> list[Span[When]]:
    """Every window, in the order written. None runs past today unless it begins after it."""
    found: list[Span[When]] = []
    at = 0
    while at < len(tokens):
        closed = _range(tokens, at, clock) or _first_of_two(tokens, at, clock)
        sides = None if closed and closed.value.ends else _sides(tokens, at, clock)
        if sides:
            found += sides[0]
            clock = replace(clock, anchor=sides[1], is_in_text=True)
        elif closed:
            window = _until_today(closed.value.window, clock.today)
            found.append(replace(closed, value=replace(closed.value, window=window)))
            clock = replace(clock, anchor=window, is_in_text=True)
        at = found[-1].end if sides or closed else at + 1
    return found
