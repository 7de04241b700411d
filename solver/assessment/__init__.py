"""Marking: keys, accepted answers, classic mistakes, grading, and checks of printed figures."""
