"""The one SQLite event journal, for every game that must survive a crash.

A journal is a single file of JSON events, numbered from 1, that only ever grows. Its `kind` says
which game wrote it, and its `version` is the format of that game's events.

    with Journal(default_path("table"), kind="table", version=1) as journal:
        for entry in journal.entries():
            replay(entry.event)
        journal.append({"type": "deal"})
"""

import json
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self

from house.errors import InputError
from house.storage.folders import data_folder

_APPLICATION_ID = int.from_bytes(b"DHLD")
_LAYOUT = 1  # of the tables below; the events have a version of their own
_SMALLEST_DATABASE = 512
_ROWS_PER_READ = 500
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_LAYOUT}",
    "CREATE TABLE about (kind TEXT NOT NULL, version INTEGER NOT NULL)",
    "CREATE TABLE events (number INTEGER PRIMARY KEY, time REAL NOT NULL,"
    " event TEXT NOT NULL, checksum INTEGER NOT NULL)",
)


class JournalError(InputError):
    """A journal cannot be opened, read or written. What it held is left as it was."""


class Entry(NamedTuple):
    number: int
    time: float  # seconds since the Unix epoch
    event: dict[str, Any]


def default_path(name: str) -> Path:
    """Where a journal of this name is kept: under DOUBLE_HOLDEM_DATA, or in the user's data."""
    return data_folder() / f"{name}.sqlite"


def _sqlite_uri(path: PurePath, mode: str) -> str:
    """SQLite allows no host in a URI, so a Windows share's server goes in the path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = "file:////" + uri.removeprefix("file://")
    return f"{uri}?mode={mode}"


def _checksum(number: int, when: object, text: bytes) -> int:
    return zlib.crc32(f"{number} {when!r} ".encode() + text)


class Journal:
    """An open journal, safe to share between threads.

    Opening for writing creates the file if need be, checks all of it, and shuts out other writers
    until `close` or the death of the process. Any number of `read_only` journals may be open too.
    `version` is the newest format that the caller knows; the attribute is that of the file.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, kind: str, version: int, read_only: bool = False
    ) -> None:
        self.path = Path(path)
        self.kind = kind
        self.version = version
        self._mutex = threading.RLock()
        with ExitStack() as opened, self._explained("open"):
            self._check_place(read_only)
            uri = _sqlite_uri(self.path.resolve(), "rw" if read_only else "rwc")
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            opened.callback(self._db.close)
            self._db.text_factory = bytes
            self._db.execute(f"PRAGMA query_only = {read_only}")
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("PRAGMA fullfsync = ON")
            if read_only or not self._is_blank():
                self._check_identity()
            if not read_only:
                opened.enter_context(self._sole_writer())
                if self._is_blank():
                    self._create()
                self.verify()
            self._opened = opened.pop_all()

    def append(self, *events: Mapping[str, object], version: int = 0) -> int:
        """Record all of the events or none, on the disk before this returns the last's number.

        `version` is the format that they need, to which an older file is then raised.
        """
        texts = [json.dumps(event, separators=(",", ":"), allow_nan=False) for event in events]
        now = round(time.time(), 3)
        with self._mutex, self._explained("write to"), self._transaction():
            number = self.last_number
            for text in texts:
                number += 1
                row = (number, now, text, _checksum(number, now, text.encode()))
                self._db.execute("INSERT INTO events VALUES (?, ?, ?, ?)", row)
            if version > self.version:
                self._db.execute("UPDATE about SET version = ?", (version,))
        self.version = max(self.version, version)
        return number

    @property
    def last_number(self) -> int:
        """The number of the newest event, which is also how many there are."""
        return int(self._read("SELECT coalesce(max(number), 0) FROM events")[0][0])

    def entries(self, *, after: int = 0, newest_first: bool = False) -> Iterator[Entry]:
        """The events numbered above `after`, read a few at a time so that no writer waits."""
        for number, when, text in self._checked_rows(after, newest_first):
            yield Entry(number, when, json.loads(text))

    def verify(self) -> None:
        """Raise JournalError unless the file is sound and every event is as it was written."""
        if self._read("PRAGMA quick_check(1)") != [(b"ok",)]:
            raise self._damaged("its pages do not add up")
        for _ in self._checked_rows(0, newest_first=False):
            pass

    def close(self) -> None:
        with self._mutex:
            self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _checked_rows(self, after: int, newest_first: bool) -> Iterator[tuple[int, float, bytes]]:
        order = -1 if newest_first else 1
        numbers = range(after + 1, self.last_number + 1)[::order]
        for start in range(0, len(numbers), _ROWS_PER_READ):
            wanted = numbers[start : start + _ROWS_PER_READ]
            query = "SELECT * FROM events WHERE number BETWEEN ? AND ?"
            rows = {row[0]: row[1:] for row in self._read(query, min(wanted), max(wanted))}
            for number in wanted:
                if number not in rows:
                    raise self._damaged(f"event {number} is missing")
                when, text, checksum = rows[number]
                if not isinstance(text, bytes) or checksum != _checksum(number, when, text):
                    raise self._damaged(f"event {number} is not as it was written")
                yield number, when, text

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._mutex, self._explained("read"):
            return self._db.execute(query, values).fetchall()

    def _check_place(self, read_only: bool) -> None:
        if not self.path.exists():
            if read_only:
                raise JournalError(f"{self.path}: there is no such journal")
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.is_file():
            raise JournalError(f"{self.path}: a journal must be a file, and this is not one")
        elif 0 < self.path.stat().st_size < _SMALLEST_DATABASE:  # SQLite might overwrite it
            raise self._foreign()

    def _is_blank(self) -> bool:
        return not self._read("PRAGMA page_count")[0][0]

    def _check_identity(self) -> None:
        if self._read("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise self._foreign()
        self._refuse_newer(self._read("PRAGMA user_version")[0][0], _LAYOUT)
        match self._read("SELECT kind, version FROM about"):
            case [(bytes(stored), int(version))]:
                kind = stored.decode(errors="replace")
            case _:
                raise self._damaged("it does not say what it records")
        if kind != self.kind:
            raise JournalError(f"{self.path}: this is a {kind} journal, not a {self.kind} journal")
        self._refuse_newer(version, self.version)
        self.version = version

    def _refuse_newer(self, found: int, known: int) -> None:
        if found > known:
            raise JournalError(
                f"{self.path}: the journal has format {found}, and this version of double-holdem"
                f" reads up to {known}; upgrade it to open the journal"
            )

    def _create(self) -> None:
        with self._transaction():
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute("INSERT INTO about VALUES (?, ?)", (self.kind, self.version))

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        """SQLite's own lock on an empty file beside the journal: portable, and dies with us."""
        path = f"{self.path.resolve()}.lock"
        with closing(sqlite3.connect(path, timeout=0, check_same_thread=False)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except UnicodeDecodeError:  # SQLite's own message quotes a damaged schema
            raise self._damaged("its layout cannot be read") from None
        except OSError as error:
            raise self._cannot(verb, error.strerror or str(error)) from None
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_NOTADB:
                    raise self._foreign() from None
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
                    raise self._damaged(str(error)) from None
                case sqlite3.SQLITE_BUSY:
                    why = "another program is using it; close that one, or name another journal"
                case sqlite3.SQLITE_FULL:
                    why = "the disk is full; free some space and try again"
                case sqlite3.SQLITE_IOERR:
                    why = "the disk is full or failing"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    why = "the file or its folder is write-protected, or the disk is full"
                case _:
                    why = str(error)
            raise self._cannot(verb, why) from None

    def _cannot(self, verb: str, why: str) -> JournalError:
        return JournalError(f"{self.path}: cannot {verb} the journal: {why}")

    def _foreign(self) -> JournalError:
        return JournalError(
            f"{self.path}: this is not a double-holdem journal, or its start is damaged."
            " It is left as it was; name another file"
        )

    def _damaged(self, how: str) -> JournalError:
        return JournalError(
            f"{self.path}: the journal is damaged ({how}). It is left as it was;"
            " restore a copy, or move it aside to start a new one"
        )
