"""The cells that a workbook shows as percentages. It stores 12% as 0.12, and calamine gives only that."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

Position = tuple[int, int]
"""Row and column, from 0."""

_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
# A quoted or escaped sign is only decoration, and does not scale the value.
_LITERAL_TEXT = re.compile(r'"[^"]*"|[\\_*].')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def find_percent_cells(archive: ZipFile, sheet: str) -> set[Position]:
    parts = archive.namelist()
    if "xl/styles.xml" in parts:
        return set(_in_xlsx(archive, sheet))
    if "content.xml" in parts:
        return set(_in_ods(archive.read("content.xml"), sheet))
    return set()


def _in_xlsx(archive: ZipFile, sheet: str) -> Iterator[Position]:
    styles = _percent_styles(fromstring(archive.read("xl/styles.xml")))
    if not styles:
        return
    row = -1
    with archive.open(_sheet_path(archive, sheet)) as part:
        for _, element in iterparse(part):
            if element.tag.endswith("}row"):
                row = int(element.get("r", row + 2)) - 1
                column = -1
                for cell in element:
                    column = _column_index(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                    if cell.get("s", "0") in styles:
                        yield row, column
                element.clear()


def _percent_styles(styles: Element) -> set[str]:
    formats = _BUILT_IN_PERCENT_FORMATS | {
        each.attrib["numFmtId"]
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL_TEXT.sub("", each.attrib["formatCode"])
    }
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, style in cell_styles if style.get("numFmtId") in formats}


def _sheet_path(archive: ZipFile, sheet: str) -> str:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    attributes = {each.get("name"): each.items() for each in sheets}[sheet]
    # The namespace differs between the strict and the usual form of xlsx.
    relation = {key.rpartition("}")[2]: value for key, value in attributes}["id"]
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.attrib["Target"] for each in relations}[relation]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _column_index(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _in_ods(content: bytes, sheet: str) -> Iterator[Position]:
    if b'"percentage"' not in content:
        return
    tables = {each.get(f"{_TABLE}name"): each for each in fromstring(content).iter(f"{_TABLE}table")}
    top = 0
    for row in tables[sheet].iter(f"{_TABLE}table-row"):
        height = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        left = 0
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.get(_VALUE_TYPE) == "percentage":
                yield from ((top + down, left + across) for down in range(height) for across in range(width))
            left += width
        top += height
