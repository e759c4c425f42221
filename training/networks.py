"""Fit one of the safety networks."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from recovered.encoder import Vectors
from recovered.safety import phrasing
from recovered.safety.network import Layers, Network, gist
from recovered.safety.rulebook import DATA

UNITS = 384
BATCH = 48
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.3
DROPOUT = 0.4
PHRASING_PENALTY = 0.1


def fit_network(tokens: list[Vectors], targets: list[dict[str, float]], epochs: int) -> Network:
    """A text teaches nothing about an output that its target leaves out."""
    outputs = tuple(sorted(set().union(*targets)))
    table = np.array([[each.get(name, np.nan) for name in outputs] for each in targets], np.float32)
    views = (tokens, list(map(gist, tokens)))
    return Network(outputs, *(_fit(view, table, epochs) for view in views))


def fit_phrasing(passages: list[str], targets: list[dict[str, float]]) -> Vectors:
    """A logistic regression for each output, side by side."""
    rows, shares = zip(*map(phrasing.features, passages), strict=True)
    lengths = list(map(len, rows))
    met = csr_array((np.repeat(shares, lengths), np.concatenate(rows), np.cumsum([0, *lengths])))
    table = np.array([[each.get(name, np.nan) for name in phrasing.OUTPUTS] for each in targets])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = met @ flat.reshape(-1, table.shape[1])
        cost = np.nansum(np.logaddexp(0, log_odds) - table * log_odds)
        slope = (met.T @ np.nan_to_num(expit(log_odds) - table)).ravel()
        return cost + PHRASING_PENALTY / 2 * flat @ flat, slope + PHRASING_PENALTY * flat

    start = np.zeros(met.shape[1] * table.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    weights: Vectors = best.reshape(-1, table.shape[1])
    return weights


def save(network: Network, name: str) -> None:
    arrays = {
        f"{view}_{field}": weights.astype(np.float16)
        for view in Network._fields[1:]
        for field, weights in getattr(network, view)._asdict().items()
    }
    np.savez(DATA / f"{name}.npz", outputs=network.outputs, **arrays)


def _gradients(
    layers: Layers, batch: list[Vectors], targets: Vectors, rng: np.random.Generator
) -> list[Vectors]:
    """Of the cross-entropy, in the order of the fields."""
    lengths = [len(rows) for rows in batch]
    rows = np.concatenate(batch)
    rows *= (rng.random(rows.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    hidden = np.maximum(rows @ layers.hidden + layers.hidden_bias, 0)
    strongest = np.maximum.reduceat(hidden, np.cumsum([0, *lengths[:-1]]))
    error = np.nan_to_num(expit(strongest @ layers.output + layers.output_bias) - targets) / len(
        batch
    )
    was_strongest = (hidden == np.repeat(strongest, lengths, axis=0)) & (hidden > 0)
    hidden_error = np.repeat(error @ layers.output.T, lengths, axis=0) * was_strongest
    return [rows.T @ hidden_error, hidden_error.sum(axis=0), strongest.T @ error, error.sum(axis=0)]


def _fit(inputs: list[Vectors], targets: Vectors, epochs: int) -> Layers:
    """AdamW, with a learning rate that falls to nothing."""
    rng = np.random.default_rng(0)
    width, outputs = inputs[0].shape[1], targets.shape[1]
    shapes = [(width, UNITS), (UNITS,), (UNITS, outputs), (outputs,)]
    layers = Layers(*(rng.normal(0, 0.03, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(weights) for weights in layers] for _ in range(2))
    order = np.concatenate([rng.permutation(len(inputs)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, chosen in enumerate(batches, 1):
        rate = LEARNING_RATE * (1 - step / len(batches))
        slopes = _gradients(layers, [inputs[i] for i in chosen], targets[chosen], rng)
        for weights, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
            weights -= rate * (move + WEIGHT_DECAY * weights)
    return layers
