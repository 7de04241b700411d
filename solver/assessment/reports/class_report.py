"""A marked class, as a document, as a spreadsheet and as JSON."""

from typing import Any

from msgspec.structs import replace

from solver.assessment.formats import REPORT_FORMATS
from solver.assessment.marking.verdicts import MarkedClass, MarkedStudent
from solver.assessment.texts import csv_bytes, json_bytes, points_text
from solver.problem.settings import chosen
from solver.writers.formats import Destination, Rendered


def render_marks(marked: MarkedClass, to: str, destination: Destination | None = None) -> Rendered:
    to = chosen(to, REPORT_FORMATS)
    if to == "csv":
        rendered = Rendered(csv_bytes([_headings(marked), *(_row(marked, each) for each in marked.students)]))
    elif to == "json":
        rendered = Rendered(json_bytes(_record(marked)))
    else:
        from solver.assessment.reports.plain_document import render_report

        rendered = render_report("grade", marked, to, destination)
    return replace(rendered, warnings=[*marked.warnings, *rendered.warnings])


def _headings(marked: MarkedClass) -> list[str]:
    verdicts = [f"{column} verdict" for column in marked.columns]
    return ["student", "variant", "total", "out_of", *marked.columns, *verdicts, "feedback", "note"]


def _row(marked: MarkedClass, student: MarkedStudent) -> list[str]:
    marks = [student.answers.get(column) for column in marked.columns]
    return [
        student.student,
        student.variant,
        *(("", "") if student.total is None else (points_text(student.total), points_text(student.out_of))),
        *(points_text(mark.points) if mark and mark.verdict != "unreadable" else "" for mark in marks),
        *(mark.verdict if mark else "" for mark in marks),
        " ".join(f"{column}: {mark.feedback}" for column, mark in student.answers.items() if mark.feedback),
        student.note,
    ]


def _record(marked: MarkedClass) -> dict[str, Any]:
    return {
        "schema": 1,
        "warnings": marked.warnings,
        "students": [
            {
                "student": each.student,
                "variant": each.variant,
                "row": each.row,
                "total": each.total,
                "out_of": each.out_of,
                "note": each.note,
                "answers": {column: mark._asdict() for column, mark in each.answers.items()},
            }
            for each in marked.students
        ],
        "verdicts": {column: marked.verdicts(column) for column in marked.columns},
        "common_errors": [error._asdict() for error in marked.common_errors],
    }
