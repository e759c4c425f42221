"""Plain figures. On a diary's short arrays, NumPy's own spend most of their time on arguments."""

from collections.abc import Iterable
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_MAD_TO_SD = 1.4826


def mean(values: NDArray[Any]) -> float:
    return float(np.add.reduce(values)) / len(values)


def spread(values: NDArray[Any], ddof: int = 0) -> float:
    """The standard deviation."""
    off = values - mean(values)
    return sqrt(np.add.reduce(off * off) / (len(values) - ddof))


def median(values: NDArray[Any]) -> float:
    ordered, count = values.copy(), len(values)
    ordered.sort()
    return float(ordered[(count - 1) // 2] + ordered[count // 2]) / 2


def median_and_spread(values: Floats) -> tuple[float, float]:
    """The spread is the median deviation, on the scale of a standard deviation."""
    middle = median(values)
    return middle, _MAD_TO_SD * median(np.abs(values - middle))


def united(parts: Iterable[Ints]) -> tuple[Ints, Ints]:
    """Each of some nearby whole numbers once and in order, and the place there of every one."""
    every = np.concatenate([np.empty(0, np.int64), *parts])
    least = every.min() if len(every) else 0
    distinct = np.bincount(every - least).nonzero()[0] + least
    return distinct, distinct.searchsorted(every)
