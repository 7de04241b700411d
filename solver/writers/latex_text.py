"""Plain text as LaTeX, so that it prints as typed."""

import re
import unicodedata
from functools import cache, lru_cache

_ASCII = {
    **{character: f"\\{character}" for character in "#$%&{}"},
    "_": r"\_\allowbreak{}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    **dict.fromkeys("\n\r\t", " "),
}
_MATHS = {
    "−": "-",
    **dict(zip("≤≥≠≈∞√∑∆", r"\le \ge \ne \approx \infty \surd \Sigma \Delta".split(), strict=True)),
    **dict(zip("∂≡∝∼∈⋅′", r"\partial \equiv \propto \sim \in \cdot {}^\prime".split(), strict=True)),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", (rf"\mathrm{{{letter}}}" for letter in "ABEZHIKMNOPTXo"), strict=True)),
    "ς": r"\varsigma",
}  # fmt: skip
# What pdflatex prints from UTF-8 with T1 fonts and no further package.
_PRINTABLE = re.compile("(?![ĦħĸĿŀŉŦŧſ])[\x00-\x7f\u00a0-\u017fȘșȚț–—‘’‚“”„†‡•…‰‹›€™℃№←↑→↓₦₩₫₱]")
# A leading [ or * would be read as an option of the \\ or \item before it.
# Doubled, - , and ' would make ligatures. One class of characters comes first, for a quick search.
_SPECIAL = re.compile(r"""[^ !()+./-;=?-Z\]a-z](?:(?<![\[*,'-])|(?<=^[\[*])|(?<=--|,,|''))""")


@lru_cache(maxsize=1024)
def escaped(text: str) -> str:
    return _SPECIAL.sub(_replacement, text)


def _replacement(found: re.Match[str]) -> str:
    return _character(found[0])


@cache
def _character(character: str) -> str:
    if character.isascii():
        return _ASCII.get(character, f"{{}}{character}")
    if character == "\u202f":
        return r"\,"
    if _PRINTABLE.match(character):
        return character
    if character in _MATHS:
        return f"${_MATHS[character]}$"
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, "")):
        name = greek[2].lower().replace("lamda", "lambda")
        if "Α" <= character <= "ω":
            return f"$\\{name if greek[1] == 'SMALL' else name.capitalize()}$"
    form, _, _ = unicodedata.decomposition(character).partition(" ")
    plain = unicodedata.normalize("NFKC", character)
    if form in ("<sub>", "<super>"):
        return rf"\text{form[1:-1]}script{{{escaped(plain)}}}"
    return character if plain == character else escaped(plain)


def beyond_pdflatex(latex: str) -> list[str]:
    """The characters left in escaped text that need LuaLaTeX or XeLaTeX, and a font that has them."""
    return [] if latex.isascii() else sorted(each for each in set(latex) if not _PRINTABLE.match(each))
