"""Reading text as people save it."""

import codecs
import os
from pathlib import Path

from house.errors import InputError, MalformedError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes, source: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line endings, as text whose lines end in LF."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise MalformedError(f"{source}: this is not a text file; save it as UTF-8 text")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """A user's file, refused if it cannot be read or holds more than `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror or error}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit:,} bytes")
    return data


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    return decode_text(read_bytes(path, limit), str(path))
