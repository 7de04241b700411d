"""Data files as people save them: bytes, to a grid of text, to a table, to pairs of numbers."""

from solver.datafiles.pairs import DataPairs, FileColumn, read_pairs

__all__ = ["DataPairs", "FileColumn", "read_pairs"]
