"""Correlate every pair of series at once, each pair on the days that both were observed.

Tables are (day, series) with NaN for a gap. Sums over a pair's days are matrix products.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from recovered.analysis.stats.gls import RIDGE, drift, end_to_end
from recovered.analysis.stats.plain import Floats, Ints, Mask, mean, united
from recovered.analysis.stats.tails import f_test, gamma_above, z_of


class LinkTests(NamedTuple):
    """One entry for each pair that was asked for."""

    p: Floats
    r: Floats
    n: Ints


def side_by_side(series: Sequence[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    """Every day that any series has, and a table of the series, standardised."""
    own, values = zip(*series, strict=True)
    days, rows = united(own)
    table = np.full((len(days), len(series)), np.nan)
    table[rows, np.arange(len(series)).repeat(list(map(len, own)))] = end_to_end(values)
    return days, table


def _seen_and_filled(table: Floats) -> tuple[Floats, Floats]:
    seen = ~np.isnan(table)
    return seen.astype(np.float64), np.where(seen, table, 0)


def pearson(x: Floats, y: Floats) -> float:
    """0 where either is constant."""
    x, y = x - x[0], y - y[0]
    x, y = x - mean(x), y - mean(y)
    size = sqrt(x @ x) * sqrt(y @ y)
    return max(-1, min(float(x @ y) / size, 1)) if size else 0.0


def correlations(table: Floats) -> tuple[Floats, Ints]:
    """Pearson's r for every pair of columns, 0 where it is undefined, and the days behind it."""
    seen, x = _seen_and_filled(table)
    n, sums = seen.T @ seen, x.T @ seen
    spread = (x * x).T @ seen - sums**2 / np.maximum(n, 1)
    shared = x.T @ x - sums * sums.T / np.maximum(n, 1)
    return _ratio(shared, spread, spread.T), n.astype(np.int64)


def _ratio(xy: Floats, xx: Floats, yy: Floats) -> Floats:
    defined = (xx > RIDGE) & (yy > RIDGE)
    return np.where(defined, np.clip(xy / np.sqrt(np.where(defined, xx * yy, 1)), -1, 1), 0)


def _allow_for_rare_events(p: Floats, n: Floats, kx: Floats, ky: Floats) -> Floats:
    """Two rare events that coincide once look like a strong link; give r a gamma's longer tail."""
    heavy = (kx > 0) & (ky > 0) & (kx * ky > RIDGE)
    shape = 4 * n[heavy] / (kx * ky)[heavy]
    z = z_of(p[heavy])
    p = p.copy()
    p[heavy] = np.clip(2 * gamma_above(shape, shape + z * np.sqrt(shape)), p[heavy], 1)
    return p


def link_tests(days: Ints, surprises: Floats, weekly: Mask, pairs: Ints, lag: int) -> LinkTests:
    """Test each pair of columns, the second `lag` days after the first.

    Linear time is removed from both sides, on the pair's own days. So is each weekday's mean,
    if either column is marked `weekly`; for the rest that would only cost degrees of freedom.
    """
    _, earlier, later = np.intersect1d(days + lag, days, assume_unique=True, return_indices=True)
    (left, row), (right, column) = united([pairs[:, 0]]), united([pairs[:, 1]])
    a, x = _seen_and_filled(surprises[earlier][:, left])
    b, y = _seen_and_filled(surprises[later][:, right])
    t, weekdays = drift(days)[later], days[later] % 7
    at = a * t

    def total(u: Floats, v: Floats) -> Floats:
        return np.asarray(u.mT @ v)[..., row, column]

    # Means are removed within strata: the seven weekdays, or one stratum of all days.
    us, vs = np.array([a, x, a, at]), np.array([b, b, y, b])
    strata = np.array([total(us[:, on], vs[:, on]) for on in weekdays == np.arange(7)[:, None]])
    pooled = np.concatenate([strata.sum(axis=0, keepdims=True), np.zeros_like(strata[1:])])
    counts, *sums = np.where(weekly[pairs].any(axis=1), strata, pooled).swapaxes(0, 1)
    sx, sy, st = sums / np.sqrt(np.maximum(counts, 1))
    x2, y2 = total(x * x, b), total(a, y * y)
    xt, yt = total(x * t, b) - (sx * st).sum(axis=0), total(at, y) - (sy * st).sum(axis=0)
    tt = np.maximum(total(at * t, b) - (st * st).sum(axis=0), RIDGE**2)
    r = _ratio(
        total(x, y) - (sx * sy).sum(axis=0) - xt * yt / tt,
        x2 - (sx * sx).sum(axis=0) - xt * xt / tt,
        y2 - (sy * sy).sum(axis=0) - yt * yt / tt,
    )

    n = counts.sum(axis=0)
    df = np.maximum(n - np.count_nonzero(counts, axis=0) - 2, 1)
    p = f_test(1 - r**2, df)
    kx = n * total((x * x) ** 2, b) / np.maximum(x2, RIDGE) ** 2 - 3
    ky = n * total(a, (y * y) ** 2) / np.maximum(y2, RIDGE) ** 2 - 3
    return LinkTests(_allow_for_rare_events(p, n, kx, ky), r, n.astype(np.int64))
