"""Changing a game: tuning, sweeps and paytable import."""

from house.design.briefs import Brief, load_brief
from house.design.importing import PaytableImport, import_paytable, preview_paytable
from house.design.sweep_figures import Reading
from house.design.sweep_results import SweepResult, SweepRow
from house.design.sweeps import sweep
from house.design.tuning import TunedOptions, Tuning, tune, tune_options

__all__ = [
    "Brief",
    "PaytableImport",
    "Reading",
    "SweepResult",
    "SweepRow",
    "TunedOptions",
    "Tuning",
    "import_paytable",
    "load_brief",
    "preview_paytable",
    "sweep",
    "tune",
    "tune_options",
]
