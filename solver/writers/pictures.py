"""The two ways in which a text format carries a picture: as a linked file, or as a data URI."""

from base64 import b64encode
from pathlib import PurePath
from typing import Literal

from solver.document.blocks import Picture

PictureFormat = Literal["svg", "png", "pdf"]
_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}


def picture_path(folder: str, picture: Picture, ending: PictureFormat) -> str:
    return PurePath(folder, f"{picture.label}.{ending}").as_posix()


def data_uri(picture: Picture, ending: PictureFormat) -> str:
    return f"data:{_MEDIA_TYPES[ending]};base64,{b64encode(picture.draw(ending)).decode()}"
