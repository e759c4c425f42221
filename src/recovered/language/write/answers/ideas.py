"""A few small things to try: their own first, and none twice."""

import re
from itertools import islice

from recovered.analysis.query import Advice, Fact, Factors, Sharing, Strengths
from recovered.analysis.query.days import About
from recovered.analysis.query.overview import Surveyed
from recovered.analysis.topics import may_weigh, restates, topic_named
from recovered.diary import Topic
from recovered.language.write.advice import OWN_SOURCE
from recovered.language.write.answers import recalled
from recovered.language.write.answers.counsel import counsel
from recovered.language.write.answers.factors import factor_days
from recovered.language.write.answers.overview import describe_period
from recovered.language.write.days import topic_name
from recovered.language.write.sentence import Sentence
from recovered.language.write.turn import Turn, answer

_MOST_IDEAS = 2
# What once helped with something else is no idea for these.
_OF_ONE_THING = {
    f"hard_day-{each}" for each in ("ahead", "breakup", "hurt", "lonely", "money", "pressure")
}
_JUST_ONE = re.compile(r"\b(one|1)\b(?! or)", re.IGNORECASE)


def _own_way(query: Advice, turn: Turn) -> Sentence | None:
    """What got them through an urge, where that is the trouble; else what helped with it."""
    series, good = turn.evidence.diary.series, turn.ask(Sharing("urge"))
    of_eating = query.metric is not None and series[query.metric].metric.topic is Topic.EATING
    of_urges = topic_named("urges") in turn.touched or turn.earlier.shared in ("urge", "lapse")
    if good is None or (query.metric and not of_eating):
        return None
    recall = recalled.rode_an_urge if of_eating or of_urges else recalled.helped_with_it
    is_particular = turn.topics or turn.earlier.situation in _OF_ONE_THING
    own = recall(good, turn) or (None if is_particular else recalled.helped(good, turn))
    of_food = any(restates(each, [Topic.EATING]) for each in turn.touched)
    return own or (recalled.rode_an_urge(good, turn) if of_food else None)


def _instead_of_going_without(turn: Turn) -> None:
    turn.say("told.next.plan_a_meal")
    good = turn.ask(Sharing("urge"))
    turn.add(recalled.reached_out(good, turn) if good else None)


def _around_a_strain(turn: Turn) -> bool:
    """Someone just shown that calls with their mum go with binges cannot simply stop them."""
    shown = [p for node in turn.earlier.nodes if isinstance(node, About) for p in node.phrases]
    labels = (topic_named(each) or each for each in shown if turn.earlier.kind == "comparison")
    topic, good = next(filter(may_weigh, labels), None), turn.ask(Sharing("urge"))
    if not (topic and good and turn.is_new(f"around {topic}")):
        return False
    turn.say("told.next.plan_around", what=topic_name(topic, turn.evidence))
    turn.add(recalled.rode_an_urge(good, turn) or recalled.helped(good, turn))
    return True


def _around_a_missed_meal(turn: Turn) -> bool:
    """What stood out among their triggers is the thing to have an idea for."""
    asked = next((query for query in turn.earlier.queries if isinstance(query, Factors)), None)
    shown = turn.ask(asked) if asked and asked.side == "hard" else None
    found = shown.each(lambda it: (f for f in it.factors if f.tier == "finding")) if shown else []
    meal = next((each for each in found if each.found.kind == "missed_meal"), None)
    if meal is None or not turn.is_new("around a meal"):
        return False
    turn.say("told.next.plan_for_it", days=factor_days(meal))
    good = turn.ask(Sharing("urge"))
    turn.add(recalled.rode_an_urge(good, turn) if good else None)
    return True


@answer.register
def advice(query: Advice, it: Fact[Surveyed], turn: Turn) -> None:
    """The reason for an idea stays on its card, or the answer would read as a leaflet."""
    is_in_an_urge = turn.earlier.shared == "urge" and not turn.earlier.is_going_without
    if about := query.about or ("urge" if is_in_an_urge and not query.metric else None):
        counsel(about, turn)
        return
    if not turn.suggestions:
        turn.say("overview.no_advice")
        if it.found.n:
            describe_period(it, turn)
        turn.offer(Strengths())
        return
    turn.title("overview.advice_title")
    if turn.earlier.is_going_without:
        _instead_of_going_without(turn)
        return
    in_an_urge = turn.earlier.shared == "urge"
    if in_an_urge:
        turn.comfort("told.next.something_else")
    elif _around_a_strain(turn) or _around_a_missed_meal(turn):
        return
    turn.add(own := _own_way(query, turn))
    # Taking up a pastime is no help in the next ten minutes.
    is_pressing = in_an_urge or turn.earlier.situation in ("hard_day-ahead", "hard_day-anxious")
    fitting = (each for each in turn.suggestions if not (is_pressing and each.source == OWN_SOURCE))
    fresh = (each for each in fitting if turn.is_new(f"idea {each.title}"))
    most = 1 if _JUST_ONE.search(turn.message) else _MOST_IDEAS
    for idea in list(islice(fresh, most - bool(own))) or turn.suggestions[: not own]:
        offer, why = idea.sentences
        turn.add(offer, why if idea.source == OWN_SOURCE else None)
