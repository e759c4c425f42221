"""Answers that set some days against others."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from statistics import pstdev

from recovered.analysis.query import Compare, Fact, Lately, Query, Rank, Sample, Stretches
from recovered.analysis.query.compare import Compared, Gap
from recovered.analysis.query.days import (
    EVERY_DAY,
    Before,
    Between,
    Days,
    Months,
    Not,
    Occasion,
    Shifted,
    Since,
)
from recovered.analysis.query.rank import Place, Ranked
from recovered.diary import MetricKind, Topic, Window
from recovered.diary.phrases import number
from recovered.diary.window import calendar_period, shifted
from recovered.language.write import facts
from recovered.language.write.answers.events import say_source
from recovered.language.write.answers.moves import is_harder_now
from recovered.language.write.days import scope, what_of
from recovered.language.write.findings import leaning, linked_name
from recovered.language.write.sentence import Phrase, Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_ALL_YEAR_DAYS = 300
_NOTICEABLE_SHARE = 0.07
_WEEK, _FOUR_WEEKS = 7, 28
_MANY = {"week": 12, "month": 12, "year": 3}
_HALVED_FROM = 5
_LEAST_IN_YEAR = 14
_SLIGHT_SDS, _NOTICEABLE_SDS = 0.15, 0.3


def figures(a: Fact[Sample], b: Fact[Sample], *, as_shares: bool) -> dict[str, Phrase]:
    """ "on 3 of 10 days" twice, or "3.2 out of 5" and "2.1"."""
    if not as_shares:
        return {"first": phrase("gaps.mean", a), "second": phrase("gaps.bare_mean", b)}
    first, second = (facts.share(side.part(lambda s: s.yeses), side) for side in (a, b))
    return {
        "first": phrase("gaps.share", share=first),
        "second": phrase("gaps.share", share=second),
    }


def _looks_level(gap: Gap, counted: object = None) -> bool:
    """Whether both sides would be written as the same figure."""
    return not (counted or gap.metric.is_binary) and number(gap.a.mean) == number(gap.b.mean)


def _in_sds(gap: Gap) -> float:
    return abs(gap.size) / (pstdev([*gap.a.values.values(), *gap.b.values.values()]) or 1)


def _is_slight(gap: Gap) -> bool:
    """Years of days can make a difference certain that nobody could feel."""
    return _in_sds(gap) < _SLIGHT_SDS


def _is_noticeable(gap: Gap) -> bool:
    low, high = gap.metric.bounds or (0, 0)
    return _in_sds(gap) > _NOTICEABLE_SDS and abs(gap.size) >= _NOTICEABLE_SHARE * (high - low)


def _lie_apart(gap: Gap) -> bool:
    lower, higher = sorted((gap.a.values.values(), gap.b.values.values()), key=min)
    return max(lower) < min(higher)


def _is_plain_from_scores(gap: Gap) -> bool:
    """A few questionnaire scores cannot be tested, but can be far apart."""
    least = 2 if _lie_apart(gap) else 3
    is_few = gap.p is None and gap.metric.kind is MetricKind.SCORE
    return is_few and min(gap.a.n, gap.b.n) >= least and _in_sds(gap) > 1


def has_eased(it: Fact[Gap]) -> bool:
    gap = it.found
    halved = gap.metric.is_binary and gap.b.yeses >= _HALVED_FROM and 2 * gap.a.mean <= gap.b.mean
    apart = gap.metric.kind is MetricKind.SCORE and gap.b.n > 1 and _lie_apart(gap)
    return bool(gap.metric.is_improvement(gap.size) and (gap.is_clear or halved or apart))


def say_gap(it: Fact[Gap], of: str | Days, a: Phrase, b: Phrase, when: Phrase) -> Sentence:
    """Both figures in one sentence, which opens with the way that it goes if that is clear."""
    gap, what = it.found, what_of(of, it.evidence)
    sides = figures(it.part(lambda g: g.a), it.part(lambda g: g.b), as_shares=bool(what))
    way = phrase("gaps.often", it, what=what) if what else leaning(it, gap.metric)
    form = (
        "alike"
        if _looks_level(gap, what)
        else "clear"
        if gap.is_clear and not _is_slight(gap)
        else "share_both"
        if what
        else "mean_both"
    )
    if what and form == "clear":
        sides["second"] = facts.share(it.part(lambda g: g.b.yeses), it.part(lambda g: g.b))
    return say(f"gaps.{form}", it, variant=0, leaning=way, what=what, a=a, b=b, when=when, **sides)


def say_doubt(gap: Gap, turn: Turn) -> None:
    if not gap.size or _looks_level(gap):
        return
    if _is_plain_from_scores(gap):
        return
    if gap.p is None:
        turn.say("gaps.untested")
    elif _is_slight(gap):
        turn.say("gaps.slight")
    elif not gap.is_clear:
        turn.say("gaps.noticeable" if _is_noticeable(gap) else "gaps.unclear")


def gap_verdict(gap: Gap, turn: Turn) -> str | bool | None:
    if _looks_level(gap) or (gap.p is not None and _is_slight(gap)):
        return "not really"
    is_clear = gap.is_clear or _is_plain_from_scores(gap)
    agrees = turn.agrees(gap.metric, gap.size)
    if is_clear and agrees and turn.question.asks_why:  # A plain yes would claim the cause.
        return "it looks that way"
    return agrees if is_clear else "possibly" if agrees and _is_noticeable(gap) else "not clearly"


def event_of(query: Query) -> Occasion | None:
    """The event that a comparison is across."""
    if isinstance(query, Compare) and isinstance(query.a, Since | Before):
        return query.a.anchor if isinstance(query.a.anchor, Occasion) else None
    return None


def _until_a_relapse(query: Compare, turn: Turn) -> None:
    """One relapse can cancel, in an average, months in which something had changed."""
    since = query.a.period(turn.evidence) if isinstance(query.a, Since) else None
    every = turn.ask(Stretches(among=Between.of(since))) if since else None
    if not (since and every):
        return
    earliest = shifted(since.start, _FOUR_WEEKS)
    for stretch in every.each(lambda f: [s for s in f.stretches if s.window.start > earliest][:1]):
        days = Between(since.start, shifted(stretch.found.window.start, -1))
        calmer = turn.ask(Compare(query.of, days, query.b, query.among))
        gap = calmer.part(lambda found: found.gap) if calmer else None
        if gap and gap.found.is_clear and gap.found.metric.is_improvement(gap.found.size):
            told = say_gap(gap, query.of, Phrase(), phrase("gaps.at_first"), Phrase())
            turn.add(told.opened_by(phrase("gaps.until_stretch", stretch)))


def _of_late(query: Compare, turn: Turn) -> Fact[Gap] | None:
    """Change takes a while, so the latest weeks may show what the whole time since does not."""
    since = query.a.period(turn.evidence) if isinstance(query.a, Since) else None
    if since is None or since.days < 1.5 * _FOUR_WEEKS:
        return None
    latest = Between(shifted(since.end, 1 - _FOUR_WEEKS), since.end)
    compared = turn.ask(Compare(query.of, latest, query.b, query.among))
    gap = compared.part(lambda found: found.gap) if compared else None
    return gap if gap and has_eased(gap) else None


def _lets_care_down(query: Compare, gap: Gap, turn: Turn) -> bool:
    """Whether it is since therapy began, and shows no sign of easing."""
    event = event_of(query)
    leans_better = gap.metric.is_improvement(gap.size) and not _is_slight(gap)
    return bool(event and not leans_better and turn.evidence.notebook.is_carer(event.words))


def _what_else_has_eased(query: Compare, turn: Turn) -> None:
    """ "No difference" alone is heard as "therapy has been for nothing"."""
    outcomes = (series.metric for series in turn.evidence.outcomes)
    told = (m for m in outcomes if m.topic in (Topic.EATING, Topic.MOOD) and not m.sensitive)
    for metric in (each for each in told if each.id not in turn.question.metric_ids):
        if late := _of_late(replace(query, of=metric.id), turn):
            latest, before = phrase("company.latest_weeks"), phrase("gaps.at_first")
            turn.open_with("unanswered.but")
            turn.add(say_gap(late, metric.id, latest, before, Phrase()))
            break
    turn.say("gaps.not_the_measure")


def _after_event(query: Compare, gap: Gap, late: Fact[Gap] | None, turn: Turn) -> None:
    """`late` is the latest weeks, where they show what the whole time since does not."""
    if late:
        counted = bool(what_of(query.of, turn.evidence))
        sides = figures(late.part(lambda g: g.a), late.part(lambda g: g.b), as_shares=counted)
        turn.say("gaps.of_late", late, leaning=leaning(late, late.found.metric), **sides)
    elif not gap.is_clear:
        _until_a_relapse(query, turn)
        if _lets_care_down(query, gap, turn):
            _what_else_has_eased(query, turn)
    now = turn.ask(Lately())
    is_news = now and is_harder_now(now) and gap.a.n > now.found.n + _WEEK
    if is_news and turn.is_new("meanwhile"):
        turn.say("lately.meanwhile", now)
    if event := event_of(query):
        say_source(event, turn)
    turn.note_once("gaps.no_cause")


def _years_alike(gap: Gap) -> list[bool]:
    """For each year that has both sides, whether its own gap goes the same way."""
    years = (Window(date(y, 1, 1), date(y, 12, 31)) for y in {day.year for day in gap.a.values})
    own = (Gap(gap.a.within(year), gap.b.within(year), None) for year in years)
    return [each.size * gap.size > 0 for each in own if min(each.a.n, each.b.n) >= _LEAST_IN_YEAR]


def _year_by_year(gap: Fact[Gap], turn: Turn) -> None:
    """A few seasons can carry an average of many."""
    years = gap.part(_years_alike)
    if years.found[2:] and not (_looks_level(gap.found) or _is_slight(gap.found)):
        turn.say("gaps.in_years", years.part(sum), years=years.part(len))


@answer.register
def compare(query: Compare, it: Fact[Compared], turn: Turn) -> None:
    gap, evidence = it.part(lambda found: found.gap), turn.evidence
    late = _of_late(query, turn) if event_of(query) and not gap.found.is_clear else None
    is_whole_story = gap.found.is_clear or not (late or _lets_care_down(query, gap.found, turn))
    years = _years_alike(gap.found) if isinstance(query.a, Months) else []
    if years[2:] and 4 * sum(years) < 3 * len(years) and not _is_slight(gap.found):
        turn.verdict(gap, lambda _: "not always")  # A few seasons carry the average.
    elif is_whole_story:
        turn.verdict(gap, lambda found: gap_verdict(found, turn))
    counted = bool(what_of(query.of, evidence))
    sides = query.a, query.b, query.among
    a, b, when = (scope(days, evidence, after_days=counted) for days in sides)
    anchor = query.a.anchor if isinstance(query.a, Since | Before) else None
    if anchor and query.b in (Since(anchor), Before(anchor)):
        a = a if turn.is_first else phrase(f"gaps.{query.a.type}")
        b = phrase(f"gaps.{query.b.type}")
    if query.a == Shifted(query.b, 1):
        a = phrase("gaps.day_after")
    if query.b == Not(query.a):
        others = "other_months" if isinstance(query.a, Months) else "other_days"
        others = "otherwise" if counted else others
        b = phrase(f"gaps.{others}{'_noted' * getattr(query.a, 'against_noted', False)}")
    turn.add(say_gap(gap, query.of, a, b, when))
    if is_whole_story:
        say_doubt(gap.found, turn)
    if isinstance(query.a, Months):
        _year_by_year(gap, turn)
    if isinstance(anchor, Occasion):
        _after_event(query, gap.found, late, turn)
    elif gap.found.is_clear and turn.question.asks_why:
        turn.note_once("effects.cannot_show_why")


def across_event(queries: Sequence[Compare], its: Sequence[Fact[Compared]], turn: Turn) -> None:
    """Several things before and after one event, as for "is therapy helping?"."""
    gaps = [it.part(lambda found: found.gap) for it in its]
    clear = [(query, gap) for query, gap in zip(queries, gaps, strict=True) if gap.found.is_clear]
    first, evidence = queries[0], turn.evidence
    since, before = scope(first.a, evidence), phrase(f"gaps.{first.b.type}")
    later = scope(first.a if isinstance(first.a, Since) else first.b, evidence)
    turn.title("gaps.title", its[0])
    if clear:
        turn.add(say_gap(clear[0][1], clear[0][0].of, since, before, Phrase()))
    if others := [leaning(gap, gap.found.metric) for _, gap in clear[1:]]:
        turn.say("lately.too", what=joined(others))
    unsettled = [gap for gap in gaps if not gap.found.is_clear]
    late = None if gaps[0].found.is_clear else _of_late(first, turn)
    if late and clear:
        unsettled = unsettled[1:]  # Its latest weeks are about to be told.
    if unclear := [linked_name(gap.found.metric) for gap in unsettled]:
        key = "untested_since" if all(gap.found.p is None for gap in gaps) else "same_since"
        turn.say(f"gaps.{key}", what=joined(unclear, "or"), when=Phrase() if clear else later)
    _after_event(first, gaps[0].found, late, turn)


def _calendar(place: Place, query: Rank) -> Window:
    return calendar_period(query.by, date.fromisoformat(place.name))


def _name(place: Fact[Place], query: Rank) -> Phrase:
    if query.by in ("week", "month"):
        return phrase(f"gaps.place.{query.by}", place.part(lambda each: _calendar(each, query)))
    return phrase(f"gaps.place.{'night' if place.found.name == 'night' else query.by}", place)


def _nearly_tied(ranked: Ranked) -> list[Place]:
    first, *others, _ = ranked.places
    return [each for each in others if number(each.sample.mean) == number(first.sample.mean)][:2]


def _other_years(query: Rank, it: Fact[Ranked], turn: Turn) -> None:
    first, *others = it.each(lambda ranked: ranked.places)
    if first.found.sample.window.days < _ALL_YEAR_DAYS:
        turn.say("gaps.rank.part_year", first)
    if others[2:] and not (it.found.tied or _nearly_tied(it.found)):
        turn.say("gaps.rank.next", others[0], third=others[1])


def _every_year_or_not(gap: Fact[Gap], turn: Turn) -> None:
    """One long low can give its season the worst average of many years."""
    years = _years_alike(gap.found)
    if not years[2:]:
        turn.say("gaps.rank.few_years")
        return
    _year_by_year(gap, turn)
    turn.say("gaps.rank.clear" if all(years) else "gaps.rank.not_every_year")


@answer.register
def rank(query: Rank, it: Fact[Ranked], turn: Turn) -> None:
    found, what = it.found, what_of(query.of, turn.evidence)
    first, *_, last = it.each(lambda ranked: ranked.places)
    samples = first.part(lambda place: place.sample), last.part(lambda place: place.sample)
    is_level = _looks_level(Gap(samples[0].found, samples[1].found, None), what)
    if query.by == "weekday" and turn.question.queries[1:]:  # The day asked about comes next.
        is_level |= _is_slight(Gap(samples[0].found, samples[1].found, None))
    is_level |= len(found.tied) == len(found.places) - 1
    is_one_of_many = len(found.places) > _MANY.get(query.by, len(found.places))
    form = "level" if is_level else "share" if what else "alone" if is_one_of_many else "mean"
    turn.say(
        f"gaps.rank.{form}",
        samples[0],
        what=what,
        end=given(query.end),
        place=_name(first, query),
        other=_name(last, query),
        when=scope(query.among, turn.evidence),
        **figures(*samples, as_shares=bool(what)),
    )
    if form == "level" or (query.by == "weekday" and turn.question.queries[1:]):
        return
    if tied := it.each(lambda ranked: ranked.tied[:3]):
        turn.say("gaps.rank.tied", places=joined(_name(place, query) for place in tied))
    elif near := it.each(lambda ranked: [] if what else _nearly_tied(ranked)):
        turn.say("gaps.near", places=joined(_name(place, query) for place in near))
    if query.by in ("week", "month"):
        period = _calendar(first.found, query)
        turn.remember(period=period)
        turn.offer_then(period)
    elif query.by == "year":
        _other_years(query, it, turn)
        year = int(first.found.name)
        turn.remember(period=Window(date(year, 1, 1), date(year, 12, 31)))
    elif query.by in ("month_of_year", "season") and samples[0].found.window.days < _ALL_YEAR_DAYS:
        turn.add(say("gaps.rank.once") if query.among == EVERY_DAY else None)
    elif _is_slight(Gap(samples[0].found, samples[1].found, None)):
        turn.say("gaps.slight")
    elif found.is_clear and query.by in ("month_of_year", "season"):
        _every_year_or_not(
            it.part(lambda r: Gap(r.places[0].sample, r.places[-1].sample, None)), turn
        )
    else:
        turn.say("gaps.rank.clear" if found.is_clear else "gaps.rank.chance")
