"""Months on end at another level, which no run of extreme days would show."""

from datetime import date
from itertools import pairwise
from math import log, sqrt

import numpy as np

from recovered.analysis import stats
from recovered.diary import DailySeries, Window

_BLOCK, _LEAST_BLOCKS = 7, 2
_LEAST_LOGGED, _LEAST_DAYS, _SETTLED_DAYS = 90, 21, 42
_PENALTY, _LONGEST_WEIGHED = 3.0, 300
_APART_SDS, _LONG_APART_SDS, _LONG_DAYS = 0.65, 0.45, 180
_LIFTED_FOR, _LIFTED_BELOW = range(14, 43), 0.2
_LONGEST_GAP = 21


def _cuts(values: stats.Floats) -> list[int]:
    """Where the level changes: the best partition into weeks, each cut then moved to its day."""
    count = len(values) // _BLOCK
    skipped = len(values) - count * _BLOCK  # The oldest, so that the latest days are kept.
    means = values[skipped:].reshape(count, _BLOCK).mean(axis=1)
    # From week to week, so that neither the changes nor one day's pull on the next inflate it.
    noise = stats.median_and_spread(np.diff(means))[1] / sqrt(2) or stats.spread(means)
    penalty, sums = _PENALTY * log(count) * noise**2, np.cumsum([0, *means])
    best, start_of = np.zeros(count + 1), np.zeros(count + 1, int)
    best[1:_LEAST_BLOCKS] = -np.inf
    for end in range(_LEAST_BLOCKS, count + 1):
        starts = np.arange(end - _LEAST_BLOCKS + 1)
        fits = best[starts] + (sums[end] - sums[starts]) ** 2 / (end - starts)
        start_of[end], best[end] = fits.argmax(), fits.max() - penalty
    ends = [count]
    while ends[0]:
        ends.insert(0, int(start_of[ends[0]]))
    cuts = [0, *(skipped + _BLOCK * end for end in ends[1:])]
    for at in range(1, len(cuts) - 1):
        gains = np.abs(stats.split_gains(values[cuts[at - 1] : cuts[at + 1]]))
        near = max(cuts[at] - cuts[at - 1] - 2 * _BLOCK, 1)
        cuts[at] = cuts[at - 1] + near + int(gains[near : near + 3 * _BLOCK + 1].argmax())
    return cuts


def _ordinary(parts: list[tuple[float, int]]) -> float:
    """Of levels and their lengths, the middle one, or of two the first.

    Length counts for only a little, since a low may outlast all the ordinary days.
    """
    if len(parts) <= 2:
        return parts[0][0]
    levels, lengths = np.array(sorted(parts)).T
    weights = np.cumsum(np.sqrt(np.minimum(lengths, _LONGEST_WEIGHED)))
    return float(levels[np.searchsorted(weights, weights[-1] / 2)])


def _days_since_it_lifted(beyond: stats.Floats) -> int:
    """Weeks back at the ordinary level end a spell, before they are enough for a cut of their own.

    `beyond` is 1 at the spell's level, and 0 at the ordinary one.
    """
    means = {n: stats.mean(beyond[-n:]) for n in _LIFTED_FOR if 2 * n < len(beyond)}
    lifted = [n for n, mean in means.items() if mean < _LIFTED_BELOW]
    return max(lifted, key=lambda n: (1 - means[n]) * sqrt(n), default=0)


def spells(hardness: DailySeries) -> tuple[list[Window], list[Window]]:
    """The hard ones and the good ones."""
    days, values = hardness.days, hardness.values
    if len(values) < _LEAST_LOGGED or not stats.spread(values):
        return [], []
    parts = [slice(*ends) for ends in pairwise(_cuts(values))]
    levels = [stats.mean(values[part]) for part in parts]
    lengths = [part.stop - part.start for part in parts]
    noise = stats.spread(values - np.repeat(levels, lengths))
    every = list(zip(levels, lengths, strict=True))
    ordinary = _ordinary([each for each in every if each[1] >= _SETTLED_DAYS] or every)
    found = list[Window](), list[Window]()
    for part, level in zip(parts, levels, strict=True):
        apart = _LONG_APART_SDS if part.stop - part.start >= _LONG_DAYS else _APART_SDS
        if abs(level - ordinary) > apart * noise:
            beyond = (values[part] - ordinary) / (level - ordinary)
            over = _days_since_it_lifted(beyond) if part == parts[-1] else 0
            own = days[part.start : part.stop - over]
            # Nothing is said to have lasted across a long silence.
            for run in np.split(own, np.flatnonzero(np.diff(own) > _LONGEST_GAP) + 1):
                window = Window(date.fromordinal(int(run[0])), date.fromordinal(int(run[-1])))
                found[level < ordinary].extend([window] * (window.days >= _LEAST_DAYS))
    return found
