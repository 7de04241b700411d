"""The output formats and their file endings. The command line reads this before it loads the engine."""

DOCUMENT_FORMATS = ("markdown", "latex")
FORMATS = (*DOCUMENT_FORMATS, "json")

DOCUMENT_ENDINGS = {".md": "markdown", ".markdown": "markdown", ".qmd": "markdown", ".tex": "latex"}
ENDINGS = {**DOCUMENT_ENDINGS, ".json": "json"}
