import pytest

from recovered.errors import InputError
from recovered.intake import read_intake
from tests.intake.reading import days, file, read, values, zipped

PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'


def record(kind, start, end, value, source="Watch", inside=""):
    return (
        f'<Record type="HK{kind}" sourceName="{source}" startDate="2024-01-{start}:00 +0200" '
        f'endDate="2024-01-{end}:00 +0200" value="{value}">{inside}</Record>\n'
    )


def sleep(start, end, stage="AsleepCore", source="Watch"):
    value = f"HKCategoryValueSleepAnalysis{stage}"
    return record("CategoryTypeIdentifierSleepAnalysis", start, end, value, source)


def steps(at, count, source="Watch", inside=""):
    return record("QuantityTypeIdentifierStepCount", at, at, count, source, inside)


def export(*records, prologue=PROLOGUE):
    return f'{prologue}<HealthData locale="en_GB">\n{"".join(records)}</HealthData>\n'


def read_xml(*records, **options):
    return read(file(export(*records), "export.xml"), **options)


def test_a_night_counts_once_on_the_day_of_waking():
    intake = read_xml(
        sleep("01 22:00", "02 08:00", "InBed", "Phone"),
        sleep("01 22:30", "01 23:30"),
        sleep("01 23:30", "02 00:30", "Awake"),
        sleep("02 00:30", "02 06:00", "AsleepREM"),
        sleep("02 01:00", "02 06:30", "Asleep", "Ring"),
        sleep("02 14:00", "02 14:30", "AsleepUnspecified"),
        sleep("02 23:00", "03 05:00", "AsleepDeep"),
    )
    assert days(intake, "sleep-hours") == {"2024-01-02": 7.5, "2024-01-03": 6}


def test_steps_from_two_devices_are_never_added():
    intake = read_xml(
        *(steps("01 09:00", 500), steps("01 09:00", 500), steps("01 10:00", 700)),
        *(steps("01 09:01", 900, "Phone"), steps("02 09:00", 40, "Phone")),
    )
    assert (values(intake, "steps"), intake.report.duplicates) == ([1200, 40], 2)


def test_a_records_own_zone_wins_over_the_phones_offset():
    zone = '<MetadataEntry key="HKTimeZone" value="America/New_York"/>'
    workout = f"<Workout>{zone}</Workout>"
    records = steps("05 03:00", 10, inside=zone), steps("05 04:00", 20), workout
    assert days(read_xml(*records), "steps") == {"2024-01-04": 10, "2024-01-05": 20}
    assert days(read_xml(*records, timezone="America/Chicago"), "steps") == {"2024-01-04": 30}


def test_the_other_types():
    flow = "CategoryTypeIdentifierMenstrualFlow"
    intake = read_xml(
        record("QuantityTypeIdentifierRestingHeartRate", "01 08:00", "01 08:00", 60),
        record("QuantityTypeIdentifierHeartRateVariabilitySDNN", "01 08:00", "01 08:00", 30),
        record("QuantityTypeIdentifierHeartRateVariabilitySDNN", "01 09:00", "01 09:00", 50),
        record("CategoryTypeIdentifierMindfulSession", "01 08:00", "01 08:10", ""),
        record("CategoryTypeIdentifierMindfulSession", "01 08:05", "01 08:15", "", "App"),
        record(flow, "01 12:00", "01 12:00", "HKCategoryValueMenstrualFlowLight"),
        record(flow, "02 12:00", "02 12:00", "HKCategoryValueMenstrualFlowNone"),
        record("QuantityTypeIdentifierBodyMass", "01 08:00", "01 08:00", 60),
        steps("01 09:00", "many"),
    )
    assert {key: values(intake, key) for key in intake.report.metrics} == {
        "resting-heart-rate": [60],
        "heart-rate-variability": [40],
        "mindful-minutes": [15],
        "period": [1, 0],
    }
    assert (intake.report.left_out, intake.report.problem_count) == (["BodyMass"], 1)


def test_a_translated_zip_with_a_malformed_dtd_and_a_forbidden_character():
    dtd = (
        "<!DOCTYPE HealthData [\n<!ATTLIST Record\n  type CDATA #REQUIRED\n<!ELEMENT Me EMPTY>\n>]>"
    )
    source = zipped(
        {
            "__MACOSX/apple_health_export/._导出.xml": export(steps("01 09:00", 1)),
            "apple_health_export/export_cda.xml": PROLOGUE + "<ClinicalDocument/>",
            "apple_health_export/导出.xml": export(
                steps("01 09:00", 5, "a\vb"), prologue=PROLOGUE + dtd
            ),
        }
    )
    progress = []
    assert values(read_intake(source, on_progress=progress.append), "steps") == [5]
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_utf_16():
    source = file(export(steps("01 09:00", 5)), "export.xml", "utf-16")
    assert values(read(source), "steps") == [5]


def test_entities_are_never_expanded():
    prologue = PROLOGUE + '<!DOCTYPE HealthData [<!ENTITY n "5">]>\n'
    with pytest.raises(InputError, match=r"line 4 \(undefined entity"):
        read(file(export(steps("01 09:00", "&n;"), prologue=prologue), "export.xml"))


def test_a_file_cut_short_or_with_nothing_to_read():
    with pytest.raises(InputError, match="cut short"):
        read(file(export(steps("01 09:00", 5))[:-20], "export.xml"))
    with pytest.raises(InputError, match="no readable time asleep"):
        read_xml(sleep("01 22:00", "02 08:00", "InBed"))
