from contextlib import closing

import pytest

from house.dashboard.app import create_app
from house.dashboard.jobs import Jobs
from tests.browser import Server, chromium, open_page, page, start_server  # noqa: F401


@pytest.fixture
def jobs():
    with closing(Jobs()) as jobs:
        yield jobs


@pytest.fixture
def client(jobs):
    return create_app(jobs).test_client()


@pytest.fixture(scope="session")
def server():
    """One real dashboard for all the pages' tests."""
    server = Server("dashboard")
    yield server
    server.kill()
    assert "Traceback" not in server.stderr, server.stderr
