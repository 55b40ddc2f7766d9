"""Programs that some tests drive and that pip cannot install."""

import os
import shutil

import pytest


def require(*names):
    """The path of the first that is installed. Without any, a test is skipped, or in CI fails."""
    for path in filter(None, map(shutil.which, names)):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
