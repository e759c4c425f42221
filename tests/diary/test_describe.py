import pytest

from recovered.diary import MetricKind
from recovered.diary.describe import describe, is_body_size


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mood_down", ("mood-down", "‘mood down’ score", "mood", None, "lower")),
        ("Mood (1-10)", ("mood-1-10", "mood", "mood", None, "higher")),
        ("mood_doubt", ("mood-doubt", "‘mood doubt’ score", "mood", None, None)),
        (
            "deep_sleep_in_minutes",
            ("deep-sleep-in-minutes", "deep sleep", "sleep", "minutes", None),
        ),
        ("Hours slept", ("hours-slept", "sleep", "sleep", "hours", "higher")),
        ("awakeMinutes", ("awake-minutes", "awake time", "sleep", "minutes", None)),
        (
            "stress_management_score",
            ("stress-management-score", "stress management score", "stress", None, None),
        ),
        ("pain-free", ("pain-free", "‘pain free’ score", "body", None, None)),
        ("Attendance (%)", ("attendance-percent", "attendance", None, "%", None)),
        ("class period", ("class-period", "class period", None, None, None)),
        ("energy_kwh", ("energy-kwh", "‘energy kwh’ score", None, None, None)),
        ("Q3", ("q3", "‘Q3’ score", None, None, None)),
    ],
)
def test_what_a_name_makes_plain(name, expected):
    metric = describe(name)
    assert (metric.id, metric.label, metric.topic, metric.unit, metric.better) == expected
    assert metric.low_up_to is metric.high_from is None


def test_an_odd_yes_no_name_is_quoted():
    assert describe("evn_work", MetricKind.YES_NO).yes_phrase == "answered yes to ‘evn work’"


SENSITIVE = {
    "higher": "fasting_hours, Fasted, intermittent fast, OMAD, restricted, skipped lunch, "
    "meals_skipped, missed meals, no breakfast, didn't eat, ate less, ate very little, "
    "clean eating, no sweets, diet, purged, threw up, made myself sick, laxative use, diuretics, "
    "self-harm, selfHarm, hurt myself, cutting, hard workout, over-exercised, gym, long run, HIIT, "
    "weight training, fatburn_active_zone_minutes, hours since last meal, body checking",
    "lower": "meals, meals_eaten, ate breakfast, snacks, food intake",
    None: "walk, yoga, reading, breathing exercises, fell asleep fast, haircut, binge eating, "
    "runny nose, grades",
}


@pytest.mark.parametrize(
    ("name", "side"),
    [(name, side) for side, names in SENSITIVE.items() for name in names.split(", ")],
)
def test_sensitive_names(name, side):
    assert describe(name).sensitive == describe(name, MetricKind.ACTIVITY).sensitive == side


def test_body_size():
    sizes = "weight_kg, Body Weight, BMI, kcal, caloriesOut, Body fat %, waist_cm, activeEnergy"
    others = "weight training, weighted average, energy, hip pain, fatigue, fatburn minutes"
    assert [name for name in sizes.split(", ") if not is_body_size(name)] == []
    assert [name for name in others.split(", ") if is_body_size(name)] == []
