"""Changing a game: tuning, sweeps and paytable import."""
