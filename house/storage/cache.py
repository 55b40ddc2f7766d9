"""Solved games on disk. Whatever goes wrong here costs only a recomputation."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from house._core import solve as core
from house.errors import InputError
from house.storage.atomic import write_atomic
from house.storage.folders import cache_folder

FORMAT = 1
MAX_ENTRIES = 2_000

T = TypeVar("T")


def cached(key: object, compute: Callable[[], T], *, use: bool = True) -> T:
    """The stored result for a key, or a new one. Both must be plain JSON data, and not None."""
    result: T | None = load(key) if use else None
    if result is None:
        result = compute()
        if use:
            store(key, result)
    return result


def is_cached(key: object) -> bool:
    return load(key) is not None


def load(key: object) -> Any:
    """The stored result for a key; None if there is none, or it is damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        entry = json.loads((path := _path(key)).read_bytes())
        if entry["checksum"] == _checksum(path, entry["result"]):
            return entry["result"]
    return None


def store(key: object, result: object) -> None:
    path = _path(key)
    entry = {"format": FORMAT, "checksum": _checksum(path, result), "result": result}
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, json.dumps(entry))
        _drop_oldest(path.parent)


def forget(key: object) -> None:
    with suppress(OSError):
        _path(key).unlink()


def _path(key: object) -> Path:
    return cache_folder() / f"solved-{_digest(json.dumps([FORMAT, core.VERSION, key]))}.json"


def _checksum(path: Path, result: object) -> str:
    return _digest(path.stem.removeprefix("solved-") + json.dumps(result))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _drop_oldest(folder: Path) -> None:
    entries = list(folder.glob(f"solved-{'[0-9a-f]' * 64}.json"))
    if len(entries) > MAX_ENTRIES:
        for path in sorted(entries, key=lambda path: path.stat().st_mtime)[:-MAX_ENTRIES]:
            path.unlink()
