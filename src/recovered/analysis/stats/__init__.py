"""Tests for short, gappy, autocorrelated series: pure functions on arrays."""

from recovered.analysis.stats.battery import (
    MIN_DAYS,
    MIN_EACH_SIDE,
    SeriesTests,
    contrast,
    examine,
    varies,
)
from recovered.analysis.stats.budget import family_weights, simes, tail_allowance, weighted_holm
from recovered.analysis.stats.change import Shift
from recovered.analysis.stats.gls import Effect, end_to_end
from recovered.analysis.stats.links import correlations, link_tests, pearson, side_by_side
from recovered.analysis.stats.plain import (
    Floats,
    Ints,
    Mask,
    mean,
    median,
    median_and_spread,
    spread,
    united,
)
from recovered.analysis.stats.recent import Look, best_runs, sparse_floor, split_gains, steps
from recovered.analysis.stats.rhythm import MIN_CYCLE_SPAN, MIN_RHYTHM_DAYS, Cycle, is_weekend
from recovered.analysis.stats.tails import f_test
from recovered.analysis.stats.totals import totals_and_parts

__all__ = [
    "MIN_CYCLE_SPAN",
    "MIN_DAYS",
    "MIN_EACH_SIDE",
    "MIN_RHYTHM_DAYS",
    "Cycle",
    "Effect",
    "Floats",
    "Ints",
    "Look",
    "Mask",
    "SeriesTests",
    "Shift",
    "best_runs",
    "contrast",
    "correlations",
    "end_to_end",
    "examine",
    "f_test",
    "family_weights",
    "is_weekend",
    "link_tests",
    "mean",
    "median",
    "median_and_spread",
    "pearson",
    "side_by_side",
    "simes",
    "sparse_floor",
    "split_gains",
    "spread",
    "steps",
    "tail_allowance",
    "totals_and_parts",
    "united",
    "varies",
    "weighted_holm",
]
