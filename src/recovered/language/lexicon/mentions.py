"""Find where a text names a metric, by the diary's own names or by everyday ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recovered.diary import Metric
from recovered.language.lexicon.cues import cue_words, cues, find_phrases
from recovered.language.lexicon.names import Mention, Names, stem, verbs_by_name
from recovered.language.lexicon.numbers import unit_of
from recovered.language.lexicon.token import Span, Token, text_at
from recovered.language.lexicon.words import Phrase, word_set

_SHORTEST_CLIPPED = 5
_INSIDE_A_NAME = ("of", "in", "my", "the", "was", "and")


def _matching(word: str, core: Phrase) -> str | None:
    """Research files clip their column names: "cheerful" is `cheerf`."""
    if (stemmed := stem(word)) in core:
        return stemmed
    clipped = (part for part in core if len(part) >= _SHORTEST_CLIPPED and word.startswith(part))
    return next((part for part in clipped if len(word) - len(part) <= 4), None)


def _run(tokens: Sequence[Token], start: int, core: Phrase) -> tuple[int, set[str]]:
    """Where the name's words end, in any order from `start`, and which of them were there."""
    found: set[str] = set()
    end = start
    for at in range(start, len(tokens)):
        part = _matching(tokens[at].text, core)
        if part and part not in found:
            found.add(part)
            end = at + 1
        elif not found or at > end + 1 or tokens[at].text not in _INSIDE_A_NAME:
            break
    return end, found


def _own_names(tokens: Sequence[Token], names: Names) -> Iterator[tuple[bool, Span[Mention]]]:
    """Each run of words from a metric's name, and whether it is the whole name."""
    narrowing = {stem(word) for word in word_set("narrowing_words")}
    runs: dict[tuple[int, int, bool], list[Metric]] = defaultdict(list)
    every_part = tuple({part for _, core in names.columns for part in core})
    for start, token in enumerate(tokens):
        if not _matching(token.text, every_part):  # Most words begin no name.
            continue
        for metric, core in names.columns:
            end, found = _run(tokens, start, core)
            if not found:
                continue
            whole = len(found) == len(core)
            plain = all(t.text in cue_words() or t.number is not None for t in tokens[start:end])
            done = metric.is_binary and text_at(tokens, start - 1) in ("i", "do")  # "I journal"
            if plain and not (whole and (done or _stands_out(tokens, start, end))):
                continue
            if whole or not narrowing.intersection(set(core) - found):
                runs[start, end, whole].append(metric)
    for (start, end, whole), listed in runs.items():
        metrics = tuple(dict.fromkeys(listed)) if whole else _broadest(listed, names)
        ambiguous = len(metrics) > 1 and not whole
        head = names.exact.get((tokens[end - 1].text,))  # a "maths grade" is a grade
        better = head.better if head and not head.side else None
        mention = Mention(metrics, metrics[0].label, better=better, ambiguous=ambiguous)
        yield whole, Span(start, end, mention)


def _broadest(metrics: Sequence[Metric], names: Names) -> tuple[Metric, ...]:
    """Of "active zone" and "cardio active zone", "active" means the first."""
    cores = {metric: set(core) for metric, core in names.columns if metric in metrics}
    broad = (m for m, core in cores.items() if all(core <= other for other in cores.values()))
    return tuple(broad) or tuple(cores)


def _stands_out(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether a name made of everyday words, such as "reading" or "score", is meant as one."""
    harmless = cues().get((tokens[start].text,), ("",))[0] == "filler"
    return end - start > 1 or harmless or text_at(tokens, start - 1) in word_set("choosing_words")


def _is_plain(column: Mention, names: Names) -> bool:
    """A column called "stress" is named for no side, so "stressed" still means its high one."""
    everyday = names.exact.get(tuple(column.name.split()[:1]))
    rated = column.metric and not column.metric.is_binary and not column.metric.unit
    return bool(rated and everyday and not everyday.side and column.metric in everyday.metrics)


def find_mentions(tokens: Sequence[Token], names: Names) -> list[Span[Mention]]:
    """Every possible mention. Of two that cover the same words, the likelier comes first."""
    everyday = list(find_phrases(tokens, names.exact))
    own = list(_own_names(tokens, names))
    whole = {(s.start, s.end) for is_whole, s in own if is_whole and not _is_plain(s.value, names)}
    tracked = [span for span in everyday if span.value.metrics]
    # A column called "tired" is meant before the low side of energy.
    first = [s for s in tracked if not (s.value.side and (s.start, s.end) in whole)]
    named = {at for _, span in own for at in range(span.start, span.end)}
    untracked = (span for span in everyday if not span.value.metrics)
    found = [
        *first,
        *(span for is_whole, span in own if is_whole),
        *(span for is_whole, span in own if not is_whole and not _is_general(span, everyday)),
        *(span for span in untracked if not (span.value.side and span.end - 1 in named)),
    ]
    idle = idle_verbs(tokens)
    return [span for span in found if not (span.end - span.start == 1 and span.start in idle)]


def idle_verbs(tokens: Sequence[Token]) -> set[int]:
    verbs = {verb for span in find_phrases(tokens, verbs_by_name()) for verb in span.value}
    return {at for at, token in enumerate(tokens) if token.text in verbs}


def _is_general(part: Span[Mention], everyday: Sequence[Span[Mention]]) -> bool:
    """Whether part of one metric's name is something else's whole name: "sleep", of "sleep aid"."""
    same = (s for s in everyday if (s.start, s.end) == (part.start, part.end))
    return not part.value.ambiguous and any(s.value.neutral and not s.value.metrics for s in same)


def _rates_sleep(metric: Metric) -> bool:
    """A score or a quality says nothing of how long a night was."""
    rated = metric.nightly and not metric.is_binary and metric.label != "sleep"
    return rated and metric.unit in (None, "%")


def measured_in(mention: Mention, family: str | None) -> Mention:
    """Put first the meaning that is measured in this family of units: "hours" of sleep."""

    def rank(metric: Metric) -> tuple[bool, bool]:
        unit = unit_of(metric)
        own = unit.family if unit else None
        return family is not None and own != family, own == "share"

    ranked = sorted(mention.metrics, key=rank)
    if family == "time" and ranked and all(map(_rates_sleep, ranked)):
        return Mention((), "time asleep")
    settled = len(ranked) > 1 and rank(ranked[0]) != rank(ranked[1]) and family is not None
    return replace(mention, metrics=tuple(ranked), ambiguous=mention.ambiguous and not settled)
