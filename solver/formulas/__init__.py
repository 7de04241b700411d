"""The catalogue: every quantity, formula and topic, one file to a subject."""
