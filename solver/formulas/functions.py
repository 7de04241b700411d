"""The functions that the catalogue's formulas may call, with how many arguments each takes."""

from solver.algebra.expression import Factorial, HyperbolicTangent, Signed, Total
from solver.algebra.parsing import ARITHMETIC_FUNCTIONS, FunctionTable
from solver.formulas import distributions, orderings, row_operations

FUNCTIONS: FunctionTable = {
    **ARITHMETIC_FUNCTIONS,
    "tanh": (HyperbolicTangent, 1),
    "factorial": (Factorial, 1),
    "total": (Total, 1),
    "signed": (Signed, 2),
    "t_beyond": (distributions.TBeyond, 2),
    "t_above": (distributions.TAbove, 2),
    "t_below": (distributions.TBelow, 2),
    "t_critical": (distributions.TCritical, 2),
    "f_above": (distributions.FAbove, 3),
    "f_critical": (distributions.FCritical, 3),
    "z_beyond": (distributions.ZBeyond, 1),
    "z_above": (distributions.ZAbove, 1),
    "z_below": (distributions.ZBelow, 1),
    "z_critical": (distributions.ZCritical, 1),
    "ranks": (row_operations.Ranks, 1),
    "has_ties": (row_operations.HasTies, 2),
    "previous": (row_operations.Previous, 1),
    "leaving_out": (row_operations.LeavingOut, 2),
    "size": (row_operations.Size, 1),
    "extreme_orderings": (orderings.OfRanks, 3),
    "extreme_untied_orderings": (orderings.OfUntiedRanks, 3),
    "chance_of_ranks": (orderings.ChanceOfRanks, 3),
    "chance_of_untied_ranks": (orderings.ChanceOfUntiedRanks, 3),
}
