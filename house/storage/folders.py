"""The user's own folders for what the program keeps."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    """For journals, and the receipts of written files."""
    return Path(os.environ.get("DOUBLE_HOLDEM_DATA") or user_data_path("double-holdem", False))


def cache_folder() -> Path:
    """For solved games, which can always be solved again."""
    return Path(os.environ.get("DOUBLE_HOLDEM_CACHE") or user_cache_path("double-holdem", False))
