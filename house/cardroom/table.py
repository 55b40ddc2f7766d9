"""What the ring game and the sit-and-go share: one table, hand after hand, with a record."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from house.cardroom.actions import Action
from house.cardroom.button import Positions
from house.cardroom.events import Event
from house.cardroom.hand import Hand
from house.cardroom.rules import MIN_SEATS, Rules, Variant, require_seats, require_whole
from house.cards import format_cards, parse_cards
from house.errors import IllegalError, MalformedError

FORMAT = 1
DEFAULT_SEATS, DEFAULT_BUY_IN, DEFAULT_STAKE = 6, 1500, 20

Record = dict[str, Any]
Recorder = Callable[[Record], object]


class Entrant(NamedTuple):
    """`computer` is a name for `computer_player`, or None for a person."""

    name: str
    """The name that is shown at the table."""
    computer: str | None = None
    """A name for `computer_player`, or None for a person."""


class Table(ABC):
    """A fixed-limit table. `stake` is the low stake, which is also the big blind.

    Each change is checked, then handed to `recorder` as plain JSON, and only then made; so if the
    recorder fails, nothing has changed. `resume` rebuilds the table from those records. They hold
    the decks, so they are the dealer's secret.
    """

    kind: ClassVar[str]
    """The game's name in its records: "ring-game" or "sit-and-go"."""

    def __init__(
        self,
        entrants: Mapping[int, Entrant],
        *,
        buy_in: int = DEFAULT_BUY_IN,
        stake: int = DEFAULT_STAKE,
        game: Variant = Variant.DOUBLE_HOLDEM,
        button: int | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        require_seats(len(entrants))
        require_whole(stake, "the low stake", least=2)
        if stake % 2:
            raise IllegalError(
                f"the low stake is {stake}, but must be even: the small blind is half"
            )
        require_whole(buy_in, "the buy-in", least=stake)
        self.entrants = dict(sorted(entrants.items()))
        """Who is in each seat."""
        self.buy_in = buy_in
        """The credits that each player starts with."""
        self.stake = stake
        """The low stake now, which is also the big blind."""
        self.game = Rules(big_blind=stake, game=game).game
        """Which game is dealt."""
        self.first_button = Positions.first(
            entrants, min(entrants) if button is None else button
        ).button
        """The seat that had the button in the first hand."""
        self.hand: Hand | None = None
        """The hand in play. A finished hand stays here until the next deal."""
        self.hands_dealt = 0
        """How many hands have been dealt."""
        self.recorder = recorder
        """What each change is handed to before it is made, or None."""
        self._stacks = dict.fromkeys(self.entrants, buy_in)
        self._set_up()
        self._record(
            "start",
            format=FORMAT,
            kind=self.kind,
            entrants=[{"seat": seat, **who._asdict()} for seat, who in self.entrants.items()],
            buy_in=buy_in,
            stake=stake,
            game=str(self.game),
            button=self.first_button,
        )

    @property
    def stacks(self) -> dict[int, int]:
        """The credits in front of each seat now."""
        return self._stacks | (self.hand.stacks if self.hand and not self.between_hands else {})

    @property
    def between_hands(self) -> bool:
        """Whether no hand is in play."""
        return self.hand is None or self.hand.finished

    @property
    def can_deal(self) -> bool:
        """Whether no hand is in play, and at least two players have credits."""
        return self.between_hands and len(self._stacks_for_deal()) >= MIN_SEATS

    def deal(self, deck: Sequence[int]) -> list[Event]:
        """Start the next hand, and return its events up to the first decision."""
        self._require_between_hands("deal")
        stacks = self._stacks_for_deal()
        if len(stacks) < MIN_SEATS:
            raise IllegalError("cannot deal: fewer than two players have credits")
        if self.hand is None:
            positions = Positions.first(stacks, self.first_button)
        else:
            positions = self.hand.positions.next(stacks)
        hand = self._new_hand(stacks, positions, deck)
        self._record("deal", deck=format_cards(deck))
        self._on_deal(hand)
        self.hand, self.stake = hand, hand.rules.big_blind
        self.hands_dealt += 1
        self._finish_if_over(hand)
        return hand.events.copy()

    def act(self, action: Action) -> list[Event]:
        """Take the turn of `hand.to_act`, and return what follows from it."""
        if self.hand is None:
            raise IllegalError(f"cannot {action}: no hand has been dealt")
        self.hand.verify(action)
        self._record("act", action=str(action))
        events = self.hand.act(action)
        self._finish_if_over(self.hand)
        return events

    @abstractmethod
    def leave(self, seat: int) -> int:
        """Leave between hands, and return the credits that the player takes away."""

    def replay(self, record: Mapping[str, Any]) -> None:
        """Make one recorded change again."""
        match record:
            case {"type": "deal", "deck": str(deck)}:
                self.deal(parse_cards(deck))
            case {"type": "act", "action": str(action)}:
                self.act(Action.parse(action))
            case {"type": "leave", "seat": int(seat)}:
                self.leave(seat)
            case _:
                raise MalformedError(f"this is not something that happens in a {self.kind}")

    @abstractmethod
    def _set_up(self) -> None: ...

    @abstractmethod
    def _new_hand(self, stacks: dict[int, int], positions: Positions, deck: Sequence[int]) -> Hand:
        """The next hand, changing nothing yet."""

    @abstractmethod
    def _on_deal(self, hand: Hand) -> None:
        """Called once the deal is recorded, while `self.hand` is still the last hand."""

    def _stacks_for_deal(self) -> dict[int, int]:
        return {seat: stack for seat, stack in self._stacks.items() if stack}

    def _finish_if_over(self, hand: Hand) -> None:
        if hand.finished:
            self._stacks.update(hand.stacks)

    def _record(self, what: str, **details: object) -> None:
        if self.recorder is not None:
            self.recorder({"type": what, **details})

    def _require_between_hands(self, verb: str) -> None:
        if not self.between_hands:
            raise IllegalError(f"cannot {verb} until this hand is over")

    def _require_seated(self, seat: int, verb: str) -> None:
        self._require_between_hands(verb)
        if seat not in self._stacks:
            raise IllegalError(f"cannot {verb}: seat {seat} is empty")
