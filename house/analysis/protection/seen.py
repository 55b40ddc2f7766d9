"""Cards that a player knows from the start, as people name them."""

import re
from collections.abc import Iterable

from house.analysis.solver.plan import Seen, in_order, require_cards
from house.errors import IllegalError, MalformedError, show, suggest
from house.game.deal import Street
from house.game.model import Game

MAX_SEEN = 2
"""Besides any card that the game deals face up."""

SeenLike = str | Iterable[str] | None

_WORDS = Seen.DEALER, Seen.FLOP, Seen.TURN, Seen.RIVER


def read_sees(game: Game, typed: SeenLike) -> frozenset[Seen]:
    """From "dealer,river" or a list of such words. Each "dealer" is one card more than is shown."""
    text = typed if isinstance(typed, str) else ",".join(typed or ())
    words = [word for word in re.findall(r"[^\s,;+&]+", text.lower()) if word != "and"]
    offered = [card for card in _WORDS if card.is_in(game)]
    for word in words:
        if word not in list(Seen):
            mend = suggest(word, offered) if offered else f"{game.name} hides no card"
            raise MalformedError(f"sees: {show(word)} is not a card; {mend}")
        if word != Seen.DEALER and words.count(word) > 1:
            raise IllegalError(f"sees: {word} is named twice; only one such card can be seen")
    if isinstance(typed, str) and not words:
        raise MalformedError(f"sees: name a card or two, of: {', '.join(offered or _WORDS)}")
    cards = in_order(map(Seen, words))
    if len(cards) > MAX_SEEN:
        raise IllegalError(f"sees: up to {MAX_SEEN} cards can be seen; name fewer")
    require_cards(game, cards)
    if cards.count(Seen.DEALER) == 2:
        return frozenset([Seen.DEALER, Seen.ANOTHER_DEALER])
    return frozenset(cards)


def that_matter(game: Game, sees: frozenset[Seen]) -> frozenset[Seen]:
    """The simplest cards to solve for that are worth the same.

    A card is worth nothing unless something is decided before it is turned up. The turn and the
    river are alike unless something is decided between them.
    """
    streets = game.decision_streets
    kept = {
        card
        for card in sees
        if any(card.street is None or street < card.street for street in streets)
    }
    alike = Street.TURN not in streets and Seen.RIVER.is_in(game)
    if alike and Seen.TURN in kept and Seen.RIVER not in kept:
        kept ^= {Seen.TURN, Seen.RIVER}
    return frozenset(kept)


def seen_in_words(game: Game, sees: Iterable[Seen]) -> str:
    """ "the dealer's first card and the river"."""
    cards = in_order(sees)
    told = [card.in_words(game) for card in cards]
    if cards.count(Seen.DEALER) == 2:
        told[:2] = [_two_of_the_dealers(game)]
    return " and ".join(told)


def _two_of_the_dealers(game: Game) -> str:
    if game.dealer.shows:
        return "the dealer's second and third cards"
    if game.dealer.cards == 2:
        return "both of the dealer's cards"
    return "the dealer's first two cards"
