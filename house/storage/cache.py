"""Solved games on disk. Whatever goes wrong here costs only a recomputation."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from house._core import solve as core
from house.errors import InputError
from house.storage.atomic import write_atomic

FORMAT = 1
MAX_ENTRIES = 2_000

T = TypeVar("T")


def cache_folder() -> Path:
    return Path(os.environ.get("DOUBLE_HOLDEM_CACHE") or user_cache_path("double-holdem", False))


def cached(key: object, compute: Callable[[], T], *, use: bool = True) -> T:
    """The stored result for a key, or a new one. Both must be plain JSON data."""
    if not use:
        return compute()
    name = _digest(json.dumps([FORMAT, core.VERSION, key]))
    path = cache_folder() / f"solved-{name}.json"
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        entry = json.loads(path.read_bytes())
        stored: T = entry["result"]
        if entry["checksum"] == _digest(name + json.dumps(stored)):
            return stored
    result = compute()
    entry = {"format": FORMAT, "checksum": _digest(name + json.dumps(result)), "result": result}
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, json.dumps(entry))
        _drop_oldest(path.parent)
    return result


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _drop_oldest(folder: Path) -> None:
    entries = list(folder.glob(f"solved-{'[0-9a-f]' * 64}.json"))
    if len(entries) > MAX_ENTRIES:
        for path in sorted(entries, key=lambda path: path.stat().st_mtime)[:-MAX_ENTRIES]:
            path.unlink()
