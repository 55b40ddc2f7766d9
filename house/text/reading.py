"""Reading text as people save it."""

import os
from collections.abc import Sequence
from pathlib import Path

from house.errors import InputError, MalformedError

WESTERN = ("cp1252",)
# For lists of people. Not for sums of money: chardet often takes £ for Windows-1250's Ł.
EUROPEAN = ("cp1252", "cp1250", "cp1251")

DOS_END_OF_FILE = "\x1a"

_UNICODE = [
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
]

# Files that this program writes, and that are taken for those that it reads.
_MARKS = {
    b"DHGM": "this is a data file that was exported for a terminal, and only the kit reads it; "
    "give the game file or the preset that it was made from",
    b"PK\3\4": "this is a .zip archive or a workbook, not a text file; "
    "unpack the archive and use a file from it, or save the workbook as CSV",
}


def text_encoding(head: bytes, source: str, code_pages: Sequence[str] = WESTERN) -> str:
    """The encoding of a text file, from all of it or from its first part."""
    import chardet

    head = head.rstrip(DOS_END_OF_FILE.encode())
    encodings = [*_UNICODE, *code_pages]
    found = chardet.detect(head, max_bytes=len(head) + 1, include_encodings=encodings)
    if not found["encoding"]:
        raise _not_text(head, source)
    return found["encoding"]


def decode_text(data: bytes, source: str, code_pages: Sequence[str] = WESTERN) -> str:
    """Unicode or a Windows code page, with any line endings, as lines that end in LF."""
    try:
        text = data.decode(text_encoding(data, source, code_pages))
    except UnicodeDecodeError:
        raise _not_text(data, source) from None
    if "\0" in text:
        raise _not_text(data, source)
    return text.rstrip(DOS_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")


def _not_text(data: bytes, source: str) -> MalformedError:
    if cause := _MARKS.get(data[:4]):
        return MalformedError(f"{source}: {cause}")
    return MalformedError(
        f"{source}: this is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252; "
        "save it as UTF-8 text"
    )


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
