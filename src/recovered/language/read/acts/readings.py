"""Every reading of a message that the heads and slots find likely."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any

from recovered.analysis.query import Sharing
from recovered.encoder import Encoder, Vectors
from recovered.language.question import Question
from recovered.language.read.acts import listener
from recovered.language.read.acts.fidelity import strays
from recovered.language.read.acts.frame import Frame
from recovered.language.read.acts.listener import Listener, last_act, shape_of
from recovered.language.read.acts.questions import WITH_SLOTS, question_of
from recovered.language.read.acts.scorer import Scorer
from recovered.language.read.acts.sense import is_pointless, makes_sense
from recovered.language.read.acts.slots import SLOT_NAMES, Slots
from recovered.language.read.acts.subjects import Subjects
from recovered.language.read.intent import TOLD, by_intent
from recovered.language.read.message import Message
from recovered.language.read.signs import signs_of

_MOST_ACTS, _MOST_FILLERS, _MOST_READINGS = 4, 3, 5
_LEAST_ACT, _LEAST_FILLER, _LEAST_FRAME = 0.04, 0.12, 0.015
_NOT_OF_THAT = re.compile(r"(not|\w+n.t)( talking| asking)? about [\w' ]{1,25}(?=[,.;])", re.I)
_SURE_SIDE, _LEAST_LEFT, _TINY = 0.6, 0.35, 1e-9


def heard_in(message: Message, encoder: Encoder) -> Vectors:
    text, context = _NOT_OF_THAT.sub("not that", message.text), context_of(message)
    gist = encoder.vector(listener.gist_of(text))
    return listener.features(text, encoder.vector(text), gist, context)


def context_of(message: Message) -> list[str]:
    facts = [f"notes {bool(message.diary.notes)}", f"hard {message.evidence.is_in_a_hard_stretch}"]
    last = next(iter(message.memory.asked.queries), None)
    subjects = Subjects(message.evidence).in_query(last)
    facts += sorted({f"of {subject.sort}" for subject, _ in subjects if subject})
    return list(listener.context_of(message.memory, *facts))


def sort_of(question: Question) -> str:
    """What kind of answer it gets, whatever its subject or dates."""
    if not question.queries:
        lack = "choices" if question.choices else "untracked" if question.untracked else "unread"
        return question.courtesy or lack
    query = question.queries[0]
    manner = "basis" if question.asks_basis else question.act or getattr(query, "about", None)
    return " ".join(filter(None, [shape_of(query), manner]))


def gist(question: Question) -> tuple[Any, ...]:
    """Two questions with the same gist get much the same answer."""
    return sort_of(question), question.queries[:1], question.situation


def _apart(first: dict[Any, float], second: dict[Any, float]) -> dict[Any, float]:
    """The odds of two slots together, given that nothing is set against itself."""
    pairs = product(islice(first.items(), _MOST_FILLERS), islice(second.items(), _MOST_FILLERS))
    odds = {(a, b): p * q for (a, p), (b, q) in pairs if a is None or a != b}
    same = sum(p * second[a] for a, p in first.items() if a is not None)
    return {pair: each / max(1 - same, _TINY) for pair, each in odds.items()}


def _likeliest(odds: dict[Any, float]) -> list[tuple[Any, float]]:
    first, *rest = sorted(odds.items(), key=lambda each: -each[1])[:_MOST_FILLERS]
    return [first, *(each for each in rest if each[1] > _LEAST_FILLER)]


@dataclass(frozen=True)
class Readings:
    message: Message
    slots: Slots
    features: Vectors
    heads: Listener
    slot_scorer: Scorer

    @cached_property
    def acts(self) -> dict[str, float]:
        """ "And for June?" is whatever was asked last, which one head alone cannot learn."""
        odds = {act.rstrip("-"): each for act, each in self.heads.act(self.features).items()}
        if last := last_act(self.message.memory):
            again = (odds[last] + self.heads.again(self.features)["yes"]) / 2
            rest = (1 - again) / max(1 - odds[last], _TINY)
            odds = {act: again if act == last else each * rest for act, each in odds.items()}
        return dict(sorted(odds.items(), key=lambda each: -each[1]))

    def _frames(self, act: str) -> Iterator[tuple[Frame, float]]:
        if act not in WITH_SLOTS:
            yield Frame(act), 1.0
            return
        side, sureness = next(iter(self.heads.side(self.features).items()))
        sided: Any = side if side != "none" and sureness > _SURE_SIDE else None
        odds = (self.slot_scorer.odds(self.slots.clues(slot, act)) for slot in SLOT_NAMES)
        of, given, among, against, event = odds
        slots = (_likeliest(_apart(of, given)), _likeliest(_apart(among, against)))
        for ((a, b), p), ((c, d), q), (e, r) in product(*slots, _likeliest(event)):
            yield Frame(act, a, b, c, d, e, sided), p * q * r

    @cached_property
    def frames(self) -> list[tuple[Frame, Question, float]]:
        """The likeliest first. The chance of those that are ruled out goes to the rest."""
        acts = [(a, p) for a, p in islice(self.acts.items(), _MOST_ACTS) if p > _LEAST_ACT]
        found = [(frame, p * q) for act, p in acts for frame, q in self._frames(act)]
        found.sort(key=lambda each: -each[1])
        likely = found[:1] + [each for each in found[1:] if each[1] > _LEAST_FRAME]
        read = [(frame, question_of(frame, self.message), chance) for frame, chance in likely]
        kept = [each for each in read if not self._is_ruled_out(each[1])] or read
        lost = sum(chance for *_, chance in read) - sum(chance for *_, chance in kept)
        return [(frame, each, chance / max(1 - lost, _LEAST_LEFT)) for frame, each, chance in kept]

    def _is_ruled_out(self, question: Question) -> bool:
        is_idle = any(is_pointless(query, self.message) for query in question.queries[:1])
        return is_idle or strays(question, self.slots, self.message)

    def questions(self) -> list[Question]:
        """With the feeling that is likeliest over all, for when no one situation is."""
        odds, first = Counter[tuple[Any, ...]](), dict[tuple[Any, ...], Question]()
        for _, question, chance in self.frames:
            if question.queries or question.courtesy:
                first.setdefault(gist(question), question)
                odds[gist(question)] += chance  # type: ignore[assignment]
        found = [first[each] for each, _ in odds.most_common(_MOST_READINGS)]
        families = by_intent(self.acts)
        feeling: Any = max(TOLD, key=families.__getitem__)
        loosely: dict[Any, None] = dict.fromkeys(
            [feeling, "news"] if families[feeling] > _LEAST_FILLER else []
        )
        return found + [Question(queries=(Sharing(each),)) for each in loosely]

    def candidates(self, ruled: Question, own: Sequence[Question]) -> list[Question]:
        """Of two with one gist, the rules' is the fuller."""
        every = {gist(each): each for each in (*own, ruled)}.values()
        sound = [each for each in every if makes_sense(each, ruled, self.message)]
        sound = [each for each in sound if not strays(each, self.slots, self.message)]
        if own and own[0].act and own[0] in sound:  # The same figures, but laid out as was asked.
            sound = [each for each in sound if each.act or each.queries != own[0].queries]
        is_monthly = signs_of(self.message.clauses.asked).says("by_the_month")
        laid_out = [each for each in sound if is_monthly and each.act == "monthly"]
        return laid_out or sound or [Question()]
