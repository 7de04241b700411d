"""Writes files so that they appear whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from solver.errors import ProblemError
from solver.writers.formats import Rendered


def save_rendered(rendered: Rendered, file: Path, inputs: Iterable[Path] = ()) -> None:
    if not file.parent.is_dir():
        raise ProblemError(f"{file} cannot be written: there is no folder {file.parent}.")
    linked = {file.parent / name: content for name, content in rendered.files.items()}
    save(linked | {file: rendered.content}, inputs, make_folders=True)


def save(contents: Mapping[Path, bytes], inputs: Iterable[Path] = (), make_folders: bool = False) -> None:
    """Nothing is replaced until everything has been written."""
    protected = [each for each in inputs if each.exists()]
    drafts: dict[Path, Path] = {}
    new_folders: list[Path] = []
    file = None
    try:
        for file in contents:
            if file.exists() and any(file.samefile(each) for each in protected):
                raise ProblemError(f"{file} is an input of this command. Write to another file.")
        for file, content in contents.items():
            if file.exists() and not file.is_file():
                file.write_bytes(content)  # A device or a pipe cannot be replaced.
                continue
            if make_folders and not file.parent.exists():
                new_folders[:0] = [folder for folder in file.parents if not folder.exists()]
                file.parent.mkdir(parents=True)
            real = file.resolve()
            drafts[real] = draft = real.with_name(f".{real.name[:100]}.{os.getpid()}.part")
            draft.write_bytes(content)
            if real.exists():
                shutil.copymode(real, draft)
        for file in list(drafts):
            drafts[file].replace(file)
            del drafts[file]
        new_folders.clear()
    except OSError as error:
        raise ProblemError(f"{file} cannot be written: {error.strerror}.") from None
    finally:
        for remove in (*(draft.unlink for draft in drafts.values()), *(each.rmdir for each in new_folders)):
            with suppress(OSError):
                remove()
