"""What tends to come with something."""

from dataclasses import dataclass

from recovered.analysis.factors import Factor
from recovered.analysis.query import Advice, Describe, Fact, Factors, Notes
from recovered.analysis.query.days import About, Around, Last, Where
from recovered.analysis.query.factors import Explained
from recovered.diary import Metric, Topic
from recovered.language.write.days import clause, scope
from recovered.language.write.findings import Side, say_finding
from recovered.language.write.sentence import Phrase, Sentence, joined, phrase, say
from recovered.language.write.subjects import subject
from recovered.language.write.turn import Turn, answer


@dataclass(frozen=True)
class Told:
    factor: Factor

    @property
    def metric(self) -> Metric:
        return self.factor.link.metrics[1]

    @property
    def a(self) -> Side:
        return Side(self.metric, self.factor.with_it)

    @property
    def b(self) -> Side:
        return Side(self.metric, self.factor.without)


def factor_days(it: Fact[Factor]) -> Phrase:
    """ "days with no lunch logged", "days when you wrote about work"."""
    factor = it.found
    if factor.metric is None:
        return phrase(f"factors.days.{factor.kind}", it)
    metric, high = it.evidence.diary.series[factor.metric].metric, factor.end == "high"
    test = Where(metric.id, "at_least" if high else "below", factor.link.threshold or 1)
    key = "after_night" if metric.nightly and metric.is_binary else "when"
    return phrase(f"factors.days.{key}", what=clause(test, it.evidence))


def say_factor(query: Factors, it: Fact[Factor], *, named: bool = False) -> Sentence:
    """If its days have just been `named`, they are "those days"."""
    if query.looking == "after":
        return say_finding(it.part(lambda factor: factor.link))
    told = it.part(Told)
    metric, derived = told.found.metric, query.of and not isinstance(query.of, str | Where)
    what = clause(query.of, it.evidence) if derived else phrase("factors.did", told)  # type: ignore[arg-type]
    timing = phrase("factors.day_after" if it.found.lag_days else "factors.on")
    form = "yes_no" if metric.is_binary else "level"
    figures = phrase(
        f"factors.{form}{'_named' * named}", told, what=what, timing=timing, days=factor_days(it)
    )
    return say(f"findings.{it.found.tier}", told=figures)


def _is_plain_count(query: Factors, factor: Factor) -> bool:
    is_counted = factor.link.metrics[1].is_binary and not factor.lag_days
    return is_counted and factor.tier == "finding" and query.looking == "before"


def _say_the_rest(query: Factors, rest: list[Fact[Factor]], turn: Turn) -> None:
    """Counts like the first share a sentence, with their figures kept out of the way."""
    counted = [each for each in rest if _is_plain_count(query, each.found)]
    if counted:
        days = (phrase("factors.aside", f.part(Told), days=factor_days(f)) for f in counted)
        turn.say("factors.the_same", days=joined(days))
    for factor in (each for each in rest if each not in counted):
        if factor is rest[-1]:
            turn.open_with("factors.also")
        turn.add(say_factor(query, factor))


def _offer(query: Factors, found: Explained, turn: Turn) -> None:
    if topic := next((f.label for f in found.factors if f.kind == "topic"), None):
        turn.remember(topic=topic)
        turn.offer(Notes(About((topic,))))
    metric = turn.evidence.diary.series[query.of].metric if isinstance(query.of, str) else None
    if metric and metric.is_binary and metric.topic is Topic.EATING and not found.factors:
        last = Describe(Around(Last(Where(metric.id, "above", 0)), 3))
        turn.offer(last, "factors.offer_last")
    if query.side == "hard" and found.value == "linked":
        turn.offer(Advice(metric.id if metric else None))


@answer.register
def factors(query: Factors, it: Fact[Explained], turn: Turn) -> None:
    found, told = it.found, it.each(lambda explained: explained.factors)
    if found.value == "linked" and turn.question.asks_for_more:
        turn.say("factors.nothing_more")
    elif found.value == "linked":
        if query.looking == "before":
            key = "lead_up" if told[0].found.lag_days else "lead"
            turn.say(
                f"factors.{key}", days=factor_days(told[0]), when=scope(query.among, turn.evidence)
            )
        turn.add(say_factor(query, told[0], named=query.looking == "before"))
        _say_the_rest(query, told[1:], turn)
        if found.was_hint:
            turn.say("effects.was_hint")
        if turn.question.asks_why:
            turn.note_once("effects.cannot_show_why")
        else:
            turn.note_once("factors.not_a_cause")
    else:
        turn.say("factors.nothing_clear", subject=subject(query, turn.evidence))
        turn.add(*(say_factor(query, factor) for factor in told))
        if not told:
            alone = len(turn.evidence.diary.series) == 1 and not turn.evidence.diary.notes
            turn.say("factors.nothing_to_try" if alone else "factors.may_still_be")
    _offer(query, found, turn)
