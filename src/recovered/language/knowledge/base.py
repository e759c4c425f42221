"""The built-in entries and their topics, read from the data files beside this one."""

from dataclasses import dataclass
from functools import cache, partial

from recovered.diary.packaged import read_toml
from recovered.diary.phrases import sentences


@dataclass(frozen=True)
class Entry:
    """A general fact and, where one fits, a small thing to try. Neither is about the person."""

    id: str
    topic: str
    fact: str
    page: str
    publisher: str
    url: str
    title: str = ""
    suggestion: str = ""
    cues: tuple[str, ...] = ()
    specialised: bool = False
    """Offered only when the question holds one of its cues."""

    @property
    def source(self) -> str:
        return f"{self.publisher}: {self.url}"

    @property
    def icon(self) -> str:
        return str(data_file("topics")["topic"][self.topic]["icon"])


data_file = partial(read_toml, __package__)


@cache
def all_entries() -> tuple[Entry, ...]:
    rows = data_file("entries")["entry"]
    return tuple(Entry(**{**row, "cues": tuple(row.get("cues", ()))}) for row in rows)


@cache
def base_sentences() -> frozenset[str]:
    """Every sentence and title in the base."""
    return frozenset(
        sentence
        for entry in all_entries()
        for text in (entry.fact, entry.title, entry.suggestion)
        for sentence in sentences(text)
    )
