"""The hand engine, dealt the cards of a history and led through its actions."""

from house.cardroom.actions import Action, Move, Options
from house.cardroom.button import Positions
from house.cardroom.dealing import stacked_deck
from house.cardroom.events import Awarded, Forced
from house.cardroom.hand import Hand
from house.cardroom.phh.notation import MaybeCards, Step, Verb
from house.cardroom.phh.read import History, action_error
from house.cardroom.rules import Betting, Game, Rules, Street
from house.cards import Card
from house.errors import IllegalError, InputError

_FOLD, _CALL = Action.fold(), Action.call()
_UNSEEN = 0  # the value of a hand that the history does not give; a mucked one is lower still


class KnownCards:
    """Every card that a history names, wherever in the hand it first does so."""

    def __init__(self, history: History) -> None:
        self._size = history.game.hole_cards
        self.holes: list[list[Card | None]] = [[] for _ in history.starting_stacks]
        self.board: list[Card | None] = []
        self.mucks: list[int] = []
        self._named: set[Card | None] = set()
        for index, (verb, player, cards, _) in enumerate(history.steps):
            try:
                if player > len(self.holes):
                    raise IllegalError(f"there is no p{player} among {len(self.holes)} players")
                if cards:
                    self._take(verb, player, cards)
                elif verb is Verb.MUCK:
                    self.mucks.append(player)
            except InputError as error:
                raise action_error(error, history.actions, index) from None
        for hole in self.holes:
            hole += [None] * (self._size - len(hole))

    def _take(self, verb: Verb, player: int, cards: MaybeCards) -> None:
        if verb is Verb.DEAL_BOARD:
            self._deal(self.board, cards)
            if len(self.board) > 5:
                raise IllegalError(
                    "the board has more than 5 cards; a second run cannot be replayed"
                )
            return
        hole = self.holes[player - 1]
        if verb is Verb.DEAL_HOLE:
            self._deal(hole, cards)
        if len(hole) > self._size or len(cards) > self._size:
            raise IllegalError(f"a player holds {self._size} cards in this variant")
        if verb is not Verb.DEAL_HOLE:
            self._reveal(player, [card for card in cards if card is not None])

    def _deal(self, pile: list[Card | None], cards: MaybeCards) -> None:
        for card in cards:
            self._name(card)
        pile += cards

    def _reveal(self, player: int, cards: list[Card]) -> None:
        hole = self.holes[player - 1]
        for card in cards:
            if cards.count(card) > 1:
                raise IllegalError(f"{card} appears more than once")
            if card not in hole:
                if None not in hole:
                    raise IllegalError(f"p{player} was not dealt {card}")
                self._name(card)
                hole[hole.index(None)] = card

    def _name(self, card: Card | None) -> None:
        if card in self._named and card is not None:
            raise IllegalError(f"{card} appears more than once")
        self._named.add(card)


class RecordedHand(Hand):
    """Seat N is pN. The history, not the rules, gives the forced bets, the stakes and who mucks."""

    def __init__(self, history: History, raise_cap: int | None = None) -> None:
        self._history, self._known = history, KnownCards(history)
        self._unseen = {seat for seat, hole in enumerate(self._known.holes, 1) if None in hole}
        self._values: dict[int, int] = {}
        self._hole_cards_due = len(history.starting_stacks) * history.game.hole_cards
        self._board_cards_read = 0
        self._spare_check_read = False
        fixed = history.betting is Betting.FIXED_LIMIT
        rules = Rules(
            big_blind=history.low_stake,
            game=history.game,
            betting=history.betting,
            raise_cap=raise_cap if history.raise_cap is None and fixed else history.raise_cap,
            smallest_chip=history.smallest_chip,
        )
        last = len(history.starting_stacks)
        super().__init__(
            rules,
            dict(enumerate(history.starting_stacks, 1)),
            Positions(button=last, small_blind=0, big_blind=last),
            stacked_deck(self._known.holes, self._known.board),
            absent=history.absent,
        )
        for index, step in enumerate(history.steps):
            try:
                self._follow(step)
            except InputError as error:
                raise action_error(error, history.actions, index) from None

    @property
    def complete(self) -> bool:
        """Whether the history goes on to the end of the hand."""
        return self.finished and self._board_cards_read == len(self.board)

    @property
    def decided(self) -> bool:
        """False if a pot turns on cards that the history does not give."""
        if not self._values or not self.complete:
            return True
        for pot in self._pots:
            held = [self._values[seat] for seat in pot.seats if self._values[seat] >= _UNSEEN]
            if len(held) > 1 and (max(held) == _UNSEEN or None in self._known.board):
                return False
        return True

    def stacks_at_end(self) -> list[int]:
        """As the last recorded action leaves them, though the engine may have run on."""
        stacks = self.stacks.copy()
        if not self.complete:
            for event in self.events:
                if isinstance(event, Awarded):
                    stacks[event.seat] -= event.amount
        return list(stacks.values())

    # Where the history stands in for the rules

    def _stake(self) -> int:
        return self._history.high_stake if self.street >= Street.TURN else self._history.low_stake

    def _post_forced_bets(self) -> int:
        history = self._history
        if any(history.antes):
            self._post_antes()
        largest, last_to_post = 0, len(self.seats)
        for seat, blind in enumerate(history.blinds, 1):
            if blind:
                self._post(seat, Forced.BIG_BLIND, abs(blind))
                if blind >= largest:
                    largest, last_to_post = blind, seat
        if to_match := max(largest, *self._round.bets.values()):
            self._round.open_with_blind(to_match)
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
        mucks = self._known.mucks
        if seat in mucks:  # if all of a pot's players muck, the last to do so keeps it
            self._values[seat] = mucks.index(seat) - len(mucks)
        else:
            self._values[seat] = _UNSEEN if seat in self._unseen else super()._value(seat)
        return self._values[seat]

    # Following the actions

    def _follow(self, step: Step) -> None:
        verb = step.verb
        if verb is Verb.DEAL_HOLE:
            self._hole_cards_due -= len(step.cards)
        elif verb is Verb.NOTHING:
            pass
        elif self._hole_cards_due:
            raise IllegalError(
                f"each player must first be dealt {self.rules.game.hole_cards} cards"
            )
        elif verb is Verb.DEAL_BOARD:
            self._board_cards_read += len(step.cards)
            if self._board_cards_read > len(self.board):
                raise IllegalError(f"too many board cards: {self._state()}")
        elif step.player in self.absent and verb in (Verb.FOLD, Verb.MUCK):
            pass  # the engine has folded them
        elif verb is Verb.SHOW or verb is Verb.MUCK:
            if self.options is not None and not (self.options.points and self._with_chips < 2):
                raise IllegalError(f"it is too early to show or muck: {self._state()}")
        elif step.player == self.to_act and self._board_cards_read == len(self.board):
            self._take_turn(step)
        elif not self._is_spare_check(step):
            raise IllegalError(f"p{step.player} acts out of turn: {self._state()}")

    def _take_turn(self, step: Step) -> None:
        verb, seat = step.verb, step.player
        if verb is Verb.FOLD:
            action = _FOLD
        elif verb is Verb.CHECK_OR_CALL:
            action = _CALL
        elif verb is Verb.BET_OR_RAISE:
            action = Action(Move.RAISE, self._history.units(step.amount))
        elif self.rules.game is Game.TEXAS_HOLDEM:
            raise IllegalError(
                "Texas Hold'em has no point; the Double Hold'em variants are FDH and NDH"
            )
        elif step.cards[0] is None:
            self._unseen.add(seat)
            action = Action.point(self.holes[seat][0])
        else:
            action = Action.point(step.cards[0])
        try:
            self.act(action)
        except IllegalError:
            raise IllegalError(f"this is not legal: {self._state()}{self._hint(action)}") from None

    def _is_spare_check(self, step: Step) -> bool:
        """Some writers give a turn to a player who is alone against all-ins and owes nothing."""
        spare = (
            step.verb is Verb.CHECK_OR_CALL
            and not self._spare_check_read
            and not self._board_cards_read
            and self.street is not Street.PREFLOP
            and self._with_chips == 1
            and step.player in self.live
            and self._paid[step.player] < self.starting_stacks[step.player]
        )
        self._spare_check_read = True
        return spare

    def _state(self) -> str:
        if self._board_cards_read < len(self.board):
            return f"the {Street(max(1, self._board_cards_read - 1))} is to be dealt"
        if self.options is None:
            return "the betting is over"
        return f"p{self.to_act} is to act, and may {self._offers(self.options)}"

    def _offers(self, options: Options) -> str:
        return "set the point" if options.points else options.describe(self._history.written)

    def _hint(self, action: Action) -> str:
        if action.move is not Move.RAISE or not self._round.capped:
            return ""
        hint = f" (the cap is one bet and {self.rules.raise_cap} raises a round"
        return hint + ("; --raise-cap sets another)" if self._history.raise_cap is None else ")")
