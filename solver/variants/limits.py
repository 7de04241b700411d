"""The largest set of variants that is made. docs/variants.md lists these."""

MAX_VARIANTS = 5_000
MAX_POINTS = 1_000
MAX_POINTS_IN_ALL = 500_000
