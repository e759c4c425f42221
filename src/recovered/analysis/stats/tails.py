"""Tail areas. Importing SciPy for these would be a quarter of a command's time.

Each tail is integrated by itself, so that a very small area is as exact as a large one.
"""

from collections.abc import Callable
from math import erfc, lgamma, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from recovered.analysis.stats.plain import Floats

TINY = np.finfo(float).tiny

# Gauss-Legendre quadrature on 0 to 1, by Golub and Welsch: `numpy.polynomial` is slow to import.
_ORDERS = np.arange(1, 32)
_ROOTS, _VECTORS = np.linalg.eigh(np.diag(_ORDERS / np.sqrt(4 * _ORDERS**2 - 1), -1))
_NODES, _WEIGHTS = (_ROOTS + 1) / 2, _VECTORS[0] ** 2
_REACH = 40
"""An integral ends where the density has fallen by e to this power."""


def _each(function: Callable[[float], float], values: ArrayLike) -> Floats:
    given = np.asarray(values)
    return np.array(list(map(function, given.ravel().tolist()))).reshape(given.shape)


def normal_below(z: Floats) -> Floats:
    return _each(erfc, z / -sqrt(2)) / 2


def z_of(two_sided_p: Floats) -> Floats:
    return -_each(NormalDist().inv_cdf, np.maximum(two_sided_p / 2, TINY))


def f_test(unexplained: ArrayLike, df: ArrayLike, added: int = 1) -> Floats:
    """The p of `added` columns that leave this share of the variance, and `df` degrees of freedom.

    It is the incomplete beta function, which is smooth in v once the share is exp(-v²).
    """
    a, b = np.divide(df, 2), added / 2
    least = -np.log(np.maximum(unexplained, TINY))
    start = np.sqrt(least)
    width = np.sqrt(least + _REACH / a) - start
    v = start[..., None] + width[..., None] * _NODES
    log_share = -v * v
    density = v * np.exp(a[..., None] * log_share) * (-np.expm1(log_share)) ** (b - 1)
    scale = np.exp(_each(lambda each: lgamma(each + b) - lgamma(each) - lgamma(b), a))
    return np.asarray(np.minimum(2 * width * scale * (density @ _WEIGHTS), 1))


def gamma_above(shape: Floats, x: Floats) -> Floats:
    """For an `x` that is not below the mean. It is integrated over the logarithm."""
    width = np.log1p((_REACH + np.sqrt(2 * _REACH * shape)) / x)
    log_x = np.log(x) + width * _NODES[:, None]
    return np.asarray(
        width * (_WEIGHTS @ np.exp(shape * log_x - np.exp(log_x) - _each(lgamma, shape)))
    )
