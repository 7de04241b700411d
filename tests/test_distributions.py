"""t and F against SciPy, from 1 to a million degrees of freedom and far into the tails."""

import pytest
from scipy import stats

from solver.algebra.numbers import Rational
from solver.formulas.distributions import f_above, f_critical, t_above, t_beyond, t_critical

each_df = pytest.mark.parametrize("df", [1, 2, 3, 6, 29, 168, 10**4, 10**6])


@each_df
@pytest.mark.parametrize("t", ["-3", "0", "1/1000", "17/10", "5/2", "9", "35"])
def test_tail_areas(t, df):
    t = Rational(t)
    assert float(t_above(t, Rational(df))) == pytest.approx(stats.t.sf(float(t), df), rel=1e-10, abs=0)
    assert f_above(t * t, Rational(1), Rational(df)) == t_beyond(t, Rational(df))


@each_df
@pytest.mark.parametrize("area", ["1/1000000000000", "1/200", "1/40", "49/100", "9/10"])
def test_critical_values(area, df):
    area = Rational(area)
    assert float(t_critical(area, Rational(df))) == pytest.approx(stats.t.isf(float(area), df), rel=1e-10)
    assert stats.f.sf(float(f_critical(area, Rational(1), Rational(df))), 1, df) == pytest.approx(float(area))


def test_areas_that_are_short_decimals_are_exact():
    assert t_beyond(Rational(1), Rational(1)) == Rational(1, 2)
    assert t_critical(Rational(1, 4), Rational(1)) == 1
