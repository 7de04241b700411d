"""The most that the page accepts. docs/web.md lists these."""

MAX_REQUEST_BYTES = 2_000_000
MAX_PAIRS = 5_000
MAX_VARIANTS = 200
MAX_NESTING = 20

TOO_LARGE = (
    f"That is more than the {MAX_REQUEST_BYTES // 1_000_000} MB that this page takes. "
    "For large data, use `solver solve`."
)
