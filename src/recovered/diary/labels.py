"""Whether a name reads as English after "your", or must be quoted as the column's own."""

import re
from collections.abc import Sequence
from functools import cache

from recovered.diary.packaged import read_toml

_CODE = re.compile(r"[a-z]{1,4}\d+|[b-df-hj-np-tv-xz]{4,}")


@cache
def _words() -> dict[str, tuple[str, ...]]:
    lists = read_toml(__package__, "labels")
    return {name: tuple(text.split()) for name, text in lists.items()}


def _looks_like_noun(word: str) -> bool:
    plural = word.endswith("s") and not word.endswith(("us", "as", "is"))
    return plural or word.endswith(_words()["noun_endings"])


def _is_abbreviation(word: str) -> bool:
    short = len(word) <= 3 and word.isascii() and word.isalpha()
    return (short and word not in _words()["short_words"]) or bool(_CODE.fullmatch(word))


def is_code(words: Sequence[str]) -> bool:
    """Whether these words, in lower case, leave a stranger none the wiser: "if", "16 8", "b p"."""
    return all(_is_abbreviation(word) or not any(map(str.isalpha, word)) for word in words)


def is_noun_phrase(words: Sequence[str], *, typed: bool) -> bool:
    """`words` are in lower case, without known acronyms.

    A name `typed` with spaces is taken as English unless it shows otherwise; one joined up as a
    variable's (`mood_suspic`) has to end in a noun.
    """
    if not words:
        return True
    last, lists = words[-1], _words()
    if any(_is_abbreviation(word) or word in lists["question_words"] for word in words):
        return False
    if last in lists["nouns"]:
        return True
    if last in lists["adjectives"] or last.endswith(lists["adjective_endings"]):
        return False
    return typed or len(words) == 1 or _looks_like_noun(last)
