"""Falls in mood that "harder" and "usual" would both tell badly."""

from recovered.analysis.query import Advice, Compare, Fact
from recovered.analysis.query.days import Between
from recovered.analysis.query.recent import Now
from recovered.diary import Topic
from recovered.diary.window import shifted
from recovered.language.write.answers.gaps import say_gap
from recovered.language.write.answers.moves import say_move
from recovered.language.write.days import scope
from recovered.language.write.sentence import Phrase, Sentence, phrase
from recovered.language.write.turn import Turn

_SEASON, _YEAR = 91, 365
_SHARP = 0.2


def a_lasting_fall(days: int, turn: Turn) -> Sentence | None:
    """Months of low mood become the usual, and are what a doctor most needs to hear."""
    moods = (each.metric for each in turn.evidence.outcomes if each.metric.topic is Topic.MOOD)
    mood, span = next(moods, None), turn.evidence.diary.span
    if not (mood and span and span.days > _YEAR):
        return None
    months = Between(shifted(span.end, -days), span.end)
    compared = turn.ask(Compare(mood.id, months, Between(span.start, shifted(months.start, -1))))
    gap = compared.part(lambda found: found.gap) if compared else None
    if not (gap and gap.found.is_clear and mood.is_improvement(gap.found.size) is False):
        return None
    return say_gap(gap, mood.id, scope(months, turn.evidence), phrase("company.before"), Phrase())


def months_of_it(turn: Turn) -> Sentence | None:
    return a_lasting_fall(2 * _SEASON, turn) or a_lasting_fall(_SEASON, turn)


def is_a_comedown(now: Now) -> bool:
    """Harder than a very good spell may be no harder than the diary as a whole."""
    if now.value != "harder" or now.turned or not now.telling or now.evidence.is_in_a_hard_stretch:
        return False
    if now.evidence.is_old or any(move.is_counted for move in now.telling):
        return False
    return all(move.metric.is_improvement(move.shift.now - move.whole.mean) for move in now.telling)


def say_comedown(it: Fact[Now], turn: Turn) -> bool:
    if not is_a_comedown(it.found):
        return False
    move = it.each(lambda found: found.telling)[0]
    turn.title("lately.title.comedown")
    turn.say("lately.comedown")
    turn.add(say_move(move, move.found.metric.id))
    turn.say("lately.whole_diary", move.part(lambda each: each.whole))
    return True


def say_months_of_it(it: Fact[Now], turn: Turn) -> bool:
    is_level = it.found.value == "usual" and not it.found.changed
    if not (is_level and "months" in turn.message and (fall := months_of_it(turn))):
        return False
    turn.title("lately.title.long_view")
    turn.add(fall)
    turn.say("lately.not_imagined")
    turn.offer(Advice())
    return True


def say_sharp_dip(it: Fact[Now], turn: Turn) -> bool:
    """A mood that is plainly down is not "much like your usual", though it may pass no test."""
    now = it.found
    if now.value != "usual" or now.changed or now.turned or it.evidence.is_old:
        return False
    moods = it.each(lambda found: [m for m in found.moves if m.metric.topic is Topic.MOOD][:1])
    for move in (each for each in moods if each.found.leans_harder and not each.found.is_counted):
        low, high = move.found.metric.bounds or (0, 0)
        if low < high and abs(move.found.size) >= _SHARP * (high - low):
            turn.title("lately.title.dip")
            turn.add(say_move(move, move.found.metric.id))
            turn.say("lately.dip")
            turn.offer(Advice())
            return True
    return False
