"""The word lists that the table reader goes by."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial

from recovered.diary.describe import plain_words
from recovered.diary.packaged import read_entry, read_toml

_WHOSE = ("person", "person_if_repeated", "own_name")


data_file = partial(read_toml, __package__)


def any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


@lru_cache(maxsize=8192)
def words_of(name: str) -> str:
    return plain_words(name) or name


@cache
def _role(role: str) -> re.Pattern[str]:
    return any_of(data_file("columns")[role])


def is_named(role: str, name: str) -> bool:
    return bool(_role(role).fullmatch(words_of(name)))


def is_screened(name: str) -> bool:
    """Whether a field may hold writing, or says whose the writing beside it is."""
    return not is_named("private", name) or any(is_named(role, name) for role in _WHOSE)


def first_named(role: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if is_named(role, name)), None)


@cache
def levels(*path: str) -> dict[str, float]:
    """A table of `words.toml`, as the level of each word."""
    table = read_entry(__package__, "words", *path)
    return {word: float(level) for level, words in table.items() for word in words.split(", ")}


def is_occasion(word: str) -> bool:
    """Whether it says when in the day a row was."""
    return word in levels("parts_of_day") or word in data_file("words")["occasions"]
