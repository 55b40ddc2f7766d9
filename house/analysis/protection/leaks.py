"""The cards that a game could leak. Nothing here solves."""

from collections.abc import Iterable
from itertools import combinations

from house.analysis.protection.seen import seen_in_words
from house.analysis.solver.plan import Seen, in_order
from house.game.model import Game
from house.game.words import capital, dealing


def single_leaks(game: Game) -> list[frozenset[Seen]]:
    """Each card that could be seen. One that the rules show is no leak."""
    cards = [card for card in Seen if card.is_in(game) and card is not Seen.ANOTHER_DEALER]
    return [frozenset([card]) for card in cards]


def double_leaks(game: Game) -> list[frozenset[Seen]]:
    """Each two cards that could be seen together."""
    pairs = [first | second for first, second in combinations(single_leaks(game), 2)]
    if Seen.ANOTHER_DEALER.is_in(game):
        pairs.insert(0, frozenset([Seen.DEALER, Seen.ANOTHER_DEALER]))
    return pairs


def leak_name(game: Game, sees: Iterable[Seen]) -> str:
    return capital(seen_in_words(game, sees))


def closing(game: Game, sees: Iterable[Seen]) -> str:
    """The procedure that keeps these cards from being seen in time to be of use."""
    return " ".join(_closing(game, card) for card in dict.fromkeys(in_order(sees)))


def _closing(game: Game, card: Seen) -> str:
    if card.street is not None:
        return dealing.against_seeing(game, card.street)
    if game.dealer.shows:
        return "Deal the dealer's hidden cards only after the last decision."
    return dealing.AGAINST_SEEING_THE_DEALER
