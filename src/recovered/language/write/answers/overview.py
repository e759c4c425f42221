"""The answer to "how have I been?": how things are now, and what stands out."""

from recovered.analysis import stats
from recovered.analysis.query import Compare, Describe, Fact, Lately, Overview, Rank, Recent
from recovered.analysis.query.base import End
from recovered.analysis.query.days import Between, Not
from recovered.analysis.query.describe import Described
from recovered.analysis.query.overview import Surveyed
from recovered.analysis.unusual import Difference
from recovered.diary import Metric, MetricKind, Topic, Window
from recovered.diary.window import shifted
from recovered.language.write import facts
from recovered.language.write.answers.lately import MUCH_ALIKE_SDS, close_now, describe_now
from recovered.language.write.answers.moves import say_move
from recovered.language.write.findings import say_finding, shape_of
from recovered.language.write.sentence import Phrase, Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_FIGURES = 2
_MONTH, _HALF_YEAR = 30, 183
_LONG_DIARY_DAYS = 500


def picture(it: Fact[Surveyed]) -> Sentence:
    diary, whole = it.found.evidence.diary, it.part(lambda found: found.evidence.diary)
    clauses = joined(map(facts.summary_clause, it.each(lambda found: found.pictured)))
    form = "period" if diary.dated else "undated"
    return say(f"overview.picture.{form}", whole, what=clauses or phrase("overview.bare", whole))


def than_usual(it: Fact[Difference]) -> Phrase:
    return phrase(f"describe.{shape_of(it.found.metric)}", it)


def say_stretch(it: Fact[Described], turn: Turn) -> None:
    if stretch := it.found.stretch:
        whole = stretch.window == it.found.window
        form = "in_stretch_now" if stretch.ongoing else "was_stretch" if whole else "in_stretch"
        turn.say(f"describe.{form}", it)
        turn.remember(stretch=stretch.window)


def describe_period(it: Fact[Surveyed], turn: Turn) -> None:
    found = it.found
    turn.add(picture(it))
    pictured = {summary.metric for summary in found.pictured}
    if found.focus is None:
        untold = it.each(lambda r: [each for each in r.behaviours if each.metric not in pictured])
        turn.add(*map(facts.say_summary, untold[:1]))
    is_whole = found.evidence.diary.day_count == turn.evidence.diary.day_count
    if is_whole and found.biggest_mover and found.biggest_mover.n > 2:
        turn.add(*map(facts.say_halves, it.each(lambda r: filter(None, [r.biggest_mover]))))
    elif runs := it.each(lambda r: [run for run in r.hard_runs if run.n > 2]):
        turn.add(facts.say_stretch(runs[0]))
    if found.hard_runs and turn.is_new("kind_word"):
        turn.comfort("lately.kind_word")


def _what_stands_out(it: Fact[Surveyed], turn: Turn, told: set[str]) -> None:
    findings = [
        finding
        for finding in it.each(lambda found: found.findings)
        if turn.shows(finding.found)
        and not (finding.found.kind == "change" and finding.found.metrics[0].id in told)
        # Someone having a hard time needs no maybes.
        and (finding.found.tier == "finding" or not (it.found.hard_runs or it.period))
    ]
    turn.add(*map(say_finding, findings[:1]))


def _after_a_long_stretch(metric: Metric, days: Window, turn: Turn) -> None:
    """Ordinary days are news to someone who has had months of another kind."""
    just_before = Window.ending(shifted(days.start, -1), _MONTH)
    for stretch in turn.evidence.stretches:
        then = Between.of(stretch.window)
        is_fresh = stretch.window.end in just_before and stretch.window.days > _MONTH
        if is_fresh and (compared := turn.ask(Compare(metric.id, Between.of(days), then))):
            turn.say("overview.after_a_stretch", compared.part(lambda found: found.gap))


def against_other_days(metric: Metric, described: Fact[Described], turn: Turn) -> None:
    """A long period can be like the weeks before it, and yet unlike the diary as a whole."""
    days = Between.of(described.found.window)
    compared = turn.ask(Compare(metric.id, days, Not(days)))
    if compared is None or metric.is_binary:
        return
    gap = compared.part(lambda found: found.gap)
    if abs(gap.found.size) > MUCH_ALIKE_SDS * gap.found.b.series.values.std():
        turn.say("overview.unlike_the_rest", gap)
    elif not described.found.stretch:
        turn.say("overview.as_usual")
        _after_a_long_stretch(metric, described.found.window, turn)


def _best_month(metric: Metric, days: Window, turn: Turn) -> None:
    """A year is more than its average."""
    end: End = "lowest" if metric.better == "lower" else "highest"
    months = turn.ask(Rank(metric.id, "month", end, Between.of(days)))
    if months and metric.better and not metric.is_binary:
        best = months.part(lambda found: found.places[0].sample)
        turn.say("overview.best_month", best, end=given(end))


def over_the_years(turn: Turn) -> None:
    """The last two weeks are little of a diary of years."""
    moods = (each.metric for each in turn.evidence.outcomes if each.metric.topic is Topic.MOOD)
    mood = next(moods, None)
    is_long = turn.evidence.diary.day_count > 2 * _LONG_DIARY_DAYS
    if mood and is_long and (years := turn.ask(Rank(mood.id, "year", "highest"))):
        first, *_, last = years.each(lambda found: found.places)
        turn.say("overview.years", first, last=last, top=given("highest"), bottom=given("lowest"))


def _within_the_diary(it: Fact[Surveyed], described: Fact[Described], turn: Turn) -> None:
    """A period has a usual to be set against, and notes that say what it was about."""
    say_stretch(described, turn)
    pictured = it.each(lambda found: found.pictured[:_MOST_FIGURES])
    behaviours = it.each(lambda r: [each for each in r.behaviours if not each.metric.sensitive])
    clauses = [
        phrase("facts.summary.mean", each)
        if each.found.metric.kind is MetricKind.RATING and each.found.n > 2
        else facts.summary_clause(each)
        for each in (*behaviours[:1], *pictured)
    ]
    unique = list({clause.text: clause for clause in clauses}.values())
    turn.say("describe.stood_out", described, what=joined(unique[:_MOST_FIGURES]))
    apart = described.each(
        lambda found: (
            each for each in found.differences if each.kind == "metric" and each.harder is not None
        )
    )
    ways = [than_usual(d) for d in apart if not d.found.metric.is_binary]
    # In a diary of years, the weeks just before are a poor stand-in for "usual".
    is_long = turn.evidence.diary.day_count > _LONG_DIARY_DAYS
    if ways and not is_long:
        turn.say("facts.sentence", clause=joined(ways[:_MOST_FIGURES]))
    elif pictured and (is_long or not apart):
        against_other_days(pictured[0].found.metric, described, turn)
    changes = it.each(
        lambda r: (f for f in r.findings if (f.kind, f.tier) == ("change", "finding"))
    )
    if not described.found.stretch:  # Its dates say as much.
        turn.add(*(say_finding(each) for each in changes[:1] if turn.shows(each.found)))
    if pictured and described.found.window.days > _HALF_YEAR:
        _best_month(pictured[0].found.metric, described.found.window, turn)
    topics = described.each(lambda found: (d for d in found.differences if d.kind == "topic"))
    if topics:
        named = joined(phrase("overview.topic", each) for each in topics[:_MOST_FIGURES])
        turn.say("overview.wrote_about", what=named)
    turn.offer_then(described.found.window)


@answer.register
def overview(query: Overview, it: Fact[Surveyed], turn: Turn) -> None:
    evidence = it.part(lambda found: found.evidence)
    now = None if query.among or query.metric else turn.ask(Lately())
    if now:
        describe_now(now, turn)
        if not now.found.is_hard:
            _what_stands_out(it, turn, {move.metric.id for move in now.found.changed})
            over_the_years(turn)
        close_now(now, turn)
        return
    described = turn.ask(Describe(query.among)) if query.among else None
    has_others = 2 < it.found.n <= turn.evidence.diary.day_count - stats.MIN_DAYS
    if described and it.found.pictured and has_others and not query.metric:
        _within_the_diary(it, described, turn)
        return
    describe_period(it, turn)
    if described and query.metric and has_others:
        against_other_days(turn.evidence.diary.series[query.metric].metric, described, turn)
    recent = turn.ask(Recent(query.metric)) if query.metric and not query.among else None
    if recent and query.metric:
        turn.add(say_move(recent.part(lambda found: found.move), query.metric))
    _what_stands_out(it, turn, set())
    if it.period and evidence.found.diary.has_days:
        turn.offer_then(it.period)
    elif limits := facts.say_limits(evidence):
        turn.add(limits)
    elif evidence.found.facts.thinly_logged:
        turn.add(facts.say_coverage(evidence))
