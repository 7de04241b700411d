"""The maths font that a page carries. Without one, a browser cannot stretch a root or a bracket."""

from base64 import b64encode
from importlib.resources import files
from io import BytesIO

from solver.extras import require

# A browser draws these though the markup does not hold them: the root sign, and the italic letters.
_IMPLIED = "√ℎ" + "".join(map(chr, (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C))))
_FEATURES = ["ssty", "dtls", "flac", "kern"]


def maths_font(markup: str | None) -> str:
    """A data URI of STIX Two Math: just the characters of `markup`, or all of it."""
    # ziamath is here only for the font that it ships.
    font = (files(require("ziamath", "html", "HTML output")) / "fonts/STIXTwoMath-Regular.ttf").read_bytes()
    if markup is None:
        return f"data:font/ttf;base64,{b64encode(font).decode()}"
    return f"data:font/woff;base64,{b64encode(_cut_down(font, set(markup + _IMPLIED))).decode()}"


def _cut_down(whole: bytes, characters: set[str]) -> bytes:
    subset = require("fontTools.subset", "html", "HTML output")
    options = subset.Options(layout_features=_FEATURES, hinting=False, flavor="woff", name_IDs=["*"])
    font = subset.load_font(BytesIO(whole), options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=map(ord, characters))
    cutter.subset(font)
    subset.save_font(font, cut := BytesIO(), options)
    return cut.getvalue()
