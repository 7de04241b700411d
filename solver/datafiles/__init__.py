"""Data files as people save them: bytes, to a grid of text, to a table, to pairs of numbers."""

from solver.datafiles.pairs import DataColumn, DataPairs, read_pairs

__all__ = ["DataColumn", "DataPairs", "read_pairs"]
