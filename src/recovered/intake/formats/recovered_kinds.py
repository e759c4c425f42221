"""What each kind of Recovered check-in adds to the diary."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cache, lru_cache

from recovered.diary import DailyRule, Metric, MetricKind, catalogue
from recovered.diary.clock import on_own_clock
from recovered.diary.describe import describe, is_body_size, scale_word
from recovered.intake.cells import YES_NO, lone_number, text_of
from recovered.intake.dates import clock_time
from recovered.intake.formats.periods import period_series
from recovered.intake.formats.recovered_entry import Entry, inner_moment
from recovered.intake.formats.sleep_notes import describes_disturbed_night
from recovered.intake.ledger import Ledger, RowError, with_levels
from recovered.intake.rows import field_key

ACTIVITY_KINDS = frozenset(
    kind + ending
    for kind in (
        "mental-rest",
        "social-connection",
        "water",
        "vitamins-supplements",
        "habits-routines",
    )
    for ending in ("", "-checkin")
)
BANDS = frozenset({"low", "mild", "moderate", "high", "very-high"})

_NO_ANSWER = "It holds no answer and no note."
_ANSWERS = YES_NO | {"1": 1.0, "0": 0.0}
_NO_SYMPTOM = frozenset({"none", "no-symptoms", "nothing"})
_LONGEST_PERIOD_DAYS = 60
_FURTHEST_NIGHT = timedelta(days=31)


@lru_cache(maxsize=1024, typed=True)
def _word(option: object) -> str:
    return scale_word(text_of(option))


def _words(options: object) -> list[str]:
    words = []
    for option in options if isinstance(options, list) else (options,):
        if isinstance(option, (str, int, float)) and (word := _word(option)):
            words.append(word)
    return words


@lru_cache(maxsize=1024)
def _rating(word: str, low: float, high: float) -> float | None:
    """The number in 7 or "7/10"; None for a word."""
    score, _, out_of = word.replace("-/-", "/").partition("/")
    value = lone_number(score)
    if value is not None and (not low <= value <= high or (out_of and lone_number(out_of) != high)):
        raise RowError(f"Its rating is not on the scale of {low:g} to {high:g}.")
    return value


def _questionnaire(metric_id: str) -> Metric:
    if metric_id == catalogue.EAT_9.id:
        return catalogue.EAT_9
    metric = describe(metric_id, MetricKind.SCORE)
    label = re.sub(
        r"^([a-zA-Z]{2,5}) (\d+)", lambda name: f"{name[1].upper()}-{name[2]}", metric.label
    )
    return replace(metric, label=label, daily_rule=DailyRule.LAST)


class KindReader:
    """Adds entries to a ledger. One that cannot be used raises `RowError`."""

    def __init__(self, ledger: Ledger, levels: dict[str, float], zone: tzinfo | None) -> None:
        self._ledger = ledger
        self._zone = zone
        self._mood = with_levels(catalogue.MOOD, levels)
        self._is_disturbed = cache(describes_disturbed_night)
        self._period_days: set[date] = set()
        self._cycle_days: set[date] = set()
        self._readers: dict[str, Callable[[Entry, Metric], None]] = {
            catalogue.STRESS.id: self._rated,
            catalogue.MOOD.id: lambda entry, _: self._rated(entry, self._mood),
            catalogue.ENERGY.id: self._rated,
            catalogue.SLEEP_DISTURBED.id: self._sleep,
            catalogue.CYCLE_SYMPTOMS.id: self._cycle,
            catalogue.EAT_9.id: lambda entry, _: self._scored(entry),
            catalogue.MEALS.id: self._counted,
            catalogue.SOS.id: self._counted,
        }

    def read(self, row: int, entry: Entry) -> None:
        metric = catalogue.METRIC_OF_KIND.get(entry.kind)
        notes = entry.notes
        try:
            if metric:
                self._readers.get(metric.id, self._yes_no)(entry, metric)
            elif entry.kind in ACTIVITY_KINDS:
                self._activity(entry)
            elif entry.scores:
                self._scored(entry)
        except RowError as error:
            # What the person wrote is kept, and screened, even beside an answer that is not.
            if not notes:
                raise
            if str(error) != _NO_ANSWER:
                self._ledger.problem(row, f"{error} Its note was kept.")
        if notes:
            self._ledger.note(entry.at, notes, metric.id if metric else None)
        self._ledger.use(row, entry.at.date())

    def finish(self) -> None:
        if self._period_days:
            logged = self._ledger.logged_days
            self._ledger.add_series(period_series(self._period_days, logged, self._cycle_days))

    def _rated(self, entry: Entry, metric: Metric) -> None:
        words = _words(entry.body.get("options"))
        if not words:
            raise RowError(_NO_ANSWER)
        value = None if words[0] in metric.scale else _rating(words[0], *metric.bounds or ())
        self._ledger.add(metric, entry.at, value, words if value is None else ())

    def _yes_no(self, entry: Entry, metric: Metric) -> None:
        words, extra = _words(entry.body.get("options")), entry.extra_info
        description = text_of(extra.get("description")) if extra else ""
        if not (words or description):
            raise RowError(_NO_ANSWER)
        answers = [_ANSWERS[word] for word in words if word in _ANSWERS]
        words = [word for word in words if word not in _ANSWERS]
        if extra:
            words += _words(extra.get("activityType"))
        self._ledger.add(metric, entry.at, max(answers) if answers else None, words)
        if description:
            self._ledger.note(entry.at, description, metric.id)

    def _counted(self, entry: Entry, metric: Metric) -> None:
        words = _words(entry.body.get("options"))
        skipped = any(word.startswith("skip") for word in words)
        self._ledger.add(metric, entry.at, 0.0 if skipped else 1.0, words)
        extra = entry.extra_info
        for key in ("description", "feeling"):
            written = extra.get(key)
            text = ", ".join(map(text_of, written)) if isinstance(written, list) else written
            self._ledger.note(entry.at, text_of(text), metric.id)

    def _activity(self, entry: Entry) -> None:
        kind, words = entry.kind.removesuffix("-checkin"), _words(entry.body.get("options"))
        if not words:
            raise RowError(_NO_ANSWER)
        # A bare "yes" or "3" means something only beside the name of its check-in.
        names = [
            kind if word == "yes" else f"{kind}-{word}" if word.isdigit() else word
            for word in words
            if word != "no"
        ]
        self._ledger.activities.add(entry.at.date(), names, kind)

    def _scored(self, entry: Entry) -> None:
        scores = entry.scores or {catalogue.EAT_9.id: next(iter(entry.options), None)}
        values = {key: lone_number(score) for key, score in scores.items()}
        if any(value is None or value < 0 for value in values.values()):
            raise RowError("Its questionnaire score is not a number from 0 up.")
        band = [entry.label] if entry.label in BANDS else []
        for key, value in values.items():
            if is_body_size(key):
                self._ledger.left_out.append(key)
            else:
                self._ledger.add(_questionnaire(key), entry.at, value, band)

    def _night(self, entry: Entry) -> tuple[datetime, float | None]:
        """When the person woke, and how many hours they had slept."""
        extra = entry.extra_info
        times = extra.get("startTime"), extra.get("endTime")
        start, end = map(inner_moment, times)
        woke = entry.at
        if start and end:
            waking = on_own_clock(end, self._zone) + entry.clock_shift
            woke = waking if abs(waking - entry.at) < _FURTHEST_NIGHT else woke
        else:
            first, last = (clock_time(text_of(cell)) for cell in times)
            if first is None or last is None:
                return woke, None
            start, end = datetime.combine(woke, first), datetime.combine(woke, last)
        if bool(start.tzinfo) != bool(end.tzinfo):
            start, end = on_own_clock(start, self._zone), on_own_clock(end, self._zone)
        length = (end - start).total_seconds() / 3600
        # A time picker puts both times on one date, even when the night crosses midnight.
        return woke, length % 24 if -24 < length < 24 and length else None

    def _sleep(self, entry: Entry, metric: Metric) -> None:
        words, notes = _words(entry.body.get("options")), entry.notes
        slept_well = _ANSWERS.get(words[0]) if words else None
        woke, length = self._night(entry)
        if not (words or notes or length):
            raise RowError(_NO_ANSWER)
        noted = self._is_disturbed(notes) if notes else None
        if slept_well is not None:
            self._ledger.add(metric, woke, float(not slept_well or bool(noted)))
        elif notes or words:
            self._ledger.add(metric, woke, float(noted is not False) if notes else None, words)
        if length:
            self._ledger.add(catalogue.SLEEP_HOURS, woke, length)

    def _cycle(self, entry: Entry, metric: Metric) -> None:
        pairs = [pair for pair in entry.options if isinstance(pair, list) and len(pair) == 2]
        fields = {
            field_key(str(key)): value for key, value in (*entry.body.items(), *pairs) if value
        }
        symptoms = [
            word
            for key, picked in fields.items()
            if key.endswith("symptoms")
            for word in _words(picked)
            if word not in _NO_SYMPTOM
        ]
        if "datestart" in fields and (start := inner_moment(fields["datestart"])):
            end = inner_moment(fields.get("dateend"))
            first, last = (on_own_clock(at, self._zone).date() for at in (start, end or start))
            if not 0 <= (last - first).days <= _LONGEST_PERIOD_DAYS:
                raise RowError("Its period ends before it starts, or lasts for months.")
            if abs(first.year - entry.at.year) > 2:
                raise RowError("Its period starts years from the day it was logged.")
            self._period_days.update(first + timedelta(n) for n in range((last - first).days + 1))
        self._cycle_days.add(entry.at.date())
        self._ledger.add(metric, entry.at, None, symptoms)
