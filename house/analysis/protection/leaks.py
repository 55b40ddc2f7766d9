"""The cards that a game could leak. Nothing here solves."""

from collections.abc import Iterable

from house.analysis.protection.seen import in_order, seen_in_words
from house.analysis.solver.plan import Seen
from house.game.deal import Street
from house.game.model import Game
from house.game.words import capital, dealing


def single_leaks(game: Game) -> list[frozenset[Seen]]:
    """Each card that could be seen. One that the rules show is no leak."""
    return [frozenset([card]) for card in Seen if card is not Seen.DEALER or not game.dealer.shows]


def leak_name(sees: Iterable[Seen]) -> str:
    return capital(seen_in_words(sees))


def closing(game: Game, sees: Iterable[Seen]) -> str:
    """The procedure that keeps these cards from being seen in time to be of use."""
    return " ".join(
        dealing.AGAINST_SEEING_THE_DEALER
        if card is Seen.DEALER
        else dealing.against_seeing(game, Street[card.name])
        for card in in_order(sees)
    )
