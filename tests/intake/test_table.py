import json
from datetime import date, time

import pytest

from recovered.errors import AmbiguousDatesError, InputError, SeveralPeopleError
from tests.intake.reading import days, file, notes, read, values, workbook

PLAIN = "date,sleep_hours,steps,note\n2024-03-01,7.5,10234,Café\n2024-03-13,6,900,\n"
SEMICOLONS = "date;sleep_hours;steps;note\n01.03.2024;7,5;10.234;Café\n13.03.2024;6;900;\n"
OBJECTS = [
    {"date": "2024-03-01", "sleep": {"hours": 7.5}, "steps": 10234, "note": "Café"},
    {"date": "2024-03-13", "sleep": {"hours": 6}, "steps": 900, "note": None},
]
CELLS = [["Date", "Sleep (hours)", "Steps", "Note"]]
CELLS += [[date(2024, 3, 1), time(7, 30), 10234, "Café"], [date(2024, 3, 13), time(6), "900"]]

SAME_TABLE = {
    "plain": file(PLAIN),
    "bom": file(PLAIN, encoding="utf-8-sig"),
    "windows": file(PLAIN.replace("\n", "\r\n"), encoding="cp1252"),
    "old mac": file(PLAIN.replace("\n", "\r")),
    "unicode text": file(PLAIN.replace(",", "\t"), "log.txt", "utf-16"),
    "semicolons": file(SEMICOLONS),
    "stated separator": file("sep=;\n" + SEMICOLONS),
    "titles": file("My log, spring\nDate exported,2024-04-01\n\n" + PLAIN + ",,,\n"),
    "pasted twice": file(PLAIN.replace("Café\n", "Café\ndate,sleep_hours,steps,note\n")),
    "pasted in another order": file(
        PLAIN.replace("2024-03-13,6,900,", "Steps,Date,Sleep hours\n900,2024-03-13,6")
    ),
    "group names": file(",Body,Body,Words\n" + PLAIN),
    "units and totals": file(PLAIN.replace("note\n", "note\n,h,count,\n") + "Total,13.5,11134,\n"),
    "spaces": file(PLAIN.replace(",", " , ")),
    "thousands": file(PLAIN.replace("10234", '"10,234"')),
    "durations": file(PLAIN.replace("7.5", "7h 30m").replace(",6,", ",6:00,")),
    "short years": file(PLAIN.replace("2024-03-01", "3/1/24").replace("2024-03-13", "3/13/24")),
    "serial dates": file(PLAIN.replace("2024-03-01", "45352").replace("2024-03-13", "45364")),
    "german": file(PLAIN.replace("2024-03-01", "1. März 2024")),
    "stray quote": file(PLAIN.replace("900,", "900,").replace("note\n", 'note\n"oops\n')),
    "code fence": file(f"```csv\n{PLAIN}```\n"),
    "json": OBJECTS,
    "wrapped json": {"app": "x", "data": OBJECTS},
    "json lines": file("\n".join(map(json.dumps, OBJECTS)), "log.jsonl"),
    "workbook": workbook(Notes=[["About this"], ["text"]], Log=[["Title"], [], *CELLS]),
    "a sheet a month": workbook(One=CELLS[:2], Two=CELLS[::2]),
    "long": file(
        "date,metric,value,note\n2024-03-01,sleep_hours,7.5,Café\n2024-03-01,steps,10234,\n"
        "2024-03-13,sleep_hours,6,\n2024-03-13,steps,900,\n"
    ),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_however_it_was_saved(form):
    intake = read(SAME_TABLE[form])
    assert intake.report.metrics == ["sleep-hours", "steps"]
    assert days(intake, "sleep-hours") == {"2024-03-01": 7.5, "2024-03-13": 6}
    assert (values(intake, "steps"), notes(intake)) == ([10234, 900], ["Café"])


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return [
        {"date": f"2024-03-{day:02}", **dict(zip(columns, row, strict=True))}
        for day, row in enumerate(rows, 1)
    ]


def test_dates_that_fit_both_orders_need_the_option():
    source = file("date,mood\n01/02/2024,3\n02/02/2024,4\n")
    with pytest.raises(AmbiguousDatesError, match=r"01/02/2024.*--month-first"):
        read(source)
    assert list(days(read(source, day_first=True), "mood")) == ["2024-02-01", "2024-02-02"]
    assert list(days(read(source, day_first=False), "mood")) == ["2024-01-02", "2024-02-02"]


def test_which_date_column():
    source = file("sent,answered,mood\n,2024-03-02,1\n2024-03-03,2024-03-04,2\n")
    intake = read(source)
    assert intake.report.notices == ["Days are taken from the answered column."]
    assert intake.report.left_out == ["sent"]
    assert days(read(source, date_column="Sent"), "mood") == {"2024-03-03": 2}
    named = read(file("sent,Day,mood\n2024-03-01,2024-03-02,1\n"))
    assert days(named, "mood") == {"2024-03-02": 1}
    assert days(read(file("year,month,day,mood\n2024,3,2,1\n")), "mood") == {"2024-03-02": 1}
    with pytest.raises(InputError, match="no column named 'when'"):
        read(source, date_column="when")


def test_a_days_steps_are_added_and_an_empty_row_is_no_check_in():
    intake = read(file("date,steps\n2024-03-01,100\n2024-03-01,300\n2024-03-02,NA\n"))
    assert (values(intake, "steps"), intake.diary.day_count) == ([400], 1)
    assert intake.report.problems[0].row == 4


def test_identical_rows_count_once_unless_they_may_be_separate_check_ins():
    assert read(file("date,mood\n2024-03-01,3\n2024-03-01,3\n")).report.duplicates == 1
    assert values(read([{"date": "2024-03-01", "mood": n} for n in (3, 3, 6)]), "mood") == [4]
    timed = [{"date": f"2024-03-01 0{n}:00", "mood": n} for n in (3, 3, 6)]
    assert values(read(timed), "mood") == [4.5]


def test_a_bad_cell_is_a_problem_and_the_rest_of_its_row_is_used():
    intake = read(table(mood=[1, 2, "private", 4, 5], pain=[1, 1, 2, 1, 1]))
    assert (values(intake, "mood"), values(intake, "pain")) == ([1, 2, 4, 5], [1, 1, 2, 1, 1])
    assert [(p.row, "private" in p.reason) for p in intake.report.problems] == [(3, False)]


def test_a_column_of_too_few_numbers_is_notes_and_says_so():
    rows = table(mood=[1, "fine", 3, "low"])
    assert "--metric-column" in read(rows).report.caveats[0]
    assert values(read(rows, metric_columns=["mood"]), "mood") == [1, 3]
    assert values(read(rows, scale={"fine": 4, "low": 2}), "mood") == [1, 4, 3, 2]


def test_yes_no_ticks_and_categories():
    rows = table(walked=["Yes", "n", True], read=["x", "", "x"], place=[10, 20, 10])
    intake = read(rows, category_columns=["place"])
    for metric_id in ("walked", "read", "place-10"):
        assert values(intake, metric_id) == [1, 0, 1]
        assert intake.diary.series[metric_id].metric.is_binary


def test_what_is_left_out():
    names = ["entry_id", "dayno", "beepno", "age", "Weight (kg)", "BMI", "caloriesBurned", "waist"]
    rows = table(mood=[1, 2], bed_time=["23:10", "00:20"], **{name: [30, 31] for name in names})
    report = read(rows).report
    assert (report.metrics, report.left_out) == (["mood"], ["bed_time", *names])
    assert read(rows, metric_columns=["mood", "BMI"]).report.metrics == ["mood"]


def test_the_person_column():
    with pytest.raises(SeveralPeopleError):
        read(table(ID=["User #1", "User #2", "User #1"], mood=[1, 5, 2]))
    assert values(
        read(table(ID=["User #1", "User #2", "User #1"], mood=[1, 5, 2]), "1"), "mood"
    ) == [1, 2]
    assert values(read(table(id=[4, 4], mood=[1, 1])), "mood") == [1, 1]
    assert values(read(table(id=[1, 2, 3], mood=[1, 2, 3])), "mood") == [1, 2, 3]
    assert values(read(table(who=["a", "b"], mood=[1, 2]), "b", person_column="who"), "mood") == [2]


def test_scales_are_not_borrowed():
    series = read(table(stress_score=[80, 60], energy_score=[75, 90])).diary.series
    for one in series.values():
        assert one.metric.high_from is one.metric.bounds is None
    assert series["stress-score"].metric.better is None


def test_stray_zeros_missing_codes_and_direction():
    rows = table(strain=[61, 0, 64, 58, 60, 50], naps=[0, 1, 2, 3, 1, 2])
    assert "--missing strain=0" in read(rows).report.caveats[0]
    intake = read(rows, missing_codes=["strain=0", "50"], better={"Strain": "lower"})
    assert (values(intake, "strain"), intake.report.caveats) == ([61, 64, 58, 60], [])
    assert values(intake, "naps") == [0, 1, 2, 3, 1, 2]
    assert intake.diary.series["strain"].metric.better == "lower"
    with pytest.raises(InputError, match="no metric 'pluse'"):
        read(rows, better={"pluse": "lower"})


def test_extra_cells_never_shift_a_value():
    intake = read(file("date,mood,note\n2024-03-01,3,tired,but fine\n2024-03-02,3,5,ok\n"))
    assert (values(intake, "mood"), notes(intake)) == ([3], ["tired, but fine"])
    assert intake.report.problems[0].row == 3


def column(name, *cells):
    return read([{"date": f"2024-03-{day:02}", name: cell} for day, cell in enumerate(cells, 1)])


@pytest.mark.parametrize(
    ("cells", "unit", "expected"),
    [
        (["30 min", "15", "20 min", "0"], "minutes", [30, 15, 20, 0]),
        (["30 min", "45", "1h"], "minutes", [30, 45, 60]),
        (["7", "8", "450 min"], "hours", [7, 8, 7.5]),
        (["246 min", "123 min", "4h 6m"], "minutes", [246, 123, 246]),
    ],
)
def test_a_bare_number_among_durations(cells, unit, expected):
    intake = column("rest", *cells)
    assert (intake.diary.series["rest"].metric.unit, values(intake, "rest")) == (unit, expected)


@pytest.mark.parametrize(
    ("cells", "unit"),
    [
        (["7/10", "3/5", "8 / 10", "6", "5/10"], None),
        (["7 km", "30 min", "8km", "6", "5 km"], "km"),
        (["7 km", "8000 steps", "8km", "6", "5 km"], "km"),
    ],
)
def test_a_cell_in_another_unit_is_a_problem(cells, unit):
    intake = column("walk", *cells)
    assert values(intake, "walk") == [7, 8, 6, 5]
    assert intake.diary.series["walk"].metric.unit == unit
    assert [problem.row for problem in intake.report.problems] == [2]


def test_metres_are_not_minutes():
    assert values(column("walk", "7 km", "800 m", "8km"), "walk") == [7, 0.8, 8]


def test_bedtimes_either_side_of_midnight_are_not_lengths_of_sleep():
    times = ["23:30", "00:15", "00:45", "01:00", "23:00"]
    rows = [{"date": f"2024-03-1{n}", "sleep time": at, "mood": 3} for n, at in enumerate(times)]
    assert read(rows).report.left_out == ["sleep time"]


def test_a_number_outside_the_stated_range_is_no_reading():
    intake = column("Mood (1-10)", 3, 55, 10)
    assert values(intake, "mood-1-10") == [3, 10]
    assert [problem.row for problem in intake.report.problems] == [2]


def test_a_two_digit_year_in_a_column_of_its_own():
    assert days(read(file("year,month,day,mood\n25,3,14,2\n")), "mood") == {"2025-03-14": 2}


def test_several_names_are_not_pooled():
    rows = [{"date": f"2024-03-0{n}", "name": who, "mood": n} for n in (1, 2) for who in "AB"]
    with pytest.raises(SeveralPeopleError):
        read(rows)
    assert read(rows, user_id="A").report.rows_used == 2
    assert read(rows, person_column="none").report.rows_used == 4
    assert read(rows[::2]).report.rows_used == 2


def test_a_questionnaire_is_known_by_its_whole_name():
    table = "date,PHQ-9,gad7_total,phq9_item3\n2024-03-01,12,9,2\n2024-03-13,8,5,3\n"
    kinds = {metric.id: metric.kind for metric in read(file(table)).diary.metrics}
    assert kinds == {"phq-9": "score", "gad7-total": "score", "phq9-item3": "amount"}


@pytest.mark.parametrize("header", ["date,energy,mood", "Date,energy,focus"])
def test_a_wider_table_below_does_not_hide_the_one_above(header):
    intake = read(file(f"date,mood\n2024-03-13,3\n2024-03-14,4\n{header}\n2024-03-15,7,2\n"))
    assert values(intake, "mood") == ([3, 4, 2] if "mood" in header else [3, 4])
    assert values(intake, "energy") == [7]


@pytest.mark.parametrize(("dated", "gap"), [("date", " , "), ("when", ",")])
def test_a_second_header_is_followed_however_it_is_typed(dated, gap):
    table = f"{dated},mood,stress\n2024-03-13,5,1\n{dated},stress,mood\n2024-03-14,2,4\n"
    intake = read(file(table.replace(",", gap)))
    assert (values(intake, "mood"), values(intake, "stress")) == ([5, 4], [1, 2])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("13,10 13,10 14,5 14,20", [20, 25]),
        ("13,10 14,5 14,5 15,1 16,1 17,1", [10, 5, 1, 1, 1]),
        ("13,10 13,15 14,5 14,20 " * 2, [25, 25]),
    ],
    ids=["two alike among many", "a slip in a daily table", "pasted twice"],
)
def test_identical_sessions(rows, expected):
    table = "date,reading minutes\n" + "\n".join(f"2024-03-{row}" for row in rows.split())
    assert values(read(file(table)), "reading-minutes") == expected


def test_rows_under_a_carried_date_keep_their_day_and_part_of_day():
    table = "date,when,mood\n2024-03-13,morning,1\n,evening,3\n2024-03-14,morning,5\n,evening,3\n"
    intake = read(file(table))
    assert values(intake, "mood") == [2, 4]
    assert [one.time.hour for one in intake.diary.series["mood"].readings] == [9, 20, 9, 20]


@pytest.mark.parametrize(
    ("cells", "key", "expected"),
    [
        (
            ["N", "y (small)", "Yes x2", "no, but close", "no", "Y"],
            "binge-eating",
            [0, 1, 1, 0, 0, 1],
        ),
        (["", "1", "", "1"], "binge-eating", [0, 1, 0, 1]),
        (["", "2", "", "1"], "binge", [0, 2, 0, 1]),
        (["0", "2", "", "1"], "binge", [0, 2, 1]),
    ],
)
def test_binges_as_people_write_them(cells, key, expected):
    assert values(read(table(binge=cells, mood=[3] * len(cells))), key) == expected


def test_dates_across_the_top():
    intake = read(file("My week\n,2024-03-13,2024-03-14,2024-03-15\nmood,3,4,\nsteps,10,20,30\n"))
    assert (values(intake, "mood"), values(intake, "steps")) == ([3, 4], [10, 20, 30])


def test_a_bedtime_on_the_twelve_hour_clock():
    rows = table(bedtime=["23:00", "11:30", "12:30"], woke=["7:00"] * 3)
    assert values(read(rows), "sleep-hours") == [8, 7.5, 6.5]


def test_a_running_total_is_not_added_up():
    rows = [{"date": "2024-03-13", "steps so far": steps} for steps in (1000, 8000)]
    assert values(read(rows), "steps-so-far") == [8000]


def test_what_may_be_minutes_or_a_time_of_day_is_not_hours():
    assert read(table(exercise=["10:30", "20:00"], mood=[1, 2])).report.left_out == ["exercise"]


def test_a_week_is_not_a_day():
    with pytest.raises(InputError, match="full dates"):
        read(file("Date,Avg Score\n13-19 May,66\n20-26 May,69\n"))


def test_sleep_from_its_stages_in_seconds():
    table = "from,to,light (s),deep (s),rem (s)\n2024-03-13 23:00,2024-03-14 07:00,14400,7200,3600"
    assert days(read(file(table)), "sleep-hours") == {"2024-03-14": 7}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Yoga,Pages,\n2024-03-13,2,12000,\n2024-03-14,0,3000,\n2024-03-15,-1,-1,\n",
        "Pages,Yoga,DATE\n12000,2,2024-03-13\n3000,0,2024-03-14\n-1,-1,2024-03-15\n14999,1,Total\n",
        "Date,Yoga,Pages,Note\n2024-03-13,2,12,good\n2024-03-14,0,3,\n2024-03-15,-1,,\n",
    ],
    ids=["as exported", "rearranged", "added to"],
)
def test_a_loop_export_that_was_worked_on(text):
    intake = read(file(text))
    assert (values(intake, "yoga"), values(intake, "pages")) == ([1, 0], [12, 3])


@pytest.mark.parametrize(
    "text",
    [
        "```\rStart;End;Time asleep\r2024-03-13 22:30;2024-03-14 06:00;7h\xa030min\r```",
        "Start;End;Time asleep\n45364.9375;45365.25;7:30\n",
    ],
)
def test_sleeps_as_a_chat_or_a_spreadsheet_leaves_them(text):
    assert days(read(file(text)), "sleep-hours") == {"2024-03-14": 7.5}


def test_an_apps_names_in_one_case():
    intake = read(file("CONNECTIONID;TIMESTAMPSTART;STRESS_SLIDER\n7;1710410400;40\n"))
    assert days(intake, "stress") == {"2024-03-14": 40}


@pytest.mark.parametrize(
    ("header", "cells", "expected", "unit"),
    [
        ("mood", ["1 - awful", "4 - good", "3 (okay)"], [1, 4, 3], None),
        ("stress", ["1 - none", "4 - a lot", "3 - some"], [1, 4, 3], None),
        ("plank", ["40 s", "45 secs", "1 min"], [40, 45, 60], "seconds"),
        ("run (minutes)", ["25:30", "26:00", "24:15"], [25.5, 26, 24.25], "minutes"),
        ("water", ['"1,200"', '"1,500"', "900"], [1200, 1500, 900], None),
    ],
)
def test_a_number_is_read_however_its_cell_is_written(header, cells, expected, unit):
    rows = "".join(f"2025-03-{day},{cell}\n" for day, cell in enumerate(cells, 14))
    [series] = read(file(f"date,{header}\n{rows}")).diary.series.values()
    assert (series.values.tolist(), series.metric.unit) == (pytest.approx(expected), unit)


def test_steps_count_once_from_two_devices_or_as_a_total_on_each_row():
    devices = "2025-03-14 10:00,500,Watch\n2025-03-14 10:05,400,Phone\n2025-03-14 12:00,100,Phone\n"
    assert values(read(file(f"timestamp,steps,source\n{devices}")), "steps") == [600]
    totals = "2025-03-14 10:00,5000,3\n2025-03-14 15:00,5000,4\n"
    assert values(read(file(f"timestamp,steps,mood\n{totals}")), "steps") == [5000]


def test_a_row_marked_as_deleted_is_not_counted():
    intake = read(file("date,mood,deleted\n2025-03-14,1,yes\n2025-03-15,4,no\n"))
    assert (values(intake, "mood"), intake.report.problem_count) == ([4], 1)
