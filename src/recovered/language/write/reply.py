"""A whole reply: the answer to each query, what needs saying once, and at most one offer."""

from collections.abc import Sequence
from typing import Any

from recovered.analysis.query import Fact, Query, Unanswered
from recovered.analysis.query.compare import Compared
from recovered.analysis.query.days import About
from recovered.analysis.topics import as_they_would_say, is_person
from recovered.diary import Window
from recovered.language.write.answers import (  # noqa: F401  Importing adds their writers.
    basis,
    company,
    counts,
    describe,
    effects,
    factors,
    figures,
    gaps,
    ideas,
    lately,
    notes,
    overview,
    sharing,
    stretches,
    unanswered,
)
from recovered.language.write.answers.layouts import LAYOUTS
from recovered.language.write.days import echoed
from recovered.language.write.sentence import given
from recovered.language.write.turn import Turn, answer

_RECENT_DAYS = 62


def _counts_from_today(query: Query, period: Window | None, turn: Turn) -> bool:
    if period:
        return 0 <= (turn.evidence.today - period.end).days <= _RECENT_DAYS
    return getattr(query, "current", False)


def _answer(query: Query, fact: Fact[Any], turn: Turn) -> None:
    if period := fact.period:
        turn.remember(period=period, **({"day": period.start} if period.days == 1 else {}))
    for topic in (node for node in query.walk() if isinstance(node, About)):
        turn.remember(topic=topic.phrases[0])
    if isinstance(fact.found, Unanswered):
        unanswered.unanswered(query, fact, turn)
    elif turn.question.asks_basis:
        basis.basis(query, fact, turn)
    elif layout := LAYOUTS.get(turn.question.act or ""):
        layout(query, fact, turn)
    else:
        answer(query, fact, turn)
    if turn.evidence.is_old and _counts_from_today(query, period, turn):
        turn.note_once("reply.counted_from", given(turn.evidence.today))


def _in_order(
    queries: Sequence[Query], facts: Sequence[Fact[Any]]
) -> list[tuple[Query, Fact[Any]]]:
    """Of several things set against the same days, one that clearly differs is told first."""
    pairs = list(zip(queries, facts, strict=True))
    sides = {query.a if isinstance(fact.found, Compared) else None for query, fact in pairs}  # type: ignore[union-attr]
    is_alike = len(sides) == 1 and None not in sides
    return sorted(pairs, key=lambda pair: is_alike and not pair[1].found.gap.is_clear)


def write_reply(turn: Turn, facts: Sequence[Fact[Any]]) -> None:
    """`facts` are those of the question's queries."""
    question = turn.question
    before = (*turn.memory.offers, turn.memory.passed_over)[0]
    is_open = before not in question.queries and question.courtesy != "no_thanks"
    turn.remember(
        offers=(), offered_as=(), awaits_date=False, passed_over=before if is_open else None
    )
    if person := next(filter(is_person, turn.touched), None):
        turn.remember(person=as_they_would_say(person))
    if question.kind != "sharing":
        sharing.acknowledge(turn)
    if not facts:
        unanswered.not_read(turn)
        return
    turn.memory = turn.memory.after(question)
    for query in question.queries:
        turn.mark_answered(query)
    answered = [fact for fact in facts if not isinstance(fact.found, Unanswered)]
    queries: list[Any] = [fact.query for fact in answered]
    if queries[1:] and all(map(gaps.event_of, queries)) and not question.asks_basis:
        gaps.across_event(queries, answered, turn)
    else:
        for query, fact in _in_order(question.queries, facts):
            _answer(query, fact, turn)
            turn.is_first = False
    quoted = (slot.text for each in turn.body for slot in each.slots if slot.field.kind == "quote")
    people = {p for text in quoted for p in turn.evidence.notebook.labels_in(text) if is_person(p)}
    if len(people) == 1 and not person:
        turn.remember(person=as_they_would_say(people.pop()))
    turn.body = list({sentence.text: sentence for sentence in turn.body}.values())
    if question.untracked:
        unanswered.not_tracked(echoed(question.untracked.name), turn)
    elif question.unread:
        turn.say("reply.left_out", part=echoed(question.unread))
