"""Notice a person who may be in danger, from their question, their notes and what they logged."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from recovered.contract.result import SafetyOutput
from recovered.diary import Diary, Window
from recovered.encoder import encoder_status
from recovered.safety import messages
from recovered.safety.danger import MAX_PASSAGES, Sign, danger_sign, last_crisis_day, may_worry
from recovered.safety.lines import Contacts, contacts
from recovered.safety.settings import SafetySettings
from recovered.safety.signs import logged_sign

RECENT_DAYS = 14
_STRAY_GAP = timedelta(days=3)


@dataclass(frozen=True)
class Screening:
    output: SafetyOutput
    notice: str | None = None
    """Says so when the rules ran alone, or the operator's support lines could not be used."""


class _Concern(NamedTuple):
    source: Literal["question", "notes"]
    opening: str | None = None
    """How the gentle line starts; a crisis has none."""
    is_medical: bool = False


def screen(
    question: str,
    diary: Diary | None,
    today: date,
    country: str | None,
    is_harmless: Callable[[], bool] = bool,
) -> Screening:
    status = encoder_status()
    lines, lines_notice = contacts(country, SafetySettings.load().support_lines)
    concern = _concern(danger_sign([question], is_harmless), diary or Diary(), today)
    output = _output(concern, lines)
    if status.is_degraded and concern is None:
        message = messages.support_message(messages.HALF_SCREENED, lines)
        output = SafetyOutput(resources=lines.resources, message=message)
    model_notice = status.reason and messages.RULES_ALONE.format(reason=status.reason)
    return Screening(output, " ".join(filter(None, (model_notice, lines_notice))) or None)


def without_harmless_unread(diary: Diary, today: date) -> Diary:
    """For storing: writing that is not analysed is kept only where the screen may need it."""
    if not diary.unread or encoder_status().is_degraded:
        return diary
    recent = _recent_days(diary, today)
    newest = sorted(((day or today, text) for text, day in diary.unread), reverse=True)
    classified = {text for day, text in newest[:MAX_PASSAGES] if day in recent}
    kept = tuple(one for one in diary.unread if may_worry(one.text, one.text in classified))
    return replace(diary, unread=kept)


def _concern(asked: Sign, diary: Diary, today: date) -> _Concern | None:
    if asked.level == "crisis":
        return _Concern("question", is_medical=asked.about == "body")
    recent = _recent_days(diary, today)
    texts = [(note.day, note.text) for note in diary.notes]
    texts += [(day or today, text) for text, day in diary.unread]
    written = danger_sign(text for day, text in sorted(texts, reverse=True) if day in recent)
    if written.level == "crisis":
        return _Concern("notes", is_medical=written.about == "body")
    if asked.level == "support":
        opening = messages.CLEAR_SIGNS[asked.about] if asked.about else messages.FAINT_SIGN
        return _Concern("question", opening)
    if day := last_crisis_day((day, text) for day, text in texts if day not in recent):
        return _Concern("notes", messages.older_note(day if diary.has_days else None))
    noticed = messages.HARD_NOTE if written.level == "support" else logged_sign(diary, recent)
    return _Concern("notes", noticed) if noticed else None


def _recent_days(diary: Diary, today: date) -> Window:
    """Open-ended, since a later date is a clock on tomorrow or a slip of the finger."""
    days = list(diary.check_ins)
    if days and not diary.dated:
        today = min(today, days[-1])
    elif days[-1:] == [today] and today != date.today() and _ends_in_a_stray(days):
        today = days[-2]
    return Window(Window.ending(today, RECENT_DAYS).start, date.max)


def _ends_in_a_stray(days: list[date]) -> bool:
    """One day well after a steady run may be mistyped, and must not age the notes before it."""
    return len(days) > 3 and days[-1] - days[-2] > max(_STRAY_GAP, days[-2] - days[-4])


def _output(concern: _Concern | None, lines: Contacts) -> SafetyOutput:
    if concern is None:
        return SafetyOutput()
    source, opening, is_medical = concern
    return SafetyOutput(
        level="support" if opening else "crisis",
        source=source,
        resources=lines.resources,
        message=messages.support_message(opening, lines)
        if opening
        else messages.crisis_message(
            lines, in_question=source == "question", is_medical=is_medical
        ),
    )
