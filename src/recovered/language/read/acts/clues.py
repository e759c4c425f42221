"""Where in a message something stands, which says whether it is asked about or only mentioned."""

from collections.abc import Iterator, Sequence

from recovered.language.lexicon.parts import Part
from recovered.language.read.signs import signs_of

_STOPS = ".?!"
_OPEN_ROLES = ("metric", "window", "number", "unknown")


def _word(parts: Sequence[Part], at: int) -> str:
    if not 0 <= at < len(parts):
        return "edge"
    return parts[at].role if parts[at].role in _OPEN_ROLES else parts[at].text


def sentences_of(parts: Sequence[Part]) -> list[range]:
    ends = [at + 1 for at, part in enumerate(parts) if part.role == "break" and part.text in _STOPS]
    spans = map(range, [0, *ends], [*ends, len(parts)])
    return [span for span in spans if any(parts[at].role != "break" for at in span)]


def last_sentence(parts: Sequence[Part]) -> list[Part]:
    return [parts[at] for span in sentences_of(parts)[-1:] for at in span]


def place(parts: Sequence[Part], start: int, end: int) -> Iterator[str]:
    """Clues from the sentence that holds these parts, and from the words on either side."""
    spans = sentences_of(parts)
    own = next((span for span in spans if start in span), range(len(parts)))
    signs = signs_of(parts[own.start : own.stop])
    asks = signs.says("asks/?/starts_question")
    yield "said"
    yield f"said.{'last' if spans[-1:] == [own] else 'earlier'}.{'asked' if asks else 'told'}"
    if any(at + own.start > start for at in signs.find("*starts_question")):
        yield "said.before_the_question"
    yield f"after.{_word(parts, start - 1)}"
    yield f"soon_after.{_word(parts, start - 2)}"
    yield f"before.{_word(parts, end)}"
