"""Weigh the rules' reading against the head's, and in doubt offer a choice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from recovered.analysis.query import Sharing
from recovered.analysis.query.days import About
from recovered.analysis.reports import is_risky, is_sour, tells_of_lapse
from recovered.language.lexicon.parts import Part
from recovered.language.question import Courtesy, Feeling, Question
from recovered.language.read import replies
from recovered.language.read.intent import FEELINGS, TOLD, by_intent, hear, likeliest_feeling
from recovered.language.read.message import Message, Reading
from recovered.language.read.signs import signs_of

_SURE = 0.55
_LIKELY, _BEYOND_A_GUESS = 0.4, 0.6
_VERY_LIKELY, PLAINLY = 0.65, 0.85
_WORTH_OFFERING = 0.08
_SITUATION_SHARE = 0.55
_ANY_ONE_FEELING = 0.3
_CLEAR_LEAD = 2.0
_FEW_PARTS = 7
# How many times likelier a reading is for the rules having come to it.
_TRUST = {"whole": 200.0, "firm": 12.0, "plain": 3.0, "loose": 1.5, "none": 1.0}
_PAINFUL = ("hard_day", "lapse", "urge")
_STRICT = ("exact", "overview")
_HEARD_BEST = ("around", "event", "stretches", "time_of_day", "triggers")
_SAID_ONCE = ("lately", "appointment", "stretches", "overview")
_DOUBTED = ("loose", "none")
_ALIKE = ({"overview", "around"}, {"overview", "lately"}, {"strengths", "notes"})
_NEAR_ENOUGH = {
    "overview": ("around", "lately", "exact"),
    "advice": ("appointment", "hard_day", "lapse", "urge"),
    "lately": ("overview",),
    "around": ("overview",),
    "exact": ("triggers", "ranking", "time_of_day", "event", "notes", "around", "overview"),
}
_COURTESIES: dict[str, Courtesy] = {
    "greeting": "greeting",
    "thanks": "thanks",
    "news-goodbye": "goodbye",
    "news-noted": "noted",
    "about-app": "about_app",
    "about-normal": "beyond_a_diary",
}


def _weighed(heard: Mapping[str, float], ruled: Reading) -> defaultdict[str, float]:
    """The head's odds of each intent, with the rules as a second witness."""
    odds = by_intent(heard)
    if ruled.question.queries and ruled.intent not in (*FEELINGS, "exact"):
        odds[ruled.intent] += odds.pop("exact", 0) if ruled.trust != "none" else 0
    odds[ruled.intent] *= _TRUST[ruled.trust]
    if ruled.intent == "overview" and ruled.trust == "plain":  # The rules hardly tell these apart.
        odds["around"] *= _TRUST[ruled.trust]
    total = sum(odds.values())
    return defaultdict(float, {intent: each / total for intent, each in odds.items()})


def _are_alike(a: Question, b: Question) -> bool:
    """Whether choosing between them would hardly change the answer."""
    return a.kind == b.kind or {a.kind, b.kind} in _ALIKE


def _has_no_grounds_for_pity(message: Message) -> bool:
    """The head is unsure, and no word of it hurts. It may as well be a brave step."""
    hurts = signs_of(message.parts).says("emotion/hard_time/level.bad&~NOT") or is_sour(
        message.text
    )
    is_unsure = sum(message.shares[each] for each in _PAINFUL) < _SURE or _is_vague(message)
    return is_unsure and not hurts


def _has_eaten_after_all(message: Message) -> bool:
    """The head hears a meal and a count of days, and misses that nothing was left out."""
    is_clouded = is_risky(message.text) or is_sour(message.text) or tells_of_lapse(message.text)
    return not is_clouded and signs_of(message.parts).says("all_eaten !did_lapse")


def _as_told(message: Message, odds: Mapping[str, float]) -> Question:
    feeling = likeliest_feeling(odds)
    if not feeling and odds["win"] < odds["hard_day"] and signs_of(message.parts).says("emotion"):
        feeling = "hard_day"  # They have said how it feels, and are not asked.
    situation = message.details.get(feeling or "news")
    heard = sum(each for label, each in message.heard.items() if label.startswith(TOLD))
    if feeling:  # Words that fit one situation closely would jar in another.
        heard = by_intent(message.heard)[feeling]
    is_far_fetched = feeling and message.shares[feeling] < _WORTH_OFFERING
    if situation and (message.heard[situation] < _SITUATION_SHARE * heard or is_far_fetched):
        situation = None
    if situation in _COURTESIES:
        return Question(courtesy=_COURTESIES[situation])
    if feeling in ("lapse", None) and _has_eaten_after_all(message):
        feeling, situation = "win", "win-meal"
    if feeling == "hard_day" and not situation and _has_no_grounds_for_pity(message):
        feeling = None
    return Question(queries=(Sharing(feeling or "news"),), situation=situation)


def _meaning(intent: str, message: Message, ruled: Reading) -> Question:
    """What the message comes to, if this is its intent. Empty if it cannot be filled."""
    label = message.details.get(intent, intent)
    is_ruled = intent == ruled.intent
    if is_ruled and (ruled.question.kind or (ruled.question.unread and intent in _STRICT)):
        return ruled.question
    if label in _COURTESIES:
        return Question(courtesy=_COURTESIES[label])
    if intent == "reply":
        return Question() if message.people else replies.heard(label, message.parts, message.memory)
    question = message.heard_as(intent)
    if message.shares[intent] <= PLAINLY and message.finds_nothing(question):
        question = Question()
    if message.shares[intent] > PLAINLY and not question.kind:
        question = message.plainly_as(intent)
    return ruled.question if is_ruled and not question.kind else question


def _is_vague(message: Message) -> bool:
    """Any words are a little like each of forty feelings, which adds up."""
    return max(message.heard.values()) < _ANY_ONE_FEELING * sum(message.heard.values())


def _is_noise(message: Message) -> bool:
    return _is_vague(message) and not signs_of(message.parts).says("of_oneself/level/metric")


def _only_repeats(question: Question, message: Message) -> bool:
    """Nobody asks in new words for what they have just been told."""
    is_same = bool(question.queries) and question == message.memory.asked
    return is_same and question.kind in _SAID_ONCE and question != message.ruled.question


def _against_the_rules(message: Message) -> Question | None:
    """Rules that fit only part of a message are no match for a head that is all but sure."""
    ruled = message.ruled
    is_partial = message.clauses.told or signs_of(message.parts).says("unknown")
    # A short message may lean on the last turn, which the head cannot hear.
    may_lean = message.memory.asked.kind and len(message.parts) <= _FEW_PARTS
    is_partial = is_partial and not (may_lean or signs_of(message.parts).says("ask.date&DATE/THE"))
    if not is_partial or ruled.trust in _DOUBTED or ruled.intent == "advice":
        return None
    if message.shares["off_topic"] > _VERY_LIKELY and signs_of(message.parts).says("!self"):
        return Question()
    has_cause = any(isinstance(node, About) for node in ruled.question.nodes)
    for intent in _HEARD_BEST:
        is_same = intent == ruled.intent or (intent == "triggers" and has_cause)
        if not is_same and message.shares[intent] > _VERY_LIKELY:
            question = message.heard_as(intent)
            is_sound = question.queries and not (question.unread or message.finds_nothing(question))
            return question if is_sound else None
    return None


def settled(message: Message) -> Question:
    if not message.heard or message.ruled.intent == "follow_up":
        return message.ruled.question
    overheard = _against_the_rules(message)
    return _on_balance(message) if overheard is None else overheard


def _is_a_guess(message: Message, intent: str) -> bool:
    """The head is torn, and the rules have not read the whole message either."""
    ruled = message.ruled
    is_read = ruled.intent == intent and ruled.trust not in _DOUBTED
    is_whole = intent != "advice" and signs_of(message.clauses.asked).says("!unknown")
    if intent == "reply" or (is_read and (is_whole or ruled.trust == "whole")):
        return False
    agreeing = sum(message.shares[each] for each in (intent, *_NEAR_ENOUGH.get(intent, ())))
    return agreeing < (_LIKELY if is_read else _BEYOND_A_GUESS)


def _asked_back(
    first: Question, others: Iterator[Question], told: Question, next_odds: float
) -> Question:
    offered = (first, next(others)) if next_odds >= _WORTH_OFFERING else (first,)
    choices = (q for each in offered if each is not told for q in each.queries[:1])
    return Question(choices=tuple(dict.fromkeys(choices)))


def _in_doubt(message: Message, offered: Question, first: Question) -> Question:
    """With no rival reading, asking would only stall."""
    if message.ruled.question.untracked and message.ruled.trust != "none":
        return message.ruled.question
    is_off_topic = message.shares["off_topic"] > _WORTH_OFFERING
    return offered if offered.choices[1:] or is_off_topic else first


def _on_balance(message: Message) -> Question:
    ruled = message.ruled
    odds = _weighed(message.heard, ruled)
    told = _as_told(message, odds)
    odds["sharing"] = sum(odds.pop(each, 0) for each in TOLD)
    likely = sorted(odds, key=odds.__getitem__, reverse=True)
    readings = (told if each == "sharing" else _meaning(each, message, ruled) for each in likely)
    first = next(readings)
    if _only_repeats(first, message) and odds[likely[1]] >= _WORTH_OFFERING:
        other = next(readings)
        return other if other.queries else first
    is_sure = odds[likely[0]] >= min(_SURE, _CLEAR_LEAD * odds[likely[1]])
    is_likely = odds[likely[0]] >= _LIKELY
    if first is told and _is_noise(message):
        return Question()
    if first.queries and first is not told and _is_a_guess(message, likely[0]):
        return _in_doubt(message, _asked_back(first, readings, told, odds[likely[1]]), first)
    if likely[0] == "off_topic" or (first != Question() and (is_sure or first is told)):
        return first
    if first == ruled.question and first.kind and (ruled.trust != "none" or is_likely):
        return first
    # Someone who asked nothing is listened to, and not asked what they meant.
    if message.only_tells and odds["sharing"] >= _WORTH_OFFERING:
        return first if first.queries and is_likely else told
    if first == Question():  # What was heard could not be filled.
        if not ruled.question.kind and odds["sharing"] >= _LIKELY / 2:
            return told
        is_unlikely = ruled.trust in _DOUBTED or odds.get(ruled.intent, 1) < _WORTH_OFFERING
        in_doubt = ruled.question.queries and is_unlikely
        return Question(choices=ruled.question.queries[:1]) if in_doubt else ruled.question
    if not first.queries or _are_alike(first, second := next(readings)):
        return first
    if second == ruled.question and second.queries and ruled.trust not in _DOUBTED:
        return second
    is_told = second is told and message.clauses.is_request
    if is_told or (not second.queries and likely[1] not in ("off_topic", "reply")):  # No rival.
        return first
    return _asked_back(first, iter([second]), told, odds[likely[1]])


def feeling_in(told: Sequence[Part]) -> Feeling | None:
    """What is told beside a question."""
    if signs_of(told).says("not_felt_now"):
        return None
    ruled: Any = signs_of(told).first("feelings")
    heard = hear(" ".join(dict.fromkeys(part.written for part in told))) if told else {}
    if not heard:
        return ruled or None
    if ruled:
        odds = _weighed(heard, Reading(Question(), ruled, "plain"))
        return likeliest_feeling(odds) if sum(map(odds.__getitem__, FEELINGS)) >= _SURE else None
    found = next((feeling for feeling in FEELINGS if by_intent(heard)[feeling] >= PLAINLY), None)
    return None if found == "win" and not signs_of(told).says("sounds_glad") else found


def is_off_topic(message: Message) -> bool:
    return message.shares["off_topic"] > _LIKELY


def is_heard_plainly(message: Message) -> bool:
    return any(message.shares[intent] > PLAINLY for intent in _HEARD_BEST)
