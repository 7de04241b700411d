"""LaTeX maths as Word's own equations (Office Math Markup)."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, SubElement

from solver.writers import maths_tree as tree

_MATHS = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_UPRIGHT = f'<m:rPr><m:sty m:val="p"/></m:rPr>{_MATHS}'
_PLAIN_TEXT = "<m:rPr><m:nor/></m:rPr>"
_BIG_OPERATORS = frozenset("∑∏∫")
_RELATIONS = frozenset("=≈<>≤≥≠∼⇒⟹→∈∝≡")
_ENDS_A_TERM = _RELATIONS | frozenset("+−±∓/,;")
_NEEDS_OPERANDS = _RELATIONS | frozenset("+−±∓/×⋅·∗⋆∘∣")
# LibreOffice reads these as its own markup, unless they are marked as text.
_RESERVED = frozenset(tree.OPENING + tree.CLOSING + tree.BARS + "%#&_^")
_PRIMES = frozenset("′″‴")
_SCRIPTS = {"msub": "sSub", "msup": "sSup", "msubsup": "sSubSup"}


@lru_cache(maxsize=2048)
def word_maths(latex: str) -> str:
    return f"<m:oMath>{tree.converted(latex, _node)}</m:oMath>"


def _element(name: str, *content: str, **properties: str) -> str:
    settings = "".join(f'<m:{key} m:val="{escape(value)}"/>' for key, value in properties.items())
    return f"<m:{name}>{settings and f'<m:{name}Pr>{settings}</m:{name}Pr>'}{''.join(content)}</m:{name}>"


def _run(text: str, style: str = _MATHS) -> str:
    return f'<m:r>{style}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>' if text else ""


# It stands for an absent operand, which LibreOffice would mark as an error and Word as a gap to fill.
_NOTHING = _run("\u200b", _PLAIN_TEXT)


def _slot(name: str, *nodes: Element) -> str:
    return _element(name, _row(nodes) or _NOTHING)


def _node(node: Element) -> str:
    if brackets := tree.growing_brackets(node):
        return _element("d", _slot("e", *node[1:-1]), begChr=brackets[0], endChr=brackets[1])
    if node.tag in tree.GROUPS:
        return _row(list(node))
    if node.tag in tree.SCRIPTED:
        return _marked(node) if tree.mark(node) else _scripted(node)
    text = tree.characters(node)
    match node.tag:
        case "mi" if text == ":":
            return _run(":\u2005", _PLAIN_TEXT)
        case "mi" if tree.is_upright(node):
            # LibreOffice sets upright only what is marked as text.
            return _run(text, _PLAIN_TEXT)
        case "mo" if node.text == "\u2061":
            return _space(node.get("lspace"))
        case "mi" | "mo":
            return _run(text, _PLAIN_TEXT if text in _RESERVED else _MATHS if node.tag == "mi" else _UPRIGHT)
        case "mn":
            # Word would put a space after a comma.
            return _run(text, _MATHS if text.replace(".", "").isdecimal() else _PLAIN_TEXT)
        case "mtext":
            return _run(text, _PLAIN_TEXT)
        case "mspace":
            return _space(node.get("width"))
        case "mfrac":
            kind = "noBar" if node.get("linethickness") == "0" else "bar"
            return _element("f", _slot("num", node[0]), _slot("den", node[1]), type=kind)
        case "msqrt":
            return _element("rad", "<m:deg/>", _slot("e", *node), degHide="1")
        case "mroot":
            return _element("rad", _slot("deg", node[1]), _slot("e", node[0]))
        case "mphantom":
            return _element("phant", _slot("e", *node), show="0")
        case "menclose" if node.get("notation") == "box":
            return _element("borderBox", _slot("e", *node))
        case "mtable":
            return _matrix(node)
    raise tree.UnsupportedError


def _space(length: str | None) -> str:
    width = tree.ems(length)
    return _run("\u2003" * round(width) or "\u2009" * (width > 0), _PLAIN_TEXT)


def _operator(node: Element) -> str:
    return tree.characters(node) if node.tag == "mo" else ""


def _base(node: Element) -> Element:
    return node[0] if node.tag in tree.SCRIPTED else node


def _row(nodes: Sequence[Element]) -> str:
    rest = _with_brackets_paired(nodes)
    if not rest:
        return ""
    before = _NOTHING * (_operator(rest[0]) in _NEEDS_OPERANDS - set("+−±"))
    after = _NOTHING * (_operator(rest[-1]) in _NEEDS_OPERANDS)
    written = []
    while rest:
        node = rest.pop(0)
        if _operator(_base(node)) in _BIG_OPERATORS:
            end = next(
                (index for index, each in enumerate(rest) if _operator(each) in _ENDS_A_TERM), len(rest)
            )
            written.append(_big_operator(node, rest[:end]))
            del rest[:end]
        else:
            written.append(_node(node))
    return before + "".join(written) + after


def _with_brackets_paired(nodes: Sequence[Element]) -> list[Element]:
    """Word holds a pair of brackets as one object, and a power of it belongs to the whole."""
    paired: list[Element] = []
    openings: list[int] = []
    for node in nodes:
        bracket = _operator(_base(node))
        awaited = _operator(paired[openings[-1]]) if openings else ""
        if awaited and bracket and (bracket in tree.CLOSING or (bracket in tree.BARS and bracket == awaited)):
            start = openings.pop()
            group = Element("mrow")
            SubElement(group, "mo").text = awaited
            group.extend(paired[start + 1 :])
            SubElement(group, "mo").text = bracket
            if node.tag in tree.SCRIPTED:
                scripted = Element(node.tag, node.attrib)
                scripted.extend([group, *node[1:]])
                group = scripted
            paired[start:] = [group]
        else:
            if _operator(node) and bracket in tree.OPENING + tree.BARS:
                openings.append(len(paired))
            paired.append(node)
    return paired


def _big_operator(node: Element, term: Sequence[Element]) -> str:
    below, above = tree.scripts(node) if node.tag in tree.SCRIPTED else (None, None)
    return _element(
        "nary",
        "<m:sub/>" if below is None else _slot("sub", below),
        "<m:sup/>" if above is None else _slot("sup", above),
        _slot("e", *term),
        chr=_operator(_base(node)),
        limLoc="subSup" if node.tag in _SCRIPTS else "undOvr",
        subHide=str(int(below is None)),
        supHide=str(int(above is None)),
    )


def _marked(node: Element) -> str:
    base, mark = _slot("e", node[0]), tree.mark(node)
    side, other_side = ("top", "bot") if node.tag == "mover" else ("bot", "top")
    if mark == tree.RULE:
        return _element("bar", base, pos=side)
    if mark in tree.BRACES:
        return _element("groupChr", base, chr=mark, pos=side, vertJc=other_side)
    if mark not in tree.ACCENTS:
        raise tree.UnsupportedError
    # Word's own bar accent is the overline, not the macron.
    return _element("acc", base, chr=tree.ACCENTS[mark].replace("\u0304", "\u0305"))


def _scripted(node: Element) -> str:
    below, above = tree.scripts(node)
    if node.tag == "msup" and _operator(node[1]) in _PRIMES:
        # A prime is drawn raised already.
        return _row([node[0]]) + _run(_operator(node[1]), _PLAIN_TEXT)
    if node.tag in _SCRIPTS:
        slots = (
            _slot(name, script) for name, script in (("sub", below), ("sup", above)) if script is not None
        )
        return _element(_SCRIPTS[node.tag], _slot("e", node[0]), *slots)
    written = _row([node[0]]) or _NOTHING
    for name, limit in (("limLow", below), ("limUpp", above)):
        if limit is not None:
            written = _element(name, _element("e", written), _slot("lim", limit))
    return written


def _matrix(table: Element) -> str:
    widest = max([[], *map(list, table)], key=len)
    columns = "".join(_element("mc", count="1", mcJc=tree.alignment(cell)) for cell in widest)
    rows = (
        _element("mr", *(_slot("e", cell) for cell in row), _slot("e") * (len(widest) - len(row)))
        for row in table
    )
    return _element("m", _element("mPr", _element("mcs", columns)), *rows)
