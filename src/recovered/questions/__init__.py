"""A question becomes a typed query, and code computes it."""

from recovered.questions.computing.answer import answer_query
from recovered.questions.query import Condition, Query, Selection
from recovered.questions.reading.reader import read_question
from recovered.questions.result import QueryResult
from recovered.questions.suggestions import suggest_questions

__all__ = [
    "Condition",
    "Query",
    "QueryResult",
    "Selection",
    "answer_query",
    "read_question",
    "suggest_questions",
]
