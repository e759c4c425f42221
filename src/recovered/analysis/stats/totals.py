"""Recognise a column that is the sum or mean of others."""

import numpy as np

from recovered.analysis.stats.gls import standardised
from recovered.analysis.stats.plain import Floats

_SPARE_DAYS = 5
# Loose enough for a mean that was rounded before it was saved.
_UNEXPLAINED = 0.005
_PART_WEIGHT = 0.02


def totals_and_parts(values: Floats) -> dict[int, list[int]]:
    """For columns observed on the same days: each total, with the columns that add up to it.

    A total is explained almost exactly by two or more others, all with positive weights.
    """
    count, width = values.shape
    if width < 3 or count < width + _SPARE_DAYS:
        return {}
    scaled = standardised(values)
    precision = np.linalg.inv(scaled.T @ scaled / count + 1e-6 * np.eye(width))
    totals = {}
    for column in np.flatnonzero(precision.diagonal() * _UNEXPLAINED > count / (count - width)):
        weights = -precision[column] / precision[column, column]
        weights[column] = 0
        parts = np.flatnonzero(weights > _PART_WEIGHT)
        if len(parts) > 1 and weights.min() > -3 * _PART_WEIGHT:
            totals[int(column)] = parts.tolist()
    return totals
