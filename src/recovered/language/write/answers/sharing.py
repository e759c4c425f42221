"""Being heard: a hard day, a lapse, an urge or a win, with no tally; and ideas, if wanted."""

from itertools import islice

from recovered.analysis.query import Advice, Describe, Fact, Lately, Notes, Sharing, Strengths
from recovered.analysis.query.company import Good
from recovered.analysis.query.days import About, Between
from recovered.analysis.query.notes import Written
from recovered.analysis.query.overview import Surveyed
from recovered.analysis.reports import reports
from recovered.analysis.topics import topic_named
from recovered.diary import Note, Topic
from recovered.diary.window import shifted
from recovered.language.write.advice import OWN_SOURCE
from recovered.language.write.answers.company import good_things
from recovered.language.write.answers.notes import quotable_notes
from recovered.language.write.answers.overview import describe_period
from recovered.language.write.days import topic_name
from recovered.language.write.sentence import Sentence, say
from recovered.language.write.turn import Turn, answer

_MOST_IDEAS = 2
_LEAD_UP_DAYS = 2
_ON_THEIR_MIND_DAYS = 21


def _what_helped(it: Fact[Good], turn: Turn, *topics: str) -> Sentence | None:
    """With `topics`, only a note on one of them."""
    wanted = {note for topic in topics for note in turn.evidence.notes_about(topic)}
    fit = quotable_notes(it, lambda found: (n for n in found.helped if n in wanted or not topics))
    note = next((each for each in fit if turn.is_new(f"helped {each.found.day}")), None)
    return say("company.helped", note, variant=turn.seed) if note else None


def _offer_ideas(turn: Turn) -> None:
    """Twice would be nagging."""
    if turn.is_new("offered ideas"):
        wellbeing = turn.evidence.diary.about_wellbeing
        turn.offer(Advice() if wellbeing else Lately(), "company.offer_ideas")


def _urge(it: Fact[Good], turn: Turn, *, again: bool) -> None:
    if own := next(good_things(it, turn, "urge_ridden"), None) or _what_helped(it, turn):
        turn.add(own)
        turn.closing = say("company.within_reach", variant=turn.seed)
    else:
        turn.say("company.reach_out" if again else "company.urges_pass")
        turn.offer(Advice(), "company.offer_ideas")


def _lapse(turn: Turn) -> None:
    if turn.is_new("next_meal"):
        turn.say("company.next_meal")
    today = turn.evidence.today
    if not turn.evidence.is_old and turn.is_new("offered lead-up"):
        lead_up = Describe(Between(shifted(today, -_LEAD_UP_DAYS), today))
        turn.offer(lead_up, "company.offer_lead_up")
    turn.offer(Strengths(), "company.offer_good")


def _on_their_mind(turn: Turn) -> bool:
    """Names what they have told of, if their latest notes are about it too."""
    today = turn.evidence.today
    for topic in turn.topics:
        about = About((topic,))
        written = turn.ask(Notes(about))
        notes = written.each(lambda found: found.notes) if written else []
        latest = [note for note in notes if (today - note.found.day).days < _ON_THEIR_MIND_DAYS]
        if len({note.found.day for note in latest}) > 1 and turn.is_new(f"mind {topic}"):
            turn.say("company.on_your_mind", latest[0], what=topic_name(topic, turn.evidence))
            turn.remember(topic=topic)
            return True
    return False


def _hard_day(it: Fact[Good], turn: Turn) -> None:
    """The past is brought up only if it bears on what they told, or the diary shows a hard time."""
    now = None if turn.evidence.is_old else turn.ask(Lately())
    is_hard, named = bool(now and now.found.is_hard), _on_their_mind(turn)
    if now and now.found.value == "harder" and not named and turn.is_new("wonder"):
        turn.say("company.no_wonder", now)
    own = _what_helped(it, turn, *turn.topics) if turn.topics else None
    if own is None and is_hard and not turn.question.fear:
        own = _what_helped(it, turn) or next(good_things(it, turn, "came_through"), None)
    turn.add(own)
    _offer_ideas(turn)
    if not turn.closing:
        turn.comfort("company.still_here")


def _win(turn: Turn) -> None:
    """With a good moment of the same sort, if they have written of one."""

    def happy(found: Written) -> list[Note]:
        return [note for note in reversed(found.notes) if "happy" in reports(note)]

    for topic in turn.topics[:1]:
        if written := turn.ask(Notes(About((topic,)))):
            note = next(quotable_notes(written, happy), None)
            if note and turn.is_new(f"happy {note.found.day}"):
                turn.say("company.like_that", note)
    if turn.is_new("offered more good"):
        turn.offer(Strengths(), "company.offer_more_good")


@answer.register
def sharing(query: Sharing, it: Fact[Good], turn: Turn) -> None:
    what, fear = query.what, turn.question.fear
    again = not turn.is_new(f"met {what}") and what in ("urge", "hard_day", "lapse")
    turn.title(f"company.title.{what}")
    turn.comfort(f"company.{'again' if again else 'met'}.{what}")
    if fear:
        turn.comfort(f"company.fear.{fear}")
    elif what == "lapse" and not again:
        turn.comfort("company.not_undone")
    if what == "urge":
        _urge(it, turn, again=again)
    elif what in ("lapse", "calm_lapse"):
        _lapse(turn)
    elif what == "going_without":
        turn.say("company.eat_as_usual")
        _offer_ideas(turn)
    elif what == "hard_day":
        _hard_day(it, turn)
    elif what == "win":
        _win(turn)


def _own_way(query: Advice, turn: Turn) -> Sentence | None:
    """What got them through before, where it is an urge or a lapse that ideas are wanted for."""
    series = turn.evidence.diary.series
    of_eating = query.metric is not None and series[query.metric].metric.topic is Topic.EATING
    told = any(f"met {what}" in turn.memory.said for what in ("urge", "lapse"))
    asked = topic_named("urges") in turn.topics
    good = turn.ask(Sharing("urge")) if of_eating or told or asked else None
    return next(good_things(good, turn, "urge_ridden"), None) if good else None


@answer.register
def advice(query: Advice, it: Fact[Surveyed], turn: Turn) -> None:
    """Their own ideas first, and none twice. The figures behind one stay on its card."""
    if not turn.suggestions:
        turn.say("overview.no_advice")
        if it.found.n:
            describe_period(it, turn)
        turn.offer(Strengths())
        return
    turn.title("overview.advice_title")
    turn.add(own := _own_way(query, turn))
    fresh = (each for each in turn.suggestions if turn.is_new(f"idea {each.title}"))
    for idea in list(islice(fresh, _MOST_IDEAS - bool(own))) or turn.suggestions[:1]:
        offer, why = idea.sentences
        turn.add(offer, why if idea.source == OWN_SOURCE or not why.slots else None)
