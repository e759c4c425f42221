"""A question about something that happened, which only the notes can answer."""

from collections.abc import Sequence

from recovered.analysis.query import Notes, Query, When, evaluate
from recovered.analysis.query.days import About, Last, both
from recovered.diary import Window
from recovered.language.lexicon.parts import Part
from recovered.language.question import Question
from recovered.language.read.focus import last_question
from recovered.language.read.message import Message, as_written
from recovered.language.read.signs import signs_of

_SHORT = 3


def _dates(parts: Sequence[Part]) -> Window | None:
    return next((part.when.window for part in parts if part.when), None)


def _of_sessions(message: Message) -> Query | None:
    """ "What did I cover with Ruth last time?"."""
    signs = signs_of(message.clauses.asked)
    if not (message.carers or signs.says("SESSION/SESSIONS/THERAPY")):
        return None
    sessions = both(About(message.topics.care), _dates(message.clauses.asked))
    if set(message.carers) & set(message.topics.care) and signs.says("ask.date order.last contact"):
        return When(Last(sessions))
    if not signs.says("asks_what_was_covered"):
        return None
    return Notes(sessions, "last" if signs.says("order.last !FEW/COUPLE/SESSIONS") else "all")


def _misses_the_point(question: Question, message: Message) -> bool:
    if question.kind in ("stretches", "appointment"):
        return signs_of(message.parts).says("how_long_on/what_was_made")
    is_unread = not (question.queries or question.courtesy)
    return is_unread or (question.queries == (Notes(),) and bool(message.people))


def from_the_notes(question: Question, message: Message) -> Question | None:
    """Where it has no other reading, the nearest notes are of more use than a choice."""
    if sessions := _of_sessions(message):
        return Question(queries=(sessions,))
    asked = last_question(message.parts) or message.parts
    recollects = signs_of(asked).says("recollects !points_at_a_topic")
    if not (recollects and _misses_the_point(question, message)):
        return None
    words = as_written(asked, message.text)
    alike = Notes(both(_dates(asked)), like=words)
    notes = getattr(evaluate(alike, message.evidence), "notes", ())
    named = [part.text for part in asked if part.role == "unknown" and part.text[_SHORT:]]
    shares_a_word = any(word in note.text.lower() for note in notes for word in named)
    is_there = shares_a_word or (notes and message.topics.touched_by(message.text))
    return Question(queries=(alike,)) if is_there else None
