"""Read a message: its separate questions, each with what is told beside it."""

import re
from dataclasses import replace
from datetime import date

from recovered.analysis import Evidence
from recovered.analysis.query import Lately, Sharing, Stretches
from recovered.diary import Diary
from recovered.language.lexicon.parts import read_parts
from recovered.language.question import Memory, Question
from recovered.language.read import follow_ups, kinds, replies
from recovered.language.read.acts.arbiter import on_second_thoughts
from recovered.language.read.dropped import as_the_event_asked_for, with_its_topic
from recovered.language.read.focus import last_question, separate_questions, without_reaction
from recovered.language.read.message import Message, as_written
from recovered.language.read.recalling import from_the_notes
from recovered.language.read.rephrase import with_person_named
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import shaded
from recovered.language.read.weighing import (
    PLAINLY,
    feeling_in,
    is_heard_plainly,
    is_off_topic,
    settled,
)

LONGEST_QUESTION = 2000
_EASED = re.compile(r"\b(it|that) (eased|lifted)\b", re.IGNORECASE)


def _listened_to(message: Message) -> Question:
    """Mid-conversation, what is only told is at least listened to."""
    is_news = message.only_tells and message.memory.asked.kind
    return Question(queries=(Sharing("news"),)) if is_news else Question()


def _takes_the_offer(question: Question, message: Message) -> bool:
    signs, offers = signs_of(message.parts), message.memory.offers
    meant = (*question.queries[:1], *question.choices[: 1 + signs.says("says_yes_first")])
    is_likely = signs.says("says_yes_first") or question.choices
    if offers and is_likely and any(q.kind == offers[0].kind for q in meant):
        return True
    if offers and offers[0].kind == "advice" and signs.says("takes_the_ideas"):
        return question.shared in (None, "hard_day")
    if offers and question == Question() and message.shares[offers[0].kind] > PLAINLY:
        return True  # "OK, look at the days before."
    is_idle = question.kind in (None, "sharing") or signs.says("only_agrees !IDEA/IDEAS")
    likeliest = max(message.heard, key=message.heard.__getitem__, default=None)
    agrees = signs.says("takes_the_offer") or (likeliest == "reply-yes" and signs.says("!? !NO"))
    return bool(agrees and offers) and is_idle and question.shared in (None, "hard_day")


def _was_of_an_urge(message: Message) -> bool:
    asked = message.memory.asked
    was_told = asked.shared == "urge" or asked.situation in ("win-urge", "hard_day-held_on")
    return was_told and not signs_of(message.parts).says("patch/recovering&~WORKED&~HELPED/RELAPSE")


def _without_its_remark(question: Question, message: Message) -> Question:
    """What comes before the last question may be only a remark, and have spoilt the reading."""
    if not (last := last_question(message.parts)):
        return question
    is_lost = not (question.kind or question.courtesy)
    is_after_a_remark = message.ruled.question.unread and not is_heard_plainly(message)
    if message.asks_of_no_days(question):
        question, is_after_a_remark = Question(), True
    if not (is_lost or is_after_a_remark or signs_of(message.parts).says("objects")):
        return question
    alone = replace(message, parts=last)
    stands = alone.ruled.question.queries and not signs_of(last).says("lacks_subject leans")
    meant = settled(alone) if is_lost or stands else Question()
    is_of_new_dates = meant.asks_basis and signs_of(message.parts).says("window")
    return meant if meant.queries and meant.kind != "sharing" and not is_of_new_dates else question


def _one(message: Message) -> Question:
    if message.memory.awaits_date and (named := as_the_event_asked_for(message)):
        return named
    question = settled(message)
    if question == Question() and is_off_topic(message):
        return from_the_notes(question, message) or _listened_to(message)
    if question.choices and message.ruled.trust == "whole" and message.ruled.question.queries:
        question = message.ruled.question
    question = _without_its_remark(question, message)
    if question == Question() and (listened := _listened_to(message)).queries:
        return listened
    if _takes_the_offer(question, message):
        return Question(queries=message.memory.offers[:1])
    if question.choices == (Lately(),):  # There is little to lose by saying how things are.
        question = Question(queries=question.choices)
    is_asked = message.clauses.is_request or bool(question.choices)
    if question.kind == "sharing":  # Whoever is putting us right is not confiding.
        is_a_correction = signs_of(message.parts).says("puts_us_right")
        return Question(courtesy="misread") if is_a_correction else question
    if not is_asked:  # It is answered as a question, but was told.
        feeling = message.ruled.question.shared if question.queries else None
        return question.model_copy(update={"feeling": feeling})
    question = from_the_notes(question, message) or with_its_topic(question, message) or question
    feeling = feeling_in(message.clauses.told)
    first = next(iter(question.queries), None)
    is_of_urges = feeling == "urge" or _was_of_an_urge(message)
    if is_of_urges and isinstance(first, Stretches) and first.ask == "ending" and not first.among:
        question = message.heard_as("helped")  # In an urge, "what got me through?" is of urges.
    return question.model_copy(update={"feeling": feeling})


def message_of(text: str, evidence: Evidence, memory: Memory) -> Message:
    text = with_person_named(without_reaction(text), evidence.notebook, memory)
    eased = memory.stretch if _EASED.search(text) else None
    parts = read_parts(text, evidence.diary, evidence.today, eased or follow_ups.anchor_of(memory))
    return Message(text, parts, evidence, memory)


def by_the_rules(message: Message) -> Question:
    return shaded(_read(message), message.text, message.memory)


def read_question(text: str, diary: Diary, today: date, memory: Memory | None = None) -> Question:
    """Never fails: what cannot be read gives a question with no queries."""
    if len(text) > LONGEST_QUESTION:
        return Question()
    message = message_of(text, Evidence(diary, today), memory or Memory())
    return on_second_thoughts(by_the_rules(message), message)


def _read(message: Message) -> Question:
    text, span = message.text, message.diary.span
    if replied := replies.reply(
        message.parts, message.memory, span.start if span else message.today
    ):
        return replied
    pieces = separate_questions(message.parts)
    questions = [_one(replace(message, parts=piece) if pieces[1:] else message) for piece in pieces]
    first = next((each for each in questions if each.queries), None)
    if first is None or not questions[1:]:
        return questions[0]
    queries = [*dict.fromkeys(query for each in questions for query in each.queries[:1])]
    kept = queries[: kinds.MOST_QUERIES]
    left_out = (
        each.unread or as_written(piece, text) * (not set(each.queries[:1]).intersection(kept))
        for each, piece in zip(questions, pieces, strict=True)
    )
    changes = {"queries": tuple(kept), "unread": next(filter(None, left_out), None)}
    return first.model_copy(update=changes)
