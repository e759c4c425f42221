"""One message, and the readings that the rules and the head each make of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

from recovered.analysis import Evidence
from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import (
    Compare,
    DaysSince,
    Factors,
    Lately,
    Measure,
    Notes,
    Sharing,
    evaluate,
)
from recovered.analysis.query.days import Occasion, Picked, Where
from recovered.analysis.topics import Topics, is_person
from recovered.diary import Diary
from recovered.language.lexicon.parts import Part
from recovered.language.question import Memory, Question
from recovered.language.read import follow_ups, kinds
from recovered.language.read.events import across_what_was_told, with_event
from recovered.language.read.focus import Focus, focus
from recovered.language.read.intent import TOLD, by_intent, details, hear, intent_of
from recovered.language.read.leftovers import is_gibberish
from recovered.language.read.rephrase import rephrased, with_unknowns_joined
from recovered.language.read.signs import rules, signs_of
from recovered.language.read.topics import with_cause, with_topic
from recovered.language.read.wording import UnreadError, Wording

_BY_FORM = 3.0
_OF_THEIR_OWN_LIFE = 0.05
_AN_EVENT = 0.3
_FEW_PARTS = 2
_LESS_TRUST = {"whole": "firm", "firm": "plain", "plain": "loose"}
_STAND_ALONE = ("appointment", "lately", "strengths", "stretches", "time_of_day")


class Reading(NamedTuple):
    question: Question
    intent: str = "exact"
    trust: str = "none"


def as_written(parts: Sequence[Part], text: str) -> str:
    """With any emoji that follows."""
    tokens = [token for part in parts for token in part.tokens if token.end]
    if not tokens:
        return text
    start, end = min(token.start for token in tokens), max(token.end for token in tokens)
    return text[start : end if re.search(r"\w", text[end:]) else None]


@dataclass(frozen=True)
class Message:
    text: str
    parts: Sequence[Part]
    evidence: Evidence
    memory: Memory

    @property
    def diary(self) -> Diary:
        return self.evidence.diary

    @property
    def today(self) -> date:
        return self.evidence.today

    @cached_property
    def clauses(self) -> Focus:
        return focus(self.parts)

    @property
    def topics(self) -> Topics:
        return self.evidence.notebook

    @cached_property
    def people(self) -> list[str]:
        """Those of their notes whom it names."""
        may_name = any(part.role == "unknown" for part in self.parts)
        return list(filter(is_person, self.topics.touched_by(self.text))) if may_name else []

    @cached_property
    def carers(self) -> list[str]:
        return list(filter(self.topics.is_carer, self.people))

    @cached_property
    def only_tells(self) -> bool:
        """A stray "list" or "most" in a story about oneself asks nothing."""
        signs = signs_of(self.parts)
        is_story = signs.says("states I/emotion/did_lapse") or not self.clauses.is_request
        return is_story and signs.says("only_tells")

    def _leanings(self, likeliest: str) -> Iterator[Mapping[str, float]]:
        """How many times likelier its form, and what came before, make an intent or a label."""
        asked, after = self.memory.asked, rules("likelier_after")
        signs = signs_of(self.parts)
        if self.only_tells or signs.says("plainly_asks"):
            yield dict.fromkeys(TOLD, _BY_FORM if self.only_tells else 1 / _BY_FORM)
        yield after.get(asked.shared or asked.kind or "nothing", {})
        yield from (leaning for sign, leaning in rules("likelier_with").items() if signs.says(sign))
        for offer in self.memory.offers[:1]:
            yield after["offer"] | after.get(f"offer_of_{offer.kind}", {})
        if not self.only_tells and self.carers:
            yield rules("likelier_with")["carer"]
        if self.people or signs.first("feelings"):
            yield {"about": _OF_THEIR_OWN_LIFE}
        behaviours = (each for each in self.diary.series.values() if is_behaviour(each.metric))
        if any(each.by_date.get(self.today) for each in behaviours):
            yield after["a_lapse_today"]
        elif likeliest == "win" and self.evidence.lately.is_still_harder:
            yield after["a_harder_time"]

    @cached_property
    def heard(self) -> dict[str, float]:
        """The odds of each label; empty with the encoder off, or nothing to listen to."""
        if is_gibberish(self.clauses.asked):
            return {}
        odds = hear(as_written(self.parts, self.text))
        if not odds:
            return odds
        if self.clauses.is_request and self.clauses.told and len(self.clauses.asked) > _FEW_PARTS:
            alone = hear(as_written(self.clauses.asked, self.text))  # The chat may mislead.
            odds = {label: sqrt(each * alone[label]) for label, each in odds.items()}
        for leaning in self._leanings(intent_of(max(odds, key=odds.__getitem__))):
            odds = {
                label: each * leaning.get(label, leaning.get(intent_of(label), 1))
                for label, each in odds.items()
            }
        return odds

    @cached_property
    def shares(self) -> defaultdict[str, float]:
        """Each intent's share of what was heard."""
        total = sum(self.heard.values())
        return by_intent({label: each / total for label, each in self.heard.items()})

    @cached_property
    def details(self) -> dict[str, str]:
        return details(self.heard)

    def wording(self, asked: Sequence[Part], *facts: str) -> Wording:
        """`is.lately-why` holds if, supposing it to be about lately, the head hears a why."""
        facts = (*facts, *(f"is.{label}" for label in self.details.values()))
        parts = rephrased(asked, self.diary, self.today, self.memory, *facts)
        parts, topic = with_topic(parts, self.text, *facts)
        if not topic:
            parts, topic = with_cause(parts, self.topics, self.memory, *facts)
        w = Wording(parts, self.evidence, self.memory, topic, facts=facts)
        if not (topic and topic.against_noted):
            w = with_event(w, self.clauses.told)
        return replace(w, parts=with_unknowns_joined(w.parts))

    def _as_a_whole(self) -> Reading | None:
        """Where what is told is most of the question."""
        signs = signs_of(self.parts)
        if signs.says("was_going_well"):
            return Reading(Question(queries=(Lately(),), asks_why=True), "lately", "whole")
        for at in signs.find("*ages_since"):
            metric = (mention := self.parts[at].mention) and mention.metric
            if metric and metric.is_binary:
                since = DaysSince(Where(metric.id, "equals", 1))
                return Reading(Question(queries=(since,)), "exact", "whole")
        if signs.says("asks_when_it_was") and self.diary.notes:
            like = as_written(self.clauses.told, self.text)
            return Reading(Question(queries=(Notes(like=like),)), "notes", "whole")
        return None

    @cached_property
    def ruled(self) -> Reading:
        told = signs_of(self.clauses.told)
        feeling: Any = told.first("feelings")
        if feeling and not self.clauses.is_request:
            trust = "whole" if told.says("unmistakable") else "plain"
            return Reading(Question(queries=(Sharing(feeling),)), feeling, trust)
        try:
            w = self.wording(self.clauses.asked)
        except UnreadError as unread:
            return Reading(Question(unread=unread.words))
        if whole := self._as_a_whole():
            return whole
        previous = follow_ups.leaned_on(self.memory, self.diary)
        if self.memory.asked.kind == "sharing" and not w.says("count/in_a_row"):
            previous = None
        if previous and w.says("fragment"):
            question, name = kinds.amended(replace(w, previous=previous), previous), "fragment"
        elif name := (w.signs.first("kinds") or "").partition("-")[0]:
            w = replace(w, previous=previous if w.says("leans") else None)
            question = kinds.filled(w, name)
        else:
            return Reading(Question())
        if question.queries and isinstance(question.queries[0], Factors):
            name = "triggers"
        facts = {
            f"as.{name}": True,
            "tells_a_feeling": feeling,
            "requested": self.clauses.is_request,
            "answered": question.queries,
            "on_an_event": w.event and (w.event in question.nodes or not question.queries),
        }
        signs = replace(w, facts=tuple(fact for fact, holds in facts.items() if holds)).signs
        intent = (signs.first("intents") or name) if question.queries else "exact"
        if signs.says("plain_follow_up"):  # The head cannot hear the turn that it leans on.
            return Reading(question, "follow_up", "whole")
        trust = signs.first("trust") or "none"
        if trust in _LESS_TRUST and self.only_tells and not self.clauses.is_request:
            trust = "loose"
        is_partial = trust in _LESS_TRUST and signs.says("leaves_words_over")
        return Reading(question, intent, _LESS_TRUST[trust] if is_partial else trust)

    def heard_as(self, intent: str) -> Question:
        question = self._filled(intent)
        if intent != "event" or any(isinstance(node, Occasion) for node in question.nodes):
            return question
        w = Wording(self.parts, self.evidence, self.memory)
        queries = across_what_was_told(w, self.clauses.told, self.carers)
        return Question(queries=queries) if queries else question

    def _filled(self, intent: str) -> Question:
        """What the question lacks, such as its day, may have been said in the chat around it."""
        for parts in (self.clauses.asked, self.parts):
            with suppress(UnreadError):
                w = self.wording(parts, "heard", f"heard.{intent}")
                for name in w.signs.fitting("heard"):
                    if (question := kinds.filled(w, name.partition("-")[0])).kind:
                        return question
        return Question()

    def finds_nothing(self, question: Question) -> bool:
        """A guess that compares days of which there are none is a wrong guess."""
        first = next(iter(question.queries), None)
        is_of_days = isinstance(first, Compare) and not first.a.by_check_in
        status = first and is_of_days and evaluate(first, self.evidence).status
        is_a_guess = status == "not_understood" and self.shares["event"] < _AN_EVENT
        return status == "no_data" or is_a_guess

    def asks_of_no_days(self, question: Question) -> bool:
        """Whether it sets conditions that no day meets, as a remark taken for one would."""
        first = next(iter(question.queries), None)
        has_conditions = any(isinstance(node, Where | Picked) for node in question.nodes)
        is_figure = isinstance(first, Compare | DaysSince | Measure) and has_conditions
        return bool(first and is_figure and evaluate(first, self.evidence).status == "no_data")

    def plainly_as(self, intent: str) -> Question:
        """The intent's plain question, where its details cannot be filled and need not be."""
        if intent not in _STAND_ALONE or signs_of(self.clauses.asked).says("window&~of_now/missed"):
            return Question()
        w = self.wording([], "heard", f"heard.{intent}")
        return kinds.filled(w, w.signs.first("heard") or intent)
