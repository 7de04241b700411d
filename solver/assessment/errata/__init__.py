"""Judges the figures that a book prints."""
