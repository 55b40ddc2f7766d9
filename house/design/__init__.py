"""Changing a game: tuning, sweeps and paytable import."""

from house.design.importing import PaytableImport, import_paytable, preview_paytable
from house.design.sweeps import SweepRow, sweep
from house.design.tuning import TunedOptions, Tuning, tune, tune_options

__all__ = [
    "PaytableImport",
    "SweepRow",
    "TunedOptions",
    "Tuning",
    "import_paytable",
    "preview_paytable",
    "sweep",
    "tune",
    "tune_options",
]
