import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests out of the user's own cache and journals. Solved games are shared."""
    own = tmp_path_factory.getbasetemp()
    run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOUBLE_HOLDEM_CACHE", str(run / "cache"))
        patch.setenv("DOUBLE_HOLDEM_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def cli():
    """Run `double-holdem` as a user would, and check its exit code unless that is None."""

    def run(*arguments, code=0, env=None, cwd=None):
        done = subprocess.run(
            [sys.executable, "-m", "house", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            cwd=cwd,
            timeout=600,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, done.stderr
        return done

    return run
