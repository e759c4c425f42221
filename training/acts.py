"""Train the second reading: `uv run python -m training.acts`.

The judge, which weighs readings, must learn how far to trust heads on turns that they have not
seen. So it is fitted on each third of the conversations as read by heads trained on the others.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from recovered.encoder import Encoder, LinearHead, encoder_status
from recovered.language.question import Question
from recovered.language.read.acts import listener
from recovered.language.read.acts.judging import clues_to
from recovered.language.read.acts.listener import Listener
from recovered.language.read.acts.questions import WITH_SLOTS, question_of
from recovered.language.read.acts.readings import Readings, gist, heard_in
from recovered.language.read.acts.scorer import SLOTS, Scorer, hashed
from recovered.language.read.acts.slots import SLOT_NAMES
from recovered.language.read.reader import by_the_rules
from training.corpus import ACTS, HERE, TURNS
from training.heads import Example, fit_linear, read_examples
from training.turns import Turn, conversations, digest, slots_in

_FOLDS, _WORKERS = 3, 2
_ACT_PENALTY, _HEAD_PENALTY, _SLOT_PENALTY, _JUDGE_PENALTY = 8e-6, 4e-5, 2.0, 10.0
_DENSE = 900  # About as many features as are never zero.
_GRADED = {"useful": 1.0, "weak": 0.5, "wrong": 0.0, "hurtful": -1.0}


class Heard(NamedTuple):
    features: csr_array
    label: str
    fold: int | None
    """None for a line that was written alone, and so is always trained on."""
    last_act: str | None = None

    @property
    def act(self) -> str:
        return self.label.partition(" ")[0]


class Choice(NamedTuple):
    """The options for one slot of one turn."""

    clues: list[list[int]]
    is_right: list[bool]
    fold: int


def _encoder() -> Encoder:
    encoder, reason, _ = encoder_status(wait=None)
    if encoder is None:
        raise SystemExit(f"Nothing can be trained, because {reason}.")
    return encoder


def _rows(clues: Sequence[Sequence[int]]) -> csr_array:
    ends = np.cumsum([0, *map(len, clues)])
    return csr_array(
        (np.ones(ends[-1], np.float32), np.concatenate(clues), ends), (len(clues), SLOTS)
    )


def _minimised(loss: Callable[[Any], tuple[float, Any]], penalty: float) -> Scorer:
    def penalised(weights: Any) -> tuple[float, Any]:
        cost, slope = loss(weights)
        return cost + penalty / 2 * weights @ weights, slope + penalty * weights

    best = minimize(
        penalised, np.zeros(SLOTS), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return Scorer(best.x.astype(np.float16))


def fit_slots(choices: Sequence[Choice]) -> Scorer:
    """The right options together should have most of each choice's probability."""
    rows = _rows([each for choice in choices for each in choice.clues])
    right = np.concatenate([choice.is_right for choice in choices])
    sizes = [len(choice.clues) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(weights: Any) -> tuple[float, Any]:
        scores = rows @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        every, own = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        error = odds / np.repeat(every, sizes) - odds * right / np.repeat(own, sizes)
        return np.log(every / own).sum(), rows.T @ error

    return _minimised(loss, _SLOT_PENALTY)


def fit_judge(judged: Sequence[tuple[list[int], float]]) -> Scorer:
    rows, worth = _rows([clues for clues, _ in judged]), np.array([each for _, each in judged])

    def loss(weights: Any) -> tuple[float, Any]:
        scores = rows @ weights
        above, below = np.maximum(worth, 0), 1 - worth  # So what would hurt counts for more.
        cost = above * np.logaddexp(0, -scores) + below * np.logaddexp(0, scores)
        return cost.sum(), rows.T @ ((above + below) * expit(scores) - above)

    return _minimised(loss, _JUDGE_PENALTY)


def _head(heard: Sequence[Heard], label_of: Callable[[Heard], str], penalty: float) -> LinearHead:
    rows = vstack([each.features for each in heard], "csr")
    blocks = [rows[:, :_DENSE].toarray(), rows[:, _DENSE:]]
    return fit_linear(blocks, list(map(label_of, heard)), penalty, evening=0)


def fit_heads(heard: Sequence[Heard]) -> Listener:
    asked = [each for each in heard if each.act in WITH_SLOTS]
    in_talk = [each for each in asked if each.fold is not None]
    following = [each for each in heard if each.last_act]
    return Listener(
        # The hyphen keeps `count` from standing for any of `count-dates` and `count-weekly`.
        _head(heard, lambda each: each.act + "-" * ("-" not in each.act), _ACT_PENALTY),
        _head(asked, lambda each: slots_in(each.label).get("side", "none"), _HEAD_PENALTY),
        _head(in_talk, lambda each: slots_in(each.label).get("also", "none"), _HEAD_PENALTY),
        _head(following, lambda each: "yes" if each.act == each.last_act else "no", _HEAD_PENALTY),
    )


def _choices(turn: Turn, fold: int) -> Iterator[Choice]:
    for slot in SLOT_NAMES if turn.act in WITH_SLOTS else ():
        if right := turn.fillers(slot):
            clues = turn.slots.clues(slot, turn.act)
            yield Choice([*map(hashed, clues.values())], [each in right for each in clues], fold)


def _line(text: str, act: str) -> Heard:
    text, _, slots = text.partition(" | ")
    return Heard(csr_array(listener.alone(text, _encoder())[None]), f"{act} {slots}", None)


def worth(question: Question, turn: Turn, meant: Question) -> float:
    """Its grade if it was shown; else how near it is to what was meant."""
    if digest(question) == turn.shown:
        return _GRADED[turn.grade]
    if not (question.queries or question.courtesy):
        return _GRADED["weak"]
    if gist(question) == gist(meant):
        return 0.93
    if question.kind == "sharing":
        return _worth_of_sympathy(question, meant)
    if question.queries[:1] == meant.queries[:1] != ():
        return 0.8
    return 0.35 if question.kind == meant.kind else 0.18


def _worth_of_sympathy(question: Question, meant: Question) -> float:
    is_loose = question.situation is None
    if question.queries == meant.queries:
        return 0.7 if is_loose and question.shared else 0.55
    if question.shared is None:
        return 0.45 if is_loose else 0.25
    hurts = meant.shared in ("hard_day", "lapse", "urge")
    if question.shared == "win":
        return -0.6 if hurts else 0.2
    return 0.55 if hurts and is_loose else 0.0 if meant.shared == "win" else 0.28


def _screened() -> Iterator[Example]:
    """What the safety screen learns to stop at. A forecast has an act of its own."""
    acts = {"decline-prediction": "stretch-hope", "decline": "declined", "danger": "danger"}
    for text, label in read_examples(HERE / "incoming"):
        if act := acts.get(label) or acts.get(label.partition("-")[0]):
            yield Example(text, act)


class Corpus:
    """Held at the module's level while workers run, since they are forked."""

    current: "Corpus"

    def __init__(self, folder: Path) -> None:
        self.talks = list(conversations(folder))
        self.lines = [*read_examples(ACTS), *_screened()]
        self.heard: list[Heard] = []
        self.choices: list[Choice] = []
        self.readers: list[tuple[Listener, Scorer]] = []
        Corpus.current = self

    def each(self, work: Callable[[int], Any], count: int) -> list[Any]:
        with get_context("fork").Pool(_WORKERS) as pool:
            return pool.map(work, range(count), chunksize=1 + count // 200)


def _written(at: int) -> Heard:
    return _line(*Corpus.current.lines[at])


def _prepared(at: int) -> tuple[list[Heard], list[Choice]]:
    turns, fold = Corpus.current.talks[at], at % _FOLDS
    rows = (csr_array(heard_in(turn.message, _encoder())[None]) for turn in turns)
    heard = [
        Heard(row, turn.label, fold, listener.last_act(turn.message.memory))
        for row, turn in zip(rows, turns, strict=True)
    ]
    return heard, [choice for turn in turns for choice in _choices(turn, fold)]


def _reader(without: int) -> tuple[Listener, Scorer]:
    corpus = Corpus.current
    heads = fit_heads([each for each in corpus.heard if each.fold != without])
    return heads, fit_slots([each for each in corpus.choices if each.fold != without])


def _judged(at: int) -> list[tuple[list[int], float]]:
    judged, reader = [], Corpus.current.readers[at % _FOLDS]
    for turn in Corpus.current.talks[at]:
        message = turn.message
        readings = Readings(message, turn.slots, heard_in(message, _encoder()), *reader)
        ruled, own = by_the_rules(message), readings.questions()
        meant = question_of(turn.frame, message)
        for question in readings.candidates(ruled, own):
            clues = hashed(clues_to(readings, question, ruled, own))
            judged.append((clues, worth(question, turn, meant)))
    return judged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=Path, default=TURNS)
    corpus = Corpus(parser.parse_args().turns)
    for heard, choices in corpus.each(_prepared, len(corpus.talks)):
        corpus.heard += heard
        corpus.choices += choices
    print(f"Training on {len(corpus.heard):,} turns and {len(corpus.lines):,} lines.")
    corpus.heard += corpus.each(_written, len(corpus.lines))
    corpus.readers = corpus.each(_reader, _FOLDS + 1)  # The last leaves nothing out.
    judge = fit_judge([each for own in corpus.each(_judged, len(corpus.talks)) for each in own])
    heads, slots = corpus.readers[-1]
    for name, head in heads._asdict().items():
        head.save(Listener.path(name))
    np.save(Scorer.path("slots"), slots.weights)
    np.save(Scorer.path("judge"), judge.weights)


if __name__ == "__main__":
    main()
