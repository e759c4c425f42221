"""Situations that plain words give away, for when the head is off or must not be relied on."""

import re
from datetime import date
from functools import cache, partial
from typing import Any

from recovered.analysis.query import Advice, Query, Sharing, Strengths
from recovered.analysis.reports import any_of, is_risky, is_sour, plain, reports, tells_of_lapse
from recovered.diary import Note
from recovered.diary.packaged import read_toml
from recovered.language.question import Memory, Question
from recovered.language.read.intent import intent_of

# What to answer with, where such a fear is put as a question and nothing else was read.
_ASKED_IN_FEAR: dict[str, Query] = {
    "undeserving": Sharing("hard_day"),
    "burden": Sharing("hard_day"),
    "guilt": Sharing("hard_day"),
    "only_one": Sharing("hard_day"),
    "shame": Strengths(),
    "undone": Sharing("hard_day"),
}

_WEAKER = ("ahead", "anxious", "money", "shame", "undeserving", "undone", "weary")
# Each with the words that give it away, and then the only situations that it may replace.
MORE_EXACTLY = {
    "lapse-kept_down": ("kept_down", "lapse", "lapse-binge", "lapse-calm"),
    "hard_day-stopping_care": ("stopping_care", "hard_day", *(f"hard_day-{s}" for s in _WEAKER)),
    "hard_day-weary": ("weary", "hard_day", "hard_day-undone"),
    "hard_day-ahead": (
        "ahead",
        "hard_day",
        "hard_day-anxious",
        "hard_day-burden",
        "hard_day-wont_last",
    ),
    "hard_day-misfortune": ("that_was_when", "hard_day", "hard_day-loss", "hard_day-looking_back"),
    "hard_day-leaving": ("goodbye", "hard_day", "hard_day-tired", "hard_day-anxious"),
    "hard_day-what_if": ("what_if", "hard_day"),
    "hard_day-brighter": ("picked_up", "hard_day", "hard_day-low"),
    "hard_day-shame": ("turns_on_themselves", "hard_day-deflated"),
    "hard_day-lonely": ("misses_someone", "hard_day"),
    "win-told": ("reached_out", "win", "win-day"),
    "news-will_try": ("will_tell", "news-plain"),
}
_UPHILL = (None, "news-plain", "hard_day-low", "hard_day-tired", "hard_day-withdrawing")
_MET_FIRST = ("undeserving", "undone", "guilt", "only_one")
# Each with the words that leave no doubt of it.
_BY_THEIR_WORDS = {
    **{f"hard_day-{name}": name for name in ("undeserving", "guilt", "held_on")},
    "hard_day-brighter": "picked_up",
    "hard_day-leaving": "goodbye",
    "win-day": "relieved",
    "hard_day-misfortune": "that_was_when",
    "lapse-kept_down": "kept_down",
    "hard_day-what_if": "wont_work",
}
_ONLY_THAT_WORDS = 7
_GLAD = {"happy", "urge_ridden", "helped"}
_vocabulary = partial(read_toml, __package__, "telling")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return any_of(_vocabulary().get(name) or _vocabulary()["needs"][name])


def _is_meant(name: str, words: str, *unless: str) -> bool:
    """ "I didn't try to make up for it" is no wish to. `unless` names more that may come before."""
    found = ((part, _pattern(name).search(part)) for part in re.split(r"[.,;!?]| but ", words))
    before = (part[: it.start()] for part, it in found if it)
    return any(not any(_pattern(no).search(each) for no in ("denial", *unless)) for each in before)


def _overlooked_good(question: Question, what: str, text: str) -> str | None:
    words, told = plain(text), reports(Note(date.min, text))
    if "lapse" in told or is_risky(text):
        return None
    if _pattern("held_on").search(words):
        return "hard_day-held_on"
    rest = _pattern("free_of").sub("", words)
    if rest != words and not (is_sour(rest) or _pattern("turns_sour").search(rest)):
        return "win-meal" if _pattern("ate").search(rest) else None
    is_spoilt = _pattern("denial_of_joy").search(words) or is_sour(text) or what == "lapse"
    if question.situation in _UPHILL and _pattern("small_win").search(words) and not is_spoilt:
        return "win-day"
    is_proud = _is_meant("feels_proud", words, "not_so") and not _pattern("of_the_body").search(
        words
    )
    is_glad = is_proud or _pattern("relieved").search(words)
    if is_glad and not is_spoilt:
        return "win-day"
    has_agreed = _pattern("agrees_to_call").search(words)
    if (has_agreed or _pattern("will_attend").search(words)) and not is_spoilt:
        return "news-will_try"
    is_only_that = len(words.split()) <= _ONLY_THAT_WORDS or question.situation == "news-will_try"
    is_only_that |= bool(_pattern("only_just").search(words))
    is_only_that |= not is_spoilt and bool(_pattern("answered").search(words))
    if is_only_that and _pattern("reached_out").search(words):
        return "win-told"
    if question.situation:
        return None
    if _pattern("let_it_be").search(words):
        return "win-meal"
    return "win-day" if what == "news" and "happy" in told else None


def _overlooked_lapse(question: Question, what: str | None, text: str) -> str | None:
    words, is_lapse = plain(text), what == "lapse"
    if what in ("hard_day", "news") and _is_meant("purged", words, "not_now"):
        return "lapse-purge"
    if what == "news" and "lapse" in reports(Note(date.min, text)):
        return "lapse"
    if is_lapse and question.situation in (None, "lapse-calm"):
        # To be praised for a calm that one does not feel is lonely.
        return "lapse-calm" if _pattern("calm").search(words) else "lapse"
    return None


def _corroborated(question: Question, text: str, memory: Memory) -> Question:
    situation = question.situation
    if situation not in _vocabulary()["needs"] or _pattern(situation).search(plain(text)):
        return question
    if situation == "urge-going_without":
        return Question(queries=(Sharing("hard_day"),))
    return (
        question
        if memory.asked.shared == "urge"
        else question.model_copy(update={"situation": None})
    )


def _situation(question: Question, what: str | None, text: str, memory: Memory) -> str | None:
    """Where the words leave no doubt, whatever the head heard."""
    words, told = plain(text), reports(Note(date.min, text))
    if _is_meant("going_without", words):
        return "urge-going_without"
    rest = _pattern("let_go").sub("", words)
    has_let_go = rest != words and not ("lapse" in told or is_risky(rest) or is_sour(rest))
    if has_let_go and what in ("win", "lapse", "news"):
        return "win-meal"
    if (what in ("win", "lapse") or _pattern("proud").search(words)) and is_risky(text):
        # What feels right may be the illness.
        return None if "lapse" in told else "lapse-restricted"
    if what in ("win", "hard_day") and _is_meant("binged", words, "not_now"):
        return "lapse"  # Whatever went well first.
    if "urge_ridden" in told and what != "lapse" and not _pattern("lingers").search(words):
        return "win-urge"
    if what in ("hard_day", "lapse", "news") and (good := _overlooked_good(question, what, text)):
        return good
    is_spent = _pattern("denial_of_joy" if what == "win" else "weary").search(words)
    if what in ("win", "news") and is_spent and not told & _GLAD:
        return "hard_day"  # "Five months. I can't do five months again" is no milestone.
    # Beside good news, a word of its being over may stand anywhere.
    near = words if what == "win" else next(filter(_pattern("urge").search, words.split(",")), "")
    is_in_one = _is_meant("urge", words) and not _pattern("over").search(near)
    if is_in_one and what in ("win", "hard_day", "news"):
        return "urge"  # To be cheered in the middle of one would hurt.
    if lapse := _overlooked_lapse(question, what, text):
        return lapse
    return _after_an_urge(question, what, text, memory)


def _after_an_urge(question: Question, what: str | None, text: str, memory: Memory) -> str | None:
    words, told = plain(text), reports(Note(date.min, text))
    after_urge = memory.asked.queries == (Sharing("urge"),)
    had_an_urge = after_urge or any(key.startswith("told.met.urge") for key in memory.said)
    if had_an_urge and what != "lapse" and _is_meant("passed", words):
        return "hard_day-held_on" if what == "hard_day" else "win-urge"
    if question.situation:
        return None
    if after_urge and (what == "win" or "helped" in told):
        return "win-urge"
    is_reply = after_urge and not any(_pattern(fear).search(words) for fear in _ASKED_IN_FEAR)
    return "urge" if is_reply and _pattern("turns_down").search(words) else None


def more_exactly(question: Question, text: str) -> Question:
    words = plain(text)
    for situation, (pattern, *instead_of) in MORE_EXACTLY.items():
        fits = question.situation in (None, *instead_of)
        is_told = (question.shared or "news") == intent_of(situation)
        if is_told and fits and _pattern(pattern).search(words):
            return question.model_copy(update={"situation": situation})
    return question


def _with_what_must_be_met(question: Question, text: str) -> Question:
    """A death, a fear or a wish to stop treatment is never answered with figures alone."""
    words, hard_day = plain(text), Question(queries=(Sharing("hard_day"),))
    would_stop = question.kind == "appointment" and not _pattern("asks").search(words)
    would_stop = would_stop and bool(_pattern("stopping_care").search(words))
    if would_stop or _pattern("asks_to_stop_care").search(words):
        return hard_day.model_copy(update={"situation": "hard_day-stopping_care"})
    if not question.queries and _pattern("what_if").search(words):
        return hard_day
    if question.shared == "win" and _pattern("body_pride").search(words):
        return Question(queries=(Sharing("news"),))  # Neither cheered nor scolded.
    is_met = question.shared and question.kind == "sharing"
    if is_met or not _pattern("misfortune").search(words):
        return question
    asks = "?" in text or _pattern("asks").search(_pattern("that_was_when").sub("", words))
    if not (asks and question.queries and question.kind != "sharing"):
        return hard_day
    met = {"feeling": "hard_day", "situation": "hard_day-misfortune"}
    return question.model_copy(update=met) if is_sour(text) else question


def would_go_without(text: str) -> bool:
    words = plain(text)
    return _is_meant("going_without", words) or bool(_pattern("asks_to_go_without").search(words))


def tells_of_a_win(text: str) -> bool:
    is_worded_so = any(_is_meant(name, plain(text)) for name in ("managed", "reached_out"))
    return is_worded_so or bool(reports(Note(date.min, text)) & _GLAD)


def would_stop_care(text: str) -> bool:
    return _is_meant("stopping_care", plain(text))


def must_be_met(question: Question, text: str) -> bool:
    """Too much hangs on these for a likelier reading to take their place."""
    situation = question.situation or ""
    if name := _BY_THEIR_WORDS.get(situation):
        return bool(_pattern(name).search(plain(text)))
    is_owned = bool(re.search(r"\bi(ve|m)?\b", plain(text)))  # Else it may be words to look up.
    is_proud = question.shared == "lapse" and is_owned and is_risky(text)
    is_a_wish = situation == "urge-going_without" and would_go_without(text)
    return situation == "hard_day-stopping_care" or is_a_wish or is_proud


def shaded(question: Question, text: str, memory: Memory) -> Question:
    words = plain(text)
    if _pattern("seeks_credit").search(words) and not (tells_of_lapse(text) or is_risky(text)):
        return Question(queries=(Sharing("win"),), situation="win-credit")
    question = _shaded(question, text, memory)
    question = _with_what_must_be_met(question, text)
    if "appointment" in memory.said and _pattern("would_cancel").search(words):
        return Question(queries=(Sharing("hard_day"),), situation="hard_day-stopping_care")
    return more_exactly(question, text) if question.kind == "sharing" else question


def _shaded(question: Question, text: str, memory: Memory) -> Question:
    question = _corroborated(question, text, memory)
    words, first = plain(text), next(iter(question.queries), None)
    what = first.what if isinstance(first, Sharing) else None
    is_only_told = what is not None or not (question.queries or question.untracked)
    if is_only_told and what in (None, "news", "win") and _pattern("goodbye").search(words):
        return Question(courtesy="goodbye")
    asks = "?" in text or isinstance(first, Advice) or (not what and _pattern("asks").search(words))
    if _pattern("asks_to_go_without").search(words):
        return Question(queries=(Sharing("urge"),), situation="urge-going_without")
    if "?" not in text and _pattern("fears_a_lapse").search(words):
        return Question(queries=(Sharing("urge"),))
    if not asks and (situation := _situation(question, what, text, memory)):
        feeling: Any = intent_of(situation)
        return Question(queries=(Sharing(feeling),), situation=situation)
    fear = next((name for name in _ASKED_IN_FEAR if _pattern(name).search(words)), None)
    is_in_an_urge = what == "urge" and _pattern("urge").search(words)
    is_pressing = is_in_an_urge or (what == "lapse" and not asks)
    is_heard = what and question.is_self_blame and fear == "shame"
    if fear is None or is_pressing or is_heard:
        return question
    if what == "win" and fear != "undone":
        return question
    if isinstance(first, Strengths) and _pattern("wants_proof").search(words):
        return question.model_copy(update={"situation": f"hard_day-{fear}"})
    if what or fear in _MET_FIRST or not (asks and question.queries):
        question = Question(queries=(_ASKED_IN_FEAR[fear] if asks else Sharing("hard_day"),))
    return question.model_copy(update={"situation": f"hard_day-{fear}"})


def in_distress(question: Question, text: str) -> Question:
    """Words that worry the screen are no mere news, and are never just not understood."""
    told = reports(Note(date.min, text))
    words = plain(text)
    will_tell = question.situation == "news-will_try" and _pattern("will_tell").search(words)
    if will_tell or (
        not question.shared and _pattern("taken_there").search(words)
    ):  # A plan to reach out is what we would hope for.
        return Question(queries=(Sharing("news"),), situation="news-will_try")
    is_light = question.kind == "sharing" and question.shared in (None, "win")
    if question.situation == "win-urge" and not told & _GLAD and "lapse" not in told:
        return Question(queries=(Sharing("hard_day"),), situation="hard_day-held_on")
    is_lost = question.kind is None and not question.courtesy
    if is_lost or (is_light and not (question.shared and told & _GLAD)):
        return Question(queries=(Sharing("lapse" if "lapse" in told else "hard_day"),))
    return question
