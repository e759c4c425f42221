"""Regression with AR(1) errors on observed days only, averaged over the unknown carry-over.

Arrays run (phi, day, series): every value of phi, and every series that was observed on the
same days, is fitted at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from recovered.analysis.stats.plain import Floats, Ints, mean, median
from recovered.analysis.stats.tails import TINY, f_test

PHI = np.arange(10) / 10
PHI_PRIOR = np.array([8, 12, 15, 16, 15, 13, 10, 7, 3, 1]) / 100
RIDGE = 1e-8
"""Keeps a perfect fit or a redundant column from dividing by zero."""
_EPS = np.finfo(float).eps


@dataclass(frozen=True)
class Effect:
    p: float
    sign: int


def standardised(values: Floats) -> Floats:
    """Each column at mean 0 and SD 1; a constant column is all 0."""
    scaled = values / np.maximum(np.abs(values).max(axis=0), TINY)
    centred = scaled - scaled.sum(axis=0) / len(values)
    return np.asarray(centred / np.maximum(np.sqrt((centred**2).sum(axis=0) / len(values)), _EPS))


def end_to_end(series: Sequence[Floats]) -> Floats:
    """Series of any lengths but 0, each standardised, one after another."""
    sizes = np.array([len(each) for each in series])
    values, starts = np.concatenate(series), sizes.cumsum() - sizes
    scaled = values / np.maximum(np.maximum.reduceat(np.abs(values), starts), TINY).repeat(sizes)
    centred = scaled - (np.add.reduceat(scaled, starts) / sizes).repeat(sizes)
    spreads = np.sqrt(np.add.reduceat(centred**2, starts) / sizes)
    return np.asarray(centred / np.maximum(spreads, _EPS).repeat(sizes))


def in_median_gaps(days: Ints) -> Floats:
    """The gaps between days, counted so that a weekly score is like a daily one."""
    gaps = days[1:] - days[:-1]
    return np.asarray(gaps / median(gaps))


def carried(gaps: Floats) -> Floats:
    """Phi to the power of each gap, with phi first. Most gaps are 1, and powers are slow."""
    carry, uneven = np.multiply.outer(PHI, np.ones(gaps.shape)), gaps != 1
    carry[:, uneven] = PHI[:, None] ** gaps[uneven]
    return carry


def drift(days: Ints) -> Floats:
    """Linear time as one design column."""
    return np.asarray((days - mean(days)) / (days[-1] - days[0] + 1))[:, None]


def normalised(log_weights: Floats) -> Floats:
    """Weights that sum to 1 over phi."""
    weights = np.exp(log_weights - log_weights.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0))


@dataclass(frozen=True)
class Fit:
    """Whitened series, with what the columns so far explain taken out."""

    carry: Floats
    """How much of the previous observation each one inherits: phi to the power of the gap."""
    fresh: Floats
    """The SD of the rest."""
    basis: Floats
    """The whitened columns, orthonormal."""
    residuals: Floats
    log_base: Floats
    """The part of each phi's log posterior that does not depend on the values."""

    @classmethod
    def of_mean(cls, days: Ints, values: Floats) -> Self:
        """Fit a constant."""
        carry = np.zeros((len(PHI), len(days), 1))
        carry[:, 1:, 0] = carried(in_median_gaps(days))
        fresh = np.sqrt(1 - carry**2)
        log_base = np.log(PHI_PRIOR)[:, None] - np.log(fresh).sum(axis=1)
        empty = cls(carry, fresh, carry[:, :, :0], carry[:, :, :0], log_base)
        whitened = cls(carry, fresh, empty.basis, empty.whiten(values), log_base)
        return whitened.adding(np.ones((len(days), 1)))

    def whiten(self, columns: Floats) -> Floats:
        # The first day's carry is 0, so what stands before it does not matter.
        white: Floats = self.carry * np.concatenate([columns[:1], columns[:-1]])
        np.subtract(columns, white, out=white)
        white /= self.fresh
        return white

    def unexplained(self, columns: Floats) -> Floats:
        """The whitened part of `columns` that is not already in the fit."""
        white = self.whiten(columns)
        if self.basis.size:
            white -= self.basis @ (self.basis.mT @ white)
        return white

    def adding(self, columns: Floats) -> Self:
        if not columns.shape[1]:
            return self
        new = self.unexplained(columns)
        if columns.shape[1] == 1:
            factor = np.sqrt(new.mT @ new + RIDGE)
            new = new / factor
        else:
            factor = np.linalg.cholesky(new.mT @ new + RIDGE * np.eye(columns.shape[1]))
            new = new @ np.linalg.inv(factor).mT
        log_size = np.log(factor.diagonal(axis1=1, axis2=2)).sum(axis=1, keepdims=True)
        return type(self)(
            self.carry,
            self.fresh,
            np.concatenate([self.basis, new], axis=2),
            self.residuals - new @ (new.mT @ self.residuals),
            self.log_base - log_size,
        )

    def only(self, series: int) -> Self:
        return replace(self, residuals=self.residuals[:, :, [series]])

    @property
    def df(self) -> int:
        return int(self.basis.shape[1] - self.basis.shape[2])

    @cached_property
    def rss(self) -> Floats:
        return np.asarray(np.einsum("pnm,pnm->pm", self.residuals, self.residuals) + RIDGE)

    @cached_property
    def weights(self) -> Floats:
        """The REML posterior of phi for each series."""
        return normalised(self.log_base - self.df / 2 * np.log(self.rss))

    @cached_property
    def surprises(self) -> Floats:
        """What neither the columns nor the day before predicted, as (day, series)."""
        return np.asarray(np.einsum("pm,pnm->nm", self.weights, self.residuals))


def compare(without: Fit, full: Fit) -> list[Effect]:
    """F-test the columns that `full` adds. The sign is that of its last column."""
    ratio = np.minimum(full.rss / without.rss, 1)
    p = (full.weights * f_test(ratio, full.df, without.df - full.df)).sum(axis=0)
    slope = (full.basis[:, None, :, -1] @ without.residuals)[:, 0] / np.sqrt(full.rss)
    signs = np.sign((full.weights * slope).sum(axis=0))
    return [Effect(min(float(each), 1), int(sign)) for each, sign in zip(p, signs, strict=True)]
