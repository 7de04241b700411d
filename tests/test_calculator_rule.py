"""Random problems, read back from their LaTeX. Set WORKED_SOLVER_SEEDS to try more of them."""

import os
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from reading_back import read_back
from reading_back.problems import random_problem
from reading_back.samples import summaries
from scipy import stats

import solver

SEEDS = int(os.environ.get("WORKED_SOLVER_SEEDS", "800"))
BATCH_SIZE = 50
BATCHES = [range(first, first + BATCH_SIZE) for first in range(0, SEEDS, BATCH_SIZE)]
# The average is over 20, so a reader that skipped most lines would fall short of this.
FEWEST_LINES_PER_PROBLEM = 10

each_batch = pytest.mark.parametrize("seeds", BATCHES, ids=lambda seeds: f"from-{seeds.start}")


@each_batch
def test_every_line_holds_on_a_calculator(seeds):
    faults, lines_checked = [], 0
    for seed in seeds:
        problem = random_problem(seed)
        try:
            latex = solver.solve(**problem).latex()
        except solver.ProblemError as refusal:
            # The problem is valid, but a carried r of 1.00, say, leaves a zero to divide by.
            if not ("carry" in problem and "when rounded values are carried" in str(refusal)):
                faults.append(f"seed {seed}: refused: {refusal}")
            continue
        reading = read_back(
            latex,
            decimal_comma=problem.get("decimal_comma", False),
            significant=problem.get("significant", False),
        )
        faults += [f"seed {seed}: {fault}" for fault in reading.faults]
        lines_checked += reading.lines_checked
    assert faults == []
    assert lines_checked >= FEWEST_LINES_PER_PROBLEM * len(seeds)


@pytest.mark.parametrize("seed", [3918, 5126], ids=["a column made exact by more places", "a broken line"])
def test_rare_pages_hold(seed):
    problem = random_problem(seed)
    reading = read_back(solver.solve(**problem).latex(), decimal_comma=problem.get("decimal_comma", False))
    assert reading.faults == []


@each_batch
def test_uncarried_answers_agree_with_statsmodels(seeds):
    problems = {seed: random_problem(seed) for seed in seeds}
    uncarried = {seed: each for seed, each in problems.items() if "x" in each and "carry" not in each}
    assert uncarried
    for seed, problem in uncarried.items():
        solution = solver.solve(**{key: value for key, value in problem.items() if key != "ask"})
        for name, expected in oracle(problem).items():
            assert float(solution[name]) == expected, f"seed {seed}: {name}"


def oracle(problem):
    """Floats lose a large offset, so the data are centred exactly and the means are put back afterwards."""
    x, y = ([Fraction(value) for value in problem[name]] for name in "xy")
    exact = summaries(x, y)
    mean_x, mean_y, sd_x, sd_y = (exact[name] for name in ("mean_x", "mean_y", "sd_x", "sd_y"))
    u = np.array([float((value - mean_x) / sd_x) for value in x])
    v = np.array([float((value - mean_y) / sd_y) for value in y])
    fit = sm.OLS(v, sm.add_constant(u)).fit()
    u_at, u_origin = float((Fraction(problem["at"]) - mean_x) / sd_x), float(-mean_x / sd_x)
    alpha = 1 - float(problem.get("level", 0.95))
    estimate, origin = (fit.get_prediction([1, point]) for point in (u_at, u_origin))

    def close(value, scale=1, shift=0, noise=1e-11):
        error = float(scale) * (noise + 1e-7 * abs(value)) + 1e-14 * abs(float(shift))
        return pytest.approx(float(shift) + float(scale) * value, rel=0, abs=error)

    def height(value, point):
        return close(value, sd_y, mean_y, noise=1e-11 * (1 + abs(point)))

    answers = {
        "slope": close(fit.params[1], sd_y / sd_x),
        "intercept": height(origin.predicted_mean[0], u_origin),
        "y_hat": height(estimate.predicted_mean[0], u_at),
        "r": close(stats.pearsonr(u, v).statistic),
        "r_squared": close(fit.rsquared),
        "s_yx": close(np.sqrt(fit.scale), sd_y),
        "se_slope": close(fit.bse[1], sd_y / sd_x),
    }
    for index, end in enumerate(["lower", "upper"]):
        answers[f"slope_{end}"] = close(fit.conf_int(alpha)[1][index], sd_y / sd_x)
        answers[f"intercept_{end}"] = height(origin.conf_int(alpha=alpha)[0][index], u_origin)
        answers[f"mean_{end}"] = height(estimate.conf_int(alpha=alpha)[0][index], u_at)
        answers[f"individual_{end}"] = height(estimate.conf_int(obs=True, alpha=alpha)[0][index], u_at)
    # Closer to a perfect fit than this, the residuals are lost in the noise of floats.
    if fit.scale > 1e-12:
        t, distribution = fit.tvalues[1], stats.t(fit.df_resid)
        tails = {"two-sided": fit.pvalues[1], "less": distribution.cdf(t), "greater": distribution.sf(t)}
        p = close(tails[problem.get("alternative", "two-sided")])
        answers |= {"t_slope": close(t), "t_r": close(t), "p_slope": p, "p_r": p}
        answers |= {"f": close(fit.tvalues[1] ** 2), "p_f": close(fit.pvalues[1])}
    return answers
