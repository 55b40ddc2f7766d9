"""Writing files that are never left half done."""

import os
import secrets
from pathlib import Path

from house.errors import InputError


def write_atomic(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace a file with all of `data`, or raise InputError and leave it as it was."""
    content = data.encode() if isinstance(data, str) else data
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
            Path(path).write_bytes(content)
        else:
            _replace(Path(path).resolve(), content)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
