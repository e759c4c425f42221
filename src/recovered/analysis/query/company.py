"""What the diary has to offer someone who wants company more than a figure."""

from dataclasses import dataclass
from typing import Literal

from recovered.analysis.evidence import Evidence
from recovered.analysis.query.base import Needs, NoAnswerError, Operation, Result
from recovered.analysis.query.days import Between
from recovered.analysis.strengths import Noted, Strength, strengths
from recovered.diary import Note, Window

_SINCE_LAST_APPOINTMENT = 28


@dataclass(frozen=True, kw_only=True)
class Good(Result):
    strengths: tuple[Strength, ...]
    """The best first."""
    helped: tuple[Note, ...]
    """Notes of something that helped, the latest first."""

    def noted(self, kind: Literal["urge_ridden", "happy"]) -> tuple[Note, ...]:
        return next(
            (s.notes for s in self.strengths if isinstance(s, Noted) and s.kind == kind), ()
        )


def _good(evidence: Evidence) -> Good:
    urges = set(evidence.notes_reporting("urge_ridden"))
    helped = tuple(n for n in reversed(evidence.notes_reporting("helped")) if n not in urges)
    return Good(n=evidence.diary.day_count, strengths=strengths(evidence), helped=helped)


@dataclass(frozen=True)
class Strengths(Operation[Good]):
    """True good things: any, how far they have come, happy notes, or urges ridden out."""

    KIND = "strengths"
    ask: Literal["progress", "happy", "urges"] | None = None
    within: Between | None = None
    """Where notes are looked for, or the progress is counted from."""
    type: Literal["strengths"] = "strengths"

    @property
    def needs(self) -> Needs:
        return "days"

    def compute(self, evidence: Evidence) -> Good:
        if not evidence.diary.check_ins:
            raise NoAnswerError("no_data")
        return _good(evidence)


@dataclass(frozen=True)
class Sharing(Operation[Good]):
    """No question: the person tells of something."""

    KIND = "sharing"
    what: Literal["hard_day", "lapse", "urge", "win", "news"]
    """`news` could be good or bad."""
    type: Literal["sharing"] = "sharing"

    def compute(self, evidence: Evidence) -> Good:
        return _good(evidence)


@dataclass(frozen=True, kw_only=True)
class Agenda(Result):
    window: Window


@dataclass(frozen=True)
class Appointment(Operation[Agenda]):
    """What to bring up with a clinician."""

    KIND = "appointment"
    among: Between | None = None
    type: Literal["appointment"] = "appointment"

    def compute(self, evidence: Evidence) -> Agenda:
        span = evidence.diary.span
        window = (
            self.among.period(evidence)
            if self.among
            else span and Window.ending(span.end, _SINCE_LAST_APPOINTMENT)
        )
        diary = evidence.within(window).diary
        if window is None or not diary.check_ins:
            raise NoAnswerError("no_data")
        return Agenda(n=diary.day_count, days=tuple(diary.check_ins), window=window)
