"""What every trained head shares: examples on disk, their embeddings, and a fit."""

import dbm.dumb
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import softmax

from recovered.encoder import Encoder, LinearHead, Vectors, encoder_status
from recovered.encoder.embedding import WIDTH


class Example(NamedTuple):
    text: str
    label: str


def read_examples(folder: Path) -> list[Example]:
    """One text a line, labelled by the name of its file."""
    return [
        Example(line, path.stem)
        for path in sorted(folder.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def embedded(texts: Sequence[str], cache: str) -> Vectors:
    """`Encoder.vectors`, kept on disk under the name `cache`, so that a retraining is quick."""
    return np.concatenate(_kept(texts, f"embeddings-{cache}", lambda encoder: encoder.vector))


def embedded_tokens(texts: Sequence[str], cache: str) -> list[Vectors]:
    """`Encoder.tokens` of each text, kept in the same way."""
    return _kept(texts, f"tokens-{cache}", lambda encoder: encoder.tokens)


def _kept(
    texts: Sequence[str], name: str, method: Callable[[Encoder], Callable[[str], Vectors]]
) -> list[Vectors]:
    encoder, reason, _ = encoder_status(wait=None)
    if encoder is None:
        raise SystemExit(f"Nothing can be trained, because {reason}.")
    path = user_cache_path("recovered", ensure_exists=True) / name
    with FileLock(f"{path}.lock"), dbm.dumb.open(path) as kept:
        for text in texts:
            if text not in kept:
                kept[text] = method(encoder)(text).tobytes()
        return [np.frombuffer(kept[text], np.float32).reshape(-1, WIDTH) for text in texts]


def fit_linear(
    blocks: Sequence[Vectors | csr_array],
    labels: Sequence[str],
    penalty: float = 1e-5,
    evening: float = 0.5,
) -> LinearHead:
    """`blocks` are the features side by side, dense or sparse. More `penalty`, less certainty.

    An example labelled `a` may be any of `a-1`, `a-2` and so on, where there are such labels.
    With an `evening` of 0.5, a label with four times the examples counts for twice as much.
    """
    given, index, counts = np.unique(labels, return_inverse=True, return_counts=True)
    names = [str(a) for a in given if not any(b.startswith(f"{a}-") for b in given)]
    fits = np.array([[a in (b, b.partition("-")[0]) for b in names] for a in given])[index]
    shares = (counts[index] ** -evening)[:, None].astype(np.float32)
    shares /= shares.sum()
    edges = np.cumsum([block.shape[1] for block in blocks])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        table = flat.reshape(-1, len(names)).astype(np.float32)
        *weights, bias = np.split(table, edges)
        odds = softmax(sum(b @ w for b, w in zip(blocks, weights, strict=True)) + bias, axis=1)
        right = (odds * fits).sum(axis=1, keepdims=True) + np.float32(1e-12)
        error = (odds - odds * fits / right) * shares
        slopes = [b.T @ error + penalty * w for b, w in zip(blocks, weights, strict=True)]
        cost = penalty / 2 * (table[:-1] ** 2).sum(dtype=float)
        cost -= (np.log(right) * shares).sum(dtype=float)
        return cost, np.vstack([*slopes, error.sum(axis=0)]).ravel().astype(float)

    start = np.zeros((edges[-1] + 1) * len(names))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    table = best.reshape(-1, len(names)).astype(np.float32)
    return LinearHead(tuple(names), table[:-1], table[-1])
