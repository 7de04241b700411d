"""Marks a paper against a scheme, and a class's sheet of papers."""
