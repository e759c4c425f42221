import json

import pytest

from recovered.errors import InputError
from tests.intake.reading import check_in, days, file, notes, read, values

DAYLIO = file("full_date,mood,note\n2025-03-14,rad,sunny\n2025-03-15,foggy,\n2025-03-16,bad,\n")


def export(*rows):
    return file(json.dumps(rows), "export.json")


def test_files_are_joined_by_day():
    intake = read([DAYLIO, file("date,sleep hours\n2025-03-14,8\n2025-03-17,6\n")])
    assert intake.report.format == "daylio+table"
    assert (intake.diary.day_count, intake.diary.check_in_count) == (4, 5)
    _, mood, sleep = intake.diary.series["mood-index"].paired_with(
        intake.diary.series["sleep-hours"]
    )
    assert (mood.tolist(), sleep.tolist()) == ([5], [8])
    assert (intake.report.unscored_moods, len(intake.report.caveats)) == ({"foggy": 1}, 1)


def test_a_day_that_two_files_hold_comes_from_the_first():
    own = export(check_in("mood", "sad"), check_in("mood", "calm", at="2025-03-15"))
    assert values(read([DAYLIO, own]), "mood-index") == [5, 4, 2]
    assert values(read([own, DAYLIO]), "mood-index") == [2, 4, 2]


def test_overlapping_exports_count_once():
    lunch, dinner = (
        check_in("food-logging", "lunch", notes="ok"),
        check_in("food-logging", "dinner"),
    )
    intake = read([export(lunch), export(lunch, dinner)])
    assert (days(intake, "meals-logged"), notes(intake)) == ({"2025-03-14": 2}, ["ok"])
    assert (intake.report.duplicates, intake.diary.check_in_count) == (1, 2)


def test_different_scales_are_kept_apart():
    bearable = file("date,category,rating/amount\n2025-03-14,Mood,8\n")
    intake = read([bearable, file("date,mood\n2025-03-15,60\n")])
    assert (values(intake, "mood"), values(intake, "mood-2")) == ([8], [60])


def test_two_peoples_files_are_refused():
    with pytest.raises(InputError, match="different people"):
        read([export(check_in("mood", "sad", user=user)) for user in "12"])
