"""Fixed phrases that have a role: "on average", "in a row", "at least"."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from recovered.analysis.evidence.notes import stems
from recovered.language.lexicon.numbers import units
from recovered.language.lexicon.token import Span, Token
from recovered.language.lexicon.words import Phrase, load, phrases, word_set

T = TypeVar("T")
_LONGEST_PHRASE = 8
_OF_MANY_DAYS = (
    *("statistic", "habit", "versus", "count", "extreme", "degree"),
    *("trend", "link", "in_a_row", "common", "overview"),
)


def roles_in(file: str) -> list[tuple[Phrase, tuple[str, str]]]:
    """Each phrase of a file that lists them by role and value."""
    return [
        (phrase, (role, value))
        for role, values in load(file).items()
        for value, listing in values.items()
        for phrase in phrases(listing)
    ]


@cache
def cues() -> dict[Phrase, tuple[str, str]]:
    """The role and value of each phrase. Of two listings of one phrase, the first holds."""
    listed = roles_in("cues")
    listed += [((word,), ("unit", word)) for word in units()]
    listed += [((word,), ("grammar", word)) for word in word_set("grammar")]
    return dict(reversed(listed))


@cache
def cue_words() -> frozenset[str]:
    """The words that have a role when they stand alone."""
    return frozenset(phrase[0] for phrase in cues() if len(phrase) == 1)


@cache
def filler_stems() -> frozenset[str]:
    """Any form of a harmless word is harmless."""
    words = (
        phrase[0] for phrase, cue in cues().items() if cue == ("filler", "word") and not phrase[1:]
    )
    return frozenset(stem for word in words for stem in stems(word))


def spans_days(tokens: Sequence[Token]) -> bool:
    """Whether the text speaks of something that takes more than one day, such as an average."""
    return any(span.value[0] in _OF_MANY_DAYS for span in find_phrases(tokens, cues()))


def find_phrases(tokens: Sequence[Token], table: Mapping[Phrase, T]) -> Iterator[Span[T]]:
    """Every match, overlapping or not."""
    words = tuple(token.text for token in tokens)
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            if words[start:end] in table:
                yield Span(start, end, table[words[start:end]])
