"""Each test is worked again the slow way, with statsmodels or SciPy on dense matrices."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats as scipy_stats
from statsmodels.stats.multitest import multipletests

from recovered.analysis import stats
from recovered.analysis.stats import change, tails
from recovered.analysis.stats.battery import weekend_column
from recovered.analysis.stats.gls import PHI, PHI_PRIOR, Fit, compare, standardised

MONDAY = 739_404


def gappy(seed, length=120, width=1):
    rng = np.random.default_rng(seed)
    values = rng.standard_normal((length, width))
    for i in range(1, length):
        values[i] += 0.4 * values[i - 1]
    kept = np.flatnonzero(rng.random(length) < 0.75)
    return kept + MONDAY, values[kept]


def reference_p(days, values, covariates, tested):
    design = np.column_stack([np.ones(len(days)), *covariates, *tested])
    restriction = np.eye(design.shape[1])[-len(tested) :]
    gaps = np.abs(days[:, None] - days) / np.median(np.diff(days))
    p, log_weights = [], []
    for phi, prior in zip(PHI, PHI_PRIOR, strict=True):
        sigma = phi**gaps
        fit = sm.GLS(values, design, sigma=sigma).fit()
        p.append(float(fit.f_test(restriction).pvalue))
        information = design.T @ np.linalg.solve(sigma, design)
        determinants = np.linalg.slogdet(sigma)[1] + np.linalg.slogdet(information)[1]
        log_weights.append(np.log(prior) - (determinants + fit.df_resid * np.log(fit.ssr)) / 2)
    return np.average(p, weights=np.exp(log_weights - np.max(log_weights)))


@pytest.mark.parametrize("seed", range(3))
def test_trend_weekend_and_weekday_match_gls(seed):
    days, values = gappy(seed, width=2)
    time, weekend = days - days.mean(), stats.is_weekend(days)
    dummies = [days % 7 == weekday for weekday in range(1, 7)]
    for tests, y in zip(stats.examine(days, values), values.T, strict=True):
        assert tests.trend.p == pytest.approx(reference_p(days, y, [weekend], [time]), 1e-4)
        assert tests.weekend.p == pytest.approx(reference_p(days, y, [time], [weekend]), 1e-4)
        assert tests.weekday.p == pytest.approx(reference_p(days, y, [time], dummies), 1e-4)


def test_the_linear_time_scan_gives_the_gls_p_of_its_step(monkeypatch):
    monkeypatch.setattr(change, "_scan_p", lambda best_p, neighbours: best_p)
    monkeypatch.setattr(change, "_coarseness", lambda values: 1)
    days, values = gappy(4)
    values[50:] -= 4
    shift = stats.examine(days, values)[0].shift
    step = days >= days[shift.split]
    assert abs(shift.split - 50) <= 1
    assert shift.sign == -1
    assert shift.p == pytest.approx(
        reference_p(days, values[:, 0], [stats.is_weekend(days)], [step]), 1e-4
    )


def test_a_cycle_is_the_gls_p_of_its_wave_with_davies_bound():
    days, values = gappy(5, length=200)
    values[:, 0] += 1.5 * np.cos(2 * np.pi * (days - MONDAY - 10) / 27)
    cycle = stats.examine(days, values)[0].cycle
    covariates = [days - days.mean(), stats.is_weekend(days)]
    p = reference_p(days, values[:, 0], covariates, list(cycle.columns(days).T))
    crossings = (1 / 21 - 1 / 35) * np.sqrt(-4 * np.pi * days.var() * np.log(p))
    assert cycle.p == pytest.approx(p * (1 + crossings), 1e-3)
    assert cycle.period == pytest.approx(27, abs=1)
    assert cycle.wave(np.array([MONDAY + 10 + 3 * 27]))[0] > 0.9


def test_a_contrast_matches_gls():
    days, values = gappy(6)
    marked = days % 30 < 8
    effect = stats.contrast(days, values[:, 0] + marked, marked, steady=False)
    assert effect.sign == 1
    assert effect.p == pytest.approx(reference_p(days, values[:, 0] + marked, [], [marked]), 1e-4)


def test_a_weekly_score_is_treated_like_a_daily_one():
    values = gappy(7, length=40)[1]
    steps = np.arange(len(values))
    weekly = stats.examine(MONDAY + 7 * steps, values)[0]
    assert weekly.trend.p == pytest.approx(reference_p(steps, values[:, 0], [], [steps]), 1e-4)
    assert (weekly.weekend, weekly.weekday) == (None, None)


@pytest.mark.parametrize("weekly", [False, True])
@pytest.mark.parametrize("lag", [0, 1, 3])
def test_a_link_is_the_ols_test_on_the_pairs_own_days(lag, weekly):
    rng = np.random.default_rng(lag)
    table = rng.uniform(-1, 1, (150, 2))
    table[lag:, 1] += 0.3 * table[: 150 - lag, 0]
    table[rng.random(table.shape) < 0.2] = np.nan
    days = MONDAY + np.arange(150)
    found = stats.link_tests(days, table, np.array([weekly, False]), np.array([[0, 1]]), lag)

    frame = pd.DataFrame({"x": pd.Series(table[:, 0]).shift(lag), "y": table[:, 1]}).dropna()
    strata = pd.get_dummies(frame.index % 7 * weekly, dtype=float)
    fit = sm.OLS(frame.y.to_numpy(), np.column_stack([strata, frame.index, frame.x])).fit()
    assert found.n[0] == len(frame)
    assert found.p[0] == pytest.approx(fit.pvalues[-1], 1e-6)
    assert np.sign(found.r[0]) == np.sign(fit.params[-1])


def test_two_rare_events_that_coincide_once_are_not_a_link():
    table = np.zeros((200, 2))
    table[[5, 50, 90, 130], 0] = table[[5, 70, 111, 180], 1] = 1
    assert scipy_stats.pearsonr(*table.T).pvalue < 0.001
    days, pair = MONDAY + np.arange(200), np.array([[0, 1]])
    assert stats.link_tests(days, table - 0.02, np.zeros(2, bool), pair, 0).p[0] > 0.01


def test_correlations_use_the_days_that_both_have():
    table = gappy(8, width=4)[1]
    assert stats.pearson(*table.T[:2]) == pytest.approx(scipy_stats.pearsonr(*table.T[:2])[0])
    table[np.random.default_rng(8).random(table.shape) < 0.3] = np.nan
    assert stats.correlations(table)[0] == pytest.approx(pd.DataFrame(table).corr().to_numpy())
    assert stats.pearson(np.full(7, 0.1), np.arange(7.0)) == 0


def test_equal_weights_give_holm():
    p = np.random.default_rng(9).random(12) ** 4
    assert stats.weighted_holm(p, np.ones(12)) == pytest.approx(multipletests(p, method="holm")[1])
    assert stats.simes(p.tolist()) == pytest.approx(scipy_stats.false_discovery_control(p).min())


def test_a_family_shares_its_part_of_the_budget():
    weights = stats.family_weights(np.array([0, 0, 2]), [0.6, 0.1, 0.3], np.array([2.0, 1, 1]))
    assert weights == pytest.approx([0.4, 0.2, 0.3])
    adjusted = stats.weighted_holm(np.array([0.5, 0.002, 0.03]), weights)
    assert adjusted == pytest.approx([0.5, 0.009, 0.07])


def test_a_total_is_told_from_its_parts():
    items = np.random.default_rng(10).integers(0, 4, (60, 6)).astype(float)
    with_total = np.column_stack([items, items[:, :3].mean(axis=1).round(2)])
    assert stats.totals_and_parts(with_total) == {6: [0, 1, 2]}
    assert stats.totals_and_parts(items) == {}


def test_steps_on_different_days_at_once_are_the_core_test_one_at_a_time():
    rng = np.random.default_rng(0)
    mondays = 739_000 - 739_000 % 7 + 1 + 7 * np.arange(20)
    looks = []
    for days in (mondays, *(739_000 + np.sort(rng.choice(99, n, False)) for n in (30, 90))):
        marked = np.arange(len(days)) >= len(days) - 6
        looks.append(stats.Look(days, rng.normal(size=len(days)) + marked, marked))
    for effect, (days, values, marked) in zip(stats.steps(looks), looks, strict=True):
        without = Fit.of_mean(days, standardised(values[:, None])).adding(weekend_column(days))
        [alone] = compare(without, without.adding(marked[:, None].astype(float)))
        assert (effect.p, effect.sign) == (pytest.approx(alone.p / 2, rel=1e-5), alone.sign)


@pytest.mark.parametrize("df", [1, 2, 5, 30, 130, 25_000])
@pytest.mark.parametrize("added", [1, 2, 6])
def test_the_f_tests_p_is_exact_however_small(df, added):
    unexplained = np.exp(-np.array([0, 1e-6, 0.5, 4, 11, 30, 130, 500]) / df)
    expected = scipy_stats.beta.cdf(unexplained, df / 2, added / 2)
    assert tails.f_test(unexplained, df, added) == pytest.approx(expected, rel=1e-8, abs=0)
    assert tails.f_test(0, df, added) < 1e-150


@pytest.mark.parametrize("shape", [0.002, 0.5, 10, 1000, 1e6])
def test_the_gamma_tail_is_exact_however_small(shape):
    x = shape + np.array([0, 0.1, 2, 5, 12]) * np.sqrt(shape)
    found = tails.gamma_above(np.full(len(x), shape), x)
    assert found == pytest.approx(scipy_stats.gamma.sf(x, shape), rel=1e-4, abs=0)


def test_the_normal_distribution_goes_both_ways():
    z = np.array([[0, 0.5], [1.96, 30]])
    assert tails.normal_below(z) == pytest.approx(scipy_stats.norm.cdf(z))
    assert tails.z_of(2 * scipy_stats.norm.sf(z)) == pytest.approx(z)
    assert 37 < tails.z_of(np.zeros(1))[0] < 38
