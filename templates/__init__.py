"""Wording, notations and output formats. They ship inside the package as data."""
