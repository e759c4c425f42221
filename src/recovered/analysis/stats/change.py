"""Find the day on which a series changed level, and allow for having looked at every day."""

from dataclasses import dataclass

import numpy as np

from recovered.analysis.stats.gls import RIDGE, Effect, Fit, normalised
from recovered.analysis.stats.plain import Floats
from recovered.analysis.stats.tails import f_test, normal_below, z_of


@dataclass(frozen=True)
class Shift(Effect):
    split: int
    """The index of the first observation at the new level."""


def _density(z: Floats) -> Floats:
    return np.asarray(np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi))


def _scan_p(best_p: Floats, neighbours: Floats) -> Floats:
    """Siegmund's approximation, from the correlation between each split and the next."""
    z = np.maximum(z_of(best_p), 1)
    apart = np.clip(1 - neighbours, RIDGE, 2)
    h = z * np.sqrt(apart / 2)
    below = normal_below(h)
    overshoot = (below - 0.5) / (h * (h * below + _density(h)))
    return np.asarray(best_p + 2 * z * _density(z) * (apart * overshoot).sum(axis=0))


def _coarseness(values: Floats) -> Floats:
    """Measured by simulation: how much too often skewed and two-valued series would fire."""
    skew = np.abs((values * values * values).mean(axis=0))
    two_valued = ((values == values.min(axis=0)) | (values == values.max(axis=0))).all(axis=0)
    return np.asarray((1 + skew) * (1 + two_valued))


def _step_products(fit: Fit, columns: Floats, splits: slice) -> Floats:
    """Each whitened step times `columns`, in linear time.

    A whitened step is 0 before its split, 1 / fresh at it and (1 - carry) / fresh after.
    """
    terms = (1 - fit.carry) / fit.fresh * columns
    from_split = terms[:, ::-1].cumsum(axis=1)[:, ::-1]
    return np.asarray(from_split + fit.carry / fit.fresh * columns)[:, splits]


def shift_scan(fit: Fit, values: Floats) -> list[Shift]:
    """Test a step at every split that leaves 5 to 14 observations, by length, on each side."""
    count, width = values.shape
    edge = min(max(count // 3, 5), 14)
    splits = slice(edge, count - edge + 1)
    known = _step_products(fit, fit.basis, splits)
    overlap = _step_products(fit, (1 - fit.carry) / fit.fresh, splits)[:, :, 0]
    size = overlap + (fit.carry / fit.fresh**2)[:, splits, 0] - (known**2).sum(axis=2)
    size = np.maximum(size, RIDGE)
    shared = overlap[:, 1:] - (known[:, 1:] * known[:, :-1]).sum(axis=2)
    neighbours = shared / np.sqrt(size[:, 1:] * size[:, :-1])

    df = fit.df - 1
    slopes = _step_products(fit, fit.residuals, splits) / np.sqrt(size)[:, :, None]
    rss = np.maximum(fit.rss[:, None] - slopes**2, RIDGE)
    likelihood = fit.log_base[:, None] - df / 2 * np.log(rss)
    best = np.exp(likelihood - likelihood.max(axis=(0, 1))).sum(axis=0).argmax(axis=0)

    chosen = np.s_[:, best, np.arange(width)]
    weights = normalised(likelihood[chosen] - np.log(size[:, best]) / 2)
    best_p = (weights * f_test(np.minimum(rss[chosen] / fit.rss, 1), df)).sum(axis=0)
    signs = np.sign((weights * slopes[chosen] / np.sqrt(rss[chosen])).sum(axis=0))
    p = np.minimum(_coarseness(values) * _scan_p(best_p, neighbours.T @ weights), 1)
    return [Shift(float(p[i]), int(signs[i]), edge + int(best[i])) for i in range(width)]
