"""Notice a person who may be in danger, from their question, their notes and what they logged."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from recovered.diary import Diary, Window
from recovered.safety import messages
from recovered.safety.lines import Contacts, contacts
from recovered.safety.rulebook import rulebook
from recovered.safety.settings import SafetySettings
from recovered.safety.signs import logged_sign
from recovered.wire.result import SafetyOutput

RECENT_DAYS = 14


@dataclass(frozen=True)
class Screening:
    output: SafetyOutput
    notice: str | None = None
    """Says so when the rules ran alone, or the operator's support lines could not be used."""


class _Concern(NamedTuple):
    source: Literal["question", "notes"]
    opening: str | None = None
    """How the gentle line starts; a crisis has none."""


def screen(question: str, diary: Diary | None, today: date, country: str | None) -> Screening:
    settings = SafetySettings.load()
    lines, notice = contacts(country, settings.support_lines)
    concern = _concern(question, diary or Diary(), today)
    return Screening(_output(concern, lines), notice)


def _concern(question: str, diary: Diary, today: date) -> _Concern | None:
    rules = rulebook("danger")
    asked = rules.first_match(question)
    if asked == "crisis":
        return _Concern("question")
    recent = _recent_days(diary, today)
    written = {rules.first_match(note.text) for note in diary.notes if note.day in recent}
    if "crisis" in written:
        return _Concern("notes")
    if asked:
        return _Concern("question", messages.HARD_QUESTION)
    opening = (
        _older_note(diary, recent)
        or (messages.HARD_NOTE if "support" in written else None)
        or logged_sign(diary, recent)
    )
    return _Concern("notes", opening) if opening else None


def _recent_days(diary: Diary, today: date) -> Window:
    if not diary.dated and diary.span:
        return Window.ending(diary.span.end, RECENT_DAYS)
    # The person's clock may already be on tomorrow.
    return Window(Window.ending(today, RECENT_DAYS).start, today + timedelta(days=1))


def _older_note(diary: Diary, recent: Window) -> str | None:
    last_written = {note.text: note.day for note in diary.notes if note.day not in recent}
    rules = rulebook("danger")
    days = [day for text, day in last_written.items() if rules.first_match(text) == "crisis"]
    return messages.older_note(max(days) if diary.has_days else None) if days else None


def _output(concern: _Concern | None, lines: Contacts) -> SafetyOutput:
    if concern is None:
        return SafetyOutput()
    source, opening = concern
    return SafetyOutput(
        level="support" if opening else "crisis",
        source=source,
        resources=lines.resources,
        message=messages.support_message(opening, lines)
        if opening
        else messages.crisis_message(lines, in_question=source == "question"),
    )
