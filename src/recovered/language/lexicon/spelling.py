"""Mend typing slips, but never turn one real word into another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from recovered.language.lexicon.cues import cues
from recovered.language.lexicon.dates import MONTH_NUMBERS
from recovered.language.lexicon.names import Names
from recovered.language.lexicon.token import Token
from recovered.language.lexicon.words import word_set

if TYPE_CHECKING:
    from spellchecker import SpellChecker

_TWO_SLIPS_FROM = 7
_SHORTEST_GUESSED = 5


@cache
def _english() -> "SpellChecker":
    # Loading takes a fifth of a second, so it waits for a word that the vocabulary lacks.
    from spellchecker import SpellChecker

    return SpellChecker()


def is_english(word: str) -> bool:
    """The list is American, so British endings are tried both ways."""
    american = word.replace("our", "or").replace("ise", "ize").replace("isi", "izi")
    return word in _english() or american in _english()


@cache
def _vocabulary() -> frozenset[str]:
    in_cues = (word for phrase in cues() for word in phrase)
    return frozenset((*in_cues, *MONTH_NUMBERS, *word_set("cardinals"), *word_set("time_words")))


def _mended(word: str, names: Names) -> str:
    is_known = word in _vocabulary() or word in names.words or word in word_set("care_words")
    if is_known or len(word) < 3 or not word.isalpha():
        return word
    from rapidfuzz import distance, process

    known = _vocabulary() | names.words
    slips = 2 if len(word) >= _TWO_SLIPS_FROM else 1
    near = process.extract(
        word, known, scorer=distance.OSA.distance, score_cutoff=slips, limit=None
    )
    # A slip seldom falls on the first letter, unless two letters are swapped.
    likely = [(o, d) for o, d, _ in near if o[0] == word[0] or sorted(o) == sorted(word)]
    if len(word) < _SHORTEST_GUESSED:  # "wie" is not a slip for "wine", but "slep" is for "sleep"
        untracked = {o for o, _ in likely if (o,) in names.exact and not names.exact[o,].metrics}
        likely = [(o, d) for o, d in likely if o not in untracked or len(o) >= _SHORTEST_GUESSED]
    if not likely or is_english(word):
        return word

    def rank(match: tuple[str, float]) -> tuple[float, bool, bool, bool, int, str]:
        other, apart = match
        swapped, dropped = sorted(other) == sorted(word), len(other) > len(word)
        named = (other,) in names.exact
        return apart, not swapped, not dropped, not named, -_english()[other], other

    return min(likely, key=rank)[0]


def mend(tokens: Sequence[Token], names: Names) -> list[Token]:
    return [
        token if (text := _mended(token.text, names)) == token.text else replace(token, text=text)
        for token in tokens
    ]
