"""Simulated people by name, so that a recorded conversation can be held again.

`story-7` keeps a recovery diary, and `moods-7` has logged only a mood in Daylio, for years.
"""

import json
import random
from dataclasses import replace
from datetime import date, timedelta
from math import cos, tau

from benchmarks import story
from recovered.diary import Window

_MOODS = ("awful", "bad", "meh", "good", "rad")
_SPELLS = ((-1.2, 20, 90), (-0.9, 90, 400), (1.0, 30, 130))  # Depth, fewest and most days.


def plot_of(seed: int) -> story.Plot:
    rng = random.Random(f"person {seed}")
    end = date(2026, 1, 1) + timedelta(rng.randrange(360))
    plot = story.plot(seed, rng.randint(190, 320), end, slide=rng.random() < 0.7)
    return replace(plot, vomits=rng.random() < 0.7)


def spells_of(seed: int) -> tuple[Window, dict[Window, float]]:
    """The years logged, and how far each of three spells lay from the usual mood."""
    rng = random.Random(f"spells {seed}")
    end = date(2026, 1, 1) + timedelta(rng.randrange(360))
    span = Window.ending(end, rng.randint(1600, 2400))
    third = span.days // len(_SPELLS)
    spells = {}
    for place, (depth, fewest, most) in enumerate(rng.sample(_SPELLS, len(_SPELLS))):
        days = rng.randint(fewest, most)
        last = span.start + timedelta(place * third + rng.randint(days + 60, third - 1))
        spells[Window.ending(last, days)] = depth
    return span, spells


def _daylio(seed: int) -> str:
    rng = random.Random(f"moods {seed}")
    span, spells = spells_of(seed)
    winter, weekend = rng.choice([0, 0.3]), rng.choice([0, 0.3])
    rows, drift = [], 0.0
    for day in (span.start + timedelta(each) for each in range(span.days)):
        drift = 0.5 * drift + rng.gauss(0, 0.35)
        level = 3.3 + drift + sum(depth for spell, depth in spells.items() if day in spell)
        level += weekend * (day.weekday() >= 5) - winter * cos(tau * (day.month - 1) / 12)
        for hour in sorted(rng.sample(range(8, 24), rng.choice([0, 1, 1, 1, 1, 1, 1, 1, 1, 2]))):
            mood = _MOODS[min(max(round(level + rng.gauss(0, 0.55)), 1), 5) - 1]
            rows.append(f"{day},{day:%B} {day.day},{day:%A},{hour:02}:15,{mood},,,")
    header = "full_date,date,weekday,time,mood,activities,note_title,note"
    return "\n".join([header, *reversed(rows), ""])


def export_of(name: str) -> str:
    sort, _, seed = name.partition("-")
    return _daylio(int(seed)) if sort == "moods" else json.dumps(story.export(plot_of(int(seed))))
