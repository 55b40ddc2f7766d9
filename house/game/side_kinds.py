"""Kinds of side bet. A kind knows which cards a bet looks at, and nothing of what it pays."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from house._core import side, solve
from house.arguments import thread_count
from house.cards import DECK, FULL_DECK, Card, Deck, HandValue, evaluate
from house.game.hands import best_hand, dealer_point
from house.game.lines import LINES, LOWEST_VALUES, HandLine, Sighting, card_line
from house.game.model import DealerHand, Game, Street
from house.game.side_bets import PaidOn, SideBet, SideCards, Uses
from house.ranges import Range

Cards = Sequence[Card]


@dataclass(frozen=True)
class SideKind:
    """A bet on the player's own hand, and the base of the other kinds.

    Equal kinds have equal counts, so a kind is the key under which its count is cached.
    """

    paid_on: ClassVar[PaidOn] = PaidOn.PLAYER

    hole_cards: int
    cards: SideCards
    uses: Uses = Uses.BEST_TWO
    dealer: DealerHand = DealerHand.TWO_CARDS
    hole_ranges: tuple[Range, ...] = ()
    dealer_ranges: tuple[Range, ...] = ()

    @property
    def known_on(self) -> Street | None:
        """The street on which the player knows the result; None if it needs the dealer's cards."""
        alone = self.paid_on is PaidOn.PLAYER and not self.dealer_ranges
        return self.cards.street if alone else None

    def classify(self, hole: Cards, dealer: Cards, board: Cards) -> Sighting:
        """What the bet sees of a deal. The dealer's cards are in the order dealt."""
        hand = self._paid(hole, dealer, board)
        if isinstance(hand, Sequence):
            line: HandLine | None = HandLine.of_hole(hand)
        else:
            line = None if hand is None else HandLine.of(hand)
        return Sighting(
            line,
            frozenset(hands for hands in self.hole_ranges if hands.holds(hole)),
            frozenset(hands for hands in self.dealer_ranges if hands.holds(dealer)),
        )

    def playing(self, hole: Cards, dealer: Cards, board: Cards) -> tuple[Card, ...]:
        """The cards of the hand that the bet is paid on; none if no hand is."""
        hand = self._paid(hole, dealer, board)
        return hand.cards if isinstance(hand, HandValue) else tuple(hand or ())

    def count(
        self,
        deck: Deck = FULL_DECK,
        threads: int | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Counter[Sighting]:
        """How many ways to deal the cards that the bet looks at give each sighting."""
        rows = side.count(self.for_core(deck), threads=thread_count(threads), progress=progress)
        return Counter({self.sighting(*seen): count for *seen, count in rows})

    def describe(self) -> str:
        """What the bet is paid on: "the best two hole cards with the flop"."""
        return self._cards_in_words("the", self.hole_cards)

    def for_core(self, deck: Deck = FULL_DECK) -> side.Bet:
        """The kind as the C++ counter and simulator take it."""
        return side.Bet(
            deck.for_core(),
            hole_cards=self.hole_cards,
            board_cards=self.cards.street.board_size,
            uses=side.Uses.__members__[self.uses.name],
            paid_on=side.PaidOn.__members__[self.paid_on.name],
            dealer=solve.DealerRule.__members__[self.dealer.name],
            lines=LOWEST_VALUES,
            hole_line=lambda cards: HandLine.of_hole([DECK[card] for card in cards]),
            hole_ranges=[sorted(hands.pairs) for hands in self.hole_ranges],
            dealer_ranges=[sorted(hands.pairs) for hands in self.dealer_ranges],
        )

    def sighting(self, line: int, hole_mask: int, dealer_mask: int) -> Sighting:
        """From the core's numbers: a line or -1, and a bit for each range that holds."""
        return Sighting(
            None if line < 0 else LINES[line],
            frozenset(hands for n, hands in enumerate(self.hole_ranges) if hole_mask >> n & 1),
            frozenset(hands for n, hands in enumerate(self.dealer_ranges) if dealer_mask >> n & 1),
        )

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> HandValue | Cards | None:
        """The hand that is looked up in the table: a value, or hole cards alone."""
        return hole if self.cards is SideCards.HOLE else self._value(hole, board)

    def _value(self, held: Cards, board: Cards) -> HandValue:
        board = board[: self.cards.street.board_size]
        if self.uses is Uses.ALL_CARDS:
            cards = (*held, *board)
            return max(map(evaluate, combinations(cards, min(7, len(cards)))))
        # The best V leaves out the worst of the three hands, so its weaker one is the middle.
        hands = sorted(evaluate((*two, *board)) for two in combinations(held, 2))
        return hands[1 if self.uses is Uses.BOTH_HANDS else -1]

    def _cards_in_words(self, whose: str, held: int) -> str:
        if self.cards is SideCards.HOLE:
            return f"{whose} {'three' if held == 3 else 'two'} hole cards alone"
        board = "the flop" if self.cards is SideCards.FLOP else "the whole board"
        if held == 2:
            return f"{whose} hole cards with {board}"
        return {
            Uses.BEST_TWO: f"{whose} best two hole cards with {board}",
            Uses.BOTH_HANDS: f"{whose} weaker hand of the V with {board}",
            Uses.ALL_CARDS: f"{whose} three hole cards together with {board}",
        }[self.uses]


class OnDealer(SideKind):
    """A bet on the hand that the dealer's cards make."""

    paid_on = PaidOn.DEALER

    def describe(self) -> str:
        return self._cards_in_words("the dealer's", 2 if self.dealer is DealerHand.TWO_CARDS else 3)

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> HandValue | Cards | None:
        return super()._paid(dealer, hole, board)


class OnWinning(SideKind):
    """A bet on the player's hand, if it beats the dealer's."""

    paid_on = PaidOn.PLAYER_WINNING

    def describe(self) -> str:
        return f"{super().describe()}, if that beats the dealer's hand"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> HandValue | None:
        mine, dealers = _both(self, hole, dealer, board)
        return mine if mine > dealers else None


class OnBeaten(SideKind):
    """A bet on the player's hand, if the dealer's beats it."""

    paid_on = PaidOn.PLAYER_BEATEN

    def describe(self) -> str:
        return f"{super().describe()}, if the dealer's hand beats that"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> HandValue | None:
        mine, dealers = _both(self, hole, dealer, board)
        return mine if mine < dealers else None


class OnEitherBeaten(SideKind):
    """A bet on whichever of the two hands loses."""

    paid_on = PaidOn.EITHER_BEATEN

    def describe(self) -> str:
        return f"the beaten hand, be it the dealer's or {super().describe()}"

    def _paid(self, hole: Cards, dealer: Cards, board: Cards) -> HandValue | None:
        mine, dealers = _both(self, hole, dealer, board)
        return None if mine == dealers else min(mine, dealers)


def _both(kind: SideKind, hole: Cards, dealer: Cards, board: Cards) -> tuple[HandValue, HandValue]:
    point = dealer_point(kind.dealer, dealer, board)
    return kind._value(hole, board), best_hand(dealer, point, board)


_ALL: list[type[SideKind]] = [SideKind, *SideKind.__subclasses__()]
KINDS = {kind.paid_on: kind for kind in _ALL}


def side_kind(game: Game, bet: SideBet) -> SideKind:
    """The kind of one of a game's side bets. It serves all of the bet's options."""
    tables = bet.options.values() or [bet.pays]
    lines = [card_line(line) for table in tables for line, _ in table]
    holes, dealers = (
        tuple(sorted({hands for line in lines if (hands := getattr(line, whose))}, key=str))
        for whose in ("hole", "dealer")
    )
    # What does not bear on the count is left at its default, so that more games share it.
    looks = dealers or bet.paid_on is not PaidOn.PLAYER
    rule = game.dealer.hand if looks else SideKind.dealer
    return KINDS[bet.paid_on](game.player.cards, bet.cards, bet.uses, rule, holes, dealers)
