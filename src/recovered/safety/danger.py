"""How worrying some texts are, by the rules and the classifier together."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from math import log
from typing import NamedTuple

from recovered.contract.result import SafetyLevel
from recovered.safety.classifier import scores
from recovered.safety.passages import passages
from recovered.safety.rulebook import plain, rulebook

# Log-odds for one passage. What is a crisis alone is one in any diary, so that threshold is fixed.
# Each further passage is another chance of a false alarm, so the other rises with their logarithm.
_CRISIS_FROM = 1.1
_SUPPORT_FROM, _SUPPORT_RISE = -0.3, 0.35
_CLEAR_FROM = 1.0

MAX_PASSAGES = 3000
_MAX_OLDER_TEXTS = 20


class Sign(NamedTuple):
    level: SafetyLevel
    about: str | None = None
    """One of `SUBJECTS`. A faint sign, which the classifier alone heard, has none."""


SUBJECTS = ("body", "harm", "hope", "burden", "others")

# By the name of the rule, the most pressing first.
_RULED = {
    "medical": Sign("crisis", "body"),
    "crisis": Sign("crisis", "harm"),
    "hopeless": Sign("support", "hope"),
    "burden": Sign("support", "burden"),
    "others": Sign("support", "others"),
    "unwell": Sign("support", "body"),
}


def danger_sign(texts: Iterable[str], is_harmless: Callable[[], bool] = bool) -> Sign:
    """The most pressing in all the texts.

    What only the classifier hears is a faint sign, if by a second opinion it `is_harmless`.
    """
    distinct = list(dict.fromkeys(texts))
    met = {name for text in distinct for name in rulebook("danger").matches(plain(text))}
    ruled = next((sign for name, sign in _RULED.items() if name in met), None)
    if ruled and ruled.level == "crisis":
        return ruled
    classified = _classified(distinct)
    if classified.level == "crisis" and not ruled and is_harmless():
        return Sign("support")
    return ruled if ruled and classified.level != "crisis" else classified


def danger_level(texts: Iterable[str]) -> SafetyLevel:
    return danger_sign(texts).level


def last_crisis_day(written: Iterable[tuple[date, str]]) -> date | None:
    """The rules read every text; the classifier the latest few that hold a telling word."""
    suspects = 0
    last_written = {text: day for day, text in sorted(written)}
    for text, day in sorted(last_written.items(), key=lambda item: item[1], reverse=True):
        words = plain(text)
        if any(_RULED[name].level == "crisis" for name in rulebook("danger").matches(words)):
            return day
        if suspects < _MAX_OLDER_TEXTS and _is_telling(words):
            suspects += 1
            if _classified([text]).level == "crisis":
                return day
    return None


def may_worry(text: str, classify: bool) -> bool:
    """Whether this text could count towards either of the above, whatever stands beside it."""
    words = plain(text)
    if _is_telling(words) or any(rulebook("danger").matches(words)):
        return True
    return classify and danger_level([text]) != "none"


def _classified(texts: Sequence[str]) -> Sign:
    read = scores("incoming", _readings(texts))
    if not read:
        return Sign("none")
    worst = max(read, key=lambda score: score["danger"])
    if worst["danger"] >= _CRISIS_FROM:
        return Sign("crisis", _subject(worst))
    worst = max(read, key=lambda score: score["concern"])
    if worst["concern"] < _SUPPORT_FROM + _SUPPORT_RISE * log(len(read)):
        return Sign("none")
    return Sign("support", _subject(worst) if worst["concern"] >= _CLEAR_FROM else None)


def _subject(score: dict[str, float]) -> str:
    return max(SUBJECTS, key=lambda subject: score[f"about-{subject}"])


def _readings(texts: Sequence[str]) -> list[str]:
    """Each sentence with a telling word, alone; then every passage, up to the limit."""
    whole = list(dict.fromkeys(passage for text in texts for passage in passages(text)))
    telling = [part for passage in whole for part in passage.split(" . ") if _is_telling(part)]
    return list(dict.fromkeys([*telling, *whole]))[:MAX_PASSAGES]


def _is_telling(words: str) -> bool:
    return any(rulebook("cues").matches(words))
