import os

import pytest

from house import machine
from house.arguments import thread_count

MB = 10**6


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)

    def lay_out(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        machine._core_quotas.cache_clear()

    yield lay_out
    machine._core_quotas.cache_clear()


def test_the_tightest_limit_of_any_group_above_applies(container):
    container(
        {
            "own": "0::/pod/app",
            "pod/cpu.max": "250000 100000",
            "pod/memory.max": 50 * MB,
            "pod/memory.current": 40 * MB,
            "pod/memory.stat": f"anon 1\ninactive_file {5 * MB}\nactive_file {2 * MB}",
            "pod/app/cpu.max": "max 100000",
            "pod/app/memory.max": "max",
            "pod/app/memory.current": 30 * MB,
        }
    )
    assert (thread_count(None), machine.free_memory()) == (3, 17 * MB)


def test_a_container_of_the_first_version_sees_its_group_at_the_top(container):
    container(
        {
            "own": "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n1:name=systemd:/",
            "cpu,cpuacct/cpu.cfs_quota_us": 50_000,
            "cpu,cpuacct/cpu.cfs_period_us": 100_000,
            "memory/memory.limit_in_bytes": 20 * MB,
            "memory/memory.usage_in_bytes": 12 * MB,
            "memory/memory.stat": f"inactive_file 1\ntotal_inactive_file {MB}",
        }
    )
    assert (thread_count(None), machine.free_memory()) == (1, 9 * MB)


@pytest.mark.parametrize(
    "files", [{}, {"own": "1:cpu:/", "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100_000}]
)
def test_with_no_limit_the_cores_that_it_may_run_on_are_used(container, files):
    container(files)
    assert thread_count(None) == 64 and machine.free_memory() > 20 * MB
