"""Settle the words whose role depends on their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from recovered.questions.text.parts import Part
from recovered.questions.text.thresholds import part_at

_QUANTITIES = ("number", "fraction", "amount")
_OF_A_LINK = {
    "moderate": ("strength", "moderate"),
    "medium": ("strength", "moderate"),
    "mild": ("strength", "modest"),
    "negative": ("link", "inverse"),
    "positive": ("link", "direct"),
}
_DEGREES = {"above": "higher", "below": "lower", "just_over": "higher", "nearly": "lower"}


def _as(part: Part, role: str, value: str) -> Part:
    return replace(part, role=role, value=value)


def _hedge(parts: Sequence[Part], at: int) -> list[Part]:
    """With no number after it, "more than" compares and "over" says nothing."""
    part = parts[at]
    following = part_at(parts, at + 1 + (part_at(parts, at + 1).text in ("a", "an", "minus")))
    if following.role in _QUANTITIES:
        return [part]
    if part.text.endswith(("than", "above", "below")) and part.value in _DEGREES:
        return [_as(part, "degree", _DEGREES[part.value]), _as(part, "join", "against")]
    is_idle = part.value == "about" or part.text in ("over", "up to", "at least")
    return [_as(part, "filler", "grammar") if is_idle else part]


def _sense_of_as(parts: Sequence[Part], at: int) -> Part:
    """ "Twice as high as", and "as stress rises"."""
    if any(p.role == "same" or (p.role == "degree" and p.text[:3] == "as ") for p in parts[:at]):
        return _as(parts[at], "join", "against")
    ahead = [part.role for part in parts[at:] if part.role != "filler"][:2]
    return _as(parts[at], "when", "same") if ahead == ["metric", "move"] else parts[at]


def _sense(parts: Sequence[Part], at: int) -> list[Part]:
    part, following = parts[at], part_at(parts, at + 1)
    is_of_a_link = following.role != "metric" and any(p.role == "link" for p in parts)
    if part.role == "hedge":
        return _hedge(parts, at)
    if part.text == "as":
        return [_sense_of_as(parts, at)]
    if part.role == "whole" and part.text.startswith("than"):
        return [_as(part, "join", "against"), part]
    if part.role == "level" and part.text in _OF_A_LINK and is_of_a_link:
        return [_as(part, *_OF_A_LINK[part.text])]
    if part.text == "most" and following.mention and following.mention.side:
        return [_as(part, "extreme", "higher")]
    if part.text == "one" and following.text == "of" and part_at(parts, at + 3).role == "write":
        return [_as(part, "filler", "words")]
    if part.role == "move" and part.value == "any" and any(p.role == "when" for p in parts):
        return [_as(part, "link", "with")]
    return [part]


def with_senses(parts: Sequence[Part]) -> Iterator[Part]:
    for at in range(len(parts)):
        yield from _sense(parts, at)
