"""Keeps other sites from using the page, and the page from reaching other sites."""

import re

from flask import Response, abort, request

LOOPBACK = "127.0.0.1"
# Any port, so that the page also works through a forwarded one.
_OWN_HOST = re.compile(rf"(?:{re.escape(LOOPBACK)}|localhost)(?::\d+)?", re.IGNORECASE)
_HEADERS = {
    # A solution carries its font and pictures as data URIs, and sizes them with style attributes.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; font-src data:; style-src-attr 'unsafe-inline'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refuse_strangers() -> None:
    """A site can point its own name at this computer, or post to it from a visitor's browser."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, f"This page answers only at {LOOPBACK} and localhost.")
    if request.headers.get("Origin") not in (None, f"http://{host}"):
        abort(403, "This page does not answer requests from other sites.")


def confine(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
