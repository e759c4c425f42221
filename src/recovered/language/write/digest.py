"""A person's week, or the days since their last visit."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import pstdev

from recovered.analysis.evidence.finding import Finding
from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import Fact, Lately, Strengths
from recovered.analysis.query.recent import Now
from recovered.analysis.query.review import Beside, Reviewed
from recovered.analysis.strengths import CameThrough, EasedLately, GoodDays, Noted, Strength
from recovered.diary import Window
from recovered.language.write import facts
from recovered.language.write.answers.company import say_strength
from recovered.language.write.answers.lately import say_state
from recovered.language.write.findings import say_finding
from recovered.language.write.sentence import Phrase, Sentence, phrase, say
from recovered.language.write.turn import Turn

_LEAST_TO_COMPARE = 3
_MOST_BEHAVIOURS = 2
_MOST_WINS = 3
_WORTH_A_SENTENCE = 1.0
WEEK = 7


def share_of_days(row: Fact[Beside]) -> Phrase:
    now = row.part(lambda each: each.now)
    return facts.share(now.part(lambda sample: sample.yeses), now)


def _measure(it: Fact[Beside], period: Window) -> Sentence:
    row = it.found
    form = "mean" if not row.is_counted else "counted" if row.now.yeses else "absent"
    against = Phrase()
    if row.before.n >= _LEAST_TO_COMPARE:
        then = phrase(f"updates.digest.{'week' if period.days == WEEK else 'time'}_before")
        like = "share" if row.is_counted else "mean"
        against = phrase(f"updates.digest.against_{like}", it, then=then)
    return say(f"updates.digest.{form}", it, share=share_of_days(it), against=against)


def _how_far_it_moved(row: Beside) -> float:
    """In SDs of the two periods' days together."""
    if row.before.n < _LEAST_TO_COMPARE or row.metric.sensitive:
        return 0
    spread = pstdev([*row.now.values.values(), *row.before.values.values()])
    return abs(row.now.mean - row.before.mean) / (spread or 1)


def _most_telling(found: Reviewed) -> list[Beside]:
    """A behaviour that is absent from both periods is not brought up."""
    rows = [row for row in found.measures if row.now.n >= _LEAST_TO_COMPARE]
    eating = [r for r in rows if is_behaviour(r.metric) and (r.now.yeses or r.before.yeses)]
    others = [row for row in rows if not (is_behaviour(row.metric) or row.is_occasional)]
    moved = max(others[1:], key=_how_far_it_moved, default=None)
    largest = [moved] if moved and _how_far_it_moved(moved) >= _WORTH_A_SENTENCE else []
    return [*eating[:_MOST_BEHAVIOURS], *others[:1], *largest]


def write_period(it: Fact[Reviewed], turn: Turn) -> None:
    if not it.found.n:
        turn.say("updates.digest.empty", it)
        return
    if now := turn.ask(Lately()):
        say_state(now, turn)
    period = it.found.window
    turn.say(f"updates.digest.{'opening' if period.days > 1 else 'one_day'}", it)
    turn.add(*(_measure(row, period) for row in it.each(_most_telling)))
    if now and now.found.is_hard:
        turn.say("lately.kind_word")
    elif now and now.found.value == "usual" and _is_still_hard(now.found, it.found):
        turn.say("lately.still_hard")


def _is_still_hard(now: Now, review: Reviewed) -> bool:
    hard = {move.metric for move in now.moves if move.shift.usually_hard}
    return any(r.metric in hard and (r.now.yeses or not r.is_counted) for r in review.measures)


def _is_of(period: Window, strength: Strength) -> bool:
    match strength:
        case Noted(notes):
            return notes[0].day in period
        case GoodDays(days=days):
            return days[-1] in period
        case CameThrough(stretch):
            # That it has ended only shows some days afterwards.
            return stretch.window.end >= period.before().start
        case EasedLately(shift):
            return shift.window.end in period
    return False


def _within(period: Window, strength: Strength) -> Strength:
    if isinstance(strength, Noted):
        return Noted(tuple(n for n in strength.notes if n.day in period), strength.kind)
    return strength


def wins(period: Window, turn: Turn) -> list[Sentence]:
    """The true good things of these days."""
    if not (good := turn.ask(Strengths())):
        return []
    own = good.each(lambda g: (_within(period, s) for s in g.strengths if _is_of(period, s)))
    said = (say_strength(each, turn) for each in own)
    return list(islice(filter(None, said), _MOST_WINS))


def news(findings: Sequence[Fact[Finding]]) -> Iterator[Sentence]:
    if findings:
        yield say("updates.digest.news")
    yield from map(say_finding, findings)
    if any(each.found.kind == "link" for each in findings):
        yield say("updates.digest.no_cause")
