"""Hard and good stretches."""

from statistics import median_low

from recovered.analysis.hardness import is_behaviour
from recovered.analysis.query import Describe, Fact, Sample, Stretches
from recovered.analysis.query.compare import Gap
from recovered.analysis.query.stretches import Stretched
from recovered.analysis.stretches import Stretch
from recovered.language.write import facts
from recovered.language.write.answers.gaps import figures
from recovered.language.write.answers.notes import quotations
from recovered.language.write.days import scope
from recovered.language.write.sentence import Sentence, given, joined, phrase, say
from recovered.language.write.turn import Turn, answer

_MOST_LISTED = 3


def _is_counted(sample: Sample) -> bool:
    return sample.metric.is_binary or is_behaviour(sample.metric)


def say_measure(it: Fact[Sample]) -> Sentence:
    """One figure that shows what some days were like."""
    if not _is_counted(it.found):
        return say("stretches.mean", it)
    return say("stretches.counted", it, share=facts.share(it.part(lambda s: s.yeses), it))


def _say_after(it: Fact[Gap]) -> Sentence:
    counted = _is_counted(it.found.a)
    sides = figures(it.part(lambda gap: gap.a), it.part(lambda gap: gap.b), as_shares=counted)
    return say(f"stretches.after_{'counted' if counted else 'mean'}", it, variant=0, **sides)


def _listed(it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    found, finished = it.found, it.each(lambda stretched: stretched.finished)
    turn.verdict(it, lambda stretched: bool(stretched.finished) or None)
    if not finished:
        turn.say("stretches.only_now", chosen)
        return
    count = it.part(lambda stretched: len(stretched.finished))
    latest = [phrase("stretches.dates", each) for each in finished]
    form = "many" if finished[_MOST_LISTED:] else "few" if finished[1:] else "one"
    before = phrase("stretches.before_now" if found.stretches[-1].ongoing else "stretches.so_far")
    turn.say(
        f"stretches.listed.{form}",
        chosen,
        count=count,
        dates=joined(latest[-1:] if form == "many" else latest),
        before=before,
    )
    if chosen.found.side == "hard":
        turn.say("stretches.each_eased" if finished[1:] else "stretches.eased")
    if found.stretches[-1].ongoing:
        turn.say("stretches.this_one", it.part(lambda stretched: stretched.stretches[-1]))


def _length(query: Stretches, it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    which = "ongoing" if chosen.found.ongoing else "that" if query.among else query.ask
    turn.say(f"stretches.length.{which}", chosen)
    lengths = it.part(lambda found: sorted(each.window.days for each in found.finished))
    if not query.among and len(set(lengths.found)) > 1:
        turn.say("stretches.length.range", lengths, usual=lengths.part(median_low))


def _ending(it: Fact[Stretched], chosen: Fact[Stretch], turn: Turn) -> None:
    if chosen.found.ongoing:
        turn.say("stretches.not_over", chosen)
        return
    said = quotations(it, lambda found: found.turning_notes, 2)
    turn.say(f"stretches.ended.{chosen.found.side}", chosen)
    turn.add(*said)
    if not said:
        turn.add(*map(_say_after, it.each(lambda found: filter(None, [found.afterwards]))))
        turn.say("stretches.no_notes" if turn.evidence.diary.notes else "stretches.never_notes")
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
    turn.say(
        "stretches.now_differs" if overall.found.is_clear and agrees else "stretches.now_alike",
        overall,
        then=chosen,
    )
    counted = _is_counted(shown.found.a)
    sides = figures(shown.part(lambda gap: gap.a), shown.part(lambda gap: gap.b), as_shares=counted)
    turn.say(f"stretches.now_{'counted' if counted else 'mean'}", shown, **sides)
    if chosen.found.side == "hard":
        turn.say("stretches.that_eased")


@answer.register
def stretches(query: Stretches, it: Fact[Stretched], turn: Turn) -> None:
    if it.found.chosen is None:
        turn.say("stretches.none", given(query.side), when=scope(query.among, turn.evidence))
        turn.offer(
            Describe(query.among)
            if query.among
            else Stretches("good" if query.side == "hard" else "hard")
        )
        return
    [chosen] = it.each(lambda found: filter(None, [found.chosen]))
    window = chosen.found.window
    turn.remember(stretch=window, period=window)
    turn.title("stretches.title_all" if query.ask == "all" else "stretches.title", chosen)
    if query.ask == "all":
        _listed(it, chosen, turn)
    elif query.ask in ("length", "longest"):
        _length(query, it, chosen, turn)
    elif query.ask == "ending":
        _ending(it, chosen, turn)
    elif query.ask == "against_now":
        _against_now(it, chosen, turn)
    else:
        turn.say(f"stretches.{query.ask}{'_now' * chosen.found.ongoing}", chosen)
        turn.add(*map(say_measure, it.each(lambda found: filter(None, [found.measure]))))
        if chosen.found.side == "hard" and not chosen.found.ongoing:
            turn.say("stretches.eased")
    if chosen.found.side == "hard" and not chosen.found.ongoing and query.ask != "ending":
        turn.offer_ending(window, "stretches.offer_turning")
    if query.ask != "ending":
        turn.offer_then(window)
