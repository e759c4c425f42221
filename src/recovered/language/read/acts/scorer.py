"""A learned weight for each clue, which is a short text such as `of said.last.asked`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import numpy as np

from recovered.encoder import Vectors

SLOTS = 2**17
Choice = TypeVar("Choice")


def hashed(clues: Iterable[str]) -> list[int]:
    return [crc32(clue.encode(errors="replace")) % SLOTS for clue in clues]


@dataclass(frozen=True)
class Scorer:
    weights: Vectors

    @staticmethod
    @cache
    def load(name: str) -> "Scorer":
        return Scorer(np.load(Scorer.path(name)))

    @staticmethod
    def path(name: str) -> Path:
        return Path(__file__).with_name(f"{name}.npy")

    def score(self, clues: Iterable[str]) -> float:
        return float(self.weights[hashed(clues)].sum(dtype=np.float32))

    def chance(self, clues: Iterable[str]) -> float:
        return float(1 / (1 + np.exp(-self.score(clues))))

    def odds(self, choices: Mapping[Choice, Iterable[str]]) -> dict[Choice, float]:
        """Each one's probability, the likeliest first."""
        scores = np.array([self.score(clues) for clues in choices.values()])
        odds = np.exp(scores - scores.max())
        chances = zip(choices, (odds / odds.sum()).tolist(), strict=True)
        return dict(sorted(chances, key=lambda each: -each[1]))
