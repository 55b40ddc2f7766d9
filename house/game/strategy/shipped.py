"""The strategies that come with the program: the presets' cards, and models of casual play."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from house.errors import InputError, suggest
from house.game.deal import Street
from house.game.files.loading import load_preset, preset_names
from house.game.lines import ANY_HAND
from house.game.model import Game
from house.game.strategy.conditions import Condition, cards_playing
from house.game.strategy.files import Strategy, parse_strategy, read_strategy
from house.game.wagers import Decision, Otherwise
from house.game.words import listing
from house.text.toml import plain_word

StrategyLike = Strategy | str | os.PathLike[str]

_CARDS = Path(__file__).parents[1] / "presets" / "cards"
_REST = "Every other choice is made as well as it can be, so real players may lose more."

_Decisions = dict[Street, Decision]
_Habits = dict[str, tuple[str, dict[str, Any]]]
"""By each model's name: its habit in words, and the parts of its strategy."""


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
        return one.deal, one.raises.decisions, one.raises.only_one

    fitting = [name for name in preset_names() if play(load_preset(name)) == play(game)]
    path = next((p for name in fitting if (p := _CARDS / f"{name}.toml").exists()), None)
    return parse_strategy(path.read_text("utf-8"), path.name) if path else None


def casual_models(game: Game) -> dict[str, Strategy]:
    """Plainly stated habits of casual players, for those that the game allows.

    They are assumptions, not observations of real players.
    """
    decisions = game.raises.decisions
    folds = {s: d for s, d in decisions.items() if d.otherwise is Otherwise.FOLD}
    checks = {s: d for s, d in decisions.items() if d.otherwise is not Otherwise.FOLD}
    habits = _holdem_habits if game.deal.is_holdem else _other_habits
    models = habits(game, folds, checks)
    if any(len(decision.needs) == len(decision.bet) for decision in folds.values()):
        del models["calls-too-much"]  # some hands have no choice but to fold
    if game.point_street is not None:
        habit = "Always takes the highest card as the point."
        models["highest-point"] = habit, {"point": {"prefer": []}}
    return {
        key: Strategy.from_dict(
            {"name": key.replace("-", " ").capitalize(), "description": f"{habit} {_REST}", **parts}
        )
        for key, (habit, parts) in models.items()
        if parts
    }


def _holdem_habits(game: Game, folds: _Decisions, checks: _Decisions) -> _Habits:
    def bets(decisions: _Decisions, whens: Callable[[Street], list[Any]]) -> dict[str, Any]:
        return {str(s): {"rules": _smallest(one, whens(s))} for s, one in decisions.items()}

    return {
        "calls-too-much": (
            "Never folds: makes the smallest bet wherever the other choice is to fold.",
            bets(folds, lambda street: [[]]),
        ),
        "folds-too-much": (
            "Where the other choice is to fold, makes the smallest bet only with a pair of their "
            "own, a straight or flush, a flush draw or an open-ended draw; before the flop, with a "
            "pair, an ace or two cards of ten or higher.",
            bets(folds, _playable),
        ),
        "raises-too-late": (
            f"Where the other choice is to {_not_betting(checks)}, makes the smallest bet only "
            "with top pair, an overpair, a straight or flush; before the flop, with 99+, AJ+ or "
            "KQ.",
            bets(checks, _strong),
        ),
    }


def _other_habits(game: Game, folds: _Decisions, checks: _Decisions) -> _Habits:
    """Where there is a choice of sizes, even a casual player bets the most with a good hand."""
    strong = Condition.parse("a pair of tens or better")
    least = Condition.parse(
        "a pair or better" if cards_playing(game) > 3 else "king high or better"
    )
    if not game.dealer and game.ante.pays:
        paid = min((line for line, _ in game.ante.pays), key=game.ranking.strength)
        strong = strong if paid == ANY_HAND else Condition.of_hand(paid)
        least = Condition.parse("jack high or better")

    def bets(decisions: _Decisions, whens: Callable[[Street], list[Any]]) -> dict[str, Any]:
        parts = {}
        for street, one in decisions.items():
            most = [{"when": strong, "bet": one.bet[-1]}] if len(one.bet) > 1 else []
            parts[game.board.name(street)] = {"rules": most + _smallest(one, whens(street))}
        return parts

    def playable(street: Street) -> list[Any]:
        # Unless a draw could be kept at the first fold, whoever is still in holds `least`.
        draws, first = map(Condition.parse, ["flush draw", "open-ended draw"]), min(folds)
        return [
            least,
            *(d for d in draws if not any(d.unaskable(game, s) for s in (first, street))),
        ]

    good = strong.in_words(game.ranking)
    stays = dict.fromkeys(one.in_words() for street in folds for one in playable(street))
    sizes = ""
    if any(len(decision.bet) > 1 for decision in folds.values()):
        sizes = f" Makes the largest bet with {good}, if that is allowed, and else the smallest."
    return {
        "calls-too-much": (
            f"Never folds.{sizes}",
            bets(folds, lambda street: [[]]),
        ),
        "folds-too-much": (
            f"Folds unless holding {listing([*stays] or [''], 'or')}.{sizes}",
            bets(folds, playable),
        ),
        "raises-too-late": (
            f"Where the other choice is to {_not_betting(checks)}, bets only with {good}, and "
            "never on a draw.",
            {
                game.board.name(street): {"rules": _smallest(one, [strong])}
                for street, one in checks.items()
            },
        ),
    }


def _not_betting(decisions: _Decisions) -> str:
    ways = {decision.otherwise for decision in decisions.values()}
    words = {Otherwise.CHECK: "check", Otherwise.TAKE_BACK: "take a bet back"}
    return " or ".join(text for way, text in words.items() if way in ways)


def _smallest(decision: Decision, whens: list[Any]) -> list[dict[str, Any]]:
    """Rules that make the smallest bet which needs no hand, if there is one."""
    size = min(decision.bet, key=lambda size: (size in decision.needs, size))
    return [{"when": when, "bet": size} for when in whens]


def _playable(street: Street) -> list[str]:
    if street is Street.PREFLOP:
        return ["pocket pair", "ace or higher", "both ten or higher"]
    draws = [] if street is Street.RIVER else ["flush draw", "open-ended draw"]
    return ["hidden pair", "straight or flush", *draws]


def _strong(street: Street) -> list[str]:
    if street is Street.PREFLOP:
        return ["hole 99+, AJ+, KQ"]
    return ["top pair", "overpair", "straight or flush"]
