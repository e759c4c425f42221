"""The latest days against the usual ones: everything together, or one thing."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from recovered.analysis import lately
from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import TooLittleData
from recovered.analysis.hardness import is_behaviour, is_tally
from recovered.analysis.lately import TURNED_DAYS
from recovered.analysis.query.base import Needs, NoAnswerError, Operation, Result, Sample, tested
from recovered.analysis.query.days import EVERY_DAY, Days
from recovered.analysis.strengths import ended_stretches
from recovered.analysis.stretches import Stretch
from recovered.analysis.topics import is_pleasant
from recovered.diary import Metric, Window
from recovered.diary.window import shifted

_JUST_AFTER_DAYS = 14
_NOTICEABLE_RATIO = 1.8
_NOTICEABLE_DAYS = 2
_NOTICEABLE_SDS = 0.5


@dataclass(frozen=True)
class Moved:
    """A shift, with the days that show it."""

    shift: lately.Shift
    whole: Sample

    @property
    def metric(self) -> Metric:
        return self.shift.metric

    @property
    def size(self) -> float:
        return self.shift.now - self.shift.usual

    @property
    def is_noticeable(self) -> bool:
        """Big enough for the person to feel, whether or not it is beyond chance."""
        if self.is_counted:
            fewer, more = sorted(side.yeses / side.n for side in (self.now, self.usual))
            return (
                more >= _NOTICEABLE_RATIO * fewer and round(more * self.now.n) >= _NOTICEABLE_DAYS
            )
        return abs(self.size) > _NOTICEABLE_SDS * float(self.whole.series.values.std())

    @property
    def leans_harder(self) -> bool:
        worse = self.metric.is_improvement(self.size) is False
        return self.shift.harder or (worse and self.is_noticeable)

    @property
    def is_counted(self) -> bool:
        """Whether it is told as days on which it happened, and not as an average."""
        return self.metric.is_binary or (is_behaviour(self.metric) and is_tally(self.whole.series))

    @property
    def now(self) -> Sample:
        return self.whole.within(self.shift.window)

    @property
    def usual(self) -> Sample:
        return self.whole.within(self.shift.usual_window)

    @property
    def just_before(self) -> Sample | None:
        """As many days before, if they were logged about as fully and tell the same story."""
        window, now = self.shift.window, self.now
        before = self.whole.within(Window.ending(shifted(window.start, -1), window.days))
        fair = 3 * before.n >= 2 * now.n and (now.yeses - before.yeses) * self.size > 0
        return before if fair else None


def _place(metric: Metric) -> tuple[bool, bool]:
    return not is_behaviour(metric), bool(metric.sensitive)


def moved(shift: lately.Shift, evidence: Evidence) -> Moved:
    return Moved(shift, EVERY_DAY.sample(shift.metric.id, evidence))


@dataclass(frozen=True, kw_only=True)
class Now(Result):
    lately: lately.Lately
    moves: tuple[Moved, ...]
    """Every outcome, eating first."""
    came_through: Stretch | None
    """The latest hard stretch that is over."""
    evidence: Evidence

    @cached_property
    def topics(self) -> list[Metric]:
        """What was written about more than usual in those days."""
        found = self.evidence.unusual(self.window) if self.window else ()
        topics = sorted((d for d in found if d.kind == "topic"), key=lambda d: -len(d.days))
        return [
            topic.metric
            for topic in topics
            if topic.days[1:] and not (self.is_hard and is_pleasant(topic.metric.label))
        ]

    @property
    def telling(self) -> list[Moved]:
        """What changed. In a harder time, any rise in an eating behaviour is told as well."""
        harder, changed = self.value == "harder", self.changed
        return [
            move
            # A figure is given for the first, and one for a binge is easier to hear than a purge.
            for move in sorted(self.moves, key=lambda each: _place(each.metric))
            if (move in changed and not (harder and move.shift.easier))
            or (harder and is_behaviour(move.metric) and move.leans_harder)
        ]

    @property
    def slipping(self) -> list[Moved]:
        """Eating behaviours that have risen enough to be felt, whether or not beyond chance."""
        risen = (move for move in self.moves if is_behaviour(move.metric) and move.leans_harder)
        return [] if self._is_past_it else sorted(risen, key=lambda each: _place(each.metric))

    @property
    def changed(self) -> list[Moved]:
        changed = {shift.metric.id for shift in self.lately.changed}
        return [move for move in self.moves if move.metric.id in changed]

    @property
    def turned(self) -> date | None:
        """Where a hard stretch gave way to the present days, which makes a poor "usual"."""
        stretch, since = self.came_through, self.since
        if self.value == "usual" and stretch and self._rose_within(stretch.window):
            return shifted(stretch.window.end, 1)
        if self.value != "easier" or not (stretch and since):
            return self.lately.turned
        is_just_after = abs((since - stretch.window.end).days) <= _JUST_AFTER_DAYS
        return shifted(stretch.window.end, 1) if is_just_after else None

    @property
    def _is_past_it(self) -> bool:
        return self.turned is not None and self.value != "easier"

    def _rose_within(self, over: Window) -> bool:
        """Whether the recent rise in something is only the stretch that has since ended."""
        risen = [move for move in self.changed if move.shift.harder]
        is_past = self.window is not None and (self.window.end - over.end).days >= TURNED_DAYS
        within = all(move.shift.window.overlaps(over) for move in risen)
        return bool(risen) and within and is_past and not self.evidence.is_in_a_hard_stretch

    @property
    def is_hard(self) -> bool:
        worse = self.value == "harder" or any(move.shift.harder for move in self.changed)
        return worse and not self._is_past_it


@dataclass(frozen=True)
class Lately(Operation[Now]):
    """Whether things as a whole have been harder or easier than usual."""

    KIND = "lately"
    type: Literal["lately"] = "lately"

    @property
    def needs(self) -> Needs:
        return "days"

    def compute(self, evidence: Evidence) -> Now:
        found = evidence.lately
        if found.window is None:
            raise NoAnswerError("too_little_data", found.lacking or TooLittleData(0, 0, "no_sides"))
        days = tuple(day for day in evidence.diary.check_ins if day in found.window)
        return Now(
            value=found.state,
            n=len(days),
            days=days,
            since=found.since,
            window=found.window,
            lately=found,
            moves=tuple(moved(shift, evidence) for shift in found.metrics),
            came_through=next(reversed(ended_stretches(evidence)), None),
            evidence=evidence,
        )


@dataclass(frozen=True, kw_only=True)
class Shifted(Result):
    move: Moved


@dataclass(frozen=True)
class Recent(Operation[Shifted]):
    """A metric's recent days, or the recent share of some days, against its usual."""

    KIND = "trend"
    of: str | Days
    type: Literal["recent"] = "recent"

    @property
    def needs(self) -> Needs:
        return "days"

    def compute(self, evidence: Evidence) -> Shifted:
        whole = EVERY_DAY.sample(self.of, evidence)
        if not whole.n:
            raise NoAnswerError("no_data")
        series = evidence.diary.series[self.of] if isinstance(self.of, str) else whole.series
        move = Moved(shift := tested(evidence.lately_of(series)), whole)
        return Shifted(
            value="unclear" if shift.direction == "stable" else shift.direction,
            n=shift.n + shift.usual_n,
            days=tuple(move.now.values),
            since=shift.since,
            window=shift.window,
            move=move,
        )
