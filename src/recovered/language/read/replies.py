"""Short turns that ask nothing new: a greeting, "yes please", "why?", "no, it was 4 April"."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from typing import Any

from recovered.analysis.query import Advice, Describe, Factors, Sharing, Strengths
from recovered.analysis.query.base import Node
from recovered.analysis.query.days import Between, Occasion
from recovered.language.lexicon.parts import QUIET_ROLES, Part
from recovered.language.question import Memory, Question
from recovered.language.read import follow_ups
from recovered.language.read.signs import Signs, signs_of

_HEARD = {
    "reply-yes": "accepts",
    "reply-no": "declines",
    "reply-why": "basis",
    "reply-more": "more",
    "reply-wrong": "wrong",
}


def with_occasion(node: Any, **changes: Any) -> Any:
    """The same queries, with their event on another day or by another name."""
    if isinstance(node, Occasion):
        return replace(node, **changes)
    if isinstance(node, tuple):
        return tuple(with_occasion(each, **changes) for each in node)
    if not isinstance(node, Node):
        return node
    held = {each.name: getattr(node, each.name) for each in fields(node)}
    return replace(node, **{name: with_occasion(part, **changes) for name, part in held.items()})


def _dated(asked: Question, day: date) -> Question:
    return asked.model_copy(update={"queries": with_occasion(asked.queries, day=day)})


def _says_no_more(parts: Sequence[Part], signs: Signs, events: Sequence[Occasion]) -> bool:
    """A story that only has a date in it is no correction."""
    named = {word for event in events for word in event.words.split()}
    others = [
        at for at in signs.find("*unknown&~beginning&~occasion") if parts[at].text not in named
    ]
    return len(others) <= 2 * signs.says("corrects")


def _asked_again(asked: Question, signs: Signs) -> Question | None:
    """ "What else?"; "no, ever"."""
    last = next(iter(asked.queries), None)
    if isinstance(last, Factors) and signs.says("what_else"):
        return Question(queries=(last,), asks_for_more=True)
    if last and asked.kind != "sharing" and signs.says("means_ever"):
        return Question(queries=(follow_ups.of_the_whole_diary(last),))
    return None


def reply(parts: Sequence[Part], memory: Memory, first_day: date) -> Question | None:
    asked, offers, signs = memory.asked, memory.offers, signs_of(parts)
    events = [node for node in asked.nodes if type(node) is Occasion]
    was_asked_for = memory.awaits_date and signs.says("window&~denied_date !two_windows !?")
    corrects = signs.says("gives_date") and _says_no_more(parts, signs, events)
    if events and (was_asked_for or corrects):
        when = parts[signs.find("*window&~denied_date")[-1]].when
        if when and (when.window.days == 1 or signs.says("!follow_up_opener")):
            return _dated(asked, when.window.start)
    if events and memory.awaits_date and signs.says("from_the_start"):
        return _dated(asked, first_day)
    if events and events[0].day and (days := signs.find("*corrected_day")):  # "No, the 10th."
        with suppress(ValueError):
            day = events[0].day.replace(day=int(parts[days[0]].number or 0))
            return _dated(asked, day)
    if asked.kind == "around" and memory.period and (days := signs.find("*corrected_day")):
        with suppress(ValueError):
            day = memory.period.end.replace(day=int(parts[days[0]].number or 0))
            return Question(queries=(Describe(Between(day, day)),))
    if again := _asked_again(asked, signs):
        return again
    named = (part for part in parts if part.role not in (*QUIET_ROLES, "break"))
    words = {part.text.removeprefix("the ") for part in named}
    fitting = zip(offers, memory.offered_as, strict=False)
    chosen = [offer for offer, said in fitting if all(word in said.lower() for word in words)]
    if words and len(chosen) == 1:  # One of the two choices, said back.
        return Question(queries=(chosen[0],))
    return meant(signs.first("replies"), signs, memory)


def heard(label: str, parts: Sequence[Part], memory: Memory) -> Question:
    """A reply in words that the rules do not list. One that names something is no mere reply."""
    signs = signs_of(parts)
    is_a_complaint = label == "reply-wrong" and not signs.says("clarifies window")
    sort = None if signs.says("names_something") and not is_a_complaint else _HEARD.get(label)
    return meant(sort, signs, memory) or Question()


def meant(sort: str | None, signs: Signs, memory: Memory) -> Question | None:
    return _to_our_question(sort, signs, memory) or _by_itself(sort, signs, memory.asked)


def _to_our_question(sort: str | None, signs: Signs, memory: Memory) -> Question | None:
    offers, last = memory.offers, next(iter(memory.asked.queries), None)
    # An urge is met with something of their own, and asked whether that is within reach.
    within_reach = last == Sharing("urge") and not offers
    match sort:
        case "accepts" if within_reach:
            return Question(queries=(Sharing("news"),), situation="news-will_try")
        case "accepts" | "more" if signs.says("IDEA/IDEAS"):
            return Question(queries=(next((q for q in offers if q.kind == "advice"), Advice()),))
        case "declines" | "more" if within_reach and not signs.says("thanking"):
            return Question(queries=(Advice(),))
        case "more" if isinstance(last, Strengths | Advice) or getattr(last, "which", "") in (
            "helped",
            "urges",
        ):
            return Question(queries=memory.asked.queries[:1])
        case "second" if offers[1:]:
            return Question(queries=offers[1:2])
        case "both" if offers:
            return Question(queries=offers)
        case "first" | "accepts" | "more" if offers:
            return Question(queries=offers[:1])
        case "accepts" if memory.passed_over and not signs.says("OKAY/ALRIGHT/K !YES/YEAH"):
            return Question(queries=(memory.passed_over,))
    return None


def _by_itself(sort: str | None, signs: Signs, asked: Question) -> Question | None:
    match sort:
        case "basis" | "more" if asked.queries and asked.kind != "sharing":
            return Question(queries=asked.queries, asks_basis=True)
        case "declines":
            return Question(courtesy="no_thanks")
        case "wrong":
            return Question(courtesy="misread")
        case "thanks":
            return Question(courtesy="thanks")
        case "accepts" | "more" if asked.queries:
            return Question(courtesy="noted" if signs.says("OKAY/ALRIGHT/K") else "go_on")
        case "accepts" | "greeting":
            return Question(courtesy="greeting")
    return None
