"""The clues from which the judge tells whether a reading's answer would be of use."""

from collections.abc import Callable, Iterator, Sequence

from recovered.analysis.query import Sharing, evaluate
from recovered.analysis.query.days import Between, Occasion
from recovered.analysis.reports import is_sour
from recovered.language.question import Question
from recovered.language.read.acts.periods import overlap
from recovered.language.read.acts.questions import WITH_SLOTS
from recovered.language.read.acts.readings import Readings, gist, sort_of
from recovered.language.read.acts.subjects import Subjects
from recovered.language.read.intent import TOLD, by_intent, intent_of
from recovered.language.read.signs import signs_of

_STEPS = (0.03, 0.08, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 0.92)
_SOURCES = {"period_before", "lately", "period", "stretch", "day", "last.0", "last.1"}
_SAME_DAYS = 0.6
_HURTS = ("hard_day", "lapse", "urge")
_ENDS = {"highest", "lowest", "hard", "good"}


def _steps(name: str, chance: float) -> Iterator[str]:
    return (f"{name} over {step}" for step in _STEPS if chance > step)


def _ends(question: Question) -> frozenset[str]:
    named = {getattr(node, name, None) for node in question.nodes for name in ("end", "side")}
    return frozenset(_ENDS.intersection(named))


def _coverage(readings: Readings, question: Question) -> Iterator[str]:
    """What the message names and the reading leaves out, or the other way about."""
    if not question.queries or question.kind in ("sharing", "advice"):
        return
    slots, subjects = readings.slots, Subjects(readings.message.evidence)
    used = {each for q in question.queries for each, _ in subjects.in_query(q) if each}
    for subject, own in slots.subjects.items():
        if subject and "said" in own:
            where = "asked" if own & {"said.last.asked", "said.earlier.asked"} else "told"
            how = "named" if own & {"by_name", "condition"} else "hinted"
            yield f"{how} {where} {subject.sort} used {subject in used}"
            yield f"{how} {where} used {subject in used} {question.kind}"
    dates = [node for node in question.nodes if isinstance(node, Between)]
    days = {node.day for node in question.nodes if isinstance(node, Occasion)}
    said = {each: own for each, own in slots.periods.items() if each and "as_said" in own}
    for period, own in said.items():
        is_kept = period.start in days or any(overlap(e, period) > _SAME_DAYS for e in dates)
        yield f"period {'said.last.asked' in own} used {is_kept}"
        yield f"period used {is_kept} of {min(len(said), 2)} {question.kind}"
    for each in dates:
        yield f"dates {each in slots.periods} beside {min(len(said), 2)} said {each in said}"
        for source in sorted(_SOURCES.intersection(slots.periods.get(each, ()))):
            yield f"dates from {source} {question.kind}"
            yield from (f"dates from {source} with {word}" for word in slots.words)


def _wording(readings: Readings, question: Question) -> Iterator[str]:
    sort, words = sort_of(question), readings.slots.words
    ends = sorted(_ends(question))
    yield f"{sort} opens {words[:2]}"
    for word in words:
        yield f"{sort} with {word}"
        yield f"{ends} with {word}"


def _agreement(readings: Readings, question: Question) -> Iterator[str]:
    """How much of the heads' belief goes to this reading, or to ones like it."""
    query = next(iter(question.queries), None)
    sameness: dict[str, Callable[[Question], bool]] = {
        "same": lambda other: gist(other) == gist(question),
        "query": lambda other: other.queries[:1] == question.queries[:1] != (),
        "sort": lambda other: sort_of(other) == sort_of(question),
        "kind": lambda other: other.kind == question.kind,
    }
    group = "told" if isinstance(query, Sharing) else "asked" if query else "neither"
    chances = {
        name: sum(p for _, other, p in readings.frames if is_same(other))
        for name, is_same in sameness.items()
    }
    for name, chance in chances.items():
        yield from _steps(f"{group} {name}", chance)
    yield from _steps(f"{group} other slots", chances["sort"] - chances["query"])
    rivals = (p for _, other, p in readings.frames if other.queries[:1] != question.queries[:1])
    yield from _steps(f"{group} rival", max(rivals, default=0))
    families = by_intent(readings.acts)
    yield from _steps(f"{group} while told", sum(map(families.__getitem__, TOLD)))
    if isinstance(query, Sharing):
        exactly = "exactly" if question.situation else "loosely"
        yield from _steps(f"feeling {exactly}", families[query.what])
        yield from _steps(f"feeling {query.what}", families[query.what])
        yield from _steps(f"{query.what} while hurting", sum(map(families.__getitem__, _HURTS)))
        yield from _steps("situation", readings.acts.get(question.situation or "", 0))


def _slot_clues(readings: Readings, question: Question) -> Iterator[str]:
    """Whether it keeps what the likeliest frame of the diary is about."""
    slotted = (each for each in readings.frames if each[0].act in WITH_SLOTS)
    frame, likeliest, _ = next(slotted, (None, question, 0))
    if not (frame and question.queries) or question.kind in ("sharing", "advice"):
        return
    subjects = Subjects(readings.message.evidence)
    used = {each for q in question.queries for each, _ in subjects.in_query(q) if each}
    for name, subject in (("of", frame.of), ("given", frame.given)):
        is_said = subject and "said" in readings.slots.subjects[subject]
        yield f"{name} {subject and subject in used} said {is_said}"
        yield f"{name} {subject and subject in used} {question.kind}"
    yield from sorted({f"uses {each.sort}" for each in used})
    named = {each for each, own in readings.slots.subjects.items() if each and "said" in own}
    if used - named - {frame.of, frame.given}:
        yield f"another subject {bool(frame.of)}"
    dates = [node for node in question.nodes if isinstance(node, Between)]
    is_kept = any(overlap(each, frame.among) > _SAME_DAYS for each in dates)
    yield (clue := f"dates wanted {bool(frame.among)} used {bool(dates)} same {is_kept}")
    yield f"{clue} {question.kind}"
    if frame.against:
        yield f"against {any(overlap(each, frame.against) > _SAME_DAYS for each in dates)}"
    yield f"ends {len({_ends(question), _ends(likeliest)})}"
    yield f"status {evaluate(question.queries[0], readings.message.evidence).status}"


def clues_to(
    readings: Readings, question: Question, ruled: Question, own: Sequence[Question]
) -> list[str]:
    """To whether its answer would be of use. `own` are the frames' questions."""
    message, sort = readings.message, sort_of(question)
    is_ruled, is_own = gist(question) == gist(ruled), gist(question) in map(gist, own)
    source, act = f"ruled {is_ruled} own {is_own}", next(iter(readings.acts))
    clues = ["any", source, sort, f"{sort} for {act}", f"{question.kind} for {intent_of(act)}"]
    clues += [f"situation {question.situation}", f"{source} {question.kind}"]
    clues += [f"{sort} {question.situation is None} sour {is_sour(message.text)}"]
    clues += [*_agreement(readings, question), *_slot_clues(readings, question)]
    clues += [*_coverage(readings, question), *_wording(readings, question)]
    signs = signs_of(message.clauses.asked)
    unknown = min(len(signs.find("*unknown")), 3)
    clues += [f"{source} unknown {unknown}", f"{source} trust {message.ruled.trust}"]
    clues += [f"{source} told {bool(message.clauses.told)}", f"unread {bool(question.unread)}"]
    clues += [f"request {message.clauses.is_request} {question.kind == 'sharing'}"]
    if not is_ruled:
        clues.append(f"instead of {sort_of(ruled) if not ruled.queries else ruled.kind}")
    if question.queries and question.queries == message.memory.asked.queries:
        clues.append(f"again {question.kind == 'sharing'}")
    if question.queries and question.queries[0] in message.memory.offers:
        clues += ["offered", *_steps("accepted", readings.acts["reply-yes"])]
    return clues
