"""The ways that a game leaks, and the dealing procedure that closes each. Nothing here solves."""

from collections.abc import Iterable

from house.analysis.protection.seen import decision_streets, in_order, seen_in_words
from house.analysis.solver.plan import Seen
from house.game.model import Game, Street

SHARING = "Players who share their cards"
SHARING_PROCEDURE = (
    "Deal the players' cards face down, and let nobody show or describe a hand until the last "
    "decision is made."
)
SIDE_BET_PROCEDURE = "Close the side bets before any card leaves the deck."


def single_leaks(game: Game) -> list[frozenset[Seen]]:
    """Each card that could be seen. One that the rules show is no leak."""
    return [frozenset([card]) for card in Seen if card is not Seen.DEALER or not game.dealer.shows]


def leak_name(sees: Iterable[Seen]) -> str:
    words = seen_in_words(sees)
    return words[0].upper() + words[1:]


def closing(game: Game, sees: Iterable[Seen]) -> str:
    """The procedure that keeps these cards from being seen in time to be of use."""
    return " ".join(_closing(game, card) for card in in_order(sees))


def closings(game: Game) -> list[tuple[str, str]]:
    """Each leak's name, with the procedure that closes it."""
    cards = [(leak_name(sees), closing(game, sees)) for sees in single_leaks(game)]
    sides = [("A card seen before the side bets close", SIDE_BET_PROCEDURE)] * bool(game.side_bets)
    return [*cards, (SHARING, SHARING_PROCEDURE), *sides]


def procedure(game: Game) -> list[str]:
    """An order of dealing in which no card leaves the deck before the players may know it."""
    decided = decision_streets(game)
    steps = [
        "Shuffle, and cut onto a cut card that covers the bottom of the deck.",
        f"Close all bets{', side bets included,' * bool(game.side_bets)} before any card is dealt.",
        "Deal each player's cards face down. No hand may be shown or described.",
    ]
    steps += ["Deal the dealer's first card face up."] * game.dealer.shows
    for street in Street:
        steps += [f"Burn a card, and deal the {street} face up."] * bool(street)
        steps += [f"Take every player's decision {street.when}."] * (street in decided)
    hidden = "other cards" if game.dealer.cards - game.dealer.shows > 1 else "other card"
    whose = f"dealer's {hidden if game.dealer.shows else 'cards'}"
    return [*steps, f"Only now burn a card, deal the {whose} face up, and settle."]


def _closing(game: Game, card: Seen) -> str:
    if card is Seen.DEALER:
        return "Deal the dealer's cards only after the last decision."
    before = [street for street in decision_streets(game) if street < Street[card.name]]
    if not before:
        return f"Nothing is decided before the {card}, so only side bets need to be closed first."
    return (
        f"Leave the {card} in the deck until every decision {max(before).when} is made, and burn "
        "a card before it."
    )
