"""Broad signs of what a question is about."""

from recovered.questions.reading.question import Question


def about_notes(q: Question) -> bool:
    return bool(q.topic) or q.has("mention") or q.has("noun", "notes")


def about_logging(q: Question) -> bool:
    return q.has("noun", "check_ins") or q.has("log", "log")


def is_open_ended(q: Question) -> bool:
    """ "What goes with my mood?", as against a question about two things."""
    return bool(q.words & {"what", "which", "anything", "things", "factors"}) or q.has("why")


def asks_a_number(q: Question) -> bool:
    return q.has("statistic") or q.has("count", "many", "often") or q.has("streak")


def ranks(q: Question) -> bool:
    return q.has("extreme") or q.has("common")
