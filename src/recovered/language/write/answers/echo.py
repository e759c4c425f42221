"""Sympathy that names what was told: the exams, the move, the friend who was rung."""

import re

from recovered.analysis.reports import clauses, is_sour
from recovered.analysis.topics import BREAKUP, is_care, is_person, is_trouble, may_weigh
from recovered.language.write.sentence import Phrase, given, phrase
from recovered.language.write.turn import Turn

_STRAINED = re.compile(
    r"\b(mess|rubbish|stress\w*|bad\w*|terribly|bombed|nightmare|hell|hard|rough|too much)\b", re.I
)
_IN_TOUCH = re.compile(r"\b(ring|rang|call|phon|text|messag|t[eo]l[ld]|talk|spoke)\w*", re.I)
_UNABLE = re.compile(r"\b(not|never|cannot|(ca|wo|do|did|have|could)n['’]?t)\b", re.I)
_MISSES = re.compile(r"\b[Ii] miss (him|her|them|[A-Z]\w+)")
_DWELT_ON = re.compile(r"\b(?:thinking about|thinking of|without|over) ([A-Z][a-z]+)")
_A_LENGTH = re.compile(r"\b(days|weeks|months|years?)\b", re.I)
_FEELS_A_FAILURE = re.compile(r"\bfail", re.I)
_NOT_ILL_ENOUGH = re.compile(r"\b(ill|sick|bad|unwell) enough", re.I)
_DISGUST = re.compile(r"\b(disgust\w+|gross|revolting|vile)\b", re.I)
_AFTER_A_SESSION = re.compile(
    r"\b(after|from|in|through|half) (\w+ ){0,2}(session|therapy)|(session|therapy) (today|was)\b",
    re.I,
)


def _named(topic: str) -> Phrase:
    return phrase("days.topic", given(topic))


def _gives_care(topic: str, turn: Turn) -> bool:
    return is_care(topic) or (is_person(topic) and turn.evidence.notebook.is_carer(topic))


def names_care(turn: Turn) -> bool:
    return any(_gives_care(each, turn) for each in turn.touched)


def _trouble(turn: Turn) -> str | None:
    """Work or a parent may be named only in passing, so its own clause must say that it hurt."""
    for clause in clauses(turn.message):
        hurts = is_sour(clause) or _STRAINED.search(clause)
        for topic in turn.evidence.notebook.labels_in(clause):
            if is_trouble(topic) or (hurts and may_weigh(topic)):
                return topic
    of_the_breakup = " ".join(note.text for note in turn.evidence.notebook.every.get(BREAKUP, ()))
    is_the_ex = any(name in of_the_breakup for name in _DWELT_ON.findall(turn.message))
    return BREAKUP if is_the_ex else None


def speaks_of_telling(turn: Turn) -> bool:
    return bool(_IN_TOUCH.search(turn.message))


def _turned_to(turn: Turn) -> str | None:
    told = (each for each in clauses(turn.message) if _IN_TOUCH.search(each))
    told = (clause for clause in told if not _UNABLE.search(clause))
    named = (each for clause in told for each in turn.evidence.notebook.labels_in(clause))
    return next(filter(is_person, named), None)


def _subject(situation: str, turn: Turn) -> str | None:
    if situation == "hard_day-ahead":
        return next((each for each in turn.touched if may_weigh(each) or each == "therapy"), None)
    if situation == "news-will_try":
        return _turned_to(turn)
    return _trouble(turn) if situation in ("hard_day", "hard_day-pressure") else None


def _is_after_a_session(turn: Turn) -> bool:
    saw_someone = re.search(r"(?i)\bsaw\b", turn.message) and names_care(turn)
    return bool(saw_someone or _AFTER_A_SESSION.search(turn.message))


def opening(feeling: str, turn: Turn) -> bool:
    """False if nothing was named that the first words could be about."""
    situation = (turn.question.situation or feeling).replace("will_tell", "will_try")
    is_drained = situation in ("hard_day", "hard_day-low", "hard_day-tired")
    if is_drained and _is_after_a_session(turn) and not _trouble(turn):
        turn.comfort("told.about.session")
    elif (topic := _subject(situation, turn)) and turn.is_new(f"named {topic}"):
        turn.say(f"told.about.{situation}", what=_named(topic))
    return bool(turn.body)


def _fears_its_length(turn: Turn) -> bool:
    return turn.earlier.kind == "stretches" and bool(_A_LENGTH.search(turn.message))


def aside(feeling: str, turn: Turn) -> None:
    """What else the message held."""
    situation = turn.question.situation
    if feeling == "lapse" and _DISGUST.search(turn.message):
        turn.comfort("told.and.disgust")
    elif feeling == "lapse" and _MISSES.search(turn.message):
        turn.comfort("told.and.missing")
    elif feeling == "lapse" and (topic := _trouble(turn)):
        turn.say("told.and.lapse", what=_named(topic))
    elif situation in ("win-urge", "win-told", "hard_day-held_on") and (who := _turned_to(turn)):
        turn.say("told.and.turned_to", what=_named(who))
    elif situation == "hard_day-shame" and _FEELS_A_FAILURE.search(turn.message):
        turn.comfort("told.and.no_failure")
    elif situation == "hard_day-ahead" and names_care(turn):
        turn.comfort("told.and.care_ahead")
    elif situation == "hard_day-stopping_care" and _NOT_ILL_ENOUGH.search(turn.message):
        turn.comfort("told.holds.hard_day-undeserving")
    elif situation == "hard_day-weary" and _fears_its_length(turn):
        turn.comfort("told.and.no_forecast")
