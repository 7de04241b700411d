"""The formats of keys and reports. The command line reads this before it loads the engine."""

from solver.writers.formats import DOCUMENT_FORMATS

REPORT_FORMATS = (*DOCUMENT_FORMATS, "csv", "json")
