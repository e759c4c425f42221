"""What was written."""

from dataclasses import dataclass
from typing import Literal

from recovered.analysis.evidence import Evidence
from recovered.analysis.query.base import NoAnswerError, Operation, Result
from recovered.analysis.query.days import EVERY_DAY, About, Days, Logged, both, parts_of
from recovered.analysis.reports import reports
from recovered.analysis.topics import NoteTopic, is_person
from recovered.diary import Note

_MOST_ALIKE = 5
_REPORTS = {
    "helped": {"urge_ridden", "helped"},
    "urges": {"urge_ridden"},
    "people": {"urge_ridden", "helped", "happy"},
}


def notes_on(days: Days, evidence: Evidence) -> tuple[Note, ...]:
    """The notes of these days. Where the days are told by a topic, only the notes on it."""
    parts = [part for part in parts_of(days) if part != Logged()]
    allowed = both(*parts).judge(evidence)
    notes = [note for note in evidence.diary.notes if allowed.get(note.day)]
    for topic in (part for part in parts if isinstance(part, About)):
        on_topic = set(topic.notes(evidence))
        notes = [note for note in notes if note in on_topic]
    return tuple(notes)


@dataclass(frozen=True, kw_only=True)
class Written(Result):
    topics: tuple[NoteTopic, ...]


@dataclass(frozen=True)
class Notes(Operation[Written]):
    """Some days' notes: the first or last; those of help, urges ridden out or company; or alike."""

    KIND = "notes"
    among: Days = EVERY_DAY
    which: Literal["all", "first", "last", "helped", "urges", "people"] = "all"
    like: str | None = None
    type: Literal["notes"] = "notes"

    def compute(self, evidence: Evidence) -> Written:
        notes = notes_on(self.among, evidence)
        n = evidence.within(self.among.period(evidence)).diary.day_count
        if not (n or notes):
            raise NoAnswerError("no_data")
        if self.like:
            allowed = set(notes)
            alike = [note for note in evidence.notebook.like(self.like) if note in allowed]
            notes = tuple(reversed(alike[:_MOST_ALIKE]))
        if wanted := _REPORTS.get(self.which):
            notes = tuple(note for note in notes if reports(note) & wanted)
        if self.which == "people":
            named = (own for label, own in evidence.notebook.every.items() if is_person(label))
            of_people = {note for own in named for note in own}
            notes = tuple(note for note in notes if note in of_people)
        notes = {"first": notes[:1], "last": notes[-1:]}.get(self.which, notes)
        days = tuple(sorted({note.day for note in notes}))
        return Written(n=n, days=days, notes=notes, topics=evidence.notebook.among(notes))
