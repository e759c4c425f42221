"""The word lists in vocabulary.toml."""

import re
from functools import cache

from recovered.diary.packaged import read_toml


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(read_toml(__package__, "vocabulary")[name])


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words(name))})\b", re.IGNORECASE)
