"""What a message is after, as a small head on the sentence encoder hears it.

The labels are the names of the files in `training/intents/`: an intent, and after any hyphen, a
detail within it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from recovered.diary import Diary
from recovered.encoder import Encoder, LinearHead, Vectors, load_encoder
from recovered.language.lexicon.parts import read_parts
from recovered.language.question import Feeling

HEAD_FILE = Path(__file__).with_name("intent.npz")
FEELINGS: tuple[Feeling, ...] = ("hard_day", "lapse", "urge", "win")
TOLD = (*FEELINGS, "news")

_WORD_SLOTS = 8192
_LETTER_SLOTS = 3072
_ROLE_SLOTS = 1024
_EMBEDDING_WEIGHT, _LETTER_WEIGHT, _ROLE_WEIGHT = 0.5, 0.7, 0.6
_UNTELLING = ("grammar", "filler", "break", "self")
_OF_ONE_SORT = ("metric", "window", "number", "unknown", "weekdays", "daypart", "months")
_ANY_DAY = date(2025, 12, 13)
# To be congratulated, or consoled for a lapse, by mistake would hurt more than plain sympathy.
_CLEAR_SHARE = 0.7
_DOUBTFUL_SHARE = 0.25
_MOST = 0.5


def hashed(pieces: Iterable[str], size: int) -> Vectors:
    slots = np.zeros(size, np.float32)
    slots[[crc32(piece.encode()) % size for piece in pieces]] = 1
    unit: Vectors = slots / max(np.linalg.norm(slots), np.float32(1))
    return unit


def _roles(text: str) -> list[str]:
    """As the lexicon reads it with no diary, so that one phrase teaches all its synonyms."""
    parts = read_parts(text, Diary(), _ANY_DAY, typos=False)
    told = (part for part in parts if part.role not in _UNTELLING)
    return [p.role if p.role in _OF_ONE_SORT else f"{p.role}.{p.value}" for p in told]


def features(text: str, vector: Vectors) -> Vectors:
    """The embedding gives the subject; words and roles, how it is asked; letters outlast typos."""
    words = re.findall(r"[a-z]+|\?", re.sub("['’]", "", text.lower()))
    phrases = ("^", *words, *map(" ".join, pairwise(["^", *words])))
    letters = (f"<{word}>"[at : at + 4] for word in words for at in range(len(word) - 1))
    spelling = _LETTER_WEIGHT * hashed(letters, _LETTER_SLOTS)
    roles = _roles(text)
    shape = _ROLE_WEIGHT * hashed((*roles, *map(" ".join, pairwise(roles))), _ROLE_SLOTS)
    meaning = _EMBEDDING_WEIGHT * vector
    return np.concatenate([meaning, hashed(phrases, _WORD_SLOTS), spelling, shape])


@lru_cache(maxsize=256)
def _heard(text: str, encoder: Encoder) -> dict[str, float]:
    return LinearHead.load(HEAD_FILE)(features(text, encoder.vector(text)))


def hear(text: str) -> dict[str, float]:
    """Each label's probability; empty while the encoder is off."""
    encoder = load_encoder()
    return dict(_heard(text, encoder)) if encoder else {}


@cache
def intent_of(label: str) -> str:
    return label.partition("-")[0]


def by_intent(heard: Mapping[str, float]) -> defaultdict[str, float]:
    odds = defaultdict[str, float](float)
    for label, each in heard.items():
        odds[intent_of(label)] += each
    return odds


def details(heard: Mapping[str, float]) -> dict[str, str]:
    """For each intent, the label that has most of its probability, if one has."""
    whole = by_intent(heard)
    return {
        intent_of(label): label
        for label, each in heard.items()
        if "-" in label and each > _MOST * whole[intent_of(label)]
    }


def likeliest_feeling(odds: Mapping[str, float]) -> Feeling | None:
    """None where it could be good news or bad, or is neither."""
    told = sum(odds[each] for each in TOLD)
    likeliest = max(FEELINGS, key=odds.__getitem__)
    if odds[likeliest] >= _CLEAR_SHARE * told:
        return likeliest
    is_open = odds["win"] >= _DOUBTFUL_SHARE * told or odds["news"] >= _MOST * told
    return None if is_open else "hard_day"
