"""The metrics whose scales and meaning are known."""

from recovered.diary.metric import DailyRule, Metric, MetricKind, Side, Topic


def _levels(*words_by_level: str) -> dict[str, float]:
    return {word: level for level, words in enumerate(words_by_level, 1) for word in words.split()}


def _yes_no(
    metric_id: str,
    label: str,
    topic: Topic,
    phrases: tuple[str, str],
    better: Side | None = None,
    *,
    sensitive: Side | None = None,
    plural: bool = False,
    nightly: bool = False,
) -> Metric:
    return Metric(
        metric_id,
        label,
        MetricKind.YES_NO,
        DailyRule.MAX,
        topic,
        bounds=(0, 1),
        better=better,
        sensitive=sensitive,
        plural=plural,
        nightly=nightly,
        yes_phrase=phrases[0],
        no_phrase=phrases[1],
    )


STRESS = Metric(
    "stress-index",
    "stress",
    MetricKind.RATING,
    DailyRule.MODE,
    Topic.STRESS,
    bounds=(1, 5),
    better="lower",
    scale=_levels("very-low", "low mild", "medium moderate", "high", "very-high"),
    level_names={1: "very low", 2: "low", 3: "medium", 4: "high", 5: "very high"},
    low_up_to=2,
    high_from=4,
)
MOOD = Metric(
    "mood-index",
    "mood",
    MetricKind.RATING,
    DailyRule.MODE,
    Topic.MOOD,
    bounds=(1, 5),
    better="higher",
    scale=_levels(
        "depressed",
        "apathetic sad irritated feeling-guilty",
        "anxious okay confused mood-swings",
        "calm grateful hopeful energetic",
        "joyful happy",
    ),
    low_up_to=2,
    high_from=4,
)
ENERGY = Metric(
    "energy-score",
    "energy",
    MetricKind.RATING,
    topic=Topic.ENERGY,
    bounds=(1, 10),
    better="higher",
    low_up_to=3,
    high_from=8,
)
SLEEP_DISTURBED = _yes_no(
    "sleep-disturbed",
    "disturbed nights",
    Topic.SLEEP,
    ("slept badly", "slept well"),
    "lower",
    plural=True,
    nightly=True,
)
SLEEP_HOURS = Metric(
    "sleep-hours", "sleep", topic=Topic.SLEEP, unit="hours", better="higher", nightly=True
)
CYCLE_SYMPTOMS = Metric(
    "cycle-symptoms",
    "cycle symptoms",
    MetricKind.COUNT,
    DailyRule.DISTINCT_WORDS,
    Topic.CYCLE,
    better="lower",
    plural=True,
)
PERIOD = _yes_no(
    "period",
    "period days",
    Topic.CYCLE,
    ("had your period", "did not have your period"),
    plural=True,
)
EAT_9 = Metric(
    "eat-9-score", "EAT-9 score", MetricKind.SCORE, DailyRule.LAST, Topic.EATING, better="lower"
)
BINGE = _yes_no(
    "binge-eating",
    "binges",
    Topic.EATING,
    ("logged a binge", "logged no binge"),
    "lower",
    plural=True,
)
VOMITING = _yes_no(
    "vomiting",
    "vomiting",
    Topic.EATING,
    ("logged vomiting", "logged no vomiting"),
    "lower",
    sensitive="higher",
)
ALCOHOL = _yes_no("alcohol", "alcohol", Topic.HABIT, ("drank alcohol", "did not drink alcohol"))
DOOM_SCROLLING = _yes_no(
    "doom-scrolling",
    "doomscrolling",
    Topic.HABIT,
    ("logged doomscrolling", "logged no doomscrolling"),
    "lower",
)
MOVEMENT = _yes_no(
    "movement",
    "movement",
    Topic.MOVEMENT,
    ("logged movement", "logged no movement"),
    sensitive="higher",
)
DAY_MOOD = _yes_no(
    "day-mood",
    "day-mood check-ins",
    Topic.MOOD,
    ("said yes to the day-mood check-in", "said no to the day-mood check-in"),
    plural=True,
)
MEALS = Metric(
    "meals-logged",
    "logged meals",
    MetricKind.COUNT,
    DailyRule.SUM,
    Topic.EATING,
    sensitive="lower",
    plural=True,
)
SOS = Metric("sos-action", "SOS entries", MetricKind.COUNT, DailyRule.SUM, Topic.HABIT, plural=True)
STEPS = Metric(
    "steps", "steps", MetricKind.COUNT, DailyRule.SUM, Topic.MOVEMENT, "steps", plural=True
)
RESTING_HEART_RATE = Metric(
    "resting-heart-rate", "resting heart rate", topic=Topic.BODY, unit="bpm"
)
HEART_RATE_VARIABILITY = Metric(
    "heart-rate-variability", "heart rate variability", topic=Topic.BODY, unit="ms"
)
MINDFUL_MINUTES = Metric(
    "mindful-minutes", "mindful time", daily_rule=DailyRule.SUM, topic=Topic.HABIT, unit="minutes"
)

KNOWN_METRICS = {
    metric.id: metric
    for metric in (
        STRESS,
        MOOD,
        ENERGY,
        SLEEP_DISTURBED,
        SLEEP_HOURS,
        CYCLE_SYMPTOMS,
        PERIOD,
        EAT_9,
        BINGE,
        VOMITING,
        ALCOHOL,
        DOOM_SCROLLING,
        MOVEMENT,
        DAY_MOOD,
        MEALS,
        SOS,
        STEPS,
        RESTING_HEART_RATE,
        HEART_RATE_VARIABILITY,
        MINDFUL_MINUTES,
    )
}

# The kinds of check-in that feed one metric, under each name that exports and series give them.
METRIC_OF_KIND = {
    name: metric
    for metric, kinds in (
        (STRESS, "stress"),
        (MOOD, "emotion mood"),
        (ENERGY, "energy"),
        (SLEEP_DISTURBED, "sleep"),
        (CYCLE_SYMPTOMS, "cycle"),
        (EAT_9, "eat-9 eating-attitude"),
        (BINGE, "binge-eating"),
        (VOMITING, "vomiting"),
        (ALCOHOL, "alcohol"),
        (DOOM_SCROLLING, "doom-scrolling"),
        (MOVEMENT, "movement"),
        (DAY_MOOD, "day-mood"),
        (MEALS, "food-logging"),
        (SOS, "sos-action"),
    )
    for kind in kinds.split()
    for name in (kind, f"{kind}-checkin")
}
