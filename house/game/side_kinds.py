"""Kinds of side bet. A kind knows which cards a bet looks at, and nothing of what it pays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar, NamedTuple

from house.cards import Card, HandValue
from house.game.deal import HOLDEM, Board, HandRule, Street
from house.game.hands import house_way
from house.game.lines import (
    LINES,
    Colour,
    HandLine,
    Lines,
    Sighting,
    card_line,
    line_reached,
    lines_of,
)
from house.game.misfits import MOST_CARDS
from house.game.model import Game
from house.game.ranking import FIVE_CARD, Ranking
from house.game.side_bets import IfNotWinning, PaidOn, SideBet, SideCards, Uses
from house.game.sides import DealerHand
from house.ranges import Range

Cards = Sequence[Card]

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")


class Made(NamedTuple):
    """The hand that a bet is paid on."""

    value: HandValue | None
    """None if its cards are too few to make a whole hand."""
    seen: tuple[Card, ...]
    """All the cards that it was made from."""


@dataclass(frozen=True)
class SideKind:
    """A bet on the player's own hand, or on cards that are no one side's; and the others' base.

    Equal kinds have equal counts, so a kind is the key under which its count is cached.
    """

    paid_on: ClassVar[PaidOn] = PaidOn.PLAYER

    hole_cards: int
    cards: SideCards
    uses: Uses = Uses.BEST_TWO
    """Which of the paid side's cards play with the board. All do, unless they are in a V."""
    dealer: DealerHand = DealerHand.TWO_CARDS
    hole_ranges: tuple[Range, ...] = ()
    dealer_ranges: tuple[Range, ...] = ()
    dealer_cards: int = 2
    board: Board = HOLDEM
    ranking: Ranking = FIVE_CARD
    lines: Lines = LINES
    """The hands that its tables tell apart."""
    asks_colour: bool = False
    asks_suited: bool = False
    pushes: bool = False
    """Whether a hand that does not win is still looked up, since it may get its stake back."""

    @property
    def board_cards(self) -> int:
        """How many of the board's cards it looks at."""
        return self.board.size_on(self.cards.street)

    @property
    def cards_seen(self) -> int:
        """How many cards its hand is made from."""
        if self.cards is SideCards.HOLE_AND_DEALER:
            return self.hole_cards + self.dealer_cards
        held = self.dealer_cards if self.paid_on is PaidOn.DEALER else self.hole_cards
        return self.board_cards if self.cards.board_alone else held + self.board_cards

    @property
    def plays_a_v(self) -> bool:
        """Whether only two of three hole cards play together."""
        with_three = self.cards.with_board and self.cards_seen - self.board_cards == 3
        return with_three and self.uses is not Uses.ALL_CARDS

    @property
    def known_on(self) -> Street | None:
        """The street on which the player knows the result; None if it needs the dealer's cards."""
        if self.paid_on is not PaidOn.PLAYER or self.dealer_ranges:
            return None
        if self.cards is SideCards.HOLE_AND_DEALER:
            return None
        return self.board.street_with(self.board_cards)

    def classify(self, hole: Cards, dealer: Cards, board: Cards) -> Sighting:
        """What the bet sees of a deal. The dealer's cards are in the order dealt."""
        paid = self._paid(hole, dealer, board)
        pushed = paid is None and self.pushes
        if pushed:
            paid = self._made(hole, board)
        seen = paid.seen if paid else ()
        suits = Counter(card.suit for card in seen) if self.asks_suited else Counter()
        return Sighting(
            self._line(paid) if paid else None,
            frozenset(hands for hands in self.hole_ranges if hands.holds(hole)),
            frozenset(hands for hands in self.dealer_ranges if hands.holds(dealer)),
            Colour.of(seen) if self.asks_colour else None,
            max(suits.values(), default=0),
            pushed,
        )

    def playing(self, hole: Cards, dealer: Cards, board: Cards) -> tuple[Card, ...]:
        """The cards of the hand that the bet is paid on; none if no hand is."""
        if (paid := self._paid(hole, dealer, board)) is None:
            return ()
        return paid.seen if paid.value is None else paid.value.cards

    def describe(self) -> str:
        """What the bet is paid on: "the best two hole cards with the flop"."""
        whose = "the" if self.board == HOLDEM else "the player's"
        return self._cards_in_words(whose, self.hole_cards)

    def line_of_few(self, cards: Cards) -> HandLine:
        """The line of cards that are too few to make a whole hand."""
        return next(line for line in reversed(self.lines) if self.ranking.reaches(cards, line))

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> Made | None:
        """The hand that is looked up in the table; None if no hand is."""
        if self.cards is SideCards.HOLE_AND_DEALER:
            return self._made((*hole, *dealer), board)
        return self._made(() if self.cards.board_alone else hole, board)

    def _made(self, held: Cards, board: Cards) -> Made:
        """What some hole cards make for this bet."""
        shared = board[: self.board_cards]
        seen = (*held, *shared)
        if len(seen) < self.ranking.cards:
            return Made(None, seen)
        if not self.plays_a_v:
            sevens = combinations(seen, min(MOST_CARDS, len(seen)))
            return Made(max(map(self.ranking.evaluate, sevens)), seen)
        # The best V leaves out the worst of the three hands, so its weaker one is the middle.
        hands = sorted(self.ranking.evaluate((*two, *shared)) for two in combinations(held, 2))
        return Made(hands[1 if self.uses is Uses.BOTH_HANDS else -1], seen)

    def _line(self, made: Made) -> HandLine:
        if made.value is not None:
            return line_reached(self.ranking, self.lines, made.value)
        return self.line_of_few(made.seen)

    def _meeting(self, hole: Cards, dealer: Cards, board: Cards) -> tuple[int, Made, Made]:
        """The player's lead over the dealer's final hand, and the two hands."""
        mine, dealers = (
            self._made(hole, board),
            house_way(self.ranking, self.dealer, dealer, board)[0],
        )
        assert mine.value is not None
        return mine.value - dealers, mine, Made(dealers, (*dealer, *board))

    def _cards_in_words(self, whose: str, held: int) -> str:
        street = self.cards.street
        if self.cards is SideCards.HOLE_AND_DEALER:
            return "the player's and the dealer's cards together"
        own = "hole cards" if self.board == HOLDEM else "cards"
        if not self.board_cards:
            return f"{whose} {_COUNTS[held]} {own} alone"
        if self.board_cards == self.board.size:
            board = "the community card" if self.board.size == 1 else "the community cards"
            board = "the whole board" if self.board == HOLDEM else board
        elif self.cards is SideCards.TURN:
            board = f"the board up to the {self.board.cards_named(street)}"
        else:
            board = f"the {self.board.cards_named(street)}"
        if self.cards.board_alone:
            return f"{board} alone"
        if held == 2:
            return f"{whose} {own} with {board}"
        return {
            Uses.BEST_TWO: f"{whose} best two {own} with {board}",
            Uses.BOTH_HANDS: f"{whose} weaker hand of the V with {board}",
            Uses.ALL_CARDS: f"{whose} {_COUNTS[held]} {own} together with {board}",
        }[self.uses]


class OnDealer(SideKind):
    """A bet on the hand that the dealer's cards make."""

    paid_on = PaidOn.DEALER

    def describe(self) -> str:
        return self._cards_in_words("the dealer's", self.dealer_cards)

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> Made | None:
        return self._made(dealer, board)


class OnWinning(SideKind):
    """A bet on the player's hand, if it beats the dealer's."""

    paid_on = PaidOn.PLAYER_WINNING

    def describe(self) -> str:
        return f"{super().describe()}, if that beats the dealer's hand"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> Made | None:
        lead, mine, _ = self._meeting(hole, dealer, board)
        return mine if lead > 0 else None


class OnBeaten(SideKind):
    """A bet on the player's hand, if the dealer's beats it."""

    paid_on = PaidOn.PLAYER_BEATEN

    def describe(self) -> str:
        return f"{super().describe()}, if the dealer's hand beats that"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> Made | None:
        lead, mine, _ = self._meeting(hole, dealer, board)
        return mine if lead < 0 else None


class OnEitherBeaten(SideKind):
    """A bet on whichever of the two hands loses."""

    paid_on = PaidOn.EITHER_BEATEN

    def describe(self) -> str:
        return f"the beaten hand, be it the dealer's or {super().describe()}"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> Made | None:
        lead, mine, dealers = self._meeting(hole, dealer, board)
        if lead == 0:
            return None
        return mine if lead < 0 else dealers


_ALL: list[type[SideKind]] = [SideKind, *SideKind.__subclasses__()]
KINDS = {kind.paid_on: kind for kind in _ALL}


def side_kind(game: Game, bet: SideBet) -> SideKind:
    """The kind of one of a game's side bets. It serves all of the bet's options."""
    tables = list(bet.options.values()) or [bet.pays]
    lines = [card_line(line) for table in tables for line, _ in table]
    holes, dealers = (
        tuple(sorted({hands for line in lines if (hands := getattr(line, whose))}, key=str))
        for whose in ("hole", "dealer")
    )
    named = [hand for table in (*tables, bet.envy) if table for hand in table.hands]
    plays_any = bet.held(game.deal).rule is HandRule.ANY
    # What does not bear on the count is left at its default, so that more games share it.
    sees_dealer = (
        dealers or bet.paid_on is not PaidOn.PLAYER or bet.cards is SideCards.HOLE_AND_DEALER
    )
    dealer_way = DealerHand.TWO_CARDS if game.dealer.cards == 2 else game.dealer.hand
    return KINDS[bet.paid_on](
        hole_cards=game.player.cards,
        cards=bet.cards,
        uses=Uses.ALL_CARDS if plays_any else bet.uses,
        dealer=dealer_way if sees_dealer else SideKind.dealer,
        hole_ranges=holes,
        dealer_ranges=dealers,
        dealer_cards=game.dealer.cards if sees_dealer else SideKind.dealer_cards,
        board=game.board,
        ranking=bet.pays.ranking,
        lines=lines_of(bet.pays.ranking, named),
        asks_colour=any(line.colour for line in lines),
        asks_suited=any(line.suited for line in lines),
        pushes=bet.if_not_winning is IfNotWinning.PUSH,
    )
