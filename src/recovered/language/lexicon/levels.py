"""What a word such as "high", "badly" or "tired", or a threshold, means on one metric."""

from dataclasses import replace
from math import inf
from typing import cast

from recovered.analysis.query.days import And, Days, Missed, Not, Operator, Picked, Where
from recovered.diary import Diary, Metric
from recovered.diary.catalogue import MEALS
from recovered.diary.metric import Side
from recovered.language.lexicon.mentions import measured_in
from recovered.language.lexicon.names import Mention
from recovered.language.lexicon.numbers import Unit, convert
from recovered.language.lexicon.thresholds import Threshold

OPPOSITE: dict[Side, Side] = {"higher": "lower", "lower": "higher"}
_SIDES: dict[str, Side] = {"high": "higher", "low": "lower", "higher": "higher", "lower": "lower"}


_BY_QUALITY = {
    "good": ("good", "at_least", "at_most"),
    "bad": ("bad", "at_least", "at_most"),
    "better": ("good", "above", "below"),
    "worse": ("bad", "above", "below"),
}


def side_meant(word: str, mention: Mention) -> Side | None:
    """The side of `high`, `low`, `higher`, `lower`, `good` or `bad`; None if it is not known."""
    if word not in ("good", "bad"):
        return _SIDES.get(word)
    better = (mention.metric and mention.metric.better) or mention.better
    return better and (better if word == "good" else OPPOSITE[better])


def on_side(metric: Metric, side: Side | None) -> Days | None:
    """None on a scale that is not known, since scales are never borrowed."""
    if side and metric.is_binary:
        return Where(metric.id, "equals", float(side == "higher"))
    if side == "higher" and metric.high_from is not None:
        return Where(metric.id, "at_least", metric.high_from)
    if side == "lower" and metric.low_up_to is not None:
        return Where(metric.id, "at_most", metric.low_up_to)
    return None


def at_level(level: str, written: str, mention: Mention, diary: Diary) -> Days | None:
    """A word that is on the metric's own scale means itself, but "high" and "low" are sides."""
    if mention.metric is None:
        return None
    metric = (series := diary.series[mention.metric.id]).metric
    if level in ("good", "bad") and written in metric.scale:
        return Picked(metric.id, (written,))
    if level in ("above_average", "below_average"):
        mean = float(series.values.mean()) if len(series) else 0.0
        return Where(metric.id, "above" if level[0] == "a" else "below", mean)
    if condition := on_side(metric, side_meant(level, mention)):
        return condition
    chosen = {word.casefold().replace("-", ""): word for r in series.readings for word in r.words}
    chosen |= {word.replace("-", ""): word for word in metric.scale}
    word = chosen.get(level.replace("-", "")) or chosen.get({"medium": "moderate"}.get(level, ""))
    if word is None:
        return None
    alike = (w for w, score in metric.scale.items() if score == metric.scale.get(word))
    return Picked(metric.id, tuple(alike if metric.level_names else ()) or (word,))


def at_threshold(threshold: Threshold, mention: Mention) -> Days | None:
    metric, bound = mention.metric, threshold.bound
    if metric is None or metric.is_binary:
        return None
    if bound in _BY_QUALITY:
        quality, if_higher, if_lower = _BY_QUALITY[bound]
        if not (side := side_meant(quality, mention)):
            return None
        bound = if_higher if side == "higher" else if_lower
    value = convert(threshold.value, threshold.unit, metric)
    upper = threshold.upper and convert(threshold.upper, threshold.unit, metric)
    if value is None:
        return None
    if upper is not None:
        return And((Where(metric.id, "at_least", value), Where(metric.id, "at_most", upper)))
    return Where(metric.id, cast(Operator, bound), value)


def from_level(level: str, bound: str, mention: Mention) -> Days | None:
    """ "Medium or higher", "above medium"."""
    value = mention.metric.scale.get(level) if mention.metric else None
    return None if value is None else at_threshold(Threshold(bound, value), mention)


def as_state(mention: Mention) -> Days | None:
    """What a mention says with no level beside it: "tired", "anxious", "binged"."""
    metric = mention.metric
    if metric is None:
        return None
    if mention.word:
        return Picked(metric.id, (mention.word,))
    if mention.side:
        return on_side(metric, mention.side)
    return on_side(metric, "higher") if metric.is_binary and not mention.neutral else None


def negated(days: Days, metric: Metric | None = None) -> Days:
    match days:
        case Where(op="equals") if metric and metric.is_binary:
            return replace(days, value=float(not days.value))
        case Picked(MEALS.id, ("breakfast" | "lunch" | "dinner" | "snack" as meal,)):
            return Missed(meal)
        case Not():
            return days.days
    return Not(days)


def _levels(days: Days, metric: Metric) -> tuple[float, float] | None:
    match days:
        case Picked(words=words) if metric.level_names:
            scores = [metric.scale[word] for word in words if word in metric.scale]
            return (min(scores), max(scores)) if scores else None
        case Where(op="at_least"):
            return days.value, inf
        case Where(op="at_most"):
            return -inf, days.value
    return None


def united(a: Days, b: Days, metric: Metric) -> Days | None:
    """ "Anxious or sad", "high or very high" as one test; None if they do not make one."""
    if isinstance(a, Picked) and isinstance(b, Picked):
        return replace(a, words=a.words + b.words)
    first, second = _levels(a, metric), _levels(b, metric)
    if not first or not second or max(first[0], second[0]) - min(first[1], second[1]) > 1:
        return None
    low, high = min(first[0], second[0]), max(first[1], second[1])
    if high == inf:
        return None if low == -inf else Where(metric.id, "at_least", low)
    return Where(metric.id, "at_most", high)


def preferring_amount(mention: Mention, amount: bool) -> Mention:
    """ "Sleep" is disturbed nights, unless an amount of it is meant."""
    ranked = sorted(mention.metrics, key=lambda metric: metric.is_binary == amount)
    return replace(mention, metrics=tuple(ranked))


def as_amount_in(mention: Mention, unit: Unit | None) -> Mention:
    """What a number with this unit is a measure of."""
    return measured_in(preferring_amount(mention, True), unit.family if unit else None)
