"""Reading text as people save it."""

import os
from contextlib import suppress
from pathlib import Path

from house.errors import InputError, MalformedError

_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252"]
_ENCODINGS += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]


def text_encoding(head: bytes, source: str) -> str:
    """The encoding of a text file, from all of it or from its first part."""
    import chardet

    found = chardet.detect(head, max_bytes=len(head) + 1, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        raise _not_text(source)
    return found["encoding"]


def decode_text(data: bytes, source: str) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings, as lines that end in LF."""
    with suppress(UnicodeDecodeError):
        # chardet would take a last byte such as Windows' é for UTF-8 cut short, so more follow.
        if "\0" not in (text := data.decode(text_encoding(data + data[:4], source))):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise _not_text(source)


def _not_text(source: str) -> MalformedError:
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
