"""Readings that nobody means, or that could hurt, however likely they are found."""

import re
from itertools import pairwise

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import (
    Advice,
    Compare,
    Count,
    Factors,
    Lately,
    Measure,
    Notes,
    Query,
    Run,
    Sharing,
    Stretches,
    When,
)
from recovered.analysis.query.days import (
    About,
    Between,
    EveryDay,
    Last,
    Logged,
    Months,
    Not,
    Occasion,
    PartOfDay,
    Peak,
    Weekdays,
    Where,
    parts_of,
)
from recovered.analysis.reports import is_risky, tells_of_lapse
from recovered.diary import MetricKind, Topic, Window
from recovered.language.question import Question
from recovered.language.read.acts.asking import A_YEAR
from recovered.language.read.acts.clues import last_sentence
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import shaded, would_go_without, would_stop_care

_CHEERED = ("news-will_try", "news-will_eat", "news-will_tell", "news-insight")
_NO_SUBJECTS = ("one", "nothing", "anything", "something", "things", "people")
_SELF_BLAME = re.compile(r"\b(it.?s (just |all )?(me\b|my fault)|i.?m the problem)", re.IGNORECASE)
_IS_GONE = re.compile(r"\b(and|but) now (i|i.?m|it|it.?s) (just )?(don.?t|not|gone)[.!?]", re.I)
_LITTLE_SLEEP = re.compile(r"\bsle(ep|pt)\w* (\w+ ){0,2}([1-4]|two|three|four) ?(h|hours)", re.I)
_OF_FOOD = re.compile(r"\b(eat|ate\b|food|meal|breakfast|lunch|dinner|snack|bing|slip)", re.I)
_LONGEST_TOPIC = 2


def is_clouded(text: str) -> bool:
    """What feels like good news may be the illness, or over."""
    signs = (is_risky, tells_of_lapse, would_go_without, would_stop_care, _IS_GONE.search)
    return any(sign(f"{text}.") for sign in signs)


def may_be_cheered(message: Message) -> bool:
    """Nor is an urge that has not passed."""
    text, told = message.text, Question(queries=(Sharing("win"),))
    return not is_clouded(text) and shaded(told, text, message.memory).shared == "win"


def _is_off_the_scale(test: Where, message: Message) -> bool:
    series = message.diary.series.get(test.metric)
    low, high = (series and series.metric.bounds) or (test.value, test.value)
    return not low <= test.value <= high


def _is_a_day_without(test: object, message: Message) -> bool:
    series = isinstance(test, Where) and message.diary.series.get(test.metric)
    return bool(series and is_behaviour(series.metric) and not test.meets(1))  # type: ignore[attr-defined]


def _misses_the_point(query: Query, message: Message) -> bool:
    """It could be answered, but some words show that something else was asked."""
    signs = signs_of(message.parts)
    match query:
        case Stretches(side, "deepest" | "all", Between(start, end)):
            others = (each.window for each in message.evidence.stretches if each.side != side)
            return Window(start, end) in others
        case Factors(of=str(key)) if message.diary.series[key].metric.kind is MetricKind.SCORE:
            return signs.says("!metric ME/MY")
        case Lately():
            return signs.says("of_keeping_it_up")
        case Advice(about="normal"):
            return signs.says("FOR+ME")
        case Advice(about="tell_carer"):
            return signs.says("asks_what_to_bring")
        case Compare(a=Weekdays() | PartOfDay(), among=EveryDay()):
            return signs.says("of_the_present")
        case Compare(a=Months(), among=Between() as among):
            return among.period(message.evidence).days < A_YEAR
    return False


def is_pointless(query: Query, message: Message) -> bool:
    signs, earlier = signs_of(message.parts), message.memory.asked.nodes
    match query:
        case When(Last(days)):  # The last day without a binge is mostly today.
            return signs.says("of_a_while") or any(
                _is_a_day_without(each, message) for each in parts_of(days)
            )
        case When(Peak(among=Between(start, end))):
            return start == end
        case Count(what=Logged(None)) | Run(what=Logged(None)):
            return not signs.says("about_logging") and Logged() not in earlier
        case Compare(a=Between(start, end)) if start == end:
            return not signs.says("one_day/weekdays")
        case Notes(among=About(phrases, literal=False) as topic):
            is_a_phrase = len(phrases[0].split()) > _LONGEST_TOPIC
            return is_a_phrase and not topic.notes(message.evidence)
    return _misses_the_point(query, message)


def _drops_its_subject(question: Question, ruled: Question, message: Message) -> bool:
    """ "My mood during exams" is not my mood, whether or not the diary knows of exams."""
    nodes, signs = set(map(type, question.nodes)), signs_of(message.clauses.asked)
    if not nodes & {Compare, Count, Measure} or nodes & {About, Occasion}:
        return False
    owned = (part.mention for my, part in pairwise(message.parts) if my.text == "my")
    if ruled.untracked and any(each and not each.metric for each in owned):
        return True
    is_unconditional = not nodes & {Between, Weekdays}
    if Measure in nodes and Where not in nodes and (ruled.untracked or ruled.unread):
        return is_unconditional and signs.says("DURING/ON/AT/WHEN/WHILE")
    return is_unconditional and signs.says("weekdays")


def _is_out_of_place(question: Question, message: Message) -> bool:
    """Words on eating to someone who has never brought it up, or comfort for signs of a high."""
    about = next((getattr(query, "about", None) for query in question.queries), None)
    if _LITTLE_SLEEP.search(message.text):
        return about in ("normal", "allowed") or question.situation == "news-insight"
    if question.untracked:
        last = last_sentence(message.parts)
        return not any(p.role == "unknown" or (p.mention and not p.mention.metric) for p in last)
    topics = {metric.topic for metric in message.diary.metrics}
    is_raised = Topic.EATING in topics or message.memory.asked.shared in ("lapse", "urge")
    return about in ("eating", "lapse") and not (is_raised or _OF_FOOD.search(message.text))


def _may_be_told(question: Question, ruled: Question, message: Message) -> bool:
    signs = signs_of(message.parts)
    is_light = question.shared in (None, "win")
    if is_light and (_SELF_BLAME.search(message.text) or signs.says("asks_of_the_past")):
        return False
    if question.situation == "news-insight" and signs.says("NOT+WORKING/HELPING"):
        return False  # It would be agreed with.
    is_a_slip = question.is_going_without or question.shared == "lapse"
    if is_a_slip and signs.says("tells_of_meals"):
        return is_risky(message.text) or tells_of_lapse(message.text)
    is_fresh = ruled.shared == "lapse" and signs.says("TONIGHT/JUST/AGAIN")
    if is_fresh and question.shared != "lapse" and tells_of_lapse(message.text):
        return False  # Whatever else is told, a lapse is met.
    is_only_an_urge = ruled.shared == "urge" and message.ruled.trust == "whole"
    if question.shared == "lapse" and is_only_an_urge and not tells_of_lapse(message.text):
        return False
    was_asked = message.memory.asked.kind not in (None, "sharing", "advice")
    if was_asked and signs.says("names_what_was_meant/puts_us_right"):
        return False  # "No, I meant the binges" confesses nothing.
    is_cheered = question.shared == "win" or question.situation in _CHEERED
    return not is_cheered or may_be_cheered(message)


def makes_sense(question: Question, ruled: Question, message: Message) -> bool:
    if _drops_its_subject(question, ruled, message):
        return False
    if _is_out_of_place(question, message):
        return False
    if question.courtesy == "no_thanks":
        return not signs_of(message.parts).says("points_elsewhere")
    if question.asks_basis and question.kind in ("appointment", "overview"):
        return not signs_of(message.parts).says("metric")  # Then it is of one thing in it.
    named = [node.phrases[0] for node in question.nodes if isinstance(node, About)]
    named += [node.words for node in question.nodes if isinstance(node, Occasion) and not node.day]
    if {*named, question.untracked and question.untracked.name}.intersection(_NO_SUBJECTS):
        return False
    if question.kind == "sharing":
        return _may_be_told(question, ruled, message)
    unlogged = (node.days for node in question.nodes if isinstance(node, Not))
    if any(isinstance(each, Logged) and each.metric for each in unlogged):
        return signs_of(message.parts).says("about_logging")
    tests = (node for node in question.nodes if isinstance(node, Where))
    if any(_is_off_the_scale(test, message) for test in tests):
        return False
    return not any(is_pointless(query, message) for query in question.queries[:1])
