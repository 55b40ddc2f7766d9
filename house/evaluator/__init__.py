"""Batches of hands, the proof, and where the C kit is installed."""
