"""A problem's derivation as plain data, and the ways to work it again: by hand, or with errors bounded."""
