"""What a game is worth: exact results, advice, simulation and side bets."""

from house.analysis.advice import Advice, advise
from house.analysis.analyzer import analyze, can_reprice, reprice
from house.analysis.results import Analysis

__all__ = ["Advice", "Analysis", "advise", "analyze", "can_reprice", "reprice"]
