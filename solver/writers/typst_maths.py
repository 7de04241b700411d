"""LaTeX maths as Typst maths. Symbols are written as characters, since Typst's names for them change."""

from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from solver.writers import maths_tree as tree

# An empty comment parts two atoms. A space would too, but Typst prints the spaces round bars and text.
_THEN = "/**/"
_NOTHING = '""'
_BAR_CLASSES = {"prefix": "opening", "postfix": "closing"}


def quoted(text: str) -> str:
    """A Typst string, in which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


@lru_cache(maxsize=2048)
def typst_maths(latex: str) -> str:
    return tree.converted(latex, _node)


def _node(node: Element) -> str:
    if brackets := tree.growing_brackets(node):
        opening, closing = map(_symbols, brackets)
        return f"lr({_joined([opening, *map(_node, node[1:-1]), closing])})"
    if node.tag in tree.GROUPS:
        return _joined(map(_node, node))
    if node.tag in tree.SCRIPTED:
        return _marked(node) if tree.mark(node) else _scripted(node)
    match node.tag:
        case "mi" | "mn" | "mo":
            return _token(node)
        case "mtext":
            return quoted(tree.characters(node))
        case "mspace":
            return _space(node.get("width") or node.get("style"))
        case "mfrac":
            return _fraction(node)
        case "msqrt":
            return f"sqrt({_content(node)})"
        case "mroot":
            return f"root({_argument(node[1])}, {_argument(node[0])})"
        case "mphantom":
            return f"#hide[${_content(node)}$];"
        case "menclose" if node.get("notation") == "box":
            return f"#box(stroke: 0.4pt, inset: (x: 0.25em), outset: (y: 0.3em), {_whole(node)});"
        case "mtable":
            return _grid(node)
    raise tree.UnsupportedError


def _joined(atoms: Iterable[str]) -> str:
    return _THEN.join(filter(None, atoms))


def _argument(node: Element) -> str:
    return _node(node) or _NOTHING


def _content(node: Element) -> str:
    return _joined(map(_node, node)) or _NOTHING


def _whole(node: Element) -> str:
    return f'text(top-edge: "bounds", bottom-edge: "bounds", $display({_content(node)})$)'


def _symbols(text: str) -> str:
    return _joined(each if each.isascii() and each.isalnum() else f"\\u{{{ord(each):x}}}" for each in text)


def _space(length: str | None) -> str:
    return f"#h({width:.3f}em);" if (width := tree.ems(length)) else ""


def _token(node: Element) -> str:
    text = tree.characters(node)
    if not text:
        return _space(node.get("lspace")) if node.text == "\u2061" else ""
    if text.replace(".", "", 1).isdecimal() and text[0] != "." != text[-1]:
        return text
    if node.tag == "mn":
        return quoted(text)
    symbols = _symbols(text)
    if node.tag == "mi":
        if text == ":":
            return f'class("punctuation", {symbols})'
        return f"upright({symbols})" if tree.is_upright(node) else symbols
    if size := tree.ems(node.get("minsize")):
        return f"stretch({symbols}, size: #{size}em)"
    if text in tree.BARS:
        if node.get("stretchy") == "true":
            return f"mid({symbols})"
        return f'class("{_BAR_CLASSES.get(node.get("form", ""), "normal")}", {symbols})'
    # At the start of a line that carries on a sum, Typst would take the sign for the number's own.
    return f'class("binary", {symbols})' if text in "+−" and node.get("lspace") != "0" else symbols


def _fraction(node: Element) -> str:
    above, below = map(_argument, node)
    if node.get("linethickness") == "0":
        return f"vec(delim: #none, {above}, {below})"
    fraction = f"frac({above}, {below})"
    style = {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    return f"{style}({fraction})" if style else fraction


def _marked(node: Element) -> str:
    base, mark = _argument(node[0]), tree.mark(node)
    side = node.tag.removeprefix("m")
    if mark == tree.RULE:
        return f"{side}line({base})"
    if mark in tree.BRACES:
        return f"{side}brace({base})"
    if mark not in tree.ACCENTS:
        raise tree.UnsupportedError
    return f"accent({base}, {quoted(tree.ACCENTS[mark])})"


def _scripted(node: Element) -> str:
    base = _argument(node[0])
    if node.tag.startswith("ms"):
        base = f"scripts({base})" if node[0].tag == "mo" else base
    elif node[0].tag != "mo" or tree.characters(node[0]) not in "∑∏":
        base = f"limits({base})"
    attached = (
        f", {place}: {_argument(script)}"
        for place, script in zip("bt", tree.scripts(node), strict=True)
        if script is not None
    )
    return f"attach({base}{''.join(attached)})"


def _grid(table: Element) -> str:
    sides = [tree.alignment(cell) for row in table for cell in row]
    if "right" in sides:
        rows = "; ".join(" & ".join(f"display({_argument(cell)})" for cell in row) for row in table)
        return f"mat(delim: #none, row-gap: #0.6em, {rows})"
    rows = "; ".join(", ".join(map(_argument, row)) for row in table)
    return f"mat(delim: #none, column-gap: #1em, align: #{sides[0] if sides else 'center'}, {rows})"
