"""Advice and reassurance on one thing, with something of their own where the diary has it."""

from recovered.analysis.query import Appointment, Fact, Lately, Notes, Sharing, Strengths
from recovered.analysis.query.company import Good
from recovered.analysis.topics import is_person
from recovered.diary import Topic
from recovered.language.write.answers import recalled as own
from recovered.language.write.answers.company import pattern_to_bring
from recovered.language.write.answers.lately import describe_now
from recovered.language.write.days import topic_name
from recovered.language.write.sentence import Sentence, joined, say
from recovered.language.write.turn import Turn

_MOST_NAMED = 2


def _who_has_helped(_: Fact[Good], turn: Turn) -> Sentence | None:
    written, labels = turn.ask(Notes(which="helped")), turn.evidence.notebook.every
    notes = set(written.found.notes) if written else set()
    people = [each for each in labels if is_person(each) and notes.intersection(labels[each])]
    named = joined(topic_name(each, turn.evidence) for each in people[:_MOST_NAMED])
    return say("told.recalled.people", who=named) if people else None


_RECALLS: dict[str, tuple[own.Recall, ...]] = {
    "urge": (own.rode_an_urge, own.helped),
    "urge_length": (own.rode_an_urge,),
    "reaching_out": (own.reached_out,),
    "should_tell": (own.reached_out,),
    "who": (_who_has_helped,),
    "meal_event": (own.managed_a_meal,),
    "prevent": (lambda _, turn: pattern_to_bring(turn, "to_watch"), own.helped),
    "recover": (own.came_through, own.progress, own.rode_an_urge),
    "lapse": (own.steadier_before, own.progress, own.came_through, own.rode_an_urge),
}
_FOR_AN_APPOINTMENT = ("tell_carer", "less_care", "first_visit", "vomiting", "seeing_someone")


def _seeing_someone(turn: Turn) -> None:
    """A diary that looks ordinary is never a reason to stay away."""
    turn.headline = say("overview.seeing_someone_title")
    turn.say("overview.seeing_someone")
    now = turn.ask(Lately())
    if now and (now.found.is_hard or now.found.lately.usual_is_hard):
        describe_now(now, turn)


def _logs_eating(turn: Turn) -> bool:
    return any(metric.topic is Topic.EATING for metric in turn.evidence.diary.metrics)


def counsel(about: str, turn: Turn) -> None:
    turn.title("counsel.title")
    if about == "seeing_someone":
        _seeing_someone(turn)
    elif about == "reaching_out":
        turn.say("overview.reaching_out")
    else:
        of_eating = about in ("prevent", "meal_event") and _logs_eating(turn)
        turn.say_in_turn(f"counsel.{about}{'_eating' * of_eating}")
    if good := turn.ask(Sharing("hard_day")):
        recalled = (recall(good, turn) for recall in _RECALLS.get(about, ()))
        turn.add(next(filter(None, recalled), None))
    if about == "reaching_out" and not any(map(is_person, turn.touched)):
        turn.say("overview.also_a_doctor")
    elif about in _FOR_AN_APPOINTMENT:
        turn.offer(Appointment(), "told.offer.appointment")
    elif about == "recover":
        turn.offer(Strengths(), "told.offer.more_good" if turn.body[1:] else "told.offer.good")
