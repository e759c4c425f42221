"""What one diary's metrics can be called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from recovered.analysis.evidence.notes import stems
from recovered.diary import Diary, Metric, MetricKind
from recovered.diary.catalogue import KNOWN_METRICS, MEALS
from recovered.diary.metric import Side
from recovered.language.lexicon.cues import cue_words
from recovered.language.lexicon.numbers import units
from recovered.language.lexicon.tokens import tokenise
from recovered.language.lexicon.words import Phrase, load, phrases, word_set

_QUESTIONNAIRE = "questionnaire (score|scores|results|)"


@dataclass(frozen=True)
class Mention:
    metrics: tuple[Metric, ...]
    """What the words may mean, the likeliest first. Empty if the diary does not track it."""
    name: str
    side: Side | None = None
    """For a state: "tired" is energy's lower side."""
    word: str | None = None
    """One of the metric's own scale words, as the diary spells it."""
    neutral: bool = False
    """Whether naming a yes/no metric falls short of saying yes: "sleep"."""
    better: Side | None = None
    ambiguous: bool = False
    """Whether nothing tells its `metrics` apart."""

    @property
    def metric(self) -> Metric | None:
        return self.metrics[0] if self.metrics else None


@dataclass(frozen=True)
class Names:
    exact: dict[Phrase, Mention]
    """Everyday names, states and scale words."""
    columns: tuple[tuple[Metric, Phrase], ...]
    """The stems of each metric's own name, without words such as "score" and "minutes"."""
    words: frozenset[str]
    """Every word of the above, as it is spelled."""


@cache
def _forms() -> dict[str, str]:
    return {
        form: base for base, forms in load("general")["forms"].items() for form in forms.split()
    }


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return "".join(stems(_forms().get(word, word))) or word


def _words(text: str) -> Phrase:
    return tuple(token.text for token in tokenise(text) if not token.is_break)


def _core(words: Sequence[str]) -> Phrase:
    kept = [w for w in words if w not in word_set("measure_words") and w not in units()]
    return tuple(dict.fromkeys(map(stem, kept or words)))


def _columns(metric: Metric) -> Iterator[Phrase]:
    # A known metric's label is for sentences; its everyday names are in the concepts.
    if metric.id in KNOWN_METRICS and any(metric.id in c.get("ids", ()) for c in _concepts()):
        return
    yield from filter(None, dict.fromkeys(_core(_words(n)) for n in (metric.label, metric.id)))


def _concepts() -> list[dict[str, Any]]:
    return [{"name": name, **entry} for name, entry in load("concepts").items()]


@cache
def _concept_cores(names: str) -> frozenset[Phrase]:
    return frozenset(_core(phrase) for phrase in phrases(names))


def _meant(
    concept: dict[str, Any], metrics: Sequence[Metric], columns: Sequence[tuple[Metric, Phrase]]
) -> tuple[Metric, ...]:
    known = [metric for key in concept.get("ids", ()) for metric in metrics if metric.id == key]
    named = [metric for metric, core in columns if core in _concept_cores(concept["names"])]
    if known or named:
        return tuple(dict.fromkeys(known + named))
    narrowed = {stem(word) for word in (*word_set("narrowing_words"), concept.get("unless", ""))}
    of_topic = {
        metric: None
        for metric, core in columns
        if metric.topic and metric.topic == concept.get("topic") and not metric.is_binary
        if stem(concept["name"]) in core and not narrowed.intersection(core)
    }
    return tuple(of_topic) if len(of_topic) == 1 else ()


@lru_cache(maxsize=32)  # One app gives everyone the same metrics, though not the same words.
def _everyday(
    metrics: tuple[Metric, ...], columns: tuple[tuple[Metric, Phrase], ...]
) -> dict[Phrase, Mention]:
    named: dict[Phrase, Mention] = {}
    for concept in _concepts():
        meant = _meant(concept, metrics, columns)
        side: Side | None
        for side in (None, "higher", "lower"):
            # "Disturbed" is the higher side of disturbed nights, not of a quality rating.
            fitting = tuple(m for m in meant if m.is_binary or not (side and "neutral" in concept))
            mention = Mention(
                fitting,
                concept["name"],
                side,
                neutral=side is None and "neutral" in concept,
                better=concept.get("better"),
            )
            named |= dict.fromkeys(phrases(concept.get(side or "names", "")), mention)
    return named


def _scale_words(metric: Metric, words: Sequence[str]) -> Iterator[tuple[Phrase, Mention]]:
    for word in words:
        spoken = _words(word)
        mention = Mention((metric,), metric.label, word=word)
        if any(part.isdigit() or "/" in part for part in spoken):
            continue
        if cue_words().issuperset(spoken):
            if not metric.level_names and metric.kind is MetricKind.RATING:
                yield from (((verb, *spoken), mention) for verb in word_set("choosing_words"))
        elif spoken:
            yield spoken, mention
            if metric.id == MEALS.id:
                yield (word + ("es" if word.endswith("ch") else "s"),), mention
            if spoken[0] == "feeling" and spoken[1:]:
                yield spoken[1:], mention


@lru_cache(maxsize=32)
def _names(chosen: tuple[tuple[Metric, Phrase], ...]) -> Names:
    metrics = tuple(metric for metric, _ in chosen)
    columns = tuple((metric, core) for metric in metrics for core in _columns(metric))
    exact = dict(_everyday(metrics, columns))
    for metric in metrics:  # A sleep score is not sleep.
        if metric.label.endswith(" score") and metric.id not in KNOWN_METRICS:
            exact[_words(metric.label)] = Mention((metric,), metric.label)
    if len(scores := [metric for metric in metrics if metric.kind is MetricKind.SCORE]) == 1:
        only = Mention((scores[0],), scores[0].label)
        exact |= {name: only for name in phrases(_QUESTIONNAIRE) if name not in exact}
    # Mood comes last, so that its "anxious" wins over a cycle symptom of the same name.
    for metric, words in sorted(chosen, key=lambda item: item[0].kind is MetricKind.RATING):
        exact |= {
            phrase: mention
            for phrase, mention in _scale_words(metric, words)
            if metric.kind is MetricKind.RATING or not (phrase in exact and exact[phrase].metrics)
        }
    spelled = [*exact, *(_words(metric.label) for metric in metrics)]
    return Names(exact, columns, frozenset(word for phrase in spelled for word in phrase))


@cache
def verbs_by_name() -> dict[Phrase, frozenset[str]]:
    """Verbs that add nothing beside a name: the "drink" of "drink water"."""
    with_verbs = (concept for concept in _concepts() if "verbs" in concept)
    return {name: frozenset(c["verbs"].split()) for c in with_verbs for name in phrases(c["names"])}


def names_of(diary: Diary) -> Names:
    chosen = []
    for series in diary.series.values():
        own = () if series.metric.is_binary else sorted(series.words.union(series.metric.scale))
        chosen.append((series.metric, tuple(own)))
    return _names(tuple(chosen))
