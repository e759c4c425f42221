"""Hard and good stretches: which, how long, how one ended, and one against now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from recovered.analysis import stats
from recovered.analysis.evidence import Evidence
from recovered.analysis.evidence.finding import TooLittleData
from recovered.analysis.hardness import harder_sign, is_behaviour, is_occasional, is_tally
from recovered.analysis.query.base import Needs, NoAnswerError, Operation, Result, Sample
from recovered.analysis.query.compare import Gap, gap_between
from recovered.analysis.query.days import Between
from recovered.analysis.strengths import turning_notes
from recovered.analysis.stretches import Stretch
from recovered.diary import Note, Window
from recovered.diary.window import shifted

Ask = Literal[
    "all", "deepest", "longest", "last", "length", "ending", "against_now", "typical", "hope"
]

_TURNING_DAYS = 3
_AFTER_DAYS = 14
_AS_HARD_SDS = 0.1
_LEAST_BEHAVIOUR_DAYS = 2


def telling_measure(window: Window, side: str, evidence: Evidence) -> Sample | None:
    """The whole of the measure that best shows what these days were like; eating comes first."""
    sign, ranked = 1 if side == "hard" else -1, []
    for series in evidence.outcomes:
        whole = Sample(series.metric, series.by_date)
        own = whole.within(window)
        if own.n < 2 or is_occasional(series) or not series.values.std():
            continue
        apart = sign * harder_sign(series.metric) * (own.mean - whole.mean) / series.values.std()
        counted = is_behaviour(series.metric) and is_tally(series)
        if counted and side == "hard" and own.yeses < _LEAST_BEHAVIOUR_DAYS:
            continue
        leads = counted and side == "hard" and apart > 0
        ranked.append((leads, leads and not series.metric.sensitive, not counted, apart, whole))
    return max(ranked, key=lambda each: each[:-1])[-1] if ranked else None


@dataclass(frozen=True, kw_only=True)
class Stretched(Result):
    stretches: tuple[Stretch, ...]
    """All on the side asked about, in order."""
    chosen: Stretch | None
    evidence: Evidence

    @cached_property
    def measure(self) -> Sample | None:
        """Of the chosen stretch."""
        chosen = self.chosen
        whole = chosen and telling_measure(chosen.window, chosen.side, self.evidence)
        return whole.within(chosen.window) if whole and chosen else None

    @property
    def finished(self) -> list[Stretch]:
        return [stretch for stretch in self.stretches if not stretch.ongoing]

    @property
    def every_finished(self) -> list[Stretch]:
        """Whatever dates were asked about."""
        side = self.chosen and self.chosen.side
        return [each for each in self.evidence.stretches if each.side == side and not each.ongoing]

    @property
    def turning_notes(self) -> tuple[Note, ...]:
        """What was written as it ended."""
        if self.chosen is None:
            return ()
        if self.chosen.side == "hard":
            return turning_notes(self.evidence, self.chosen)
        end = self.chosen.window.end
        return self.evidence.within(Window(end, shifted(end, _TURNING_DAYS))).diary.notes

    @property
    def afterwards(self) -> Gap | None:
        """Its measure in the weeks after the chosen stretch, beside the stretch itself."""
        chosen = self.chosen
        whole = chosen and telling_measure(chosen.window, chosen.side, self.evidence)
        if not (whole and chosen):
            return None
        after = whole.within(Window.ending(shifted(chosen.window.end, _AFTER_DAYS), _AFTER_DAYS))
        return Gap(after, whole.within(chosen.window), None) if after.n > _TURNING_DAYS else None

    @cached_property
    def against_now(self) -> tuple[Gap, Gap] | None:
        """The latest days against the chosen stretch: in hardness, and in a measure to show."""
        now = self.evidence.lately.present
        if self.chosen is None or now is None or self.chosen.ongoing:
            return None
        now = Window(min(max(now.start, shifted(self.chosen.window.end, 1)), now.end), now.end)
        hardness = Sample(self.evidence.hardness.metric, self.evidence.hardness.by_date)
        shown = telling_measure(self.chosen.window, self.chosen.side, self.evidence)
        if shown is None or not shown.within(now).n:
            return None
        overall, told = (
            gap_between(s.within(now), s.within(self.chosen.window)) for s in (hardness, shown)
        )
        return overall, told

    @property
    def was_as_hard(self) -> bool:
        """Whether some run of the chosen stretch, as long as the present days, was their like."""
        now, hardness = self.evidence.lately.present, self.evidence.hardness
        if not (now and self.chosen):
            return False
        present, then = (hardness.within(each).values for each in (now, self.chosen.window))
        if not 0 < len(present) <= len(then):
            return False
        means = np.convolve(then, np.ones(len(present)), "valid") / len(present)
        return bool(means.max() >= present.mean() - _AS_HARD_SDS)

    @property
    def also_risen(self) -> list[Gap]:
        """Other eating behaviours that are twice as frequent now as in the chosen stretch."""
        now, shown = self.evidence.lately.present, self.against_now
        if not (now and shown and self.chosen):
            return []
        counted = (s for s in self.evidence.outcomes if is_behaviour(s.metric) and is_tally(s))
        others = (Sample(s.metric, s.by_date) for s in counted if s.metric != shown[1].metric)
        gaps = (Gap(each.within(now), each.within(self.chosen.window), None) for each in others)
        return [
            gap
            for gap in gaps
            if gap.a.yeses > _LEAST_BEHAVIOUR_DAYS
            and gap.b.n
            and gap.a.yeses * gap.b.n >= 2 * gap.b.yeses * gap.a.n
        ]


@dataclass(frozen=True)
class Stretches(Operation[Stretched]):
    """Runs of hard or good days. `among` picks the stretch that overlaps those dates."""

    KIND = "stretches"
    side: Literal["hard", "good"] = "hard"
    ask: Ask = "all"
    among: Between | None = None
    type: Literal["stretches"] = "stretches"

    @property
    def needs(self) -> Needs:
        return "days"

    def _choose(self, found: list[Stretch]) -> Stretch | None:
        if self.ask in ("ending", "against_now"):  # These are of one that is over.
            found = [stretch for stretch in found if not stretch.ongoing] or found
        if self.ask == "deepest":
            return max(found, key=lambda stretch: stretch.weight, default=None)
        if self.ask == "longest" or self.among:
            return max(reversed(found), key=lambda stretch: stretch.window.days, default=None)
        return next(
            (stretch for stretch in reversed(found) if not stretch.ongoing),
            found[-1] if found else None,
        )

    def compute(self, evidence: Evidence) -> Stretched:
        logged = len(evidence.hardness)
        if logged < stats.MIN_DAYS:
            reason: Literal["few_days", "no_sides"] = (
                "few_days" if evidence.outcomes else "no_sides"
            )
            raise NoAnswerError("too_little_data", TooLittleData(logged, stats.MIN_DAYS, reason))
        found = [stretch for stretch in evidence.stretches if stretch.side == self.side]
        if asked := self.among:
            found = [s for s in found if s.window.overlaps(asked.period(evidence))]
        chosen = self._choose(found)
        days = [day for day in evidence.diary.check_ins if chosen and day in chosen.window]
        measured = chosen is not None and self.ask in ("length", "longest")
        return Stretched(
            value=chosen.window.days if chosen and measured else None,
            unit="days" if measured else None,
            n=logged,
            days=tuple(days),
            window=chosen.window if chosen and self.ask != "all" else None,
            stretches=tuple(found),
            chosen=chosen,
            evidence=evidence,
        )
