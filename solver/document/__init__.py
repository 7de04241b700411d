"""Tells a worksheet as a neutral document, and writes that in each format."""
