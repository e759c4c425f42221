"""Which weekday, time of day, week, month, season or year is highest or lowest."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, get_args

from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import Finding, TooLittleData
from recovered.analysis.query.base import End, Needs, NoAnswerError, Operation, Result, Sample
from recovered.analysis.query.compare import gap_between
from recovered.analysis.query.days import EVERY_DAY, Days, PartOfDay, both
from recovered.analysis.query.harm import safe_sample
from recovered.contract.query import QueryKind
from recovered.diary import MetricKind
from recovered.diary.clock import DayPart
from recovered.diary.phrases import MONTHS, WEEKDAYS

Grouping = Literal["weekday", "part_of_day", "week", "month", "month_of_year", "season", "year"]
SEASONS = ("winter", "spring", "summer", "autumn")

_NAMES: dict[Grouping, Callable[[date], str]] = {
    "weekday": lambda day: WEEKDAYS[day.weekday()],
    "week": lambda day: (day - timedelta(day.weekday())).isoformat(),
    "month": lambda day: day.replace(day=1).isoformat(),
    "month_of_year": lambda day: MONTHS[day.month - 1],
    "season": lambda day: SEASONS[day.month % 12 // 3],
    "year": lambda day: str(day.year),
}
# A group with few days logged would win by luck.
_FEWEST: dict[Grouping, int] = {
    "weekday": 1,
    "part_of_day": 3,
    "week": 4,
    "month": 10,
    "month_of_year": 10,
    "season": 14,
    "year": 28,
}


@dataclass(frozen=True)
class Place:
    name: str
    sample: Sample


@dataclass(frozen=True, kw_only=True)
class Ranked(Result):
    value: str
    places: tuple[Place, ...]
    """The answer first; of equals, the latest."""
    is_clear: bool
    """Whether first and last differ by more than chance, allowing for their being picked."""

    @property
    def tied(self) -> list[Place]:
        best = round(self.places[0].sample.mean, 9)
        return [place for place in self.places[1:] if round(place.sample.mean, 9) == best]


@dataclass(frozen=True)
class Rank(Operation[Ranked]):
    """Ranks by a metric's mean, or by the share of days that are in a set."""

    of: str | Days
    by: Grouping
    end: End = "highest"
    among: Days = EVERY_DAY
    southern: bool = False
    """Whether seasons are those south of the equator."""
    type: Literal["rank"] = "rank"

    @property
    def kind(self) -> QueryKind:
        if self.by in ("week", "month"):
            return "date"
        return "weekday" if self.by == "weekday" else "ranking"

    @property
    def needs(self) -> Needs:
        return "days"

    def _groups(self, whole: Sample, evidence: Evidence) -> dict[str, Sample]:
        if self.by == "part_of_day":
            parts = get_args(DayPart)
            return {p: both(self.among, PartOfDay(p)).sample(self.of, evidence) for p in parts}
        groups: dict[str, dict[date, float]] = defaultdict(dict)
        for day, value in whole.values.items():
            name = _NAMES[self.by](day)
            if self.southern and name in SEASONS:
                name = SEASONS[SEASONS.index(name) - 2]
            groups[name][day] = value
        return {name: Sample(whole.metric, values) for name, values in groups.items()}

    def _rhythm(self, evidence: Evidence) -> Finding | None:
        window = self.among.period(evidence)
        if self.by != "weekday" or not isinstance(self.of, str) or self.among != both(window):
            return None
        rhythm = evidence.within(window).effects.ask_weekly(self.of)
        return rhythm if isinstance(rhythm, Finding) else None

    def compute(self, evidence: Evidence) -> Ranked:
        whole = safe_sample(self.of, self.among, evidence)
        fewest = 1 if whole.metric.kind is MetricKind.SCORE else _FEWEST[self.by]
        groups = self._groups(whole, evidence)
        places = [Place(name, sample) for name, sample in groups.items() if sample.n >= fewest]
        if len(places) < 2:
            raise NoAnswerError("too_little_data", TooLittleData(whole.n, whole.n + fewest))
        sign = -1 if self.end == "highest" else 1
        places.sort(
            key=lambda p: (sign * round(p.sample.mean, 9), -max(p.sample.values).toordinal())
        )
        first, rhythm = places[0], self._rhythm(evidence)
        if rhythm:
            # First and last are told together, so the best and the worst get one verdict.
            ends = {first.sample.window.end, places[-1].sample.window.end}
            is_clear = rhythm.tier == "finding" and not ends.isdisjoint(rhythm.focus.days)
        else:
            pairs = len(places) * (len(places) - 1) // 2
            is_clear = gap_between(first.sample, places[-1].sample, tries=pairs).is_clear
        return Ranked(
            value=first.name,
            n=whole.n,
            days=tuple(first.sample.values),
            places=tuple(places),
            is_clear=is_clear,
            established=(rhythm,) if rhythm and rhythm.tier else (),
        )
