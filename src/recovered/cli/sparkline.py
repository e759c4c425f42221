"""A metric over time in one line of text, with its gaps left as gaps."""

import numpy as np

from recovered.diary import DailySeries, Window

BARS = "▁▂▃▄▅▆▇█"
GAP = "·"


def sparkline(series: DailySeries, span: Window, width: int) -> str:
    """Each cell is the mean of its days. A known scale sets the height; else the data does."""
    series = series.within(span)  # a logged period can reach past the first or last check-in
    cells = min(width, span.days)
    if not len(series):
        return GAP * cells
    cell_of = (series.days - span.start.toordinal()) * cells // span.days
    counts = np.bincount(cell_of, minlength=cells)
    means = np.bincount(cell_of, series.values, minlength=cells) / np.maximum(counts, 1)
    low, high = series.metric.bounds or (series.values.min(), series.values.max())
    heights = (means - low) / (high - low) if high > low else np.full(cells, 0.5)
    bars = np.rint(heights.clip(0, 1) * (len(BARS) - 1)).astype(int)
    return "".join(BARS[bar] if count else GAP for bar, count in zip(bars, counts, strict=True))
