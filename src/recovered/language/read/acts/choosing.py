"""Which of the judged readings to answer, or whether to ask back."""

from typing import Any

from recovered.analysis.query import Query, Sharing
from recovered.language.question import Question
from recovered.language.read.acts.listener import shape_of
from recovered.language.read.acts.readings import sort_of
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of

Ranked = list[tuple[Question, float]]
"""Each reading with its worth, from 0 to 1, and the best first."""

_ASKING_BACK, _EVEN, _ASKING_AGAIN, _A_RIVAL = 0.55, 0.5, 0.4, 0.3
_LIKELY, _SURE, _FAR_BETTER = 0.6, 0.8, 0.5
_LITTLE_TO_LOSE = ("lately", "advice")
_ONLY_LISTENING = Question(queries=(Sharing("news"),))


def _feeling(ranked: Ranked) -> Any:
    """Where the situation is in doubt, the feeling may still be plain."""
    felt = {each.shared for each, worth in ranked if worth > _A_RIVAL} - {None}
    if felt == {"win"}:
        return "win" if ranked[0][1] > _EVEN else "news"
    if not felt or "win" in felt:
        return "news"
    return felt.pop() if len(felt) == 1 else "hard_day"


def _least_worth(ranked: Ranked, message: Message) -> float:
    """Asking back is of little use, but does no harm: a reading has to be worth more than that."""
    (best, _), *rest = ranked
    if best.kind == "sharing":
        return _ASKING_BACK
    like = [own for each, own in rest[:1] if each.kind == best.kind and own > _ASKING_AGAIN]
    if like and sort_of(rest[0][0]) == sort_of(best) and best.kind == "stretches":
        return _ASKING_AGAIN  # Any dates inside a stretch find the same one.
    if message.memory.offered_as or best.kind in _LITTLE_TO_LOSE:
        return _ASKING_AGAIN
    return _EVEN if like and like[0] > _EVEN else _ASKING_BACK


def _asking_back(ranked: Ranked) -> Question:
    likely = (each for each, own in ranked if own > _A_RIVAL and each.kind not in (None, "sharing"))
    sorts: dict[str, Query] = {}
    for query in (query for each in likely for query in each.queries[:1]):
        sorts.setdefault(shape_of(query), query)
    if choices := tuple(sorts.values())[:2]:
        return Question(choices=choices)
    best = ranked[0][0]
    if best.kind == "sharing" and ranked[0][1] > _ASKING_AGAIN:
        return Question(queries=(Sharing(_feeling(ranked)),))
    return Question() if best.queries else best


def mid_conversation(ranked: Ranked, ruled: Question, message: Message) -> Question:
    if ranked[0][0] == _ONLY_LISTENING and any(own > _ASKING_BACK for _, own in ranked[1:]):
        ranked = ranked[1:]  # Bare listening is never wrong, and never of much use.
    (best, worth), *_ = ranked
    is_lost = not (best.queries or best.courtesy or best.untracked)
    if worth >= _least_worth(ranked, message) and not is_lost:
        return best
    own = next((each for question, each in ranked if question == ruled), 0)
    is_whole = message.ruled.trust == "whole" and (ruled.kind == "sharing" or own > _EVEN)
    if own and (ruled.untracked or is_whole):
        return ruled
    is_only_told = best.kind == "sharing" or (is_lost and not best.choices)
    if not message.clauses.is_request and is_only_told:
        return Question(queries=(Sharing(_feeling(ranked)),))
    return _asking_back(ranked)


def as_an_opening(ranked: Ranked, ruled: Question, message: Message) -> Question:
    """The first reading has learned from far more opening messages, and so is seldom overruled."""
    (best, worth), *_ = ranked
    own = next((each for question, each in ranked if question == ruled), None)
    if own is None or (ruled.kind == "sharing" and ruled.shared == "win" and own < _ASKING_AGAIN):
        return mid_conversation(ranked, ruled, message)
    if ruled.untracked and signs_of(message.parts).says("!unknown"):
        return ruled
    is_alike = best.kind in ("sharing", "advice") or best.queries[:1] == ruled.queries[:1]
    is_a_refinement = best.kind == ruled.kind and is_alike and worth >= _ASKING_BACK
    is_far_better = worth > _SURE and (worth - own > _FAR_BETTER or not ruled.queries)
    if is_a_refinement or is_far_better:
        return best
    if own < _A_RIVAL and worth > _LIKELY and best.kind not in (None, "sharing", ruled.kind):
        if best.kind == "advice":
            return best
        rival = () if ruled.kind == "sharing" else ruled.queries[:1]
        return Question(choices=(*best.queries[:1], *rival)) if ruled.queries else ruled
    return ruled
