"""Double Hold'em: hand values, exact house edges and playable games. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from house.analysis.advice import Advice as Advice
    from house.analysis.advice import advise as advise
    from house.analysis.exact import analyze as analyze
    from house.analysis.results import Analysis as Analysis
    from house.analysis.simulation import Simulation as Simulation
    from house.analysis.simulation import simulate as simulate
    from house.batch import evaluate_many as evaluate_many
    from house.batch import evaluate_v_many as evaluate_v_many
    from house.cards import Card as Card
    from house.cards import Category as Category
    from house.cards import HandValue as HandValue
    from house.cards import evaluate as evaluate
    from house.cards import evaluate_v as evaluate_v
    from house.cards import parse_cards as parse_cards
    from house.equities import Equity as Equity
    from house.equities import HandEquity as HandEquity
    from house.equities import equity as equity
    from house.errors import IllegalError as IllegalError
    from house.errors import InputError as InputError
    from house.errors import MalformedError as MalformedError
    from house.game.loading import load_game as load_game
    from house.game.model import Game as Game
    from house.game.round import Bet as Bet
    from house.game.round import Round as Round
    from house.kit import kit_paths as kit_paths

_EXPORTS = {
    "analysis.advice": "Advice advise",
    "analysis.exact": "analyze",
    "analysis.results": "Analysis",
    "analysis.simulation": "Simulation simulate",
    "batch": "evaluate_many evaluate_v_many",
    "cards": "Card Category HandValue evaluate evaluate_v parse_cards",
    "equities": "Equity HandEquity equity",
    "errors": "IllegalError InputError MalformedError",
    "game.loading": "load_game",
    "game.model": "Game",
    "game.round": "Bet Round",
    "kit": "kit_paths",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module 'house' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"house.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_HOMES)
