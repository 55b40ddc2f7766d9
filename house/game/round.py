"""One round of any game, for one to seven seats: legal actions in, events out, no I/O."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from house.cards import Card, CardsLike, HandValue, parse_cards, require_count
from house.errors import IllegalError
from house.game.amounts import format_amount
from house.game.betting import Choice, Moves, folded, legal_choices, raised
from house.game.deal import Street
from house.game.files.loading import GameLike, load_game
from house.game.hands import dealer_hand
from house.game.meters import MeterKey, starting_meters
from house.game.model import Game
from house.game.referee import Betting, Play, Referee
from house.game.settlement import Showdown, WagerResult
from house.shuffle import shuffled_deck

MAX_SEATS = 7


@dataclass(frozen=True)
class Bet:
    """One seat's stakes, in credits. The blind and the raises follow from the ante."""

    ante: int | Fraction = 1
    """The opening wager."""
    side_bets: Mapping[str, int | Fraction] = field(default_factory=dict)
    """The stake on each side bet that is made, by its name."""


@dataclass(frozen=True)
class PlayerSeat:
    """One seat's stakes and cards, and what it has chosen so far."""

    bet: Bet
    """Its stakes."""
    hole: tuple[Card, ...]
    """Its cards, in the order dealt."""
    point: Card | None = None
    """The point of its V, once that is set."""
    moves: Moves = ()
    """Its bets, checks and any fold so far."""


@dataclass(frozen=True)
class HoleDealt:
    """A seat is dealt its cards."""

    seat: int
    """The seat's place among the round's bets, from 0."""
    cards: tuple[Card, ...]
    """Its hole cards."""


@dataclass(frozen=True)
class DealerCardShown:
    """The dealer's first card is dealt face up."""

    card: Card
    """The card that all can see."""


@dataclass(frozen=True)
class BoardDealt:
    """A street's cards are turned up."""

    street: Street
    """The street that begins."""
    cards: tuple[Card, ...]
    """The cards that it adds to the board."""


@dataclass(frozen=True)
class Acted:
    """A seat makes its choice."""

    seat: int
    """The seat's place among the round's bets, from 0."""
    choice: Choice
    """What it chose."""


@dataclass(frozen=True)
class DealerShown:
    """The dealer's cards are turned up.

    Where qualifying goes by the size of the raise, `qualified` says whether the dealer does
    against any raise that was made; each seat's own answer is in its `Settled.showdown`.
    """

    cards: tuple[Card, ...]
    """The dealer's cards, in the order dealt."""
    point: Card | None
    """The point of the dealer's V; None if both cards play."""
    hand: HandValue
    """The dealer's final hand."""
    qualified: bool
    """Whether the dealer qualifies."""


@dataclass(frozen=True)
class Settled:
    """One seat's result, in credits. A seat that folded has no hand and no showdown."""

    seat: int
    """The seat's place among the round's bets, from 0."""
    hand: HandValue | None
    """Its final hand."""
    showdown: Showdown | None
    """How that hand fell against the dealer's."""
    wagers: tuple[WagerResult, ...]
    """What each opening wager and raise nets."""
    side_bets: tuple[WagerResult, ...]
    """What each side bet that it made nets, each followed by any envy."""

    @property
    def net(self) -> Fraction:
        """All that the seat won or lost, without its stakes."""
        return sum((result.net for result in self.wagers + self.side_bets), Fraction(0))


Event = HoleDealt | DealerCardShown | BoardDealt | Acted | DealerShown | Settled


class Round:
    """Deals at once, and stops wherever a seat must choose.

    Cards leave `deck` in packets: each seat's, the dealer's, then the board. Without a deck, one
    is shuffled with `rng`, or else with the system's secure generator. The same deck and choices
    always give the same events. The board is dealt out even if all fold, as side bets stay live.

    `meters` gives progressives' amounts by (side bet's name, meter's name); by default they stand
    at their seeds. `Round.meters` gains the contributions at the deal and loses the hits at the
    end, ready to be passed to the next round.
    """

    def __init__(
        self,
        game: GameLike,
        bets: Sequence[Bet] = (Bet(),),
        *,
        deck: CardsLike | None = None,
        rng: random.Random | None = None,
        meters: Mapping[MeterKey, int | Fraction] | None = None,
    ) -> None:
        game = load_game(game)
        _check_bets(game, bets)
        cards = shuffled_deck(rng) if deck is None else parse_cards(deck)
        each, dealt = game.player.cards, game.player.cards * len(bets)
        require_count(cards, dealt + game.dealer.cards + game.board.size, 52, "the deck")
        self.game = game
        """The rules that it is played by."""
        self.street = Street.PREFLOP
        """The street that it has reached."""
        self.turn: int | None = None
        """The seat to act; None when the round is over."""
        self.seats = [
            PlayerSeat(bet, cards[each * n : each * (n + 1)]) for n, bet in enumerate(bets)
        ]
        """Each seat's stakes, cards and choices, in the order of the bets."""
        self.events: list[Event] = [HoleDealt(n, seat.hole) for n, seat in enumerate(self.seats)]
        """All that has happened so far."""
        self._dealer = cards[dealt : dealt + game.dealer.cards]
        self._board = cards[dealt + game.dealer.cards :][: game.board.size]
        self.events += map(DealerCardShown, self.shown)
        self.meters = starting_meters(game, meters)
        """Each progressive's amount, by (side bet's name, meter's name)."""
        self._referee = Referee(game)
        self._referee.contribute(self._plays(), self.meters)
        self._advance(first_seat=0)

    @property
    def shown(self) -> tuple[Card, ...]:
        """The dealer's cards that were dealt face up."""
        return self._dealer[: self.game.dealer.shows]

    @property
    def board(self) -> tuple[Card, ...]:
        """The board's cards that are face up."""
        return self._board[: self.game.board.size_on(self.street)]

    @property
    def is_over(self) -> bool:
        """Whether every seat has been settled."""
        return self.turn is None

    @property
    def results(self) -> tuple[Settled, ...]:
        """One for each seat, once the round is over."""
        return tuple(event for event in self.events if isinstance(event, Settled))

    def legal_actions(self) -> tuple[Choice, ...]:
        """What the seat whose turn it is may choose."""
        return () if self.turn is None else self._choices(self.seats[self.turn])

    def act(self, choice: Choice | str) -> list[Event]:
        """Take a legal choice, or its text ("point Ah, bet 2"). Returns the events it caused."""
        if self.turn is None:
            raise IllegalError("the round is over")
        legal = self.legal_actions()
        chosen = next((one for one in legal if choice in (one, str(one))), None)
        if chosen is None:
            named, when = "; ".join(map(str, legal)), self.game.board.when(self.street)
            raise IllegalError(f"'{choice}' is not allowed {when}; choose: {named}")
        seat, before = self.seats[self.turn], len(self.events)
        self.seats[self.turn] = replace(
            seat,
            point=seat.point if chosen.point is None else chosen.point,
            moves=(*seat.moves, chosen.move) if chosen.move else seat.moves,
        )
        self.events.append(Acted(self.turn, chosen))
        self._advance(first_seat=self.turn + 1)
        return self.events[before:]

    def _choices(self, seat: PlayerSeat) -> tuple[Choice, ...]:
        return legal_choices(self.game, self.street, seat.moves, seat.hole, self.board, seat.point)

    def _advance(self, first_seat: int) -> None:
        while True:
            waiting = range(first_seat, len(self.seats))
            self.turn = next((n for n in waiting if self._choices(self.seats[n])), None)
            if self.turn is not None:
                return
            if (street := self.game.board.after(self.street)) is None:
                return self._show_down()
            self.street, first_seat = street, 0
            self.events.append(BoardDealt(street, self.game.board.cards_of(street, self._board)))

    def _show_down(self) -> None:
        if self.game.dealer:
            self.events.append(self._dealer_shown())
        payouts = self._referee.settle(self._plays(), self._dealer, self._board, self.meters)
        self.events += [
            Settled(seat, paid.hand, paid.showdown, paid.wagers, tuple(paid.side_bets))
            for seat, paid in enumerate(payouts)
        ]

    def _dealer_shown(self) -> DealerShown:
        hand, point = dealer_hand(self.game, self._dealer, self._board)
        sizes = [raised(seat.moves) for seat in self.seats if not folded(seat.moves)]
        qualified = any(
            self.game.qualified(self._dealer, hand, size)
            for size in sizes or self.game.raises.sizes
        )
        return DealerShown(self._dealer, point, hand, qualified)

    def _plays(self) -> list[Play]:
        return [
            Play(
                seat.hole,
                [seat.bet.side_bets.get(side.name, 0) for side in self.game.side_bets],
                seat.bet.ante,
                Betting.of(self.game, seat.moves),
                seat.point,
            )
            for seat in self.seats
        ]


def _check_bets(game: Game, bets: Sequence[Bet]) -> None:
    if not 1 <= len(bets) <= MAX_SEATS:
        raise IllegalError(f"a round takes 1 to {MAX_SEATS} seats, not {len(bets)}")
    for bet in bets:
        for name, stake in [("the ante", bet.ante), *bet.side_bets.items()]:
            if not isinstance(stake, int | Fraction) or stake < 0:
                raise IllegalError(f"{name} is {stake!r}; stake a positive int or Fraction")
        if not bet.ante:
            raise IllegalError("the ante is 0; every seat must ante")
        for name, stake in bet.side_bets.items():
            if (fixed := game.side_bet(name).stake) and stake not in (0, fixed):
                raise IllegalError(f"{name} takes a stake of {format_amount(fixed)}, not {stake}")
