"""Double Hold'em: hand values, exact house edges and playable games. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from house.cards import Card, Category, HandValue, evaluate, evaluate_v, parse_cards
    from house.errors import IllegalError, InputError, MalformedError

__all__ = [
    "Card",
    "Category",
    "HandValue",
    "IllegalError",
    "InputError",
    "MalformedError",
    "evaluate",
    "evaluate_v",
    "parse_cards",
]

_HOMES = {
    "house.cards": "Card Category HandValue evaluate evaluate_v parse_cards",
    "house.errors": "IllegalError InputError MalformedError",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts at once."""
    for module, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(module), name)
            return globals()[name]
    raise AttributeError(f"module 'house' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
