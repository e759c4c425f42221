"""The second reading: the judge weighs the rules' reading against the learned ones."""

from typing import Any

from recovered.encoder import Encoder, load_encoder
from recovered.language.question import Question
from recovered.language.read.acts.choosing import as_an_opening, mid_conversation
from recovered.language.read.acts.judging import clues_to
from recovered.language.read.acts.listener import Listener, alone
from recovered.language.read.acts.readings import Readings, heard_in
from recovered.language.read.acts.scorer import Scorer
from recovered.language.read.acts.sense import is_clouded, may_be_cheered
from recovered.language.read.acts.settled import is_settled
from recovered.language.read.acts.slots import Slots
from recovered.language.read.focus import separate_questions
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of
from recovered.language.read.telling import more_exactly, tells_of_a_win

_PLAINLY_TOLD, _PLAINLY_UNRELATED = 0.6, 0.6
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


def _is_part_of(ruled: Question, chosen: Question, message: Message) -> bool:
    """The rules may have read the same thing, only more fully."""
    are_several = separate_questions(message.parts)[1:] or signs_of(message.parts).says("AND>count")
    if ruled.queries[1:] and are_several:
        return not set(chosen.queries[:1]).isdisjoint(ruled.queries)
    is_a_looser_form = (ruled.kind, chosen.kind) == ("comparison", "relationship")
    is_of_both = len(chosen.metric_ids) > 1 and set(chosen.metric_ids) == set(ruled.metric_ids)
    return is_a_looser_form and is_of_both and not message.memory.asked.kind


def _is_unrelated(message: Message, encoder: Encoder) -> bool:
    """ "Will it rain tomorrow?" has the form of a question of hope, and none of its matter."""
    if message.memory.asked.kind or message.ruled.trust in ("whole", "firm"):
        return False
    return Listener.load().act(alone(message.text, encoder))["off_topic-"] > _PLAINLY_UNRELATED


def on_second_thoughts(ruled: Question, message: Message) -> Question:
    encoder = load_encoder()
    if encoder is None or is_settled(ruled, message):
        return ruled
    if ruled.queries and _is_unrelated(message, encoder):
        return Question()
    heard = heard_in(message, encoder)
    readings = Readings(message, Slots(message), heard, Listener.load(), Scorer.load("slots"))
    own, judge = readings.questions(), Scorer.load("judge")
    every = readings.candidates(ruled, own)
    chances = ((each, judge.chance(clues_to(readings, each, ruled, own))) for each in every)
    choose = mid_conversation if message.memory.asked.kind else as_an_opening
    chosen = choose(sorted(chances, key=lambda each: -each[1]), ruled, message)
    if _is_part_of(ruled, chosen, message):
        return ruled
    if (
        chosen.courtesy == "goodbye"
        and tells_of_a_win(message.text)
        and not is_clouded(message.text)
    ):
        return Question(courtesy="goodbye_well_done")
    if chosen.kind == "sharing":
        return more_exactly(chosen, message.text)
    return _with_what_is_told(_laid_out_as_before(chosen, message), readings)
