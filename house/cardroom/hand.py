"""One hand of Double or Texas Hold'em, as a state machine with no I/O and no randomness."""

from collections.abc import Collection, Mapping, Sequence

from house.cardroom.actions import Action, Move, Options
from house.cardroom.betting import BettingRound
from house.cardroom.button import Positions, clockwise
from house.cardroom.dealing import Cards, deal, hand_value
from house.cardroom.events import (
    Acted,
    Awarded,
    BoardDealt,
    Collected,
    Event,
    Forced,
    HoleDealt,
    Mucked,
    PointSet,
    Posted,
    Returned,
    Shown,
)
from house.cardroom.pots import Pot, build_pots, split, uncalled
from house.cardroom.rules import Game, Rules, Street, require_seats, require_whole
from house.cardroom.view import SeatState, SeatView
from house.cards import Card
from house.errors import IllegalError

_STREETS = tuple(Street)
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
        for seat, stack in stacks.items():
            if type(stack) is not int or stack < 1:
                require_whole(stack, f"the stack of seat {seat}", least=1)
        if positions.big_blind not in stacks or positions.big_blind == positions.small_blind:
            raise IllegalError(f"seat {positions.big_blind} cannot take the big blind")
        self.rules, self.positions, self.absent = rules, positions, frozenset(absent)
        self.seats = tuple(clockwise(stacks, positions.button))
        self.starting_stacks = {seat: stacks[seat] for seat in self.seats}
        self.stacks = self.starting_stacks.copy()
        holes, self._whole_board = deal(deck, len(stacks), rules.game.hole_cards)
        self.holes = dict(zip(self.seats, holes, strict=True))
        self.points: dict[int, Card] = {}
        self.live = list(self.seats)
        self.street = Street.PREFLOP
        self.events: list[Event] = []
        self.to_act: int | None = None
        self.options: Options | None = None

        self._paid = dict.fromkeys(self.seats, 0)
        self._dead = 0
        self._pots: list[Pot] = []
        self._shown: set[int] = set()
        self._points_due = False
        self._aggressor: int | None = None
        self._round = self._new_round()
        last_to_post = self._post_forced_bets()
        self._with_chips = len([stack for stack in self.stacks.values() if stack])  # and live
        self._waiting = clockwise(self.seats, last_to_post)
        self.events.append(HoleDealt(self.seats))
        self._advance()

    @property
    def finished(self) -> bool:
        return self.to_act is None

    @property
    def board(self) -> Cards:
        return self._whole_board[: _BOARD_SIZES[self.street]]

    @property
    def pot(self) -> int:
        """Every chip at stake, this round's bets included; 0 once the pots are awarded."""
        return 0 if self.finished else self._dead + sum(self._paid.values())

    def act(self, action: Action) -> list[Event]:
        """Take the turn of `to_act`, and return all that happens up to the next decision."""
        self.verify(action)
        seat, options = self.to_act, self.options
        assert seat is not None and options is not None
        before = len(self.events)
        if options.points:
            assert action.card is not None
            self._set_point(seat, action.card)
        elif action.move is Move.FOLD:
            self._fold(self._waiting.pop(0))
        elif action.move is Move.CALL or action.move is Move.CHECK:
            self._waiting.pop(0)
            self._wager(seat, Move.CALL if options.to_call else Move.CHECK, options.to_call)
        else:
            move = Move.BET if options.opens else Move.RAISE
            self._wager(seat, move, action.amount - self._round.bets[seat])
            self._aggressor = seat
            self._waiting = clockwise(self.live, seat)[:-1]
        self._advance()
        return self.events[before:]

    def verify(self, action: Action) -> None:
        """Raise IllegalError, naming the legal actions, unless `action` may be taken now."""
        options = self.options
        if options is None:
            raise IllegalError(f"cannot {action}: the hand is over")
        if not isinstance(action, Action) or not _allows(options, action):
            wanted = action if isinstance(action, Action) else f"play {action!r} (not an Action)"
            raise IllegalError(f"seat {self.to_act} cannot {wanted}; it may {options}")

    def view(self, seat: int | None = None) -> SeatView:
        """What `seat` may know. With no seat, or one not dealt in, what an onlooker may."""
        states, bets = {}, self._round.bets
        for other, stack in self.stacks.items():
            seen = other == seat or other in self._shown
            folded = other not in self.live
            states[other] = SeatState(
                stack=stack,
                bet=bets[other],
                folded=folded,
                all_in=not stack and not folded and not self.finished,
                point_set=other in self.points,
                cards=self.holes[other] if seen else (),
                point=self.points.get(other) if seen else None,
            )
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
            pots=() if self.finished else tuple(self._pots),
            to_act=self.to_act,
            options=self.options if seat == self.to_act else None,
            events=tuple(self.events),
        )

    # Putting chips in

    def _new_round(self) -> BettingRound:
        rules = self.rules
        return BettingRound(
            self.seats,
            rules.betting,
            stake=self._stake(),
            cap=rules.raise_cap,
            chip=rules.smallest_chip,
        )

    def _stake(self) -> int:
        return self.rules.stake(self.street)

    def _post_forced_bets(self) -> int:
        """Post the antes and blinds, and return the seat after which the action opens."""
        rules, positions = self.rules, self.positions
        if rules.ante:
            for seat in self.seats:
                self._post(seat, Forced.ANTE, rules.ante)
        if positions.small_blind in self.stacks:
            self._post(positions.small_blind, Forced.SMALL_BLIND, rules.small_blind)
        self._post(positions.big_blind, Forced.BIG_BLIND, rules.big_blind)
        self._round.open_with_blind(rules.big_blind)
        return positions.big_blind

    def _post(self, seat: int, forced: Forced, due: int) -> None:
        if amount := min(due, self.stacks[seat]):
            self.stacks[seat] -= amount
            self._paid[seat] += amount
            if forced is not Forced.ANTE:
                self._round.bets[seat] += amount
            self.events.append(Posted(seat, forced, amount, not self.stacks[seat]))

    def _wager(self, seat: int, move: Move, amount: int) -> None:
        total = self._round.bets[seat] + amount
        self._round.record(seat, total)
        self._paid[seat] += amount
        self.stacks[seat] -= amount
        all_in = not self.stacks[seat]
        self._with_chips -= all_in
        self.events.append(Acted(seat, self.street, move, amount, total, all_in))

    def _fold(self, seat: int) -> None:
        self.live.remove(seat)
        self._with_chips -= self.stacks[seat] > 0
        self.events.append(Acted(seat, self.street, Move.FOLD, 0, self._round.bets[seat], False))

    def _set_point(self, seat: int, card: Card) -> None:
        self.points[seat] = card
        self.events.append(PointSet(seat))

    # Moving on

    def _advance(self) -> None:
        while not self._find_turn():
            self._close_round()
            if len(self.live) == 1 or self.street is Street.RIVER:
                self.to_act = self.options = None
                self._settle()
                return
            points_set = self.rules.game is Game.TEXAS_HOLDEM or self.street >= Street.FLOP
            if self._with_chips < 2 and points_set:
                self._open_all_in_hands()
            self._deal_street()

    def _find_turn(self) -> bool:
        """Stop at the next seat that has a decision in this round, if there is one."""
        waiting = self._waiting
        while waiting and len(self.live) > 1:
            seat = waiting[0]
            options = self._options_of(seat)
            if options is None:
                waiting.pop(0)
            elif seat in self.absent:
                self._fold(waiting.pop(0))
            else:
                self.to_act, self.options = seat, options
                return True
        return False

    def _options_of(self, seat: int) -> Options | None:
        if self._points_due and seat not in self.points:
            return Options(points=self.holes[seat])
        stacks, round_ = self.stacks, self._round
        stack, bets, to_match = stacks[seat], round_.bets, round_.to_match
        if not stack:
            return None
        if self._with_chips == 1 and all(bets[other] <= bets[seat] for other in self.live):
            return None  # alone against all-ins, and covers them
        to_call = min(to_match - bets[seat], stack)
        for other in self.live:
            if other != seat and stacks[other] + bets[other] > to_match:  # could answer a raise
                least, most = round_.raise_range(seat, stack)
                return Options(to_call, least, most, not to_match, self.rules.smallest_chip)
        return Options(to_call)

    def _close_round(self) -> None:
        if self.absent:  # those who had no turn, being all-in or alone against all-ins
            for seat in clockwise(self.absent.intersection(self.live), self.positions.big_blind):
                if len(self.live) > 1:
                    self._fold(seat)
        if self._round.to_match or self.street is Street.PREFLOP:
            for seat, amount in uncalled(self._paid, self.live).items():
                self._with_chips += not self.stacks[seat] and seat in self.live
                self._paid[seat] -= amount
                self.stacks[seat] += amount
                self.events.append(Returned(seat, amount))
            self._round.bets = dict.fromkeys(self.seats, 0)
            self._pots = build_pots(self._paid, self.live, self._dead)
            self.events.append(Collected(self._dead + sum(self._paid.values())))
        elif self._pots and len(self._pots[0].seats) > len(self.live):  # a free fold
            self._pots = build_pots(self._paid, self.live, self._dead)

    def _deal_street(self) -> None:
        dealt = _BOARD_SIZES[self.street]
        self.street = _STREETS[self.street + 1]
        self.events.append(BoardDealt(self.street, self.board[dealt:]))
        self._points_due = self.street is Street.FLOP and self.rules.game is Game.DOUBLE_HOLDEM
        self._round = self._new_round()
        self._aggressor = None
        self._waiting = self.live.copy()

    # The showdown

    def _showing_order(self) -> list[int]:
        if self.street is Street.RIVER and self._aggressor is not None:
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
        return hand_value(self.holes[seat], self.points.get(seat), self._whole_board)

    def _settle(self) -> None:
        values = dict.fromkeys(self.live, 0) if len(self.live) == 1 else self._showdown()
        for number in reversed(range(len(self._pots))):
            amount, seats = self._pots[number]
            best = max([values[seat] for seat in seats])
            winners = [seat for seat in seats if values[seat] == best]
            shares = split(amount, len(winners), self.rules.smallest_chip)
            for seat, share in zip(winners, shares, strict=True):
                if share:
                    self.stacks[seat] += share
                    self.events.append(Awarded(seat, share, number))

    def _showdown(self) -> dict[int, int]:
        """Open or muck each live hand in turn, and return their values."""
        self._open_all_in_hands()
        values: dict[int, int] = {}
        for seat in self._showing_order():
            values[seat] = value = self._value(seat)
            if any(
                seat in pot.seats and all(values.get(rival, 0) <= value for rival in pot.seats)
                for pot in self._pots
            ):
                self._show(seat)
            elif seat not in self._shown:
                self.events.append(Mucked(seat))
        return values


def _allows(options: Options, action: Action) -> bool:
    move, amount, card = action
    if options.points:
        return move is Move.POINT and card in options.points
    if move is Move.FOLD or move is Move.CALL:
        return True
    if move is Move.CHECK:
        return not options.to_call
    return (
        (move is Move.RAISE or move is Move.BET)
        and type(amount) is int
        and 0 < options.min_raise <= amount <= options.max_raise
        and (amount == options.max_raise or amount % options.chip == 0)
    )
