"""A trained choice among labels, on top of the encoder."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from recovered.encoder.embedding import Vectors


@dataclass(frozen=True)
class LinearHead:
    """Multinomial logistic regression. `training.heads.fit_linear` makes one."""

    labels: tuple[str, ...]
    weights: Vectors
    bias: Vectors

    @staticmethod
    @cache
    def load(path: Path) -> "LinearHead":
        with np.load(path) as saved:
            return LinearHead(tuple(saved["labels"].tolist()), saved["weights"], saved["bias"])

    def save(self, path: Path) -> None:
        np.savez(path, labels=self.labels, weights=self.weights.astype(np.float16), bias=self.bias)

    def __call__(self, vector: Vectors) -> dict[str, float]:
        """Each label's probability, the likeliest first."""
        used = vector.nonzero()[0]
        scores = (
            np.einsum("v,vl->l", vector[used], self.weights[used].astype(np.float32)) + self.bias
        )
        odds = np.exp(scores - scores.max())
        chances = zip(self.labels, (odds / odds.sum()).tolist(), strict=True)
        return dict(sorted(chances, key=lambda each: -each[1]))
