"""The one rule for a file that a command writes.

A command replaces only the game file that it was asked to update, or its own earlier output,
unedited. Anything else takes `force`, and even that never replaces one of the command's inputs.

Nothing in a file says whose it is. For each path written, the user's data folder keeps a receipt:
the command, and a digest of the bytes. A lost receipt costs only a refusal.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from house.errors import InputError
from house.storage.atomic import explaining, is_same_file, is_stream, write_atomic, writing
from house.storage.folders import data_folder

PathLike = str | os.PathLike[str]


class NotReplacedError(InputError):
    """A file holds something that only `force` may replace."""

    def __init__(self, path: PathLike, cause: str) -> None:
        super().__init__(
            f"{path} {cause}, so it is left as it is; write to another file, or replace it with "
            "--force (in Python, force=True)"
        )


class OutputFile:
    """A file that `command` is to write. Make it before the work, so that a refusal wastes none.

    `inputs` are all that the command reads, and `updates` is the game that it may write back to.
    Either may be given as the caller got it: whatever is not a file's path is passed over.
    """

    def __init__(
        self,
        path: PathLike,
        command: str,
        *,
        inputs: Iterable[object] = (),
        updates: object = None,
        force: bool = False,
    ) -> None:
        self.path = Path(path)
        self._command = command
        self._force = force
        with explaining(self.path):
            check_place(self.path, inputs)
            is_update = _names_this_file(self.path, updates)
            self._digest_when_read = _digest_of(self.path) if is_update else None
            self._check_contents()

    def write(self, data: str | bytes) -> None:
        """Write all of `data`, or raise InputError and leave the file as it was."""
        with self.open() as file:
            file.write(data.encode() if isinstance(data, str) else data)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """For what is too large to `write` in one piece. The file changes as the block ends."""
        digest = None
        with writing(self.path) as draft:
            yield draft
            # An updated game holds the user's own work, so it never counts as our output.
            if not is_stream(self.path) and self._digest_when_read is None:
                draft.seek(0)
                digest = _digest(draft)
            self._check_contents()
        if digest is not None:
            _Receipt(self._command, digest).keep(self.path)

    def _check_contents(self) -> None:
        if self._force or is_stream(self.path) or not self.path.exists():
            return
        if self.path.stat().st_size == 0:
            return
        if self._digest_when_read is not None:
            if _digest_of(self.path) != self._digest_when_read:
                raise NotReplacedError(self.path, "was edited while this command ran")
            return
        receipt = _Receipt.find(self.path)
        if receipt is None:
            raise NotReplacedError(self.path, "exists and is not known as this command's output")
        if receipt.command != self._command:
            raise NotReplacedError(self.path, f"was written by another command ({receipt.command})")
        if receipt.digest != _digest_of(self.path):
            raise NotReplacedError(self.path, "has changed since this command wrote it")


def check_place(path: Path, inputs: Iterable[object] = ()) -> None:
    """Raise InputError if no file may be written there, whatever it holds now."""
    with explaining(path):
        if path.is_dir():
            raise InputError(f"{path}: cannot write it: it is a folder; name a file")
        if not path.parent.is_dir():
            raise InputError(f"{path}: cannot write it: there is no folder {path.parent}")
        if any(_names_this_file(path, one) for one in inputs):
            raise InputError(
                f"{path} is an input of this command, so it is left as it is; write to another file"
            )
        if path.is_file() and not is_stream(path):
            path.open("r+b").close()  # fails if the file is read-only, or open in Excel


class _Receipt(NamedTuple):
    """Which command last wrote a path, and what it wrote."""

    command: str
    digest: str

    @classmethod
    def find(cls, path: Path) -> Self | None:
        try:
            command, digest = _receipt_path(path).read_text("utf-8").splitlines()
        except (OSError, ValueError):
            return None
        return cls(command, digest)

    def keep(self, path: Path) -> None:
        with suppress(OSError, InputError):
            place = _receipt_path(path)
            place.parent.mkdir(parents=True, exist_ok=True)
            write_atomic(place, f"{self.command}\n{self.digest}\n")


def _receipt_path(path: Path) -> Path:
    return data_folder() / "receipts" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _names_this_file(path: Path, other: object) -> bool:
    if not isinstance(other, str | os.PathLike):
        return False
    try:
        same_name = path.resolve() == Path(other).resolve()
        return path.is_file() and (same_name or is_same_file(path.stat(), Path(other).stat()))
    except (OSError, ValueError):
        return False


def _digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return _digest(file)


def _digest(file: BinaryIO) -> str:
    digest = hashlib.sha256()
    while block := file.read(2**20):
        digest.update(block)
    return digest.hexdigest()
