"""The hand engine, dealt the cards of a history and led through its actions."""

from functools import lru_cache

from house.cardroom.actions import ActionKind
from house.cardroom.button import Positions
from house.cardroom.events import Awarded, Forced
from house.cardroom.hand import Hand
from house.cardroom.phh.known import KnownCards
from house.cardroom.phh.notation import (
    BET_OR_RAISE,
    CHECK_OR_CALL,
    DEAL_BOARD,
    DEAL_HOLE,
    FOLD,
    MUCK,
    NOTHING,
    SET_POINT,
    SHOW,
    Verb,
)
from house.cardroom.phh.read import History, action_error
from house.cardroom.pots import build_pots
from house.cardroom.rules import Betting, RoomStreet, Rules, Variant
from house.cards import Card
from house.errors import IllegalError, InputError

_MOVES = {
    FOLD: ActionKind.FOLD,
    CHECK_OR_CALL: ActionKind.CALL,
    BET_OR_RAISE: ActionKind.RAISE,
    SET_POINT: ActionKind.POINT,
}
_BLIND = Forced.BIG_BLIND
_NO_CAP = 10**9  # PHH does not record a room's cap
_UNSEEN = 0  # the value of a hand that the history does not give; a mucked one is lower still


@lru_cache(maxsize=256)
def _setting(
    game: Variant, betting: Betting, stake: int, raise_cap: int | None, chip: int, players: int
) -> tuple[Rules, Positions]:
    rules = Rules(
        big_blind=stake, game=game, betting=betting, raise_cap=raise_cap, smallest_chip=chip
    )
    if players == 2:
        return rules, Positions(button=2, small_blind=2, big_blind=1)
    return rules, Positions(button=players, small_blind=1, big_blind=2)


class RecordedHand(Hand):
    """Seat N is pN. The history, not the rules, gives the forced bets, the stakes and who mucks."""

    def __init__(self, history: History, raise_cap: int | None = None) -> None:
        self._history, self._known = history, KnownCards(history)
        self._values: dict[int, int] = {}
        self._board_cards_read = 0
        self._spare_check_read = False
        if raise_cap is None or history.raise_cap is not None or history.betting == "no-limit":
            raise_cap = history.raise_cap
        if raise_cap is None:
            raise_cap = _NO_CAP
        stacks = history.starting_stacks
        self.rules, self.positions = _setting(
            history.game,
            history.betting,
            history.low_stake,
            raise_cap,
            history.smallest_chip,
            len(stacks),
        )
        self.absent = frozenset(history.absent)
        self._start(dict(enumerate(stacks, 1)), self._known.holes, self._known.board)
        self._follow()

    @property
    def complete(self) -> bool:
        """Whether the history goes on to the end of the hand."""
        if self.to_act is None and self._board_cards_read < len(self.board):
            return len(set(self.live).difference(self._known.mucks)) < 2
        return self.to_act is None

    @property
    def decided(self) -> bool:
        """False if a pot turns on cards that the history does not give."""
        if _UNSEEN not in self._values.values() or not self.complete:
            return True
        for pot in build_pots(self._paid, self.live, self._dead):
            held = [self._values[seat] for seat in pot.seats if self._values[seat] >= _UNSEEN]
            if len(held) > 1 and max(held) == _UNSEEN:
                return False
        return True

    def stacks_at_end(self) -> list[int]:
        """As the last recorded action leaves them, though the engine may have run on."""
        stacks = list(self.stacks.values())
        if not self.complete:
            for event in self.events:
                if isinstance(event, Awarded):
                    stacks[event.seat - 1] -= event.amount
        return stacks

    # Where the history stands in for the rules

    def _stake(self) -> int:
        return self._history.high_stake if len(self.board) > 3 else self._history.low_stake

    def _post_forced_bets(self) -> int:
        history = self._history
        self._round.short_raises_count = history.short_raises_count
        if any(history.antes):
            self._post_antes()
        largest, to_match, last_to_post = 0, 0, len(self.seats)
        for seat, blind in enumerate(history.blinds, 1):
            if blind:
                self._post(seat, _BLIND, abs(blind))
                if abs(blind) > to_match:
                    to_match = abs(blind)
                if blind >= largest:
                    largest, last_to_post = blind, seat
        if to_match:
            self._round.open_with_blind(to_match)
        if self.absent:  # they are folded in turn from there
            self.positions = self.positions._replace(big_blind=last_to_post)
        return last_to_post

    def _post_antes(self) -> None:
        """Equal antes that are trimmed count towards all-in levels. Any others are dead chips."""
        antes = self._history.antes
        for seat, ante in enumerate(antes, 1):
            self._post(seat, Forced.ANTE, ante)
        if not self._history.trim_antes or len(set(antes)) > 1:
            self._dead = sum(self._paid.values())
            self._paid = dict.fromkeys(self.seats, 0)

    def _value(self, seat: int) -> int:
        known = self._known
        if seat in known.mucks:  # if all of a pot's players muck, the last to do so keeps it
            value = known.mucks.index(seat) - len(known.mucks)
        else:
            value = _UNSEEN if seat in known.unseen or known.board_unseen else super()._value(seat)
        self._values[seat] = value
        return value

    # Following the actions

    def _follow(self) -> None:
        history = self._history
        index = self._hole_dealing_steps()
        try:
            for verb, player, cards, written in history.steps[index:]:
                if (
                    player == self.to_act
                    and self._board_cards_read == len(self.board)
                    and verb in _MOVES
                ):
                    move = _MOVES[verb]
                    amount = history.units(written) if written else 0
                    if history.slack and verb is BET_OR_RAISE:
                        move, amount = self._meant(player, amount)
                    card = self._point(player, cards[0]) if cards else None
                    if not self._allows(move, amount, card):
                        raise IllegalError(f"this is not legal: {self._state()}{self._hint(verb)}")
                    self._apply(move, amount, card)
                elif verb is DEAL_BOARD:
                    # A board may be run out for no other reason than that absent players muck.
                    if not (
                        self.absent and self.finished and self._board_cards_read == len(self.board)
                    ):
                        self._board_cards_read += len(cards)
                    if self._board_cards_read > len(self.board):
                        raise IllegalError(f"too many board cards: {self._state()}")
                elif verb is not NOTHING:
                    self._check_aside(verb, player)
                index += 1
        except InputError as error:
            raise action_error(error, history.actions, index) from None

    def _meant(self, seat: int, amount: int) -> tuple[ActionKind, int]:
        """A raise as it would have been without rounding, which may be no raise at all."""
        (least, most), slack = self._raise_range(seat), self._history.slack
        bets = self._round.bets
        deepest = max(self.stacks[other] + bets[other] for other in self.live if other != seat)
        if abs(min(amount, deepest) - self._round.to_match) <= slack:
            return ActionKind.CALL, 0
        near = (end for end in (most, least) if abs(end - amount) <= slack)
        return ActionKind.RAISE, next(near, amount)

    def _hole_dealing_steps(self) -> int:
        """How many steps come before the play. By then every player must have been dealt in."""
        steps, count = self._history.steps, self._known.dealing
        while count < len(steps) and steps[count][0] in (DEAL_HOLE, NOTHING):
            count += 1
        size = len(self.holes[1])
        if count < len(steps) and self._known.hole_cards_dealt < size * len(self.seats):
            early = IllegalError(f"each player must first be dealt {size} cards")
            raise action_error(early, self._history.actions, count)
        return count

    def _point(self, seat: int, card: Card | None) -> Card:
        if self.rules.game is Variant.TEXAS_HOLDEM:
            raise IllegalError("Texas Hold'em has no point; Double Hold'em is FDH or NDH")
        if card is None:
            self._known.unseen.add(seat)
            return self.holes[seat][0]
        return card

    def _check_aside(self, verb: Verb, player: int) -> None:
        """A step that is nobody's turn. It changes nothing, but may be out of place."""
        if player not in self.stacks:
            raise IllegalError(f"there are only {len(self.seats)} players")
        if verb is DEAL_HOLE:
            raise IllegalError("hole cards are dealt before the play")
        if player in self.absent and (verb is FOLD or verb is MUCK):
            return  # the engine has folded them
        if verb is SHOW or verb is MUCK:
            options = self.options
            if options is not None and not (options.points and self._with_chips < 2):
                raise IllegalError(f"it is too early to show or muck: {self._state()}")
        elif verb is CHECK_OR_CALL and self._has_spare_check(player):
            self._spare_check_read = True
        elif not self._acts_on_rounding_error(player):
            raise IllegalError(f"p{player} acts out of turn: {self._state()}")

    def _acts_on_rounding_error(self, seat: int) -> bool:
        """Whether this turn exists only as rounding left an all-in player a fraction of a chip."""
        if not self._history.slack or seat not in self.live:
            return False
        round_over = self.finished or self._board_cards_read < len(self.board)
        return not self.stacks[seat] or (round_over and self._with_chips < len(self.live))

    def _has_spare_check(self, seat: int) -> bool:
        """Some writers give a turn to a player who is alone against all-ins and owes nothing."""
        return (
            not self._spare_check_read
            and self._board_cards_read < len(self.board)
            and self._with_chips == 1
            and seat in self.live
            and self._paid[seat] < self.starting_stacks[seat]
        )

    def _state(self) -> str:
        if self._board_cards_read < len(self.board):
            return f"the {RoomStreet(max(1, self._board_cards_read - 1))} is to be dealt"
        options = self.options
        if options is None:
            return "the betting is over"
        offers = "set the point" if options.points else options.describe(self._history.written)
        return f"p{self.to_act} is to act, and may {offers}"

    def _hint(self, verb: Verb) -> str:
        if verb is not BET_OR_RAISE or not self._round.capped:
            return ""
        return f" (the cap is one bet and {self.rules.raise_cap} raises a round)"
