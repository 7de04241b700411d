"""Expressions, exact numbers, rounding and typesetting. Nothing here knows any statistics."""
