"""Finding words in notes, whatever their form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from Stemmer import Stemmer

from recovered.diary import Note
from recovered.diary.packaged import read_toml

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_VOCABULARY = read_toml(__package__, "notes")
_PLAIN_FORM: dict[str, str] = {
    form: plain for plain, forms in _VOCABULARY["forms"].items() for form in forms
}
# The stemmer turns these into other words: "evening" into "even", "news" into "new".
_OWN_STEM: frozenset[str] = frozenset(_VOCABULARY["own_stem"])


T = TypeVar("T")


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    word = word.replace("’", "'").removesuffix("'s")
    word = _PLAIN_FORM.get(word, word)
    # A stemmer holds state, so threads cannot share one.
    return word if word in _OWN_STEM else str(Stemmer("english").stemWord(word))


@lru_cache(maxsize=4096)  # One analysis reads each note for topics, pastimes and warnings.
def _stems(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _WORD.findall(text.lower())))


def stems(text: str) -> list[str]:
    """Each word's stem, so that "slept", "sleeping" and "sleeps" are one word."""
    return list(_stems(text))


def _spaced(text: str) -> str:
    return f" {' '.join(stems(text))} "


def mentions(notes: Sequence[Note], phrase: str) -> list[Note]:
    """The notes that hold these words together and in order, in any of their forms."""
    wanted = _spaced(phrase)
    if not wanted.strip():
        return []
    matching = {text for text in {note.text for note in notes} if wanted in _spaced(text)}
    return [note for note in notes if note.text in matching]


class Cues(Generic[T]):
    """Phrases and what each stands for. A phrase inside a longer one does not count."""

    def __init__(self, cues: Iterable[tuple[str, T]], ignored: Iterable[str] = ()) -> None:
        self._meanings: dict[tuple[str, ...], list[T]] = {
            tuple(stems(phrase)): [] for phrase in ignored
        }
        for phrase, meaning in cues:
            self._meanings.setdefault(tuple(stems(phrase)), []).append(meaning)
        sizes = defaultdict(set)
        for words in self._meanings:
            sizes[words[0]].add(len(words))
        self._sizes = {first: sorted(found, reverse=True) for first, found in sizes.items()}

    def find(self, text: str) -> list[T]:
        """Each meaning once, in the order of the text."""
        words, found, covered = _stems(text), [], 0
        if self._sizes.keys().isdisjoint(words):
            return []
        for start, word in enumerate(words):
            for size in self._sizes.get(word, ()):
                phrase = words[start : start + size]
                if phrase in self._meanings and start + len(phrase) > covered:
                    found += self._meanings[phrase]
                    covered = start + len(phrase)
        return list(dict.fromkeys(found))
