"""A check of printed figures, as a document, as a spreadsheet and as JSON."""

from solver.assessment.errata.checking import CheckedFigures, Finding
from solver.assessment.formats import REPORT_FORMATS
from solver.assessment.reports.plain_document import render_report
from solver.assessment.texts import csv_bytes, json_bytes
from solver.problem.settings import chosen
from solver.writers.formats import Destination, Rendered


def render_check(checked: CheckedFigures, to: str, destination: Destination | None = None) -> Rendered:
    to = chosen(to, REPORT_FORMATS)
    if to == "csv":
        return Rendered(csv_bytes([Finding._fields, *checked.findings]))
    if to == "json":
        return Rendered(json_bytes({"schema": 1, "figures": [each._asdict() for each in checked.findings]}))
    return render_report("check", checked, to, destination)
