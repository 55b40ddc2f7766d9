"""The cores and memory that this process may use. In a container, that is less than the host has.

Linux sets such limits on a control group, and those of the groups above it apply too.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")

# A group's limit, its use and the prefix of its statistics, in cgroup versions 2 and 1.
_MEMORY_FILES = [
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
]


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_core_quotas()])


def free_memory() -> int:
    """In bytes. Cached files count as free, since the system gives them up."""
    import psutil

    free = [int(psutil.virtual_memory().available)]
    for group in _groups("memory"):
        for limit, used, prefix in _MEMORY_FILES:
            with suppress(OSError, ValueError):  # no such file, or a limit of "max"
                room = int((group / limit).read_text()) - int((group / used).read_text())
                free.append(max(0, room + _cached_files(group, prefix)))
    return min(free)


def _cached_files(group: Path, prefix: str) -> int:
    try:
        sizes = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
    except OSError:
        return 0
    return sum(int(sizes.get(prefix + kind, 0)) for kind in ("active_file", "inactive_file"))


@cache
def _core_quotas() -> list[int]:
    quotas = []
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):  # no such file, or a quota of "max"
                words = " ".join((group / name).read_text() for name in files).split()
                quota, period = map(int, words)
                if quota > 0:
                    quotas.append(math.ceil(quota / period))
    return quotas


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it. Some may not be mounted."""
    try:
        lines = _OWN_GROUPS.read_text(errors="surrogateescape").splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            top, group = _GROUPS / controllers, Path(name.lstrip("/"))
            yield from (top / folder for folder in (group, *group.parents))
