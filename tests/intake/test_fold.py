import json
import random
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise, permutations

import pytest

from recovered.contract.intake import IntakeOptions
from recovered.diary import Diary, Unread
from recovered.errors import InputError
from recovered.intake.canonical import read_canonical
from recovered.intake.descriptions import chosen, joined
from recovered.intake.fold import fold
from recovered.intake.formats.passthrough import report_on
from recovered.intake.result import Intake
from recovered.intake.tables.written import is_written
from tests.intake.reading import check_in, file, read

DAYS = [date(2025, 3, 1) + timedelta(offset) for offset in range(12)]


def recovered_rows(pick):
    for day in DAYS:
        at, night = f"{day}T08:00", {"startTime": "23:00", "endTime": pick(["06:00", "07:30"])}
        yield check_in("sleep-checkin", pick(["yes", "no"]), at=at, extraInfo=night)
        yield check_in("stress", pick(["low", "high"]), at=at, notes=pick(["", "exam today"]))
        yield check_in("stress", pick(["low", "high"]), at=f"{day}T20:00")
        yield check_in("mental-rest-checkin", pick(["no-break", "meditated", "read"]), at=at)
        yield check_in("food-logging", "lunch", at=f"{day}T13:00", extraInfo={"feeling": "calm"})
        yield check_in("journal", at=at, notes=f"day {day.day}")
    for at in ("2025-03-03T09:00", "2025-03-06T09:00"):
        yield check_in("cycle", ["dateStart", "2025-03-02"], ["dateEnd", at[:10]], at=at)


def large(pick):
    return list, list(recovered_rows(pick))


def small(pick):
    return list, [row | {"ID": number} for number, row in enumerate(recovered_rows(pick))]


def csv(header):
    return lambda lines: file("\n".join([header, *lines]))


def daylio(pick):
    moods, tags = ["rad", "meh", "foggy"], ["", "work", "choir | work", "Choir"]
    return csv("full_date,time,mood,activities,scales,note"), [
        f"{day},{time},{pick(moods)},{pick(tags)},{pick(['', 'Pain: 2/5'])},{pick(['', 'hi'])}"
        for day in DAYS
        for time in ("08:00", "21:30")
    ]


def daylio_backup(pick):
    moods = [{"id": 1, "mood_group_id": 1}, {"id": 2, "mood_group_id": 4, "custom_name": "low"}]
    rest = {"customMoods": moods, "tags": [{"id": 1, "name": "choir"}]}
    return lambda entries: rest | {"dayEntries": entries}, [
        {"year": 2025, "month": 2, "day": day.day, "hour": hour, "minute": 5}
        | {"mood": pick([1, 2]), "tags": pick([[], [1]])}
        for day in DAYS
        for hour in (8, 20)
    ]


def bearable(pick):
    things = ["Symptom,2,Headache (Moderate)", "Symptom,1,Nausea (Mild)", "Factors,,Outdoors"]
    others = ["Mood,6,Meh", "Gratitudes,,A letter", "Gratitudes,,The sun"]
    return csv("date,time of day,category,rating/amount,detail"), [
        f"{day},am,{thing}" for day in DAYS for thing in (pick(things), *others)
    ]


def apple_health(pick):
    def record(kind, day, value):
        at = f"{day} 09:00:00 +0000"
        return f'<Record type="HK{kind}" startDate="{at}" endDate="{at}" value="{value}"/>'

    rows = [record("QuantityTypeIdentifierStepCount", day, pick([40, 900])) for day in DAYS]
    rows += [record("CategoryTypeIdentifierMenstrualFlow", day, "Light") for day in DAYS[1:4]]
    return lambda some: file(f"<HealthData>{''.join(some)}</HealthData>", "export.xml"), rows


def table(pick):
    return csv("date,focus (1-10),steps,notes"), [
        f"{day} {time},{pick([2, 7])},{pick([40, 900])},{pick(['', 'a walk by the river'])}"
        for day in DAYS
        for time in ("09:00", "18:00")
    ]


def naps(pick):
    return csv("start,end,hours asleep,sleep score"), [
        row
        for eve, day in pairwise(DAYS)
        for row in (
            f"{eve} 23:00,{day} 07:00,{pick([6.5, 7])},{pick([70, 85])}",
            f"{day} 14:00,{day} 15:00,0.75,30",
        )
    ]


def naps_by_date(pick):
    return csv("date,bedtime,wake time,hours asleep"), [
        f"{day},{row}" for day in DAYS for row in (f"23:00,07:00,{pick([6, 7])}", "14:00,15:00,1")
    ]


def stages(pick):
    return csv("start,end,stage"), [
        row
        for eve, day in pairwise(DAYS)
        for row in (
            f"{eve} 22:00,{eve} 23:30,deep",
            f"{eve} 23:30,{day} 03:00,rem",
            f"{day} 03:00,{day} {pick(['06:00', '07:00'])},deep",
        )
    ]


def canonical(pick):
    points = [{"t": str(day), "v": pick([61, 85]), "notes": pick(["", "hi"])} for day in DAYS]
    return lambda some: {"series": [{"id": "grades", "points": some}]}, points


FORMATS = [large, small, daylio, daylio_backup, bearable, apple_health, table, canonical]
FORMATS += [naps, naps_by_date, stages]


def content(diary):
    series = [(one.metric, one.by_date, one.readings) for one in diary.series.values()]
    return series, diary.notes, diary.check_ins, diary.unread


def added(*sources, onto=None, **options):
    diary = onto or Diary()
    for source in sources:
        folded = fold(diary, read(source, to_add=True).diary, **options)
        # What a store would hold, had it applied only the differences.
        stored = Counter(diary.entries) - Counter(folded.dropped) + Counter(folded.put)
        assert stored == Counter(folded.diary.entries)
        diary = folded.diary
    return folded


def counts(folded):
    return folded.added, folded.changed, folded.duplicates, folded.removed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("formats", [*([one] for one in FORMATS), [large, daylio, table]])
def test_any_split_order_and_repetition_gives_the_same_diary(formats, seed):
    chance = random.Random(seed)
    wholes, pieces = [], []
    for make in formats:
        pack, rows = make(chance.choice)
        wholes.append(pack(rows))
        mixed = chance.sample(rows, len(rows))
        pieces += [pack(mixed[start::4]) for start in range(4)]
        pieces += [pack(chance.sample(rows, 5)) for _ in range(2)]
    chance.shuffle(pieces)
    whole = added(*wholes).diary
    assert content(added(*pieces).diary) == content(whole)
    if len(wholes) == 1:
        alone = read(wholes[0]).diary
        assert {key: one.by_date for key, one in alone.series.items()} == {
            key: one.by_date for key, one in whole.series.items()
        }
        assert counts(added(*wholes, onto=whole)) == (0, 0, whole.check_in_count, 0)


@pytest.mark.parametrize("formats", [*([one] for one in FORMATS), [small, daylio, bearable]])
def test_day_by_day_each_diary_is_the_one_that_its_entries_make(formats):
    chance, diary = random.Random(0), Diary()
    made = [make(chance.choice) for make in formats]
    for twelfth in (*range(12), 9, 4):
        for pack, rows in made:
            piece = rows[twelfth * len(rows) // 12 : (twelfth + 1) * len(rows) // 12]
            diary = added(pack(piece), onto=diary, replace=twelfth == 9).diary
            described = joined(diary.described, {}, diary.entries)
            assert content(diary) == content(Diary.of(diary.entries, described, diary.unread))


def test_the_full_form_adds_back_as_the_same_diary():
    pick = random.Random(0).choice
    diary = added(*(pack(rows) for pack, rows in (small(pick), table(pick), bearable(pick)))).diary
    wire = Intake(diary, report_on(diary, "stored", [])).to_canonical(full=True).to_wire()
    back = read_canonical(json.loads(json.dumps(wire)))
    assert content(fold(Diary(), back).diary) == content(diary)
    assert counts(fold(diary, back)) == (0, 0, diary.check_in_count, 0)


def test_another_value_is_a_correction_and_the_newer_upload_wins():
    mood, later = check_in("mood", "sad"), check_in("mood", "calm", at="2025-03-15T09:00")
    folded = added([check_in("stress", "low"), mood], [check_in("stress", "high"), mood, later])
    assert counts(folded) == (1, 1, 1, 0)
    assert folded.diary.series["stress-index"].values.tolist() == [4]
    sheet = "date,focus,steps\n2025-03-14,3,900\n2025-03-15,{},{}\n"
    assert counts(added(file(sheet.format(4, 10)), file(sheet.format(5, 20)))) == (0, 1, 1, 0)


def test_a_later_nap_adds_to_the_night_and_leaves_its_score_alone():
    pack, (night, nap, *_) = naps(min)
    for uploads in ((night, nap), (nap, night), (night, nap, night)):
        series = added(*(pack([row]) for row in uploads)).diary.series
        assert [series[key].values.tolist() for key in series] == [[7.25], [70]]


def test_a_stage_before_midnight_joins_the_night_that_comes_later():
    pack, rows = stages(min)
    diary = added(pack(rows[:1]), pack(rows[1:3])).diary
    assert (diary.series["sleep-hours"].by_date, diary.check_ins) == ({DAYS[1]: 8}, {DAYS[1]: 3})


def test_stages_are_not_added_to_a_night_that_an_earlier_table_gave():
    staged = "\n".join(["start,end,stage", *stages(min)[1][:6]])
    series = read(file(f"date,hours asleep\n2025-03-02,7\n\n{staged}")).diary.series
    assert series["sleep-hours"].by_date == {DAYS[1]: 7, DAYS[2]: 8}


def test_a_sleep_with_other_times_is_a_correction():
    pack = csv("date,bedtime,wake time")
    folded = added(pack(["2025-03-14,23:00,07:00"]), pack(["2025-03-14,23:30,06:30"]))
    assert folded.diary.series["sleep-hours"].values.tolist() == [7]
    assert (counts(folded), folded.diary.check_in_count) == ((0, 1, 0, 0), 1)


def test_stacked_tables_count_once_however_they_arrive():
    one, other = "date,focus\n2025-03-14,3\n2025-03-15,4\n", "date,steps\n2025-03-14,900\n"
    later = "date,focus\n2025-03-16,3\n", "date,steps\n2025-03-16,40\n"
    for uploads in permutations([one, other, one + other]):
        diary = added(*map(file, (*uploads, *later))).diary
        assert list(diary.check_ins.values()) == [2, 1, 2]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("day,type,total_sleep_duration", ["long_sleep,27000", "late_nap,1800"]),
        ("date,mood,symptoms", ['3,"1,2,3"', "4,2", '2,"1,3"']),
        ("date,bleeding.value,pain.cramps", ["2,true", "1,", "1,"]),
    ],
)
def test_one_row_at_a_time_reads_as_the_whole_table(header, rows):
    days = DAYS[:1] * len(rows) if "type" in header else DAYS
    pack, lines = csv(header), [f"{day},{row}" for day, row in zip(days, rows, strict=False)]
    whole = {key: one.by_date for key, one in read(pack(lines)).diary.series.items()}
    for ordered in (lines, lines[::-1]):
        series = added(*(pack([line]) for line in ordered)).diary.series
        assert {key: one.by_date for key, one in series.items()} == whole


def by_metric(diary):
    return {key: (one.metric, one.by_date) for key, one in diary.series.items()}


@pytest.mark.parametrize(
    ("header", "rows", "metric", "expected"),
    [
        ("mood,steps", ["NASK,40", "4,900", "3,40", "2,40", "5,40"], "mood", [4, 3, 2, 5]),
        ("mood", ["4", "999", "3"], "mood", [4, 3]),
        ("mood", [*"4534536", "44"], "mood", [4, 5, 3, 4, 5, 3, 6]),
        ("focus,mood", ["-1,3", "-3,3", "2,4"], "focus", [-1, -3, 2]),
        ("sleep", ["5", "7.5", "8", "6"], "sleep-hours", [5, 7.5, 8, 6]),
        ("sleep,mood", ["4,3", "8,9", "7,2"], "sleep", [4, 8, 7]),
        ("screen time", ["1:30", "2", "0:45"], "screen-time", [1.5, 2, 0.75]),
        ("choir,focus", ["yes,3", ",4", "yes,5"], "choir", [1, 0, 1]),
        ("coping,focus", ["1,3", "0,4", "1,5"], "coping", [1, 0, 1]),
        ("focus", ["3", "forgot", "4", "5", "2"], "focus", [3, 4, 5, 2]),
    ],
)
def test_a_cell_alone_is_read_in_the_light_of_its_column(header, rows, metric, expected):
    pack = csv(f"date,{header}")
    lines = [f"{day},{row}" for day, row in zip(DAYS, rows, strict=False)]
    whole = read(pack(lines)).diary
    assert whole.series[metric].values.tolist() == expected
    for ordered in (lines, lines[::-1], lines * 2):
        diary = added(*(pack([line]) for line in ordered)).diary
        assert (by_metric(diary), diary.check_ins) == (by_metric(whole), whole.check_ins)
    together = read([pack([line]) for line in lines]).diary
    assert by_metric(together) == by_metric(whole)
    assert not any(map(is_written, together.entries))


def test_a_code_that_comes_later_as_json_is_passed_over_and_named():
    folded = added(file("date,mood\n2025-03-01,4\n"), [{"date": "2025-03-02", "mood": 999}])
    assert folded.diary.series["mood"].values.tolist() == [4]
    assert folded.notices == ["March 2, 2025: Its mood is no real reading, and was passed over."]


@pytest.mark.parametrize("clock", ["", " 09:00"])
def test_two_devices_steps_count_once_however_they_arrive(clock):
    pack = csv("date,steps,source")
    lines = [f"2025-03-01{clock},{row}" for row in ("4000,Watch", "3500,Phone")]
    lines.append(f"2025-03-02{clock},700,Phone")
    for ordered in permutations(lines):
        diary = added(*(pack([line]) for line in ordered)).diary
        assert diary.series["steps"].values.tolist() == [4000, 700]


def test_a_days_total_on_each_of_its_rows_counts_once_however_they_arrive():
    pack = csv("date,mood,steps")
    lines = [f"2025-03-01 {hour}:00,3,8000" for hour in (10, 15, 20)]
    assert added(*(pack([line]) for line in lines)).diary.series["steps"].values.tolist() == [8000]


def test_a_correction_of_one_column_keeps_the_others():
    sheet = file("date,focus,steps\n2025-03-01,3,900\n")
    for later in ("date,focus\n2025-03-01,4\n", "date,focus,steps\n2025-03-01,4,\n"):
        folded = added(sheet, file(later))
        assert {k: s.values.tolist() for k, s in folded.diary.series.items()} == {
            "focus": [4],
            "steps": [900],
        }
        assert (counts(folded), folded.diary.check_in_count) == ((0, 1, 0, 0), 1)


def test_a_sheets_upload_replaces_its_dates():
    pack = csv("date,focus,steps")
    held = added(pack([f"{day},3,900" for day in DAYS[:4]])).diary
    folded = added(pack([f"{DAYS[0]},3,900", f"{DAYS[2]},4,"]), onto=held, replace=True)
    assert counts(folded) == (0, 1, 1, 1)
    assert [day.day for day in folded.diary.series["steps"].dates] == [1, 4]


def test_one_column_in_two_units_loses_neither():
    pack = csv("date,time asleep")
    hours = [f"{day},{6 + at / 4}" for at, day in enumerate(DAYS[:6])]
    minutes = [f"{day},{480 + at * 15}" for at, day in enumerate(DAYS[6:])]
    values = added(pack(hours), pack(minutes)).diary.series["sleep-hours"].values
    assert (len(values), values.min(), values.max()) == (12, 6, 9.25)


def test_what_is_never_analysed_is_not_kept_with_a_sheets_rows():
    sheet = "date,mood,weight,email,dob\n2025-03-01,4,51.25,jo@example.org,1999-04-05\n"
    kept = repr(added(file(sheet)).diary.entries)
    assert not any(cell in kept for cell in ("51.25", "example", "1999"))


def test_a_piece_with_a_tick_on_every_row_is_the_same_activity():
    pack = csv("date,focus,choir")
    full, gapped = ["2025-03-01,3,yes"], ["2025-03-02,4,yes", "2025-03-03,5,"]
    for uploads in ((full, gapped), (gapped, full)):
        series = added(*map(pack, uploads)).diary.series
        assert (list(series), series["choir"].values.tolist()) == (["focus", "choir"], [1, 1, 0])


def test_a_row_with_an_id_may_move_to_another_day_and_lose_its_note():
    before = check_in("stress", "low", notes="oops") | {"ID": 1}
    folded = added([before], [check_in("stress", "low", at="2025-03-12") | {"ID": 1}])
    assert (counts(folded), folded.diary.notes) == ((0, 1, 0, 0), ())
    assert folded.diary.check_ins == {date(2025, 3, 12): 1}


def test_the_two_layouts_of_one_app_hold_the_same_rows():
    with_ids, without = (make(random.Random(0).choice)[1] for make in (small, large))
    for uploads in ((with_ids, without), (without, with_ids)):
        assert counts(added(*uploads)) == (0, 0, len(without), 0)


def test_nothing_is_removed_unless_the_upload_replaces_its_dates():
    rows = [check_in("stress", "low", at=str(day)) for day in DAYS[:5]]
    held = added(rows, file("full_date,mood\n2025-03-03,rad\n")).diary
    assert counts(added([rows[1], rows[3]], onto=held)) == (0, 0, 2, 0)
    replaced = added([rows[1], rows[3]], onto=held, replace=True)
    assert counts(replaced) == (0, 0, 2, 1)
    assert [day.day for day in replaced.diary.series["stress-index"].dates] == [1, 2, 4, 5]
    assert replaced.diary.series["mood-index"].values.tolist() == [5]


def test_repeating_one_of_a_moments_rows_keeps_the_others():
    lunch, dinner = check_in("food-logging", "lunch"), check_in("food-logging", "dinner")
    folded = added([lunch, dinner], [lunch])
    assert (counts(folded), folded.diary.check_in_count) == ((0, 0, 1, 0), 2)


def test_a_piece_of_ones_and_zeros_does_not_make_a_count_yes_or_no():
    few = file("date,naps\n2025-03-01,0\n2025-03-02,1\n")
    more = file("date,naps\n2025-03-03,3\n2025-03-04,2\n")
    for uploads in ((few, more), (more, few)):
        assert not added(*uploads).diary.series["naps"].metric.is_binary


@pytest.mark.parametrize("column", ["binge", "binges", "vomited", "purges", "alcohol"])
def test_a_column_of_events_is_one_count_whichever_upload_shows_it(column):
    pack = csv(f"date,{column},focus")
    first, then = ["2025-03-01,0,4", "2025-03-02,1,5"], ["2025-03-03,3,2", "2025-03-04,0,6"]
    whole = added(pack(first + then)).diary
    for uploads in ((first, then), (then, first), (first, first + then)):
        assert content(added(*map(pack, uploads)).diary)[:3] == content(whole)[:3]


def test_mood_levels_apply_to_entries_added_before_them():
    diary = added(file("full_date,mood\n2025-03-01,foggy\n2025-03-02,rad\n")).diary
    options = IntakeOptions(scale={"Foggy": 2}, better={"gone": "lower"})
    assert chosen(diary, options).series["mood-index"].values.tolist() == [2, 5]


def test_undated_writing_is_recent_only_when_first_added():
    upload = Diary(unread=(Unread("help me"),))
    first = fold(Diary(), upload, today=DAYS[0]).diary
    assert fold(first, upload, today=DAYS[9]).diary.unread == (Unread("help me", DAYS[0]),)


def test_values_with_no_days_are_refused():
    with pytest.raises(InputError, match="day by day"):
        added({"datasets": [{"id": "grades", "values": [1, 2]}]})
