import random
from datetime import date, timedelta

import pytest

from benchmarks import people
from recovered.analysis import Evidence
from recovered.analysis.query import Stretches, evaluate
from recovered.contract.request import Options
from recovered.intake import read_intake

START = date(2023, 1, 1)


def hard_stretches(source):
    diary = read_intake(source, Options()).diary
    return [
        each.window for each in evaluate(Stretches(), Evidence(diary, diary.span.end)).stretches
    ]


def moods(*levels, seed=0):
    """Each level is its days and their mean."""
    rng = random.Random(seed)
    means = [mean for days, mean in levels for _ in range(days)]
    return [
        {"date": f"{START + timedelta(at)}", "mood": min(max(round(rng.gauss(mean, 0.7)), 1), 5)}
        for at, mean in enumerate(means)
    ]


def shared_days(a, b):
    return max((min(a.end, b.end) - max(a.start, b.start)).days + 1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_low_that_has_outlasted_the_ordinary_days_is_still_a_stretch(seed):
    longest = max(hard_stretches(moods((120, 3.5), (200, 2.6), seed=seed)), key=lambda w: w.days)
    assert abs((longest.start - START).days - 120) <= 14
    assert longest.days >= 180


@pytest.mark.parametrize("seed", range(3))
def test_a_steady_diary_has_no_long_spell(seed):
    assert all(each.days < 30 for each in hard_stretches(moods((500, 3.3), seed=seed)))


def test_the_lows_of_a_simulated_keeper_are_found():
    found = hard_stretches(people.export_of("moods-1").encode())
    lows = [each for each, depth in people.spells_of(1)[1].items() if depth < 0]
    assert all(max(shared_days(low, each) for each in found) > 0.7 * low.days for low in lows)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_low_is_over_after_four_ordinary_weeks(seed):
    diary = moods((300, 3.5), (200, 2.6), (28, 3.5), seed=seed)
    assert max(each.end for each in hard_stretches(diary)) < START + timedelta(515)


@pytest.mark.parametrize("seed", range(3))
def test_coming_down_from_a_high_is_no_hard_stretch(seed):
    diary = moods((400, 3.0), (90, 4.6), (12, 3.5), seed=seed)
    assert all(each.end < START + timedelta(400) for each in hard_stretches(diary))


def test_ordinary_years_are_not_hard_for_lying_between_several_highs():
    levels = (100, 4.5), (300, 3.2), (90, 4.5), (400, 3.3), (100, 4.3), (60, 2.0), (90, 4.4)
    assert [each.days for each in hard_stretches(moods(*levels)) if each.days > 90] == []
