"""Writing files that are never left half done."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from house.errors import InputError


def write_atomic(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace a file with all of `data`, or raise InputError and leave it as it was."""
    with writing(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A draft that takes the file's place, and its permissions, if the block ends well.

    A stream, such as /dev/stdout, is added to at once.
    """
    target = Path(path)
    try:
        with _adding_to(target) if is_stream(target) else _replacing(target.resolve()) as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from None


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or a file that the shell has opened for this process."""
    return path.exists() and (not path.is_file() or _descriptor(path) is not None)


def _descriptor(path: Path) -> int | None:
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*named, 1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _adding_to(stream: Path) -> BinaryIO:
    sys.stdout.flush()
    descriptor = _descriptor(stream)
    return stream.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                earlier = target.stat()
                with suppress(AttributeError, OSError):  # only root may give a file away
                    os.chown(draft, -1, earlier.st_gid)
                    os.chown(draft, earlier.st_uid, -1)
                with suppress(OSError):  # some file systems have no permissions
                    draft.chmod(earlier.st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
