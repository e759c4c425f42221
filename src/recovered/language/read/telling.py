"""The shade of what is told: a lapse taken calmly, an urge that eased, a fear of having failed."""

import re
from datetime import date
from functools import cache, partial
from typing import get_args

from recovered.analysis.query import Advice, Lately, Query, Sharing, Strengths
from recovered.analysis.reports import any_of, is_risky, plain, reports
from recovered.diary import Note
from recovered.diary.packaged import read_toml
from recovered.language.question import Fear, Memory, Question

_ASKED_IN_FEAR: dict[Fear, Query] = {
    "letting_down": Sharing("hard_day"),
    "failure": Strengths(),
    "undone": Lately(),
}


_vocabulary = partial(read_toml, __package__, "telling")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return any_of(_vocabulary()[name])


def _shared(what: str | None, text: str, memory: Memory) -> Sharing | None:
    words, told = plain(text), reports(Note(date.min, text))
    after_urge = memory.asked.queries == (Sharing("urge"),)
    is_proud = what == "win" or _pattern("proud").search(words)
    if _pattern("going_without").search(words) or (is_proud and is_risky(text)):
        return Sharing("going_without")  # What feels right may be the illness.
    if what == "lapse":
        return Sharing("calm_lapse") if _pattern("calm").search(words) else None
    eased = "urge_ridden" in told and not _pattern("lingers").search(words)
    if eased or (after_urge and (what == "win" or "helped" in told)):
        return Sharing("urge_eased")
    turned_down = after_urge and _pattern("turns_down").search(words)
    return Sharing("urge") if turned_down else None


def shaded(question: Question, text: str, memory: Memory) -> Question:
    words, first = plain(text), next(iter(question.queries), None)
    what = first.what if isinstance(first, Sharing) else None
    is_only_told = what is not None or not (question.queries or question.untracked)
    if is_only_told and what in (None, "news", "win") and _pattern("goodbye").search(words):
        return Question(courtesy="goodbye")
    asks = "?" in text or isinstance(first, Advice) or (not what and _pattern("asks").search(words))
    if not asks and (shared := _shared(what, text, memory)):
        question = Question(queries=(shared,))
    fear: Fear | None = next((f for f in get_args(Fear) if _pattern(f).search(words)), None)
    if fear is None or what == "win":
        return question
    if not question.queries or what == "news":
        question = Question(queries=(_ASKED_IN_FEAR[fear],))
    return question.model_copy(update={"fear": fear})
