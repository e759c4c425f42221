"""A sentence as a row of tags, and the patterns of `claim_grammar.toml` that rewrite the row."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from recovered.analysis.evidence import Evidence
from recovered.diary import Window
from recovered.diary.phrases import MONTHS
from recovered.language.lexicon.cues import cues, roles_in
from recovered.language.lexicon.names import Mention, Names, names_of, stem
from recovered.language.lexicon.parts import Part, read_parts
from recovered.language.lexicon.words import Phrase, load, phrases

_QUOTATION = re.compile(r"""“([^“”]+)”|"([^"]+)"|(?<!\w)['‘](\S.*?)['’](?!\w)""")
_ELEVEN_MONTHS = 334
_QUOTE_MARK = "xquotex"
_LONGEST_QUOTED_TERM = 3
_SHARED_ROLES = ("weekdays", "months", "daypart", "unit")
_JOINS = {",": "comma", "(": "bracket", ")": "close", ":": "colon", "-": "comma", ";": "but"}
_PATTERN_PIECE = re.compile(r"\{[\d,]+\}|\{(\w+)\}|(\w+):\(|@(\w+)(?:\.([\w-]+))?|(\w+)|([.~\s])")
_MARKUP = str.maketrans("<>| ", "____")


@dataclass(frozen=True)
class Tag:
    role: str
    value: str = ""
    text: str = ""
    held: Any = field(default=None, repr=False)
    """A mention, number or window from the lexicon; later a figure, a state or a scope."""


Groups = dict[str, list[Tag]]


def _translated(piece: re.Match[str]) -> str:
    named, group, role, value, word, sign = piece.groups()
    if named or sign == "~":
        return f"(?:{_pattern(load('claim_grammar')['pieces'][named or 'idle']).pattern})"
    if role:
        return rf"(?:<{role}\.{value or '[^|]*'}\|[^>]*>)"
    if group or word:
        return f"(?P<{group}>" if group else rf"(?:<[^|]*\|{word}>)"
    return {".": "(?:<[^>]*>)", None: piece[0]}.get(sign, "")


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(_PATTERN_PIECE.sub(_translated, source))


def _row(tags: Sequence[Tag]) -> str:
    marked = ((t.role, t.value.translate(_MARKUP), t.text.translate(_MARKUP)) for t in tags)
    return "".join(f"<{role}.{value}|{text}>" for role, value, text in marked)


def fits(tags: Sequence[Tag], name: str) -> bool:
    return bool(_pattern(f"{{{name}}}").search(_row(tags)))


def rewritten(tags: list[Tag], source: str, make: Callable[[Groups], list[Tag]]) -> list[Tag]:
    """Each match's group `it` is replaced by what `make` returns for the match's groups."""
    row = _row(tags)
    for match in reversed(list(_pattern(source).finditer(row))):
        spans = {
            name: slice(*(row.count("<", 0, edge) for edge in match.span(name)))
            for name, found in match.groupdict().items()
            if found is not None
        }
        made = make({name: tags[span] for name, span in spans.items()})
        tags = [*tags[: spans["it"].start], *made, *tags[spans["it"].stop :]]
    return tags


@cache
def _roles() -> dict[Phrase, tuple[str, str]]:
    listed = roles_in("claims")
    listed += [(phrase, cue) for phrase, cue in cues().items() if cue[0] in _SHARED_ROLES]
    return dict(reversed(listed))


@cache
def _filler_stems() -> frozenset[str]:
    return frozenset(stem(p[0]) for p in phrases(load("claims")["filler"]["words"]) if not p[1:])


def _named(mention: Mention, text: str) -> Tag:
    if not mention.metrics or mention.ambiguous:
        return Tag("unknown", "metric", text)
    kind = "word" if mention.word else "side" if mention.side else "name"
    return Tag("metric", kind, text, mention)


def _is_ambiguous(part: Part, window: Window, span: Window | None) -> bool:
    """Whether it counts from something unsaid, or names a month that the diary has twice."""
    is_month = part.tokens[-1].text.title() in MONTHS and window.start.day == 1
    is_twice = is_month and span is not None and (window.start - span.start).days > _ELEVEN_MONTHS
    return is_twice or bool(re.search(load("claim_grammar")["relative_period"], part.text))


def _tag(part: Part, names: Names, span: Window | None) -> Tag:
    text, listed = part.text, _roles().get(tuple(part.text.split()))
    # In a question "okay" is a mood only after "felt"; in a claim it can be nothing else.
    mention = part.mention or (None if listed else names.exact.get(("felt", text)))
    if mention and not (listed and (mention.side or not mention.metrics)):
        return _named(mention, text)
    if part.when:
        is_relative = _is_ambiguous(part, part.when.window, span)
        return Tag("window", "relative" if is_relative else "dated", text, part.when)
    if part.role == "break":
        return Tag("join", _JOINS[text], text) if text in _JOINS else Tag("filler", "stop", text)
    if listed:
        return Tag(*listed, text)
    if part.number is not None and not part.tokens[0].ordinal:
        return Tag("number", "", text, part.number)
    return Tag("filler" if stem(text) in _filler_stems() else "unknown", "words", text)


def _tagged(text: str, evidence: Evidence, anchor: Window | None) -> Iterator[Tag]:
    diary, names = evidence.diary, names_of(evidence.diary)
    for part in read_parts(text, diary, evidence.today, anchor, typos=False, roles=_roles()):
        opening, *inside = part.tokens
        if part.when and re.match(load("claim_grammar")["dated_event"], part.text):
            # A question may take "since I moved in May" on trust; here the move is a claim.
            yield Tag(*_roles().get((opening.text,), ("unknown", "words")), opening.text)
            yield from _tagged(text[inside[0].start : inside[-1].end], evidence, anchor)
        else:
            yield _tag(part, names, diary.span)


def _in_sense(meanings: str, names: Names, groups: Groups) -> list[Tag]:
    text = " ".join(tag.text for tag in groups["it"])
    found = []
    for meaning in meanings.split():
        role, _, value = meaning.partition(".")
        if role in groups:
            found += groups[role]
        elif role == "metric":
            found.append(_named(names.exact[value,], ""))
        else:
            found.append(Tag(role, value.replace("+", " "), text))
            text = ""
    return found


def tags_of(sentence: str, evidence: Evidence, anchor: Window | None) -> list[Tag]:
    """`anchor` is the period last spoken of. A quotation is one tag, unless it only sets off a
    term, as in: you felt "calm"."""
    grammar, names = load("claim_grammar"), names_of(evidence.diary)
    quotes = [match[match.lastindex or 0] for match in _QUOTATION.finditer(sentence)]

    def read(text: str) -> list[Tag]:
        for written, meant in grammar["notation"]:
            text = re.sub(written, meant, text)
        return list(_tagged(text, evidence, anchor))

    tags = read(_QUOTATION.sub(f" {_QUOTE_MARK} ", sentence))
    if quotes and all(len(quote.split()) <= _LONGEST_QUOTED_TERM for quote in quotes):
        bare = read(_QUOTATION.sub(lambda match: match[match.lastindex or 0], sentence))
        tags = tags if fits(bare, "not_of_check_ins") else bare
    tags = [
        replace(tag, role="quote", held=quotes.pop(0))
        if tag.text == _QUOTE_MARK and quotes
        else tag
        for tag in tags
    ]
    for source, meanings in grammar["senses"]:
        tags = rewritten(tags, source, partial(_in_sense, meanings, names))
    return tags
