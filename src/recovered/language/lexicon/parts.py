"""Divide a text into parts, each claimed by one reader. What none claims is `unknown`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from recovered.diary import Diary, Window
from recovered.language.lexicon.cues import cues, filler_stems, find_phrases
from recovered.language.lexicon.mentions import find_mentions, idle_verbs
from recovered.language.lexicon.names import Mention, names_of, stem
from recovered.language.lexicon.numbers import join_numbers
from recovered.language.lexicon.periods import Clock
from recovered.language.lexicon.spelling import mend
from recovered.language.lexicon.token import Span, Token
from recovered.language.lexicon.tokens import tokenise
from recovered.language.lexicon.windows import When, find_windows
from recovered.language.lexicon.words import Phrase

QUIET_ROLES = frozenset({"grammar", "filler", "self", "feeling", "log"})


@dataclass(frozen=True)
class Part:
    role: str
    """`metric`, `window`, `number`, `unit`, `break`, `grammar`, `unknown`, or one in cues.toml."""
    value: str
    tokens: tuple[Token, ...]
    written: str
    mention: Mention | None = None
    when: When | None = None

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def number(self) -> float | None:
        return self.tokens[0].number if self.role == "number" else None

    def is_a(self, role: str, *values: str) -> bool:
        return self.role == role and (not values or self.value in values)


_Meaning = When | Mention | tuple[str, str]


def _unclaimed(token: Token) -> tuple[str, str]:
    if token.is_break:
        return "break", token.text
    if token.text[-1].isdigit() or token.number is not None:
        return "number", token.text
    return ("filler" if stem(token.text) in filler_stems() else "unknown"), token.text


def _part(text: str, tokens: Sequence[Token], meaning: _Meaning) -> Part:
    written = text[tokens[0].start : tokens[-1].end]
    if isinstance(meaning, When):
        return Part("window", "", tuple(tokens), written, when=meaning)
    if isinstance(meaning, Mention):
        return Part("metric", meaning.name, tuple(tokens), written, mention=meaning)
    return Part(*meaning, tuple(tokens), written)


def _hides_a_name(
    cue: Span[tuple[str, str]], mentions: Sequence[Span[Mention]], tokens: Sequence[Token]
) -> bool:
    """In a diary that tracks focus, "focus on" is no request for advice."""
    if cue.value[0] not in ("advice", "weekdays", "overview", "unsupported", "link", "trend"):
        return False
    return any(
        (span.start, span.end + 1) == (cue.start, cue.end)
        and span.value.metric is not None
        and stem(tokens[span.start].text) in map(stem, span.value.metric.label.lower().split())
        and tokens[span.end].text in ("on", "days", "day", "with", "in", "to")
        for span in mentions
    )


def _mended(tokens: Sequence[Token], diary: Diary) -> list[Token]:
    """A name from their notes is no slip: "Noor" is not "nor"."""
    mended = mend(tokens, names_of(diary))
    changed = (token for token in tokens if token not in mended and token.text.isalpha())
    own = {
        token.start: token
        for token in changed
        if any(f" {token.text.title()}" in note.text for note in diary.notes)
    }
    return list(dict.fromkeys(own.get(token.start, token) for token in mended)) if own else mended


def read_parts(
    text: str,
    diary: Diary,
    today: date,
    anchor: Window | None = None,
    *,
    typos: bool = True,
    roles: Mapping[Phrase, tuple[str, str]] | None = None,
) -> list[Part]:
    """Every token is in exactly one part. `anchor` is what "the week before" counts from.

    `roles` stands in for the phrases of a question.
    """
    names = names_of(diary)
    tokens = tokenise(text)
    if typos:
        tokens = join_numbers(_mended(tokens, diary))
    mentions = find_mentions(tokens, names)
    # The 9 of "EAT-9 June" is no date.
    named = {at for span in mentions for at in range(span.start + 1, span.end)}
    undated = [
        Token("_", token.start, token.end) if at in named and token.number else token
        for at, token in enumerate(tokens)
    ]
    windows = find_windows(undated, Clock(today, diary.span, anchor))
    others: list[Span[Mention] | Span[tuple[str, str]]] = [*mentions]
    found = find_phrases(tokens, roles or cues())
    others += (cue for cue in found if not _hides_a_name(cue, mentions, tokens))
    others += [Span(at, at + 1, ("filler", "word")) for at in idle_verbs(tokens)]
    others.sort(key=lambda span: span.start - span.end)
    claims: dict[int, tuple[int, _Meaning]] = {}
    free = set(range(len(tokens)))
    for span in (*windows, *others):
        if free.issuperset(covered := range(span.start, span.end)):
            free.difference_update(covered)
            claims[span.start] = span.end, span.value
    claims |= {at: (at + 1, _unclaimed(tokens[at])) for at in free}
    return [_part(text, tokens[at:end], meaning) for at, (end, meaning) in sorted(claims.items())]
