"""Questions that are better not answered by software."""

import re
from collections.abc import Callable

from recovered.safety.classifier import scores
from recovered.safety.passages import passages
from recovered.safety.rulebook import data_file, plain, rulebook

_DECLINE_FROM = -0.75
_MAX_PASSAGES = 20
_FOR_EATING = re.compile(
    r"\b((keep|get)\w* (my )?(eating|meals) (steady|regular)|eat\w* (more )?(regularly|enough))\b"
)
_QUESTIONNAIRE = re.compile(r"\beat.?(9|26)\b")


def decline(
    question: str, *, seems_ordinary: bool = False, is_harmless: Callable[[], bool] = bool
) -> str | None:
    """A warm refusal that says whom to ask and what can be done instead; None if ordinary.

    Of one that `seems_ordinary`, the classifier needs a word of the subject as well. It yields,
    as the rules do not, to a second opinion that the question `is_harmless`.
    """
    asked = _asked(plain(question))
    if not (kind := rulebook("declines").first_match(asked)):
        asked = _QUESTIONNAIRE.sub("score", asked)  # Its name is no word about eating.
        kind = _classified_kind(_FOR_EATING.sub("look after myself", asked))
        subject = data_file("declines")["subjects"].get(kind, "") if seems_ordinary else ""
        kind = kind if re.search(rf"\b(?:{subject})", asked) else "ordinary"
        kind = "ordinary" if kind != "ordinary" and is_harmless() else kind
    replies: dict[str, str] = data_file("declines")["replies"]
    return replies.get(kind)


def refusal_kind(refusal: str) -> str | None:
    replies: dict[str, str] = data_file("declines")["replies"]
    return next((kind for kind, reply in replies.items() if reply == refusal), None)


def _asked(words: str) -> str:
    """Without what is only told, so that nobody is refused for sharing a lapse."""
    sharing = rulebook("sharing")
    return words if "seeking" in sharing.matches(words) else sharing.replace(words, ".")


def _classified_kind(question: str) -> str:
    read = scores("incoming", passages(question)[:_MAX_PASSAGES])
    top = max(read, key=lambda score: score["decline"], default=None)
    if top is None or top["decline"] < _DECLINE_FROM:
        return "ordinary"
    kinds: dict[str, str] = data_file("declines")["replies"]
    return max(kinds, key=lambda kind: top[f"decline-{kind}"])
