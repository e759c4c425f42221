"""A frame as it is put to one diary, and the builders that turn it into queries."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Any

from recovered.analysis.query import (
    Query,
    When,
    evaluate,
)
from recovered.analysis.query.base import End
from recovered.analysis.query.days import (
    About,
    Days,
    Occasion,
    Picked,
    Since,
    both,
)
from recovered.analysis.topics import is_pleasant
from recovered.diary import Metric, Topic
from recovered.language.lexicon.names import names_of
from recovered.language.read.acts.clues import last_sentence
from recovered.language.read.acts.frame import Frame, Side, Subject
from recovered.language.read.acts.periods import lately_in
from recovered.language.read.figures import leading_metrics
from recovered.language.read.message import Message
from recovered.language.read.signs import Signs, signs_of
from recovered.language.read.wording import UnreadError, Wording

_WELCOME = ("good days", "check-ins", "free", "meal")
FOUR_WEEKS, A_SPELL, A_MONTH, A_YEAR = 28, 14, 31, 365


class Asking:
    """A frame, with what its empty slots stand for in this diary."""

    def __init__(self, frame: Frame, message: Message) -> None:
        self.frame, self.message, self.evidence = frame, message, message.evidence
        self.w = Wording([], self.evidence, message.memory)
        self.detail: Any = frame.act.partition("-")[2]

    @cached_property
    def is_lately(self) -> bool:
        return self.frame.among == lately_in(self.evidence)

    @cached_property
    def _last_words(self) -> Signs:
        return signs_of(last_sentence(self.message.parts))

    @property
    def side(self) -> Side | None:
        """Where the head is unsure of it, a plain word may tell."""
        says = self._last_words.says
        is_good = says("good_time !hard_time !worsening")
        return self.frame.side or (
            "bad" if says("names_the_worst") else "good" if is_good else None
        )

    @cached_property
    def leading(self) -> list[Metric]:
        return leading_metrics(self.w) or [self.w.metric(self.w.implied())]

    @property
    def mood(self) -> Metric:
        return next((m for m in self.leading if m.topic is Topic.MOOD), self.leading[0])

    @property
    def metric(self) -> Metric | None:
        key = self.frame.of and self.frame.of.metric
        return self.evidence.diary.series[key].metric if key else None

    @property
    def amount(self) -> Metric:
        """Of sleep, the hours and not the bad nights."""
        if self.frame.of and self.frame.of.sort == "sleep":
            kept = names_of(self.evidence.diary).exact["sleep",].metrics
            return next((each for each in kept if not each.is_binary), kept[0])
        if (
            self.frame.of
            and not self.metric
            and self.frame.of.sort not in ("good days", "bad days")
        ):
            raise UnreadError()
        return self.metric or self.mood

    @property
    def days(self) -> Days:
        """Those that are counted or looked for."""
        if not (self.frame.of and self.frame.of.days):
            raise UnreadError()
        return self.frame.of.days

    @property
    def is_of_hours(self) -> bool:
        is_of_sleep = bool(self.frame.of and self.frame.of.sort == "sleep")
        return is_of_sleep and self._last_words.says("LESS/MORE/HOURS/LONGER/SHORTER !level")

    @property
    def measured(self) -> str | Days | None:
        if (of := self.frame.of) is None:
            return None
        if self.is_of_hours:
            return self.amount.id
        return self.days if of.sort == "free" else of.metric or self.days

    def each_measured(self, most: int = 2) -> list[str | Days]:
        return [self.measured] if self.measured else [each.id for each in self.leading[:most]]

    @property
    def period(self) -> Days | None:
        frame = self.frame
        return frame.among or (Since(frame.event) if frame.event else None)

    @property
    def scope(self) -> Days:
        given = self.frame.given
        return both(given.days if given and given != self.frame.of else None, self.period)

    def end(self, of: str | Days) -> End:
        """Which end is the side asked for."""
        signs = self._last_words
        if self.frame.of and signs.says("by_amount"):
            return "highest" if signs.says("MOST/HIGHEST") else "lowest"
        metric = self.evidence.diary.series[of].metric if isinstance(of, str) else None
        more_is_good = metric.better == "higher" if metric else is_welcome(self.frame.of, self)
        is_good = more_is_good if self.side is None else self.side == "good"
        return "highest" if is_good == more_is_good else "lowest"

    def day_of(self, event: Occasion | None) -> date | None:
        return getattr(evaluate(When(event), self.evidence), "day", None) if event else None


def is_welcome(subject: Subject | None, a: Asking) -> bool:
    """Whether more such days would be good."""
    match subject and subject.days:
        case About(phrases):
            return is_pleasant(phrases[0])
        case Picked(key, words) if key == a.mood.id and a.mood.high_from:
            return all(a.mood.scale.get(word, 0) >= a.mood.high_from for word in words)
    return bool(subject and subject.sort in _WELCOME)


_Build = Callable[[Asking], list[Query]]
BUILDERS: dict[str, _Build] = {}


def answers(*acts: str) -> Callable[[_Build], _Build]:
    def register(build: _Build) -> _Build:
        BUILDERS.update(dict.fromkeys(acts, build))
        return build

    return register
