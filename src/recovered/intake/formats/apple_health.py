"""Apple Health. Several devices record the same night and the same steps; each counts once."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, tzinfo
from functools import lru_cache
from math import fsum
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from recovered.diary import Metric, catalogue
from recovered.diary.limits import MAX_NUMBER, YEARS
from recovered.errors import InputError
from recovered.intake.adapter import RawIntake, create_intake_adapter
from recovered.intake.dates import NO_DATE
from recovered.intake.formats.apple_records import HealthExport, Record, stream_records
from recovered.intake.formats.periods import period_series
from recovered.intake.ledger import Ledger, RowError
from recovered.intake.result import Intake

_SLEEP, _MINDFUL, _PERIOD = catalogue.SLEEP_HOURS, catalogue.MINDFUL_MINUTES, catalogue.PERIOD
_METRICS = {
    "HKCategoryTypeIdentifierSleepAnalysis": _SLEEP,
    "HKCategoryTypeIdentifierMindfulSession": _MINDFUL,
    "HKCategoryTypeIdentifierMenstrualFlow": _PERIOD,
    "HKQuantityTypeIdentifierStepCount": catalogue.STEPS,
    "HKQuantityTypeIdentifierRestingHeartRate": catalogue.RESTING_HEART_RATE,
    "HKQuantityTypeIdentifierHeartRateVariabilitySDNN": catalogue.HEART_RATE_VARIABILITY,
}
_TYPE_PREFIX = re.compile(r"HK\w*?(?:Identifier|CategoryValue|DataType)")
_NO_VALUE = "Its value is not a number from 0 up."
_SAME_SLEEP_SECONDS = 3 * 3600
_LONGEST_SECONDS = 24 * 3600


class Sample(NamedTuple):
    start: float
    end: float
    value: float
    source: float
    row: float


@lru_cache(maxsize=256)
def _zone_named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def _moment(text: str) -> datetime:
    try:
        at = datetime.fromisoformat(text.replace(" +", "+").replace(" -", "-"))
    except ValueError:
        raise RowError(NO_DATE) from None
    if at.tzinfo is None or at.year not in YEARS:
        raise RowError(NO_DATE)
    return at


def _value(record: Record, metric: Metric, seconds: float) -> float:
    if metric is _PERIOD:
        return float(not record.get("value", "").endswith("None"))
    if metric is _SLEEP or metric is _MINDFUL:
        if not 0 <= seconds <= _LONGEST_SECONDS:
            raise RowError("It ends before it starts, or lasts over a day.")
        return 0.0
    try:
        value = float(record.get("value", "").replace(",", "."))
    except ValueError:
        raise RowError(_NO_VALUE) from None
    if not 0 <= value <= MAX_NUMBER:
        raise RowError(_NO_VALUE)
    return value


class _Samples:
    """The wanted records by type and day, packed tightly: there can be millions."""

    def __init__(self, ledger: Ledger, zone: tzinfo | None) -> None:
        self.not_asleep: Counter[str] = Counter()
        self._ledger = ledger
        self._zone = zone
        self._sources: dict[str, int] = {}
        self._packed: dict[str, dict[date, array[float]]] = {
            kind: defaultdict(lambda: array("d")) for kind in _METRICS
        }

    def add(self, row: int, record: Record) -> None:
        metric = _METRICS[kind := record["type"]]
        if metric is _SLEEP and "Asleep" not in (stage := record.get("value", "")):
            self.not_asleep[stage] += 1
            return
        try:
            start, end = _moment(record.get("startDate", "")), _moment(record.get("endDate", ""))
            first, last = start.timestamp(), end.timestamp()
            value = _value(record, metric, last - first)
        except RowError as error:
            self._ledger.problem(row, str(error))
            return
        # The offset is the exporting phone's; the record's own zone is right where it has one.
        zone = _zone_named(record["HKTimeZone"]) if "HKTimeZone" in record else None
        at = end if metric is _SLEEP else start
        day = (at.astimezone(zone or self._zone) if zone or self._zone else at).date()
        source = self._sources.setdefault(record.get("sourceName", ""), len(self._sources))
        self._packed[kind][day].extend((first, last, value, source, row))

    def days(self, kind: str) -> Iterator[tuple[date, list[Sample]]]:
        """Each day's samples in time order, without exact repeats."""
        for day in sorted(self._packed[kind]):
            numbers = iter(self._packed[kind].pop(day))
            samples = sorted(zip(*[numbers] * len(Sample._fields), strict=True))
            distinct = {sample[:-1]: sample for sample in samples}
            self._ledger.duplicates += len(samples) - len(distinct)
            yield day, list(map(Sample._make, distinct.values()))


def _covered_seconds(samples: Iterable[Sample]) -> float:
    """The length of the union of their intervals."""
    total, reached = 0.0, float("-inf")
    for start, end, *_ in sorted(samples):
        total += max(0.0, end - max(start, reached))
        reached = max(reached, end)
    return total


def _by_waking(days: Iterable[tuple[date, list[Sample]]]) -> dict[date, list[Sample]]:
    """A night comes in stages, some ending before midnight; all belong to the day of waking."""
    nights: dict[date, list[Sample]] = defaultdict(list)
    waking, earliest = date.min, float("inf")
    dated = [(sample, day) for day, samples in days for sample in samples]
    for sample, day in sorted(dated, key=lambda pair: pair[0].end, reverse=True):
        if earliest - sample.end > _SAME_SLEEP_SECONDS:
            waking = day
        earliest = min(earliest, sample.start)
        nights[waking].append(sample)
    return nights


def _fullest_source(samples: list[Sample]) -> list[Sample]:
    by_source = defaultdict(list)
    for sample in samples:
        by_source[sample.source].append(sample)
    return max(by_source.values(), key=lambda own: sum(sample.value for sample in own))


def _daily_value(metric: Metric, samples: list[Sample]) -> float:
    if metric is _SLEEP or metric is _MINDFUL:
        return _covered_seconds(samples) / (3600 if metric is _SLEEP else 60)
    total = fsum(sample.value for sample in samples)
    return total if metric is catalogue.STEPS else total / len(samples)


def _settle(samples: _Samples, ledger: Ledger) -> None:
    flow: dict[date, float] = {}
    for kind, metric in _METRICS.items():
        days = _by_waking(samples.days(kind)).items() if metric is _SLEEP else samples.days(kind)
        for day, recorded in days:
            used = _fullest_source(recorded) if metric is catalogue.STEPS else recorded
            ledger.duplicates += len(recorded) - len(used)
            ledger.use_all([int(sample.row) for sample in used], day)
            if metric is _PERIOD:
                flow[day] = _daily_value(metric, used)
            else:
                ledger.add(metric, day, _daily_value(metric, used))
    if flow:
        bleeding = [day for day, value in flow.items() if value]
        ledger.add_series(period_series(bleeding, ledger.logged_days, flow))


def _transform(intake: RawIntake) -> Intake:
    ledger = Ledger("apple-health")
    samples = _Samples(ledger, intake.zone)
    others = stream_records(intake.raw_data, _METRICS, samples.add, intake.on_progress)
    others += samples.not_asleep
    _settle(samples, ledger)
    if not ledger.logged_days:
        raise InputError(
            "The Apple Health export has no readable time asleep, steps, resting heart rate, "
            "heart rate variability, mindful minutes or periods: give a fuller export."
        )
    ledger.left_out += sorted(_TYPE_PREFIX.sub("", kind)[:80] for kind in others if kind)
    if others:
        ledger.notices.append(f"Records of other types, which were not read: {others.total():,}.")
    return ledger.close()


ADAPTER = create_intake_adapter(
    id="apple-health",
    name="Apple Health export",
    description="Sleep, steps, heart measures, mindful minutes and periods, from the zip or XML.",
    can_handle=lambda data: isinstance(data, HealthExport),
    transform=_transform,
)
