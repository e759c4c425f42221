"""The labelled conversations of `turns/`, each turn as a message with the frame that was meant."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from benchmarks.people import export_of
from recovered.analysis import Evidence
from recovered.analysis.query.days import About, Between, Occasion, Or, Picked
from recovered.contract.request import Options
from recovered.diary import Diary, MetricKind, Window
from recovered.intake import read_intake
from recovered.language.lexicon.parts import read_parts
from recovered.language.question import Memory, Question
from recovered.language.read.acts.frame import Frame, Subject
from recovered.language.read.acts.periods import lately_in, overlap
from recovered.language.read.acts.readings import gist
from recovered.language.read.acts.slots import Slots
from recovered.language.read.acts.subjects import CHECK_INS, GAPS, MAIN_MEALS, Subjects
from recovered.language.read.message import Message
from recovered.language.read.reader import message_of
from training.corpus import TURNS

_SLOTS = {"of": "of", "given": "with", "among": "in", "against": "vs", "event": "event"}
_ALIKE = 0.5
_NEAR_DAYS = 3
_BEST_FIRST = ("missed", "free", "good days", "bad days", "mood word", "meal", "months", "weekdays")


def digest(question: Question) -> str:
    """Enough to tell which reading was shown, and so was graded."""
    return f"{crc32(repr(gist(question)).encode()):x}"


@cache
def _diary(name: str) -> Diary:
    return read_intake(export_of(name).encode(), Options()).diary


def _subject(words: str, evidence: Evidence) -> Subject | None:
    subjects, diary = Subjects(evidence), evidence.diary
    scores = (subjects.of_metric(m) for m in diary.metrics if m.kind is MetricKind.SCORE)
    any_meal = Subject("missed", days=Or(MAIN_MEALS))
    known = {"check-ins": CHECK_INS, "gaps": GAPS, "score": next(scores, None)}
    known |= {"missed meals": any_meal, "no meals": any_meal, "urges": subjects.of_topic("urges")}
    if words in known:
        return known[words]
    mood = subjects.named("mood")
    if mood and mood.metric and words in diary.series[mood.metric].metric.scale:
        return subjects.of_days(Picked(mood.metric, (words,)))
    parts = read_parts(words, diary, evidence.today)
    found = subjects.in_parts(parts, words)
    exact = [each for each in found if each and found[each] - {"by_a_word", "by_a_meal"}]
    exact = [each for each in exact if each.sort != "missed" or words.startswith("no ")]

    def rank(subject: Subject) -> tuple[int, bool]:
        place = _BEST_FIRST.index(subject.sort) if subject.sort in _BEST_FIRST else len(_BEST_FIRST)
        return place, not subject.metric

    return min(exact, key=rank, default=None) or subjects.of_topic(words)


def _period(dates: str, evidence: Evidence) -> Between:
    if dates == "lately":
        return lately_in(evidence)
    first, *others = sorted(min(date.fromisoformat(d), evidence.today) for d in dates.split(".."))
    return Between(first, (others or [first])[0])


def _day(event: Occasion, evidence: Evidence) -> date | None:
    return event.day or getattr(evidence.event(event.words), "day", None)


def _likeness(a: Any, b: Any, evidence: Evidence) -> float:
    if a == b or a is None or b is None:
        return float(a == b)
    if isinstance(a, Between):
        return overlap(a, b)
    if isinstance(a, Occasion):
        first, second = _day(a, evidence), _day(b, evidence)
        return float(
            abs((first - second).days) <= _NEAR_DAYS if first and second else first == second
        )
    if isinstance(a.days, About) and isinstance(b.days, About):
        ours, theirs = (set(each.days.notes(evidence)) for each in (a, b))
        return len(ours & theirs) / max(len(ours | theirs), 1)
    return 0


@dataclass(frozen=True, eq=False)
class Turn:
    message: Message
    label: str
    grade: str
    shown: str

    @property
    def act(self) -> str:
        return self.label.partition(" ")[0]

    @cached_property
    def labelled(self) -> dict[str, str]:
        return slots_in(self.label)

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.message)

    @cached_property
    def _meant(self) -> dict[str, Any]:
        """Each slot's filler as labelled. One that names nothing in the diary is left out."""
        evidence, meant = self.message.evidence, dict[str, Any]()
        for slot, name in _SLOTS.items():
            if (words := self.labelled.get(name)) is None:
                meant[slot] = None
            elif slot in ("among", "against"):
                meant[slot] = _period(words, evidence)
            elif slot == "event":
                is_a_date = words[:4].isdigit() and len(words) == len("2025-01-01")
                meant[slot] = (
                    Occasion("then", date.fromisoformat(words)) if is_a_date else Occasion(words)
                )
            elif subject := _subject(words, evidence):
                meant[slot] = subject
        span, among = evidence.diary.span, meant["among"]
        if span and among and overlap(among, Between.of(span)) > 0.9:
            meant["among"] = None
        return meant

    def fillers(self, slot: str) -> list[Any]:
        """The options that are what was meant, the nearest first."""
        if slot not in self._meant:
            return []
        evidence, meant = self.message.evidence, self._meant[slot]
        likeness = {each: _likeness(each, meant, evidence) for each in self.slots.options(slot)}
        least = max(_ALIKE, max(likeness.values()) - 0.15)
        return sorted((e for e in likeness if likeness[e] >= least), key=lambda e: -likeness[e])

    @cached_property
    def frame(self) -> Frame:
        chosen = {slot: (self.fillers(slot) or [self._meant.get(slot)])[0] for slot in _SLOTS}
        side: Any = self.labelled.get("side")
        return replace(Frame(self.act, side=side if side in ("good", "bad") else None), **chosen)


def slots_in(label: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in label.partition(" ")[2].split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def conversations(folder: Path = TURNS) -> Iterator[list[Turn]]:
    for path in sorted(folder.glob("*.jsonl")):
        for held in map(json.loads, path.read_text("utf-8").splitlines()):
            today = date.fromisoformat(held["today"])
            evidence = Evidence(_diary(held["diary"]).within(Window(date.min, today)), today)
            yield [
                Turn(
                    message_of(each["text"], evidence, Memory.model_validate(each["memory"])),
                    each["label"],
                    each["grade"],
                    each["shown"],
                )
                for each in held["turns"]
            ]
