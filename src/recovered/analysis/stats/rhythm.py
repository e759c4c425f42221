"""Weekly design columns, and the search for a cycle of about a month."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from recovered.analysis.stats.gls import RIDGE, Fit, normalised
from recovered.analysis.stats.plain import Floats, Ints, Mask, median, spread
from recovered.analysis.stats.tails import TINY

MIN_RHYTHM_DAYS = 28
MIN_CYCLE_SPAN = 56
_SLOWEST, _FASTEST = 1 / 35, 1 / 21


@dataclass(frozen=True)
class Cycle:
    p: float
    period: float
    peak: float
    """A day, as an ordinal, on which the wave is highest."""
    start: int
    """The first day that was searched."""

    def wave(self, days: Ints) -> Floats:
        return np.asarray(np.cos(2 * np.pi * (days - self.peak) / self.period))

    def columns(self, days: Ints) -> Floats:
        angles = 2 * np.pi * (days - self.peak) / self.period
        return np.column_stack([np.cos(angles), np.sin(angles)])


def is_weekend(days: Ints) -> Mask:
    """Days are ordinals, and ordinal 1 is a Monday."""
    return (days - 1) % 7 >= 5


def weekday_columns(days: Ints) -> Floats:
    """A dummy for each weekday that is present, less one."""
    weekdays = days % 7
    return np.asarray(weekdays[:, None] == np.bincount(weekdays).nonzero()[0][1:], dtype=np.float64)


def can_show_cycle(days: Ints) -> bool:
    """Readings more than a week apart cannot tell one monthly period from another."""
    if len(days) < MIN_RHYTHM_DAYS or days[-1] - days[0] + 1 < MIN_CYCLE_SPAN:
        return False
    return median(days[1:] - days[:-1]) <= 7


def cycle_scan(fit: Fit, days: Ints) -> list[Cycle]:
    """Test a sine wave at periods of 21 to 35 days, with Davies' bound for the search."""
    band, time = _FASTEST - _SLOWEST, days - days[0]
    frequencies = np.linspace(_SLOWEST, _FASTEST, ceil(5 * band * time[-1]) + 1)
    angles = 2 * np.pi * np.outer(time, frequencies)
    cos, sin = fit.unexplained(np.cos(angles)), fit.unexplained(np.sin(angles))

    def product(a: Floats, b: Floats) -> Floats:
        return np.asarray(np.einsum("pnf,pnf->pf", a, b))[:, :, None]

    cc, ss, cs = product(cos, cos) + RIDGE, product(sin, sin) + RIDGE, product(cos, sin)
    cy, sy = cos.mT @ fit.residuals, sin.mT @ fit.residuals
    determinant = np.maximum(cc * ss - cs**2, RIDGE)
    of_cos, of_sin = (ss * cy - cs * sy) / determinant, (cc * sy - cs * cy) / determinant
    left = np.clip(1 - (of_cos * cy + of_sin * sy) / fit.rss[:, None], RIDGE, 1)

    # With two columns, the F test's p is `left` to the power of df / 2.
    log_p = (fit.df - 2) / 2 * np.log(left)
    log_base = fit.log_base - (fit.df - 2) / 2 * np.log(fit.rss)
    weights = normalised(log_base[:, None] - np.log(determinant) / 2 - log_p)
    each_p = (weights * np.exp(log_p)).sum(axis=0)
    best_p = np.maximum(each_p.min(axis=0), TINY)
    crossings = band * spread(time) * np.sqrt(4 * np.pi * np.maximum(-np.log(best_p), 0))
    p = np.minimum(best_p * (1 + crossings), 1)
    phases = np.arctan2((weights * of_sin).sum(axis=0), (weights * of_cos).sum(axis=0))

    cycles = []
    for series, best in enumerate(each_p.argmin(axis=0)):
        period = float(1 / frequencies[best])
        peak = float(days[0] + period * phases[best, series] / (2 * np.pi))
        cycles.append(Cycle(float(p[series]), period, peak, int(days[0])))
    return cycles
