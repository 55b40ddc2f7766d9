"""Play at one table. Each step is in the journal before anything else can know of it."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from datetime import date
from fractions import Fraction

from house.cards import Card
from house.errors import IllegalError, InputError
from house.floor import records
from house.floor.limits import Limits, raises_to_follow, stake_out, verify_cover
from house.floor.money import format_credits, format_meter
from house.floor.records import Books, MeterAmounts, MeterReason, Record, SeatBet
from house.floor.seating import ALONE, Sitters, checked_sitters, people
from house.floor.takings import Takings
from house.game import Bet, Choice, Game, Round, game_to_dict
from house.game.amounts import MAX_MONEY
from house.game.meters import MeterKey, starting_meters
from house.game.round import Event
from house.shuffle import generator, shuffled_deck
from house.storage.journal import Entry, Journal, JournalError

STARTING_CREDITS = Fraction(1000)
ROUNDS_RECALLED = 500

Decks = Callable[[int], tuple[Card, ...]]  # the deck for the round of this number


def shuffled_decks(seed: int | None = None) -> Decks:
    """With a seed, a round's cards depend only on its number, however often the table restarts."""
    return lambda number: shuffled_deck(generator(None if seed is None else seed << 64 | number))


class Session:
    """Carries on from where `journal` ends; with none, nothing is kept.

    A round left unfinished is played out under the rules it was dealt by, even if `game` is now
    another. `credits` are what each person starts with: by default the same as last time. Naming a
    new amount starts afresh with it, unless a round is unfinished. Seats are numbered from 0, and
    where none is named it is the first person's. With no journal, the meters start from `meters`.
    """

    def __init__(
        self,
        game: Game,
        limits: Limits | None = None,
        *,
        credits: Fraction | None = None,
        journal: Journal | None = None,
        decks: Decks | None = None,
        sitters: Sitters = ALONE,
        meters: MeterAmounts | None = None,
    ) -> None:
        self.game, self.limits, self.sitters = game, limits or Limits(), checked_sitters(sitters)
        self.history: deque[Record] = deque(maxlen=ROUNDS_RECALLED)
        self.round: Round | None = None  # the one being played, or else the last
        self._journal = journal
        self._decks = decks or shuffled_decks()
        self._books = Books(journal.path if journal else "the table")
        self._books.meters[game.name] = {} if journal else dict(meters or {})
        self._takings = Takings(date.today())
        self._new_visitor = False
        self._entered = 0
        for entry in journal.entries() if journal else ():
            self._enter(entry)
        if self._books.latest:
            self.round = self.replay(self._books.latest)
        usual = self._books.starting_credits or STARTING_CREDITS
        self.starting_credits = usual if credits is None else credits
        self._verify_affordable(game, self.limits)
        if self.starting_credits != self._books.starting_credits and not self.in_round:
            self.reset_credits()

    @property
    def record(self) -> Record | None:
        """Of `round`."""
        return self._books.latest

    @property
    def in_round(self) -> bool:
        return self._books.unfinished is not None

    @property
    def acting(self) -> SeatBet | None:
        """The seat whose turn it is."""
        turn = self.round.turn if self.round else None
        return self.record.seats[turn] if self.record and turn is not None else None

    @property
    def meters(self) -> MeterAmounts:
        """The game's meters, apart from a round in play."""
        return self._books.meters_of(self.game) | self._books.reseeded(self.game)

    @property
    def today(self) -> Takings:
        if self._takings.day != date.today():
            self._takings = Takings(date.today())
        return self._takings

    @property
    def credits(self) -> Fraction:
        return self.credits_of(1)

    def credits_of(self, person: int) -> Fraction:
        """What a person holds, apart from stakes on the table."""
        held = self._books.purses.get(person, self.starting_credits)
        return held - self.staked_by(person) if self.in_round else held

    def staked_by(self, person: int) -> Fraction:
        """In `round`, so far."""
        if self.record and self.round:
            for one, seat in zip(self.record.seats, self.round.seats, strict=True):
                if one.person == person:
                    return stake_out(self.round.game, seat.bet, seat.moves)
        return Fraction(0)

    def cannot_play(self, person: int) -> bool:
        price = self.limits.price_of_a_round(self.game)
        return not self.in_round and self.credits_of(person) < price

    def last_bet_of(self, person: int) -> Bet | None:
        """Their bet in the latest round, as far as this game has spots for it."""
        stakes = {side.name: side.stake for side in self.game.side_bets}
        for one in self.record.seats if self.record else ():
            if one.person == person:
                made = one.bet.side_bets
                sides = {name: stakes[name] or made[name] for name in made if name in stakes}
                return Bet(one.bet.ante, sides)
        return None

    def replay(self, record: Record) -> Round:
        try:
            return record.replay()
        except InputError as error:
            source = self._journal.path if self._journal else "the table"
            raise JournalError(
                f"{source}: round {record.number} cannot be replayed: {error}"
            ) from None

    def change(
        self,
        game: Game | None = None,
        limits: Limits | None = None,
        sitters: Sitters | None = None,
    ) -> None:
        """Between rounds, lay another game, other limits or other seats. Credits are kept."""
        self.verify_between_rounds()
        game, limits = game or self.game, limits or self.limits
        self._verify_affordable(game, limits)
        self.sitters = self.sitters if sitters is None else checked_sitters(sitters)
        self.game, self.limits = game, limits

    def reset_credits(self, person: int | None = None) -> None:
        """Give one person, or everyone, the starting credits again."""
        self.verify_between_rounds()
        start, purses = self.starting_credits, self._books.purses
        persons = [person] if person else sorted({1, *purses})
        if start == self._books.starting_credits:
            persons = [one for one in persons if purses.get(one) != start]
        self._record([records.credits_event(start, one) for one in persons])

    def set_meter(self, key: MeterKey, amount: Fraction) -> None:
        """Between rounds, put a meter at an amount from its seed up."""
        seed, currency = starting_meters(self.game)[key], self.game.side_bet(key[0]).currency
        if not seed <= amount <= MAX_MONEY:
            least, most = format_meter(seed, currency), format_meter(Fraction(MAX_MONEY), currency)
            raise IllegalError(f"{key[1]} can be set from its seed, {least}, up to {most}.")
        self.verify_between_rounds()
        self._record([records.meter_event(self.game, key, amount, MeterReason.SET)])

    def reset_meter(self, key: MeterKey) -> None:
        """Between rounds, put a meter back to its seed."""
        self.verify_between_rounds()
        seed = starting_meters(self.game)[key]
        self._record([records.meter_event(self.game, key, seed, MeterReason.RESET)])

    def count_visitor(self) -> None:
        """Whoever is dealt in next has just come to the table."""
        self._new_visitor = True

    def deal(self, bets: Bet | Mapping[int, Bet]) -> Round:
        """Take people's bets, by seat. One who has none sits out, and computers bet the least."""
        self.verify_between_rounds()
        persons = people(self.sitters)
        bets = {min(persons): bets} if isinstance(bets, Bet) else bets
        if not bets or bets.keys() - persons:
            raise IllegalError("A round needs a bet from at least one person, at their own seat.")
        for seat, bet in bets.items():
            try:
                self.limits.verify(self.game, bet, self.credits_of(persons[seat]))
            except IllegalError as error:
                whose = f"Player {persons[seat]}: " if len(persons) > 1 else ""
                raise IllegalError(f"{whose}{error}") from None
        newcomers = sorted({persons[seat] for seat in bets} - self._books.purses.keys())
        self._record([records.credits_event(self.starting_credits, one) for one in newcomers])
        self._record(
            [
                records.meter_event(self.game, key, amount, MeterReason.NEW_SEED)
                for key, amount in self._books.reseeded(self.game).items()
            ]
        )

        computers = (seat for seat in range(len(self.sitters)) if seat not in persons)
        bets = {**bets, **dict.fromkeys(computers, self.limits.least_full_bet(self.game))}
        deck = self._decks(self.record.number + 1 if self.record else 1)
        deal = records.deal_event(self.sitters, bets, deck)
        known = self._books.game and game_to_dict(self._books.game) == game_to_dict(self.game)
        events = [] if known else [records.game_event(self.game)]
        if self._new_visitor:
            events.append({"type": "visitor"})
        record = self._books.record_of(deal, self.game, time.time())
        dealt = record.replay()
        self._commit(record, dealt, [*events, deal])
        self._new_visitor = False
        return dealt

    def verify_choice(self, choice: Choice) -> None:
        """Refuse a bet that the credits cannot cover, with any that must follow it."""
        one, move = self.acting, choice.move
        if self.round and one and one.person and move and move.size:
            game, earlier = self.round.game, self.round.seats[self.round.turn or 0].moves
            more = stake_out(game, one.bet, (*earlier, move)) - stake_out(game, one.bet, earlier)
            to_follow = raises_to_follow(game, (*earlier, move)) * one.bet.ante
            verify_cover(more, to_follow, self.credits_of(one.person))

    def can_afford(self, choice: Choice) -> bool:
        try:
            self.verify_choice(choice)
        except IllegalError:
            return False
        return True

    def act(self, choice: Choice, *, abandoned: bool = False) -> list[Event]:
        """Make a choice for the seat whose turn it is."""
        if not self._books.unfinished:
            raise IllegalError("No round is being played.")
        played = self._books.unfinished.replay()  # a copy, in case the journal cannot take it
        events = played.act(choice)
        self.verify_choice(choice)
        self._commit(
            self._books.unfinished, played, [records.choice_event(choice, abandoned=abandoned)]
        )
        return events

    def abandon(self) -> None:
        """End the round of people who have walked away, by declining every bet."""
        while self.round and self.in_round:
            self.act(self.round.legal_actions()[-1], abandoned=True)

    def verify_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalError("Finish this round first.")

    def _verify_affordable(self, game: Game, limits: Limits) -> None:
        if self.starting_credits < (price := limits.price_of_a_round(game)):
            raise IllegalError(
                f"a round of {game.name} at the lowest ante needs {format_credits(price)} credits,"
                f" and players start with {format_credits(self.starting_credits)};"
                " give more credits or lower the minimum"
            )

    def _commit(self, record: Record, played: Round, events: list[records.Event]) -> None:
        if played.is_over:
            events = [*events, records.settled_event(record, played)]
        self._record(events)
        self.round = played

    def _record(self, events: list[records.Event]) -> None:
        if self._journal and events:
            if self._journal.last_number != self._entered:  # a write went through unconfirmed
                raise JournalError(f"{self._journal.path}: restart the table to catch up with it")
            self._journal.append(*events, version=records.VERSION)
        for event in events:
            self._enter(Entry(self._entered + 1, time.time(), event))

    def _enter(self, entry: Entry) -> None:
        if settled := self._books.enter(entry):
            self.history.append(settled)
            if date.fromtimestamp(entry.time) == self.today.day:
                self.today.add(settled)
        elif entry.event["type"] == "visitor":
            self.today.new_visitors()
        self._entered = entry.number
