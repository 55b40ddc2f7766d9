"""Cards that a player knows from the start, as people name them."""

import re
from collections.abc import Iterable

from house.analysis.solver.plan import Seen
from house.errors import IllegalError, MalformedError, show, suggest
from house.game.deal import Street
from house.game.model import Game

MAX_SEEN = 2

SeenLike = str | Iterable[str] | None

_NAMES = {
    Seen.DEALER: "the dealer's first card",
    Seen.FLOP: "a flop card",
    Seen.TURN: "the turn",
    Seen.RIVER: "the river",
}


def read_sees(game: Game, typed: SeenLike) -> frozenset[Seen]:
    """From "dealer,river" or a list of such words. A card that the rules show is left out."""
    text = typed if isinstance(typed, str) else ",".join(typed or ())
    words = [word for word in re.findall(r"[^\s,;+&]+", text.lower()) if word != "and"]
    for word in words:
        if word not in list(Seen):
            raise MalformedError(f"sees: {show(word)} is not a card; {suggest(word, Seen)}")
        if words.count(word) > 1:
            raise IllegalError(f"sees: {word} is named twice; only one such card can be seen")
    if isinstance(typed, str) and not words:
        raise MalformedError(f"sees: name a card or two, of: {', '.join(Seen)}")
    shown = {Seen.DEALER} if game.dealer.shows else set()
    sees = frozenset(map(Seen, words)) - shown
    if len(sees | shown) > MAX_SEEN:
        with_shown = ", and this game shows the dealer's" if shown else ""
        raise IllegalError(f"sees: up to {MAX_SEEN} cards can be seen{with_shown}; name fewer")
    return sees


def that_matter(game: Game, sees: frozenset[Seen]) -> frozenset[Seen]:
    """The simplest cards to solve for that are worth the same.

    A card is worth nothing unless something is decided before it is dealt. The turn and the river
    are alike unless something is decided between them.
    """
    streets = game.decision_streets
    kept = {
        card
        for card in sees
        if any(card is Seen.DEALER or street < Street[card.name] for street in streets)
    }
    if Street.TURN not in streets and Seen.TURN in kept and Seen.RIVER not in kept:
        kept ^= {Seen.TURN, Seen.RIVER}
    return frozenset(kept)


def in_order(sees: Iterable[Seen]) -> list[Seen]:
    return sorted(sees, key=list(Seen).index)


def seen_in_words(sees: Iterable[Seen]) -> str:
    """ "the dealer's first card and the river"."""
    return " and ".join(_NAMES[card] for card in in_order(sees))
