"""Set some days against others on one side, and find runs and levels in a series."""

from collections import Counter
from collections.abc import Sequence
from math import exp, lgamma
from typing import NamedTuple

import numpy as np

from recovered.analysis.stats.battery import MIN_EACH_SIDE
from recovered.analysis.stats.gls import (
    PHI_PRIOR,
    RIDGE,
    Effect,
    carried,
    end_to_end,
    in_median_gaps,
    normalised,
)
from recovered.analysis.stats.plain import Floats, Ints, Mask, mean
from recovered.analysis.stats.rhythm import is_weekend
from recovered.analysis.stats.tails import f_test

_MOSTLY = 0.7


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def exact_p(events: Mask, marked: Mask) -> float:
    """The chance of so many of the events falling on the marked days: Fisher's one-sided mid-p."""
    chosen, total, seen = (int(np.count_nonzero(m)) for m in (marked, events, events & marked))
    others, ways = len(events) - chosen, _log_choose(len(events), total)
    chances = [
        exp(_log_choose(chosen, hits) + _log_choose(others, total - hits) - ways)
        for hits in range(seen, min(chosen, total) + 1)
    ]
    return sum(chances) - chances[0] / 2


def sparse_floor(values: Floats, marked: Mask, sign: int) -> float:
    """The least one-sided p that a series which is nearly always the same can earn.

    The F test is sure of a single rare event; counting the ways it could have fallen is not.
    """
    counts = Counter(values.tolist())
    most = max(counts.values())
    if len(counts) > 2 and most < _MOSTLY * len(values):
        return 0.0
    beyond = sign * (values - min(level for level, count in counts.items() if count == most))
    return min(exact_p(beyond > 0, marked), exact_p(beyond >= 0, marked))


class Look(NamedTuple):
    days: Ints
    values: Floats
    marked: Mask


def _factored(looks: Sequence[Look]) -> tuple[Floats, Floats]:
    """As (look, phi, ...): the Cholesky factor of the whitened [1, weekend, marked, values]'s Gram
    matrix, and the log of the whitening's determinant. Shorter looks are padded with zeros.
    """
    days, values, marked = zip(*looks, strict=True)
    sizes = np.array([[len(each)] for each in days])
    seen = np.arange(sizes.max()) < sizes
    table, gaps = np.zeros((4, *seen.shape)), np.ones(seen.shape)
    weekend = is_weekend(np.concatenate(days))
    table[:, seen] = np.ones(len(weekend)), weekend, np.concatenate(marked), end_to_end(values)
    weekends = table[1].sum(axis=1, keepdims=True)
    table[1] *= np.minimum(weekends, sizes - weekends) >= MIN_EACH_SIDE
    gaps[:, 1:][seen[:, 1:]] = np.concatenate(list(map(in_median_gaps, days)))
    carry = carried(gaps) * (seen & (np.arange(sizes.max()) > 0))
    carry, rows = carry.swapaxes(0, 1)[:, :, None], table.swapaxes(0, 1)[:, None]
    fresh = np.sqrt(1 - carry**2)
    white = carry * np.roll(rows, 1, axis=-1)
    white -= rows  # In place, and so negated: fresh memory costs more than the arithmetic.
    white /= fresh
    factor = np.linalg.cholesky(white @ white.mT + RIDGE * np.eye(4))
    return np.asarray(factor, np.float64), np.log(fresh).sum(axis=(2, 3))


def steps(looks: Sequence[Look]) -> list[Effect]:
    """Each look's marked days against its others, allowing for weekends. The p is one-sided.

    This is the F test of `gls.compare`, for several short series on different days at once.
    """
    factor, log_fresh = _factored(looks)
    sizes = factor.diagonal(axis1=2, axis2=3)
    has_weekends = sizes[:, :1, 1] > 2 * np.sqrt(RIDGE)
    df = np.array([[len(look.days) - 2] for look in looks]) - has_weekends
    rss, slope = sizes[..., 3] ** 2, factor[..., 3, 2]
    log_base = np.log(PHI_PRIOR) - log_fresh - np.log(sizes[..., :3]).sum(axis=2)
    weights = normalised((log_base - df / 2 * np.log(rss)).T).T
    both_sides = (weights * f_test(rss / (rss + slope**2), df)).sum(axis=1)
    signs = np.sign((weights * slope / sizes[..., 3]).sum(axis=1)).astype(int)
    return list(map(_one_sided, looks, both_sides.tolist(), signs.tolist()))


def _one_sided(look: Look, p: float, sign: int) -> Effect:
    _, values, marked = look
    varies = np.count_nonzero(values != values[0])
    if not varies or sign * (mean(values[marked]) - mean(values[~marked])) <= 0:
        return Effect(1, 0)
    return Effect(max(p / 2, sparse_floor(values, marked, sign)), sign)


def split_gains(values: Floats) -> Floats:
    """At each index, the rise in the mean from there on, as a t value for noise of SD 1."""
    before = np.arange(1, len(values))
    sums = np.cumsum(values - mean(values))[:-1]
    return np.concatenate([[0], -sums * np.sqrt(len(values) / (before * (len(values) - before)))])


def best_runs(scores: Floats, least: float) -> list[slice]:
    """The run with the greatest sum, then the greatest on either side of it, down to `least`."""
    runs, parts = [], [(0, len(scores))]
    while parts:
        start, stop = parts.pop()
        sums = np.concatenate([[0], np.cumsum(scores[start:stop])])
        gains = sums - np.minimum.accumulate(sums)
        if gains[end := int(gains.argmax())] >= least:
            first = int(sums[: end + 1].argmin())
            runs.append(slice(start + first, start + end))
            parts += [(start, start + first), (start + end, stop)]
    return sorted(runs, key=lambda run: run.start)
