"""Who may need a clinician's attention first."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import get_args

from recovered.analysis.query import Lately
from recovered.analysis.query.review import RECENT_DAYS, USUAL_DAYS, Watch
from recovered.contract.updates import Attention, Caseload, CaseloadRow
from recovered.diary import Diary, Window
from recovered.language.write import Sentence, given, say
from recovered.language.write.brief import lately_reasons
from recovered.output.dashboard.lately import lately_output
from recovered.output.updates.look import Look
from recovered.safety import screen
from recovered.safety.danger import danger_level, last_crisis_day

NOT_MONITORING = (
    "This is not monitoring, and it alerts nobody. "
    "It shows only what was logged, and steady never means safe."
)
_PRESSING_DAYS = 42
"""For this long, a crisis sign, or a hard time that ended in silence, still calls for attention."""

Reason = tuple[Attention, Sentence]


def _written(look: Look, days: Window) -> list[tuple[date, str]]:
    """The latest first. Text with no date counts as today's."""
    texts = [(note.day, note.text) for note in look.diary.notes]
    texts += [(day or look.today, text) for text, day in look.diary.unread]
    return sorted((each for each in texts if each[0] in days), reverse=True)


def _signs(look: Look) -> Iterator[Reason]:
    """Short of a present crisis."""
    recent = Window.ending(look.today, RECENT_DAYS)
    now, earlier = _written(look, recent), _written(look, recent.before(USUAL_DAYS))
    if day := last_crisis_day(earlier):
        attention: Attention = "soon" if (look.today - day).days <= _PRESSING_DAYS else "steady"
        yield attention, say("updates.reason.earlier_crisis", given(day, look.evidence))
    if danger_level(text for _, text in now) != "none":
        if day or danger_level(text for _, text in earlier) == "none":
            yield "soon", say("updates.reason.possible")
        else:
            yield "steady", say("updates.reason.possible_again")


def _logged(look: Look) -> Iterator[Reason]:
    if not (watch := look.ask(Watch())):
        yield "quiet", say("updates.reason.no_check_ins")
        return
    found = watch.found
    pressing: Attention = "soon" if found.silent_days <= _PRESSING_DAYS else "quiet"
    for row in watch.each(lambda each: each.new):
        yield "soon", say("updates.reason.new", row)
    if now := look.ask(Lately()):
        attention: Attention = pressing if now.found.value == "harder" else "steady"
        yield from ((attention, reason) for reason in lately_reasons(now))
    else:
        yield "steady", say("updates.reason.unknown")
    if found.is_quiet:
        yield "quiet", say("updates.reason.quiet", watch)


def _rank(attention: Attention) -> int:
    return get_args(Attention).index(attention)


def row_of(look: Look, user_id: str) -> CaseloadRow:
    screening = screen("", look.diary, look.today, None)
    crisis: list[Reason] = [("urgent", say("updates.reason.crisis"))]
    signs = crisis if screening.output.level == "crisis" else _signs(look)
    found = sorted([*signs, *_logged(look)], key=lambda reason: _rank(reason[0]))
    so_far = look.evidence.diary
    return CaseloadRow(
        user_id=user_id,
        attention=found[0][0] if found else "steady",
        reasons=[*look.texts(reason for _, reason in found), *filter(None, [screening.notice])],
        last_check_in=so_far.span.end if so_far.span and so_far.dated else None,
        lately=lately_output(look.evidence.lately),
    )


def caseload_row(diary: Diary, today: date, user_id: str) -> CaseloadRow:
    return row_of(Look(diary, today), user_id)


def caseload(rows: Iterable[CaseloadRow], today: date) -> Caseload:
    """Within a level: more reasons first, then the longest silence."""

    def place(row: CaseloadRow) -> tuple[int, int, date, str]:
        return _rank(row.attention), -len(row.reasons), row.last_check_in or date.max, row.user_id

    return Caseload(today=today, people=sorted(rows, key=place), notice=NOT_MONITORING)
