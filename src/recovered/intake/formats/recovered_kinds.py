"""What each kind of Recovered check-in adds to the diary."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple

from recovered.diary import DailyRule, Entry, Metric, MetricKind, catalogue
from recovered.diary.clock import on_own_clock
from recovered.diary.describe import describe, is_body_size, scale_word
from recovered.diary.entry import TAGS, day_and_time
from recovered.intake.cells import YES_NO, lone_number, text_of
from recovered.intake.dates import clock_time
from recovered.intake.descriptions import with_levels
from recovered.intake.formats.recovered_entry import CheckIn, inner_moment
from recovered.intake.formats.sleep_notes import describes_disturbed_night
from recovered.intake.ledger import Ledger, RowError, as_note
from recovered.intake.rows import field_key
from recovered.intake.writing import texts_in, writing_in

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
_USUAL_FIELDS = frozenset({"options", "notes", "date", "extraInfo"})
_READ_INFO = {
    **{
        key: {"description", "activityType"}
        for key, one in catalogue.KNOWN_METRICS.items()
        if one.is_binary
    },
    catalogue.SLEEP_DISTURBED.id: {"startTime", "endTime"},
    catalogue.MEALS.id: {"description", "feeling"},
    catalogue.SOS.id: {"description", "feeling"},
}
_LONGEST_PERIOD_DAYS = 60
_FURTHEST_NIGHT = timedelta(days=31)

Answer = tuple[float | None, Sequence[str]]
"""A value and words."""
_NOTHING: Answer = None, ()


class Said(NamedTuple):
    """A row's answer and its note, which make one entry."""

    about: str
    value: float | None
    words: tuple[str, ...]
    note: str
    unread: list[str]
    """Whatever else it holds that may be writing."""
    timeless: bool
    """Whether that is all, so that the same value would say the same at any other time."""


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


@lru_cache(maxsize=4096)
def _is_picked(option: str, kind: str) -> bool:
    """Whether an option is one of the app's own, which are words of a scale or written as ids."""
    listed = kind in ACTIVITY_KINDS or catalogue.METRIC_OF_KIND.get(kind) is catalogue.MEALS
    return (listed and " " not in option) or not writing_in(option)


def _the_rest(row: CheckIn, about: str) -> list[str]:
    """Typed options, and fields that nothing reads."""
    body, info = row.body, row.extra_info
    rest = [] if _USUAL_FIELDS.issuperset(body) else [body[k] for k in body.keys() - _USUAL_FIELDS]
    if info:
        read = _READ_INFO.get(about, ())
        rest += [value for key, value in info.items() if key not in read]
    elif body.get("extraInfo"):
        rest.append(body["extraInfo"])
    for option in row.options:
        if isinstance(option, list):  # A key and a value.
            rest.append(option[1:])
        elif not (isinstance(option, str) and _is_picked(option, row.kind)):
            rest.append(option)
    return rest and texts_in(rest)


def _questionnaire(metric_id: str) -> Metric:
    if metric_id == catalogue.EAT_9.id:
        return catalogue.EAT_9
    metric = describe(metric_id, MetricKind.SCORE)
    label = re.sub(
        r"^([a-zA-Z]{2,5}) (\d+)", lambda name: f"{name[1].upper()}-{name[2]}", metric.label
    )
    return replace(metric, label=label, daily_rule=DailyRule.LAST)


class KindReader:
    """A check-in that cannot be used raises `RowError`."""

    def __init__(self, ledger: Ledger, levels: dict[str, float], zone: tzinfo | None) -> None:
        self._ledger = ledger
        self._zone = zone
        self._mood = with_levels(catalogue.MOOD, levels)
        self._is_disturbed = cache(describes_disturbed_night)

    def read(self, number: int, row: CheckIn) -> Said:
        """What is no part of the row's own entry, such as hours of sleep, is entered beside it."""
        ledger, metric = self._ledger, catalogue.METRIC_OF_KIND.get(row.kind)
        metric = self._mood if metric is catalogue.MOOD else metric
        about = metric.id if metric else f"kind:{row.kind}"
        (value, words), before = _NOTHING, None if row.extra_info else ledger.mark
        try:
            if metric:
                value, words = _READERS.get(about, KindReader._yes_no)(self, row, metric)
                if value is not None or words:
                    ledger.metrics[about] = metric
            elif row.kind in ACTIVITY_KINDS:
                kind = row.kind.removesuffix("-checkin")
                about, words = TAGS + kind, self._activities(row, kind)
            elif row.scores:
                self._scored(row)
        except RowError as error:
            # What the person wrote is kept, and screened, even beside an answer that is not.
            if not row.notes:
                raise
            if str(error) != _NO_ANSWER:
                ledger.problem(number, f"{error} Its note was kept.")
        note, rest = row.notes and as_note(row.notes), _the_rest(row, about)
        timeless = before is not None and ledger.mark == before
        return Said(about, value, tuple(words), note, rest, timeless)

    def _beside(
        self, row: CheckIn, metric: Metric, at: date, answer: Answer, note: str = ""
    ) -> None:
        ledger, (value, words), note = self._ledger, answer, note and as_note(note)
        if value is not None or words:
            ledger.metrics[metric.id] = metric
        elif not note:
            return
        day, clock = day_and_time(at)
        fields = day, clock, metric.id, value, tuple(words), note, 0, ledger.source, row.id
        ledger.entries.append(tuple.__new__(Entry, fields))

    def _rated(self, row: CheckIn, metric: Metric) -> Answer:
        words = _words(row.options)
        if not words:
            raise RowError(_NO_ANSWER)
        value = None if words[0] in metric.scale else _rating(words[0], *metric.bounds or ())
        return value, words if value is None else ()

    def _yes_no(self, row: CheckIn, metric: Metric) -> Answer:
        words, extra = _words(row.options), row.extra_info
        description = text_of(extra.get("description")) if extra else ""
        if not (words or description):
            raise RowError(_NO_ANSWER)
        answers = [_ANSWERS[word] for word in words if word in _ANSWERS]
        words = [word for word in words if word not in _ANSWERS]
        if extra:
            words += _words(extra.get("activityType"))
            self._beside(row, metric, row.at, _NOTHING, description)
        return max(answers) if answers else None, words

    def _counted(self, row: CheckIn, metric: Metric) -> Answer:
        words, extra = _words(row.options), row.extra_info
        for key in ("description", "feeling"):
            written = extra.get(key)
            text = ", ".join(map(text_of, written)) if isinstance(written, list) else written
            self._beside(row, metric, row.at, _NOTHING, text_of(text))
        return 0.0 if any(word.startswith("skip") for word in words) else 1.0, words

    def _activities(self, row: CheckIn, kind: str) -> list[str]:
        words = _words(row.options)
        if not words:
            raise RowError(_NO_ANSWER)
        # A bare "yes" or "3" means something only beside the name of its check-in.
        names = (
            kind if word == "yes" else f"{kind}-{word}" if word.isdigit() else word
            for word in words
            if word != "no"
        )
        return self._ledger.activities_among(names, row.at)

    def _scored(self, row: CheckIn) -> Answer:
        scores = row.scores or {catalogue.EAT_9.id: next(iter(row.options), None)}
        values = {key: lone_number(score) for key, score in scores.items()}
        if any(value is None or value < 0 for value in values.values()):
            raise RowError("Its questionnaire score is not a number from 0 up.")
        band = [row.label] if row.label in BANDS else []
        for key, value in values.items():
            if key != catalogue.EAT_9.id and is_body_size(key):
                self._ledger.left_out.append(key)
            else:
                self._beside(row, _questionnaire(key), row.at, (value, band))
        return _NOTHING

    def _night(self, row: CheckIn) -> tuple[datetime, float | None]:
        """When the person woke, and how many hours they had slept."""
        extra = row.extra_info
        began, ended = extra.get("startTime"), extra.get("endTime")
        if not (began and ended):
            return row.at, None
        start, end, woke = inner_moment(began), inner_moment(ended), row.at
        if start and end:
            waking = on_own_clock(end, self._zone) + row.clock_shift
            woke = waking if abs(waking - row.at) < _FURTHEST_NIGHT else woke
        else:
            first, last = (clock_time(text_of(cell)) for cell in (began, ended))
            if first is None or last is None:
                return woke, None
            start, end = datetime.combine(woke, first), datetime.combine(woke, last)
        if (start.tzinfo is None) != (end.tzinfo is None):
            start, end = on_own_clock(start, self._zone), on_own_clock(end, self._zone)
        length = (end - start).total_seconds() / 3600
        # A time picker puts both times on one date, even when the night crosses midnight.
        return woke, length % 24 if -24 < length < 24 and length else None

    def _sleep(self, row: CheckIn, metric: Metric) -> Answer:
        words, notes = _words(row.options), row.notes
        slept_well = _ANSWERS.get(words[0]) if words else None
        woke, length = self._night(row)
        if not (words or notes or length):
            raise RowError(_NO_ANSWER)
        noted = self._is_disturbed(notes) if notes else None
        answer: Answer = None if noted is None else float(noted), words
        if slept_well is not None:
            answer = float(not slept_well or bool(noted)), ()
        if length:
            self._beside(row, catalogue.SLEEP_HOURS, woke, (length, ()))
        if woke.date() == row.day:
            return answer
        self._beside(row, metric, woke, answer)
        return _NOTHING

    def _cycle(self, row: CheckIn, _: Metric) -> Answer:
        pairs = [pair for pair in row.options if isinstance(pair, list) and len(pair) == 2]
        fields = {field_key(str(key)): value for key, value in (*row.body.items(), *pairs) if value}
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
            if abs(first.year - row.at.year) > 2:
                raise RowError("Its period starts years from the day it was logged.")
            for offset in range((last - first).days + 1):
                self._beside(row, catalogue.PERIOD, first + timedelta(offset), (1.0, ()))
        return None if symptoms else 0.0, symptoms


# Unbound, or a reader would refer to itself and keep its diary until the next collection.
_READERS: dict[str, Callable[[KindReader, CheckIn, Metric], Answer]] = {
    catalogue.STRESS.id: KindReader._rated,
    catalogue.MOOD.id: KindReader._rated,
    catalogue.ENERGY.id: KindReader._rated,
    catalogue.SLEEP_DISTURBED.id: KindReader._sleep,
    catalogue.CYCLE_SYMPTOMS.id: KindReader._cycle,
    catalogue.EAT_9.id: lambda reader, row, _: reader._scored(row),
    catalogue.MEALS.id: KindReader._counted,
    catalogue.SOS.id: KindReader._counted,
}
