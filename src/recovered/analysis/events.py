"""Date an event that a question names, from the note that reports it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Literal

from recovered.analysis.reports import any_of, clauses, plain, vocabulary
from recovered.analysis.topics import Topics, topic_named
from recovered.diary import Diary, MetricKind, Note
from recovered.diary.phrases import sentences

_FIRST_SESSIONS_DAYS = 28


@dataclass(frozen=True)
class Event:
    day: date
    source: Literal["note", "first_mention"]
    note: Note | None
    """None where the first mention is a tagged activity."""


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return any_of(vocabulary()["events"][name])


def _is_present(words: str) -> bool:
    return not (_pattern("ahead").search(words) or _pattern("behind").search(words))


def _reported(notes: Sequence[Note], told: re.Pattern[str], about: str | None) -> Iterator[Event]:
    """Notes with a clause that says it happened, and that names it if `about` is given."""
    for note in notes:
        for clause in clauses(note.text):
            words = plain(clause)
            if not (told.search(words) and _is_present(words)):
                continue
            if about is None or Topics([Note(note.day, clause)]).about(about):
                earlier = bool(_pattern("day_before").search(words))
                yield Event(note.day - timedelta(earlier), "note", note)


def _mentioned(diary: Diary, notes: Sequence[Note], about: str) -> Iterator[Event]:
    """The first note that does not only look forward to it, and the first day it was tagged."""
    for note in notes:
        parts = Topics([Note(note.day, each) for each in sentences(note.text)]).about(about)
        if any(not _pattern("ahead").search(plain(part.text)) for part in parts):
            yield Event(note.day, "first_mention", note)
            break
    for series in diary.series.values():
        tagged = series.metric.kind in (MetricKind.ACTIVITY, MetricKind.YES_NO)
        if tagged and series.values.any():
            first = series.dates[int(series.values.argmax())]
            if Topics([Note(first, series.metric.label)]).about(about):
                yield Event(first, "first_mention", None)


def event(diary: Diary, topics: Topics, words: str) -> Event | None:
    """None if nothing in the diary dates it. An ending is never dated by a first mention."""
    if not diary.dated:
        return None
    asked = plain(words)
    named = (
        each for each in vocabulary()["events"]["named"] if any_of(each["asked"]).search(asked)
    )
    if known := next(named, None):
        about, notes = known["about"], topics.about(known["about"])
        found = next(_reported(diary.notes, any_of(known["told"]), None), None)
    else:
        ending = _pattern("ended").search(asked)
        about = _pattern("asking").sub("", _pattern("ended").sub("", asked))
        notes = topics.about(about)
        found = next(_reported(notes, _pattern("ended" if ending else "begun"), about), None)
        if ending:  # "Since Sam left" may be written as "Sam and I broke up".
            told = any_of(way for each in vocabulary()["events"]["named"] for way in each["told"])
            return found or next(_reported(notes, told, None), None)
    found = found or min(_mentioned(diary, notes, about), key=lambda each: each.day, default=None)
    if found and found.source != "note" and not topic_named(about) and topics.is_carer(about):
        # A therapist is often first named a session or two after the first.
        begun = event(diary, topics, "therapy")
        is_same = begun and 0 <= (found.day - begun.day).days <= _FIRST_SESSIONS_DAYS
        return begun if is_same else found
    return found
