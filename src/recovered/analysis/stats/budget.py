"""Share one chance of a false finding among many tests."""

from collections.abc import Sequence

import numpy as np

from recovered.analysis.stats.plain import Floats, Ints


def family_weights(families: Ints, shares: Sequence[float], claims: Floats) -> Floats:
    """Each family's share, divided among those of its tests that ran in proportion to `claims`."""
    per_claim = np.asarray(shares)[families] / np.bincount(families, claims)[families]
    return np.asarray(per_claim * claims)


def weighted_holm(p: Floats, weights: Floats) -> Floats:
    """Adjusted p-values, in the order given. Only the ratios of the weights matter."""
    order = np.argsort(p / weights, kind="stable")
    unspent = weights[order][::-1].cumsum()[::-1]
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate((p / weights)[order] * unspent)
    return np.minimum(adjusted, 1)


def tail_allowance(test_count: int) -> float:
    """A factor for p-values: the more tests, the further into their inexact tails a finding lies.

    Measured by simulation, from 1 at the 55 tests of five metrics to about 2 at 5,000.
    """
    return max(float((test_count / 55) ** 0.15), 1)


def simes(p: Sequence[float]) -> float:
    """One p-value for a few tests of the same effect, which tend to agree."""
    return min(each * len(p) / rank for rank, each in enumerate(sorted(p), 1))
