"""The strategies that come with the program: the presets' cards, and models of casual play."""

import os
from fractions import Fraction
from pathlib import Path
from typing import Any

from house.errors import InputError, suggest
from house.game.deal import Street
from house.game.files.loading import load_preset, preset_names
from house.game.model import Game
from house.game.strategy.files import Strategy, parse_strategy, read_strategy
from house.game.wagers import Otherwise
from house.text.toml import plain_word

StrategyLike = Strategy | str | os.PathLike[str]

_CARDS = Path(__file__).parents[1] / "presets" / "cards"
_REST = "Every other choice is made as well as it can be, so real players may lose more."


def load_strategy(game: Game, strategy: StrategyLike) -> Strategy:
    """A strategy that can be followed in a game.

    It is given as a Strategy, a file, "card" for the shipped card, or a casual model's name.
    """
    if isinstance(strategy, Strategy):
        strategy.check(game)
        return strategy
    if not isinstance(strategy, str) or os.path.lexists(strategy) or set(strategy) & set("./\\"):
        return read_strategy(strategy, game)
    card, name = shipped_card(game), plain_word(strategy).replace("_", "-")
    known = casual_models(game) | ({"card": card} if card else {})
    if name == "card" and not card:
        raise InputError(
            f"no shipped card fits {game.name}; make one with: strategy GAME --lines 16"
        )
    if name not in known:
        mend = suggest(name, known) if known else "give a strategy file"
        raise InputError(
            f"there is no file or strategy called {strategy!r} for {game.name}; {mend}"
        )
    return known[name]


def shipped_card(game: Game) -> Strategy | None:
    """The card of a preset that deals and bets as the game does. Its pays may differ."""

    def play(one: Game) -> object:
        return one.player, one.dealer, one.raises.decisions, one.raises.only_one

    fitting = [name for name in preset_names() if play(load_preset(name)) == play(game)]
    path = next((p for name in fitting if (p := _CARDS / f"{name}.toml").exists()), None)
    return parse_strategy(path.read_text("utf-8"), path.name) if path else None


def casual_models(game: Game) -> dict[str, Strategy]:
    """Plainly stated habits of casual players, for those that the game allows.

    They are assumptions, not observations of real players.
    """
    decisions = game.raises.decisions
    folds = {s: d.bet[0] for s, d in decisions.items() if d.otherwise is Otherwise.FOLD}
    checks = {s: d.bet[0] for s, d in decisions.items() if d.otherwise is Otherwise.CHECK}
    models = {
        "calls-too-much": (
            "Never folds: makes the smallest bet wherever the other choice is to fold.",
            {str(street): _bets(size, [[]]) for street, size in folds.items()},
        ),
        "folds-too-much": (
            "Where the other choice is to fold, makes the smallest bet only with a pair of their "
            "own, a straight or flush, a flush draw or an open-ended draw; before the flop, with a "
            "pair, an ace or two cards of ten or higher.",
            {str(street): _bets(size, _playable(street)) for street, size in folds.items()},
        ),
        "raises-too-late": (
            "Where the other choice is to check, makes the smallest bet only with top pair, an "
            "overpair, a straight or flush; before the flop, with 99+, AJ+ or KQ.",
            {str(street): _bets(size, _strong(street)) for street, size in checks.items()},
        ),
        "highest-point": (
            "Always takes the highest card as the point.",
            {"point": {"prefer": []}} if game.point_street is not None else {},
        ),
    }
    return {
        key: Strategy.from_dict(
            {"name": key.replace("-", " ").capitalize(), "description": f"{habit} {_REST}", **parts}
        )
        for key, (habit, parts) in models.items()
        if parts
    }


def _bets(size: Fraction, whens: list[Any]) -> dict[str, Any]:
    return {"rules": [{"when": when, "bet": size} for when in whens]}


def _playable(street: Street) -> list[str]:
    if street is Street.PREFLOP:
        return ["pocket pair", "ace or higher", "both ten or higher"]
    draws = [] if street is Street.RIVER else ["flush draw", "open-ended draw"]
    return ["hidden pair", "straight or flush", *draws]


def _strong(street: Street) -> list[str]:
    if street is Street.PREFLOP:
        return ["hole 99+, AJ+, KQ"]
    return ["top pair", "overpair", "straight or flush"]
