"""One player at one table. Each step is in the journal before anything else can know of it."""

import time
from collections import deque
from collections.abc import Callable
from fractions import Fraction

from house.cards import Card
from house.errors import IllegalError, InputError
from house.floor import records
from house.floor.limits import Limits, opening_stake, raises_to_follow, verify_cover
from house.floor.money import format_credits
from house.floor.records import Books, Record
from house.game import Bet, Choice, Game, Round, game_to_dict
from house.game.betting import raised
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
    another. `credits` are what a player starts with: by default the same as last time. Naming a
    new amount starts afresh with it, unless a round is unfinished.
    """

    def __init__(
        self,
        game: Game,
        limits: Limits | None = None,
        *,
        credits: Fraction | None = None,
        journal: Journal | None = None,
        decks: Decks | None = None,
    ) -> None:
        self.game = game
        self.limits = limits or Limits()
        self.history: deque[Record] = deque(maxlen=ROUNDS_RECALLED)
        self.round: Round | None = None  # the one being played, or else the last
        self._journal = journal
        self._decks = decks or shuffled_decks()
        self._books = Books(journal.path if journal else "the table")
        self._entered = 0
        for entry in journal.entries() if journal else ():
            self._enter(entry)
        if self._books.latest:
            self.round = self.replay(self._books.latest)
        usual = self._books.starting_credits or STARTING_CREDITS
        self.starting_credits = usual if credits is None else credits
        if self.starting_credits < (price := self.limits.price_of_a_round(game)):
            raise IllegalError(
                f"a round of {game.name} at the lowest ante needs {format_credits(price)} credits,"
                f" and players start with {format_credits(self.starting_credits)};"
                " give more credits or lower the minimum"
            )
        if self.starting_credits != self._books.starting_credits and not self.in_round:
            self.reset_credits()

    @property
    def in_round(self) -> bool:
        return self._books.unfinished is not None

    @property
    def credits(self) -> Fraction:
        """What the player holds, apart from stakes on the table."""
        if not (self.round and self.in_round):
            return self._books.credits
        seat = self.round.seats[0]
        staked = opening_stake(self.round.game, seat.bet) + seat.bet.ante * raised(seat.moves)
        return self._books.credits - staked

    @property
    def is_broke(self) -> bool:
        return not self.in_round and self.credits < self.limits.price_of_a_round(self.game)

    @property
    def last_bet(self) -> Bet | None:
        """The latest round's bet, as far as this game has spots for it."""
        if not self._books.latest:
            return None
        bet, names = self._books.latest.bet, {side.name for side in self.game.side_bets}
        return Bet(bet.ante, {name: bet.side_bets[name] for name in bet.side_bets if name in names})

    def replay(self, record: Record) -> Round:
        try:
            return record.replay()
        except InputError as error:
            source = self._journal.path if self._journal else "the table"
            raise JournalError(
                f"{source}: round {record.number} cannot be replayed: {error}"
            ) from None

    def reset_credits(self) -> None:
        """Start again with the starting credits, as for a new visitor."""
        self._verify_between_rounds()
        if not self.credits == self.starting_credits == self._books.starting_credits:
            self._record([records.credits_event(self.starting_credits)])

    def deal(self, bet: Bet) -> Round:
        self._verify_between_rounds()
        self.limits.verify(self.game, bet, self.credits)
        deck = self._decks(self._books.latest.number + 1 if self._books.latest else 1)
        dealt = Round(self.game, [bet], deck=deck)
        known = self._books.game and game_to_dict(self._books.game) == game_to_dict(self.game)
        rules = [] if known else [records.game_event(self.game)]
        self._commit(dealt, [*rules, records.deal_event(bet, deck)])
        return dealt

    def verify_choice(self, choice: Choice) -> None:
        """Refuse a bet that the credits cannot cover, with any that must follow it."""
        if self.round and choice.move and choice.move.size:
            seat = self.round.seats[0]
            to_follow = raises_to_follow(self.round.game, (*seat.moves, choice.move))
            verify_cover(choice.move.size * seat.bet.ante, to_follow * seat.bet.ante, self.credits)

    def can_afford(self, choice: Choice) -> bool:
        try:
            self.verify_choice(choice)
        except IllegalError:
            return False
        return True

    def act(self, choice: Choice, *, abandoned: bool = False) -> list[Event]:
        if not self._books.unfinished:
            raise IllegalError("No round is being played.")
        played = self._books.unfinished.replay()  # a copy, in case the journal cannot take it
        events = played.act(choice)
        self.verify_choice(choice)
        self._commit(played, [records.choice_event(choice, abandoned=abandoned)])
        return events

    def abandon(self) -> None:
        """End the round of a player who has walked away, by checking or folding."""
        while self.round and self.in_round:
            self.act(self.round.legal_actions()[-1], abandoned=True)

    def _verify_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalError("Finish this round first.")

    def _commit(self, played: Round, events: list[records.Event]) -> None:
        settled = [records.settled_event(result, self._books.credits) for result in played.results]
        self._record(events + settled)
        self.round = played

    def _record(self, events: list[records.Event]) -> None:
        if self._journal:
            if self._journal.last_number != self._entered:  # a write that "failed" went through
                raise JournalError(f"{self._journal.path}: restart the table to catch up with it")
            self._journal.append(*events)
        for event in events:
            self._enter(Entry(self._entered + 1, time.time(), event))

    def _enter(self, entry: Entry) -> None:
        if settled := self._books.enter(entry):
            self.history.append(settled)
        self._entered = entry.number
