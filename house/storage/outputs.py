"""The one rule for a file that a command writes: it is never an input, nor of another kind."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from house.errors import InputError
from house.storage.atomic import is_stream, write_atomic, writing

_READ_BYTES = 2**25  # all of any workbook or PDF that we write, and the start of anything longer

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class FileKind:
    """`name` reads "a game file". `recognises` may raise InputError in place of saying no."""

    name: str
    recognises: Callable[[bytes], object]

    @classmethod
    def marked(cls, name: str, mark: bytes) -> Self:
        """The files in which a regular expression is found."""
        return cls(name, re.compile(mark).search)


class OutputFile:
    """A file to be written. Make it before the work, so that a refusal wastes none.

    It may be new, empty, a stream or of the same `kind`; with no kind it may be anything but one
    of the `inputs`. A game file that is being updated is not listed among those. Without
    `replace`, a file that holds something else is kept, as people edit it.
    """

    def __init__(
        self,
        path: PathLike,
        kind: FileKind | None,
        *,
        inputs: Iterable[PathLike | None] = (),
        replace: bool = True,
    ) -> None:
        self.path, self._kind, self._replace = Path(path), kind, replace
        self._inputs = [Path(one) for one in inputs if one is not None]
        self._check()

    def write(self, data: str | bytes) -> None:
        """Write all of `data`, or raise InputError and leave the file as it was."""
        content = data.encode() if isinstance(data, str) else data
        if (held := self._check()) and not self._replace and held != content:
            raise InputError(f"{self.path} exists and is left as it is; choose another name")
        write_atomic(self.path, content)

    def open(self) -> AbstractContextManager[BinaryIO]:
        """For what is too large to `write` in one piece."""
        self._check()
        return writing(self.path)

    def _check(self) -> bytes:
        """What would be replaced."""
        try:
            if self.path.is_dir():
                raise InputError(f"{self.path}: cannot write it: it is a folder; name a file")
            if not self.path.parent.is_dir():
                problem = f"there is no folder {self.path.parent}"
                raise InputError(f"{self.path}: cannot write it: {problem}")
            if not self.path.is_file():
                return b""
            if any(one.exists() and self.path.samefile(one) for one in self._inputs):
                raise self._refusal("is an input of this command")
            if is_stream(self.path):
                return b""
            with self.path.open("r+b") as file:  # which also finds a read-only file
                held = file.read(_READ_BYTES)
        except OSError as error:
            raise InputError(f"{self.path}: cannot write it: {error.strerror or error}") from None
        if self._kind is None or not held.strip():
            return held.strip() and held
        with suppress(InputError):
            if self._kind.recognises(held):
                return held
        raise self._refusal(f"exists and is not {self._kind.name}")

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self.path} {cause}, so it is left as it is; write to another file")
