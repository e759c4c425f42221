"""General knowledge: the built-in base, and the outside search providers."""

from recovered.language.knowledge.base import Entry, base_sentences
from recovered.language.knowledge.lookup import Knowledge, look_up
from recovered.language.knowledge.providers import KnowledgeSettings
from recovered.language.knowledge.retrieval import retrieve
from recovered.language.knowledge.search_words import allowed_words, topic_words

__all__ = [
    "Entry",
    "Knowledge",
    "KnowledgeSettings",
    "allowed_words",
    "base_sentences",
    "look_up",
    "retrieve",
    "topic_words",
]
