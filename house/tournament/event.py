"""A whole event dealt by software on a simulated clock, under the same director as a live one.

Each table's hand is played out when it is dealt, and counts when its time is up. A player who is
moved meanwhile finishes that hand, and the new table waits, so that nobody misses one.
"""

import heapq
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import house.cardroom as cardroom
from house.cardroom import Action, Betting, Hand, Positions
from house.cardroom.button import passes
from house.errors import IllegalError
from house.tournament.crowd import Guest, invite, thinking_time
from house.tournament.director import Director, Phase
from house.tournament.draws import Draws, SeedDraws
from house.tournament.rules import Declare, TournamentRules
from house.tournament.seating import Table


@dataclass(eq=False)
class DealtHand:
    table: int
    hand: Hand
    players: dict[int, int]  # by seat, as they sat when it was dealt

    def outcome(self) -> "HandOutcome":
        def by_player(stacks: dict[int, int]) -> dict[int, int]:
            return {player: stacks[seat] for seat, player in self.players.items()}

        return HandOutcome(
            self.table, by_player(self.hand.starting_stacks), by_player(self.hand.stacks)
        )


class HandOutcome(NamedTuple):
    """All that is kept of a hand until its time is up. Stacks are by player."""

    table: int
    before: dict[int, int]
    after: dict[int, int]


class Event:
    """`Event(rules, players=100, seed=1).play()`; the results are then in `director`."""

    def __init__(
        self, rules: TournamentRules, *, players: int, seed: int, draws: SeedDraws | None = None
    ) -> None:
        require_field(rules, players)
        self.rules = rules
        """The rules of the event."""
        self.seed = seed
        """The seed of its draws and its computer players."""
        self._play = random.Random(f"play {seed}")  # for the computer players' choices, not draws
        self._draws = draws or Draws.seeded(seed)
        self.director = Director(rules, self._draws)
        """The state of the event, with its standings and ledger."""
        self.stacks: dict[int, int] = {}
        """Each player's chips, by number. A hand in play has not changed them yet."""
        self.hands = 0
        """How many hands have been played, at all tables."""
        self.warnings = 0
        """How many times a player was warned to act."""
        self.time_outs = 0
        """How many times a player ran out of time."""
        self.guests: dict[int, Guest] = {}
        """The habits of each computer player, by number."""
        self._tables_in_hand: set[int] = set()
        self._in_hand: set[int] = set()
        self._planned: list[tuple[int, int, Callable[[], None]]] = []
        self._order = count()
        self._register(players)
        self.director.start()

    @property
    def finished(self) -> bool:
        """Whether one player has won."""
        return self.director.phase is Phase.FINISHED

    def play(self) -> "Event":
        """Play on to the end, and return the event."""
        while not self.finished:
            self.tick()
        return self

    def tick(self, until: int | None = None) -> None:
        """Deal wherever a table is ready, then run to the next happening, but not past `until`."""
        director = self.director
        self._deal_where_ready()
        if self.finished:
            return
        due = director.now + director.seconds_to_change
        if self._planned:
            due = min(due, self._planned[0][0])
        if until is not None:
            due = min(due, until)
        director.advance(due - director.now)
        if self._planned and self._planned[0][0] == due and not self.finished:
            heapq.heappop(self._planned)[2]()
        self._make_moves()

    # The crowd

    def _register(self, players: int) -> None:
        while (number := len(self.stacks) + 1) <= players:
            guest = invite(self.rules.rehearsal, self._draws, play=self._play)
            name = f"Player {number}"
            if self.director.desk.named(name):
                name += " (computer)"
            entrant = self.director.register(name, prepaid=guest.prepaid, present=False)
            self.guests[entrant.id], self.stacks[entrant.id] = guest, entrant.chips_bought
            if guest.arrives == 0:
                self._arrive(entrant.id)
            elif guest.arrives:
                self._plan(guest.arrives, partial(self._arrive, entrant.id))
            if guest.quits:
                self._plan(guest.quits, partial(self._quit, entrant.id))

    def _plan(self, at: int, happening: Callable[[], None]) -> None:
        heapq.heappush(self._planned, (at, next(self._order), happening))

    def _arrive(self, player: int) -> None:
        director, offer = self.director, self.rules.sign_in
        if not self.stacks[player]:  # blinded away
            return
        if offer and self.guests[player].buys_at_sign_in and not offer.chips % director.clock.chip:
            director.buy_at_sign_in(player)
            self.stacks[player] += offer.chips
        director.set_absent(player, False)

    def _quit(self, player: int) -> None:
        if self.stacks[player]:
            self.director.set_absent(player, True)

    def _consider_rebuy(self, player: int) -> None:
        guest, rule, stack = self.guests.get(player), self.rules.rebuy, self.stacks[player]
        if (
            guest
            and rule
            and guest.rebuys_left
            and stack < guest.tops_up_under * rule.under_chips
            and not self.director.desk.players[player].absent
            and not self.director.rebuy_objection(player, stack)
        ):
            guest.rebuys_left -= 1
            self.stacks[player] += self.director.rebuy(player, stack)

    def _decide(self, deal: DealtHand) -> tuple[Action, int]:
        """The action of the computer player whose turn it is, and the seconds that it takes."""
        action, seconds = self._choose(deal)
        play = self.rules.play
        if play.warning_seconds and seconds >= play.warning_seconds:
            self.warnings += 1
        if play.limit_seconds and seconds >= play.limit_seconds:
            self.time_outs += 1
        return action, seconds

    def _choose(self, deal: DealtHand) -> tuple[Action, int]:
        hand, limit = deal.hand, self.rules.play.limit_seconds
        assert hand.to_act is not None and hand.options is not None
        seconds = thinking_time(self.rules.rehearsal, self._play)
        if limit and seconds >= limit:
            return hand.options.on_time_out(), limit
        return self.guests[deal.players[hand.to_act]].player.act(hand.view(hand.to_act)), seconds

    # Dealing

    def _deal_where_ready(self) -> None:
        director = self.director
        if director.colour_up_due and not self._tables_in_hand:
            self._colour_up()
        if director.clock.on_break:
            return
        tables = director.seating.tables
        for number in sorted(tables.keys() - self._tables_in_hand):
            if number in tables and not self._is_held(tables[number]):
                deal = self._deal(tables[number])
                if deal:
                    self._play_out(deal)

    def _is_held(self, table: Table) -> bool:
        return False

    def _deal(self, table: Table) -> DealtHand | None:
        director = self.director
        if self.finished or director.clock.on_break or director.colour_up_due:
            return None
        if not self._in_hand.isdisjoint(table.players.values()):
            return None
        players = {seat: who for seat, who in table.players.items() if self.stacks[who]}
        positions = None
        if len(players) > 1:
            last = table.positions
            positions = last.next(players) if last else Positions.first(players, table.button)
        if too_late := self._undeclared(table, positions):
            director.eliminate(too_late)
            self._make_moves()
            self._plan(director.now, lambda: None)  # look at the changed tables again at once
            return None
        if positions is None:
            return None
        table.positions, table.button = positions, positions.button
        hand = Hand(
            self._hand_rules(),
            {seat: self.stacks[who] for seat, who in players.items()},
            positions,
            self._draws.deck(),
            absent=[seat for seat, who in players.items() if director.desk.players[who].absent],
        )
        self._tables_in_hand.add(table.number)
        self._in_hand.update(players.values())
        return DealtHand(table.number, hand, players)

    def _undeclared(self, table: Table, positions: Positions | None) -> int | None:
        """A broke player whom the big blind would reach in this deal."""
        for seat, player in table.players.items():
            if player in self.director.broke:
                if positions is None:
                    return player
                last = table.positions.big_blind if table.positions else positions.small_blind
                if passes(last, positions.big_blind, seat):
                    return player
        return None

    def _hand_rules(self) -> cardroom.Rules:
        level = self.director.clock.level
        return cardroom.Rules(
            game=self.rules.game,
            betting=Betting.NO_LIMIT,
            big_blind=level.big_blind,
            ante=level.ante,
            raise_cap=self.rules.play.max_raises,
            smallest_chip=self.director.chip,
            open_all_in=True,
        )

    def _play_out(self, deal: DealtHand) -> None:
        seconds = self.rules.rehearsal.deal_seconds
        while not deal.hand.finished:
            action, thought = self._decide(deal)
            deal.hand.act(action)
            seconds += thought
        self._plan(self.director.now + seconds, partial(self._finish, deal.outcome()))

    def _finish(self, outcome: HandOutcome) -> None:
        director, rule = self.director, self.rules.rebuy
        self._tables_in_hand.remove(outcome.table)
        self._in_hand.difference_update(outcome.before)
        self.hands += 1
        lost = {}
        for player, before in outcome.before.items():
            self.stacks[player] += outcome.after[player] - before
            if not self.stacks[player]:
                lost[player] = before
        if lost:
            director.bust(lost)
        for player in outcome.before:
            self._consider_rebuy(player)
        for player in lost:
            if rule and player in director.broke and player in self.guests:
                may_yet_come = rule.declare is Declare.BEFORE_BIG_BLIND
                if not (may_yet_come and director.desk.players[player].absent):
                    director.eliminate(player)

    def _make_moves(self) -> None:
        while self.director.move_due:
            self.director.make_move()

    def _colour_up(self) -> None:
        director, added = self.director, 0
        for table in director.seating.tables.values():
            before = {player: self.stacks[player] for player in table.players.values()}
            raced = self._draws.race(before, director.chip, director.clock.chip)
            after = {pair[0]: pair[1] for pair in raced}
            self.stacks.update(after)
            added += sum(after.values()) - sum(before.values())
        director.colour_up(added)


def require_field(rules: TournamentRules, players: int) -> None:
    most = rules.tables.max_players
    if not 2 <= players <= most:
        raise IllegalError(f"{rules.name} takes 2 to {most:,} players, not {players:,}")
