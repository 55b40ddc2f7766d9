"""Changing a game: tuning, sweeps and paytable import."""

from house.design.importing import PaytableImport, import_paytable
from house.design.sweeps import SweepRow, sweep
from house.design.tuning import Tuning, tune

__all__ = ["PaytableImport", "SweepRow", "Tuning", "import_paytable", "sweep", "tune"]
