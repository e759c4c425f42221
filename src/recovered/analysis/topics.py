"""What a person's notes are about: listed topics, and their own recurring names and words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from recovered.analysis.evidence.notes import Cues, mentions, stems
from recovered.diary import Metric, MetricKind, Note, Topic
from recovered.diary.catalogue import MEALS
from recovered.diary.describe import describe, is_body_size
from recovered.diary.packaged import read_toml
from recovered.encoder import load_encoder

_LEAST_NOTES = 2
_LEAST_OWN_DAYS = 3
_MOST_OWN = 12
BREAKUP = "the breakup"
_MOST_OF = 0.6
_CARE_SHARE = 0.25
_MOST_COMPARED = 1500
_FAR_BEHIND = 0.25
_LEAST_LIKENESS, _RARE_WORD, _NOTHING_SHARED = 0.35, 0.55, 0.04
_TOKEN = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*|[^\s]|\n")


@dataclass(frozen=True)
class NoteTopic:
    label: str
    """It reads after "you wrote about": "work", "your sister", "Priya"."""
    notes: tuple[Note, ...]


_data = partial(read_toml, __package__, "topics")


def _phrases(entry: dict[str, Any], *keys: str) -> list[str]:
    return [phrase for key in keys for phrase in entry.get(key, "").split(",") if phrase.strip()]


def _with_wider(label: str) -> Iterator[str]:
    yield label
    if wider := _data()["topics"].get(label, {}).get("within"):
        yield from _with_wider(wider)


@cache
def _cues() -> Cues[str]:
    cues = (
        (phrase, each)
        for label, entry in _data()["topics"].items()
        for phrase in _phrases(entry, "names", "words")
        for each in _with_wider(label)
    )
    return Cues(cues, ignored=_phrases(_data(), "set_aside"))


@lru_cache(maxsize=1024)
def _gist(words: str) -> tuple[str, ...]:
    fillers = stems(_data()["fillers"])
    return tuple(stem for stem in stems(words) if stem not in fillers)


@cache
def _labels_by_name() -> dict[tuple[str, ...], str]:
    return {
        _gist(name): label
        for label, entry in _data()["topics"].items()
        for name in (label, *_phrases(entry, "names", "asked"))
    }


def listed_topics(text: str) -> list[str]:
    """The labels of the listed topics that a text touches, wider ones included."""
    return _cues().find(text)


def topic_named(words: str) -> str | None:
    """The listed topic that these words ask for: "my job" is work, and "counselling" therapy."""
    return _labels_by_name().get(_gist(words))


def as_metric(label: str) -> Metric:
    """A topic as something that a day has or lacks, so that the rule on harmful links covers it."""
    entry = _data()["topics"].get(label, {})
    sensitive = entry.get("sensitive") or (not entry and describe(label).sensitive)
    return Metric(
        f"topic:{label}",
        label,
        MetricKind.ACTIVITY,
        better=entry.get("better"),
        sensitive="higher" if sensitive else None,
    )


def restates(label: str, outcomes: Iterable[Topic | None]) -> bool:
    return any(topic in _data()["topics"].get(label, {}).get("restates", ()) for topic in outcomes)


def is_coping(label: str) -> bool:
    return bool(_data()["topics"].get(label, {}).get("coping"))


def is_pleasant(label: str) -> bool:
    return any(_data()["topics"].get(each, {}).get("pleasant") for each in _with_wider(label))


def is_spell(label: str | None) -> bool:
    return bool(_data()["topics"].get(label, {}).get("spell"))


def is_trouble(label: str) -> bool:
    return bool(_data()["topics"].get(label, {}).get("weighs") == "always")


def may_weigh(label: str) -> bool:
    return any("weighs" in _data()["topics"].get(each, {}) for each in _with_wider(label))


def is_care(label: str) -> bool:
    return "therapy and care" in _with_wider(label)


def is_person(label: str) -> bool:
    """A name from their notes, or one of the listed people."""
    return label.istitle() or "person" in _data()["topics"].get(label, {})


def as_they_would_say(person: str) -> str:
    return str(_data()["topics"].get(person, {}).get("person", person))


def is_within(narrow: str, wide: str) -> bool:
    return narrow != wide and wide in _with_wider(narrow)


def are_nested(a: str, b: str) -> bool:
    return is_within(a, b) or is_within(b, a)


@cache
def _never_own() -> frozenset[str]:
    lists = (*_data()["never_own"].values(), *_data()["noun_frames"].values())
    return frozenset(stems(" ".join(lists)))


def _may_be_own(word: str) -> bool:
    if len(word) < 3 or _never_own().intersection(stems(word)) or listed_topics(word):
        return False
    meaning = describe(word.lower())
    return not (meaning.sensitive or meaning.topic is Topic.EATING or is_body_size(word))


def _own_labels(texts: Iterable[str]) -> dict[str, str]:
    """Each name, and each noun that recurs in different words, with the label to give it.

    A name is capitalised inside a sentence and seldom otherwise. A noun is told by its neighbours.
    """
    openers, closers = (set(words.split()) for words in _data()["noun_frames"].values())
    names, lower = Counter[str](), Counter[str]()
    nouns: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        tokens = [".", *(re.sub("['’]s$", "", token) for token in _TOKEN.findall(text)), "."]
        for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if not word.isalpha():
                continue
            if word.istitle() and (before.islower() or before == ","):
                names[word] += 1
            elif word.islower():
                lower[word] += 1
                if before.lower() in openers and (after in closers or not after[0].isalnum()):
                    nouns[word][before.lower()] += 1
    labels = {name: name for name, count in names.most_common() if count > lower[name.lower()]}
    for word, seen in sorted(nouns.items(), key=lambda item: -item[1].total()):
        if seen.total() > 1 and word.title() not in labels:
            article = {"the": "the ", "my": "your ", "our": "your "}.get(seen.most_common(1)[0][0])
            labels[word] = (article or "") + word
    return labels


class Topics:
    """The topics of one diary's notes."""

    def __init__(self, notes: Sequence[Note]) -> None:
        self._notes = notes

    @cached_property
    def _stems(self) -> dict[str, frozenset[str]]:
        return {text: frozenset(stems(text)) for text in {note.text for note in self._notes}}

    @cached_property
    def _own(self) -> dict[str, str]:
        """Labels by stem. What is written beside a meal is mostly what was eaten."""
        notes = [note for note in self._notes if note.about != MEALS.id]
        days = Counter(stem for _, stem in {(n.day, s) for n in notes for s in self._stems[n.text]})
        own: dict[str, str] = {}
        for word, label in _own_labels(dict.fromkeys(note.text for note in notes)).items():
            if days[stem := stems(word)[0]] >= _LEAST_OWN_DAYS and _may_be_own(word):
                own.setdefault(stem, label)
        return {stem: own[stem] for stem in sorted(own, key=lambda s: (-days[s], s))[:_MOST_OWN]}

    def labels_in(self, text: str) -> list[str]:
        words = self._stems.get(text) or frozenset(stems(text))
        return [*listed_topics(text), *(self._own[stem] for stem in self._own if stem in words)]

    @cached_property
    def every(self) -> dict[str, tuple[Note, ...]]:
        """The notes of each topic that comes up, wide and narrow alike."""
        labels = {text: self.labels_in(text) for text in self._stems}
        grouped = defaultdict(list)
        for note in self._notes:
            # That a sleep check-in's note is about sleep, or a meal's about a meal, says nothing.
            beside = [describe(note.about).topic] if note.about else []
            for label in labels[note.text]:
                if not {Topic.SLEEP, Topic.EATING}.intersection(beside) or not restates(
                    label, beside
                ):
                    grouped[label].append(note)
        return {label: tuple(notes) for label, notes in grouped.items()}

    def touched_by(self, message: str) -> list[str]:
        """The topics of the notes that a message touches on, the narrowest first."""
        return [label for label in self.labels_in(message) if label in self.every]

    def seldom_named(self, message: str) -> list[str]:
        """People in a message whom the notes name too seldom to be a topic."""
        written = map(self.as_written, re.findall(r"\b[A-Z][a-z]{2,}\b", message))
        return [name for name in written if name and name.istitle() and name not in self.every]

    def as_written(self, words: str) -> str | None:
        """As the notes spell them, if they hold them and they could be a subject."""
        if words in self.every:
            return words
        notes = self.about(words) if set(_gist(words)) - _never_own() else ()
        inside = re.compile(rf"(?<=[a-z,] ){re.escape(words)}\b", re.IGNORECASE)
        found = (each[0] for note in notes if (each := inside.search(note.text)))
        return next(found, words.lower()) if notes else None

    @cached_property
    def care(self) -> tuple[str, ...]:
        """Therapy and those who give it. A note of a session may name either."""
        return (
            "therapy",
            *(
                each
                for each in self.every
                if is_person(each) and not topic_named(each) and self.is_carer(each)
            ),
        )

    def is_carer(self, words: str) -> bool:
        """Whether they stand for therapy or someone who gives it, by whatever name."""
        if label := topic_named(words):
            return is_care(label)
        notes = self.about(words)
        of_care = sum(any(map(is_care, listed_topics(note.text))) for note in notes)
        met = re.compile(rf"(?i)\b(session|therapy|appointment) with {re.escape(words)}\b")
        has_sessions = any(met.search(note.text) for note in notes)
        return has_sessions or (bool(notes) and of_care >= _CARE_SHARE * len(notes))

    def among(self, notes: Iterable[Note]) -> tuple[NoteTopic, ...]:
        """What comes up twice or more in these notes, the commonest first.

        A narrow topic stands in for the wide one that it is most of, and is otherwise part of it.
        """
        chosen = set(notes)
        found = {label: [n for n in own if n in chosen] for label, own in self.every.items()}
        shown = {label for label, own in found.items() if len(own) >= _LEAST_NOTES}
        for label in sorted(shown, key=lambda each: (-len(list(_with_wider(each))), each)):
            wider = list(_with_wider(label))[1:]
            if wider and label in shown:
                most = len(found[label]) >= _MOST_OF * len(found[wider[-1]])
                shown -= set(wider) if most else {label}
        ranked = sorted(shown, key=lambda label: (-len(found[label]), label))
        return tuple(NoteTopic(label, tuple(found[label])) for label in ranked)

    def about(self, words: str) -> tuple[Note, ...]:
        """The notes on a topic, under any of its names; else those that hold all of these words."""
        found = set(mentions(self._notes, words))
        if label := topic_named(words):
            found = {note for note in self._notes if label in listed_topics(note.text)} or found
        elif gist := _gist(words):
            names = _labels_by_name()
            found.update(
                note
                for note in self._notes
                if all(
                    stem in self._stems[note.text]
                    or ((stem,) in names and names[stem,] in listed_topics(note.text))
                    for stem in gist
                )
            )
        return tuple(note for note in self._notes if note in found)

    def like(self, text: str) -> tuple[Note, ...]:
        """The notes nearest in meaning, nearest first; without the encoder, by shared topics."""
        latest = {note.text: note for note in self._notes if note.about != MEALS.id}
        wanted = set(self.labels_in(text))
        shared = {each: len(wanted.intersection(self.labels_in(each))) for each in latest}
        texts = sorted(latest, key=lambda each: (shared[each], latest[each].day), reverse=True)
        if not texts or (encoder := load_encoder()) is None:
            return tuple(latest[each] for each in texts if shared[each])
        texts = texts[:_MOST_COMPARED]
        likeness = encoder.vectors(texts) @ encoder.vector(text)
        is_akin = np.array([shared[each] > 0 for each in texts])
        for stem in set(_gist(text)) - _never_own():  # A rare word in common says much.
            holds = np.array([stem in self._stems[each] for each in texts])
            is_akin |= holds
            likeness = likeness + _RARE_WORD * holds / max(holds.sum(), 1) ** 0.5
        likeness -= _NOTHING_SHARED * ~is_akin
        nearest = (-likeness).argsort(kind="stable").tolist()
        least = max(_LEAST_LIKENESS, likeness.max() - _FAR_BEHIND)
        return tuple(latest[texts[i]] for i in nearest if likeness[i] >= least)
