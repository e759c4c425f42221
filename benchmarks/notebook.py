"""The pandas and SciPy script that a user would write instead: plain tests, and no checks.

Usage: python benchmarks/notebook.py SMALL_LAYOUT_EXPORT.json
"""

import json
import sys
from itertools import permutations
from pathlib import Path

import pandas as pd
from scipy import stats

STRESS = ("very-low", "low", "medium", "high", "very-high")
MOOD = ("depressed", "apathetic", "anxious", "calm", "joyful")
SCORES = {word: level for scale in (STRESS, MOOD) for level, word in enumerate(scale, 1)}
SCORES |= {"yes": 1, "no": 0}


def score(text: str) -> object:
    value = json.loads(text)
    first = (value["options"] or [None])[0] if isinstance(value, dict) else value
    if isinstance(first, list):
        return len(first[1])
    return SCORES.get(first, first.split("/")[0]) if isinstance(first, str) else first


def notebook(text: str) -> list[object]:
    rows = pd.DataFrame(json.loads(text))
    rows["day"] = pd.to_datetime(rows["Created At"], format="%B %d, %Y, %I:%M %p").dt.normalize()
    rows["score"] = pd.to_numeric(rows["Value"].map(score))
    days = rows.pivot_table("score", "day", "Kind").asfreq("D")
    results = [days.describe()]
    for name in days:
        series = days[name].dropna()
        weekend = series.index.day_of_week >= 5
        results.append(stats.linregress((series.index - days.index[0]).days, series))
        if weekend.any():
            results.append(stats.ttest_ind(series[weekend], series[~weekend]))
    for a, b in permutations(days, 2):
        for lag in (0, 1) if a < b else (1,):
            pair = pd.concat([days[a].shift(lag), days[b]], axis=1).dropna()
            results.append(stats.pearsonr(pair[a], pair[b]))
    return results


if __name__ == "__main__":
    print(len(notebook(Path(sys.argv[1]).read_text())))
