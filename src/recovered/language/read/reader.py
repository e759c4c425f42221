"""Read a message: set the chat aside, weigh the rules against the head, and fill what wins."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from recovered.analysis.query import Factors, Sharing
from recovered.diary import Diary
from recovered.language.lexicon.parts import Part, read_parts
from recovered.language.question import Feeling, Memory, Question
from recovered.language.read import follow_ups, kinds
from recovered.language.read.events import with_event
from recovered.language.read.focus import Focus, focus, separate_questions
from recovered.language.read.intent import FEELINGS, hear, likeliest_feeling
from recovered.language.read.leftovers import is_gibberish
from recovered.language.read.rephrase import rephrased, with_unknowns_joined
from recovered.language.read.replies import reply
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import shaded
from recovered.language.read.topics import with_cause, with_topic
from recovered.language.read.wording import UnreadError, Wording

LONGEST_QUESTION = 2000

_SURE = 0.55
_PLAINLY = 0.85
_COURTESIES: tuple[Literal["greeting", "thanks"], ...] = ("greeting", "thanks")
_BY_FORM = 3.0
_WORTH_OFFERING = 0.08
# How many times likelier a reading is for the rules having come to it.
_TRUST = {"whole": 1000.0, "firm": 15.0, "plain": 4.0, "loose": 1.5, "none": 1.0}
_DOUBTED = ("loose", "none")


class _Reading(NamedTuple):
    question: Question
    intent: str = "exact"
    trust: str = "none"


@dataclass(frozen=True)
class _Message:
    text: str
    parts: Sequence[Part]
    diary: Diary
    today: date
    memory: Memory

    @cached_property
    def clauses(self) -> Focus:
        return focus(self.parts)

    def leaning(self) -> dict[str, float]:
        """How many times likelier its form makes an intent."""
        told = 1 / _BY_FORM if self.clauses.is_request else _BY_FORM
        elsewhere = _BY_FORM if signs_of(self.parts).says("impersonal") else 1
        return {"off_topic": elsewhere, **dict.fromkeys(FEELINGS, told)}

    def wording(self, asked: Sequence[Part], *facts: str) -> Wording:
        parts = rephrased(asked, self.diary, self.memory, *facts)
        parts, topic = with_topic(parts, self.text, *facts)
        if not topic:
            parts, topic = with_cause(parts, self.diary, self.memory, *facts)
        w = Wording(parts, self.diary, self.today, self.memory, topic, facts=facts)
        if not (topic and topic.against_noted):
            w = with_event(w, self.clauses.told)
        return replace(w, parts=with_unknowns_joined(w.parts))

    def by_rules(self) -> _Reading:
        told = signs_of(self.clauses.told)
        feeling: Any = told.first("feelings")
        if feeling and not self.clauses.is_request:
            trust = "whole" if told.says("unmistakable") else "plain"
            return _Reading(Question(queries=(Sharing(feeling),)), feeling, trust)
        try:
            w = self.wording(self.clauses.asked)
        except UnreadError as unread:
            return _Reading(Question(unread=unread.words))
        previous = next(iter(self.memory.asked.queries), None)
        if previous and not isinstance(previous, Sharing) and w.says("fragment"):
            question, name = kinds.amended(replace(w, previous=previous), previous), "fragment"
        elif name := (w.signs.first("kinds") or "").partition("-")[0]:
            w = replace(w, previous=previous if w.says("leans") else None)
            question = kinds.filled(w, name)
        else:
            return _Reading(Question())
        if question.queries and isinstance(question.queries[0], Factors):
            name = "triggers"
        facts = {
            f"as.{name}": True,
            "requested": self.clauses.is_request,
            "answered": question.queries,
        }
        signs = replace(w, facts=tuple(fact for fact, holds in facts.items() if holds)).signs
        intent = (signs.first("intents") or name) if question.queries else "exact"
        return _Reading(question, intent, signs.first("trust") or "none")

    def heard_as(self, intent: str) -> Question:
        """What the question lacks, such as its day, may have been said in the chat around it."""
        for parts in (self.clauses.asked, self.parts):
            with suppress(UnreadError):
                w = self.wording(parts, "heard", f"heard.{intent}")
                if (name := w.signs.first("heard")) and (question := kinds.filled(w, name)).kind:
                    return question
        return Question()


def _as_written(parts: Sequence[Part], text: str) -> str:
    """With any emoji that follows."""
    if not parts:
        return text
    end = parts[-1].tokens[-1].end
    return text[parts[0].tokens[0].start : end if re.search(r"\w", text[end:]) else None]


def _weighed(heard: dict[str, float], ruled: _Reading) -> dict[str, float]:
    """The head's odds, with the rules as a second witness."""
    odds = dict(heard)
    if ruled.question.queries and ruled.intent not in FEELINGS:
        exact = odds.pop("exact")
        odds[ruled.intent] = odds.get(ruled.intent, 0) + exact
    odds[ruled.intent] *= _TRUST[ruled.trust]
    total = sum(odds.values())
    return {intent: each / total for intent, each in odds.items()}


def _are_alike(a: Question, b: Question) -> bool:
    """Whether choosing between them would hardly change the answer."""
    return a.kind == b.kind or {a.kind, b.kind} in ({"overview", "around"}, {"overview", "lately"})


def _settled(message: _Message) -> Question:
    ruled, heard = message.by_rules(), hear(_as_written(message.parts, message.text))
    if not heard or is_gibberish(message.clauses.asked):
        return ruled.question
    leaning = message.leaning()
    odds = _weighed({intent: p * leaning.get(intent, 1) for intent, p in heard.items()}, ruled)
    feeling = likeliest_feeling(odds)
    odds["sharing"] = sum(odds.pop(each) for each in FEELINGS)
    shared = Question(
        queries=(Sharing(feeling if feeling and odds["sharing"] >= _SURE else "news"),)
    )
    known = {
        ruled.intent: ruled.question,
        "sharing": shared,
    }
    known |= {each: Question(courtesy=each) for each in _COURTESIES if odds[each] >= _PLAINLY}
    if message.clauses.is_request and odds["sharing"] < _SURE:
        del odds["sharing"]
    likely = sorted(odds, key=odds.__getitem__, reverse=True)
    readings = (known.get(intent) or message.heard_as(intent) for intent in likely)
    first = next(readings)
    if first == Question() and likely[0] != "off_topic":  # What was heard could not be filled.
        is_unlikely = ruled.trust in _DOUBTED or odds.get(ruled.intent, 1) < _WORTH_OFFERING
        in_doubt = ruled.question.queries and is_unlikely
        return Question(choices=ruled.question.queries[:1]) if in_doubt else ruled.question
    if odds[likely[0]] >= _SURE or first is shared or _are_alike(first, second := next(readings)):
        return first
    if not first.queries or (first == ruled.question and ruled.trust not in _DOUBTED):
        return first
    offered = (first, second) if odds[likely[1]] >= _WORTH_OFFERING else (first,)
    choices = (q for each in offered if each is not shared for q in each.queries[:1])
    return Question(choices=tuple(choices))


def _feeling_in(told: Sequence[Part], text: str) -> Feeling | None:
    """What is told beside a question."""
    ruled: Any = signs_of(told).first("feelings")
    heard = hear(" ".join(dict.fromkeys(part.written for part in told))) if told else {}
    if not heard:
        return ruled or None
    odds = _weighed(heard, _Reading(Question(), ruled, "plain")) if ruled else heard
    if ruled:
        return likeliest_feeling(odds) if sum(map(odds.__getitem__, FEELINGS)) >= _SURE else None
    return next((feeling for feeling in FEELINGS if heard[feeling] >= _PLAINLY), None)


def _one(message: _Message) -> Question:
    question = _settled(message)
    if question.kind == "sharing" or not message.clauses.is_request:
        return question
    return question.model_copy(update={"feeling": _feeling_in(message.clauses.told, message.text)})


def read_question(text: str, diary: Diary, today: date, memory: Memory | None = None) -> Question:
    """Never fails: what cannot be read gives a question with no queries."""
    if len(text) > LONGEST_QUESTION:
        return Question()
    memory = memory or Memory()
    return shaded(_read(text, diary, today, memory), text, memory)


def _read(text: str, diary: Diary, today: date, memory: Memory) -> Question:
    whole = read_parts(text, diary, today, follow_ups.anchor_of(memory))
    if replied := reply(whole, memory):
        return replied
    pieces = separate_questions(whole)
    questions = [_one(_Message(text, piece, diary, today, memory)) for piece in pieces]
    first = next((each for each in questions if each.queries), None)
    if first is None or not questions[1:]:
        return questions[0]
    queries = [*dict.fromkeys(query for each in questions for query in each.queries[:1])]
    kept = queries[: kinds.MOST_QUERIES]
    left_out = (
        each.unread or _as_written(piece, text) * (not set(each.queries[:1]).intersection(kept))
        for each, piece in zip(questions, pieces, strict=True)
    )
    changes = {"queries": tuple(kept), "unread": next(filter(None, left_out), None)}
    return first.model_copy(update=changes)
