"""Several files of one person's, as one diary."""

from collections.abc import Sequence
from datetime import date

from recovered.contract.intake import FileOptions, IntakeReport, Problem
from recovered.diary import Diary, Entry
from recovered.diary.derive import app_of
from recovered.errors import InputError
from recovered.intake.caveats import days_named, disagreements, unscored_moods
from recovered.intake.fold import fold
from recovered.intake.ledger import MAX_PROBLEMS_LISTED
from recovered.intake.result import Intake
from recovered.intake.sheets import OTHER_FILE
from recovered.intake.tables.written import is_written


def _check_one_person(intakes: Sequence[Intake]) -> None:
    # Each app has its own ids, so only those from the same kind of file can be compared.
    people = {(*one.diary.described, one.person) for one in intakes if one.person}
    if len(people) > len({person[:-1] for person in people}):
        raise InputError(
            "These files belong to different people, who are never pooled: give one person's files."
        )


def _last_day(intake: Intake) -> date:
    return max(intake.diary.check_ins, default=date.min)


def _lost_notes(dropped: Sequence[Entry], diary: Diary) -> list[Entry]:
    """Files given together may be two sheets with the same columns, so no writing is let go."""
    held = {(note.day, note.text) for note in diary.notes}
    lost = {(one.day, one.note): one for one in dropped if one.note}
    return [
        Entry(one.day, one.time, OTHER_FILE, note=one.note, source=one.source)
        for key, one in lost.items()
        if key not in held
    ]


def _folded(
    intakes: Sequence[Intake], options: FileOptions, to_add: bool
) -> tuple[Diary, list[str]]:
    """Within a format the export that reaches latest wins; across formats, the first file."""
    diary, dropped, corrected, notices = Diary(), [], set[date](), []
    for intake in sorted(intakes, key=_last_day, reverse=True)[::-1]:
        folded = fold(diary, intake.diary, options)
        diary = folded.diary
        dropped += folded.dropped
        notices += folded.notices
        if folded.changed:
            corrected |= {entry.day for entry in folded.dropped}
    apps = [app_of(source) for intake in intakes for source in intake.diary.described]
    sources = sorted(diary.described, key=lambda source: apps.index(app_of(source)))
    described = {source: diary.described[source] for source in sources}
    entries = [entry for entry in diary.entries if to_add or not is_written(entry)]
    diary = Diary.of([*entries, *_lost_notes(dropped, diary)], described, diary.unread)
    notices += [
        f"{key} is on another scale than a metric of the same name, so is kept apart."
        for key, series in diary.series.items()
        if any(one.metric not in ("", key) for one in series.readings)
    ]
    if corrected:
        notices.append(
            f"Two files of one kind differ on {days_named(corrected)}; the one that reaches the "
            "later date was followed."
        )
    return diary, notices


def _report(intakes: Sequence[Intake], diary: Diary, notices: list[str]) -> IntakeReport:
    reports = [intake.report for intake in intakes]
    problems = [
        Problem(row=problem.row, reason=f"File {number}: {problem.reason}")
        for number, report in enumerate(reports, 1)
        for problem in report.problems
    ]
    used = sum(report.rows_used for report in reports)
    repeated = min(used, sum(one.diary.check_in_count for one in intakes) - diary.check_in_count)
    unscored, about_moods = unscored_moods(diary)
    restated = {text for intake in intakes for text in unscored_moods(intake.diary)[1]}
    caveats = [text for report in reports for text in report.caveats if text not in restated]
    return IntakeReport(
        format="+".join(dict.fromkeys(report.format for report in reports)),
        rows_read=sum(report.rows_read for report in reports),
        rows_used=used - repeated,
        duplicates=sum(report.duplicates for report in reports) + repeated,
        problem_count=sum(report.problem_count for report in reports),
        problems=problems[:MAX_PROBLEMS_LISTED],
        metrics=list(diary.series),
        left_out=list(dict.fromkeys(name for report in reports for name in report.left_out)),
        notices=list(dict.fromkeys([*(t for report in reports for t in report.notices), *notices])),
        caveats=list(dict.fromkeys([*disagreements(diary), *caveats, *about_moods])),
        unscored_moods=unscored,
    )


def merge(intakes: Sequence[Intake], options: FileOptions, to_add: bool) -> Intake:
    if len(intakes) == 1:
        return intakes[0]
    _check_one_person(intakes)
    diary, notices = _folded(intakes, options, to_add)
    return Intake(
        diary,
        _report(intakes, diary, notices),
        person=next((intake.person for intake in intakes if intake.person), None),
        hints=list(dict.fromkeys(hint for intake in intakes for hint in intake.hints)),
        objective=next((intake.objective for intake in intakes if intake.objective), None),
        input_chars=sum(intake.input_chars for intake in intakes),
    )
