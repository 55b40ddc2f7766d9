"""One hand of Double or Texas Hold'em, as a state machine with no I/O and no randomness."""

from collections.abc import Collection, Mapping, Sequence

from house.cardroom.actions import Action, ActionKind, Options
from house.cardroom.betting import BettingRound
from house.cardroom.button import Positions, clockwise
from house.cardroom.dealing import Cards, deal, hand_value
from house.cardroom.events import (
    Awarded,
    Collected,
    Event,
    Forced,
    HoleCardsDealt,
    Mucked,
    PlayerActed,
    PointSet,
    Posted,
    Returned,
    Shown,
    StreetDealt,
)
from house.cardroom.pots import Pot, build_pots, split, uncalled
from house.cardroom.rules import RoomStreet, Rules, Variant, require_seats, require_whole
from house.cardroom.view import SeatState, SeatView
from house.cards import Card
from house.errors import IllegalError

# Looking a member up on its enum costs three function calls, so the common ones are named here.
_FOLD, _CHECK, _CALL, _BET, _RAISE, _POINT = ActionKind
_PREFLOP, _FLOP, _TURN, _RIVER = _STREETS = tuple(RoomStreet)
_ANTE, _SMALL_BLIND, _BIG_BLIND = Forced
_DOUBLE_HOLDEM = Variant.DOUBLE_HOLDEM
_BOARD_SIZES = (0, 3, 4, 5)


class Hand:
    """Posts the blinds, deals, and then runs by itself from one decision to the next.

    This is the dealer's side and knows every card: give a player `view(seat)`, never the hand.
    `absent` seats are dealt in, blinded and folded without being asked. A hand can be finished as
    soon as it is made, when the blinds leave nobody a decision.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Mapping[int, int],
        positions: Positions,
        deck: Sequence[int],
        *,
        absent: Collection[int] = (),
    ) -> None:
        require_seats(len(stacks))
        in_order = {}
        for seat in clockwise(stacks, positions.button):
            in_order[seat] = stack = stacks[seat]
            if type(stack) is not int or stack < 1:
                require_whole(stack, f"the stack of seat {seat}", least=1)
        if positions.big_blind not in stacks or positions.big_blind == positions.small_blind:
            raise IllegalError(f"seat {positions.big_blind} cannot take the big blind")
        self.rules = rules
        """The settings that the hand is played under."""
        self.positions = positions
        """Where the button and the blinds are."""
        self.absent = frozenset(absent)
        """The seats that are blinded and folded without being asked."""
        holes, board = deal(deck, len(stacks), rules.game.hole_cards)
        self._start(in_order, holes, board)

    def _start(self, stacks: dict[int, int], holes: Sequence[Cards], board: Cards) -> None:
        self.seats = tuple(stacks)
        """The seats that are dealt in, from the button's left."""
        self.starting_stacks = stacks
        """Each seat's chips before the antes and blinds."""
        self.stacks = stacks.copy()
        """Each seat's chips now, with its winnings once the hand is over."""
        self.holes = dict(zip(stacks, holes))  # noqa: B905
        """Each seat's hole cards."""
        self.points: dict[int, Card] = {}
        """The point of each seat that has set one."""
        self.live = list(stacks)
        """The seats that have not folded."""
        self.street = _PREFLOP
        """The betting round that has been reached."""
        self.board: Cards = ()
        """The board cards that are face up."""
        self.events: list[Event] = []
        """All that has happened so far, in order."""
        self.to_act: int | None = None
        """The seat whose turn it is; None once the hand is over."""

        nothing = dict.fromkeys(stacks, 0)
        self._whole_board = board
        self._paid = nothing.copy()
        self._dead = 0  # chips in the pot that count towards nobody's level
        self._with_chips = len(stacks)  # live players who are not all-in
        self._shown: set[int] = set()
        self._points_due = False
        self._aggressor: int | None = None
        self._round = BettingRound(self.rules, nothing, self._stake())
        self._waiting = self._live_after(self._post_forced_bets())
        self.events.append(HoleCardsDealt(self.seats))
        self._advance()

    @property
    def finished(self) -> bool:
        """Whether the pots have been awarded."""
        return self.to_act is None

    @property
    def pot(self) -> int:
        """Every chip at stake, this round's bets included; 0 once the pots are awarded."""
        return 0 if self.finished else self._dead + sum(self._paid.values())

    @property
    def options(self) -> Options | None:
        """What `to_act` is offered."""
        seat, round_ = self.to_act, self._round
        if seat is None:
            return None
        if self._points_due and seat not in self.points:
            return Options(points=self.holes[seat])
        least, most = self._raise_range(seat)
        return Options(
            self._to_call(seat), least, most, not round_.to_match, self.rules.smallest_chip
        )

    def act(self, action: Action) -> list[Event]:
        """Take the turn of `to_act`, and return all that happens up to the next decision."""
        if type(action) is not Action:
            raise self._refusal(action)
        move, amount, card = action
        if not self._allows(move, amount, card):
            raise self._refusal(action)
        before = len(self.events)
        self._apply(move, amount, card)
        return self.events[before:]

    def verify(self, action: Action) -> None:
        """Raise IllegalError, naming the legal actions, unless `action` may be taken now."""
        if type(action) is not Action or not self._allows(*action):
            raise self._refusal(action)

    def view(self, seat: int | None = None) -> SeatView:
        """What `seat` may know. With no seat, or one not dealt in, what an onlooker may."""
        states, bets, finished = {}, self._round.bets, self.finished
        for other, stack in self.stacks.items():
            folded = other not in self.live
            all_in = not (stack or folded or finished)
            public = stack, 0 if finished else bets[other], folded, all_in, other in self.points
            if other == seat or other in self._shown:
                states[other] = SeatState(*public, self.holes[other], self.points.get(other))
            else:
                states[other] = SeatState(*public, (), None)
        own = None if seat is None else states.get(seat)
        return SeatView(
            seat=seat,
            rules=self.rules,
            positions=self.positions,
            street=self.street,
            board=self.board,
            hole=own.cards if own else (),
            point=own.point if own else None,
            seats=states,
            pot=self.pot,
            pots=() if finished or not self.board else self._swept_pots(),
            to_act=self.to_act,
            options=self.options if seat == self.to_act else None,
            events=tuple(self.events),
        )

    # What is legal

    def _allows(self, move: ActionKind, amount: int, card: Card | None) -> bool:
        seat = self.to_act
        if seat is None:
            return False
        if self._points_due and seat not in self.points:
            return move is _POINT and type(card) is Card and card in self.holes[seat]
        if move is _FOLD or move is _CALL:
            return True
        if move is _CHECK:
            return not self._to_call(seat)
        least, most = self._raise_range(seat)
        return (
            (move is _RAISE or move is _BET)
            and type(amount) is int
            and 0 < least <= amount <= most
            and (amount == most or amount % self.rules.smallest_chip == 0)
        )

    def _refusal(self, action: object) -> IllegalError:
        wanted = action if type(action) is Action else f"play {action!r}, which is not an Action"
        if self.finished:
            return IllegalError(f"cannot {wanted}: the hand is over")
        return IllegalError(f"seat {self.to_act} cannot {wanted}; it may {self.options}")

    def _to_call(self, seat: int) -> int:
        owed, stack = self._round.to_match - self._round.bets[seat], self.stacks[seat]
        return owed if owed < stack else stack

    def _raise_range(self, seat: int) -> tuple[int, int]:
        """Raising also needs an opponent who has the chips to answer it."""
        stacks, round_ = self.stacks, self._round
        for other in self.live:
            if other != seat and stacks[other] + round_.bets[other] > round_.to_match:
                return round_.raise_range(seat, stacks[seat])
        return 0, 0

    # Putting chips in

    def _stake(self) -> int:
        return self.rules.stake(self.street)

    def _post_forced_bets(self) -> int:
        """Post the antes and blinds, and return the seat after which the action opens."""
        rules, positions = self.rules, self.positions
        if rules.ante:
            for seat in self.seats:
                self._post(seat, _ANTE, rules.ante)
        if positions.small_blind in self.stacks:
            self._post(positions.small_blind, _SMALL_BLIND, rules.small_blind)
        self._post(positions.big_blind, _BIG_BLIND, rules.big_blind)
        self._round.open_with_blind(rules.big_blind)
        return positions.big_blind

    def _post(self, seat: int, forced: Forced, due: int) -> None:
        stack = self.stacks[seat]
        if amount := due if due < stack else stack:
            if forced is not _ANTE:
                self._round.bets[seat] += amount
            self.events.append(Posted(seat, forced, amount, self._pay(seat, amount)))

    def _pay(self, seat: int, amount: int) -> bool:
        """Move chips to the pot, and say whether they were the player's last."""
        self._paid[seat] += amount
        self.stacks[seat] -= amount
        if self.stacks[seat]:
            return False
        self._with_chips -= 1
        return True

    def _apply(self, move: ActionKind, amount: int, card: Card | None) -> None:
        seat, round_ = self._waiting[0], self._round
        if move is _FOLD:
            del self._waiting[0]
            self._fold(seat)
        elif move is _POINT:
            assert card is not None
            self.points[seat] = card
            self.events.append(PointSet(seat))
        else:
            if move is _CALL or move is _CHECK:
                added = self._to_call(seat)
                move = _CALL if added else _CHECK
                del self._waiting[0]
            else:
                added = amount - round_.bets[seat]
                move = _RAISE if round_.to_match else _BET
                self._aggressor = seat
                self._waiting = self._live_after(seat)[:-1]
            total = round_.bets[seat] + added
            round_.record(seat, total)
            all_in = self._pay(seat, added) if added else False
            self.events.append(PlayerActed(seat, self.street, move, added, total, all_in))
        self._advance()

    def _fold(self, seat: int) -> None:
        self.live.remove(seat)
        if self.stacks[seat]:
            self._with_chips -= 1
        self.events.append(PlayerActed(seat, self.street, _FOLD, 0, self._round.bets[seat], False))

    # Moving on

    def _live_after(self, seat: int) -> list[int]:
        cut = self.live.index(seat) + 1
        return self.live[cut:] + self.live[:cut]

    def _advance(self) -> None:
        """Run on to the next seat that has a decision, or to the end of the hand."""
        while True:
            waiting = self._waiting
            while waiting and len(self.live) > 1:
                seat = waiting[0]
                bets = self.stacks[seat] and (self._with_chips > 1 or self._owes_an_all_in(seat))
                if not bets and not (self._points_due and seat not in self.points):
                    del waiting[0]
                elif seat in self.absent:
                    self._fold(waiting.pop(0))
                else:
                    self.to_act = seat
                    return
            self._close_round()
            if len(self.live) == 1 or self.street is _RIVER:
                self.to_act = None
                self._settle()
                return
            if self._with_chips < 2 and (self.points or self.rules.game is not _DOUBLE_HOLDEM):
                self._open_all_in_hands()
            self._deal_street()

    def _owes_an_all_in(self, seat: int) -> bool:
        """A player who is alone against all-ins has a turn only if one of them has bet more."""
        bets = self._round.bets
        return any(bets[other] > bets[seat] for other in self.live)

    def _close_round(self) -> None:
        if self.absent:  # those who had no turn, being all-in or alone against all-ins
            for seat in clockwise(self.absent.intersection(self.live), self.positions.big_blind):
                if len(self.live) > 1:
                    self._fold(seat)
        if self._round.to_match or self.street is _PREFLOP:
            for seat, amount in uncalled(self._paid, self.live):
                self._with_chips += not self.stacks[seat] and seat in self.live
                self._paid[seat] -= amount
                self.stacks[seat] += amount
                self.events.append(Returned(seat, amount))
            self.events.append(Collected(self._dead + sum(self._paid.values())))

    def _deal_street(self) -> None:
        self.street = street = _STREETS[self.street + 1]
        cards = self._whole_board[len(self.board) : _BOARD_SIZES[street]]
        self.board += cards
        self.events.append(StreetDealt(street, cards))
        self._points_due = street is _FLOP and self.rules.game is _DOUBLE_HOLDEM
        self._round.restart(self._stake())
        self._aggressor = None
        self._waiting = self.live.copy()

    def _swept_pots(self) -> tuple[Pot, ...]:
        swept = {seat: paid - self._round.bets[seat] for seat, paid in self._paid.items()}
        return tuple(build_pots(swept, self.live, self._dead))

    # The showdown

    def _showing_order(self) -> list[int]:
        if self.street is _RIVER and self._aggressor is not None:
            return clockwise(self.live, self._aggressor - 1)
        return self.live

    def _open_all_in_hands(self) -> None:
        if self.rules.open_all_in and self._with_chips < len(self.live):
            for seat in self._showing_order():
                self._show(seat)

    def _show(self, seat: int) -> None:
        if seat not in self._shown:
            self._shown.add(seat)
            self.events.append(Shown(seat, self.holes[seat], self.points.get(seat)))

    def _value(self, seat: int) -> int:
        return hand_value(self.holes[seat], self.points.get(seat), self.board)

    def _award(self, seat: int, amount: int, pot: int) -> None:
        if amount:
            self.stacks[seat] += amount
            self.events.append(Awarded(seat, amount, pot))

    def _settle(self) -> None:
        if len(self.live) == 1:
            self._award(self.live[0], self._dead + sum(self._paid.values()), 0)
            return
        pots = build_pots(self._paid, self.live, self._dead)
        values = self._showdown(pots)
        for number, (amount, seats) in reversed(list(enumerate(pots))):
            best = max([values[seat] for seat in seats])
            winners = [seat for seat in seats if values[seat] == best]
            shares = split(amount, len(winners), self.rules.smallest_chip)
            for seat, share in zip(winners, shares, strict=True):
                self._award(seat, share, number)

    def _showdown(self, pots: list[Pot]) -> dict[int, int]:
        """Open or muck each live hand in turn, and return their values."""
        self._open_all_in_hands()
        values: dict[int, int] = {}
        for seat in self._showing_order():
            values[seat] = value = self._value(seat)
            better = {rival for rival, shown in values.items() if shown > value}
            if any(seat in pot.seats and better.isdisjoint(pot.seats) for pot in pots):
                self._show(seat)
            elif seat not in self._shown:
                self.events.append(Mucked(seat))
        return values
