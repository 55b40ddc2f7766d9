"""What the dealer needs to qualify, in words that can be said at a table."""

from collections.abc import Mapping

from house.game.model import Game
from house.game.words.phrases import a_hand, antes, own_cards, sentences
from house.game.words.ranges import range_in_words


def qualifier_in_words(game: Game) -> str:
    """Such as "a pair or better". It is empty if the dealer always qualifies."""
    if game.dealer.calls:
        return f"{own_cards(game.board)} of {calls_in_words(game)}"
    line = game.dealer.qualifies
    return "" if line is None else f"{a_hand(line, game.ranking)} or better"


def calls_in_words(game: Game) -> str:
    """Such as "a pair or 11 blackjack points". It is empty unless the dealer goes by a range."""
    calls = game.dealer.calls
    if isinstance(calls, Mapping):
        return ", or ".join(
            f"{range_in_words(hands)} against a bet of {antes([size])}"
            for size, hands in calls.items()
        )
    return range_in_words(calls) if calls else ""


def how_calls_count(game: Game) -> str:
    """How hole cards are set against a calling range, where that needs saying."""
    told = []
    if "points" in calls_in_words(game):
        told.append("That many points or more will do: an ace counts 11, and a face card 10.")
    if game.dealer.calls and game.dealer.cards > 2:
        told.append("Any two of the dealer's cards may count.")
    return sentences(*told)
