"""Columns whose answers are words: yes or no, a period's flow, a level, a mood, a list."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from recovered.diary import DailyRule, Metric, MetricKind, Topic
from recovered.diary.catalogue import KNOWN_METRICS, MOOD, PERIOD, STRESS
from recovered.diary.describe import describe, metric_for, scale_word
from recovered.intake.cells import YES_NO, number, text_of, tidy
from recovered.intake.descriptions import with_levels
from recovered.intake.tables.amounts import is_labelled_mark
from recovered.intake.tables.column import Answer
from recovered.intake.tables.kinds import Kind
from recovered.intake.tables.vocabulary import data_file, is_named, levels, words_of

Worded = tuple[Metric, dict[Any, Answer]]
METRIC_SHARE = 0.8
_LIST_SEPARATOR = re.compile(r"[|;,]")
_CHOICES = re.compile(r"\d{1,2}(?:, ?\d{1,2})+")
_WITH_REMARK = re.compile(r"(?i)(y|yes)\b\W*\S.*|(n|no)\s*[,(:;–-].*", re.DOTALL)
_LONGEST_LABEL = 4
_HEAVIEST_FLOW = 4


def _word(cell: object) -> str:
    return words_of(text_of(cell)[:40].replace("\ufe0f", ""))


def share_of(counts: Counter[Any], read: Mapping[Any, object]) -> float:
    return sum(counts[cell] for cell, value in read.items() if value is not None) / counts.total()


def yes_or_no(cell: object) -> float | None:
    text = text_of(cell).lower()
    if text in YES_NO or _word(cell) in levels("yes_no"):
        return YES_NO.get(text, levels("yes_no").get(_word(cell)))
    return value if (value := number(cell)) in (0, 1) else None


def yes_no_metric(name: str, kind: Kind) -> Metric:
    if kind.event and kind.known:
        return KNOWN_METRICS[kind.known]
    metric = metric_for(name, (0, 1), yes_no=True)
    if kind.event:
        yes, no = f"logged {kind.label}", f"logged no {kind.label}"
        return replace(metric, label=kind.label, plural=False, yes_phrase=yes, no_phrase=no)
    return metric


def _answers(name: str, read: Mapping[Any, float | None], expected: str) -> dict[Any, Answer]:
    problem = f"Its {name} is not {expected}, and was passed over."
    return {
        cell: Answer(text=text_of(cell), problem=problem) if value is None else Answer(value)
        for cell, value in read.items()
    }


def as_yes_no(name: str, counts: Counter[Any], kind: Kind) -> Worded | None:
    read = {cell: yes_or_no(cell) for cell in counts}
    worded = any(value is not None and number(cell) is None for cell, value in read.items())
    if not worded or share_of(counts, read) < 0.5:
        return None
    remarks = {
        cell: Answer(float(bool(found[1])), text=text_of(cell))
        for cell, value in read.items()
        if value is None and (found := _WITH_REMARK.fullmatch(text_of(cell)))
    }
    if share_of(counts, {**read, **remarks}) < METRIC_SHARE:
        return None
    return yes_no_metric(name, kind), _answers(name, read, "yes or no") | remarks


def _flow(cell: object) -> float | None:
    if isinstance(cell, tuple):
        return max((level for item in cell if (level := _flow(item)) is not None), default=None)
    if (level := number(cell)) is not None:
        return float(level > 0) if 0 <= level <= _HEAVIEST_FLOW else None
    return levels("flow").get(_word(cell), yes_or_no(cell))


def as_period(name: str, counts: Counter[Any]) -> Worded | None:
    read = {cell: _flow(cell) for cell in counts} if is_named("period", name) else {}
    if not read or share_of(counts, read) < METRIC_SHARE:
        return None
    return PERIOD, _answers(name, read, "a flow that is known")


def picked(cell: object) -> list[str]:
    items = cell if isinstance(cell, tuple) else _LIST_SEPARATOR.split(text_of(cell))
    return [text for item in items if (text := tidy(text_of(item)))]


def is_label(text: str) -> bool:
    return len(text.split()) <= _LONGEST_LABEL


def holds_choices(name: str, counts: Counter[Any], *, stated: bool, comma_separated: bool) -> bool:
    """Whether "1,3" is two choices here, and not 1.3."""
    lists = [
        picked(cell)
        for cell in counts
        if isinstance(cell, str) and _CHOICES.fullmatch(cell.strip())
    ]
    if not lists or stated or any(len(items) > 2 for items in lists):
        return bool(lists)
    rising = all(0 < int(first) < int(second) and second[0] != "0" for first, second in lists)
    halves = all(second in ("5", "25", "50", "75") for _, second in lists)
    metric = describe(name)
    measured = metric.unit or metric.bounds or metric.topic is Topic.SLEEP
    return (
        rising and not measured and (is_named("choices", name) or (comma_separated and not halves))
    )


def _ladder(
    counts: Counter[Any], given: Mapping[str, float], least: float
) -> tuple[str, dict[str, float]]:
    """The set of ordered words that most cells are in, with the level of each of its words."""

    def share(key: str) -> float:
        steps = levels("ladders", key)
        read = {c: steps.get(_word(c), given.get(scale_word(text_of(c)))) for c in counts}
        return share_of(counts, read)

    key = max(data_file("words")["ladders"], key=share)
    steps = levels("ladders", key) if share(key) >= least else {}
    return key, {scale_word(word): level for word, level in steps.items()}


def _in_words(counts: Counter[Any], scale: Mapping[str, float]) -> dict[Any, Answer]:
    def spelled(text: str) -> str:
        plain = scale_word(_word(text))
        return (
            plain
            if plain in scale and re.sub(r"[\s_.!]", "", text).isalpha()
            else scale_word(text.replace("\ufe0f", ""))
        )

    return {
        cell: Answer(words=tuple(map(spelled, items)))
        if all(map(is_label, items := picked(cell)))
        else Answer(text=text_of(cell))
        for cell in counts
    }


def as_mood(
    name: str, counts: Counter[Any], given: Mapping[str, float], *, ordered: bool
) -> Worded | None:
    """Each word is counted. Ordered ones are scored, and the rest are offered for levels."""
    if not is_named("mood", name):
        return None
    worded = (cell for cell in counts if number(cell) is None and not is_labelled_mark(cell))
    labels = {cell: cell for cell in worded if all(map(is_label, picked(cell)))}
    if share_of(counts, labels) < METRIC_SHARE:
        return None
    key, scale = _ladder(counts, given, 0.5)
    scale = scale if ordered and key != "severity" else {}
    metric = with_levels(replace(MOOD, scale=scale, daily_rule=DailyRule.MEAN), given)
    answers = _in_words(counts, metric.scale)
    problem = f"Its {name} is a number among words, and was passed over."
    return metric, answers | {
        cell: Answer(problem=problem) for cell in counts if number(cell) is not None
    }


def as_levels(name: str, counts: Counter[Any], given: Mapping[str, float]) -> Worded | None:
    """Such as low, medium and high, in a column about something that is known."""
    metric = describe(name)
    if not metric.topic or len(counts) > 40:
        return None
    key, scale = _ladder(counts, given, METRIC_SHARE)
    if not scale or not any(scale_word(_word(cell)) in scale for cell in counts):
        return None
    if key == "amount" and metric.label.removesuffix(" level") == STRESS.label:
        metric, scale = replace(STRESS, daily_rule=DailyRule.MEAN), {**STRESS.scale, **scale}
    scale |= given
    bounds = min(scale.values()), max(scale.values())
    better = "higher" if key == "quality" else metric.better
    metric = replace(
        metric, kind=MetricKind.RATING, unit=None, bounds=bounds, scale=scale, better=better
    )
    return metric, _in_words(counts, scale)


def as_tags(name: str, cells: Sequence[Any]) -> dict[Any, Answer]:
    """A code such as 10 means something only beside its column's name; a sentence is a note."""
    return {
        cell: Answer(
            words=tuple(
                f"{name} {one}" if one.isdigit() else one for one in items if is_label(one)
            ),
            text=" ".join(one for one in items if not is_label(one)),
        )
        for cell in cells
        if (items := picked(cell))
    }
