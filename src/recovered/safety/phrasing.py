"""A linear view of a passage's words and word pairs, for wording that an embedding blurs."""

from functools import cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from recovered.encoder import Vectors
from recovered.safety.rulebook import DATA

BUCKETS = 2**15
OUTPUTS = ("danger", "concern", "decline")
WEIGHTS_FILE = DATA / "phrasing.npy"


def features(passage: str) -> tuple[list[int], float]:
    """The rows of the weights that it meets, the bias last, and how much each counts."""
    words = passage.split()
    phrases = {*words, *map(" ".join, pairwise(words))}
    rows = [*sorted({crc32(phrase.encode()) % BUCKETS for phrase in phrases}), BUCKETS]
    return rows, len(rows) ** -0.25


def phrasing_scores(passage: str) -> dict[str, float]:
    """The log-odds of each output."""
    rows, share = features(passage)
    log_odds = share * _weights()[rows].sum(axis=0, dtype=np.float32)
    return dict(zip(OUTPUTS, log_odds.tolist(), strict=True))


@cache
def _weights() -> Vectors:
    weights: Vectors = np.load(WEIGHTS_FILE)
    return weights
