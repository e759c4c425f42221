"""What of their own diary is worth bringing to someone who tells of something."""

from collections.abc import Callable, Iterable
from statistics import median_low

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import Compare, Count, Fact, Lately, Notes, Recent, Stretches
from recovered.analysis.query.company import Good
from recovered.analysis.query.days import About, Between, Felt, both
from recovered.analysis.topics import (
    are_nested,
    is_care,
    is_coping,
    is_person,
    is_pleasant,
    may_weigh,
    topic_named,
)
from recovered.diary import Note, Topic, Window
from recovered.diary.window import shifted
from recovered.language.write.answers.company import good_things, then_and_now
from recovered.language.write.answers.falls import is_a_comedown
from recovered.language.write.answers.gaps import has_eased
from recovered.language.write.answers.moves import say_move
from recovered.language.write.answers.notes import quotable_notes
from recovered.language.write.answers.stretches import LONG_DAYS
from recovered.language.write.days import topic_name
from recovered.language.write.sentence import Sentence, say
from recovered.language.write.turn import Turn

Recall = Callable[[Fact[Good], Turn], Sentence | None]

_ON_THEIR_MIND_DAYS = 21
_LEAST_TOPIC_DAYS = 4
_FOUR_WEEKS = 28
_MOSTLY_HARD = 0.5


def _quoted(
    it: Fact[Good], turn: Turn, key: str, pick: Callable[[Good], Iterable[Note]], *topics: str
) -> Sentence | None:
    """The latest that is on one of these topics, if any are given. Today's is no memory."""
    evidence = turn.evidence
    wanted = {note for topic in topics for note in evidence.notes_about(topic)}

    def fitting(found: Good) -> Iterable[Note]:
        return (n for n in pick(found) if n.day < evidence.today and (n in wanted or not topics))

    note = next((each for each in quotable_notes(it, fitting) if turn.is_fresh(each.found)), None)
    return say(f"told.recalled.{key}", note, variant=turn.seed) if note else None


def helped(it: Fact[Good], turn: Turn) -> Sentence | None:
    return _quoted(it, turn, "helped", lambda found: found.helped)


def helped_with_it(it: Fact[Good], turn: Turn) -> Sentence | None:
    """Not with a person, who may be the very one that they cannot turn to."""
    topics = [each for each in turn.topics if not is_person(each)]
    return _quoted(it, turn, "helped", lambda found: found.helped, *topics) if topics else None


def reached_out(it: Fact[Good], turn: Turn) -> Sentence | None:
    """With the person that they named, or else with anyone."""
    for labels in (turn.topics, turn.evidence.notebook.every):
        if people := list(filter(is_person, labels)):
            return _quoted(
                it, turn, "reached_out", lambda f: f.helped + f.noted("urge_ridden"), *people
            )
    return None


def managed_a_meal(it: Fact[Good], turn: Turn) -> Sentence | None:
    meals = topic_named("meals") or ""
    return _quoted(it, turn, "managed", lambda found: found.noted("happy"), meals)


def happy_like_that(it: Fact[Good], turn: Turn) -> Sentence | None:
    topics = [each for each in turn.topics if is_person(each) or is_pleasant(each)]
    topics = sorted(topics, key=lambda each: not is_person(each))[:1]
    return _quoted(it, turn, "like_that", lambda f: f.noted("happy"), *topics) if topics else None


def rode_an_urge(it: Fact[Good], turn: Turn) -> Sentence | None:
    return next(good_things(it, turn, "urge_ridden"), None)


def came_through(it: Fact[Good], turn: Turn) -> Sentence | None:
    return next(good_things(it, turn, "came_through"), None)


def how_long_they_last(_: Fact[Good], turn: Turn) -> Sentence | None:
    """The length of one stretch, just told, may be what frightened them."""
    every = turn.ask(Stretches()) if turn.earlier.kind == "stretches" else None
    if not (every and every.found.finished[2:]):
        return None
    lengths = every.part(lambda found: [each.window.days for each in found.finished])
    if median_low(lengths.found) > LONG_DAYS:
        return None
    return say("told.recalled.usual_length", lengths.part(median_low), count=lengths.part(len))


def progress(_: Fact[Good], turn: Turn) -> Sentence | None:
    now = turn.ask(Lately())
    return None if now and now.found.is_hard else next(then_and_now(turn), None)


def steadier_before(_: Fact[Good], turn: Turn) -> Sentence | None:
    """In a relapse, the weeks before it beside the diary's first."""
    lately, span = turn.evidence.lately, turn.evidence.diary.span
    if not (lately.is_still_harder and lately.since and span):
        return None
    before = Window.ending(shifted(lately.since, -1), _FOUR_WEEKS)
    first = Window.starting(span.start, _FOUR_WEEKS)
    a, b = (Between.of(each) for each in (before, first))
    lapses = (m for m in turn.evidence.diary.metrics if is_behaviour(m) and not m.sensitive)
    metric = next((each for each in lapses if each.is_binary), None)
    compared = metric and first.end < before.start and turn.ask(Compare(metric.id, a, b))
    gap = compared.part(lambda found: found.gap) if compared else None
    is_worth_saying = gap and has_eased(gap) and turn.is_new("steadier")
    return say("told.recalled.steadier", gap) if is_worth_saying else None


def harder_now(_: Fact[Good], turn: Turn) -> Sentence | None:
    now = None if turn.evidence.is_old else turn.ask(Lately())
    if (
        now
        and now.found.lately.is_still_harder
        and not is_a_comedown(now.found)
        and turn.is_new("wonder")
    ):
        return say("told.recalled.no_wonder", now)
    return None


def worse_nights(_: Fact[Good], turn: Turn) -> Sentence | None:
    for metric in (m for m in turn.evidence.diary.metrics if m.topic is Topic.SLEEP):
        recent = turn.ask(Recent(metric.id))
        if recent and recent.found.move.leans_harder and turn.is_new("nights"):
            return say_move(recent.part(lambda found: found.move), metric.id)
    return None


def on_their_mind(_: Fact[Good], turn: Turn) -> Sentence | None:
    """What they told of, if it has filled their notes in a time that has been harder."""
    now, today = turn.ask(Lately()), turn.evidence.today
    lately = [topic.label for topic in now.found.topics] if now and now.found.is_hard else []
    lately = [topic for topic in lately if not topic.istitle()]  # A friend is no preoccupation.
    for topic in (
        t for t in lately if any(t == each or are_nested(t, each) for each in turn.topics)
    ):
        written = turn.ask(Notes(both(About((topic,)), Window.ending(today, _ON_THEIR_MIND_DAYS))))
        if written and written.found.notes[1:] and turn.is_new(f"mind {topic}"):
            turn.remember(topic=topic)
            notes, what = written.part(lambda found: found.notes), topic_name(topic, turn.evidence)
            days = written.part(lambda found: len(found.days))
            return say("told.recalled.on_your_mind", notes, what=what, count=days)
    return None


def often_hard(_: Fact[Good], turn: Turn) -> Sentence | None:
    """What they told of, if most days with a note on it were among their hardest third."""
    # A friend or a therapist is written about on hard days because they are turned to.
    others = (
        each for each in turn.topics if may_weigh(each) or not (is_person(each) or is_care(each))
    )
    for topic in [each for each in others if not (is_coping(each) or is_pleasant(each))][:1]:
        days = turn.ask(Count(Felt("hard"), About((topic,))))
        if not days or days.found.n < _LEAST_TOPIC_DAYS or not turn.is_new(f"mind {topic}"):
            continue
        side = days.part(lambda found: 1 if found.value >= _MOSTLY_HARD * found.n else -1)
        if side.found > 0:
            return say("told.recalled.often_hard", what=topic_name(topic, turn.evidence), side=side)
    return None
