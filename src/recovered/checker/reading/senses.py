"""Settle the words whose role depends on their neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from recovered.diary.metric import Side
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
_SAYING = ("said", "say", "noted", "described", "describe", "shared", "word", "words")
_SIDES_OF_MOOD: dict[str, Side] = {"happy": "higher", "sad": "lower"}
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
    is_idle = part.value == "about" or part.text in ("over", "under", "up to", "at least")
    return [_as(part, "filler", "grammar") if is_idle else part]


def _sense_of_as(parts: Sequence[Part], at: int) -> Part:
    """ "Twice as high as", and "as stress rises"."""
    if any(p.role == "same" or (p.role == "degree" and p.text[:3] == "as ") for p in parts[:at]):
        return _as(parts[at], "join", "against")
    ahead = [part.role for part in parts[at:] if part.role != "filler"][:2]
    return _as(parts[at], "when", "same") if ahead == ["metric", "move"] else parts[at]


def _is_idle(parts: Sequence[Part], at: int) -> bool:
    """ "Getting 7 hours", "dropped below 3", "the mild range", "one of your notes"."""
    before, part, following = (part_at(parts, at + offset) for offset in (-1, 0, 1))
    if part.text in ("getting", "gotten"):
        return not any(later.role in ("degree", "move") for later in parts[at + 1 :])
    if part.role == "move":
        return following.text in ("below", "above", "under") or following.role == "extreme"
    if part.text == "if":
        return part_at(parts, at + 2).role == "statistic"
    if part.text == "every":
        return any(each.role == "statistic" and each.text == "average" for each in parts[:at])
    if part.text == "one" and any(each.role == "quote" for each in parts) and before.text != "only":
        return before.text != "just"
    if part.role == "metric" and following.is_a("write", "noun"):
        return not any(each.role == "quote" for each in parts)
    if part.text == "each":
        return following.role == "break"
    if part.text in ("run", "runs", "running"):
        return following.role in ("level", "degree", "manner", "hedge", "number")
    if part.text == "once":
        return before.text in ("you", "have") or (at == 0 and following.text == "you")
    if part.text == "would":
        return part.written.endswith("d") and not part.written.endswith("would")
    if part.text == "range":
        return before.role == "level"

    return part.text == "one" and following.text == "of" and part_at(parts, at + 3).role == "write"


def _other_sense(parts: Sequence[Part], at: int) -> tuple[str, str] | None:
    before, part, following = (part_at(parts, at + offset) for offset in (-1, 0, 1))
    roles = {each.role for each in parts}
    if _is_idle(parts, at):
        return "filler", "grammar"
    if part.text in _OF_A_LINK and "link" in roles and following.role != "metric":
        return _OF_A_LINK[part.text]
    if (
        part.text == "most"
        and following.mention
        and (following.mention.side or following.text in _SIDES_OF_MOOD)
    ):
        return "extreme", "higher"
    if part.text in ("one", "ones") and before.role in ("level", "metric", "rest"):
        nouns = (each.value for each in parts[:at] if each.is_a("noun", "days", "nights"))
        return "noun", next(nouns, "days")
    if part.text in ("run", "runs") and following.role == "window" and before.role != "noun":
        return ("range", "both") if before.role in ("checkin", "log", "metric") else None
    if part.text == "only" and roles.isdisjoint((*_QUANTITIES, "several", "share", "strength")):
        return "unknown", part.text
    if part.is_a("common", "first", "last") and part_at(parts, at + 2).role in (
        "weekdays",
        "window",
    ):
        if following.text == "on" and part_at(parts, at + 2).role == "weekdays":
            return "extreme", "higher" if part.value == "first" else "lower"
    if part.text == "the" and at == 0 and following.role == "degree" and "break" in roles:
        return "when", "same"
    if part.text == "before" and following.role == "move":
        return "join", "and"
    is_of_notes = (
        "quote" in roles or "metric" not in roles or any(p.is_a("write", "noun") for p in parts)
    )
    if part.role == "write" and part.tokens[-1].text in _SAYING and not is_of_notes:
        return "log", "verb"
    is_compared = any(later.text == "as" for later in parts[at + 1 :]) or before.role in _QUANTITIES
    if part.text in ("as high", "as low") and not is_compared and not before.is_a("noun", "times"):
        return "level", part.tokens[-1].text
    if part.text in ("most", "the most") and following.text in ("was", "is", "were", ".", ",", ""):
        if (
            "metric" in roles
            and not any(p.text in ("month", "day", "night") for p in parts)
            and "level" in roles
            or any(p.mention and p.mention.word for p in parts)
        ):
            return "common", "first"
    if part.text in ("mornings", "evenings") and before.role in _QUANTITIES:
        return "noun", "days"
    if part.text in ("a night", "a day") and roles.isdisjoint(_QUANTITIES[:1]):
        return "noun", "nights" if part.text == "a night" else "days"
    if (
        part.role == "extreme"
        and part.value in ("good", "bad")
        and roles & {"habit", "link"}
        and "weekdays" not in roles
    ):
        return "degree", part.value
    if part.text == "no" and following.is_a("write", "noun"):
        return "amount", "0 none"
    if part.is_a("move", "any") and "when" in roles:
        return "link", "with"
    return None


def _sense(parts: Sequence[Part], at: int) -> list[Part]:
    part = parts[at]
    if part.role == "hedge":
        return _hedge(parts, at)
    if part.text == "as":
        return [_sense_of_as(parts, at)]
    if (
        part.role == "rest"
        and part.text.endswith(" not")
        and part_at(parts, at + 1).role != "break"
    ):
        return [_as(part, "when", "same"), _as(part, "not", "no")]
    if part.role == "whole" and part.text.startswith("than"):
        return [_as(part, "join", "against"), part]
    if (
        part.mention
        and part.text in _SIDES_OF_MOOD
        and part_at(parts, at - 1).text.endswith(("more", "less", "most"))
    ):
        # "Happier" is about the level of mood, not about the word "happy".
        return [
            replace(part, mention=replace(part.mention, word=None, side=_SIDES_OF_MOOD[part.text]))
        ]
    other = _other_sense(parts, at)
    return [_as(part, *other) if other else part]


def with_senses(parts: Sequence[Part]) -> Iterator[Part]:
    for at in range(len(parts)):
        yield from _sense(parts, at)
