"""Moved to house.analysis.rivals."""

from house.analysis.rivals import PUBLISHED

__all__ = ["PUBLISHED"]
