"""Choose between the rules' reading and the learned ones, and say so when in doubt."""

from typing import Any

from recovered.analysis.query import Query, Sharing
from recovered.encoder import load_encoder
from recovered.language.question import Question
from recovered.language.read.acts.judging import clues_to
from recovered.language.read.acts.listener import Listener, shape_of
from recovered.language.read.acts.readings import Readings, heard_in
from recovered.language.read.acts.scorer import Scorer
from recovered.language.read.acts.sense import may_be_cheered
from recovered.language.read.acts.settled import is_settled
from recovered.language.read.acts.slots import Slots
from recovered.language.read.focus import separate_questions
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import more_exactly

_ASKING_BACK, _EVEN, _A_RIVAL = 0.55, 0.5, 0.3
_SURE, _FAR_BETTER = 0.8, 0.5
_PLAINLY_TOLD = 0.6
_FEELINGS = {"hard": "hard_day", "lapse": "lapse", "urge": "urge", "glad": "win"}


def _with_what_is_told(question: Question, readings: Readings) -> Question:
    if not question.queries:
        return question
    also, chance = next(iter(readings.heads.also(readings.features).items()))
    feeling: Any = _FEELINGS.get(also) if chance > _PLAINLY_TOLD else None
    told = question.model_copy(update={"feeling": feeling})
    is_kept = question.feeling in ("lapse", "urge") or question.situation
    is_unsafe = feeling == "win" and not may_be_cheered(readings.message)
    return question if is_kept or is_unsafe else told


def _laid_out_as_before(question: Question, message: Message) -> Question:
    """After binges month by month, "and vomiting?" is month by month too."""
    is_again = signs_of(message.parts).says("!count !window !ask !statistic")
    is_by_month = is_again and message.memory.asked.act == "monthly"
    is_another_metric = question.metric_ids != message.memory.asked.metric_ids
    is_alike = is_by_month and is_another_metric and question.kind in ("count", "statistic")
    return question.model_copy(update={"act": "monthly"}) if is_alike else question


def _likeliest_hurt(ranked: list[tuple[Question, float]]) -> Any:
    """Where its situation is in doubt, the feeling may still be plain."""
    felt = {each.shared for each, worth in ranked if worth > _A_RIVAL} - {None}
    if not felt or "win" in felt:
        return None
    return felt.pop() if len(felt) == 1 else "hard_day"


def _in_doubt(ranked: list[tuple[Question, float]], ruled: Question, message: Message) -> Question:
    """Asking back is of little use, but does no harm: a reading has to be worth more than that."""
    (best, worth), *_ = ranked
    is_lost = not (best.queries or best.courtesy or best.untracked)
    if worth >= _ASKING_BACK and not is_lost:
        return best
    own = next((worth for each, worth in ranked if each == ruled), 0)
    is_whole = message.ruled.trust == "whole" and (ruled.kind == "sharing" or own > _EVEN)
    if own and (ruled.untracked or is_whole):
        return ruled
    if not message.clauses.is_request and best.kind == "sharing":
        return Question(queries=(Sharing(_likeliest_hurt(ranked) or "news"),))
    likely = (
        each for each, worth in ranked if worth > _A_RIVAL and each.kind not in (None, "sharing")
    )
    sorts: dict[str, Query] = {}
    for query in (query for each in likely for query in each.queries[:1]):
        sorts.setdefault(shape_of(query), query)
    choices = tuple(sorts.values())[:2]
    return Question(choices=choices) if choices else best


def _as_an_opening(
    ranked: list[tuple[Question, float]], ruled: Question, message: Message
) -> Question:
    """The first reading has learned from far more opening messages, and so is seldom overruled."""
    (best, worth), *_ = ranked
    own = next((each for question, each in ranked if question == ruled), None)
    if own is None:
        return _in_doubt(ranked, ruled, message)
    if ruled.untracked and signs_of(message.parts).says("!unknown"):
        return ruled
    is_alike = best.kind in ("sharing", "advice") or best.queries[:1] == ruled.queries[:1]
    is_a_refinement = best.kind == ruled.kind and is_alike and worth >= _ASKING_BACK
    is_far_better = worth > _SURE and (worth - own > _FAR_BETTER or not ruled.queries)
    return best if is_a_refinement or is_far_better else ruled


def _is_part_of(ruled: Question, chosen: Question, message: Message) -> bool:
    """The rules may have read the same thing, only more fully."""
    are_several = separate_questions(message.parts)[1:] or signs_of(message.parts).says("AND>count")
    if ruled.queries[1:] and are_several:
        return not set(chosen.queries[:1]).isdisjoint(ruled.queries)
    is_a_looser_form = (ruled.kind, chosen.kind) == ("comparison", "relationship")
    is_of_both = len(chosen.metric_ids) > 1 and set(chosen.metric_ids) == set(ruled.metric_ids)
    return is_a_looser_form and is_of_both and not message.memory.asked.kind


def on_second_thoughts(ruled: Question, message: Message) -> Question:
    encoder = load_encoder()
    if encoder is None or is_settled(ruled, message):
        return ruled
    heard = heard_in(message, encoder)
    readings = Readings(message, Slots(message), heard, Listener.load(), Scorer.load("slots"))
    own, judge = readings.questions(), Scorer.load("judge")
    every = readings.candidates(ruled, own)
    chances = ((each, judge.chance(clues_to(readings, each, ruled, own))) for each in every)
    choose = _in_doubt if message.memory.asked.kind else _as_an_opening
    chosen = choose(sorted(chances, key=lambda each: -each[1]), ruled, message)
    if _is_part_of(ruled, chosen, message):
        return ruled
    if chosen.kind == "sharing":
        return more_exactly(chosen, message.text)
    return _with_what_is_told(_laid_out_as_before(chosen, message), readings)
