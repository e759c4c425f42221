"""Background reading from the chosen provider, or from the built-in base when that fails."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from recovered.contract.steps import KnowledgeSource
from recovered.language.knowledge.base import Entry
from recovered.language.knowledge.providers import (
    MAX_RESULTS,
    PROVIDERS,
    KnowledgeSettings,
    NotConfiguredError,
    Passage,
)
from recovered.language.knowledge.search_words import topic_words, words_for
from recovered.language.knowledge.vetting import vetted

CACHED_QUERIES = 256
CACHE_SECONDS = 6 * 60 * 60
BUILT_IN_CONTEXT = "General information from the built-in knowledge base."


@dataclass(frozen=True)
class Knowledge:
    """`documents` credits each line of `knowledge`, in order. `source` is the one really used."""

    knowledge: tuple[str, ...]
    documents: tuple[str, ...]
    context: tuple[str, ...]
    source: KnowledgeSource = "local"
    warning: str | None = None


def look_up(
    query: str | None, entries: Sequence[Entry], settings: KnowledgeSettings | None = None
) -> Knowledge:
    """Search for the topic words in `query`, or if it has none for the entries' own topics.

    With no entries there is nothing to advise on, and nothing is sent.
    """
    settings = settings or KnowledgeSettings.load()
    if settings.knowledge == "local" or not entries:
        return _built_in(entries)
    name, _ = PROVIDERS[settings.knowledge]
    words = " ".join(topic_words(query or "") or words_for(entries))
    try:
        passages = _search(words, settings, int(time.monotonic() // CACHE_SECONDS))
    # Given a malformed reply the SDKs raise built-in errors of many kinds, besides their own.
    except Exception as error:
        return _built_in(entries, f"{name} {_failure(error)}")
    if not passages:
        return _built_in(entries, f"{name} found nothing suitable from a trusted source")
    return Knowledge(
        tuple(passage.text for passage in passages),
        tuple(f"{found.title}: {found.url}" if found.url else found.title for found in passages),
        (f"General information from {name}, searched for: {words}.",),
        settings.knowledge,
    )


@lru_cache(maxsize=CACHED_QUERIES)
def _search(words: str, settings: KnowledgeSettings, _period: int) -> tuple[Passage, ...]:
    """A failure is not cached, and a result only until `_period` moves on."""
    _, search = PROVIDERS[settings.knowledge]
    kept = (vetted(passage, settings.knowledge_domains) for passage in search(words, settings))
    return tuple(dict.fromkeys(filter(None, kept)))[:MAX_RESULTS]


def _failure(error: Exception) -> str:
    """Never the error's own text, which may repeat a key or whatever the server sent."""
    if isinstance(error, NotConfiguredError):
        return f"needs {error} to be set"
    status = getattr(error, "status_code", None) or 0
    if status in (401, 403):
        return f"refused the key (HTTP {status})"
    if status == 429:
        return "is limiting requests (HTTP 429)"
    if status >= 400:
        return f"failed (HTTP {status})"
    return f"gave no usable reply ({type(error).__name__})"


def _built_in(entries: Sequence[Entry], reason: str | None = None) -> Knowledge:
    return Knowledge(
        tuple(entry.fact for entry in entries),
        tuple(f"{entry.page}, {entry.source}" for entry in entries),
        (BUILT_IN_CONTEXT,) if entries else (),
        warning=reason and f"{reason}, so the built-in knowledge base was used.",
    )
