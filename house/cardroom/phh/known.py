"""The cards that a history names, wherever in the hand it first does so."""

from collections.abc import Sequence
from typing import cast

from house.cardroom.dealing import Cards
from house.cardroom.phh.notation import DEAL_BOARD, DEAL_HOLE, FOLD, MUCK, MaybeCards
from house.cardroom.phh.read import History, action_error
from house.cards import DECK, Card
from house.errors import IllegalError, InputError

_STAND_IN = DECK[0]  # for an unknown card; a hand that has one is never valued


class KnownCards:
    """`unseen` lists the players with an unknown card, and `mucks` those who muck, in order.

    The first `dealing` steps of the history do nothing but deal hole cards.
    """

    def __init__(self, history: History) -> None:
        self._size = size = history.game.hole_cards
        holes: list[MaybeCards] = [()] * len(history.starting_stacks)
        board: MaybeCards = ()
        self.mucks: list[int] = []
        self.dealing = 0
        self._named: set[Card | None] = set()
        index = -1
        try:
            for verb, player, cards, _ in history.steps:
                index += 1
                if cards:
                    if verb is DEAL_HOLE:
                        holes[player - 1] += cards
                        self.dealing += index == self.dealing
                        if len(holes[player - 1]) > size:
                            raise IllegalError(f"a player holds {size} cards in this variant")
                    elif verb is DEAL_BOARD:
                        board += cards
                        if len(board) > 5:
                            raise IllegalError("this is a sixth board card; only one run is dealt")
                    else:
                        holes[player - 1], cards = self._reveal(holes[player - 1], cards)
                    self._name(cards)
                # With rounded amounts, an all-in player may be given a turn, and fold.
                elif verb is MUCK or (history.slack and verb is FOLD):
                    self.mucks.append(player)
        except InputError as error:
            raise action_error(error, history.actions, index) from None
        except IndexError:
            nobody = IllegalError(f"there are only {len(holes)} players")
            raise action_error(nobody, history.actions, index) from None

        self.hole_cards_dealt = sum(map(len, holes))
        self.board_unseen = len(board) < 5 or None in board
        self.unseen: set[int] = set()
        if None in self._named or self.hole_cards_dealt < size * len(holes):
            self.unseen = {player for player, hole in enumerate(holes, 1) if None in hole}
            holes, board = [_filled(hole, size) for hole in holes], _filled(board, 5)
        self.holes = cast("Sequence[Cards]", holes)
        self.board = cast("Cards", board + (_STAND_IN,) * (5 - len(board)))

    def _name(self, cards: MaybeCards) -> None:
        named = self._named
        for card in cards:
            if card in named and card is not None:
                raise IllegalError(f"{card} appears more than once")
            named.add(card)

    def _reveal(self, hole: MaybeCards, shown: MaybeCards) -> tuple[MaybeCards, MaybeCards]:
        """The hole cards once these are shown, and those of them that were unknown until now."""
        if shown == hole:
            return hole, ()
        if len(shown) > self._size:
            raise IllegalError(f"a player holds {self._size} cards in this variant")
        known = [card for card in hole if card is not None]
        news = [card for card in shown if card is not None]
        for card in known:
            if card in news:
                news.remove(card)
        unknown = len(hole) - len(known) - len(news)
        if unknown < 0:
            raise IllegalError(f"this player was not dealt {news[-1]}")
        return (*known, *news, *[None] * unknown), tuple(news)


def _filled(cards: MaybeCards, size: int) -> MaybeCards:
    known = [_STAND_IN if card is None else card for card in cards]
    return (*known, *[_STAND_IN] * (size - len(known)))
