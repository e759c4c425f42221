"""Hard and good stretches."""

from statistics import median_low
from typing import Any

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import Advice, Compare, Describe, Fact, Lately, Sample, Stretches
from recovered.analysis.query.compare import Gap
from recovered.analysis.query.days import Between
from recovered.analysis.query.stretches import Stretched
from recovered.analysis.stretches import Stretch
from recovered.diary import MetricKind, Topic
from recovered.language.write import facts
from recovered.language.write.answers.gaps import figures, say_doubt, say_gap
from recovered.language.write.answers.notes import quotations
from recovered.language.write.days import scope
from recovered.language.write.sentence import Phrase, Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_LISTED = 3
LONG_DAYS = 42


def _is_counted(sample: Sample) -> bool:
    return sample.metric.is_binary or is_behaviour(sample.metric)


def say_measure(it: Fact[Sample]) -> Sentence:
    """One figure that shows what some days were like."""
    if not _is_counted(it.found):
        return say("stretches.mean", it)
    return say("stretches.counted", it, share=facts.share(it.part(lambda s: s.yeses), it))


def _sides(it: Fact[Gap]) -> dict[str, Any]:
    counted = _is_counted(it.found.a)
    return figures(it.part(lambda gap: gap.a), it.part(lambda gap: gap.b), as_shares=counted)


def _say_after(it: Fact[Gap]) -> Sentence:
    form = "counted" if _is_counted(it.found.a) else "mean"
    return say(f"stretches.after_{form}", it, **_sides(it))


def _within(among: Between | None, chosen: Fact[Stretch], turn: Turn) -> Phrase:
    """The dates asked about, unless they are the stretch's own."""
    is_own = among and among.period(turn.evidence) == chosen.found.window
    when = scope(among, turn.evidence)
    # Two pairs of dates in one sentence cannot be told apart.
    return Phrase() if is_own or when.text.startswith(" from ") else when


def _listed(among: Between | None, it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    found, finished = it.found, it.each(lambda stretched: stretched.finished)
    turn.verdict(it, lambda stretched: bool(stretched.finished) or None)
    if not finished:
        turn.say("stretches.only_now_then" if among else "stretches.only_now", chosen)
        return
    count = it.part(lambda stretched: len(stretched.finished))
    heaviest = sorted(finished, key=lambda each: -each.found.window.days)[:_MOST_LISTED]
    named = [phrase("stretches.dates", each) for each in finished if each in heaviest]
    form = "many" if finished[_MOST_LISTED:] else "few" if finished[1:] else "one"
    before = phrase("stretches.before_now" if found.stretches[-1].ongoing else "stretches.so_far")
    before = _within(among, chosen, turn) if among else before
    turn.say(
        f"stretches.listed.{form}",
        chosen,
        count=count,
        dates=joined(named),
        before=before,
    )
    if chosen.found.side == "hard":
        turn.say("stretches.each_eased" if finished[1:] else "stretches.eased")
    if found.stretches[-1].ongoing:
        latest = it.part(lambda stretched: stretched.stretches[-1])
        turn.say("stretches.this_one", latest)
        is_far_longer = latest.found.window.days > max(LONG_DAYS, 2 * heaviest[0].found.window.days)
        if is_far_longer and latest.found.side == "hard" and not among:
            turn.say("stretches.none_so_long")


def _length(query: Stretches, it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    ongoing = "longest_now" if query.ask == "longest" else "ongoing"
    which = ongoing if chosen.found.ongoing else "that" if query.among else query.ask
    turn.say(f"stretches.length.{which if turn.is_first else 'other'}", chosen)
    if query.ask == "typical" and chosen.found.ongoing:
        turn.say("stretches.none_earlier")
    is_long = chosen.found.side == "hard" and chosen.found.window.days > LONG_DAYS
    if is_long and turn.is_first and turn.is_new("a long time"):
        turn.say(f"stretches.long_time{'_now' * chosen.found.ongoing}")
    # Someone in a hard stretch may take the length of a long one for a forecast.
    is_daunting = chosen.found.window.days > LONG_DAYS and turn.evidence.lately.is_still_harder
    if query.ask == "typical" and not chosen.found.ongoing and it.found.stretches[-1].ongoing:
        turn.say("stretches.eased" if chosen.found.side == "hard" else "stretches.enjoy_it")
        turn.say("stretches.length.ongoing", it.part(lambda found: found.stretches[-1]))
    if not chosen.found.ongoing and (is_daunting or not query.among):
        _say_range(it, turn, if_short=True)


def _say_range(it: Fact[Stretched], turn: Turn, *, if_short: bool = False) -> bool:
    """`if_short` says it only where it is a comfort."""
    lengths = it.part(lambda found: sorted(each.window.days for each in found.every_finished))
    if_short &= it.found.stretches[-1].side == "hard"
    if len(set(lengths.found)) < 2 or (if_short and median_low(lengths.found) > LONG_DAYS):
        return False
    form = "range" if lengths.found[_MOST_LISTED:] else "few" if lengths.found[2:] else "both"
    turn.say(f"stretches.length.{form}", lengths, usual=lengths.part(median_low))
    return True


def _say_a_longer_one(it: Fact[Stretched], now: Stretch, turn: Turn) -> None:
    """To someone past the typical length, the typical length is no comfort."""
    ended = it.each(lambda found: sorted(found.every_finished, key=lambda each: each.window.days))
    lengths = [each.found.window.days for each in ended]
    longer = [each for each in ended if each.found.window.days > now.window.days]
    if longer and now.window.days > min(median_low(lengths), LONG_DAYS):
        turn.say("stretches.went_on_longer", longer[0])


def _beside_the_typical(it: Fact[Stretched], turn: Turn) -> None:
    [latest] = it.each(lambda found: found.stretches[-1:])
    if latest.found.ongoing:
        turn.say("stretches.length.ongoing", latest)
        _say_a_longer_one(it, latest.found, turn)
    if latest.found.side == "hard":
        turn.say("stretches.ask_now" if latest.found.ongoing else "stretches.each_eased")


def _say_typical(it: Fact[Stretched], turn: Turn) -> bool:
    """In the middle of one, other lengths are heard as a forecast unless told otherwise first."""
    latest = it.found.stretches[-1]
    if latest.ongoing and latest.side == "hard" and it.found.every_finished[1:]:
        turn.say("stretches.no_forecast")
        return _say_range(it, turn, if_short=True) or _say_they_were_long(it, turn)
    return _say_range(it, turn)


def _say_they_were_long(it: Fact[Stretched], turn: Turn) -> bool:
    """True, and without a figure that makes months of this sound like the best case."""
    if is_long := any(each.window.days > LONG_DAYS for each in it.found.every_finished):
        turn.say("stretches.were_long")
        turn.offer(Stretches(), "stretches.offer_dates")
    return is_long


def _hope(it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    """For "will it lift?", which only the past can speak to."""
    if chosen.found.side == "good":
        turn.say("stretches.enjoy_it")
        turn.say("stretches.length.ongoing", it.part(lambda found: found.stretches[-1]))
        return
    if not it.found.finished:
        turn.say("stretches.not_always", chosen)
        turn.comfort("stretches.cannot_foresee")
        turn.offer(Advice())
        return
    count = it.part(lambda found: len(found.finished))
    if not it.found.stretches[-1].ongoing:
        turn.say("stretches.ahead")
    turn.say(f"stretches.lifted.{'many' if count.found > 1 else 'one'}", chosen, count=count)
    _say_range(it, turn, if_short=True)
    if it.found.stretches[-1].ongoing:
        turn.say("stretches.cannot_foresee")


def _deepest(query: Stretches, it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    """Someone in a hard stretch is asking how this one compares."""
    is_now, is_hard = chosen.found.ongoing, chosen.found.side == "hard"
    when = _within(query.among, chosen, turn)
    turn.say(f"stretches.{query.ask}{'_now' * is_now}", chosen, when=when)
    if it.found.stretches[-1].ongoing and query.ask == "deepest" and it.found.against_now:
        is_matched = is_hard and it.found.was_as_hard
        form = "as_hard_before" if is_matched else "for_its_length"
        turn.body[-1] = say(f"stretches.{form}", chosen)
        turn.add(None if is_matched else now_and_then(it))
    else:
        turn.add(*map(say_measure, it.each(lambda found: filter(None, [found.measure]))))
    if is_hard and not is_now:
        turn.say("stretches.eased")
    elif is_hard and (earlier := it.each(lambda found: found.finished[-1:])):
        turn.say("stretches.eased_before", earlier[0])
        turn.offer_ending(earlier[0].found.window, "stretches.offer_turning")


def now_and_then(it: Fact[Stretched]) -> Sentence:
    _, shown = it.each(lambda found: found.against_now or ())
    form = "counted" if _is_counted(shown.found.a) else "mean"
    return say(f"stretches.now_{form}", shown, **_sides(shown))


def _ending(it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    if chosen.found.ongoing:
        turn.say("stretches.not_over", chosen)
        return
    said = quotations(it, lambda found: found.turning_notes, 3)
    turn.say(f"stretches.ended.{chosen.found.side}", chosen)
    turn.add(*said)
    if not said:
        turn.add(*map(_say_after, it.each(lambda found: filter(None, [found.afterwards]))))
        never = "never_notes" if chosen.found.side == "hard" else "never_notes_why"
        turn.say(f"stretches.{'no_notes' if turn.evidence.diary.notes else never}")
    elif chosen.found.side == "hard":
        turn.say("stretches.worth_trying")


def _against_now(it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    if it.found.against_now is None:
        turn.say("stretches.is_now" if chosen.found.ongoing else "stretches.cannot_compare", chosen)
        return
    overall, shown = it.each(lambda found: found.against_now or ())
    agrees = (
        overall.found.size * shown.found.size * (1 if shown.found.metric.better == "lower" else -1)
        > 0
    )
    fewer, more = sorted((shown.found.a.mean, shown.found.b.mean))
    is_unlike = shown.found.is_clear or (shown.found.metric.is_binary and more >= 2 * fewer)
    is_plainly_harder = is_unlike and overall.found.size > 0  # "Not the same" would reassure.
    differs = agrees and (overall.found.is_clear or is_plainly_harder)
    form = "differs" if differs else "unlike" if is_unlike else "alike"
    turn.say(f"stretches.now_{form}", overall, then=chosen)
    turn.add(now_and_then(it))
    for risen in it.each(lambda found: found.also_risen[:1]):
        turn.say("stretches.also_risen", risen, **_sides(risen))
    is_behind_them = form == "differs" and overall.found.size < 0
    if chosen.found.side == "hard" and (turn.evidence.lately.is_still_harder or not is_behind_them):
        turn.say("stretches.that_eased")


def _against_those_days(among: Between, turn: Turn) -> bool:
    """They know when it was hard, even if no run of days stands out."""
    now = turn.evidence.lately.present
    outcomes = (each for each in turn.evidence.outcomes if each.values.any())
    told = [each for each in outcomes if each.metric.topic in (Topic.EATING, Topic.MOOD)]
    told.sort(key=lambda each: (bool(each.metric.sensitive), not is_behaviour(each.metric)))
    shown = next((each for each in told if each.metric.kind is not MetricKind.SCORE), None)
    if not (now and shown and among.end < now.start):
        return False
    if not (compared := turn.ask(Compare(shown.metric.id, Between.of(now), among))):
        return False
    gap, then = compared.part(lambda found: found.gap), scope(among, turn.evidence)
    turn.add(say_gap(gap, shown.metric.id, scope(Between.of(now), turn.evidence), then, Phrase()))
    if turn.evidence.is_in_a_hard_stretch:
        turn.comfort("told.holds.hard_day-undone")
    else:
        say_doubt(gap.found, turn)
    return True


def _none(query: Stretches, turn: Turn) -> None:
    if query.among and query.ask == "against_now" and _against_those_days(query.among, turn):
        return
    turn.say("stretches.none", given(query.side), when=scope(query.among, turn.evidence))
    if query.among:
        turn.offer(Describe(query.among))
    elif query.side == "hard":
        turn.say("stretches.none_is_not_easy")
    turn.offer(Lately())


@answer.register
def stretches(query: Stretches, it: Fact[Stretched], turn: Turn) -> None:
    if it.found.chosen is None:
        _none(query, turn)
        return
    [chosen] = it.each(lambda found: filter(None, [found.chosen]))
    window = chosen.found.window
    turn.remember(stretch=window, period=window)
    if not chosen.found.ongoing and query.side == "hard":
        turn.is_new("came_through")  # Its dates are no comfort the second time.
    form = "_all" if query.ask in ("all", "typical", "hope") else "_now" * chosen.found.ongoing
    turn.title(f"stretches.title{form}", chosen)
    if query.ask == "all":
        _listed(query.among, it, chosen, turn)
    elif query.ask == "hope":
        _hope(it, chosen, turn)
    elif query.ask == "typical" and _say_typical(it, turn):
        _beside_the_typical(it, turn)
    elif query.ask in ("length", "longest", "typical"):
        _length(query, it, chosen, turn)
    elif query.ask == "ending":
        _ending(it, chosen, turn)
    elif query.ask == "against_now":
        _against_now(it, chosen, turn)
    else:
        _deepest(query, it, chosen, turn)
    if chosen.found.side == "hard" and not chosen.found.ongoing and query.ask != "ending":
        turn.offer_ending(window, "stretches.offer_turning")
    if query.ask != "ending":
        turn.offer_then(window)
