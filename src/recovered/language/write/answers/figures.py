"""Answers that are a number, a word or a date."""

from recovered.analysis.query import Commonest, DaysSince, Fact, Measure, Notes, Recent, When
from recovered.analysis.query.commonest import Tally
from recovered.analysis.query.days import EVERY_DAY, About, Between, Occasion, Peak, both, parts_of
from recovered.analysis.query.measure import Measured
from recovered.analysis.query.when import Dated
from recovered.diary import MetricKind, Topic, Window
from recovered.diary.catalogue import MEALS
from recovered.language.write import facts
from recovered.language.write.answers.events import say_source
from recovered.language.write.answers.moves import say_move
from recovered.language.write.answers.notes import quotable_notes
from recovered.language.write.days import clause, scope, split_tests
from recovered.language.write.sentence import Phrase, given, phrase, say
from recovered.language.write.turn import Turn, answer


def _words_that_day(found: Measured) -> list[str]:
    entries = (entry for entry in found.series.readings if entry.day == found.days[-1])
    return list(dict.fromkeys(word for entry in entries for word in entry.words))


def _on_one_day(it: Fact[Measured], turn: Turn, key: str, when: Phrase) -> None:
    metric, diary, words = it.found.metric, turn.evidence.diary, it.part(_words_that_day)
    on = phrase("figures.on", it) if diary.dated else Phrase()
    if metric.id == MEALS.id and words.found:
        turn.say("figures.day.meals", words, on=on)
        return
    if metric.is_binary and diary.bucket == "day":
        key = "did" if it.found.value else "did_not"
    banded = words.found and metric.kind is MetricKind.SCORE
    band = phrase("figures.band", words) if banded else Phrase()
    turn.say(f"figures.day.{key}", it, on=on, band=band, when=when)
    if words.found and metric.kind is MetricKind.RATING and not metric.level_names:
        turn.say("figures.picked", words, on=on)
    turn.remember(day=it.found.days[-1])


def _is_on_side(found: Measured, way: str | None) -> bool | None:
    metric = found.metric
    if way in ("good", "bad") and metric.better:
        way = "higher" if (metric.better == "higher") == (way == "good") else "lower"
    if way == "lower":
        return None if metric.low_up_to is None else found.value <= metric.low_up_to
    return None if metric.high_from is None else found.value >= metric.high_from


def _around_the_mean(it: Fact[Measured], turn: Turn) -> None:
    """ "How was my stress?" deserves more than one number."""
    summary = it.part(lambda found: found.summary)
    if summary.found.usual_word and summary.found.n > 2:
        key = "usual_level" if summary.found.metric.level_names else "usual_word"
        turn.say(f"figures.{key}", summary)
    elif summary.found.lowest < summary.found.highest:
        turn.say(f"figures.range{'_named' * bool(summary.found.metric.level_names)}", summary)


def _and_lately(query: Measure, turn: Turn) -> None:
    """A figure for the whole diary should not hide that the latest days are unlike it."""
    recent = turn.ask(Recent(query.metric)) if query.among == EVERY_DAY else None
    if recent and recent.found.value != "unclear" and len(turn.question.queries) == 1:
        turn.add(say_move(recent.part(lambda found: found.move), query.metric))


@answer.register
def measure(query: Measure, it: Fact[Measured], turn: Turn) -> None:
    found, diary, name = it.found, turn.evidence.diary, query.statistic
    when = scope(query.among, turn.evidence)
    turn.verdict(it, lambda measured: _is_on_side(measured, turn.question.supposes))
    if found.n == 1:
        _on_one_day(it, turn, "only" if it.period and it.period.days > 1 else "plain", when)
    elif name in ("first", "latest"):
        _on_one_day(it, turn, name, when)
    elif found.metric.is_binary and diary.bucket == "day" and name in ("mean", "total"):
        days = facts.share(it.part(lambda r: r.sample.yeses), it.part(lambda r: r.sample))
        turn.say("figures.share", it, share=days, when=when)
    elif name in ("min", "max"):
        turn.say("figures.peak", it, when=when, end=given(name))
        if diary.dated:
            turn.say("figures.peak_again" if found.days[1:] else "figures.peak_once", it)
            turn.remember(day=found.days[-1])
    else:
        turn.say(f"figures.{name}", it, when=when or phrase("figures.over", it))
        plain = all(isinstance(part, Between) for part in parts_of(query.among))
        if name == "mean" and plain and len(turn.question.queries) == 1:
            _around_the_mean(it, turn)
    if turn.question.asks_meaning:
        if found.metric.topic is Topic.EATING:
            turn.say("figures.of_eating")
        if found.metric.better:
            turn.say("figures.better_side", it.part(lambda each: each.metric.better))
        turn.note_once("figures.what_a_score_is")
    if name == "mean":
        _and_lately(query, turn)


@answer.register
def commonest(query: Commonest, it: Fact[Tally], turn: Turn) -> None:
    key = "level" if it.found.metric.level_names else "word"
    when = scope(query.among, turn.evidence)
    turn.say(f"figures.commonest.{key}", it, end=given(query.end), when=when)
    if it.found.tied:
        turn.say("figures.commonest.tied", it.part(lambda tally: tally.tied[:4]))


@answer.register
def when(query: When, it: Fact[Dated], turn: Turn) -> None:
    anchor, day, evidence = query.anchor, it.found.day, turn.evidence
    turn.remember(day=day)
    if isinstance(anchor, Occasion):
        say_source(anchor, turn)
    elif isinstance(anchor, Peak):
        turn.say("figures.when.peak", it, end=given(anchor.end), when=scope(anchor.among, evidence))
        if it.found.days[1:]:
            turn.say("figures.when.tied", it.part(lambda found: len(found.days)))
    else:
        tests, times = split_tests(anchor.days)
        what, among = clause(tests, evidence), scope(times, evidence)
        turn.say(f"figures.when.{anchor.type}", it, what=what, when=among)
        since = (
            None if evidence.is_old or anchor.type == "first" else turn.ask(DaysSince(anchor.days))
        )
        if since and (evidence.today - day).days > 1:
            turn.say("figures.when.ago", since)
        if isinstance(tests, About):
            written = turn.ask(Notes(both(tests, Between(day, day))))
            note = next(quotable_notes(written, lambda f: f.notes), None) if written else None
            turn.add(say("facts.undated_note", note) if note else None)
            return
    turn.offer_then(Window(day, day))
