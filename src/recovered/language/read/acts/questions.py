"""The question that a frame comes to."""

import re
from dataclasses import replace
from typing import Any, get_args

from recovered.analysis import stats
from recovered.analysis.query import (
    Advice,
    Change,
    Compare,
    Count,
    Lately,
    Link,
    Measure,
    Notes,
    Query,
    Recent,
    Sharing,
)
from recovered.analysis.query.days import About, Between
from recovered.analysis.query.overview import Counsel
from recovered.analysis.topics import BREAKUP
from recovered.diary import MetricKind, Topic
from recovered.language.question import Courtesy, Question, Supposition
from recovered.language.read import replies
from recovered.language.read.acts import contrasts, figures, history  # noqa: F401  They register.
from recovered.language.read.acts.asking import BUILDERS, Asking, is_welcome
from recovered.language.read.acts.frame import Frame
from recovered.language.read.intent import TOLD, intent_of
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of
from recovered.language.read.wording import UnreadError, UntrackedError

_COURTESIES: dict[str, Courtesy] = {
    "about-app": "about_app",
    "about-cause": "about_cause",
    "about-editing": "about_editing",
    "about-logging": "about_logging",
    "about-privacy": "about_privacy",
    "about-warning": "about_warning",
    "assure-health": "beyond_a_diary",
    "reply-bye": "goodbye",
    "reply-hello": "greeting",
    "reply-luck": "luck",
    "reply-noted": "noted",
    "reply-thanks": "thanks",
    "reply-wrong": "misread",
}
_REPLIES = {"yes": "accepts", "no": "declines", "why": "basis", "more": "more", "second": "second"}
_RENAMED = {
    "advice-reach_out": "advice-reaching_out",
    "advice-see_someone": "advice-seeing_someone",
    "assure-counts": "win-credit",
    "danger": "hard_day",
    "hard_day-burden": "hard_day-too_much",
}
_OF_A_CARER = dict.fromkeys(("advice-reaching_out", "advice-should_tell"), "advice-tell_carer")
_OF_A_CARER["advice-decision"] = "advice-less_care"
_LAID_OUT = (
    "monthly",
    "breakdown",
    "last-but_one",
    "since",
    "meals",
    "assure-a_lot",
    "journey",
    "notes-then",
)
_OF_A_FIGURE = ("about-score", "assure-a_lot")
_PARTED = re.compile(r"\b(broke up|split up|ended it|dumped|left me|it.s over)\b", re.IGNORECASE)
_YEARS = 3 * 365
_OF_CAUSES = ("now-why", "effect")
WITH_SLOTS = frozenset({*BUILDERS, "assure-a_lot"})


def _told(act: str) -> Question:
    feeling: Any = intent_of(act)
    return Question(queries=(Sharing(feeling),), situation=act if act != feeling else None)


def _of_a_figure(a: Asking) -> list[Query]:
    scores = [each for each in a.evidence.diary.metrics if each.kind is MetricKind.SCORE]
    if a.frame.act == "about-score" or a.metric in scores:
        return [Measure(each.id, "latest") for each in scores[:1]]
    of, diary = a.measured or a.leading[0].id, a.evidence.diary
    if diary.day_count >= 2 * stats.MIN_DAYS:
        return [Recent(of)]
    is_averaged = isinstance(of, str) and not diary.series[of].metric.is_binary
    return [Measure(of)] if isinstance(of, str) and is_averaged else [Count(a.days)]


def _supposed(query: Query, a: Asking) -> Supposition | None:
    """What a yes would mean, if it is a question for a yes or a no."""
    signs, side = signs_of(a.message.clauses.asked), a.frame.side
    if isinstance(query, Lately):
        side = side or ("good" if signs.says("hopes_it_is_over") else None)
        return side if side == "good" or signs.says("worsening") else None
    if not signs.says("settled_by_yes !WORRIED/future"):
        return None
    if isinstance(query, Count | Notes) and signs.says("EVER/ANY"):
        return "so"
    if not (side and isinstance(query, Compare | Recent | Change)) or signs.says("SAME/AS/BACK"):
        return "so" if isinstance(query, Link) and signs.says("!degree") else None
    if not signs.says(f"way.{side}/way.higher/way.lower"):
        return None  # A yes or no on a misheard side would say the opposite of the figures.
    if isinstance(query, Compare) and isinstance(query.a, Between) and a.frame.act != "compare":
        return None
    if a.is_of_hours:
        return (
            "lower" if signs.says("way.lower") else "higher" if signs.says("way.higher") else None
        )
    if isinstance(query.of, str):
        return side
    return "higher" if (side == "good") == is_welcome(a.frame.of, a) else "lower"


def _of_the_diary(frame: Frame, message: Message) -> Question:
    if frame.of and frame.of.sort == "meals" and frame.act in ("count", "average", "period"):
        frame = replace(frame, act="meals")
    if frame.of and frame.of.sort == "urges" and frame.act in ("change", "compare", "progress"):
        frame = Frame("notes-urges")  # Few urges are written down, so they have no trend.
    span = message.diary.span
    is_of_years = span and span.days > _YEARS and signs_of(message.parts).says("YEARS/TIME/SINCE")
    if frame.act == "change" and is_of_years and not (frame.among or frame.event):
        frame = replace(frame, act="monthly")
    a = Asking(frame, message)
    try:
        queries = BUILDERS.get(frame.act, _of_a_figure)(a)
    except (UnreadError, UntrackedError):
        return Question()
    if not queries:
        return Question()
    has_cause = any(isinstance(node, About) for node in queries[0].walk())
    is_latest = getattr(queries[0], "statistic", "") == "latest"
    is_a_score = frame.act in _OF_A_FIGURE and is_latest
    return Question(
        queries=tuple(queries),
        act=frame.act if frame.act in _LAID_OUT and not is_latest else None,
        supposes=_supposed(queries[0], a),
        asks_why=frame.act == "now-why" or (frame.act in _OF_CAUSES and has_cause),
        asks_meaning=is_a_score,
        asks_long_view=frame.act == "now-old_self" and queries == [Lately()],
    )


def _is_of_an_ex(message: Message) -> bool:
    """Nobody is urged to get in touch with whoever the breakup was from."""
    notes = message.topics.every.get(BREAKUP, ())
    parted = " ".join(note.text for note in notes if _PARTED.search(note.text))
    names = (part.text.title() for part in message.parts if part.role == "unknown")
    is_named = any(re.search(rf"\b{re.escape(name)}\b", parted) for name in names)
    return is_named or BREAKUP in message.topics.labels_in(message.text)


def question_of(frame: Frame, message: Message) -> Question:
    """Empty if the act has no answer here, or its slots do not fit it."""
    act = _RENAMED.get(frame.act, frame.act)
    if act in _OF_A_CARER and any(
        map(message.topics.is_carer, message.topics.labels_in(message.text))
    ):
        act = _OF_A_CARER[act]
    is_of_mood = all(metric.topic is not Topic.EATING for metric in message.diary.metrics)
    if act == "advice-prevent" and is_of_mood and message.evidence.is_in_a_hard_stretch:
        act = "advice"  # It is too late to head it off.
    if act in ("advice-should_tell", "advice-reaching_out") and _is_of_an_ex(message):
        act = "advice-decision"
    family, _, detail = act.partition("-")
    if act in _COURTESIES:
        return Question(courtesy=_COURTESIES[act])
    if act in WITH_SLOTS or act == "about-score":
        return _of_the_diary(frame, message)
    if family in TOLD:
        return _told(act)
    if family == "reply":
        sort = _REPLIES[detail]
        return replies.meant(sort, signs_of(message.parts), message.memory) or Question()
    if act == "advice" and (ruled := message.ruled.question).kind == "advice":
        return Question(queries=ruled.queries)  # With what it is for.
    if family in ("advice", "assure"):
        about: Any = detail if detail in get_args(Counsel) else None
        return Question(queries=(Advice(about=about),))
    return Question()
