"""Writing files that are never left half done."""

import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from house.errors import InputError

_LONGEST_STEM = 50  # so that a draft's name fits in 255 bytes
_PATIENCE = 2  # seconds for which another program may hold a file that is to be replaced
_OPEN_FILES = Path("/proc/self/fd")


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
    with explaining(path):
        opened = _adding_to(target) if is_stream(target) else _replacing(target.resolve())
        with opened as file:
            yield file


@contextmanager
def explaining(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn the system's refusal to write a file into a message for the user."""
    try:
        yield
    except OSError as error:
        why = error.strerror or str(error)
        if _may_be_open_elsewhere(Path(path), error):
            why = "another program, such as Excel, may have it open; close it there, and try again"
        raise InputError(f"{path}: cannot write it: {why}") from None


def _may_be_open_elsewhere(path: Path, error: OSError) -> bool:
    """Windows refuses a file that is in use in the same words as one that is forbidden."""
    denied = os.name == "nt" and isinstance(error, PermissionError)
    return denied and path.is_file() and os.access(path, os.W_OK)


def is_same_file(one: os.stat_result, other: os.stat_result) -> bool:
    """Windows gives the number 0 to every pipe and device, and to every file on some shares."""
    return one.st_ino != 0 and os.path.samestat(one, other)


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or a file that the shell has opened for this process."""
    return path.exists() and (not path.is_file() or _descriptor(path) is not None)


def _descriptor(path: Path) -> int | None:
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (*named, 1, 2):
        with suppress(OSError):
            if is_same_file(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _adding_to(stream: Path) -> BinaryIO:
    sys.stdout.flush()
    descriptor = _descriptor(stream)
    return stream.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """Where it can, the draft has no name until it is whole, so a killed writer leaves nothing.

    Elsewhere it stands in plain sight beside the target, and the next writer removes it.
    """
    stem = target.name[:_LONGEST_STEM]
    draft = target.with_name(f"{stem}.{os.getpid()}-{secrets.token_hex(4)}.partial")
    nameless = _open_nameless(target.parent)
    if nameless is None:
        _remove_abandoned_drafts(target.parent, stem)
    try:
        with nameless or draft.open("x+b") as file:
            _copy_permissions(target, file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                _give_name(nameless, draft)
        _replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def _replace(draft: Path, target: Path) -> None:
    """Windows replaces no file that is open, and a virus scanner may open any for a moment."""
    deadline = time.monotonic() + _PATIENCE
    while os.name == "nt" and time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


def _open_nameless(folder: Path) -> BinaryIO | None:
    """None unless this is Linux, on a file system that has such files."""
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
    return None


def _give_name(nameless: BinaryIO, name: Path) -> None:
    with _opened_folder(_OPEN_FILES) as open_files:
        os.link(str(nameless.fileno()), name, src_dir_fd=open_files, follow_symlinks=True)


def _remove_abandoned_drafts(folder: Path, stem: str) -> None:
    pattern = re.compile(rf"{re.escape(stem)}\.([0-9]{{1,9}})-[0-9a-f]{{8}}\.partial")
    for path in folder.glob("*.partial"):
        if found := pattern.fullmatch(path.name):
            from psutil import pid_exists

            if not pid_exists(int(found[1])):
                with suppress(OSError):
                    path.unlink()


def _copy_permissions(source: Path, file: BinaryIO) -> None:
    if sys.platform != "win32" and source.exists():
        earlier = source.stat()
        with suppress(OSError):  # only root may give a file away
            os.fchown(file.fileno(), -1, earlier.st_gid)
            os.fchown(file.fileno(), earlier.st_uid, -1)
        with suppress(OSError):  # some file systems have no permissions
            os.fchmod(file.fileno(), earlier.st_mode)


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows and some shares cannot sync a folder."""
    with suppress(OSError), _opened_folder(folder) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _opened_folder(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
