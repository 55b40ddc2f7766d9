"""Writing files that are never left half done."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from house.errors import InputError


def write_atomic(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace a file with all of `data`, or raise InputError and leave it as it was.

    The file keeps its permissions. A stream, such as /dev/stdout, is added to.
    """
    path, content = Path(path), data.encode() if isinstance(data, str) else data
    try:
        if is_stream(path):
            sys.stdout.flush()
            descriptor = _descriptor(path)
            with (
                path.open("wb")
                if descriptor is None
                else os.fdopen(os.dup(descriptor), "wb") as out
            ):
                out.write(content)
        else:
            _replace(path.resolve(), content)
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


def _replace(target: Path, content: bytes) -> None:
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
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
